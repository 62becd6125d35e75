//! The poster's episodes, measures and ways of training.

use neuro_evo::Activation::{Relu, Tanh};
use neuro_evo::{Cell, Optimizer, SequenceArchitecture, SequenceNetwork};
use rl_puzzles::boosting::{Encoding, Ensemble, Hypothesis};
use rl_puzzles::cube::poster::*;
use rl_puzzles::cube::{Cube, CubeEnvironment, Metric, Move, Moves, NearGoal};
use rl_puzzles::{Budget, Curriculum, Greedy, Policy, Seed};

const UNLIMITED: &Budget = &Budget::unlimited();

fn cubes(count: usize, length: usize) -> Vec<Cube> {
    let mut rng = Seed(99).rng();
    (0..count).map(|_| Scrambles::Uniform.cube(length, &mut rng)).collect()
}

/// A small network, trained briefly on scrambles of four turns.
fn small(cell: Cell, episodes: usize) -> Recipe {
    let mut recipe = Recipe::paper(cell);
    recipe.shape = SequenceArchitecture::new(324, 12).layer(cell, 48);
    recipe.optimizer = Optimizer::sgd(0.1, 0.0);
    (recipe.epochs, recipe.episodes, recipe.length) = (1, episodes, 4);
    recipe
}

fn player(recipe: &Recipe) -> Ensemble<SequenceNetwork> {
    recipe.train(UNLIMITED, |_| Ok(())).unwrap().into()
}

#[test]
fn labels_undo_turns_and_good_moves_are_optimal() {
    let (table, mut rng) = (NearGoal::new(Metric::QuarterTurn, 5), Seed(1).rng());
    for scrambles in [Scrambles::Uniform, Scrambles::Onward] {
        let mut misleading = 0;
        for _ in 0..2000 {
            let steps = scrambles.episode(5, &mut rng);
            let end = steps.iter().fold(steps[0].cube, |cube, step| {
                assert_eq!(cube, step.cube);
                let good = Move::QUARTER_TURNS.into_iter().filter(|turn| step.good[turn.index()]);
                assert!(good.eq(table.optimal_moves(&cube)), "{cube:?}");
                misleading += usize::from(!step.good[step.label]);
                cube.turned(Move::QUARTER_TURNS[step.label])
            });
            assert!(end.is_solved() && steps.len() == 5);
        }
        assert_eq!(misleading > 500, scrambles == Scrambles::Uniform);
        assert_eq!(misleading == 0, scrambles == Scrambles::Onward);
    }
}

#[test]
fn the_three_architectures_have_equally_many_parameters_and_all_learn() {
    let mut rng = Seed(3).rng();
    let episodes: Vec<_> = (0..100).map(|_| Scrambles::Uniform.episode(9, &mut rng)).collect();
    for cell in [Cell::Dense(Tanh), Cell::Rnn, Cell::Lstm] {
        let mut recipe = Recipe::paper(cell);
        let count = recipe.shape.parameter_count().unwrap();
        assert!(count.abs_diff(171_212) < 171_212 * 3 / 1000, "{cell:?} has {count}");
        (recipe.epochs, recipe.episodes) = (1, 1500);
        let right = accuracy(&player(&recipe), &episodes).unwrap();
        assert!(right > 0.35, "{cell:?} gets {right} right");
    }
}

#[test]
fn without_memory_the_measures_are_those_of_the_generic_policy() {
    let (player, cubes) = (player(&small(Cell::Dense(Tanh), 1000)), cubes(300, 4));
    let (greedy, puzzle) =
        (Greedy::new().revisit(true).max_depth(MOVE_LIMIT), CubeEnvironment::default());
    let searches = greedy.solve_batch(&puzzle, &player, &cubes, UNLIMITED);
    let solved = searches.iter().filter(|search| search.actions.is_ok()).count();
    assert!((60..290).contains(&solved), "{solved}");
    assert_eq!(solve_rate(&player, &cubes).unwrap(), solved as f64 / 300.0);

    let steps = Scrambles::Uniform.episode(8, &mut Seed(2).rng());
    let is_right = |step: &&Step| {
        let mut scores = [0.0; 12];
        player.score(&puzzle, &[step.cube], &mut scores);
        scores.iter().all(|&score| score <= scores[step.label])
    };
    let right = steps.iter().filter(is_right).count();
    assert_eq!(accuracy(&player, &[steps]).unwrap(), right as f64 / 8.0);
}

#[test]
fn recurrent_rollout_is_independent_of_batch() {
    let (player, cubes) = (player(&small(Cell::Lstm, 1000)), cubes(100, 4));
    let alone: f64 = cubes.iter().map(|&cube| solve_rate(&player, &[cube]).unwrap()).sum();
    assert!((10.0..95.0).contains(&alone), "{alone}");
    assert_eq!(solve_rate(&player, &cubes).unwrap(), alone / 100.0);
}

#[test]
fn a_symmetric_network_treats_all_single_turns_alike_and_learns_sooner() {
    let mut recipe = small(Cell::Dense(Relu), 200);
    (recipe.optimizer, recipe.credit) = (Optimizer::adam(0.01), Credit::AnyGoodMove);
    let plain = player(&recipe);
    recipe.symmetric = true;
    let symmetric = player(&recipe);
    let mut scores = [0.0; 144];
    let turned = Move::QUARTER_TURNS.map(|turn| Cube::SOLVED.turned(turn.inverse()));
    symmetric.score(&CubeEnvironment::default(), &turned, &mut scores);
    assert!(scores.iter().step_by(13).all(|score| (score - scores[0]).abs() < 1e-4), "{scores:?}");
    let [plain, symmetric] = [plain, symmetric].map(|p| solve_rate(&p, &cubes(300, 4)).unwrap());
    assert!(symmetric > plain + 0.1, "{symmetric} against {plain}");
}

#[test]
fn turn_changes_only_adjacent_pair_inputs() {
    let inputs = |cube: &Cube| Inputs::Neighbours.active_inputs(cube).as_ref().to_vec();
    let solved = inputs(&Cube::SOLVED);
    for cube in Move::QUARTER_TURNS.map(|turn| Cube::SOLVED.turned(turn)) {
        let turned = inputs(&cube);
        assert_eq!((&turned[..54], turned.len()), (&cube.stickers()[..], 54 + 72));
        // On each of four faces, the cut crosses two pairs at a side and two at a point.
        assert_eq!(turned[54..].iter().filter(|input| !solved.contains(input)).count(), 16);
    }
}

#[test]
fn a_symmetric_network_on_neighbours_answers_a_mirrored_scramble_with_mirrored_moves() {
    let mut recipe = small(Cell::Dense(Relu), 100);
    recipe.shape = SequenceArchitecture::new(1452, 12).layer(Cell::Dense(Relu), 48);
    (recipe.symmetric, recipe.optimizer) = (true, Optimizer::adam(0.01));
    let player = player(&recipe);
    let votes = |scramble: &str, turns: &str| {
        let votes = player.confidences(&Inputs::Neighbours, &[&[scramble.parse().unwrap()]]);
        let (votes, turns) = (votes.unwrap(), turns.parse::<Moves>().unwrap());
        turns.iter().map(|turn| votes[turn.index()]).collect::<Vec<_>>()
    };
    let (plain, mirrored) = (votes("R U F' L D", "D' R F"), votes("L' U' F R' D'", "D L' F'"));
    assert!(plain.iter().zip(&mirrored).all(|(a, b)| (a / b - 1.0).abs() < 1e-3), "{mirrored:?}");
    assert!((plain[0] / plain[1] - 1.0).abs() > 0.1, "{plain:?}");

    let error = player.confidences(&CubeEnvironment::default(), &[&[Cube::SOLVED]]).unwrap_err();
    assert!(error.to_string().contains("must be 324, got 1452"), "{error}");
}

#[test]
fn curriculum_advances_only_when_level_is_solved() {
    let rate = |trials| {
        let mut recipe = small(Cell::Dense(Tanh), 10_000);
        recipe.curriculum = Some(Curriculum::new(1..=3).unwrap().promote_at(0.9, trials).unwrap());
        solve_rate(&player(&recipe), &cubes(300, 3)).unwrap()
    };
    let (promoted, held_back) = (rate(50), rate(u32::MAX));
    assert!(promoted > 0.9 && held_back < 0.8, "{promoted} against {held_back}");
}

#[test]
fn fine_tuning_raises_the_solve_rate_without_labels() {
    let start = small(Cell::Dense(Tanh), 300).train(UNLIMITED, |_| Ok(())).unwrap();
    let mut tuning = FineTuning::default();
    (tuning.epochs, tuning.scrambles, tuning.length, tuning.move_limit) = (1, 6000, 3, 5);
    tuning.optimizer = Optimizer::adam(0.003);
    let tuned = tuning.train(start.clone(), UNLIMITED, |_| Ok(())).unwrap();
    let [before, after] = [start, tuned].map(|n| solve_rate(&n.into(), &cubes(500, 3)).unwrap());
    assert!(after > before + 0.1, "from {before} to {after}");
}

#[test]
fn a_budget_ends_training_at_the_best_whole_epoch() {
    let mut experiment = Experiment::new(5, 100, Seed(0)).unwrap();
    for method in [Method::Rnn, Method::Boosted] {
        let trained = experiment.train(method, &Budget::unlimited().steps(250), |_| ()).unwrap();
        assert_eq!(trained.epochs.len(), 2);
        let best = trained.epochs[trained.best_epoch - 1].accuracy;
        assert!(trained.epochs.iter().all(|epoch| epoch.accuracy <= best));
        let stopped = experiment.train(method, &Budget::unlimited().steps(50), |_| ());
        assert!(matches!(stopped, Err(PosterError::NoEpoch)));
    }
}

#[test]
fn invalid_recipes_are_reported() {
    let get_error = |change: fn(&mut Recipe)| {
        let mut recipe = small(Cell::Rnn, 10);
        change(&mut recipe);
        recipe.train(UNLIMITED, |_| Ok(())).unwrap_err().to_string()
    };
    assert!(get_error(|r| r.batch = 0).contains("`batch` must be in 1..=16777216, got 0"));
    assert!(get_error(|r| r.shape = SequenceArchitecture::new(54, 12)).contains("inputs"));
    assert!(
        get_error(|r| r.curriculum = Curriculum::new(0..=3).ok()).contains("`curriculum.level()`")
    );
    let uneven = |r: &mut Recipe| (r.shape, r.symmetric) = (Recipe::paper(Cell::Rnn).shape, true);
    assert!(get_error(uneven).contains("a multiple of 48 if `symmetric`, got 278"));

    let other = SequenceNetwork::new(&SequenceArchitecture::new(324, 18), Seed(0)).unwrap().into();
    assert!(solve_rate(&other, &cubes(1, 3)).is_err());
    assert!(accuracy(&other, &[Scrambles::Uniform.episode(3, &mut Seed(0).rng())]).is_err());
}
