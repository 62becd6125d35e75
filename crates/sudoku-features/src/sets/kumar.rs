use solvers::{Strength, propagate};
use sudoku_core::{Candidates, Cell, Grid};

use super::{ColumnSink, impl_feature_set};
use crate::FeatureError;

/// The 70 features of Kumar's thesis on algorithm selection, with the names and order of its
/// appendix A. They accept any grid, even one with clashes.
///
/// The thesis describes its features in words and lists these names apart, so matching the two is
/// our reading. A unit's *size* is its number of clues, its *sum* is their total, and a subgrid is
/// a box. A ratio of nothing to nothing is 0. `UNIT` stands for `row`, `column` or `subgrid`.
///
/// | Names | Definition |
/// |---|---|
/// | `orderpuzzle`, `sizepuzzle` | the square root of the side, and the side |
/// | `numnodes`, `missingnodes`, `percentpuzzle` | clues, blanks, and clues per 100 cells |
/// | `meanpuzzle`, `iqrpuzzle` | the mean and interquartile range of the cells, with 0 for a blank |
/// | `meanadd` | the mean of a full grid |
/// | `sumrangepuzzle`, `sumratiopuzzle` | a full grid's sum less the puzzle's, and the puzzle's over it |
/// | `highestUNITsum`, `leastUNITsum` | the highest and least sum of a unit |
/// | `highestmaxUNIT`, `leastmaxUNIT` | those, over a full unit's sum |
/// | `leasthighestUNIT` | the least sum over the highest |
/// | `sdUNITadd`, `sdsizeUNIT` | the root mean square distance of the sums, or sizes, from a full unit's |
/// | `largestUNIT`, `smallestUNIT` | the largest and smallest size |
/// | `maxratiorow`, `minratioUNIT` | those, over the side |
/// | `minmaxUNIT` | the smallest size over the largest |
/// | `rangeminmaxsubgrid`, `rangemintotalsubgrid` | the largest size, and the side, less the smallest size |
/// | `rowcomplete`, `columncomplete`, `subgridscomplete` | units with no blank |
/// | `rowempty`, `columnempty`, `subgridsempty` | units with no clue |
/// | `sizediagonal`, `puzzlediagonal` | clues on the main diagonal, and 1 if it is full |
/// | `maxoccurence`, `minoccurence` | the most and fewest clues of one digit |
/// | `highestoccpuzzle`, `lowestoccpuzzle` | how many digits have that many |
/// | `numdomain`, `missingdomain`, `domaincover` | digits among the clues, digits not, and 1 if all are |
/// | `leastconditionforsolution`, `leastconditionbin` | the digits that uniqueness needs (the side less 1), and 1 if there are that many |
/// | `maxdegree`, `totaledges` | a cell's peers, and the edges of the full grid's graph |
/// | `maxnumedges`, `maxmissingnumedges` | half the degree times the clues, and times the blanks |
/// | `maxclique`, `rangemaxclique` | the largest size of any unit, and the side less that |
/// | `flatintvarschuf`, `flatintconstraintschuf` | the cells, and the units, that singles leave open; 0 if singles find a contradiction. These stand in for MiniZinc's counts after flattening |
#[derive(Clone, Copy, Debug, Default)]
pub struct Kumar;

impl_feature_set!(Kumar, |puzzle, _, out| write_columns(puzzle, out));

/// One number for each unit of a kind, or for each digit.
struct Distribution {
    values: Vec<f64>,
    min: f64,
    max: f64,
}

impl Distribution {
    fn new(counts: &[u32]) -> Self {
        let or_zero = |count: Option<&u32>| count.copied().map_or(0.0, f64::from);
        let values = counts.iter().copied().map(f64::from).collect();
        Self { values, min: or_zero(counts.iter().min()), max: or_zero(counts.iter().max()) }
    }

    fn count_equal(&self, expected: f64) -> f64 {
        self.values.iter().filter(|&&value| value == expected).count() as f64
    }

    fn min_over_max(&self) -> f64 {
        self.min / self.max.max(1.0)
    }

    fn deviation_from(&self, full: f64) -> f64 {
        let squares: f64 = self.values.iter().map(|value| (full - value) * (full - value)).sum();
        (squares / self.values.len() as f64).sqrt()
    }
}

struct Units {
    sizes: Distribution,
    sums: Distribution,
}

/// The rows, the columns and the boxes.
fn units(grid: &Grid) -> [Units; 3] {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let (mut sizes, mut sums) = (vec![0; 3 * side], vec![0; 3 * side]);
    for (cell, digit) in grid.clues() {
        for unit in shape.units_of(cell).map(|unit| shape.unit_index(unit)) {
            sizes[unit] += 1;
            sums[unit] += u32::from(digit.get());
        }
    }
    let of = |counts: &[u32], kind: usize| Distribution::new(&counts[kind * side..][..side]);
    [0, 1, 2].map(|kind| Units { sizes: of(&sizes, kind), sums: of(&sums, kind) })
}

/// A quantile of the values that `histogram` counts, interpolated as numpy does.
fn quantile(histogram: &[u32], share: f64) -> f64 {
    let value_at = |rank: f64| {
        let totals = histogram.iter().scan(0, |total, count| {
            *total += count;
            Some(f64::from(*total))
        });
        totals.take_while(|&total| total <= rank).count() as f64
    };
    let rank = share * f64::from(histogram.iter().sum::<u32>() - 1);
    let below = value_at(rank.floor());
    below + (value_at(rank.ceil()) - below) * rank.fract()
}

/// The variables and all-different constraints that are left after singles.
fn count_open_constraints(puzzle: &Grid) -> (f64, f64) {
    let mut candidates = Candidates::from_grid(puzzle);
    if propagate(&mut candidates, Strength::Singles).is_err() {
        return (0.0, 0.0);
    }
    let (grid, shape) = (candidates.to_grid(), puzzle.shape());
    let side = shape.side() as f64;
    let open = units(&grid).map(|units| side - units.sizes.count_equal(side));
    ((shape.cell_count() - grid.clue_count()) as f64, open.iter().sum())
}

fn write_columns(puzzle: &Grid, out: &mut ColumnSink) -> Result<(), FeatureError> {
    let shape = puzzle.shape();
    let [rows, columns, boxes] = units(puzzle);
    let mut histogram = vec![0; shape.side() + 1];
    puzzle.values().iter().for_each(|&value| histogram[usize::from(value)] += 1);
    let occurrences = Distribution::new(&histogram[1..]);
    let (side, cells) = (shape.side() as f64, shape.cell_count() as f64);
    let (clues, sum) = (cells - f64::from(histogram[0]), rows.sums.values.iter().sum::<f64>());
    let full_sum = side * (side + 1.0) / 2.0;
    let digits_present = side - occurrences.count_equal(0.0);
    let degree = shape.peers(Cell::new(0, 0)).count() as f64;
    let clique = rows.sizes.max.max(columns.sizes.max).max(boxes.sizes.max);
    let diagonal = (0..shape.side()).filter_map(|i| puzzle.get(Cell::new(i, i))).count() as f64;
    let (variables, constraints) = count_open_constraints(puzzle);
    let flag = f64::from;
    let features: [(&str, f64); 70] = [
        ("columncomplete", columns.sizes.count_equal(side)),
        ("columnempty", columns.sizes.count_equal(0.0)),
        ("highestcolumnsum", columns.sums.max),
        ("highestmaxcolumn", columns.sums.max / full_sum),
        ("highestmaxrow", rows.sums.max / full_sum),
        ("highestmaxsubgrid", boxes.sums.max / full_sum),
        ("highestoccpuzzle", occurrences.count_equal(occurrences.max)),
        ("highestrowsum", rows.sums.max),
        ("highestsubgridsum", boxes.sums.max),
        ("iqrpuzzle", quantile(&histogram, 0.75) - quantile(&histogram, 0.25)),
        ("largestcolumn", columns.sizes.max),
        ("largestrow", rows.sizes.max),
        ("largestsubgrid", boxes.sizes.max),
        ("leastcolumnsum", columns.sums.min),
        ("leastconditionbin", flag(digits_present >= side - 1.0)),
        ("leastconditionforsolution", side - 1.0),
        ("leasthighestcolumn", columns.sums.min_over_max()),
        ("leasthighestrow", rows.sums.min_over_max()),
        ("leasthighestsubgrid", boxes.sums.min_over_max()),
        ("leastmaxcolumn", columns.sums.min / full_sum),
        ("leastmaxrow", rows.sums.min / full_sum),
        ("leastmaxsubgrid", boxes.sums.min / full_sum),
        ("leastrowsum", rows.sums.min),
        ("leastsubgridsum", boxes.sums.min),
        ("lowestoccpuzzle", occurrences.count_equal(occurrences.min)),
        ("maxclique", clique),
        ("maxdegree", degree),
        ("maxnumedges", clues * degree / 2.0),
        ("maxoccurence", occurrences.max),
        ("maxmissingnumedges", (cells - clues) * degree / 2.0),
        ("maxratiorow", rows.sizes.max / side),
        ("meanadd", full_sum / side),
        ("meanpuzzle", sum / cells),
        ("minoccurence", occurrences.min),
        ("minmaxcolumn", columns.sizes.min_over_max()),
        ("minmaxrow", rows.sizes.min_over_max()),
        ("minmaxsubgrid", boxes.sizes.min_over_max()),
        ("minratiocolumn", columns.sizes.min / side),
        ("minratiorow", rows.sizes.min / side),
        ("minratiosubgrid", boxes.sizes.min / side),
        ("missingdomain", side - digits_present),
        ("missingnodes", cells - clues),
        ("numdomain", digits_present),
        ("numnodes", clues),
        ("orderpuzzle", side.sqrt()),
        ("percentpuzzle", 100.0 * clues / cells),
        ("puzzlediagonal", flag(diagonal == side)),
        ("rangemaxclique", side - clique),
        ("rangeminmaxsubgrid", boxes.sizes.max - boxes.sizes.min),
        ("rangemintotalsubgrid", side - boxes.sizes.min),
        ("rowcomplete", rows.sizes.count_equal(side)),
        ("rowempty", rows.sizes.count_equal(0.0)),
        ("sdcolumnadd", columns.sums.deviation_from(full_sum)),
        ("sdrowadd", rows.sums.deviation_from(full_sum)),
        ("sdsubgridadd", boxes.sums.deviation_from(full_sum)),
        ("sdsizerow", rows.sizes.deviation_from(side)),
        ("sdsizesubgrid", boxes.sizes.deviation_from(side)),
        ("domaincover", flag(digits_present == side)),
        ("sizediagonal", diagonal),
        ("sizepuzzle", side),
        ("smallestcolumn", columns.sizes.min),
        ("smallestrow", rows.sizes.min),
        ("smallestsubgrid", boxes.sizes.min),
        ("subgridscomplete", boxes.sizes.count_equal(side)),
        ("subgridsempty", boxes.sizes.count_equal(0.0)),
        ("sumrangepuzzle", side * full_sum - sum),
        ("sumratiopuzzle", sum / (side * full_sum)),
        ("totaledges", cells * degree / 2.0),
        ("flatintvarschuf", variables),
        ("flatintconstraintschuf", constraints),
    ];
    features.into_iter().for_each(|(name, value)| out.push_value(name, value));
    Ok(())
}
