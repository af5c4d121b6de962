//! What the pointer, a finger and the keys do on a board.

use iced::{
    Event, Rectangle, Vector,
    advanced::Shell,
    keyboard::{self, Key, key::Named},
    mouse, touch,
};

use super::{Board, Editing, Layout, Loose, Message, hand, hand::Hand};
use crate::rules::{Action, Game, Point};

#[derive(Default)]
pub struct Input {
    hand: Hand,
    hand_for: Option<Game>,
    pointer: Option<iced::Point>,
    /// What was last drawn for the pointer.
    shown: (Option<Loose>, mouse::Interaction),
    pub pointed: Option<Point>,
    /// A move that the player carried to its end, and need not be shown.
    pub dragged: Option<Action>,
    pub is_focused: bool,
    cursor: Option<Point>,
}

impl Input {
    /// The hand, unless the position or the turn has changed under it.
    pub fn hand(&self, board: &Board) -> Hand {
        let is_current = board.barred.is_none() && self.hand_for.as_ref() == Some(&*board.game);
        if is_current { self.hand } else { Hand::default() }
    }

    /// Where the keyboard is, while the board has it. It starts in the middle.
    pub fn cursor(&self, layout: &Layout) -> Option<Point> {
        let middle = || layout.point_at(layout.grid().center());
        self.cursor.filter(|&it| layout.has(it)).or_else(middle).filter(|_| self.is_focused)
    }

    /// What follows the pointer.
    pub fn held(&self, board: &Board, layout: &Layout, at: Option<iced::Point>) -> Option<Loose> {
        let hand = self.hand(board);
        if let Some(point) = hand.gripped() {
            let (at, height) =
                hand.lifted().and(at).map_or((layout.at(point), 0.0), |at| (at, 1.0));
            return Some(Loose { point, at, height });
        }
        let at = at.filter(|_| board.barred.is_none())?;
        let is_free =
            |&point: &Point| board.editing.is_none() && hand::can_place(&board.game, point);
        let point = layout.point_at(at).filter(is_free)?;
        Some(Loose { point, at: layout.at(point), height: 0.0 })
    }

    pub fn interaction(&self, board: &Board, point: Option<Point>) -> mouse::Interaction {
        let hand = self.hand(board);
        match point.filter(|_| board.barred.is_none()) {
            _ if hand.lifted().is_some() => mouse::Interaction::Grabbing,
            Some(point) if board.editing.is_some() || hand.can_use(&board.game, point) => {
                mouse::Interaction::Pointer
            }
            _ => mouse::Interaction::None,
        }
    }

    pub fn on_pointer(
        &mut self,
        board: &Board,
        event: &Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
        shell: &mut Shell<'_, Message>,
    ) {
        // `cursor` is where a whole batch of events ends. A quick drag needs where each one was.
        if let Event::Mouse(mouse::Event::CursorMoved { position })
        | Event::Touch(
            touch::Event::FingerMoved { position, .. }
            | touch::Event::FingerPressed { position, .. },
        ) = *event
        {
            self.pointer = Some(position);
        }
        let cursor = cursor.position().and(self.pointer).map_or(cursor, mouse::Cursor::Available);
        let (layout, pointer) = (board.layout(bounds.size()), cursor.position_in(bounds));
        let point = pointer.and_then(|pointer| layout.point_at(pointer));
        let mut hand = self.hand(board);
        let message = match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerPressed { .. }) => {
                if std::mem::take(&mut self.is_focused) {
                    shell.request_redraw();
                }
                press(board, &mut hand, point.zip(pointer))
            }
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerLifted { .. }) => {
                let dragged = hand.release(point);
                self.dragged = dragged.or(self.dragged);
                dragged.map(Message::Play)
            }
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Right)) => {
                hand.press(&board.game, None)
            }
            _ => {
                pointer.into_iter().for_each(|pointer| hand.move_to(pointer));
                None
            }
        };
        self.settle(board, hand, point, message, shell);
        let shown = (self.held(board, &layout, pointer), self.interaction(board, point));
        if std::mem::replace(&mut self.shown, shown) != shown {
            shell.request_redraw();
        }
    }

    pub fn on_key(
        &mut self,
        board: &Board,
        event: &keyboard::Event,
        layout: &Layout,
        shell: &mut Shell<'_, Message>,
    ) {
        let (&keyboard::Event::KeyPressed { key: Key::Named(key), repeat, .. }, Some(point)) =
            (event, self.cursor(layout))
        else {
            return;
        };
        let (mut hand, mut message, at) = (self.hand(board), None, layout.at(point));
        let step = |x, y| layout.point_at(at + Vector::new(x, y) * layout.cell).or(Some(point));
        match key {
            Named::ArrowLeft => self.cursor = step(-1.0, 0.0),
            Named::ArrowRight => self.cursor = step(1.0, 0.0),
            Named::ArrowUp => self.cursor = step(0.0, -1.0),
            Named::ArrowDown => self.cursor = step(0.0, 1.0),
            Named::Enter | Named::Space if repeat => {}
            Named::Enter | Named::Space => {
                message = press(board, &mut hand, Some((point, at)));
                hand.release(Some(point));
            }
            Named::Escape if hand.selected().is_some() => {
                (hand, message) = (Hand::default(), Some(Message::Selected))
            }
            // The screen hears it too, as it may have something to call off.
            Named::Escape => {
                self.is_focused = false;
                return shell.request_redraw();
            }
            _ => return,
        }
        self.settle(board, hand, self.cursor(layout), message, shell);
        shell.capture_event();
        shell.request_redraw();
    }

    /// Keeps the hand, and tells the screen what happened at `point`.
    fn settle(
        &mut self,
        board: &Board,
        hand: Hand,
        point: Option<Point>,
        message: Option<Message>,
        shell: &mut Shell<'_, Message>,
    ) {
        if hand != self.hand || hand != self.hand(board) {
            (self.hand, self.hand_for) = (hand, Some(Game::clone(&board.game)));
            shell.request_redraw();
        }
        let is_foul =
            |&it: &Point| matches!(&*board.game, Game::Gomoku(game) if game.foul(it).is_some());
        let pointed = point.filter(is_foul);
        if std::mem::replace(&mut self.pointed, pointed) != pointed {
            shell.publish(Message::Pointed(pointed));
        }
        message.into_iter().for_each(|it| shell.publish(it));
    }
}

fn press(board: &Board, hand: &mut Hand, on: Option<(Point, iced::Point)>) -> Option<Message> {
    match (board.barred, board.editing) {
        (Some(why), _) => on.map(|_| Message::Refused(why)),
        (None, Some(Editing::Stamping)) => on.map(|it| Message::Play(Action::Place(it.0))),
        (None, Some(Editing::Moving)) => hand.press_freely(&board.game, on),
        (None, None) => hand.press(&board.game, on),
    }
}
