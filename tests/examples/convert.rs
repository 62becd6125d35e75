use sudoku_core::{Candidates, Format};

use crate::run;
use crate::solve::UNIQUE;

#[test]
fn pencil_marks_survive_csv_and_line_formats() {
    let candidates = Candidates::from_grid(&UNIQUE.parse().unwrap()).to_text(Format::Candidates);
    for arguments in ["convert - --csv", "convert - --to line"] {
        let output = run(arguments, &candidates);
        assert_eq!(run("convert - --to candidates", &output.out).out, candidates);
    }
}

#[test]
fn second_dimacs_record_is_reported() {
    let run = run("convert - --to dimacs", &format!("{UNIQUE}\n{UNIQUE}\n"));
    assert!(run.out.ends_with("c record 1 is left out\n") && run.err.contains("holds one puzzle"));
    assert_eq!(run.status, 1);
}

#[test]
fn variants_are_converted_only_without_loss() {
    let iss = run("convert -", ".AntiKnight.~R1C1_5").out;
    assert!(iss.contains(".AntiKnight"));
    for arguments in ["convert - --csv", "convert - --to fpuzzles"] {
        assert_eq!(run("convert - --to iss", &run(arguments, &iss).out).out, iss);
    }
    let refused = run("convert - --to boxed", &iss);
    assert!(refused.err.contains("line 1: the format boxed would lose"), "{}", refused.err);
    assert_eq!((&*refused.out, refused.status), ("# record 0 is left out\n", 1));
}
