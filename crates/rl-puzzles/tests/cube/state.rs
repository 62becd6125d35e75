use experiment_kit::Seed;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::RngExt;
use rl_puzzles::cube::{Cube, CubeError, Metric, Move, Moves, NearGoal};

pub(crate) fn scramble(seed: u64, length: usize) -> Moves {
    let mut rng = Seed(seed).rng();
    (0..length).map(|_| Move::ALL[rng.random_range(0..18)]).collect()
}

/// An oracle that shares no table with the crate. For each face, a clockwise turn cycles the strips
/// of three facelets around it.
fn apply_sticker_cycles(moves: &Moves) -> String {
    const STRIPS: [[[usize; 3]; 4]; 6] = [
        [[18, 19, 20], [36, 37, 38], [45, 46, 47], [9, 10, 11]],
        [[20, 23, 26], [2, 5, 8], [51, 48, 45], [29, 32, 35]],
        [[6, 7, 8], [9, 12, 15], [29, 28, 27], [44, 41, 38]],
        [[24, 25, 26], [15, 16, 17], [51, 52, 53], [42, 43, 44]],
        [[0, 3, 6], [18, 21, 24], [27, 30, 33], [53, 50, 47]],
        [[2, 1, 0], [36, 39, 42], [33, 34, 35], [17, 14, 11]],
    ];
    let mut facelets: Vec<char> = "URFDLB".chars().flat_map(|face| [face; 9]).collect();
    for turn in moves.iter() {
        let face = turn.face() as usize;
        let own = [[0, 2, 8, 6], [1, 5, 7, 3]].map(|cycle| cycle.map(|index| 9 * face + index));
        let around = [0, 1, 2].map(|index| STRIPS[face].map(|strip| strip[index]));
        for cycle in own.iter().chain(&around) {
            for _ in 0..turn.clockwise_quarters() {
                (1..4).for_each(|index| facelets.swap(cycle[0], cycle[index]));
            }
        }
    }
    facelets.into_iter().collect()
}

#[test]
fn counts_by_distance_are_the_known_ones() {
    let quarters = NearGoal::new(Metric::QuarterTurn, 6);
    assert_eq!(quarters.counts(), [1, 12, 114, 1068, 10011, 93840, 878_880]);
    assert_eq!(NearGoal::new(Metric::HalfTurn, 4).counts(), [1, 18, 243, 3240, 43239]);
    for seed in 0..100 {
        let cube = Cube::SOLVED.after(&scramble(seed, 3));
        let solution = quarters.solution(&cube).unwrap();
        assert!(cube.after(&solution).is_solved());
        assert_eq!(Some(solution.len()), quarters.distance(&cube));
    }
    assert_eq!(quarters.solution(&Cube::random(Seed(0))), None);
}

#[test]
fn moves_and_facelets_agree_with_sticker_cycles() {
    for seed in 0..200 {
        let moves = scramble(seed, 25);
        let cube = Cube::SOLVED.after(&moves);
        let facelets = apply_sticker_cycles(&moves);
        assert_eq!(cube.to_string(), facelets);
        assert_eq!(facelets.parse(), Ok(cube));
        assert_eq!(cube.inverse(), Cube::SOLVED.after(&moves.inverse()));
        assert_eq!(cube, Cube::SOLVED.after(&moves.simplified()));
        assert_eq!(moves.simplified().simplified(), moves.simplified());
        assert_eq!(moves.to_string().parse(), Ok(moves));
    }
}

#[test]
fn one_hot_inputs_spell_the_facelets() {
    let cube = Cube::random(Seed(1));
    let colour = |ones: &[f32]| {
        assert_eq!(ones.iter().sum::<f32>(), 1.0);
        b"URFDLB"[ones.iter().position(|&one| one == 1.0).unwrap()] as char
    };
    assert_eq!(cube.one_hot().chunks(6).map(colour).collect::<String>(), cube.to_string());
}

#[test]
fn random_cubes_show_every_colour_equally_often() {
    let mut counts = [0; Cube::ONE_HOT_INPUTS];
    for seed in 0..3000 {
        Cube::random(Seed(seed)).stickers().iter().for_each(|&one| counts[usize::from(one)] += 1);
    }
    let moving = counts.chunks(6).enumerate().filter(|(sticker, _)| sticker % 9 != 4);
    assert!(moving.flat_map(|(_, counts)| counts).all(|count| (410..590).contains(count)));
}

#[test]
fn any_colour_symbols_parse() {
    let cube = Cube::random(Seed(2));
    for colours in ["wrgyob", "FRDBLU", "012345", "⬜🟥🟩🟨🟧🟦"] {
        let colours: Vec<char> = colours.chars().collect();
        let stickers = cube.facelets().map(|face| colours[face as usize]);
        assert_eq!(String::from_iter(stickers).parse(), Ok(cube));
        let faces: Vec<String> = stickers.chunks(9).map(String::from_iter).collect();
        assert_eq!(faces.join(" ").parse(), Ok(cube));
    }
}

#[test]
fn an_impossible_cube_names_its_reason() {
    let error = |changes: &[(usize, char)]| {
        let mut stickers: Vec<char> = Cube::SOLVED.to_string().chars().collect();
        changes.iter().for_each(|&(index, colour)| stickers[index] = colour);
        String::from_iter(stickers).parse::<Cube>().unwrap_err()
    };
    assert_eq!(error(&[(8, 'F'), (9, 'U'), (20, 'R')]), CubeError::TwistedCorner);
    assert_eq!(error(&[(7, 'F'), (19, 'U')]), CubeError::FlippedEdge);
    assert_eq!(error(&[(10, 'F'), (19, 'R')]), CubeError::SwappedPieces);
    assert_eq!(
        error(&[(19, 'R'), (16, 'F')]),
        CubeError::RepeatedPiece { first: "UR", second: "UF" }
    );
    assert_eq!(
        error(&[(9, 'F'), (20, 'R')]),
        CubeError::NoSuchPiece { place: "URF", colours: "UFR".into() }
    );
    assert_eq!(error(&[(0, 'R')]), CubeError::ColourCount { colour: 'U', count: 8 });
    assert_eq!(error(&[(0, 'X')]), CubeError::UnknownColour { sticker: 1, found: 'X' });
    assert_eq!(error(&[(13, 'U')]), CubeError::RepeatedCentre('U'));
    assert_eq!(Cube::SOLVED.to_string()[1..].parse::<Cube>(), Err(CubeError::Length(53)));
}

#[test]
fn the_picture_has_nine_stickers_of_each_colour() {
    let svg = Cube::random(Seed(3)).to_svg();
    assert_eq!((svg.matches("<rect").count(), svg.matches("#ffd500").count()), (54, 9));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn simplification_preserves_the_cube_and_is_idempotent(indices in prop::collection::vec(0..18_usize, 0..40)) {
        let moves: Moves = indices.into_iter().map(|index| Move::ALL[index]).collect();
        let simplified = moves.simplified();
        prop_assert_eq!(apply_sticker_cycles(&simplified), apply_sticker_cycles(&moves));
        prop_assert!(simplified.windows(2).all(|pair| pair[0].face() != pair[1].face()));
        prop_assert_eq!(simplified.simplified(), simplified);
    }
}
