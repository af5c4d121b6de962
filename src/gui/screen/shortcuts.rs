//! The list of keys.

use iced::{
    Center, Element, Fill, Right,
    widget::{column, container, row},
};

use crate::{
    gui::{
        Ui, dialog,
        widget::{Look, Tone, body, button, caption, scroll, surface},
    },
    text::{Words, tr},
};

const COMMAND: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

/// Keys, with `^` for the command key, and what they do.
type Line = (&'static str, String);

fn groups(words: Words) -> [(String, Vec<Line>); 3] {
    let anywhere = vec![
        ("Tab Shift+Tab", tr!(words, "keys-tab")),
        ("Enter Space", tr!(words, "keys-press")),
        ("Esc", tr!(words, "keys-escape")),
        ("^1 ^2 ^3 ^4 ^5", tr!(words, "keys-screens")),
        ("^6", tr!(words, "nav-learn")),
        ("^Y ^N", tr!(words, "keys-answer")),
        ("PgUp PgDn", tr!(words, "keys-scroll")),
        ("^+ ^-", tr!(words, "keys-zoom")),
        ("^M", tr!(words, "keys-mute")),
    ];
    let board = vec![
        ("^B", tr!(words, "keys-board")),
        ("Enter", tr!(words, "keys-type")),
        ("← → Home End", tr!(words, "keys-step")),
        ("^F", tr!(words, "keys-flip")),
        ("^Z", tr!(words, "keys-take-back")),
        ("^T", tr!(words, "keys-chat")),
    ];
    let records = vec![
        ("↑ ↓", tr!(words, "keys-variation")),
        ("! ?", tr!(words, "keys-mark")),
        ("Shift+Enter", tr!(words, "keys-draw")),
        ("Shift Alt Shift+Alt", tr!(words, "keys-ink")),
        ("^PgUp ^PgDn", tr!(words, "keys-sequence")),
        ("^O ^S", tr!(words, "keys-open-save")),
        ("^C ^V", tr!(words, "keys-copy-paste")),
    ];
    [
        (tr!(words, "keys-at-board"), board),
        (tr!(words, "keys-anywhere"), anywhere),
        (tr!(words, "keys-records"), records),
    ]
}

pub fn view<'a, M: Clone + 'a>(ui: Ui, close: M) -> Element<'a, M> {
    let cap = |key: &str| {
        let name = body(key.replace('^', &format!("{COMMAND} "))).size(14);
        surface(Tone::Inset, name).padding([2, 8]).into()
    };
    let line = |(keys, meaning): Line| {
        let caps = row(keys.split(' ').map(cap)).spacing(4).wrap();
        row![container(caps).width(190), body(meaning).size(14).width(Fill)]
            .spacing(12)
            .align_y(Center)
            .into()
    };
    let groups = groups(ui.words).map(|(name, lines)| {
        column![caption(name)].extend(lines.into_iter().map(line)).spacing(6).into()
    });
    let list = scroll(column(groups).spacing(16).padding(iced::padding::right(16)));
    let done = button(Look::Filled, None, tr!(ui.words, "button-ok")).on_press(close.clone());
    let content = column![list.height((ui.size.height - 168.0).min(720.0)), done.width(120)];
    dialog::sheet(tr!(ui.words, "keys-title"), content.spacing(12).align_x(Right), 680.0, close)
}
