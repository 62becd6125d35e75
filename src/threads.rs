use std::num::NonZeroUsize;

/// The `--threads` option.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Threads {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    const MAX_THREAD_COUNT: usize = 1024;

    /// Sizes rayon's global pool, and returns its number of threads. The calling thread is one of
    /// them, so that `--threads 1` starts none.
    ///
    /// # Errors
    /// If `--threads` exceeds 1,024, or the pool is already running.
    pub fn install(self) -> anyhow::Result<usize> {
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        anyhow::ensure!(
            threads <= Self::MAX_THREAD_COUNT,
            "--threads must be at most {}, got {threads}",
            Self::MAX_THREAD_COUNT
        );
        rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
        Ok(rayon::current_num_threads())
    }
}
