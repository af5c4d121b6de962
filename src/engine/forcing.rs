//! What a proof of a forced win needs to know of a game. Each engine's board implements it.

use crate::rules::Action;

/// A move, in the game's own code.
pub(super) type Code = u16;
pub(super) const PASS: Code = 0;
/// Moves, each with how soon it should be tried.
pub(super) type MoveList = Vec<(i32, Code)>;

/// What the move that last refuted an attack at the same ply gains in rank.
pub(super) const KILLER_RANK: i32 = 400;
/// With more moves left than this, no game leaves an attack out for want of time.
pub(super) const HORIZON: u8 = 3;

/// What the attacker may play beside checks and fours. The defender may always play anything.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Means {
    pub threes: bool,
    /// How many moves that are no check, four or three.
    pub quiet_moves: u8,
    /// Only so many of the likeliest moves are tried at each turn.
    pub width: u8,
}

impl Means {
    /// Checks alone, or fours alone (VCF).
    pub const CHECKS: Self = Self { threes: false, quiet_moves: 0, width: u8::MAX };
    /// Fours and threes (VCT). In Xiangqi it is the same as checks alone.
    pub const THREATS: Self = Self { threes: true, ..Self::CHECKS };
    pub const ALL: Self = Self::with_quiet_moves(u8::MAX);

    pub const fn with_quiet_moves(quiet_moves: u8) -> Self {
        Self { quiet_moves, ..Self::THREATS }
    }
}

/// How the defender stands, at its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Defender {
    /// The game is over.
    Lost,
    /// The attack has ended, or has gone beyond its means.
    Safe,
    /// It must answer a check, a four or a three.
    Pressed,
    /// The attacker's move was a quiet one.
    Free,
}

pub(super) trait Forcing {
    fn key(&self) -> u64;
    /// `None` for an action that ordinary play does not have.
    fn code(&self, action: Action) -> Option<Code>;
    fn action(&self, code: Code) -> Action;
    /// A legal move, or a pass by a side that is not in check.
    fn play(&mut self, code: Code);
    fn undo(&mut self);
    /// Gives a move that plainly wins within `moves`, or else lists the legal ones that may.
    fn attacks(&mut self, moves: u8, means: Means, list: &mut MoveList) -> Option<Code>;
    /// Lists the legal defences. One that is left out must lose at least as fast as those listed.
    fn defences(&mut self, means: Means, list: &mut MoveList) -> Defender;
}
