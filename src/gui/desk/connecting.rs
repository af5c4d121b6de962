//! The desk's part in finding people: inviting, the Friends and Internet screens, classic invitations.

use iced::{Task, clipboard};

use super::{Desk, Message, Screen};
use crate::{
    client::{CODE_LIFE, Command, Guest, INVITATION_LIFE},
    gui::screen::{connect, friends},
    rules::narrow,
    store::settings::Opponent,
    table::{Id, Side, Terms},
};

impl Desk {
    pub(super) fn invite(&mut self, guest: Guest, terms: Terms, side: Side) -> Task<Message> {
        // What was on show, such as how the last one failed, is behind the player now.
        self.alerts.dismiss();
        let life = if matches!(guest, Guest::Code(_)) { CODE_LIFE } else { INVITATION_LIFE };
        let command = guest.invitation(terms, side, life);
        let shows_calling = matches!(command, Command::Expect(_)).then(|| self.go(Screen::Connect));
        Task::batch(shows_calling.into_iter().chain([self.command(command)]))
    }

    /// `None` while what is typed is no port.
    pub(super) fn classic_port(&self) -> Option<u16> {
        narrow(&self.classic_port).parse().ok().filter(|&port| port != 0)
    }

    pub(super) fn accept_classic(&mut self, id: Id) -> Task<Message> {
        self.asked_for = Some(id);
        self.classic_port()
            .map_or_else(Task::none, |port| self.command(Command::AcceptClassic { id, port }))
    }

    pub(super) fn on_friends(&mut self, message: friends::Message) -> Task<Message> {
        match self.friends.update(message, &mut self.preferences.settings) {
            friends::Action::None => Task::none(),
            friends::Action::Back => self.go(Screen::Home),
            friends::Action::Client(command) => self.command(command),
        }
    }

    pub(super) fn on_connect(&mut self, message: connect::Message) -> Task<Message> {
        let settings = &mut self.preferences.settings;
        match self.connect.update(message, &self.player.client, settings) {
            connect::Action::None => Task::none(),
            connect::Action::Back => self.go(Screen::Home),
            connect::Action::Copy(text) => clipboard::write(text),
            connect::Action::Client(command) => self.command(command),
            connect::Action::Invite(code) => {
                (settings.address, settings.opponent) = (code, Opponent::Friend);
                self.go(Screen::Home)
            }
        }
    }
}
