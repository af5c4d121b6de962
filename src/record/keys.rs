//! Numbers that stand for a position. The library stores them, so they never change.

use super::Record;
use crate::rules::{Action, Colour, Game, Point, xiangqi::Piece};

/// The board's size, the pieces and whose turn it is; not the rule set, nor how it came about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub u64);

const TURN: u64 = 1 << 32;
const BOARD: u64 = 2 << 32;

/// SplitMix64's output function.
fn scramble(number: u64) -> u64 {
    let bits = (number ^ (number >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

fn part(Point { col, row }: Point, letter: char) -> u64 {
    scramble(u64::from(letter) << 16 | u64::from(col) << 8 | u64::from(row))
}

fn piece(point: Point, piece: Piece) -> u64 {
    part(point, piece.letter())
}

fn stone(point: Point, colour: Colour) -> u64 {
    part(point, if colour == Colour::First { 'X' } else { 'o' })
}

impl Key {
    pub fn of(game: &Game) -> Self {
        let turn = if game.to_move() == Colour::First { 0 } else { scramble(TURN) };
        let size = scramble(BOARD + game.grid().map_or(0, |it| u64::from(it.size())));
        let stones = game.grid().into_iter().flat_map(|it| it.pieces()).map(|it| stone(it.0, it.1));
        let position = if let Game::Xiangqi(game) = game { Some(game.position()) } else { None };
        let pieces = position.into_iter().flat_map(|it| it.pieces()).map(|it| piece(it.0, it.1));
        Self(stones.chain(pieces).fold(turn ^ size, |key, part| key ^ part))
    }
}

impl Record {
    /// Each position of the main line, with the move that was played from it.
    pub fn keys(&self) -> Vec<(Key, Option<Action>)> {
        let start = self.start();
        let (Key(mut key), mut colour) = (Key::of(&start), start.to_move());
        let mut position =
            if let Game::Xiangqi(game) = &start { Some(game.position().clone()) } else { None };
        let step = |next: Option<Action>| {
            let before = Key(key);
            match (next, &mut position) {
                (Some(Action::Slide { from, to }), Some(position)) => {
                    let (mover, taken) = (position.at(from), position.at(to));
                    key ^= mover.map_or(0, |it| piece(from, it) ^ piece(to, it));
                    key ^= taken.map_or(0, |it| piece(to, it));
                    *position = position.after_unchecked(from, to);
                }
                (Some(Action::Place(point)), _) => key ^= stone(point, colour),
                _ => {}
            }
            (key, colour) = (key ^ scramble(TURN), colour.other());
            (before, next)
        };
        self.main_line().map(Some).chain([None]).map(step).collect()
    }
}
