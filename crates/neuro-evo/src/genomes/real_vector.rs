use std::cmp::Ordering;
use std::ops::{Deref, RangeInclusive};

use experiment_kit::{SeededRng, check_range};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::genes::{MAX_GENES, cross_genes, mutate_genes};
use crate::error::{Error, check_condition};
use crate::evolution::{genome::Genome, score::impl_ord};

/// A point in a box. Its space is the range of each coordinate.
///
/// A mutation moves one coordinate, or sometimes a few. The step size is log-uniform between
/// 2⁻¹⁶ of the range and the whole range, so one setting both explores and refines.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RealVector(pub Vec<f64>);

impl RealVector {
    fn compare(&self, other: &Self) -> Ordering {
        self.iter().map(|x| x.to_bits()).cmp(other.iter().map(|x| x.to_bits()))
    }
}

impl_ord!(RealVector);

impl Deref for RealVector {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0
    }
}

fn get_width(range: &RangeInclusive<f64>) -> f64 {
    range.end() - range.start()
}

fn clamp_to_range(range: &RangeInclusive<f64>, x: f64) -> f64 {
    x.max(*range.start()).min(*range.end())
}

impl Genome for RealVector {
    type Space = Vec<RangeInclusive<f64>>;

    fn random(space: &Self::Space, rng: &mut SeededRng) -> Self {
        let sample =
            |range| clamp_to_range(range, range.start() + get_width(range) * rng.random::<f64>());
        Self(space.iter().map(sample).collect())
    }

    fn cross(&self, other: &Self, rng: &mut SeededRng) -> Self {
        Self(cross_genes(self, other, rng))
    }

    fn mutate(&mut self, space: &Self::Space, rng: &mut SeededRng) {
        mutate_genes(self.len().min(space.len()), rng, |index, rng| {
            let size = get_width(&space[index]) * libm::exp2(-16.0 * rng.random::<f64>());
            let moved = self.0[index] + if rng.random() { size } else { -size };
            self.0[index] = clamp_to_range(&space[index], moved);
        });
    }

    fn check_space(space: &Self::Space) -> Result<(), Error> {
        check_range("space.len()", space.len(), 1..=MAX_GENES)?;
        space.iter().enumerate().try_for_each(|(index, range)| {
            let is_valid = (0.0..f64::INFINITY).contains(&get_width(range));
            let name = format_args!("space[{index}]");
            check_condition(is_valid, &name, &format_args!("{range:?}"), &"finite and not empty")
        })
    }

    fn is_in(&self, space: &Self::Space) -> bool {
        self.len() == space.len() && space.iter().zip(&self.0).all(|(range, x)| range.contains(x))
    }
}
