//! A game: the board, and the panel beside it.

mod moves;
mod panel;
mod seat;

use iced::{
    Element, Fill,
    widget::{column, container, row},
};

use crate::{
    client::{Notice, Request},
    gui::{
        Ui,
        board::{self, Board},
        dialog::Question,
    },
    peer::Name,
    rules::{Colour, Kind, Notation},
    table::{Id, Refusal, Terms, View},
    text::tr,
};

#[derive(Debug, Clone)]
pub enum Message {
    Board(board::Message),
    Flip,
    Ask(Step),
    Take(Step),
    Stay,
}

/// What ends or abandons a game, and so is confirmed first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Resign,
    Restart,
    Leave,
}

pub enum Action {
    None,
    /// A dialog has opened.
    Asked,
    Request(Request),
    Restart(Terms),
    Leave,
}

#[derive(Debug)]
pub struct Screen {
    flipped: bool,
    asking: Option<Step>,
    refusal: Option<Refusal>,
}

impl Screen {
    /// Only in Xiangqi does a side have its own end of the board.
    pub fn new(view: &View) -> Self {
        let flipped =
            view.table.game().kind() == Kind::Xiangqi && view.own_colour() == Some(Colour::Second);
        Self { flipped, asking: None, refusal: None }
    }

    pub fn is_asking(&self) -> bool {
        self.asking.is_some()
    }

    pub fn hear(&mut self, own: Id, notice: &Notice) {
        match *notice {
            Notice::Refused(id, refusal) if id == own => self.refusal = Some(refusal),
            Notice::Moved { id, .. } | Notice::PeerLeft(id) | Notice::Link { id, .. }
                if id == own =>
            {
                self.refusal = None;
            }
            Notice::Ended(id, _) if id == own => (self.refusal, self.asking) = (None, None),
            _ => {}
        }
    }

    pub fn update(&mut self, message: Message, view: &View) -> Action {
        (self.refusal, self.asking) = (None, None);
        match message {
            Message::Board(board::Message::Play(action)) => {
                return Action::Request(Request::Play(action));
            }
            Message::Board(board::Message::Refused(refusal)) => self.refusal = Some(refusal),
            Message::Board(board::Message::Selected) | Message::Stay => {}
            Message::Flip => self.flipped = !self.flipped,
            Message::Ask(step) => {
                self.asking = Some(step);
                return Action::Asked;
            }
            Message::Take(Step::Resign) => return Action::Request(Request::Resign),
            Message::Take(Step::Restart) => return Action::Restart(view.table.terms().clone()),
            Message::Take(Step::Leave) => return Action::Leave,
        }
        Action::None
    }

    pub fn view<'a, M: 'a>(
        &self,
        view: View<'a>,
        own_name: &Name,
        notation: Option<Notation>,
        banner: Option<Element<'a, M>>,
        ui: Ui,
        wrap: impl Fn(Message) -> M + Copy + 'a,
    ) -> Element<'a, M> {
        let game = view.table.game();
        let barred = match view.opponent {
            _ if view.is_over() => Some(Refusal::GAME_OVER),
            Some(opponent) if opponent.rift.is_some() => Some(Refusal::OutOfStep),
            _ => (!view.is_our_turn()).then_some(Refusal::NotYourTurn),
        };
        let last = view.table.moves().last().map(|played| played.action);
        let board = Board { game, last, flipped: self.flipped, barred };
        let usual = if game.kind() == Kind::Xiangqi { None } else { view.own_colour() }
            .unwrap_or(Colour::First);
        let near = if self.flipped { usual.other() } else { usual };
        let panel = column![
            seat::card(&view, near.other(), own_name, ui),
            column![banner, moves::card(&view, notation, ui)].spacing(8),
            panel::status(&view, self.refusal, ui),
            panel::buttons(&view, ui).map(wrap),
            seat::card(&view, near, own_name, ui),
        ];
        let (panel_width, rail) = if ui.is_narrow() { (280.0, 64.0) } else { (368.0, 80.0) };
        // The board takes only the width that it uses, so that the panel stays beside it.
        let room = iced::Size::new(
            ui.size.width - rail - panel_width - 3.0 * ui.gap(),
            ui.size.height - 2.0 * ui.gap(),
        );
        let board = container(board.view().map(move |it| wrap(Message::Board(it))))
            .width(board.layout(room).area.width);
        let panel = panel.spacing(if ui.is_short() { 8 } else { 12 }).width(panel_width);
        container(row![board, panel].spacing(ui.gap())).center_x(Fill).into()
    }

    pub fn dialog<'a>(&self, view: &View, ui: Ui) -> Option<Element<'a, Message>> {
        let (words, step, game) = (ui.words, self.asking?, view.table.game());
        let (title, text, yes) = match step {
            Step::Resign => {
                let other_side = || words.colour(game.kind(), game.to_move().other());
                let winner = view.opponent.map_or_else(other_side, |it| it.name.to_string());
                (
                    tr!(words, "confirm-resign"),
                    tr!(words, "confirm-resign-text", name = winner),
                    tr!(words, "table-resign"),
                )
            }
            Step::Restart => (
                tr!(words, "confirm-restart"),
                tr!(words, "confirm-restart-text"),
                tr!(words, "table-restart"),
            ),
            Step::Leave => (
                tr!(words, "confirm-leave"),
                tr!(words, "confirm-leave-text"),
                tr!(words, "table-leave"),
            ),
        };
        let no =
            if view.is_over() { tr!(words, "button-cancel") } else { tr!(words, "confirm-stay") };
        Some(
            Question { title, text, yes: (yes, Message::Take(step)), no: (no, Message::Stay) }
                .view(),
        )
    }
}
