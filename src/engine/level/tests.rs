use crate::{
    computer::Level,
    engine::{Engine, Score, Task, tests::nodes},
    rules::{
        Action, Board, Colour, Game, Kind, Point, Verdict,
        xiangqi::{Piece, Role},
    },
};

fn level(number: u8) -> Level {
    number.try_into().unwrap()
}

fn chosen(game: &Game, number: u8, engine: &mut Engine) -> Action {
    engine.choose(game, level(number), &Task::default(), &mut |_| ()).best().unwrap()
}

/// Each position of a game between two levels, with the move made in it, and how the game ended.
fn play(kind: Kind, levels: [u8; 2], seed: u64) -> (Vec<(Game, Action)>, Verdict) {
    let mut game = Game::new(&kind.usual_setup());
    let mut engine = Engine::new(seed);
    let mut moves = Vec::new();
    loop {
        if let Some(outcome) = game.outcome() {
            return (moves, outcome.verdict);
        }
        let action = chosen(&game, levels[game.to_move() as usize], &mut engine);
        moves.push((game.clone(), action));
        game.play(action).unwrap();
    }
}

/// Beginners leave plenty.
fn beginners_positions(kind: Kind) -> impl Iterator<Item = Game> {
    (0..).flat_map(move |seed| play(kind, [1, 1], seed).0).map(|(game, _)| game)
}

fn after(game: &Game, action: Action) -> Game {
    let mut next = game.clone();
    next.play(action).unwrap();
    next
}

fn wins(game: &Game, action: Action) -> bool {
    let outcome = after(game, action).outcome();
    outcome.is_some_and(|outcome| outcome.verdict == Verdict::Win(game.to_move()))
}

fn piece(game: &Game, point: Point) -> Option<Piece> {
    let Board::Xiangqi(position) = game.board() else { return None };
    position.at(point)
}

fn takes_an_officer(game: &Game, action: Action) -> bool {
    let victim = action.destination().and_then(|to| piece(game, to));
    victim.is_some_and(|piece| matches!(piece.role, Role::Chariot | Role::Horse | Role::Cannon))
}

/// By the referee: an officer can be taken, and then nothing can be taken in return.
fn has_a_hanging_piece(game: &Game) -> bool {
    let is_free = |&action: &Action| {
        takes_an_officer(game, action) && {
            let next = after(game, action);
            let mut targets = next.legal().into_iter().filter_map(Action::destination);
            targets.all(|to| piece(&next, to).is_none())
        }
    };
    game.legal().iter().any(is_free)
}

#[test]
fn from_level_3_up_a_hanging_piece_is_taken() {
    // Where there is a mate, or another move is as good, nothing is plain.
    let is_plain = |game: &Game| {
        let takes = |&action: &Action| takes_an_officer(game, action);
        let (captures, others): (Vec<_>, Vec<_>) = game.legal().into_iter().partition(takes);
        let without = |banned| {
            Engine::new(0).analyse(game, &Task { banned, ..nodes(600) }, &mut |_| ()).score()
        };
        match [without(others), without(captures)] {
            [Some(Score::Points(taken)), Some(Score::Points(left))] => taken >= left + 300,
            _ => false,
        }
    };
    let positions = beginners_positions(Kind::Xiangqi).filter(has_a_hanging_piece).filter(is_plain);
    for (seed, game) in (0..40).zip(positions) {
        let mut engine = Engine::new(seed as u64);
        // The higher levels are slower, and take turns.
        for number in [3, 3, 3, 4, [5, 6, 7, 5, 6, 8, 5, 9][seed % 8]] {
            let action = chosen(&game, number, &mut engine);
            assert!(takes_an_officer(&game, action), "level {number} played {action}: {game:?}");
        }
    }
}

#[test]
fn from_level_3_up_a_mate_or_a_five_is_played_at_once() {
    for kind in Kind::ALL {
        let last_moves = (0..).filter_map(|seed| play(kind, [3, 1], seed).0.pop());
        for (seed, (game, _)) in (0..10).zip(last_moves.filter(|(game, last)| wins(game, *last))) {
            for number in 3..=9 {
                let action = chosen(&game, number, &mut Engine::new(seed));
                assert!(wins(&game, action), "level {number} played {action}: {game:?}");
            }
        }
    }
}

#[test]
fn from_level_3_up_an_open_three_that_was_left_becomes_a_straight_four() {
    let setup = Kind::Gomoku.usual_setup();
    for opening in ["h8 a1 i9 a15 j10 o1", "h8 g7 h9 i7 h11 l12", "h8 h9 i8 i9 j8 j9"] {
        let game = crate::engine::tests::after(&setup, opening);
        for (number, seed) in (3..=5).flat_map(|number| (0..10).map(move |seed| (number, seed))) {
            let mut next = after(&game, chosen(&game, number, &mut Engine::new(seed)));
            next.play(Action::Place(Point::new(14, 14))).unwrap();
            let fives = next.legal().into_iter().filter(|&action| wins(&next, action)).count();
            assert_eq!(fives, 2, "level {number} after {opening}");
        }
    }
}

#[test]
fn the_lowest_level_gives_pieces_away_but_neither_strolls_nor_shuffles() {
    let mut hanging = 0;
    let mut aimless = 0;
    for seed in 0..10 {
        let (moves, _) = play(Kind::Xiangqi, [1, 1], seed);
        for (ply, (game, action)) in moves.iter().enumerate().take(30).skip(2) {
            let Action::Slide { from, to } = *action else { unreachable!() };
            let is_stroll = piece(game, from).unwrap().role == Role::General && to.col != 4;
            let is_shuffle = moves[ply - 2].1 == Action::Slide { from: to, to: from };
            let is_free_choice = !game.in_check() && piece(game, to).is_none();
            aimless += usize::from(is_free_choice && (is_stroll || is_shuffle));
            hanging += usize::from(has_a_hanging_piece(game));
        }
    }
    assert!(hanging >= 10 && aimless <= 2, "{hanging} pieces hung, and {aimless} aimless moves");
}

/// Prints the scores for docs/engines.md.
#[test]
#[ignore = "it takes a minute in a release build"]
fn each_low_level_beats_the_one_below() {
    let games = 200;
    for kind in [Kind::Xiangqi, Kind::Gomoku] {
        for number in 2..=6 {
            let mut halves = 0;
            for seed in 0..games {
                let own = Colour::BOTH[seed as usize % 2];
                let levels = Colour::BOTH.map(|colour| number - u8::from(colour != own));
                halves += match play(kind, levels, seed).1 {
                    Verdict::Win(winner) => 2 * u64::from(winner == own),
                    Verdict::Draw | Verdict::NoResult => 1,
                };
            }
            let percent = 50 * halves / games;
            println!("{kind}, level {number}: {percent}% of {games} games");
            assert!(percent >= 60);
        }
    }
}
