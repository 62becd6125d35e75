use std::ops::Bound::{Excluded, Included};

use experiment_kit::{check_positive, check_range, find_by_name, format_unknown_name};

#[test]
fn range_error_names_parameter_range_and_value() {
    for (result, expected) in [
        (check_range("k", 5, 0..5), "`k` must be in 0..5, got 5"),
        (check_range("k", 0, 1..), "`k` must be at least 1, got 0"),
        (check_range("p", f64::NAN, 0.0..=1.0), "`p` must be in 0..=1, got NaN"),
        (
            check_range("p", 0.0, (Excluded(0.0), Included(1.0))),
            "`p` must be greater than 0 and at most 1, got 0",
        ),
        (check_positive("p", f64::INFINITY), "`p` must be finite and greater than 0, got inf"),
    ] {
        assert_eq!(result.unwrap_err().to_string(), expected);
    }
    assert_eq!(check_range("k", 5, 0..=5).and(check_positive("p", 1e-300)), Ok(()));
}

#[test]
fn unknown_name_lists_valid_names() {
    assert_eq!(find_by_name("x", ["x-wing"], |name| *name), None);
    let message = format_unknown_name("grade", "x", ["a", "b"]);
    assert_eq!(message, "unknown grade \"x\"; expected one of: a, b");
}
