use std::collections::HashSet;

use super::*;
use crate::rules::{
    Kind, Seat, Setup, Verdict,
    gomoku::{Fouls, Opening, RuleSet, Size, Variant},
    xiangqi::{Handicap, Start},
};

pub fn after(setup: &Setup, moves: &str) -> Game {
    let mut game = Game::new(setup);
    for word in moves.split_whitespace() {
        game.play(word.parse().unwrap()).expect(word);
    }
    game
}

pub fn nodes(count: u64) -> Task {
    Limits { nodes: Some(count), ..Limits::default() }.into()
}

/// The best move and its score. Every line that is reported must be legal.
pub fn best(game: &Game, count: u64) -> (String, Score) {
    let check = &mut |analysis: &Analysis| {
        let mut game = game.clone();
        for &action in &analysis.lines[0].moves {
            assert!(game.outcome().is_some() || game.play(action).is_ok(), "{analysis:?}");
        }
    };
    let analysis = Engine::new(0).analyse(game, &nodes(count), check);
    (analysis.best().unwrap().to_string(), analysis.score().unwrap())
}

fn level(number: u8) -> Level {
    number.try_into().unwrap()
}

fn usual(kind: Kind) -> Setup {
    Setup::new(kind, Size::default())
}

/// Plays so many actions, or to the end, and returns them.
fn play(game: &mut Game, engine: &mut Engine, level: Level, most: usize) -> Vec<Action> {
    let mut next = || {
        if game.outcome().is_some() {
            return None;
        }
        let action = engine.choose(game, level, &nodes(300), &mut |_| ()).best().unwrap();
        Some(game.play(action).unwrap().action)
    };
    (0..most).map_while(|_| next()).collect()
}

#[test]
fn the_top_level_loses_no_game_of_tic_tac_toe() {
    /// Follows every move of the opponent's, and every move that ties for best.
    fn explore(game: &Game, ours: Seat, engine: &mut Engine, seen: &mut HashSet<String>) {
        if let Some(outcome) = game.outcome() {
            return assert_ne!(outcome.verdict, Verdict::Win(game.colour_of(ours.other())));
        }
        if !seen.insert(format!("{game:?}")) {
            return;
        }
        let mut moves = game.legal();
        if game.to_act() == ours {
            let lines =
                engine.analyse(game, &Task { lines: 9, ..Task::default() }, &mut |_| ()).lines;
            moves = lines
                .iter()
                .filter(|line| line.score == lines[0].score)
                .map(|line| line.moves[0])
                .collect();
            let chosen = engine.choose(game, Level::TOP, &Task::default(), &mut |_| ()).best();
            assert!(moves.contains(&chosen.unwrap()));
        }
        for action in moves {
            let mut next = game.clone();
            next.play(action).unwrap();
            explore(&next, ours, engine, seen);
        }
    }
    for seat in Seat::BOTH {
        let mut seen = HashSet::new();
        explore(&Game::new(&Setup::TicTacToe), seat, &mut Engine::new(0), &mut seen);
        assert!(seen.len() > 1_000);
    }
}

#[test]
fn every_rule_set_size_opening_and_handicap_is_played_legally() {
    let mut setups: Vec<Setup> =
        Handicap::ALL.map(|handicap| Setup::Xiangqi(Start::Handicap(handicap))).into();
    for (size, rules) in
        [5, 15, 22].into_iter().flat_map(|size| RuleSet::ALL.map(|rules| (size, rules)))
    {
        let variants =
            Opening::ALL.map(|opening| Variant::new(size.try_into().unwrap(), rules, opening));
        setups.extend(variants.into_iter().flatten().map(Setup::Gomoku));
    }
    setups.push(Setup::TicTacToe);
    for (index, setup) in setups.iter().enumerate() {
        let mut game = Game::new(setup);
        let level = level(index as u8 % 10 + 1);
        let played = play(&mut game, &mut Engine::new(index as u64), level, 30);
        assert!(game.step().is_none() && played.len() >= 5, "{setup:?}");
    }
}

#[test]
fn every_level_gets_through_yamaguchi_and_avoids_a_foul_that_it_could_play() {
    let strict = |opening| {
        Setup::Gomoku(
            Variant::nearest(Size::default(), RuleSet::Renju, opening).with_fouls(Fouls::Lose),
        )
    };
    // On h8 Black would make two fours; and in the second, block White's four with two threes.
    let temptations = ["i8 l8 j8 h4 k8 i9 h7 j10 h6 g9 h5 j6", "i8 g7 j8 f6 h7 e5 h6 d4 c3 a15"];
    for level in Level::all() {
        let mut engine = Engine::new(level.get().into());
        let mut game = Game::new(&strict(Opening::Yamaguchi));
        play(&mut game, &mut engine, level, 16);
        assert_eq!(game.step(), None);
        for moves in temptations {
            let mut game = after(&strict(Opening::Free), moves);
            let Game::Gomoku(gomoku) = &game else { unreachable!() };
            assert!(gomoku.would_foul(crate::rules::Point::new(7, 7)).is_some());
            play(&mut game, &mut engine, level, 1);
            assert_eq!(game.outcome(), None, "{moves} at {level:?}");
        }
    }
}

#[test]
fn a_level_repeats_with_its_seed_and_varies_without() {
    for (kind, number) in Kind::ALL.into_iter().flat_map(|kind| [(kind, 4), (kind, 10)]) {
        let game =
            |seed| play(&mut Game::new(&usual(kind)), &mut Engine::new(seed), level(number), 8);
        assert_eq!(game(1), game(1));
        assert!((0..5).map(game).collect::<HashSet<_>>().len() > 1, "{kind:?} at {number}");
    }
}

#[test]
fn several_lines_come_best_first_and_begin_differently() {
    for (kind, moves) in [(Kind::Xiangqi, "h2e2"), (Kind::Gomoku, "h8 h9"), (Kind::TicTacToe, "a1")]
    {
        let task = Task { lines: 4, ..nodes(5_000) };
        let lines = Engine::new(0).analyse(&after(&usual(kind), moves), &task, &mut |_| ()).lines;
        assert!(lines.is_sorted_by_key(|line| -line.score.value()));
        assert_eq!(lines.iter().map(|line| line.moves[0]).collect::<HashSet<_>>().len(), 4);
    }
}

#[test]
fn a_pass_that_is_cut_short_leaves_the_last_whole_line_unless_it_found_a_better_move() {
    let games = [Game::new(&usual(Kind::Xiangqi)), after(&usual(Kind::Gomoku), "h8 i9 j8")];
    for game in &games {
        let mut kept = 0;
        for count in (1..=12).map(|step| 700 * step) {
            let mut reports = Vec::new();
            Engine::new(0)
                .analyse(game, &nodes(count), &mut |analysis| reports.push(analysis.clone()));
            if let [.., whole, last] = &reports[..]
                && (whole.depth, whole.best()) == (last.depth, last.best())
            {
                assert_eq!(whole.lines, last.lines);
                kept += 1;
            }
        }
        assert!(kept > 0);
    }
}

#[test]
fn a_search_with_no_limit_ends_on_all_its_threads_when_it_is_stopped() {
    for (kind, moves) in [(Kind::Xiangqi, ""), (Kind::Gomoku, "h8")] {
        let game = after(&usual(kind), moves);
        let task = Task::default();
        let mut engine = Engine { threads: 3, ..Engine::new(0) };
        let analysis = engine.analyse(&game, &task, &mut |analysis| {
            if analysis.depth >= 3 {
                task.stop.raise()
            }
        });
        assert!(analysis.depth >= 3 && game.legal().contains(&analysis.best().unwrap()));
    }
}

#[test]
fn of_two_threads_the_deeper_gives_the_move_unless_the_other_has_shown_a_win() {
    let found = |depth, score| Analysis {
        depth,
        lines: vec![Line { score, moves: vec![Action::Pass] }],
        ..Analysis::default()
    };
    let surest_first = [
        found(4, Score::Wins(3)),
        found(9, Score::Wins(5)),
        found(12, Score::Points(-20)),
        found(11, Score::Points(50)),
    ];
    for pair in surest_first.windows(2) {
        assert!(pair[0].is_surer_than(&pair[1]) && !pair[1].is_surer_than(&pair[0]), "{pair:?}");
    }
}

#[test]
fn a_draw_is_taken_when_behind_or_played_out_and_not_otherwise() {
    let answers = |game: Game| {
        Seat::BOTH.map(|seat| Engine::new(0).accepts_draw(&game, seat, &Stop::default()))
    };
    assert_eq!(answers(Game::new(&usual(Kind::Xiangqi))), [false, false]);
    assert_eq!(
        answers(Game::new(&Setup::Xiangqi(Start::Handicap(Handicap::Chariot)))),
        [false, false]
    );
    let from = |fen: &str| Game::new(&Setup::Xiangqi(Start::from_fen(fen).unwrap()));
    assert_eq!(
        answers(from("rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/1NBAKABNR w - - 0 20")),
        [true, false]
    );
    assert_eq!(answers(from("3k5/9/9/9/9/9/9/4B4/n3A4/2BAK4 w")), [true, true]);
    assert_eq!(answers(from("2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 w - - 0 50")), [true, true]);
    assert_eq!(answers(from("3ak4/4a4/4b4/9/9/9/9/9/9/R2K5 w - - 0 50")), [false, true]);
    // A chariot and a pawn against a cannon and four guards have their try first.
    let held = "2bak4/4a4/4b4/c8/4P4/9/9/9/9/1R1K5 w - -";
    assert_eq!(answers(from(&format!("{held} 0 50"))), [false, true]);
    assert_eq!(answers(from(&format!("{held} 30 50"))), [true, true]);
    assert_eq!(answers(after(&usual(Kind::Gomoku), "h8 a1 h9 a15 h10 o1")), [false, true]);
    assert_eq!(answers(after(&Setup::TicTacToe, "b2 a1 a2 c2 b1 b3")), [true, true]);
}

#[test]
fn a_game_is_hopeless_when_far_behind_but_not_in_a_book_draw_or_with_the_mate_at_hand() {
    let is_hopeless = |fen| {
        let game = Game::new(&Setup::Xiangqi(Start::from_fen(fen).unwrap()));
        // The worst of guesses, so that only the engine's own judgement can say no.
        Engine::new(0).is_hopeless(&game, Score::Loses(99), &Task::default())
    };
    assert!(is_hopeless("2bakab2/9/2n3n2/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b - - 0 20"));
    for fen in [
        "2bak4/4a4/4b4/9/9/9/9/9/9/R2K5 b - - 0 50",
        "2bak4/4a4/4b4/4r4/9/9/9/9/9/RR1K5 b - - 0 50",
        "4k4/R8/9/9/9/9/9/9/9/1R1K5 b - - 0 50",
        "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/9/1C5C1/9/RN2K2NR w",
        "2bakab2/9/2n3n2/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 20",
    ] {
        assert!(!is_hopeless(fen), "{fen}");
    }
}

#[test]
fn a_share_of_the_clock_never_uses_it_up() {
    for (left, increment, moves) in
        [(50, 0, None), (1_000, 10_000, None), (100, 0, Some(1)), (600_000, 5_000, Some(40))]
    {
        let [left, increment] = [left, increment].map(Duration::from_millis);
        let Time { soft, hard } = Time::share(left, increment, moves);
        assert!(Duration::ZERO < soft && soft <= hard && hard < left);
    }
}

#[test]
fn each_weights_file_fits_its_network_and_together_they_are_small() {
    let mut bytes = 0;
    for (layout, weights) in [
        (xiangqi::eval::LAYOUT, xiangqi::eval::WEIGHTS),
        (xiangqi::policy::LAYOUT, xiangqi::policy::WEIGHTS),
        (gomoku::eval::LAYOUT, gomoku::eval::WEIGHTS),
    ] {
        assert_eq!(weights.len(), 2 * layout.parts().iter().map(|part| part.count).sum::<usize>());
        bytes += weights.len();
    }
    assert!(bytes < 8_000_000);
}

/// A change that is meant to leave the search as it is must leave these as they are.
#[test]
fn the_searches_take_their_known_nodes_on_every_path() {
    let task = Limits { depth: Some(8), ..Limits::default() }.into();
    for vectors in [vector::Path::best(), vector::Path::SCALAR] {
        let count = |kind, moves| {
            let mut engine = Engine { vectors, ..Engine::new(0) };
            engine.analyse(&after(&usual(kind), moves), &task, &mut |_| ()).nodes
        };
        assert_eq!(
            [count(Kind::Xiangqi, "h2e2 h9g7"), count(Kind::Gomoku, "h8 h9 k10")],
            [1_688, 3_940]
        );
    }
}

#[test]
fn nodes_give_the_same_answer_on_any_number_of_threads_and_after_forgetting() {
    for (kind, moves) in [(Kind::Xiangqi, "h2e2"), (Kind::Gomoku, "h8 h9")] {
        let game = after(&usual(kind), moves);
        let lines = |engine: &mut Engine| engine.analyse(&game, &nodes(3_000), &mut |_| ()).lines;
        let alone = lines(&mut Engine::new(0));
        let mut engine = Engine { threads: 3, ..Engine::new(0) };
        assert_eq!(lines(&mut engine), alone);
        engine.forget();
        assert_eq!(lines(&mut engine), alone);
    }
}
