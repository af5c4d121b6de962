//! Handing a key to the dialog or the screen that it is meant for.

use iced::Task;

use super::{Desk, Message, Screen};
use crate::gui::{
    keys::Shortcut,
    screen::{
        games, open, review,
        table::{self, Past},
    },
};

impl Desk {
    pub fn has_dialog(&self) -> bool {
        let of_the_screen = match self.screen {
            Screen::Table(id) => self.tables.get(&id).is_some_and(table::Screen::is_asking),
            Screen::Games => self.games.is_asking(),
            Screen::Review => self.review.as_ref().is_some_and(review::Screen::is_asking),
            _ => false,
        };
        of_the_screen || self.loss.is_some() || self.opener.is_open()
    }

    pub(super) fn on_key(&mut self, key: Shortcut) -> Task<Message> {
        match (key, self.screen) {
            (Shortcut::Escape, _) if self.loss.is_some() => self.on_discard(false),
            (Shortcut::Escape, _) if self.opener.is_open() => self.on_open(open::Message::Close),
            (Shortcut::Escape, Screen::Games) => self.on_games(games::Message::AskToDelete(None)),
            (Shortcut::Paste, _) if self.opener.is_open() => self.on_open(open::Message::Paste),
            _ if self.has_dialog() && key != Shortcut::Escape => Task::none(),
            (Shortcut::Open, _) => self.on_open(open::Message::Show { is_import: false }),
            (Shortcut::Paste, Screen::Games | Screen::Review | Screen::Editor { .. }) => {
                self.on_open(open::Message::Paste)
            }
            (_, Screen::Review) => self.on_review(review::Message::Key(key)),
            (_, Screen::Table(id)) => {
                let message = match key {
                    Shortcut::Escape => table::Message::Stay,
                    Shortcut::Back => table::Message::Go(Past::Back),
                    Shortcut::Forward => table::Message::Go(Past::Forward),
                    Shortcut::First => table::Message::Go(Past::After(0)),
                    Shortcut::Last => table::Message::Go(Past::Present),
                    _ => return Task::none(),
                };
                self.on_table(id, message)
            }
            _ => Task::none(),
        }
    }
}
