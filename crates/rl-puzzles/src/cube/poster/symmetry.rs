//! What the cube's 48 rotations and reflections do to a network's inputs, units and moves.

use experiment_kit::RangeError;
use neuro_evo::{Optimizer, SequenceNetwork, SequenceTrainer};

use super::{ACTION_COUNT, Inputs, PosterError};

use crate::cube::symmetry::{Symmetry, compute_orbit, permute_units};

/// A trainer for `network`, which ties its weights if it is to be `symmetric`.
pub(super) fn build_trainer(
    network: SequenceNetwork,
    optimizer: Optimizer,
    symmetric: bool,
) -> Result<SequenceTrainer, PosterError> {
    let inputs = Inputs::from_architecture(network.architecture())?;
    let widths: Vec<usize> = network.architecture().layers().iter().map(|layer| layer.1).collect();
    let trainer = SequenceTrainer::new(network, optimizer)?;
    if !symmetric {
        return Ok(trainer);
    }
    // A network names moves from one end only, so it has no use for inversion.
    let generators: Vec<_> =
        Symmetry::list_generators().into_iter().filter(|symmetry| !symmetry.inverts).collect();
    // Hidden units come in blocks with one unit for each symmetry, known by what it does to moves.
    let map_moves = |symmetry: &Symmetry, moves: &[usize; ACTION_COUNT]| {
        moves.map(|action| symmetry.map_action(action))
    };
    let mut group = compute_orbit(std::array::from_fn(|action| action), &generators, map_moves);
    group.sort_unstable();
    if let Some(width) = widths.iter().find(|width| !width.is_multiple_of(group.len())) {
        return Err(RangeError::new("layer width", width, "a multiple of 48 if `symmetric`").into());
    }
    let permutations = |symmetry: &Symmetry| {
        let units =
            |&width: &usize| permute_units(&group, |moves| map_moves(symmetry, moves), width);
        let moves = map_moves(symmetry, &group[0]).to_vec();
        [inputs.permute_inputs(symmetry)]
            .into_iter()
            .chain(widths.iter().map(units))
            .chain([moves])
            .collect()
    };
    Ok(trainer.symmetric(&generators.iter().map(permutations).collect::<Vec<_>>())?)
}
