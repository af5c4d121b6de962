//! Choosing moves: a search for each game, the levels, and the engine protocols in both directions.

pub mod bench;
mod budget;
mod draw;
pub mod gomoku;
mod level;
mod memory;
pub mod network;
pub mod outside;
mod root;
mod score;
pub mod serve;
mod tictactoe;
pub mod vector;
pub mod wire;
pub mod xiangqi;

#[cfg(test)]
mod tests;

pub use budget::{Limits, Stop, Time};
pub use score::Score;

use std::time::Duration;

use fastrand::Rng;

use self::{
    budget::Budget,
    level::Manner,
    memory::Memory,
    root::{Candidate, deepen},
};
use crate::{
    computer::Level,
    rules::{Action, Game},
};

/// What a search has found so far.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Analysis {
    pub depth: u8,
    pub nodes: u64,
    pub time: Duration,
    /// The best first. Empty only when there is no move.
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// For the player who acts.
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Action>,
}

impl Analysis {
    pub fn best(&self) -> Option<Action> {
        Some(self.lines.first()?.moves[0])
    }

    pub fn score(&self) -> Option<Score> {
        Some(self.lines.first()?.score)
    }

    pub fn nodes_a_second(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}

/// What any engine thinks of a position. An outside one may give no score, or no moves yet.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Advice {
    pub depth: u8,
    pub lines: Vec<(Option<Score>, Vec<Action>)>,
}

impl Advice {
    pub const LINES: usize = 3;
}

impl From<&Analysis> for Advice {
    fn from(analysis: &Analysis) -> Self {
        let lines = analysis.lines.iter().map(|it| (Some(it.score), it.moves.clone()));
        Self { depth: analysis.depth, lines: lines.collect() }
    }
}

/// What one search is asked for.
#[derive(Debug, Clone, Default)]
pub struct Task {
    pub limits: Limits,
    /// How many of the best lines are wanted. 0 counts as 1.
    pub lines: usize,
    /// Moves that are left out, unless there are no others.
    pub banned: Vec<Action>,
    pub stop: Stop,
}

impl From<Limits> for Task {
    fn from(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

type Report<'a> = &'a mut dyn FnMut(&Analysis);

/// The built-in engine. It remembers its findings from one move to the next.
pub struct Engine {
    memory: Memory,
    /// One for each thread that has searched.
    habits: Vec<Habits>,
    pub threads: usize,
    pub vectors: vector::Path,
    rng: Rng,
}

/// What one thread has learnt about moves. It is made when first needed, as it is large.
#[derive(Default)]
struct Habits(Option<xiangqi::History>);

impl Engine {
    pub const MOST_THREADS: usize = 64;
    /// More would gain little, and make a laptop loud.
    const MOST_THREADS_UNASKED: usize = 4;

    pub fn new(seed: u64) -> Self {
        Self {
            memory: Memory::default(),
            habits: Vec::new(),
            threads: 1,
            vectors: vector::Path::best(),
            rng: Rng::with_seed(seed),
        }
    }

    /// On all cores but one, which is left to the window and the links.
    pub fn beside_a_player(seed: u64) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: (cores - 1).clamp(1, Self::MOST_THREADS_UNASKED), ..Self::new(seed) }
    }

    /// Leaves it as a new engine would be.
    pub fn forget(&mut self) {
        self.memory.clear();
        self.habits.clear();
    }

    /// The best lines at full strength. The same nodes give the same answer.
    pub fn analyse(&mut self, game: &Game, task: &Task, report: Report) -> Analysis {
        self.think(game, task, Manner::EXACT, &mut Rng::with_seed(0), report)
    }

    /// The move that this level plays, as the first line.
    pub fn choose(&mut self, game: &Game, level: Level, task: &Task, report: Report) -> Analysis {
        let manner = Manner::of(level, game, &mut self.rng);
        let rng = &mut self.rng.fork();
        if level == Level::TOP {
            return self.think(game, task, manner, rng, report);
        }
        // A lower level starts each move afresh, on one thread, so that it is the same anywhere.
        let searcher = Searcher { game, memory: &Memory::with_mebibytes(1), vectors: self.vectors };
        searcher.think(&mut [Habits::default()], task, manner, rng, report)
    }

    fn think(
        &mut self,
        game: &Game,
        task: &Task,
        manner: Manner,
        rng: &mut Rng,
        report: Report,
    ) -> Analysis {
        // Helpers would make a search that is bounded by nodes differ from run to run.
        let threads = if task.limits.nodes.is_some() { 1 } else { self.threads.max(1) };
        self.habits.resize_with(threads, Habits::default);
        Searcher { game, memory: &self.memory, vectors: self.vectors }.think(
            &mut self.habits,
            task,
            manner,
            rng,
            report,
        )
    }
}

struct Searcher<'a> {
    game: &'a Game,
    memory: &'a Memory,
    vectors: vector::Path,
}

impl Searcher<'_> {
    fn think(
        &self,
        threads: &mut [Habits],
        task: &Task,
        manner: Manner,
        rng: &mut Rng,
        report: Report,
    ) -> Analysis {
        self.memory.begin_search();
        let task = Task { limits: task.limits.and(manner.limits), ..task.clone() };
        let mut likings = rng.fork();
        let mut weigh = |moves: &[Action], task: &Task, report: Report| {
            let candidate = |&action| Candidate::new(action, manner.liking(&mut likings));
            self.search(threads, moves.iter().map(candidate).collect(), task, report)
        };
        if let Game::Gomoku(game) = self.game
            && let Some(decision) = gomoku::opening::decide(game, &task, rng, &mut weigh)
        {
            report(&decision);
            return decision;
        }
        let moves = match self.game {
            Game::Xiangqi(game) => xiangqi::moves_to_weigh(game),
            Game::Gomoku(game) => gomoku::moves_to_weigh(game, &self.game.legal()),
            Game::TicTacToe(_) => self.game.legal(),
        };
        let allowed: Vec<_> =
            moves.iter().copied().filter(|it| !task.banned.contains(it)).collect();
        weigh(if allowed.is_empty() { &moves } else { &allowed }, &task, report)
    }

    /// Lazy SMP: the other threads search the same position, and help only through the memory.
    fn search(
        &self,
        threads: &mut [Habits],
        candidates: Vec<Candidate>,
        task: &Task,
        report: Report,
    ) -> Analysis {
        let Some((own, helpers)) = threads.split_first_mut().filter(|_| !candidates.is_empty())
        else {
            return Analysis::default();
        };
        let helping = Task::default();
        std::thread::scope(|scope| {
            for habits in helpers {
                let (candidates, helping) = (candidates.clone(), &helping);
                // A thread that the system refuses only makes the search slower.
                let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                    self.search_alone(habits, candidates, helping, &mut |_| ())
                });
            }
            let _dismissal = Dismissal(&helping.stop);
            self.search_alone(own, candidates, task, report)
        })
    }

    fn search_alone(
        &self,
        habits: &mut Habits,
        moves: Vec<Candidate>,
        task: &Task,
        report: Report,
    ) -> Analysis {
        let (budget, lines) = (Budget::new(task.limits, task.stop.clone()), task.lines);
        match self.game {
            Game::Xiangqi(game) => {
                let history = habits.0.get_or_insert_default();
                let mut search =
                    xiangqi::Search::new(game, self.memory, history, budget, self.vectors);
                deepen(&mut search, moves, lines, report)
            }
            Game::Gomoku(game) => {
                let mut search = gomoku::Search::new(game, self.memory, budget, self.vectors);
                deepen(&mut search, moves, lines, report)
            }
            Game::TicTacToe(_) => {
                deepen(&mut tictactoe::Search::new(self.game, budget), moves, lines, report)
            }
        }
    }
}

/// Stops the helpers however the main search ends, as nothing else would.
struct Dismissal<'a>(&'a Stop);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}

/// A position key's part for the `index`th piece and place: SplitMix64's output function.
const fn scramble(index: u64) -> u64 {
    let bits = index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
