//! A job's library forms, its example and its peers.

use super::inputs::Input;
use super::task::{Routine, Task};

/// Prepares a task's input, which is not timed, and returns the routine to time.
pub(crate) type Setup = Box<dyn Fn(&Task) -> anyhow::Result<Routine>>;

/// Another program that does the job.
pub(crate) struct Peer {
    pub(crate) name: &'static str,
    /// A command, with the placeholders of [`Job::example`]. `{peers}` and `{examples}` are
    /// directories. If it starts with `<`, its standard input is the task's file.
    pub(crate) command: String,
    /// Whether its output starts with the CPU seconds of the job alone. If not, the whole process
    /// is timed.
    pub(crate) reports_time: bool,
    /// The peer gets `item_count` divided by this.
    pub(crate) item_divisor: usize,
}

impl Peer {
    pub(crate) fn self_timed(name: &'static str, command: impl Into<String>) -> Self {
        Self { name, command: command.into(), reports_time: true, item_divisor: 1 }
    }

    pub(crate) fn whole_process(
        name: &'static str,
        command: impl Into<String>,
        item_divisor: usize,
    ) -> Self {
        Self { name, command: command.into(), reports_time: false, item_divisor }
    }
}

pub(crate) struct Job {
    pub(crate) name: String,
    /// The typical number of items.
    pub(crate) item_count: usize,
    pub(crate) input: Input,
    pub(crate) call: Option<Setup>,
    pub(crate) batch: Option<Setup>,
    /// An example's name and arguments, in which `{file}`, `{count}` and `{seed}` are the task's.
    pub(crate) example: Option<String>,
    pub(crate) peers: Vec<Peer>,
}

impl Job {
    pub(crate) fn new(name: impl Into<String>, item_count: usize, input: Input) -> Self {
        Self {
            name: name.into(),
            item_count,
            input,
            call: None,
            batch: None,
            example: None,
            peers: Vec::new(),
        }
    }

    pub(crate) fn call(self, setup: impl Fn(&Task) -> anyhow::Result<Routine> + 'static) -> Self {
        Self { call: Some(Box::new(setup)), ..self }
    }

    pub(crate) fn batch(self, setup: impl Fn(&Task) -> anyhow::Result<Routine> + 'static) -> Self {
        Self { batch: Some(Box::new(setup)), ..self }
    }

    pub(crate) fn example(self, command: impl Into<String>) -> Self {
        Self { example: Some(command.into()), ..self }
    }

    pub(crate) fn peer(mut self, peer: Peer) -> Self {
        self.peers.push(peer);
        self
    }
}
