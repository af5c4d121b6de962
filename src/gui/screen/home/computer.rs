//! Choosing the computer's level, or an outside engine.

use iced::{
    Center, Color, Element, Fill,
    widget::{canvas::Frame, column, container, row, stack},
};

use super::{Form, Message};
use crate::{
    client::Client,
    computer::{Computer, Level, Outside},
    gui::{
        paint,
        theme::{self, Palette},
        widget::{Control, LABEL_WIDTH, Look, body, caption, choice, labelled, picture},
    },
    text::{Words, tr},
};

/// Only for a player who has added an engine for this game.
pub fn engines<'a>(form: &Form, engines: &[Outside], words: Words) -> Option<Element<'a, Message>> {
    let suited = form.suited(engines);
    if suited.is_empty() {
        return None;
    }
    let chosen = form.computer(engines);
    let ours = choice(
        tr!(words, "engine-built-in"),
        matches!(chosen, Computer::Level(_)),
        Message::Engine(None),
    );
    let others = suited.into_iter().map(|engine| {
        choice(
            engine.name.shortened(24),
            chosen == Computer::Outside(engine.name.clone()),
            Message::Engine(Some(engine.name.clone())),
        )
    });
    let all = [ours]
        .into_iter()
        .chain(others)
        .map(|control| control.width(iced::Shrink).padding([0, 16]).into());
    Some(labelled(tr!(words, "home-engine"), row(all).spacing(8).width(Fill).wrap()).into())
}

/// What stands beside the Start button, and the line above it.
pub fn strength<'a>(
    form: &Form,
    engines: &[Outside],
    client: &Client,
    words: Words,
) -> [Element<'a, Message>; 2] {
    let (name, manner, control) = match form.computer(engines) {
        Computer::Level(chosen) => {
            let tally = client.tally(form.game);
            let step = |level: Level| {
                let control = Control::new(Look::Choice(level == chosen), body(level.get()));
                let control = control.on_press(Message::Level(level)).width(Fill).height(40);
                let star = (tally.at(level).wins > 0).then(|| picture((), 12, 12, star));
                stack![control, container(star).align_right(Fill).padding(2)].into()
            };
            let name =
                tr!(words, "level-named", level = chosen.get(), name = words.level_name(chosen));
            let label = caption(tr!(words, "home-level")).width(LABEL_WIDTH);
            let steps = row![label, row(Level::all().map(step)).spacing(3)].align_y(Center);
            let counts = tally.at(chosen);
            let manner = words.level_manner(chosen);
            if counts.games() == 0 {
                (name, manner, steps.into())
            } else {
                (name, format!("{manner} · {}", words.counts(counts)), steps.into())
            }
        }
        Computer::Outside(name) => {
            (name.to_string(), String::new(), caption(tr!(words, "home-engine-text")).into())
        }
    };
    [column![body(name), caption(manner)].into(), control]
}

/// On a level that the player has beaten.
fn star(frame: &mut Frame, (): (), _: &Palette, _: Color) {
    frame.fill(&paint::star(frame.center(), frame.width() / 2.0, 5), theme::GOLD);
}
