//! Reading, writing, checking and the canonical form, in grids a second.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use experiment_kit::Seed;
use rand::RngExt;
use sudoku_core::{Format, Grid, Reader, Shape, Symmetry, Writer};

/// Different puzzles of about 30% clues, each with a solution: too many for a branch predictor to
/// learn. Above 9×9 the solutions follow a pattern, which makes no difference to text.
fn generate_puzzles(side: usize) -> (Vec<Grid>, Vec<Grid>) {
    let (shape, mut rng) = (Shape::from_side(side).unwrap(), Seed(1).rng());
    let rows = shape.box_rows();
    let patterned = shape.cells().map(|cell| {
        let shift = cell.row() % rows * shape.box_columns() + cell.row() / rows;
        ((cell.column() + shift) % side + 1) as u8
    });
    let full = match side {
        9 => "872519364359647182146823597421765938793184256568932741287396415635471829914258673"
            .parse()
            .unwrap(),
        _ => Grid::from_values(shape, &patterned.collect::<Vec<_>>()).unwrap(),
    };
    let pairs = (0..1_000_000 / shape.cell_count()).map(|_| {
        let solution = Symmetry::random(shape, &mut rng).apply(&full).unwrap();
        let clues = solution.values().iter().map(|&value| value * u8::from(rng.random_bool(0.3)));
        (Grid::from_values(shape, &clues.collect::<Vec<_>>()).unwrap(), solution)
    });
    pairs.unzip()
}

fn write_grids(grids: &[Grid], format: Format) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), format);
    grids.iter().for_each(|grid| writer.write(grid).unwrap());
    writer.finish().unwrap()
}

fn read_all(reader: Reader<&[u8]>) {
    reader.for_each(|record| drop(black_box(record.unwrap())));
}

fn bench_formats(criterion: &mut Criterion) {
    for side in [9, 25, 100] {
        let (grids, solutions) = generate_puzzles(side);
        let mut group = criterion.benchmark_group(format!("{side}x{side}"));
        group.throughput(Throughput::Elements(grids.len() as u64));
        let mut bench = |name: &str, work: &mut dyn FnMut()| {
            group.bench_function(name, |bencher| bencher.iter(&mut *work));
        };

        for format in [Format::Line, Format::Boxed, Format::Numbers, Format::Csv, Format::MiniZinc]
        {
            let text = write_grids(&grids, format);
            bench(&format!("read {format}"), &mut || {
                read_all(Reader::new(&text[..]).without_columns())
            });
            bench(&format!("write {format}"), &mut || drop(black_box(write_grids(&grids, format))));
        }
        let mut buffer = Vec::new();
        bench("write field", &mut || {
            buffer.clear();
            grids.iter().for_each(|grid| grid.write_field(black_box(&mut buffer)));
        });
        let lines: Vec<_> = grids.iter().map(Grid::to_string).collect();
        bench("parse", &mut || lines.iter().for_each(|line| drop(black_box(line.parse::<Grid>()))));
        bench("validate", &mut || {
            grids.iter().for_each(|grid| black_box(grid).validate().unwrap())
        });
        let pairs = || grids.iter().zip(&solutions);
        bench("check solution", &mut || pairs().for_each(|(a, b)| a.check_solution(b).unwrap()));

        if side == 9 {
            for (name, grids) in [("canonical puzzle", &grids), ("canonical solution", &solutions)]
            {
                bench(name, &mut || {
                    grids.iter().for_each(|grid| drop(black_box(grid.canonical())))
                });
            }
        }
    }
}

/// The 9×9 formats that are only read, and free text whose layout changes with every record.
fn bench_text_formats(criterion: &mut Criterion) {
    let (grids, _) = generate_puzzles(9);
    let format_all = |format: &dyn Fn(usize, &Grid) -> String| -> String {
        grids.iter().enumerate().map(|(index, grid)| format(index, grid) + "\n").collect()
    };
    let format_array = |grid: &Grid| format!("{:?}", grid.values().chunks(9).collect::<Vec<_>>());
    let games = format_all(&|_, grid| format!("<game data=\"{grid}\"/>"));
    let layouts = [Format::Line, Format::Block, Format::Numbers, Format::Boxed];
    let mut group = criterion.benchmark_group("read 9x9");
    group.throughput(Throughput::Elements(grids.len() as u64));
    for (name, text) in [
        ("json lines", format_all(&|index, grid| format!(r#"{{"id":{index},"puzzle":"{grid}"}}"#))),
        ("arrays", format_all(&|_, grid| format_array(grid))),
        ("opensudoku", format!("<opensudoku>\n{games}</opensudoku>")),
        (
            "mixed",
            format_all(&|index, grid| {
                format!("Puzzle {index}\n{}", grid.to_text(layouts[index % 4]))
            }),
        ),
    ] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| read_all(Reader::new(text.as_bytes())))
        });
    }
}

/// Files of a million 9×9 puzzles, where the cost of detection is negligible.
fn bench_large_files(criterion: &mut Criterion) {
    let (grids, solutions) = generate_puzzles(9);
    let pairs = || grids.iter().zip(&solutions).cycle().take(1_000_000);
    let lines: String = pairs().map(|(puzzle, _)| format!("{puzzle}\n")).collect();
    let rows = pairs().map(|(puzzle, solution)| format!("{puzzle},{solution}\n").replace('.', "0"));
    let kaggle: String = ["quizzes,solutions\n".to_owned()].into_iter().chain(rows).collect();

    let mut group = criterion.benchmark_group("million");
    group.throughput(Throughput::Elements(1_000_000)).sample_size(10);
    for (name, text) in [("lines", &lines), ("kaggle", &kaggle)] {
        let reader = || Reader::new(text.as_bytes());
        group.bench_function(name, |bencher| bencher.iter(|| read_all(reader().without_columns())));
        group.bench_function(format!("{name} with columns"), |bencher| {
            bencher.iter(|| read_all(reader()))
        });
    }
}

criterion_group!(benches, bench_formats, bench_text_formats, bench_large_files);
criterion_main!(benches);
