//! Iterative deepening on phase 1, with a bounded phase 2 search from each of its solutions.
//!
//! The cube is searched in six views at once: with each of its three axes as the U-D axis, inverted
//! or not. Their solutions convert into each other, but their phases split differently.

use std::sync::LazyLock;

use experiment_kit::{Budget, Stop};

use super::phase::{Phase, State, iterate_bits};
use crate::cube::symmetry::Symmetry;
use crate::cube::{Cube, Face, Move, Moves};
use experiment_kit::BatchedMeter;

/// The maximum solution length in half turns. With 20, some cubes take seconds.
pub(super) const MAX_LENGTH: u8 = 21;
/// A deeper phase 2 search costs more than the next phase 1 solutions do.
const MAX_PHASE_2_LENGTH: u8 = 12;
/// A search that has a solution looks for shorter ones until it has expanded this many nodes.
const MIN_NODE_COUNT: u64 = 1000;
/// A sequence that leaves the goal of phase 1 needs this many moves to return to it.
const MIN_PHASE_1_CYCLE: u8 = 5;
const NODES_PER_CLOCK_CHECK: u64 = 1024;

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables {
    first: Phase::build_first(),
    second: Phase::build_second(),
    rotation: Symmetry::from_isometry(|[x, y, z]| [y, z, x]),
});

struct Tables {
    first: Phase<18, 8>,
    second: Phase<10, 16>,
    /// Maps U to R, R to F and F to U.
    rotation: Symmetry,
}

/// The shortest solution found. `Ok(None)` means that the search space is exhausted.
pub(super) fn find_solution(cube: &Cube, budget: &Budget) -> Result<Option<Moves>, Stop> {
    let tables = &*TABLES;
    let meter = BatchedMeter::new(budget, NODES_PER_CLOCK_CHECK);
    let view = View { cube: *cube, rotation_count: 0, is_inverted: false };
    let mut search = Search { tables, meter, view, path: Vec::new(), best: None };
    match search.deepen_views(cube) {
        Err(stop) if search.best.is_none() => Err(stop),
        _ => Ok(search.best),
    }
}

#[derive(Clone, Copy)]
struct View {
    cube: Cube,
    rotation_count: usize,
    is_inverted: bool,
}

impl View {
    /// Converts a solution of this view to a solution of the original cube.
    fn convert_solution(&self, moves: &[Move]) -> Moves {
        let unrotate = |turn: &Move| {
            let face = turn.face() as usize;
            let face = Face::ALL[face - face % 3 + (face + 3 - self.rotation_count) % 3];
            Move::new(face, turn.clockwise_quarters())
        };
        let moves: Moves = moves.iter().filter_map(unrotate).collect();
        if self.is_inverted { moves.inverse() } else { moves }
    }
}

struct Search<'a> {
    tables: &'a Tables,
    meter: BatchedMeter,
    view: View,
    path: Vec<Move>,
    best: Option<Moves>,
}

impl Search<'_> {
    /// Solutions must be shorter than this.
    fn get_length_bound(&self) -> u8 {
        self.best.as_ref().map_or(MAX_LENGTH + 1, |moves| moves.len() as u8)
    }

    fn deepen_views(&mut self, cube: &Cube) -> Result<(), Stop> {
        let Tables { first, rotation, .. } = self.tables;
        let (mut views, mut rotated) = (Vec::new(), *cube);
        for rotation_count in 0..3 {
            views.push(View { cube: rotated, rotation_count, is_inverted: false });
            views.push(View { cube: rotated.inverse(), rotation_count, is_inverted: true });
            rotated = rotation.map_cube(&rotated);
        }
        for depth in 0..=MAX_LENGTH {
            for view in &views {
                let state = first.encode_state(&view.cube);
                if first.get_lower_bound(state) <= depth && depth < self.get_length_bound() {
                    self.view = *view;
                    self.search_first_phase(state, depth)?;
                }
            }
        }
        Ok(())
    }

    /// Starts phase 2 from each extension of `path` by `depth` moves that reaches phase 1's goal.
    fn search_first_phase(&mut self, state: State, depth: u8) -> Result<(), Stop> {
        let phase = &self.tables.first;
        if depth == 0 {
            return self.start_second_phase();
        }
        if depth < MIN_PHASE_1_CYCLE && phase.is_goal(state) {
            return Ok(());
        }
        if self.best.is_some() && self.meter.steps() >= MIN_NODE_COUNT {
            return Err(Stop::Steps);
        }
        self.meter.step()?;
        let (successors, move_mask) = phase.expand(state, self.path.last(), depth);
        for index in iterate_bits(move_mask) {
            self.path.push(phase.moves[index]);
            self.search_first_phase(successors.map(|values| values[index]), depth - 1)?;
            self.path.pop();
        }
        Ok(())
    }

    fn start_second_phase(&mut self) -> Result<(), Stop> {
        let (phase, first_length) = (&self.tables.second, self.path.len());
        let depth_bound = self.get_length_bound().saturating_sub(first_length as u8);
        let depth_bound = depth_bound.min(MAX_PHASE_2_LENGTH + 1);
        let cube = self.view.cube.after(&self.path);
        let state = phase.encode_state(&cube);
        let mut lower_bound = phase.get_lower_bound(state);
        if lower_bound < depth_bound {
            // The inverse is equally far from the goal, and its table entries differ.
            lower_bound =
                lower_bound.max(phase.get_lower_bound(phase.encode_state(&cube.inverse())));
        }
        for depth in lower_bound..depth_bound {
            if self.search_second_phase(state, depth)? {
                self.best = Some(self.view.convert_solution(&self.path));
                self.path.truncate(first_length);
                break;
            }
        }
        Ok(())
    }

    /// Returns whether `depth` moves solve the cube. If so, they stay in `path`.
    fn search_second_phase(&mut self, state: State, depth: u8) -> Result<bool, Stop> {
        let phase = &self.tables.second;
        if depth == 0 {
            return Ok(true);
        }
        self.meter.step()?;
        let (successors, move_mask) = phase.expand(state, self.path.last(), depth);
        for index in iterate_bits(move_mask) {
            self.path.push(phase.moves[index]);
            if self.search_second_phase(successors.map(|values| values[index]), depth - 1)? {
                return Ok(true);
            }
            self.path.pop();
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use experiment_kit::Seed;

    use super::*;

    /// No other unit test uses `TABLES`, so they are built on this thread.
    #[test]
    fn tables_and_search_fit_a_64_kib_stack() {
        let cube = Cube::random(Seed(0));
        let thread = std::thread::Builder::new().stack_size(64 << 10);
        let handle = thread.spawn(move || find_solution(&cube, &Budget::unlimited())).unwrap();
        assert!(cube.after(&handle.join().unwrap().unwrap().unwrap()).is_solved());
    }

    /// A lower bound above the length of a walk from the goal would prune a solution.
    #[test]
    fn lower_bounds_never_exceed_the_length_of_a_walk() {
        fn check_phase<const N: usize, const S: usize>(phase: &Phase<N, S>) {
            let mut rng = Seed(1).rng();
            for _ in 0..2000 {
                let (mut cube, mut state) = (Cube::SOLVED, phase.encode_state(&Cube::SOLVED));
                for length in 1..=12 {
                    let index = rand::RngExt::random_range(&mut rng, 0..N);
                    cube = cube.turned(phase.moves[index]);
                    state = phase.expand(state, None, 0).0.map(|values| values[index]);
                    let bound = phase.get_lower_bound(state);
                    assert_eq!(bound, phase.get_lower_bound(phase.encode_state(&cube)));
                    assert!(bound <= length && (bound == 0) == phase.is_goal(state));
                }
            }
        }
        check_phase(&Phase::build_first());
        check_phase(&Phase::build_second());
    }
}
