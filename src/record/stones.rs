//! A Gomoku game as a bare string of points.

use super::{Broken, Record, builder::Builder, encoding};
use crate::rules::{Action, Point, Refusal, gomoku::RuleSet};

/// A pasted Gomoku game, such as `h8i9j10` or `1. H8, I9`: each move's column and row from 1, or a pass.
pub fn moves(text: &str) -> Option<Vec<Option<(u8, u8)>>> {
    let text: String =
        text.get(..).filter(|it| it.len() < 1 << 16)?.chars().map(encoding::narrowed).collect();
    let (text, mut moves) = (text.to_ascii_lowercase(), Vec::new());
    let words = text.split(|it: char| it.is_whitespace() || ",;、".contains(it));
    for mut word in words.map(|it| {
        it.rsplit_once('.').filter(|it| it.0.parse::<u16>().is_ok()).map_or(it, |it| it.1)
    }) {
        while let Some(letter) = word.bytes().next() {
            let digits = word.bytes().skip(1).take_while(u8::is_ascii_digit).count();
            let (point, length) = match word.starts_with("pass") {
                true => (None, 4),
                false => (
                    Some((
                        letter.checked_sub(b'a').filter(|&it| it < 26)?,
                        word.get(1..=digits)?.parse().ok()?,
                    )),
                    digits + 1,
                ),
            };
            moves.push(point);
            word = &word[length..];
        }
    }
    (!moves.is_empty()).then_some(moves)
}

pub fn read(moves: &[Option<(u8, u8)>], rules: Option<RuleSet>) -> Result<Record, Broken> {
    let reach = moves.iter().flatten().map(|&(col, row)| row.max(col + 1)).max().unwrap_or(0);
    let size = [15, 19, 20, 22].into_iter().find(|&it| it >= reach).unwrap_or(15);
    Builder::on_grid(size, rules.unwrap_or_default())?.finish(|builder| {
        moves.iter().try_for_each(|&point| match point {
            Some((col, row @ (0 | 100..))) => {
                Err(builder.refusal(&format!("{}{row}", char::from(b'a' + col)), Refusal::OffBoard))
            }
            Some((col, row)) => builder.play(Action::Place(Point::new(col, row - 1))),
            None => builder.play(Action::Pass),
        })
    })
}
