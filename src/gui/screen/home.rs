//! Home: choosing a game and an opponent, and this machine's address.

mod aside;
mod clock;
mod form;

use std::net::SocketAddr;

use iced::{
    Element, Fill,
    widget::{column, container, row},
};

use crate::{
    client::{Client, Command},
    gui::{
        Ui,
        widget::{card, divider, scroll},
    },
    net::Socket,
    peer::{Address, AddressError, Name},
    rules::{Kind, Setup, gomoku},
    store::{Settings, settings::Opponent},
    table::{Id, Side, Terms},
};

#[derive(Debug, Clone)]
pub enum Message {
    Game(Kind),
    Opponent(Opponent),
    Side(Side),
    Size(gomoku::Size),
    Clock(clock::Message),
    Address(String),
    Start,
    Cancel(Id),
    Show(Id),
    Copy(SocketAddr),
}

pub enum Action {
    None,
    Invite { address: Address, terms: Terms, side: Side },
    Client(Command),
    Show(Id),
    Copy(String),
}

/// What was chosen lives in the settings, so that it is there next time.
#[derive(Debug, Default)]
pub struct Home {
    complaint: Option<AddressError>,
    clock: clock::Picker,
    addresses: Vec<SocketAddr>,
    /// The address on the clipboard, and for how many more seconds its button says so.
    copied: Option<(SocketAddr, u8)>,
}

impl Home {
    pub fn new(local: Option<SocketAddr>, settings: &Settings) -> Self {
        let mut home = Self { clock: clock::Picker::new(settings.clock), ..Self::default() };
        home.find_addresses(local);
        home
    }

    pub fn find_addresses(&mut self, local: Option<SocketAddr>) {
        self.addresses = local.map(Socket::reachable_at).unwrap_or_default();
    }

    pub fn is_aging(&self) -> bool {
        self.copied.is_some()
    }

    /// A second has passed.
    pub fn age(&mut self) {
        self.copied = self.copied.and_then(|(address, left)| Some((address, left.checked_sub(1)?)));
    }

    pub fn update(&mut self, message: Message, settings: &mut Settings) -> Action {
        self.complaint = None;
        match message {
            Message::Game(game) => settings.game = game,
            Message::Opponent(opponent) => settings.opponent = opponent,
            Message::Side(side) => settings.side = side,
            Message::Size(size) => settings.size = size,
            Message::Address(text) => settings.address = text.chars().take(300).collect(),
            Message::Clock(message) => self.clock.update(message, &mut settings.clock),
            Message::Start if !self.clock.is_valid() => {}
            Message::Start => return self.start(settings),
            Message::Cancel(id) => return Action::Client(Command::Cancel(id)),
            Message::Show(id) => return Action::Show(id),
            Message::Copy(address) => {
                self.copied = Some((address, 1));
                return Action::Copy(address.to_string());
            }
        }
        Action::None
    }

    fn start(&mut self, settings: &Settings) -> Action {
        let terms =
            Terms { setup: Setup::new(settings.game, settings.size), clock: settings.clock };
        match (settings.opponent, settings.address.parse()) {
            (Opponent::SameScreen, _) => Action::Client(Command::PlayHere(terms)),
            (Opponent::Friend, Ok(address)) => {
                Action::Invite { address, terms, side: settings.side }
            }
            (Opponent::Friend, Err(error)) => {
                self.complaint = Some(error);
                Action::None
            }
        }
    }

    pub fn view<'a>(
        &'a self,
        client: &'a Client,
        name: &'a Name,
        settings: &'a Settings,
        has_banner: bool,
        ui: Ui,
    ) -> Element<'a, Message> {
        let inset = if ui.is_narrow() || ui.is_short() { 16.0 } else { 28.0 };
        let choices = container(form::choices(settings, &self.clock, has_banner, ui))
            .padding([inset - 4.0, inset]);
        let footer =
            container(form::footer(settings, client, self.complaint, self.clock.is_valid(), ui))
                .padding([inset - 4.0, inset]);
        let (games, address) = (aside::games(client, ui), aside::address(self, name, ui));
        if ui.is_narrow() {
            let cards =
                column![column![games, address].spacing(12), card(choices), aside::steps(ui)];
            return column![scroll(cards.spacing(12)).spacing(0), card(footer)].spacing(12).into();
        }
        let main = card(column![scroll(choices), divider(), footer]).height(Fill);
        let above = scroll(column![games, aside::steps(ui)].spacing(16)).spacing(0);
        row![main, column![address, above].spacing(16).width(360)].spacing(ui.gap()).into()
    }
}
