use crate::variant_formats::error::{Result, check_limit};

/// Counts the work that short items expand to: the bytes that `Replicate` repeats, and the states
/// and transitions of automata.
#[derive(Default)]
pub(super) struct Expansion(usize);

impl Expansion {
    const LIMIT: usize = 1 << 22;

    pub(super) fn charge(&mut self, size: usize) -> Result<()> {
        self.0 = self.0.saturating_add(size);
        check_limit("the expanded size of Replicate, Regex and NFA items", self.0, Self::LIMIT)
    }
}
