//! Live analysis of one position at a time, on a thread of its own.

use std::{sync::mpsc, thread, time::Duration};

use crate::{
    computer::{EngineError, Outside},
    engine::{Advice, Engine, Limits, Score, Stop, Task, Time, outside::Running},
    rules::{Action, Colour, Game, Move, Verdict},
};

/// Then it rests, so that a window left open costs nothing.
const ANALYSIS_TIME: Duration = Duration::from_secs(20);
/// A Gomocup engine names its move only when it is done.
const GOMOCUP_ANALYSIS_TIME: Duration = Duration::from_secs(3);
/// In plies: enough for a win in ten moves.
pub(super) const LONGEST_LINE: usize = 20;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Opinion {
    pub depth: u8,
    /// The best first.
    pub lines: Vec<Variation>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variation {
    /// For the first colour.
    pub score: Option<Score>,
    pub moves: Vec<Move>,
}

impl Variation {
    /// From a score for the side to move, and as many of the moves as are legal.
    pub(super) fn new(game: &Game, score: Option<Score>, actions: &[Action]) -> Self {
        let score = score
            .map(|score| if game.to_move() == Colour::First { score } else { score.reversed() });
        let mut game = game.clone();
        let moves =
            actions.iter().take(LONGEST_LINE).map_while(|&action| game.play_on(action).ok());
        Self { score, moves: moves.collect() }
    }
}

impl Opinion {
    fn new(game: &Game, advice: &Advice) -> Self {
        let lines =
            advice.lines.iter().map(|(score, actions)| Variation::new(game, *score, actions));
        Self { depth: advice.depth, lines: lines.collect() }
    }

    /// The score of a position in which no move is left, for the first colour.
    pub fn of_ending(game: &Game) -> Option<Score> {
        let can_move =
            matches!(game, Game::Xiangqi(game) if game.position().legal_moves().next().is_some());
        if can_move {
            return None;
        }
        game.outcome().map(|outcome| match outcome.verdict {
            Verdict::Win(Colour::First) => Score::Wins(0),
            Verdict::Win(Colour::Second) => Score::Loses(0),
            Verdict::Draw | Verdict::NoResult => Score::Points(0),
        })
    }
}

struct Job {
    game: Game,
    outside: Option<Outside>,
    stop: Stop,
    on_opinion: Box<dyn Fn(Result<Opinion, EngineError>) + Send>,
}

/// Dropping it ends its thread, and any outside engine.
#[derive(Debug)]
pub struct Analyst {
    jobs: mpsc::Sender<Job>,
    stop: Stop,
}

impl Analyst {
    pub fn start() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        thread::spawn(move || {
            let mut engine = Engine::beside_a_player(0);
            let mut outside_engine = Running::default();
            for job in queue {
                if !job.stop.is_raised() {
                    job.run(&mut engine, &mut outside_engine);
                }
            }
        });
        Self { jobs, stop: Stop::default() }
    }

    /// Leaves whatever it was thinking about. `on_opinion` is dropped when it has no more to say.
    pub fn ask(
        &mut self,
        game: &Game,
        outside: Option<Outside>,
        on_opinion: impl Fn(Result<Opinion, EngineError>) + Send + 'static,
    ) {
        std::mem::take(&mut self.stop).raise();
        let job = Job {
            game: game.clone(),
            outside,
            stop: self.stop.clone(),
            on_opinion: Box::new(on_opinion),
        };
        // The thread ends only once its sender is dropped.
        let _ = self.jobs.send(job);
    }
}

impl Drop for Analyst {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

impl Job {
    fn run(self, engine: &mut Engine, outside_engine: &mut Running) {
        let Self { game, outside, stop, on_opinion } = self;
        let mut report = |advice: &Advice| on_opinion(Ok(Opinion::new(&game, advice)));
        if game.is_diagram() {
            on_opinion(Ok(Opinion { depth: 0, lines: vec![Variation::new(&game, None, &[])] }));
        } else if let Some(score) = Opinion::of_ending(&game) {
            let ending = Variation { score: Some(score), moves: Vec::new() };
            on_opinion(Ok(Opinion { depth: 0, lines: vec![ending] }));
        } else if let Some(outside) = outside {
            let time = if game.grid().is_some() { GOMOCUP_ANALYSIS_TIME } else { ANALYSIS_TIME };
            if let Err(error) = outside_engine.analyse(&outside, &game, time, &stop, &mut report)
                && !stop.is_raised()
            {
                on_opinion(Err(error));
            }
        } else {
            let limits = Limits { time: Some(Time::exactly(ANALYSIS_TIME)), ..Limits::default() };
            let task = Task { limits, lines: Advice::LINES, banned: Vec::new(), stop };
            engine.analyse(&game, &task, &mut |analysis| report(&analysis.into()));
        }
    }
}
