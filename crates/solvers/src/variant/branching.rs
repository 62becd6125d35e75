//! Chooses where to branch, by how often each cell has been part of a conflict.

use fearless_simd::prelude::*;

use super::board::{Board, Failure};
use super::cell_set::{CellIndex, CellSet, MAX_CELLS};
use super::houses::MAX_HOUSES;
use super::mask::{Bits, Mask, lowest, split_digits};
use super::model::Model;
use super::propagation::State;
use super::propagators::Propagator;

/// The initial weight of a cell is 1, plus this for each arc, plus its share of `PROPAGATOR_WEIGHT`
/// for each propagator, plus `KEY_CELL_WEIGHT` if it is an index or has a large coefficient.
const ARC_WEIGHT: f32 = 0.4;
const PROPAGATOR_WEIGHT: f32 = 7.0;
const KEY_CELL_WEIGHT: f32 = 5.0;

/// What a conflict adds to the decision before it, and again to the cells at which it was found.
const CONFLICT_WEIGHT: f32 = 3.0;
/// Each conflict counts this much more than the one before it.
const INCREMENT_GROWTH: f32 = 1.004;
const MAX_INCREMENT: f32 = 1e20;

/// The weight of a digit in a house includes this share of the mean weight of its positions.
const POSITION_SHARE: f32 = 0.6;

/// `1 / n²`: a branch with `n` options scores this times its weight.
const OPTION_FACTORS: [f32; 17] = {
    let (mut factors, mut count) = ([0.0; 17], 1);
    while count <= 16 {
        factors[count] = 1.0 / (count * count) as f32;
        count += 1;
    }
    factors
};

/// The search tries `cell = digit`, then `cell ≠ digit`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Decision {
    pub(super) cell: CellIndex,
    pub(super) digit: Mask,
    /// The number of options, of which this is one.
    pub(super) option_count: u8,
    /// Set if the options are the positions of `digit` in this house, not the digits of `cell`.
    pub(super) house: Option<u8>,
}

#[derive(Clone, Debug)]
pub(super) struct Brancher {
    /// The weight of each digit in each house. Empty unless [`Self::enable_houses`] was called.
    house_weights: Vec<[f32; 16]>,
    weights: [f32; MAX_CELLS],
    increment: f32,
}

impl Brancher {
    pub(super) fn new(model: &Model) -> Self {
        let mut brancher = Self { house_weights: Vec::new(), weights: [0.0; _], increment: 1.0 };
        model.layout.all_cells.for_each(|cell| {
            brancher.weights[usize::from(cell)] = 1.0 + ARC_WEIGHT * model.arcs.degree(cell) as f32;
        });
        model.schedule.tiers.iter().for_each(|members| brancher.add_propagators(members));
        brancher
    }

    /// Also branches on the positions of a digit in a house. The tree is usually larger, but tens
    /// of times smaller where cells keep many candidates, as on short thermometers.
    pub(super) fn enable_houses(&mut self) {
        self.house_weights = vec![[0.0; 16]; MAX_HOUSES];
    }

    /// Gives weight to the cells of new propagators, and more to those that decide the most.
    pub(super) fn add_propagators(&mut self, members: &[(Propagator, CellSet)]) {
        for (propagator, scope) in members {
            self.spread_weight(*scope, PROPAGATOR_WEIGHT);
            let mut add_key_cell = |cell: CellIndex| {
                self.weights[usize::from(cell)] += KEY_CELL_WEIGHT * self.increment
            };
            match propagator {
                Propagator::Sum(sum) => sum.scaled_cells().for_each(add_key_cell),
                Propagator::Element { index, .. } => add_key_cell(*index),
                _ => {}
            }
        }
    }

    fn spread_weight(&mut self, cells: CellSet, weight: f32) {
        let share = weight * self.increment / cells.len() as f32;
        cells.for_each(|cell| self.weights[usize::from(cell)] += share);
    }

    /// Records a `failure` that followed `decision`, which was made when the `open` cells had no
    /// digit.
    pub(super) fn record_conflict(&mut self, failure: &Failure, decision: Decision, open: CellSet) {
        let (cells, weight) = (failure.cells & open, CONFLICT_WEIGHT * self.increment);
        self.weights[usize::from(decision.cell)] += weight;
        self.spread_weight(cells, CONFLICT_WEIGHT);
        if !self.house_weights.is_empty() {
            let decided = decision.house.map_or((0, 0), |house| (house.into(), decision.digit));
            for (house, digits) in [decided, failure.house_digits] {
                Bits(digits.into()).for_each(|index| self.house_weights[house][index] += weight);
            }
        }
        self.increment *= INCREMENT_GROWTH;
        if self.increment > MAX_INCREMENT {
            // The added 1 keeps the weights of cells that never conflict from underflowing.
            self.weights
                .iter_mut()
                .chain(self.house_weights.as_flattened_mut())
                .for_each(|weight| *weight = (*weight + 1.0) / MAX_INCREMENT);
            self.increment /= MAX_INCREMENT;
        }
    }

    /// The cell of `cells`, which is not empty, with the best score, and that score.
    #[inline(always)]
    pub(super) fn find_best_cell(&self, board: &Board, cells: CellSet) -> (CellIndex, f32) {
        // Positive floats are ordered as their bits are. The first cell wins a tie.
        let mut best = 0;
        cells.for_each(
            #[inline(always)]
            |cell| {
                let factor = OPTION_FACTORS[board[cell].count_ones() as usize];
                let score = self.weights[usize::from(cell)] * factor;
                best = best.max(u64::from(score.to_bits()) << 8 | u64::from(!cell));
            },
        );
        (!(best as CellIndex), f32::from_bits((best >> 8) as u32))
    }

    /// `state` is a fixed point with an open cell.
    #[inline(always)]
    pub(super) fn choose<S: Simd>(&self, simd: S, model: &Model, state: &State) -> Decision {
        let (cell, mut best_score) = self.find_best_cell(&state.board, state.open);
        let option_count = state.board[cell].count_ones() as u8;
        let mut best =
            Decision { cell, digit: lowest(state.board[cell]), option_count, house: None };
        if self.house_weights.is_empty() || option_count < 3 {
            return best;
        }
        for digit in split_digits(model.layout.all_digits) {
            let positions = state.board.find_positions(simd, model.layout.vector_count, digit);
            for (index, &house) in model.houses.sets.iter().enumerate() {
                let count = (house & positions).len();
                if (2..=3).contains(&count) {
                    let mut weight = 0.0;
                    (house & positions).for_each(|cell| weight += self.weights[usize::from(cell)]);
                    let own_weight = self.house_weights[index][digit.trailing_zeros() as usize];
                    let score = (own_weight + POSITION_SHARE * weight / count as f32)
                        * OPTION_FACTORS[count];
                    if score > best_score {
                        let (cell, _) = self.find_best_cell(&state.board, house & positions);
                        (best, best_score) = (
                            Decision {
                                cell,
                                digit,
                                option_count: count as u8,
                                house: Some(index as u8),
                            },
                            score,
                        );
                    }
                }
            }
        }
        best
    }
}
