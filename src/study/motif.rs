//! The names that players have for what a line does.

mod mates;
mod stones;
mod tactics;

#[cfg(test)]
mod tests;

use super::material::Sequence;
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
    /// 高钓马, or 侧面虎
    HighAnglerHorse,
    /// 八角马
    OctagonalHorse,
    /// 双马饮泉
    DoubleHorses,
    /// 天地炮
    HeavenAndEarthCannons,
    /// 夹车炮
    ChariotAndCannons,
    /// 大刀剜心
    ThroatCutting,
    /// 海底捞月
    MoonScooping,
    /// 二鬼拍门
    TwoPawns,
    /// 闷杀
    BlockedGeneral,
    /// 双将
    DoubleCheck,
    /// 困毙
    Stalemate,
    FourThree,
    DoubleThree,
    DoubleFour,
    /// The only defence is a foul.
    ForbiddenPoint,
}

impl Motif {
    /// What the side to move does in this line, if the line proves it. It has both sides' moves, as
    /// far as the mate, the capture, or a four that cannot be stopped.
    pub fn of(game: &Game, line: &[Action]) -> Option<Self> {
        if let Game::Gomoku(gomoku) = game {
            return stones::name(gomoku, line);
        }
        let Game::Xiangqi(xiangqi) = game else { return None };
        if game.is_diagram() {
            return None;
        }
        let sequence = Sequence::new(xiangqi.position(), line);
        if sequence.is_mate() { mates::name(&sequence) } else { tactics::name(&sequence) }
    }
}
