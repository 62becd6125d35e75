use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use experiment_kit::{BatchedMeter, Budget, Shard, SharedMeter, Stop};
use proptest::prelude::*;

proptest! {
    #![proptest_config(crate::create_config())]

    #[test]
    fn batched_meter_matches_plain_meter(
        limit in 0..200_u64,
        interval in prop_oneof![0..50_u64, Just(u64::MAX)],
        check_period in 1..20_u64,
    ) {
        let budget = Budget::unlimited().steps(limit);
        let (mut batched, mut plain) = (BatchedMeter::new(&budget, interval), budget.start());
        for step in 0..limit + 3 {
            if step < limit && step % check_period == 0 {
                prop_assert_eq!(batched.check(), Ok(()));
            }
            prop_assert_eq!(batched.step(), plain.spend(1));
        }
        prop_assert_eq!(batched.steps(), limit);
    }

    #[test]
    fn shards_partition_items(item_count in 0..500_u64, shard_count in 1..40_u32) {
        let shards = (0..shard_count).map(|index| Shard::new(index, shard_count).unwrap());
        prop_assert!(shards.flat_map(|shard| shard.range(item_count)).eq(0..item_count));
    }
}

#[test]
fn batched_meter_polls_cancel_flag_after_interval() {
    let flag = Arc::new(AtomicBool::new(false));
    let mut meter = BatchedMeter::new(&Budget::unlimited().cancel(flag.clone()), 10);
    assert_eq!(meter.step(), Ok(()));
    flag.store(true, Ordering::Relaxed);
    assert_eq!(meter.check(), Err(Stop::Cancelled));
    assert_eq!((0..100).take_while(|_| meter.step().is_ok()).count(), 10);
}

#[test]
fn shared_meter_counts_steps_of_all_threads() {
    let meter = SharedMeter::new(&Budget::unlimited().steps(100));
    let count_steps = || (0..100).filter(|_| meter.spend(1).is_ok()).count();
    let total = std::thread::scope(|scope| {
        let other = scope.spawn(count_steps);
        count_steps() + other.join().unwrap()
    });
    assert_eq!(total, 100);
    assert_eq!(meter.remaining_time_budget().err(), Some(Stop::Steps));
}

#[test]
fn remaining_budgets_subtract_elapsed_time_and_spent_steps() {
    let timeout = Duration::from_secs(3600);
    let mut meter = Budget::unlimited().steps(10).time(timeout).start();
    meter.spend(4).unwrap();
    std::thread::sleep(Duration::from_millis(2));
    assert_eq!(meter.remaining_budget().step_limit(), Some(6));
    assert_eq!(meter.remaining_time_budget().step_limit(), Some(10));
    assert!(meter.remaining_time_budget().time_limit().unwrap() < timeout);
}
