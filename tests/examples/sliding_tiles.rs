use crate::run;

#[test]
fn every_learner_and_search_works_on_an_outside_puzzle() {
    let out = run("sliding_tiles", "").out;
    let solved = |policy: &str, search: &str| -> u32 {
        let mut rows = out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
        rows.find(|row| row[..2] == [policy, search]).expect(&out)[2].parse().unwrap()
    };
    assert!(solved("none", "beam") < 20, "{out}");
    for policy in ["q-learning", "q-learning+curriculum", "boosted-stumps", "manhattan"] {
        assert!(solved(policy, "beam") > 80, "{out}");
    }
    assert!(
        solved("q-learning+curriculum", "greedy") > solved("q-learning", "greedy") + 30,
        "{out}"
    );
}
