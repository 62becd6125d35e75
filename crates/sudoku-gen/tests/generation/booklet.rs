use sudoku_gen::{Booklet, Paper};

use crate::{create_builder, generate_checked};

#[test]
fn booklet_contains_each_puzzle_and_escapes_text() {
    let mut booklet = Booklet::new("<script>A & B").paper(Paper::Letter).per_page(4);
    for puzzle in generate_checked(create_builder(), 13) {
        booklet.push_labelled(puzzle, "</span>");
    }
    let html = booklet.to_string();
    assert_eq!(html.matches("<svg").count(), 26);
    assert_eq!(html.matches("<section>").count(), 4 + 2);
    assert_eq!(html.matches("<b>13</b> <span>&lt;/span&gt;").count(), 2);
    assert!(
        html.contains("size: letter")
            && html.contains("&lt;script&gt;A &amp; B")
            && !html.contains("<script")
    );
}
