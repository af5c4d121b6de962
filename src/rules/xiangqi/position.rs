//! Where the pieces stand and whose turn it is.
//!
//! How they move is the other half of `Position`, in `moves`, which has no access to the fields.

mod fen;

pub use fen::FenError;

use std::{fmt, sync::LazyLock};

use super::{FILES, Piece, RANKS, Role};
use crate::rules::{Colour, Point};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w";

type Board = [[Square; FILES as usize]; RANKS as usize];

/// What stands on a point, in one byte, as reading a collection copies millions of positions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Square(u8);

impl Square {
    /// By their bytes.
    const PIECES: [Option<Piece>; 16] = {
        let mut pieces = [None; 16];
        let mut index = 0;
        while index < 2 * Role::ALL.len() {
            let piece = Piece { colour: Colour::BOTH[index % 2], role: Role::ALL[index / 2] };
            pieces[Self::of(piece).0 as usize] = Some(piece);
            index += 1;
        }
        pieces
    };

    const fn of(piece: Piece) -> Self {
        Self(piece.colour as u8 * 8 + piece.role as u8 + 1)
    }

    fn piece(self) -> Option<Piece> {
        Self::PIECES[usize::from(self.0) % Self::PIECES.len()]
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.piece().map_or('.', Piece::letter))
    }
}

/// It is valid, unless it is a diagram, or was made `unchecked` or by a move of a loose game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Position {
    board: Board,
    to_move: Colour,
    plies_since_capture: u32,
    move_number: u32,
}

impl Default for Position {
    fn default() -> Self {
        static STANDARD: LazyLock<Position> =
            LazyLock::new(|| START.parse().expect("the standard start is valid"));
        STANDARD.clone()
    }
}

impl Position {
    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    /// The caller must know the pieces to be valid, or check them before play.
    pub fn unchecked(pieces: impl Iterator<Item = (Point, Piece)>, to_move: Colour) -> Self {
        let mut board = Board::default();
        for (at, piece) in pieces {
            board[usize::from(at.row)][usize::from(at.col)] = Square::of(piece);
        }
        Self { board, to_move, plies_since_capture: 0, move_number: 1 }
    }

    /// Reads a FEN whose pieces may stand anywhere.
    pub fn read_unchecked(text: &str) -> Result<Self, FenError> {
        fen::read_unchecked(text)
    }

    /// Reads a FEN that is valid, or would be but that it is a diagram.
    pub fn read_diagram(text: &str) -> Result<Self, FenError> {
        let position = fen::read_unchecked(text)?;
        match fen::validate_pieces(&position) {
            Err(FenError::GeneralsFace | FenError::CheckIgnored) if position.is_diagram() => {
                Ok(position)
            }
            checked => checked.map(|()| position),
        }
    }

    /// Whether it can only be a book's illustration or its page of text: it lacks a general, the
    /// generals face each other, or both are in check, to show a mate for either side.
    pub fn is_diagram(&self) -> bool {
        Colour::BOTH.into_iter().any(|colour| self.general(colour).is_none())
            || self.generals_face()
            || Colour::BOTH.into_iter().all(|colour| self.in_check(colour))
    }

    /// Whether the pieces and the turn are the same, whatever the counters say.
    pub fn repeats(&self, other: &Self) -> bool {
        self.to_move == other.to_move && self.board == other.board
    }

    pub(super) fn remove(&mut self, point: Point) {
        self.board[usize::from(point.row)][usize::from(point.col)] = Square::default();
    }

    pub fn plies_since_capture(&self) -> u32 {
        self.plies_since_capture
    }

    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    pub fn at(&self, point: Point) -> Option<Piece> {
        self.square(point).piece()
    }

    fn square(&self, point: Point) -> Square {
        let rank = self.board.get(usize::from(point.row));
        rank.and_then(|rank| rank.get(usize::from(point.col))).copied().unwrap_or_default()
    }

    pub(super) fn has(&self, point: Point, piece: Piece) -> bool {
        self.square(point) == Square::of(piece)
    }

    /// A bit for each row in which this file holds such a piece.
    pub(super) fn rows_with(&self, col: u8, piece: Piece) -> u16 {
        let mut rows = 0;
        for row in 0..RANKS {
            rows |= u16::from(self.has(Point::new(col, row), piece)) << row;
        }
        rows
    }

    /// Whether this colour has a chariot, a cannon or a pawn on the point's file, and on its rank.
    pub(super) fn has_on_lines(&self, point: Point, colour: Colour) -> [bool; 2] {
        let bit = |square: Square| 1_u32 << (square.0 % 16);
        let roles = [Role::Chariot, Role::Cannon, Role::Pawn];
        let wanted =
            roles.iter().fold(0, |set, &role| set | bit(Square::of(Piece { colour, role })));
        let file = self.board.iter().fold(0, |set, rank| set | bit(rank[usize::from(point.col)]));
        let rank =
            self.board[usize::from(point.row)].iter().fold(0, |set, &square| set | bit(square));
        [file & wanted != 0, rank & wanted != 0]
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Point, Piece)> + '_ {
        (0..FILES)
            .flat_map(|col| (0..RANKS).map(move |row| Point::new(col, row)))
            .filter_map(|point| Some((point, self.at(point)?)))
    }

    /// Only in a loose game can it be outside its palace, or gone.
    pub fn general(&self, colour: Colour) -> Option<Point> {
        let rows = match colour {
            Colour::First => [0, 1, 2],
            Colour::Second => [9, 8, 7],
        };
        let is_general = |&point: &Point| self.has(point, Piece { colour, role: Role::General });
        for row in rows {
            for col in [4, 3, 5] {
                if is_general(&Point::new(col, row)) {
                    return Some(Point::new(col, row));
                }
            }
        }
        self.pieces().map(|(point, _)| point).find(is_general)
    }

    /// The position after a move that is known to follow its piece's way of moving.
    pub fn after_unchecked(&self, from: Point, to: Point) -> Self {
        let mut next = self.clone();
        let piece = std::mem::take(&mut next.board[usize::from(from.row)][usize::from(from.col)]);
        let target = &mut next.board[usize::from(to.row)][usize::from(to.col)];
        next.plies_since_capture = match std::mem::replace(target, piece).piece() {
            Some(_) => 0,
            None => self.plies_since_capture.saturating_add(1),
        };
        next.move_number = self.move_number.saturating_add((self.to_move == Colour::Second).into());
        next.to_move = self.to_move.other();
        next
    }
}
