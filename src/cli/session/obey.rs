//! What each line does, and when. A piped line waits for its moment; a typed one is answered at once.

use serde_json::json;

use super::Session;
use crate::{
    cli::{line::Line, prose, say},
    client::{Command, Request},
    table::Refusal,
    text::tr,
};

impl Session {
    pub(super) fn obey_waiting_line(&mut self) {
        let is_due = self.waiting.as_ref().is_some_and(|line| self.is_typed || self.is_due(line));
        if let Some(line) = self.waiting.take_if(|_| is_due && self.exit.is_none()) {
            self.obey(&line);
            self.previous = Some(line);
        }
    }

    fn is_due(&self, line: &Line) -> bool {
        let client = &self.player.client;
        // A line after `accept` is for the game that is about to start.
        let view = self.view().filter(|_| client.incoming().all(|it| !it.accepted));
        match line {
            Line::Move(_) => view.is_some_and(|view| {
                view.is_our_turn()
                    || view.is_over()
                    || view.opponent.is_some_and(|it| it.rift.is_some())
            }),
            Line::Resign | Line::Board => view.is_some(),
            Line::Accept | Line::Decline => {
                let is_alone = view.is_some_and(|view| view.opponent.is_none());
                is_alone || client.incoming().any(|it| !it.accepted)
            }
            Line::Help | Line::Quit => true,
        }
    }

    fn obey(&mut self, line: &Line) {
        let words = self.words;
        match line {
            Line::Move(text) => self.play_move(text),
            Line::Accept => self.answer(Command::Accept),
            Line::Decline => self.answer(Command::Decline),
            Line::Resign if self.must_confirm(line) => say(tr!(words, "term-confirm-resign")),
            Line::Resign => self.request(Request::Resign),
            Line::Board => match self.view() {
                Some(view) => self.inform("board", &prose::position(&view, words)),
                None => self.refuse_without_game(),
            },
            Line::Help => self.inform("help", &tr!(words, "term-help")),
            Line::Quit => self.leave(Ok(())),
        }
    }

    fn must_confirm(&self, line: &Line) -> bool {
        self.is_typed && !self.as_json && self.is_playing() && self.previous.as_ref() != Some(line)
    }

    fn play_move(&mut self, text: &str) {
        let Some(view) = self.view() else { return self.refuse_without_game() };
        let game = view.table.game();
        let refusal = match game.read(text) {
            Ok(action) => return self.request(Request::Play(action)),
            Err(refusal @ crate::rules::Refusal::Unreadable) => refusal.into(),
            // Notation is read for the side to move, so other complaints would mislead.
            Err(_) if view.is_over() => Refusal::GAME_OVER,
            Err(_) if !view.is_our_turn() => Refusal::NotYourTurn,
            Err(refusal) => refusal.into(),
        };
        self.refuse(refusal.into(), &self.words.refusal(game.kind(), refusal));
    }

    fn answer(&mut self, command: fn(crate::table::Id) -> Command) {
        let oldest = self.player.client.incoming().find(|it| !it.accepted).map(|it| it.id);
        match oldest {
            Some(id) => self.command(command(id)),
            None => self.refuse("nothing_to_answer", &tr!(self.words, "term-nothing-to-answer")),
        }
    }

    fn request(&mut self, request: Request) {
        match self.current {
            Some(id) => self.command(Command::Table(id, request)),
            None => self.refuse_without_game(),
        }
    }

    fn refuse_without_game(&self) {
        self.refuse("no_game", &tr!(self.words, "term-no-game"));
    }

    fn inform(&self, event: &str, text: &str) {
        if self.as_json {
            say(json!({ "event": event, "text": anstream::adapter::strip_str(text).to_string() }));
        } else {
            say(text);
        }
    }
}
