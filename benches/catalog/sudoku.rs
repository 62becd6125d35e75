//! The jobs of the four Sudoku crates. An item is a puzzle, or a game in a play log.

use std::fs::File;
use std::io::sink;

use anyhow::{Context, ensure};
use solvers::human::{Technique, TechniqueSolver};
use solvers::{Outcome, Strength, Uniqueness};
use sudoku_core::{Format, Reader, Shape, Svg, Writer};
use sudoku_features::{
    Difficulty, FEATURE_SETS, Grade, Qqwing, Rater, SimulatedPlayers, TechniqueRating, Wang,
    feature_set_for, rate,
};
use sudoku_gen::{Booklet, Budget, Builder, ClueSymmetry, DataSet, Generator, Level, Puzzle};

use super::inputs::Input::{self, Lewis, Medium, Sparse};
use super::job::{Job, Peer};
use super::task::{Task, create_routine, drain_results};

const MINIMAL: Input = Sparse(9);
const CRATE: &str = "`sudoku`";

pub(super) fn list_jobs() -> Vec<Job> {
    [
        list_file_jobs(),
        list_solving_jobs(),
        list_technique_jobs(),
        list_rating_jobs(),
        list_generation_jobs(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn list_file_jobs() -> Vec<Job> {
    let convert = |name, item_count, input| {
        Job::new(name, item_count, input).example("convert {file}").batch(|task| {
            let file = task.file.clone();
            create_routine(move || {
                let mut writer = Writer::new(sink(), Format::Line);
                Reader::new(File::open(&file)?)
                    .try_for_each(|record| Ok(writer.write(record?.grid())?))
            })
        })
    };
    vec![
        convert("read and write 9×9", 20_000, MINIMAL),
        convert("read and write 25×25", 50, Lewis(25, 45)),
        Job::new("canonical form", 5000, MINIMAL)
            .call(|task| task.for_each_grid(move |grid| Ok(grid.canonical()?)))
            .example("convert {file} --canonical")
            .peer(Peer::self_timed(CRATE, "{peers}/crate_canonical {file}")),
        Job::new("draw as SVG", 1000, MINIMAL)
            .call(|task| task.for_each_grid(move |grid| Ok(Svg::new(grid).to_string()))),
    ]
}

fn list_solving_jobs() -> Vec<Job> {
    let require_solution = |outcome: Outcome| outcome.solution().context("not solved");
    let solve = |name, item_count, input| {
        Job::new(name, item_count, input)
            .call(move |task| {
                task.for_each_grid(move |grid| require_solution(solvers::solve(grid)))
            })
            .example("solve {file} --csv")
    };
    let cadical = |item_divisor| {
        Peer::whole_process("CaDiCaL", "{examples}/solve {file} --solver cadical", item_divisor)
    };
    let unique = |name, item_count, input| {
        let require_unique = |answer: Uniqueness| answer.unique().context("not unique");
        Job::new(name, item_count, input)
            .call(move |task| {
                task.for_each_grid(move |grid| require_unique(solvers::uniqueness(grid)))
            })
            .batch(move |task| {
                let grids = task.read_grids()?;
                create_routine(move || {
                    drain_results(solvers::uniqueness_batch(&grids).into_iter().map(require_unique))
                })
            })
            .example("solve {file} --unique --csv")
    };
    let create_method_job = |name: &'static str, input| {
        Job::new(format!("solve by {name}"), 20, input).call(move |task| {
            let (solver, budget) = (solvers::by_name(name)?, Budget::unlimited());
            task.for_each_grid(move |grid| require_solution(solver.solve(grid, &budget).outcome))
        })
    };
    vec![
        unique("prove 9×9 unique", 20_000, MINIMAL)
            .peer(Peer::self_timed(CRATE, "{peers}/crate_solve {file}"))
            .peer(Peer::self_timed("tdoku", "{peers}/tdoku {file}")),
        unique("prove 16×16 unique", 30, Sparse(16)).peer(cadical(1)),
        solve("solve 25×25, 45% given", 50, Lewis(25, 45)).peer(cadical(5)),
        solve("solve 81×81, 70% given", 1, Lewis(81, 70)).peer(cadical(1)),
        Job::new("list solutions", 100_000, Input::None).call(|&Task { count, .. }| {
            let empty = sudoku_core::Grid::empty(Shape::NINE);
            create_routine(move || drain_results(solvers::solutions(&empty).take(count)))
        }),
        Job::new("propagate 25×25", 50, Lewis(25, 45)).call(|task| {
            task.for_each_grid(|grid| Ok(solvers::propagate(&mut grid.into(), Strength::Matching)?))
        }),
        create_method_job("search", Lewis(16, 45)),
        create_method_job("learning", Lewis(16, 45)),
        create_method_job("sat", Lewis(16, 45)),
        create_method_job("belief", Lewis(25, 45)),
        create_method_job("swap", Lewis(25, 10)),
        create_method_job("ils", Lewis(16, 10)),
        create_method_job("annealing", Lewis(9, 30)),
    ]
}

fn list_technique_jobs() -> Vec<Job> {
    let explain = |name, item_count, input| {
        Job::new(name, item_count, input).example("explain {file} --csv").call(|task| {
            let solver = TechniqueSolver::default();
            task.for_each_grid(move |grid| {
                ensure!(solver.explain(grid)?.is_solved(), "not explained");
                Ok(())
            })
        })
    };
    vec![
        explain("explain 9×9", 200, MINIMAL),
        explain("explain 16×16", 10, Medium(16)),
        Job::new("explain by the peer's techniques", 2000, MINIMAL)
            .call(|task| {
                use Technique::*;
                let solver =
                    TechniqueSolver::new(&[NakedSingle, HiddenSingleInBox, HiddenSingleInLine])
                        .then_all(&[Pointing, Claiming, NakedPair, XWing, HiddenPair, NakedTriple])
                        .then_all(&[Swordfish, HiddenTriple, XyWing, XyzWing])
                        .then_all(&[NakedQuad, Jellyfish, HiddenQuad]);
                task.for_each_grid(move |grid| Ok(solver.explain(grid)?))
            })
            .peer(Peer::self_timed(CRATE, "{peers}/crate_techniques {file}")),
        Job::new("hint", 2000, MINIMAL).call(|task| {
            let solver = TechniqueSolver::default();
            task.for_each_grid(move |grid| Ok(solver.hint(grid, grid, None)?))
        }),
    ]
}

fn list_rating_jobs() -> Vec<Job> {
    let difficulty = |name, item_count, input| {
        Job::new(name, item_count, input)
            .call(|task| task.for_each_grid(move |grid| Ok(rate(grid)?)))
            .example("rate {file} --quick --csv")
    };
    let features = |set: &'static str, board: &str, item_count, input| {
        Job::new(format!("features {set}{board}"), item_count, input)
            .example(format!("features {{file}} --set {set} --csv"))
            .call(move |task| {
                let set = feature_set_for(set, task.read_grids()?[0].shape())?;
                task.for_each_grid(move |grid| Ok(set.extract(grid)?))
            })
    };
    let mut jobs = vec![
        Job::new("QQWing's grade", 20_000, MINIMAL)
            .call(|task| task.for_each_grid(move |grid| Ok(Grade::of(grid)?)))
            .peer(Peer::whole_process("qqwing", "<qqwing --solve --stats --csv --nosolution", 10)),
        difficulty("difficulty 9×9", 1000, MINIMAL),
        difficulty("difficulty 16×16", 10, Sparse(16)),
        Job::new("technique rating", 200, MINIMAL)
            .call(|task| task.for_each_grid(move |grid| Ok(TechniqueRating.rate(grid)?)))
            .example("rate {file} --csv"),
        Job::new("study a play log", 9000, Input::None).call(|task| {
            let puzzles: Vec<_> =
                (0..100).map(|n| (n.to_string(), 0.5 + f64::from(n) / 100.0)).collect();
            let players = SimulatedPlayers {
                players: task.count / 150,
                seed: task.seed,
                ..Default::default()
            };
            let log = players.play(&puzzles)?;
            create_routine(move || Ok(Wang::default().study(&log)?))
        }),
        features("kumar", " 81×81", 1, Lewis(81, 70)),
        features("probing", " 81×81", 1, Lewis(81, 70)),
    ];
    let item_count = |set| if set == "human" { 200 } else { 2000 };
    jobs.extend(FEATURE_SETS.map(|set| features(set, "", item_count(set), MINIMAL)));
    jobs
}

fn create_generation_job(name: &str, item_count: usize, options: &str, builder: Builder) -> Job {
    let batch_builder = builder.clone();
    Job::new(format!("generate {name}"), item_count, Input::None)
        .call(move |task| {
            let (generator, budget) = (builder.clone().build()?, Budget::unlimited());
            task.for_each_index(move |seed, index| Ok(generator.generate(seed, index, &budget)?))
        })
        .batch(move |&Task { count, seed, .. }| {
            let (generator, budget) = (batch_builder.clone().build()?, Budget::unlimited());
            create_routine(move || {
                drain_results(sudoku_gen::puzzles(&generator, seed, 0..count as u64, &budget))
            })
        })
        .example(format!("generate --count {{count}} --seed {{seed}} --csv {options}"))
}

fn list_generation_jobs() -> Vec<Job> {
    let (create_job, any) = (create_generation_job, Builder::default);
    let sixteen = any().shape(Shape::from_side(16).expect("16 has boxes"));
    let create_peer =
        |job| Peer::self_timed(CRATE, format!("{{peers}}/crate_generate {job} {{count}}"));
    let qqwing = "qqwing --generate {count} --difficulty expert";
    vec![
        Job::new("full grids", 10_000, Input::None).peer(create_peer("full")).call(|task| {
            task.for_each_index(|seed, index| {
                Ok(sudoku_gen::full_grid(Shape::NINE, seed.child(index), &Budget::unlimited())?)
            })
        }),
        create_job("minimal", 3000, "", any()).peer(create_peer("minimal")),
        create_job(
            "symmetric",
            3000,
            "--symmetry rotate180",
            any().symmetry(ClueSymmetry::Rotate180),
        )
        .peer(create_peer("symmetric")),
        create_job("expert grade", 500, "--grade expert", any().grade(Grade::Expert))
            .peer(Peer::whole_process("qqwing", qqwing, 10)),
        create_job("medium level", 200, "--level medium", any().level(Level::Medium)),
        create_job("for an X-wing", 20, "--needs x-wing", any().needs(Technique::XWing)),
        create_job(
            "16×16, medium level",
            3,
            "--side 16 --level medium",
            sixteen.level(Level::Medium),
        ),
        Job::new("data set", 1000, Input::None)
            .batch(move |&Task { count, seed, .. }| {
                create_routine(move || {
                    let set = DataSet::new(any().build()?, count as u64).seed(seed).split(0.1, 0.1);
                    Ok(set.label(Qqwing).label(Difficulty::default()).write_csv(sink())?)
                })
            })
            .example("data_set --count {count} --seed {seed}"),
        Job::new("booklet", 200, MINIMAL).batch(|task| {
            let grids = task.read_grids()?;
            create_routine(move || {
                let mut booklet = Booklet::new("Sudoku");
                for clues in &grids {
                    let solution = solvers::solve(clues).solution().context("not solved")?;
                    booklet.push(Puzzle { clues: clues.clone(), solution })?;
                }
                Ok(booklet.to_string())
            })
        }),
    ]
}
