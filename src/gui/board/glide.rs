//! The last move, shown being made.

use std::time::{Duration, Instant};

use super::{Layout, Loose, view_of};
use crate::rules::{Action, Game, Point};

pub const LENGTH: Duration = Duration::from_millis(160);

#[derive(Debug)]
pub struct Glide {
    /// For the piece that is about to be taken.
    before: Game,
    from: Option<Point>,
    to: Point,
    /// The first frame redraws every piece and may be slow, so time counts from the second.
    frames: u32,
    started: Instant,
    share: f32,
}

impl Glide {
    /// `None` unless `last` is what led from the one position to the other.
    pub fn between(before: Game, after: &Game, last: Action, now: Instant) -> Option<Self> {
        let to = last.destination()?;
        let had = view_of(&before);
        let has = view_of(after);
        let from = if let Action::Slide { from, .. } = last { Some(from) } else { None };
        let is_new =
            from.map_or(!had.has_piece(to), |from| had.has_piece(from) && !has.has_piece(from));
        (is_new && before.kind() == after.kind() && before.to_move() != after.to_move())
            .then_some(Self { before, from, to, frames: 0, started: now, share: 0.0 })
    }

    pub fn before(&self) -> &Game {
        &self.before
    }

    pub fn destination(&self) -> Point {
        self.to
    }

    /// False once it has arrived.
    pub fn advance(&mut self, now: Instant) -> bool {
        self.frames += 1;
        if self.frames <= 2 {
            self.started = now;
        }
        self.share = (now - self.started).div_duration_f32(LENGTH);
        self.share < 1.0
    }

    pub fn piece(&self, layout: &Layout) -> Loose {
        let left = (1.0 - self.share).powi(2);
        let end = layout.at(self.to);
        let start = self.from.map_or(end, |from| layout.at(from));
        Loose { point: self.to, at: end + (start - end) * left, height: left }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Kind, Setup, gomoku};

    fn after(words: &[&str]) -> Game {
        let mut game = Game::new(&Setup::new(Kind::Xiangqi, gomoku::Size::default()));
        for word in words {
            game.play(word.parse().unwrap()).unwrap();
        }
        game
    }

    #[test]
    fn a_move_glides_from_its_start_to_its_end_and_a_step_back_does_not() {
        let last = "h2e2".parse().unwrap();
        let now = Instant::now();
        let moved = after(&["h2e2"]);
        assert!(Glide::between(after(&["h2e2", "h9g7"]), &moved, last, now).is_none());

        let mut glide = Glide::between(after(&[]), &moved, last, now).unwrap();
        let layout = view_of(&moved).layout(iced::Size::new(600.0, 700.0), false);
        let [from, to] = [7, 4].map(|col| layout.at(Point::new(col, 2)));
        assert!(glide.advance(now) && glide.advance(now + LENGTH));
        assert_eq!(glide.piece(&layout).at, from);
        assert!(glide.advance(now + LENGTH * 3 / 2));
        assert_eq!(glide.piece(&layout).at, to + (from - to) * 0.25);
        assert!(!glide.advance(now + LENGTH * 2));
    }
}
