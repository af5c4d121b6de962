//! Laying out the library.

use iced::{
    Center, Element, Fill, padding,
    widget::{Row, column, container, row, space},
};

use super::{
    Destination, Games, LIST, Listing, Message, Scope, filters,
    organizing::{Item, Purpose},
    rows::Rows,
};
use crate::{
    client::Client,
    gui::{
        Ui, board, dialog,
        widget::{
            Control, Icon, Look, body, button, caption, card, complaint, divider, icon, inked,
            picture, scroll, single_line, title,
        },
    },
    plain::{printable, shortened},
    rules::Colour,
    store::{self, Fault, library::Filter},
    study::Input,
    text::{Words, tr},
};

const TOOL_HEIGHT: f32 = 36.0;

impl Games {
    pub fn view<'a>(&'a self, client: &Client, has_review: bool, ui: Ui) -> Element<'a, Message> {
        let words = ui.words;
        let inset = ui.gap() + 8.0;
        let links = if self.source.is_temporary() {
            self.browsing_links(ui)
        } else {
            links(has_review, ui)
        };
        let damaged = self.listing.as_ref().map_or(0, |listing| listing.damaged);
        let search = column![
            self.filters.view(self.tabs(words), Message::Filter, words),
            self.importing.as_ref().map(|importing| {
                importing.view(self.source.is_temporary(), words).map(Message::Import)
            }),
            self.failure.as_ref().map(|error| failure(error, words)),
            (damaged > 0).then(|| complaint(tr!(words, "save-unreadable", count = damaged))),
            self.listing.as_ref().and_then(|listing| self.trail(listing, ui)),
        ];
        let search = search.spacing(10).padding(padding::all(inset).top(4).bottom(10));
        let list = self.rows(client, inset, ui);
        let middle: Element<'a, Message> = if ui.is_very_short() {
            // The filters scroll away with the list, or they would leave it no room.
            scroll(column![search, divider(), list]).id(LIST).into()
        } else if self.listing.as_ref().is_some_and(Listing::is_empty) {
            column![search, divider(), container(list).center(Fill)].into()
        } else {
            column![search, divider(), scroll(list).id(LIST)].into()
        };
        let put_away = if self.source.is_temporary() { 0 } else { client.games_put_away().count() };
        let foot = self.listing.as_ref().map(|listing| self.foot(listing, put_away, words));
        let foot_height = if ui.is_very_short() { 44 } else { 52 };
        let page = column![
            links
                .spacing(8)
                .align_y(Center)
                .padding(padding::all(inset).top(inset - 8.0).bottom(8)),
            middle,
            divider(),
            container(foot).padding([0.0, inset]).center_y(foot_height),
        ];
        card(page).height(Fill).into()
    }

    fn browsing_links<'a>(&self, ui: Ui) -> Row<'a, Message> {
        let words = ui.words;
        let name = |input: &Input| match input.bare() {
            Input::File(file) => {
                let name = file.file_name().unwrap_or(file.as_os_str()).to_string_lossy();
                words.place(Some(&printable(&name)), None)
            }
            Input::Pasted(_) | Input::WithRules(..) => words.place(None, None),
        };
        let names: Vec<String> = self.browsed.iter().take(3).map(name).collect();
        let heading = column![
            single_line(title(shortened(&names.join(", "), 48)).size(22)),
            single_line(caption(tr!(words, "browse-note"))),
        ];
        let import = Destination::Library(self.browsed.clone());
        let all = Destination::Solve(Filter { omits_chapters: false, ..self.filter() });
        row![
            heading,
            link(Look::Plain, Icon::Cap, tr!(words, "learn-solve"), all, ui),
            link(
                Look::Plain,
                Icon::Close,
                tr!(words, "button-close"),
                Destination::Library(Vec::new()),
                ui
            ),
            link(Look::Filled, Icon::Import, tr!(words, "games-import"), import, ui),
        ]
    }

    fn tabs<'a>(&self, words: Words) -> Option<Element<'a, Message>> {
        if self.source.is_temporary() && self.scope != Scope::All {
            return None;
        }
        let tab = |label, is_shown, scope| {
            let tab = button(Look::Bare(is_shown), None, label).height(TOOL_HEIGHT);
            tab.padding([0, 12]).on_press(Message::Show(scope))
        };
        let tabs = row![
            tab(tr!(words, "games-all"), self.scope == Scope::All, Scope::All),
            tab(tr!(words, "games-collections"), self.scope != Scope::All, Scope::Collections),
        ];
        Some(tabs.spacing(4).into())
    }

    /// The way back from a collection, and what can be done in it.
    fn trail<'a>(&self, listing: &Listing, ui: Ui) -> Option<Element<'a, Message>> {
        let words = ui.words;
        let collection = listing.collections.get(listing.scope.collection()?)?;
        let is_browsing = self.source.is_temporary();
        let is_all = is_browsing && listing.collections.chapters(None).count() == 1;
        if is_all && collection.parent.is_none() {
            return None;
        }
        let back = collection.parent.map_or(Scope::Collections, Scope::Within);
        let back = button(Look::Plain, Some(Icon::Previous), tr!(words, "button-back"))
            .height(TOOL_HEIGHT)
            .padding(padding::left(6).right(12))
            .on_press(Message::Show(back));
        let outer = collection.parent.and_then(|id| listing.collections.get(id));
        let outer = outer.map(|outer| {
            let name = shortened(&outer.name, if ui.is_narrow() { 16 } else { 30 });
            inked(body(format!("{name}  /")), |palette| palette.muted)
        });
        let whole = Filter { omits_chapters: false, ..listing.filter.clone() };
        let has_games = if listing.is_narrowed { listing.game_count } else { collection.games } > 0;
        let solve = tool(Look::Plain, tr!(words, "learn-solve"))
            .on_press_if(has_games, Message::Go(Destination::Solve(whole.clone())));
        let export = tool(Look::Plain, tr!(words, "review-export"))
            .on_press_if(has_games, Message::Go(Destination::Export(whole)));
        let line =
            row![back, outer, single_line(body(collection.name.clone()).size(18)), solve, export];
        Some(line.spacing(10).align_y(Center).into())
    }

    fn rows<'a>(&self, client: &Client, inset: f32, ui: Ui) -> Element<'a, Message> {
        let Some(listing) = &self.listing else { return space().into() };
        if !listing.is_empty() {
            return Rows { listing, is_organizing: self.is_organizing, ui }.view(client, inset);
        }
        let text = match listing.scope {
            Scope::Within(_) if listing.is_narrowed && !self.source.is_temporary() => {
                tr!(ui.words, "collection-no-match")
            }
            _ if listing.is_narrowed => tr!(ui.words, "library-no-match"),
            _ if self.source.is_temporary() => tr!(ui.words, "browse-empty"),
            Scope::All => tr!(ui.words, "games-empty"),
            Scope::Collections => tr!(ui.words, "collections-empty"),
            Scope::Within(_) => tr!(ui.words, "collection-empty"),
        };
        let text = inked(body(text).center(), |palette| palette.muted);
        container(text).center_x(Fill).padding(inset).into()
    }

    fn foot<'a>(&self, listing: &Listing, put_away: usize, words: Words) -> Element<'a, Message> {
        let collection = listing.scope.collection().and_then(|id| listing.collections.get(id));
        let count = match collection {
            Some(collection) if !listing.is_narrowed => {
                tr!(words, "games-count", count = collection.games)
            }
            None if listing.is_ordered() => {
                tr!(words, "collections-count", count = listing.chapter_count)
            }
            _ => tr!(words, "games-count", count = listing.game_count),
        };
        let quiet =
            |label, message| tool(Look::Bare(false), label).padding([0, 8]).on_press(message);
        let mut foot = row![caption(count)];
        if !self.source.is_temporary() && (!listing.is_empty() || self.is_organizing) {
            foot = foot.push(if self.is_organizing {
                tool(Look::Choice(true), tr!(words, "button-done")).on_press(Message::Organize)
            } else {
                tool(Look::Plain, tr!(words, "games-organize")).on_press(Message::Organize)
            });
        }
        if !self.source.is_temporary() && listing.is_ordered() {
            let within = listing.scope.collection();
            let make = tool(Look::Plain, words.new_collection(within.is_some()));
            foot = foot.push(make.on_press(Message::Ask(Purpose::Make(within))));
        }
        let is_still = self.importing.as_ref().is_none_or(|importing| !importing.is_running());
        if self.is_organizing && listing.is_narrowed && listing.game_count > 1 && is_still {
            let found = Item::Found(listing.game_count, listing.filter.clone());
            let moving = if collection.is_some() {
                tr!(words, "games-move-all")
            } else {
                tr!(words, "games-add-all")
            };
            foot = foot.push(quiet(moving, Message::Ask(Purpose::Move(found.clone()))));
            foot = foot
                .push(quiet(tr!(words, "games-delete-all"), Message::Ask(Purpose::Delete(found))));
        } else if listing.is_narrowed {
            foot = foot
                .push(quiet(tr!(words, "filter-clear"), Message::Filter(filters::Message::Clear)));
        }
        if put_away > 0 && !self.is_organizing && listing.scope == Scope::All {
            let label = tr!(words, "games-put-away", count = put_away);
            foot = foot.push(quiet(label, Message::ShowPutAway(true)));
        }
        foot.push(space::horizontal()).push(pager(listing)).spacing(8).align_y(Center).into()
    }

    pub fn dialog(&self, client: &Client, ui: Ui) -> Option<Element<'_, Message>> {
        if self.is_showing_put_away {
            return Some(put_away_sheet(client, ui.words));
        }
        Some(self.sheet.as_ref()?.view(ui).map(Message::Answer))
    }
}

fn tool<'a>(look: Look, label: String) -> Control<'a, Message> {
    button(look, None, label).height(TOOL_HEIGHT).padding([0, 12])
}

fn link<'a>(
    look: Look,
    symbol: Icon,
    label: String,
    to: Destination,
    ui: Ui,
) -> Control<'a, Message> {
    let control = button(look, if ui.is_narrow() { None } else { Some(symbol) }, label);
    control.height(40).padding([0, 12]).on_press(Message::Go(to))
}

fn links<'a>(has_review: bool, ui: Ui) -> Row<'a, Message> {
    let words = ui.words;
    let plain = |symbol, label, to| link(Look::Plain, symbol, label, to, ui);
    let review = tr!(words, "games-back-to-review");
    let open = Destination::Open { is_import: false };
    row![
        title(tr!(words, "nav-games")),
        space::horizontal(),
        has_review.then(|| link(Look::Suggested, Icon::Undo, review, Destination::Review, ui)),
        plain(Icon::Book, tr!(words, "review-openings"), Destination::Explorer),
        plain(Icon::Board, tr!(words, "review-set-up"), Destination::Editor),
        plain(Icon::Import, tr!(words, "games-import"), Destination::Open { is_import: true }),
        link(Look::Filled, Icon::Folder, tr!(words, "games-open"), open, ui),
    ]
}

fn pager<'a>(listing: &Listing) -> Option<Row<'a, Message>> {
    let page = listing.page;
    let pages = listing.pages();
    let turn = |symbol, to: usize| {
        let control = Control::new(Look::Plain, icon(symbol)).width(44).height(TOOL_HEIGHT);
        control.on_press_if(to != page && to < pages, Message::Page(to))
    };
    let pager = row![
        turn(Icon::First, 0),
        turn(Icon::Previous, page.saturating_sub(1)),
        container(caption(format!("{} / {pages}", page + 1))).padding([0, 8]),
        turn(Icon::Next, page + 1),
        turn(Icon::Last, pages.saturating_sub(1)),
    ];
    (pages > 1).then(|| pager.spacing(4).align_y(Center))
}

fn put_away_sheet<'a>(client: &Client, words: Words) -> Element<'a, Message> {
    const ROW_HEIGHT: f32 = 56.0;
    const ROWS_IN_SIGHT: usize = 5;
    let mut rows = Vec::new();
    for view in client.games_put_away() {
        let kind = view.table.game().kind();
        let pairing = format!("{} · {}", words.game(kind), words.against(&view, 24));
        let go_on = button(Look::Plain, None, tr!(words, "button-continue"))
            .on_press(Message::Go(Destination::Table(view.id)));
        let line = row![
            picture((kind, view.own_colour().unwrap_or(Colour::First)), 40, 40, board::emblem),
            column![single_line(body(pairing)), caption(words.standing(&view))],
            go_on,
        ];
        rows.push(line.spacing(12).height(ROW_HEIGHT).align_y(Center).into());
    }
    let heading = tr!(words, "games-put-away", count = rows.len());
    let height = ROW_HEIGHT * rows.len().min(ROWS_IN_SIGHT) as f32;
    let list = scroll(column(rows).padding(padding::right(12))).height(height);
    let close =
        button(Look::Plain, None, tr!(words, "button-close")).on_press(Message::ShowPutAway(false));
    let content = column![list, container(close).align_right(Fill)].spacing(12);
    dialog::sheet(heading, content, 480.0, Message::ShowPutAway(false))
}

fn failure<'a>(error: &store::Error, words: Words) -> Element<'a, Message> {
    let afresh = matches!(error, store::Error::File(_, Fault::Damaged))
        .then(|| button(Look::Grave, None, tr!(words, "games-afresh")).on_press(Message::SetAside));
    row![container(complaint(words.store_error(error))).width(Fill), afresh]
        .spacing(12)
        .align_y(Center)
        .into()
}
