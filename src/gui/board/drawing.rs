//! What an annotator has drawn on a position, and the record's moves from it where they fork.

use iced::{
    Color, Vector,
    widget::canvas::{Frame, Path},
};
use unicode_width::UnicodeWidthStr;

use super::{GameView, Layout};
use crate::{
    gui::{
        paint,
        theme::{self, Palette},
    },
    picture::{MOST_SHAPES, fitted_label, ink},
    record::{Index, Ink, Record, Shape},
    rules::{Action, Colour, Point},
};

/// Marks stop growing at this size of cell, which a board of few lines is far beyond.
const LARGEST_CELL: f32 = 90.0;
/// Of a cell: where a line leaves a piece, so that its character stays readable.
const RIM: f32 = 0.36;
/// In plies. More arrows than this would start from pieces that are not there yet, and tangle.
const MOST_ARROWS: usize = 3;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Drawing {
    shapes: Vec<(Shape, Ink)>,
    labels: Vec<(Point, String)>,
    /// A line of pieces that are yet to be placed, each with its ply from 0.
    placements: Vec<(usize, Point, Ink)>,
}

/// The moves that a record has from a position, if there are several.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Branches {
    pub moves: Vec<Action>,
    /// The one that a step forward takes.
    pub next: Option<Action>,
}

pub fn colour_of(ink: Ink) -> Color {
    theme::shade(ink::of_pen(ink))
}

impl Drawing {
    /// On the position after this move.
    pub fn of(record: &Record, index: Index) -> Self {
        let shapes = record.shapes(index).iter().map(|(&shape, &ink)| (shape, ink));
        let labels = record.labels(index).into_iter();
        Self {
            shapes: shapes.take(MOST_SHAPES).collect(),
            labels: labels.map(|(point, text)| (point, fitted_label(text))).collect(),
            placements: Vec::new(),
        }
    }

    /// A line from the position on show: all its stones, numbered, or arrows for its start. The
    /// other side's arrows are blue.
    pub fn of_line(line: &[Action], ink: Ink) -> Self {
        let mut drawing = Self::default();
        for (ply, &action) in line.iter().enumerate() {
            match action {
                Action::Slide { from, to } if ply < MOST_ARROWS => {
                    let ink = if ply % 2 == 0 { ink } else { Ink::Blue };
                    drawing.shapes.push((Shape::Arrow { from, to }, ink));
                }
                Action::Place(point) => drawing.placements.push((ply, point, ink)),
                _ => {}
            }
        }
        drawing
    }

    /// With another on top.
    pub fn and(mut self, other: Self) -> Self {
        self.shapes.extend(other.shapes);
        self.labels.extend(other.labels);
        self.placements.extend(other.placements);
        self
    }

    pub fn of_shapes(shapes: impl IntoIterator<Item = (Shape, Ink)>) -> Self {
        Self { shapes: shapes.into_iter().collect(), ..Self::default() }
    }

    pub fn draw(
        &self,
        frame: &mut Frame,
        layout: &Layout,
        branches: &Branches,
        view: &dyn GameView,
        palette: &Palette,
    ) {
        for &(shape, ink) in &self.shapes {
            draw_shape(frame, layout, shape, ink);
        }
        let spots = branches.spots(layout, view);
        for &(action, spot) in &spots {
            if let Action::Slide { from, .. } = action {
                let width = layout.cell * 0.06;
                let start = towards(layout.at(from), spot, layout.cell * RIM);
                paint::line(frame, start, spot, palette.marks.scale_alpha(0.7), width);
            }
        }
        let mut letters = 'A'..='Z';
        for (action, spot) in spots {
            let label = self.labels.iter().find(|(point, _)| action == Action::Place(*point));
            let text = match label {
                Some((_, text)) => text.clone(),
                // Our letters would be taken for the author's.
                None if !self.labels.is_empty() => String::new(),
                None => letters.next().map(String::from).unwrap_or_default(),
            };
            let radius = branch_radius(layout, action) * if text.is_empty() { 0.5 } else { 1.0 };
            let (fill, ink) = if branches.next == Some(action) {
                (palette.marks, Color::WHITE)
            } else {
                (theme::PIECE_FACE[0], palette.marks)
            };
            frame.fill(&Path::circle(spot, radius), fill);
            frame.stroke(&Path::circle(spot, radius), paint::pen(palette.marks, 1.5));
            draw_text(frame, &text, spot, radius, ink);
        }
        for (point, text) in &self.labels {
            if branches.moves.contains(&Action::Place(*point)) {
                continue;
            }
            // On wood it hides the lines, and on a stone it leaves the stone's colour in sight.
            let share = if view.has_piece(*point) { 0.3 } else { 0.42 };
            let radius = layout.cell.min(LARGEST_CELL) * share;
            frame.fill(&Path::circle(layout.at(*point), radius), palette.wood[0]);
            draw_text(frame, text, layout.at(*point), radius, theme::BLACK_INK);
        }
        self.draw_placements(frame, layout, view);
    }

    /// Stones are smaller than real ones and ringed. Without stones, the first point gets a circle.
    fn draw_placements(&self, frame: &mut Frame, layout: &Layout, view: &dyn GameView) {
        for &(ply, point, ink) in &self.placements {
            let Some(first) = view.next_stone() else {
                return draw_shape(frame, layout, Shape::Circle(point), ink);
            };
            let colour = if ply % 2 == 0 { first } else { first.other() };
            let centre = layout.at(point);
            let radius = layout.cell * 0.41;
            paint::stone(frame, colour, centre, radius, 0.85);
            frame.stroke(&Path::circle(centre, radius), paint::pen(colour_of(ink), 2.0));
            let digits = if colour == Colour::First { Color::WHITE } else { theme::BLACK_INK };
            paint::letters(frame, ply + 1, centre, layout.cell * 0.48, theme::SANS, digits);
        }
    }
}

impl Branches {
    /// Where each move's button is: at its destination, or short of it if that is taken.
    fn spots(&self, layout: &Layout, view: &dyn GameView) -> Vec<(Action, iced::Point)> {
        let mut spots: Vec<(Action, iced::Point)> = Vec::new();
        for &action in &self.moves {
            let Some(to) = action.destination() else { continue };
            let mut spot = layout.at(to);
            if let Action::Slide { from, .. } = action {
                let earlier = spots.iter().filter(|(other, _)| other.destination() == Some(to));
                let places_taken = earlier.count() + usize::from(view.has_piece(to));
                let from = layout.at(from);
                let back =
                    (places_taken as f32 * layout.cell * 0.48).min(spot.distance(from) / 2.0);
                spot = towards(spot, from, back);
            }
            spots.push((action, spot));
        }
        spots
    }

    /// The move whose button is under the pointer.
    pub fn at(&self, pointer: iced::Point, layout: &Layout, view: &dyn GameView) -> Option<Action> {
        // The last is drawn on top.
        let mut spots = self.spots(layout, view).into_iter().rev();
        let (action, _) = spots.find(|&(action, spot)| {
            spot.distance(pointer) <= branch_radius(layout, action) + 2.0
        })?;
        Some(action)
    }
}

fn branch_radius(layout: &Layout, action: Action) -> f32 {
    let share = if matches!(action, Action::Slide { .. }) { 0.21 } else { 0.38 };
    (layout.cell.min(LARGEST_CELL) * share).max(9.0)
}

fn towards(from: iced::Point, to: iced::Point, distance: f32) -> iced::Point {
    let way: Vector = to - from;
    from + way * (distance / from.distance(to).max(1.0))
}

/// As large as fits a circle.
fn draw_text(frame: &mut Frame, text: &str, centre: iced::Point, radius: f32, ink: Color) {
    let size = radius * (3.5 / text.width().max(1) as f32).min(1.35);
    paint::letters(frame, text, centre, size, theme::SANS, ink);
}

pub fn draw_shape(frame: &mut Frame, layout: &Layout, shape: Shape, ink: Ink) {
    let colour = colour_of(ink).scale_alpha(0.85);
    let scale = layout.cell.min(LARGEST_CELL);
    match shape {
        Shape::Circle(point) => {
            let width = (scale * 0.08).max(3.0);
            let ring = Path::circle(layout.at(point), layout.cell * 0.5 - width / 2.0);
            frame.stroke(&ring, paint::pen(colour, width));
        }
        Shape::Arrow { from, to } => {
            let to = layout.at(to);
            let start = towards(layout.at(from), to, scale * RIM);
            paint::arrow(frame, start, to, scale * 0.15, colour);
        }
    }
}
