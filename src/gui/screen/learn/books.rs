//! The pages that list the exercise books, and one book's exercises.

use iced::{
    Center, Element, Fill,
    widget::{column, container, row},
};

use super::{Choice, Message, Page, Setting, pages::grid};
use crate::{
    gui::{
        stars,
        widget::{
            Control, Icon, Look, body, button, caption, card, icon, inked, meter, single_line,
        },
    },
    learn::Book,
    plain::shortened,
    text::tr,
};

/// The exercises on show at once.
pub const LEAF: usize = 60;
/// Any others are reached through Games, which can search.
const MOST_BOOKS: usize = 200;

pub fn list<'a>(setting: &Setting) -> Element<'a, Message> {
    let words = setting.ui.words;
    let import = button(Look::Plain, Some(Icon::Import), tr!(words, "games-import"))
        .on_press(Message::Choose(Choice::Import));
    let top = row![caption(tr!(words, "learn-books-how")).width(Fill), import];
    let books = setting.collections.iter().take(MOST_BOOKS).map(|collection| {
        let line = row![
            icon(Icon::Book),
            single_line(body(shortened(&collection.name, 80))),
            caption(tr!(words, "learn-book-size", count = collection.games)),
            icon(Icon::Next),
        ];
        let book = Control::new(Look::Plain, line.spacing(12).align_y(Center)).radius(12.0);
        let choice = Choice::Book(collection.id);
        book.width(Fill).height(56).padding([0, 16]).on_press(Message::Choose(choice)).into()
    });
    column![top.spacing(20).align_y(Center)].extend(books).spacing(8).into()
}

pub fn book<'a>(book: &Book, leaf: usize, setting: &Setting) -> Element<'a, Message> {
    let ui = setting.ui;
    let words = ui.words;
    let progress = setting.learner.progress();
    let count = book.page_count();
    let done = book.solved_count(progress);
    let current = book.current_page(progress);
    let state = column![
        body(tr!(words, "learn-book-done", done = done, count = count)),
        meter(done as f32 / count.max(1) as f32),
    ];
    let start = current.map(|page| {
        let label =
            if done == 0 { tr!(words, "learn-start") } else { tr!(words, "button-continue") };
        let start = button(Look::Filled, Some(Icon::Play), label).padding([0, 28]);
        start.on_press(Message::Choose(Choice::Exercise(page)))
    });
    let top = card(row![state.spacing(6), start].spacing(24).align_y(Center)).padding(ui.gap());
    let tile = |page: usize| {
        let look = if Some(page) == current { Look::Choice(true) } else { Look::Plain };
        let result: Element<'a, Message> = match book.stars(page, progress) {
            Some(0) => inked(body("×").size(14), |palette| palette.warning).into(),
            earned => stars::earned(earned.unwrap_or(0), 14.0),
        };
        let content = column![body(page + 1), container(result).center_y(20)].align_x(Center);
        Control::new(look, content).height(56).on_press(Message::Choose(Choice::Exercise(page)))
    };
    let mut content = column![top, pager(leaf, count.div_ceil(LEAF))].spacing(10);
    let pages: Vec<usize> = (leaf * LEAF..count.min((leaf + 1) * LEAF)).collect();
    for chapter in pages.chunk_by(|&page, &next| book.chapter(page) == book.chapter(next)) {
        let name = book.chapter(chapter[0]).map(|name| single_line(caption(name.to_owned())));
        content = content.push(name).push(grid(chapter.iter().copied().map(tile), 10, ui));
    }
    content.into()
}

fn pager<'a>(leaf: usize, leaves: usize) -> Option<Element<'a, Message>> {
    let turn = |symbol, to: usize| {
        let control = Control::new(Look::Plain, icon(symbol)).width(44).height(36);
        control.on_press_if(to != leaf && to < leaves, Message::Page(Page::Book(to)))
    };
    let pager = row![
        turn(Icon::First, 0),
        turn(Icon::Previous, leaf.saturating_sub(1)),
        container(caption(format!("{} / {leaves}", leaf + 1))).padding([0, 8]),
        turn(Icon::Next, leaf + 1),
        turn(Icon::Last, leaves.saturating_sub(1)),
    ];
    (leaves > 1).then(|| container(pager.spacing(4).align_y(Center)).align_right(Fill).into())
}
