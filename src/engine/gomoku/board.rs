//! The stones, and each free point's shapes. A move changes only the points in line with it.

use strum::EnumCount;

use super::{
    shapes::{EDGE, REACH, Shape},
    threats::{Cross, Prospect, Tables, Threat},
};
use crate::{
    engine::{score::Value, scramble},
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
    /// By side, if it is to move and if it waits.
    pub worth: [[Value; 2]; 2],
    /// By side, the free points with each threat.
    pub counts: [[u16; Threat::COUNT]; 2],
    near: [u32; WIDTH],
}

#[derive(Clone)]
pub struct Board {
    tables: &'static Tables,
    lines: [[u64; 2 * WIDTH]; 4],
    free: [u32; WIDTH],
    /// By cell and side. Under a stone they stay as they were when it came.
    crosses: [[Cross; 2]; CELLS],
    pub(super) tally: Tally,
    overwritten: Vec<(u16, [Cross; 2])>,
    /// Each move or pass, with the tally and the length of `overwritten` before it.
    turns: Vec<(Option<Cell>, Tally, usize)>,
}

impl Board {
    pub fn new(game: &Gomoku) -> Self {
        let (grid, rules) = (game.grid(), game.variant().rules());
        let mut board = Self {
            tables: Tables::of(rules),
            lines: [[u64::MAX; 2 * WIDTH]; 4],
            free: [0; WIDTH],
            crosses: [[0; 2]; CELLS],
            tally: Tally::default(),
            overwritten: Vec::new(),
            turns: Vec::new(),
        };
        // So that nothing remembered of one board is taken for another.
        board.tally.key = scramble(u64::from(grid.size()) << 32 | (rules as u64) << 48);
        grid.points().for_each(|point| board.write(cell(point), 0));
        for cell in grid.points().map(cell) {
            for direction in 0..4 {
                let (line, place) = locate(cell, direction);
                let shapes = board.tables.shapes.at(board.lines[direction][line], place);
                (0..2)
                    .for_each(|side| board.crosses[cell][side] |= shapes[side] << (4 * direction));
            }
            (0..2).for_each(|side| board.count(side, board.crosses[cell][side], 1));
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
        self.crosses[cell % CELLS][side % 2]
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
        self.prospect(side, cell).threat
    }

    #[inline]
    pub(super) fn points_with(&self, side: usize, threat: Threat) -> u16 {
        self.tally.counts[side % 2][threat as usize]
    }

    #[inline]
    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.free[cell / WIDTH % WIDTH] >> (cell % WIDTH) & 1 == 1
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
        self.gaps(cell, direction).map(move |distance| along(cell, direction, distance))
    }

    #[inline]
    fn gaps(&self, cell: Cell, direction: usize) -> impl Iterator<Item = isize> + use<> {
        let (line, place) = locate(cell, direction);
        let window = self.lines[direction][line] >> (2 * (place - REACH));
        // The low bit of each point in reach, but for the middle one.
        let mut gaps = !(window | window >> 1) & 0x15_5155;
        std::iter::from_fn(move || {
            let bit = (gaps != 0).then(|| gaps.trailing_zeros())?;
            gaps &= gaps - 1;
            Some(bit as isize / 2 - REACH as isize)
        })
    }

    /// The move so many plies ago, unless that was a pass. Set-up stones count, in no useful order.
    pub(super) fn played(&self, ago: usize) -> Option<Cell> {
        self.turns.get(self.turns.len().checked_sub(ago)?)?.0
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
        self.tally.key ^= scramble((2 * cell + side) as u64);
        for (row, around) in self.tally.near[cell / WIDTH - 3..].iter_mut().zip(AROUND) {
            *row |= around << (cell % WIDTH - 3);
        }
        (0..2).for_each(|side| self.count(side, self.cross(side, cell), -1));
        for direction in 0..4 {
            let (line, place) = locate(cell, direction);
            let (line, shift) = (self.lines[direction][line], 4 * direction);
            for distance in self.gaps(cell, direction) {
                let other = along(cell, direction, distance);
                let shapes = self.tables.shapes.at(line, place.wrapping_add_signed(distance));
                let old = self.crosses[other];
                let new = [0, 1].map(|side| old[side] & !(15 << shift) | shapes[side] << shift);
                self.overwritten.push((other as u16, old));
                self.crosses[other] = new;
                for side in 0..2 {
                    self.count(side, old[side], -1);
                    self.count(side, new[side], 1);
                }
            }
        }
    }

    /// Takes back a move, a pass or an added stone.
    pub(super) fn undo(&mut self) {
        let Some((played, tally, kept)) = self.turns.pop() else { return };
        self.tally = tally;
        for (cell, crosses) in self.overwritten.drain(kept..) {
            self.crosses[usize::from(cell) % CELLS] = crosses;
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

    #[inline(always)]
    fn count(&mut self, side: usize, cross: Cross, times: i16) {
        let Prospect { threat, worth, .. } = self.tables.prospects[side][usize::from(cross)];
        let count = &mut self.tally.counts[side][threat as usize];
        *count = count.wrapping_add_signed(times);
        (0..2).for_each(|role| {
            self.tally.worth[side][role] += Value::from(times) * Value::from(worth[role])
        });
    }
}
