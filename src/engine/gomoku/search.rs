//! Principal-variation search, with its pruning and with the threat search at its leaves.
//!
//! There is no null-move pruning: a free move is worth so much here that it lost in trials.

mod threat_search;

use self::threat_search::VctState;
use super::{
    board::{Board, CELLS, Cell, cell, point},
    eval::Evaluator,
    order::{History, List, Picker},
    point_of,
    threats::Threat,
};
use crate::{
    engine::{
        budget::Budget,
        network::NAT,
        root::{BestLines, MAX_PLY, PLY, Tree, late_move_reduction},
        score::{INFINITE, Value, is_lost, is_proven, win_at},
        transposition::{Bound, Entry, TranspositionTable},
        vector,
    },
    rules::{Action, gomoku::Gomoku},
};

const MOST_FOURS: i32 = 13;

// Margins in points, and in the policy's ranks. Change one only after a trial.
const RAZOR_BASE: Value = 81;
const RAZOR_FACTOR: Value = 63;
const REVERSE_FUTILITY_BASE: Value = 37;
const REVERSE_FUTILITY_PER_PLY: Value = 41;
const POLICY_GAP_BASE: Value = 138;
const POLICY_GAP_PER_PLY: Value = 33;
const POLICY_GAP_IF_PRINCIPAL: Value = 62;
/// In sixteenths of a move.
const LATE_BASE: i32 = 45;
const LATE_FACTOR: i32 = 14;

// Reductions, in `PLY`s.
const REDUCTION_BASE: i32 = -75;
const REDUCTION_IF_LATE: i32 = 30;
const REDUCTION_PER_NAT: i32 = 73;
const REDUCTION_IF_WORSE: i32 = 11;
const REDUCTION_IF_PRINCIPAL: i32 = -70;
const REDUCTION_IF_CUT: i32 = 40;
const REDUCTION_IN_DANGER: i32 = 42;
const ROOT_REDUCTION_IF_LATE: i32 = 34;
const ROOT_REDUCTION_PER_NAT: i32 = 40;

pub struct Search<'a> {
    board: Board,
    table: &'a TranspositionTable,
    budget: Budget,
    evaluator: Evaluator,
    vct: VctState,
    lines: BestLines,
    /// Lists that are done with, kept so that no node allocates.
    lists: Vec<List>,
    history: History,
    static_evals: [Value; MAX_PLY + 1],
    /// How many fours in a row a leaf looks through. It grows with the depth, for the levels' sake.
    fours: i32,
    /// Extensions end at twice this.
    root_depth: i32,
    root_move: Option<Cell>,
    /// By cell: how far a root move ranks below the best.
    policy_gaps: Vec<Value>,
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
}

impl Node {
    fn first(depth: i32, alpha: Value, beta: Value) -> Self {
        Self { ply: 1, depth, alpha, beta, expects_cut: beta - alpha == 1 }
    }

    fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The position after a move, which only has to show whether that is worth more than alpha.
    fn null_window(&self, depth: i32, expects_cut: bool) -> Self {
        let (alpha, beta) = (-self.alpha - 1, -self.alpha);
        Self { ply: self.ply + 1, depth, alpha, beta, expects_cut }
    }
}

impl<'a> Search<'a> {
    pub fn new(
        game: &Gomoku,
        table: &'a TranspositionTable,
        budget: Budget,
        vectors: vector::Path,
    ) -> Self {
        Self {
            board: Board::new(game),
            table,
            budget,
            evaluator: Evaluator::new(vectors),
            vct: VctState::default(),
            lines: BestLines::new(),
            lists: Vec::new(),
            history: History::new(),
            static_evals: [0; MAX_PLY + 1],
            fours: 0,
            root_depth: 0,
            root_move: None,
            policy_gaps: vec![0; CELLS],
        }
    }

    fn spare_list(&mut self) -> List {
        let mut list = self.lists.pop().unwrap_or_default();
        list.clear();
        list
    }

    fn search(&mut self, mut node: Node) -> Option<Value> {
        let Node { ply, depth, alpha, beta, .. } = node;
        self.lines.clear(ply);
        self.budget.spend()?;
        if let Some(value) = self.board.verdict(ply) {
            return Some(value);
        }
        // Mate-distance pruning.
        if alpha >= win_at(ply + 3) || beta <= -win_at(ply + 2) {
            return Some(alpha.clamp(-win_at(ply + 2), win_at(ply + 3)));
        }
        let found = self.table.probe(self.board.key(), ply);
        let is_enough = |entry: &Entry| {
            !node.is_principal() && entry.depth >= depth && entry.holds_against(beta)
        };
        if let Some(found) = found.filter(|entry| entry.is_proof() || is_enough(entry)) {
            return Some(found.value);
        }
        if ply >= MAX_PLY {
            return Some(0);
        }
        if self.board.danger() == Some(Threat::Five) {
            self.static_evals[ply] = -self.static_evals[ply - 1];
            return self.search_moves(node, 0);
        }
        let static_eval = self.evaluator.evaluate(&self.board);
        self.static_evals[ply] = static_eval;
        if depth <= 0 {
            return self.leaf(node, static_eval);
        }
        if !node.is_principal() && !is_proven(beta) {
            let guess = found
                .filter(|entry| entry.holds_against(static_eval))
                .map_or(static_eval, |entry| entry.value);
            if let Some(value) = self.prune_node(node, guess)? {
                return Some(value);
            }
        }
        // Internal iterative reduction: with no move to try first, a shallow search finds one.
        let table_move = found.map_or(0, |entry| entry.best.into());
        node.depth -= i32::from(depth >= 4 && table_move == 0);
        self.search_moves(node, table_move)
    }

    fn leaf(&mut self, node: Node, static_eval: Value) -> Option<Value> {
        let fours = if static_eval >= node.beta { 0 } else { self.fours };
        Some(self.win_by_fours(node.ply, fours, None)?.unwrap_or(static_eval))
    }

    fn search_moves(&mut self, node: Node, table_move: Cell) -> Option<Value> {
        let mut picker = Picker::new(self.spare_list(), table_move);
        let outcome = self.search_picked(node, &mut picker);
        self.lists.push(picker.into_list());
        let (best, best_move) = outcome?;
        let bound = Bound::of(best, node.alpha, node.beta);
        let entry = Entry { best: best_move as u16, value: best, depth: node.depth, bound };
        self.table.store(self.board.key(), node.ply, entry);
        Some(best)
    }

    fn search_picked(&mut self, mut node: Node, picker: &mut Picker) -> Option<(Value, Cell)> {
        let Node { ply, depth, .. } = node;
        let danger = self.board.danger();
        let mut best = -INFINITE;
        let mut best_move = 0;
        let mut count = 0;
        let (most_moves, most_gap) = self.breadth(node);
        while (count < most_moves || is_lost(best))
            && let Some((policy_gap, cell)) = picker.next(
                &self.board,
                &mut self.evaluator,
                &self.history,
                most_gap,
                is_lost(best),
            )
        {
            if self.board.is_barred(cell) {
                continue;
            }
            count += 1;
            self.table.prefetch(self.board.key_if_played(cell));
            let (onward, reduction) = self.depth_for(node, count, policy_gap);
            self.board.play(cell);
            let value = self.search_reply(node, onward, (count > 1).then_some(reduction));
            self.board.undo();
            let value = value?;
            best = best.max(value);
            if value > node.alpha {
                node.alpha = value;
                best_move = cell;
                self.lines.extend(ply, cell as u16);
            }
            if value >= node.beta {
                if danger.is_none() {
                    self.history.reward(self.board.side(), picker, depth);
                }
                break;
            }
        }
        Some(match danger {
            Some(_) => (best.max(-win_at(ply + self.plies_if_ignored())), best_move),
            None => (if count == 0 { 0 } else { best }, best_move),
        })
    }

    /// Searches a move reduced, then at full depth, then with the full window, while it looks best.
    fn search_reply(&mut self, node: Node, depth: i32, reduction: Option<i32>) -> Option<Value> {
        let mut value = INFINITE;
        if let Some(reduction) = reduction.filter(|&plies| plies > 0 && depth > 1) {
            value = -self.search(node.null_window((depth - reduction).max(1), true))?;
        }
        if value > node.alpha && (reduction.is_some() || !node.is_principal()) {
            value = -self.search(node.null_window(depth, !node.expects_cut))?;
        }
        if value > node.alpha && node.is_principal() {
            value = -self.search(Node { alpha: -node.beta, ..node.null_window(depth, false) })?;
        }
        Some(value)
    }

    /// A value for a position that is too good or too bad to need its moves searched.
    fn prune_node(&mut self, node: Node, guess: Value) -> Option<Option<Value>> {
        let Node { ply, depth, alpha, beta, .. } = node;
        // Razoring.
        if depth <= 4 && guess + RAZOR_BASE + RAZOR_FACTOR * depth * depth <= alpha {
            return self.leaf(node, guess).map(Some);
        }
        // Reverse futility pruning.
        let margin = REVERSE_FUTILITY_BASE
            + REVERSE_FUTILITY_PER_PLY * (depth - i32::from(self.is_improving(ply)));
        let is_safe = depth <= 6 && self.board.danger().is_none() && guess - margin >= beta;
        Some(is_safe.then(|| beta.midpoint(guess)))
    }

    /// Late-move and policy pruning: how many moves are worth a look, and with how wide a policy gap.
    fn breadth(&self, node: Node) -> (usize, Value) {
        let depth = node.depth.max(0);
        let moves = (LATE_BASE
            + LATE_FACTOR * depth * (depth + 1) / (2 - i32::from(self.is_improving(node.ply))))
            / 16;
        let moves = if self.board.danger().is_some() { usize::MAX } else { moves as usize };
        (
            moves,
            POLICY_GAP_BASE
                + POLICY_GAP_PER_PLY * depth
                + POLICY_GAP_IF_PRINCIPAL * i32::from(node.is_principal()),
        )
    }

    /// How deep to look after the `count`th move, and by how much less until it looks best.
    fn depth_for(&self, node: Node, count: usize, policy_gap: Value) -> (i32, i32) {
        // The answer to a four is no choice, and the first to a three hardly one: they cost no depth.
        let is_free = self.board.danger().is_some_and(|danger| {
            danger == Threat::Five || (count == 1 && (node.ply as i32) < 2 * self.root_depth)
        });
        let reduction = REDUCTION_BASE
            + late_move_reduction(node.depth, count, REDUCTION_IF_LATE)
            + REDUCTION_PER_NAT * policy_gap / NAT
            + REDUCTION_IN_DANGER * i32::from(self.board.danger().is_some())
            + REDUCTION_IF_CUT * i32::from(node.expects_cut)
            + REDUCTION_IF_WORSE * i32::from(!self.is_improving(node.ply))
            + REDUCTION_IF_PRINCIPAL * i32::from(node.is_principal());
        (node.depth - i32::from(!is_free), reduction / PLY)
    }

    /// Whether the side to move stands better than at its last turn.
    fn is_improving(&self, ply: usize) -> bool {
        ply < 2 || self.static_evals[ply] > self.static_evals[ply - 2]
    }

    /// The move that the threats or a remembered proof call for.
    fn next_in_proof(&self, board: &Board) -> Option<Cell> {
        let proof = || Some(self.table.probe(board.key(), 0).filter(Entry::is_proof)?.best.into());
        let sure = board.sure_win().and_then(|(threat, _)| board.find(board.side(), threat));
        sure.or_else(|| proof().filter(|&cell| board.is_free(cell)))
            .or_else(|| board.find(board.side() ^ 1, Threat::Five))
    }
}

impl Tree for Search<'_> {
    fn try_move(&mut self, action: Action, depth: i32, alpha: Value, beta: Value) -> Option<Value> {
        self.lines.clear(1);
        self.root_depth = depth + 1;
        self.root_move = point_of(action).map(cell);
        self.fours = (2 * depth).min(MOST_FOURS);
        self.static_evals[0] = self.evaluator.evaluate(&self.board);
        match self.root_move {
            Some(cell) if self.board.threat(self.board.side(), cell) == Threat::Five => {
                return Some(win_at(1));
            }
            Some(cell) => self.board.play(cell),
            None => self.board.pass(),
        }
        if beta - alpha > 1 && depth >= 4 {
            self.seek_loss_by_threes();
        }
        let value = self.search(Node::first(depth, -beta, -alpha));
        self.board.undo();
        Some(-value?)
    }

    /// A beginner sees their own lines better than the other side's.
    fn static_value(&mut self, action: Action) -> Value {
        let Some(cell) = point_of(action).map(cell) else { return 0 };
        let [ours, theirs] =
            [0, 1].map(|owner| self.board.prospect(self.board.side() ^ owner, cell));
        if ours.threat == Threat::Five {
            win_at(1)
        } else {
            4 * Value::from(ours.urgency) + 2 * Value::from(theirs.urgency)
        }
    }

    fn reduction(&mut self, action: Action, depth: i32, count: usize) -> i32 {
        let policy_gap = point_of(action).map_or(0, |point| self.policy_gaps[cell(point)]);
        (late_move_reduction(depth, count, ROOT_REDUCTION_IF_LATE)
            + ROOT_REDUCTION_PER_NAT * policy_gap / NAT)
            / PLY
    }

    fn continuation(&self) -> Vec<Action> {
        let mut board = self.board.clone();
        let mut line = Vec::new();
        let mut searched = self.lines.after_root().map(Cell::from);
        let mut next = self.root_move;
        while let Some(cell) = next.filter(|&cell| !board.is_barred(cell)) {
            line.push(Action::Place(point(cell)));
            if board.threat(board.side(), cell) == Threat::Five {
                break;
            }
            board.play(cell);
            next = searched.next().or_else(|| self.next_in_proof(&board));
        }
        line.into_iter().skip(1).collect()
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn prepare(&mut self) {
        let mut moves: List = self.board.near_cells().map(|cell| (0, cell)).collect();
        self.evaluator.rank(&self.board, &mut moves);
        let top = moves.iter().map(|&(rank, _)| rank).max().unwrap_or(0);
        for (rank, cell) in moves {
            self.policy_gaps[cell] = top - rank;
        }
        self.seek_win_by_threes();
    }
}

#[cfg(any(test, feature = "internals"))]
impl crate::engine::root::QuickTree for Search<'_> {
    fn search_root(&mut self, depth: i32) -> Option<(Value, Option<Action>)> {
        self.root_depth = depth + 1;
        self.fours = (2 * depth).min(MOST_FOURS);
        let value = self.search(Node::first(depth, -INFINITE, INFINITE))?;
        let searched = self.lines.after_root().next().map(Cell::from);
        let best = searched.or_else(|| self.next_in_proof(&self.board));
        Some((value, best.map(|cell| Action::Place(point(cell)))))
    }
}
