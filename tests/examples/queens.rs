use crate::run;

#[test]
fn one_board_is_solved_refuted_or_given_up() {
    let row = |options: &str| run(&format!("queens --csv {options}"), "").out;
    let header = "n,method,placements,squares_tested,solution,status\n";
    let solved = format!("{header}8,backtracking,113,876,0 4 7 5 2 6 1 3,solved\n");
    assert_eq!(row("--n 8 --method backtracking"), solved);
    assert!(row("--n 4 --place 0,2").ends_with(",2 0 3 1,solved\n"));
    assert!(row("--n 0").ends_with(",,solved\n") && row("--n 3").ends_with(",,unsolvable\n"));
    assert!(row("--n 30 --method backtracking --limit 50").ends_with(",,gave_up\n"));
    assert!(row("--n 7 --method paper --place 0,2 --place 1,4").ends_with(",solved\n"));
    assert_eq!(run("queens", "").out.matches('Q').count(), 8);
}

#[test]
fn the_table_has_the_papers_first_column_and_every_other_method() {
    let table = run("queens --table --method backtracking --csv", "");
    let paper = "26 15 171 42 876 333 975 517 3066 1365 26495 20280 3992510";
    assert_eq!(table.column("squares_tested")[..13].join(" "), paper);
    assert_eq!(table.column("gave_up")[12..], ["0", "1", "1"]);
    assert_eq!(run("queens --table --n 10 --seeds 5 --csv", "").column("method").len(), 9);
    assert!(run("queens --table --n 30 --seeds 5 --limit 100", "").out.contains(">100"));
    assert!(run("queens --q-table", "").out.starts_with("4.095 4.686 4.095"));
}

#[test]
fn bad_requests_are_named() {
    for (options, cause) in [
        ("--place 0,0 --place 3,3", "attack each other"),
        ("--place 8,1", "off a board of side 8"),
        ("--n 5000 --method learned", "at most 2000"),
        ("--method dfs", "min-conflicts"),
    ] {
        let refused = run(&format!("queens {options}"), "");
        assert!(refused.status != 0 && refused.err.contains(cause), "{options}: {}", refused.err);
    }
}

#[test]
fn train_does_not_replace_another_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("notes.txt");
    std::fs::write(&path, "my notes").unwrap();
    assert!(run(&format!("queens --train {}", path.display()), "").err.contains("already exists"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), "my notes");
}
