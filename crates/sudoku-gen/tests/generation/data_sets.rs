use std::collections::{BTreeMap, BTreeSet};

use sudoku_core::{Grid, Symmetry};
use sudoku_features::{FeatureError, FeatureSet, Qqwing};
use sudoku_gen::{
    Budget, DataSet, DataSetError, GenerateError, Generator, Grade, Puzzle, Row, Seed, Shard,
    Split, Wang,
};

use crate::{create_builder, shape};

fn rows(data: &DataSet) -> Vec<Row> {
    data.rows().unwrap().collect::<Result<_, _>>().unwrap()
}

struct Named(&'static str);

impl FeatureSet for Named {
    fn names(&self) -> Vec<String> {
        vec![self.0.into()]
    }

    fn extract(&self, puzzle: &Grid) -> Result<Vec<f64>, FeatureError> {
        Ok(vec![puzzle.clue_count() as f64 / 7.0])
    }
}

/// Thirty puzzles, repeated under random symmetries.
struct RepeatedPuzzles(sudoku_core::Shape);

impl Generator for RepeatedPuzzles {
    fn generate(&self, seed: Seed, index: u64, budget: &Budget) -> Result<Puzzle, GenerateError> {
        let puzzle = create_builder().shape(self.0).build().unwrap().generate(
            Seed(0),
            index % 30,
            budget,
        )?;
        let symmetry = Symmetry::random(self.0, &mut seed.child(index).rng());
        let transform = |grid| symmetry.apply(grid).unwrap();
        Ok(Puzzle { clues: transform(&puzzle.clues), solution: transform(&puzzle.solution) })
    }
}

#[test]
fn shards_concatenate_to_balanced_set() {
    let data = || DataSet::by_grade(create_builder(), 101).unwrap().label(Qqwing).seed(Seed(4));
    let whole = rows(&data());
    assert_eq!(whole.len(), 101);
    for row in &whole {
        assert_eq!(Grade::of(&row.puzzle.clues).unwrap().index() as u64, row.index % 4);
        assert_eq!(row.labels, [(row.index % 4) as f64]);
    }
    let parts = (0..3).flat_map(|part| rows(&data().shard(Shard::new(part, 3).unwrap())));
    assert_eq!(parts.collect::<Vec<_>>(), whole);
}

#[test]
fn duplicates_are_dropped_and_share_split() {
    for shape in [shape(3, 3), shape(2, 4)] {
        let data = || DataSet::new(RepeatedPuzzles(shape), 90).variants(3).split(0.3, 0.3);
        let mut sides: BTreeMap<_, BTreeSet<Split>> = BTreeMap::new();
        let all = rows(&data());
        for row in &all {
            assert_eq!(row.puzzle.clues.check_solution(&row.puzzle.solution), Ok(()));
            sides.entry(row.index % 30).or_default().insert(row.split);
        }
        assert_eq!(all.iter().map(|row| &row.puzzle.clues).collect::<BTreeSet<_>>().len(), 270);
        assert!(sides.values().all(|sides| sides.len() == 1));
        assert_eq!(sides.values().collect::<BTreeSet<_>>().len(), 3);

        let summary = data().distinct(true).write_csv(std::io::sink()).unwrap();
        assert_eq!((summary.rows, summary.duplicates), (90, 60));
    }
}

#[test]
fn splits_have_requested_fractions() {
    let all = rows(&DataSet::new(Wang::default(), 2000).split(0.1, 0.2));
    let count = |split| all.iter().filter(|row| row.split == split).count();
    assert!(count(Split::Validation).abs_diff(200) < 50 && count(Split::Test).abs_diff(400) < 70);
}

#[test]
fn saved_files_match_rows() {
    let data = DataSet::new(Wang::default(), 5)
        .label(Qqwing)
        .features(Box::new(Named("=a,\"b\"")))
        .split(0.0, 1.0);
    let (all, directory) = (rows(&data), tempfile::tempdir().unwrap());

    data.save_csv(directory.path().join("set.csv")).unwrap();
    let file = std::fs::File::open(directory.path().join("set.csv")).unwrap();
    let reader = experiment_kit::csv::Reader::new(file).unwrap();
    assert_eq!(
        reader.header().names(),
        ["index", "variant", "split", "puzzle", "solution", "qqwing_v1", "=a,\"b\""]
    );
    let records: Vec<_> = reader.map(Result::unwrap).collect();
    assert_eq!(records.len(), 5);
    for (record, row) in records.iter().zip(&all) {
        assert_eq!(
            (record.text(2), record.text(3).parse::<Grid>().unwrap()),
            ("test", row.puzzle.clues.clone())
        );
        assert_eq!(record.text(6).parse(), Ok(row.features[0]));
    }

    data.save_npy(directory.path()).unwrap();
    let array = |name: &str, header: &str| {
        let bytes = std::fs::read(directory.path().join(name)).unwrap();
        assert_eq!((&bytes[..10], bytes[127]), (&b"\x93NUMPY\x01\x00\x76\x00"[..], b'\n'));
        assert_eq!(str::from_utf8(&bytes[10..128]).unwrap().trim_end(), header);
        bytes[128..].to_vec()
    };
    assert_eq!(
        array("puzzles.npy", "{'descr': '|u1', 'fortran_order': False, 'shape': (5, 9, 9,)}"),
        all.iter().flat_map(|row| row.puzzle.clues.values().to_vec()).collect::<Vec<_>>()
    );
    assert_eq!(
        array("features.npy", "{'descr': '<f8', 'fortran_order': False, 'shape': (5, 1,)}"),
        all.iter().flat_map(|row| row.features[0].to_le_bytes()).collect::<Vec<_>>()
    );
    assert_eq!(
        array("split.npy", "{'descr': '|u1', 'fortran_order': False, 'shape': (5,)}"),
        [2; 5]
    );
}

#[test]
fn failed_run_keeps_old_files() {
    let directory = tempfile::tempdir().unwrap();
    let (csv, npy) = (directory.path().join("set.csv"), directory.path().join("puzzles.npy"));
    [&csv, &npy].into_iter().for_each(|path| std::fs::write(path, "old").unwrap());
    let failing = DataSet::new(Wang::default(), 5).budget(Budget::unlimited().steps(0));
    assert!(matches!(failing.save_csv(&csv), Err(DataSetError::Generate { index: 0, .. })));
    assert!(failing.save_npy(directory.path()).is_err());
    assert!([csv, npy].iter().all(|path| std::fs::read(path).unwrap() == b"old"));
    assert_eq!(std::fs::read_dir(directory.path()).unwrap().count(), 2);
}

#[test]
fn invalid_settings_are_typed_errors() {
    let data = || DataSet::new(Wang::default(), 1);
    let error = |data: DataSet| data.write_csv(std::io::sink()).unwrap_err();
    assert!(matches!(error(data().variants(0)), DataSetError::Variants(0)));
    assert!(matches!(error(data().split(0.6, 0.6)), DataSetError::Shares { .. }));
    assert!(matches!(error(data().split(f64::NAN, 0.0)), DataSetError::Shares { .. }));
    assert!(matches!(error(DataSet::balanced(Vec::new(), 1)), DataSetError::NoGenerator));
    let repeated_name = data().features(Box::new(Named("puzzle")));
    assert!(matches!(error(repeated_name), DataSetError::ColumnName(_)));
}

/// Fails at the indices that satisfy the predicate.
struct FailingGenerator(fn(u64) -> bool);

impl Generator for FailingGenerator {
    fn generate(&self, seed: Seed, index: u64, budget: &Budget) -> Result<Puzzle, GenerateError> {
        let budget = if self.0(index) { Budget::unlimited().steps(0) } else { budget.clone() };
        Wang::default().generate(seed, index, &budget)
    }
}

#[test]
fn failed_puzzle_keeps_finished_rows() {
    let directory = tempfile::tempdir().unwrap();
    let (csv, npy) = (directory.path().join("set.csv"), directory.path().join("npy"));
    let data = DataSet::new(FailingGenerator(|index| index % 3 == 0), 5);
    for result in [data.save_csv(&csv), data.save_npy(&npy)] {
        let Err(DataSetError::Incomplete { summary, errors }) = result else {
            panic!("{result:?}")
        };
        assert_eq!((summary.rows, summary.failures, summary.duplicates), (3, 2, 0));
        assert!(matches!(errors[1], DataSetError::Generate { index: 3, .. }));
    }
    let text = std::fs::read_to_string(csv).unwrap();
    assert!(text.lines().skip(1).map(|line| &line[..1]).eq(["1", "2", "4"]));
    let indices = std::fs::read(npy.join("index.npy")).unwrap();
    assert_eq!(indices[128..], [1, 2, 4].map(u64::to_le_bytes).concat());

    let unreachable = DataSet::new(FailingGenerator(|_| true), u64::MAX);
    let result = unreachable.write_csv(std::io::sink());
    assert!(matches!(result, Err(DataSetError::Generate { index: 0, .. })));
}

#[test]
fn shard_replaces_only_its_own_output() {
    let directory = tempfile::tempdir().unwrap();
    let (csv, npy) = (directory.path().join("set.csv"), directory.path().join("npy"));
    let save = |index| {
        let data = DataSet::new(Wang::default(), 4).shard(Shard::new(index, 2).unwrap());
        [data.save_csv(&csv), data.save_npy(&npy)]
    };
    let read = || [&csv, &npy.join("puzzles.npy")].map(|path| std::fs::read(path).unwrap());
    assert!(save(0).iter().chain(&save(0)).all(Result::is_ok));
    assert!(DataSet::is_csv_output(&csv) && DataSet::is_npy_output(&npy));
    let expected = read();
    assert!(save(1).iter().all(|result| matches!(result, Err(DataSetError::OtherShard { .. }))));
    assert_eq!(read(), expected);
}

#[test]
#[cfg(unix)]
fn concurrent_shard_is_rejected() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().to_owned();
    let data = |index| DataSet::new(Wang::default(), 2).shard(Shard::new(index, 2).unwrap());
    let save_second = move |_| {
        assert!(matches!(data(1).save_npy(&path), Err(DataSetError::OtherShard { .. })));
    };
    assert_eq!(data(0).progress(save_second).save_npy(directory.path()).unwrap().rows, 1);
}

#[test]
fn split_parses_names_and_aliases() {
    let splits = ["Train", "val", "TESTING"].map(|name| name.parse::<Split>().unwrap());
    assert_eq!(splits, [Split::Train, Split::Validation, Split::Test]);
    assert!("holdout".parse::<Split>().unwrap_err().to_string().contains("\"holdout\""));
}
