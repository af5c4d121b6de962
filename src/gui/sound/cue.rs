//! What each event sounds like.

use super::tone::{CHIME, GONG, Partial, STRING, WOOD, pentatonic};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(strum::VariantArray))]
pub enum Cue {
    Move,
    Capture,
    Check,
    Mate,
    Invitation,
    Offer,
    Chat,
    LowTime,
    /// In an exercise.
    Right,
    Wrong,
    Win,
    Loss,
    Draw,
}

/// A result waits for the sound of the move that brought it.
const AFTER_THE_MOVE: f32 = 0.25;

impl Cue {
    pub(super) fn partials(self) -> Vec<Partial> {
        let chimes = |start: f32, gap: f32, steps: &[i8]| -> Vec<Partial> {
            let chime = |(at, &step)| CHIME.strike(start + gap * at as f32, pentatonic(step), 0.45);
            steps.iter().enumerate().flat_map(chime).collect()
        };
        let phrase = |gap: f32, steps: &[i8]| {
            let pluck = |(at, &step)| {
                STRING.strike(AFTER_THE_MOVE + gap * at as f32, pentatonic(step), 0.36)
            };
            steps.iter().enumerate().flat_map(pluck).collect()
        };
        match self {
            Self::Move => WOOD.strike(0.0, 880.0, 0.8).collect(),
            Self::Capture => {
                WOOD.strike(0.0, 1320.0, 0.7).chain(WOOD.strike(0.065, 740.0, 0.95)).collect()
            }
            Self::Check => WOOD.strike(0.0, 880.0, 0.8).chain(chimes(0.06, 0.1, &[9, 9])).collect(),
            Self::Mate => {
                WOOD.strike(0.0, 740.0, 0.8).chain(GONG.strike(0.05, pentatonic(-2), 0.4)).collect()
            }
            Self::Invitation => chimes(0.0, 0.16, &[5, 8, 10]),
            Self::Offer => chimes(0.0, 0.0, &[7]),
            Self::Chat => chimes(0.0, 0.08, &[8, 7]),
            Self::LowTime => {
                [0.0, 0.14, 0.28].into_iter().flat_map(|at| WOOD.strike(at, 2100.0, 0.7)).collect()
            }
            Self::Right => {
                WOOD.strike(0.0, 880.0, 0.8).chain(chimes(0.15, 0.09, &[7, 10])).collect()
            }
            Self::Wrong => {
                WOOD.strike(0.0, 520.0, 0.6).chain(WOOD.strike(0.12, 390.0, 0.6)).collect()
            }
            Self::Win => [phrase(0.11, &[0, 2, 3, 5, 7]), chimes(0.85, 0.12, &[8, 10])].concat(),
            Self::Loss => phrase(0.26, &[2, 0, -1]),
            Self::Draw => phrase(0.24, &[3, 0]),
        }
    }
}
