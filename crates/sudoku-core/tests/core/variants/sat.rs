//! A SAT solver on the CNF of a variant.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use sudoku_core::{Grid, Variant, VariantCnf};

pub(super) struct SatSolver {
    cnf: VariantCnf,
    solver: BasicSolver,
}

impl SatSolver {
    pub(super) fn new(puzzle: &Variant) -> Self {
        let cnf = VariantCnf::new(puzzle).unwrap();
        let mut sat = Self { cnf: cnf.clone(), solver: BasicSolver::default() };
        cnf.clauses().for_each(|clause| sat.add_clause(clause));
        sat
    }

    fn create_literals(&mut self, numbers: &[i32]) -> Vec<Lit> {
        let to_literal = |n: &i32| Lit::new(self.solver.var_of_int(n.unsigned_abs()), *n > 0);
        numbers.iter().map(to_literal).collect()
    }

    fn add_clause(&mut self, clause: &[i32]) {
        let mut literals = self.create_literals(clause);
        self.solver.add_clause_reuse(&mut literals);
    }

    fn list_variables(&self, grid: &Grid) -> Vec<i32> {
        grid.clues().map(|(cell, digit)| self.cnf.variable(cell, digit).unwrap()).collect()
    }

    /// Whether a model has the digits of `grid`.
    pub(super) fn accepts(&mut self, grid: &Grid) -> bool {
        let assumptions = self.create_literals(&self.list_variables(grid));
        self.solver.solve_limited(&assumptions) == lbool::TRUE
    }
}

/// The solutions, each once.
impl Iterator for SatSolver {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        (self.solver.solve_limited(&[]) == lbool::TRUE).then_some(())?;
        let model = (0..).zip(self.solver.get_model());
        let solution = self.cnf.decode(model.filter(|(_, v)| **v == lbool::TRUE).map(|(n, _)| n));
        let negated: Vec<_> = self.list_variables(&solution).iter().map(|number| -number).collect();
        self.add_clause(&negated);
        Some(solution)
    }
}
