//! Threat search: wins in which every move is a four.

use super::{board::Cell, search::Search, threats::Threat};
use crate::{
    engine::{
        memory::{Bound, Finding},
        root::MAX_PLY,
        score::{Value, is_lost, win_at},
    },
    rules::gomoku::RuleSet,
};

impl Search<'_> {
    /// A win by at most so many fours in a row, each but the first in line with the one before.
    pub(super) fn win_by_fours(
        &mut self,
        ply: usize,
        fours: i32,
        last: Option<Cell>,
    ) -> Option<Option<Value>> {
        let us = self.board.side();
        // A four that prepares nothing wins only where the block is a foul.
        let can_trap = self.board.rules() == RuleSet::Renju && us == 1;
        let least = if can_trap { Threat::Four } else { Threat::FourPlus };
        if fours <= 0 || ply + 2 >= MAX_PLY || !self.board.tally.censuses[us].has_at_least(least) {
            return Some(None);
        }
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
    pub(super) fn beats_every_reply(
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

    pub(super) fn keep_proof(&self, ply: usize, best: Cell, value: Value) {
        let bound = if value > 0 { Bound::AtLeast } else { Bound::AtMost };
        self.memory.keep(
            self.board.tally.key,
            ply,
            Finding { best: best as u16, value, depth: MAX_PLY as i32, bound },
        );
    }
}
