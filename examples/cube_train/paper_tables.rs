//! The poster's results as text.

use std::io::{self, Write};

use crate::paper::Outcome;

/// The scramble lengths at which Irpan's best model is known.
const LENGTHS: [usize; 5] = [5, 7, 9, 12, 20];

pub(crate) fn write_header(out: &mut impl Write, epochs: usize, episodes: usize) -> io::Result<()> {
    writeln!(
        out,
        "{epochs} epochs of {episodes} episodes. Each method's best epoch, on test scrambles:\n"
    )?;
    writeln!(out, "{:48}solved greedily, by turns of the scramble", "")?;
    write!(out, "method         parameters  epoch  CPU s  accuracy")?;
    LENGTHS.iter().try_for_each(|length| write!(out, "{length:8}"))?;
    writeln!(out)
}

pub(crate) fn write_row(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    let Outcome { method, trained, tested, cpu_time } = outcome;
    let members = trained.player.members().iter();
    let parameters: usize = members.map(|(_, network)| network.parameters().len()).sum();
    let (epoch, seconds) = (trained.best_epoch, cpu_time.as_secs_f64());
    write!(
        out,
        "{method:14}{parameters:11}{epoch:7}{seconds:7.1}{:9.2}%",
        100.0 * tested.accuracy
    )?;
    for (_, rate) in tested.solve_rates.iter().filter(|(length, _)| LENGTHS.contains(length)) {
        write!(out, "{:7.1}%", 100.0 * rate)?;
    }
    writeln!(out)
}

/// Each round of each boosted method.
pub(crate) fn write_boosting_rounds(out: &mut impl Write, outcomes: &[Outcome]) -> io::Result<()> {
    for Outcome { method, trained, .. } in outcomes {
        for (epoch, boosted) in trained.epochs.iter().filter_map(|e| Some((e, e.boosting?))) {
            if epoch.number == 1 {
                writeln!(out, "\n{method}, on validation episodes:")?;
                writeln!(
                    out,
                    "round      ε      α  joined  snapshot  ensemble  weight on misleading labels"
                )?;
            }
            let round = boosted.round;
            let joined = if round.joined { "yes" } else { "no" };
            write!(
                out,
                "{:5}{:7.3}{:7.3}{joined:>8}",
                epoch.number, round.pseudo_loss, round.alpha
            )?;
            for fraction in [boosted.snapshot_accuracy, epoch.accuracy, boosted.misleading_weight] {
                write!(out, "{:9.1}%", 100.0 * fraction)?;
            }
            writeln!(out)?;
        }
    }
    Ok(())
}
