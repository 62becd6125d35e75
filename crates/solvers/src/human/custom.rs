use super::{Position, Step};

/// A technique of your own, for [`TechniqueSolver::then`](super::TechniqueSolver::then).
///
/// ```
/// use solvers::human::{Candidate, CustomTechnique, Position, Step, Technique, TechniqueSolver};
///
/// /// Tries each candidate, and removes one that singles alone refute.
/// struct Trial;
///
/// impl CustomTechnique for Trial {
///     fn first_step(&self, position: &Position) -> Option<Step> {
///         let singles = TechniqueSolver::new(Technique::SINGLES);
///         let fails = |&candidate: &Candidate| {
///             let mut trial = position.clone();
///             trial.place(candidate);
///             singles.close(&mut trial);
///             trial.contradiction().is_some()
///         };
///         let wrong = position.all_candidates().find(fails)?;
///         let sentence = format!("{} in {} leads nowhere.", wrong.digit, wrong.cell);
///         Some(Step::custom("trial", sentence).eliminate(wrong).build())
///     }
/// }
///
/// let puzzle = "..3584......76.....4...3...79.1.6............465.78.1..7..39.6.......5.8....4.1..";
/// let solver = TechniqueSolver::new(Technique::SINGLES).then(Trial);
/// let explanation = solver.explain(&puzzle.parse()?)?;
/// assert!(explanation.is_solved());
/// assert!(explanation.steps().iter().any(|step| step.name() == "trial"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait CustomTechnique: Send + Sync {
    /// The simplest step at `position`, if there is one. The solver passes over a step that would
    /// change nothing, and trusts that any other is sound.
    fn first_step(&self, position: &Position) -> Option<Step>;

    /// Whether the technique is sound only in a puzzle with exactly one solution. If so, the
    /// solver establishes that before it asks for a step.
    fn needs_uniqueness(&self) -> bool {
        false
    }
}
