//! "Find a forced win": a VCF or a VCT for the side to move, in the position on show.

use iced::{
    Center, Element, Fill, Task,
    widget::{container, row},
};

use crate::{
    engine::{
        Stop,
        proof::{self, ForcedWin},
    },
    gui::{
        job,
        widget::{Look, caption, inked, small},
    },
    rules::{Action, Game},
    text::{Words, tr},
};

#[derive(Debug, Clone)]
pub enum Message {
    Find,
    /// Ends the search, or takes its line off the board.
    Dismiss,
    Answered(u64, Option<ForcedWin>),
}

#[derive(Debug, Default)]
enum State {
    #[default]
    Idle,
    Searching(Stop),
    Found(ForcedWin),
    NotFound,
}

#[derive(Debug, Default)]
pub struct WinFinder {
    /// `None` where no search may be made.
    game: Option<Game>,
    state: State,
    request: u64,
}

impl Drop for WinFinder {
    fn drop(&mut self) {
        self.dismiss();
    }
}

impl WinFinder {
    /// An answer belongs to one position, and goes when that does.
    pub fn reconcile(&mut self, game: Option<&Game>) {
        let game = game.filter(|game| {
            game.kind().facts().has_stones() && game.step().is_none() && game.outcome().is_none()
        });
        if game != self.game.as_ref() {
            self.game = game.cloned();
            self.dismiss();
        }
    }

    fn dismiss(&mut self) {
        if let State::Searching(stop) = std::mem::take(&mut self.state) {
            stop.raise();
        }
        self.request += 1;
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Find => return self.find(),
            Message::Dismiss => self.dismiss(),
            Message::Answered(request, win) if request == self.request => {
                self.state = win.map_or(State::NotFound, State::Found);
            }
            Message::Answered(..) => {}
        }
        Task::none()
    }

    fn find(&mut self) -> Task<Message> {
        self.dismiss();
        let Some(game) = self.game.clone() else { return Task::none() };
        let stop = Stop::default();
        let request = self.request;
        self.state = State::Searching(stop.clone());
        job::once(move || Message::Answered(request, proof::forced_win(&game, &stop)))
    }

    pub fn line(&self) -> Option<&[Action]> {
        if let State::Found(win) = &self.state { Some(&win.line) } else { None }
    }

    /// `None` in a game without stones. Elsewhere it keeps its place, so that the list does not jump.
    pub fn view<'a>(&self, shown: &Game, words: Words) -> Option<Element<'a, Message>> {
        let kind = shown.kind();
        if !kind.facts().has_stones() {
            return None;
        }
        let colour = words.colour(kind, shown.to_move());
        let button = |label| small(Look::Plain, None, label).height(28);
        let (news, dismiss) = match &self.state {
            State::Idle => {
                let find = button(tr!(words, "forced-win-find"))
                    .on_press_if(self.game.is_some(), Message::Find);
                return Some(container(find).padding([4, 6]).into());
            }
            State::Searching(_) => {
                (caption(tr!(words, "forced-win-searching")), tr!(words, "button-cancel"))
            }
            State::NotFound => (
                caption(tr!(words, "forced-win-none", colour = colour)),
                tr!(words, "forced-win-close"),
            ),
            State::Found(win) => {
                let moves = win.line.len().div_ceil(2);
                let news = if moves == 1 {
                    tr!(words, "forced-win-five", colour = colour)
                } else if win.is_by_fours {
                    tr!(words, "forced-win-vcf", colour = colour, moves = moves)
                } else {
                    tr!(words, "forced-win-vct", colour = colour, moves = moves)
                };
                (inked(caption(news), |palette| palette.accent), tr!(words, "forced-win-close"))
            }
        };
        let content = row![button(dismiss).on_press(Message::Dismiss), news.width(Fill)];
        Some(content.spacing(8).padding([4, 6]).align_y(Center).into())
    }
}
