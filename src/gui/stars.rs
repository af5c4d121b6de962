//! Stars: those that are earned, and those that a first lesson has on its board.

use iced::{Color, Element, Point, color, widget::canvas::Frame};

use super::{
    paint,
    theme::{GOLD, Palette},
    widget::picture,
};
use crate::learn::MOST_STARS;

const GOLD_EDGE: Color = color!(0x9A6410);
const POINTS: u8 = 5;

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
                &paint::star(centre, size.height * 0.45, POINTS),
                paint::pen(palette.field_border, 1.0),
            );
        }
    }
}

pub fn draw(frame: &mut Frame, centre: Point, radius: f32) {
    let star = paint::star(centre, radius, POINTS);
    frame.fill(&star, GOLD);
    frame.stroke(&star, paint::pen(GOLD_EDGE, (radius / 12.0).max(1.0)));
}
