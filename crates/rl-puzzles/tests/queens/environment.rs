use rl_puzzles::queens::{Placed, Queens};
use rl_puzzles::{Environment, QLearning, QTable, Saved, Seed, queens};

use crate::{UNLIMITED, attack};

fn count_solutions(queens: &Queens, placed: &Placed) -> usize {
    let rows = || placed.rows().iter().map(|&row| usize::from(row)).enumerate();
    let safe = |&row: &usize| rows().all(|queen| !attack(queen, (placed.rows().len(), row)));
    assert!(queens.legal_actions(placed).eq((0..queens.action_count()).filter(safe)));
    let after = |row| count_solutions(queens, &queens.apply(placed, row));
    usize::from(queens.is_goal(placed)) + queens.legal_actions(placed).map(after).sum::<usize>()
}

#[test]
fn the_rules_give_the_known_numbers_of_solutions() {
    let count = |n| count_solutions(&Queens::new(n).unwrap(), &Placed::NONE);
    assert_eq!((0..10).map(count).collect::<Vec<_>>(), [1, 1, 0, 0, 2, 10, 4, 40, 92, 352]);
}

#[test]
fn largest_board_reaches_goal() {
    let (largest, solution) = (Queens::new(128).unwrap(), queens::solve(128).unwrap().unwrap());
    let rows: Vec<_> = solution.queens().map(|(_, row)| row).collect();
    let end = largest.replay(&Placed::NONE, &rows).unwrap();
    assert!(largest.is_goal(&end) && largest.legal_actions(&end).next().is_none());
    assert_eq!(largest.board(&end), Ok(solution));
    assert!(Queens::new(129).is_err());
}

#[test]
fn q_learning_finds_the_papers_values_and_saves_them() {
    let learner = QLearning::new().discount(0.9).exploration(1.0).seed(Seed(3));
    let table = learner.fit(&Queens::new(6).unwrap(), &UNLIMITED).unwrap().table;
    // Rows 1 to 4 lead to all six queens, and the corners to five.
    for (value, queens) in table.values(&Placed::NONE).unwrap().iter().zip([5, 6, 6, 6, 6, 5]) {
        assert!((value - 10.0 * (1.0 - 0.9_f32.powi(queens))).abs() < 1e-4);
    }
    let text = table.to_saved_string().unwrap();
    assert_eq!(QTable::from_saved_str(&text).unwrap(), table);
    let edited = QTable::<Placed>::from_saved_str(&text.replace("[0,2]", "[0,1]"));
    assert!(edited.unwrap_err().to_string().contains("attack each other"));
}
