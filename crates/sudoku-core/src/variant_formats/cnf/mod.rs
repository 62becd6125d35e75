//! A variant as a formula in conjunctive normal form.

mod constraints;
mod formula;

use std::fmt;

use super::error::WriteVariantError;
use crate::{Cell, Cnf, Digit, Grid, Shape, Variant};
use formula::Formula;

/// A [`Variant`] as a formula in conjunctive normal form, for any SAT solver. `Display` writes it
/// in the DIMACS format.
///
/// The first `side³` variables are those of [`Cnf`], and the others are auxiliary. The models,
/// restricted to the first, are exactly the solutions. To find another solution, add a clause
/// that negates the [`variable`](Self::variable) of each cell of the first.
///
/// ```
/// use sudoku_core::{Cell, Digit, Variant, VariantCnf};
///
/// let puzzle: Variant = ".Shape~4x4.~R1C1_2.Cage~7~R1C3~R1C4".parse()?;
/// let cnf = VariantCnf::new(&puzzle)?;
/// let (cell, digit) = (Cell::new(0, 0), Digit::new(2).unwrap());
/// assert_eq!(cnf.variable(cell, digit), Some(2));
/// assert!(cnf.clauses().any(|clause| clause == [2]));
/// assert_eq!(cnf.decode([-1, 2, 70]).clues().collect::<Vec<_>>(), [(cell, digit)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariantCnf {
    shape: Shape,
    /// Numbers the variables of the cells.
    numbering: Cnf,
    variable_count: usize,
    /// The literals of each clause, followed by 0.
    literals: Vec<i32>,
}

impl VariantCnf {
    /// The limit, 2²⁵, on the literals of the formula, and on the transitions that are visited to build
    /// it. A custom constraint counts `side` to the power of its number of cells.
    pub const MAX_SIZE: usize = formula::MAX_SIZE;

    /// Encodes `variant`.
    ///
    /// # Errors
    /// [`WriteVariantError::TooLarge`] if the encoding exceeds [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn new(variant: &Variant) -> Result<Self, WriteVariantError> {
        let (rules, shape) = (variant.rules(), variant.rules().shape());
        let mut formula = Formula::new(shape);
        for (cell, &mask) in shape.cells().zip(variant.candidate_masks()) {
            formula.add_cell(cell, mask);
        }
        let lines = shape.units().take(2 * shape.side()).map(|unit| shape.cells_of(unit).collect());
        lines.chain(rules.region_cells()).for_each(|cells| formula.add_all_different(&cells));
        for (index, constraint) in rules.constraints().iter().enumerate() {
            constraints::encode(&mut formula, rules, constraint);
            if formula.is_too_large() {
                let (name, limit) = (constraint.name().into(), Self::MAX_SIZE);
                return Err(WriteVariantError::TooLarge { index, name, limit });
            }
        }
        let (variable_count, literals) = formula.finish();
        Ok(Self { shape, numbering: Cnf::from(&Grid::empty(shape)), variable_count, literals })
    }

    /// The number of variables, auxiliary ones included.
    #[must_use]
    pub fn variable_count(&self) -> usize {
        self.variable_count
    }

    /// The variable that says `cell` holds `digit`, or `None` if either is outside the grid.
    #[must_use]
    pub fn variable(&self, cell: Cell, digit: Digit) -> Option<i32> {
        self.numbering.variable(cell, digit)
    }

    /// The clauses, as literals that are negative when negated. None is empty.
    pub fn clauses(&self) -> impl Iterator<Item = &[i32]> + Clone {
        self.literals.split(|&literal| literal == 0).filter(|clause| !clause.is_empty())
    }

    /// The grid of a model's true literals. Check it with [`Variant::check_solution`], since a
    /// solver's output is not proof.
    #[must_use]
    pub fn decode(&self, literals: impl IntoIterator<Item = i32>) -> Grid {
        self.numbering.decode(literals)
    }
}

impl fmt::Display for VariantCnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.shape.side();
        writeln!(
            f,
            "c Variant Sudoku, {side}x{side}; variables above {} are auxiliary",
            side.pow(3)
        )?;
        writeln!(
            f,
            "c variable = (row * {side} + column) * {side} + digit; r1c1 is row 0, column 0"
        )?;
        writeln!(f, "p cnf {} {}", self.variable_count, self.clauses().count())?;
        self.literals.iter().try_for_each(|literal| match literal {
            0 => f.write_str("0\n"),
            _ => write!(f, "{literal} "),
        })
    }
}
