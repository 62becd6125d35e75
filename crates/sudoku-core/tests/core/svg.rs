use sudoku_core::{Candidates, Cell, Digit, Link, Role, Svg, Unit};

use crate::arbitrary::{A, A_SOLVED, grid};

fn labels(svg: &Svg) -> usize {
    svg.to_string().matches("<text").count()
}

#[test]
fn each_digit_and_mark_is_drawn_once() {
    let (puzzle, marks) = (grid(A), Candidates::from_grid(&grid(A)));
    let open: usize = marks.sets().iter().map(|set| set.len()).sum();
    assert_eq!(labels(&Svg::new(&puzzle)), 24);
    assert_eq!(labels(&Svg::new(&puzzle).solved(&grid(A_SOLVED)).pencil_marks(&marks)), 81);
    let strike = |digit| Svg::new(&puzzle).pencil_marks(&marks).strike(Cell::new(0, 0), digit);
    assert_eq!(labels(&strike(Digit::new(5).unwrap())), open);
    assert_eq!(labels(&strike(Digit::new(7).unwrap())), open + 1);
}

#[test]
fn caption_is_escaped_and_wrapped() {
    let svg = Svg::new(&grid(A)).caption("</text><b>&\u{1}");
    assert!(svg.to_string().contains(">&lt;/text&gt;&lt;b&gt;&amp;\u{fffd}</text>"));
    let long = Svg::new(&grid(A)).caption(&"word ".repeat(30));
    assert_eq!(labels(&long), 24 + 3);
    assert!(long.size().1 > svg.size().1);
}

#[test]
fn invalid_cells_and_sizes_are_ignored() {
    let (plain, one) = (Svg::new(&grid(A)), Digit::new(1).unwrap());
    let (on, off) = (Cell::new(0, 0), Cell::new(9, 0));
    let odd = plain.clone().cell(off, Role::Focus).unit(Unit::Box(9), Role::Focus).strike(off, one);
    let odd = odd.candidate(on, Digit::new(10).unwrap(), Role::Pattern).width(f64::NAN);
    let odd = odd.link((on, one), (on, one), Link::Weak).at(f64::INFINITY, 0.0);
    assert_eq!(odd.to_string(), plain.to_string());
}

#[test]
fn origin_and_width_are_applied() {
    let svg = Svg::new(&grid(A)).at(10.0, 20.0).width(274.0);
    assert_eq!(svg.size(), (274.0, 274.0));
    assert!(svg.to_string().contains(r#"x="10" y="20" width="274.0" height="274.0""#));
}
