//! The pages of the course, the path, practice and one's own mistakes.

use iced::{
    Center, Element, Fill,
    widget::{column, container, row, space},
};

use super::{Choice, Message, Setting};
use crate::{
    gui::{
        Ui, stars,
        widget::{
            Control, Icon, Look, body, button, caption, card, choices, labelled, meter,
            single_line, title,
        },
    },
    learn::{Challenge, Item, Lesson, Stage, Topic, Unit},
    rules::Kind,
    text::tr,
};

/// Of the lesson or stage that comes next.
pub const CURRENT: &str = "current-unit";

pub fn course<'a>(kind: Kind, setting: &Setting) -> Element<'a, Message> {
    units(kind, Lesson::all(kind).map(Unit::Lesson), setting)
}

pub fn path<'a>(kind: Kind, setting: &Setting) -> Element<'a, Message> {
    units(kind, Stage::all(kind).map(Unit::Stage), setting)
}

/// None is locked, so that a club player need not start with a child's.
fn units<'a>(
    kind: Kind,
    units: impl Iterator<Item = Unit>,
    setting: &Setting,
) -> Element<'a, Message> {
    let ui = setting.ui;
    let progress = setting.learner.progress();
    let current = Unit::current(kind, progress);
    let tiles = units.map(|unit| {
        let earned = progress.stars(&unit.item()).unwrap_or(0);
        let look = if Some(unit) == current { Look::Choice(true) } else { Look::Plain };
        let content = column![
            caption(ui.words.unit_number(unit)),
            single_line(body(ui.words.unit_name(unit))).align_x(Center),
            stars::earned(earned, 20.0),
        ];
        let content = container(content.spacing(2).align_x(Center));
        let content = if Some(unit) == current { content.id(CURRENT) } else { content };
        let tile = Control::new(look, content).radius(12.0);
        tile.height(if ui.is_short() { 84 } else { 104 })
            .on_press(Message::Choose(Choice::Unit(unit)))
    });
    grid(tiles, if ui.is_narrow() { 4 } else { 5 }, ui)
}

/// So many to a row, all of one width.
pub fn grid<'a>(
    tiles: impl Iterator<Item = Control<'a, Message>>,
    across: usize,
    ui: Ui,
) -> Element<'a, Message> {
    let gap = if ui.is_short() { 6 } else { 10 };
    let mut tiles = tiles.peekable();
    let mut rows = column![].spacing(gap);
    while tiles.peek().is_some() {
        let cells = (0..across).map(|_| match tiles.next() {
            Some(tile) => tile.width(Fill).into(),
            None => space::horizontal().into(),
        });
        rows = rows.push(row(cells).spacing(gap));
    }
    rows.into()
}

pub fn practice<'a>(kind: Kind, challenge: Challenge, setting: &Setting) -> Element<'a, Message> {
    let ui = setting.ui;
    let words = ui.words;
    let progress = setting.learner.progress();
    let options = [Challenge::Easier, Challenge::Even, Challenge::Harder];
    let options = choices(
        options.map(|option| (option, words.challenge(option))),
        challenge,
        Message::Challenge,
    );
    let top = row![
        labelled(tr!(words, "learn-difficulty"), options).width(480),
        space::horizontal(),
        caption(tr!(words, "learn-rating", rating = progress.rating(kind))),
    ];
    let tile = |topic: Topic| {
        let solved =
            topic.puzzles(kind).filter(|puzzle| progress.is_solved(&Item::puzzle(puzzle.id)));
        let count = format!("{} / {}", solved.count(), topic.puzzles(kind).count());
        let content =
            column![single_line(body(words.topic(topic))).align_x(Center), caption(count)];
        let look = if topic == Topic::Mixed { Look::Suggested } else { Look::Plain };
        let tile = Control::new(look, content.align_x(Center)).radius(12.0).height(64);
        tile.on_press(Message::Choose(Choice::Practice(topic)))
    };
    let (motifs, themes): (Vec<_>, Vec<_>) =
        Topic::all(kind).into_iter().partition(|topic| matches!(topic, Topic::Motif(_)));
    let across = if ui.is_narrow() { 4 } else { 5 };
    column![
        top.align_y(Center),
        caption(tr!(words, "learn-themes")),
        grid(themes.into_iter().map(tile), across, ui),
        (!motifs.is_empty()).then(|| caption(tr!(words, "learn-motifs"))),
        grid(motifs.into_iter().map(tile), across, ui),
    ]
    .spacing(12)
    .into()
}

pub fn mistakes<'a>(kind: Kind, setting: &Setting) -> Element<'a, Message> {
    let words = setting.ui.words;
    let (due, later) = setting.learner.repeat_counts(kind, setting.today);
    let state = match (due, setting.search) {
        (0, Some(_)) => None,
        (0, None) => Some(tr!(words, "learn-mistakes-none")),
        (due, _) => Some(tr!(words, "learn-mistakes-due", count = due)),
    };
    let search = setting.search.map(|(number, count, share)| {
        let text = tr!(words, "learn-mistakes-searching", number = number, count = count);
        column![caption(text), meter(share)].spacing(6).align_x(Center)
    });
    let start = (due > 0).then(|| {
        button(Look::Filled, Some(Icon::Play), tr!(words, "learn-start"))
            .padding([0, 28])
            .on_press(Message::Choose(Choice::Mistakes))
    });
    let content = column![
        state.map(|state| title(state).size(22)),
        body(tr!(words, "learn-mistakes-how")).center(),
        start,
        search,
        (later > 0).then(|| caption(tr!(words, "learn-mistakes-later", count = later))),
    ];
    let content = content.spacing(16).align_x(Center).max_width(560);
    card(container(content).center_x(Fill)).padding(2.0 * setting.ui.gap()).into()
}
