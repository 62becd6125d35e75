use sudoku_gen::{Budget, Generator, Grade, Seed};

use crate::create_builder;
use crate::golden::list_requests;

#[test]
fn item_is_independent_of_batch_and_thread_count() {
    for (name, request) in list_requests() {
        let (generator, budget) = (request.build().unwrap(), Budget::unlimited());
        let end = if generator.block_size() > 1 { 150 } else { 8 };
        let alone: Vec<_> =
            (3..end).map(|index| generator.generate(Seed(2), index, &budget)).collect();
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let run: Vec<_> = pool
                .install(|| sudoku_gen::puzzles(&generator, Seed(2), 3..end, &budget).collect());
            assert_eq!(run, alone, "{name}");
        }
    }
}

#[test]
fn step_limit_fails_same_items_in_batch() {
    let (generator, budget) =
        (create_builder().grade(Grade::Expert).build().unwrap(), Budget::unlimited().steps(70));
    let alone: Vec<_> = (0..100).map(|index| generator.generate(Seed(2), index, &budget)).collect();
    assert!(alone.iter().any(Result::is_ok) && alone.iter().any(Result::is_err));
    assert_eq!(generator.generate_block(Seed(2), 0..100, &budget), alone);
}
