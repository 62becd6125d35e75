use crate::run;

const TWISTED: &str = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
const LONG_SCRAMBLE: &str = "D2 F' L2 U B R' D F2 L' B2 U' R F D' L U2 B' R2 D L2 F U' B D2 R'";

#[test]
fn bad_records_keep_their_rows_and_are_named_by_line() {
    let run = run("cube - --csv", &format!("R U\n\n# note\n1. R Q\n{TWISTED}\nR R'\n"));
    assert_eq!((run.status, run.column("index")), (1, vec!["0", "1", "2", "3"]));
    assert_eq!(run.column("status"), ["solved", "invalid", "invalid", "solved"]);
    assert_eq!(run.column("moves"), ["U' R'", "", "", ""]);
    assert!(run.err.contains("line 4: character 6: 'Q'"), "{}", run.err);
    assert!(run.err.contains("line 5: a corner is twisted"), "{}", run.err);
}

#[test]
fn input_variants_give_the_same_cubes() {
    for input in [
        "\u{feff}R U\r\nF2\r\n",
        "R U\rF2",
        "1. R U\n2) F2\n",
        "\"R U\"\n\"F2\",\n,,\n",
        "My cubes\nid;Scramble;time\n7;R U;1,5\n8;\"F2\";2\n",
        "R U\nscramble\nF2\n",
        "```csv\nid,cube,note\n#1,R U,\"two\nlines\"\n# comment\n#2,F2,\n```\n",
    ] {
        let run = run("cube - --csv", input);
        assert_eq!((run.status, run.column("moves")), (0, vec!["U' R'", "F2"]), "{input:?}");
    }
    assert!(run("cube -", "\nid,cube\n1,R\n\n2,\n").err.contains("line 5: column 2 has no cube"));
    assert!(run("cube -", "# nothing\n").err.contains("no cube found"));
}

#[test]
fn method_column_names_the_solver() {
    for (options, status, method) in [
        ("--beam 500", "solved", "network"),
        ("--timeout 0", "solved", "two-phase"),
        ("--solver two-phase", "solved", "two-phase"),
        ("--solver network --timeout 0", "gave_up", ""),
    ] {
        let run = run(&format!("cube - --csv {options}"), LONG_SCRAMBLE);
        assert_eq!((run.column("status"), run.column("method")), (vec![status], vec![method]));
    }
}

#[test]
fn the_built_in_cubes_are_solved_and_drawn() {
    let directory = tempfile::tempdir().unwrap();
    let run = run(&format!("cube --beam 500 --svg {}", directory.path().display()), "");
    assert_eq!((run.status, run.out.lines().count()), (0, 3), "{}", run.err);
    assert_eq!(directory.path().read_dir().unwrap().count(), 3);
}

#[test]
fn svg_replaces_only_earlier_pictures() {
    let directory = tempfile::tempdir().unwrap();
    let draw = |input| {
        run(&format!("cube - --solver two-phase --svg {}", directory.path().display()), input)
    };
    assert_eq!((draw("R").status, draw("U").status), (0, 0));
    let [first, second] = ["0.svg", "1.svg"].map(|name| directory.path().join(name));
    let picture = std::fs::read(&first).unwrap();
    std::fs::write(&second, "<svg/>").unwrap();
    let refused = draw("F\nD");
    assert!(refused.out.is_empty() && refused.err.contains("already exists"), "{}", refused.err);
    assert_eq!(
        [first, second].map(|path| std::fs::read(path).unwrap()),
        [picture, b"<svg/>".to_vec()]
    );
}
