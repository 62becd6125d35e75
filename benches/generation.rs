//! The worst-case latency of generation with constraints, and its throughput, in CPU time. An
//! argument selects the cases whose names contain it.

use cpu_time::ProcessTime;
use sudoku_core::{Cell, Shape};
use sudoku_gen::{Budget, Builder, ClueSymmetry, Generator, Grade, Level, Seed, Technique, Wang};

const SEED: Seed = Seed(90_210);

fn main() -> anyhow::Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let filter = std::env::args().skip(1).find(|word| !word.starts_with("--")).unwrap_or_default();
    println!(
        "{:28} {:>10} {:>6} {:>10} {:>10} {:>10}",
        "constraints", "per second", "clues", "median ms", "99% ms", "worst ms"
    );
    for (name, builder, count) in list_cases(&filter)? {
        if name.contains(&filter) {
            measure_generator(&name, &builder.build()?, count)?;
        }
    }
    Ok(())
}

fn list_cases(filter: &str) -> anyhow::Result<Vec<(String, Builder, u64)>> {
    let any = Builder::default;
    let ring = |cell: &Cell| {
        [3, 4, 7].contains(&(cell.row().abs_diff(4) + cell.column().abs_diff(4))) && cell.row() != 4
    };
    let mut cases = vec![
        ("9 minimal".to_owned(), any(), 5000),
        ("9 symmetric".to_owned(), any().symmetry(ClueSymmetry::Rotate180), 5000),
        (
            "9 symmetric and minimal".to_owned(),
            any().symmetry(ClueSymmetry::Rotate180).minimal(true),
            500,
        ),
        ("9 with 22 clues".to_owned(), any().clues(..=22), 500),
        ("9 pattern".to_owned(), any().pattern(Shape::NINE.cells().filter(ring)), 200),
        ("9 needs naked pair".to_owned(), any().needs(Technique::NakedPair), 200),
        ("9 needs X-wing".to_owned(), any().needs(Technique::XWing), 1000),
    ];
    cases.extend(Level::ALL.map(|level| (format!("9 level {level}"), any().level(level), 300)));
    for (side, count) in [(9, 1000), (16, 20), (25, 3)] {
        let shape = Shape::from_side(side)?;
        cases.extend(Grade::ALL.map(|grade| {
            (format!("{side} grade {grade}"), any().shape(shape).grade(grade), count)
        }));
    }
    if filter.is_empty() || filter.contains("band") {
        let edges = compute_percentiles()?;
        let band = |p: usize| {
            (format!("9 band {p}-{}%", p + 1), any().difficulty(edges[p]..edges[p + 1]), 300)
        };
        cases.extend([0, 1, 10, 30, 50, 70, 90, 95, 98, 99].map(band));
    }
    Ok(cases)
}

/// The difficulties that cut minimal puzzles into a hundred equal parts.
fn compute_percentiles() -> anyhow::Result<Vec<f64>> {
    let (wang, budget) = (Wang::default(), Budget::unlimited());
    let rated = sudoku_gen::puzzles(&wang, SEED.child(1), 0..10_000, &budget)
        .map(|puzzle| Ok(sudoku_features::rate(&puzzle?.clues)?.difficulty()));
    let mut all = rated.collect::<anyhow::Result<Vec<_>>>()?;
    all.sort_by(f64::total_cmp);
    Ok(all.iter().step_by(100).chain(all.last()).copied().collect())
}

fn measure_generator(name: &str, generator: &dyn Generator, count: u64) -> anyhow::Result<()> {
    let budget = Budget::unlimited();
    let (mut latencies, mut clues) = (Vec::new(), 0);
    for index in 0..count {
        let start = ProcessTime::now();
        clues += generator.generate(SEED, index, &budget)?.clues.clue_count();
        latencies.push(start.elapsed().as_secs_f64());
    }
    let mut seconds: f64 = latencies.iter().sum();
    if generator.block_size() > 1 {
        let start = ProcessTime::now();
        sudoku_gen::puzzles(generator, SEED, 0..count, &budget)
            .try_for_each(|result| result.map(drop))?;
        seconds = start.elapsed().as_secs_f64();
    }
    latencies.sort_by(f64::total_cmp);
    let [median, p99, worst] =
        [50, 99, 100].map(|p| 1e3 * latencies[(latencies.len() * p).div_ceil(100) - 1]);
    let (rate, clues) = (count as f64 / seconds, clues as f64 / count as f64);
    println!("{name:28} {rate:10.1} {clues:6.1} {median:10.3} {p99:10.3} {worst:10.3}");
    Ok(())
}
