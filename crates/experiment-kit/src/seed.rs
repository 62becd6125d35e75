use rand::SeedableRng;

/// The generator behind every random choice: xoshiro256++, whose output is the same on every
/// platform.
pub type SeededRng = rand::rngs::Xoshiro256PlusPlus;

/// The root of a tree of independent random streams.
///
/// Give each work item its own [`child`](Self::child), and the result cannot depend on the order
/// in which threads take the items. A change to these streams is a breaking change.
///
/// ```
/// use experiment_kit::Seed;
/// use rand::RngExt;
///
/// let draw = |item| Seed(7).child(item).rng().random::<u64>();
/// assert_eq!(draw(3), draw(3));
/// assert_ne!(draw(3), draw(4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "saved", derive(serde::Serialize, serde::Deserialize))]
pub struct Seed(pub u64);

impl Seed {
    /// The seed of work item `index`. Different indices give different seeds.
    #[must_use]
    pub const fn child(self, index: u64) -> Self {
        Self(mix(mix(self.0).wrapping_add(index)))
    }

    /// A generator at the start of this seed's stream.
    #[must_use]
    pub fn rng(self) -> SeededRng {
        SeededRng::seed_from_u64(self.0)
    }
}

impl From<u64> for Seed {
    fn from(seed: u64) -> Self {
        Self(seed)
    }
}

/// One step of SplitMix64: a bijection in which every input bit reaches every output bit.
const fn mix(x: u64) -> u64 {
    let x = x.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mix_is_splitmix64() {
        assert_eq!(mix(0), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn adjacent_seeds_have_distinct_children() {
        let children: std::collections::HashSet<_> =
            (0..100).flat_map(|seed| (0..100).map(move |index| Seed(seed).child(index))).collect();
        assert_eq!(children.len(), 10_000);
    }
}
