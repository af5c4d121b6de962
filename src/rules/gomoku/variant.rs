//! The terms of a Gomoku game, and which of them go together.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RuleSet {
    #[default]
    Freestyle,
    Standard,
    Renju,
    Caro,
}

impl RuleSet {
    pub const ALL: [Self; 4] = [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro];
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opening {
    #[default]
    Free,
    Pro,
    Swap2,
    Taraguchi10,
}

impl Opening {
    pub const ALL: [Self; 4] = [Self::Free, Self::Pro, Self::Swap2, Self::Taraguchi10];

    pub fn can_swap(self) -> bool {
        matches!(self, Self::Swap2 | Self::Taraguchi10)
    }
}

/// The number of lines each way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Size(u8);

impl Size {
    pub const RANGE: RangeInclusive<u8> = 5..=22;

    pub fn get(self) -> u8 {
        self.0
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(15)
    }
}

impl TryFrom<u8> for Size {
    type Error = &'static str;

    fn try_from(lines: u8) -> Result<Self, Self::Error> {
        Self::RANGE.contains(&lines).then_some(Self(lines)).ok_or("board size out of range")
    }
}

impl From<Size> for u8 {
    fn from(size: Size) -> Self {
        size.0
    }
}

/// Terms that go together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Variant {
    size: Size,
    rules: RuleSet,
    opening: Opening,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Clash {
    RenjuSize,
    /// Pro needs a centre point, and room outside the middle 5×5.
    ProSize,
    TaraguchiNeedsRenju,
}

impl Variant {
    pub fn new(size: Size, rules: RuleSet, opening: Opening) -> Result<Self, Clash> {
        match (rules, opening) {
            (RuleSet::Renju, _) if size != Size::default() => Err(Clash::RenjuSize),
            (_, Opening::Pro) if size.0.is_multiple_of(2) || size.0 < 7 => Err(Clash::ProSize),
            (_, Opening::Taraguchi10) if rules != RuleSet::Renju => Err(Clash::TaraguchiNeedsRenju),
            _ => Ok(Self { size, rules, opening }),
        }
    }

    /// The rules, with as much of the rest as goes with them.
    pub fn nearest(size: Size, rules: RuleSet, opening: Opening) -> Self {
        let size = if rules == RuleSet::Renju { Size::default() } else { size };
        Self::new(size, rules, opening).unwrap_or(Self { size, rules, opening: Opening::Free })
    }

    /// The same board and rules, with a free opening.
    pub fn unopened(self) -> Self {
        Self { opening: Opening::Free, ..self }
    }

    pub fn size(self) -> Size {
        self.size
    }

    pub fn rules(self) -> RuleSet {
        self.rules
    }

    pub fn opening(self) -> Opening {
        self.opening
    }
}

impl From<Size> for Variant {
    fn from(size: Size) -> Self {
        Self { size, ..Self::default() }
    }
}
