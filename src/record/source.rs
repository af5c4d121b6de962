//! A file: telling its format by its content, and finding the games in it.

use std::borrow::Cow;

use super::{
    Broken, FILE_LIMIT, Fault, Record, builder::Builder, cbr, encoding, json, pgn, psq, renlib,
    sgf, ubb, xqf,
};
use crate::rules::{Action, Point, Refusal, gomoku::RuleSet};

pub struct Source<'a>(Content<'a>);

enum Content<'a> {
    Binary(&'a [u8]),
    Text(Cow<'a, str>),
}

/// One game of a file, found but not yet read, so that several can be read at once.
pub struct Entry<'a> {
    read: Box<dyn FnOnce() -> Result<Record, Broken> + Send + 'a>,
    /// About how far through the file it stands, from 0 to 1.
    pub place: f32,
}

impl<'a> Entry<'a> {
    fn new(read: impl FnOnce() -> Result<Record, Broken> + Send + 'a) -> Self {
        Self { read: Box::new(read), place: 1.0 }
    }

    /// `part` is a slice of `whole`, or else empty.
    fn at(self, part: impl AsRef<[u8]>, whole: impl AsRef<[u8]>) -> Self {
        let (part, whole) = (part.as_ref(), whole.as_ref());
        let offset = part.first().and_then(|it| whole.element_offset(it));
        Self { place: offset.map_or(1.0, |it| it as f32 / whole.len() as f32), ..self }
    }

    pub fn read(self) -> Result<Record, Broken> {
        (self.read)()
    }
}

impl<'a> Source<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Fault> {
        if bytes.len() > FILE_LIMIT {
            return Err(Fault::FileTooLarge);
        }
        let is_binary = xqf::is_one(bytes) || cbr::is_one(bytes) || renlib::is_one(bytes);
        Ok(Self(if is_binary {
            Content::Binary(bytes)
        } else {
            Content::Text(pgn::from_wxf(encoding::decode(bytes)))
        }))
    }

    /// In the file's order, and never none. `rules` overrides what a Gomoku file says or implies.
    pub fn entries(&self, rules: Option<RuleSet>) -> impl Iterator<Item = Entry<'_>> + Send {
        let one =
            |entry| -> Box<dyn Iterator<Item = Entry> + Send> { Box::new(std::iter::once(entry)) };
        let mut entries = match &self.0 {
            &Content::Binary(bytes) if xqf::is_one(bytes) => {
                one(Entry::new(move || xqf::read(bytes)))
            }
            &Content::Binary(bytes) if cbr::is_one(bytes) => {
                Box::new(cbr::games(bytes).map(move |it| {
                    let part = it.clone().unwrap_or_default();
                    Entry::new(move || cbr::read(it?)).at(part, bytes)
                }))
            }
            &Content::Binary(bytes) => one(Entry::new(move || renlib::read(bytes, rules))),
            Content::Text(text) if json::is_one(text) => Box::new(
                json::games(text)
                    .map(move |it| Entry::new(move || json::read(it, rules)).at(it, &**text)),
            ),
            Content::Text(text) if ubb::is_one(text) => Box::new(
                ubb::games(text).map(move |it| Entry::new(move || ubb::read(it)).at(it, &**text)),
            ),
            Content::Text(text) if psq::is_one(text) => Box::new(
                psq::games(text)
                    .map(move |it| Entry::new(move || psq::read(it, rules)).at(it, &**text)),
            ),
            Content::Text(text) if sgf::is_one(text) => Box::new(
                sgf::games(text)
                    .map(move |it| Entry::new(move || sgf::read(it, rules)).at(it, &**text)),
            ),
            // `h2e2` is also two points. A legal first move says that it is Xiangqi.
            Content::Text(text)
                if let Some(moves) = stones(text)
                    && !pgn::opens_legally(text) =>
            {
                one(Entry::new(move || read_stones(&moves, rules)))
            }
            Content::Text(text) => Box::new(
                pgn::games(text)
                    .map(move |(it, rest)| Entry::new(move || pgn::read(&it)).at(rest, &**text)),
            ),
        }
        .peekable();
        let nothing = entries.peek().is_none().then(|| Entry::new(|| Err(Fault::NoRecord.into())));
        entries.chain(nothing)
    }
}

/// A pasted Gomoku game, such as `h8i9j10` or `1. H8, I9`: each move's column and row from 1, or a pass.
fn stones(text: &str) -> Option<Vec<Option<(u8, u8)>>> {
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

fn read_stones(moves: &[Option<(u8, u8)>], rules: Option<RuleSet>) -> Result<Record, Broken> {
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
