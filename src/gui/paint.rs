//! Drawing the things that boards are made of: wood, pieces, stones and marks.

mod figure;

use iced::{
    Color, Font, Point, Rectangle, Size, Vector, alignment,
    border::Radius,
    widget::{
        canvas::{Frame, LineCap, LineJoin, Path, Stroke, Text, gradient::Linear},
        text,
    },
};

use super::theme::{self, Palette, mix};
use crate::{
    picture::mainland_character,
    rules::{Colour, xiangqi::Piece},
    store::settings::PieceStyle,
};

/// The two sides in a bar or a graph, where they are red and black.
pub const GAUGE_RED: Color = iced::color!(0xBD4536);
pub const GAUGE_BLACK: Color = iced::color!(0x3A3935);

const SHADOW: Color = Color::from_rgba(0.25, 0.15, 0.03, 0.25);
/// Wood is laid in tiles, so that a small change repaints a tile and not the whole board.
const TILE: f32 = 96.0;

pub fn pen(colour: Color, width: f32) -> Stroke<'static> {
    let stroke = Stroke::default().with_color(colour).with_width(width);
    stroke.with_line_cap(LineCap::Round).with_line_join(LineJoin::Round)
}

pub fn polyline(points: impl IntoIterator<Item = Point>) -> Path {
    Path::new(|path| {
        let mut points = points.into_iter();
        if let Some(first) = points.next() {
            path.move_to(first);
        }
        for point in points {
            path.line_to(point);
        }
    })
}

pub fn line(frame: &mut Frame, from: Point, to: Point, colour: Color, width: f32) {
    frame.stroke(&Path::line(from, to), pen(colour, width));
}

/// Text as shapes: real canvas text would show through whatever is drawn over it.
pub fn letters(
    frame: &mut Frame,
    content: impl ToString,
    centre: Point,
    size: f32,
    font: Font,
    color: Color,
) {
    let text = Text {
        content: content.to_string(),
        position: centre - Vector::new(0.0, size * 0.025),
        size: size.max(1.0).into(),
        font,
        color,
        align_x: text::Alignment::Center,
        align_y: alignment::Vertical::Center,
        shaping: text::Shaping::Advanced,
        ..Text::default()
    };
    text.draw_with(|path, colour| frame.fill(&path, colour));
}

fn gradient(from: Point, to: Point, [start, end]: [Color; 2]) -> Linear {
    Linear::new(from, to).add_stop(0.0, start).add_stop(1.0, end)
}

pub fn wood(frame: &mut Frame, area: Rectangle, radius: f32, palette: &Palette) {
    let grain = gradient(area.position(), area.position() + area.size().into(), palette.wood);
    let [across, down] = [area.width, area.height].map(|side| (side / TILE).ceil().max(1.0) as u16);
    let tile = Size::new(area.width / f32::from(across), area.height / f32::from(down));
    for (x, y) in (0..across).flat_map(|x| (0..down).map(move |y| (x, y))) {
        let left = x == 0;
        let top = y == 0;
        let right = x + 1 == across;
        let bottom = y + 1 == down;
        let round = |is_corner| if is_corner { radius } else { 0.0 };
        let corners = Radius {
            top_left: round(top && left),
            top_right: round(top && right),
            bottom_right: round(bottom && right),
            bottom_left: round(bottom && left),
        };
        // Each tile reaches under the next, so that no seam shows.
        let overlap = |is_last| if is_last { 0.0 } else { 2.0 };
        let corner =
            area.position() + Vector::new(tile.width * f32::from(x), tile.height * f32::from(y));
        let size = tile.expand(Size::new(overlap(right), overlap(bottom)));
        frame.fill(&Path::rounded_rectangle(corner, size, corners), grain);
    }
}

/// Wood with a darker edge beneath it.
pub fn slab(frame: &mut Frame, area: Rectangle, palette: &Palette) {
    let edge = Path::rounded_rectangle(
        Point::new(area.x, area.y + area.height - 30.0),
        Size::new(area.width, 30.0),
        12.0.into(),
    );
    frame.fill(&edge, mix(palette.wood[1], palette.grid, 0.35));
    wood(frame, Rectangle { height: area.height - 3.0, ..area }, 12.0, palette);
}

fn ball(frame: &mut Frame, centre: Point, radius: f32, colours: [Color; 2]) {
    let slant = Vector::new(radius * 0.45, radius * 0.85);
    frame.fill(&Path::circle(centre, radius), gradient(centre - slant, centre + slant, colours));
}

pub fn shadow(frame: &mut Frame, centre: Point, radius: f32, lift: f32) {
    frame.fill(&Path::circle(centre + Vector::new(lift * 0.3, lift), radius), SHADOW);
}

pub fn ink(colour: Colour) -> Color {
    if colour == Colour::First { theme::RED_INK } else { theme::BLACK_INK }
}

pub fn piece(frame: &mut Frame, piece: Piece, centre: Point, radius: f32, palette: &Palette) {
    shadow(frame, centre, radius, radius * 0.14);
    if palette.pieces == PieceStyle::Contrast {
        return contrasting_piece(frame, piece, centre, radius);
    }
    frame.fill(&Path::circle(centre + Vector::new(0.0, radius * 0.06), radius), theme::PIECE_EDGE);
    ball(frame, centre, radius, theme::PIECE_FACE);
    frame.stroke(&Path::circle(centre, radius), pen(theme::PIECE_EDGE, 1.0));
    let ring = Path::circle(centre, radius * 0.83);
    let ink = ink(piece.colour);
    let face = theme::PIECE_FACE[0];
    frame.stroke(&ring, pen(ink.scale_alpha(0.85), 1.0));
    match (palette.pieces, piece.colour) {
        (PieceStyle::Characters, _) => {
            letters(frame, piece.character(), centre, radius * 1.16, theme::PIECE, ink)
        }
        (PieceStyle::Mainland | PieceStyle::Contrast, _) => {
            letters(frame, mainland_character(piece), centre, radius * 1.16, theme::PIECE, ink)
        }
        (PieceStyle::Pictures, Colour::First) => {
            figure::draw(frame, piece.role, centre, radius * 0.68, [ink, face])
        }
        // Reversed, so that the sides differ in more than colour.
        (PieceStyle::Pictures, Colour::Second) => {
            frame.fill(&ring, ink);
            figure::draw(frame, piece.role, centre, radius * 0.68, [face, ink]);
        }
    }
}

/// Red on white against white on black, so that the sides differ for those who see no colour.
fn contrasting_piece(frame: &mut Frame, piece: Piece, centre: Point, radius: f32) {
    let (face, letter, edge) = match piece.colour {
        Colour::First => (Color::WHITE, theme::RED_INK, theme::RED_INK),
        // A grey edge, or it would be lost on a dark card.
        Colour::Second => (Color::BLACK, Color::WHITE, mix(Color::BLACK, Color::WHITE, 0.4)),
    };
    let rim = (radius * 0.1).max(1.5);
    frame.fill(&Path::circle(centre, radius), face);
    frame.stroke(&Path::circle(centre, radius - rim / 2.0), pen(edge, rim));
    // The font has no heavier weight, so the character is drawn twice, a little apart.
    for side in [-1.0, 1.0] {
        let centre = centre + Vector::new(side * radius * 0.018, 0.0);
        letters(frame, mainland_character(piece), centre, radius * 1.38, theme::PIECE, letter);
    }
}

/// Below full `opacity` it is a ghost, and casts no shadow.
pub fn stone(frame: &mut Frame, colour: Colour, centre: Point, radius: f32, opacity: f32) {
    if opacity >= 1.0 {
        shadow(frame, centre, radius, radius * 0.1);
    }
    let colours = if colour == Colour::First { theme::BLACK_STONE } else { theme::WHITE_STONE };
    ball(frame, centre, radius, colours.map(|shade| shade.scale_alpha(opacity)));
    frame.stroke(&Path::circle(centre, radius - 0.3), pen(Color::BLACK.scale_alpha(0.3), 0.8));
}

/// A cross for the first player, a nought for the second.
pub fn sign(frame: &mut Frame, colour: Colour, centre: Point, radius: f32, opacity: f32) {
    let pen = pen(ink(colour.other()).scale_alpha(opacity), (radius * 0.28).max(1.5));
    let path = match colour {
        Colour::Second => Path::circle(centre, radius),
        Colour::First => Path::new(|path| {
            for arm in [Vector::new(radius, radius), Vector::new(radius, -radius)] {
                path.move_to(centre - arm * 0.9);
                path.line_to(centre + arm * 0.9);
            }
        }),
    };
    frame.stroke(&path, pen);
}

/// One of its points is upward.
pub fn star(centre: Point, radius: f32, points: u8) -> Path {
    polyline((0..=2 * points).map(|corner| {
        let (sin, cos) = (f32::from(corner) * std::f32::consts::PI / f32::from(points)).sin_cos();
        centre + Vector::new(sin, -cos) * if corner % 2 == 0 { radius } else { radius * 0.42 }
    }))
}

/// Four corner brackets, which mark where the last move ended.
pub fn brackets(frame: &mut Frame, centre: Point, reach: f32, colour: Color) {
    let arm = (reach * 0.32).min(16.0);
    for (x, y) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
        let corner = centre + Vector::new(x * reach, y * reach);
        let ends = [corner - Vector::new(x * arm, 0.0), corner, corner - Vector::new(0.0, y * arm)];
        frame.stroke(&polyline(ends), pen(colour, if reach < 16.0 { 2.0 } else { 3.0 }));
    }
}

/// Its point ends on `to`.
pub fn arrow(frame: &mut Frame, from: Point, to: Point, width: f32, colour: Color) {
    let along = (to - from) * (width / from.distance(to));
    let across = Vector::new(-along.y, along.x);
    let neck = to - along * 2.4;
    let side = |sign: f32| {
        [from + across * 0.5 * sign, neck + across * 0.5 * sign, neck + across * 1.5 * sign]
    };
    frame.fill(
        &polyline(side(1.0).into_iter().chain([to]).chain(side(-1.0).into_iter().rev())),
        colour,
    );
}

/// The wood under an emblem that has no disc of its own. It fills the frame.
pub fn wooden_disc(frame: &mut Frame, palette: &Palette) {
    ball(frame, frame.center(), frame.width() / 2.0 - 1.0, palette.wood);
}

pub fn logo(frame: &mut Frame, (): (), palette: &Palette, _: Color) {
    let centre = frame.center();
    let radius = frame.width() / 2.0;
    frame.fill(&Path::circle(centre, radius), palette.accent);
    frame
        .stroke(&Path::circle(centre, radius * 0.84), pen(palette.on_accent.scale_alpha(0.6), 1.0));
    letters(frame, '棋', centre, radius * 1.1, theme::PIECE, palette.on_accent);
}
