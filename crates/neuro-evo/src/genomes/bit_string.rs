use std::ops::Deref;

use experiment_kit::{SeededRng, check_range};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::genes::{MAX_GENES, cross_genes, mutate_genes};
use crate::error::Error;
use crate::evolution::genome::Genome;

/// A string of bits. Its space is its length, from 1 to 2²⁴. A mutation flips one bit, or
/// sometimes a few.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BitString(pub Vec<bool>);

impl BitString {
    /// The number of set bits.
    #[must_use]
    pub fn count_ones(&self) -> usize {
        self.iter().filter(|&&bit| bit).count()
    }
}

impl Deref for BitString {
    type Target = [bool];

    fn deref(&self) -> &[bool] {
        &self.0
    }
}

impl Genome for BitString {
    type Space = usize;

    fn random(&length: &usize, rng: &mut SeededRng) -> Self {
        Self((0..length).map(|_| rng.random()).collect())
    }

    fn cross(&self, other: &Self, rng: &mut SeededRng) -> Self {
        Self(cross_genes(self, other, rng))
    }

    fn mutate(&mut self, _: &usize, rng: &mut SeededRng) {
        mutate_genes(self.len(), rng, |index, _| self.0[index] ^= true);
    }

    fn check_space(&length: &usize) -> Result<(), Error> {
        Ok(check_range("length", length, 1..=MAX_GENES)?)
    }

    fn is_in(&self, &length: &usize) -> bool {
        self.len() == length
    }
}
