use std::ops::RangeInclusive;

use experiment_kit::saved::Saved;
use experiment_kit::{SeededRng, check_range};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::Error;

/// Raises the difficulty of a learner's tasks as its success rate rises.
///
/// A level means what you make of it, such as the length of a scramble. Any training loop can
/// [`draw`](Self::draw) a level and [`record`](Self::record) how the learner did. A curriculum is
/// [`Saved`], so that training can resume.
///
/// ```
/// use rl_puzzles::{Curriculum, Seed};
///
/// let mut curriculum = Curriculum::new(1..=20)?.promote_at(0.9, 50)?;
/// let mut rng = Seed(0).rng();
/// for _ in 0..10_000 {
///     let level = curriculum.draw(&mut rng);
///     curriculum.record(level, level < 7);
/// }
/// assert_eq!(curriculum.level(), 7);
/// # Ok::<(), rl_puzzles::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curriculum {
    first: u32,
    last: u32,
    level: u32,
    #[serde(rename = "pass_mark")]
    promotion_threshold: f32,
    #[serde(rename = "window")]
    window_size: u32,
    review: f32,
    trials: u32,
    successes: u32,
    complete: bool,
}

impl Curriculum {
    /// Starts at the first of `levels`, and moves up when 80 of 100 trials succeed. Half the
    /// draws review an earlier level.
    ///
    /// # Errors
    /// If `levels` is empty, or does not fit in a `u32`.
    pub fn new(levels: RangeInclusive<usize>) -> Result<Self, Error> {
        let (first, last) = levels.into_inner();
        check_range("levels.end()", last, first..=u32::MAX as usize)?;
        Ok(Self {
            first: first as u32,
            last: last as u32,
            level: first as u32,
            promotion_threshold: 0.8,
            window_size: 100,
            review: 0.5,
            trials: 0,
            successes: 0,
            complete: false,
        })
    }

    /// Judges the current level after every `trials` trials at it, and moves up if at least
    /// `share` of them succeeded. A share of 0 makes a fixed schedule.
    ///
    /// # Errors
    /// If `share` is not from 0 to 1, or `trials` is 0.
    pub fn promote_at(self, share: f32, trials: u32) -> Result<Self, Error> {
        let changed = Self {
            promotion_threshold: share,
            window_size: trials,
            trials: 0,
            successes: 0,
            ..self
        };
        changed.validate().map(|()| changed)
    }

    /// Makes this share of the draws from the earlier levels, so that they are not forgotten.
    ///
    /// # Errors
    /// If `share` is not at least 0 and below 1.
    pub fn review(self, share: f32) -> Result<Self, Error> {
        let changed = Self { review: share, ..self };
        changed.validate().map(|()| changed)
    }

    /// The level being learned.
    #[must_use]
    pub fn level(&self) -> usize {
        self.level as usize
    }

    /// Whether the last level has been passed too. Draws go on as before.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// The level of the next task: the current one, or an earlier one to review.
    pub fn draw(&self, rng: &mut SeededRng) -> usize {
        let review = self.level > self.first && rng.random::<f32>() < self.review;
        (if review { rng.random_range(self.first..self.level) } else { self.level }) as usize
    }

    /// Records a trial, and says whether it passed the level. Only trials at the current level count.
    pub fn record(&mut self, level: usize, success: bool) -> bool {
        if level != self.level() || self.complete {
            return false;
        }
        self.trials += 1;
        self.successes += u32::from(success);
        if self.trials < self.window_size {
            return false;
        }
        let passed = self.successes as f32 / self.trials as f32 >= self.promotion_threshold;
        (self.trials, self.successes) = (0, 0);
        self.complete = passed && self.level == self.last;
        self.level += u32::from(passed && !self.complete);
        passed
    }

    fn validate(&self) -> Result<(), Error> {
        check_range("share", self.promotion_threshold, 0.0..=1.0)?;
        check_range("trials", self.window_size, 1..)?;
        Ok(check_range("review", self.review, 0.0..1.0)?)
    }
}

impl Saved for Curriculum {
    const KIND: &'static str = "curriculum";
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), String> {
        self.validate().map_err(|error| error.to_string())?;
        let is_valid = (self.first..=self.last).contains(&self.level)
            && (self.successes..self.window_size).contains(&self.trials);
        is_valid.then_some(()).ok_or_else(|| {
            "`level` must be in `first..=last`, and `trials` in `successes..window`".to_owned()
        })
    }
}
