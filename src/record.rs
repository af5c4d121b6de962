//! A game as a tree of moves with tags, and the files that hold such games. One file per format.

mod builder;
mod cbr;
mod encoding;
mod pgn;
mod psq;
mod renlib;
mod sgf;
mod source;
mod tags;
mod ubb;
mod xqf;

#[cfg(test)]
mod tests;

pub use source::{Entry, Source};
pub use tags::Tags;

use crate::rules::{Action, Colour, Kind, Point, Refusal, Setup, Verdict, xiangqi::FenError};

pub const FILE_LIMIT: usize = 256 << 20;
pub const NODE_LIMIT: usize = 5_000_000;
/// The moves in one line. As a reader holds a position for each, this bounds its memory.
pub const LINE_LIMIT: usize = 10_000;

/// A node's place in its record. The root, which has no move, is 0.
type Index = usize;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub setup: Setup,
    /// What stands on a Gomoku board before the first move.
    pub stones: Vec<(Point, Colour)>,
    pub tags: Tags,
    pub result: Option<Verdict>,
    nodes: Vec<Node>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Node {
    action: Action,
    comment: String,
    /// 0 for none, here and below. The first is the main continuation.
    first_child: u32,
    last_child: u32,
    next_sibling: u32,
}

impl Record {
    /// In the whole tree.
    pub fn move_count(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn main_line(&self) -> impl Iterator<Item = Action> {
        self.line_from(0).skip(1).map(|index| self.nodes[index].action)
    }

    /// This node, and the main continuation of each in turn.
    fn line_from(&self, start: Index) -> impl Iterator<Item = Index> {
        std::iter::successors(Some(start), |&index| self.children(index).next())
    }

    fn children(&self, parent: Index) -> impl Iterator<Item = Index> {
        let some = |index: u32| (index != 0).then_some(index as Index);
        std::iter::successors(some(self.nodes[parent].first_child), move |&it| {
            some(self.nodes[it].next_sibling)
        })
    }
}

/// A game that could not be read to its end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Broken {
    pub fault: Fault,
    /// All that came before the fault.
    pub part: Option<Box<Record>>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    NoRecord,
    FileTooLarge,
    TreeTooLarge,
    LineTooLong,
    /// It ends in the middle of something, or its parts do not fit together.
    Damaged,
    UnknownVersion,
    /// An empty board, which collections use for a page of text.
    TextPage,
    Position(FenError),
    BoardSize,
    /// `ply` counts from 1, in the line that the move is in.
    Move {
        kind: Kind,
        ply: usize,
        written: String,
        refusal: Refusal,
    },
}

impl From<Fault> for Broken {
    fn from(fault: Fault) -> Self {
        Self { fault, part: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Ubb,
    Sgf,
    Psq,
}

/// What a format has no place for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Variations,
    Comments,
    Tags,
}

impl Record {
    /// `None` if the format cannot hold this game at all.
    pub fn write(&self, format: Format) -> Option<(String, Vec<Loss>)> {
        match (format, &self.setup) {
            (Format::Pgn, Setup::Xiangqi(start)) => {
                Some((pgn::write(self, start.position()), Vec::new()))
            }
            (Format::Ubb, Setup::Xiangqi(start)) => Some(ubb::write(self, &start.position())),
            (Format::Sgf, _) => Some((sgf::write(self, self.size()?), Vec::new())),
            (Format::Psq, _) => psq::write(self, self.size()?),
            _ => None,
        }
    }

    /// The lines each way, on a square board.
    pub fn size(&self) -> Option<u8> {
        match self.setup {
            Setup::Xiangqi(_) => None,
            Setup::Gomoku(variant) => Some(variant.size().get()),
            Setup::TicTacToe => Some(3),
        }
    }
}
