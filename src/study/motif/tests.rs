use std::collections::BTreeSet;

use strum::IntoEnumIterator;

use super::*;
use crate::study::arranged::arranged;

fn cases() -> String {
    std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/motifs.txt")).unwrap()
}

fn rows(cases: &str) -> impl Iterator<Item = Vec<&str>> {
    let rows = cases.lines().filter(|row| !row.is_empty() && !row.starts_with('#'));
    rows.map(|row| row.split('|').map(str::trim).collect())
}

#[test]
fn each_line_has_its_name_or_none() {
    let mut wrong = Vec::new();
    for row in rows(&cases()) {
        let [name, position, line] = row[..] else { panic!("{row:?}") };
        let game = arranged(position);
        let line: Vec<Action> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let mut end = game.clone();
        let is_legal = line.iter().all(|&action| end.play(action).is_ok());
        let unnamed = if end.outcome().is_some() { "unnamed_win" } else { "none" };
        let found = Motif::of(&game, &line).map_or(unnamed, <&str>::from);
        if !is_legal || found != name {
            wrong.push(format!("{row:?}: {found}, legal: {is_legal}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_motif_has_a_case() {
    let named: BTreeSet<Motif> = rows(&cases()).filter_map(|row| row[0].parse().ok()).collect();
    assert_eq!(named, Motif::iter().collect());
}
