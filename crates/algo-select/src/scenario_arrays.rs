//! Scenarios from ndarray views and linfa data sets.

use linfa::DatasetBase;
use linfa::dataset::AsMultiTargets;
use ndarray::{ArrayBase, ArrayView2, Data, Ix2};

use crate::arrays::{check_unweighted, convert_to_rows};
use crate::{Error, Instance, Run, Scenario};

impl Scenario {
    /// Adds an instance for each row of `features`. `times` has the same rows, and the seconds of
    /// each solver in its columns; a time at or above the cutoff, or infinite, is a timeout. An
    /// instance is named by its index in the scenario.
    ///
    /// ```
    /// use algo_select::Scenario;
    /// use algo_select::ndarray::array;
    /// use algo_select::selectors::{Pairwise, Policy, Selector};
    ///
    /// let lengths = array![[8.0], [9.0], [1e5], [1e6]];
    /// let times = array![[0.1, 0.3], [0.1, 0.3], [10.0, 1.0], [10.0, 2.0]];
    /// let mut scenario = Scenario::new("sorting", 10.0, ["insertion", "merge"], ["length"])?;
    /// scenario.push_arrays(lengths.view(), times.view())?;
    /// let selector = Pairwise::default().fit(&scenario)?;
    /// assert_eq!(selector.best_array(array![[1e6]].view())?, array![1]);
    /// # Ok::<(), algo_select::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `features` and `times` differ in their number of rows, a time is NaN, or as for
    /// [`push`](Self::push). The scenario is then unchanged.
    pub fn push_arrays(
        &mut self,
        features: ArrayView2<f64>,
        times: ArrayView2<f64>,
    ) -> Result<(), Error> {
        let mut extended = self.clone();
        extended.push_rows(convert_to_rows(features), convert_to_rows(times))?;
        *self = extended;
        Ok(())
    }

    /// The scenario of a linfa data set whose records are features and whose targets are run times,
    /// as in [`push_arrays`](Self::push_arrays). Its feature and target names name the features and
    /// the solvers; without them, the column indices do.
    ///
    /// # Errors
    /// If the sample weights of `dataset` differ, and as for [`new`](Self::new) and `push_arrays`.
    pub fn from_dataset<D, T>(
        name: impl Into<String>,
        cutoff: f64,
        dataset: &DatasetBase<ArrayBase<D, Ix2>, T>,
    ) -> Result<Self, Error>
    where
        D: Data<Elem: Copy + Into<f64>>,
        T: AsMultiTargets<Elem: Copy + Into<f64>>,
    {
        check_unweighted(&dataset.weights)?;
        let (features, times) = (dataset.records.view(), dataset.targets.as_targets());
        let get_names = |names: &[String], count: usize| match names {
            [] => (0..count).map(|index| index.to_string()).collect(),
            names => names.to_vec(),
        };
        let solver_names = get_names(dataset.target_names(), times.ncols());
        let feature_names = get_names(dataset.feature_names(), features.ncols());
        let mut scenario = Self::new(name, cutoff, solver_names, feature_names)?;
        scenario.push_rows(convert_to_rows(features), convert_to_rows(times))?;
        Ok(scenario)
    }

    fn push_rows(&mut self, features: Vec<Vec<f64>>, times: Vec<Vec<f64>>) -> Result<(), Error> {
        Error::check_length("rows in `times`", features.len(), times.len())?;
        let cutoff = self.cutoff();
        let create_run = |time| if time >= cutoff { Run::timeout(cutoff) } else { Run::ok(time) };
        for (features, times) in features.into_iter().zip(times) {
            let runs = times.into_iter().map(create_run).collect();
            self.push(Instance::new(self.instances().len().to_string(), features, runs))?;
        }
        Ok(())
    }
}
