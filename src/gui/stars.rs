//! Stars: those that are earned, and those that a first lesson has on its board.

use std::f32::consts::PI;

use iced::{
    Color, Element, Point, Vector, color,
    widget::canvas::{Frame, Path},
};

use super::{paint, theme::Palette, widget::picture};
use crate::learn::MOST_STARS;

const GOLD: Color = color!(0xF6BE2C);
const GOLD_EDGE: Color = color!(0x9A6410);
/// Of the radius: where two of its rays meet.
const WAIST: f32 = 0.48;

/// A row of them, each so many pixels high. Those that are not earned are hollow.
pub fn earned<'a, M>(stars: u8, size: f32) -> Element<'a, M> {
    picture(stars, size * 1.1 * f32::from(MOST_STARS), size, draw_row)
}

fn draw_row(frame: &mut Frame, stars: u8, palette: &Palette, _: Color) {
    let size = frame.size();
    for index in 0..MOST_STARS {
        let across = size.width * (f32::from(index) + 0.5) / f32::from(MOST_STARS);
        let centre = Point::new(across, size.height * 0.54);
        if index < stars {
            draw(frame, centre, size.height * 0.48);
        } else {
            frame.stroke(
                &outline(centre, size.height * 0.45),
                paint::pen(palette.field_border, 1.0),
            );
        }
    }
}

pub fn draw(frame: &mut Frame, centre: Point, radius: f32) {
    let star = outline(centre, radius);
    frame.fill(&star, GOLD);
    frame.stroke(&star, paint::pen(GOLD_EDGE, (radius / 12.0).max(1.0)));
}

fn outline(centre: Point, radius: f32) -> Path {
    paint::polyline((0..=10_u8).map(|corner| {
        let reach = if corner % 2 == 0 { radius } else { radius * WAIST };
        let (sin, cos) = (f32::from(corner) * PI / 5.0).sin_cos();
        centre + Vector::new(reach * sin, -reach * cos)
    }))
}
