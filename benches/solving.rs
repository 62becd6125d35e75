//! Each top-level function of `solvers`. With `PUZZLEKIT_DATA` set, the public 9×9 corpora
//! are timed too.

use std::hint::black_box;
use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudoku_core::{Grid, Reader, Shape, Symmetry};
use sudoku_gen::{Budget, Builder, Grade, Seed};

fn generate_puzzles(builder: Builder, count: u64) -> Vec<Grid> {
    let (generator, budget) = (builder.build().unwrap(), Budget::unlimited());
    sudoku_gen::puzzles(&generator, Seed(1), 0..count, &budget)
        .map(|result| result.unwrap().clues)
        .collect()
}

fn read_isomorphs(path: &Path) -> Vec<Grid> {
    let mut rng = Seed(1).rng();
    let records = Reader::new(std::fs::File::open(path).unwrap());
    records
        .map(|record| {
            Symmetry::random(Shape::NINE, &mut rng).apply(record.unwrap().grid()).unwrap()
        })
        .collect()
}

fn time_solving(criterion: &mut Criterion) {
    let side = |side| Builder::default().shape(Shape::from_side(side).unwrap());
    let mut sets = vec![
        ("6x6", generate_puzzles(side(6), 2000)),
        ("9x9 easy", generate_puzzles(side(9).clues(34..=36), 10_000)),
        ("9x9 expert", generate_puzzles(side(9).grade(Grade::Expert), 10_000)),
        ("16x16", generate_puzzles(side(16), 20)),
    ];
    if let Some(data) = std::env::var_os("PUZZLEKIT_DATA") {
        let corpus =
            |name| (name, read_isomorphs(&Path::new(&data).join(format!("nine/{name}.txt"))));
        sets.extend(["kaggle", "17clue", "top1465", "hardest11plus", "serg_multi"].map(corpus));
    }
    for (name, grids) in sets {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(grids.len() as u64)).sample_size(10);
        group.bench_function("solve", |b| {
            b.iter(|| grids.iter().for_each(|grid| drop(black_box(solvers::solve(grid)))))
        });
        group.bench_function("uniqueness", |b| {
            b.iter(|| grids.iter().for_each(|grid| drop(black_box(solvers::uniqueness(grid)))))
        });
        group.bench_function("solve_batch", |b| b.iter(|| solvers::solve_batch(&grids)));
        group.bench_function("uniqueness_batch", |b| b.iter(|| solvers::uniqueness_batch(&grids)));
        group.bench_function("count_batch", |b| b.iter(|| solvers::count_batch(&grids, 2)));
        group.finish();
    }

    let empty = Grid::empty(Shape::NINE);
    let mut group = criterion.benchmark_group("empty 9x9");
    group.throughput(Throughput::Elements(100_000));
    group.bench_function("count", |b| b.iter(|| solvers::count(&empty, 100_000)));
    group.bench_function("solutions", |b| {
        b.iter(|| solvers::solutions(&empty).take(100_000).count())
    });
    group.finish();
}

criterion_group!(benches, time_solving);
criterion_main!(benches);
