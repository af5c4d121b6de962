//! `qiyou report`.

use serde_json::{Value, json};

use crate::support::{Qiyou, command, profile, run};

/// Black's cannon takes the horse for nothing.
const HORSE_LEFT: &str = "[FEN \"3k5/9/9/9/9/7c1/7p1/5N3/4A4/4K4 w\"] f2h1";

#[test]
fn each_marked_move_gets_a_line_of_json() {
    let done = run(&["report", "-", "--json"], HORSE_LEFT);
    let mut mark: Value = serde_json::from_str(&done.out).expect("one line of JSON");
    assert!(mark["better"].take().is_string());
    let wanted = json!({
        "ply": 1, "move": "f2h1", "grade": "blunder", "better": null, "line": ["h4h1"],
        "loses": "horse", "motif": null, "message": "This leaves your horse to the cannon: C8+3",
    });
    assert_eq!(mark, wanted);
}

#[test]
fn the_prose_is_in_the_readers_language_and_notation() {
    let done = run(&["report", "-", "--lang", "zh-CN"], HORSE_LEFT);
    assert!(
        done.out.starts_with("1. 马四退二  漏着  这样走，马会被对方的炮吃掉：炮８进３"),
        "{}",
        done.out
    );
    assert!(done.out.contains("红方：失误 0 · 漏着 1"), "{}", done.out);
}

#[test]
fn a_file_that_is_not_one_whole_game_is_refused_with_a_next_step() {
    run(&["report", "no-such-file.pgn"], "").assert_failed(1, "no-such-file.pgn");
    run(&["report", "-"], "1. h2e2 *\n1. b2e2 *").assert_failed(1, "games export");
    let broken = "(;SZ[3];B[bb];W[aa];B[bb])";
    run(&["report", "-"], broken).assert_failed(1, "--partial");
    let part = run(&["report", "-", "--partial"], broken);
    part.assert_failed(0, "Move 3");
    assert_eq!(part.out.trim(), "No mistakes were found.");
}

#[test]
fn an_unfinished_game_with_a_person_gets_no_help() {
    let moves = "h2h5\nh9g7\nh5g5";
    let profile = profile();
    let report = || Qiyou::spawn(command(profile.path(), &["report", "-"])).script(moves).finish();
    assert!(report().out.contains("P7+1"));
    Qiyou::spawn(command(profile.path(), &["play", "xiangqi"]))
        .script(&format!("{moves}\nquit"))
        .finish();
    let withheld = report();
    assert_eq!((withheld.status, withheld.out.as_str()), (Some(0), ""));
    assert!(withheld.err.contains("not finished"), "{}", withheld.err);
}
