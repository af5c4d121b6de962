//! Searches, outside the queue of saves and sends: a thread for each game against the computer.

use std::{
    collections::HashMap,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use tokio::sync::mpsc::WeakSender;

use super::Event;
use crate::{
    client::{Input, Question, Think, Thought, Topic},
    computer::{Computer, EngineError, Level, Outside},
    engine::{Engine, Limits, Stop, Task, Time, outside::Running},
    rules::{Action, Game},
    study::book_choices,
    table::{GameId, TimeControl},
};

/// The top level's time when no clock says less.
const TOP_LEVEL: Time = Time { soft: Duration::from_secs(2), hard: Duration::from_secs(4) };
const HINT: Time = Time { soft: Duration::from_millis(500), hard: Duration::from_secs(1) };
/// How long the top level thinks on the player's time. Then it rests, so that a game that is left
/// open costs nothing.
const PONDERING: Duration = Duration::from_secs(20);
/// An outside engine overruns a little, and a move's way to the table takes a moment.
const CLOCK_MARGIN: Duration = Duration::from_millis(200);
/// How often a move that is held back checks whether it is still wanted.
const STOP_CHECK_EVERY: Duration = Duration::from_millis(10);
/// The transposition table of a small engine.
const SMALL_MEBIBYTES: usize = 1;

struct Job {
    question: Question,
    outside: Option<Outside>,
    least_time: Duration,
    stop: Stop,
}

/// What a game's thread keeps from one question to the next.
struct Thinker {
    engine: Engine,
    outside_engine: Running,
    /// The position after the top level's last move and the reply that it expects.
    expected: Option<Game>,
    /// How long that position has been thought about.
    pondered: Duration,
}

#[derive(Debug)]
struct Worker {
    jobs: mpsc::Sender<Job>,
    stop: Stop,
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

#[derive(Debug)]
pub struct Searches {
    /// The outside engines of the settings.
    engines: Vec<Outside>,
    /// A move takes at least this long, so that a person sees it come.
    least_time: Duration,
    /// Makes the built-in engine from a seed.
    new_engine: fn(u64) -> Engine,
    may_ponder: bool,
    workers: HashMap<GameId, Worker>,
    events: WeakSender<Event>,
}

impl Searches {
    pub fn new(events: WeakSender<Event>) -> Self {
        Self {
            engines: Vec::new(),
            least_time: Duration::ZERO,
            new_engine: Engine::beside_a_player,
            may_ponder: true,
            workers: HashMap::new(),
            events,
        }
    }

    pub fn use_small_engine(&mut self) {
        self.new_engine = |seed| Engine::with_table(seed, SMALL_MEBIBYTES).without_endgames();
        self.may_ponder = false;
    }

    pub fn set_engines(&mut self, engines: Vec<Outside>) {
        self.engines = engines;
    }

    pub fn set_least_time(&mut self, least_time: Duration) {
        self.least_time = least_time;
    }

    pub fn handle_command(&mut self, command: Think) {
        match command {
            Think::Dismiss(id) => drop(self.workers.remove(&id)),
            Think::Stop(id) => {
                if let Some(worker) = self.workers.get(&id) {
                    worker.stop.raise();
                }
            }
            Think::Ask(question) => {
                let worker = self.workers.entry(question.subject.id).or_insert_with(|| {
                    Worker::start(self.new_engine, self.may_ponder, self.events.clone())
                });
                std::mem::take(&mut worker.stop).raise();
                let is_named = |engine: &&Outside| {
                    question.subject.topic == Topic::Move(Computer::Outside(engine.name.clone()))
                };
                let outside = self.engines.iter().find(is_named).cloned();
                let stop = worker.stop.clone();
                // The thread ends only once its sender is dropped.
                let _ = worker.jobs.send(Job {
                    question: *question,
                    outside,
                    least_time: self.least_time,
                    stop,
                });
            }
        }
    }
}

impl Worker {
    fn start(new_engine: fn(u64) -> Engine, may_ponder: bool, events: WeakSender<Event>) -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::spawn(move || {
            let mut engine = new_engine(fastrand::u64(..));
            engine.opening_book = Some(book_choices);
            let outside_engine = Running::default();
            let mut thinker =
                Thinker { engine, outside_engine, expected: None, pondered: Duration::ZERO };
            for job in queue.iter().filter(|job| !job.stop.is_raised()) {
                let thought = job.think(&mut thinker).unwrap_or_else(Thought::Failed);
                if !job.stop.is_raised()
                    && let Some(events) = events.upgrade()
                {
                    let _ = events
                        .blocking_send(Event::Input(Input::Thought(job.question.subject, thought)));
                }
                if may_ponder {
                    thinker.ponder(job.stop);
                }
            }
        });
        Self { jobs, stop: Stop::default() }
    }
}

impl Thinker {
    /// Until the next question comes. What it finds stays in the engine's table. It is not taken up
    /// again, as the game may have gone another way by then.
    fn ponder(&mut self, stop: Stop) {
        let Some(game) = self.expected.as_ref().filter(|_| self.pondered.is_zero()) else { return };
        let started = Instant::now();
        let limits = Limits { time: Some(Time::exactly(PONDERING)), ..Limits::default() };
        self.engine.analyse(game, &Task { stop, ..limits.into() }, &mut |_| ());
        self.pondered = started.elapsed();
    }

    fn expect(&mut self, game: &Game, line: &[Action]) {
        self.pondered = Duration::ZERO;
        self.expected = None;
        let mut next = game.clone();
        if let [best, reply, ..] = *line
            && next.play(best).is_ok()
            && next.play(reply).is_ok()
            && next.outcome().is_none()
        {
            self.expected = Some(next);
        }
    }
}

impl Job {
    fn think(&self, thinker: &mut Thinker) -> Result<Thought, EngineError> {
        let Thinker { engine, outside_engine, .. } = thinker;
        let Question { subject, game, moves, .. } = &self.question;
        let started = Instant::now();
        let thought = match &subject.topic {
            &Topic::Draw(seat) => {
                return Ok(Thought::Draw(engine.accepts_draw(game, seat, &self.stop)));
            }
            Topic::Hint => {
                let analysis =
                    engine.analyse(game, &self.task(Some(self.at_most(HINT))), &mut |_| ());
                let best = analysis.lines.into_iter().next();
                return Ok(Thought::Hint(best.map(|line| line.moves).unwrap_or_default()));
            }
            &Topic::Move(Computer::Level(level)) => self.choose(thinker, level),
            // The protocols have no word for an opening's areas and choices, so those are left to ours.
            Topic::Move(Computer::Outside(_)) if game.step().is_some() => {
                self.choose(thinker, Level::TOP)
            }
            Topic::Move(Computer::Outside(_)) => {
                let outside = self.outside.as_ref().ok_or(EngineError::Removed)?;
                let time =
                    self.at_most(Time::exactly(Duration::from_millis(outside.move_ms.into())));
                Thought::Move(outside_engine.play(outside, (game, moves), time.soft, &self.stop)?)
            }
        };
        let least = self
            .share_of_clock()
            .map_or(self.least_time, |share| self.least_time.min(share.soft / 2));
        while started.elapsed() < least && !self.stop.is_raised() {
            thread::sleep(STOP_CHECK_EVERY);
        }
        Ok(thought)
    }

    fn choose(&self, thinker: &mut Thinker, level: Level) -> Thought {
        let game = &self.question.game;
        let mut time =
            if level < Level::TOP { self.share_of_clock() } else { Some(self.at_most(TOP_LEVEL)) };
        if thinker.expected.as_ref() == Some(game) {
            time = time.map(|time| time.after_pondering(thinker.pondered));
        }
        let analysis = thinker.engine.choose(game, level, &self.task(time), &mut |_| ());
        let best = analysis.lines.first().expect("a game that goes on has a legal action");
        thinker.expect(game, if level == Level::TOP { &best.moves } else { &[] });
        let second_look = self.task(time.map(|time| time.divided(4)));
        let may_resign = level.may_resign() && !game.kind().is_quick();
        if may_resign && thinker.engine.is_hopeless(game, best.score, &second_look) {
            Thought::HopelessMove(best.moves[0])
        } else {
            Thought::Move(best.moves[0])
        }
    }

    fn task(&self, time: Option<Time>) -> Task {
        Task { stop: self.stop.clone(), ..Limits { time, ..Limits::default() }.into() }
    }

    fn at_most(&self, time: Time) -> Time {
        match self.share_of_clock() {
            Some(share) => Time::min(time, share),
            None => time,
        }
    }

    fn share_of_clock(&self) -> Option<Time> {
        let (control, left) = self.question.clock?;
        let left = left.saturating_sub(CLOCK_MARGIN);
        Some(match control {
            TimeControl::Increment { seconds, .. } => {
                Time::share(left, Duration::from_secs(seconds.into()), None)
            }
            TimeControl::EachMove { .. } => Time::share(left, Duration::ZERO, Some(2)),
            TimeControl::Limited { seconds, .. } => {
                let for_move = Duration::from_secs(seconds.into()).saturating_sub(CLOCK_MARGIN);
                Time::share(left, Duration::ZERO, None).min(Time::share(
                    for_move,
                    Duration::ZERO,
                    Some(2),
                ))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Kind;

    #[test]
    fn pondering_is_on_the_expected_position_and_ends_when_told() {
        let mut thinker = Thinker {
            engine: Engine::with_table(0, SMALL_MEBIBYTES),
            outside_engine: Running::default(),
            expected: None,
            pondered: Duration::ZERO,
        };
        let mut game = Game::new(&Kind::Xiangqi.usual_setup());
        let line = ["h2e2", "h9g7"].map(|word| word.parse().unwrap());
        thinker.expect(&game, &line[..1]);
        // With nothing expected it returns at once, though nobody stops it.
        thinker.ponder(Stop::default());
        assert_eq!(thinker.pondered, Duration::ZERO);

        thinker.expect(&game, &line);
        let stop = Stop::default();
        stop.raise();
        thinker.ponder(stop);
        for action in line {
            game.play(action).unwrap();
        }
        assert_eq!(thinker.expected, Some(game));
        let pondered = thinker.pondered;
        assert!(Duration::ZERO < pondered && pondered < PONDERING);
        thinker.ponder(Stop::default());
        assert_eq!(thinker.pondered, pondered);
        assert_eq!(TOP_LEVEL.after_pondering(PONDERING).soft, TOP_LEVEL.soft / 4);
    }
}
