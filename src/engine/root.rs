//! The top of every game's search: iterative deepening, aspiration windows and several lines.

use super::{
    Analysis, Line, Score,
    budget::Budget,
    score::{INFINITE, Value, WIN, is_proven, is_won},
};
use crate::rules::Action;

pub(super) const MAX_PLY: usize = 120;
/// Reductions are summed in parts of a ply, so many to the whole.
pub(super) const PLY: i32 = 64;
const MAX_DEPTH: u8 = 100;
const FIRST_WINDOW: Value = 18;
const WINDOW_FROM_DEPTH: u8 = 5;

/// One game's search, below the root.
pub(super) trait Tree {
    /// The value of a root move, looking `depth` plies past it. `None` once the budget is spent.
    fn try_move(&mut self, action: Action, depth: i32, alpha: Value, beta: Value) -> Option<Value>;
    /// The value of a root move to someone who does not ask what the reply will be.
    fn static_value(&mut self, action: Action) -> Value;
    /// How many plies less the `count`th root move gets, until it looks best.
    fn reduction(&mut self, _action: Action, _depth: i32, count: usize) -> i32 {
        i32::from(count > 3) + i32::from(count > 10)
    }
    /// How play goes on after the move last tried, if its value was inside the window.
    fn continuation(&self) -> Vec<Action>;
    fn budget(&mut self) -> &mut Budget;
    /// Work that is done once, before the first pass.
    fn prepare(&mut self) {}
}

/// A search that can take the root as any other position, for self-play.
#[cfg(any(test, feature = "internals"))]
pub(super) trait QuickTree: Tree {
    /// The root's value and best move. `None` once the budget is spent.
    fn search_root(&mut self, depth: i32) -> Option<(Value, Option<Action>)>;
}

/// The best line found from each ply, in a game's own move code.
pub(super) struct BestLines(Vec<Vec<u16>>);

impl BestLines {
    pub fn new() -> Self {
        Self(vec![Vec::new(); MAX_PLY + 2])
    }

    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    pub fn extend(&mut self, ply: usize, first: u16) {
        if let [line, rest, ..] = &mut self.0[ply..] {
            line.clear();
            line.push(first);
            line.extend_from_slice(rest);
        }
    }

    pub fn after_root(&self) -> impl Iterator<Item = u16> {
        self.0[1].iter().copied()
    }
}

#[derive(Debug, Clone)]
pub(super) struct Candidate {
    action: Action,
    /// Added to its value when choosing, and never reported.
    bias: Value,
    /// With the bias. `-INFINITE` unless the last pass found it best.
    value: Value,
    continuation: Vec<Action>,
    /// The nodes spent on it in the last pass. A move that was hard to refute is tried early.
    effort: u64,
}

impl Candidate {
    pub fn new(action: Action, bias: Value) -> Self {
        Self { action, bias, value: -INFINITE, continuation: Vec::new(), effort: 0 }
    }

    fn search(&self, tree: &mut impl Tree, depth: i32, alpha: Value, beta: Value) -> Option<Value> {
        let (alpha, beta) = (shifted(alpha, -self.bias), shifted(beta, -self.bias));
        let value = tree.try_move(self.action, depth, alpha, beta.max(alpha + 1))?;
        Some(shifted(value, self.bias))
    }

    fn line(&self) -> Line {
        let moves = [self.action].into_iter().chain(self.continuation.iter().copied()).collect();
        let value = if self.value == -INFINITE { 0 } else { shifted(self.value, -self.bias) };
        Line { score: Score::of(value), moves }
    }
}

/// No bias makes a slow win better than a quick one.
fn shifted(value: Value, by: Value) -> Value {
    if is_proven(value) { value } else { value + by }
}

/// Searches ever deeper, and reports after each pass. There must be a candidate.
pub(super) fn deepen(
    tree: &mut impl Tree,
    mut candidates: Vec<Candidate>,
    lines: usize,
    report: &mut dyn FnMut(&Analysis),
) -> Analysis {
    let lines = lines.clamp(1, candidates.len());
    for candidate in &mut candidates {
        candidate.value = shifted(tree.static_value(candidate.action), candidate.bias);
    }
    candidates.sort_by_key(|candidate| -candidate.value);
    let mut analysis = Analysis::default();
    let limits = tree.budget().limits;
    if limits.depth != Some(0) {
        tree.prepare();
    }
    let mut depth = 0;
    let mut steady_passes = 0;
    while depth < limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH) {
        let leader = candidates[0].clone();
        let is_whole = (0..lines)
            .all(|line| aspiration_search(tree, &mut candidates[line..], depth).is_some());
        if is_whole {
            candidates[..lines].sort_by_key(|candidate| -candidate.value);
        }
        keep_if_surer(&mut candidates, leader, is_whole);
        if !is_whole {
            break;
        }
        depth += 1;
        let before = std::mem::replace(&mut analysis, summary(tree, &candidates[..lines], depth));
        report(&analysis);
        steady_passes = if before.best() == analysis.best() { steady_passes + 1 } else { 0 };
        let fall = before.score().zip(analysis.score()).map_or(0, |(a, b)| a.value() - b.value());
        let is_forced = candidates.len() == 1 && limits.time.is_some() && depth >= 4;
        let is_decided =
            |candidate: &Candidate| Value::from(depth) > WIN - candidate.value.abs() + 6;
        if !tree.budget().allows_a_pass_after(depth, time_percent(&candidates, steady_passes, fall))
            || is_forced
            || candidates[..lines].iter().all(is_decided)
        {
            return analysis;
        }
    }
    // A pass that was cut short may still have found a better move, but no other line.
    if lines > 1 && depth > 0 {
        return analysis;
    }
    analysis = summary(tree, &candidates[..lines], depth);
    report(&analysis);
    analysis
}

/// Puts the last pass's best line back in front, if it says more than this pass's. Pruning can hide
/// a win that was already shown, and a pass that was cut short may have only a bound and no line.
fn keep_if_surer(candidates: &mut [Candidate], leader: Candidate, is_whole: bool) {
    let newest = &candidates[0];
    let hides_a_win = is_won(leader.value) && newest.value < leader.value;
    let adds_nothing = !is_whole && newest.action == leader.action && !is_won(newest.value);
    if (hides_a_win || adds_nothing)
        && let Some(index) =
            candidates.iter().position(|candidate| candidate.action == leader.action)
    {
        candidates[index] = leader;
        candidates[..=index].rotate_right(1);
    }
}

/// How much of its usual time a move deserves, in hundredths. It gets more when the best move has
/// just changed, when the score fell, and when the other moves were hard to refute.
fn time_percent(candidates: &[Candidate], steady_passes: u32, fall: Value) -> u32 {
    let all: u64 = candidates.iter().map(|candidate| candidate.effort).sum();
    let others = 100 - 100 * candidates[0].effort / all.max(1);
    let by_effort = 60 + 3 * others as u32 / 2;
    let by_steadiness = 125 - 8 * steady_passes.min(6);
    let by_fall = (100 + fall).clamp(90, 150) as u32;
    by_effort * by_steadiness * by_fall / 10_000
}

fn summary(tree: &mut impl Tree, best: &[Candidate], depth: u8) -> Analysis {
    let budget = tree.budget();
    let lines = best.iter().map(Candidate::line).collect();
    Analysis { depth, nodes: budget.nodes, time: budget.elapsed(), lines }
}

/// Brings the best candidate to the front, widening the window until its value lies inside.
fn aspiration_search(tree: &mut impl Tree, candidates: &mut [Candidate], depth: u8) -> Option<()> {
    let guess = candidates[0].value;
    let mut width =
        if depth < WINDOW_FROM_DEPTH || is_proven(guess) { 2 * INFINITE } else { FIRST_WINDOW };
    let (mut alpha, mut beta) = (guess - width, guess + width);
    candidates[1..]
        .sort_by_key(|candidate| (-candidate.value, std::cmp::Reverse(candidate.effort)));
    loop {
        alpha = alpha.max(-INFINITE);
        beta = beta.min(INFINITE);
        let best = pass(tree, candidates, depth.into(), alpha, beta)?;
        width = if is_proven(best) { 2 * INFINITE } else { width * 2 };
        if best <= alpha {
            alpha = best - width;
        } else if best >= beta {
            beta = best + width;
        } else {
            return Some(());
        }
    }
}

/// Principal-variation search: each move after the first only has to be shown no better.
fn pass(
    tree: &mut impl Tree,
    candidates: &mut [Candidate],
    depth: i32,
    mut alpha: Value,
    beta: Value,
) -> Option<Value> {
    let mut best = -INFINITE;
    for index in 0..candidates.len() {
        let candidate = &mut candidates[index];
        let before = tree.budget().nodes;
        let mut value = INFINITE;
        let reduction = tree.reduction(candidate.action, depth, index + 1).min(depth - 1);
        if index > 0 && reduction > 0 {
            value = candidate.search(tree, depth - reduction, alpha, alpha + 1)?;
        }
        if index > 0 && value > alpha {
            value = candidate.search(tree, depth, alpha, alpha + 1)?;
        }
        if value > alpha {
            value = candidate.search(tree, depth, alpha, beta)?;
        }
        candidate.effort = tree.budget().nodes - before;
        best = best.max(value);
        if value > alpha {
            candidate.value = value;
            candidate.continuation = tree.continuation();
            candidates[..=index].rotate_right(1);
            alpha = value;
        } else if index > 0 {
            candidate.value = -INFINITE;
        }
        if alpha >= beta {
            break;
        }
    }
    Some(best)
}

/// How much less depth the `count`th move gets, in `PLY`s. It grows with the logarithms of both,
/// and is `factor` for the fourth move at a depth of four.
pub(super) fn late_move_reduction(depth: i32, count: usize, factor: i32) -> i32 {
    // Sixteenths of a binary logarithm, in whole numbers, so that every machine agrees.
    let log = |n: u32| (16 * n.ilog2() + (n << 4 >> n.ilog2()) - 16) as i32;
    factor * log(depth.max(1) as u32) * log(count.max(1) as u32) / 1_024
}
