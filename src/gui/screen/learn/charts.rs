//! A picture of the player's progress: the puzzle rating over time, and the results at each level.

use std::sync::Arc;

use iced::{
    Center, Color, Element, Fill, Point, Size,
    widget::{
        canvas::{Frame, Path},
        column, container, row, space,
    },
};

use super::{Choice, Message, Setting};
use crate::{
    client::Counts,
    computer::Level,
    gui::{
        paint,
        theme::Palette,
        widget::{Control, Look, body, caption, card, heading, picture, single_line},
    },
    learn::{FIRST_RATING, Topic},
    rules::Kind,
    text::tr,
};

const HEIGHT: f32 = 132.0;
/// A longer history is thinned to about so many points.
const MOST_POINTS: usize = 120;
/// In rating points, so that a small wobble does not fill the picture.
const LEAST_SPAN: f32 = 200.0;
const MARGIN: f32 = 6.0;

pub fn view<'a>(kind: Kind, setting: &Setting) -> Element<'a, Message> {
    let ui = setting.ui;
    let has_puzzles = Topic::Mixed.puzzles(kind).next().is_some();
    let rating = has_puzzles.then(|| rating(kind, setting));
    let charts: Element<'a, Message> = if ui.is_narrow() {
        column![rating, levels(setting)].spacing(16).into()
    } else {
        row![rating, levels(setting)].spacing(32).into()
    };
    let content = column![heading(tr!(ui.words, "learn-progress")), charts].spacing(8);
    card(content).padding(if ui.is_short() { 12 } else { 18 }).into()
}

fn rating<'a>(kind: Kind, setting: &Setting) -> Element<'a, Message> {
    let words = setting.ui.words;
    let progress = setting.learner.progress();
    let ratings = progress.ratings(kind);
    let top = row![
        single_line(body(tr!(words, "learn-rating", rating = progress.rating(kind)))),
        caption(tr!(words, "learn-solved-count", count = progress.solved_puzzles(kind))),
    ];
    // From the end, so that the latest is always drawn.
    let stride = ratings.len().div_ceil(MOST_POINTS).max(1);
    let mut points: Vec<u16> = ratings.iter().rev().step_by(stride).copied().collect();
    points.push(FIRST_RATING);
    points.reverse();
    let graph = if points.len() < 2 {
        container(caption(tr!(words, "learn-rating-empty")).center())
            .center(Fill)
            .height(HEIGHT)
            .into()
    } else {
        picture(Arc::<[u16]>::from(points), Fill, HEIGHT, draw_rating)
    };
    column![top.align_y(Center), graph].spacing(8).width(Fill).into()
}

fn draw_rating(frame: &mut Frame, ratings: Arc<[u16]>, palette: &Palette, _: Color) {
    let size = frame.size();
    let lowest = f32::from(ratings.iter().copied().min().unwrap_or(0));
    let highest = f32::from(ratings.iter().copied().max().unwrap_or(0));
    let span = (highest - lowest).max(LEAST_SPAN) * 1.2;
    let floor = size.height - 1.0;
    let at = |index: usize| {
        let across = index as f32 / (ratings.len() - 1) as f32;
        let above_middle = (f32::from(ratings[index]) - (lowest + highest) / 2.0) / span;
        Point::new(
            MARGIN + across * (size.width - 2.0 * MARGIN),
            size.height * (0.5 - above_middle),
        )
    };
    let line = (0..ratings.len()).map(at);
    let last = at(ratings.len() - 1);
    let corners = [Point::new(last.x, floor), Point::new(MARGIN, floor)];
    frame.fill(&paint::polyline(line.clone().chain(corners)), palette.selected);
    paint::line(frame, corners[0], corners[1], palette.border, 1.0);
    frame.stroke(&paint::polyline(line), paint::pen(palette.accent, 2.0));
    frame.fill(&Path::circle(last, 4.0), palette.accent);
}

fn levels<'a>(setting: &Setting) -> Element<'a, Message> {
    let words = setting.ui.words;
    let tally = &setting.tally;
    let most = Level::all().map(|level| tally.at(level).games()).max().unwrap_or(0);
    let best = match tally.highest_beaten() {
        Some(level) => tr!(words, "learn-levels-beaten", level = level.get()),
        None => tr!(words, "learn-levels-none"),
    };
    let top = row![single_line(body(tr!(words, "learn-levels"))), caption(best)];
    let columns = Level::all().map(|level| {
        let counts = tally.at(level);
        let look = if counts.wins > 0 { Look::Choice(true) } else { Look::Plain };
        let play = Control::new(look, body(level.get())).width(Fill).height(36);
        let score: Element<'a, Message> = if counts.games() > 0 {
            single_line(caption(format!("{}/{}", counts.wins, counts.games())))
                .align_x(Center)
                .into()
        } else {
            space().into()
        };
        column![
            picture((counts, most), Fill, Fill, draw_bar),
            play.on_press(Message::Choose(Choice::Play(level))),
            container(score).height(20),
        ]
        .spacing(2)
        .into()
    });
    let key = (most > 0).then(|| single_line(caption(tr!(words, "learn-levels-key"))));
    let chart = column![row(columns).spacing(4).height(Fill), key].height(HEIGHT);
    column![top.align_y(Center), chart].spacing(8).width(Fill).into()
}

/// As high as the games played, and filled as far as they were won.
fn draw_bar(frame: &mut Frame, (counts, most): (Counts, u32), palette: &Palette, _: Color) {
    let size = frame.size();
    let width = (size.width * 0.6).min(24.0);
    for (games, colour) in [(counts.games(), palette.border), (counts.wins, palette.accent)] {
        if games > 0 {
            let height = (size.height * games as f32 / most as f32).max(3.0);
            let corner = Point::new((size.width - width) / 2.0, size.height - height);
            frame.fill(
                &Path::rounded_rectangle(corner, Size::new(width, height), 3.0.into()),
                colour,
            );
        }
    }
}
