use experiment_kit::{RangeError, impl_name_traits};

use crate::Error;

/// One run of the [`Experiment`](super::Experiment). It prints as, and parses from, its name.
///
/// Those from [`BatchOfOne`](Self::BatchOfOne) to [`FineTuned`](Self::FineTuned) each differ from
/// [`Lstm`](Self::Lstm) in one thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// `dense`: two fully connected layers, with the LSTM's number of parameters.
    Dense,
    /// `rnn`: a plain recurrent layer, with the LSTM's number of parameters.
    Rnn,
    /// `lstm`: the poster's baseline.
    Lstm,
    /// `batch-1`: no boosting, at the batch size of Irpan's boosted runs.
    BatchOfOne,
    /// `boosted-0.8`: Refreshed AdaBoost, keeping each episode with probability 0.8.
    Boosted,
    /// `boosted-0`: Refreshed AdaBoost, with all new episodes in each round.
    BoostedAfresh,
    /// `curriculum`: scrambles grow from 1 turn to 9 as the network learns to solve them.
    Curriculum,
    /// `any-good-move`: with [`Credit::AnyGoodMove`](super::Credit::AnyGoodMove).
    AnyGoodMove,
    /// `fine-tuned`: the baseline, after [`FineTuning`](super::FineTuning).
    FineTuned,
    /// `best`: [`Recipe::best`](super::Recipe::best).
    Best,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 10] = [
        Self::Dense,
        Self::Rnn,
        Self::Lstm,
        Self::BatchOfOne,
        Self::Boosted,
        Self::BoostedAfresh,
        Self::Curriculum,
        Self::AnyGoodMove,
        Self::FineTuned,
        Self::Best,
    ];

    /// Its name in tables and on command lines.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dense => "dense",
            Self::Rnn => "rnn",
            Self::Lstm => "lstm",
            Self::BatchOfOne => "batch-1",
            Self::Boosted => "boosted-0.8",
            Self::BoostedAfresh => "boosted-0",
            Self::Curriculum => "curriculum",
            Self::AnyGoodMove => "any-good-move",
            Self::FineTuned => "fine-tuned",
            Self::Best => "best",
        }
    }

    /// Whether it trains to solve cubes, rather than to match labels.
    pub(super) fn optimizes_solve_rate(self) -> bool {
        matches!(self, Self::AnyGoodMove | Self::FineTuned | Self::Best)
    }
}

impl_name_traits!(Method, Error, |name| {
    let names = Method::ALL.map(Method::name).join(", ");
    RangeError::new("method", format_args!("{name:?}"), format_args!("one of {names}")).into()
});
