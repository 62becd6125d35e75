//! The files of a report.

use std::fs;
use std::path::Path;

use experiment_kit::csv;
use experiment_kit::output::{OutputCheck, Overwrite};
use experiment_kit::plots::{Chart, HeatMap};
use experiment_kit::saved::replace_file;

use super::results::Report;
use crate::sorting::{argsort_descending, sort_values};
use crate::{Error, Run};

const MAX_PLOTTED_FEATURES: usize = 20;
const MAX_PLOTTED_RUNS: usize = 3000;

const CACTUS_TITLE: &str = "Instances solved within a time";
const TIMES_TITLE: &str = "Predicted and true run times, capped at the cutoff";
const CONFUSION_TITLE: &str = "Fastest and chosen solvers";
const IMPORTANCE_TITLE: &str = "Feature importance";
const INSTANCES_HEADER: &str = "instance,choice,fastest,status,par10";
const SOLVERS_HEADER: &str = "solver,par10,pearson,rmse_log10,coverage";
const IMPORTANCE_HEADER: &str = "feature,par10_rise";

type RenderFn = fn(&Report) -> Result<Vec<u8>, Error>;

/// Each file's name, a text that identifies it as part of an earlier report, and its renderer.
const FILES: [(&str, &str, RenderFn); 8] = [
    ("cactus.svg", CACTUS_TITLE, |report| Ok(report.plot_cactus().to_svg()?.into())),
    ("times.svg", TIMES_TITLE, |report| Ok(report.plot_times().to_svg()?.into())),
    ("confusion.svg", CONFUSION_TITLE, |report| Ok(report.plot_confusion().to_svg()?.into())),
    ("importance.svg", IMPORTANCE_TITLE, |report| Ok(report.plot_importance().to_svg()?.into())),
    ("instances.csv", INSTANCES_HEADER, |report| Ok(report.render_instances())),
    ("solvers.csv", SOLVERS_HEADER, |report| Ok(report.render_solvers())),
    ("importance.csv", IMPORTANCE_HEADER, |report| Ok(report.render_importance())),
    ("index.html", "<img src=\"cactus.svg\"", |report| Ok(report.render_index().into())),
];

impl Report {
    /// Adds the files that [`write`](Self::write) would create in `output_directory` to `outputs`.
    /// Call it before [`new`](Self::new), to fail before the cross-validation.
    ///
    /// # Errors
    /// [`Error::Output`] if a file in `output_directory` cannot be written, is an input or another
    /// output of `outputs`, or exists and is not part of an earlier report.
    pub fn check_output(
        output_directory: impl AsRef<Path>,
        outputs: &mut OutputCheck,
    ) -> Result<(), Error> {
        let output_directory = output_directory.as_ref();
        outputs.check_directory(output_directory, Overwrite::If(&|_| true))?;
        for (name, marker, _) in FILES {
            outputs.check_file(output_directory.join(name), Overwrite::Contains(marker))?;
        }
        Ok(())
    }

    /// Writes `index.html` with its plots `cactus.svg`, `times.svg`, `confusion.svg` and
    /// `importance.svg`, and the tables `instances.csv`, `solvers.csv` and `importance.csv`. It
    /// creates `output_directory` if needed, and replaces an earlier report but no other file.
    ///
    /// # Errors
    /// As for [`check_output`](Self::check_output), or if writing a file fails.
    pub fn write(&self, output_directory: impl AsRef<Path>) -> Result<(), Error> {
        let output_directory = output_directory.as_ref();
        Self::check_output(output_directory, &mut OutputCheck::default())?;
        fs::create_dir_all(output_directory).map_err(Error::io(output_directory))?;
        FILES.iter().try_for_each(|(name, _, render_file)| {
            let path = output_directory.join(name);
            replace_file(&path, render_file(self)?).map_err(Error::io(&path))
        })
    }

    /// Clamps a time to the range that the scenario resolves.
    fn create_time_clamp(&self) -> impl Fn(f64) -> f64 + Copy {
        let (min_time, cutoff) = (self.scenario.compute_min_time(), self.scenario.cutoff());
        move |time| time.clamp(min_time, cutoff)
    }

    fn plot_cactus(&self) -> Chart {
        let (scenario, clamp_time) = (&self.scenario, self.create_time_clamp());
        let compute_curve = |runs: Vec<Run>| {
            let solved = runs.into_iter().filter(|run| run.solved(scenario.cutoff()));
            let times = sort_values(solved.map(|run| clamp_time(run.time)).collect());
            let end = (scenario.cutoff(), times.len() as f64);
            times.into_iter().zip((1..).map(f64::from)).chain([end]).collect::<Vec<_>>()
        };
        let (instances, single) = (scenario.instances(), scenario.single_best());
        let best = instances.iter().zip(scenario.best_solvers()).map(|(i, best)| i.runs[best]);
        Chart::new(CACTUS_TITLE)
            .x_label("seconds")
            .y_label("instances solved")
            .log_x()
            .steps("virtual best", compute_curve(best.collect()))
            .steps(
                "selector",
                compute_curve(self.evaluation.outcomes.iter().map(|o| o.run).collect()),
            )
            .steps("single best", compute_curve(instances.iter().map(|i| i.runs[single]).collect()))
    }

    fn plot_times(&self) -> Chart {
        let (cutoff, clamp_time) = (self.scenario.cutoff(), self.create_time_clamp());
        let runs: Vec<_> =
            (0..self.scenario.solvers().len()).flat_map(|s| self.pair_estimates(s)).collect();
        let plotted = runs.iter().step_by(runs.len().div_ceil(MAX_PLOTTED_RUNS).max(1));
        let get_points = |solved: bool| {
            let runs = plotted.clone().filter(move |(run, _)| run.solved(cutoff) == solved);
            runs.map(|(run, estimate)| {
                (clamp_time(run.par10(cutoff)), clamp_time(estimate.seconds))
            })
        };
        Chart::new(TIMES_TITLE)
            .x_label("true seconds")
            .y_label("predicted seconds")
            .log_x()
            .log_y()
            .scatter("solved", get_points(true))
            .scatter("failed", get_points(false))
            .line("exact", [(clamp_time(0.0), clamp_time(0.0)), (cutoff, cutoff)])
    }

    fn plot_confusion(&self) -> HeatMap {
        let solvers = self.scenario.solvers();
        let matrix = self.evaluation.confusion(solvers.len()).ok();
        let get_count = |row, column| matrix.as_ref().map_or(0.0, |m| m.count(row, column) as f64);
        let cells = (0..solvers.len())
            .map(|row| (0..solvers.len()).map(move |column| get_count(row, column)));
        HeatMap::new(CONFUSION_TITLE, cells)
            .rows("fastest", solvers.iter().enumerate().map(|(n, name)| format!("{name} ({n})")))
            .columns("chosen", 0..solvers.len())
    }

    fn rank_features(&self) -> Vec<(&str, f64)> {
        let pairs: Vec<_> = self.scenario.features().iter().zip(&self.importance).collect();
        let indices = argsort_descending(&self.importance[..pairs.len()]);
        indices.into_iter().map(|index| (pairs[index].0.as_str(), *pairs[index].1)).collect()
    }

    fn plot_importance(&self) -> HeatMap {
        let (names, increases): (Vec<_>, Vec<_>) =
            self.rank_features().into_iter().take(MAX_PLOTTED_FEATURES).unzip();
        HeatMap::new(IMPORTANCE_TITLE, increases.into_iter().map(|increase| [increase]))
            .rows("feature", names)
            .columns("seconds", ["rise in PAR10 when shuffled"])
    }

    fn render_importance(&self) -> Vec<u8> {
        let features = self.rank_features().into_iter();
        let rows = features.map(|(name, increase)| vec![name.to_owned(), increase.to_string()]);
        render_table(IMPORTANCE_HEADER, rows.collect())
    }

    fn render_instances(&self) -> Vec<u8> {
        let get_name = |solver: Option<usize>| {
            solver.and_then(|index| self.scenario.solvers().get(index)).cloned().unwrap_or_default()
        };
        let pairs = self.scenario.instances().iter().zip(&self.evaluation.outcomes);
        let rows = pairs.map(|(instance, outcome)| {
            vec![
                instance.name.clone(),
                get_name(Some(outcome.choice)),
                get_name(outcome.fastest),
                outcome.run.status.to_string(),
                outcome.run.par10(self.scenario.cutoff()).to_string(),
            ]
        });
        render_table(INSTANCES_HEADER, rows.collect())
    }

    fn render_solvers(&self) -> Vec<u8> {
        let solvers = self.scenario.solvers().iter().zip(self.scenario.par10s());
        let rows = solvers.zip(self.time_accuracy()).map(|((name, par10), accuracy)| {
            let values =
                [Some(par10), accuracy.pearson, Some(accuracy.rmse), Some(accuracy.coverage)];
            let fields = values.map(|value| value.map_or_else(String::new, |x| x.to_string()));
            [name.clone()].into_iter().chain(fields).collect()
        });
        render_table(SOLVERS_HEADER, rows.collect())
    }

    fn render_index(&self) -> String {
        let title = self.scenario.name().replace('&', "&amp;").replace('<', "&lt;");
        let summary = self.evaluation.to_string();
        format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
             <h1>{title}</h1>\n<pre>{summary}</pre>\n\
             <p>Tables: <a href=\"instances.csv\">instances</a>, <a href=\"solvers.csv\">solvers</a>, \
             <a href=\"importance.csv\">features</a>.</p>\n\
             <p><img src=\"cactus.svg\" alt=\"Instances solved within a time\"></p>\n\
             <p><img src=\"times.svg\" alt=\"Predicted and true run times\"></p>\n\
             <p><img src=\"confusion.svg\" alt=\"Fastest and chosen solvers\"></p>\n\
             <p><img src=\"importance.svg\" alt=\"Feature importance\"></p>\n"
        )
    }
}

fn render_table(header: &str, rows: Vec<Vec<String>>) -> Vec<u8> {
    csv::to_bytes(header.split(','), rows)
}
