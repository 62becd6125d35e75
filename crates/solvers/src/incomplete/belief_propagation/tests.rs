use std::collections::HashMap;

use rand::RngExt;
use sudoku_core::{Cell, Digit, Shape, Unit};

use super::messages::{EPSILON, Lanes, MAX_MESSAGE, MIN_MESSAGE, REPLICAS, Settings};
use super::*;
use crate::oracle;

fn generate_propagated_board(box_rows: usize, box_columns: usize, density: f64) -> Candidates {
    let puzzle = oracle::generate_puzzle(Shape::new(box_rows, box_columns).unwrap(), density, 1);
    let mut board = Candidates::from(&puzzle);
    propagate(&mut board, Strength::Matching).unwrap();
    board
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Constraint {
    Cell(Cell),
    Line(Unit, Digit),
}

/// One replica, straight from the formulas, with no graph and no running sums.
struct ReferenceReplica {
    /// For each digit that a box lacks: its cells with their beliefs.
    variables: Vec<(Digit, Vec<(Cell, f64)>)>,
    /// For each constraint: each variable's message.
    messages: HashMap<Constraint, HashMap<usize, f64>>,
}

fn constraints(cell: Cell, digit: Digit) -> [Constraint; 3] {
    let line = |unit| Constraint::Line(unit, digit);
    let (row, column) = (Unit::Row(cell.row() as u8), Unit::Column(cell.column() as u8));
    [Constraint::Cell(cell), line(row), line(column)]
}

impl ReferenceReplica {
    fn new(board: &Candidates, mut beliefs: impl Iterator<Item = f64>) -> Self {
        let shape = board.shape();
        let mut reference = Self { variables: Vec::new(), messages: HashMap::new() };
        for block in 0..shape.side() as u8 {
            for digit in shape.digits() {
                let holds =
                    |&cell: &Cell| board.get(cell).len() > 1 && board.get(cell).contains(digit);
                let cells = shape.cells_of(Unit::Box(block)).filter(holds);
                let candidates: Vec<_> = cells.zip(&mut beliefs).collect();
                for constraint in
                    candidates.iter().flat_map(|candidate| constraints(candidate.0, digit))
                {
                    reference
                        .messages
                        .entry(constraint)
                        .or_default()
                        .insert(reference.variables.len(), 0.3);
                }
                reference.variables.push((digit, candidates));
            }
        }
        reference
    }

    fn sweep(&mut self, settings: &Settings, replica: usize) {
        let own = |lanes: Lanes| f64::from(lanes.0[replica]);
        let alpha = |constraint| match constraint {
            Constraint::Cell(_) => own(settings.cell_alpha),
            Constraint::Line(..) => own(settings.line_alpha),
        };
        let epsilon = f64::from(EPSILON);
        for (variable, (digit, candidates)) in self.variables.iter_mut().enumerate() {
            let cavity_sum = |constraint| {
                let messages = &self.messages[&constraint];
                messages.values().sum::<f64>() - alpha(constraint) * messages[&variable] + epsilon
            };
            let weight = |&(cell, belief): &(Cell, f64)| {
                let cavity_product: f64 =
                    constraints(cell, *digit).map(cavity_sum).iter().product();
                (1.0 + own(settings.reinforcement) * belief / 16.0).powi(16) / cavity_product
            };
            let weights: Vec<f64> = candidates.iter().map(weight).collect();
            let sum: f64 = weights.iter().sum();
            let mut edges = HashMap::new();
            for ((cell, belief), weight) in candidates.iter_mut().zip(weights) {
                *belief += own(settings.belief_rate) * (weight / sum - *belief);
                for constraint in constraints(*cell, *digit) {
                    edges.entry(constraint).or_insert((cavity_sum(constraint), 0.0)).1 += weight;
                }
            }
            for (constraint, (cavity_sum, weight)) in edges {
                let message =
                    self.messages.get_mut(&constraint).unwrap().get_mut(&variable).unwrap();
                let target = weight * cavity_sum / (sum + epsilon - alpha(constraint) * weight);
                let new = target
                    * (1.0 + own(settings.momentum) * (target - *message) / (target + *message));
                *message = new.clamp(MIN_MESSAGE.into(), MAX_MESSAGE.into());
            }
        }
    }
}

#[test]
fn each_replica_matches_reference_formulas() {
    let mut rng = Seed(2).rng();
    for board in [generate_propagated_board(3, 4, 0.3), generate_propagated_board(5, 2, 0.2)] {
        let mut sample_uniform = |low: f32, high| Lanes::from_fn(|_| rng.random_range(low..high));
        let settings = Settings {
            cell_alpha: sample_uniform(0.85, 0.99),
            line_alpha: sample_uniform(0.85, 0.99),
            momentum: sample_uniform(-0.2, 0.2),
            reinforcement: sample_uniform(-0.1, 2.0),
            belief_rate: sample_uniform(0.1, 1.0),
        };
        let graph = Graph::new(&board);
        let start = Messages::new(&graph, &mut rng, &mut Budget::unlimited().start()).unwrap();
        let mut messages = start.clone();
        messages.recompute_totals(Level::new(), &graph);
        (0..4).for_each(|_| _ = messages.sweep(Level::new(), &graph, &settings));
        for replica in 0..REPLICAS {
            let of = |lanes: &Lanes| f64::from(lanes.0[replica]);
            let mut reference = ReferenceReplica::new(&board, start.beliefs.iter().map(of));
            (0..4).for_each(|_| reference.sweep(&settings, replica));
            let expected: Vec<_> =
                reference.variables.iter().flat_map(|(_, candidates)| candidates).collect();
            assert_eq!(expected.len(), messages.beliefs.len());
            for (found, (cell, expected)) in messages.beliefs.iter().map(of).zip(expected) {
                assert!((found - expected).abs() < 1e-3, "{cell}: {found}, not {expected}");
            }
        }
    }
}

#[test]
fn messages_are_bit_identical_across_simd_levels() {
    let board = generate_propagated_board(7, 7, 0.54);
    let run = |level| {
        let mut search = BeliefSearch::new(board.clone(), Seed(1), level);
        let mut meter = Budget::unlimited().steps(200).start();
        while let Ok(found) = search.run_sweep(&mut meter) {
            assert_eq!(found, None);
        }
        search.attempt.unwrap().messages
    };
    let best = run(Level::new());
    assert!(crate::kernels::levels::detect_levels().into_iter().all(|level| run(level) == best));
}

#[test]
fn messages_stay_finite_on_unsolvable_board() {
    // Three cells of a row share two digits.
    let mut board = Candidates::all(Shape::new(3, 3).unwrap());
    for column in 0..3 {
        board.set(Cell::new(0, column), sudoku_core::DigitSet::from_bits(0b11)).unwrap();
    }
    let mut search = BeliefSearch::new(board, Seed(1), Level::new());
    let mut meter = Budget::unlimited().steps(5000).start();
    while let Ok(found) = search.run_sweep(&mut meter) {
        assert_eq!(found, None);
        if let Some(Attempt { messages, .. }) = &search.attempt {
            assert!(messages.beliefs.iter().flat_map(|lanes| lanes.0).all(f32::is_finite));
        }
    }
}

#[test]
fn solves_hard_and_empty_boards_of_many_shapes() {
    let kinds = [(2, 2, 0.0), (2, 15, 0.1), (11, 2, 0.4), (5, 5, 0.45), (5, 8, 0.0), (7, 7, 0.5)];
    for (rows, columns, density) in kinds {
        let puzzle = oracle::generate_puzzle(Shape::new(rows, columns).unwrap(), density, 3);
        let report = BeliefPropagation::default().solve(&puzzle, &Budget::unlimited().steps(5000));
        assert_eq!(puzzle.check_solution(&report.outcome.solution().unwrap()), Ok(()));
    }
}

#[test]
fn decimation_bounds_graph_size_after_any_failure_count() {
    let board = Candidates::all(Shape::from_side(Shape::MAX_SIDE).unwrap());
    let mut search =
        BeliefSearch { failures: u32::MAX, ..BeliefSearch::new(board, Seed(1), Level::new()) };
    assert_eq!(search.run_sweep(&mut Budget::unlimited().start()), Ok(None));
    assert!(search.attempt.unwrap().graph.candidates.len() <= MAX_CANDIDATES);
}
