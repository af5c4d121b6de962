//! A seated player's window. It owns the client, so changing screens never ends a game.

mod alert;
mod preferences;
mod view;

use std::{collections::HashMap, time::Duration};

use iced::{Size, Subscription, Task, clipboard, time};

use self::{alert::Alerts, preferences::Preferences};
use super::{
    Ui, banner, dialog, rail,
    screen::{home, settings, table},
};
use crate::{
    client::{Command, INVITATION_LIFE, Input, Notice, Request, TICK},
    net::{Policy, Socket},
    runtime::{Launch, Player},
    store::{self, Language},
    table::Id,
    text::{Words, tr},
};

#[derive(Debug, Clone)]
pub enum Message {
    Home(home::Message),
    Table(Id, table::Message),
    Settings(settings::Message),
    Rail(rail::Message),
    Banner(banner::Message),
    Escape,
    Tick,
    /// Comes each second while there is something to tidy, such as unsaved settings.
    Tidy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Screen {
    Home,
    Table(Id),
    Settings,
}

pub struct Desk {
    player: Player,
    ui: Ui,
    preferences: Preferences,
    bind: Option<std::net::IpAddr>,
    screen: Screen,
    home: home::Home,
    settings: settings::Form,
    tables: HashMap<Id, table::Screen>,
    /// The game that the rail leads back to.
    latest: Option<Id>,
    alerts: Alerts,
}

impl Desk {
    pub fn new(launch: &Launch, player: Player, ui: Ui) -> Self {
        let preferences = Preferences::new(launch, player.claim.number);
        let mut alerts = Alerts::default();
        if let Some(problem) = launch.problem.clone() {
            alerts.warn(move |words| words.settings_problem(&problem));
        }
        if let Some((wanted, local)) = launch.port_missed(&player).zip(player.local) {
            alerts.inform(move |words| {
                tr!(words, "port-moved", wanted = wanted, port = local.port())
            });
        }
        Self {
            home: home::Home::new(player.local),
            settings: settings::Form::new(&player.name, &preferences.settings),
            player,
            ui,
            preferences,
            bind: launch.options.bind,
            screen: Screen::Home,
            tables: HashMap::new(),
            latest: None,
            alerts,
        }
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Home(message) => self.on_home(message),
            Message::Table(id, message) => self.on_table(id, message),
            Message::Settings(message) => self.on_settings(message),
            Message::Rail(message) => self.on_rail(message),
            Message::Banner(banner::Message::Answer(command)) => self.command(command),
            Message::Banner(banner::Message::Dismiss) => {
                self.alerts.dismiss();
                Task::none()
            }
            Message::Escape => match self.screen {
                Screen::Table(id) => self.on_table(id, table::Message::Stay),
                Screen::Home | Screen::Settings => Task::none(),
            },
            Message::Tick => self.feed(Input::Tick),
            Message::Tidy => {
                self.home.age();
                self.save_settings();
                Task::none()
            }
        }
    }

    pub fn subscription(&self) -> Subscription<Message> {
        let ticks =
            self.player.client.needs_ticks().then(|| time::every(TICK).map(|_| Message::Tick));
        let is_untidy = self.preferences.has_changed() || self.home.is_aging();
        let tidying = is_untidy.then(|| time::every(Duration::from_secs(1)).map(|_| Message::Tidy));
        Subscription::batch(ticks.into_iter().chain(tidying))
    }

    pub fn feed(&mut self, input: Input) -> Task<Message> {
        let notices = self.player.update(input);
        Task::batch(notices.into_iter().map(|notice| self.on_notice(notice)).collect::<Vec<_>>())
    }

    /// The window closes when the runtime reports that the goodbyes are out.
    pub fn quit(&mut self) {
        self.save_settings();
        self.player.update(Input::Command(Command::Quit));
    }

    pub fn resize(&mut self, size: Size) {
        self.ui.size = size;
        // A minimised window reports no size at all on some systems.
        if size.width >= 1.0 {
            self.preferences.settings.window = [size.width as u16, size.height as u16];
        }
    }

    pub fn theme(&self) -> Option<store::settings::Theme> {
        self.preferences.settings.theme
    }

    pub fn has_dialog(&self) -> bool {
        matches!(self.screen, Screen::Table(id) if self.tables.get(&id).is_some_and(table::Screen::is_asking))
    }

    fn command(&mut self, command: Command) -> Task<Message> {
        self.feed(Input::Command(command))
    }

    fn save_settings(&mut self) {
        if let Err(error) = self.preferences.save() {
            self.alerts.warn(move |words| words.store_error(&error));
        }
    }

    fn go(&mut self, screen: Screen) -> Task<Message> {
        match screen {
            Screen::Table(id) => self.latest = Some(id),
            Screen::Home => self.home.find_addresses(self.player.local),
            Screen::Settings => {
                self.settings = settings::Form::new(&self.player.name, &self.preferences.settings)
            }
        }
        self.screen = screen;
        dialog::clear_focus()
    }

    fn on_notice(&mut self, notice: Notice) -> Task<Message> {
        match notice {
            Notice::Started(id) => return self.sit_down(id),
            Notice::InvitationFailed { to, failure } => {
                self.alerts.warn(move |words| words.failure(&to, failure));
            }
            Notice::Withdrawn(name) => {
                self.alerts.inform(move |words| tr!(words, "invitation-withdrawn", name = name));
            }
            Notice::PeerLeft(id) if self.screen != Screen::Table(id) => {
                let playing = self.player.client.view(id).filter(|view| !view.is_over());
                if let Some(name) = playing.and_then(|view| Some(view.opponent?.name.clone())) {
                    self.alerts.inform(move |words| tr!(words, "peer-left", name = name));
                }
            }
            notice => self.tables.iter_mut().for_each(|(&id, table)| table.hear(id, &notice)),
        }
        Task::none()
    }

    /// Shows a game that has started, and gets up from those that are over.
    fn sit_down(&mut self, id: Id) -> Task<Message> {
        let client = &self.player.client;
        let Some(view) = client.view(id) else { return Task::none() };
        self.tables.insert(id, table::Screen::new(&view));
        self.alerts.clear_passing();
        let finished: Vec<Id> =
            client.views().filter(|it| it.is_over() && it.id != id).map(|it| it.id).collect();
        let leaving: Vec<_> = finished.into_iter().map(|id| self.get_up(id)).collect();
        Task::batch(leaving).chain(self.go(Screen::Table(id)))
    }

    fn get_up(&mut self, id: Id) -> Task<Message> {
        self.tables.remove(&id);
        if self.screen == Screen::Table(id) {
            self.screen = Screen::Home;
        }
        let task = self.command(Command::Table(id, Request::Leave));
        if self.latest == Some(id) {
            self.latest = self.player.client.views().last().map(|view| view.id);
        }
        task.chain(dialog::clear_focus())
    }

    fn on_home(&mut self, message: home::Message) -> Task<Message> {
        match self.home.update(message, &mut self.preferences.settings) {
            home::Action::None => Task::none(),
            home::Action::Invite { address, terms, side } => {
                self.alerts.clear_passing();
                self.command(Command::Invite { address, terms, side, life: INVITATION_LIFE })
            }
            home::Action::Client(command) => self.command(command),
            home::Action::Show(id) => self.go(Screen::Table(id)),
            home::Action::Copy(text) => clipboard::write(text),
        }
    }

    fn on_table(&mut self, id: Id, message: table::Message) -> Task<Message> {
        let Some((screen, view)) = self.tables.get_mut(&id).zip(self.player.client.view(id)) else {
            return Task::none();
        };
        match screen.update(message, &view) {
            table::Action::None => Task::none(),
            table::Action::Asked => dialog::clear_focus(),
            table::Action::Request(request) => self.command(Command::Table(id, request)),
            table::Action::Leave => self.get_up(id),
            table::Action::Restart(terms) => {
                self.get_up(id).chain(self.command(Command::PlayHere(terms)))
            }
        }
    }

    fn on_settings(&mut self, message: settings::Message) -> Task<Message> {
        match self.settings.update(message, &mut self.preferences.settings) {
            settings::Action::None => {}
            settings::Action::Speak(language) => self.speak(language),
            settings::Action::Rename(name) => {
                self.player.name = name.clone();
                return self.command(Command::Rename(name));
            }
            settings::Action::MoveTo(port) => {
                let is_ours = self.player.local.is_some_and(|local| local.port() == port.get());
                let policy = Policy { bind: self.bind, port: port.get(), exact: true };
                match (!is_ours).then(|| Socket::bind(policy)).transpose() {
                    Ok(socket) => {
                        socket.into_iter().for_each(|socket| self.player.move_to(socket));
                        self.preferences.settings.port = port;
                    }
                    Err(error) => self.settings.refuse_port(error),
                }
            }
        }
        Task::none()
    }

    fn speak(&mut self, language: Option<Language>) {
        self.preferences.settings.language = language;
        self.ui.words = Words::new(language);
    }

    fn on_rail(&mut self, message: rail::Message) -> Task<Message> {
        match (message, self.screen) {
            (rail::Message::Home, _) => self.go(Screen::Home),
            (rail::Message::Settings, _) => self.go(Screen::Settings),
            (rail::Message::Board, _) => self.go(self.latest.map_or(Screen::Home, Screen::Table)),
            (rail::Message::Flip, Screen::Table(id)) => self.on_table(id, table::Message::Flip),
            (rail::Message::Flip, _) => Task::none(),
            (rail::Message::Speak(language), _) => {
                self.speak(Some(language));
                Task::none()
            }
        }
    }
}
