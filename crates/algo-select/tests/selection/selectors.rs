use algo_select::selectors::{
    Combined, NAMES, Neighbours, Policy, Selector, SingleBest, Slice, TrainedSelector, by_name,
    simulate,
};
use algo_select::statistics::k_fold;
use algo_select::{
    Budget, Error, Evaluation, FeatureTable, Instance, Run, RunTimeForest, RunTimeModel, Saved,
    Scenario, Seed, evaluate,
};
use proptest::prelude::*;
use rand::RngExt;
use serde_json::Value;

const CUTOFF: f64 = 100.0;
const SMALL_SELECTOR: Combined = Combined { trees: 20, presolve: true, seed: Seed(0) };

/// `times` is given the feature `x`, and a latent variable that is no feature.
fn create_scenario<const N: usize>(
    count: usize,
    cost: f64,
    times: impl Fn(f64, f64) -> [f64; N],
) -> Scenario {
    let solvers = ["a", "=b<&>", "c"].into_iter().take(N);
    let mut scenario = Scenario::new("<made up>", CUTOFF, solvers, ["noise", "x"]).unwrap();
    let mut rng = Seed(count as u64).rng();
    for index in 0..count {
        let [noise, x, latent]: [f64; 3] = rng.random();
        let runs =
            times(x, latent).map(|t| if t < CUTOFF { Run::ok(t) } else { Run::timeout(CUTOFF) });
        let instance = Instance::new(index.to_string(), vec![noise, x], runs.to_vec());
        scenario.push(Instance { feature_cost: cost, ..instance }).unwrap();
    }
    scenario
}

fn create_separable_scenario(count: usize) -> Scenario {
    create_scenario(count, 0.5, |x, _| {
        [0, 1, 2].map(|s| if (3.0 * x) as u8 == s { 5.0 } else { 500.0 })
    })
}

fn compute_gap_closed(selector: &(impl Selector + ?Sized), scenario: &Scenario) -> f64 {
    let splits = k_fold(scenario.instances().len(), 3, Seed(0)).unwrap();
    let scores = Evaluation::on_splits(selector, scenario, &splits, &Budget::unlimited()).unwrap();
    scores.gap_closed.unwrap().estimate
}

#[test]
fn every_selector_learns_a_threshold_rule() {
    for name in NAMES {
        let gap =
            compute_gap_closed(&*by_name(name, Seed(0)).unwrap(), &create_separable_scenario(180));
        assert!(if name == "single-best" { gap <= 0.0 } else { gap > 0.8 }, "{name}: {gap}");
    }
    assert!(by_name("best", Seed(0)).err().unwrap().to_string().contains("pairwise"));
}

#[test]
fn uninformative_features_close_no_gap() {
    let uninformative =
        create_scenario(
            300,
            0.0,
            |_, latent| if latent < 0.5 { [90.0, 500.0] } else { [500.0, 90.0] },
        );
    assert!(compute_gap_closed(&SMALL_SELECTOR, &uninformative) < 0.15);
}

#[test]
fn schedules_close_the_gap_without_informative_features() {
    let uninformative =
        create_scenario(
            200,
            0.0,
            |_, latent| if latent < 0.6 { [9.0, 500.0] } else { [500.0, 9.0] },
        );
    assert!(compute_gap_closed(&Neighbours::default(), &uninformative) > 0.9);
    let scores = evaluate(&SMALL_SELECTOR, &uninformative).unwrap();
    assert!(scores.solved == 1.0 && scores.best_only_par10 > 300.0, "{scores}");
    let schedule = SMALL_SELECTOR.fit(&uninformative).unwrap().schedule(&[0.5, 0.5]).unwrap();
    assert!((schedule.iter().map(|slice| slice.seconds).sum::<f64>() - CUTOFF).abs() < 1e-9);
}

#[test]
fn presolving_avoids_the_feature_cost_on_easy_instances() {
    let easy = create_scenario(200, 5.0, |x, _| if x < 0.8 { [0.01, 3.0] } else { [500.0, 3.0] });
    let first = SMALL_SELECTOR.fit(&easy).unwrap().presolve()[0];
    assert!(first.solver == 0 && (0.01..0.1).contains(&first.seconds), "{first:?}");
    let without = Combined { presolve: false, ..SMALL_SELECTOR };
    assert!(
        evaluate(&SMALL_SELECTOR, &easy).unwrap().par10 + 3.0
            < evaluate(&without, &easy).unwrap().par10
    );
}

struct FixedPolicy(Vec<Slice>, Vec<Slice>);

impl Policy for FixedPolicy {
    fn best(&self, _: &[f64]) -> Result<usize, Error> {
        Ok(self.1[0].solver)
    }

    fn presolve(&self) -> &[Slice] {
        &self.0
    }

    fn schedule(&self, _: &[f64]) -> Result<Vec<Slice>, Error> {
        Ok(self.1.clone())
    }
}

#[test]
fn scores_match_expected_values() {
    let slice = |solver, seconds| Slice { solver, seconds };
    let policy = FixedPolicy(vec![slice(0, 2.0)], vec![slice(1, 10.0), slice(0, 1.0)]);
    let mut scenario = Scenario::new("s", CUTOFF, ["a", "b"], ["x"]).unwrap();
    let timeout = Run::timeout(CUTOFF);
    let cases = [
        ([Run::ok(1.0), timeout], 1.0),
        ([timeout, Run::ok(4.0)], 2.0 + 3.0 + 4.0),
        ([Run::ok(50.0), Run::ok(11.0)], 2.0 + 3.0 + 10.0 + 50.0),
        ([Run::ok(86.0), timeout], 1000.0),
        ([timeout, timeout], 1000.0),
    ];
    for (index, (runs, par10)) in cases.into_iter().enumerate() {
        let instance = Instance {
            feature_cost: 3.0,
            ..Instance::new(index.to_string(), vec![0.0], runs.to_vec())
        };
        assert_eq!(simulate(&policy, &instance, CUTOFF).unwrap().par10(CUTOFF), par10);
        scenario.push(instance).unwrap();
    }
    let scores = Evaluation::of_policy(&policy, &scenario).unwrap();
    assert_eq!((scores.par10, scores.single_best, scores.virtual_best), (415.0, 427.4, 220.4));
    assert_eq!((scores.best_only_par10, scores.solved), (604.2, 0.6));
    let gap = scores.gap_closed.unwrap();
    assert!((gap.estimate - 62.0 / 1035.0).abs() < 1e-12 && gap.low < 0.0 && gap.high > 0.9);
    assert_eq!(scores.confusion(2).unwrap().rows(), [[0, 2], [0, 2]]);

    let single_best =
        Evaluation::of_policy(&SingleBest.fit(&scenario).unwrap(), &scenario).unwrap();
    assert_eq!(single_best.par10, single_best.single_best);
    assert!(Evaluation::of_policy(&FixedPolicy(vec![], vec![slice(2, 1.0)]), &scenario).is_err());
}

#[test]
fn presolved_instance_is_solved_by_computing_its_features() {
    let mut scenario = Scenario::new("s", CUTOFF, ["a"], ["x"]).unwrap();
    for (name, run) in [("slow", Run::timeout(CUTOFF)), ("fast", Run::ok(1.0))] {
        let instance = Instance { feature_cost: 3.0, ..Instance::new(name, vec![0.0], vec![run]) };
        scenario.push_with_status(instance, algo_select::FeatureStatus::Presolved).unwrap();
    }
    let slices = vec![Slice { solver: 0, seconds: 2.0 }];
    let scores = Evaluation::of_policy(&FixedPolicy(slices.clone(), slices), &scenario).unwrap();
    let runs = Vec::from_iter(scores.outcomes.iter().map(|o| [o.run, o.best_only]));
    assert_eq!(runs, [[5.0, 3.0].map(Run::ok), [1.0, 3.0].map(Run::ok)]);
    let without_features = Evaluation::of_policy(&SingleBest.fit(&scenario).unwrap(), &scenario);
    assert_eq!(without_features.unwrap().par10, 500.5);
}

#[test]
fn one_seed_gives_one_selector_at_any_thread_count() {
    let fit = |name, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            by_name(name, Seed(3)).unwrap().fit(&create_separable_scenario(60)).unwrap()
        })
    };
    for name in NAMES {
        assert_eq!(fit(name, 1), fit(name, 3));
    }
    let stopped =
        SMALL_SELECTOR.fit_within(&create_separable_scenario(60), &Budget::unlimited().steps(5));
    assert!(matches!(stopped, Err(Error::Stopped(_))));
}

#[test]
fn columns_are_matched_by_name_and_wrong_ones_are_named() {
    let selector = SMALL_SELECTOR.fit(&create_separable_scenario(90)).unwrap();
    let read = |text: &str| FeatureTable::read_for(selector.features(), text.as_bytes(), "new.csv");
    for (text, name) in [
        ("puzzle,x,noise,\nfirst,0.9,0.1,\n", "first"),
        ("x,id,noise\n0.9,a,0.1\n", "a"),
        ("x,noise\n0.9,0.1\n", "0"),
    ] {
        let table = read(text).unwrap();
        assert_eq!((&*table.instances[0], selector.best(&table.rows[0]).unwrap()), (name, 2));
        assert_eq!(table.arranged(&["x".into(), "noise".into()]).unwrap(), [[0.9, 0.1]]);
    }
    let error = read("id,y,noise\nfirst,text,0.1\n").unwrap_err();
    assert!(matches!(&error, Error::Columns { missing, .. } if missing == &["x"]), "{error}");
    assert!(selector.best(&[0.5]).is_err() && selector.schedule(&[0.5; 3]).is_err());
}

/// Copies of `value`, each with one number replaced or one array emptied.
fn corrupt_value(value: &Value) -> Vec<Value> {
    let corrupt_part = |part: &Value, replace_part: &dyn Fn(Value) -> Value| {
        corrupt_value(part).into_iter().map(replace_part).collect::<Vec<_>>()
    };
    match value {
        Value::Number(_) => vec![0.into(), 9999.into()],
        Value::Array(items) => {
            let replace_part = |index: usize, item| {
                Value::from([&items[..index], &[item], &items[index + 1..]].concat())
            };
            let inner = items
                .iter()
                .enumerate()
                .take(3)
                .flat_map(|(index, item)| corrupt_part(item, &|new| replace_part(index, new)));
            inner.chain([Value::Array(Vec::new())]).collect()
        }
        Value::Object(fields) => {
            let replace_part = |key: &String, field| {
                Value::Object(fields.clone().into_iter().chain([(key.clone(), field)]).collect())
            };
            fields
                .iter()
                .flat_map(|(key, field)| corrupt_part(field, &|new| replace_part(key, new)))
                .collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn corrupt_selector_fails_to_load_or_predicts_in_range() {
    let scenario = create_scenario(12, 1.0, |x, _| [0.1 + 200.0 * x, 200.0 * (1.0 - x)]);
    let forest = algo_select::models::RandomForest { trees: 2, ..Default::default() };
    for selector in [
        Combined { trees: 2, ..SMALL_SELECTOR }.fit(&scenario),
        Neighbours::default().fit(&scenario),
        algo_select::selectors::Pairwise(forest).fit(&scenario),
        algo_select::selectors::Regression(forest).fit(&scenario),
        algo_select::selectors::Classification(forest).fit(&scenario),
    ] {
        let saved = serde_json::from_str(&selector.unwrap().to_saved_string().unwrap()).unwrap();
        let corrupted = corrupt_value(&saved);
        let loaded = corrupted
            .iter()
            .filter_map(|text| TrainedSelector::from_saved_str(&text.to_string()).ok());
        let loaded: Vec<_> = loaded.collect();
        assert!(loaded.len() + 5 < corrupted.len());
        for (selector, instance) in
            loaded.iter().flat_map(|s| scenario.instances().iter().map(move |i| (s, i)))
        {
            assert!(
                selector
                    .schedule(&instance.features)
                    .iter()
                    .flatten()
                    .all(|slice| slice.solver < 2)
            );
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(32))]

    #[test]
    fn any_small_scenario_gives_selectors_that_can_be_saved(
        (solvers, features) in (1..4_usize, 0..3_usize),
        instances in prop::collection::vec(
            (
                prop::collection::vec(crate::models::generate_edge_value(), 2),
                prop::collection::vec(prop::sample::select(vec![0.0, 1e-9, 3.0, 100.0, 1e300]), 4),
            ),
            1..7,
        ),
    ) {
        let names = |count| (0..count).map(|index: usize| index.to_string());
        let mut scenario = Scenario::new("s", CUTOFF, names(solvers), names(features)).unwrap();
        for (name, (values, times)) in names(9).zip(instances) {
            let runs = times[..solvers].iter().copied().map(Run::ok).collect();
            let instance = Instance::new(name, values[..features].to_vec(), runs);
            scenario.push(Instance { feature_cost: times[3], ..instance }).unwrap();
        }
        for name in NAMES {
            let selector = by_name(name, Seed(0)).unwrap().fit(&scenario).unwrap();
            let loaded = TrainedSelector::from_saved_str(&selector.to_saved_string().unwrap()).unwrap();
            prop_assert_eq!(&loaded, &selector);
            let scores = Evaluation::of_policy(&loaded, &scenario).unwrap();
            prop_assert!(scores.par10 >= scores.virtual_best && scores.par10 <= 10.0 * CUTOFF);
        }
        if features > 0 {
            let model = RunTimeForest::default().fit(&scenario).unwrap();
            let model = RunTimeModel::from_saved_str(&model.to_saved_string().unwrap()).unwrap();
            for estimate in model.predict(&scenario.instances()[0].features).unwrap() {
                prop_assert!(estimate.low <= estimate.seconds && estimate.seconds <= estimate.high);
            }
        }
    }
}

#[test]
fn timeouts_are_censored_and_intervals_reach_their_coverage() {
    let time = |x: f64, latent: f64| (7.0 * x + 3.0 * (latent - 0.5)).exp();
    let (train, test) = (
        create_scenario(400, 0.0, |x, h| [time(x, h)]),
        create_scenario(500, 0.0, |x, h| [time(x, h)]),
    );
    let model = RunTimeForest::default().fit(&train).unwrap();
    let uncensored = RunTimeForest { rounds: 0, ..RunTimeForest::default() }.fit(&train).unwrap();
    let compute_bias = |model: &RunTimeModel| {
        let error = |x: f64| (model.predict(&[0.5, x]).unwrap()[0].seconds / time(x, 0.5)).ln();
        (65..85).map(|x| error(f64::from(x) / 100.0)).sum::<f64>() / 20.0
    };
    assert!(
        compute_bias(&model).abs() < 0.6 * compute_bias(&uncensored).abs(),
        "{} and {}",
        compute_bias(&model),
        compute_bias(&uncensored)
    );
    let covered = test.instances().iter().filter(|instance| {
        let estimate = model.predict(&instance.features).unwrap()[0];
        (estimate.low.min(CUTOFF)..=estimate.high).contains(&instance.runs[0].time)
    });
    let covered = covered.count();
    assert!((425..=475).contains(&covered), "{covered}");
}

#[cfg(feature = "plots")]
#[test]
fn report_ranks_the_informative_feature_and_escapes_names() {
    let report = algo_select::Report::new(
        &SMALL_SELECTOR,
        &create_separable_scenario(60),
        &Budget::unlimited(),
    )
    .unwrap();
    assert_eq!(
        report.evaluation,
        evaluate(&SMALL_SELECTOR, &create_separable_scenario(60)).unwrap()
    );
    assert!(
        report.importance[1] > 300.0 && report.importance[0].abs() < 100.0,
        "{:?}",
        report.importance
    );
    let scenario = create_separable_scenario(60);
    let splits = scenario.splits(Seed(0)).unwrap();
    let estimates =
        RunTimeForest::default().cross_validate(&scenario, &splits, &Budget::unlimited());
    assert_eq!(report.estimates, estimates.unwrap());
    assert!(report.time_accuracy().iter().all(|times| times.pearson.unwrap() > 0.7));
    let output_directory = tempfile::tempdir().unwrap();
    report.write(&output_directory).unwrap();
    let read = |file| std::fs::read_to_string(output_directory.path().join(file)).unwrap();
    assert!(
        read("confusion.svg").contains("=b&lt;&amp;&gt;")
            && read("index.html").contains("&lt;made up")
    );
    assert!(read("solvers.csv").contains("\n'=b<&>,"));
    // An earlier report is recognised by its titles, so they must not change.
    assert!(read("times.svg").contains("Predicted and true run times, capped at the cutoff"));
    assert_eq!(read("instances.csv").lines().count(), 61);

    let unsolvable = algo_select::Report::new(
        &SMALL_SELECTOR,
        &create_scenario(4, 0.0, |_, _| [500.0; 2]),
        &Budget::unlimited(),
    )
    .unwrap();
    assert_eq!(unsolvable.evaluation.gap_closed, None);
    unsolvable.write(&output_directory).unwrap();

    std::fs::write(output_directory.path().join("solvers.csv"), "name,version\n").unwrap();
    assert!(matches!(report.write(&output_directory), Err(Error::Output(_))));
    assert_eq!(read("solvers.csv"), "name,version\n");
    assert_eq!(read("instances.csv").lines().count(), 5);
}
