use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// One of several parts of a job, for one machine to do. It is written `I/N`, with `I` from 0.
///
/// ```
/// let shard: experiment_kit::Shard = "2/3".parse()?;
/// assert_eq!(shard.range(10), 6..10);
/// # Ok::<(), experiment_kit::BadShard>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

/// Text or numbers that name no [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`shard` must be I/N with I in 0..N, such as 0/4, got {0:?}")]
pub struct BadShard(String);

impl Shard {
    /// The whole job.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Part `index` of `count`.
    ///
    /// # Errors
    /// Unless `index` is less than `count`.
    pub fn new(index: u32, count: u32) -> Result<Self, BadShard> {
        let shard = Self { index, count };
        if index < count { Ok(shard) } else { Err(BadShard(shard.to_string())) }
    }

    /// This part's run of `items` items. The runs of all parts, in order, make up `0..items`.
    #[must_use]
    pub fn range(self, items: u64) -> Range<u64> {
        let boundary =
            |part: u32| (u128::from(items) * u128::from(part) / u128::from(self.count)) as u64;
        boundary(self.index)..boundary(self.index + 1)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let numbers =
            text.split_once('/').and_then(|(i, n)| Some((i.parse().ok()?, n.parse().ok()?)));
        numbers.map_or_else(
            || Err(BadShard(text.to_owned())),
            |(index, count)| Self::new(index, count),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn range_does_not_overflow() {
        assert_eq!(Shard::new(1, 2).unwrap().range(u64::MAX).end, u64::MAX);
    }

    #[test]
    fn parse_error_quotes_text() {
        for text in ["4/4", "0/0", "1", "a/b", "-1/2"] {
            assert!(text.parse::<Shard>().unwrap_err().to_string().contains(text));
        }
    }
}
