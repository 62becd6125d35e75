//! Refreshed AdaBoost on a small puzzle of a user's own, with stumps as the weak learner.

use rl_puzzles::boosting::*;
use rl_puzzles::rand::RngExt;
use rl_puzzles::{Budget, Environment, Greedy, Saved, Seed, SeededRng};

const HEAP_COUNT: usize = 3;
const MAX_HEAP_SIZE: u8 = 4;
type Heaps = [u8; HEAP_COUNT];

/// Empty three heaps, always taking from a largest one. No single input tells which that is.
struct Levelling;

impl Environment for Levelling {
    type State = Heaps;

    fn action_count(&self) -> usize {
        HEAP_COUNT
    }
    fn start(&self, rng: &mut SeededRng) -> Heaps {
        [(); HEAP_COUNT].map(|()| rng.random_range(0..=MAX_HEAP_SIZE))
    }
    fn apply(&self, heaps: &Heaps, action: usize) -> Heaps {
        let mut next = *heaps;
        // A wrong choice is allowed, and makes things worse.
        next[action] = if Some(&heaps[action]) == heaps.iter().max() {
            next[action] - 1
        } else {
            MAX_HEAP_SIZE
        };
        next
    }
    fn is_goal(&self, heaps: &Heaps) -> bool {
        *heaps == [0; HEAP_COUNT]
    }
}

/// An input for each heap and each size that it exceeds.
impl Encoding for Levelling {
    fn input_count(&self) -> usize {
        HEAP_COUNT * usize::from(MAX_HEAP_SIZE)
    }
    fn active_inputs(&self, heaps: &Heaps) -> impl AsRef<[u16]> {
        let inputs =
            (0..).zip(heaps).flat_map(|(heap, &n)| (0..n).map(move |k| heap * MAX_HEAP_SIZE + k));
        inputs.map(u16::from).collect::<Vec<_>>()
    }
}

fn label(heaps: &Heaps) -> usize {
    (0..HEAP_COUNT).max_by_key(|&heap| heaps[heap]).unwrap()
}

fn oracle(rng: &mut SeededRng) -> Vec<(Heaps, usize)> {
    let heaps = Levelling.start(rng);
    vec![(heaps, label(&heaps))]
}

fn list_all_states() -> Vec<Heaps> {
    (0..125).map(|n| [n / 25, n / 5 % 5, n % 5]).collect()
}

/// The share of `states` in which some wrong action has as many votes as the label.
fn error(rule: &impl Hypothesis<Levelling>, states: &[Heaps]) -> f64 {
    let votes = rule.confidences(&Levelling, &[states]).unwrap();
    let is_wrong = |(row, heaps): &(&[f32], &Heaps)| {
        row.iter().filter(|&&vote| vote >= row[label(heaps)]).count() > 1
    };
    votes.chunks(HEAP_COUNT).zip(states).filter(is_wrong).count() as f64 / states.len() as f64
}

#[test]
fn without_refreshing_the_training_error_obeys_the_bound_in_every_round() {
    let settings = RefreshedAdaBoost::new().episodes(200).keep(1.0);
    let mut booster = settings.start(&Levelling, oracle).unwrap();
    let (mut product, mut errors) = (2.0, Vec::new());
    for _ in 0..250 {
        let round = booster.round(&mut Stumps).unwrap();
        product *= 2.0 * (round.pseudo_loss * (1.0 - round.pseudo_loss)).sqrt();
        assert!((round.error_bound.unwrap() / product - 1.0).abs() < 1e-9);
        let examples = booster.sample().iter().flat_map(WeightedEpisode::examples);
        let states: Vec<Heaps> = examples.map(|example| *example.state).collect();
        errors.push(error(booster.ensemble(), &states));
        assert!(errors[errors.len() - 1] <= product, "{errors:?} against {product}");
    }
    assert!(errors[0] > 0.3 && product < 0.1, "from {} to a bound of {product}", errors[0]);
}

#[test]
fn with_refreshing_the_true_error_obeys_the_bound() {
    for keep in [0.8, 0.0] {
        let settings = RefreshedAdaBoost::new().episodes(1000).keep(keep);
        let mut booster = settings.start(&Levelling, oracle).unwrap();
        let mut bound = f64::NAN;
        for _ in 0..10 {
            for _ in 0..8 {
                bound = booster.round(&mut Stumps).unwrap().error_bound.unwrap();
            }
            let error = error(booster.ensemble(), &list_all_states());
            assert!(error <= bound, "p = {keep}: {error} against {bound}");
        }
        assert!(bound < 0.35, "p = {keep}: a bound of {bound} says little");
    }
}

#[test]
fn kept_and_new_episodes_get_the_weights_of_the_algorithm() {
    /// Keeps the sample that it was shown.
    struct Spy(Vec<WeightedEpisode<Heaps>>);
    impl WeakLearner<Levelling> for Spy {
        type Hypothesis = Stump;
        fn learn(
            &mut self,
            puzzle: &Levelling,
            sample: &[WeightedEpisode<Heaps>],
            rng: &mut SeededRng,
        ) -> Result<Stump, BoostingError> {
            self.0 = sample.to_vec();
            Stumps.learn(puzzle, sample, rng)
        }
    }

    for keep in [1.0, 0.8, 0.0] {
        let drawn = std::cell::Cell::new(0);
        let counted = |rng: &mut SeededRng| (drawn.set(drawn.get() + 1), oracle(rng)).1;
        let settings = RefreshedAdaBoost::new().episodes(1000).keep(keep);
        let (mut booster, mut spy) = (settings.start(&Levelling, counted).unwrap(), Spy(vec![]));
        (0..5).for_each(|_| assert!(booster.round(&mut spy).unwrap().joined));
        let (members, before) = (booster.ensemble().members().to_vec(), drawn.get());
        booster.round(&mut spy).unwrap();
        let new = drawn.get() - before;
        assert!((f64::from(new) - 1000.0 * (1.0 - keep)).abs() < 50.0, "{new} new episodes");

        // Each weight over exp(Σ α q) must be one constant. For new episodes it is another, but
        // near the first, since they share the weight of a like sample.
        let mut ratios = Vec::new();
        for example in spy.0.iter().flat_map(WeightedEpisode::examples) {
            for wrong_action in (0..HEAP_COUNT).filter(|&action| action != example.label) {
                let term = |(alpha, stump): &(f64, Stump)| {
                    let f = stump.confidences(&Levelling, &[&[*example.state]]).unwrap();
                    alpha * f64::from(1.0 - f[example.label] + f[wrong_action]) / 2.0
                };
                ratios.push(
                    example.rivals[wrong_action] / members.iter().map(term).sum::<f64>().exp(),
                );
            }
        }
        let tolerance = if keep == 0.8 { 0.25 } else { 1e-5 };
        assert!(ratios.iter().all(|ratio| (ratio / ratios[0] - 1.0).abs() < tolerance), "{keep}");
        let total: f64 = spy.0.iter().flat_map(|e| e.examples()).map(|e| e.weight()).sum();
        assert!((total - 1000.0).abs() < 1e-6);
    }
}

#[test]
fn a_full_ensemble_keeps_the_largest_alphas_and_claims_no_bound() {
    let settings = RefreshedAdaBoost::new().episodes(200).members(3);
    let mut booster = settings.start(&Levelling, oracle).unwrap();
    let rounds: Vec<Round> = (0..12).map(|_| booster.round(&mut Stumps).unwrap()).collect();
    assert!(rounds[2].error_bound.is_some() && rounds[3].error_bound.is_none());
    let mut alphas: Vec<f64> = rounds.iter().map(|round| round.alpha).collect();
    alphas.sort_by(|a, b| b.total_cmp(a));
    assert!(booster.ensemble().members().iter().map(|member| &member.0).eq(&alphas[..3]));
}

#[test]
fn ensemble_is_deterministic_round_trips_and_solves() {
    let settings = RefreshedAdaBoost::new().episodes(1000).rounds(200).keep(1.0).seed(Seed(3));
    let fit = |budget| settings.fit(&Levelling, oracle, &mut Stumps, &budget).unwrap();
    let short = fit(Budget::unlimited().steps(5));
    assert_eq!((short.members().len(), &short), (5, &fit(Budget::unlimited().steps(5))));

    let text = fit(Budget::unlimited()).to_saved_string().unwrap();
    let ensemble = Ensemble::<Stump>::from_saved_str(&text).unwrap();
    let solves = |policy: &Ensemble<Stump>| {
        let search = Greedy::new().revisit(true).max_depth(9);
        search.solve(&Levelling, policy, &[4, 2, 3], &Budget::unlimited()).actions.is_ok()
    };
    assert!(solves(&ensemble) && !solves(&short));
}

#[test]
fn errors_name_parameter_and_value() {
    /// Gives these confidences for every state.
    #[derive(Clone, Debug)]
    struct Constant(Vec<f32>);
    impl WeakLearner<Levelling> for Constant {
        type Hypothesis = Self;
        fn learn(
            &mut self,
            _: &Levelling,
            _: &[WeightedEpisode<Heaps>],
            _: &mut SeededRng,
        ) -> Result<Self, BoostingError> {
            Ok(self.clone())
        }
    }
    impl Hypothesis<Levelling> for Constant {
        fn confidences(&self, _: &Levelling, all: &[&[Heaps]]) -> Result<Vec<f32>, BoostingError> {
            Ok(self.0.repeat(all.concat().len()))
        }
    }

    let small = RefreshedAdaBoost::new().episodes(10);
    let fit = |settings: RefreshedAdaBoost, labels: &[usize], row: &[f32], steps| {
        let oracle =
            |_: &mut SeededRng| labels.iter().map(|&label| ([1; HEAP_COUNT], label)).collect();
        let budget = Budget::unlimited().steps(steps);
        settings.fit(&Levelling, oracle, &mut Constant(row.to_vec()), &budget)
    };
    let perfect = [1.0, 0.0, 0.0];
    assert!(fit(small, &[0], &perfect, 100).unwrap().total_alpha().is_finite());
    let often_empty = |rng: &mut SeededRng| vec![([1; HEAP_COUNT], 0); rng.random_range(0..2)];
    let (mut learner, budget) = (Constant(perfect.to_vec()), Budget::unlimited().steps(100));
    assert!(small.fit(&Levelling, often_empty, &mut learner, &budget).is_ok());
    let incompatible = Ensemble::from(Constant(vec![1.0, 0.0]));
    assert!(!rl_puzzles::Policy::fits(&incompatible, &Levelling));
    for (result, message) in [
        (fit(small.keep(f64::NAN), &[0], &perfect, 100), "`keep` must be in 0..=1, got NaN"),
        (fit(small.episodes(0), &[0], &perfect, 100), "`episodes` must be in 1..=16777216, got 0"),
        (fit(small.members(0), &[0], &perfect, 100), "`members` must be at least 1"),
        (fit(small, &[], &perfect, 100), "`episode.len()`"),
        (fit(small, &[0, 3], &perfect, 100), "`labels[1]` must be in 0..3, got 3"),
        (fit(small, &[0], &[1.0, 0.0], 100), "`confidences.len()` must be 30, got 20"),
        (fit(small, &[0], &[1.0, 2.0, 0.0], 100), "`confidences[0][1]` must be in 0..=1, got 2"),
        (fit(small, &[1], &perfect, 100), "never did better than chance"),
        (fit(small, &[0], &[0.3; 3], 100), "never did better than chance"),
        (fit(small, &[0], &perfect, 0), "step limit"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
