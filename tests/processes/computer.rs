//! Playing the built-in engine in the terminal.

use crate::support::{Qiyou, command, profile, run};

#[test]
fn a_script_plays_asks_for_a_hint_and_takes_back() {
    let game =
        run(&["play", "xiangqi", "--level", "2", "--json"], "h2e2\nhint\ndraw\ntakeback\nb0c2");
    assert_eq!(game.each("started", "opponent"), "Computer (level 2)");
    assert_eq!(
        (game.each("moved", "ply"), game.each("took_back", "ply")),
        ("1 2 1 2".into(), "0".into())
    );
    let hint = &game.events("hint")[0]["move"];
    assert!(game.events("turn")[1]["legal"].as_array().expect("a list").contains(hint));
    assert_eq!((game.status, game.each("error", "code")), (Some(0), String::new()));
}

#[test]
fn a_whole_game_is_played_from_either_side() {
    // Taken points are refused, so every game gets to its end.
    let points = "a2 c2 b1 b3 a1 c3 a3 c1 b2".replace(' ', "\n");
    for side in ["first", "second"] {
        let game = run(&["play", "tictactoe", "--level", "10", "--side", side, "--json"], &points);
        assert_eq!((game.each("started", "side").as_str(), game.events("ended").len()), (side, 1));
        assert_ne!(game.each("ended", "result"), side);
    }
}

#[test]
fn a_game_that_was_quit_during_the_search_resumes_against_the_same_level() {
    let profile = profile();
    let play =
        |args: &[&str], lines| Qiyou::spawn(command(profile.path(), args)).script(lines).finish();
    let first =
        play(&["play", "gomoku", "--rules", "renju", "--level", "10", "--json"], "h8\nquit");
    assert_eq!(first.each("moved", "move"), "h8");
    assert!(
        run(&["play", "gomoku", "--level", "1"], "h8").out.contains("The computer is thinking...")
    );
    let second = play(&["resume", "--port", "0", "--json"], "");
    assert_eq!(second.events("started")[0]["computer"]["level"], 10);
    assert_eq!(
        (second.each("moved", "ply"), second.each("turn", "side")),
        ("2".into(), "first".into())
    );
}

#[test]
fn it_lays_the_swap2_opening_and_leaves_the_choice() {
    let args =
        ["play", "gomoku", "--opening", "swap2", "--level", "5", "--side", "second", "--json"];
    let game = run(&args, "swap");
    assert_eq!(game.each("moved", "ply"), "1 2 3 4 5");
    assert_eq!(game.each("turn", "side"), "second first");
}

#[test]
fn wrong_opponents_are_wrong_usage_and_two_people_get_no_hint() {
    run(&["play", "gomoku", "--level", "11"], "").assert_failed(2, "from 1 to 10");
    run(&["play", "gomoku", "--vs", "human", "--level", "3"], "").assert_failed(2, "--vs human");
    run(&["engine", "tictactoe"], "").assert_failed(2, "xiangqi, gomoku");
    assert_eq!(run(&["play", "gomoku", "--json"], "hint").each("error", "code"), "no_hint");
}
