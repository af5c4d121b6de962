use super::*;
use crate::rules::{Colour, Ending, Kind, Setup, gomoku::Size};

fn table(kind: Kind, entries: &[&str]) -> Table {
    let mut table = Table::new(Setup::new(kind, Size::default()).into());
    for text in entries {
        table.append(table.game().to_act(), text.parse().unwrap()).unwrap();
    }
    table
}

fn ended(verdict: Verdict, reason: Reason) -> Option<Conclusion> {
    Some(Conclusion { verdict, reason })
}

#[test]
fn only_the_seat_to_act_appends() {
    let mut table = table(Kind::TicTacToe, &["a1"]);
    let before = table.clone();
    assert_eq!(table.append(Seat::A, "b1".parse().unwrap()), Err(Refusal::NotYourTurn));
    assert_eq!(
        table.append(Seat::B, "a1".parse().unwrap()),
        Err(rules::Refusal::PointTaken.into())
    );
    assert_eq!(table, before);
}

#[test]
fn a_winning_move_beats_a_resignation_that_crossed_it() {
    let mut table = table(Kind::TicTacToe, &["a1", "b1", "a2", "b2"]);
    table.mark(Seat::B, Mark::Resign);
    assert_eq!(table.conclusion(), ended(Verdict::Win(Colour::First), Reason::Resignation));
    table.append(Seat::A, "a3".parse().unwrap()).unwrap();
    let by_line = Reason::Board(Ending::ThreeInARow);
    assert_eq!(table.conclusion(), ended(Verdict::Win(Colour::First), by_line));
}

#[test]
fn two_resignations_give_no_result() {
    let mut table = table(Kind::Gomoku, &[]);
    [Seat::A, Seat::B].into_iter().for_each(|seat| table.mark(seat, Mark::Resign));
    assert_eq!(table.conclusion(), ended(Verdict::NoResult, Reason::BothResigned));
}

#[test]
fn a_full_log_is_a_draw() {
    let shuffle = ["a0a1", "a9a8", "a1a0", "a8a9"].repeat(LOG_LIMIT / 4);
    let mut table = table(Kind::Xiangqi, &shuffle);
    assert_eq!(table.conclusion(), ended(Verdict::Draw, Reason::TooLong));
    assert_eq!(table.append(Seat::A, "a0a1".parse().unwrap()), Err(Refusal::GAME_OVER));
}

#[test]
fn logs_are_compared_at_the_shorter_length() {
    let long = table(Kind::Gomoku, &["h8", "i9", "j10"]);
    assert_eq!(long.hash_at(2), Some(table(Kind::Gomoku, &["h8", "i9"]).hash()));
    assert_ne!(long.hash_at(2), Some(table(Kind::Gomoku, &["i9", "h8"]).hash()));
    assert_eq!(long.hash_at(4), None);
}
