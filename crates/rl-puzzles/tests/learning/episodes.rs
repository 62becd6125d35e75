use rl_puzzles::{Batch, Environment, Episode, Error, IllegalAction, Seed};

use crate::graph::Graph;

#[test]
fn termination_differs_from_truncation() {
    let edges = vec![[None; 4], [Some(0), Some(1), Some(2), None], [None; 4]];
    let graph = Graph { edges, step_reward: None };
    let mut episode = Episode::new(&graph, Seed(0)).max_steps(2);
    let mut last = |actions: &[usize]| {
        assert_eq!(episode.reset(None), &1, "the only start that is not terminal");
        let step = actions.iter().map(|&action| episode.step(action)).last().unwrap()?;
        Ok((step.observation, step.reward, step.terminated, step.truncated))
    };
    assert_eq!(last(&[1]), Ok((1, 0.0, false, false)));
    assert_eq!(last(&[0]), Ok((0, 1.0, true, false)));
    assert_eq!(last(&[2]), Ok((2, 0.0, true, false)));
    assert_eq!(last(&[1, 1]), Ok((1, 0.0, false, true)));
    assert_eq!(last(&[1, 0]), Ok((0, 1.0, true, true)));
    assert_eq!(last(&[1, 1, 1]), Err(Error::EpisodeOver));
    assert_eq!(last(&[1, 3]), Err(IllegalAction { step: 1, action: 3 }.into()));
    assert_eq!(last(&[4]), Err(IllegalAction { step: 0, action: 4 }.into()));
}

#[test]
fn batch_matches_single_episodes_and_is_deterministic() {
    let graph = Graph::random(12, 2);
    let mut batch = Batch::new(&graph, 5, Seed(9)).max_steps(4);
    for _ in 0..2 {
        let episode = |index| Episode::new(&graph, Seed(9).child(index)).max_steps(4);
        let (mut alone, mut endings): (Vec<_>, _) = ((0..5).map(episode).collect(), [0, 0]);
        for turn in 0..100 {
            assert!(batch.states().iter().eq(alone.iter().map(Episode::state)));
            let choose = |node| graph.legal_actions(node).min_by_key(|action| (action + turn) % 4);
            let actions: Vec<_> = batch.states().iter().filter_map(choose).collect();
            for ((step, episode), &action) in
                batch.step(&actions).unwrap().iter().zip(&mut alone).zip(&actions)
            {
                assert_eq!(step, &episode.step(action).unwrap());
                if episode.is_over() {
                    endings[usize::from(step.terminated)] += 1;
                    episode.reset(None);
                }
            }
        }
        assert!(endings.iter().all(|&count| count > 0), "{endings:?}");
        batch.reset(Seed(9));
    }
}

#[test]
fn rejected_step_changes_no_episode() {
    let graph = Graph { edges: vec![[Some(1), Some(2), None, None]; 50], step_reward: None };
    let mut batch = Batch::new(&graph, 3, Seed(0));
    let before = batch.states().to_vec();
    let get_error = batch.step(&[0, 1, 2]).unwrap_err().to_string();
    assert_eq!(get_error, "episode 2 of the batch: action 2 is not legal at step 0");
    assert!(batch.step(&[0]).is_err());
    assert_eq!(batch.states(), before);
}
