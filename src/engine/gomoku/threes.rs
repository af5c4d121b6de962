//! Threat search: wins in which every move is a three or a four, both ours and the opponent's.
//! Its proofs go into the memory, where the main search finds them.

use fnv::FnvHashMap;

use super::{board::Cell, search::Search, shapes::Shape, threats::Threat};
use crate::engine::{
    memory::Finding,
    root::MAX_PLY,
    score::{Value, is_proven},
};

/// The search for our own win may use one part in this many of the budget.
const ATTACK_SHARE: u32 = 14;
/// The search for the opponent's may use one in this many of the nodes so far.
const DEFENCE_SHARE: u64 = 20;
/// The attacker goes on only with such a lead, and by moves that rank this near to the best.
const LEAST_LEAD: Value = 45;
const MOST_DOUBT: Value = 140;
const MOST_THREES: i32 = 12;
/// Where there is no other limit.
const MOST_NODES: u64 = 300_000;
const FOURS_AFTER_A_THREE: i32 = 8;

#[derive(Default)]
pub struct Hunt {
    /// For each position, the most threes with which no win was found.
    failures: FnvHashMap<u64, i32>,
    first_ply: usize,
    /// It gives up when the search has counted so many.
    last_node: u64,
    /// The nodes that have gone into defence.
    defended: u64,
}

impl Search<'_> {
    /// Before the main search: looks for a win of our own.
    pub(super) fn seek_win_by_threes(&mut self) {
        self.hunt(0, MOST_NODES);
    }

    /// After a root move that looks best: looks for the opponent's win, which would refute it.
    pub(super) fn seek_loss_by_threes(&mut self) {
        let before = self.budget.nodes;
        self.hunt(1, (before / DEFENCE_SHARE).saturating_sub(self.hunt.defended).min(MOST_NODES));
        self.hunt.defended += self.budget.nodes - before;
    }

    fn hunt(&mut self, ply: usize, nodes: u64) {
        (self.hunt.first_ply, self.hunt.last_node) = (ply, self.budget.nodes + nodes);
        // A level that looks few plies ahead sees no long attack either.
        let most = self.budget.limits.depth.map_or(MOST_THREES, |it| i32::from(it) / 2 - 1);
        let _ = (0..=most.min(MOST_THREES)).find(|&threes| self.attack(ply, threes) != Some(None));
    }

    fn attack(&mut self, ply: usize, threes: i32) -> Option<Option<Value>> {
        let is_ours = self.hunt.first_ply == 0;
        if self.budget.nodes >= self.hunt.last_node
            || (is_ours && self.budget.has_used_one_in(ATTACK_SHARE))
        {
            return None;
        }
        self.budget.spend()?;
        let key = self.board.tally.key;
        let proof = || Some(self.memory.recall(key, ply).filter(Finding::is_proof)?.value);
        if let Some(value) = self.board.verdict(ply).or_else(proof) {
            return Some(Some(value).filter(|&it| it > 0 && is_proven(it)));
        }
        if ply + 4 >= MAX_PLY || self.hunt.failures.get(&key).is_some_and(|&tried| tried >= threes)
        {
            return Some(None);
        }
        let is_forced = self.board.danger() == Some(Threat::Five);
        if !is_forced && let Some(win) = self.win_by_fours(ply, FOURS_AFTER_A_THREE, None)? {
            return Some(Some(win));
        }
        let mut moves = Vec::new();
        if is_forced || (threes > 0 && self.evaluator.evaluate(&self.board) > LEAST_LEAD) {
            self.board.list_moves(|cell| {
                moves.extend((is_forced || self.presses_on(cell, ply)).then_some((0, cell)))
            });
        }
        if moves.len() > 1 {
            self.evaluator.rank(&self.board, &mut moves);
            moves.sort_by_key(|it| -it.0);
            let least = moves[0].0 - MOST_DOUBT;
            moves.retain(|it| it.0 >= least);
        }
        for (_, cell) in moves {
            if self.board.is_barred(cell) {
                continue;
            }
            self.board.play(cell);
            let win = self.beats_every_reply(ply + 1, |it| {
                it.attack(ply + 2, threes - i32::from(!is_forced))
            });
            self.board.undo();
            if let Some(value) = win? {
                self.keep_proof(ply, cell, value);
                return Some(Some(value));
            }
        }
        self.hunt.failures.insert(key, threes);
        Some(None)
    }

    /// Whether a move is a threat that builds on the attack so far, or prepares another.
    fn presses_on(&self, cell: Cell, ply: usize) -> bool {
        let us = self.board.side();
        let follows = |last| {
            (0..4).any(|it| {
                self.board.has_shape(us, cell, it, Shape::OpenThree)
                    && self.board.in_line(last, it).any(|it| it == cell)
            })
        };
        match self.board.threat(us, cell) {
            Threat::Three | Threat::Four => {
                ply == self.hunt.first_ply || self.board.played(2).is_some_and(follows)
            }
            threat => threat > Threat::Three,
        }
    }
}
