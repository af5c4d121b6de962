use std::collections::HashSet;

use super::{
    attacks::{Squares, each},
    board::Move,
    eval::Evaluator,
    order::{Picker, Wanted},
    *,
};
use crate::{
    engine::{
        Engine, Score,
        tests::{after, best, nodes},
        vector::Path,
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
                (board.key(), board.is_checked(), board.quiet_plies()),
                (afresh.key(), afresh.is_checked(), afresh.quiet_plies())
            );
        }
    }
}

/// The positions of games played by chance, each with its legal moves.
fn random_positions(games: u64) -> impl Iterator<Item = (Board, Vec<Move>)> {
    (0..games).flat_map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut next = Board::new(&Position::default());
        (0..150).map_while(move |_| {
            let board = next.clone();
            let mut legal = Vec::new();
            board.visit_moves(Squares::MAX, |from, all| {
                legal.extend(each(all).map(|to| Move::new(from, to)))
            });
            next = board.after(*rng.choice(&legal)?);
            Some((board, legal))
        })
    })
}

#[test]
fn the_running_evaluation_is_that_of_a_fresh_start_on_the_scalar_path() {
    let mut running = Evaluator::new(Path::best());
    for (board, _) in random_positions(5) {
        assert_eq!(running.evaluate(&board), Evaluator::new(Path::SCALAR).evaluate(&board));
    }
}

#[test]
fn each_move_is_picked_once_and_thinning_out_loses_no_check_or_capture() {
    let mut history = History::default();
    let mut rng = fastrand::Rng::with_seed(0);
    let mut checks = 0;
    for (board, mut legal) in random_positions(40) {
        let [table_move, killer] = [(); 2].map(|()| *rng.choice(&legal).unwrap());
        history.reward(&board, [None; 2], (0, 1), killer, &[]);
        let pick = |thin_at: usize| {
            let mut picker = Picker::new(Path::best(), table_move, Wanted::All);
            let mut picked = Vec::new();
            while let Some(played) = picker.next(&board, &history, [None; 2], 0) {
                picked.push(played);
                if picked.len() == thin_at {
                    picker.skip_quiets(&board);
                }
            }
            picked.sort_by_key(|played| played.0);
            picked
        };
        legal.sort_by_key(|played| played.0);
        assert_eq!(pick(0), legal, "{}", board.position());
        let thinned = pick(rng.usize(1..8));
        for played in legal
            .into_iter()
            .filter(|&played| board.captures(played) || board.after(played).is_checked())
        {
            assert!(thinned.contains(&played), "{} in {}", played.action(), board.position());
            checks += usize::from(!board.captures(played));
        }
    }
    assert!(checks > 1_000, "{checks}");
}

#[test]
fn a_position_is_worth_the_same_to_either_colour() {
    let value =
        |fen: &str| Evaluator::new(Path::best()).evaluate(&Board::new(&fen.parse().unwrap()));
    let red = value("r1bakab2/9/1cn3n2/p1p1C3p/6p2/2P6/P3P1c1P/2N3N2/9/1RBAKAB2 w");
    assert_eq!(red, value("2bakabr1/9/2n3n2/p1C1p3p/6p2/2P6/P3c1P1P/2N3NC1/9/2BAKAB1R b"));
}

/// The quiet moves, the best first.
fn by_policy(fen: &str) -> Vec<(i32, String)> {
    let board = Board::new(&fen.parse().unwrap());
    let quiets = board.legal_moves().into_iter().filter(|&played| !board.captures(played));
    let mut moves: Vec<_> = quiets.map(|played| (0, played)).collect();
    policy::rank(Path::best(), &board, [None; 2], &mut moves);
    moves.sort_by_key(|&(rank, _)| -rank);
    moves.into_iter().map(|(rank, played)| (rank, played.action().to_string())).collect()
}

#[test]
fn the_policy_ranks_alike_for_either_colour_and_saves_a_chariot_that_a_pawn_attacks() {
    let red = by_policy("r1bakab2/9/1cn3n2/p3p3p/2p3p2/2R6/P3P1c1P/2N3N1C/9/2BAKAB2 w");
    let black = by_policy("2bakab2/9/c1n3n2/p1C1p3p/6r2/2P3P2/P3P3P/2N3NC1/9/2BAKAB1R b");
    assert!(red.iter().map(|(rank, _)| rank).eq(black.iter().map(|(rank, _)| rank)));
    assert!(red[..3].iter().all(|(_, played)| played.starts_with("c4")), "{red:?}");
}

#[test]
fn a_lone_cannon_is_a_lead_only_with_an_advisor() {
    let lead = |fen| best(&game(fen, ""), 2_000).1.value();
    assert!(lead("4k4/9/9/9/9/9/9/9/9/3K1C3 w") < 50);
    assert!(lead("4k4/9/9/9/9/9/9/9/4A4/3K1C3 w") > 200);
}

#[test]
fn a_modest_lead_shrinks_only_in_a_bare_ending() {
    let scaled = |fen: &str, value| eval::scaled(&Board::new(&fen.parse().unwrap()), value);
    let three_attackers = "3k5/9/9/9/2n6/9/9/9/R7N/4K4";
    assert_eq!(scaled(&format!("{three_attackers} w"), 150), 75);
    assert_eq!(scaled(&format!("{three_attackers} b"), -150), -75);
    assert_eq!(scaled(&format!("{three_attackers} w"), 600), 600);
    assert_eq!(scaled("3k5/9/9/8p/2n6/9/9/9/R7N/4K4 w", 150), 150);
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

#[test]
fn a_slow_mate_does_not_hide_a_quicker_one_by_quiet_moves() {
    for (fen, plies) in [
        ("5k3/9/9/9/9/5c3/5R3/5A3/3KA2C1/9 w", 3),
        ("9/5k3/6N2/9/9/9/9/9/3K5/9 w", 3),
        ("3k1ab2/4a4/4br3/5N3/5R3/4C4/9/9/9/4K4 w", 5),
        ("9/4k4/3a5/2P3N2/9/4c4/9/4R4/4C4/4K4 w", 5),
    ] {
        assert_eq!(best(&game(fen, ""), 100_000).1, Score::Wins(plies), "{fen}");
    }
}

#[test]
fn the_search_goes_on_to_shorten_a_long_mate_and_give_its_line() {
    let game = game("3ak4/4a4/4b4/9/9/9/9/9/9/R2K5 w", "");
    let line = Engine::new(0).analyse(&game, &nodes(500_000), &mut |_| ()).lines.remove(0);
    assert_eq!((line.score, line.moves.len()), (Score::Wins(21), 21));
}

#[test]
fn on_the_way_to_a_long_mate_no_report_is_a_mere_bound_or_goes_back_on_a_win() {
    for rank in ["3K3RR", "R2K4R"] {
        let game = game(&format!("2bak4/4a4/4b4/9/9/9/9/9/9/{rank} w"), "");
        let mut scores = Vec::new();
        let task = nodes(3_000_000);
        Engine::new(0).analyse(&game, &task, &mut |analysis| {
            scores.extend(analysis.score());
            if scores.iter().filter(|score| matches!(score, Score::Wins(_))).count() >= 2 {
                task.stop.raise();
            }
        });
        let first_win =
            scores.iter().position(|score| matches!(score, Score::Wins(_))).expect(rank);
        let (guesses, wins) = scores.split_at(first_win);
        assert!(guesses.iter().all(|score| score.value() < 5_000), "{scores:?}");
        assert!(wins.is_sorted_by_key(|score| score.value()), "{scores:?}");
    }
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
    let fen = "3k5/9/9/1c7/9/9/9/9/R8/4K4 w";
    let cycle = "a1b1 b6a6 b1a1 a6b6 ";
    let Game::Xiangqi(over) = game(fen, &cycle.repeat(2)) else { unreachable!() };
    assert_eq!(over.outcome().unwrap().ending, crate::rules::Ending::PerpetualChase);
    assert_eq!(
        best(&game(fen, &format!("{cycle} a1b1 b6a6 b1a1")), 2_000),
        ("a6b6".into(), Score::Wins(1))
    );
    // Red sees that coming, and does not chase again.
    assert_ne!(best(&game(fen, &format!("{cycle} a1b1 b6a6")), 5_000).0, "b1a1");
}

#[test]
fn a_quiet_threat_of_mate_outweighs_a_hanging_piece() {
    // The chariot goes to its general's file, behind a cannon that pins both guards.
    let game = game("2b1ka3/4a2P1/4b4/9/1r6n/p3C4/4p4/1C7/1R2A4/2BK1An2 w", "");
    let board = Board::new(&"2b1ka3/4a4/4b4/9/9/4C4/9/9/3R5/3K5 w".parse().unwrap());
    assert_eq!(board.mate_in_one().map(Move::action), Some("d1d9".parse().unwrap()));
    assert_eq!(Board::new(&Position::default()).mate_in_one(), None);
    let analysis = Engine::new(0).analyse(&game, &nodes(40_000), &mut |_| ());
    assert_eq!(analysis.best(), Some("b1d1".parse().unwrap()));
}
