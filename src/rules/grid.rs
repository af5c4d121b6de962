//! A square board on which two colours take turns to place a piece and try to make a line.

use super::{Action, Colour, Ending, Move, Outcome, Point, Refusal, Verdict};

const DIRECTIONS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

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

    pub(super) fn legal(&self) -> Vec<Action> {
        self.points().filter(|&point| self.at(point).is_none()).map(Action::Place).collect()
    }

    /// Takes the next turn. A line of `needed` or more wins.
    pub(super) fn play(&mut self, action: Action, needed: u8) -> Result<Move, Refusal> {
        let Action::Place(point) = action else { return Err(Refusal::Unreadable) };
        let colour = self.to_move;
        self.put(point, colour, needed)?;
        self.to_move = colour.other();
        Ok(Move::plain(action, colour))
    }

    /// Adds a piece without taking a turn.
    pub(super) fn put(&mut self, point: Point, colour: Colour, needed: u8) -> Result<(), Refusal> {
        let index = self.index(point).ok_or(Refusal::OffBoard)?;
        if self.cells[index].is_some() {
            return Err(Refusal::PointTaken);
        }
        self.cells[index] = Some(colour);
        for (cols, rows) in DIRECTIONS {
            let (a, b) = (self.run_end(point, -cols, -rows), self.run_end(point, cols, rows));
            if a.col.abs_diff(b.col).max(a.row.abs_diff(b.row)) + 1 >= needed {
                self.winning_lines.push((a, b));
            }
        }
        Ok(())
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
