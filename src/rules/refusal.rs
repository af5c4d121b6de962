//! Why a move cannot be played.

use super::{
    gomoku::{Area, FoulKind},
    xiangqi::Role,
};

/// The names, in snake case, are stable error codes of the JSON output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    Unreadable,
    GameOver,
    OffBoard,
    PointTaken,
    NoPiece,
    NotYourPiece,
    OwnPiece,
    WrongShape(Role),
    PathBlocked,
    HorseLeg,
    ElephantEye,
    ElephantRiver,
    LeavesPalace,
    CannonScreen,
    PawnBeforeRiver,
    SelfCheck,
    StillInCheck,
    FacingGenerals,
    /// The notation names a piece that is not there.
    NoSuchPiece,
    /// The notation fits more than one legal move.
    Ambiguous,
    Forbidden(FoulKind),
    NoPassing,
    OutsideArea(Area),
    MustPlace,
    MustChoose,
    MustOffer,
    MustPick,
    AlreadyOffered,
    Symmetric,
}

pub(super) fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}
