//! The strip down the left: where to go, and a few switches.

use iced::{
    Center, Element, Fill, border,
    widget::{column, container, row, space, stack, text},
};

use super::{
    Ui, paint,
    theme::palette,
    widget::{Control, Icon, Look, disc, divider, icon, picture},
};
use crate::{
    store::Language,
    text::{Words, tr},
};

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Home,
    Board,
    Settings,
    Flip,
    Speak(Language),
}

pub struct Rail {
    pub at_home: bool,
    pub at_board: bool,
    pub has_game: bool,
    /// A friend is waiting for our move.
    pub is_awaited: bool,
}

impl Rail {
    pub fn view<'a>(self, ui: Ui) -> Element<'a, Message> {
        let words = ui.words;
        let (width, inset) = if ui.is_narrow() { (64.0, 2.0) } else { (80.0, 8.0) };
        let item = |symbol, label: String, is_current: bool, message| -> Element<'a, Message> {
            let label = text(label).size(14).wrapping(text::Wrapping::None);
            let content = column![icon(symbol), label].spacing(6).align_x(Center);
            let control = Control::new(Look::Bare(is_current), content).on_press(message);
            let bar = container(space()).width(3).height(32).style(move |theme| {
                let ink = palette(theme).accent.scale_alpha(if is_current { 1.0 } else { 0.0 });
                container::Style::default().background(ink).border(border::rounded(2))
            });
            stack![
                container(control.width(Fill).height(68)).padding([0.0, inset]),
                container(bar).center_y(Fill)
            ]
            .into()
        };
        let board = self.has_game.then(|| {
            let is_called = self.is_awaited && !self.at_board;
            let dot = is_called
                .then(|| disc(space(), 10.0, |palette| (palette.warning, palette.warning)));
            let item = item(Icon::Board, tr!(words, "nav-board"), self.at_board, Message::Board);
            stack![item, container(dot).align_right(Fill).padding([8.0, inset + 10.0])]
        });
        // The other language is named in itself, for someone who cannot read this one.
        let (other, label) = match (words.0, Words::new(None).0) {
            (Language::English, Language::Traditional) => (Language::Traditional, "中文"),
            (Language::English, _) => (Language::Simplified, "中文"),
            _ => (Language::English, "English"),
        };
        let at_settings = !self.at_home && !self.at_board;
        let brand =
            column![picture((), 42, 42, paint::logo), text(tr!(words, "app-name")).size(14)];
        let items = column![
            container(brand.spacing(8).align_x(Center)).padding([16, 0]),
            item(Icon::Play, tr!(words, "nav-play"), self.at_home, Message::Home),
            item(Icon::Settings, tr!(words, "nav-settings"), at_settings, Message::Settings),
            board,
            space::vertical(),
            self.at_board.then(|| item(Icon::Flip, tr!(words, "nav-flip"), false, Message::Flip)),
            item(Icon::Globe, label.to_owned(), false, Message::Speak(other)),
        ];
        let strip = container(items.spacing(8).align_x(Center)).padding([10, 0]).width(width - 1.0);
        row![strip.style(|theme| palette(theme).card.into()), divider().width(1).height(Fill)]
            .into()
    }
}
