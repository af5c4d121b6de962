//! The Xiangqi board.

mod help;

use iced::{
    Color, Size, Vector,
    widget::canvas::{Frame, LineDash, Path, Stroke},
};

use self::help::Page;
use super::{Click, Figure, GameView, Layout, Loose, Marks, layout::Margin, thumbnail};
use crate::{
    gui::{
        paint::{self, pen},
        theme::{self, Palette},
    },
    rules::{
        Action, Colour, Notation, Point,
        xiangqi::{FILES, Piece, RANKS, Role, Xiangqi},
    },
    text::{Words, tr},
};

/// Of a cell.
const PIECE_RADIUS: f32 = 0.425;
const SMALL_HEIGHT: f32 = 480.0;

impl GameView for Xiangqi {
    fn layout(&self, space: Size, flipped: bool) -> Layout {
        // A small board keeps no more than its labels need.
        let pixels = if space.height < SMALL_HEIGHT { 24.0 } else { 28.0 };
        let margins = [Margin { cells: 0.74, pixels: 0.0 }, Margin { cells: 0.5, pixels }];
        Layout::fit(space, [FILES, RANKS], margins, flipped)
    }

    fn has_piece(&self, point: Point) -> bool {
        point.col < FILES && point.row < RANKS && self.position().at(point).is_some()
    }

    fn next_stone(&self) -> Option<Colour> {
        None
    }

    fn draw_surface(&self, frame: &mut Frame, layout: &Layout, palette: &Palette) {
        paint::slab(frame, layout.area, palette);
        let mut rule = |(a, b): (u8, u8), (c, d): (u8, u8)| {
            paint::line(
                frame,
                layout.at(Point::new(a, b)),
                layout.at(Point::new(c, d)),
                palette.grid,
                1.0,
            );
        };
        for row in 0..RANKS {
            rule((0, row), (FILES - 1, row));
        }
        for col in 0..FILES {
            let is_edge = col == 0 || col == FILES - 1;
            rule((col, 0), (col, if is_edge { 5 } else { 4 }));
            rule((col, 5), (col, 9));
        }
        for row in [0, 7] {
            rule((3, row), (5, row + 2));
            rule((5, row), (3, row + 2));
        }
        let border = layout.grid().expand((layout.cell * 0.08).round() + 0.5);
        frame.stroke(&Path::rectangle(border.position(), border.size()), pen(palette.grid, 2.0));
        let cannons = [1, 7].into_iter().flat_map(|col| [(col, 2), (col, 7)]);
        let pawns = (0..FILES).step_by(2).flat_map(|col| [(col, 3), (col, 6)]);
        for (col, row) in cannons.chain(pawns) {
            starting_mark(frame, layout, layout.at(Point::new(col, row)), palette);
        }
        let grid = layout.grid();
        let cell = layout.cell;
        for (character, across) in "楚河漢界".chars().zip([1.5, 2.5, 5.5, 6.5]) {
            let centre = iced::Point::new(grid.x + across * cell, grid.center_y());
            paint::letters(frame, character, centre, cell * 0.5, theme::RIVER, palette.board_text);
        }
    }

    /// The files along each side's own edge, as the notation names them.
    fn draw_labels(
        &self,
        frame: &mut Frame,
        layout: &Layout,
        notation: Notation,
        palette: &Palette,
    ) {
        let grid = layout.grid();
        let cell = layout.cell;
        let mut label = |text: char, centre| {
            paint::letters(frame, text, centre, 14.0, theme::SANS, palette.board_text)
        };
        let beyond = 0.5 + 13.0 / cell;
        for (col, numeral) in (0..FILES).zip("九八七六五四三二一".chars()) {
            let [red, black] = match notation {
                Notation::Chinese => [numeral, char::from(b'1' + col)],
                Notation::Wxf => [char::from(b'9' - col), char::from(b'1' + col)],
                Notation::Iccs => [Point::new(col, 0).letter(); 2],
            };
            label(red, layout.between(col.into(), -beyond));
            label(black, layout.between(col.into(), f32::from(RANKS - 1) + beyond));
        }
        if notation != Notation::Iccs {
            return;
        }
        for row in 0..RANKS {
            label(
                char::from(b'0' + row),
                (grid.x - cell * 0.59, layout.at(Point::new(0, row)).y).into(),
            );
        }
    }

    fn draw_pieces(&self, frame: &mut Frame, layout: &Layout, marks: &Marks, palette: &Palette) {
        let position = self.position();
        let cell = layout.cell;
        let radius = cell * PIECE_RADIUS;
        let around = |point, radius| Path::circle(layout.at(point), radius);
        if let Some(Action::Slide { from, .. }) = marks.last {
            frame.fill(&around(from, cell * 0.16), palette.wood[0]);
            frame.stroke(&around(from, cell * 0.16), pen(palette.marks, 2.0));
        }
        if let Some(general) = position.checked_general() {
            frame.fill(&around(general, cell * 0.62), theme::RED_INK.scale_alpha(0.25));
            frame.fill(&around(general, radius + 4.5), theme::RED_INK);
        }
        if let Some(selected) = marks.selected {
            frame.fill(&around(selected, radius + 9.0), palette.marks.scale_alpha(0.25));
        }
        for (point, piece) in position.pieces() {
            if marks.vacant != Some(point) {
                paint::piece(frame, piece, layout.at(point), radius, palette);
            }
        }
        if let Some(Action::Slide { to, .. }) = marks.last {
            paint::brackets(frame, layout.at(to), cell * 0.48, palette.marks);
        }
        // A solid ring for who checks or chases, and a broken one for their target.
        if let Some(repetition) = self.repetition() {
            let broken = Stroke {
                line_dash: LineDash { segments: &[5.0, 7.0], offset: 0 },
                ..pen(theme::FORBIDDEN, 3.0)
            };
            for &attacker in &repetition.attackers {
                frame.stroke(&around(attacker, radius + 4.0), pen(theme::FORBIDDEN, 4.0));
            }
            for &target in &repetition.targets {
                frame.stroke(&around(target, cell * 0.56), broken);
            }
        }
        let Some(selected) = marks.selected else { return };
        frame.stroke(&around(selected, radius + 2.0), pen(palette.marks, 5.0));
        if marks.is_editing {
            return;
        }
        for target in position.targets(selected) {
            match position.at(target) {
                Some(_) => frame.stroke(&around(target, cell * 0.52), pen(palette.marks, 2.5)),
                None => frame.fill(&around(target, cell * 0.12), palette.marks.scale_alpha(0.88)),
            }
        }
    }

    fn draw_loose(&self, frame: &mut Frame, layout: &Layout, loose: Loose, palette: &Palette) {
        let radius = layout.cell * PIECE_RADIUS * (1.0 + 0.08 * loose.height);
        if let Some(piece) = self.position().at(loose.point) {
            paint::shadow(frame, loose.at, radius, radius * 0.28 * loose.height);
            paint::piece(frame, piece, loose.at, radius, palette);
        }
    }

    fn click_at(&self, point: Point) -> Click {
        let position = self.position();
        match position.at(point) {
            Some(piece) if piece.colour == position.to_move() => Click::OwnPiece,
            Some(_) => Click::OtherPiece,
            None => Click::Empty,
        }
    }

    fn allows(&self, action: Action) -> bool {
        matches!(action, Action::Slide { from, to } if self.position().check_move(from, to).is_ok())
    }

    fn is_forbidden(&self, _: Point) -> bool {
        false
    }

    fn draw_thumbnail(&self, frame: &mut Frame, palette: &Palette) {
        let layout = thumbnail::layout(frame, 3, 0.72);
        thumbnail::lattice(frame, &layout, palette);
        for (from, to) in [((0, 0), (2, 2)), ((2, 0), (0, 2))] {
            let [from, to] = [from, to].map(|(col, row)| layout.at(Point::new(col, row)));
            paint::line(frame, from, to, palette.grid, 1.0);
        }
        for (col, row, colour, role) in [
            (0, 0, Colour::First, Role::Advisor),
            (1, 0, Colour::First, Role::General),
            (2, 0, Colour::First, Role::Advisor),
            (1, 2, Colour::First, Role::Cannon),
            (0, 2, Colour::Second, Role::Horse),
        ] {
            let centre = layout.at(Point::new(col, row));
            paint::piece(frame, Piece { colour, role }, centre, layout.cell * 0.44, palette);
        }
    }

    fn draw_emblem(&self, frame: &mut Frame, colour: Colour, palette: &Palette) {
        let centre = frame.center() - Vector::new(0.0, 1.0);
        let radius = frame.width() / 2.0 * 0.88;
        paint::piece(frame, Piece { colour, role: Role::General }, centre, radius, palette);
    }

    fn draw_small_token(&self, frame: &mut Frame, colour: Colour, palette: &Palette) {
        self.draw_emblem(frame, colour, palette);
    }

    fn gauge_colour(&self, colour: Colour) -> Color {
        match colour {
            Colour::First => paint::GAUGE_RED,
            Colour::Second => paint::GAUGE_BLACK,
        }
    }

    fn entry_hint(&self, words: Words) -> String {
        tr!(words, "entry-slide")
    }

    fn editor_hint(&self, words: Words) -> String {
        tr!(words, "editor-how-xiangqi")
    }

    fn help_titles(&self, words: Words) -> Vec<String> {
        Page::ALL.map(|page| page.title(words)).into()
    }

    fn help_figures(&self, page: usize, words: Words) -> Vec<Figure> {
        help::figures(Page::ALL[page], words)
    }

    fn help_page(&self) -> usize {
        let page = if self.repetition().is_some() { Page::Repetition } else { Page::Pieces };
        page as usize
    }

    fn figure_height(&self) -> u32 {
        440
    }
}

/// The little corners around the points where cannons and pawns start.
fn starting_mark(frame: &mut Frame, layout: &Layout, centre: iced::Point, palette: &Palette) {
    let gap = (layout.cell * 0.06).round();
    let arm = (layout.cell * 0.14).round();
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        let corner = centre + Vector::new(x, y) * gap;
        if layout.grid().contains(corner) {
            let ends =
                [corner + Vector::new(x * arm, 0.0), corner, corner + Vector::new(0.0, y * arm)];
            frame.stroke(&paint::polyline(ends), pen(palette.grid, 1.0));
        }
    }
}
