//! Settings. A choice holds at once; only a new port waits for its button.

pub mod engines;

use std::{net::SocketAddr, num::NonZeroU16};

use iced::{
    Center, Element, Fill,
    widget::{column, container, row},
};

use crate::{
    gui::{
        Ui,
        widget::{
            Look, body, button, caption, card, choices, complaint, divider, field, scroll, title,
        },
    },
    net::BindError,
    peer::Name,
    rules::{Kind, Notation, narrow},
    runtime::Launch,
    store::{
        Language, Settings,
        settings::{AutoRematch, Theme},
    },
    text::{Words, tr},
};

#[derive(Debug, Clone)]
pub enum Message {
    Name(String),
    Language(Option<Language>),
    Theme(Option<Theme>),
    Notation(Notation),
    AutoRematch(AutoRematch),
    Port(String),
    UsePort,
    Engines(engines::Message),
}

pub enum Action {
    None,
    Rename(Name),
    Speak(Option<Language>),
    MoveTo(NonZeroU16),
    /// The outside engines may have changed.
    Engines(iced::Task<Message>),
}

/// What the screen shows but does not change.
#[derive(Debug, Clone, Copy)]
pub struct Facts {
    pub local: Option<SocketAddr>,
    /// The settings are the first player's, and are not saved.
    pub is_borrowed: bool,
}

/// The fields as typed, which may not be usable yet.
#[derive(Debug)]
pub struct Form {
    name: String,
    port: String,
    port_refused: Option<PortRefused>,
    engines: engines::Engines,
}

#[derive(Debug)]
enum PortRefused {
    NotAPort,
    Bind(BindError),
}

impl Form {
    pub fn new(name: &Name, local: Option<SocketAddr>) -> Self {
        let port = local.map(|local| local.port().to_string()).unwrap_or_default();
        Self { name: name.to_string(), port, port_refused: None, engines: Default::default() }
    }

    pub fn refuse_port(&mut self, error: BindError) {
        self.port_refused = Some(PortRefused::Bind(error));
    }

    pub fn update(&mut self, message: Message, settings: &mut Settings) -> Action {
        self.port_refused = None;
        match message {
            Message::Name(text) => {
                self.name = text.chars().take(Name::LIMIT).collect();
                settings.name = Name::new(&self.name);
                return Action::Rename(settings.name.clone().unwrap_or_else(Launch::machine_name));
            }
            Message::Language(language) => return Action::Speak(language),
            Message::Theme(theme) => settings.theme = theme,
            Message::Notation(notation) => settings.notation = Some(notation),
            Message::AutoRematch(choice) => settings.auto_rematch = choice,
            Message::Port(text) => self.port = text.chars().take(12).collect(),
            Message::Engines(message) => {
                return Action::Engines(
                    self.engines.update(message, &mut settings.engines).map(Message::Engines),
                );
            }
            Message::UsePort => match narrow(&self.port).parse() {
                Ok(port) => return Action::MoveTo(port),
                Err(_) => self.port_refused = Some(PortRefused::NotAPort),
            },
        }
        Action::None
    }

    pub fn view<'a>(
        &'a self,
        settings: &'a Settings,
        facts: Facts,
        ui: Ui,
    ) -> Element<'a, Message> {
        let words = ui.words;
        let system = || tr!(words, "settings-system");
        let name = field(Launch::machine_name().as_str(), &self.name).on_input(Message::Name);
        let languages = [
            (None, system()),
            (Some(Language::English), "English".to_owned()),
            (Some(Language::Simplified), "简体中文".to_owned()),
            (Some(Language::Traditional), "繁體中文".to_owned()),
        ];
        // `--lang` overrides the setting without changing it.
        let language =
            if Words::new(settings.language) == words { settings.language } else { Some(words.0) };
        let themes = [
            (None, system()),
            (Some(Theme::Light), tr!(words, "settings-light")),
            (Some(Theme::Dark), tr!(words, "settings-dark")),
        ];
        let notations = [
            (Notation::Chinese, "炮二平五"),
            (Notation::Wxf, "WXF · C2=5"),
            (Notation::Iccs, "ICCS · h2e2"),
        ]
        .map(|(notation, sample)| (notation, sample.to_owned()));
        let notation = choices(notations, words.notation(settings.notation), Message::Notation);
        let rematches = [
            (AutoRematch::Never, tr!(words, "settings-never")),
            (AutoRematch::TicTacToe, words.game(Kind::TicTacToe)),
            (AutoRematch::Always, tr!(words, "settings-always")),
        ];
        let rows = [
            (tr!(words, "settings-name"), column![name, caption(tr!(words, "settings-name-text"))]),
            (
                tr!(words, "settings-language"),
                column![choices(languages, language, Message::Language)],
            ),
            (
                tr!(words, "settings-theme"),
                column![choices(themes, settings.theme, Message::Theme)],
            ),
            (tr!(words, "settings-notation"), column![notation]),
            (
                tr!(words, "settings-auto-rematch"),
                column![choices(rematches, settings.auto_rematch, Message::AutoRematch)],
            ),
            (tr!(words, "settings-port"), column![self.port(facts, words)]),
            (
                tr!(words, "settings-engines"),
                column![
                    Element::from(self.engines.view(&settings.engines, words).spacing(8))
                        .map(Message::Engines)
                ],
            ),
        ];
        let rows = rows.into_iter().flat_map(|(label, controls)| {
            let label =
                container(body(label)).width(if ui.is_narrow() { 100 } else { 180 }).center_y(48);
            [divider().into(), row![label, controls.spacing(8).width(Fill)].spacing(16).into()]
        });
        let note = facts.is_borrowed.then(|| caption(tr!(words, "settings-second-player")));
        let page = column![title(tr!(words, "nav-settings")), note].extend(rows).spacing(ui.gap());
        let page = container(page).padding(ui.gap() + 8.0);
        card(scroll(page)).height(Fill).into()
    }

    fn port(&self, facts: Facts, words: Words) -> Element<'_, Message> {
        let in_use = facts.local.map(|local| local.port().to_string()).unwrap_or_default();
        let input = field("8888", &self.port)
            .on_input(Message::Port)
            .on_submit(Message::UsePort)
            .width(140);
        let apply = button(Look::Plain, None, tr!(words, "settings-port-apply"))
            .on_press_if(self.port != in_use, Message::UsePort);
        let note = match &self.port_refused {
            None => caption(tr!(words, "settings-port-text", port = in_use)).into(),
            Some(PortRefused::NotAPort) => complaint(tr!(words, "settings-port-invalid")),
            Some(PortRefused::Bind(error)) => complaint(words.bind_error(error)),
        };
        column![row![input, apply].spacing(8).align_y(Center), note].spacing(8).into()
    }
}
