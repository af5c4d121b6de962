use fastrand::Rng;

use super::*;
use crate::rules::{
    Colour, Setup, Verdict,
    gomoku::{Gomoku, Opening, RuleSet, Size, Variant},
    xiangqi::{Start, Xiangqi},
};

fn xiangqi(fen: &str) -> Game {
    Game::Xiangqi(Xiangqi::new(fen.parse().unwrap()))
}

fn stones(rules: RuleSet, black: &str, white: &str, to_move: Colour) -> Game {
    let of = |points: &str, colour| -> Vec<_> {
        let point = |word: &str| word.parse::<Action>().unwrap().destination().unwrap();
        points.split(' ').map(|word| (point(word), colour)).collect()
    };
    let stones = [of(black, Colour::First), of(white, Colour::Second)].concat();
    let variant = Variant::nearest(Size::default(), rules, Opening::Free);
    Game::Gomoku(Gomoku::arranged(variant, &stones, to_move).unwrap())
}

fn prover(game: &Game) -> Prover {
    Prover::new(game, 1_000_000, &Stop::default()).unwrap()
}

fn after(game: &Game, line: &[Action]) -> Game {
    let mut game = game.clone();
    for &action in line {
        game.play(action).unwrap();
    }
    game
}

fn is_won_by(game: &Game, colour: Colour) -> bool {
    game.outcome().is_some_and(|outcome| outcome.verdict == Verdict::Win(colour))
}

/// By the referee alone, over every move of both sides.
fn wins_by_brute_force(game: &Game, moves: u8) -> bool {
    game.legal().into_iter().any(|action| {
        let next = after(game, &[action]);
        if moves == 1 || next.outcome().is_some() {
            return is_won_by(&next, game.to_move());
        }
        next.legal()
            .into_iter()
            .all(|reply| wins_by_brute_force(&after(&next, &[reply]), moves - 1))
    })
}

#[test]
fn short_mates_are_those_that_the_referee_finds() {
    let mut rng = Rng::with_seed(1);
    let mut mates = 0;
    for fen in ["3k5/4a4/b8/9/4N4/9/9/9/9/R3K4 w", "5k3/9/4P4/9/8p/9/9/4C4/4A4/4K4 w"] {
        let mut game = xiangqi(fen);
        for _ in 0..20 {
            let line = prover(&game).winning_line(2, Means::ALL).unwrap();
            let shortest = (1..=2).find(|&moves| wins_by_brute_force(&game, moves));
            assert_eq!(
                line.as_ref().map(|line| line.len().div_ceil(2) as u8),
                shortest,
                "{game:?}"
            );
            if let Some(line) = line {
                assert!(is_won_by(&after(&game, &line), game.to_move()));
                mates += 1;
            }
            game.play(rng.choice(game.legal()).unwrap()).unwrap();
            if game.outcome().is_some() {
                game = xiangqi(fen);
            }
        }
    }
    assert!(mates > 0);
}

#[test]
fn stalemate_wins_and_takes_a_quiet_move() {
    let game = xiangqi("3k5/9/2P6/9/9/9/9/9/9/4K4 w");
    assert_eq!(prover(&game).wins_in(1, Means::ALL), Ok(Some(1)));
    assert_eq!(prover(&game).wins_in(3, Means::CHECKS), Ok(None));
}

#[test]
fn a_four_three_is_a_vcf_and_a_double_three_a_vct() {
    let game = stones(RuleSet::Freestyle, "e8 f8 g8 h9 h10", "d8 a1 a15 o1 o15", Colour::First);
    let win = forced_win(&game, &Stop::default()).unwrap();
    assert_eq!((win.line.len(), win.is_by_fours), (5, true));
    assert!(is_won_by(&after(&game, &win.line), Colour::First));

    let game = stones(RuleSet::Standard, "f8 g8 h9 h10", "a1 a15 o1 o15", Colour::First);
    let win = forced_win(&game, &Stop::default()).unwrap();
    assert_eq!((win.line.len(), win.is_by_fours), (5, false));
    assert!(is_won_by(&after(&game, &win.line), Colour::First));
}

#[test]
fn the_defender_s_idle_fours_lengthen_a_vct() {
    let game = stones(RuleSet::Freestyle, "f8 g8 h9 h10", "a1 a2 a3 o15", Colour::First);
    assert_eq!(prover(&game).wins_in(6, Means::THREATS), Ok(Some(4)));
}

#[test]
fn black_may_neither_win_nor_defend_by_a_foul() {
    let game = stones(RuleSet::Renju, "f8 g8 h9 h10", "a1 a15 o1 o15", Colour::First);
    assert_eq!(prover(&game).wins_in(3, Means::ALL), Ok(None));

    let trap = |rules| stones(rules, "f8 g8 h9 h10 m3", "j6 k5 l4 a1", Colour::Second);
    let line = prover(&trap(RuleSet::Renju)).winning_line(2, Means::CHECKS).unwrap().unwrap();
    assert!(is_won_by(&after(&trap(RuleSet::Renju), &line), Colour::Second));
    assert_eq!(prover(&trap(RuleSet::Standard)).wins_in(9, Means::CHECKS), Ok(None));
}

#[test]
fn every_line_ends_in_five_under_all_rules_and_on_a_full_board() {
    let mut rng = Rng::with_seed(2);
    let mut wins = 0;
    for rules in RuleSet::ALL {
        let variant = Variant::nearest(Size::try_from(7).unwrap(), rules, Opening::Free);
        let mut game = Game::new(&Setup::Gomoku(variant));
        while let Some(mut prover) = Prover::new(&game, 1_000, &Stop::default()) {
            if let Ok(Some(line)) = prover.winning_line(5, Means::THREATS) {
                assert!(is_won_by(&after(&game, &line), game.to_move()), "{game:?}");
                wins += 1;
            }
            game.play(rng.choice(game.legal()).unwrap()).unwrap();
        }
    }
    assert!(wins > 10);
}

#[test]
fn it_gives_up_when_stopped_or_out_of_nodes() {
    let game = Game::new(&Setup::Xiangqi(Start::Standard));
    let stop = Stop::default();
    assert_eq!(Prover::new(&game, 500, &stop).unwrap().wins_in(9, Means::ALL), Err(Undecided));
    stop.raise();
    let mut prover = Prover::new(&game, u64::MAX, &stop).unwrap();
    assert_eq!(prover.wins_in(9, Means::ALL), Err(Undecided));
}
