//! Principal-variation search, and the quiescence search at its leaves.

mod pruning;

use self::pruning::{Attempt, root_reduction};
use super::{
    board::{Arrival, Board, Move, Recent, arrival_of, worth},
    eval::Evaluator,
    history::History,
    order::{Picker, Wanted},
    policy,
    repetition::Path,
};
use crate::{
    engine::{
        budget::Budget,
        root::{BestLines, MAX_PLY, Tree},
        score::{INFINITE, Value, is_lost, is_proven, is_won, win_at},
        transposition::{Bound, Entry, TranspositionTable},
        vector,
    },
    rules::{
        Action,
        xiangqi::{QUIET_PLY_LIMIT, Xiangqi},
    },
};

/// What a capture may gain beyond the piece.
const POSITIONAL_GAIN: Value = 255;
/// A reduced move that beats alpha by this much is searched a ply deeper than usual.
const SURPRISE: Value = 60;
/// So near the move limit, a stored value may no longer hold.
const NEAR_LIMIT_PLIES: u32 = 10;
/// After so many plies without a capture, the evaluation would have faded to nothing.
const FADE_PLIES: Value = 200;

pub struct Search<'a> {
    root: Board,
    table: &'a TranspositionTable,
    budget: Budget,
    history: &'a mut History,
    vectors: vector::Path,
    evaluator: Evaluator,
    lines: BestLines,
    path: Path,
    frames: [Frame; MAX_PLY + 1],
    /// Extensions end at twice this.
    root_depth: i32,
    /// The quiet root moves, each after its rank by the policy.
    root_ranks: Vec<(Value, Move)>,
}

/// What later plies need to know of an earlier one.
#[derive(Clone, Copy, Default)]
struct Frame {
    static_eval: Option<Value>,
    /// `None` for a pass.
    played: Option<Arrival>,
}

/// What is asked of one position.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    depth: i32,
    alpha: Value,
    beta: Value,
    /// A refutation is expected here.
    expects_cut: bool,
    /// Set while asking whether any other move comes near this one.
    excluded: Move,
}

impl Node {
    fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The position after a move, which only has to show whether that is worth more than `edge`.
    fn null_window(&self, depth: i32, edge: Value, expects_cut: bool) -> Self {
        Self {
            ply: self.ply + 1,
            depth,
            alpha: -edge - 1,
            beta: -edge,
            expects_cut,
            excluded: Move::NONE,
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(
        game: &Xiangqi,
        table: &'a TranspositionTable,
        history: &'a mut History,
        budget: Budget,
        vectors: vector::Path,
    ) -> Self {
        Self {
            root: Board::new(game.position()),
            table,
            budget,
            history,
            vectors,
            evaluator: Evaluator::new(vectors),
            lines: BestLines::new(),
            path: Path::new(game),
            frames: [Frame::default(); MAX_PLY + 1],
            root_depth: 0,
            root_ranks: Vec::new(),
        }
    }

    /// The value as the position stands, unless it is check. It fades as the sixty moves run out.
    fn static_eval(&mut self, board: &Board, ply: usize) -> Option<Value> {
        self.frames[ply].static_eval = (!board.is_checked()).then(|| {
            let value = self.history.cached(board, || self.evaluator.evaluate(board));
            let faded = value * (FADE_PLIES - board.quiet_plies().min(QUIET_PLY_LIMIT) as Value)
                / FADE_PLIES;
            faded + self.history.correction(board)
        });
        self.frames[ply].static_eval
    }

    fn recent(&self, ply: usize) -> Recent {
        [1, 2].map(|back| self.frames[ply.checked_sub(back)?].played)
    }

    /// Whether the side to move stands better than at its last turn.
    fn is_improving(&self, ply: usize) -> bool {
        ply < 2 || self.frames[ply].static_eval > self.frames[ply - 2].static_eval
    }

    fn ending(&mut self, board: &Board, ply: usize) -> Option<Value> {
        if board.quiet_plies() >= QUIET_PLY_LIMIT || !(board.can_attack(0) || board.can_attack(1)) {
            return Some(if board.is_stuck() { -win_at(ply) } else { 0 });
        }
        self.path.verdict(board, ply)
    }

    fn search(&mut self, board: &Board, mut node: Node) -> Option<Value> {
        let ply = node.ply;
        self.lines.clear(ply);
        if let Some(value) = self.ending(board, ply) {
            return Some(value);
        }
        if node.depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(board, ply, node.alpha, node.beta);
        }
        self.budget.spend()?;
        // Mate-distance pruning.
        if node.alpha >= win_at(ply + 1) || node.beta <= -win_at(ply) {
            return Some(node.alpha.clamp(-win_at(ply), win_at(ply + 1)));
        }
        let found =
            if node.excluded == Move::NONE { self.table.probe(board.key(), ply) } else { None };
        let is_near_limit = board.quiet_plies() + NEAR_LIMIT_PLIES >= QUIET_PLY_LIMIT;
        if let Some(found) = found
            && !node.is_principal()
            && !is_near_limit
            && found.depth >= node.depth
            && found.holds_against(node.beta)
        {
            return Some(found.value);
        }
        self.history.forget_killer(ply + 1);
        if let Some(static_eval) = self.static_eval(board, ply)
            && !node.is_principal()
            && node.excluded == Move::NONE
            && !is_proven(node.beta)
        {
            let guess = found
                .filter(|entry| entry.holds_against(static_eval))
                .map_or(static_eval, |entry| entry.value);
            if let Some(value) = self.prune_node(board, node, guess)? {
                return Some(value);
            }
        }
        // Internal iterative reduction: with no move to try first, a shallow search finds one.
        if node.depth >= 4
            && node.excluded == Move::NONE
            && found.is_none_or(|entry| entry.best == 0)
        {
            node.depth -= 1;
        }
        self.search_moves(board, node, found)
    }

    fn search_moves(
        &mut self,
        board: &Board,
        mut node: Node,
        found: Option<Entry>,
    ) -> Option<Value> {
        let Node { ply, depth, alpha: first_alpha, beta, .. } = node;
        let recent = self.recent(ply);
        let table_move = Move(found.map_or(0, |entry| entry.best));
        let mut picker = Picker::new(self.vectors, table_move, Wanted::All);
        let mut best = -INFINITE;
        let mut best_move = Move::NONE;
        let mut count = 0;
        let mut tried = [Move::NONE; 32];
        let mut tried_count = 0;
        let mut skips_quiets = false;
        let mut is_tactical = false;
        loop {
            // With a mate in hand only a quicker one is of use, and no margin says where that lies.
            // Reductions still apply, or a pass with a long mate would never end.
            let may_prune = !is_won(node.alpha) && !is_lost(best) && !board.is_checked();
            if may_prune && !skips_quiets && self.may_skip_quiets(node, count + 1) {
                skips_quiets = true;
                picker.skip_quiets(board);
            }
            let Some(played) = picker.next(board, self.history, recent, ply) else { break };
            if played == node.excluded {
                continue;
            }
            count += 1;
            let policy_gap = picker.policy_gap();
            if may_prune && !skips_quiets && policy_gap > self.widest_policy_gap(node) {
                skips_quiets = true;
                picker.skip_quiets(board);
            }
            let next = board.after(played);
            self.table.prefetch(next.key());
            self.history.prefetch(&next);
            let history_score = (!board.captures(played))
                .then(|| self.history.history_score(board, recent, played));
            is_tactical |= played == table_move && history_score.is_none();
            let attempt =
                Attempt { played, count, policy_gap, history_score, checks: next.is_checked() };
            if may_prune
                && (skips_quiets && attempt.is_quiet() || attempt.is_prunable(board, depth))
            {
                continue;
            }
            let onward = depth - 1 + self.extension(board, node, attempt, found)?;
            let reduction =
                (count > 1).then(|| self.reduction_for(board, node, attempt, is_tactical));
            let value = self.after(board, played, ply, |search| {
                search.search_reply(&next, node, onward, reduction)
            })?;
            best = best.max(value);
            if value > node.alpha {
                best_move = played;
                self.lines.extend(ply, played.0);
                if value >= beta {
                    self.history.reward(board, recent, (ply, depth), played, &tried[..tried_count]);
                    break;
                }
                node.alpha = value;
            }
            if tried_count < tried.len() {
                tried[tried_count] = played;
                tried_count += 1;
            }
        }
        // Mate and stalemate lose alike.
        best = best.max(-win_at(ply));
        if node.excluded == Move::NONE {
            let bound = Bound::of(best, first_alpha, beta);
            self.learn(board, ply, Entry { best: best_move.0, value: best, depth, bound });
        }
        Some(best)
    }

    /// Does some work with a move, or a pass, on the path.
    fn after<T>(
        &mut self,
        board: &Board,
        played: Move,
        ply: usize,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.frames[ply].played = (played != Move::NONE).then(|| arrival_of(board, played));
        self.path.push(board, played);
        let outcome = work(self);
        self.path.pop();
        outcome
    }

    fn learn(&mut self, board: &Board, ply: usize, entry: Entry) {
        self.table.store(board.key(), ply, entry);
        if entry.bound == Bound::AtMost
            && board.quiet_plies() > 0
            && let Some(last) = self.frames[ply - 1].played
        {
            self.history.reward_reply(self.recent(ply - 1), last, entry.depth);
        }
        // What a capture gains is no error of the evaluation's.
        if let Some(static_eval) = self.frames[ply].static_eval
            && (entry.best == 0 || !board.captures(Move(entry.best)))
            && entry.holds_against(static_eval)
        {
            self.history.correct(board, entry.value - static_eval, entry.depth);
        }
    }

    /// Searches a move reduced, then at full depth, then with the full window, while it looks best.
    fn search_reply(
        &mut self,
        next: &Board,
        node: Node,
        mut depth: i32,
        reduction: Option<i32>,
    ) -> Option<Value> {
        let mut value = INFINITE;
        if let Some(reduction) = reduction.filter(|&plies| plies > 0 && depth > 1) {
            value = -self
                .search(next, node.null_window((depth - reduction).max(1), node.alpha, true))?;
            if (node.ply as i32) < self.root_depth {
                depth += i32::from(value > node.alpha + SURPRISE);
            }
        }
        if value > node.alpha && (reduction.is_some() || !node.is_principal()) {
            value = -self.search(next, node.null_window(depth, node.alpha, !node.expects_cut))?;
        }
        if value > node.alpha && node.is_principal() {
            value = -self.search(
                next,
                Node { alpha: -node.beta, ..node.null_window(depth, node.alpha, false) },
            )?;
        }
        Some(value)
    }

    /// Quiescence search: captures, mates and escapes from check, until the position can be evaluated.
    fn quiesce(
        &mut self,
        board: &Board,
        ply: usize,
        mut alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        self.budget.spend()?;
        self.lines.clear(ply);
        if ply >= MAX_PLY {
            return Some(self.evaluator.evaluate(board));
        }
        let found = self.table.probe(board.key(), ply);
        if let Some(found) = found.filter(|entry| beta - alpha == 1 && entry.holds_against(beta)) {
            return Some(found.value);
        }
        let static_eval = self.static_eval(board, ply);
        let first_alpha = alpha;
        let mut best = match static_eval {
            Some(static_eval) => found
                .filter(|entry| !is_proven(entry.value) && entry.holds_against(static_eval))
                .map_or(static_eval, |entry| entry.value),
            None => -win_at(ply),
        };
        let mut best_move = Move::NONE;
        if best >= beta {
            return Some(best);
        }
        alpha = alpha.max(best);
        if !board.is_checked()
            && let Some(mate) = board.mate_in_one()
        {
            self.lines.clear(ply + 1);
            self.lines.extend(ply, mate.0);
            return Some(win_at(ply + 1));
        }
        let wanted = if board.is_checked() { Wanted::All } else { Wanted::GoodCaptures };
        let mut picker =
            Picker::new(self.vectors, Move(found.map_or(0, |entry| entry.best)), wanted);
        while let Some(played) = picker.next(board, self.history, [None; 2], ply) {
            let gain = board.role_at(played.to()).map(worth);
            if gain.is_none() && !is_lost(best) {
                break;
            }
            let next = board.after(played);
            // Delta pruning.
            let hope = static_eval
                .zip(gain)
                .map(|(static_eval, gain)| static_eval + gain + POSITIONAL_GAIN);
            if let Some(hope) = hope.filter(|&hope| hope <= alpha && !next.is_checked()) {
                best = best.max(hope);
                continue;
            }
            self.table.prefetch(next.key());
            self.history.prefetch(&next);
            let value = -self.quiesce(&next, ply + 1, -beta, -alpha)?;
            best = best.max(value);
            if value > alpha {
                alpha = value;
                best_move = played;
                self.lines.extend(ply, played.0);
            }
            if alpha >= beta {
                break;
            }
        }
        let bound = Bound::of(best, first_alpha, beta);
        self.table.store(
            board.key(),
            ply,
            Entry { best: best_move.0, value: best, depth: 0, bound },
        );
        Some(best)
    }
}

impl Tree for Search<'_> {
    fn try_move(&mut self, action: Action, depth: i32, alpha: Value, beta: Value) -> Option<Value> {
        let root = self.root.clone();
        let played = Move::of(action);
        // The quiescence search does not look for stalemate, and no level may miss one in a move.
        if root.after(played).is_stuck() {
            self.lines.clear(1);
            return Some(win_at(1));
        }
        self.root_depth = depth + 1;
        self.static_eval(&root, 0);
        let expects_cut = beta - alpha == 1;
        let node =
            Node { ply: 1, depth, alpha: -beta, beta: -alpha, expects_cut, excluded: Move::NONE };
        Some(-self.after(&root, played, 0, |search| search.search(&root.after(played), node))?)
    }

    fn static_value(&mut self, action: Action) -> Value {
        let next = self.root.after(Move::of(action));
        // Judged with the mover to go again, so that the reply's threats count for little.
        if next.is_stuck() { win_at(1) } else { self.evaluator.evaluate(&next.after_passing()) }
    }

    fn reduction(&mut self, action: Action, depth: i32, count: usize) -> i32 {
        let top = self.root_ranks.iter().map(|&(rank, _)| rank).max().unwrap_or(0);
        let ranked = self.root_ranks.iter().find(|&&(_, played)| played == Move::of(action));
        root_reduction(depth, count, ranked.map_or(0, |&(rank, _)| top - rank))
    }

    fn prepare(&mut self) {
        let mut quiets = self.root.legal_moves();
        quiets.retain(|&played| !self.root.captures(played));
        self.root_ranks = quiets.into_iter().map(|played| (0, played)).collect();
        policy::rank(self.vectors, &self.root, [None; 2], &mut self.root_ranks);
    }

    fn continuation(&self) -> Vec<Action> {
        self.lines.after_root().map(|code| Move(code).action()).collect()
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }
}

#[cfg(any(test, feature = "internals"))]
impl crate::engine::root::QuickTree for Search<'_> {
    fn search_root(&mut self, depth: i32) -> Option<(Value, Option<Action>)> {
        self.root_depth = depth + 1;
        let node = Node {
            ply: 1,
            depth,
            alpha: -INFINITE,
            beta: INFINITE,
            expects_cut: false,
            excluded: Move::NONE,
        };
        let value = self.search(&self.root.clone(), node)?;
        Some((value, self.lines.after_root().next().map(|code| Move(code).action())))
    }
}
