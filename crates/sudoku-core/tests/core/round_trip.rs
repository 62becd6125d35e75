//! Whatever is written reads back.

use sudoku_core::{Alphabet, Candidates, Cell, DigitSet, Format, Grid, Reader, Shape, Writer};

use crate::arbitrary::{A, grid, puzzle, shapes};

const GRID_FORMATS: [Format; 6] =
    [Format::Line, Format::Block, Format::Boxed, Format::Numbers, Format::Csv, Format::MiniZinc];
const ALPHABETS: [Alphabet; 4] =
    [Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters, Alphabet::Decimal];

fn write_grids(grids: &[Grid], format: Format, alphabet: Alphabet) -> String {
    let mut writer = Writer::new(Vec::new(), format).alphabet(alphabet);
    grids.iter().for_each(|grid| writer.write(grid).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn assert_reads_back(grids: &[Grid], format: Format, alphabet: Alphabet) {
    let text = write_grids(grids, format, alphabet);
    let read: Vec<_> = Reader::new(text.as_bytes()).map(|r| r.map(|r| r.into_grid())).collect();
    let error = read.iter().find_map(|grid| grid.as_ref().err().map(ToString::to_string));
    let same = read.iter().map(|grid| grid.as_ref().ok()).eq(grids.iter().map(Some));
    assert!(same, "{format}, {alphabet}, {}: {error:?}\n{text:.600}", grids[0].shape());
}

fn large_shapes() -> [Shape; 8] {
    [(7, 7), (8, 8), (9, 9), (10, 10), (11, 11), (8, 16), (64, 2), (2, 41)]
        .map(|(rows, columns)| Shape::new(rows, columns).unwrap())
}

#[test]
fn grids_read_back_in_every_format_shape_and_alphabet() {
    for (seed, shape) in (0..).zip(shapes(36).into_iter().chain(large_shapes())) {
        let grids = [0.4, 1.0, 0.03, 0.0].map(|density| puzzle(shape, density, seed));
        for format in GRID_FORMATS {
            let uses_symbols = matches!(format, Format::Line | Format::Block | Format::Boxed);
            let used =
                |a: &Alphabet| *a == Alphabet::Decimal || uses_symbols && a.covers(shape.side());
            for alphabet in ALPHABETS.into_iter().filter(used) {
                grids.chunks(1).for_each(|one| assert_reads_back(one, format, alphabet));
                assert_reads_back(&grids, format, alphabet);
            }
        }
    }
}

#[test]
fn shapes_may_change_within_a_file() {
    let mut grids: Vec<_> = (0..).zip(shapes(16)).map(|(seed, s)| puzzle(s, 0.5, seed)).collect();
    for _ in 0..3 {
        GRID_FORMATS
            .iter()
            .for_each(|&format| assert_reads_back(&grids, format, Alphabet::FromOne));
        grids.rotate_left(7);
    }
}

#[test]
fn ordinary_puzzles_are_written_with_no_comment() {
    for side in [4, 6, 8, 9, 12, 16, 25, 36, 64, 81, 100] {
        let grids = [puzzle(Shape::from_side(side).unwrap(), 0.5, 1)];
        for format in GRID_FORMATS {
            assert!(
                !write_grids(&grids, format, Alphabet::FromOne).contains('#'),
                "{side} {format}"
            );
        }
    }
}

#[test]
fn pencil_marks_read_back() {
    for (seed, shape) in (0..).zip(shapes(26).into_iter().chain([large_shapes()[0]])) {
        for density in [0.0, 0.3, 0.8] {
            let mut marks = Candidates::from_grid(&puzzle(shape, density, seed));
            marks
                .set(Cell::new(1, 1), DigitSet::from_bits(if seed % 2 == 0 { 0 } else { 5 }))
                .unwrap();
            for format in [Format::Candidates, Format::Line, Format::Csv] {
                let text = marks.to_text(format);
                let read = text.parse::<Candidates>();
                assert!(
                    read.as_ref() == Ok(&marks),
                    "{shape} {format}: {:?}\n{text:.600}",
                    read.err()
                );
            }
        }
    }
}

#[test]
fn display_reads_back() {
    for (seed, shape) in (0..).zip(shapes(36).into_iter().chain(large_shapes())) {
        for grid in [0.0, 0.03, 0.4, 1.0].map(|density| puzzle(shape, density, seed)) {
            assert_eq!(grid.to_string().parse().as_ref(), Ok(&grid));
            assert_eq!(format!("{grid:#}").parse().as_ref(), Ok(&grid));
        }
    }
    assert_eq!(format!("{0} {0:?}", grid(A)), format!("{A} Grid({A})"));
}

#[test]
fn a_solvers_table_reads_back_with_its_boxes() {
    for shape in shapes(16) {
        let solution = puzzle(shape, 1.0, 3);
        let mut table = b"index,status,solution\n0,invalid,\n1,solved,".to_vec();
        solution.write_field(&mut table);
        let read: Vec<_> = Reader::new(&table[..]).map(|r| r.ok().map(|r| r.into_grid())).collect();
        let [None, Some(read)] = &read[..] else { panic!("{shape}: {read:?}") };
        assert_eq!((read.values(), read.validate()), (solution.values(), Ok(())));
    }
}

#[test]
fn a_skipped_record_keeps_its_row() {
    let mut writer = Writer::new(Vec::new(), Format::Csv);
    writer.skip().and_then(|()| writer.write(&grid(A))).unwrap();
    assert_eq!(writer.finish().unwrap(), format!("index,side,puzzle\n0,,\n1,9,{A}\n").as_bytes());
}

#[test]
fn formats_refuse_what_they_cannot_hold() {
    let mut writer = Writer::new(Vec::new(), Format::Dimacs);
    writer.write(&grid(A)).unwrap();
    assert!(writer.write(&grid(A)).unwrap_err().to_string().contains("one puzzle"));
    assert!(Reader::new(&writer.finish().unwrap()[..]).single().is_err());
    let marks = Candidates::from_grid(&grid(A));
    assert!(Writer::new(Vec::new(), Format::MiniZinc).write_candidates(&marks).is_err());
}
