//! Every kind of saved file, and a use of each. The fuzz target `saved` shares this list.

use std::error::Error;

use algo_select::models::{Model, Predictor};
use algo_select::selectors::{Policy, TrainedSelector};
use algo_select::{RunTimeModel, Saved, SavedError};
use neuro_evo::{
    Activation, Architecture, BitString, Blueprint, Budget, Dataset, Evolution, LabelledNetwork,
    Network, NetworkSearch, OneHot, Optimizer, Run, Seed, SequenceNetwork, SequenceTrainer,
    Sequences, Target, TiedTrainer, Ties, Trainer,
};
use rl_puzzles::boosting::{Ensemble, Stump};
use rl_puzzles::cube::{CubeEnvironment, CubeModel, CubeSolver, CubeTraining, NetworkSolver};
use rl_puzzles::queens::{Board, Placed, Queens, SquareValues};
use rl_puzzles::{Curriculum, Environment, QTable};
use sudoku_features::{Difficulty, Rater};

/// The numbers that came of using a value.
pub(crate) type Answers = Result<Vec<f64>, Box<dyn Error>>;

pub(crate) struct Kind {
    /// How the names of its files start.
    pub(crate) stem: &'static str,
    /// Loads a file, then uses what it holds.
    pub(crate) open: fn(&str) -> Result<Answers, SavedError>,
}

macro_rules! kinds {
    ($($stem:literal => $ask:expr,)*) => {
        &[$(Kind { stem: $stem, open: |text| Saved::from_saved_str(text).map($ask) }),*]
    };
}

pub(crate) const KINDS: &[Kind] = kinds! {
    "checkpoint-bits" => |run| count_ones(run, 4),
    "checkpoint-search" => |run| search_networks(run, 3),
    "classifier" => |model: Model<usize>| each_row(|row| Ok(vec![model.predict(row)? as f64])),
    "cube-model" => |model| solve_cube(&model),
    "cube-training" => train_cube,
    "curriculum" => promote,
    "difficulty" => rate,
    "ensemble" => |stumps: Ensemble<Stump>| score(&stumps, &CubeEnvironment::default()),
    "labelled-network" => label,
    "network" => |network| predict(&network),
    "q-table" => |table: QTable<Placed>| score(&table, &Queens::new(4)?),
    "regressor" => |model: Model<f64>| each_row(|row| Ok(vec![model.predict(row)?])),
    "run-time" => estimate,
    "selector" => select,
    "sequence-network" => |network| continue_sequence(&network),
    "sequence-trainer" => train_sequence,
    "square-values" => place_queens,
    "tied-trainer" => train_tied,
    "trainer" => train,
};

/// Every model in the files has two inputs.
const ROWS: [[f64; 2]; 4] = [[0.1, 0.9], [0.8, 0.3], [0.5, 0.5], [-3.0, 7.0]];

fn each_row(ask: impl Fn(&[f64]) -> Answers) -> Answers {
    Ok(ROWS.iter().map(|row| ask(row)).collect::<Result<Vec<_>, _>>()?.concat())
}

fn data() -> Result<Dataset, neuro_evo::Error> {
    Dataset::classes(&ROWS, &[0, 1, 1, 0])
}

fn predict(network: &Network) -> Answers {
    each_row(|row| Ok(network.predict_row(row)?.into_iter().map(f64::from).collect()))
}

/// The length of each label.
fn label(model: LabelledNetwork) -> Answers {
    Ok(model.labels(data()?.inputs())?.iter().flatten().map(|label| label.len() as f64).collect())
}

fn train(mut trainer: Trainer) -> Answers {
    trainer.step(&data()?)?;
    predict(trainer.network())
}

fn sequence(network: &SequenceNetwork) -> Result<Sequences, neuro_evo::Error> {
    let mut batch = Sequences::new(network.architecture());
    batch.push(&[0], Target::Class(1), 1.0)?;
    batch.push(&[1], Target::Class(0), 1.0)?;
    batch.end_sequence();
    Ok(batch)
}

fn continue_sequence(network: &SequenceNetwork) -> Answers {
    let first = network.advance(&[[1]], &mut [network.memory()])?;
    Ok(first.into_iter().chain(network.predict(&sequence(network)?)?).map(f64::from).collect())
}

fn train_sequence(mut trainer: SequenceTrainer) -> Answers {
    trainer.step(&sequence(trainer.network())?)?;
    continue_sequence(trainer.network())
}

fn mirror() -> Result<Ties, neuro_evo::Error> {
    Ties::new(&Architecture::new(2).dense(2, Activation::Tanh), &[vec![vec![1, 0]; 2]])
}

fn train_tied(mut trainer: TiedTrainer) -> Answers {
    let half_squares = |outputs: &[f32], slopes: &mut [f32]| slopes.copy_from_slice(outputs);
    trainer.step(&mirror()?, Optimizer::adam(0.1), OneHot::new(&[0], 1)?, half_squares)?;
    predict(&mirror()?.network(trainer.free_parameters())?)
}

fn ones(bits: &BitString) -> f64 {
    bits.count_ones() as f64
}

fn bit_evolution(generations: usize) -> Evolution<BitString> {
    Evolution::new(12).islands(2).population(3).migration_interval(2).generations(generations)
}

fn count_ones(run: Run<BitString>, generations: usize) -> Answers {
    let run = bit_evolution(generations).resume(run, &ones, &Budget::unlimited(), |_| {})?.run;
    Ok(run.islands().iter().flatten().map(|member| member.score.0).collect())
}

fn network_search(generations: usize) -> NetworkSearch {
    let mut search = NetworkSearch::classifier();
    search.evolution = search.evolution.islands(1).population(2).generations(generations);
    search.training = search.training.epochs(1);
    search
}

/// Scores come from training, which differs between processors, so only the length is an answer.
fn search_networks(run: Run<Blueprint>, generations: usize) -> Answers {
    let search = network_search(generations);
    let fitness = search.fitness(&data()?, &data()?)?;
    let outcome = search.evolution.resume(run, &fitness, &Budget::unlimited(), |_| {})?;
    Ok(vec![outcome.run.generations() as f64])
}

fn rate(model: Difficulty) -> Answers {
    let puzzle =
        "..3584......76.....4...3...79.1.6............465.78.1..7..39.6.......5.8....4.1..";
    Ok(vec![model.rate(&puzzle.parse()?)?])
}

fn estimate(model: RunTimeModel) -> Answers {
    each_row(|row| {
        Ok(model.predict(row)?.iter().flat_map(|t| [t.low, t.seconds, t.high]).collect())
    })
}

fn select(selector: TrainedSelector) -> Answers {
    each_row(|row| {
        let (best, slices) =
            (selector.best(row)?, [selector.presolve(), &selector.schedule(row)?].concat());
        assert!(slices.iter().all(|slice| slice.solver < selector.solvers().len()));
        let slices = slices.iter().flat_map(|slice| [slice.solver as f64, slice.seconds]);
        Ok(slices.chain([best as f64]).collect())
    })
}

fn promote(mut curriculum: Curriculum) -> Answers {
    let mut rng = Seed(0).rng();
    let trial = |_| {
        let level = curriculum.draw(&mut rng);
        curriculum.record(level, true);
        level as f64
    };
    Ok((0..12).map(trial).collect())
}

fn score<E: Environment>(policy: &impl rl_puzzles::Policy<E>, environment: &E) -> Answers {
    let mut scores = vec![0.0; environment.action_count()];
    policy.score(environment, &[environment.start(&mut Seed(0).rng())], &mut scores);
    Ok(scores.into_iter().map(f64::from).collect())
}

fn place_queens(values: SquareValues) -> Answers {
    let attempt = values.solve(&Board::empty(8)?, Seed(0), &Budget::unlimited())?;
    Ok(values.weights().iter().map(|&w| w.into()).chain([attempt.placements as f64]).collect())
}

/// The scramble is one move beyond the solver's table, so the network is asked.
fn solve_cube(model: &CubeModel) -> Answers {
    let (solver, cube) = (NetworkSolver::new(model).beam(32)?, "R U F' L D B".parse()?);
    let solution = solver.solve(&cube, &Budget::unlimited().steps(100))?;
    Ok(vec![model.examples() as f64, solution.moves().iter().count() as f64])
}

fn train_cube(mut training: CubeTraining) -> Answers {
    training.epoch(&Budget::unlimited().steps(1024))?;
    solve_cube(&training.model()?)
}
