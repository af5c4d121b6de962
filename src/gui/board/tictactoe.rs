//! The tic-tac-toe board. Its points are the middles of its squares.

use iced::{Size, widget::canvas::Frame};

use super::{Layout, Loose, Marks, View, gomoku::falling, layout::Margin, marks};
use crate::{
    gui::{paint, theme::Palette},
    rules::{Action, Notation, Point, tictactoe::TicTacToe},
};

/// Of a square.
const SIGN_RADIUS: f32 = 0.25;

impl View for TicTacToe {
    fn layout(&self, space: Size, flipped: bool) -> Layout {
        Layout::fit(space, [3, 3], [Margin { cells: 0.6, pixels: 28.0 }; 2], flipped)
    }

    fn has_piece(&self, point: Point) -> bool {
        self.grid().at(point).is_some()
    }

    fn draw_surface(&self, frame: &mut Frame, layout: &Layout, palette: &Palette) {
        paint::slab(frame, layout.area, palette);
        draw_lines(frame, layout, 3.0, palette);
    }

    fn draw_labels(&self, frame: &mut Frame, layout: &Layout, _: Notation, palette: &Palette) {
        marks::draw_coordinates(frame, layout, 3, layout.cell * 0.55 + 12.0, palette);
    }

    fn draw_pieces(&self, frame: &mut Frame, layout: &Layout, marks: &Marks, palette: &Palette) {
        let (grid, cell) = (self.grid(), layout.cell);
        for (point, colour) in grid.pieces().filter(|it| marks.vacant != Some(it.0)) {
            paint::sign(frame, colour, layout.at(point), cell * SIGN_RADIUS, 1.0);
        }
        for &(from, to) in grid.winning_lines() {
            let (from, to) = (layout.at(from), layout.at(to));
            let beyond = (to - from) * 0.18;
            paint::line(frame, from - beyond, to + beyond, palette.wood[0], cell * 0.085);
            paint::line(frame, from - beyond, to + beyond, palette.marks, cell * 0.05);
        }
        if let Some(Action::Place(last)) = marks.last {
            paint::brackets(frame, layout.at(last), cell * 0.4, palette.marks);
        }
    }

    fn draw_loose(&self, frame: &mut Frame, layout: &Layout, loose: Loose, _: &Palette) {
        let (colour, size, opacity) = falling(self.grid(), loose);
        paint::sign(frame, colour, loose.at, layout.cell * SIGN_RADIUS * size, opacity);
    }
}

pub(super) fn draw_lines(frame: &mut Frame, layout: &Layout, width: f32, palette: &Palette) {
    for line in [0.5, 1.5] {
        paint::line(
            frame,
            layout.between(line, -0.5),
            layout.between(line, 2.5),
            palette.grid,
            width,
        );
        paint::line(
            frame,
            layout.between(-0.5, line),
            layout.between(2.5, line),
            palette.grid,
            width,
        );
    }
}
