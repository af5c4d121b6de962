//! Positions for tests, written as lists of pieces.

use crate::rules::{
    Action, Colour, Game, Point,
    gomoku::{Gomoku, Opening, Size, Variant},
    xiangqi::{Piece, Position, Role, Xiangqi},
};

/// `Ke0 Ra4 kd9`, with Red to move; or `renju / h8 h9 / a1 / w`: Black's stones, White's, and the turn.
pub fn arranged(text: &str) -> Game {
    match text.split('/').map(str::trim).collect::<Vec<_>>()[..] {
        [rules, black, white, turn] => gomoku(rules, [black, white], turn),
        _ => xiangqi(text),
    }
}

fn xiangqi(text: &str) -> Game {
    let pieces = text.split(' ').map(|word| {
        let [letter, col, row] = *word.as_bytes() else { panic!("{word}") };
        let colour = if letter.is_ascii_uppercase() { Colour::First } else { Colour::Second };
        let role = Role::from_letter(letter.into()).unwrap();
        (Point::new(col - b'a', row - b'0'), Piece { colour, role })
    });
    let fen = Position::unchecked(pieces, Colour::First).to_string();
    Game::Xiangqi(Xiangqi::new(fen.parse().unwrap_or_else(|error| panic!("{text}: {error:?}"))))
}

fn gomoku(rules: &str, points: [&str; 2], turn: &str) -> Game {
    let rules = serde_json::from_value(rules.into()).unwrap();
    let mut stones = Vec::new();
    for (words, colour) in points.into_iter().zip(Colour::BOTH) {
        for word in words.split(' ') {
            stones.push((word.parse::<Action>().unwrap().destination().unwrap(), colour));
        }
    }
    let to_move = if turn == "b" { Colour::First } else { Colour::Second };
    let variant = Variant::nearest(Size::default(), rules, Opening::Free);
    Game::Gomoku(Gomoku::arranged(variant, &stones, to_move).unwrap())
}
