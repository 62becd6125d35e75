use rl_puzzles::queens::{Method, PaperLearner};

use crate::{UNLIMITED, attack, attempt, summary};

#[test]
fn backtracking_gives_all_of_table_1() {
    let tested = [26, 15, 171, 42, 876, 333, 975, 517, 3066, 1365, 26_495, 20_280, 3_992_510];
    for (n, tested) in (4..=15).chain([20]).zip(tested) {
        assert_eq!(
            attempt(Method::Backtracking, n, 0, &UNLIMITED).squares_tested,
            tested,
            "n = {n}"
        );
    }
}

/// The textbook loop, which counts as it goes and stops at `limit` placements.
fn run_reference_backtracking(
    n: usize,
    rows: &mut Vec<usize>,
    counts: &mut (u64, u64),
    limit: u64,
) -> bool {
    if rows.len() == n || counts.0 == limit {
        return true;
    }
    (0..n).any(|row| {
        counts.1 += 1;
        let square = (rows.len(), row);
        if rows.iter().copied().enumerate().any(|queen| attack(queen, square)) {
            return false;
        }
        counts.0 += 1;
        rows.push(row);
        run_reference_backtracking(n, rows, counts, limit) || rows.pop().is_none()
    })
}

#[test]
fn backtracking_counts_as_the_textbook_loop_does_across_word_boundaries() {
    for n in (0..18).chain([63, 64, 65, 127, 128, 129, 200]) {
        let (mut rows, mut counts) = (Vec::new(), (0, 0));
        run_reference_backtracking(n, &mut rows, &mut counts, 3000);
        let found = attempt(Method::Backtracking, n, 0, &UNLIMITED.steps(3000));
        assert_eq!(found.placements, counts.0, "n = {n}");
        match found.solution() {
            Some(board) => {
                assert!(board.queens().eq(rows.into_iter().enumerate()));
                assert_eq!(found.squares_tested, counts.1, "n = {n}");
            }
            // Having given up, it has also been charged for the dead ends before its next queen.
            None => assert!((counts.1..=counts.1 + 9 * n as u64).contains(&found.squares_tested)),
        }
    }
}

#[test]
fn figure_1_cost_matches_paper() {
    let ten = summary(Method::Paper, 10, 2000, &UNLIMITED);
    assert!((ten.mean_episodes / 22.0 - 1.0).abs() < 0.1, "{ten:?}");
    assert!((ten.mean_placements / 143.0 - 1.0).abs() < 0.15, "{ten:?}");
    let twenty = summary(Method::Paper, 20, 300, &UNLIMITED);
    assert!((twenty.mean_placements / 7007.0 - 1.0).abs() < 0.2, "{twenty:?}");
}

/// The paper's last cell reads "Goal".
const TABLE_2: &str = "\
4.095 4.686 4.095 4.095 4.686 5.695 6.126 5.695 5.695 4.686
5.217 4.686 5.217 5.217 5.695 5.217 5.217 3.439 4.095 5.217
4.686 4.686 4.686 4.095 4.686 4.095 3.439 5.217 4.686 0.000
3.439 4.686 4.095 4.095 4.095 3.439 4.095 4.095 4.095 4.095
3.439 3.439 3.439 1.900 2.710 0.000 3.439 2.710 4.095 0.000
1.900 1.000 3.439 2.710 1.900 1.000 1.000 2.710 2.710 2.710
0.000 1.000 1.000 0.000 1.900 2.710 1.900 1.900 0.000 1.900
1.000 1.000 1.000 1.900 1.000 0.000 1.000 0.000 0.000 0.000
1.000 0.000 0.000 0.000 0.000 0.000 0.000 0.000 0.000 0.000
0.000 0.000 0.000 0.000 0.000 0.000 0.000 0.000 0.000 0.000";

#[test]
fn the_q_table_has_every_cell_of_table_2() {
    let table = PaperLearner::table_2().q_table().concat();
    let cells = table.iter().map(|value| format!("{value:.3}"));
    assert_eq!(cells.collect::<Vec<_>>(), TABLE_2.split_whitespace().collect::<Vec<_>>());
    assert!(PaperLearner::new(10).unwrap().play(10).is_err());
}
