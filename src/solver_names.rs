use solvers::Solver;

/// The solver called `name`: `learned`, or any that [`solvers::by_name`] knows.
///
/// # Errors
/// If this build has no solver called `name`.
pub fn solver_by_name(name: &str) -> anyhow::Result<Box<dyn Solver>> {
    match name {
        #[cfg(feature = "selection")]
        "learned" => Ok(Box::new(algo_select::sudoku::Learned::default())),
        #[cfg(not(feature = "selection"))]
        "learned" => anyhow::bail!("the solver \"learned\" needs --features selection"),
        _ => solvers::by_name(name).map_err(|unknown| anyhow::anyhow!("{unknown}, learned")),
    }
}
