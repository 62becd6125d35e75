//! Weight tying: the parameters in one orbit of a symmetry group share one free parameter.

use experiment_kit::check_range;

use super::layers::{Stage, count_parameters};
use crate::error::{Error, check_condition, check_equal};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tying {
    /// The index of each parameter's free parameter. Indices ascend by first occurrence.
    pub(crate) free_indices: Vec<u32>,
    pub(crate) free_count: usize,
}

impl Tying {
    /// Each symmetry is a permutation of the inputs, then one of each stage's units.
    pub(crate) fn new(stages: &[Stage], symmetries: &[Vec<Vec<usize>>]) -> Result<Self, Error> {
        for (index, symmetry) in symmetries.iter().enumerate() {
            check_symmetry(stages, symmetry, index)?;
        }
        let mut free_indices = vec![u32::MAX; count_parameters(stages)];
        let (mut free_count, mut pending) = (0, Vec::new());
        for (index, stage) in stages.iter().enumerate() {
            // A stage's parameters are one matrix: input rows, the bias row, then recurrent rows.
            let permute_matrix = |symmetry: &Vec<Vec<usize>>| {
                let shift = |offset: usize| symmetry[index + 1].iter().map(move |&u| u + offset);
                let rows = symmetry[index].iter().copied().chain([stage.input_count]);
                let columns = (0..stage.width).step_by(stage.unit_count).flat_map(shift);
                (rows.chain(shift(stage.input_count + 1)).collect(), columns.collect())
            };
            let permutations: Vec<(Vec<_>, Vec<_>)> =
                symmetries.iter().map(permute_matrix).collect();
            let matrix = &mut free_indices[stage.weights.start..stage.recurrent_weights.end];
            for start in 0..matrix.len() {
                if matrix[start] != u32::MAX {
                    continue;
                }
                matrix[start] = free_count;
                pending.push((start / stage.width, start % stage.width));
                while let Some((row, column)) = pending.pop() {
                    for (rows, columns) in &permutations {
                        let entry = &mut matrix[rows[row] * stage.width + columns[column]];
                        if std::mem::replace(entry, free_count) != free_count {
                            pending.push((rows[row], columns[column]));
                        }
                    }
                }
                free_count += 1;
            }
        }
        Ok(Self { free_indices, free_count: free_count as usize })
    }

    /// `first_indices` has, for each parameter, the index of the first parameter in its orbit.
    pub(crate) fn from_first_indices(first_indices: &[u32]) -> Result<Self, Error> {
        let (mut free_indices, mut free_count) = (Vec::new(), 0);
        for (index, &first) in (0..).zip(first_indices) {
            check_range("leaders[i]", first, 0..=index)?;
            free_indices.push(free_indices.get(first as usize).copied().unwrap_or(free_count));
            free_count += u32::from(first == index);
        }
        Ok(Self { free_indices, free_count: free_count as usize })
    }

    /// The first of `values` in each orbit.
    pub(crate) fn select_free<T: Copy + Default>(&self, values: &[T]) -> Vec<T> {
        let mut free = vec![T::default(); self.free_count];
        let pairs = self.free_indices.iter().zip(values).rev();
        pairs.for_each(|(&index, &value)| free[index as usize] = value);
        free
    }

    /// Overwrites `values` with each parameter's entry of `free`.
    pub(crate) fn expand_free<T: Copy>(&self, free: &[T], values: &mut Vec<T>) {
        values.clear();
        values.extend(self.free_indices.iter().map(|&index| free[index as usize]));
    }

    /// Overwrites `free_gradient` with the sum of `gradient` over each orbit.
    pub(crate) fn sum_gradient(&self, gradient: &[f32], free_gradient: &mut Vec<f32>) {
        free_gradient.clear();
        free_gradient.resize(self.free_count, 0.0);
        let pairs = self.free_indices.iter().zip(gradient);
        pairs.for_each(|(&index, value)| free_gradient[index as usize] += value);
    }
}

fn check_symmetry(stages: &[Stage], symmetry: &[Vec<usize>], index: usize) -> Result<(), Error> {
    check_equal("permutations in each of `symmetries`", stages.len() + 1, symmetry.len())?;
    let sizes = [stages[0].input_count].into_iter().chain(stages.iter().map(|s| s.unit_count));
    for (layer, (permutation, size)) in symmetry.iter().zip(sizes).enumerate() {
        let name = format_args!("symmetries[{index}][{layer}]");
        let value = format_args!("{permutation:?}");
        let mut sorted = permutation.clone();
        sorted.sort_unstable();
        let expected = format_args!("a permutation of 0..{size}");
        check_condition(sorted.into_iter().eq(0..size), &name, &value, &expected)?;
        if layer > 0 && stages[layer - 1].has_shortcut {
            let expected = "the permutation of the residual layer's inputs";
            check_condition(*permutation == symmetry[layer - 2], &name, &value, &expected)?;
        }
    }
    Ok(())
}
