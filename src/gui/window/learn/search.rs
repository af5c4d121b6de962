//! Searching the player's finished games for mistakes, in the background.

use iced::Task;

use crate::{
    engine::Stop,
    gui::job,
    learn::{Learner, OwnMistake},
    rules::Kind,
    runtime::Player,
    study::{OwnGame, Report},
    table::{GameId, Saved},
};

/// Older games say little of what the player gets wrong today.
const LATEST_GAMES: usize = 10;

#[derive(Debug, Clone)]
pub enum Message {
    /// The request, and the share of the work that is done.
    Stepped(u64, f32),
    Found(GameId, Vec<OwnMistake>),
    Ended(u64),
}

#[derive(Default)]
pub struct Search {
    request: u64,
    /// While it runs: the number of games, and the share that is done.
    running: Option<(Stop, usize, f32)>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The latest first.
pub fn unsearched<'a>(kind: Kind, player: &'a Player, learner: &Learner) -> Vec<&'a Saved> {
    let mut games = player.client.saved_games();
    games.retain(|game| {
        let was_played = game.result.is_some() && !game.is_unfinished() && game.moves > 1;
        was_played && game.own_colour.is_some() && game.terms.setup.kind() == kind
    });
    games.sort_by_key(|game| std::cmp::Reverse(game.played_ms));
    games.truncate(LATEST_GAMES);
    games.retain(|game| !learner.has_searched(game.id));
    games
}

impl Search {
    pub fn start(&mut self, games: Vec<&Saved>) -> Task<Message> {
        if self.running.is_some() || games.is_empty() {
            return Task::none();
        }
        let own = |saved: &Saved| OwnGame { saved: saved.clone(), players: Default::default() };
        let games: Vec<OwnGame> = games.into_iter().map(own).collect();
        let stop = Stop::default();
        let request = self.request;
        self.running = Some((stop.clone(), games.len(), 0.0));
        job::streamed(move |send| {
            for (index, game) in games.iter().enumerate() {
                let mut progress = |share: f32| {
                    send(Message::Stepped(request, (index as f32 + share) / games.len() as f32));
                };
                let mut found = Vec::new();
                if let Some((record, colour)) = game.record().zip(game.saved.own_colour) {
                    let limits = Report::usual_limits(&record);
                    let Some(report) = Report::make(&record, limits, &stop, &mut progress) else {
                        return;
                    };
                    found = OwnMistake::all_in(&record, &report, colour);
                }
                send(Message::Found(game.saved.id, found));
            }
            send(Message::Ended(request));
        })
    }

    pub fn stop(&mut self) {
        if let Some((stop, ..)) = self.running.take() {
            stop.raise();
            self.request += 1;
        }
    }

    pub fn update(&mut self, message: Message, learner: &mut Learner) {
        match (message, &mut self.running) {
            (Message::Found(game, found), _) => learner.add_mistakes(game, found),
            (Message::Stepped(request, share), Some((.., done))) if request == self.request => {
                *done = share;
            }
            (Message::Ended(request), _) if request == self.request => self.stop(),
            (Message::Stepped(..) | Message::Ended(_), _) => {}
        }
    }

    /// The game that is being searched, from 1; their number; and the share of the work that is done.
    pub fn state(&self) -> Option<(usize, usize, f32)> {
        let &(_, count, share) = self.running.as_ref()?;
        Some((count.min(1 + (share * count as f32) as usize), count, share))
    }
}
