//! The bar beside the board, which each side fills as far as its chances go.

use iced::{
    Color, Element, Fill, Point, Size, border,
    widget::canvas::{Frame, Path},
};
use unicode_width::UnicodeWidthStr;

use crate::{
    engine::Score,
    gui::{
        board, paint,
        theme::{self, Palette},
        widget::picture,
    },
    rules::{Colour, Kind},
    text::Words,
};

pub const WIDTH: f32 = 48.0;
const THICKNESS: f32 = 14.0;

#[derive(Clone, PartialEq)]
struct Gauge {
    kind: Kind,
    near: Colour,
    /// The first colour's expectation, and its label.
    reading: Option<(f32, String)>,
}

/// As a side is shown in a bar or a graph.
pub fn colour_of(kind: Kind, colour: Colour) -> Color {
    board::view_of_kind(kind).gauge_colour(colour)
}

pub fn view<'a, M>(kind: Kind, near: Colour, score: Option<Score>, words: Words) -> Element<'a, M> {
    let reading = score.map(|score| (score.expectation(), words.score(kind, score)));
    picture(Gauge { kind, near, reading }, WIDTH, Fill, draw)
}

fn draw(frame: &mut Frame, Gauge { kind, near, reading }: Gauge, palette: &Palette, _: Color) {
    let middle = frame.center().x;
    let top = 14.0;
    let length = frame.height() - 28.0;
    let part = |from: f32, to: f32, corners| {
        let corner = Point::new(middle - THICKNESS / 2.0, top + from * length);
        Path::rounded_rectangle(corner, Size::new(THICKNESS, (to - from) * length), corners)
    };
    let round = THICKNESS / 2.0;
    let whole = part(0.0, 1.0, (THICKNESS / 2.0).into());
    let Some((first, label)) = reading else { return frame.fill(&whole, palette.inset) };
    let edge = if near == Colour::First { 1.0 - first } else { first }.clamp(0.03, 0.97);
    frame.fill(&part(0.0, edge, border::top(round)), colour_of(kind, near.other()));
    frame.fill(&part(edge, 1.0, border::bottom(round)), colour_of(kind, near));
    frame.stroke(&whole, paint::pen(palette.field_border, 1.0));
    let even = top + length / 2.0;
    paint::line(
        frame,
        (middle - round, even).into(),
        (middle + round, even).into(),
        palette.field_border,
        1.5,
    );
    let centre = Point::new(middle, (top + edge * length).round());
    let tag = Path::rounded_rectangle(
        Point::new(0.5, centre.y - 11.5),
        Size::new(WIDTH - 1.0, 23.0),
        6.0.into(),
    );
    frame.fill(&tag, palette.card);
    frame.stroke(&tag, paint::pen(palette.field_border, 1.0));
    // A column of text is half as wide as its size.
    let size = (2.0 * (WIDTH - 5.0) / label.width() as f32).min(14.0);
    paint::letters(frame, label, centre, size, theme::SANS, palette.text);
}
