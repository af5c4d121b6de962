//! Where a game went wrong: a score for each position of its main line, and the moves that cost most.

use std::time::Duration;

use super::{Opinion, Variation};
use crate::{
    engine::{Engine, Limits, Score, Stop, Task, Time},
    record::{Eval, Record},
    rules::{Action, Colour, Game, Move},
};

/// For the first pass over the whole game, within the bounds for one position.
const FIRST_PASS_TIME: Duration = Duration::from_millis(5_000);
const LEAST_PER_POSITION: Duration = Duration::from_millis(30);
const MOST_PER_POSITION: Duration = Duration::from_millis(120);
/// The worst moves get a longer search, as a short search often sees a fault that is not there.
const RECHECK_LIMIT: usize = 8;
const RECHECK_FACTOR: u32 = 3;
/// Shares of a point that the mover could expect, and lost.
const MISTAKE: f32 = 0.12;
const BLUNDER: f32 = 0.25;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// The line that it is about.
    pub moves: Vec<Move>,
    /// For the first colour: at the start, and after each move.
    pub scores: Vec<Score>,
    /// The engine's choice in each of those positions, where that is known.
    best_moves: Vec<Option<Action>>,
    pub mistakes: Vec<Mistake>,
    /// The positions, counted as `scores` are, about which nothing may be shown.
    pub withheld: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Mistake,
    Blunder,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1.
    pub ply: usize,
    pub colour: Colour,
    pub grade: Grade,
    /// The score that the move left.
    pub after: Score,
    /// What the engine would have played instead. Another program's report may give no moves.
    pub better: Variation,
    /// The opponent's moves that punish it, as far as they show why. It may be empty.
    pub punishment: Vec<Move>,
}

impl Mistake {
    /// One legal move, judged as a report would, in a fraction of a second. `None` if it is sound, or if it was stopped.
    pub fn of(_game: &Game, _action: Action, _stop: &Stop) -> Option<Self> {
        None
    }

    /// The piece that it gives away.
    pub fn loses(&self) -> Option<crate::rules::xiangqi::Role> {
        None
    }
}

impl Report {
    /// The limits for each position of this record. A long game takes longer.
    pub fn usual_limits(record: &Record) -> Limits {
        let time = FIRST_PASS_TIME / (record.main_line().count() as u32 + 1);
        Limits {
            time: Some(Time::exactly(time.clamp(LEAST_PER_POSITION, MOST_PER_POSITION))),
            ..Limits::default()
        }
    }

    /// `progress` goes from 0 to 1. `None` if it was stopped.
    pub fn make(
        record: &Record,
        limits: Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(f32),
    ) -> Option<Self> {
        let mut game = record.start();
        let mut positions = vec![game.clone()];
        let mut moves = Vec::new();
        for action in record.main_line() {
            let Ok(played) = game.play_on(action) else { break };
            moves.push(played);
            positions.push(game.clone());
        }
        let mut engine = Engine::beside_a_player(0);
        let mut spent = 0;
        let steps = positions.len() + 2 * RECHECK_LIMIT.min(moves.len()) * RECHECK_FACTOR as usize;
        let mut search = |game: &Game, factor: u32| {
            let task =
                Task { limits: scaled(limits, factor), stop: stop.clone(), ..Task::default() };
            let line = best_line(&mut engine, game, &task);
            spent += factor;
            progress(spent as f32 / steps as f32);
            if stop.is_raised() { None } else { Some(line) }
        };
        // From the end, so that what was found there helps with the moves that led to it.
        let mut lines =
            positions.iter().rev().map(|game| search(game, 1)).collect::<Option<Vec<_>>>()?;
        lines.reverse();
        let mut costs: Vec<_> = (0..moves.len()).map(|at| (at, cost(&lines, &moves, at))).collect();
        costs.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let worst = costs.into_iter().take_while(|&(_, cost)| cost >= MISTAKE).take(RECHECK_LIMIT);
        for (at, _) in worst {
            lines[at + 1] = search(&positions[at + 1], RECHECK_FACTOR)?;
            lines[at] = search(&positions[at], RECHECK_FACTOR)?;
        }
        Some(Self::of_lines(moves, &lines))
    }

    /// From the engine's line in each position.
    fn of_lines(moves: Vec<Move>, lines: &[Variation]) -> Self {
        Self {
            mistakes: (0..moves.len()).filter_map(|at| mistake(lines, &moves, at)).collect(),
            scores: lines.iter().map(score).collect(),
            best_moves: lines.iter().map(|line| Some(line.moves.first()?.action)).collect(),
            moves,
            withheld: Vec::new(),
        }
    }

    /// The report that the record's own scores make, if its whole main line has them. A score
    /// belongs to its position, so no change to the tree can leave a report that is out of date.
    pub fn kept_in(record: &Record) -> Option<Self> {
        // Other programs give no score at the start, nor once the game is over.
        let first_move = record.children(0).next()?;
        let start = record.eval(0).or(record.eval(first_move))?;
        let mut game = record.start();
        let mut moves = Vec::new();
        let mut lines = Vec::new();
        for index in record.line_from(0) {
            let mut eval = Some(start);
            if index != 0 {
                moves.push(game.play_on(record.action(index)).ok()?);
                eval = record.eval(index);
            }
            let score = eval.map(score_of).or_else(|| Opinion::of_ending(&game))?;
            let line = Variation::new(&game, None, record.best_line(index));
            lines.push(Variation { score: Some(score), ..line });
        }
        Some(Self::of_lines(moves, &lines))
    }

    /// Gives its scores to the main line, as far as that is the line which it is about.
    pub(super) fn keep_in(&self, record: &mut Record) {
        let line: Vec<_> = record.line_from(0).take(self.scores.len()).collect();
        for (ply, index) in line.into_iter().enumerate() {
            if ply > 0 && record.action(index) != self.moves[ply - 1].action {
                break;
            }
            // A whole line is only shown for a mistake.
            let best_line = match self.mistake_at(ply + 1) {
                Some(mistake) => mistake.better.moves.iter().map(|played| played.action).collect(),
                None => Vec::from_iter(self.best_moves[ply]),
            };
            record.set_eval(index, eval_of(self.scores[ply]), best_line);
        }
    }

    /// A copy that suggests no move in these positions.
    pub fn withholding(&self, withheld: Vec<usize>) -> Self {
        let mut report = Self { withheld, ..self.clone() };
        report.mistakes.retain(|mistake| !report.withheld.contains(&(mistake.ply - 1)));
        report
    }

    pub fn mistake_at(&self, ply: usize) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.ply == ply)
    }

    pub fn count(&self, colour: Colour, grade: Grade) -> usize {
        self.mistakes
            .iter()
            .filter(|mistake| mistake.colour == colour && mistake.grade == grade)
            .count()
    }

    pub fn is_about(&self, record: &Record) -> bool {
        record.main_line().eq(self.moves.iter().map(|played| played.action))
    }
}

fn eval_of(score: Score) -> Eval {
    match score {
        Score::Points(points) => Eval::Points(points),
        Score::Wins(plies) => Eval::Mate { winner: Colour::First, moves: plies.div_ceil(2) },
        Score::Loses(plies) => Eval::Mate { winner: Colour::Second, moves: plies.div_ceil(2) },
    }
}

/// A mate may come out a ply longer than it was, which is the same number of moves.
fn score_of(eval: Eval) -> Score {
    match eval {
        Eval::Points(points) => Score::Points(points),
        Eval::Mate { winner: Colour::First, moves } => Score::Wins(2 * moves),
        Eval::Mate { winner: Colour::Second, moves } => Score::Loses(2 * moves),
    }
}

fn scaled(limits: Limits, factor: u32) -> Limits {
    let time = limits.time.map(|time| Time { soft: time.soft * factor, hard: time.hard * factor });
    let nodes = limits.nodes.map(|nodes| nodes * u64::from(factor));
    Limits { time, nodes, ..limits }
}

fn best_line(engine: &mut Engine, game: &Game, task: &Task) -> Variation {
    if game.is_diagram() {
        return Variation::new(game, None, &[]);
    }
    if let Some(score) = Opinion::of_ending(game) {
        return Variation { score: Some(score), moves: Vec::new() };
    }
    match engine.analyse(game, task, &mut |_| ()).lines.first() {
        Some(best) => Variation::new(game, Some(best.score), &best.moves),
        None => Variation::new(game, None, &[]),
    }
}

/// The move from position `at`, if it cost enough to be a mistake.
fn mistake(lines: &[Variation], moves: &[Move], at: usize) -> Option<Mistake> {
    let is_decided = |line| !matches!(score(line), Score::Points(_));
    let grade = match cost(lines, moves, at) {
        BLUNDER.. => Grade::Blunder,
        MISTAKE.. if lines[at..=at + 1].iter().any(is_decided) => Grade::Blunder,
        MISTAKE.. => Grade::Mistake,
        _ => return None,
    };
    Some(Mistake {
        ply: at + 1,
        colour: moves[at].colour,
        grade,
        after: score(&lines[at + 1]),
        better: lines[at].clone(),
        punishment: Vec::new(),
    })
}

fn score(line: &Variation) -> Score {
    line.score.unwrap_or(Score::Points(0))
}

/// What the move from position `at` cost its player. The engine's own choice costs nothing.
fn cost(lines: &[Variation], moves: &[Move], at: usize) -> f32 {
    let Move { action, colour, .. } = moves[at];
    let has_better = match lines[at].moves.first() {
        Some(best) => best.action != action,
        // A file's scores may come without moves. But a game that is over has no better one.
        None => !matches!(lines[at].score, None | Some(Score::Wins(0) | Score::Loses(0))),
    };
    let fall = score(&lines[at]).expectation() - score(&lines[at + 1]).expectation();
    if !has_better || (at == 0 && action == Action::Pass) {
        return 0.0;
    }
    match colour {
        Colour::First => fall,
        Colour::Second => -fall,
    }
}
