use experiment_kit::{Budget, Stop, format_unknown_name, impl_name_traits};

use super::patterns::{
    almost_locked, chains, colouring, fish, forcing, locked, singles, subsets, uniqueness, wings,
};
use super::search::{SearchContext, SearchResult};
use super::{Position, Step};

macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)*) => {
        /// A way of finding the next step. Techniques order from easiest to hardest.
        ///
        /// A technique parses from its [`name`](Self::name), ignoring case, spaces, `-` and `_`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant,)*
            /// The mark of a step made by [`Step::custom`]. It finds nothing itself.
            Custom,
        }

        impl Technique {
            /// Every built-in technique, easiest first.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that players use.
            #[must_use]
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Custom => "custom",
                }
            }
        }
    };
}

techniques! {
    /// The last empty cell of a unit.
    FullHouse "full house",
    /// A digit's only place in a box.
    HiddenSingleInBox "hidden single in a box",
    /// A digit's only place in a row or column.
    HiddenSingleInLine "hidden single in a line",
    /// A cell's only candidate.
    NakedSingle "naked single",
    /// Locked candidates: a digit's places in a box lie in one line.
    Pointing "pointing",
    /// Locked candidates: a digit's places in a line lie in one box.
    Claiming "claiming",
    /// Two cells of a unit have the same two candidates.
    NakedPair "naked pair",
    /// Two digits have the same two places in a unit.
    HiddenPair "hidden pair",
    /// Three cells of a unit have three candidates between them.
    NakedTriple "naked triple",
    /// Three digits have three places in a unit between them.
    HiddenTriple "hidden triple",
    /// A digit's places in two lines lie in two crossing lines.
    XWing "X-wing",
    /// A digit's places in three lines lie in three crossing lines.
    Swordfish "swordfish",
    /// Two parallel lines have two places each for a digit, and one place of each is in line.
    Skyscraper "skyscraper",
    /// A row and a column have two places each for a digit, and one place of each is in one box.
    TwoStringKite "two-string kite",
    /// An X-wing but for extra places in one box. Includes the sashimi form.
    FinnedXWing "finned X-wing",
    /// A cell with candidates XY sees one with XZ and one with YZ.
    XyWing "XY-wing",
    /// A cell with candidates XYZ sees one with XZ and one with YZ.
    XyzWing "XYZ-wing",
    /// Two cells with candidates XY see the only two places for X in some unit.
    WWing "W-wing",
    /// Four cells in two boxes must not be left with the same two digits. Types 1 to 5.
    UniqueRectangle "unique rectangle",
    /// Four cells of a unit have four candidates between them.
    NakedQuad "naked quad",
    /// A digit's places in four lines lie in four crossing lines.
    Jellyfish "jellyfish",
    /// Four digits have four places in a unit between them.
    HiddenQuad "hidden quad",
    /// But for one candidate, every cell would have two candidates and every digit two places.
    BugPlusOne "BUG+1",
    /// A unique rectangle in which a row and a column confine one digit to the corners.
    HiddenRectangle "hidden rectangle",
    /// Simple colouring of one digit, with both its traps and its wraps.
    Colouring "colouring",
    /// A swordfish but for extra places in one box. Includes the sashimi form.
    FinnedSwordfish "finned swordfish",
    /// A jellyfish but for extra places in one box. Includes the sashimi form.
    FinnedJellyfish "finned jellyfish",
    /// [`AlsXz`](Self::AlsXz) between one cell and a set of three.
    WxyzWing "WXYZ-wing",
    /// A chain or loop on one digit.
    XChain "X-chain",
    /// An X-chain in which a node may be all of the digit's places where a box meets a line.
    /// Includes the empty rectangle.
    GroupedXChain "grouped X-chain",
    /// A chain or loop of cells that have two candidates each. Includes remote pairs.
    XyChain "XY-chain",
    /// [`AlsXz`](Self::AlsXz) between one cell and a set of four.
    VwxyzWing "VWXYZ-wing",
    /// [`AlsXz`](Self::AlsXz) between one cell and a set of five.
    UvwxyzWing "UVWXYZ-wing",
    /// A chain or loop with any strong and weak links between candidates.
    Aic "alternating inference chain",
    /// An alternating inference chain with the nodes of a grouped X-chain.
    GroupedAic "grouped alternating inference chain",
    /// Two almost locked sets that cannot both hold some digit, singly or doubly linked. Above
    /// 9×9 a set has at most five cells.
    AlsXz "ALS-XZ",
    /// Assuming a candidate leaves a unit with no place for that digit, by hidden singles on it.
    Nishio "Nishio",
    /// Assuming a candidate rules out every option of a cell or a unit, each by a plain chain.
    /// Read backwards, this is a cell or unit forcing chain.
    ForcingChain "forcing chain",
    /// Assuming a candidate leads to a contradiction by singles.
    ForcingNet "forcing net",
    /// A forcing net that splits into cases, up to a million, whenever it runs out of singles.
    NestedForcingNet "nested forcing net",
}

impl Technique {
    /// The four techniques that fill a cell directly.
    pub const SINGLES: &[Self] = Self::NakedSingle.and_easier();

    /// This technique and every easier one, easiest first.
    #[must_use]
    pub const fn and_easier(self) -> &'static [Self] {
        match Self::ALL.split_at_checked(self as usize + 1) {
            Some((easier, _)) => easier,
            None => Self::ALL,
        }
    }

    /// Whether this is one of the [`SINGLES`](Self::SINGLES).
    #[inline]
    #[must_use]
    pub const fn is_single(self) -> bool {
        self as usize <= Self::NakedSingle as usize
    }

    /// Whether the technique is sound only where there is exactly one solution. Such a technique
    /// proves that of a position before it reports a step there.
    #[must_use]
    pub const fn needs_uniqueness(self) -> bool {
        matches!(self, Self::UniqueRectangle | Self::HiddenRectangle | Self::BugPlusOne)
    }

    /// Whether the technique works by trying a candidate. A solver keeps these from puzzles that
    /// have several solutions, which no amount of trying would finish.
    #[must_use]
    pub const fn is_trial(self) -> bool {
        matches!(
            self,
            Self::Nishio | Self::ForcingChain | Self::ForcingNet | Self::NestedForcingNet
        )
    }

    /// This technique's simplest step at `position`: the shortest chain, say, or the first pair.
    #[must_use]
    pub fn first_step(self, position: &Position) -> Option<Step> {
        self.first_step_within(position, &Budget::unlimited()).unwrap_or_default()
    }

    /// [`first_step`](Self::first_step) with a limit on the work.
    ///
    /// # Errors
    /// [`Stop`] if `budget` ends first.
    pub fn first_step_within(
        self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Option<Step>, Stop> {
        SearchContext::new(budget).find_first(|search| self.find(position, search))
    }

    /// Every step of this technique at `position`. Two steps may make the same move for different
    /// reasons, as when a cell is a hidden single in both its row and its column. Of the chains
    /// between two ends, or with one move, only the shortest is listed.
    #[must_use]
    pub fn steps(self, position: &Position) -> Vec<Step> {
        self.steps_within(position, &Budget::unlimited()).unwrap_or_default()
    }

    /// [`steps`](Self::steps) with a limit on the work.
    ///
    /// # Errors
    /// [`Stop`] if `budget` ends first.
    pub fn steps_within(self, position: &Position, budget: &Budget) -> Result<Vec<Step>, Stop> {
        SearchContext::new(budget).find_all(|search| self.find(position, search))
    }

    pub(super) fn find(self, position: &Position, search: &mut SearchContext) -> SearchResult {
        if !self.is_single() {
            search.spend()?;
        }
        match self {
            Self::FullHouse
            | Self::HiddenSingleInBox
            | Self::HiddenSingleInLine
            | Self::NakedSingle => singles::find(position, self, search),
            Self::Pointing | Self::Claiming => locked::find(position, self, search),
            Self::NakedPair => subsets::find_naked(position, self, 2, search),
            Self::NakedTriple => subsets::find_naked(position, self, 3, search),
            Self::NakedQuad => subsets::find_naked(position, self, 4, search),
            Self::HiddenPair => subsets::find_hidden(position, self, 2, search),
            Self::HiddenTriple => subsets::find_hidden(position, self, 3, search),
            Self::HiddenQuad => subsets::find_hidden(position, self, 4, search),
            Self::XWing => fish::find_basic(position, self, 2, search),
            Self::Swordfish => fish::find_basic(position, self, 3, search),
            Self::Jellyfish => fish::find_basic(position, self, 4, search),
            Self::FinnedXWing => fish::find_finned(position, self, 2, search),
            Self::FinnedSwordfish => fish::find_finned(position, self, 3, search),
            Self::FinnedJellyfish => fish::find_finned(position, self, 4, search),
            Self::Skyscraper | Self::TwoStringKite => {
                wings::find_turbot_fish(position, self, search)
            }
            Self::XyWing | Self::XyzWing => wings::find_pivot_wings(position, self, search),
            Self::WWing => wings::find_w_wings(position, search),
            Self::Colouring => colouring::find(position, search),
            Self::UniqueRectangle | Self::HiddenRectangle => {
                uniqueness::find_rectangles(position, self, search)
            }
            Self::BugPlusOne => uniqueness::find_bug_plus_one(position, search),
            Self::XChain | Self::GroupedXChain | Self::XyChain | Self::Aic | Self::GroupedAic => {
                chains::find(position, self, search)
            }
            Self::WxyzWing => almost_locked::find(position, self, Some(3), search),
            Self::VwxyzWing => almost_locked::find(position, self, Some(4), search),
            Self::UvwxyzWing => almost_locked::find(position, self, Some(5), search),
            Self::AlsXz => almost_locked::find(position, self, None, search),
            Self::Nishio | Self::ForcingChain | Self::ForcingNet => {
                forcing::find(position, self, search)
            }
            Self::NestedForcingNet => forcing::find_nested(position, search),
            Self::Custom => Ok(()),
        }
    }
}

impl_name_traits!(Technique, UnknownTechnique, |name| UnknownTechnique { name });

/// A name that no built-in technique has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", format_unknown_name("technique", name, Technique::ALL))]
pub struct UnknownTechnique {
    /// The name that was given.
    pub name: String,
}
