//! The games that puzzles are cut from.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::{
    computer::Level,
    engine::{Engine, Task},
    rules::{
        Action, Board, Colour, Game, Point, Setup,
        gomoku::{self, RuleSet, Size, Variant},
        xiangqi::{Piece, Position, seen_by},
    },
    training::openings::Opening,
};

/// A Gomoku game's first stones lie by chance so near the centre.
const OPENING_REACH: u8 = 2;

/// Plays on for so many plies, each side at a level of its own. It never passes.
pub fn play_on(start: &mut Opening, plies: usize, levels: RangeInclusive<u8>, rng: &mut Rng) {
    let Some(mut game) = start.game() else { return };
    let levels = [(); 2].map(|()| Level::try_from(rng.u8(levels.clone())).unwrap_or_default());
    let mut engine = Engine::with_table(rng.u64(..), 1);
    for _ in 0..plies {
        let level = levels[game.to_move() as usize];
        let best = engine.choose(&game, level, &Task::default(), &mut |_| ()).best();
        let Some(action) = best.filter(|&action| action != Action::Pass) else { break };
        game.play(action).expect("the engine's moves are legal");
        start.moves.push(action);
        if game.outcome().is_some() {
            break;
        }
    }
}

pub fn first_stones(rules: RuleSet, rng: &mut Rng) -> Opening {
    let size = Size::default();
    let centre = size.get() / 2;
    let mut moves = vec![Action::Place(Point::new(centre, centre))];
    let count = rng.usize(3..=6);
    while moves.len() < count {
        let [col, row] = [(); 2].map(|()| rng.u8(centre - OPENING_REACH..=centre + OPENING_REACH));
        let stone = Action::Place(Point::new(col, row));
        if !moves.contains(&stone) {
            moves.push(stone);
        }
    }
    Opening { setup: Setup::Gomoku(Variant::nearest(size, rules, gomoku::Opening::Free)), moves }
}

/// Each position of a Xiangqi game, turned so that Red is to move, as books set their puzzles.
pub fn positions(game: &Opening) -> Vec<Position> {
    let start = Game::new(&game.setup);
    let Board::Xiangqi(position) = start.board() else { return Vec::new() };
    let mut position = position.clone();
    let mut positions = vec![with_red_to_move(&position)];
    for &action in &game.moves {
        let Ok(next) = position.after(action) else { break };
        position = next;
        positions.push(with_red_to_move(&position));
    }
    positions
}

/// What might have come of these positions by a careless move: so many of each, none a capture.
pub fn after_slips(positions: &[Position], each: usize, rng: &mut Rng) -> Vec<Position> {
    let mut slipped = Vec::new();
    for position in positions {
        let moves: Vec<_> =
            position.legal_moves().filter(|&(_, to)| position.at(to).is_none()).collect();
        for &(from, to) in (0..each).filter_map(|_| rng.choice(&moves)) {
            slipped.push(with_red_to_move(&position.after_unchecked(from, to)));
        }
    }
    slipped
}

fn with_red_to_move(position: &Position) -> Position {
    let mover = position.to_move();
    let turned = position.pieces().map(|(at, piece)| {
        let colour = if piece.colour == mover { Colour::First } else { Colour::Second };
        (seen_by(mover, at), Piece { colour, ..piece })
    });
    Position::unchecked(turned, Colour::First)
}
