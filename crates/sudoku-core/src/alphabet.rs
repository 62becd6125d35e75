use std::fmt;
use std::str::FromStr;

use crate::{Digit, UnknownName};

/// The symbols that stand for digits in text. Letters are read in either case, and written as
/// capitals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alphabet {
    /// `1-9`, then `A-Z`: the usual digits, and `1-G` at side 16. Up to side 35.
    FromOne,
    /// `0-9`, then `A-Z`, where `0` is the first digit: `0-F` at side 16. Up to side 36.
    FromZero,
    /// `A-Z`: `A-P` at side 16. Up to side 26.
    Letters,
    /// Decimal numbers with something between them. Any side.
    Decimal,
}

impl Alphabet {
    /// The one-character symbols, in the order of their digits.
    pub(crate) const fn symbols(self) -> &'static [u8] {
        match self {
            Self::FromOne => b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::FromZero => b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::Letters => b"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
            Self::Decimal => b"123456789",
        }
    }

    /// Whether there is a symbol for every digit of a grid of this side.
    #[must_use]
    pub const fn covers(self, side: usize) -> bool {
        matches!(self, Self::Decimal) || side <= self.symbols().len()
    }

    /// The character for `digit`, if one character is enough.
    #[must_use]
    pub fn symbol(self, digit: Digit) -> Option<char> {
        self.symbols().get(digit.index()).map(|&symbol| symbol.into())
    }

    /// The symbols in use at this side, such as `1-9A-G`.
    #[must_use]
    pub fn range(self, side: usize) -> String {
        if self == Self::Decimal {
            return format!("1-{side}");
        }
        let used = &self.symbols()[..side.min(self.symbols().len())];
        let runs = used.chunk_by(|a, b| a + 1 == *b).map(|run| match *run {
            [first, .., last] => format!("{}-{}", char::from(first), char::from(last)),
            _ => char::from(run[0]).to_string(),
        });
        runs.collect()
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FromOne => "1-Z",
            Self::FromZero => "0-Z",
            Self::Letters => "A-Z",
            Self::Decimal => "decimal",
        })
    }
}

/// Reads `decimal`, or a range whose first symbol tells the alphabet: `1-G`, `0-9A-F`, `A-Y`.
impl FromStr for Alphabet {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        match name.to_ascii_lowercase().as_bytes() {
            b"decimal" => Ok(Self::Decimal),
            [b'1', b'-', _, ..] => Ok(Self::FromOne),
            [b'0', b'-', _, ..] => Ok(Self::FromZero),
            [b'a', b'-', _] => Ok(Self::Letters),
            _ => Err(UnknownName::new(
                "alphabet",
                name,
                "a range such as 1-G, 0-F or A-P, or decimal",
            )),
        }
    }
}
