//! The messages of sixteen replicas, and the sweep that updates them.
//!
//! Each edge holds a message `n` from its variable to its constraint. A sweep visits each variable
//! in turn, always using the newest messages:
//!
//! ```text
//! cavity sum  m = (messages on the constraint's other edges) + (1 − α)·n + ε   on each edge
//! weight      w = (1 + B·belief/16)^16 / (m of cell · m of row · m of column)  of each candidate
//! total       Z = Σ w,  and an edge's weight W is the Σ w of its candidates
//! message     n′ = W·m / (Z + ε − α·W)
//! momentum    n ← n′·(1 + γ·(n′ − n)/(n′ + n))
//! belief      an exponential moving average of w / Z
//! ```
//!
//! Replicas are SIMD lanes that share every index, so there are no gathers. Only `+ − × ÷`, `min`
//! and `max` are used, and messages are clamped so that no NaN can arise: every SIMD level gives
//! the same bits.

use experiment_kit::{Meter, SeededRng, Stop};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use rand::RngExt;
use sudoku_core::{Grid, Shape};

use super::graph::{Graph, Variable};

pub(super) const REPLICAS: usize = 16;

/// ε: the weight of leaving a constraint or a variable uncovered.
pub(super) const EPSILON: f32 = 1e-4;
pub(super) const MIN_MESSAGE: f32 = 1e-12;
pub(super) const MAX_MESSAGE: f32 = 1e9;
const INITIAL_MESSAGE: f32 = 0.3;
/// The maximum number of candidates or segments of a variable.
const MAX_EDGES: usize = Shape::MAX_SIDE;

/// One number for each replica, on a cache line of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [f32; REPLICAS]);

impl Lanes {
    pub(super) fn from_fn(value: impl FnMut(usize) -> f32) -> Self {
        Self(std::array::from_fn(value))
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, value: f32x16<S>) {
        value.store_array(&mut self.0);
    }
}

/// The parameters of one sweep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    /// α on the edges of cells. At 1 this is standard belief propagation, which freezes or
    /// oscillates.
    pub(super) cell_alpha: Lanes,
    /// α on the edges of segments.
    pub(super) line_alpha: Lanes,
    /// γ: the over-relaxation of a message update.
    pub(super) momentum: Lanes,
    /// B: how strongly a candidate's belief increases its weight.
    pub(super) reinforcement: Lanes,
    /// The smoothing factor of the beliefs' moving average.
    pub(super) belief_rate: Lanes,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Messages {
    pub(super) cell_messages: Vec<Lanes>,
    pub(super) line_messages: Vec<Lanes>,
    /// A moving average of each candidate's probability.
    pub(super) beliefs: Vec<Lanes>,
    /// The sum of the messages to each constraint.
    totals: Vec<Lanes>,
}

impl Messages {
    /// Equal messages and small random beliefs, which break the symmetry between replicas.
    pub(super) fn new(graph: &Graph, rng: &mut SeededRng, meter: &mut Meter) -> Result<Self, Stop> {
        // Touching this much new memory can take tens of milliseconds.
        let mut messages =
            |count| meter.spend(0).map(|()| vec![Lanes([INITIAL_MESSAGE; REPLICAS]); count]);
        let (cell_messages, line_messages) =
            (messages(graph.candidates.len())?, messages(graph.segments.len())?);
        meter.spend(0)?;
        let sample_belief = |_| {
            let bytes = rng.random::<u128>().to_le_bytes();
            Lanes(bytes.map(|byte| f32::from(byte) / 2560.0))
        };
        let beliefs = graph.candidates.iter().map(sample_belief).collect();
        let totals = vec![Lanes::default(); graph.constraints];
        Ok(Self { cell_messages, line_messages, beliefs, totals })
    }

    /// Recomputes `totals`. A sweep updates them incrementally, so rounding errors accumulate.
    pub(super) fn recompute_totals(&mut self, level: Level, graph: &Graph) {
        dispatch!(level, simd => self.recompute_totals_simd(simd, graph));
    }

    #[inline(always)]
    fn recompute_totals_simd<S: Simd>(&mut self, simd: S, graph: &Graph) {
        self.totals.fill(Lanes::default());
        for (candidate, message) in graph.candidates.iter().zip(&self.cell_messages) {
            let total = &mut self.totals[usize::from(candidate.constraint)];
            total.store(total.load(simd) + message.load(simd));
        }
        for (&constraint, message) in graph.segments.iter().zip(&self.line_messages) {
            let total = &mut self.totals[usize::from(constraint)];
            total.store(total.load(simd) + message.load(simd));
        }
    }

    /// Updates every message. Returns the polarisation: the mean of each variable's maximum
    /// probability.
    #[inline(never)]
    pub(super) fn sweep(&mut self, level: Level, graph: &Graph, settings: &Settings) -> Lanes {
        dispatch!(level, simd => self.sweep_simd(simd, graph, settings))
    }

    #[inline(always)]
    fn sweep_simd<S: Simd>(&mut self, simd: S, graph: &Graph, settings: &Settings) -> Lanes {
        let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        let momentum = settings.momentum.load(simd);
        let cell_rule = UpdateRule { alpha: settings.cell_alpha.load(simd), momentum };
        let line_rule = UpdateRule { alpha: settings.line_alpha.load(simd), momentum };
        let reinforcement = settings.reinforcement.load(simd) / 16.0;
        let belief_rate = settings.belief_rate.load(simd);
        let blank = Edge { others: zero, cavity_sum: zero, weight: zero };
        let (mut cells, mut lines) = ([blank; MAX_EDGES], [blank; MAX_EDGES]);
        let totals = &mut self.totals[..];
        let mut polarisation = zero;

        for variable in &graph.variables {
            let candidates = &graph.candidates[variable.candidates.clone()];
            let cell_messages = &mut self.cell_messages[variable.candidates.clone()];
            let beliefs = &mut self.beliefs[variable.candidates.clone()];
            let segments = &graph.segments[variable.segments.clone()];
            let line_messages = &mut self.line_messages[variable.segments.clone()];

            for ((&constraint, message), line) in
                segments.iter().zip(&*line_messages).zip(&mut lines)
            {
                *line = line_rule
                    .read_edge(totals[usize::from(constraint)].load(simd), message.load(simd));
            }
            let (mut sum, mut maximum) = (zero, zero);
            for (((candidate, message), belief), cell) in
                candidates.iter().zip(&*cell_messages).zip(&*beliefs).zip(&mut cells)
            {
                let total = totals[usize::from(candidate.constraint)].load(simd);
                let edge = cell_rule.read_edge(total, message.load(simd));
                let row = usize::from(candidate.segments[0]) % MAX_EDGES;
                let column = usize::from(candidate.segments[1]) % MAX_EDGES;
                let mut field = one + reinforcement * belief.load(simd);
                for _ in 0..4 {
                    field *= field;
                }
                let weight =
                    field / (edge.cavity_sum * lines[row].cavity_sum * lines[column].cavity_sum);
                *cell = Edge { weight, ..edge };
                lines[row].weight += weight;
                lines[column].weight += weight;
                sum += weight;
                maximum = maximum.max(weight);
            }
            let scale = one / sum;
            polarisation += maximum * scale;
            for (((candidate, message), belief), cell) in
                candidates.iter().zip(cell_messages).zip(beliefs).zip(&cells)
            {
                cell_rule.write_edge(
                    cell,
                    sum,
                    message,
                    &mut totals[usize::from(candidate.constraint)],
                );
                let old = belief.load(simd);
                belief.store(old + belief_rate * (cell.weight * scale - old));
            }
            for ((&constraint, message), line) in segments.iter().zip(line_messages).zip(&lines) {
                line_rule.write_edge(line, sum, message, &mut totals[usize::from(constraint)]);
            }
        }
        Lanes((polarisation / graph.variables.len().max(1) as f32).to_array())
    }

    /// The solution of the first replica whose most probable candidates form one.
    #[inline(never)]
    pub(super) fn decode_solution(&self, level: Level, graph: &Graph) -> Option<Grid> {
        let solved = dispatch!(level, simd => self.find_solved_replicas(simd, graph));
        let replica = (solved != 0).then(|| solved.trailing_zeros() as usize)?;
        let belief = |candidate: usize| self.beliefs[candidate].0[replica];
        let first_best =
            |best, candidate| if belief(candidate) > belief(best) { candidate } else { best };
        let pick = |variable: &Variable| {
            variable.candidates.clone().fold(variable.candidates.start, first_best)
        };
        Some(graph.decode(pick))
    }

    /// A bit for each replica in which no two variables' best candidates share a constraint. There
    /// are as many variables as constraints of each kind, so every constraint is then covered.
    #[inline(always)]
    fn find_solved_replicas<S: Simd>(&self, simd: S, graph: &Graph) -> u16 {
        let mut covered = vec![0_u16; graph.constraints];
        let mut solved = u16::MAX;
        for variable in &graph.variables {
            let beliefs = &self.beliefs[variable.candidates.clone()];
            let segments = &graph.segments[variable.segments.clone()];
            let mut maximum = beliefs[0].load(simd);
            for belief in beliefs {
                maximum = maximum.max(belief.load(simd));
            }
            let mut undecided = u16::MAX;
            for (candidate, belief) in
                graph.candidates[variable.candidates.clone()].iter().zip(beliefs)
            {
                let picked = belief.load(simd).simd_eq(maximum).to_bitmask() as u16 & undecided;
                undecided &= !picked;
                let [row, column] =
                    candidate.segments.map(|segment| segments[usize::from(segment)]);
                for constraint in [candidate.constraint, row, column] {
                    solved &= !(covered[usize::from(constraint)] & picked);
                    covered[usize::from(constraint)] |= picked;
                }
            }
            if solved == 0 {
                break;
            }
        }
        solved
    }
}

/// An edge of the variable being visited.
#[derive(Clone, Copy)]
struct Edge<S: Simd> {
    /// The sum of the messages on the constraint's other edges.
    others: f32x16<S>,
    cavity_sum: f32x16<S>,
    weight: f32x16<S>,
}

/// The update parameters of one kind of edge.
struct UpdateRule<S: Simd> {
    alpha: f32x16<S>,
    momentum: f32x16<S>,
}

impl<S: Simd> UpdateRule<S> {
    /// The subtraction loses precision only when `message` is most of `total`, and then `(1 −
    /// α)·message` outweighs the error.
    #[inline(always)]
    fn read_edge(&self, total: f32x16<S>, message: f32x16<S>) -> Edge<S> {
        let others = (total - message).max(0.0);
        let cavity_sum = others + ((1.0 - self.alpha) * message + EPSILON);
        Edge { others, cavity_sum, weight: f32x16::splat(message.simd, 0.0) }
    }

    #[inline(always)]
    fn write_edge(&self, edge: &Edge<S>, sum: f32x16<S>, message: &mut Lanes, total: &mut Lanes) {
        let old = message.load(sum.simd);
        let target = edge.weight * edge.cavity_sum / (sum + EPSILON - self.alpha * edge.weight);
        let new = target + target * self.momentum * ((target - old) / (target + old));
        let new = new.max(MIN_MESSAGE).min(MAX_MESSAGE);
        message.store(new);
        total.store(edge.others + new);
    }
}
