//! The errors of `RulesBuilder::build`.

use std::sync::Arc;

use sudoku_core::{
    Constraint, Edge, Format, IndexingKind, Regions, Rules, RulesBuilder, RulesError, Shape,
};

use super::arbitrary::Divisible;
use super::{build_variant, parse_cell, parse_cells, parse_pair};

fn get_error(builder: RulesBuilder) -> String {
    builder.build().unwrap_err().to_string()
}

#[test]
fn invalid_constraints_are_named_with_their_index_and_cells() {
    use Constraint::*;
    let dot = WhiteDot { cells: parse_pair("11 12"), difference: 1 };
    for (constraint, expected) in [
        (
            Cage { cells: parse_cells("11 12 11"), sum: Some(5) },
            "(killer cage at r1c1, r1c2, r1c1): r1c1 is listed twice",
        ),
        (
            Thermometer { cells: vec![] },
            "(thermometer): the number of cells must be in 1..=1024, got 0",
        ),
        (
            Quadruple { top_left: parse_cell("15"), digits: vec![1] },
            "(quadruple at r1c5, r1c6, r2c5, r2c6): r1c6 is outside a grid of side 5",
        ),
        (
            And(vec![Modular { cells: parse_cells("11 12"), modulus: 0 }]),
            "(modular line at r1c1, r1c2): `modulus` must be in 1..=5, got 0",
        ),
        (
            XSum { edge: Edge::Top, index: 5, sum: 3 },
            "(X-sum at r1c6, r2c6, r3c6, r4c6, r5c6): `index` must be in 0..=4, got 5",
        ),
        (
            Sum { terms: vec![(parse_cell("11"), i32::MIN)], total: 0 },
            "(sum at r1c1): each coefficient must be in -10000..=10000, got -2147483648",
        ),
        (Windoku, "(windoku): it requires a side that is not prime"),
        (
            Entropic { cells: parse_cells("11 12") },
            "(entropic line at r1c1, r1c2): it requires a side that is a multiple of 3",
        ),
        (
            Indexing { kind: IndexingKind::Box, cells: parse_cells("11") },
            "(box indexing at r1c1): it requires `regions` that are boxes",
        ),
        (
            Or(vec![dot]),
            "(white dot at r1c1, r1c2): it requires a position outside `Or`, because the rules \
             have its negative constraint",
        ),
        (
            Custom(Arc::new(Divisible(parse_cells("66")))),
            "(divisible sum at r6c6): r6c6 is outside a grid of side 5",
        ),
        (
            (0..33).fold(AntiKing, |inner, _| Or(vec![inner])),
            "(or): the depth of groups must be in 0..=32, got 33",
        ),
    ] {
        let negative = NegativeKropki { differences: vec![1], ratios: vec![] };
        let builder = Rules::builder(5).constraints([negative, constraint]);
        assert_eq!(get_error(builder), format!("constraint 1 {expected}"));
    }
}

#[test]
fn invalid_sides_and_regions_are_refused() {
    for side in [0, 3, 17, 25, usize::MAX] {
        assert_eq!(Rules::builder(side).build(), Err(RulesError::Side(side)));
    }
    let build_jigsaw = |regions: &[&str]| {
        Rules::builder(4).regions(Regions::Jigsaw(regions.iter().map(|r| parse_cells(r)).collect()))
    };
    assert_eq!(
        get_error(build_jigsaw(&["11 12 13"])),
        "region 0 (r1c1, r1c2, r1c3): the number of cells must be in 4..=4, got 3"
    );
    assert_eq!(
        get_error(build_jigsaw(&["11 12 13 21", "21 22 23 24"])),
        "region 1 (r2c1, r2c2, r2c3, r2c4): r2c1 is listed twice"
    );
    assert_eq!(
        get_error(Rules::builder(6).regions(Regions::Boxes(Shape::NINE))),
        "`regions` are the boxes of a grid 9x9 with 3x3 boxes, but `side` is 6"
    );
}

#[test]
fn large_custom_constraint_is_refused_by_every_writer() {
    let custom = Divisible(parse_cells("11 12 13 14 15 16 17 18 19 21 22 23 24 25 26 27 28 29"));
    let puzzle = build_variant(9, [Constraint::Custom(Arc::new(custom))]);
    let describe = |format| puzzle.to_text(format).unwrap_err().to_string();
    assert_eq!(describe(Format::Iss), "the format iss cannot express constraint 0 (divisible sum)");
    assert_eq!(
        describe(Format::Dimacs),
        "the CNF encoding exceeds the size limit of 33554432 at constraint 0 (divisible sum)"
    );
    assert!(describe(Format::Line).starts_with("variants cannot be written in the format line"));
}

#[test]
#[cfg(feature = "serde")]
fn serialized_form_is_pinned_and_validated() {
    let json = r#"{"side":4,"regions":{"boxes":"2x2"},"constraints":["anti_king",{"cage":{"cells":[{"row":0,"column":3}],"sum":3}}]}"#;
    let cage = Constraint::Cage { cells: parse_cells("14"), sum: Some(3) };
    let puzzle = build_variant(4, [Constraint::AntiKing, cage]);
    assert_eq!(serde_json::to_string(puzzle.rules()).unwrap(), json);
    let error = serde_json::from_str::<Rules>(&json.replace("\"column\":3", "\"column\":4"));
    assert!(error.unwrap_err().to_string().starts_with("constraint 1 (killer cage at r1c5)"));
}
