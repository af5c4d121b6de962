//! Principal-variation search, with the threat search at its leaves.

mod pruning;
mod top;

use super::{
    board::{Board, CELLS, Cell},
    eval::Evaluator,
    order::{List, Picker},
    threats::Threat,
    threes::Hunt,
};
use crate::{
    engine::{
        budget::Budget,
        memory::{Bound, Finding, Memory},
        root::{BestLines, MAX_PLY},
        score::{INFINITE, Value, is_lost, is_proven, win_at},
        vector,
    },
    rules::gomoku::Gomoku,
};

pub struct Search<'a> {
    pub(super) board: Board,
    pub(super) memory: &'a Memory,
    pub(super) budget: Budget,
    pub(super) evaluator: Evaluator,
    pub(super) hunt: Hunt,
    lines: BestLines,
    /// Lists that are done with, kept so that no node allocates.
    pub(super) lists: Vec<List>,
    /// How moves have fared in this search, by side.
    pub(super) history: Vec<[Value; 2]>,
    standings: [Value; MAX_PLY + 1],
    /// How many fours in a row a leaf looks through. It grows with the depth, for the levels' sake.
    fours: i32,
    /// Extensions end at twice this.
    root_depth: i32,
    root_move: Option<Cell>,
    /// By cell: how far a root move ranks below the best.
    doubts: Vec<Value>,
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
    pub fn new(game: &Gomoku, memory: &'a Memory, budget: Budget, vectors: vector::Path) -> Self {
        Self {
            board: Board::new(game),
            memory,
            budget,
            evaluator: Evaluator::new(vectors),
            hunt: Hunt::default(),
            lines: BestLines::new(),
            lists: Vec::new(),
            history: vec![[0; 2]; CELLS],
            standings: [0; MAX_PLY + 1],
            fours: 0,
            root_depth: 0,
            root_move: None,
            doubts: vec![0; CELLS],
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
        let standing = self.evaluator.evaluate(&self.board);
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

    fn search_moves(&mut self, node: Node, remembered: Cell) -> Option<Value> {
        let mut picker = Picker::new(self.spare_list(), remembered);
        let outcome = self.search_picked(node, &mut picker);
        self.lists.push(picker.into_list());
        let (best, best_move) = outcome?;
        let bound = Bound::of(best, node.alpha, node.beta);
        let finding = Finding { best: best_move as u16, value: best, depth: node.depth, bound };
        self.memory.keep(self.board.tally.key, node.ply, finding);
        Some(best)
    }

    fn search_picked(&mut self, mut node: Node, picker: &mut Picker) -> Option<(Value, Cell)> {
        let (danger, Node { ply, depth, .. }) = (self.board.danger(), node);
        let (mut best, mut best_move, mut count) = (-INFINITE, 0, 0);
        let (most_moves, most_doubt) = self.breadth(node);
        while (count < most_moves || is_lost(best))
            && let Some((doubt, cell)) = self.pick(picker, most_doubt, is_lost(best))
        {
            if self.board.is_barred(cell) {
                continue;
            }
            count += 1;
            self.memory.prefetch(self.board.key_if_played(cell));
            let (onward, reduction) = self.depth_for(node, count, doubt);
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
                    self.reward(picker, depth);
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
}
