use crate::run;
use crate::solve::{SOLUTION, UNIQUE, mixed};

#[test]
fn placements_produce_the_solution() {
    let run = run("explain - --csv", UNIQUE);
    let mut grid = UNIQUE.as_bytes().to_vec();
    for placement in run.column("placements").into_iter().flat_map(str::split_whitespace) {
        let &[digit, b'r', row, b'c', column] = placement.as_bytes() else { panic!("{placement}") };
        let cell = &mut grid[usize::from((row - b'1') * 9 + column - b'1')];
        assert_eq!(std::mem::replace(cell, digit), b'.');
    }
    assert_eq!((&grid[..], run.status), (SOLUTION.as_bytes(), 0));
    assert!(run.column("step").into_iter().zip(1..).all(|(step, n)| step.parse() == Ok(n)));
}

#[test]
fn every_record_keeps_a_row_and_each_bad_one_is_reported() {
    let run = run("explain - --csv", &mixed());
    let mut indices = run.column("index");
    indices.dedup();
    assert_eq!((indices, run.status), (vec!["0", "1", "2", "3", "4"], 1));
    for expected in
        ["line 2, column", "line 3: the puzzle has no", "line 4: digit 9", "line 5: the"]
    {
        assert!(run.err.contains(expected), "{expected}: {}", run.err);
    }
}

#[test]
fn only_the_chosen_techniques_are_used() {
    let run = run("explain - --csv --techniques naked-single", "..3..2.44...21..");
    assert_eq!(run.column("technique"), ["naked single"; 10]);
}

#[test]
fn each_step_is_drawn() {
    let directory = tempfile::tempdir().unwrap();
    let run = run(&format!("explain - --csv --svg {}", directory.path().display()), UNIQUE);
    assert_eq!(directory.path().read_dir().unwrap().count(), run.column("step").len());
    assert!(std::fs::read_to_string(directory.path().join("0-001.svg")).unwrap().contains("<svg"));
}

#[test]
fn other_alphabet_is_noted_on_stderr() {
    assert_eq!(
        run("explain - --boxes 2x2 --alphabet A-D", "..C..B.DD...BA..").err,
        "the steps write A-D as 1-4\n"
    );
    assert_eq!(run("explain -", UNIQUE).err, "");
}

#[test]
fn svg_replaces_only_earlier_pictures() {
    let directory = tempfile::tempdir().unwrap();
    let command_line = format!("explain - --svg {}", directory.path().display());
    std::fs::write(directory.path().join("notes.txt"), "unrelated").unwrap();
    assert_eq!([run(&command_line, UNIQUE).status, run(&command_line, UNIQUE).status], [0, 0]);

    let foreign_path = directory.path().join("0-002.svg");
    std::fs::write(&foreign_path, "a drawing").unwrap();
    let refused = run(&command_line, UNIQUE);
    assert!(refused.status != 0 && refused.out.is_empty() && refused.err.contains("0-002.svg"));
    assert_eq!(std::fs::read_to_string(foreign_path).unwrap(), "a drawing");
}

#[test]
fn variant_is_refused_and_keeps_its_row() {
    let run = run("explain - --csv", ".AntiKnight.~R1C1_5");
    assert_eq!((run.column("index"), run.column("step"), run.status), (vec!["0"], vec![""], 1));
    assert!(run.err.contains("variant rules"), "{}", run.err);
}
