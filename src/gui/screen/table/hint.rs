//! A hint, given by steps: the idea, then the piece, then the move.

use crate::{
    gui::board::{Board, Drawing},
    record::{Ink, Shape},
    rules::{Action, Game, Notation, Point},
    study::Motif,
    text::{Words, tr},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Step {
    Idea(Motif),
    Piece(Point),
    Move,
}

#[derive(Debug, Clone, Copy)]
pub struct Hint {
    action: Action,
    step: Step,
}

impl Hint {
    /// It starts at the first step that the line has.
    pub fn new(game: &Game, line: &[Action]) -> Option<Self> {
        let action = *line.first()?;
        let step = Motif::of(game, line).map_or(step_after_idea(action), Step::Idea);
        Some(Self { action, step })
    }

    pub fn has_more(self) -> bool {
        self.step != Step::Move
    }

    pub fn say_more(&mut self) {
        self.step = match self.step {
            Step::Idea(_) => step_after_idea(self.action),
            Step::Piece(_) | Step::Move => Step::Move,
        };
    }

    pub fn text(self, game: &Game, notation: Notation, words: Words) -> Option<String> {
        match self.step {
            Step::Idea(motif) => Some(tr!(
                words,
                "table-hint-idea",
                idea = words.motif(motif),
                meaning = words.motif_meaning(motif)
            )),
            Step::Piece(_) => Some(tr!(words, "table-hint-piece")),
            Step::Move => words.hint(game, self.action, Some(notation)),
        }
    }

    pub fn mark(self, board: Board<'_>) -> Board<'_> {
        match self.step {
            Step::Idea(_) => board,
            Step::Piece(point) => {
                board.with_drawing(Drawing::of_shapes([(Shape::Circle(point), Ink::Green)]))
            }
            Step::Move => board.with_hint(Some(self.action)),
        }
    }
}

fn step_after_idea(action: Action) -> Step {
    if let Action::Slide { from, .. } = action { Step::Piece(from) } else { Step::Move }
}
