//! A row for each cube, then each method's mean lengths.

use std::collections::BTreeMap;
use std::io::{self, Write};

use puzzlekit::Csv;
use rl_puzzles::GaveUp;
use rl_puzzles::cube::{Metric, Solution};

/// `None` for a record that is not a cube.
type Answer = Option<Result<Solution, GaveUp>>;

pub(crate) struct Report {
    csv: Option<Csv>,
    row_count: usize,
    /// Cubes, quarter turns and half turns. A fallback's cubes never count as the network's.
    totals: BTreeMap<&'static str, [usize; 3]>,
}

impl Report {
    pub(crate) fn new(csv: bool) -> Self {
        let header = ["index", "status", "moves", "method", "quarter_turns", "half_turns"];
        Self { csv: csv.then(|| Csv::stdout(header)), row_count: 0, totals: BTreeMap::new() }
    }

    pub(crate) fn write_rows(&mut self, answers: impl Iterator<Item = Answer>) -> io::Result<()> {
        let mut out = puzzlekit::stdout();
        for answer in answers {
            let index = self.row_count;
            self.row_count += 1;
            match (answer, &mut self.csv) {
                (Some(Ok(solution)), _) => self.write_solution(&mut out, index, &solution),
                (answer, Some(csv)) => {
                    csv.number(index).text(if answer.is_some() { "gave_up" } else { "invalid" });
                    csv.empty().empty().empty().empty().end_row()
                }
                (Some(Err(reason)), None) => writeln!(out, "{index}: gave up: {reason}"),
                (None, None) => writeln!(out, "{index}: invalid"),
            }?;
        }
        self.csv.as_mut().map_or_else(|| out.flush(), Csv::flush)
    }

    fn write_solution(
        &mut self,
        out: &mut impl Write,
        index: usize,
        solution: &Solution,
    ) -> io::Result<()> {
        let (moves, method) = (solution.moves(), solution.method());
        let [quarters, halves] = [Metric::QuarterTurn, Metric::HalfTurn].map(|m| moves.length(m));
        let total = self.totals.entry(method).or_default();
        *total = [total[0] + 1, total[1] + quarters, total[2] + halves];
        let Some(csv) = &mut self.csv else {
            let lengths = format!("{quarters} quarter turns, {halves} half turns");
            return writeln!(out, "{index}: {moves}  ({lengths}, {method})");
        };
        csv.number(index).text("solved").field(moves).text(method);
        csv.number(quarters).number(halves).end_row()
    }

    pub(crate) fn print_means(self) {
        for (method, [count, quarters, halves]) in self.totals {
            let [quarters, halves] = [quarters, halves].map(|sum| sum as f64 / count as f64);
            let means = format!("{quarters:.2} quarter turns and {halves:.2} half turns");
            puzzlekit::note(format_args!(
                "{method} solved {count} of {}; mean {means}",
                self.row_count
            ));
        }
    }
}
