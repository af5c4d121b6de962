//! Threat search: wins in which every move is a four, or a four or a three.

use std::collections::HashMap;

use super::{board::Cell, search::Search, shapes::Shape, threats::Threat};
use crate::{
    engine::{
        memory::{Bound, Finding},
        root::MAX_PLY,
        score::{Value, is_lost, is_proven, win_at},
    },
    rules::gomoku::RuleSet,
};

/// The search by threes may use one part in this many of the budget.
const THREES_SHARE: u32 = 6;
const MOST_THREES: i32 = 12;
/// Where there is no other limit.
const MOST_THREES_NODES: u64 = 300_000;
const FOURS_AFTER_A_THREE: i32 = 8;

/// For each position, the most threes with which no win was found.
type Failures = HashMap<u64, i32>;

impl Search<'_> {
    /// A win by at most so many fours in a row, each but the first in line with the one before.
    pub(super) fn win_by_fours(
        &mut self,
        ply: usize,
        fours: i32,
        last: Option<Cell>,
    ) -> Option<Option<Value>> {
        let us = self.board.side();
        if fours <= 0 || ply + 2 >= MAX_PLY || !self.board.can_make_four(us) {
            return Some(None);
        }
        // A four that prepares nothing wins only where the block is a foul.
        let can_trap = self.board.rules() == RuleSet::Renju && us == 1;
        let least = if can_trap { Threat::Four } else { Threat::FourPlus };
        let mut moves = self.spare_list();
        let mut list = |cell| {
            moves.extend(
                (self.board.threat(us, cell) >= least).then(|| (self.board.urgency(cell), cell)),
            )
        };
        match last {
            Some(last) => (0..4).for_each(|it| self.board.in_line(last, it).for_each(&mut list)),
            None => self.board.near_cells().for_each(list),
        }
        moves.sort_unstable_by_key(|&(urgency, cell)| (-urgency, cell));
        let mut win = Some(None);
        for &(_, cell) in &moves {
            win = self.try_four(ply, fours, cell);
            if win != Some(None) {
                break;
            }
        }
        self.lists.push(moves);
        win
    }

    fn try_four(&mut self, ply: usize, fours: i32, cell: Cell) -> Option<Option<Value>> {
        self.budget.spend()?;
        self.board.play(cell);
        let win = self.beats_every_reply(ply + 1, |search| match search.board.verdict(ply + 2) {
            Some(value) => Some(Some(value).filter(|&it| it > 0)),
            // The block made a four, which only a four on its own point answers.
            None if search.board.danger() == Some(Threat::Five) => {
                let us = search.board.side();
                match search
                    .board
                    .find(us ^ 1, Threat::Five)
                    .filter(|&it| search.board.threat(us, it) >= Threat::Four)
                {
                    Some(block) if fours > 1 && ply + 4 < MAX_PLY => {
                        search.try_four(ply + 2, fours - 1, block)
                    }
                    _ => Some(None),
                }
            }
            None => search.win_by_fours(ply + 2, fours - 1, Some(cell)),
        });
        self.board.undo();
        Some(win?.inspect(|&value| self.keep_proof(ply, cell, value)))
    }

    /// The attacker's slowest win, if the defender, who is to move, is in danger and has no escape.
    fn beats_every_reply(
        &mut self,
        ply: usize,
        mut attack: impl FnMut(&mut Self) -> Option<Option<Value>>,
    ) -> Option<Option<Value>> {
        if let Some(value) = self.board.verdict(ply) {
            return Some(is_lost(value).then_some(-value));
        }
        if self.board.danger().is_none() {
            return Some(None);
        }
        let mut replies = self.spare_list();
        self.board.list_moves(|cell| replies.push((self.board.urgency(cell), cell)));
        replies.sort_unstable_by_key(|&(urgency, cell)| (-urgency, cell));
        let (mut slowest, mut longest) = (Some(Some(win_at(ply + self.plies_if_ignored()))), 0);
        for &(_, cell) in &replies {
            if self.board.is_barred(cell) {
                continue;
            }
            self.board.play(cell);
            let win = attack(self);
            self.board.undo();
            if win < slowest {
                (slowest, longest) = (win, cell);
            }
            if slowest.flatten().is_none() {
                break;
            }
        }
        self.lists.push(replies);
        Some(slowest?.inspect(|&value| self.keep_proof(ply, longest, -value)))
    }

    /// How soon the side to move loses if it leaves the danger as it is.
    pub(super) fn plies_if_ignored(&self) -> usize {
        if self.board.danger() == Some(Threat::Five) { 2 } else { 4 }
    }

    fn keep_proof(&self, ply: usize, best: Cell, value: Value) {
        let bound = if value > 0 { Bound::AtLeast } else { Bound::AtMost };
        self.memory.keep(
            self.board.tally.key,
            ply,
            Finding { best: best as u16, value, depth: MAX_PLY as i32, bound },
        );
    }

    /// Looks for a win by ever more threes, and leaves its proof in the memory for the main search.
    pub(super) fn seek_win_by_threes(&mut self, most: i32) {
        let mut failures = Failures::new();
        let _ = (0..=most.min(MOST_THREES))
            .find(|&threes| self.attack(0, threes, &mut failures) != Some(None));
    }

    fn attack(
        &mut self,
        ply: usize,
        threes: i32,
        failures: &mut Failures,
    ) -> Option<Option<Value>> {
        self.budget.spend()?;
        let key = self.board.tally.key;
        let proof = || Some(self.memory.recall(key, ply).filter(Finding::is_proof)?.value);
        if let Some(value) = self.board.verdict(ply).or_else(proof) {
            return Some(Some(value).filter(|&it| it > 0 && is_proven(it)));
        }
        if ply + 4 >= MAX_PLY || failures.get(&key).is_some_and(|&tried| tried >= threes) {
            return Some(None);
        }
        if self.budget.nodes > MOST_THREES_NODES || self.budget.has_used_one_in(THREES_SHARE) {
            return None;
        }
        let is_forced = self.board.danger() == Some(Threat::Five);
        if !is_forced && let Some(win) = self.win_by_fours(ply, FOURS_AFTER_A_THREE, None)? {
            return Some(Some(win));
        }
        let mut moves = Vec::new();
        if is_forced || threes > 0 {
            self.board.list_moves(|cell| {
                moves.extend((is_forced || self.presses_on(cell, ply)).then_some(cell))
            });
        }
        moves.sort_by_key(|&cell| -self.board.urgency(cell));
        for cell in moves {
            if self.board.is_barred(cell) {
                continue;
            }
            self.board.play(cell);
            let win = self.beats_every_reply(ply + 1, |it| {
                it.attack(ply + 2, threes - i32::from(!is_forced), failures)
            });
            self.board.undo();
            if let Some(value) = win? {
                self.keep_proof(ply, cell, value);
                return Some(Some(value));
            }
        }
        failures.insert(key, threes);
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
            Threat::Three | Threat::Four => ply == 0 || self.board.played(2).is_some_and(follows),
            threat => threat > Threat::Three,
        }
    }
}
