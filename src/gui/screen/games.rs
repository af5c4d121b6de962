//! The finished games, the latest first.

use iced::{
    Center, Element, Fill,
    widget::{column, container, row},
};

use crate::{
    client::Client,
    gui::{
        Ui, paint,
        widget::{
            Look, body, button, caption, card, divider, inked, picture, scroll, single_line, title,
        },
    },
    rules::{Colour, Verdict},
    table::{Id, Reason, Saved},
    text::{Words, tr},
};

const PAGE: usize = 40;

#[derive(Debug, Clone, Copy)]
pub enum Message {
    More,
    Show(Id),
}

#[derive(Debug, Default)]
pub struct Games {
    further_pages: usize,
}

impl Games {
    /// The game to show, if one was chosen.
    pub fn update(&mut self, message: Message) -> Option<Id> {
        match message {
            Message::More => self.further_pages += 1,
            Message::Show(id) => return Some(id),
        }
        None
    }

    pub fn view<'a>(&self, client: &Client, ui: Ui) -> Element<'a, Message> {
        let words = ui.words;
        let never_began = |game: &Saved| {
            game.moves == 0 && game.result.is_some_and(|it| it.reason == Reason::Aborted)
        };
        let mut games =
            client.games().into_iter().filter(|game| !game.is_unfinished() && !never_began(game));
        let rows: Vec<_> = games
            .by_ref()
            .take(PAGE * (self.further_pages + 1))
            .map(|game| line(game, ui))
            .collect();
        let empty = rows
            .is_empty()
            .then(|| inked(body(tr!(words, "games-empty")), |palette| palette.muted));
        let more = games
            .next()
            .map(|_| button(Look::Plain, None, tr!(words, "games-more")).on_press(Message::More));
        let page = column![title(tr!(words, "nav-games")), empty]
            .extend(rows.into_iter().flat_map(|row| [divider().into(), row]))
            .push(more)
            .spacing(12);
        card(scroll(container(page).padding(ui.gap() + 8.0))).height(Fill).into()
    }
}

fn line<'a>(game: &Saved, ui: Ui) -> Element<'a, Message> {
    let (words, kind) = (ui.words, game.terms.setup.kind());
    let against = words.was_against(game, 24);
    let facts = [
        vec![Words::date(game.started_ms), tr!(words, "games-moves", count = game.moves)],
        words.terms(&game.terms_in_force()),
        game.classic
            .filter(|it| it.is_irregular)
            .map(|_| tr!(words, "classic-irregular"))
            .into_iter()
            .collect(),
    ];
    let (result, reason) = match game.result.filter(|_| !game.is_replaced) {
        Some(end) => (words.result(kind, end.verdict, game.own_colour), words.reason(kind, end)),
        None => (tr!(words, "result-replaced"), tr!(words, "reason-replaced")),
    };
    let is_won = game
        .own_colour
        .is_some_and(|own| game.result.is_some_and(|it| it.verdict == Verdict::Win(own)));
    let result = if is_won { inked(body(result), |palette| palette.accent) } else { body(result) };
    row![
        picture((kind, game.own_colour.unwrap_or(Colour::First)), 48, 48, paint::emblem),
        column![
            single_line(body(format!("{} · {against}", words.game(kind)))),
            caption(facts.concat().join(" · "))
        ],
        column![result, caption(reason)].width(if ui.is_narrow() { 180 } else { 300 }),
        button(Look::Plain, None, tr!(words, "button-view")).on_press(Message::Show(game.id)),
    ]
    .spacing(16)
    .align_y(Center)
    .into()
}
