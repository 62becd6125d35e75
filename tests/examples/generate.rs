use crate::{command, run};

#[test]
fn generated_puzzles_are_unique_at_each_shape() {
    for options in [
        "--grade expert --symmetry mirror",
        "--difficulty 1..1.5",
        "--boxes 3x2",
        "--side 12 --clues 60..70",
    ] {
        for program in ["generate --csv", "data_set"] {
            let generated = run(&format!("{program} --count 4 {options}"), "");
            let solved = run("solve - --csv --unique", &generated.out);
            assert_eq!(solved.column("status"), ["unique"; 4], "{program} {options}");
            assert_eq!(solved.column("solution"), generated.column("solution"));
        }
    }
}

#[test]
fn text_output_reads_back() {
    for options in ["--side 9", "--side 16", "--boxes 3x2", "--side 36 --lewis 0.7"] {
        let [text, csv] =
            ["", "--csv"].map(|flag| run(&format!("generate --count 2 {options} {flag}"), ""));
        assert_eq!(run("convert - --csv", &text.out).column("puzzle"), csv.column("puzzle"));
    }
}

#[test]
fn shards_keep_indices() {
    let [whole, part] =
        ["0/1", "1/2"].map(|shard| run(&format!("generate --count 6 --csv --shard {shard}"), ""));
    assert_eq!(part.column("index"), ["3", "4", "5"]);
    assert_eq!(part.column("puzzle"), whole.column("puzzle")[3..]);
}

#[test]
fn impossible_requests_are_errors() {
    for (options, expected) in [
        ("--side 4 --grade expert", "cannot reach"),
        ("--side 4 --clues 3", "one solution, 3 clues:"),
        ("--timeout 0", "puzzle 0: gave up generating: the time limit was reached\n"),
        ("--booklet book.pdf", "a booklet is HTML"),
        ("--side 7", "no box shape"),
        ("--difficulty 2..1", "empty"),
        ("--lewis 1.5", "`p` must be in 0..=1, got 1.5"),
        ("--lewis 0.5 --grade easy", "cannot be used with"),
    ] {
        let run = run(&format!("generate {options}"), "");
        assert!(run.status != 0 && run.err.contains(expected), "{options}: {}", run.err);
    }
}

#[test]
fn closed_pipe_exits_quietly() {
    for line in ["generate --count 5000 --side 4", "data_set --count 5000 --side 4"] {
        let mut child = command(line).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
}

#[test]
fn unreachable_puzzles_keep_finished_ones() {
    // At side 4, only the first of the four grades is reachable.
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("set.csv");
    let result =
        run(&format!("data_set --side 4 --balanced --count 5 --out {}", path.display()), "");
    assert!(result.status == 1 && result.err.contains("puzzle 3 could not"), "{}", result.err);
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.contains("\n0,0,") && text.contains("\n4,0,"), "{text}");

    let result = run("generate --count 1000000 --timeout 0", "");
    assert_eq!((result.status, result.err.lines().count()), (1, 4));
}

#[test]
fn outputs_replace_only_own_files() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().display();
    std::fs::write(directory.path().join("notes"), "keep").unwrap();
    for (line, expected) in [
        (format!("generate --booklet {root}/book.html"), ""),
        (format!("generate --booklet {root}/book.html"), ""),
        (format!("generate --booklet {root}/notes"), "already exists"),
        (format!("generate --booklet {root}/missing/book.html"), "cannot write"),
        (format!("data_set --out {root}/notes"), "already exists"),
        (format!("data_set --npy {root}"), "already contains"),
        (format!("data_set --npy {root}/set --shard 0/2"), ""),
        (format!("data_set --npy {root}/set --shard 0/2"), ""),
        (format!("data_set --npy {root}/set --shard 1/2"), "another shard"),
    ] {
        let result = run(&line, "");
        assert_eq!(result.status, i32::from(!expected.is_empty()), "{line}: {}", result.err);
        assert!(result.err.contains(expected), "{line}: {}", result.err);
    }
    assert_eq!(std::fs::read_to_string(directory.path().join("notes")).unwrap(), "keep");
}

#[test]
fn data_set_keeps_csv_with_added_column() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("set.csv");
    let line = format!("data_set --count 2 --out {}", path.display());
    for options in ["", "", "--technique-rating"] {
        let result = run(&format!("{line} {options}"), "");
        assert_eq!(result.status, 0, "{}", result.err);
    }
    let annotated = std::fs::read_to_string(&path).unwrap().replace('\n', ",my_notes\n");
    std::fs::write(&path, &annotated).unwrap();
    let result = run(&format!("{line} --technique-rating"), "");
    assert!(result.status == 1 && result.err.contains("already exists"), "{}", result.err);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), annotated);
}
