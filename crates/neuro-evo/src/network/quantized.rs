//! Prediction in 8-bit integers.

use experiment_kit::check_range;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::model::Network;
use crate::error::{Error, check_condition, check_equal, check_finite};
use crate::kernels::activation::Activation;
use crate::kernels::integer_product::{
    BLOCK_ROWS, MAX_INPUT, PANEL_WIDTH, get_weight_index, multiply,
};
use crate::kernels::one_hot::{OneHot, add_rows};
use crate::kernels::transcendental::ROUNDING_BIAS;
use crate::stack::passes::{CHUNK_ROWS, Inputs, Passes};

/// Rows per pass through all layers, which keeps them in the L1 cache.
const INTEGER_CHUNK_ROWS: usize = 8 * BLOCK_ROWS;

/// A network rounded to 8-bit weights, for searches that need millions of predictions. It is
/// several times as fast, has a relative error of about 1%, and is bit-identical on every CPU.
///
/// The network takes [`OneHot`] inputs, and has ReLU in every layer but the last, which is linear.
///
/// ```
/// use neuro_evo::Activation::{Linear, Relu};
/// use neuro_evo::{Architecture, Network, OneHot, Quantized, Seed};
///
/// let network = Network::new(&Architecture::new(3).dense(64, Relu).dense(1, Linear), Seed(0))?;
/// let peaks = Quantized::peaks(&network, OneHot::new(&[0, 1, 2], 1)?)?;
/// let mut output = [0.0];
/// Quantized::new(&network, &peaks)?.predict(OneHot::new(&[1], 1)?, &mut output)?;
/// assert!((output[0] - network.predict_row(&[0.0, 1.0, 0.0])?[0]).abs() < 0.01);
/// # Ok::<(), neuro_evo::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Quantized {
    input_count: usize,
    output_count: usize,
    stages: Vec<IntegerStage>,
}

/// output = sum · factor + bias + shortcut · earlier output, in units of the output's scale.
#[derive(Clone, Debug)]
struct IntegerStage {
    weights: Vec<i8>,
    factors: Vec<f32>,
    biases: Vec<f32>,
    /// Empty unless this ends a residual layer.
    shortcuts: Vec<f32>,
}

impl Quantized {
    /// With more ones in a row, their sum might not fit 16 bits.
    pub const MAX_ONES: usize = 256;

    /// The maximum output of each hidden unit over the `typical` inputs, for [`new`](Self::new). Save
    /// them with the network if results must not depend on the CPU.
    ///
    /// # Errors
    /// An index in `typical` is not below `network.inputs()`, or `network` scales its inputs or
    /// starts with a residual layer.
    pub fn peaks(network: &Network, typical: OneHot) -> Result<Vec<f32>, Error> {
        network.check_one_hot(typical)?;
        let hidden = &network.stack.stages[..network.stack.stages.len() - 1];
        let mut peaks: Vec<Vec<f32>> =
            hidden.iter().map(|stage| vec![0.0; stage.unit_count]).collect();
        let mut passes = Passes::default();
        for chunk in typical.chunks(CHUNK_ROWS) {
            passes.forward(&network.stack, Inputs::OneHot(chunk).into(), &mut []);
            for (index, peaks) in peaks.iter_mut().enumerate() {
                for row in passes.get_outputs(index).chunks_exact(peaks.len()) {
                    peaks.iter_mut().zip(row).for_each(|(peak, &y)| *peak = peak.max(y));
                }
            }
        }
        Ok(peaks.concat())
    }

    /// Quantizes `network`. A hidden unit's output saturates at its [peak](Self::peaks).
    ///
    /// # Errors
    /// `network` is not of the kind described above, or `peaks` is not one finite value for each
    /// hidden unit.
    pub fn new(network: &Network, peaks: &[f32]) -> Result<Self, Error> {
        network.check_one_hot(OneHot::new(&[], 1)?)?;
        let stack = &network.stack;
        let hidden = stack.stages.iter().rev().skip(1).map(|stage| stage.unit_count).sum();
        check_equal("`peaks`", hidden, peaks.len())?;
        check_finite("peak", peaks, 0, 1)?;
        // The quantization scale of the inputs, then of each stage's outputs.
        let mut scales = vec![vec![1.0; network.inputs()]];
        let (mut peaks, mut stages) = (peaks.iter(), Vec::new());
        for (index, stage) in stack.stages.iter().enumerate() {
            let is_last = index + 1 == stack.stages.len();
            let expected = if is_last { Activation::Linear } else { Activation::Relu };
            let activation = stage.get_activation();
            check_condition(activation == expected, &"activation", &activation, &expected)?;
            let scale = |peak: Option<&f32>| peak.map_or(1.0, |peak| peak.max(1e-6) / MAX_INPUT);
            scales.push((0..stage.unit_count).map(|_| scale(peaks.next())).collect());

            let [weights, bias] = [&stage.weights, &stage.bias].map(|r| stack.get_parameters(r));
            let (input_scales, output_scales) = (&scales[index], &scales[index + 1]);
            let units = stage.unit_count.next_multiple_of(PANEL_WIDTH);
            let inputs =
                stage.input_count.next_multiple_of(if index == 0 { 1 } else { PANEL_WIDTH });
            // A longer sum could overflow an `i32`.
            check_range("layer.inputs", inputs, 1..=1 << 17)?;
            let scaled = || weights.chunks_exact(stage.unit_count).zip(input_scales);
            let mut factors = vec![f32::MIN_POSITIVE; units];
            for (row, scale) in scaled() {
                for (factor, weight) in factors.iter_mut().zip(row) {
                    *factor = factor.max((weight * scale).abs() / 127.0);
                }
            }
            let mut rounded = vec![0; inputs * units];
            for (input, (row, scale)) in scaled().enumerate() {
                for (unit, (weight, factor)) in row.iter().zip(&factors).enumerate() {
                    let target = if index == 0 {
                        input * units + unit
                    } else {
                        get_weight_index(input, unit, inputs)
                    };
                    rounded[target] = (weight * scale / factor + ROUNDING_BIAS).to_bits() as i8;
                }
            }
            let rescale = |values: &[f32]| {
                let values = values.iter().zip(output_scales).map(|(value, scale)| value / scale);
                values.chain(std::iter::repeat(0.0)).take(units).collect()
            };
            let shortcuts = if stage.has_shortcut { rescale(&scales[index - 1]) } else { vec![] };
            let (factors, biases) = (rescale(&factors), rescale(bias));
            stages.push(IntegerStage { weights: rounded, factors, biases, shortcuts });
        }
        Ok(Self { input_count: network.inputs(), output_count: network.outputs(), stages })
    }

    /// Overwrites `outputs` with a row for each row of `inputs`.
    ///
    /// # Errors
    /// An index in `inputs` is out of range, a row has more than [`MAX_ONES`](Self::MAX_ONES), or
    /// `outputs.len()` is not the number of rows times the number of outputs.
    pub fn predict(&self, inputs: OneHot, outputs: &mut [f32]) -> Result<(), Error> {
        inputs.check(self.input_count)?;
        check_range("per_row", inputs.per_row, 1..=Self::MAX_ONES)?;
        check_equal("values in `outputs`", inputs.rows() * self.output_count, outputs.len())?;
        dispatch!(Level::new(), simd => self.predict_with(simd, inputs, outputs));
        Ok(())
    }

    #[inline(always)]
    fn predict_with<S: Simd>(&self, simd: S, inputs: OneHot, outputs: &mut [f32]) {
        let max_width = self.stages.iter().map(|stage| stage.factors.len()).max().unwrap_or(0);
        let size = max_width * INTEGER_CHUNK_ROWS.min(inputs.rows().next_multiple_of(BLOCK_ROWS));
        let (mut sums, mut short_sums) = (vec![0; size], vec![0_i16; max_width]);
        // The outputs of the two previous stages, and of the current one.
        let [mut earlier, mut last, mut next] = [vec![0; size], vec![0; size], vec![0; size]];
        let output_chunks = outputs.chunks_mut(INTEGER_CHUNK_ROWS * self.output_count);
        for (chunk, outputs) in inputs.chunks(INTEGER_CHUNK_ROWS).zip(output_chunks) {
            let (rows, mut width) = (chunk.rows().next_multiple_of(BLOCK_ROWS), 0);
            for (index, stage) in self.stages.iter().enumerate() {
                let units = stage.factors.len();
                let sums = &mut sums[..rows * units];
                if index == 0 {
                    for (ones, sums) in chunk.iter_rows().zip(sums.chunks_exact_mut(units)) {
                        short_sums.fill(0);
                        add_rows::<i8, i16, 192, PANEL_WIDTH>(
                            ones,
                            &stage.weights,
                            &mut short_sums[..units],
                            // It cannot overflow, and a check would prevent vectorization.
                            |sum, weight| sum.wrapping_add(weight.into()),
                        );
                        for (sum, &short) in sums.iter_mut().zip(&short_sums) {
                            *sum = short.into();
                        }
                    }
                } else {
                    multiply(simd, &last[..rows * width], &stage.weights, sums, width);
                }
                if index + 1 == self.stages.len() {
                    stage.write_outputs(sums, outputs, self.output_count);
                } else {
                    stage.apply_relu(sums, &earlier, &mut next);
                    (earlier, last, next, width) = (last, next, earlier, units);
                }
            }
        }
    }
}

impl IntegerStage {
    #[inline(always)]
    fn apply_relu(&self, sums: &[i32], earlier: &[u8], outputs: &mut [u8]) {
        let units = self.factors.len();
        let rows = sums.chunks_exact(units).zip(earlier.chunks_exact(units));
        for ((sums, earlier), outputs) in rows.zip(outputs.chunks_exact_mut(units)) {
            let terms = outputs.iter_mut().zip(sums).zip(self.factors.iter().zip(&self.biases));
            if self.shortcuts.is_empty() {
                for ((output, &sum), (factor, bias)) in terms {
                    *output = quantize_output(sum as f32 * factor + bias);
                }
            } else {
                for (((output, &sum), (factor, bias)), (shortcut, &earlier)) in
                    terms.zip(self.shortcuts.iter().zip(earlier))
                {
                    *output =
                        quantize_output(sum as f32 * factor + bias + shortcut * f32::from(earlier));
                }
            }
        }
    }

    #[inline(always)]
    fn write_outputs(&self, sums: &[i32], outputs: &mut [f32], width: usize) {
        let rows = sums.chunks_exact(self.factors.len());
        for (sums, outputs) in rows.zip(outputs.chunks_exact_mut(width)) {
            let terms = outputs.iter_mut().zip(sums).zip(self.factors.iter().zip(&self.biases));
            for ((output, &sum), (factor, bias)) in terms {
                *output = sum as f32 * factor + bias;
            }
        }
    }
}

#[inline(always)]
fn quantize_output(value: f32) -> u8 {
    let value = if value > 0.0 { value } else { 0.0 };
    let value = if value < MAX_INPUT { value } else { MAX_INPUT };
    (value + ROUNDING_BIAS).to_bits() as u8
}

#[cfg(test)]
mod tests {
    use experiment_kit::Seed;
    use rand::RngExt;

    use super::*;
    use crate::Activation::{Linear, Relu, Tanh};
    use crate::Architecture;

    #[test]
    fn outputs_match_the_f32_network() {
        let layers = Architecture::new(50).dense(230, Relu).residual(33, Relu).dense(70, Relu);
        let mut network = Network::new(&layers.dense(5, Linear), Seed(1)).unwrap();
        let mut rng = Seed(2).rng();
        network.stack.parameters.iter_mut().for_each(|x| *x += rng.random_range(-0.05..0.05));
        let ones: Vec<u16> = (0..7 * 101).map(|_| rng.random_range(0..50)).collect();
        let inputs = OneHot::new(&ones, 7).unwrap();
        let quantized = Quantized::new(&network, &Quantized::peaks(&network, inputs).unwrap());
        let mut outputs = vec![f32::NAN; 5 * 101];
        quantized.unwrap().predict(inputs, &mut outputs).unwrap();

        for (ones, actual) in ones.chunks(7).zip(outputs.chunks(5)) {
            let mut row = [0.0; 50];
            ones.iter().for_each(|&one| row[usize::from(one)] += 1.0);
            let exact = network.predict_row(&row).unwrap();
            assert!(
                exact.iter().zip(actual).all(|(a, b)| (a - b).abs() < 0.02),
                "{exact:?} {actual:?}"
            );
        }
        assert!(outputs.iter().any(|y| y.abs() > 0.4));
    }

    #[test]
    fn invalid_arguments_are_rejected() {
        let network = |hidden| {
            Network::new(&Architecture::new(2).dense(1, hidden).dense(1, Linear), Seed(0)).unwrap()
        };
        assert!(Quantized::new(&network(Tanh), &[1.0]).is_err());
        assert!(Quantized::new(&network(Relu), &[]).is_err());
        let quantized = Quantized::new(&network(Relu), &[1.0]).unwrap();
        let predict = |ones: &[u16]| quantized.predict(OneHot::new(ones, ones.len())?, &mut [0.0]);
        assert!(predict(&[1]).is_ok() && predict(&[2]).is_err() && predict(&[0; 257]).is_err());
    }
}
