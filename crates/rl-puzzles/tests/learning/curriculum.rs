use rl_puzzles::{Curriculum, Saved, Seed};

#[test]
fn promotion_counts_only_current_level_trials() {
    let mut curriculum = Curriculum::new(3..=4).unwrap().promote_at(0.7, 10).unwrap();
    let mut window = |level, successes| {
        (0..10).for_each(|trial| _ = curriculum.record(level, trial < successes));
        (curriculum.level(), curriculum.is_complete())
    };
    assert_eq!(window(3, 6), (3, false));
    assert_eq!(window(3, 7), (4, false));
    assert_eq!(window(3, 10), (4, false));
    assert_eq!(window(4, 10), (4, true));
}

#[test]
fn draws_review_earlier_levels_at_the_stated_rate() {
    let mut curriculum = Curriculum::new(1..=9).unwrap().promote_at(0.0, 1).unwrap();
    (1..5).for_each(|level| assert!(curriculum.record(level, false)));
    let (curriculum, mut rng) = (curriculum.review(0.2).unwrap(), Seed(0).rng());
    let mut counts = [0_i32; 10];
    (0..10_000).for_each(|_| counts[curriculum.draw(&mut rng)] += 1);
    for (count, expected) in counts.into_iter().zip([0, 500, 500, 500, 500, 8000, 0, 0, 0, 0]) {
        assert!((count - expected).abs() <= expected / 6, "{counts:?}");
    }
}

#[test]
fn invalid_settings_and_corrupt_files_are_rejected() {
    let curriculum = || Curriculum::new(1..=5).unwrap();
    assert!(Curriculum::new(std::ops::RangeInclusive::new(2, 1)).is_err());
    assert!(curriculum().promote_at(80.0, 10).is_err() && curriculum().promote_at(0.5, 0).is_err());
    assert!(curriculum().review(1.0).is_err() && curriculum().review(f32::NAN).is_err());
    let text = curriculum().to_saved_string().unwrap();
    assert_eq!(Curriculum::from_saved_str(&text).unwrap(), curriculum());
    assert!(Curriculum::from_saved_str(&text.replace("\"level\":1", "\"level\":6")).is_err());
}
