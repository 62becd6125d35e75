use std::ops::Range;

use experiment_kit::check_range;

use super::architecture::SequenceArchitecture;
use crate::data::dataset::Dataset;
use crate::error::{Error, check_condition, check_equal};

/// The target of one step, which defines its loss for the probabilities p.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target<'a> {
    /// One class: −ln p(class).
    Class(usize),
    /// Any class of the mask: −ln Σ p(class), over the classes that are `true`.
    AnyOf(&'a [bool]),
}

/// Sequences of steps, each with its one-hot inputs, a [`Target`] and a weight. Sequences may
/// differ in length, but every step has the same number of inputs that are 1.
///
/// ```
/// use neuro_evo::{SequenceArchitecture, Sequences, Target};
///
/// let mut batch = Sequences::new(&SequenceArchitecture::new(10, 2));
/// batch.push(&[0, 7], Target::Class(1), 1.0)?;
/// batch.push(&[3, 9], Target::Class(0), 0.5)?;
/// batch.end_sequence();
/// batch.push(&[1, 5], Target::AnyOf(&[true, false]), 1.0)?;
/// assert_eq!((batch.sequences(), batch.steps()), (2, 3));
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sequences {
    input_count: usize,
    pub(super) class_count: usize,
    pub(super) ones_per_step: usize,
    /// The indices of the inputs that are 1, for each step.
    pub(super) ones: Vec<u16>,
    /// The steps of each sequence. No range is empty.
    pub(super) spans: Vec<Range<usize>>,
    /// Whether the next step continues the last sequence.
    is_open: bool,
    /// For each step, which classes are correct.
    pub(super) target_masks: Vec<bool>,
    pub(super) weights: Vec<f32>,
}

impl Sequences {
    /// An empty batch for networks with the inputs and classes of `architecture`.
    #[must_use]
    pub fn new(architecture: &SequenceArchitecture) -> Self {
        let (input_count, class_count) = (architecture.inputs(), architecture.classes());
        let (ones_per_step, ones, spans, is_open, target_masks, weights) = Default::default();
        Self {
            input_count,
            class_count,
            ones_per_step,
            ones,
            spans,
            is_open,
            target_masks,
            weights,
        }
    }

    /// Appends a step to the current sequence. `inputs` lists the inputs that are 1, and `weight`
    /// multiplies the step's loss. A weight of 0 only updates the state. A negative weight makes
    /// the target less likely, as a policy gradient needs.
    ///
    /// # Errors
    /// `inputs` has another length than in step 0 or an index out of range, `target` has no valid
    /// class or a mask of the wrong length, or `weight` is not finite. The batch is then unchanged.
    pub fn push(&mut self, inputs: &[u16], target: Target<'_>, weight: f32) -> Result<(), Error> {
        let (step, class_count) = (self.steps(), self.class_count);
        let ones_per_step = if step == 0 { inputs.len() } else { self.ones_per_step };
        check_inputs(inputs, ones_per_step, self.input_count, step)?;
        let name = format_args!("steps[{step}].weight");
        check_condition(weight.is_finite(), &name, &weight, &"finite")?;
        check_range("classes", class_count, ..=Dataset::MAX_CLASSES)?;
        let name = format_args!("steps[{step}].target");
        match target {
            Target::Class(class) => {
                check_condition(
                    class < class_count,
                    &name,
                    &class,
                    &format_args!("in 0..{class_count}"),
                )?;
                self.target_masks.extend((0..class_count).map(|index| index == class));
            }
            Target::AnyOf(mask) => {
                check_equal("entries in the `target` mask", class_count, mask.len())?;
                check_condition(mask.contains(&true), &name, &"none", &"at least 1 class")?;
                self.target_masks.extend_from_slice(mask);
            }
        }
        self.weights.push(weight);
        self.ones.extend_from_slice(inputs);
        match self.spans.last_mut() {
            Some(span) if self.is_open => span.end += 1,
            _ => self.spans.push(step..step + 1),
        }
        (self.ones_per_step, self.is_open) = (ones_per_step, true);
        Ok(())
    }

    /// Makes the next step the first of a new sequence, with a zero state.
    pub fn end_sequence(&mut self) {
        self.is_open = false;
    }

    /// Empties the batch, and keeps its allocations.
    pub fn clear(&mut self) {
        self.ones.clear();
        self.spans.clear();
        self.target_masks.clear();
        self.weights.clear();
    }

    /// The number of sequences.
    #[must_use]
    pub fn sequences(&self) -> usize {
        self.spans.len()
    }

    /// The number of steps in all sequences.
    #[must_use]
    pub fn steps(&self) -> usize {
        self.weights.len()
    }

    pub(super) fn check(&self, architecture: &SequenceArchitecture) -> Result<(), Error> {
        check_equal("inputs in `batch`", architecture.inputs(), self.input_count)?;
        check_equal("classes in `batch`", architecture.classes(), self.class_count)?;
        if self.steps() == 0 { Err(Error::EmptyData) } else { Ok(()) }
    }
}

/// Checks that `inputs`, which is row `row`, has `expected` indices below `input_count`.
pub(super) fn check_inputs(
    inputs: &[u16],
    expected: usize,
    input_count: usize,
    row: usize,
) -> Result<(), Error> {
    if inputs.len() != expected {
        return Err(Error::Ragged { row, expected, found: inputs.len() });
    }
    let max_index = usize::from(inputs.iter().copied().max().ok_or(Error::EmptyData)?);
    let (name, range) = (format_args!("max(inputs[{row}])"), format_args!("in 0..{input_count}"));
    check_condition(max_index < input_count, &name, &max_index, &range)
}
