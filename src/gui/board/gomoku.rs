//! The Gomoku board.

use iced::{
    Size,
    widget::canvas::{Frame, Path},
};

use super::{Layout, Marks, View, layout::Margin};
use crate::{
    gui::{
        paint::{self, pen},
        theme::{self, Palette},
    },
    rules::{Action, Notation, Point, gomoku::Gomoku},
};

/// Of a cell.
const STONE_RADIUS: f32 = 0.45;
pub(super) const GHOST: f32 = 0.36;

impl View for Gomoku {
    fn layout(&self, space: Size, flipped: bool) -> Layout {
        Layout::fit(
            space,
            [self.grid().size(); 2],
            [Margin { cells: 0.45, pixels: 26.0 }; 2],
            flipped,
        )
    }

    fn draw_surface(&self, frame: &mut Frame, layout: &Layout, _: Notation, palette: &Palette) {
        paint::slab(frame, layout.area, palette);
        let (size, grid) = (self.grid().size(), layout.grid());
        let beyond = layout.cell * STONE_RADIUS + 13.0;
        for index in 0..size {
            let iced::Point { x, y } = layout.at(Point::new(index, index));
            let (right, bottom) = (grid.x + grid.width, grid.y + grid.height);
            paint::line(frame, (x, grid.y).into(), (x, bottom).into(), palette.grid, 1.0);
            paint::line(frame, (grid.x, y).into(), (right, y).into(), palette.grid, 1.0);
            let letter = (Point::new(index, 0).letter().to_string(), (x, bottom + beyond - 3.0));
            for (label, centre) in [letter, ((index + 1).to_string(), (grid.x - beyond, y))] {
                paint::letters(frame, label, centre.into(), 14.0, theme::SANS, palette.board_text);
            }
        }
        let border = grid.expand(0.5);
        frame.stroke(&Path::rectangle(border.position(), border.size()), pen(palette.grid, 2.0));
        for point in star_points(size) {
            frame.fill(
                &Path::circle(layout.at(point), (layout.cell * 0.1).clamp(2.5, 5.0)),
                palette.grid,
            );
        }
    }

    fn draw_pieces(&self, frame: &mut Frame, layout: &Layout, marks: Marks, palette: &Palette) {
        let (grid, cell) = (self.grid(), layout.cell);
        for &(from, to) in grid.winning_lines() {
            paint::line(
                frame,
                layout.at(from),
                layout.at(to),
                palette.marks.scale_alpha(0.3),
                cell * 1.25,
            );
        }
        for (point, colour) in grid.points().filter_map(|point| Some((point, grid.at(point)?))) {
            paint::stone(frame, colour, layout.at(point), cell * STONE_RADIUS, 1.0);
        }
        for &(from, to) in grid.winning_lines() {
            paint::line(
                frame,
                layout.at(from),
                layout.at(to),
                theme::PIECE_FACE[0],
                cell * 0.1 + 3.0,
            );
            paint::line(frame, layout.at(from), layout.at(to), theme::RED_INK, cell * 0.1);
        }
        if let Some(Action::Place(last)) = marks.last {
            paint::brackets(frame, layout.at(last), cell * 0.5, palette.marks);
        }
    }

    fn draw_held(&self, frame: &mut Frame, layout: &Layout, _: Point, at: iced::Point) {
        paint::stone(frame, self.grid().to_move(), at, layout.cell * STONE_RADIUS, GHOST);
    }
}

fn star_points(size: u8) -> Vec<Point> {
    let lines: &[u8] = match size {
        ..9 => &[],
        9..13 => &[2, size - 3],
        17.. if size % 2 == 1 => &[3, size / 2, size - 4],
        _ => &[3, size - 4],
    };
    let crossings =
        lines.iter().flat_map(|&col| lines.iter().map(move |&row| Point::new(col, row)));
    crossings.chain((size % 2 == 1).then_some(Point::new(size / 2, size / 2))).collect()
}
