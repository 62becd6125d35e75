//! Any bytes, read as a document of cubes, as moves and as a cube.

#![no_main]

use rl_puzzles::cube::{Cube, Moves, read_cubes};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let line_count = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
    for record in read_cubes(bytes).unwrap_or_default() {
        assert!((1..=line_count).contains(&record.line));
        match record.cube {
            Ok(cube) => assert_eq!(cube.to_string().parse(), Ok(cube)),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
    let Ok(text) = str::from_utf8(bytes) else { return };
    if let Ok(moves) = text.parse::<Moves>().map_err(|error| error.to_string()) {
        let cube = Cube::SOLVED.after(&moves);
        assert_eq!(Cube::SOLVED.after(&moves.simplified()), cube);
        assert!(cube.after(&moves.inverse()).is_solved());
        // A slice move is two face turns, so written out they may pass the limit.
        if moves.iter().count() <= Moves::MAX_PARSED {
            assert_eq!(moves.to_string().parse::<Moves>().unwrap(), moves);
        }
    }
    for result in [text.parse(), Cube::from_facelets(text)] {
        if let Ok(cube) = result.map_err(|error| error.to_string()) {
            assert_eq!(Cube::from_facelets(&cube.to_string()).unwrap(), cube);
            assert_eq!(cube.inverse().inverse(), cube);
        }
    }
});
