use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rl_puzzles::cube::{Cube, CubeError, Moves};

fn moves(text: &str) -> String {
    text.parse::<Moves>().unwrap().to_string()
}

#[test]
fn move_spellings_parse() {
    for text in ["R U' F2", "RU'F2", " R,  U’, F2' // a comment", "R1\tU3\nF'2", "(R U′) (F2)"]
    {
        assert_eq!(moves(text), "R U' F2", "{text}");
    }
    assert_eq!(moves("(R (U F)')2 R4"), "R F' U' R F' U'");
    assert_eq!(moves(""), "");
}

#[test]
fn groups_repeat_in_every_notation() {
    let suffixes = ["3", "x3", " x3", " x 3", "X3", "×3", "*3", " * 3", "^3", "3x", " 3x", " 3"];
    let texts = suffixes.map(|suffix| format!("F (R U){suffix} D"));
    let prefixed = ["3", "3x", "3 x ", "3*"].map(|prefix| format!("F {prefix}(R U) D"));
    for text in texts.iter().chain(&prefixed) {
        assert_eq!(moves(text), "F R U R U R U D", "{text}");
    }
    assert_eq!(moves("(R U)x2"), "R U R U");
    assert_eq!(moves("(R U)'x2"), "U' R' U' R'");
    assert_eq!("(R U R' U')x6".parse(), Ok(Cube::SOLVED));
    for (text, expected) in [("(R) x U", "R F"), ("(R) x2' U", "R D"), ("(R)2 x2 U", "R R D")] {
        assert_eq!(moves(text), expected, "{text}");
    }
}

#[test]
fn commutators_and_conjugates_expand() {
    for (text, expected) in [
        ("[R, U]", "R U R' U'"),
        ("[F R: U]", "F R U R' F'"),
        ("[F: [R, U]]", "F R U R' U' F'"),
        ("[F: R, U]", "F R U R' U' F'"),
        ("[[R: U], D]", "R U R' D R U' R' D'"),
        ("[R, U]'", "U R U' R'"),
        ("[R, U]2", "R U R' U' R U R' U'"),
        ("[(R, F), U]", "R F U F' R' U'"),
        ("[R U] [y] F", "R U R"),
    ] {
        assert_eq!(moves(text), expected, "{text}");
    }
    for text in ["[R, U, F]", "[R,]", "[, U]", "[R: U: F]", "[R, U: F]", "R: U", "(R: U)"] {
        assert!(matches!(text.parse::<Moves>(), Err(CubeError::Commutator { .. })), "{text}");
    }
}

#[test]
fn layer_counts_and_length_suffixes_are_checked() {
    assert_eq!(moves("2Rw U 2r' (2Fw2) 1R"), moves("Rw U r' Fw2 R"));
    assert_eq!(
        "U 3Rw".parse::<Moves>(),
        Err(CubeError::LayerCount { position: 3, layer_count: 3 })
    );
    for suffix in ["(3f)", "(3f*)", "(4q)", "(3)", "[3 HTM]", "(3 moves) // end", "(3f, 4q)"] {
        assert_eq!(moves(&format!("R U2 . F {suffix}")), "R U2 F", "{suffix}");
    }
    let expected = CubeError::LengthSuffix { position: 5, stated: 19, found: 2 };
    assert_eq!("R U (19f)".parse::<Moves>(), Err(expected));
}

#[test]
fn tokens_with_two_meanings_are_errors() {
    for text in ["(R U) x2", "(R U)x2'", "R U R' U' x6", "R U (x2)", "2R U", "[r] U", "(R) 2x (U)"]
    {
        assert!(matches!(text.parse::<Moves>(), Err(CubeError::Ambiguous { .. })), "{text}");
    }
}

#[test]
fn nesting_and_expansion_are_limited() {
    let nest = |open: &str, close: &str, depth| open.repeat(depth) + "R" + &close.repeat(depth);
    assert_eq!(moves(&nest("(", ")", Moves::MAX_NESTING)), "R");
    let position = Moves::MAX_NESTING + 1;
    assert_eq!(
        nest("(", ")", 1 << 20).parse::<Moves>(),
        Err(CubeError::NestingTooDeep { position })
    );
    for text in [nest("[", ", U]", 100), nest("999999(", ")999999", 5)] {
        assert!(matches!(text.parse::<Moves>(), Err(CubeError::TooManyMoves { .. })));
    }
}

#[test]
fn other_layers_become_face_turns() {
    assert_eq!(moves("x U y U z U"), "F F D");
    assert_eq!(moves("Rw U r'"), "L F L'");
    let same = |a: &str, b: &str| assert_eq!(a.parse::<Cube>(), b.parse(), "{a}");
    same("M2 E2 S2", "U2 D2 F2 B2 L2 R2");
    same("M", "R L' x'");
    same("E", "U D' y'");
    same("S", "F' B z");
    same("M2 U M2 U2 M2 U M2", "R2 U2 R U2 R2 U2 R2 U2 R U2 R2");
    same("x y2 z'", "");
}

#[test]
fn a_scramble_gives_the_cube_as_it_is_held_at_the_end() {
    for held in ["x", "y'", "z2 x", "Rw Uw2 M"] {
        let cube: Cube = format!("F D {held}").parse().unwrap();
        let further: Moves = "R U'".parse().unwrap();
        assert_eq!(format!("F D {held} R U'").parse(), Ok(cube.after(&further)));
    }
}

#[test]
fn errors_report_position() {
    let error = |text: &str| text.parse::<Moves>().unwrap_err();
    assert_eq!(error("R U’ Q"), CubeError::NotAMove { position: 6, found: 'Q' });
    assert_eq!(error("R 2"), CubeError::NotAMove { position: 3, found: '2' });
    assert_eq!(error("R''"), CubeError::NotAMove { position: 3, found: '\'' });
    assert_eq!(error("R (U"), CubeError::Bracket { position: 3 });
    assert_eq!(error("R U)"), CubeError::Bracket { position: 4 });
    assert_eq!(error("((R U)99999)99999"), CubeError::TooManyMoves { position: 12 });
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn any_text_is_a_cube_or_an_error(text in r"[URFDLBurwMxyf0-3'’×*()\[\]:./, ]{0,60}") {
        if let Ok(cube) = text.parse::<Cube>() {
            prop_assert_eq!(cube.to_string().parse(), Ok(cube));
        }
    }
}
