use rl_puzzles::{
    Budget, Curriculum, GaveUp, Greedy, Policy, QLearning, QTable, Saved, Seed, Stop,
};

use crate::graph::Graph;

const UNLIMITED: Budget = Budget::unlimited();

#[test]
fn values_converge_to_the_discounted_distance_though_episodes_are_truncated() {
    let graph = Graph::random(60, 4);
    for rate in [1.0, 0.5] {
        let learner = QLearning::new().discount(0.8).exploration(1.0).learning_rate(rate);
        let table = learner.max_steps(2).episodes(40_000).fit(&graph, &UNLIMITED).unwrap().table;
        assert!(table.state_count() > 50);
        for (&node, values) in table.iter() {
            for (edge, value) in graph.edges[node as usize].iter().zip(values) {
                let worth = |to| graph.distance(to).map_or(0.0, |d| 0.8_f32.powi(d as i32));
                let expected = edge.map_or(f32::NEG_INFINITY, worth);
                assert!(*value == expected || (value - expected).abs() < 1e-4, "{node}: {value}");
            }
        }
    }
}

/// Action 0 goes one node nearer to the goal, and the others back to the far end.
fn build_chain(nodes: u32, step_reward: Option<f32>) -> Graph {
    let top = Some(nodes - 1);
    Graph {
        edges: (0..nodes).map(|node| [node.checked_sub(1), top, top, top]).collect(),
        step_reward,
    }
}

#[test]
fn step_cost_yields_shortest_paths() {
    let graph = build_chain(12, Some(-1.0));
    let table = QLearning::new().discount(1.0).fit(&graph, &UNLIMITED).unwrap().table;
    assert_eq!(table.values(&5).unwrap(), [-5.0, -12.0, -12.0, -12.0]);
    assert_eq!(Greedy::new().solve(&graph, &table, &11, &UNLIMITED).actions, Ok(vec![0; 11]));
}

#[test]
fn curriculum_solves_sparse_reward_chain() {
    let (graph, learner) = (build_chain(30, None), QLearning::new().exploration(0.01));
    let learn = |levels| {
        let mut curriculum = Curriculum::new(levels).unwrap().promote_at(0.5, 20).unwrap();
        let learned =
            learner.fit_curriculum(&graph, &mut curriculum, |_, n, _| n as u32, &UNLIMITED);
        (learned.unwrap().solved > 0, curriculum.is_complete())
    };
    assert_eq!((learn(29..=29), learn(1..=29)), ((false, false), (true, true)));
}

#[test]
fn a_curriculum_resumes_from_its_saved_table() {
    let (graph, learner) =
        (build_chain(30, None), QLearning::new().exploration(0.01).episodes(100));
    let mut curriculum = Curriculum::new(1..=29).unwrap().promote_at(0.5, 20).unwrap();
    let start = |_: &_, level, _: &mut _| level as u32;
    let mut table =
        learner.fit_curriculum(&graph, &mut curriculum, start, &UNLIMITED).unwrap().table;
    assert!(curriculum.level() < 7);
    for seed in 1..40 {
        table = QTable::from_saved_str(&table.to_saved_string().unwrap()).unwrap();
        curriculum = Curriculum::from_saved_str(&curriculum.to_saved_string().unwrap()).unwrap();
        let learner = learner.seed(Seed(seed));
        table = learner
            .refit_curriculum(table, &graph, &mut curriculum, start, &UNLIMITED)
            .unwrap()
            .table;
    }
    assert_eq!(Greedy::new().solve(&graph, &table, &29, &UNLIMITED).actions, Ok(vec![0; 29]));
}

#[test]
fn a_budget_ends_training_at_its_step() {
    let endless = QLearning::new().episodes(u64::MAX);
    for steps in [0, 1, 256, 257, 1000] {
        let mut one_level = Curriculum::new(0..=0).unwrap();
        let budget = UNLIMITED.steps(steps);
        let learned =
            endless.fit_curriculum(&build_chain(30, None), &mut one_level, |_, _, _| 9, &budget);
        let learned = learned.unwrap();
        assert_eq!((learned.steps, learned.stopped), (steps, Some(Stop::Steps)));
    }
    let only_the_goal = endless.fit(&build_chain(1, None), &UNLIMITED.steps(10)).unwrap();
    assert_eq!((only_the_goal.steps, only_the_goal.solved), (0, 10));
}

#[test]
fn table_is_deterministic_and_round_trips() {
    let graph = Graph::random(200, 4);
    let learner = |seed| QLearning::new().episodes(200).seed(Seed(seed));
    let fit = |seed| learner(seed).fit(&graph, &UNLIMITED).unwrap().table;
    assert!(fit(1) == fit(1) && fit(1) != fit(2));
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("table.json");
    fit(1).save(&path).unwrap();
    let loaded = QTable::<u32>::load(&path).unwrap();
    assert_eq!(loaded, fit(1));
    let resume = |table| learner(2).refit(table, &graph, &UNLIMITED).unwrap().table;
    assert!(resume(loaded) == resume(fit(1)) && resume(fit(1)) != fit(2));
}

#[test]
fn corrupt_or_incompatible_tables_are_rejected() {
    let load = |content: &str| {
        let text = format!(r#"{{"kind":"q-table","version":1,"content":{{{content}}}}}"#);
        QTable::<u32>::from_saved_str(&text).map_err(|error| error.to_string())
    };
    let get_error = |content| load(content).unwrap_err();
    assert!(
        get_error(r#""actions":2,"states":[1],"values":[0]"#).contains("1 entries for 1 states")
    );
    assert!(
        get_error(r#""actions":1,"states":[1,1],"values":[0,0]"#).contains("`states[1]` repeats")
    );
    get_error(r#""actions":1,"states":[1],"values":[1e99]"#);

    let table = load(r#""actions":2,"states":[1],"values":[0.5,null]"#).unwrap();
    assert_eq!(table.values(&1).unwrap(), [0.5, f32::NEG_INFINITY]);
    let graph = build_chain(5, None);
    assert_eq!(
        Greedy::new().solve(&graph, &table, &1, &UNLIMITED).actions,
        Err(GaveUp::WrongPolicy)
    );
    assert_eq!(table.best_actions(&graph, &[1]), [None]);
    assert!(QLearning::new().refit(table, &graph, &UNLIMITED).is_err());
}

#[test]
fn invalid_settings_and_rewards_are_reported() {
    let get_error = |learner: QLearning, reward| {
        learner.fit(&build_chain(5, reward), &UNLIMITED).unwrap_err().to_string()
    };
    let learner = QLearning::new();
    assert_eq!(get_error(learner.discount(1.5), None), "`discount` must be in 0..=1, got 1.5");
    assert!(get_error(learner.learning_rate(0.0), None).contains("`learning_rate`"));
    assert!(get_error(learner.exploration(f32::NAN), None).contains("exploration"));
    assert!(get_error(learner.max_steps(0), None).contains("`max_steps`"));
    assert!(get_error(learner, Some(f32::NAN)).contains("`reward` must be finite, got NaN"));
    assert!(get_error(learner, Some(f32::MAX)).contains("`q_value` must be finite"));
}
