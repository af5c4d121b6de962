//! Going through a lesson or a stage, until each of its steps is solved.

use super::{course::Lesson, exercise::Exercise, item::Item, progress::Progress, stage::Stage};
use crate::rules::Kind;

/// Whoever has solved so many puzzles is not offered the first lesson.
const PROOF_OF_THE_RULES: usize = 5;

/// What earns stars as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Lesson(&'static Lesson),
    Stage(Stage),
}

impl Unit {
    /// The course, and then the path.
    pub fn all(kind: Kind) -> impl Iterator<Item = Self> {
        Lesson::all(kind).map(Self::Lesson).chain(Stage::all(kind).map(Self::Stage))
    }

    /// The one after the furthest that is passed, as a player may start anywhere; or else one that they left out.
    pub fn current(kind: Kind, progress: &Progress) -> Option<Self> {
        let is_passed = |unit: &Self| progress.is_solved(&unit.item());
        let furthest = Self::all(kind).filter(is_passed).last();
        if furthest.is_none() && progress.solved_puzzles(kind) >= PROOF_OF_THE_RULES {
            return Stage::all(kind).next().map(Self::Stage);
        }
        furthest.and_then(Self::next).or_else(|| Self::all(kind).find(|unit| !is_passed(unit)))
    }

    pub fn next(self) -> Option<Self> {
        Self::all(self.kind()).skip_while(|&unit| unit != self).nth(1)
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Lesson(lesson) => lesson.kind,
            Self::Stage(stage) => stage.kind,
        }
    }

    pub fn item(self) -> Item {
        match self {
            Self::Lesson(lesson) => Item::lesson(lesson.name),
            Self::Stage(stage) => Item::stage(stage.kind, stage.number),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Round {
    unit: Unit,
    step: usize,
    /// For each step; 0 until it is solved.
    stars: Vec<u8>,
}

impl Round {
    /// A stage that was left halfway goes on from there.
    pub fn new(unit: Unit, progress: &Progress) -> Self {
        let mut stars = match unit {
            Unit::Lesson(lesson) => vec![0; lesson.step_count()],
            Unit::Stage(stage) => {
                let best = |id| progress.stars(&Item::puzzle(id)).unwrap_or(0);
                stage.puzzles().into_iter().map(|puzzle| best(puzzle.id)).collect()
            }
        };
        if !stars.contains(&0) {
            stars.fill(0);
        }
        let step = stars.iter().position(|&earned| earned == 0).unwrap_or(0);
        Self { unit, step, stars }
    }

    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// From 0.
    pub fn step(&self) -> usize {
        self.step
    }

    pub fn stars(&self) -> &[u8] {
        &self.stars
    }

    pub fn exercise(&self) -> Option<Exercise> {
        match self.unit {
            Unit::Lesson(lesson) => lesson.exercise(self.step),
            Unit::Stage(stage) => Some(Exercise::of_puzzle(stage.puzzles().get(self.step)?)),
        }
    }

    pub fn solve(&mut self, stars: u8) {
        self.stars[self.step] = self.stars[self.step].max(stars);
    }

    /// The next that is not solved, going round to any that were skipped.
    pub fn next_step(&self) -> Option<usize> {
        (self.step + 1..self.stars.len()).chain(0..self.step).find(|&step| self.stars[step] == 0)
    }

    /// At that step. `None` if no other is left.
    pub fn advanced(&self) -> Option<Self> {
        Some(Self { step: self.next_step()?, ..self.clone() })
    }

    /// The mean of its steps' stars, rounded down. `None` until all are solved.
    pub fn earned(&self) -> Option<u8> {
        if self.stars.contains(&0) {
            return None;
        }
        self.stars.iter().sum::<u8>().checked_div(self.stars.len() as u8)
    }
}
