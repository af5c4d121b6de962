use std::collections::BTreeSet;

use super::*;
use crate::{
    engine::{
        Stop,
        proof::{Means, Prover, material},
    },
    rules::{Board, Verdict},
};

/// A horse for an elephant.
const LEAST_GAIN: i32 = 270;

fn of(theme: Theme) -> impl Iterator<Item = &'static Puzzle> {
    Puzzle::all().iter().filter(move |puzzle| puzzle.theme == theme)
}

fn prover(game: &Game) -> Prover {
    Prover::new(game, 1_000_000, &Stop::default()).unwrap()
}

fn lead(game: &Game) -> i32 {
    let Board::Xiangqi(position) = game.board() else { panic!("stones are no material") };
    material::lead(position)
}

#[test]
fn every_line_is_a_puzzle_with_an_id_of_its_own() {
    let lines = FILES.into_iter().flat_map(str::lines).filter(|line| !line.starts_with('#'));
    let ids: BTreeSet<_> = Puzzle::all().iter().map(|puzzle| puzzle.id).collect();
    assert_eq!(ids.len(), lines.count());
    assert!(FILES.concat().len() < 1_000_000);
}

#[test]
fn there_are_enough_of_every_kind_and_difficulty() {
    for (kind, least) in [(Kind::Xiangqi, 3_000), (Kind::Gomoku, 1_000)] {
        let all: Vec<_> = Puzzle::all().iter().filter(|puzzle| puzzle.kind == kind).collect();
        assert!(all.len() >= least, "{kind}");
        assert_eq!((all[0].difficulty, all[all.len() - 1].difficulty), (400, 2_400));
        assert!(all.windows(2).all(|pair| pair[1].difficulty - pair[0].difficulty < 10));
    }
    for theme in <Theme as strum::IntoEnumIterator>::iter() {
        assert!(of(theme).count() >= 100, "{theme:?}");
    }
    for moves in 1..=7 {
        assert!(of(Theme::Mate).filter(|puzzle| puzzle.moves == moves).count() >= 40, "{moves}");
    }
}

#[test]
fn every_solution_is_legal_ends_as_promised_and_has_its_motif() {
    for puzzle in Puzzle::all() {
        let start = puzzle.game();
        let solution = puzzle.solution();
        assert_eq!(solution.len(), 2 * usize::from(puzzle.moves) - 1, "{}", puzzle.id);
        assert_eq!(Motif::of(&start, &solution), puzzle.motif, "{}", puzzle.id);
        let mut end = start.clone();
        for &action in &solution {
            assert!(end.play(action).is_ok(), "{}", puzzle.id);
        }
        let verdict = end.outcome().map(|outcome| outcome.verdict);
        let is_as_promised = match puzzle.theme.goal() {
            Goal::Win => verdict == Some(Verdict::Win(start.to_move())),
            Goal::Material => verdict.is_none() && -lead(&end) - lead(&start) >= LEAST_GAIN,
            Goal::Save => verdict.is_none(),
        };
        assert!(is_as_promised, "{}", puzzle.id);
    }
}

#[test]
fn a_record_has_the_position_and_the_solution() {
    for puzzle in Puzzle::all().iter().step_by(40) {
        let record = puzzle.record();
        let line: Vec<_> = record.main_line().collect();
        let (passes, solution) = line.split_at(line.len() - puzzle.solution().len());
        let mut game = record.start();
        for &pass in passes {
            game.play_on(pass).unwrap();
        }
        assert_eq!(solution, puzzle.solution());
        assert_eq!(game.legal(), puzzle.game().legal());
    }
}

#[test]
fn a_sample_of_the_wins_is_proved_again() {
    for theme in [Theme::Mate, Theme::Endgame, Theme::Vcf, Theme::Vct, Theme::Forbidden] {
        for puzzle in of(theme).filter(|puzzle| puzzle.moves <= 4).step_by(40) {
            let means = if puzzle.kind == Kind::Xiangqi { Means::ALL } else { Means::THREATS };
            let mut prover = prover(&puzzle.game());
            assert_eq!(
                prover.wins_in(puzzle.moves, means),
                Ok(Some(puzzle.moves)),
                "{}",
                puzzle.id
            );
            let rest = prover.after(puzzle.solution()[0], |prover| prover.loses_in(4, means));
            assert_eq!(rest, Ok(Some(puzzle.moves - 1)), "{}", puzzle.id);
        }
    }
}

#[test]
fn a_sample_of_the_only_defences_is_proved_again() {
    for puzzle in of(Theme::Defence).step_by(50) {
        let game = puzzle.game();
        let mut prover = prover(&game);
        let mut saving = game.legal();
        saving.retain(|&action| {
            let mut wins = |most, means| prover.after(action, |prover| prover.wins_in(most, means));
            wins(12, Means::CHECKS) == Ok(None) && wins(5, Means::THREATS) == Ok(None)
        });
        assert_eq!(saving, puzzle.solution(), "{}", puzzle.id);
    }
}
