//! Principal-variation search, with the threat search at its leaves.

use super::{
    board::{Board, CELLS, Cell, cell, point},
    point_of,
    threats::Threat,
};
use crate::{
    engine::{
        budget::Budget,
        memory::{Bound, Finding, Memory},
        root::{BestLines, MAX_PLY, Tree, late_move_reduction},
        score::{INFINITE, Value, is_lost, is_proven, win_at},
    },
    rules::{Action, gomoku::Gomoku},
};

const MOST_FOURS: i32 = 14;
const FULL_TRUST: Value = 16_384;
/// How much history is worth one point of urgency.
const TRUST_PER_URGENCY: Value = 200;

/// Moves, each after its rank.
type List = Vec<(Value, Cell)>;

pub struct Search<'a> {
    pub(super) board: Board,
    pub(super) memory: &'a Memory,
    pub(super) budget: Budget,
    lines: BestLines,
    /// Lists that are done with, kept so that no node allocates.
    pub(super) lists: Vec<List>,
    /// How moves have fared in this search, by side.
    history: Vec<[Value; 2]>,
    standings: [Value; MAX_PLY + 1],
    /// How many fours in a row a leaf looks through. It grows with the depth, for the levels' sake.
    fours: i32,
    root_move: Option<Cell>,
}

/// What is asked of one position.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    depth: i32,
    alpha: Value,
    beta: Value,
}

impl Node {
    fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The position after a move, which only has to show whether that is worth more than alpha.
    fn probe(&self, depth: i32) -> Self {
        Self { ply: self.ply + 1, depth, alpha: -self.alpha - 1, beta: -self.alpha }
    }
}

impl<'a> Search<'a> {
    pub fn new(game: &Gomoku, memory: &'a Memory, budget: Budget) -> Self {
        Self {
            board: Board::new(game),
            memory,
            budget,
            lines: BestLines::new(),
            lists: Vec::new(),
            history: vec![[0; 2]; CELLS],
            standings: [0; MAX_PLY + 1],
            fours: 0,
            root_move: None,
        }
    }

    pub(super) fn spare_list(&mut self) -> List {
        let mut list = self.lists.pop().unwrap_or_default();
        list.clear();
        list
    }

    fn search(&mut self, mut node: Node) -> Option<Value> {
        let Node { ply, depth, alpha, beta } = node;
        self.lines.clear(ply);
        self.budget.spend()?;
        if let Some(value) = self.board.verdict(ply) {
            return Some(value);
        }
        // Mate-distance pruning.
        if alpha >= win_at(ply + 3) || beta <= -win_at(ply + 2) {
            return Some(alpha.clamp(-win_at(ply + 2), win_at(ply + 3)));
        }
        let found = self.memory.recall(self.board.tally.key, ply);
        let is_enough =
            |it: &Finding| !node.is_principal() && it.depth >= depth && it.holds_against(beta);
        if let Some(found) = found.filter(|it| it.is_proof() || is_enough(it)) {
            return Some(found.value);
        }
        if ply >= MAX_PLY {
            return Some(0);
        }
        if self.board.danger() == Some(Threat::Five) {
            self.standings[ply] = -self.standings[ply - 1];
            return self.search_moves(node, 0);
        }
        let standing = self.board.evaluate();
        self.standings[ply] = standing;
        if depth <= 0 {
            return self.leaf(node, standing);
        }
        if !node.is_principal() && !is_proven(beta) {
            let guess =
                found.filter(|it| it.holds_against(standing)).map_or(standing, |it| it.value);
            if let Some(value) = self.shortcut(node, guess)? {
                return Some(value);
            }
        }
        // Internal iterative reduction: with no move to try first, a shallow search finds one.
        let remembered = found.map_or(0, |it| it.best.into());
        node.depth -= i32::from(depth >= 4 && remembered == 0);
        self.search_moves(node, remembered)
    }

    fn leaf(&mut self, node: Node, standing: Value) -> Option<Value> {
        let fours = if standing >= node.beta { 0 } else { self.fours };
        Some(self.win_by_fours(node.ply, fours, None)?.unwrap_or(standing))
    }

    /// A value for a position that is too good or too bad to need its moves searched.
    fn shortcut(&mut self, node: Node, guess: Value) -> Option<Option<Value>> {
        let Node { ply, depth, alpha, beta } = node;
        // Razoring.
        if depth <= 4 && guess + 60 + 90 * depth * depth <= alpha {
            return self.leaf(node, guess).map(Some);
        }
        if self.board.danger().is_some() || guess < beta {
            return Some(None);
        }
        // Reverse futility pruning.
        if depth <= 6 && guess - 70 * (depth - i32::from(self.is_improving(ply))) - 20 >= beta {
            return Some(Some(beta.midpoint(guess)));
        }
        // Null-move pruning.
        if depth < 2 || self.board.played(1).is_none() {
            return Some(None);
        }
        self.board.pass();
        let value = self.search(node.probe(depth - 3 - depth / 4));
        self.board.undo();
        Some((-value? >= beta).then_some(beta))
    }

    /// Whether the side to move stands better than at its last turn.
    fn is_improving(&self, ply: usize) -> bool {
        ply < 2 || self.standings[ply] > self.standings[ply - 2]
    }

    fn search_moves(&mut self, node: Node, remembered: Cell) -> Option<Value> {
        let (us, mut moves) = (self.board.side(), self.spare_list());
        self.board.list_moves(|cell| {
            let rank = self.board.urgency(cell) + self.history[cell][us] / TRUST_PER_URGENCY;
            moves.push((if cell == remembered { INFINITE } else { rank }, cell));
        });
        let outcome = self.search_list(node, &mut moves);
        self.lists.push(moves);
        let (best, best_move) = outcome?;
        let bound = Bound::of(best, node.alpha, node.beta);
        let finding = Finding { best: best_move as u16, value: best, depth: node.depth, bound };
        self.memory.keep(self.board.tally.key, node.ply, finding);
        Some(best)
    }

    fn search_list(
        &mut self,
        mut node: Node,
        moves: &mut [(Value, Cell)],
    ) -> Option<(Value, Cell)> {
        let (us, danger, Node { ply, depth, .. }) = (self.board.side(), self.board.danger(), node);
        let (mut best, mut best_move, mut count) = (-INFINITE, 0, 0);
        let enough = 4 + depth * (depth + 1) / (2 - i32::from(self.is_improving(ply)));
        for index in 0..moves.len() {
            // Late-move pruning.
            if danger.is_none() && count as i32 >= enough && !is_lost(best) {
                break;
            }
            let next = (index..moves.len()).max_by_key(|&it| moves[it]).unwrap_or(index);
            moves.swap(index, next);
            let cell = moves[index].1;
            if self.board.is_barred(cell) {
                continue;
            }
            count += 1;
            let reduction = late_move_reduction(depth, count) + self.extra_reduction(cell, danger)
                - i32::from(node.is_principal());
            // The answer to a four is no choice, so it costs no depth.
            let onward = depth - i32::from(danger != Some(Threat::Five));
            self.board.play(cell);
            let value = self.search_reply(node, onward, (count > 1).then_some(reduction));
            self.board.undo();
            let value = value?;
            best = best.max(value);
            if value > node.alpha {
                (node.alpha, best_move) = (value, cell);
                self.lines.extend(ply, cell as u16);
            }
            if value >= node.beta {
                if danger.is_none() {
                    self.reward(us, depth, &moves[..=index]);
                }
                break;
            }
        }
        Some(match danger {
            Some(_) => (best.max(-win_at(ply + self.plies_if_ignored())), best_move),
            None => (if count == 0 { 0 } else { best }, best_move),
        })
    }

    fn extra_reduction(&self, cell: Cell, danger: Option<Threat>) -> i32 {
        let us = self.board.side();
        let (ours, theirs) = (self.board.threat(us, cell), self.board.threat(us ^ 1, cell));
        match danger {
            // A four that blocks nothing most often only puts the danger off.
            Some(_) => 2 * i32::from(ours >= Threat::Four && theirs < Threat::Four) - 1,
            None if ours == Threat::Four && theirs < Threat::Three => 2,
            None if ours.max(theirs) <= Threat::Two => 1,
            None => -i32::from(ours > Threat::Three) - self.history[cell][us] / 8_000,
        }
    }

    /// The last of these moves refuted the opponent's, after the others did not.
    fn reward(&mut self, side: usize, depth: i32, tried: &[(Value, Cell)]) {
        let bonus = (120 * depth).clamp(0, 1_500);
        for (index, &(_, cell)) in tried.iter().enumerate() {
            let trust = &mut self.history[cell][side];
            *trust +=
                if index + 1 == tried.len() { bonus } else { -bonus } - *trust * bonus / FULL_TRUST;
        }
    }

    /// Searches a move reduced, then at full depth, then with the full window, while it looks best.
    fn search_reply(&mut self, node: Node, depth: i32, reduction: Option<i32>) -> Option<Value> {
        let mut value = INFINITE;
        if let Some(reduction) = reduction.filter(|&it| it > 0 && depth > 1) {
            value = -self.search(node.probe((depth - reduction).max(1)))?;
        }
        if value > node.alpha && (reduction.is_some() || !node.is_principal()) {
            value = -self.search(node.probe(depth))?;
        }
        if value > node.alpha && node.is_principal() {
            value = -self.search(Node { alpha: -node.beta, ..node.probe(depth) })?;
        }
        Some(value)
    }

    /// The move that the threats or a remembered proof call for.
    fn next_in_proof(&self, board: &Board) -> Option<Cell> {
        let proof =
            || Some(self.memory.recall(board.tally.key, 0).filter(Finding::is_proof)?.best.into());
        let sure = board.sure_win().and_then(|(threat, _)| board.find(board.side(), threat));
        sure.or_else(|| proof().filter(|&it| board.is_free(it)))
            .or_else(|| board.find(board.side() ^ 1, Threat::Five))
    }
}

impl Tree for Search<'_> {
    fn try_move(&mut self, action: Action, depth: i32, alpha: Value, beta: Value) -> Option<Value> {
        self.lines.clear(1);
        self.root_move = point_of(action).map(cell);
        (self.fours, self.standings[0]) = ((2 * depth).min(MOST_FOURS), self.board.evaluate());
        match self.root_move {
            Some(cell) if self.board.threat(self.board.side(), cell) == Threat::Five => {
                return Some(win_at(1));
            }
            Some(cell) => self.board.play(cell),
            None => self.board.pass(),
        }
        let value = self.search(Node { ply: 1, depth, alpha: -beta, beta: -alpha });
        self.board.undo();
        Some(-value?)
    }

    /// A beginner sees their own lines better than the other side's.
    fn glance(&mut self, action: Action) -> Value {
        let Some(cell) = point_of(action).map(cell) else { return 0 };
        let [ours, theirs] = [0, 1].map(|it| self.board.prospect(self.board.side() ^ it, cell));
        if ours.threat == Threat::Five {
            win_at(1)
        } else {
            4 * Value::from(ours.urgency) + 2 * Value::from(theirs.urgency)
        }
    }

    fn continuation(&self) -> Vec<Action> {
        let (mut board, mut line) = (self.board.clone(), Vec::new());
        let (mut searched, mut next) = (self.lines.after_root().map(Cell::from), self.root_move);
        while let Some(cell) = next.filter(|&it| !board.is_barred(it)) {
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
        let threes = self.budget.limits.depth.map_or(i32::MAX, |depth| i32::from(depth) / 2 - 1);
        self.seek_win_by_threes(threes);
    }
}
