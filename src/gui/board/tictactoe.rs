//! The tic-tac-toe board. Its points are the middles of its squares.

use iced::{Size, widget::canvas::Frame};

use super::{Layout, Marks, View, gomoku::GHOST, layout::Margin};
use crate::{
    gui::{
        paint,
        theme::{self, Palette},
    },
    rules::{Action, Notation, Point, tictactoe::TicTacToe},
};

/// Of a square.
const SIGN_RADIUS: f32 = 0.25;

impl View for TicTacToe {
    fn layout(&self, space: Size, flipped: bool) -> Layout {
        Layout::fit(space, [3, 3], [Margin { cells: 0.6, pixels: 28.0 }; 2], flipped)
    }

    fn draw_surface(&self, frame: &mut Frame, layout: &Layout, _: Notation, palette: &Palette) {
        paint::slab(frame, layout.area, palette);
        draw_lines(frame, layout, 3.0, palette);
        let edge = layout.grid().expand(layout.cell * 0.55 + 12.0);
        for index in 0..3 {
            let point = Point::new(index, index);
            let iced::Point { x, y } = layout.at(point);
            let letter = (point.letter().to_string(), (x, edge.y + edge.height));
            for (label, centre) in [letter, ((index + 1).to_string(), (edge.x, y))] {
                paint::letters(frame, label, centre.into(), 14.0, theme::SANS, palette.board_text);
            }
        }
    }

    fn draw_pieces(&self, frame: &mut Frame, layout: &Layout, marks: Marks, palette: &Palette) {
        let (grid, cell) = (self.grid(), layout.cell);
        for (point, colour) in grid.points().filter_map(|point| Some((point, grid.at(point)?))) {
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

    fn draw_held(&self, frame: &mut Frame, layout: &Layout, _: Point, at: iced::Point) {
        paint::sign(frame, self.grid().to_move(), at, layout.cell * SIGN_RADIUS, GHOST);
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
