//! Playing in a terminal: lines in, notices out, until the player quits.

mod obey;

use std::{io::IsTerminal, pin::pin};

use serde_json::json;
use tokio::time::{MissedTickBehavior, interval};

use super::{
    Exit, json,
    line::{self, Line},
    prose, say, warn,
};
use crate::{
    client::{Command, Input, Notice, Progress, TICK},
    net::Socket,
    rules::Notation,
    runtime::{Event, Events, Launch, Player, interrupted},
    table::{Id, Presence, Terms, View},
    text::{Words, tr},
};

/// How a session begins.
pub enum Opening {
    Here(Terms),
    Invite(Command),
    Listen { accept: bool },
}

struct Session {
    player: Player,
    words: Words,
    notation: Option<Notation>,
    as_json: bool,
    /// A person is typing, so a line that comes too early is refused instead of waiting.
    is_typed: bool,
    accepts_all: bool,
    /// The game that lines apply to.
    current: Option<Id>,
    /// The line that waits for its moment.
    waiting: Option<Line>,
    previous: Option<Line>,
    progress: Option<Progress>,
    /// Set once we are leaving.
    exit: Option<Result<(), Exit>>,
}

pub fn run(launch: &Launch, opening: Opening, words: Words, as_json: bool) -> Result<(), Exit> {
    let tokio = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    let tokio = tokio.map_err(|error| Exit::Failed(tr!(words, "port-other", cause = error)))?;
    let exit = tokio.block_on(async {
        let interrupt = interrupted();
        let (mut session, events) = Session::open(launch, &opening, words, as_json)?;
        match opening {
            Opening::Here(terms) => session.command(Command::PlayHere(terms)),
            Opening::Invite(invitation) => session.command(invitation),
            Opening::Listen { .. } => {}
        }
        session.play(events, interrupt).await
    });
    // A name look-up that is still under way must not hold up the exit.
    tokio.shutdown_background();
    exit
}

impl Session {
    fn open(
        launch: &Launch,
        opening: &Opening,
        words: Words,
        as_json: bool,
    ) -> Result<(Self, Events), Exit> {
        if let Some(problem) = &launch.problem {
            warn(words.settings_problem(problem));
        }
        let started = launch.claim().and_then(|claim| {
            let socket = (!matches!(opening, Opening::Here(_))).then(|| launch.bind());
            launch.start(claim, socket.transpose()?)
        });
        let (player, events) = started.map_err(|error| Exit::Failed(words.launch_error(&error)))?;
        if player.claim.number > 1 {
            warn(tr!(words, "second-notice", name = player.name));
        }
        if let Some(local) = player.local {
            if let Some(wanted) = launch.port_missed(&player) {
                warn(tr!(words, "port-moved", wanted = wanted, port = local.port()));
            }
            let address = Socket::reachable_at(local)[0];
            if as_json {
                say(json!({ "event": "listening", "port": local.port(), "address": address }));
            } else if matches!(opening, Opening::Listen { .. }) {
                say(tr!(words, "term-listening", name = player.name, address = address));
            }
        }
        let session = Self {
            player,
            words,
            notation: launch.settings.settings().notation,
            as_json,
            is_typed: std::io::stdin().is_terminal(),
            accepts_all: matches!(opening, Opening::Listen { accept: true }),
            current: None,
            waiting: None,
            previous: None,
            progress: None,
            exit: None,
        };
        Ok((session, events))
    }

    async fn play(
        mut self,
        mut events: Events,
        interrupt: impl Future<Output = ()>,
    ) -> Result<(), Exit> {
        let mut interrupt = pin!(interrupt);
        let mut lines = line::read_stdin();
        let mut input_ended = false;
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while self.exit.is_none() {
            tokio::select! {
                () = &mut interrupt => self.leave(Ok(())),
                Some(Event::Input(input)) = events.recv() => self.update(input),
                _ = ticks.tick(), if self.player.client.needs_ticks() => self.update(Input::Tick),
                line = lines.recv(), if self.waiting.is_none() && !input_ended => {
                    input_ended = line.is_none();
                    self.waiting = line;
                }
            }
            self.accept_unasked();
            self.obey_waiting_line();
            if input_ended && self.has_nothing_to_wait_for() {
                self.leave(Ok(()));
            }
        }
        self.player.update(Input::Command(Command::Quit));
        while events.recv().await.is_some_and(|event| !matches!(event, Event::Stopped)) {}
        self.exit.unwrap_or(Ok(()))
    }

    fn leave(&mut self, exit: Result<(), Exit>) {
        self.exit.get_or_insert(exit);
    }

    fn view(&self) -> Option<View<'_>> {
        self.player.client.view(self.current?)
    }

    fn is_playing(&self) -> bool {
        self.view().is_some_and(|view| !view.is_over())
    }

    /// With no more input: our moves have arrived, and the game is over or needs another from us.
    fn has_nothing_to_wait_for(&self) -> bool {
        self.view().is_some_and(|view| {
            let stuck = view.opponent.is_some_and(|it| it.rift.is_some());
            let delivered =
                view.opponent.is_none_or(|it| it.up_to_date || it.presence == Presence::Left);
            stuck || (delivered && (view.is_over() || view.is_our_turn()))
        })
    }

    /// `--accept` takes one invitation at a time, and never during a game.
    fn accept_unasked(&mut self) {
        let client = &self.player.client;
        let is_free =
            self.accepts_all && !self.is_playing() && client.incoming().all(|it| !it.accepted);
        let first = client.incoming().next().map(|it| it.id);
        if let Some(id) = first.filter(|_| is_free) {
            self.command(Command::Accept(id));
        }
    }

    fn command(&mut self, command: Command) {
        self.update(Input::Command(command));
    }

    fn update(&mut self, input: Input) {
        for notice in self.player.update(input) {
            self.report(&notice);
        }
        let sent = self.player.client.outgoing().next().map(|(it, progress)| (it.to(), progress));
        let before = std::mem::replace(&mut self.progress, sent.as_ref().map(|it| it.1));
        if let Some((to, progress)) = sent.filter(|_| before != self.progress && !self.as_json) {
            say(self.words.progress(&to, progress));
        }
    }

    fn report(&mut self, notice: &Notice) {
        let (client, words) = (&self.player.client, self.words);
        let is_fatal = matches!(notice, Notice::InvitationFailed { .. }) && self.current.is_none();
        if self.as_json {
            json::event(notice, client, words).into_iter().for_each(say);
        } else if !is_fatal {
            prose::tell(notice, client, words, self.notation).into_iter().for_each(say);
        }
        match notice {
            Notice::InvitationFailed { to, failure } if is_fatal => {
                self.leave(Err(Exit::Failed(words.failure(to, *failure))));
            }
            Notice::Invited(_) if !self.as_json && (!self.accepts_all || self.is_playing()) => {
                say(tr!(words, "term-answer"));
            }
            &Notice::Started(id) => self.current = Some(id),
            _ => {}
        }
    }

    /// Turns down a line. The game goes on.
    fn refuse(&self, code: &str, message: &str) {
        if self.as_json { say(json::error(code, message)) } else { say(message) }
    }
}
