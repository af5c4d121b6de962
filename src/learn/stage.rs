//! The path: stages of a few puzzles each, which grow harder.

use super::{
    puzzle::{Puzzle, Theme},
    selection::Topic,
};
use crate::rules::Kind;

const PUZZLES: usize = 5;

const ONE: Topic = Topic::MateIn(1);
const TWO: Topic = Topic::MateIn(2);
const THREE: Topic = Topic::MateIn(3);
const FOUR: Topic = Topic::MateIn(4);
const FIVE: Topic = Topic::MateIn(5);
const SIX: Topic = Topic::MateIn(6);
const SEVEN: Topic = Topic::MateIn(7);
const GAIN: Topic = Topic::Theme(Theme::Material);
const SAVE: Topic = Topic::Theme(Theme::Save);
const END: Topic = Topic::Theme(Theme::Endgame);
const VCF: Topic = Topic::Theme(Theme::Vcf);
const VCT: Topic = Topic::Theme(Theme::Vct);
const BLOCK: Topic = Topic::Theme(Theme::Defence);
const TRAP: Topic = Topic::Theme(Theme::Forbidden);

/// Stars are stored by a stage's number, so new stages go at the end.
#[rustfmt::skip]
const PATHS: [(Kind, &[Topic]); 2] = [
    (Kind::Xiangqi, &[
        ONE, ONE, TWO, ONE, GAIN, TWO, ONE, SAVE, TWO, END,
        GAIN, TWO, THREE, SAVE, ONE, END, TWO, GAIN, THREE, TWO,
        SAVE, THREE, END, GAIN, TWO, THREE, FOUR, SAVE, GAIN, THREE,
        END, FOUR, THREE, GAIN, SAVE, FOUR, FIVE, END, THREE, FOUR,
        GAIN, FIVE, SAVE, FOUR, END, SIX, GAIN, FIVE, FOUR, SAVE,
        SIX, END, FIVE, SEVEN, GAIN, SIX, FIVE, SEVEN, SIX, SEVEN,
    ]),
    (Kind::Gomoku, &[
        VCF, VCF, BLOCK, VCF, VCT, BLOCK, VCF, VCT, VCF, TRAP,
        BLOCK, VCF, VCT, VCF, TRAP, BLOCK, VCT, VCF, VCT, TRAP,
        VCF, BLOCK, VCT, VCF, TRAP, VCT, BLOCK, VCF, VCT, TRAP,
        VCF, VCT, BLOCK, VCF, VCT, TRAP, BLOCK, VCT, VCF, VCT,
    ]),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stage {
    pub kind: Kind,
    /// From 1.
    pub number: usize,
    pub topic: Topic,
}

impl Stage {
    /// A game without puzzles has none.
    pub fn all(kind: Kind) -> impl Iterator<Item = Self> {
        let path = PATHS.iter().find(|(game, _)| *game == kind).map_or(&[][..], |(_, path)| path);
        (1..).zip(path).map(move |(number, &topic)| Self { kind, number, topic })
    }

    /// A topic's stages are spread over its puzzles from the easiest on, closely at first.
    pub fn puzzles(self) -> Vec<&'static Puzzle> {
        let alike: Vec<Self> =
            Self::all(self.kind).filter(|stage| stage.topic == self.topic).collect();
        let earlier = alike.iter().take_while(|stage| stage.number < self.number).count();
        let spare = self.topic.puzzles(self.kind).count().saturating_sub(alike.len() * PUZZLES);
        let skipped = earlier * PUZZLES + spare * earlier.pow(2) / alike.len().pow(2);
        self.topic.puzzles(self.kind).skip(skipped).take(PUZZLES).collect()
    }
}
