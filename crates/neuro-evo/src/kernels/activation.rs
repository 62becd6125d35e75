use experiment_kit::{format_unknown_name, impl_name_traits};
use fearless_simd::{Level, dispatch};
use serde::{Deserialize, Serialize};

use super::transcendental::{exp, exp_m1, ln_1p};

const SELU_SCALE: f32 = 1.050_701;
const SELU_SCALED_ALPHA: f32 = 1.758_099_3;

/// A layer's activation function. The definitions are those of Keras 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Activation {
    /// max(x, 0)
    Relu,
    /// x above 0, and eˣ − 1 below
    Elu,
    /// 1.0507 x above 0, and 1.7581 (eˣ − 1) below
    Selu,
    /// tanh x
    Tanh,
    /// 1 / (1 + e⁻ˣ)
    Sigmoid,
    /// 0.2 x + 0.5, clamped to 0..=1
    HardSigmoid,
    /// ln(1 + eˣ)
    Softplus,
    /// x / (1 + |x|)
    Softsign,
    /// x
    Linear,
    /// eˣ over its sum for the layer: a probability for each class
    Softmax,
}

impl Activation {
    /// Every activation, in the order of declaration.
    pub const ALL: [Self; 10] = {
        use Activation::*;
        [Relu, Elu, Selu, Tanh, Sigmoid, HardSigmoid, Softplus, Softsign, Linear, Softmax]
    };
    /// The nine element-wise functions, which are those of Mullin's search.
    pub const ELEMENTWISE: [Self; 9] = *Self::ALL.first_chunk().unwrap();

    /// The name that Keras uses, which `Display` writes and `FromStr` parses.
    #[must_use]
    pub fn name(self) -> &'static str {
        let names = "relu elu selu tanh sigmoid hard_sigmoid softplus softsign linear softmax";
        names.split(' ').nth(self as usize).unwrap_or_default()
    }

    /// Activates rows of `width` values in place. NaN propagates, so divergence is detected.
    pub(crate) fn apply(self, values: &mut [f32], width: usize) {
        dispatch!(Level::new(), _simd => self.apply_inlined(values, width));
    }

    /// Converts `gradient` from the outputs to the pre-activations. Every derivative is a function
    /// of the output, so the pre-activations are not stored.
    pub(crate) fn backpropagate(self, outputs: &[f32], gradient: &mut [f32], width: usize) {
        dispatch!(Level::new(), _simd => self.backpropagate_inlined(outputs, gradient, width));
    }

    #[inline(always)]
    fn apply_inlined(self, values: &mut [f32], width: usize) {
        // A macro, since a closure might not be inlined and would lose the target features.
        macro_rules! map_values {
            ($x:ident => $output:expr) => {
                for value in values.iter_mut() {
                    let $x = *value;
                    *value = $output;
                }
            };
        }
        match self {
            Self::Relu => map_values!(x => if x < 0.0 { 0.0 } else { x }),
            Self::Elu => map_values!(x => if x < 0.0 { exp_m1(x) } else { x }),
            Self::Selu => {
                map_values!(x => if x < 0.0 { SELU_SCALED_ALPHA * exp_m1(x) } else { SELU_SCALE * x });
            }
            Self::Tanh => map_values!(x => {
                let e = exp_m1(-2.0 * x.abs());
                (e / (e + 2.0)).copysign(x)
            }),
            Self::Sigmoid => map_values!(x => 1.0 / (1.0 + exp(-x))),
            Self::HardSigmoid => map_values!(x => (0.2 * x + 0.5).clamp(0.0, 1.0)),
            Self::Softplus => map_values!(x => ln_1p(exp(-x.abs())) + x.max(0.0)),
            Self::Softsign => map_values!(x => x / (1.0 + x.abs())),
            Self::Linear => {}
            Self::Softmax => {
                for row in values.chunks_exact_mut(width) {
                    let max = row.iter().fold(f32::MIN, |a, &b| if b > a { b } else { a });
                    row.iter_mut().for_each(|x| *x -= max);
                }
                map_values!(x => exp(x));
                for row in values.chunks_exact_mut(width) {
                    let normalizer = row.iter().sum::<f32>().recip();
                    row.iter_mut().for_each(|x| *x *= normalizer);
                }
            }
        }
    }

    #[inline(always)]
    fn backpropagate_inlined(self, outputs: &[f32], gradient: &mut [f32], width: usize) {
        macro_rules! scale_by {
            ($y:ident => $derivative:expr) => {
                for (gradient, &$y) in gradient.iter_mut().zip(outputs) {
                    *gradient *= $derivative;
                }
            };
        }
        match self {
            Self::Relu => scale_by!(y => if y > 0.0 { 1.0 } else { 0.0 }),
            Self::Elu => scale_by!(y => if y < 0.0 { y + 1.0 } else { 1.0 }),
            Self::Selu => scale_by!(y => if y < 0.0 { y + SELU_SCALED_ALPHA } else { SELU_SCALE }),
            Self::Tanh => scale_by!(y => 1.0 - y * y),
            Self::Sigmoid => scale_by!(y => y * (1.0 - y)),
            Self::HardSigmoid => scale_by!(y => if (y > 0.0) & (y < 1.0) { 0.2 } else { 0.0 }),
            Self::Softplus => scale_by!(y => -exp_m1(-y)),
            Self::Softsign => scale_by!(y => (1.0 - y.abs()) * (1.0 - y.abs())),
            Self::Linear => {}
            Self::Softmax => {
                for (row, ys) in gradient.chunks_exact_mut(width).zip(outputs.chunks_exact(width)) {
                    let mean: f32 = row.iter().zip(ys).map(|(g, y)| g * y).sum();
                    row.iter_mut().zip(ys).for_each(|(g, y)| *g = y * (*g - mean));
                }
            }
        }
    }
}

/// A name that is not an [`Activation`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", format_unknown_name("activation", .0, Activation::ALL))]
pub struct UnknownActivation(pub String);

impl_name_traits!(Activation, UnknownActivation, UnknownActivation);

#[cfg(test)]
mod tests {
    use super::*;

    fn compute_reference(activation: Activation, x: f64) -> f64 {
        match activation {
            Activation::Relu => x.max(0.0),
            Activation::Elu => x.max(0.0) + x.min(0.0).exp_m1(),
            Activation::Selu => 1.050_700_987 * (x.max(0.0) + 1.673_263_242 * x.min(0.0).exp_m1()),
            Activation::Tanh => x.tanh(),
            Activation::Sigmoid => 1.0 / (1.0 + (-x).exp()),
            Activation::HardSigmoid => (0.2 * x + 0.5).clamp(0.0, 1.0),
            Activation::Softplus => x.max(0.0) + (-x.abs()).exp().ln_1p(),
            Activation::Softsign => x / (1.0 + x.abs()),
            Activation::Linear => x,
            Activation::Softmax => unreachable!(),
        }
    }

    #[test]
    fn outputs_match_the_definitions() {
        let steps = (-3000..3000).map(|step| step as f32 / 29.0);
        let inputs: Vec<f32> = steps.chain([1e-9, -1e-9, 1e30, -1e30]).collect();
        for activation in Activation::ELEMENTWISE {
            let mut outputs = inputs.clone();
            activation.apply(&mut outputs, 1);
            for (&x, &y) in inputs.iter().zip(&outputs) {
                let exact = compute_reference(activation, x.into());
                let tolerance = if activation == Activation::HardSigmoid { 1e-7 } else { 1e-25 };
                let is_close = (f64::from(y) - exact).abs() <= 1e-6 * exact.abs() + tolerance;
                assert!(is_close, "{activation}({x}) is {y}, not {exact}");
            }
        }
    }

    #[test]
    fn softmax_does_not_overflow() {
        let mut rows = [1000.0, 1000.0 + 3.0_f32.ln(), -1e30, 0.0];
        Activation::Softmax.apply(&mut rows, 2);
        for (actual, expected) in rows.into_iter().zip([0.25, 0.75, 0.0, 1.0]) {
            assert!((actual - expected).abs() < 1e-4, "{rows:?}");
        }
    }

    #[test]
    fn nan_propagates() {
        for activation in Activation::ALL {
            let mut values = [f32::NAN; 40];
            activation.apply(&mut values, 4);
            assert!(values.iter().all(|value| value.is_nan()), "{activation}");
        }
    }
}
