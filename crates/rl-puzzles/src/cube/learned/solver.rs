use std::sync::{Arc, LazyLock};

use experiment_kit::{Budget, check_range};
use neuro_evo::Quantized;

use super::CubeModel;
use super::bidirectional::{Bidirectional, TABLE_DEPTH};
use super::policy::NetworkPolicy;
use crate::cube::{Cube, CubeSolver, Metric, OrTwoPhase, Solution};
use crate::{Beam, Error, GaveUp};

/// Each search is this many times as wide as the one before.
const WIDTH_FACTOR: usize = 16;
const MIN_WIDTH: usize = 100;
/// Beyond this depth, a beam holds only states whose distance the network underestimates.
const MAX_DEPTH: usize = 60;
/// The network is more accurate near the goal, so a path's earlier scores count for less.
const DISCOUNT: f32 = 0.65;
/// The last levels of a search narrow by this factor each.
const TAPER_FACTOR: f32 = 0.6;
const TAPERED_LEVELS: usize = 7;

/// Solves `cube` in few quarter turns, with the shipped network. It takes about a second.
#[must_use]
pub fn solve(cube: &Cube) -> Solution {
    solve_within(cube, &Budget::unlimited())
}

/// As [`solve`], but when the budget ends it returns the best solution so far or, if the network
/// has found none yet, that of [`TwoPhase`](crate::cube::TwoPhase).
#[must_use]
pub fn solve_within(cube: &Cube, budget: &Budget) -> Solution {
    OrTwoPhase(NetworkSolver::default()).find_solution(cube, budget)
}

/// Solves a cube in few quarter turns, by a beam search that a network guides.
///
/// ```
/// use rl_puzzles::cube::{Cube, CubeSolver, Metric, NetworkSolver};
/// use rl_puzzles::{Budget, Seed};
///
/// let cube = Cube::random(Seed(1));
/// let solution = NetworkSolver::default().beam(2000)?.solve(&cube, &Budget::unlimited())?;
/// assert!(cube.after(solution.moves()).is_solved());
/// assert!(solution.moves().length(Metric::QuarterTurn) <= 26);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// It searches with a narrow beam first, then with wider ones that look only for something
/// shorter. So when the budget ends it has the best solution so far, and a cube that is nearly
/// solved takes no time. A step of the budget is one cube shown to the network. Without a time
/// limit, every machine finds the same moves.
#[derive(Clone, Debug)]
pub struct NetworkSolver {
    network: Arc<Quantized>,
    width: usize,
}

impl NetworkSolver {
    /// What its solutions give as their [`method`](Solution::method).
    pub const METHOD: &'static str = "network";
    /// The width that takes about a second on one core with AVX2.
    pub const DEFAULT_BEAM: usize = 20_000;
    /// The widest beam.
    pub const MAX_BEAM: usize = 1 << 24;

    /// A solver with a model of your own. [`default`](Self::default) has the shipped one.
    #[must_use]
    pub fn new(model: &CubeModel) -> Self {
        Self { network: model.network.clone(), width: Self::DEFAULT_BEAM }
    }

    /// Sets the number of cubes that the widest search keeps at each depth. Time and memory grow in
    /// proportion, and solutions get shorter.
    ///
    /// # Errors
    /// If `width` is 0 or above [`MAX_BEAM`](Self::MAX_BEAM).
    pub fn beam(self, width: usize) -> Result<Self, Error> {
        check_range("width", width, 1..=Self::MAX_BEAM)?;
        Ok(Self { width, ..self })
    }

    /// The widths of the searches, narrowest first.
    fn list_widths(&self) -> impl Iterator<Item = usize> {
        let narrower =
            |width: &usize| Some(width / WIDTH_FACTOR).filter(|&width| width >= MIN_WIDTH);
        std::iter::successors(Some(self.width), narrower).collect::<Vec<_>>().into_iter().rev()
    }
}

impl Default for NetworkSolver {
    fn default() -> Self {
        static SHIPPED: LazyLock<CubeModel> = LazyLock::new(CubeModel::default);
        Self::new(&SHIPPED)
    }
}

impl CubeSolver for NetworkSolver {
    fn solve(&self, cube: &Cube, budget: &Budget) -> Result<Solution, GaveUp> {
        let (mut meter, mut best) = (budget.start(), Err(GaveUp::TooDeep(MAX_DEPTH)));
        let mut depth = MAX_DEPTH;
        for width in self.list_widths() {
            let beam = Beam::new(width).max_depth(depth).discount(DISCOUNT).skip_child_goal_tests();
            let beam = beam.taper(TAPERED_LEVELS, TAPER_FACTOR);
            let remaining_budget = meter.nested().steps(meter.steps_left().unwrap_or(u64::MAX));
            let search =
                beam.solve(&Bidirectional, &NetworkPolicy(&self.network), cube, &remaining_budget);
            match search.actions {
                Ok(actions) => {
                    let moves = Bidirectional::build_solution(cube, &actions);
                    let solution =
                        moves.and_then(|moves| Solution::replayed(cube, &moves, Self::METHOD));
                    let solution = solution.expect("the search ends in the table");
                    // All solutions of one cube are of even length, or all of odd length.
                    depth = solution
                        .moves()
                        .length(Metric::QuarterTurn)
                        .saturating_sub(2 + TABLE_DEPTH);
                    best = Ok(solution);
                }
                Err(stopped @ GaveUp::Stopped(_)) => return best.or(Err(stopped)),
                Err(other) => best = best.or(Err(other)),
            }
            if let Err(stop) = meter.spend(search.scored) {
                return best.or(Err(stop.into()));
            }
        }
        best
    }
}
