//! Rollouts of networks on cubes. [`Greedy`](crate::Greedy) cannot serve here, because a policy has no memory.

use experiment_kit::statistics::find_argmax;
use experiment_kit::{RangeError, check_range};
use neuro_evo::{Memory, SequenceNetwork};

use super::{ACTION_COUNT, Inputs, PosterError, Step};
use crate::boosting::{Encoding, Ensemble, Hypothesis};
use crate::cube::{Cube, Move};
use crate::error::check_equal;

/// The poster gives up on a cube after this many moves.
pub const MOVE_LIMIT: usize = 51;
/// The number of cubes in one batch of rollouts.
const ROLLOUT_BATCH_SIZE: usize = 256;

/// The moves made on one cube.
#[derive(Clone, Debug, Default)]
pub(super) struct Rollout {
    pub(super) steps: Vec<(Cube, usize)>,
    pub(super) solved: bool,
}

/// Turns each cube until it is solved or `limit` moves are made. `choose` gets the sum of the
/// `members`' weighted probabilities.
pub(super) fn run_rollouts(
    members: &[(f32, &SequenceNetwork)],
    cubes: &[Cube],
    limit: usize,
    mut choose: impl FnMut(&[f32]) -> usize,
) -> Result<Vec<Rollout>, PosterError> {
    let encoding = find_shared_inputs(members.iter().map(|member| member.1))?;
    let mut rollouts = vec![Rollout::default(); cubes.len()];
    let mut active: Vec<(usize, Cube)> = cubes.iter().copied().enumerate().collect();
    let mut memories: Vec<Vec<Memory>> =
        members.iter().map(|(_, network)| vec![network.memory(); cubes.len()]).collect();
    for move_count in 0..=limit {
        for index in (0..active.len()).rev() {
            if active[index].1.is_solved() {
                rollouts[active.swap_remove(index).0].solved = true;
                memories.iter_mut().for_each(|memories| drop(memories.swap_remove(index)));
            }
        }
        if active.is_empty() || move_count == limit {
            break;
        }
        let states: Vec<Cube> = active.iter().map(|&(_, cube)| cube).collect();
        let inputs: Vec<_> = states.iter().map(|cube| encoding.active_inputs(cube)).collect();
        let mut votes = vec![0.0; active.len() * ACTION_COUNT];
        for ((weight, network), memories) in members.iter().zip(&mut memories) {
            let probabilities = network.advance(&inputs, memories)?;
            votes.iter_mut().zip(&probabilities).for_each(|(vote, p)| *vote += weight * p);
        }
        for ((rollout, cube), votes) in
            active.iter_mut().zip(votes.as_chunks::<ACTION_COUNT>().0.iter())
        {
            let action = choose(votes);
            rollouts[*rollout].steps.push((*cube, action));
            *cube = cube.turned(Move::QUARTER_TURNS[action]);
        }
    }
    Ok(rollouts)
}

/// The inputs that all of `networks` take.
fn find_shared_inputs<'a>(
    networks: impl Iterator<Item = &'a SequenceNetwork>,
) -> Result<Inputs, RangeError> {
    let mut shared = None;
    for shape in networks.map(SequenceNetwork::architecture) {
        let (inputs, own) = (shape.inputs(), Inputs::from_architecture(shape)?);
        let expected = shared.get_or_insert(own).input_count();
        check_equal("member.inputs()", inputs, expected)?;
    }
    Ok(shared.unwrap_or(Inputs::Stickers))
}

/// The action with the most votes; the first, on a tie.
pub(super) fn select_best_action(votes: &[f32]) -> usize {
    find_argmax(votes.iter().map(|&vote| vote.into())).unwrap_or(0)
}

/// The fraction of `cubes` that `player` solves by always making its highest-scoring move, within
/// [`MOVE_LIMIT`] moves. There is no search, and nothing stops it from cycling.
///
/// # Errors
/// If `cubes` is empty, or a member of `player` does not have the cube's [`Inputs`] and 12 classes.
pub fn solve_rate(player: &Ensemble<SequenceNetwork>, cubes: &[Cube]) -> Result<f64, PosterError> {
    check_range("cubes.len()", cubes.len(), 1..)?;
    let members: Vec<_> =
        player.members().iter().map(|(alpha, network)| (*alpha as f32, network)).collect();
    let mut solved = 0;
    for cubes in cubes.chunks(ROLLOUT_BATCH_SIZE) {
        let rollouts = run_rollouts(&members, cubes, MOVE_LIMIT, select_best_action)?;
        solved += rollouts.iter().filter(|rollout| rollout.solved).count();
    }
    Ok(solved as f64 / cubes.len() as f64)
}

/// The fraction of the steps of `episodes` at which `player`'s highest-scoring move is the label.
///
/// # Errors
/// If `episodes` has no step, or a member of `player` does not have the cube's [`Inputs`] and 12 classes.
pub fn accuracy(
    player: &Ensemble<SequenceNetwork>,
    episodes: &[Vec<Step>],
) -> Result<f64, PosterError> {
    let cubes: Vec<Vec<Cube>> =
        episodes.iter().map(|steps| steps.iter().map(|step| step.cube).collect()).collect();
    let cubes: Vec<&[Cube]> = cubes.iter().map(Vec::as_slice).collect();
    let encoding = find_shared_inputs(player.members().iter().map(|member| &member.1))?;
    let votes = player.confidences(&encoding, &cubes)?;
    check_range("step count of episodes", votes.len(), 1..)?;
    let steps = votes.as_chunks::<ACTION_COUNT>().0.iter().zip(episodes.iter().flatten());
    let correct_count =
        steps.filter(|&(votes, step)| select_best_action(votes) == step.label).count();
    Ok(correct_count as f64 / (votes.len() / ACTION_COUNT) as f64)
}
