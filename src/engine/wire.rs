//! What both ends of the engine protocols share: lines of text, and Gomocup's points and rules.

use std::io::BufRead;

use crate::rules::{
    Point,
    gomoku::{Gomoku, RuleSet, Size},
    xiangqi::Xiangqi,
};

/// A game, under the protocol that can carry it.
#[derive(Clone, Copy)]
pub(super) enum WireGame<'a> {
    /// UCCI too.
    Uci(&'a Xiangqi),
    Gomocup(&'a Gomoku),
}

/// Enough for a game's every move on one line. The rest of a longer line is dropped.
const LINE_LIMIT: usize = 64 << 10;

pub const RULE_NUMBERS: [(RuleSet, i64); 4] =
    [(RuleSet::Freestyle, 0), (RuleSet::Standard, 1), (RuleSet::Renju, 4), (RuleSet::Caro, 9)];

pub fn rule_number(rules: RuleSet) -> i64 {
    RULE_NUMBERS.iter().find(|&&(listed, _)| listed == rules).map_or(0, |&(_, number)| number)
}

/// The lines that are not blank, trimmed. They may end in CR, LF or both, and need not be UTF-8.
pub fn read_lines(input: impl BufRead) -> impl Iterator<Item = String> {
    let mut bytes = input.bytes().map_while(Result::ok).peekable();
    let lines = std::iter::from_fn(move || {
        bytes.peek()?;
        let mut rest = bytes.by_ref().take_while(|byte| !matches!(byte, b'\r' | b'\n')).fuse();
        let line: Vec<u8> = rest.by_ref().take(LINE_LIMIT).collect();
        for _dropped in rest {}
        Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
    });
    lines.filter(|line| !line.is_empty())
}

/// The first two numbers of `x,y`. Rows count from the top.
pub fn read_point(text: &str, size: Size) -> Option<Point> {
    let mut numbers =
        text.split(',').map(|word| word.trim().parse().ok().filter(|&number| number < size.get()));
    Some(Point::new(numbers.next()??, size.get() - 1 - numbers.next()??))
}

pub fn written_point(point: Point, size: Size) -> String {
    format!("{},{}", point.col, size.get() - 1 - point.row)
}
