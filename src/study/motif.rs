//! The names that players have for what a line does.

use crate::rules::{Action, Game};

/// The names, in snake case, are stable: the puzzles and the JSON output have them.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::IntoStaticStr,
    strum::EnumString,
    strum::EnumIter,
)]
#[strum(serialize_all = "snake_case")]
pub enum Motif {
    Fork,
    Pin,
    DiscoveredAttack,
    /// 马后炮
    CannonBehindHorse,
    /// 重炮
    DoubleCannons,
    /// 卧槽马
    ElbowHorse,
    /// 铁门栓
    IronBolt,
    /// 闷宫
    Smothered,
    /// 白脸将
    FacingGenerals,
    /// 双车错
    DoubleChariots,
    /// 挂角马
    PalaceCornerHorse,
    /// 钓鱼马
    AnglerHorse,
    /// 困毙
    Stalemate,
    FourThree,
    DoubleThree,
    DoubleFour,
    /// The only defence is a foul.
    ForbiddenPoint,
}

impl Motif {
    /// What the side to move does in this line, if the line proves it.
    pub fn of(_game: &Game, _line: &[Action]) -> Option<Self> {
        None
    }
}
