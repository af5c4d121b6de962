//! The tic-tac-toe board. Its points are the middles of its squares.

use iced::{Color, Size, widget::canvas::Frame};

use super::{Click, Figure, GameView, Layout, Loose, Marks, layout::Margin, marks, thumbnail};
use crate::{
    gui::{paint, theme::Palette},
    rules::{Action, Colour, Kind, Notation, Point, Setup, tictactoe::TicTacToe},
    text::{Words, tr},
};

/// Of a square.
const SIGN_RADIUS: f32 = 0.25;

impl GameView for TicTacToe {
    fn layout(&self, space: Size, flipped: bool) -> Layout {
        Layout::fit(space, [3, 3], [Margin { cells: 0.6, pixels: 28.0 }; 2], flipped)
    }

    fn has_piece(&self, point: Point) -> bool {
        self.grid().at(point).is_some()
    }

    fn next_stone(&self) -> Option<Colour> {
        None
    }

    fn draw_surface(&self, frame: &mut Frame, layout: &Layout, palette: &Palette) {
        paint::slab(frame, layout.area, palette);
        draw_lines(frame, layout, 3.0, palette);
    }

    fn draw_labels(&self, frame: &mut Frame, layout: &Layout, _: Notation, palette: &Palette) {
        marks::draw_coordinates(frame, layout, 3, layout.cell * 0.55 + 12.0, palette);
    }

    fn draw_pieces(&self, frame: &mut Frame, layout: &Layout, marks: &Marks, palette: &Palette) {
        let grid = self.grid();
        let cell = layout.cell;
        for (point, colour) in grid.pieces().filter(|&(point, _)| marks.vacant != Some(point)) {
            paint::sign(frame, colour, layout.at(point), cell * SIGN_RADIUS, 1.0);
        }
        for &(from, to) in grid.winning_lines() {
            let from = layout.at(from);
            let to = layout.at(to);
            let beyond = (to - from) * 0.18;
            paint::line(frame, from - beyond, to + beyond, palette.wood[0], cell * 0.085);
            paint::line(frame, from - beyond, to + beyond, palette.marks, cell * 0.05);
        }
        if let Some(Action::Place(last)) = marks.last {
            paint::brackets(frame, layout.at(last), cell * 0.4, palette.marks);
        }
    }

    fn draw_loose(&self, frame: &mut Frame, layout: &Layout, loose: Loose, _: &Palette) {
        let (colour, size, opacity) = marks::falling(self.grid(), loose);
        paint::sign(frame, colour, loose.at, layout.cell * SIGN_RADIUS * size, opacity);
    }

    fn click_at(&self, point: Point) -> Click {
        Click::Play(Action::Place(point))
    }

    fn allows(&self, action: Action) -> bool {
        matches!(action, Action::Place(point) if !self.has_piece(point))
    }

    fn is_forbidden(&self, _: Point) -> bool {
        false
    }

    fn draw_thumbnail(&self, frame: &mut Frame, palette: &Palette) {
        let layout = thumbnail::layout(frame, 3, 0.95);
        draw_lines(frame, &layout, 1.5, palette);
        let signs = [(1, 1), (2, 2), (0, 2), (2, 0), (0, 0)];
        for ((col, row), colour) in signs.into_iter().zip([Colour::First, Colour::Second].repeat(3))
        {
            paint::sign(frame, colour, layout.at(Point::new(col, row)), layout.cell * 0.26, 1.0);
        }
    }

    fn draw_emblem(&self, frame: &mut Frame, colour: Colour, palette: &Palette) {
        paint::wooden_disc(frame, palette);
        paint::sign(frame, colour, frame.center(), frame.width() / 2.0 * 0.42, 1.0);
    }

    fn draw_small_token(&self, frame: &mut Frame, colour: Colour, palette: &Palette) {
        self.draw_emblem(frame, colour, palette);
    }

    fn gauge_colour(&self, colour: Colour) -> Color {
        match colour {
            Colour::First => paint::GAUGE_BLACK,
            Colour::Second => paint::GAUGE_RED,
        }
    }

    fn entry_hint(&self, words: Words) -> String {
        tr!(words, "entry-place", example = Kind::TicTacToe.facts().examples().usual)
    }

    fn editor_hint(&self, words: Words) -> String {
        tr!(words, "editor-how")
    }

    fn help_titles(&self, words: Words) -> Vec<String> {
        vec![words.game(Kind::TicTacToe)]
    }

    fn help_figures(&self, _: usize, words: Words) -> Vec<Figure> {
        vec![
            Figure::new(&Setup::TicTacToe, "b2 a2 a3 c3 c1", tr!(words, "howto-tictactoe-win")),
            Figure::new(
                &Setup::TicTacToe,
                "b2 a1 a3 c1 b1 b3 c2 a2 c3",
                tr!(words, "howto-tictactoe-draw"),
            ),
        ]
    }

    fn help_page(&self) -> usize {
        0
    }

    fn figure_height(&self) -> u32 {
        280
    }
}

fn draw_lines(frame: &mut Frame, layout: &Layout, width: f32, palette: &Palette) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{gui::board::figure::endings, rules::Ending, store::Language};

    #[test]
    fn each_picture_shows_what_its_words_say() {
        let figures = TicTacToe::default().help_figures(0, Words(Language::English));
        assert_eq!(endings(&figures), [Some(Ending::ThreeInARow), Some(Ending::FullBoard)]);
    }
}
