//! How the pieces move. One check both lists the legal moves and explains the illegal ones.

use super::{
    FILES, Phrase, Piece, Position, RANKS, Role,
    geometry::{across_river, in_palace, on_board, seen_by},
};
use crate::rules::{Action, Colour, Point, Refusal, require};

const STRAIGHT: [(i8, i8); 4] = [(0, 1), (-1, 0), (1, 0), (0, -1)];
const DIAGONAL: [(i8, i8); 4] = [(-1, 1), (1, 1), (-1, -1), (1, -1)];
const ELEPHANT: [(i8, i8); 4] = [(-2, 2), (2, 2), (-2, -2), (2, -2)];
const HORSE: [(i8, i8); 8] =
    [(-1, 2), (1, 2), (-2, 1), (2, 1), (-2, -1), (2, -1), (-1, -2), (1, -2)];

/// How far a move that a loose game takes lies from the rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Liberty {
    Legal,
    /// It leaves its own general to be taken.
    Careless,
    /// The piece does not move like that.
    Impossible,
}

impl Position {
    /// The piece that would move, if the move is legal.
    pub fn check_move(&self, from: Point, to: Point) -> Result<Piece, Refusal> {
        require(on_board(from) && on_board(to), Refusal::OffBoard)?;
        let piece = self.at(from).ok_or(Refusal::NoPiece)?;
        require(piece.colour == self.to_move(), Refusal::NotYourPiece)?;
        require(from != to, Refusal::WrongShape(piece.role))?;
        require(self.at(to).is_none_or(|other| other.colour != piece.colour), Refusal::OwnPiece)?;
        // Only in a loose game is a general left to be taken, and then nothing else matters.
        if self.at(to).is_some_and(|target| target.role == Role::General) {
            let flies = piece.role == Role::General && self.generals_face();
            return if flies { Ok(piece) } else { self.reaches(piece, from, to).map(|()| piece) };
        }
        self.reaches(piece, from, to)?;

        let after = self.after_unchecked(from, to);
        if after.in_check(piece.colour) {
            let already = self.in_check(piece.colour);
            return Err(if already { Refusal::StillInCheck } else { Refusal::SelfCheck });
        }
        require(!after.generals_face(), Refusal::FacingGenerals)?;
        Ok(piece)
    }

    /// Even a loose game wants the mover's own piece, and a place that holds no other of theirs.
    pub fn liberty(&self, from: Point, to: Point) -> Result<Liberty, Refusal> {
        match self.check_move(from, to) {
            Ok(_) => Ok(Liberty::Legal),
            Err(Refusal::SelfCheck | Refusal::StillInCheck | Refusal::FacingGenerals) => {
                Ok(Liberty::Careless)
            }
            Err(refusal) if from == to => Err(refusal),
            Err(
                refusal @ (Refusal::OffBoard
                | Refusal::NoPiece
                | Refusal::NotYourPiece
                | Refusal::OwnPiece),
            ) => Err(refusal),
            Err(_) => Ok(Liberty::Impossible),
        }
    }

    /// For a legal move.
    pub fn phrase(&self, action: Action) -> Option<Phrase> {
        let Action::Slide { from, to } = action else { return None };
        Some(Phrase::of(self, self.at(from)?, from, to))
    }

    /// The position after a move, with no thought for how the game stands.
    pub fn after(&self, action: Action) -> Result<Self, Refusal> {
        let Action::Slide { from, to } = action else { return Err(Refusal::Unreadable) };
        self.check_move(from, to).map(|_| self.after_unchecked(from, to))
    }

    pub fn legal_moves(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        self.pieces()
            .filter(|(_, piece)| piece.colour == self.to_move())
            .flat_map(|(from, _)| self.targets(from).map(move |to| (from, to)))
    }

    /// Where the piece on `from` may go now.
    pub fn targets(&self, from: Point) -> impl Iterator<Item = Point> + '_ {
        let candidates = self.at(from).into_iter().flat_map(move |piece| spread(piece.role, from));
        let is_general = self.at(from).is_some_and(|piece| piece.role == Role::General);
        let can_fly = is_general && self.generals_face();
        let flight = if can_fly { self.general(self.to_move().other()) } else { None };
        candidates.chain(flight).filter(move |&to| self.check_move(from, to).is_ok())
    }

    /// Where the general of the side to move stands, if it is in check.
    pub fn checked_general(&self) -> Option<Point> {
        if self.in_check(self.to_move()) { self.general(self.to_move()) } else { None }
    }

    pub(super) fn in_check(&self, colour: Colour) -> bool {
        let Some(general) = self.general(colour) else { return false };
        let checks = |from| {
            let piece = self.at(from).filter(|piece| piece.colour != colour);
            piece.is_some_and(|piece| self.reaches(piece, from, general).is_ok())
        };
        // As `checkers`, but every move that is read comes here, so it looks no further than it must.
        let [is_on_file, is_on_rank] = self.has_on_lines(general, colour.other());
        if is_on_file && (0..RANKS).any(|row| checks(Point::new(general.col, row))) {
            return true;
        }
        if is_on_rank && (0..FILES).any(|col| checks(Point::new(col, general.row))) {
            return true;
        }
        let horse = Piece { colour: colour.other(), role: Role::Horse };
        let mut leaps = HORSE.iter().filter_map(|&(cols, rows)| general.offset(cols, rows));
        leaps.any(|from| self.has(from, horse) && checks(from))
    }

    /// Where the pieces stand that check this side's general.
    pub fn checkers(&self, colour: Colour) -> impl Iterator<Item = Point> + '_ {
        self.general(colour).into_iter().flat_map(move |general| {
            // Every piece that can get to a general does so along its lines, or as a horse.
            let file = (0..RANKS).map(move |row| Point::new(general.col, row));
            let rank = (0..FILES).map(move |col| Point::new(col, general.row));
            let leaps = HORSE.iter().filter_map(move |&(cols, rows)| general.offset(cols, rows));
            file.chain(rank).chain(leaps).filter(move |&from| {
                let piece = self.at(from).filter(|piece| piece.colour != colour);
                piece.is_some_and(|piece| self.reaches(piece, from, general).is_ok())
            })
        })
    }

    pub fn generals_face(&self) -> bool {
        let both = self.general(Colour::First).zip(self.general(Colour::Second));
        both.is_some_and(|(red, black)| {
            red.col == black.col && self.pieces_between(red, black) == 0
        })
    }

    /// Whether the piece on `from` bears on `to`, whoever is to move and even if it is pinned.
    pub fn attacks(&self, from: Point, to: Point) -> bool {
        self.at(from).is_some_and(|piece| from != to && self.reaches(piece, from, to).is_ok())
    }

    /// Whether the piece's way of moving takes it there, whatever that does to its general.
    pub(super) fn reaches(&self, piece: Piece, from: Point, to: Point) -> Result<(), Refusal> {
        let (cols, rows) = (from.col.abs_diff(to.col), from.row.abs_diff(to.row));
        let shape = |fits| require(fits, Refusal::WrongShape(piece.role));
        let midway = Point::new(from.col.midpoint(to.col), from.row.midpoint(to.row));
        match piece.role {
            Role::General => {
                shape(cols + rows == 1)?;
                require(in_palace(piece.colour, to), Refusal::LeavesPalace)
            }
            Role::Advisor => {
                shape((cols, rows) == (1, 1))?;
                require(in_palace(piece.colour, to), Refusal::LeavesPalace)
            }
            Role::Elephant => {
                shape((cols, rows) == (2, 2))?;
                require(!across_river(piece.colour, to), Refusal::ElephantRiver)?;
                require(self.at(midway).is_none(), Refusal::ElephantEye)
            }
            Role::Horse => {
                shape(cols * rows == 2)?;
                let leg = match cols {
                    2 => Point::new(midway.col, from.row),
                    _ => Point::new(from.col, midway.row),
                };
                require(self.at(leg).is_none(), Refusal::HorseLeg)
            }
            Role::Cannon if self.at(to).is_some() => {
                shape(cols == 0 || rows == 0)?;
                require(self.pieces_between(from, to) == 1, Refusal::CannonScreen)
            }
            Role::Chariot | Role::Cannon => {
                shape(cols == 0 || rows == 0)?;
                require(self.pieces_between(from, to) == 0, Refusal::PathBlocked)
            }
            Role::Pawn => {
                let backward = seen_by(piece.colour, to).row < seen_by(piece.colour, from).row;
                shape(cols + rows == 1 && !backward)?;
                require(cols == 0 || across_river(piece.colour, from), Refusal::PawnBeforeRiver)
            }
        }
    }

    /// Counts the pieces strictly between two points of one file or rank.
    fn pieces_between(&self, a: Point, b: Point) -> usize {
        let (low, high) = (a.min(b), a.max(b));
        let occupied = |col, row| self.at(Point::new(col, row)).is_some();
        if a.col == b.col {
            (low.row + 1..high.row).filter(|&row| occupied(a.col, row)).count()
        } else {
            (low.col + 1..high.col).filter(|&col| occupied(col, a.row)).count()
        }
    }
}

/// Every point that a role could go to on an empty board with no palace and no river.
fn spread(role: Role, from: Point) -> impl Iterator<Item = Point> {
    let (steps, range): (&[(i8, i8)], u8) = match role {
        Role::General | Role::Pawn => (&STRAIGHT, 1),
        Role::Advisor => (&DIAGONAL, 1),
        Role::Elephant => (&ELEPHANT, 1),
        Role::Horse => (&HORSE, 1),
        Role::Chariot | Role::Cannon => (&STRAIGHT, FILES.max(RANKS)),
    };
    steps.iter().flat_map(move |&(cols, rows)| {
        let step = move |point: &Point| point.offset(cols, rows).filter(|&next| on_board(next));
        std::iter::successors(step(&from), step).take(range.into())
    })
}
