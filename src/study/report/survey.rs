//! Asking the engine about every position of a line, and again about the moves that look wrong.

use super::{
    evidence::{Evidence, actions},
    verdict::verdict,
};
use crate::{
    engine::{Engine, Limits, Score, Stop, Task},
    rules::{Action, Game, Move},
    study::{Opinion, Variation, analyst::LONGEST_LINE},
};

/// So many positions get a longer search, as a short one often sees a fault that is not there.
const RECHECK_LIMIT: usize = 16;
const RECHECK_FACTOR: u64 = 4;
/// For each search that carries a winning line on towards its end.
const FINISHING_NODES: u64 = 3_000;

pub(super) struct Survey<'a> {
    engine: Engine,
    limits: Limits,
    stop: &'a Stop,
    /// At the start, and after each move.
    positions: Vec<Game>,
    pub moves: Vec<Move>,
    /// For each position.
    pub lines: Vec<Variation>,
}

impl<'a> Survey<'a> {
    /// Of as many of the moves as are legal.
    pub fn new(
        mut game: Game,
        line: impl Iterator<Item = Action>,
        engine: Engine,
        limits: Limits,
        stop: &'a Stop,
    ) -> Self {
        let mut positions = vec![game.clone()];
        let mut moves = Vec::new();
        for action in line {
            let Ok(played) = game.play_on(action) else { break };
            moves.push(played);
            positions.push(game.clone());
        }
        let lines = vec![Variation { score: None, moves: Vec::new() }; positions.len()];
        Self { engine, limits, stop, positions, moves, lines }
    }

    /// `progress` goes from 0 to 1. `None` if it was stopped.
    pub fn run(&mut self, progress: &mut dyn FnMut(f32)) -> Option<()> {
        let count = self.positions.len();
        let steps = count + RECHECK_LIMIT.min(count) * RECHECK_FACTOR as usize;
        // From the end, so that what was found there helps with the moves that led to it.
        for at in (0..count).rev() {
            self.look_at(at, self.limits)?;
            progress((count - at) as f32 / steps as f32);
        }
        let nodes = self.limits.nodes.map(|nodes| nodes * RECHECK_FACTOR);
        let mut rechecked = Vec::new();
        while rechecked.len() < RECHECK_LIMIT
            && let Some(at) = self.most_doubtful(&rechecked)
        {
            self.look_at(at, Limits { nodes, ..self.limits })?;
            rechecked.push(at);
            progress((count + rechecked.len() * RECHECK_FACTOR as usize) as f32 / steps as f32);
        }
        for at in 0..self.moves.len() {
            if verdict(&self.evidence(at)).is_some() {
                self.finish_win(at)?;
                self.finish_win(at + 1)?;
            }
        }
        Some(())
    }

    /// For the move from position `at`.
    pub fn evidence(&self, at: usize) -> Evidence<'_> {
        Evidence {
            ply: at + 1,
            before: &self.positions[at],
            played: self.moves[at],
            after: &self.positions[at + 1],
            better: &self.lines[at],
            reply: &self.lines[at + 1],
        }
    }

    /// A position beside a mistake. Those that only a score speaks against come first, and of
    /// those the ones that cost least.
    fn most_doubtful(&self, rechecked: &[usize]) -> Option<usize> {
        let mut doubts = Vec::new();
        for at in 0..self.moves.len() {
            let Some(position) = [at + 1, at].into_iter().find(|at| !rechecked.contains(at)) else {
                continue;
            };
            let evidence = self.evidence(at);
            if let Some(verdict) = verdict(&evidence) {
                doubts.push((f32::from(!verdict.findings.is_empty()) + evidence.cost(), position));
            }
        }
        doubts.into_iter().min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, position)| position)
    }

    fn look_at(&mut self, at: usize, limits: Limits) -> Option<()> {
        self.lines[at] = best_line(&mut self.engine, &self.positions[at], limits, self.stop)?;
        Some(())
    }

    /// A search leaves off a line once it knows the win. Only the whole of it shows that to a player.
    fn finish_win(&mut self, at: usize) -> Option<()> {
        let Some(Score::Wins(plies) | Score::Loses(plies)) = self.lines[at].score else {
            return Some(());
        };
        if usize::from(plies) > LONGEST_LINE {
            return Some(());
        }
        let limits = self.limits.and(Limits { nodes: Some(FINISHING_NODES), ..Limits::default() });
        let mut game = self.positions[at].clone();
        let mut rest = actions(&self.lines[at].moves);
        let mut line = Vec::new();
        while !rest.is_empty() && line.len() < LONGEST_LINE {
            line.extend(rest.into_iter().map_while(|action| game.play_on(action).ok()));
            let next = best_line(&mut self.engine, &game, limits, self.stop)?;
            let is_in_sight = matches!(next.score, Some(Score::Wins(_) | Score::Loses(_)));
            rest = if is_in_sight { actions(&next.moves) } else { Vec::new() };
        }
        line.truncate(LONGEST_LINE);
        self.lines[at].moves = line;
        Some(())
    }
}

/// `None` if it was stopped.
fn best_line(engine: &mut Engine, game: &Game, limits: Limits, stop: &Stop) -> Option<Variation> {
    let line = if game.is_diagram() {
        Variation::new(game, None, &[])
    } else if let Some(score) = Opinion::of_ending(game) {
        Variation { score: Some(score), moves: Vec::new() }
    } else {
        let task = Task { limits, stop: stop.clone(), ..Task::default() };
        match engine.analyse(game, &task, &mut |_| ()).lines.first() {
            Some(best) => Variation::new(game, Some(best.score), &best.moves),
            None => Variation::new(game, None, &[]),
        }
    };
    if stop.is_raised() { None } else { Some(line) }
}
