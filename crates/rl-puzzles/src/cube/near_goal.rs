use foldhash::HashMap;

use super::{Cube, Metric, Move, Moves};

/// Every cube within some distance of the goal, with its exact distance.
///
/// ```
/// use rl_puzzles::cube::{Cube, Metric, NearGoal};
///
/// let table = NearGoal::new(Metric::QuarterTurn, 3);
/// assert_eq!(table.counts(), [1, 12, 114, 1068]);
/// let cube: Cube = "R U U U".parse()?;
/// assert_eq!(table.solution(&cube).unwrap().to_string(), "U R'");
/// # Ok::<(), rl_puzzles::cube::CubeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NearGoal {
    metric: Metric,
    distances: HashMap<Cube, u8>,
    counts: Vec<usize>,
}

impl NearGoal {
    /// Lists the cubes up to `depth` moves away. The depth is capped at 7 quarter turns or 6 half
    /// turns, which take about 0.5 GB; each move less takes a tenth of that.
    #[must_use]
    pub fn new(metric: Metric, depth: usize) -> Self {
        let max_depth = if metric == Metric::QuarterTurn { 7 } else { 6 };
        let mut distances = HashMap::from_iter([(Cube::SOLVED, 0)]);
        let (mut counts, mut frontier) = (vec![1], vec![Cube::SOLVED]);
        for distance in 1..=depth.min(max_depth) as u8 {
            distances.reserve(frontier.len() * metric.moves().len() * 4 / 5);
            let neighbours = frontier
                .iter()
                .flat_map(|cube| metric.moves().iter().map(|&turn| cube.turned(turn)));
            let is_new = |cube: &Cube| {
                let known = distances.len();
                distances.entry(*cube).or_insert(distance);
                distances.len() > known
            };
            frontier = neighbours.filter(is_new).collect();
            counts.push(frontier.len());
        }
        Self { metric, distances, counts }
    }

    /// The number of cubes at each distance from 0 to the table's depth.
    #[must_use]
    pub fn counts(&self) -> &[usize] {
        &self.counts
    }

    /// The fewest moves that solve `cube`, if it is in the table.
    #[inline]
    #[must_use]
    pub fn distance(&self, cube: &Cube) -> Option<usize> {
        self.distances.get(cube).map(|&distance| distance.into())
    }

    /// The moves that bring `cube` closer. There are none if it is solved, or is more than one
    /// move beyond the table.
    pub fn optimal_moves(&self, cube: &Cube) -> impl Iterator<Item = Move> {
        let here = self.distance(cube).unwrap_or(usize::MAX);
        let closer =
            move |&turn: &Move| self.distance(&cube.turned(turn)).is_some_and(|d| d < here);
        self.metric.moves().iter().copied().filter(closer)
    }

    /// A shortest solution, if `cube` is in the table.
    #[must_use]
    pub fn solution(&self, cube: &Cube) -> Option<Moves> {
        let mut cube = *cube;
        let steps = (0..self.distance(&cube)?).map(|_| {
            let turn = self.optimal_moves(&cube).next()?;
            cube = cube.turned(turn);
            Some(turn)
        });
        steps.collect()
    }
}
