//! Clauses for an exact cover: Lynce and Ouaknine's extended encoding.

use crate::GaveUp;
use crate::complete::exact_cover::Cover;

/// Groups up to this size need no more clauses pairwise than in the product encoding.
const MAX_PAIRWISE_GROUP_SIZE: usize = 7;

/// Writes a cover's groups as clauses over DIMACS literals, in which variable `v` is `v + 1`.
#[derive(Clone, Debug)]
pub(crate) struct Encoding {
    /// Larger groups get Chen's product encoding.
    largest_pairwise: usize,
    variables: i32,
}

impl Encoding {
    /// Pairwise clauses solve fastest, so they are used if they number at most `limit`.
    pub(crate) fn new(cover: &Cover, limit: u64) -> Result<Self, GaveUp> {
        let mut size = 0;
        for largest_pairwise in [usize::MAX, MAX_PAIRWISE_GROUP_SIZE] {
            let encoding = Self { largest_pairwise, variables: cover.variables().len() as i32 };
            size = encoding.size(cover).1;
            if size <= limit {
                return Ok(encoding);
            }
        }
        Err(GaveUp::TooLarge { what: "clauses", size, limit })
    }

    /// The number of variables and of clauses in the whole formula.
    pub(crate) fn size(&self, cover: &Cover) -> (u64, u64) {
        let pairs = |n: usize| n * (n - 1) / 2;
        let (mut variables, mut clauses) = (cover.variables().len(), 0);
        for size in cover.groups().map(<[u32]>::len) {
            if size <= self.largest_pairwise {
                clauses += 1 + pairs(size);
            } else {
                let (rows, columns) = compute_product_dimensions(size);
                variables += rows + columns;
                clauses += 1 + 2 * size + pairs(rows) + pairs(columns);
            }
        }
        (variables as u64, clauses as u64)
    }

    /// Emits the clauses that make exactly one of `group` true.
    pub(crate) fn exactly_one(&mut self, group: &[u32], mut emit: impl FnMut(&[i32])) {
        let literals: Vec<i32> = group.iter().map(|&variable| variable as i32 + 1).collect();
        emit(&literals);
        if group.len() <= self.largest_pairwise {
            return emit_at_most_one(&literals, &mut emit);
        }
        // Lay the group out in a rectangle. A true member selects its row and its column.
        let (rows, columns) = compute_product_dimensions(group.len());
        let selectors: Vec<i32> = (self.variables + 1..).take(rows + columns).collect();
        self.variables += selectors.len() as i32;
        for (index, &literal) in literals.iter().enumerate() {
            emit(&[-literal, selectors[index / columns]]);
            emit(&[-literal, selectors[rows + index % columns]]);
        }
        emit_at_most_one(&selectors[..rows], &mut emit);
        emit_at_most_one(&selectors[rows..], &mut emit);
    }
}

fn compute_product_dimensions(size: usize) -> (usize, usize) {
    let rows = size.isqrt();
    (rows, size.div_ceil(rows))
}

fn emit_at_most_one(literals: &[i32], emit: &mut impl FnMut(&[i32])) {
    for (index, &first) in literals.iter().enumerate() {
        for &second in &literals[index + 1..] {
            emit(&[-first, -second]);
        }
    }
}
