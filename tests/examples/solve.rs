use std::io::Write;

use sudoku_core::{Candidates, Cell, Digit, Format, Grid, Shape, Variant};

use crate::{command, run};

pub(crate) const UNIQUE: &str =
    ".7...9..43..6......46......42....9....3.84.....893.7..28...........7........5.673";
pub(crate) const SOLUTION: &str =
    "872519364359647182146823597421765938793184256568932741287396415635471829914258673";

/// Unique, short, without a solution, with a clash, and with many solutions.
pub(crate) fn mixed() -> String {
    let rest = &UNIQUE[1..];
    format!("{UNIQUE}\n{rest}\n1{rest}\n9{rest}\n{}\n", ".".repeat(81))
}

#[test]
fn invalid_records_keep_rows_and_report_lines() {
    for solver in ["auto", "sat"] {
        let run = run(&format!("solve - --csv --unique --solver {solver}"), &mixed());
        assert_eq!(run.column("index"), ["0", "1", "2", "3", "4"]);
        assert_eq!(
            run.column("status"),
            ["unique", "invalid", "unsolvable", "invalid", "multiple"]
        );
        assert_eq!(run.column("solution")[..4], [SOLUTION, "", "", ""]);
        assert!(
            run.err.contains("line 2") && run.err.contains("line 4") && run.err.contains("r1c6"),
            "{}",
            run.err
        );
        assert_eq!(run.status, 1);
    }
}

#[test]
fn text_output_round_trips() {
    let solved = run("solve -", &format!("{UNIQUE}\n{UNIQUE}"));
    assert_eq!(run("convert - --csv", &solved.out).column("puzzle"), [SOLUTION; 2]);
}

#[test]
fn threads_do_not_change_the_output() {
    let sparse = |i: usize| format!("{}{}\n", ".".repeat(20 + i % 60), &SOLUTION[20 + i % 60..]);
    let input: String = (0..9000).map(sparse).collect();
    let [one, three] =
        [1, 3].map(|threads| run(&format!("solve - --csv --threads {threads}"), &input));
    assert_eq!(one.column("status"), ["solved"; 9000]);
    assert!(one.out == three.out);
}

#[test]
fn large_boards_are_written_as_numbers() {
    let empty = Grid::empty(Shape::from_side(36).unwrap());
    let run = run("solve - --csv --unique", &empty.to_text(Format::Numbers));
    assert_eq!(run.column("status"), ["multiple"]);
    assert_eq!(empty.check_solution(&run.column("solution")[0].parse().unwrap()), Ok(()));
}

#[test]
fn pencil_marks_are_applied_or_unsupported() {
    let mut marks = Candidates::from_grid(&UNIQUE.parse().unwrap());
    marks.remove(Cell::new(0, 2), Digit::new(2).unwrap());
    let text = marks.to_text(Format::Candidates);
    for options in ["", "--solver sat", "--solver search --unique", "--solver techniques"] {
        assert_eq!(
            run(&format!("solve - --csv {options}"), &text).column("status"),
            ["unsolvable"]
        );
    }
    let refused = run("solve - --csv --solver annealing", &text);
    assert!(refused.err.contains("does not support pencil marks"), "{}", refused.err);
    assert_eq!((refused.column("status"), refused.status), (vec!["gave_up"], 1));
}

#[test]
fn timeout_reports_gave_up() {
    let run = run("solve - --csv --timeout 0", &".".repeat(81));
    assert_eq!((run.column("status"), run.status), (vec!["gave_up"], 0));
}

#[test]
fn invalid_options_list_valid_values() {
    assert!(run("solve --solver guess", "").err.contains("auto, "));
    assert!(run("solve --solver swap --unique", "").err.contains("counts solutions"));
    assert_eq!(run("solve --timeout NaN", "").status, 2);
    assert!(run("solve -", "").err.contains("no puzzle found"));
}

#[test]
fn closed_pipe_exits_without_error() {
    for line in ["solve -", "solve - --csv"] {
        let mut child = command(line).spawn().unwrap();
        drop(child.stdout.take());
        // The program may be gone before it has read everything.
        _ = child.stdin.take().unwrap().write_all(format!("{UNIQUE}\n").repeat(5000).as_bytes());
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error")
        );
    }
}

/// Variants with several solutions, with none, with a rule that is not implemented, and with
/// clues that break a rule.
const VARIANTS: &str = "\
.AntiKnight.~R1C1_5
.Thermo~R1C1~R1C2~R1C3.Cage~3~R1C3~R1C4.Cage~17~R9C1~R9C2
.AntiKing.DutchFlatmates
.AntiKing.~R3C3_5~R4C4_5
";

#[test]
fn variants_and_classic_puzzles_keep_input_order() {
    let run = run("solve - --csv --unique", &format!("{VARIANTS}{UNIQUE}"));
    assert_eq!(
        run.column("status"),
        ["multiple", "unsolvable", "unsupported", "invalid", "unique"]
    );
    let variant: Variant = VARIANTS.lines().next().unwrap().parse().unwrap();
    assert_eq!(variant.check_solution(&run.column("solution")[0].parse().unwrap()), Ok(()));
    assert!(run.status == 1 && run.err.contains("DutchFlatmates"), "{}", run.err);
}

#[test]
fn named_solver_reports_variant_as_unsupported() {
    for options in ["--solver sat", "--solver search --unique", "--solver sat --candidates"] {
        let run = run(&format!("solve - --csv {options}"), ".AntiKnight.~R1C1_5");
        assert_eq!((run.column("status"), run.status), (vec!["unsupported"], 1));
        assert!(run.err.contains("does not support variant rules"), "{}", run.err);
    }
}

#[test]
fn candidates_are_the_union_of_all_solutions() {
    let five = "6..27.49...9.8..3.73...6..2.473.8.653..4...799....7.....3...9.7.7256.3....47.2.5.";
    let input = format!("{five}\n{UNIQUE}\n1{}\n.Thermo~R1C1~R1C2~R1C3", &UNIQUE[1..]);
    for (options, statuses) in [
        ("", ["solved", "solved", "unsolvable", "solved"]),
        ("--unique", ["multiple", "unique", "unsolvable", "multiple"]),
    ] {
        let run = run(&format!("solve - --csv --candidates {options}"), &input);
        assert_eq!(run.column("status"), statuses);
        let fields = run.column("candidates");
        for (puzzle, field) in [five, UNIQUE].into_iter().zip(&fields) {
            let mut expected = vec![b'.'; 729];
            for solution in solvers::solutions(&puzzle.parse::<Grid>().unwrap()) {
                for (index, &value) in solution.unwrap().values().iter().enumerate() {
                    expected[9 * index + usize::from(value) - 1] = b'0' + value;
                }
            }
            assert_eq!(field.as_bytes(), expected);
        }
        assert_eq!((fields[2], &fields[3][..27]), ("", "1234567...2345678...3456789"));
    }
}

#[test]
fn conflict_names_only_the_conflicting_constraints() {
    let run = run("solve - --conflict", VARIANTS.lines().nth(1).unwrap());
    let text = run.out.to_lowercase();
    assert!(text.contains("# conflict: ") && text.contains("thermo"), "{text}");
    assert!(text.contains("r1c4") && !text.contains("r9c1"), "{text}");
}
