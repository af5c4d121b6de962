//! The stones, and each free point's shapes. A move changes only the points in line with it.

use super::{
    shapes::{EDGE, REACH, Shape},
    threats::{Census, Cross, Prospect, Tables, Threat},
};
use crate::{
    engine::scramble,
    rules::{
        Point,
        gomoku::{Gomoku, RuleSet},
    },
};

/// A point of a square that holds the largest board with a margin. Never 0, which is in the margin.
pub type Cell = usize;
const WIDTH: usize = 32;
pub const CELLS: usize = WIDTH * WIDTH;
/// From a cell to the next, in each direction.
const STEPS: [isize; 4] = [1, WIDTH as isize, WIDTH as isize + 1, 1 - WIDTH as isize];
/// The points around a stone that are worth a move, row by row: two away, or three in a line.
const AROUND: [u32; 7] = [0x49, 0x3e, 0x3e, 0x7f, 0x3e, 0x3e, 0x49];
const TURN_KEY: u64 = scramble(0);

pub fn cell(point: Point) -> Cell {
    (usize::from(point.row) + REACH) * WIDTH + usize::from(point.col) + REACH
}

pub fn point(cell: Cell) -> Point {
    Point::new((cell % WIDTH - REACH) as u8, (cell / WIDTH - REACH) as u8)
}

/// Which line of a direction a cell is on, and its place there.
#[inline]
fn locate(cell: Cell, direction: usize) -> (usize, usize) {
    let (x, y) = (cell % WIDTH, cell / WIDTH % WIDTH);
    [(y, x), (x, y), (x + WIDTH - 1 - y, x), (x + y, x)][direction]
}

#[inline]
pub fn along(cell: Cell, direction: usize, distance: isize) -> Cell {
    cell.wrapping_add_signed(STEPS[direction] * distance) % CELLS
}

#[inline]
fn stone_key(side: usize, cell: Cell) -> u64 {
    scramble((2 * cell + side) as u64)
}

fn cells_in(rows: [u32; WIDTH]) -> impl Iterator<Item = Cell> {
    let (mut row, mut left) = (REACH - 1, 0_u32);
    std::iter::from_fn(move || {
        while left == 0 {
            row += 1;
            left = *rows.get(row)?;
        }
        let column = left.trailing_zeros() as usize;
        left &= left - 1;
        Some(row * WIDTH + column)
    })
}

/// What is summed over the board. It is small, so a move is undone by copying it back.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub(super) struct Tally {
    /// 0 for Black.
    side: usize,
    pub key: u64,
    pub censuses: [Census; 2],
    near: [u32; WIDTH],
}

/// What a stone on one point would make, by side.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Spot {
    crosses: [Cross; 2],
    threats: [Threat; 2],
    cell: u16,
}

#[derive(Clone)]
pub struct Board {
    tables: &'static Tables,
    lines: [[u64; 2 * WIDTH]; 4],
    free: [u32; WIDTH],
    /// Under a stone, one stays as it was when the stone came.
    spots: [Spot; CELLS],
    /// In a window, the low bit of each point whose shapes a stone in the middle can change.
    touched: u64,
    pub(super) tally: Tally,
    overwritten: Vec<Spot>,
    /// Each move or pass, with the tally and the length of `overwritten` before it.
    turns: Vec<(Option<Cell>, Tally, usize)>,
}

impl Spot {
    #[inline(always)]
    fn with(mut self, tables: &Tables, direction: usize, window: u64) -> Self {
        let (shapes, shift) = (tables.shapes.at(window), 4 * direction);
        for (side, shape) in shapes.into_iter().enumerate() {
            self.crosses[side] = self.crosses[side] & !(15 << shift) | shape << shift;
            self.threats[side] = tables.prospects[side][usize::from(self.crosses[side])].threat;
        }
        self
    }
}

impl Board {
    pub fn new(game: &Gomoku) -> Self {
        let (grid, rules) = (game.grid(), game.variant().rules());
        let mut board = Self {
            tables: Tables::of(rules),
            lines: [[u64::MAX; 2 * WIDTH]; 4],
            free: [0; WIDTH],
            spots: [Spot::default(); CELLS],
            // Where six in a row win, nothing beyond a five matters.
            touched: if rules == RuleSet::Freestyle { 0x5_5154 } else { 0x15_5155 },
            tally: Tally::default(),
            overwritten: Vec::new(),
            turns: Vec::new(),
        };
        // So that nothing remembered of one board is taken for another.
        board.tally.key = scramble(u64::from(grid.size()) << 32 | (rules as u64) << 48);
        grid.points().for_each(|point| board.write(cell(point), 0));
        for cell in grid.points().map(cell) {
            let mut spot = Spot { cell: cell as u16, ..Spot::default() };
            for direction in 0..4 {
                spot = spot.with(board.tables, direction, board.window(cell, direction));
            }
            board.spots[cell] = spot;
        }
        for (point, colour) in grid.points().filter_map(|it| Some((it, grid.at(it)?))) {
            board.put(colour as usize, cell(point));
        }
        if grid.to_move() as usize != board.side() {
            board.turn();
        }
        board
    }

    #[inline]
    pub(super) fn side(&self) -> usize {
        self.tally.side
    }

    pub(super) fn rules(&self) -> RuleSet {
        self.tables.rules
    }

    #[inline]
    pub(super) fn cross(&self, side: usize, cell: Cell) -> Cross {
        self.spots[cell % CELLS].crosses[side % 2]
    }

    #[inline]
    pub(super) fn has_shape(
        &self,
        side: usize,
        cell: Cell,
        direction: usize,
        least: Shape,
    ) -> bool {
        self.cross(side, cell) >> (4 * direction) & 15 >= least as Cross
    }

    #[inline]
    pub(super) fn prospect(&self, side: usize, cell: Cell) -> Prospect {
        self.tables.prospects[side % 2][usize::from(self.cross(side, cell))]
    }

    #[inline]
    pub(super) fn threat(&self, side: usize, cell: Cell) -> Threat {
        self.spots[cell % CELLS].threats[side % 2]
    }

    #[inline]
    pub(super) fn points_with(&self, side: usize, threat: Threat) -> u16 {
        self.tally.censuses[side % 2].count(threat)
    }

    /// Any number may be asked about, as a remembered move can be another game's.
    #[inline]
    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.free.get(cell / WIDTH).is_some_and(|row| row >> (cell % WIDTH) & 1 == 1)
    }

    pub(super) fn is_black(&self, cell: Cell) -> bool {
        self.lines[0][cell / WIDTH] >> (2 * (cell % WIDTH)) & EDGE == 1
    }

    pub(super) fn is_near(&self, cell: Cell) -> bool {
        self.tally.near[cell / WIDTH] >> (cell % WIDTH) & 1 == 1
    }

    #[cfg(any(test, feature = "internals"))]
    pub(super) fn free_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells_in(self.free)
    }

    pub(super) fn near_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        cells_in(std::array::from_fn(|row| self.free[row] & self.tally.near[row]))
    }

    /// The free cells within reach of this one, in one direction.
    #[inline]
    pub(super) fn in_line(
        &self,
        cell: Cell,
        direction: usize,
    ) -> impl Iterator<Item = Cell> + use<> {
        self.neighbours(cell, direction).map(|it| it.0)
    }

    /// The line through a cell, two bits to a point, from the furthest in reach before it.
    #[inline]
    pub(super) fn window(&self, cell: Cell, direction: usize) -> u64 {
        let (line, place) = locate(cell, direction);
        self.lines[direction][line] >> (2 * (place - REACH))
    }

    /// The same, each with its own window.
    #[inline(always)]
    pub(super) fn neighbours(
        &self,
        cell: Cell,
        direction: usize,
    ) -> impl Iterator<Item = (Cell, u64)> + use<> {
        let (line, place) = locate(cell, direction);
        let line = self.lines[direction][line];
        let mut gaps = !(line | line >> 1) >> (2 * (place - REACH)) & self.touched;
        std::iter::from_fn(move || {
            let distance =
                (gaps != 0).then(|| gaps.trailing_zeros() as isize / 2 - REACH as isize)?;
            gaps &= gaps - 1;
            let window = line >> (2 * (place.wrapping_add_signed(distance) - REACH));
            Some((along(cell, direction, distance), window))
        })
    }

    /// The move so many plies ago, unless that was a pass. Set-up stones count, in no useful order.
    pub(super) fn played(&self, ago: usize) -> Option<Cell> {
        self.turns.get(self.turns.len().checked_sub(ago)?)?.0
    }

    /// How many stones and passes have led here.
    pub(super) fn turn_count(&self) -> usize {
        self.turns.len()
    }

    /// The key after so many of them. `None` if there have not been so many.
    pub(super) fn key_after(&self, count: usize) -> Option<u64> {
        let now = (count == self.turns.len()).then_some(self.tally.key);
        now.or_else(|| Some(self.turns.get(count)?.1.key))
    }

    pub(super) fn stones_after(&self, count: usize) -> impl Iterator<Item = Cell> {
        self.turns[count..].iter().filter_map(|it| it.0)
    }

    pub(super) fn key_if_played(&self, cell: Cell) -> u64 {
        self.tally.key ^ stone_key(self.side(), cell) ^ TURN_KEY
    }

    pub(super) fn play(&mut self, cell: Cell) {
        self.put(self.side(), cell);
        self.turn();
    }

    pub(super) fn pass(&mut self) {
        self.turns.push((None, self.tally.clone(), self.overwritten.len()));
        self.turn();
    }

    fn turn(&mut self) {
        self.tally.side ^= 1;
        self.tally.key ^= TURN_KEY;
    }

    /// Adds a stone without taking a turn.
    pub(super) fn put(&mut self, side: usize, cell: Cell) {
        self.turns.push((Some(cell), self.tally.clone(), self.overwritten.len()));
        self.write(cell, side as u64 + 1);
        self.tally.key ^= stone_key(side, cell);
        for (row, around) in self.tally.near[cell / WIDTH - 3..].iter_mut().zip(AROUND) {
            *row |= around << (cell % WIDTH - 3);
        }
        let (tables, mut censuses) = (self.tables, self.tally.censuses);
        (0..2).for_each(|side| censuses[side].change(self.threat(side, cell), Threat::None));
        // Written out, so that each direction gets its own straight code.
        macro_rules! update_each {
            ($($direction:literal)*) => {$(
                for (other, window) in self.neighbours(cell, $direction) {
                    let old = self.spots[other];
                    let new = old.with(tables, $direction, window);
                    self.overwritten.push(old);
                    self.spots[other] = new;
                    (0..2).for_each(|side| censuses[side].change(old.threats[side], new.threats[side]));
                }
            )*};
        }
        update_each!(0 1 2 3);
        self.tally.censuses = censuses;
    }

    /// Takes back a move, a pass or an added stone.
    pub(super) fn undo(&mut self) {
        let Some((played, tally, kept)) = self.turns.pop() else { return };
        self.tally = tally;
        for spot in self.overwritten.drain(kept..) {
            self.spots[usize::from(spot.cell) % CELLS] = spot;
        }
        played.into_iter().for_each(|cell| self.write(cell, 0));
    }

    #[inline]
    fn write(&mut self, cell: Cell, content: u64) {
        for direction in 0..4 {
            let (line, place) = locate(cell, direction);
            let line = &mut self.lines[direction][line];
            *line = *line & !(EDGE << (2 * place)) | content << (2 * place);
        }
        let (row, column) = (&mut self.free[cell / WIDTH], cell % WIDTH);
        *row = *row & !(1 << column) | u32::from(content == 0) << column;
    }
}
