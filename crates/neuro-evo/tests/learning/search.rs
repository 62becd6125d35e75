use std::collections::BTreeSet;

use neuro_evo::Activation::{Linear, Relu, Tanh};
use neuro_evo::{
    Blueprint, BlueprintSpace, Budget, Dataset, Error, Fitness, LayerChoices, Measure,
    NetworkSearch, Optimizer,
};

use crate::{UNLIMITED, generate_rings, generate_rows, run_on_threads};

fn limit_search(mut search: NetworkSearch) -> NetworkSearch {
    search.evolution = search.evolution.islands(2).generations(3);
    search
}

#[test]
fn search_learns_and_is_independent_of_thread_count() {
    let (data, validation, test) =
        (generate_rings(300, 1), generate_rings(100, 2), generate_rings(300, 3));
    let search = limit_search(NetworkSearch::classifier()).seed(5);
    let [found, repeated] = [1, 3].map(|threads| {
        run_on_threads(threads, || search.run(&data, &validation, UNLIMITED).unwrap())
    });
    assert_eq!((&found.network, &found.outcome), (&repeated.network, &repeated.outcome));
    assert_eq!(found.outcome.best.score.0, found.network.accuracy(&validation).unwrap());
    assert!(found.confusion(&test).unwrap().accuracy() > 0.88);
}

#[test]
fn the_search_fits_values() {
    let product = |seed| {
        let rows = generate_rows(300, 2, seed);
        Dataset::values(&rows, &rows.iter().map(|p| [p[0] * p[1]]).collect::<Vec<_>>()).unwrap()
    };
    let found =
        limit_search(NetworkSearch::regressor()).run(&product(1), &product(2), UNLIMITED).unwrap();
    assert!((found.network.predict_row(&[0.5, -0.6]).unwrap()[0] + 0.3).abs() < 0.05);
}

#[test]
fn paper_preset_matches_the_papers_dimensions() {
    let space = BlueprintSpace::paper();
    let layers = space.hidden.iter().map(|layer| layer.widths.len() * layer.activations.len());
    assert_eq!(layers.product::<usize>() * space.outputs.len(), 8_503_056);

    let data = generate_rings(60, 1);
    let found = NetworkSearch::paper().run(&data, &generate_rings(30, 2), UNLIMITED).unwrap();
    let run = &found.outcome.run;
    assert_eq!((run.generations(), run.islands().len(), run.islands()[0].len()), (15, 4, 8));
    assert_eq!(found.network.outputs(), 1);
    assert_eq!(found.confusion(&data).unwrap().accuracy(), found.outcome.best.score.0);
    let distinct: BTreeSet<_> =
        run.islands().iter().flatten().map(|member| &member.genome).collect();
    assert!(distinct.len() < 24, "the islands converge, as in the paper's table 2");
}

#[test]
fn a_diverging_network_ranks_last() {
    let data = Dataset::values(&generate_rows(64, 2, 1), &generate_rows(64, 1, 2)).unwrap();
    let search_at = |learning_rates| {
        let hidden = vec![LayerChoices { widths: vec![4, 8], activations: vec![Linear] }];
        let space = BlueprintSpace {
            hidden,
            outputs: vec![Linear],
            learning_rates,
            weight_decays: vec![0.0],
        };
        let mut search = NetworkSearch::regressor();
        search.evolution = search.evolution.within(space);
        search.training = search.training.optimizer(Optimizer::sgd(0.0, 0.0));
        search.run(&data, &data, UNLIMITED)
    };
    let outcome = search_at(vec![1e6, 0.01]).unwrap().outcome;
    assert!(outcome.run.history()[0].iter().flat_map(|r| &r.scores).any(|score| score.0.is_nan()));
    assert_eq!(outcome.best.genome.learning_rate, 0.01);
    assert!(matches!(search_at(vec![1e6]), Err(Error::Diverged { .. })));
}

#[test]
fn blueprints_of_the_same_network_share_a_training() {
    let fitness = NetworkSearch::classifier()
        .fitness(&generate_rings(50, 1), &generate_rings(50, 2))
        .unwrap();
    let with = |hidden: [_; 2]| {
        let output = neuro_evo::Activation::Softmax;
        Blueprint { hidden: hidden.into(), output, learning_rate: 0.01, weight_decay: 0.0 }
    };
    let score = fitness.score(&with([(8, Relu), (0, Tanh)]));
    let equivalent = fitness.measure(&with([(0, Linear), (8, Relu)]), Measure::ValidationAccuracy);
    assert_eq!((equivalent.unwrap(), fitness.trainings()), (score, 1));
}

#[test]
fn a_search_resumes_only_on_its_own_data() {
    let (data, validation, directory) =
        (generate_rings(60, 1), generate_rings(30, 2), tempfile::tempdir().unwrap());
    let mut search = limit_search(NetworkSearch::classifier());
    let uninterrupted = search.run(&data, &validation, UNLIMITED).unwrap();
    search.checkpoint = Some(directory.path().join("run.json"));
    search.run(&data, &validation, &Budget::unlimited().steps(15)).unwrap();
    let other = search.run(&generate_rings(60, 9), &validation, UNLIMITED);
    assert!(matches!(other, Err(Error::OtherRun { .. })));
    let resumed = search.run(&data, &validation, UNLIMITED).unwrap();
    assert_eq!((resumed.network, resumed.outcome), (uninterrupted.network, uninterrupted.outcome));
}
