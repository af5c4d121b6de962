//! What is drawn about the pieces, and the marks that look alike in every game.

use iced::{
    Color, Size, Vector,
    widget::canvas::{Frame, Path},
};

use super::{Branches, Drawing, GameView, Layout, Loose};
use crate::{
    gui::{
        paint, stars,
        theme::{self, Palette},
    },
    rules::{Action, Colour, Grid, Point},
};

/// A badge that is drawn, as the font has no such sign.
pub const TICK: &str = "✓";
/// The opacity of a piece that is not placed yet.
const GHOST: f32 = 0.36;
/// How wide and how opaque the best move is drawn, the second and the third.
const HINT_WEIGHTS: [f32; 3] = [1.0, 0.68, 0.5];
/// How far to the side each goes, in cells, if it would lie on a better one.
const HINT_LANES: [f32; 3] = [0.0, -0.34, 0.34];
/// Unlike any other mark, so that a premove is not taken for a hint.
const PREMOVE: Color = iced::color!(0x1F4FA8);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Marks {
    pub badge: Option<(Point, &'static str)>,
    pub drawing: Drawing,
    pub stars: Vec<Point>,
    pub branches: Branches,
    pub is_editing: bool,
    pub last: Option<Action>,
    pub numbered: Vec<Point>,
    /// The best first.
    pub hints: Vec<Action>,
    pub premove: Option<Action>,
    pub selected: Option<Point>,
    /// Its piece is in the air, and is drawn apart.
    pub vacant: Option<Point>,
    /// The forbidden point under the pointer.
    pub pointed: Option<Point>,
}

impl Marks {
    pub fn draw_on_top(
        &self,
        frame: &mut Frame,
        layout: &Layout,
        view: &dyn GameView,
        palette: &Palette,
    ) {
        for &point in &self.stars {
            // On a piece it is smaller and to one side, so that the character stays readable.
            let (share, aside) = if view.has_piece(point) { (0.22, 0.32) } else { (0.36, 0.0) };
            let centre = layout.at(point) + Vector::new(aside, -aside) * layout.cell;
            stars::draw(frame, centre, layout.cell * share);
        }
        // The best is drawn last, and so on top.
        for (rank, (&hint, weight)) in self.hints.iter().zip(HINT_WEIGHTS).enumerate().rev() {
            frame.with_save(|frame| {
                frame.translate(lane(layout, &self.hints, rank));
                draw_move(frame, layout, hint, palette.marks.scale_alpha(weight), weight);
            });
        }
        if self.hints.len() > 1 {
            draw_ranks(frame, layout, &self.hints, palette);
        }
        if let Some(premove) = self.premove {
            draw_move(frame, layout, premove, PREMOVE, 1.0);
        }
        self.drawing.draw(frame, layout, &self.branches, view, palette);
        if let Some(badge) = self.badge {
            draw_badge(frame, layout, badge, palette);
        }
    }
}

fn draw_move(frame: &mut Frame, layout: &Layout, action: Action, colour: Color, weight: f32) {
    let colour = colour.scale_alpha(0.85);
    match action {
        Action::Slide { from, to } => {
            let from = layout.at(from);
            let to = layout.at(to);
            // From the piece's rim, so that its character stays readable.
            let rim = from + (to - from) * (layout.cell * 0.36 / from.distance(to));
            paint::arrow(frame, rim, to, layout.cell * 0.18 * weight, colour);
        }
        Action::Place(point) | Action::Offer(point) | Action::Pick(point) => {
            let centre = layout.at(point);
            let radius = (layout.cell * 0.4).min(36.0);
            frame.stroke(&Path::circle(centre, radius), paint::pen(colour, 3.0 * weight));
            frame.fill(&Path::circle(centre, radius * 0.45), colour);
        }
        Action::Pass | Action::Swap | Action::Keep | Action::Declare(_) => {}
    }
}

/// The shift that takes an arrow clear of the better ones.
fn lane(layout: &Layout, moves: &[Action], rank: usize) -> Vector {
    let Action::Slide { from, to } = moves[rank] else { return Vector::ZERO };
    if !moves[..rank].iter().any(|&better| overlap(better, moves[rank])) {
        return Vector::ZERO;
    }
    // Only moves along a rank or a file can overlap.
    let across = if from.row == to.row { Vector::new(0.0, 1.0) } else { Vector::new(1.0, 0.0) };
    across * layout.cell * HINT_LANES[rank]
}

/// Whether two moves share a stretch of a rank or a file.
fn overlap(one: Action, other: Action) -> bool {
    let (Action::Slide { from: a, to: b }, Action::Slide { from: c, to: d }) = (one, other) else {
        return false;
    };
    let rows = [a, b, c, d].map(|point| point.row);
    let cols = [a, b, c, d].map(|point| point.col);
    let is_one_line = |line: [u8; 4]| line == [line[0]; 4];
    let share = |[a, b, c, d]: [u8; 4]| a.min(b).max(c.min(d)) < a.max(b).min(c.max(d));
    is_one_line(rows) && share(cols) || is_one_line(cols) && share(rows)
}

/// Numbers the moves: an arrow on its shaft, clear of the numbers before it, and a ring in its middle.
fn draw_ranks(frame: &mut Frame, layout: &Layout, moves: &[Action], palette: &Palette) {
    let mut taken: Vec<iced::Point> = Vec::new();
    for (rank, &action) in moves.iter().take(HINT_WEIGHTS.len()).enumerate() {
        let Some(to) = action.destination().map(|point| layout.at(point)) else { continue };
        let mut centre = to;
        let mut radius = (layout.cell * 0.28).clamp(7.0, 16.0);
        // A pale disc on a point would pass for a white stone.
        let is_pale = rank > 0 && matches!(action, Action::Slide { .. });
        if let Action::Slide { from, .. } = action {
            radius = (layout.cell * 0.15).clamp(7.0, 11.0);
            let back = (layout.at(from) - to) * (1.0 / layout.at(from).distance(to));
            centre = to + back * layout.cell * 0.52 + lane(layout, moves, rank);
            while taken.iter().any(|other| other.distance(centre) < 2.0 * radius) {
                centre += back * radius;
            }
        }
        taken.push(centre);
        let (fill, ink) = if is_pale {
            (theme::PIECE_FACE[0], palette.marks)
        } else {
            (palette.marks, Color::WHITE)
        };
        frame.fill(&Path::circle(centre, radius), fill);
        frame.stroke(&Path::circle(centre, radius), paint::pen(palette.marks, 1.2));
        paint::letters(frame, rank + 1, centre, radius * 1.45, theme::SANS, ink);
    }
}

fn draw_badge(frame: &mut Frame, layout: &Layout, (point, sign): (Point, &str), palette: &Palette) {
    let reach = (layout.cell * 0.4).min(60.0);
    let radius = (layout.cell * 0.22).clamp(10.0, 16.0);
    let centre = layout.at(point) + Vector::new(reach, -reach);
    frame.fill(&Path::circle(centre, radius + 1.5), Color::WHITE);
    let is_praise = sign == TICK || sign.starts_with('!');
    frame.fill(
        &Path::circle(centre, radius),
        if is_praise { palette.marks } else { theme::RED_INK },
    );
    if sign == TICK {
        let corners = [(-0.48, 0.04), (-0.14, 0.38), (0.48, -0.34)];
        let tick = paint::polyline(corners.map(|(x, y)| centre + Vector::new(x, y) * radius));
        frame.stroke(&tick, paint::pen(Color::WHITE, radius / 6.0));
    } else {
        paint::letters(frame, sign, centre, radius * 1.2, theme::SANS, Color::WHITE);
    }
}

/// Letters below a square grid and numbers to its left, so far `beyond` its points.
pub fn draw_coordinates(
    frame: &mut Frame,
    layout: &Layout,
    size: u8,
    beyond: f32,
    palette: &Palette,
) {
    let edge = layout.grid().expand(beyond);
    for point in (0..size).map(|index| Point::new(index, index)) {
        let iced::Point { x, y } = layout.at(point);
        let letter = (point.letter().to_string(), (x, edge.y + edge.height - 2.0));
        for (label, centre) in [letter, ((point.row + 1).to_string(), (edge.x - 1.0, y))] {
            paint::letters(frame, label, centre.into(), 14.0, theme::SANS, palette.board_text);
        }
    }
}

/// The keyboard's place. Dark within light, it shows on wood and on any piece.
pub fn draw_cursor(frame: &mut Frame, layout: &Layout, point: Point) {
    let half = layout.cell * 0.48;
    let corner = layout.at(point) - Vector::new(half, half);
    let square = Path::rounded_rectangle(corner, Size::new(2.0 * half, 2.0 * half), 6.0.into());
    let width = (layout.cell / 14.0).clamp(2.0, 3.0);
    frame.stroke(&square, paint::pen(Color::WHITE, 2.0 * width));
    frame.stroke(&square, paint::pen(theme::BLACK_INK, width));
}

/// The software renderer repaints a shape's bounds without its stroke, so this claims more.
pub fn claim(frame: &mut Frame, layout: &Layout, at: iced::Point) {
    frame.fill(&Path::circle(at, layout.cell * 0.6 + 2.0), Color::TRANSPARENT);
}

/// The colour, size and opacity of a piece on its way down to a grid, or of a ghost.
pub fn falling(grid: &Grid, Loose { point, height, .. }: Loose) -> (Colour, f32, f32) {
    match grid.at(point) {
        Some(colour) => (colour, 1.0 + 0.25 * height, 1.0 - (1.0 - GHOST) * height),
        None => (grid.to_move(), 1.0, GHOST),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_overlap_where_they_share_a_stretch_and_not_where_they_only_meet() {
        for (one, other, expected) in [
            ("h2e2", "b2f2", true),
            ("h2e2", "h2d2", true),
            ("a0a5", "a9a2", true),
            ("h2e2", "b2e2", false),
            ("h2e2", "h3e3", false),
            ("h2e2", "g0g5", false),
            ("h0g2", "h0g2", false),
        ] {
            assert_eq!(overlap(one.parse().unwrap(), other.parse().unwrap()), expected, "{other}");
        }
    }
}
