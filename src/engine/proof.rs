//! Forced wins, proved against every defence: mates in Xiangqi, and VCF and VCT in Gomoku.
//!
//! Nothing is estimated. A win's length is the attacker's moves up to and with the mate or the
//! five, and the defender's idle checks and fours lengthen it. A shortest win repeats no position,
//! so it needs no perpetual check.

mod table;

#[cfg(test)]
mod tests;

pub use super::{forcing::Means, xiangqi::material};

use self::table::Table;
use super::{
    Stop,
    forcing::{Code, Defender, Forcing, HORIZON, KILLER_RANK, MoveList, PASS},
    gomoku::ThreatSequence,
    scramble,
    xiangqi::MatingAttack,
};
use crate::rules::{Action, Game, xiangqi::Position};

/// No longer win is looked for.
pub const MOST_MOVES: u8 = 60;
/// Nodes between two looks at the stop signal.
const POLL_INTERVAL: u64 = 1_024;
/// In place of a number of moves, where no number would do.
const NEVER: u8 = u8::MAX;

/// What [`forced_win`] tries in turn, each with its nodes. Narrow searches see further.
const ATTEMPTS: [(Means, u64); 5] = [
    (Means::CHECKS, 300_000),
    (Means::THREATS, 1_200_000),
    (Means { width: 2, ..Means::THREATS }, 200_000),
    (Means { width: 4, ..Means::THREATS }, 900_000),
    (Means { width: 7, ..Means::THREATS }, 900_000),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ForcedWin {
    /// Both sides' moves, with the longest defence, up to the five.
    pub line: Vec<Action>,
    /// Whether it is a VCF, and not a VCT.
    pub is_by_fours: bool,
}

/// A win for the side to move by fours alone, or else by threes and fours, within a second or two.
/// `None` if it was stopped or found none, which does not show that there is none.
pub fn forced_win(game: &Game, stop: &Stop) -> Option<ForcedWin> {
    for (means, nodes) in ATTEMPTS {
        match Prover::new(game, nodes, stop)?.winning_line(MOST_MOVES, means) {
            Ok(Some(line)) => return Some(ForcedWin { line, is_by_fours: !means.threes }),
            Ok(None) if means == Means::THREATS => return None,
            Ok(None) | Err(Undecided) => {}
        }
    }
    None
}

/// The nodes ran out, or the prover was stopped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Undecided;

/// Whether an engine may be given it: the game goes on, from a position that the rules allow.
pub fn is_searchable(game: &Game) -> bool {
    let is_valid = match game {
        Game::Xiangqi(xiangqi) => xiangqi.position().to_string().parse::<Position>().is_ok(),
        _ => true,
    };
    is_valid && game.outcome().is_none()
}

/// A depth-limited AND/OR search. The same questions in the same order get the same answers.
pub struct Prover {
    board: Box<dyn Forcing>,
    table: Table,
    /// By the moves that are left: the last defence that held.
    killers: [Code; MOST_MOVES as usize + 1],
    spare_lists: Vec<MoveList>,
    nodes: u64,
    last_node: u64,
    /// How often an attack failed that more moves might have saved.
    cutoffs: u64,
    stop: Stop,
}

impl Prover {
    /// `None` in a game that has no prover, during an opening protocol, and unless [`is_searchable`].
    pub fn new(game: &Game, nodes: u64, stop: &Stop) -> Option<Self> {
        if !is_searchable(game) || game.step().is_some() {
            return None;
        }
        let board: Box<dyn Forcing> = match game {
            Game::Xiangqi(xiangqi) => Box::new(MatingAttack::new(xiangqi.position())),
            Game::Gomoku(gomoku) => Box::new(ThreatSequence::new(gomoku)),
            _ => return None,
        };
        Some(Self {
            board,
            table: Table::for_nodes(nodes),
            killers: [PASS; _],
            spare_lists: Vec::new(),
            nodes: 0,
            last_node: nodes,
            cutoffs: 0,
            stop: stop.clone(),
        })
    }

    /// How many it has used.
    #[cfg(any(test, feature = "internals"))]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// From now on, in place of those that were left.
    #[cfg(any(test, feature = "internals"))]
    pub fn allow(&mut self, nodes: u64) {
        self.last_node = self.nodes + nodes;
    }

    /// Asks about the position after a legal move, or after a pass by a side that is not in check.
    pub fn after<T>(
        &mut self,
        action: Action,
        ask: impl FnOnce(&mut Self) -> Result<T, Undecided>,
    ) -> Result<T, Undecided> {
        let code = self.board.code(action).ok_or(Undecided)?;
        self.after_code(code, ask)
    }

    /// The fewest moves in which the side to move wins, if that is at most `most`.
    pub fn wins_in(&mut self, most: u8, means: Means) -> Result<Option<u8>, Undecided> {
        self.deepen(1, most, |prover, moves| Ok(prover.attack(moves, means)?.is_some()))
    }

    /// The same for the other side, whose last move counts against its means, but not as a move.
    pub fn loses_in(&mut self, most: u8, means: Means) -> Result<Option<u8>, Undecided> {
        self.deepen(0, most, |prover, moves| prover.is_lost(moves, means))
    }

    /// The shortest win of the side to move against the longest defence.
    pub fn winning_line(
        &mut self,
        most: u8,
        means: Means,
    ) -> Result<Option<Vec<Action>>, Undecided> {
        let before = self.nodes;
        let Some(moves) = self.wins_in(most, means)? else { return Ok(None) };
        self.allow_for_line(before);
        self.attacking_line(moves, means).map(Some)
    }

    /// The same for the other side. It begins with the defence, and is empty if the game is over.
    pub fn losing_line(
        &mut self,
        most: u8,
        means: Means,
    ) -> Result<Option<Vec<Action>>, Undecided> {
        let before = self.nodes;
        let Some(moves) = self.loses_in(most, means)? else { return Ok(None) };
        self.allow_for_line(before);
        self.defending_line(moves, means).map(Some)
    }

    /// A win that was proved with the last nodes still gets its line.
    fn allow_for_line(&mut self, nodes_before_proof: u64) {
        self.last_node = self.last_node.max(2 * self.nodes - nodes_before_proof);
    }

    fn deepen(
        &mut self,
        least: u8,
        most: u8,
        wins: impl Fn(&mut Self, u8) -> Result<bool, Undecided>,
    ) -> Result<Option<u8>, Undecided> {
        for moves in least..=most.min(MOST_MOVES) {
            let cutoffs = self.cutoffs;
            if wins(self, moves)? {
                return Ok(Some(moves));
            }
            if self.cutoffs == cutoffs {
                break;
            }
        }
        Ok(None)
    }

    fn after_code<T>(&mut self, code: Code, ask: impl FnOnce(&mut Self) -> T) -> T {
        self.board.play(code);
        let answer = ask(self);
        self.board.undo();
        answer
    }

    fn with_list<T>(&mut self, work: impl FnOnce(&mut Self, &mut MoveList) -> T) -> T {
        let mut list = self.spare_lists.pop().unwrap_or_default();
        list.clear();
        let result = work(self, &mut list);
        self.spare_lists.push(list);
        result
    }

    fn spend(&mut self) -> Result<(), Undecided> {
        let is_stopped = self.nodes.is_multiple_of(POLL_INTERVAL) && self.stop.is_raised();
        if is_stopped || self.nodes >= self.last_node {
            return Err(Undecided);
        }
        self.nodes += 1;
        Ok(())
    }

    /// Answers from the table, or else by `search`, which is given the move that succeeded before.
    /// Both give whether the attacker wins, and the move that succeeds for the side to move.
    fn remembering(
        &mut self,
        question: [u8; 4],
        moves: u8,
        search: impl FnOnce(&mut Self, Code) -> Result<(bool, Code), Undecided>,
    ) -> Result<(bool, Code), Undecided> {
        self.spend()?;
        // So near the end, a search is quicker than main memory.
        if moves <= 1 {
            self.cutoffs += 1;
            return search(self, PASS);
        }
        let salt = scramble(u64::from(u32::from_le_bytes(question)) << 32);
        let mut entry = self.table.get(self.board.key() ^ salt);
        if (1..=moves).contains(&entry.wins_within) {
            return Ok((true, entry.best));
        }
        if entry.fails_within >= moves {
            self.cutoffs += u64::from(entry.fails_within != NEVER);
            return Ok((false, entry.best));
        }
        let cutoffs = self.cutoffs;
        self.cutoffs += u64::from(moves <= HORIZON);
        let (wins, best) = search(self, entry.best)?;
        if wins {
            entry.wins_within = moves;
        } else {
            entry.fails_within = if self.cutoffs == cutoffs { NEVER } else { moves };
        }
        if best != PASS {
            entry.best = best;
        }
        self.table.put(entry);
        Ok((wins, best))
    }

    /// A move with which the side to move wins within `moves`, which is at least 1.
    fn attack(&mut self, moves: u8, means: Means) -> Result<Option<Code>, Undecided> {
        let means = Means { quiet_moves: means.quiet_moves.min(moves), ..means };
        let question = [0, means.threes.into(), means.quiet_moves, means.width];
        let (wins, best) = self.remembering(question, moves, |prover, _| {
            prover.with_list(|prover, list| prover.try_attacks(moves, means, list))
        })?;
        Ok(wins.then_some(best))
    }

    fn try_attacks(
        &mut self,
        moves: u8,
        means: Means,
        list: &mut MoveList,
    ) -> Result<(bool, Code), Undecided> {
        if let Some(code) = self.board.attacks(moves, means, list) {
            return Ok((true, code));
        }
        list.sort_unstable();
        let width = if means.width == u8::MAX { list.len() } else { means.width.into() };
        for &(_, code) in list.iter().rev().take(width) {
            if self.after_code(code, |prover| prover.is_lost(moves - 1, means))? {
                return Ok((true, code));
            }
        }
        Ok((false, PASS))
    }

    /// Whether the side to move loses within `moves` more of the attacker's, whatever it does.
    fn is_lost(&mut self, moves: u8, means: Means) -> Result<bool, Undecided> {
        let means = Means { quiet_moves: means.quiet_moves.min(moves + 1), ..means };
        let question = [1, means.threes.into(), means.quiet_moves, means.width];
        let (is_lost, _) = self.remembering(question, moves, |prover, held| {
            prover.with_list(|prover, list| prover.try_defences(moves, means, held, list))
        })?;
        Ok(is_lost)
    }

    fn try_defences(
        &mut self,
        moves: u8,
        means: Means,
        held_before: Code,
        list: &mut MoveList,
    ) -> Result<(bool, Code), Undecided> {
        let defender = self.board.defences(means, list);
        if moves == 0 || matches!(defender, Defender::Lost | Defender::Safe) {
            return Ok((defender == Defender::Lost, PASS));
        }
        let means = means_left(means, defender);
        let killer = self.killers[usize::from(moves)];
        let rank = |&(rank, code): &(i32, Code)| {
            (code == held_before, rank + KILLER_RANK * i32::from(code == killer))
        };
        // The first defence most often holds, so the rest are never sorted.
        while let Some(index) = (0..list.len()).max_by_key(|&index| rank(&list[index])) {
            let (_, code) = list.swap_remove(index);
            if self.after_code(code, |prover| prover.attack(moves, means))?.is_none() {
                self.killers[usize::from(moves)] = code;
                return Ok((false, code));
            }
        }
        Ok((true, PASS))
    }

    fn attacking_line(&mut self, moves: u8, means: Means) -> Result<Vec<Action>, Undecided> {
        let code = self.attack(moves, means)?.ok_or(Undecided)?;
        let mut line = self.after_code(code, |prover| prover.defending_line(moves - 1, means))?;
        line.insert(0, self.board.action(code));
        Ok(line)
    }

    fn defending_line(&mut self, most: u8, means: Means) -> Result<Vec<Action>, Undecided> {
        let mut list = MoveList::new();
        let defender = self.board.defences(means, &mut list);
        if defender == Defender::Lost {
            return Ok(Vec::new());
        }
        let means = means_left(means, defender);
        list.retain(|&(_, code)| code != PASS);
        list.sort_unstable();
        let mut longest = None;
        for &(_, code) in list.iter().rev() {
            let moves = self.after_code(code, |prover| prover.wins_in(most, means))?;
            let moves = moves.ok_or(Undecided)?;
            if longest.is_none_or(|(so_far, _)| moves > so_far) {
                longest = Some((moves, code));
            }
            if moves == most {
                break;
            }
        }
        let (moves, code) = longest.ok_or(Undecided)?;
        let mut line = self.after_code(code, |prover| prover.attacking_line(moves, means))?;
        line.insert(0, self.board.action(code));
        Ok(line)
    }
}

fn means_left(means: Means, defender: Defender) -> Means {
    Means { quiet_moves: means.quiet_moves - u8::from(defender == Defender::Free), ..means }
}
