use std::collections::HashSet;

use super::{
    attacks::{Squares, each},
    board::Move,
    *,
};
use crate::{
    engine::{
        Score,
        tests::{after, best},
    },
    rules::{Game, Setup, xiangqi::Position},
};

fn game(fen: &str, moves: &str) -> Game {
    after(&Setup::Xiangqi(fen.parse::<Position>().unwrap().into()), moves)
}

#[test]
fn the_start_has_the_published_path_counts() {
    let counts = [0, 1, 2, 3, 4].map(|depth| Board::new(&Position::default()).perft(depth));
    assert_eq!(counts, [1, 44, 1_920, 79_666, 3_290_240]);
}

#[test]
fn the_board_agrees_with_the_referee_through_random_games() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..25 {
        let mut game = Xiangqi::new(Position::default());
        let mut board = Board::new(game.position());
        while game.outcome().is_none() {
            let legal = Game::Xiangqi(game.clone()).legal();
            let mut listed = HashSet::new();
            board.visit_moves(Squares::MAX, |from, targets| {
                listed.extend(each(targets).map(|to| Move::new(from, to).action()))
            });
            assert_eq!(listed, legal.iter().copied().collect(), "{}", game.position());
            let action = rng.choice(legal).unwrap();
            game.play_on(action).unwrap();
            board = board.after(Move::of(action));
            let afresh = Board::new(game.position());
            assert_eq!(
                (board.key, board.is_checked, board.quiet_plies),
                (afresh.key, afresh.is_checked, afresh.quiet_plies)
            );
        }
    }
}

#[test]
fn a_position_is_worth_the_same_to_either_colour() {
    let value = |fen: &str| Board::new(&fen.parse().unwrap()).evaluate();
    let red = value("r1bakab2/9/1cn3n2/p1p1C3p/6p2/2P6/P3P1c1P/2N3N2/9/1RBAKAB2 w");
    assert_eq!(red, value("1rbakab2/9/2n3n2/p3p1C1p/2p6/6P2/P1P1c3P/1CN3N2/9/R1BAKAB2 b"));
}

#[test]
fn mate_and_stalemate_come_with_their_distance() {
    assert_eq!(best(&game("4k4/9/9/9/9/9/9/9/R8/1R1K5 w", ""), 20_000).1, Score::Wins(3));
    assert_eq!(best(&game("4k4/R8/9/9/9/9/9/9/9/1R1K5 b", ""), 5_000).1, Score::Loses(2));
    assert_eq!(
        best(&game("3k5/9/4P4/9/9/9/9/9/9/5K3 w", ""), 5_000),
        ("e7e8".into(), Score::Wins(1))
    );
}

/// Red is a move from being mated, and has nothing but checks.
const CHECKS_OR_MATE: &str = "3k5/9/R8/9/9/9/9/7r1/8r/4K4 w";

#[test]
fn it_knows_that_the_side_that_checks_for_ever_must_give_way() {
    let cycle = "a7a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9";
    let (word, _) = best(&game(CHECKS_OR_MATE, cycle), 5_000);
    assert_ne!(word, "a8a9");
    assert!(best(&game(CHECKS_OR_MATE, "a7a9 d9d8 a9a8 d8d9 a8a9"), 30_000).1.value() > 500);
}

#[test]
fn the_search_rules_on_a_chase_as_the_referee_does() {
    let (fen, cycle) = ("3k5/9/9/1c7/9/9/9/9/R8/4K4 w", "a1b1 b6a6 b1a1 a6b6 ");
    let Game::Xiangqi(over) = game(fen, &cycle.repeat(2)) else { unreachable!() };
    assert_eq!(over.outcome().unwrap().ending, crate::rules::Ending::PerpetualChase);
    assert_eq!(
        best(&game(fen, &format!("{cycle} a1b1 b6a6 b1a1")), 2_000),
        ("a6b6".into(), Score::Wins(1))
    );
    // Red sees that coming, and does not chase again.
    assert_ne!(best(&game(fen, &format!("{cycle} a1b1 b6a6")), 5_000).0, "b1a1");
}
