//! Whole processes: each job of the catalog beside its example and its peers, at its typical size
//! and at ten times that. It measures CPU time on one thread and peak memory, and needs Linux.
//!
//! Each measurement is a separate process, because peak memory is a property of a process.

#[path = "../catalog/mod.rs"]
mod catalog;
#[path = "../../tests/examples/executable.rs"]
mod executable;
mod measure;
mod report;

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Context;
use clap::Parser;
use experiment_kit::Seed;

use catalog::inputs::Inputs;
use catalog::job::Job;
use catalog::task::Task;
use measure::Form;
use report::Row;

/// Times every public job, and ranks the gaps.
#[derive(Parser)]
struct Args {
    /// Keeps only the jobs whose names contain one of these
    filters: Vec<String>,
    /// The seed of the inputs [default: from the clock]
    #[arg(long)]
    seed: Option<u64>,
    /// A directory of peer programs. Others are looked for on PATH, and left out if they are missing
    #[arg(long, value_name = "DIR")]
    peers: Option<PathBuf>,
    /// What `cargo bench` adds
    #[arg(long, hide = true)]
    bench: bool,
    /// Measures one library form: the job's name, `call` or `batch`, the count and the input
    #[arg(long, hide = true, num_args = 4)]
    library: Option<Vec<String>>,
    /// Measures one run of this program
    #[arg(long, hide = true, num_args = 1.., allow_hyphen_values = true)]
    program: Option<Vec<String>>,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let clock = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs();
    let seed = Seed(args.seed.unwrap_or(clock));
    if let Some(words) = &args.program {
        println!("{}", measure::measure_program(words)?);
    } else if let Some([name, form, count, file]) = args.library.as_deref() {
        let job = catalog::list_jobs()
            .into_iter()
            .find(|job| job.name == *name)
            .context(format!("no job is named {name:?}"))?;
        let setup = if form == "call" { job.call } else { job.batch }
            .context(format!("{name:?} has no form {form:?}"))?;
        let routine = setup(&Task { file: file.into(), count: count.parse()?, seed })?;
        println!("{}", measure::measure_routine(routine)?);
    } else {
        let is_selected = |job: &Job| {
            args.filters.is_empty() || args.filters.iter().any(|word| job.name.contains(word))
        };
        let mut inputs = Inputs::new(seed)?;
        println!("Seed {}\n\n{}", seed.0, Row::HEADER);
        let mut rows = Vec::new();
        for job in catalog::list_jobs().into_iter().filter(is_selected) {
            let row = measure_job(&job, &mut inputs, &args).with_context(|| job.name.clone())?;
            println!("{row}");
            rows.push(row);
        }
        report::print_gaps(&rows);
    }
    Ok(())
}

/// Peers run immediately before the typical size, so that both sides see the same machine load.
fn measure_job(job: &Job, inputs: &mut Inputs, args: &Args) -> anyhow::Result<Row> {
    let (typical, large) = (
        inputs.create_task(job.input, job.item_count)?,
        inputs.create_task(job.input, 10 * job.item_count)?,
    );
    let forms = |task| Form::ALL.iter().map(move |&form| measure::measure_form(job, form, task));
    let mut row = Row::new(job);
    for peer in &job.peers {
        let task = inputs.create_task(job.input, (job.item_count / peer.item_divisor).max(1))?;
        let cost = measure::measure_peer(peer, &task, args.peers.as_deref())?;
        row.peers.extend(cost.map(|cost| (peer.name, cost.seconds / task.count as f64)));
    }
    row.typical = forms(&typical).collect::<Result<_, _>>()?;
    row.large = forms(&large).collect::<Result<_, _>>()?;
    Ok(row)
}
