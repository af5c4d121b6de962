//! Choosing the computer's level, or an outside engine.

use iced::{
    Center, Element, Fill,
    widget::{row, space},
};

use super::Message;
use crate::{
    computer::{Computer, Level, Outside},
    gui::widget::{Control, Look, body, caption, choice, heading, labelled},
    store::Settings,
    text::{Words, tr},
};

fn suited(settings: &Settings) -> impl Iterator<Item = &Outside> {
    settings.engines.iter().filter(|it| it.protocol.game() == settings.game)
}

/// The engine last chosen, if it plays this game; else the built-in one.
pub fn chosen(settings: &Settings) -> Computer {
    let outside = suited(settings).find(|it| settings.engine.as_ref() == Some(&it.name));
    outside.map_or(Computer::Level(settings.level.unwrap_or_default()), |it| {
        Computer::Outside(it.name.clone())
    })
}

/// Only for a player who has added an engine for this game.
pub fn engines<'a>(settings: &Settings, words: Words) -> Option<Element<'a, Message>> {
    suited(settings).next()?;
    let chosen = chosen(settings);
    let ours = choice(
        tr!(words, "engine-built-in"),
        matches!(chosen, Computer::Level(_)),
        Message::Engine(None),
    );
    let others = suited(settings).map(|it| {
        choice(
            it.name.shortened(24),
            chosen == Computer::Outside(it.name.clone()),
            Message::Engine(Some(it.name.clone())),
        )
    });
    let all =
        [ours].into_iter().chain(others).map(|it| it.width(iced::Shrink).padding([0, 16]).into());
    Some(labelled(tr!(words, "home-engine"), row(all).spacing(8).width(Fill).wrap()).into())
}

/// The line above the Start button, and what stands beside it.
pub fn strength<'a>(settings: &Settings, height: f32, words: Words) -> [Element<'a, Message>; 2] {
    let (name, manner, control) = match chosen(settings) {
        Computer::Level(chosen) => {
            let step = |level: Level| {
                let control = Control::new(Look::Choice(level == chosen), heading(level.get()));
                control.on_press(Message::Level(level)).width(Fill).height(height).into()
            };
            let name =
                tr!(words, "level-named", level = chosen.get(), name = words.level_name(chosen));
            (name, words.level_manner(chosen), row(Level::all().map(step)).spacing(4).into())
        }
        Computer::Outside(name) => {
            (name.to_string(), String::new(), caption(tr!(words, "home-engine-text")).into())
        }
    };
    [row![body(name), space::horizontal(), caption(manner)].align_y(Center).into(), control]
}
