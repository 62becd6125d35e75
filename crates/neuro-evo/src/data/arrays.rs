use ndarray::{ArrayBase, ArrayView2, Data, Ix2};

/// A matrix with one row per example: an ndarray array or view in any memory order, a linfa data
/// set, or a reference to one of these.
pub trait AsMatrix {
    /// `f32`, `f64`, or an integer of up to 32 bits. Networks compute in `f32`.
    type Element: Copy + Into<f64>;

    /// A view of the matrix.
    fn as_matrix(&self) -> ArrayView2<'_, Self::Element>;
}

impl<S: Data<Elem: Copy + Into<f64>>> AsMatrix for ArrayBase<S, Ix2> {
    type Element = S::Elem;

    fn as_matrix(&self) -> ArrayView2<'_, S::Elem> {
        self.view()
    }
}

impl<M: AsMatrix> AsMatrix for &M {
    type Element = M::Element;

    fn as_matrix(&self) -> ArrayView2<'_, M::Element> {
        M::as_matrix(self)
    }
}

/// The element type of an array of targets. Integers and `bool` are class labels, and floats are
/// target values.
pub trait TargetElement: Copy {
    /// Whether the element is a class label.
    const IS_LABEL: bool;

    /// The label or the value.
    fn to_f64(self) -> f64;
}

macro_rules! impl_target_element {
    ($is_label:literal: $($element:ty $(as $number:ty)?),*) => {$(
        impl TargetElement for $element {
            const IS_LABEL: bool = $is_label;

            fn to_f64(self) -> f64 {
                self $(as $number)? as f64
            }
        }
    )*};
}

impl_target_element!(true: bool as u8, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
impl_target_element!(false: f32, f64);

/// Appends `matrix` to `values` in row-major order.
pub(crate) fn append_rows<T: Copy + Into<f64>>(matrix: ArrayView2<T>, values: &mut Vec<f32>) {
    let convert = |&value: &T| value.into() as f32;
    match matrix.as_slice() {
        Some(slice) => values.extend(slice.iter().map(convert)),
        None => matrix.iter().for_each(|value| values.push(convert(value))),
    }
}
