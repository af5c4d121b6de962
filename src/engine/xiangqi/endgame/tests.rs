use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::{
    computer::Level,
    engine::{
        BookResult, Engine, Limits, Score, Stop, Task,
        tests::nodes,
        xiangqi::{Board, Move},
    },
    rules::{self, Game, Seat, Setup, Verdict, xiangqi::Position},
};

fn solved(ending: &str) -> Endgames {
    let mut endgames = Endgames::default();
    endgames.solve(ending.parse().unwrap(), || true);
    endgames
}

fn board(fen: &str) -> Board {
    Board::new(&fen.parse().unwrap())
}

fn game_from(position: Position) -> Game {
    Game::new(&Setup::Xiangqi(position.into()))
}

fn some_positions(table: &Table, count: usize) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(0);
    std::iter::repeat_with(move || table.position(rng.usize(..table.bytes().len())))
        .flatten()
        .take(count)
}

/// Both sides by the tables, with the referee to say how it ends.
fn play_out(tables: &Tables, start: &Board) -> rules::Outcome {
    let mut game = game_from(start.position());
    let mut board = start.clone();
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let value = |played: &Move| tables.result_of(&board, *played).unwrap().value();
        let best = board.legal_moves().into_iter().max_by_key(value).unwrap();
        game.play(best.action()).unwrap();
        board = board.after(best);
    }
}

#[test]
fn an_ending_is_written_as_it_is_read_and_an_impossible_one_is_refused() {
    assert_eq!("pr-baab".parse::<PieceCounts>().unwrap().to_string(), "rp-aabb");
    assert_eq!(board("2b1ka3/4a4/4b4/9/9/9/9/9/9/R3K4 w").counts().to_string(), "r-aabb");
    for text in ["", "raabb", "rrr-", "k-", "q-a"] {
        assert!(text.parse::<PieceCounts>().is_err(), "{text}");
    }
}

#[test]
fn each_move_back_is_one_move_forward() {
    for ending in ["n-aab", "cpp-", "cc-p"] {
        let ending = ending.parse().unwrap();
        let index = Index::new(ending);
        assert_eq!(index.len(), Index::size(ending));
        let is_legal =
            |number: usize| index.position(number ^ 1).is_some_and(|other| !other.is_checked());
        let mut rng = Rng::with_seed(0);
        for number in (0..200).map(|_| rng.usize(..index.len())).filter(|&number| is_legal(number))
        {
            let board = index.position(number).unwrap();
            let mut moves = HashMap::<usize, usize>::new();
            for played in board.legal_moves().into_iter().filter(|&played| !board.captures(played))
            {
                *moves.entry(index.number(&board.after(played)).unwrap()).or_default() += 1;
            }
            for (next, count) in moves {
                let mut ways = 0;
                index.visit_predecessors(next, |earlier| ways += usize::from(earlier == number));
                assert_eq!(ways, count, "{}", board.position());
            }
        }
    }
}

#[test]
fn the_tables_have_the_results_that_every_primer_gives() {
    for (fen, is_won) in [
        ("4k4/9/9/9/4P4/9/9/9/9/3K5 w", true),
        ("P3k4/9/9/9/9/9/9/9/9/3K5 w", false),
        ("4k4/4a4/9/9/4P4/9/9/9/9/3K5 w", false),
        ("4k4/4a4/9/9/9/9/9/9/9/N2K5 w", true),
        ("3k5/9/8b/9/9/9/9/9/9/N3K4 w", false),
        ("4k4/9/9/9/9/9/9/9/9/C2K5 w", false),
        ("4k4/9/9/9/9/9/9/9/4A4/C2K5 w", true),
    ] {
        let board = board(fen);
        let result = solved(&board.counts().to_string()).tables.result(&board).unwrap();
        assert_eq!(result.value().signum(), i32::from(is_won), "{fen}");
    }
}

#[test]
fn a_win_that_the_sixty_moves_leave_no_time_for_is_a_draw() {
    let endgames = solved("n-a");
    let after = |quiet: u8| {
        endgames.tables.result(&board(&format!("4k4/4a4/9/9/9/9/9/9/9/N2K5 w - - {quiet} 80")))
    };
    let Some(BookResult::Win(plies)) = after(0) else { panic!("no win") };
    assert_eq!(
        [after(120 - plies), after(121 - plies)],
        [BookResult::Win(plies), BookResult::Draw].map(Some)
    );
}

#[test]
fn each_result_is_that_of_the_best_move_and_the_referee_confirms_the_wins() {
    let endgames = solved("r-n");
    let tables = &endgames.tables;
    let mut endings = Vec::new();
    for board in some_positions(tables.get("r-n".parse().unwrap()).unwrap(), 600) {
        let result = tables.result(&board).unwrap();
        let mirrored = tables.result(&board.mirrored()).unwrap();
        assert_eq!(mirrored.value().signum(), result.value().signum());
        let values = board
            .legal_moves()
            .into_iter()
            .map(|played| tables.result_of(&board, played).unwrap().value());
        assert_eq!(
            values.max().map_or(-1, i32::signum),
            result.value().signum(),
            "{}",
            board.position()
        );
        if let BookResult::Win(_) = result {
            let outcome = play_out(tables, &board);
            assert_eq!(
                outcome.verdict,
                Verdict::Win(board.position().to_move()),
                "{}",
                board.position()
            );
            endings.push(outcome.ending);
        }
    }
    // Were that allowed, the horse would often save itself so.
    assert!(endings.contains(&rules::Ending::PerpetualCheck));
}

#[test]
fn solving_in_many_short_turns_gives_the_same_table() {
    let ending = "n-a".parse().unwrap();
    let mut endgames = Endgames::default();
    let mut turns = 0;
    while !endgames.tables.knows(ending) {
        let mut steps = 0..3;
        endgames.solve(ending, || steps.next().is_some());
        turns += 1;
    }
    assert!(turns > 10);
    assert_eq!(endgames.work_for(ending), Some(0));
    assert!(
        endgames.tables.get(ending).unwrap().bytes()
            == solved("n-a").tables.get(ending).unwrap().bytes()
    );
    assert_eq!(endgames.work_for(Board::new(&Position::default()).counts()), None);
}

/// Without limits, but stopped after a few passes.
fn think_briefly(engine: &mut Engine, game: &Game) -> crate::engine::Line {
    let task = Task::default();
    let mut stop_soon = |analysis: &crate::engine::Analysis| {
        let is_known = analysis.score().is_some_and(|score| !matches!(score, Score::Points(_)));
        if is_known && analysis.depth >= 2 {
            task.stop.raise();
        }
    };
    engine.choose(game, Level::TOP, &task, &mut stop_soon).lines.remove(0)
}

#[test]
fn the_top_level_knows_a_small_ending_and_wins_it_against_the_best_defence() {
    let mut game = game_from("4k4/4a4/9/9/9/9/9/9/9/N2K5 w - - 0 60".parse().unwrap());
    let mut engine = Engine::new(0);
    assert_eq!(
        Seat::BOTH.map(|seat| engine.accepts_draw(&game, seat, &Stop::default())),
        [false, true]
    );
    assert!(matches!(think_briefly(&mut engine, &game).score, Score::Book(BookResult::Win(_))));
    let counted = engine.analyse(&game, &nodes(500), &mut |_| ()).score();
    assert!(matches!(counted, Some(Score::Points(_))), "a search by nodes must repeat");
    while game.outcome().is_none() {
        game.play(think_briefly(&mut engine, &game).moves[0]).unwrap();
    }
    assert_eq!(game.outcome().unwrap().verdict, Verdict::Win(rules::Colour::First));

    let drawn = game_from("3k5/9/8b/9/9/9/9/9/9/N3K4 w - - 0 60".parse().unwrap());
    assert_eq!(think_briefly(&mut engine, &drawn).score, Score::Book(BookResult::Draw));
    let by_depth = Task::from(Limits { depth: Some(2), ..Limits::default() });
    assert!(matches!(
        engine.analyse(&drawn, &by_depth, &mut |_| ()).score(),
        Some(Score::Points(_))
    ));
}

#[test]
fn a_lone_chariots_own_guards_are_left_out_of_the_table_and_no_other_pieces() {
    let tables = |fen| {
        Ending::all_of(board(fen))
            .iter()
            .map(|ending| ending.counts().to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(tables("2b1ka3/4a4/4b4/9/9/9/9/4B4/4A4/R3K4 w"), ["rab-aabb", "r-aabb"]);
    assert_eq!(tables("2b1ka3/4a4/4b4/9/9/9/9/4B4/4A4/C3K4 w"), ["cab-aabb"]);
    assert_eq!(tables("2b1ka3/4a4/4b4/p8/9/9/9/4B4/4A4/R3K4 w"), ["rab-paabb"]);
}

#[test]
fn no_table_speaks_for_two_pawns_until_both_have_crossed() {
    let tables = |fen| Ending::all_of(board(fen)).len();
    assert_eq!(tables("9/5k3/b8/6P2/9/2P6/9/9/9/4K4 w"), 0);
    assert_eq!(tables("9/5k3/b8/6P2/2P6/9/9/9/9/4K4 w"), 1);
    assert_eq!(tables("9/5k3/b8/9/9/2P6/9/9/9/4K4 w"), 1);
    assert_eq!(tables("3k5/9/9/9/8p/9/p8/9/9/5K3 w"), 0);
    assert_eq!(tables("5k3/9/9/9/9/8p/p8/9/9/3K5 w"), 1);
}

#[test]
fn a_stop_while_an_ending_is_solved_leaves_what_was_last_reported() {
    let game = game_from("4ka3/4a4/9/9/9/9/2n6/9/3K5/1R7 w".parse().unwrap());
    let task = Task::default();
    let mut depths = Vec::new();
    let analysis = Engine::new(0).analyse(&game, &task, &mut |analysis| {
        depths.push(analysis.depth);
        if analysis.depth == 5 {
            task.stop.raise();
        }
    });
    assert!(depths.is_sorted() && analysis.depth >= 5, "{depths:?}");
}
