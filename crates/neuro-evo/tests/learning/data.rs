//! Groups, and conversions from ndarray's and linfa's types.

use neuro_evo::ndarray::{Array2, array};
use neuro_evo::statistics::Interval;
use neuro_evo::{Dataset, Error};

#[test]
fn rows_of_a_group_count_as_one_trial() {
    let data = crate::generate_rings(100, 1);
    assert_eq!(data.estimate_proportion(70, 100).unwrap(), Interval::proportion(70, 100).unwrap());
    let grouped = data.grouped(&Vec::from_iter((0..100).map(|row| row % 10))).unwrap();
    assert_eq!(grouped.estimate_proportion(70, 100).unwrap(), Interval::proportion(7, 10).unwrap());
}

#[test]
fn target_element_type_selects_labels_or_values() {
    let (inputs, rows) = (array![[1.0, 2.0], [3.0, 4.0]], [[1, 2], [3, 4]]);
    let classes = Dataset::classes(&rows, &[1, 0]).unwrap();
    assert_eq!(Dataset::from_arrays(&inputs, array![1, 0].view()).unwrap(), classes);
    assert_eq!(Dataset::from_arrays(&inputs, array![[true], [false]].view()).unwrap(), classes);
    let values = Dataset::values(&rows, &[[1, 3], [2, 4]]).unwrap();
    assert_eq!(Dataset::from_arrays(&inputs, inputs.t()).unwrap(), values);
}

#[test]
fn invalid_arrays_are_rejected() {
    let (inputs, labels) = (array![[1.0], [2.0]], array![0, 1]);
    let empty = Dataset::from_arrays(Array2::<f64>::zeros((2, 0)), labels.view());
    assert!(matches!(empty, Err(Error::EmptyData)));
    for (result, expected) in [
        (Dataset::from_arrays(array![[1.0], [1e300]], labels.view()), "input row 1, column 0"),
        (Dataset::from_arrays(&inputs, array![1, -1].view()), "at least 0, got -1"),
        (Dataset::from_arrays(&inputs, array![[0, 1]].view()), "expected 2 `labels`, got 1"),
        (Dataset::from_arrays(&inputs, array![[0, 1], [1, 0]].view()), "2 `labels`, got 4"),
        (Dataset::from_arrays(&inputs, array![[0.0, 1.0]].view()), "2 rows in `targets`, got 1"),
        (Dataset::from_arrays(&inputs, array![0.0, f32::NAN].view()), "target row 1, column 0"),
        (Dataset::from_arrays(&inputs, Array2::<f32>::zeros((2, 0)).view()), "`targets[0].len()`"),
        (Dataset::from_arrays(&inputs, labels.view()).unwrap().grouped(&[0]), "2 `keys`, got 1"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[cfg(feature = "linfa")]
#[test]
fn linfa_data_set_keeps_its_targets_and_weights() {
    let source = neuro_evo::linfa::Dataset::new(array![[1.0_f32], [2.0]], array![0.5, 1.5]);
    let expected = Dataset::values(&[[1], [2]], &[[0.5], [1.5]]).unwrap();
    assert_eq!(Dataset::try_from(&source.view()).unwrap(), expected);
    let weighted = source.with_weights(array![3.0, 0.0]);
    assert_eq!(Dataset::try_from(&weighted).unwrap(), expected.weighted(&[3, 0]).unwrap());
    assert!(Dataset::try_from(&weighted.with_weights(array![1.0])).is_err());
}
