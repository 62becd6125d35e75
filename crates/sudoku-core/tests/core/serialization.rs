use serde_json::{from_str, from_value, json, to_value};
use sudoku_core::{Candidates, Cell, Digit, Grid, Shape, Symmetry, Unit};

use crate::arbitrary::{A, grid, puzzle, rng, shapes};

#[test]
fn values_read_back() {
    for shape in shapes(16) {
        let clues = puzzle(shape, 0.4, 1);
        let symmetry = Symmetry::random(shape, &mut rng(shape.side() as u64));
        let all = (Candidates::from_grid(&clues), clues, symmetry, Cell::new(1, 2), Unit::Box(3));
        assert_eq!(from_value(to_value(&all).unwrap()).ok(), Some(all));
    }
    let plain = to_value((grid(A), Shape::NINE, Cell::new(1, 2), Unit::Box(3))).unwrap();
    assert_eq!(plain, json!([A, "3x3", {"row": 1, "column": 2}, {"box": 3}]));
}

#[test]
fn invalid_values_are_rejected() {
    assert!(from_str::<Digit>("0").is_err() && from_str::<Shape>("\"1x9\"").is_err());
    assert!(from_value::<Grid>(json!(A[1..])).is_err());
    assert!(from_value::<Candidates>(json!({"boxes": "2x2", "cells": vec![[5]; 16]})).is_err());
    for (rows, legal) in [([3, 2, 0, 1], true), ([0, 2, 1, 3], false), ([0, 0, 2, 3], false)] {
        let mut value = to_value(Symmetry::identity(Shape::new(2, 2).unwrap())).unwrap();
        value["rows"] = json!(rows);
        assert_eq!(from_value::<Symmetry>(value).is_ok(), legal);
    }
}
