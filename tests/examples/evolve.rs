use std::fs;

use neuro_evo::{Network, Saved};
use sudoku_gen::{Budget, Generator, Grade, Puzzle, Seed, UniquePuzzles};

use crate::run;

/// Ten puzzles of each grade, a line each.
fn generate_lines(format_line: impl Fn(u64, &Puzzle, Grade) -> String) -> String {
    let generate = |index: u64| {
        let grade = Grade::ALL[index as usize % 4];
        let generator = UniquePuzzles::builder().grade(grade).build().unwrap();
        format_line(
            index,
            &generator.generate(Seed(1), index, &Budget::unlimited()).unwrap(),
            grade,
        ) + "\n"
    };
    (0..40).map(generate).collect()
}

fn format_digits(grid: &sudoku_core::Grid) -> String {
    grid.values().iter().map(u8::to_string).collect()
}

fn generate_qqwing_csv() -> String {
    let rows = generate_lines(|_, puzzle, grade| {
        let clues = format_digits(&puzzle.clues).replace('0', ".");
        format!("{clues},{},{grade:?},", format_digits(&puzzle.solution))
    });
    format!("Puzzle,Solution,Difficulty\n{rows}")
}

fn get_test_accuracy(line: &str, input: &str) -> f64 {
    let run = run(line, input);
    assert_eq!(run.status, 0, "{}", run.err);
    run.column("test_accuracy").last().unwrap().parse().unwrap()
}

#[test]
fn default_inputs_are_more_accurate_than_the_papers() {
    assert!(get_test_accuracy("evolve --count 600 --csv", "") > 0.85);
    assert!(get_test_accuracy("evolve --count 600 --csv --paper", "") < 0.45);
}

#[test]
fn result_is_independent_of_csv_layout_and_thread_count() {
    let mullins = generate_lines(|index, Puzzle { clues, solution }, grade| {
        format!(
            "{index};{};{};{}",
            format_digits(clues),
            format_digits(solution),
            grade.index() + 1
        )
    });
    let first = run("evolve - --paper --csv --threads 1", &generate_qqwing_csv());
    assert_eq!(first.out, run("evolve - --paper --csv --threads 3", &mullins).out);
    assert_eq!(first.column("validation_accuracy").len(), 15 * 4);
    assert!(first.err.contains("Table 2") && first.err.contains("Table 3"));
}

#[test]
fn custom_label_column_is_learned() {
    let rows = generate_lines(|_, puzzle, grade| {
        let speed = if grade <= Grade::Easy { "<quick>" } else { "slow" };
        format!("{speed},{}", format_digits(&puzzle.clues))
    });
    let line = "evolve - --labels speed --inputs singles --csv";
    assert!(get_test_accuracy(line, &format!("speed,puzzle\n{rows}")) > 0.8);
}

#[test]
fn the_model_plots_and_checkpoint_are_written() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().display();
    let line = format!(
        "evolve - --csv --plots {path} --save {path}/net.json --checkpoint {path}/run.json"
    );
    let [first, resumed] = [(); 2].map(|()| run(&line, &generate_qqwing_csv()));
    assert_eq!((resumed.status, &resumed.out), (0, &first.out));
    assert_eq!(Network::load(directory.path().join("net.json")).unwrap().outputs(), 4);
    let read_plot = |name| fs::read_to_string(directory.path().join(name)).unwrap();
    assert!(read_plot("fitness.svg").contains("island 3"));
    assert!(read_plot("confusion.svg").contains("intermediate"));
}

#[test]
fn a_saved_network_labels_new_puzzles() {
    let directory = tempfile::tempdir().unwrap();
    let model = directory.path().join("net.json");
    let trained =
        run(&format!("evolve --count 400 --inputs closure+singles --save {}", model.display()), "");
    assert_eq!(trained.status, 0, "{}", trained.err);

    let load = format!("evolve - --csv --load {}", model.display());
    let labelled = run(&load, &format!("{}{},,\n", generate_qqwing_csv(), ".".repeat(80)));
    let (labels, grades) = (labelled.column("label"), Grade::ALL.map(Grade::name));
    let correct = labels.iter().zip(grades.iter().cycle()).filter(|(a, b)| a == b).count();
    assert!(correct >= 36 && labels[40].is_empty() && labelled.status == 1, "{labels:?}");
    assert!(run(&format!("{load} --inputs mullin"), "").err.contains("closure+singles"));

    Network::load(&model).unwrap().save(&model).unwrap();
    assert!(run(&load, &generate_qqwing_csv()).err.contains("but the network takes 29"));
    let numbered = run(&format!("{load} --inputs closure+singles"), &generate_qqwing_csv());
    let name = |class: &&str| grades[class.parse::<usize>().unwrap()];
    assert_eq!(Vec::from_iter(numbered.column("label").iter().map(name)), labels[..40]);
}

#[test]
fn invalid_labels_are_reported_with_their_line() {
    let file = generate_qqwing_csv();
    for (line, input, status, expected) in [
        (
            "evolve -",
            file.replacen("Easy", "", 1),
            1,
            "line 3: the column \"difficulty\" has no label",
        ),
        ("evolve -", file.replacen("Easy", "Esay", 1), 0, "line 3: fewer than 3 puzzles"),
        ("evolve - --labels time", file.clone(), 1, "no column \"time\""),
        (
            "evolve -",
            file.lines().step_by(4).collect::<Vec<_>>().join("\n"),
            1,
            "distinct labels, got 1",
        ),
    ] {
        let run = run(line, &input);
        assert!(run.status == status && run.err.contains(expected), "{expected}: {}", run.err);
    }
}

#[test]
fn studies_print_a_row_for_each_search() {
    assert_eq!(
        run("evolve - --study inputs --csv", &generate_qqwing_csv()).column("inputs").len(),
        6
    );
    assert_eq!(
        run("evolve - --study random --csv", &generate_qqwing_csv()).column("seed").len(),
        10
    );
}

/// `copy_count` symmetric copies of each of 40 puzzles. `get_fields` maps a puzzle's index to its
/// fields after `puzzle`.
fn generate_copies(side: u32, copy_count: u32, get_fields: impl Fn(usize) -> String) -> String {
    let data = run(&format!("data_set --count 40 --side {side} --variants {copy_count}"), "");
    let rows = data.column("index").into_iter().zip(data.column("puzzle"));
    rows.map(|(index, puzzle)| format!("{puzzle},{}\n", get_fields(index.parse().unwrap())))
        .collect()
}

/// The labels are independent of the puzzles, so only a copy in the training set can predict one.
#[test]
fn symmetric_copies_do_not_leak_into_validation_or_test() {
    let generate_csv =
        |side| format!("puzzle,grade\n{}", generate_copies(side, 5, |i| (i % 4).to_string()));
    for (side, options) in [(9, ""), (6, "--inputs candidates"), (9, "--study inputs")] {
        let run = run(&format!("evolve - --csv {options}"), &generate_csv(side));
        assert_eq!(run.status, 0, "{}", run.err);
        let accuracies = [run.column("validation_accuracy"), run.column("test_accuracy")].concat();
        let max = accuracies.iter().filter_map(|text| text.parse().ok()).reduce(f64::max).unwrap();
        assert!(max < 0.8, "side {side} {options}: {accuracies:?}");
    }
}

#[test]
fn split_column_is_obeyed() {
    // Only the test rows have the label "b", so every test prediction must be wrong.
    let get_fields = |index: usize| match index % 10 {
        0 => "b,TEST".into(),
        1..=3 => format!("{},val", index % 2),
        _ => format!("{},Train", index % 2),
    };
    let file = format!("puzzle,Grade,Split\n{}", generate_copies(9, 2, get_fields));
    let result = run("evolve - --csv", &file);
    assert!(
        result.err.contains("48 puzzles to train, 24 to validate, 8 to test"),
        "{}",
        result.err
    );
    assert_eq!(result.column("test_accuracy").last(), Some(&"0"));

    for (input, status, expected) in [
        (file.replace("val", "train"), 0, "54 puzzles to train, 18 to validate, 8 to test"),
        (file.replacen("TEST", "train", 1), 0, "symmetric copies, such as lines 2 and 3"),
        (file.replacen("TEST", "tset", 1), 1, "line 2: unknown split \"tset\""),
        (file.replace("Train", "test"), 1, "no valid row has `split` train"),
    ] {
        let run = run("evolve - --csv", &input);
        assert!(run.status == status && run.err.contains(expected), "{expected}: {}", run.err);
    }
}

#[test]
fn invalid_output_paths_are_rejected_before_any_work() {
    let directory = tempfile::tempdir().unwrap();
    let (path, contents) = (directory.path().display(), generate_qqwing_csv());
    let files = ["input.csv", "notes.txt", "fitness.svg"].map(|name| directory.path().join(name));
    files.iter().for_each(|file| fs::write(file, &contents).unwrap());
    for options in [
        "--save DIR/input.csv",
        "--checkpoint DIR/./input.csv",
        "--plots DIR/input.csv",
        "--save DIR/notes.txt",
        "--plots DIR",
        "--save DIR/missing/model.json",
        "--save DIR/model.json --checkpoint DIR/model.json",
    ] {
        let run =
            run(&format!("evolve DIR/input.csv {options}").replace("DIR", &path.to_string()), "");
        let is_rejected = run.status == 1 && run.err.contains("output");
        assert!(is_rejected && !run.err.contains("labelled by"), "{options}: {}", run.err);
    }
    assert!(files.iter().all(|file| fs::read_to_string(file).unwrap() == contents));
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), files.len());
}

#[test]
fn predicted_labels_are_escaped_against_formulas() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("new");
    let (path, rows) = (path.display(), generate_qqwing_csv().replace("Simple", "=1+1"));
    let trained = run(&format!("evolve - --plots {path} --save {path}/model.json"), &rows);
    assert_eq!(trained.status, 0, "{}", trained.err);
    let predicted = run(&format!("evolve - --csv --load {path}/model.json"), &rows);
    assert!(predicted.out.contains(",'=1+1") && !predicted.out.contains(",="), "{}", predicted.out);
}
