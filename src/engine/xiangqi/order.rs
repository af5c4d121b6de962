//! Which move to try next: the table move, good captures, the killer, the rest by the policy
//! network and their history.

use super::{
    attacks::{Square, Squares, each},
    board::{Board, Move, Recent, worth},
    history::History,
    policy,
};
use crate::engine::{network::NAT, score::Value, vector::Path};

/// More than the 119 moves that a position is known to allow.
const MOST_MOVES: usize = 128;
/// A capture that loses no more than this counts as a good one.
const EVEN_EXCHANGE: Value = -20;

/// A move below its rank, so that the greater is the better.
type Ranked = i32;
/// Captures that lose material rank below every quiet move.
const LOSING: Value = -30_000;

/// How much history weighs as much as a `NAT` of the policy's.
const HISTORY_PER_NAT: Value = 7_200;

fn ranked(rank: Value, played: Move) -> Ranked {
    rank << 16 | Ranked::from(played.0)
}

/// The dearest victim first, by the cheapest piece. Always above 0.
#[inline]
fn capture_rank(board: &Board, history: &History, played: Move) -> Value {
    let [mover, victim] = [played.from(), played.to()]
        .map(|square| board.role_at(square).map_or(0, worth).min(1_200));
    (10_000 + 16 * victim - mover + history.capture_score(board, played) / 2) / 2
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// Captures, and quiet moves that may give check.
    Forcing,
    /// Only the captures that lose nothing.
    GoodCaptures,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    ListCaptures,
    GoodCaptures,
    Killer,
    ListQuiets,
    Rest,
}

/// Lists moves only as they are needed, since the first often ends the search of a position.
pub struct Picker {
    vectors: Path,
    stage: Stage,
    wanted: Wanted,
    /// The table move and the killer, which are handed out unlisted.
    known: [Move; 2],
    moves: [Ranked; MOST_MOVES],
    count: usize,
    /// Whether the quiet moves are ranked by the policy too.
    has_policy: bool,
    policy_gap: Value,
}

impl Picker {
    pub fn new(vectors: Path, table_move: Move, wanted: Wanted) -> Self {
        let known = [table_move, Move::NONE];
        Self {
            vectors,
            stage: Stage::TableMove,
            wanted,
            known,
            moves: [0; MOST_MOVES],
            count: 0,
            has_policy: false,
            policy_gap: 0,
        }
    }

    pub fn next(
        &mut self,
        board: &Board,
        history: &History,
        recent: Recent,
        ply: usize,
    ) -> Option<Move> {
        self.vectors.with(
            #[inline(always)]
            || self.pick(board, history, recent, ply),
        )
    }

    #[inline(always)]
    fn pick(
        &mut self,
        board: &Board,
        history: &History,
        recent: Recent,
        ply: usize,
    ) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::ListCaptures;
                    let played = self.known[0];
                    if board.is_legal(played)
                        && (self.wanted != Wanted::GoodCaptures || board.captures(played))
                    {
                        return Some(played);
                    }
                }
                Stage::ListCaptures => {
                    self.stage = Stage::GoodCaptures;
                    let rank = |played| capture_rank(board, history, played);
                    self.list(board, board.of_side(board.side() ^ 1), |_| Squares::MAX, rank);
                }
                Stage::GoodCaptures => match self.take_best(0) {
                    Some((_, played)) if board.gains(played, EVEN_EXCHANGE) => return Some(played),
                    Some((rank, played)) => self.push(ranked(LOSING + rank / 16, played)),
                    None if self.wanted == Wanted::GoodCaptures => return None,
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer => {
                    self.stage = Stage::ListQuiets;
                    let killer = history.killers[ply];
                    if self.wanted == Wanted::All
                        && killer != self.known[0]
                        && board.is_legal(killer)
                        && !board.captures(killer)
                    {
                        self.known[1] = killer;
                        return Some(killer);
                    }
                }
                Stage::ListQuiets if self.wanted == Wanted::All && !board.is_checked() => {
                    self.stage = Stage::Rest;
                    self.list_by_policy(board, history, recent);
                }
                Stage::ListQuiets => {
                    self.stage = Stage::Rest;
                    let checks = (self.wanted == Wanted::Forcing).then(|| board.checks());
                    let targets = |from| {
                        checks.as_ref().map_or(Squares::MAX, |checks| checks.from(board, from))
                    };
                    self.list(board, !board.all(), targets, |played| {
                        history.history_score(board, recent, played) / 2
                    });
                }
                Stage::Rest => {
                    let (rank, played) = self.take_best(Ranked::MIN)?;
                    self.policy_gap =
                        if self.has_policy && !board.captures(played) { -rank } else { 0 };
                    return Some(played);
                }
            }
        }
    }

    /// How far the last move ranks below the best quiet one, in `NAT`s. It is 0 if that is not known.
    pub fn policy_gap(&self) -> Value {
        self.policy_gap
    }

    /// From now on, only forcing moves are wanted.
    pub fn skip_quiets(&mut self, board: &Board) {
        self.wanted = Wanted::Forcing;
        if self.stage == Stage::Rest {
            let checks = board.checks();
            let listed = std::mem::take(&mut self.count);
            for index in 0..listed {
                let played = Move(self.moves[index] as u16);
                if board.captures(played)
                    || checks.from(board, played.from()) >> played.to() & 1 == 1
                {
                    self.push(self.moves[index]);
                }
            }
        }
    }

    /// Ranks the quiet moves down from 0.
    #[inline(always)]
    fn list_by_policy(&mut self, board: &Board, history: &History, recent: Recent) {
        let mut quiets = [(0, Move::NONE); MOST_MOVES];
        let mut count = 0;
        board.visit_moves(
            !board.all(),
            #[inline(always)]
            |from, targets| {
                for to in each(targets) {
                    quiets[count % MOST_MOVES].1 = Move::new(from, to);
                    count += 1;
                }
            },
        );
        let quiets = &mut quiets[..count];
        policy::rank(self.vectors, board, recent, quiets);
        let mut top = Value::MIN;
        for (rank, played) in quiets.iter_mut() {
            *rank += history.history_score(board, recent, *played) * NAT / HISTORY_PER_NAT;
            top = top.max(*rank);
        }
        for &(rank, played) in &*quiets {
            if !self.known.contains(&played) {
                self.push(ranked((rank - top).max(LOSING / 2), played));
            }
        }
        self.has_policy = true;
    }

    #[inline(always)]
    fn list(
        &mut self,
        board: &Board,
        wanted: Squares,
        allowed: impl Fn(Square) -> Squares,
        rank: impl Fn(Move) -> Value,
    ) {
        let mut pieces = [(0, 0); 16];
        let mut count = 0;
        board.visit_moves(
            wanted,
            #[inline(always)]
            |from, targets| {
                pieces[count % 16] = (from, targets);
                count += usize::from(targets != 0);
            },
        );
        for &(from, targets) in &pieces[..count] {
            for played in each(targets & allowed(from)).map(|to| Move::new(from, to)) {
                if !self.known.contains(&played) {
                    self.push(ranked(rank(played), played));
                }
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, entry: Ranked) {
        self.moves[self.count] = entry;
        self.count += 1;
    }

    #[inline(always)]
    fn take_best(&mut self, least: Ranked) -> Option<(Value, Move)> {
        let moves = &mut self.moves[..self.count];
        let best = moves.iter().copied().max().filter(|&ranked| ranked >= least)?;
        let last = *moves.last()?;
        for ranked in moves.iter_mut() {
            *ranked = if *ranked == best { last } else { *ranked };
        }
        self.count -= 1;
        Some((best >> 16, Move(best as u16)))
    }
}
