//! Settings. A choice holds at once; only a new port waits for its button.

mod about;
mod appearance;
pub mod engines;

pub use appearance::SCALE_STEP;

use std::{net::SocketAddr, num::NonZeroU16, path::Path};

use iced::{
    Center, Element, Fill, Task, clipboard,
    widget::{Column, column, container, operation, row},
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
    plain::narrow,
    rules::{Kind, Notation},
    store::{
        Language, Settings,
        settings::{Appearance, Loudness},
    },
    table::AutoRematch,
    text::{Words, tr},
};

const ID: &str = "settings";
const LONGEST_PORT: usize = 12;

/// Each with its label.
type Rows<'a> = Vec<(String, Column<'a, Message>)>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    General,
    Playing,
    Appearance,
    Sound,
    About,
}

#[derive(Debug, Clone)]
pub enum Message {
    Page(Page),
    Name(String),
    Language(Option<Language>),
    Appearance(Appearance),
    Loudness(Loudness),
    ConfirmMoves(bool),
    Premoves(bool),
    Coach(bool),
    Notifications(bool),
    ListKeys,
    Licence(Option<about::Licence>),
    Copy(String),
    Notation(Notation),
    AutoRematch(AutoRematch),
    Port(String),
    UsePort,
    Engines(engines::Message),
}

pub enum Action {
    None,
    Rename(Name),
    SetLanguage(Option<Language>),
    MoveTo(NonZeroU16),
    /// The player wants to hear how loud a move is now.
    PreviewSound,
    ListKeys,
    /// The outside engines may have changed.
    Task(Task<Message>),
}

/// What the screen shows but does not change.
#[derive(Debug, Clone, Copy)]
pub struct Facts<'a> {
    pub folder: &'a Path,
    /// The scale in use.
    pub factor: f32,
    pub local: Option<SocketAddr>,
    /// The settings are the first player's, and are not saved.
    pub is_borrowed: bool,
}

/// The fields as typed, which may not be usable yet.
#[derive(Debug, Default)]
pub struct Form {
    page: Page,
    licence: Option<about::Licence>,
    is_copied: bool,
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
        Self { name: name.to_string(), port, ..Self::default() }
    }

    pub fn refuse_port(&mut self, error: BindError) {
        self.port_refused = Some(PortRefused::Bind(error));
    }

    pub fn update(&mut self, message: Message, settings: &mut Settings) -> Action {
        self.port_refused = None;
        self.is_copied = false;
        match message {
            Message::Page(page) => {
                self.page = page;
                return Action::Task(operation::snap_to(ID, operation::RelativeOffset::START));
            }
            Message::Name(text) => {
                self.name = text.chars().take(Name::LIMIT).collect();
                settings.name = Name::new(&self.name);
                return Action::Rename(settings.name.clone().unwrap_or_default());
            }
            Message::Language(language) => return Action::SetLanguage(language),
            Message::Appearance(appearance) => settings.appearance = appearance,
            Message::Loudness(loudness) => {
                if std::mem::replace(&mut settings.loudness, loudness).music == loudness.music {
                    return Action::PreviewSound;
                }
            }
            Message::ConfirmMoves(is_on) => settings.confirm_moves = is_on,
            Message::Premoves(is_on) => settings.premoves = is_on,
            Message::Coach(is_on) => settings.coach = is_on,
            Message::Notifications(is_on) => settings.notifications = is_on,
            Message::ListKeys => return Action::ListKeys,
            Message::Licence(licence) => self.licence = licence,
            Message::Copy(text) => {
                self.is_copied = true;
                return Action::Task(clipboard::write(text));
            }
            Message::Notation(notation) => settings.notation = Some(notation),
            Message::AutoRematch(choice) => settings.auto_rematch = choice,
            Message::Port(text) => self.port = text.chars().take(LONGEST_PORT).collect(),
            Message::Engines(message) => {
                return Action::Task(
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
        let rows = match self.page {
            Page::General => self.general(settings, facts, words),
            Page::Playing => playing(settings, words),
            Page::Appearance => appearance::rows(settings.appearance, facts.factor, words),
            Page::Sound => appearance::sound_rows(settings.loudness, words),
            Page::About => about::rows(facts.folder, self.licence, self.is_copied, words),
        };
        let mut lines: Vec<Element<'a, Message>> = Vec::new();
        for (label, controls) in rows {
            if !lines.is_empty() {
                lines.push(divider().into());
            }
            let label =
                container(body(label)).width(if ui.is_narrow() { 120 } else { 180 }).center_y(46);
            lines.push(row![label, controls.spacing(8).width(Fill)].spacing(16).into());
        }
        let tabs = [
            (Page::General, tr!(words, "settings-general")),
            (Page::Playing, tr!(words, "settings-playing")),
            (Page::Appearance, tr!(words, "settings-look")),
            (Page::Sound, tr!(words, "settings-sound")),
            (Page::About, tr!(words, "settings-about")),
        ]
        .map(|(page, label)| {
            button(Look::Bare(page == self.page), None, label).on_press(Message::Page(page)).into()
        });
        let header = row![title(tr!(words, "nav-settings")).width(Fill)]
            .extend(tabs)
            .spacing(4)
            .align_y(Center);
        let note = facts.is_borrowed.then(|| caption(tr!(words, "settings-second-player")));
        let page = container(column![note].extend(lines).spacing(ui.gap()))
            .padding([ui.gap(), ui.gap() + 8.0]);
        let header = header.padding([if ui.is_very_short() { 4.0 } else { 12.0 }, ui.gap() + 8.0]);
        card(column![header, divider(), scroll(page).id(ID)]).height(Fill).into()
    }

    fn general<'a>(&'a self, settings: &'a Settings, facts: Facts, words: Words) -> Rows<'a> {
        let name = field(Name::default().as_str(), &self.name).on_input(Message::Name);
        let languages = [
            (None, tr!(words, "settings-system")),
            (Some(Language::English), "English".to_owned()),
            (Some(Language::Simplified), "简体中文".to_owned()),
            (Some(Language::Traditional), "繁體中文".to_owned()),
        ];
        // `--lang` overrides the setting without changing it.
        let Words(in_use) = words;
        let language =
            if Words::new(settings.language) == words { settings.language } else { Some(in_use) };
        let notifications = switch(settings.notifications, words, Message::Notifications)
            .push(caption(tr!(words, "settings-notifications-text")));
        let keys = button(Look::Plain, None, format!("{} · F1", tr!(words, "keys-title")))
            .on_press(Message::ListKeys);
        let engines = Element::from(self.engines.view(&settings.engines, words).spacing(8));
        vec![
            (tr!(words, "settings-name"), column![name, caption(tr!(words, "settings-name-text"))]),
            (
                tr!(words, "settings-language"),
                column![choices(languages, language, Message::Language)],
            ),
            (tr!(words, "settings-notifications"), notifications),
            (tr!(words, "settings-keyboard"), column![keys]),
            (tr!(words, "settings-port"), column![self.port(facts, words)]),
            (tr!(words, "settings-engines"), column![engines.map(Message::Engines)]),
        ]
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

fn playing<'a>(settings: &Settings, words: Words) -> Rows<'a> {
    let notations = [
        (Notation::Chinese, "炮二平五"),
        (Notation::Wxf, "WXF · C2=5"),
        (Notation::Iccs, "ICCS · h2e2"),
    ]
    .map(|(notation, sample)| (notation, sample.to_owned()));
    let notation = choices(notations, words.notation(settings.notation), Message::Notation);
    let quick_games = Kind::ALL.into_iter().filter(|kind| kind.is_quick());
    let quick_games: Vec<String> = quick_games.map(|kind| words.game(kind)).collect();
    let rematches = [
        (AutoRematch::Never, tr!(words, "settings-never")),
        (AutoRematch::QuickGames, quick_games.join(" · ")),
        (AutoRematch::Always, tr!(words, "settings-always")),
    ];
    let confirm = switch(settings.confirm_moves, words, Message::ConfirmMoves)
        .push(caption(tr!(words, "settings-confirm-text")));
    let premoves = switch(settings.premoves, words, Message::Premoves)
        .push(caption(tr!(words, "settings-premoves-text")));
    let coach = switch(settings.coach, words, Message::Coach)
        .push(caption(tr!(words, "settings-coach-text")));
    vec![
        (tr!(words, "settings-notation"), column![notation]),
        (tr!(words, "settings-coach"), coach),
        (tr!(words, "settings-confirm"), confirm),
        (tr!(words, "settings-premoves"), premoves),
        (
            tr!(words, "settings-auto-rematch"),
            column![choices(rematches, settings.auto_rematch, Message::AutoRematch)],
        ),
    ]
}

fn switch<'a>(is_on: bool, words: Words, set: impl Fn(bool) -> Message) -> Column<'a, Message> {
    column![choices(
        [(true, tr!(words, "settings-on")), (false, tr!(words, "settings-off"))],
        is_on,
        set
    )]
}
