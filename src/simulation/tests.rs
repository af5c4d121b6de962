use std::ops::Range;

use super::{
    Tally,
    model::{self, Sabotage},
    stack,
};

/// Runs every seed, and checks that the runs between them met each of these.
fn soak(seeds: Range<u64>, wanted: &[&str], run: impl Fn(u64, &mut Tally) -> Result<(), String>) {
    let mut tally = Tally::default();
    for seed in seeds.clone() {
        assert_eq!(run(seed, &mut tally), Ok(()), "seed {seed}");
    }
    println!("{:#?}", tally.0);
    assert!(tally.0["games"] >= seeds.count());
    for what in ["moves", "takeback", "crashes", "partitions", "failed saves"].iter().chain(wanted)
    {
        assert!(tally.0.contains_key(*what), "no {what} in {tally:?}");
    }
}

#[test]
fn games_survive_a_storm() {
    soak(0..200, &["pause", "continue", "draw", "abort", "flag", "quits"], |seed, tally| {
        model::run(seed, None, tally)
    });
}

#[test]
#[ignore = "slow unless optimised; CI runs it"]
fn ten_thousand_games_survive_a_storm() {
    let endings = ["ended Claim", "ended BothClaimed", "ended BothResigned"];
    soak(0..10_000, &endings, |seed, tally| model::run(seed, None, tally));
}

#[test]
fn games_survive_a_storm_through_quic() {
    soak(0..10, &[], stack::run);
}

#[test]
#[ignore = "slow unless optimised; CI runs it"]
fn three_hundred_games_survive_a_storm_through_quic() {
    soak(0..300, &["pause", "draw", "flag"], stack::run);
}

#[test]
fn breaking_a_rule_is_noticed() {
    for (sabotage, complaint) in [
        (Sabotage::SendBeforeSave, "ForgottenEntry"),
        (Sabotage::ShowBeforeSave, "an entry that was shown is gone"),
        (Sabotage::ForgeConsent, "IllegalEntry"),
        (Sabotage::NoStatus, "never settled"),
    ] {
        let failures = (0..300)
            .filter_map(|seed| model::run(seed, Some(sabotage), &mut Tally::default()).err());
        assert!(
            failures.into_iter().any(|failure| failure.contains(complaint)),
            "{sabotage:?} went unnoticed"
        );
    }
}
