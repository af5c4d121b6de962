//! Learning alone: puzzles, courses, exercise books and one's own mistakes, and the progress made in them.

mod judge;
mod puzzle;

pub use judge::{Goal, Ruling, judge};
pub use puzzle::{Puzzle, Theme};
