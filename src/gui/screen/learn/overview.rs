//! The first page of Learn: what comes next, the ways to learn, and the progress so far.

use iced::{
    Center, Element, Fill,
    widget::{column, container, row},
};

use super::{Choice, Message, Page, Setting, charts};
use crate::{
    gui::{
        board,
        widget::{
            Control, Icon, Look, body, button, caption, card, disc, heading, icon, inked,
            single_line, title,
        },
    },
    learn::{Lesson, Stage, Topic, Unit},
    rules::Kind,
    text::tr,
};

/// A way to learn.
struct Way {
    symbol: Icon,
    name: String,
    state: String,
    /// Something there waits for the player today.
    is_calling: bool,
    message: Message,
}

pub fn view<'a>(kind: Kind, setting: &Setting) -> Element<'a, Message> {
    let ui = setting.ui;
    let gap = if ui.is_short() { 8.0 } else { 12.0 };
    let across = if ui.is_narrow() { 2 } else { 3 };
    let mut page = column![next_up(kind, setting)].spacing(gap);
    let mut tiles = ways(kind, setting).into_iter().map(|way| tile(way, setting)).peekable();
    while tiles.peek().is_some() {
        page = page.push(row(tiles.by_ref().take(across)).spacing(gap));
    }
    page.push(charts::view(kind, setting)).into()
}

fn next_up<'a>(kind: Kind, setting: &Setting) -> Element<'a, Message> {
    let ui = setting.ui;
    let words = ui.words;
    let current = Unit::current(kind, setting.learner.progress());
    let is_new = current == Unit::all(kind).next();
    let (lead, label) = if is_new {
        (tr!(words, "learn-first"), tr!(words, "learn-start"))
    } else {
        (tr!(words, "learn-next-up"), tr!(words, "button-continue"))
    };
    let size = if ui.is_short() { 22 } else { 26 };
    let text = match current {
        Some(unit) => column![caption(lead), single_line(title(words.unit(unit)).size(size))],
        None => column![single_line(title(tr!(words, "learn-all-done")).size(size))],
    };
    let start = current.map(|unit| {
        button(Look::Filled, Some(Icon::Play), label)
            .padding([0, 28])
            .on_press(Message::Choose(Choice::Unit(unit)))
    });
    let height = if ui.is_short() { 60.0 } else { 96.0 };
    let picture = container(board::thumbnail(kind, height)).width(height * 1.7);
    let line = row![picture, text, start].spacing(ui.gap()).align_y(Center);
    card(line).padding(if ui.is_short() { 10 } else { 18 }).into()
}

fn ways(kind: Kind, setting: &Setting) -> Vec<Way> {
    let words = setting.ui.words;
    let progress = setting.learner.progress();
    let way = |symbol, name, state, page| Way {
        symbol,
        name,
        state,
        is_calling: false,
        message: Message::Page(page),
    };
    let best = |unit: Unit| progress.stars(&unit.item()).unwrap_or(0);

    let lessons: Vec<u8> = Lesson::all(kind).map(Unit::Lesson).map(best).collect();
    let course = match lessons.iter().filter(|&&stars| stars > 0).count() {
        0 => tr!(words, "learn-course-about"),
        done => tr!(words, "learn-course-done", done = done, count = lessons.len()),
    };
    let course = way(Icon::Cap, tr!(words, "learn-course"), course, Page::Course);
    let books = tr!(words, "learn-books-about");
    let books = way(Icon::Book, tr!(words, "learn-books"), books, Page::Books);
    let puzzles = Topic::Mixed.puzzles(kind).count();
    if puzzles == 0 {
        return vec![course, books];
    }

    let stages: Vec<u8> = Stage::all(kind).map(Unit::Stage).map(best).collect();
    let stars: u32 = stages.iter().copied().map(u32::from).sum();
    let path = match stages.iter().filter(|&&stars| stars > 0).count() {
        0 => tr!(words, "learn-path-about", count = stages.len()),
        done => tr!(words, "learn-path-done", done = done, count = stages.len(), stars = stars),
    };
    let is_daily_done = progress.has_solved_daily(kind, setting.today);
    let daily = match progress.streak(kind, setting.today) {
        0 => tr!(words, "learn-daily-about"),
        days if is_daily_done => tr!(words, "learn-daily-done", days = days),
        days => tr!(words, "learn-daily-streak", days = days),
    };
    let daily = Way {
        symbol: if is_daily_done { Icon::Check } else { Icon::Sun },
        name: tr!(words, "learn-daily"),
        state: daily,
        is_calling: false,
        message: Message::Choose(Choice::Daily),
    };
    let (due, _) = setting.learner.repeat_counts(kind, setting.today);
    let mistakes = match (due, setting.unsearched) {
        (0, 0) => tr!(words, "learn-mistakes-about"),
        (0, games) => tr!(words, "learn-mistakes-unsearched", count = games),
        (due, _) => tr!(words, "learn-mistakes-due", count = due),
    };
    let mistakes = way(Icon::Restart, tr!(words, "learn-mistakes"), mistakes, Page::Mistakes);
    let practice = tr!(words, "learn-practice-about", count = puzzles);
    vec![
        course,
        way(Icon::Flag, tr!(words, "learn-path"), path, Page::Path),
        daily,
        way(Icon::Target, tr!(words, "learn-practice"), practice, Page::Practice),
        Way { is_calling: due > 0, ..mistakes },
        books,
    ]
}

fn tile<'a>(way: Way, setting: &Setting) -> Element<'a, Message> {
    let is_short = setting.ui.is_short();
    let symbol = disc(icon(way.symbol), if is_short { 40.0 } else { 48.0 }, |palette| {
        (palette.selected, palette.accent)
    });
    let state = if way.is_calling {
        inked(body(way.state).size(14), |palette| palette.accent)
    } else {
        caption(way.state)
    };
    let text = column![single_line(heading(way.name)), single_line(state)];
    Control::new(Look::Plain, row![symbol, text].spacing(14).align_y(Center))
        .width(Fill)
        .height(if is_short { 64 } else { 88 })
        .padding([0, 16])
        .radius(12.0)
        .on_press(way.message)
        .into()
}
