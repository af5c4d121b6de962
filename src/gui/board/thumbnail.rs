//! A glimpse of each game, for choosing one.

use iced::{Color, Element, Fill, Rectangle, Vector, widget::canvas::Frame};

use super::{Layout, layout::Margin, tictactoe};
use crate::{
    gui::{paint, theme::Palette, widget::picture},
    rules::{
        Colour::{First, Second},
        Kind, Point,
        xiangqi::{Piece, Role},
    },
};

pub fn thumbnail<'a, M>(kind: Kind, height: f32) -> Element<'a, M> {
    picture(kind, Fill, height, draw)
}

fn draw(frame: &mut Frame, kind: Kind, palette: &Palette, _: Color) {
    paint::wood(frame, Rectangle::with_size(frame.size()), 8.0, palette);
    let size = frame.size();
    let fit = |points, cells| Layout::fit(size, points, [Margin { cells, pixels: 0.0 }; 2], false);
    match kind {
        Kind::Xiangqi => {
            let layout = fit([3, 3], 0.72);
            lattice(frame, &layout, palette);
            for (from, to) in [((0, 0), (2, 2)), ((2, 0), (0, 2))] {
                let [from, to] = [from, to].map(|(col, row)| layout.at(Point::new(col, row)));
                paint::line(frame, from, to, palette.grid, 1.0);
            }
            for (col, row, colour, role) in [
                (0, 0, First, Role::Advisor),
                (1, 0, First, Role::General),
                (2, 0, First, Role::Advisor),
                (1, 2, First, Role::Cannon),
                (0, 2, Second, Role::Horse),
            ] {
                let centre = layout.at(Point::new(col, row));
                paint::piece(frame, Piece { colour, role }, centre, layout.cell * 0.44, palette);
            }
        }
        Kind::Gomoku => {
            let layout = fit([4, 4], 0.9);
            lattice(frame, &layout, palette);
            let stones = [(2, 2), (2, 3), (1, 1), (3, 2), (3, 3), (0, 0), (3, 1), (1, 3), (0, 2)];
            for ((col, row), colour) in stones.into_iter().zip([First, Second].repeat(5)) {
                paint::stone(
                    frame,
                    colour,
                    layout.at(Point::new(col, row)),
                    layout.cell * 0.45,
                    1.0,
                );
            }
        }
        Kind::TicTacToe => {
            let layout = fit([3, 3], 0.95);
            tictactoe::draw_lines(frame, &layout, 1.5, palette);
            let signs = [(1, 1), (2, 2), (0, 2), (2, 0), (0, 0)];
            for ((col, row), colour) in signs.into_iter().zip([First, Second].repeat(3)) {
                paint::sign(
                    frame,
                    colour,
                    layout.at(Point::new(col, row)),
                    layout.cell * 0.26,
                    1.0,
                );
            }
        }
    }
}

/// Lines through the layout's points and onward, to the edges of the frame.
fn lattice(frame: &mut Frame, layout: &Layout, palette: &Palette) {
    let (size, colour) = (frame.size(), palette.grid.scale_alpha(0.7));
    for step in -20_i8..20 {
        let at = layout.grid().position() + Vector::new(1.0, 1.0) * (f32::from(step) * layout.cell);
        if (6.0..size.width - 6.0).contains(&at.x) {
            paint::line(frame, (at.x, 0.5).into(), (at.x, size.height - 0.5).into(), colour, 1.0);
        }
        if (6.0..size.height - 6.0).contains(&at.y) {
            paint::line(frame, (0.5, at.y).into(), (size.width - 0.5, at.y).into(), colour, 1.0);
        }
    }
}
