//! Writing a board for another solver, and reading its answer.

use std::fmt::Write;

use experiment_kit::Meter;
use experiment_kit::program::has_status_line;
use sudoku_core::{Candidates, Format, Grid, MINIZINC_MODEL};

use crate::GaveUp;
use crate::adapters::sat::Encoding;
use crate::complete::exact_cover::Cover;

/// A formula that needs more clauses even in the product encoding is refused. An empty 81×81
/// board fits.
const MAX_CLAUSES: u64 = 8_000_000;

/// The language in which an [`External`](crate::External) solver gets its model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// DIMACS CNF. The answer is in the SAT competition's form: an `s` line, and `v` lines.
    Dimacs,
    /// [`MINIZINC_MODEL`] followed by the board's data. The answer is what `minizinc` prints.
    MiniZinc,
    /// A binary integer program in CPLEX's LP format. The answer has a line for each variable that
    /// is 1, in which the value follows the name. With no solution, it has the line `Infeasible` or
    /// `Integer infeasible`, which CBC follows with ` - objective value …`.
    Lp,
}

/// What a program claims.
pub(super) enum Answer {
    Solution(Grid),
    Unsolvable,
}

impl Language {
    pub(super) fn model_file_name(self) -> &'static str {
        match self {
            Self::Dimacs => "model.cnf",
            Self::MiniZinc => "model.mzn",
            Self::Lp => "model.lp",
        }
    }

    /// The model of a propagated `board` that has an open cell.
    pub(super) fn format_model(
        self,
        board: &Candidates,
        cover: &Cover,
        meter: &mut Meter,
    ) -> Result<String, GaveUp> {
        match self {
            Self::Dimacs => format_dimacs(cover, meter),
            Self::MiniZinc => Ok(format_minizinc(board)),
            Self::Lp => format_integer_program(cover, meter),
        }
    }

    /// The claim in a program's `output`, if there is one.
    pub(super) fn parse_answer(
        self,
        output: &str,
        board: &Candidates,
        cover: &Cover,
    ) -> Option<Answer> {
        let is_unsolvable = match self {
            Self::Dimacs => has_status_line(output.lines(), &["s UNSATISFIABLE"]),
            Self::MiniZinc => has_status_line(output.lines(), &["=====UNSATISFIABLE====="]),
            Self::Lp => {
                let statuses = output.lines().filter_map(|l| l.split(" - objective value").next());
                has_status_line(statuses, &["Infeasible", "Integer infeasible"])
            }
        };
        if is_unsolvable {
            return Some(Answer::Unsolvable);
        }
        let mut assignment = vec![false; cover.variables().len()];
        match self {
            Self::MiniZinc => {
                let grids = output.lines().filter_map(|line| {
                    let values = line.split_whitespace().map(|word| word.parse().ok());
                    Grid::from_values(board.shape(), &values.collect::<Option<Vec<u8>>>()?).ok()
                });
                // An echo of the puzzle may precede the solution.
                return grids.min_by_key(|grid| !grid.is_full()).map(Answer::Solution);
            }
            Self::Dimacs => {
                let lines = output.lines().filter_map(|line| line.strip_prefix("v "));
                let literals = lines.flat_map(str::split_whitespace);
                literals.for_each(|literal| assign_true(&mut assignment, literal));
            }
            Self::Lp => {
                for line in output.lines() {
                    let mut words = line.split_whitespace();
                    if let Some(number) = words.find_map(|word| word.strip_prefix('x'))
                        && words.next().is_some_and(|w| w.parse().is_ok_and(|x: f64| x > 0.5))
                    {
                        assign_true(&mut assignment, number);
                    }
                }
            }
        }
        let decode = || Answer::Solution(cover.decode(|variable| assignment[variable]));
        assignment.contains(&true).then(decode)
    }
}

/// Sets the variable `number`, counted from 1. Negative literals and the encoding's auxiliary
/// variables are ignored.
fn assign_true(assignment: &mut [bool], number: &str) {
    let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    if let Some(value) = index.and_then(|index| assignment.get_mut(index)) {
        *value = true;
    }
}

/// Adds a constraint for each cell whose pencil marks exclude more than the clues do.
fn format_minizinc(board: &Candidates) -> String {
    let (clues, side) = (board.to_grid(), board.shape().side());
    let mut text = MINIZINC_MODEL.to_owned() + &clues.to_text(Format::MiniZinc);
    let implied = Candidates::from_grid(&clues);
    for (index, (&marked, &implied)) in board.sets().iter().zip(implied.sets()).enumerate() {
        for digit in implied - marked {
            let (row, column) = (index / side + 1, index % side + 1);
            _ = writeln!(text, "constraint x[{row}, {column}] != {};", digit.get());
        }
    }
    text
}

fn format_dimacs(cover: &Cover, meter: &mut Meter) -> Result<String, GaveUp> {
    let mut encoding = Encoding::new(cover, MAX_CLAUSES)?;
    let (variables, clauses) = encoding.size(cover);
    let mut text = format!("p cnf {variables} {clauses}\n");
    for group in cover.groups() {
        meter.spend(0)?;
        encoding.exactly_one(group, |clause| {
            clause.iter().for_each(|literal| _ = write!(text, "{literal} "));
            text.push_str("0\n");
        });
    }
    Ok(text)
}

/// Each term is on a line of its own, since readers of the format limit a line's length.
fn format_integer_program(cover: &Cover, meter: &mut Meter) -> Result<String, GaveUp> {
    let mut text = String::from("Minimize\n cost: 0 x1\nSubject To\n");
    for (number, group) in cover.groups().enumerate() {
        meter.spend(0)?;
        _ = write!(text, " c{number}:");
        group.iter().for_each(|variable| _ = writeln!(text, " + x{}", variable + 1));
        text.push_str(" = 1\n");
    }
    text.push_str("Binary\n");
    (1..=cover.variables().len()).for_each(|number| _ = writeln!(text, " x{number}"));
    Ok(text + "End\n")
}
