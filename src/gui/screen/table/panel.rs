//! What is going on in the game, and the buttons under it.

use iced::{
    Element, Fill,
    widget::{column, row},
};

use super::{Message, Step};
use crate::{
    gui::{
        Ui,
        widget::{Icon, Look, Tone, body, button, caption, heading, inked, single_line, surface},
    },
    rules::Kind,
    table::{Presence, Refusal, View},
    text::tr,
};

/// It keeps one height, so that the buttons under it stay put.
pub fn status<'a, M: 'a>(view: &View, refusal: Option<Refusal>, ui: Ui) -> Element<'a, M> {
    let (words, game) = (ui.words, view.table.game());
    let trouble = view.opponent.and_then(|opponent| match (opponent.rift, opponent.presence) {
        (Some(rift), _) => Some(words.rift(rift)),
        (None, Presence::Left) => Some(tr!(words, "table-hint-left")),
        (None, Presence::Silent) => Some(tr!(words, "table-hint-silent")),
        (None, Presence::Here { .. }) => None,
    });
    let complaint = refusal.map(|refusal| words.refusal(game.kind(), refusal)).or(trouble);
    let hint = match (view.is_our_turn(), game.kind()) {
        (false, _) => tr!(words, "table-hint-wait"),
        (true, Kind::Xiangqi) => tr!(words, "table-hint-slide"),
        (true, Kind::Gomoku | Kind::TicTacToe) => tr!(words, "table-hint-place"),
    };
    let headline = heading(words.headline(view));
    let (tone, headline, detail) = match (view.table.conclusion(), complaint) {
        (Some(end), _) => {
            let headline = inked(headline.size(22), |palette| palette.accent);
            (Tone::Accent, headline, body(words.reason(game.kind(), end)))
        }
        (None, Some(complaint)) => {
            (Tone::Warning, headline, inked(caption(complaint), |palette| palette.warning))
        }
        (None, None) if game.in_check() => {
            (Tone::Warning, inked(headline, |palette| palette.warning), caption(hint))
        }
        (None, None) => (Tone::Inset, headline, caption(hint)),
    };
    surface(tone, column![single_line(headline), detail].spacing(4))
        .padding([0, 16])
        .width(Fill)
        .center_y(88)
        .into()
}

pub fn buttons<'a>(view: &View, ui: Ui) -> Element<'a, Message> {
    let words = ui.words;
    let step = |symbol, label, step| {
        let symbol = Some(symbol).filter(|_| !ui.is_narrow());
        button(Look::Plain, symbol, label).padding(0).width(Fill).on_press(Message::Ask(step))
    };
    let restart = view
        .opponent
        .is_none()
        .then(|| step(Icon::Restart, tr!(words, "table-restart"), Step::Restart));
    let buttons = if view.is_over() {
        let new_game = button(Look::Filled, None, tr!(words, "home-new-game")).width(Fill);
        row![restart, new_game.on_press(Message::Take(Step::Leave))]
    } else {
        let resign = step(Icon::Flag, tr!(words, "table-resign"), Step::Resign);
        row![restart, resign, step(Icon::Exit, tr!(words, "table-leave"), Step::Leave)]
    };
    buttons.spacing(8).into()
}
