//! A check, a mate or a win, written over the board with a brush for a moment.

use std::{
    f32::consts::TAU,
    time::{Duration, Instant},
};

use iced::{
    Color, Point, Size, Vector,
    widget::canvas::{Frame, Path},
    window::RedrawRequest,
};
use unicode_width::UnicodeWidthStr;

use super::{Board, Layout, glide, marks};
use crate::{
    gui::{paint, theme},
    rules::{Action, Colour, Ending, Game, Verdict},
    study::Motif,
    text::{Words, tr},
};

const STROKE: Duration = Duration::from_millis(220);
const FADE: Duration = Duration::from_millis(280);
/// Sparks fly, and the winning stones light up in turn, for this long.
const FLOURISH: Duration = Duration::from_millis(700);
const SPARKS: u8 = 14;

/// The streaks of one stroke, from the top: where each starts and ends, in half-widths from the middle.
const STREAKS: [(f32, f32); 9] = [
    (-0.86, 0.72),
    (-0.95, 0.93),
    (-0.99, 0.84),
    (-1.0, 1.0),
    (-0.98, 0.9),
    (-0.99, 0.97),
    (-0.95, 0.8),
    (-0.9, 0.88),
    (-0.78, 0.62),
];
/// It rises to the right, as a written stroke does.
const SLANT: f32 = -0.035;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Mood {
    Warning,
    Glad,
    Quiet,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Moment {
    mood: Mood,
    /// The brush font has the letters of every `moment-` message. Others are drawn in the usual type.
    title: String,
    subtitle: Option<String>,
}

impl Moment {
    pub fn glad(title: String, subtitle: Option<String>) -> Self {
        Self { mood: Mood::Glad, title, subtitle }
    }

    /// The check or the win that stands on the board, as the player of `own` colour takes it.
    pub fn of(
        game: &Game,
        own: Option<Colour>,
        motif: Option<Motif>,
        words: Words,
    ) -> Option<Self> {
        let Some(outcome) = game.outcome() else {
            if !game.in_check() {
                return None;
            }
            let title = tr!(words, "moment-check");
            return Some(Self { mood: Mood::Warning, title, subtitle: None });
        };
        let title = match outcome.ending {
            Ending::Checkmate => tr!(words, "moment-checkmate"),
            Ending::Stalemate => tr!(words, "moment-stalemate"),
            Ending::FiveInARow => tr!(words, "moment-five"),
            Ending::ThreeInARow => tr!(words, "moment-three"),
            _ => return None,
        };
        let is_loss = own.is_some_and(|own| outcome.verdict == Verdict::Win(own.other()));
        let mood = if is_loss { Mood::Quiet } else { Mood::Glad };
        Some(Self { mood, title, subtitle: motif.map(|motif| words.motif(motif)) })
    }

    /// From the first touch of the brush until it starts to fade.
    fn stay(&self) -> Duration {
        Duration::from_millis(if self.mood == Mood::Warning { 550 } else { 1_500 })
    }
}

/// Shows each moment once.
#[derive(Debug, Default)]
pub struct Showing {
    /// What a board has when it first appears is old news.
    has_appeared: bool,
    /// The last one, with its position.
    seen: Option<(Moment, Game)>,
    /// `None` unless it is on show. It begins once the piece has landed.
    begins: Option<Instant>,
    age: Duration,
}

impl Showing {
    /// When the next frame is due.
    pub fn advance(&mut self, board: &Board, now: Instant) -> RedrawRequest {
        let is_news = std::mem::replace(&mut self.has_appeared, true) && board.is_animated;
        match (&board.moment, &self.seen) {
            (Some(moment), Some((seen, game))) if moment == seen && *board.game == *game => {}
            (Some(moment), _) => {
                self.seen = Some((moment.clone(), Game::clone(&board.game)));
                self.begins = is_news.then(|| now + glide::LENGTH);
            }
            // The computer answers a check before it has faded.
            (None, Some((seen, _))) if seen.mood == Mood::Warning => {}
            (None, _) => *self = Self { has_appeared: true, ..Self::default() },
        }
        let (Some(begins), Some((moment, _))) = (self.begins, &self.seen) else {
            return RedrawRequest::Wait;
        };
        self.age = now.saturating_duration_since(begins);
        if self.age >= moment.stay() + FADE {
            self.begins = None;
            RedrawRequest::Wait
        } else if (FLOURISH..moment.stay()).contains(&self.age) {
            RedrawRequest::At(begins + moment.stay())
        } else {
            RedrawRequest::NextFrame
        }
    }

    /// Whether there was anything to take away.
    pub fn dismiss(&mut self) -> bool {
        self.begins.take().is_some()
    }

    pub fn draw(&self, frame: &mut Frame, layout: &Layout, last: Option<Action>) {
        let (Some(_), Some((moment, game))) = (self.begins, &self.seen) else { return };
        let share = |of: Duration| self.age.div_duration_f32(of).min(1.0);
        let opacity = 1.0 - self.age.saturating_sub(moment.stay()).div_duration_f32(FADE).min(1.0);
        light_winning_line(frame, layout, game, share(FLOURISH), opacity);
        let area = layout.area;
        let size = area.width * if moment.mood == Mood::Warning { 0.075 } else { 0.105 };
        let mut centre = area.center();
        // The river is empty, but a grid's middle is where the winning line lies.
        if game.grid().is_some()
            && let Some(point) = last.and_then(Action::destination)
        {
            centre.y += area.height * if layout.at(point).y < centre.y { 0.3 } else { -0.3 };
        }
        if moment.mood == Mood::Glad {
            draw_sparks(frame, centre, area.width, share(FLOURISH));
        }
        draw_banner(frame, moment, centre, size, share(STROKE), opacity);
    }
}

/// The software renderer would leave a shape's smoothed edge behind, so this has it repaint more.
fn claim(frame: &mut Frame, centre: Point, size: Size) {
    let size = size.expand(Size::new(6.0, 6.0));
    let corner = centre - Vector::from(size) * 0.5;
    frame.fill(&Path::rectangle(corner, size), Color::TRANSPARENT);
}

fn ease_out(share: f32) -> f32 {
    1.0 - (1.0 - share).powi(2)
}

/// `size` is that of a Chinese character, and `written` how far the brush has got.
fn draw_banner(
    frame: &mut Frame,
    moment: &Moment,
    centre: Point,
    size: f32,
    written: f32,
    opacity: f32,
) {
    let (ink, letters) = match moment.mood {
        Mood::Warning => (theme::RED_INK, theme::PIECE_FACE[0]),
        Mood::Glad => (theme::RED_INK, theme::PALE_GOLD),
        Mood::Quiet => (theme::BLACK_INK, theme::PIECE_FACE[0]),
    };
    let small = (size * 0.36).max(14.0);
    let letter_size = if moment.title.is_ascii() { size * 0.8 } else { size };
    let length = |text: &str, size: f32| text.width() as f32 * size / 2.0;
    let subtitle_length = moment.subtitle.as_ref().map_or(0.0, |text| length(text, small));
    let half_width = length(&moment.title, letter_size).max(subtitle_length) / 2.0 + size * 1.2;
    let below = if moment.subtitle.is_some() { small * 1.3 } else { 0.0 };
    let height = size * 1.45 + below;
    let streak = height / STREAKS.len() as f32;
    let tip = 2.0 * ease_out(written) - 1.0;
    let outline = Path::new(|path| {
        let at = |along: f32, down: f32| {
            let across = along.min(tip) * half_width;
            centre + Vector::new(across, down * streak - height / 2.0 + across * SLANT)
        };
        path.move_to(at(STREAKS[0].0, 0.3));
        path.quadratic_curve_to(at(0.0, -0.5), at(STREAKS[0].1, 0.2));
        for (index, &(_, end)) in STREAKS.iter().enumerate() {
            path.line_to(at(end, index as f32 + 0.4));
            path.line_to(at(end - 0.14, index as f32 + 0.9));
        }
        path.quadratic_curve_to(at(0.0, 8.6), at(STREAKS[8].0 + 0.08, 9.1));
        for (index, &(start, _)) in STREAKS.iter().enumerate().rev() {
            path.line_to(at(start, index as f32 + 0.5));
        }
        path.close();
    });
    claim(frame, centre, Size::new(2.0 * half_width, height + size));
    frame.fill(&outline, ink.scale_alpha(0.93 * opacity));
    let letters = letters.scale_alpha(opacity * written * written);
    let title_centre = centre - Vector::new(0.0, below / 2.0);
    paint::letters(frame, &moment.title, title_centre, letter_size, theme::PIECE, letters);
    if let Some(subtitle) = &moment.subtitle {
        let centre = centre + Vector::new(0.0, size * 0.56);
        paint::letters(frame, subtitle, centre, small, theme::SANS, letters);
    }
}

fn draw_sparks(frame: &mut Frame, centre: Point, board_width: f32, flown: f32) {
    if flown >= 1.0 {
        return;
    }
    for number in 0..SPARKS {
        let (sin, cos) = (TAU * (f32::from(number) + 0.3) / f32::from(SPARKS)).sin_cos();
        let reach = board_width * ease_out(flown) * if number % 2 == 0 { 0.46 } else { 0.36 };
        let at = centre + Vector::new(cos * reach, sin * reach * 0.55);
        let radius = board_width * 0.03 * (flown * flown * TAU / 2.0).sin();
        let colour = if number % 2 == 0 { Color::WHITE } else { theme::GOLD };
        claim(frame, at, Size::new(2.0 * radius, 2.0 * radius));
        frame.fill(&paint::star(at, radius, 4), colour);
    }
}

fn light_winning_line(frame: &mut Frame, layout: &Layout, game: &Game, lit: f32, opacity: f32) {
    let Some(grid) = game.grid() else { return };
    for &(from, to) in grid.winning_lines() {
        let steps = from.col.abs_diff(to.col).max(from.row.abs_diff(to.row));
        let [start, end] = [from, to].map(|point| layout.at(point));
        for step in 0..=steps {
            let glow = (lit * f32::from(steps + 1) - f32::from(step)).clamp(0.0, 1.0) * opacity;
            let at = start + (end - start) * (f32::from(step) / f32::from(steps));
            let ring = Path::circle(at, layout.cell * 0.45);
            let width = (layout.cell * 0.1).min(6.0);
            marks::claim(frame, layout, at);
            frame.stroke(&ring, paint::pen(Color::WHITE.scale_alpha(glow * 0.7), width * 2.0));
            frame.stroke(&ring, paint::pen(theme::GOLD.scale_alpha(glow), width));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use super::*;
    use crate::{
        rules::{Kind, Notation},
        store::{Language, settings::Appearance},
    };

    const WORDS: Words = Words(Language::Simplified);

    fn board(moves: &str, animations: bool) -> Board<'static> {
        let mut game = Game::new(&Kind::TicTacToe.usual_setup());
        for word in moves.split_whitespace() {
            game.play(word.parse().unwrap()).unwrap();
        }
        let moment = Moment::of(&game, None, None, WORDS);
        let appearance = Appearance { animations, ..Appearance::default() };
        Board::new(Cow::Owned(game), [], false, Notation::Iccs, appearance).with_moment(moment)
    }

    #[test]
    fn a_win_is_shown_once_and_then_asks_for_no_frame() {
        let mut showing = Showing::default();
        let start = Instant::now();
        let mut after =
            |moves, ms| showing.advance(&board(moves, true), start + Duration::from_millis(ms));
        assert_eq!(after("a1 b1 a2 b2", 0), RedrawRequest::Wait);
        assert_eq!(after("a1 b1 a2 b2 a3", 0), RedrawRequest::NextFrame);
        assert!(matches!(after("a1 b1 a2 b2 a3", 1_000), RedrawRequest::At(_)));
        assert_eq!(after("a1 b1 a2 b2 a3", 1_700), RedrawRequest::NextFrame);
        assert_eq!(after("a1 b1 a2 b2 a3", 2_000), RedrawRequest::Wait);
        assert_eq!(after("a1 b1 a2 b2 a3", 2_001), RedrawRequest::Wait);
    }

    #[test]
    fn nothing_moves_without_animations_or_on_a_board_that_was_won_already() {
        let now = Instant::now();
        let mut showing = Showing::default();
        showing.advance(&board("a1 b1 a2 b2", false), now);
        assert_eq!(showing.advance(&board("a1 b1 a2 b2 a3", false), now), RedrawRequest::Wait);
        let won = board("a1 b1 a2 b2 a3", true);
        assert_eq!(Showing::default().advance(&won, now), RedrawRequest::Wait);
    }

    #[test]
    fn only_the_loser_is_spared_the_sparks() {
        let won = board("a1 b1 a2 b2 a3", true);
        let mood = |own| Moment::of(won.game(), own, None, WORDS).unwrap().mood;
        let moods = [None, Some(Colour::First), Some(Colour::Second)].map(mood);
        assert_eq!(moods, [Mood::Glad, Mood::Glad, Mood::Quiet]);
    }
}
