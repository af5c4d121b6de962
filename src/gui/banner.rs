//! An invitation or an alert, shown on whatever screen is open.

use iced::{
    Center, Element, Fill, Shrink,
    widget::{Row, column, row},
};

use super::{
    Ui,
    widget::{Icon, Look, Tone, body, button, caption, disc, heading, icon, surface},
};
use crate::{
    client::{Command, Incoming},
    text::tr,
};

#[derive(Debug, Clone)]
pub enum Message {
    Answer(Command),
    Dismiss,
}

/// `is_stacked` puts the buttons under the words, for a narrow panel.
pub fn invitation<'a>(
    invitation: &Incoming,
    others: usize,
    is_stacked: bool,
    ui: Ui,
) -> Element<'a, Message> {
    let (words, id) = (ui.words, invitation.id);
    let mut detail = match invitation.accepted {
        true => tr!(words, "invitation-accepted", name = invitation.name()),
        false => words.terms_for(&invitation.terms, invitation.seat),
    };
    if others > 0 {
        detail = format!("{detail} · {}", tr!(words, "more-invitations", count = others));
    }
    let answer = |look, symbol, label, command| {
        let width = if is_stacked { Fill } else { 112.into() };
        button(look, symbol, label)
            .padding(0)
            .width(width)
            .on_press_if(!invitation.accepted, Message::Answer(command))
    };
    let buttons = row![
        answer(
            Look::Suggested,
            Some(Icon::Check),
            tr!(words, "button-accept"),
            Command::Accept(id)
        ),
        answer(Look::Plain, None, tr!(words, "button-decline"), Command::Decline(id)),
    ];
    let title = heading(words.invited(invitation)).size(if is_stacked { 16 } else { 18 });
    let symbol = disc(icon(Icon::Mail), 44.0, |palette| (palette.card, palette.accent));
    frame(
        Tone::Accent,
        symbol.into(),
        column![title, caption(detail)].spacing(2).into(),
        buttons,
        is_stacked,
    )
}

pub fn alert<'a>(text: String, is_warning: bool, is_stacked: bool, ui: Ui) -> Element<'a, Message> {
    let (tone, symbol) = match is_warning {
        true => (
            Tone::Warning,
            disc(icon(Icon::Alert), 44.0, |palette| (palette.card, palette.warning)),
        ),
        false => {
            (Tone::Inset, disc(icon(Icon::Alert), 44.0, |palette| (palette.card, palette.muted)))
        }
    };
    let dismiss = button(Look::Plain, None, tr!(ui.words, "button-ok")).on_press(Message::Dismiss);
    let buttons = row![dismiss.width(if is_stacked { Fill } else { Shrink })];
    frame(
        tone,
        symbol.into(),
        body(text).size(if is_stacked { 14 } else { 16 }).into(),
        buttons,
        is_stacked,
    )
}

fn frame<'a>(
    tone: Tone,
    symbol: Element<'a, Message>,
    words: Element<'a, Message>,
    buttons: Row<'a, Message>,
    is_stacked: bool,
) -> Element<'a, Message> {
    let banner = match is_stacked {
        true => surface(tone, column![words, buttons.spacing(8)].spacing(8)).padding(12),
        false => {
            let line = row![symbol, column![words].width(Fill), buttons.spacing(12)];
            surface(tone, line.spacing(16).align_y(Center)).padding(16)
        }
    };
    banner.width(Fill).into()
}
