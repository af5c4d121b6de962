//! The move list.

use iced::{
    Center, Element, Fill, Right,
    widget::{column, container, row, space},
};

use crate::{
    gui::{
        Ui,
        theme::palette,
        widget::{self, body, caption, divider, scroll, single_line},
    },
    rules::{Colour, Move, Notation},
    table::View,
    text::tr,
};

pub fn card<'a, M: 'a>(view: &View, notation: Option<Notation>, ui: Ui) -> Element<'a, M> {
    let (words, table) = (ui.words, view.table);
    let terms =
        [vec![words.game(table.game().kind())], words.terms(table.terms())].concat().join(" · ");
    let header = row![body(tr!(words, "table-moves")), single_line(caption(terms)).align_x(Right)];
    let moves = table.moves();
    // A game that the second side opens starts its first row with a gap.
    let gap = moves.first().filter(|first| first.colour == Colour::Second).map(|_| None);
    let cells: Vec<Option<(usize, &Move)>> =
        gap.into_iter().chain(moves.iter().enumerate().map(Some)).collect();
    let rows = cells.chunks(2).zip(1_usize..).map(|(pair, number)| {
        let cell = |index: usize| match pair.get(index).copied().flatten() {
            Some((ply, played)) => written(words.written(played, notation), ply + 1 == moves.len()),
            None => space::horizontal().into(),
        };
        row![caption(number.to_string()).width(32).center(), cell(0), cell(1)]
            .spacing(4)
            .align_y(Center)
            .into()
    });
    let list: Element<'a, M> = match moves {
        [] => container(caption(tr!(words, "table-no-moves"))).center(Fill).into(),
        _ => scroll(column(rows).spacing(2).padding([6, 12])).anchor_bottom().into(),
    };
    widget::card(column![header.spacing(12).padding([10, 16]).align_y(Center), divider(), list])
        .height(Fill)
        .clip(true)
        .into()
}

fn written<'a, M: 'a>(text: String, is_last: bool) -> Element<'a, M> {
    let cell = container(body(text)).padding([0, 12]).width(Fill).center_y(32);
    cell.style(move |theme| {
        let (palette, plain) = (palette(theme), container::Style::default());
        let border = iced::border::rounded(6).width(1).color(palette.accent);
        if is_last {
            plain.background(palette.selected).color(palette.accent).border(border)
        } else {
            plain
        }
    })
    .into()
}
