//! How each replica's settings change from sweep to sweep.
//!
//! Boards differ in what solves them, so the replicas of an attempt use different presets. With
//! `d` candidates to an open cell:
//!
//! | Preset | Suits | How |
//! |---|---|---|
//! | Quench | `d` above 15: many solutions | Strong reinforcement freezes the first guesses |
//! | Reinforce | `d` near 13 | Weak reinforcement, with a long memory |
//! | Anneal | `d` from 7 to 11: solutions are rare | Momentum perturbs the messages, and slowly decays |
//! | Damp | `d` below 7: one dominant solution | Damped messages converge on it |
//!
//! The constants were fitted by racing replicas against each other on generated boards.

use experiment_kit::SeededRng;
use rand::RngExt;

use super::messages::{Lanes, REPLICAS, Settings};

/// Below this polarisation a replica's reinforcement grows.
const POLARISATION_THRESHOLD: f32 = 0.65;
/// A limit that keeps weights finite.
const MAX_BOOST: f32 = 40.0;
/// Where digits can be swapped, beliefs stay evenly split. A freeze is a period of strong
/// reinforcement that breaks such ties. Every attempt ends with one.
const FREEZE_SWEEPS: u32 = 20;
const FREEZE_BOOST: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
enum Preset {
    Quench,
    Reinforce,
    Anneal,
    Damp,
}

/// One replica's parameters.
#[derive(Clone, Copy, Debug)]
struct ReplicaSchedule {
    /// 1 − α, for cells and for lines.
    alpha_complement: [f32; 2],
    /// The momentum at the start of the attempt and at its end.
    momentum: [f32; 2],
    belief_rate: f32,
    /// The reinforcement is `base_reinforcement + boost`.
    base_reinforcement: f32,
    boost: f32,
    /// Added to `boost` after a sweep below the polarisation threshold.
    boost_increment: f32,
    /// The fraction of `boost` that is lost after any other sweep.
    boost_decay: f32,
    /// The sweeps from one freeze to the next. Most presets have only the last, since the messages
    /// collapse when a freeze ends.
    period: u32,
}

impl Preset {
    /// Random parameters from this preset's ranges, so that some replica suits the board.
    fn sample_schedule(self, d: f32, rng: &mut SeededRng) -> ReplicaSchedule {
        let mut sample_uniform = |low: f32, high: f32| low + (high - low) * rng.random::<f32>();
        match self {
            Self::Quench => ReplicaSchedule {
                alpha_complement: [sample_uniform(0.005, 0.022), sample_uniform(0.01, 0.044)],
                momentum: [0.0; 2],
                belief_rate: sample_uniform(0.7, 1.0),
                base_reinforcement: 0.05 + (d - 14.0).max(0.0) * sample_uniform(0.0, 0.06),
                boost: (d * d * sample_uniform(0.008, 0.018)).min(MAX_BOOST),
                boost_increment: d * sample_uniform(0.0005, 0.0015),
                boost_decay: sample_uniform(0.05, 0.25),
                period: u32::MAX,
            },
            Self::Reinforce => ReplicaSchedule {
                alpha_complement: [sample_uniform(0.007, 0.025); 2],
                momentum: [sample_uniform(-0.12, 0.0); 2],
                belief_rate: sample_uniform(0.02, 0.06),
                base_reinforcement: sample_uniform(0.0, 0.1),
                boost: (d * d * sample_uniform(0.003, 0.006)).min(MAX_BOOST),
                boost_increment: d * sample_uniform(0.0006, 0.0012),
                boost_decay: 0.02,
                period: u32::MAX,
            },
            Self::Anneal => ReplicaSchedule {
                alpha_complement: [(sample_uniform(0.24, 0.33) / d).min(0.1); 2],
                momentum: [0.2, -0.08],
                belief_rate: 0.05,
                base_reinforcement: -0.04,
                boost: 0.15,
                boost_increment: 0.001,
                boost_decay: 0.016,
                period: u32::MAX,
            },
            Self::Damp => ReplicaSchedule {
                alpha_complement: [sample_uniform(0.05, 0.12), sample_uniform(0.05, 0.1)],
                momentum: [sample_uniform(-0.25, 0.0), sample_uniform(-0.2, 0.0)],
                belief_rate: sample_uniform(0.1, 0.5),
                base_reinforcement: sample_uniform(-0.05, 0.15),
                boost: sample_uniform(0.1, 0.4),
                boost_increment: sample_uniform(0.001, 0.004),
                boost_decay: 0.03,
                period: sample_uniform(60.0, 300.0) as u32,
            },
        }
    }
}

/// The parameters of one attempt's replicas.
#[derive(Debug)]
pub(super) struct ParameterSchedule {
    replicas: [ReplicaSchedule; REPLICAS],
}

impl ParameterSchedule {
    /// For a board with `d` candidates to an open cell. A short attempt has no time to anneal.
    pub(super) fn new(d: f32, short: bool, rng: &mut SeededRng) -> Self {
        use Preset::{Anneal, Damp, Quench, Reinforce};
        let quarters = match (d, short) {
            (15.0.., _) => [Quench, Quench, Quench, Reinforce],
            (11.5.., _) => [Quench, Reinforce, Reinforce, if short { Reinforce } else { Anneal }],
            (7.0.., true) => [Quench, Reinforce, Reinforce, Damp],
            (8.0.., false) => [Anneal; 4],
            (7.0.., false) => [Anneal, Anneal, Anneal, Damp],
            (_, true) => [Quench, Reinforce, Damp, Damp],
            (_, false) => [Anneal, Anneal, Damp, Damp],
        };
        Self {
            replicas: std::array::from_fn(|replica| quarters[replica % 4].sample_schedule(d, rng)),
        }
    }

    /// The settings for sweep `sweep`, counted from 0, of an attempt that has `sweeps`.
    pub(super) fn compute_settings(&self, sweep: u32, sweeps: u32) -> Settings {
        let progress = sweep as f32 / sweeps as f32;
        let frozen = |c: &ReplicaSchedule| {
            (c.period - sweep % c.period).min(sweeps - sweep) <= FREEZE_SWEEPS
        };
        let each =
            |value: &dyn Fn(&ReplicaSchedule) -> f32| Lanes::from_fn(|i| value(&self.replicas[i]));
        Settings {
            cell_alpha: each(&|c| 1.0 - c.alpha_complement[0]),
            line_alpha: each(&|c| 1.0 - c.alpha_complement[1]),
            momentum: each(&|c| c.momentum[0] + (c.momentum[1] - c.momentum[0]) * progress),
            reinforcement: each(&|c| {
                c.base_reinforcement + c.boost + if frozen(c) { FREEZE_BOOST } else { 0.0 }
            }),
            belief_rate: each(&|c| if frozen(c) { c.belief_rate.max(0.5) } else { c.belief_rate }),
        }
    }

    pub(super) fn update_boost(&mut self, polarisation: Lanes) {
        for (replica, polarisation) in self.replicas.iter_mut().zip(polarisation.0) {
            replica.boost = if polarisation < POLARISATION_THRESHOLD {
                (replica.boost + replica.boost_increment).min(MAX_BOOST)
            } else {
                replica.boost * (1.0 - replica.boost_decay)
            };
        }
    }
}
