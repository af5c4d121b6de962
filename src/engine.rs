//! Choosing moves: a search for each game, the levels, and the engine protocols in both directions.

pub mod bench;
mod budget;
mod draw;
mod forcing;
pub mod gomoku;
mod known;
mod level;
pub mod network;
pub mod outside;
pub mod proof;
#[cfg(any(test, feature = "internals"))]
pub mod quick;
mod resignation;
mod root;
mod score;
pub mod serve;
mod tictactoe;
mod transposition;
pub mod vector;
pub mod wire;
pub mod xiangqi;

#[cfg(test)]
mod tests;

pub use budget::{Limits, Stop, Time};
pub use score::{BookResult, Score};

use std::time::{Duration, Instant};

use fastrand::Rng;

use self::{
    budget::Budget,
    draw::DrawPolicy,
    known::KnownResults,
    level::{Impression, Levels, Strength},
    root::Candidate,
    transposition::TranspositionTable,
    wire::WireGame,
    xiangqi::endgame::{Endgames, Ending},
};
use crate::{
    computer::Level,
    rules::{Action, Colour, Game, Seat},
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

    /// Whether it looked deeper, and forgets no win that the other has shown.
    fn is_surer_than(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|found| found.score().map_or(0, Score::value));
        if score::is_won(own.max(others)) { own > others } else { self.depth > other.depth }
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
        let lines = analysis.lines.iter().map(|line| (Some(line.score), line.moves.clone()));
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
/// Searches just these moves.
type SearchMoves<'a> = &'a mut dyn FnMut(&[Action], &Task, Report) -> Analysis;

/// All that the engine needs to know of one game, in one position. Each game's file implements it.
/// No method has a default, so a new game cannot inherit another's answer.
trait GameEngine: Sync {
    /// The moves that are worth searching.
    fn root_moves(&self) -> Vec<Action>;
    /// The action in an opening protocol. `None` where the best move is simply the one to play.
    fn opening_decision(&self, task: &Task, rng: &mut Rng, search: SearchMoves)
    -> Option<Analysis>;
    /// Searches on one thread. There must be a candidate.
    fn search(
        &self,
        context: SearchContext,
        candidates: Vec<Candidate>,
        report: Report,
    ) -> Analysis;
    /// The ways in which an endgame table may speak for the position, the best first.
    fn endings(&self) -> Vec<Ending>;
    fn levels(&self) -> &'static Levels;
    /// How the root moves strike a person. One that is left out makes no impression.
    fn impressions(&self) -> Vec<(Action, Impression)>;
    /// Whether the side to move has too little left to hold the game, however it is placed.
    fn is_outnumbered(&self) -> bool;
    /// Whether the top level still picks among near-equal moves, so that games differ.
    fn varies_top_level(&self) -> bool;
    /// How the player of `colour` answers an offer of a draw, when no result is proven.
    fn draw_policy(&self, colour: Colour) -> DrawPolicy;
    /// The game as other programs are told of it. `None` if no protocol has it.
    fn wire_game(&self) -> Option<WireGame<'_>>;
    /// The moves to each position that the benchmark searches.
    fn bench_openings(&self) -> &'static [&'static str];
}

/// The one place that lists the games.
fn engine_for(game: &Game) -> Box<dyn GameEngine + '_> {
    match game {
        Game::Xiangqi(xiangqi) => Box::new(xiangqi::XiangqiEngine::new(xiangqi)),
        Game::Gomoku(gomoku) => Box::new(gomoku::GomokuEngine::new(game, gomoku)),
        Game::TicTacToe(_) => Box::new(tictactoe::TicTacToeEngine::new(game)),
    }
}

/// What one thread searches with.
struct SearchContext<'a> {
    table: &'a TranspositionTable,
    thread: &'a mut ThreadState,
    budget: Budget,
    vectors: vector::Path,
    /// How many of the best lines are wanted.
    lines: usize,
}

/// The moves for a position, each with how often it should be chosen beside the others.
pub type OpeningBook = fn(&Game) -> Vec<(Action, u32)>;

/// The built-in engine. It remembers its findings from one move to the next.
pub struct Engine {
    table: TranspositionTable,
    /// One for each thread that has searched.
    thread_states: Vec<ThreadState>,
    endgames: Endgames,
    solves_endings: bool,
    /// The top level plays from it, for as long as it has moves.
    pub opening_book: Option<OpeningBook>,
    pub threads: usize,
    pub vectors: vector::Path,
    rng: Rng,
}

/// What one thread keeps from search to search.
#[derive(Default)]
struct ThreadState {
    /// Made when first needed, as it is large.
    xiangqi_history: Option<xiangqi::History>,
}

impl Engine {
    pub const MOST_THREADS: usize = 64;
    /// More would gain little, and make a laptop loud.
    const MOST_THREADS_UNASKED: usize = 4;
    /// A search with this much time says what it thinks before it turns to solving an ending.
    const LONG_SEARCH: Duration = Duration::from_secs(5);
    const FIRST_LOOK_NODES: u64 = 100_000;

    pub fn new(seed: u64) -> Self {
        Self::with_table(seed, TranspositionTable::USUAL_MEBIBYTES)
    }

    /// A small table serves a short search as well, and is sooner made.
    pub fn with_table(seed: u64, mebibytes: usize) -> Self {
        Self {
            table: TranspositionTable::with_mebibytes(mebibytes),
            thread_states: Vec::new(),
            endgames: Endgames::default(),
            solves_endings: true,
            opening_book: None,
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

    /// For one engine of many, which must not take the memory that endgame tables do.
    pub fn without_endgames(self) -> Self {
        Self { solves_endings: false, ..self }
    }

    /// For one short search in under 2 MiB.
    pub fn compact() -> Self {
        let thread = ThreadState { xiangqi_history: Some(xiangqi::History::compact()) };
        Self { thread_states: vec![thread], ..Self::with_table(0, 1) }
    }

    /// Leaves its searches as a new engine's would be. The endings stay solved.
    pub fn forget(&mut self) {
        self.table.clear();
        self.thread_states.clear();
    }

    /// The best lines at full strength. The same nodes give the same answer.
    pub fn analyse(&mut self, game: &Game, task: &Task, report: Report) -> Analysis {
        self.think(game, task, Strength::EXACT, &mut Rng::with_seed(0), report)
    }

    /// Whether the player in `seat` should agree to a draw.
    pub fn accepts_draw(&mut self, game: &Game, seat: Seat, stop: &Stop) -> bool {
        let limits = Limits { nodes: Some(draw::NODES), ..Limits::default() };
        let task = Task { stop: stop.clone(), ..limits.into() };
        let Some(mut score) = self.analyse(game, &task, &mut |_| ()).score() else { return true };
        // Until the colours are settled, a lead belongs to nobody.
        if game.step().is_some() {
            return false;
        }
        if let Score::Points(_) = score {
            let known = self.known_results(game, &task, Some(draw::SOLVING_TIME), &mut |_| ());
            score = known.best().map_or(score, Score::Book);
        }
        let lead = if game.to_act() == seat { score } else { score.reversed() };
        engine_for(game).draw_policy(game.colour_of(seat)).accepts(lead)
    }

    /// Whether the side to move has nothing left to play for, with no mate yet at hand. `guess` is
    /// its score by any search, and spares a second one in a game that is plainly open.
    pub fn is_hopeless(&mut self, game: &Game, guess: Score, task: &Task) -> bool {
        let is_outnumbered = engine_for(game).is_outnumbered();
        if game.step().is_some() || !resignation::is_hopeless(guess, is_outnumbered) {
            return false;
        }
        let limits = Limits { nodes: Some(resignation::NODES), ..task.limits };
        let score = self.analyse(game, &Task { limits, ..task.clone() }, &mut |_| ()).score();
        score.is_some_and(|score| resignation::is_hopeless(score, is_outnumbered))
    }

    /// The move that this level plays, as the first line.
    pub fn choose(&mut self, game: &Game, level: Level, task: &Task, report: Report) -> Analysis {
        let game_engine = engine_for(game);
        let strength = Strength::of(level, &*game_engine, &mut self.rng);
        let rng = &mut self.rng.fork();
        if level == Level::TOP {
            if let Some(action) = self.book_move(game, task) {
                let line = Line { score: Score::Points(0), moves: vec![action] };
                return Analysis { lines: vec![line], ..Analysis::default() };
            }
            return self.think(game, task, strength, rng, report);
        }
        // A lower level starts each move afresh, on one thread, so that it is the same anywhere.
        let table = TranspositionTable::with_mebibytes(1);
        let known = &KnownResults::default();
        let searcher =
            Searcher { game: &*game_engine, table: &table, known, vectors: self.vectors };
        searcher.think(&mut [ThreadState::default()], task, strength, rng, report)
    }

    fn book_move(&mut self, game: &Game, task: &Task) -> Option<Action> {
        let mut moves = self.opening_book?(game);
        let allowed = engine_for(game).root_moves();
        moves.retain(|(action, _)| allowed.contains(action) && !task.banned.contains(action));
        let total: u32 = moves.iter().map(|&(_, weight)| weight).sum();
        let mut draw = self.rng.u32(0..total.max(1));
        for (action, weight) in moves {
            if draw < weight {
                return Some(action);
            }
            draw -= weight;
        }
        None
    }

    /// Solves the position's ending for `time` at most, if it is small enough for that to be of use.
    fn known_results(
        &mut self,
        game: &Game,
        task: &Task,
        time: Option<Duration>,
        report: Report,
    ) -> KnownResults {
        let endings = if self.solves_endings { engine_for(game).endings() } else { Vec::new() };
        let Some(ending) = known::within_reach(&self.endgames, endings, time) else {
            return KnownResults::default();
        };
        if !self.endgames.tables.knows(ending.counts()) {
            if time.is_none_or(|time| time >= Self::LONG_SEARCH) {
                let limits = Limits { nodes: Some(Self::FIRST_LOOK_NODES), ..task.limits };
                self.analyse(game, &Task { limits, ..task.clone() }, report);
            }
            known::solve(&mut self.endgames, &ending, time, &task.stop);
        }
        KnownResults::of(&self.endgames, &ending)
    }

    fn think(
        &mut self,
        game: &Game,
        task: &Task,
        strength: Strength,
        rng: &mut Rng,
        report: Report,
    ) -> Analysis {
        let started = Instant::now();
        let mut task = task.clone();
        let mut known = KnownResults::default();
        // What is solved depends on the searches before, so one that must repeat goes without.
        if task.limits.nodes.is_none() && task.limits.depth.is_none() {
            let mut first_look = None;
            let time = task.limits.time.map(Time::for_solving);
            known = self.known_results(game, &task, time, &mut |analysis| {
                report(analysis);
                first_look = Some(analysis.clone());
            });
            if let Some(analysis) = first_look.filter(|_| task.stop.is_raised()) {
                return analysis;
            }
            task.limits.time = task.limits.time.map(|time| time.less(started.elapsed()));
        }
        // Helpers would make a search that is bounded by nodes differ from run to run.
        let threads = if task.limits.nodes.is_some() { 1 } else { self.threads.max(1) };
        self.thread_states.resize_with(threads, ThreadState::default);
        let game_engine = engine_for(game);
        let known = &known;
        let searcher =
            Searcher { game: &*game_engine, table: &self.table, known, vectors: self.vectors };
        let report = &mut |analysis: &Analysis| report(&known.correct(analysis.clone()));
        known.correct(searcher.think(&mut self.thread_states, &task, strength, rng, report))
    }
}

/// One search of one position, on any number of threads.
struct Searcher<'a> {
    game: &'a dyn GameEngine,
    table: &'a TranspositionTable,
    known: &'a KnownResults,
    vectors: vector::Path,
}

impl Searcher<'_> {
    fn think(
        &self,
        threads: &mut [ThreadState],
        task: &Task,
        strength: Strength,
        rng: &mut Rng,
        report: Report,
    ) -> Analysis {
        self.table.begin_search();
        let task = Task { limits: task.limits.and(strength.limits), ..task.clone() };
        let mut bias_rng = rng.fork();
        let mut search_moves = |moves: &[Action], task: &Task, report: Report| {
            let candidate = |&action| {
                Candidate::new(
                    action,
                    strength.bias(action, &mut bias_rng) + self.known.bias(action),
                )
            };
            self.search(threads, moves.iter().map(candidate).collect(), task, report)
        };
        if let Some(decision) = self.game.opening_decision(&task, rng, &mut search_moves) {
            report(&decision);
            return decision;
        }
        let moves = self.game.root_moves();
        let allowed: Vec<_> =
            moves.iter().copied().filter(|action| !task.banned.contains(action)).collect();
        search_moves(if allowed.is_empty() { &moves } else { &allowed }, &task, report)
    }

    /// Lazy SMP: the other threads search the same position, and help only through the transposition table.
    fn search(
        &self,
        threads: &mut [ThreadState],
        candidates: Vec<Candidate>,
        task: &Task,
        report: Report,
    ) -> Analysis {
        if candidates.is_empty() {
            return Analysis::default();
        }
        let Some((own, helpers)) = threads.split_first_mut() else { return Analysis::default() };
        // They share out their time as this thread does, but go on for as long as it may.
        let time = task.limits.time.map(|time| Time { soft: time.hard, ..time });
        let helping = &Task::from(Limits { time, ..task.limits });
        std::thread::scope(|scope| {
            let mut started = Vec::new();
            for thread in helpers {
                let candidates = candidates.clone();
                // A thread that the system refuses only makes the search slower.
                started.extend(std::thread::Builder::new().spawn_scoped(scope, move || {
                    self.search_alone(thread, candidates, helping, &mut |_| ())
                }));
            }
            let stop_helpers = StopOnDrop(&helping.stop);
            let mut best = self.search_alone(own, candidates, task, report);
            drop(stop_helpers);
            for found in started.into_iter().flat_map(|helper| helper.join()) {
                if task.lines <= 1 && found.is_surer_than(&best) {
                    best = Analysis { depth: found.depth, lines: found.lines, ..best };
                    report(&best);
                }
            }
            best
        })
    }

    fn search_alone(
        &self,
        thread: &mut ThreadState,
        candidates: Vec<Candidate>,
        task: &Task,
        report: Report,
    ) -> Analysis {
        let context = SearchContext {
            table: self.table,
            thread,
            budget: Budget::new(task.limits, task.stop.clone()),
            vectors: self.vectors,
            lines: task.lines,
        };
        self.game.search(context, candidates, report)
    }
}

/// Stops the helpers however the main search ends, as nothing else would.
struct StopOnDrop<'a>(&'a Stop);

impl Drop for StopOnDrop<'_> {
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
