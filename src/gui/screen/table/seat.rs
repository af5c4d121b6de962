//! A player's card: who they are, and how they stand.

use iced::{
    Center, Color, Element, Fill,
    widget::{column, container, row},
};

use crate::{
    gui::{
        Ui, paint,
        theme::{Palette, palette},
        widget::{Icon, Tone, body, heading, icon, picture, single_line, surface},
    },
    peer::Name,
    rules::Colour,
    table::{Presence, View},
    text::tr,
};

pub fn card<'a, M: 'a>(view: &View, colour: Colour, own_name: &Name, ui: Ui) -> Element<'a, M> {
    let (words, game) = (ui.words, view.table.game());
    let side = words.colour(game.kind(), colour);
    let is_to_move = !view.is_over() && game.to_move() == colour;
    let activity = match (view.is_over(), is_to_move) {
        (true, _) => None,
        (false, true) => Some(tr!(words, "table-to-move")),
        (false, false) => Some(tr!(words, "table-waiting")),
    };
    let quiet: fn(&Palette) -> Color = if is_to_move { |it| it.accent } else { |it| it.muted };
    let alarmed: fn(&Palette) -> Color = |it| it.warning;
    let (name, symbol, detail, ink) = match view.opponent {
        None => (side, None, activity, quiet),
        Some(opponent) if game.seat_of(colour) != opponent.seat => {
            let detail =
                [Some(side), activity].into_iter().flatten().collect::<Vec<_>>().join(" · ");
            (tr!(words, "table-you", name = own_name), None, Some(detail), quiet)
        }
        Some(opponent) => {
            let (symbol, detail, ink) = match opponent.presence {
                Presence::Here { round_trip } => (
                    Icon::Signal,
                    tr!(words, "table-connected", millis = round_trip.as_millis()),
                    quiet,
                ),
                Presence::Silent => (Icon::Alert, tr!(words, "table-silent"), alarmed),
                Presence::Left => (Icon::Exit, tr!(words, "table-left"), alarmed),
            };
            (opponent.name.to_string(), Some(symbol), Some(detail), ink)
        }
    };
    let detail = detail.map(|detail| {
        let line =
            row![symbol.map(icon), single_line(body(detail).size(14))].spacing(4).align_y(Center);
        container(line).style(move |theme| container::Style::default().color(ink(palette(theme))))
    });
    let (height, token) = if ui.is_short() { (60, 40) } else { (76, 48) };
    let content = row![
        picture((game.kind(), colour), token, token, paint::emblem),
        column![single_line(heading(name)), detail].spacing(2),
    ];
    let tone = if is_to_move { Tone::Active } else { Tone::Card };
    surface(tone, content.spacing(12).align_y(Center))
        .padding([0, 12])
        .width(Fill)
        .center_y(height)
        .into()
}
