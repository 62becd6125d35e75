//! The jobs of neuro-evo and algo-select. An item is a row, a member or an instance.

use std::convert::identity;

use algo_select::models::{Boosting, DecisionTree, Knn, Learner, LinearSvm, Mlp};
use algo_select::models::{Predictor, RandomForest, Ridge, Target};
use algo_select::selectors::{self, Combined, Policy, Selector};
use algo_select::{RunTimeForest, Scenario, evaluate};
use neuro_evo::Activation::{Relu, Softmax};
use neuro_evo::{
    Architecture, BitString, Budget, Dataset, Evolution, Network, NetworkSearch, Training,
};

use super::inputs::{CLASS_COUNT, FEATURE_COUNT, Input, read_table};
use super::job::{Job, Peer};
use super::task::{Task, create_routine, for_each_item};

pub(super) fn list_jobs() -> Vec<Job> {
    [list_network_jobs(), list_model_jobs(), list_selection_jobs()].into_iter().flatten().collect()
}

fn read_dataset(task: &Task) -> anyhow::Result<Dataset> {
    let (rows, classes) = read_table(task)?;
    Ok(Dataset::classes(&rows, &classes)?)
}

fn create_sklearn_peer(model: &str) -> Peer {
    let command = format!("python3 {{source}}/benches/peers/jobs.py {model} {{file}}");
    Peer::self_timed("scikit-learn", command)
}

fn create_architecture() -> Architecture {
    Architecture::new(FEATURE_COUNT).dense(36, Relu).dense(36, Relu).dense(CLASS_COUNT, Softmax)
}

fn list_network_jobs() -> Vec<Job> {
    vec![
        Job::new("train a network for 30 epochs", 4000, Input::Table)
            .peer(create_sklearn_peer("network"))
            .call(|task| {
                let training = Training::new().epochs(30).batch_size(32).patience(None);
                let (data, budget) = (read_dataset(task)?, Budget::unlimited());
                create_routine(move || {
                    Ok(training.fit(&create_architecture(), &data, None, &budget)?)
                })
            }),
        Job::new("predict by a network", 4000, Input::Table)
            .call(|task| {
                let network = Network::new(&create_architecture(), task.seed)?;
                for_each_item(read_table(task)?.0, move |row| Ok(network.predict_row(row)?))
            })
            .batch(|task| {
                let network = Network::new(&create_architecture(), task.seed)?;
                let data = read_dataset(task)?;
                create_routine(move || Ok(network.predict(data.inputs())?))
            }),
        Job::new("evolve bits for 20 generations", 400, Input::None).call(|task| {
            let evolution = Evolution::new(100).population(task.count / 4).generations(20);
            let count_ones = |bits: &BitString| bits.count_ones() as f64;
            create_routine(move || Ok(evolution.run(&count_ones, &Budget::unlimited())?))
        }),
        Job::new("evolve a network", 200, Input::Table)
            .call(|task| {
                let (train, validation) = read_dataset(task)?.split(0.25, task.seed)?;
                let search = NetworkSearch::classifier();
                create_routine(move || Ok(search.run(&train, &validation, &Budget::unlimited())?))
            })
            .example("evolve --count {count} --seed {seed} --csv"),
    ]
}

fn create_fit_job<Y, L>(name: &str, convert_class: fn(usize) -> Y) -> Job
where
    Y: Target + 'static,
    L: Learner<Y> + Default,
{
    Job::new(format!("fit {name}"), 1000, Input::Table).call(move |task| {
        let (rows, classes) = read_table(task)?;
        let targets: Vec<Y> = classes.into_iter().map(convert_class).collect();
        create_routine(move || Ok(L::default().fit(&rows, &targets)?))
    })
}

fn list_model_jobs() -> Vec<Job> {
    let fit_forest = |task: &Task| {
        let (rows, classes) = read_table(task)?;
        anyhow::Ok((RandomForest::default().fit(&rows[..400], &classes[..400])?, rows))
    };
    vec![
        create_fit_job::<_, RandomForest>("a random forest", identity)
            .peer(create_sklearn_peer("forest")),
        create_fit_job::<_, DecisionTree>("a decision tree", identity),
        create_fit_job::<_, Knn>("nearest neighbours", identity),
        create_fit_job::<_, LinearSvm>("a linear SVM", identity),
        create_fit_job::<_, Mlp>("a perceptron", identity),
        create_fit_job::<_, Boosting>("boosted trees", |class| class as f64),
        create_fit_job::<_, Ridge>("ridge regression", |class| class as f64),
        Job::new("predict by a random forest", 400, Input::Table)
            .call(move |task| {
                let (forest, rows) = fit_forest(task)?;
                for_each_item(rows, move |row| Ok(forest.predict(row)?))
            })
            .batch(move |task| {
                let (forest, rows) = fit_forest(task)?;
                create_routine(move || Ok(forest.predict_all(&rows)?))
            }),
    ]
}

fn list_selection_jobs() -> Vec<Job> {
    let create_selector_job = |name: &'static str, solver_count| {
        let title = format!("fit selector {name}, {solver_count} solvers");
        Job::new(title, 200, Input::Scenario(solver_count)).call(move |task| {
            let selector = selectors::by_name(name, task.seed)?;
            let scenario = Scenario::read_aslib(&task.file)?;
            create_routine(move || Ok(selector.fit(&scenario)?))
        })
    };
    vec![
        Job::new("read ASlib", 2000, Input::Scenario(5)).batch(|task| {
            let directory = task.file.clone();
            create_routine(move || Ok(Scenario::read_aslib(&directory)?))
        }),
        create_selector_job("default", 5),
        create_selector_job("default", 30),
        create_selector_job("pairwise", 5),
        Job::new("cross-validate the selector", 100, Input::Scenario(5))
            .call(|task| {
                let scenario = Scenario::read_aslib(&task.file)?;
                create_routine(move || Ok(evaluate(&Combined::default(), &scenario)?))
            })
            .example("select {file} --csv"),
        Job::new("choose a solver", 200, Input::Scenario(5)).call(|task| {
            let scenario = Scenario::read_aslib(&task.file)?;
            let policy = Combined::default().fit(&scenario.subset(&Vec::from_iter(0..200)))?;
            let rows = scenario.instances().iter().map(|instance| instance.features.clone());
            for_each_item(rows.collect(), move |row| Ok(policy.best(row)?))
        }),
        Job::new("fit run times", 200, Input::Scenario(5)).call(|task| {
            let scenario = Scenario::read_aslib(&task.file)?;
            create_routine(move || Ok(RunTimeForest::default().fit(&scenario)?))
        }),
        Job::new("campaign of two solvers", 100, Input::Sparse(9))
            .example("campaign {file} --out runs --solvers auto,search --timeout 5"),
    ]
}
