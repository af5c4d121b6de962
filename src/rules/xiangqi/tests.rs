use proptest::prelude::*;

use super::*;
use crate::rules::{Game, Notation, Point, Setup};

fn game(fen: &str) -> Game {
    Game::new(&Setup::Xiangqi { start: position(fen).into() })
}

fn position(fen: &str) -> Position {
    if fen == "start" { Position::default() } else { fen.parse().unwrap() }
}

fn attempt(fen: &str, text: &str) -> Result<Move, Refusal> {
    let mut game = game(fen);
    game.play(game.read(text)?)
}

/// The rows of a tab-separated table, without its comments.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

#[test]
fn the_start_has_the_published_path_counts() {
    let counts = [0, 1, 2, 3].map(|depth| Position::default().perft(depth));
    assert_eq!(counts, [1, 44, 1_920, 79_666]);
}

#[test]
fn each_illegal_move_gets_its_own_reason() {
    for row in rows(include_str!("../../../tests/data/xiangqi_refusals.tsv")) {
        let code: &str = attempt(row[0], row[1]).expect_err(row[1]).into();
        assert_eq!(code, row[2], "{row:?}");
    }
}

#[test]
fn moves_are_written_and_read_in_every_notation() {
    for row in rows(include_str!("../../../tests/data/xiangqi_notation.tsv")) {
        let played = attempt(row[0], row[1]).unwrap();
        assert_eq!(played.written(Notation::Wxf, Script::Simplified), row[2]);
        assert_eq!(played.written(Notation::Chinese, Script::Simplified), row[3]);
        assert_eq!(played.written(Notation::Chinese, Script::Traditional), row[4]);
        for text in row[2..].iter().flat_map(|cell| cell.split(' ')) {
            assert_eq!(attempt(row[0], text), Ok(played), "{text}");
        }
    }
}

#[test]
fn having_no_move_loses_in_check_or_not() {
    let red_wins = |ending| Some(Outcome { verdict: Verdict::Win(Colour::First), ending });
    assert_eq!(game("R3k4/1R7/9/9/9/9/9/9/9/3K5 b").outcome(), red_wins(Ending::Checkmate));
    assert_eq!(game("3k5/R8/9/9/9/9/9/9/9/4K4 b").outcome(), red_wins(Ending::Stalemate));
    assert_eq!(game("R3k4/9/9/9/9/9/9/9/9/3K5 b").outcome(), None);
}

#[test]
fn every_fen_dialect_gives_the_same_position() {
    let board = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
    let other_letters =
        board.replace('n', "h").replace('N', "H").replace('b', "e").replace('B', "E");
    for fen in [board, &format!(" {board} r "), &format!("{other_letters} w - - 0 1")] {
        assert_eq!(position(fen).to_string(), format!("{board} w - - 0 1"));
    }
}

#[test]
fn the_counters_follow_moves_and_captures() {
    let mut game = game("start");
    let mut tail_after = |text| {
        game.play(game.read(text).unwrap()).unwrap();
        let Game::Xiangqi(xiangqi) = &game else { unreachable!() };
        xiangqi.position().to_string().split_once(' ').unwrap().1.to_owned()
    };
    assert_eq!(tail_after("h2e2"), "b - - 1 1");
    assert_eq!(tail_after("h9g7"), "w - - 2 2");
    assert_eq!(tail_after("e2e6"), "b - - 0 2");
}

#[test]
fn an_impossible_fen_says_what_is_wrong() {
    let red = |role| Piece { colour: Colour::First, role };
    for (fen, error) in [
        ("", FenError::RankCount(0)),
        ("3k5/9/9/9/9/9/9/9/4K4 w", FenError::RankCount(9)),
        ("3k5/8/9/9/9/9/9/9/9/4K4 w", FenError::RankWidth(2)),
        ("3k5/9/9/9/9/9/9/9/9/4K3Q w", FenError::Letter('Q')),
        ("3k5/9/9/9/9/9/9/9/9/4K4 x", FenError::Side),
        ("3k5/9/9/9/9/9/9/9/9/4K4 w - - x 1", FenError::Counter),
        ("9/9/9/9/9/9/9/9/9/4K4 w", FenError::NoGeneral(Colour::Second)),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", FenError::TooMany(red(Role::Chariot))),
        ("3k5/9/9/9/9/9/9/9/9/K8 w", FenError::Misplaced(red(Role::General), Point::new(0, 0))),
        ("3k5/9/9/9/9/9/9/9/9/B3K4 w", FenError::Misplaced(red(Role::Elephant), Point::new(0, 0))),
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", FenError::GeneralsFace),
        ("R2k5/9/9/9/9/9/9/9/9/4K4 w", FenError::CheckIgnored),
    ] {
        assert_eq!(fen.parse::<Position>(), Err(error), "{fen}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn random_games_survive_fen_and_notation(choices in prop::collection::vec(any::<usize>(), 120)) {
        let mut game = game("start");
        for choice in choices {
            let legal = game.legal();
            let Some(&action) = legal.get(choice % legal.len().max(1)) else { break };
            let before = game.clone();
            let played = game.play(action).unwrap();
            for notation in [Notation::Chinese, Notation::Wxf, Notation::Iccs] {
                prop_assert_eq!(before.read(&played.written(notation, Script::Traditional)), Ok(action));
            }
            let Game::Xiangqi(xiangqi) = &game else { unreachable!() };
            prop_assert_eq!(&position(&xiangqi.position().to_string()), xiangqi.position());
        }
    }
}
