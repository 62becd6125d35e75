//! The table, and the gaps in it.

use std::fmt;

use crate::catalog::job::Job;
use crate::measure::Cost;

/// A speed-up over the fastest peer below this is a gap.
const MIN_SPEEDUP: f64 = 2.0;
/// The maximum ratio of an example's time to that of the library's fastest form.
const MAX_EXAMPLE_OVERHEAD: f64 = 2.0;
/// The maximum ratio of an item's cost at ten times the size to its typical cost.
const MAX_GROWTH: f64 = 1.5;

pub(crate) struct Row {
    name: String,
    count: f64,
    /// The cost of each form, at the usual size and at ten times that.
    pub(crate) typical: Vec<Option<Cost>>,
    pub(crate) large: Vec<Option<Cost>>,
    /// Each peer's seconds for one item.
    pub(crate) peers: Vec<(&'static str, f64)>,
}

impl Row {
    pub(crate) const HEADER: &str = "\
        | Job | Items | Call | Batch | Example | Growth | MB | MB at 10× | Best peer | Lead |\n\
        |---|---|---|---|---|---|---|---|---|---|";

    pub(crate) fn new(job: &Job) -> Self {
        let (typical, large, peers) = Default::default();
        Self { name: job.name.clone(), count: job.item_count as f64, typical, large, peers }
    }

    fn find_fastest_peer(&self) -> Option<(&'static str, f64)> {
        self.peers.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Over the best peer, for one call and for the batch form.
    fn compute_speedups(&self) -> Vec<f64> {
        let Some((_, peer)) = self.find_fastest_peer() else { return Vec::new() };
        self.typical[..2].iter().flatten().map(|cost| peer * self.count / cost.seconds).collect()
    }

    /// Of the form whose cost for an item grows most.
    fn compute_growth(&self) -> f64 {
        let pairs = self.typical.iter().flatten().zip(self.large.iter().flatten());
        pairs.map(|(typical, large)| large.seconds / typical.seconds / 10.0).fold(0.0, f64::max)
    }

    /// By what factor each aim is missed.
    fn find_gaps(&self) -> Vec<(f64, String)> {
        let growth = self.compute_growth();
        let mut gaps =
            vec![(growth / MAX_GROWTH, format!("an item costs {growth:.1}× as much at 10×"))];
        if let Some(speedup) = self.compute_speedups().into_iter().reduce(f64::min) {
            gaps.push((MIN_SPEEDUP / speedup, format!("leads its peer by {speedup:.1}×")));
        }
        let library = self.large[..2].iter().flatten().map(|cost| cost.seconds).reduce(f64::min);
        if let (Some(library), Some(example)) = (library, self.large[2]) {
            let overhead = example.seconds / library;
            gaps.push((
                overhead / MAX_EXAMPLE_OVERHEAD,
                format!("its example costs {overhead:.1}× the library"),
            ));
        }
        gaps.retain(|gap| gap.0 > 1.0);
        gaps
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "| {} | {} |", self.name, self.count)?;
        for cost in &self.typical {
            write!(
                f,
                " {} |",
                cost.map(|cost| format_time(cost.seconds / self.count)).unwrap_or_default()
            )?;
        }
        let peak = |costs: &[Option<Cost>]| {
            costs.iter().flatten().map(|cost| cost.megabytes).fold(0.0, f64::max)
        };
        write!(
            f,
            " {:.1} | {:.0} | {:.0} |",
            self.compute_growth(),
            peak(&self.typical),
            peak(&self.large)
        )?;
        let peer = self
            .find_fastest_peer()
            .map(|(name, seconds)| format!("{name}: {}", format_time(seconds)));
        let compute_speedups: Vec<_> =
            self.compute_speedups().into_iter().map(format_number).collect();
        write!(f, " {} | {} |", peer.unwrap_or_default(), compute_speedups.join(", "))
    }
}

pub(crate) fn print_gaps(rows: &[Row]) {
    let named = |row: &Row| {
        let gaps = row.find_gaps().into_iter();
        gaps.map(|(factor, what)| (factor, format!("{}: {what}", row.name))).collect::<Vec<_>>()
    };
    let mut gaps: Vec<_> = rows.iter().flat_map(named).collect();
    gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("\nGaps, worst first: {}", gaps.len());
    gaps.iter().for_each(|(_, gap)| println!("- {gap}"));
}

fn format_time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", format_number(seconds / size))
}

fn format_number(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 10.0))
}
