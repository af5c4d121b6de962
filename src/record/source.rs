//! A file: telling its format by its content, and finding the games in it.

use std::borrow::Cow;

use super::{
    Broken, FILE_LIMIT, Fault, Record, cbr, encoding, json, pgn, psq, renlib, sgf, stones, ubb, xqf,
};
use crate::rules::gomoku::RuleSet;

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
                if let Some(moves) = stones::moves(text)
                    && !pgn::opens_legally(text) =>
            {
                one(Entry::new(move || stones::read(&moves, rules)))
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
