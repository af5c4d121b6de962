//! The desk's frame: the rail, the current screen, and what shows above any screen.

use iced::{
    Element, Fill,
    widget::{column, container, row, stack},
};

use super::{Desk, Message, Screen};
use crate::{
    gui::{banner, rail::Rail, screen::settings},
    text::tr,
};

/// Home and Settings stop growing here, so that a large screen does not stretch them thin.
const WIDEST_FORM: f32 = 1240.0;

impl Desk {
    pub fn view(&self) -> Element<'_, Message> {
        let (ui, client, settings) = (self.ui, &self.player.client, &self.preferences.settings);
        let table = match self.screen {
            Screen::Table(id) => self.tables.get(&id).zip(client.view(id)),
            Screen::Home | Screen::Settings => None,
        };
        let mut dialog = None;
        let screen = if let Some((screen, view)) = table {
            let to_desk = move |message| Message::Table(view.id, message);
            dialog = screen.dialog(&view, ui).map(|it| it.map(to_desk));
            // Beside the board, so that the board never moves under the pointer.
            screen.view(view, &self.player.name, settings.notation, self.banner(true), ui, to_desk)
        } else {
            let banner = self.banner(false);
            let form = match self.screen {
                Screen::Settings => {
                    let is_borrowed = self.player.claim.number > 1;
                    let facts = settings::Facts { local: self.player.local, is_borrowed };
                    self.settings.view(settings, facts, ui).map(Message::Settings)
                }
                _ => self
                    .home
                    .view(client, &self.player.name, settings, banner.is_some(), ui)
                    .map(Message::Home),
            };
            // The banner's place is always there, so that a field keeps its focus when one comes.
            let gap = if banner.is_some() { ui.gap() } else { 0.0 };
            let page = column![column![banner].width(Fill), form].spacing(gap);
            container(container(page).max_width(WIDEST_FORM)).center_x(Fill).into()
        };
        let rail = Rail {
            at_home: self.screen == Screen::Home,
            at_board: matches!(self.screen, Screen::Table(_)),
            has_game: self.latest.is_some(),
            is_awaited: client.views().any(|it| it.opponent.is_some() && it.is_our_turn()),
        };
        let page = row![rail.view(ui).map(Message::Rail), container(screen).padding(ui.gap())];
        stack![page, dialog].into()
    }

    fn banner(&self, is_stacked: bool) -> Option<Element<'_, Message>> {
        let mut invitations = self.player.client.incoming();
        let banner = match (invitations.next(), self.alerts.current()) {
            (Some(first), _) => banner::invitation(first, invitations.count(), is_stacked, self.ui),
            (None, Some(alert)) => {
                banner::alert((alert.words)(self.ui.words), alert.is_warning, is_stacked, self.ui)
            }
            (None, None) => return None,
        };
        Some(banner.map(Message::Banner))
    }

    /// What matters most comes first, as a task bar shows only the start.
    pub fn title(&self) -> String {
        let (words, client) = (self.ui.words, &self.player.client);
        let invitation = client.incoming().find(|it| !it.accepted);
        let view = match self.screen {
            Screen::Table(id) => client.view(id),
            Screen::Home | Screen::Settings => None,
        };
        let news =
            invitation.map(|it| words.invited(it)).or(view.map(|view| words.headline(&view)));
        let parts = [news, Some(self.player.name.to_string()), Some(tr!(words, "app-name"))];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" – ")
    }
}
