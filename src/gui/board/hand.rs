//! Turning presses and releases into moves: click and click, or drag.

use super::Message;
use crate::rules::{Action, Game, Point, Refusal, gomoku::Step};

/// A press that strays less than this many pixels is a click.
const STEADY: f32 = 5.0;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Hand {
    selected: Option<Point>,
    grip: Option<Grip>,
}

/// The button is down on the selected piece.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Grip {
    from: iced::Point,
    is_lifted: bool,
    was_selected: bool,
}

/// What a click on a point means, in a game where pieces are placed.
fn action_at(game: &Game, point: Point) -> Action {
    match game {
        // The board takes clicks at this choice only once the player has chosen to offer.
        Game::Gomoku(game) if game.step() == Some(Step::ChooseOrOffer) => Action::Offer(point),
        Game::Gomoku(game) => game.action_at(point),
        Game::Xiangqi(_) | Game::TicTacToe(_) => Action::Place(point),
    }
}

pub fn can_place(game: &Game, point: Point) -> bool {
    match game {
        Game::Xiangqi(_) => false,
        Game::Gomoku(gomoku) => gomoku.check(action_at(game, point)).is_ok(),
        Game::TicTacToe(game) => game.grid().at(point).is_none(),
    }
}

impl Hand {
    pub fn selected(self) -> Option<Point> {
        self.selected
    }

    /// The piece that the button is down on, whether or not it has moved yet.
    pub fn gripped(self) -> Option<Point> {
        self.grip.and(self.selected)
    }

    pub fn lifted(self) -> Option<Point> {
        self.selected.filter(|_| self.grip.is_some_and(|grip| grip.is_lifted))
    }

    /// Whether a press on this point would pick up a piece or make a legal move.
    pub fn can_use(self, game: &Game, point: Point) -> bool {
        let Game::Xiangqi(xiangqi) = game else { return can_place(game, point) };
        let position = xiangqi.position();
        position.at(point).is_some_and(|piece| piece.colour == position.to_move())
            || self.selected.is_some_and(|from| position.check_move(from, point).is_ok())
    }

    /// A press off the board lets go of the piece.
    pub fn press(&mut self, game: &Game, on: Option<(Point, iced::Point)>) -> Option<Message> {
        let Some((point, pointer)) = on else {
            *self = Self::default();
            return None;
        };
        let Game::Xiangqi(xiangqi) = game else {
            return Some(Message::Play(action_at(game, point)));
        };
        match (xiangqi.position().at(point), self.selected) {
            (Some(piece), _) if piece.colour == game.to_move() => Some(self.grip(point, pointer)),
            (_, Some(from)) => Some(Message::Play(Action::Slide { from, to: point })),
            (Some(_), None) => Some(Message::Refused(Refusal::NotYourPiece.into())),
            (None, None) => None,
        }
    }

    /// As `press`, but any piece may go anywhere.
    pub fn press_freely(
        &mut self,
        game: &Game,
        on: Option<(Point, iced::Point)>,
    ) -> Option<Message> {
        let (Some((point, pointer)), Game::Xiangqi(xiangqi)) = (on, game) else {
            return self.press(game, None);
        };
        match self.selected {
            Some(from) if from != point => Some(Message::Play(Action::Slide { from, to: point })),
            _ => xiangqi.position().at(point).map(|_| self.grip(point, pointer)),
        }
    }

    fn grip(&mut self, point: Point, pointer: iced::Point) -> Message {
        let was_selected = self.selected.replace(point) == Some(point);
        self.grip = Some(Grip { from: pointer, is_lifted: false, was_selected });
        Message::Selected
    }

    pub fn move_to(&mut self, pointer: iced::Point) {
        if let Some(grip) = &mut self.grip {
            grip.is_lifted |= grip.from.distance(pointer) > STEADY;
        }
    }

    /// The move, if it ends a drag.
    pub fn release(&mut self, on: Option<Point>) -> Option<Action> {
        let (grip, from) = self.grip.take().zip(self.selected)?;
        if grip.was_selected && !grip.is_lifted {
            self.selected = None;
        }
        on.filter(|&to| grip.is_lifted && to != from).map(|to| Action::Slide { from, to })
    }
}
