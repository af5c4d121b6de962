//! A square board on which two colours take turns to place a piece and try to make a line.

use std::collections::BTreeSet;

use super::{Colour, Ending, Outcome, Point, Refusal, Symmetry, Verdict};

pub const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// An unbroken line of one colour, as long as it gets.
#[derive(Debug, Clone, Copy)]
pub struct Run {
    pub colour: Colour,
    pub length: u8,
    /// The other colour stands at both ends. The edge of the board closes nothing.
    pub is_closed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    size: u8,
    cells: Vec<Option<Colour>>,
    to_move: Colour,
    /// The ends of each line that won the game.
    winning_lines: Vec<(Point, Point)>,
}

impl Grid {
    pub(super) fn new(size: u8) -> Self {
        let cells = vec![None; usize::from(size).pow(2)];
        Self { size, cells, to_move: Colour::First, winning_lines: Vec::new() }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn to_move(&self) -> Colour {
        self.to_move
    }

    pub fn winning_lines(&self) -> &[(Point, Point)] {
        &self.winning_lines
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size).flat_map(move |col| (0..size).map(move |row| Point::new(col, row)))
    }

    pub fn at(&self, point: Point) -> Option<Colour> {
        self.cells[self.index(point)?]
    }

    fn index(&self, Point { col, row }: Point) -> Option<usize> {
        (col < self.size && row < self.size)
            .then(|| usize::from(row) * usize::from(self.size) + usize::from(col))
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.check_free(point).is_ok()
    }

    pub(super) fn check_free(&self, point: Point) -> Result<usize, Refusal> {
        let index = self.index(point).ok_or(Refusal::OffBoard)?;
        if self.cells[index].is_some() { Err(Refusal::PointTaken) } else { Ok(index) }
    }

    /// The eight ways to turn and mirror the board.
    pub(super) fn symmetries(&self) -> [impl Fn(Point) -> Point + use<>; 8] {
        Symmetry::of_square(self.size).map(|symmetry| move |point| symmetry.point(point))
    }

    /// Takes the next turn. `wins` says which runs end the game.
    pub(super) fn place(
        &mut self,
        point: Point,
        wins: impl Fn(Run) -> bool,
    ) -> Result<(), Refusal> {
        let index = self.check_free(point)?;
        self.cells[index] = Some(self.to_move);
        self.winning_lines = self.lines_through(point, &wins).collect();
        self.pass();
        Ok(())
    }

    pub(super) fn pass(&mut self) {
        self.to_move = self.to_move.other();
    }

    /// Sets up pieces, and whose turn it is.
    pub(super) fn arrange(
        &mut self,
        pieces: &[(Point, Colour)],
        to_move: Colour,
        wins: impl Fn(Run) -> bool,
    ) -> Result<(), Refusal> {
        for &(point, colour) in pieces {
            let index = self.check_free(point)?;
            self.cells[index] = Some(colour);
        }
        let lines: BTreeSet<_> =
            self.points().flat_map(|point| self.lines_through(point, &wins)).collect();
        self.winning_lines = lines.into_iter().collect();
        self.to_move = to_move;
        Ok(())
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Point, Colour)> {
        self.points().filter_map(|point| Some((point, self.at(point)?)))
    }

    /// The ends of each winning run through this point.
    fn lines_through(
        &self,
        point: Point,
        wins: &impl Fn(Run) -> bool,
    ) -> impl Iterator<Item = (Point, Point)> {
        DIRECTIONS.into_iter().filter_map(move |(cols, rows)| {
            let colour = self.at(point)?;
            let a = self.run_end(point, -cols, -rows);
            let b = self.run_end(point, cols, rows);
            let length = a.col.abs_diff(b.col).max(a.row.abs_diff(b.row)) + 1;
            let beyond = [a.offset(-cols, -rows), b.offset(cols, rows)];
            let is_closed =
                beyond.into_iter().all(|next| next.and_then(|point| self.at(point)).is_some());
            wins(Run { colour, length, is_closed }).then_some((a, b))
        })
    }

    /// The last point of the unbroken run of one colour that starts at `point`.
    fn run_end(&self, mut point: Point, cols: i8, rows: i8) -> Point {
        while let Some(next) = point.offset(cols, rows)
            && self.at(next) == self.at(point)
        {
            point = next;
        }
        point
    }

    pub(super) fn outcome(&self, by_line: Ending) -> Option<Outcome> {
        if let Some(winner) = self.winning_lines.first().and_then(|&(end, _)| self.at(end)) {
            return Some(Outcome { verdict: Verdict::Win(winner), ending: by_line });
        }
        let full = self.cells.iter().all(Option::is_some);
        full.then_some(Outcome { verdict: Verdict::Draw, ending: Ending::FullBoard })
    }
}

/// Reads `h8`, or a column and a row from 1: `8,8` or `8 8`.
pub(super) fn read_point(text: &str) -> Result<Point, Refusal> {
    let is_gap = |c: char| matches!(c, ',' | '、' | '-') || c.is_whitespace();
    let number = |digits: &str| {
        let digits = digits.trim_start_matches(is_gap);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Refusal::Unreadable);
        }
        digits.parse::<u8>().ok().and_then(|n| n.checked_sub(1)).ok_or(Refusal::OffBoard)
    };
    match text.as_bytes().first() {
        Some(&letter @ b'a'..=b'z') => Ok(Point::new(letter - b'a', number(&text[1..])?)),
        _ => {
            let (col, row) = text.split_once(is_gap).ok_or(Refusal::Unreadable)?;
            Ok(Point::new(number(col)?, number(row)?))
        }
    }
}
