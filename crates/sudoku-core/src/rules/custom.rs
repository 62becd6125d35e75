use std::{fmt, ptr};

use crate::{Cell, Digit, DigitSet};

/// A constraint defined outside this crate, held as [`Constraint::Custom`](crate::Constraint).
///
/// Each method must return the same result for the same arguments. No file format can hold such a
/// constraint by name; [`VariantCnf`](crate::VariantCnf) encodes it as an exact table.
///
/// ```
/// use std::sync::Arc;
/// use sudoku_core::{Cell, Constraint, CustomConstraint, Digit, Grid, Rules, Variant};
///
/// struct ProductCage {
///     cells: Vec<Cell>,
///     product: u32,
/// }
///
/// impl CustomConstraint for ProductCage {
///     fn name(&self) -> &str {
///         "product cage"
///     }
///
///     fn cells(&self) -> &[Cell] {
///         &self.cells
///     }
///
///     fn is_satisfied(&self, digits: &[Digit]) -> bool {
///         digits.iter().map(|digit| u32::from(digit.get())).product::<u32>() == self.product
///     }
/// }
///
/// let cage = ProductCage { cells: vec![Cell::new(0, 0), Cell::new(0, 1)], product: 12 };
/// let rules = Rules::builder(4).constraint(Constraint::Custom(Arc::new(cage))).build()?;
/// let puzzle = Variant::new(rules);
///
/// assert!(puzzle.check_solution(&"3412123443212143".parse::<Grid>()?).is_ok());
/// let violation = puzzle.check_solution(&"1234341221434321".parse::<Grid>()?).unwrap_err();
/// assert_eq!(violation.to_string(), "constraint 0 (product cage) is violated at r1c1, r1c2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait CustomConstraint: Send + Sync {
    /// The name of the rule, for messages.
    fn name(&self) -> &str;

    /// The cells that the constraint reads: at least one, all distinct.
    fn cells(&self) -> &[Cell];

    /// Whether the constraint holds when `digits[i]` is in `cells()[i]`.
    fn is_satisfied(&self, digits: &[Digit]) -> bool;

    /// Removes from `candidates[i]` digits that `cells()[i]` holds in no satisfying assignment of
    /// `candidates`. An empty set reports a contradiction.
    ///
    /// This only speeds up a solver, so it may remove nothing, as the default does.
    fn prune(&self, candidates: &mut [DigitSet]) {
        let _ = candidates;
    }
}

impl fmt::Debug for dyn CustomConstraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} at {:?}", self.name(), self.cells())
    }
}

/// Two custom constraints are equal if they are the same object.
impl PartialEq for dyn CustomConstraint {
    fn eq(&self, other: &Self) -> bool {
        ptr::addr_eq(self, other)
    }
}

impl Eq for dyn CustomConstraint {}
