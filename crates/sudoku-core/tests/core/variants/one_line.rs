//! Killer lines, jigsaw layouts and Solo ids.

use sudoku_core::{AnyRecord, Format, ParseVariantError, Reader, Variant};

use super::{get_parse_error, parse_variant};

#[test]
fn both_killer_forms_read_the_same_cages() {
    let short = format!("A<3000000^`^,0000000j000000{}", "0".repeat(54));
    let expected = ".Cage~10~R1C1~R1C2~R2C1~R2C2.Cage~3~R1C3~R2C3.Cage~45~R2C4~R3C3";
    assert_eq!(parse_variant(&short), parse_variant(expected));

    let mut codes = [0; 81];
    for (code, indices) in
        [(10 * 256, &[0, 1, 9, 10][..]), (3 * 256 + 1, &[2, 11]), (45 * 256 + 2, &[12, 20])]
    {
        indices.iter().for_each(|&index| codes[index] = code);
    }
    let fields = codes.map(|code| format!("{code:04}:")).concat();
    assert_eq!(parse_variant(&format!("3x3::k:{fields}")), parse_variant(expected));
    let with_diagonals = parse_variant(&format!(".Diagonal~-1.Diagonal~1{expected}"));
    assert_eq!(parse_variant(&format!("3x3:d:k:{fields}")), with_diagonals);
}

#[test]
fn malformed_killers_name_the_cell() {
    let pad = |start: &str| format!("{start:0<81}");
    for (text, expected) in [
        (pad("3^"), r#"short killer at r1c2: expected a pointer to a cell of the grid, got "^""#),
        (
            pad("3><"),
            r#"short killer at r1c2: expected pointers that lead to a sum, without a cycle, got ">""#,
        ),
        (pad("3<") + "0", r#"short killer: expected 81 characters, got "82 characters""#),
        ("3x3::k:768:".into(), r#"SumoCue killer: expected 81 integers, got "1 integers""#),
        (
            format!("3x3::k:768:1024:{}", "0:".repeat(79)),
            r#"SumoCue killer at r1c2: expected the same sum as in the other cells of its cage, got "1024""#,
        ),
    ] {
        assert_eq!(get_parse_error(&text), expected);
    }
}

#[test]
fn jigsaw_layout_is_detected_only_after_givens() {
    let (layout, iss) = ("1112312233423444", ".Shape~4x4.NoBoxes.Jigsaw~0001201122312333");
    assert_eq!(Variant::parse_as(layout, Format::Jigsaw), Ok(parse_variant(iss)));
    let with_givens = parse_variant(&format!("1..............3{layout}"));
    assert_eq!(with_givens, parse_variant(&format!("{iss}.~R1C1_1~R4C4_3")));
    // A bare layout, a puzzle with its solution, and classic rows.
    for text in [
        layout,
        "1...............1234341221434321",
        ".A..B...C.......",
        ".R1.",
        "3x3:a1b",
        "https://example.org/?q=x",
    ] {
        assert!(
            matches!(text.parse::<Variant>(), Err(ParseVariantError::UnknownFormat(_))),
            "{text}"
        );
    }
}

#[test]
fn solo_ids_read_regions_diagonals_and_cages() {
    for (id, iss) in [
        ("2x2xr2db:1_2m4", ".Shape~4x4.~R1C1_1~R1C2_2~R4C4_4.Diagonal~-1.Diagonal~1"),
        ("2x3x:zj", ".Shape~6x6.Diagonal~-1.Diagonal~1"),
        ("4j:p,b__b__bc___c_", ".Shape~4x4.NoBoxes.Jigsaw~0001201122312333"),
        (
            "2x2k:p,b__b__bc___c_,10b10_10h10b",
            ".Shape~4x4.Cage~10~R1C1~R1C2~R1C3~R2C2.Cage~10~R1C4~R2C3~R2C4~R3C4\
             .Cage~10~R2C1~R3C1~R3C2~R4C1.Cage~10~R3C3~R4C2~R4C3~R4C4",
        ),
    ] {
        assert_eq!(parse_variant(id), parse_variant(iss), "{id}");
    }
    assert!(Variant::parse_as("2x2:1o", Format::Solo).unwrap().is_classic());
    assert_eq!(
        get_parse_error("3x3k#123"),
        "unsupported rule: Solo random seed; use the id with a `:`"
    );
    assert_eq!(
        get_parse_error("2x2x:1p"),
        r#"Solo grid: expected one value or blank for each cell, got "1p""#
    );
    assert_eq!(
        get_parse_error("4j:p,b_b"),
        r#"Solo blocks: expected runs that cover each edge once, got "b_b""#
    );
}

#[test]
fn commas_of_a_killer_or_solo_id_do_not_make_a_table() {
    let solo = format!("2x3k:zj,{},{}", "_".repeat(61), ["1_2_3_4_5_6"; 6].join("_"));
    for text in [format!("{:0<81}", "A<3000000^`^,0000000j"), solo] {
        let record = Reader::new(text.as_bytes()).with_variants().next().unwrap().unwrap();
        let AnyRecord::Variant(record) = record else { panic!("{text}") };
        assert_eq!(record.into_variant(), parse_variant(&text));
    }
}
