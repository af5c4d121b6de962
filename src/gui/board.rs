//! The board on screen. Each game has a view that draws it; the pointer works alike for all.

mod gomoku;
mod hand;
mod layout;
mod portrait;
mod thumbnail;
mod tictactoe;
mod xiangqi;

pub use layout::Layout;
pub use thumbnail::thumbnail;

use std::{
    borrow::Cow,
    cell::{Cell, RefCell},
};

use iced::{
    Color, Element, Fill, Rectangle, Renderer, Theme, mouse, touch,
    widget::canvas::{self, Cache, Event, Frame, Geometry, Path},
};

use self::hand::Hand;
use super::{
    paint,
    theme::{self, Palette, palette},
};
use crate::{
    rules::{Action, Game, Notation, Point},
    table::Refusal,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Message {
    /// It may be illegal: the referee then says why.
    Play(Action),
    Refused(Refusal),
    Selected,
    /// The pointer has come to a forbidden point, or left one.
    Pointed(Option<Point>),
}

/// How one game looks.
trait View {
    fn layout(&self, space: iced::Size, flipped: bool) -> Layout;
    /// What never changes during a game.
    fn draw_surface(
        &self,
        frame: &mut Frame,
        layout: &Layout,
        notation: Notation,
        palette: &Palette,
    );
    fn draw_pieces(&self, frame: &mut Frame, layout: &Layout, marks: Marks, palette: &Palette);
    /// What follows the pointer: the piece lifted from `point`, or the ghost of one to place there.
    fn draw_held(&self, frame: &mut Frame, layout: &Layout, point: Point, at: iced::Point);
}

fn view_of(game: &Game) -> &dyn View {
    match game {
        Game::Xiangqi(game) => game,
        Game::Gomoku(game) => game,
        Game::TicTacToe(game) => game,
    }
}

/// What a press does while a position is being set up. No rule is asked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Editing {
    Moving,
    Stamping,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
struct Marks {
    badge: Option<(Point, &'static str)>,
    is_editing: bool,
    last: Option<Action>,
    hint: Option<Action>,
    selected: Option<Point>,
    /// The selected piece is in the air.
    is_lifted: bool,
    /// The forbidden point under the pointer.
    pointed: Option<Point>,
}

fn draw_hint(frame: &mut Frame, layout: &Layout, hint: Action, palette: &Palette) {
    let colour = palette.marks.scale_alpha(0.85);
    match hint {
        Action::Slide { from, to } => {
            let (from, to) = (layout.at(from), layout.at(to));
            // From the piece's rim, so that its character stays readable.
            let rim = from + (to - from) * (layout.cell * 0.36 / from.distance(to));
            paint::arrow(frame, rim, to, layout.cell * 0.18, colour);
        }
        Action::Place(point) | Action::Offer(point) | Action::Pick(point) => {
            let (centre, radius) = (layout.at(point), (layout.cell * 0.4).min(36.0));
            frame.stroke(&Path::circle(centre, radius), paint::pen(colour, 3.0));
            frame.fill(&Path::circle(centre, radius * 0.45), colour);
        }
        Action::Pass | Action::Swap | Action::Keep => {}
    }
}

fn draw_badge(frame: &mut Frame, layout: &Layout, (point, sign): (Point, &str)) {
    let (reach, radius) = ((layout.cell * 0.4).min(60.0), (layout.cell * 0.22).clamp(10.0, 16.0));
    let centre = layout.at(point) + iced::Vector::new(reach, -reach);
    frame.fill(&Path::circle(centre, radius + 1.5), Color::WHITE);
    frame.fill(&Path::circle(centre, radius), theme::RED_INK);
    paint::letters(frame, sign, centre, radius * 1.2, theme::SANS, Color::WHITE);
}

#[derive(Debug, Clone)]
pub struct Board<'a> {
    pub game: Cow<'a, Game>,
    /// The board is labelled to match it.
    pub notation: Notation,
    pub last: Option<Action>,
    pub hint: Option<Action>,
    pub flipped: bool,
    /// Why nobody here can move now, if nobody can.
    pub barred: Option<Refusal>,
    /// For a picture: the piece whose moves it shows, or the forbidden point that it explains.
    pub example: Option<Point>,
    /// A sign at the corner of a piece, such as `??`.
    pub badge: Option<(Point, &'static str)>,
    pub editing: Option<Editing>,
}

impl<'a> Board<'a> {
    /// A board that is only looked at.
    pub fn picture(game: Game, flipped: bool, notation: Notation, example: Option<Point>) -> Self {
        Self {
            game: Cow::Owned(game),
            notation,
            last: None,
            hint: None,
            flipped,
            barred: Some(Refusal::GAME_OVER),
            example,
            badge: None,
            editing: None,
        }
    }

    pub fn view(self) -> Element<'a, Message> {
        // The stack gives it a layer of its own, for the reason given in `widget::picture`.
        let board = canvas::Canvas::new(self).width(Fill).height(Fill);
        iced::widget::stack![board].push_under(iced::widget::space()).clip(true).into()
    }

    pub fn layout(&self, space: iced::Size) -> Layout {
        view_of(&self.game).layout(space, self.flipped)
    }

    /// The hand, unless the position or the turn has changed under it.
    fn hand(&self, state: &State) -> Hand {
        let is_current = self.barred.is_none() && state.hand_for.as_ref() == Some(&*self.game);
        if is_current { state.hand } else { Hand::default() }
    }

    /// What follows the pointer, and where it is drawn.
    fn held(
        &self,
        hand: Hand,
        layout: &Layout,
        pointer: Option<iced::Point>,
    ) -> Option<(Point, iced::Point)> {
        let pointer = pointer.filter(|_| self.barred.is_none())?;
        if let Some(lifted) = hand.lifted() {
            return Some((lifted, pointer));
        }
        let free = layout
            .point_at(pointer)
            .filter(|&point| self.editing.is_none() && hand::can_place(&self.game, point))?;
        Some((free, layout.at(free)))
    }
}

/// Three layers, so that a moving pointer repaints little: the surface, the pieces, what is held.
#[derive(Default)]
pub struct State {
    hand: Hand,
    hand_for: Option<Game>,
    pointed: Option<Point>,
    pointer: Option<iced::Point>,
    held: Option<(Point, iced::Point)>,
    surface: Cache,
    pieces: Cache,
    /// What each cache was drawn for.
    surface_for: Cell<Option<(Layout, &'static Palette, Notation)>>,
    pieces_for: RefCell<Option<(Game, Marks)>>,
}

impl canvas::Program<Message> for Board<'_> {
    type State = State;

    fn update(
        &self,
        state: &mut State,
        event: &Event,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Option<canvas::Action<Message>> {
        // `cursor` is where a whole batch of events ends. A quick drag needs where each one was.
        if let Event::Mouse(mouse::Event::CursorMoved { position })
        | Event::Touch(
            touch::Event::FingerMoved { position, .. }
            | touch::Event::FingerPressed { position, .. },
        ) = *event
        {
            state.pointer = Some(position);
        }
        let cursor = cursor.position().and(state.pointer).map_or(cursor, mouse::Cursor::Available);
        let (layout, pointer) = (self.layout(bounds.size()), cursor.position_in(bounds));
        let point = pointer.and_then(|pointer| layout.point_at(pointer));
        let before = self.hand(state);
        let mut hand = before;
        let message = match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerPressed { .. }) => match (self.barred, self.editing)
            {
                (Some(why), _) => point.map(|_| Message::Refused(why)),
                (None, Some(Editing::Stamping)) => point.map(|it| Message::Play(Action::Place(it))),
                (None, Some(Editing::Moving)) => hand.press_freely(&self.game, point.zip(pointer)),
                (None, None) => hand.press(&self.game, point.zip(pointer)),
            },
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerLifted { .. }) => hand.release(point),
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Right)) => {
                hand.press(&self.game, None)
            }
            Event::Mouse(_) | Event::Touch(_) => {
                pointer.into_iter().for_each(|pointer| hand.move_to(pointer));
                None
            }
            _ => return None,
        };
        if hand != state.hand || hand != before {
            (state.hand, state.hand_for) = (hand, Some(Game::clone(&self.game)));
        }
        let held = self.held(hand, &layout, pointer);
        let has_changed = std::mem::replace(&mut state.held, held) != held || hand != before;
        let pointed = point.filter(
            |&point| matches!(&*self.game, Game::Gomoku(game) if game.foul(point).is_some()),
        );
        let message = message.or((std::mem::replace(&mut state.pointed, pointed) != pointed)
            .then_some(Message::Pointed(pointed)));
        message.map(canvas::Action::publish).or(has_changed.then(canvas::Action::request_redraw))
    }

    fn draw(
        &self,
        state: &State,
        renderer: &Renderer,
        theme: &Theme,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> Vec<Geometry> {
        let (view, palette, size) = (view_of(&self.game), palette(theme), bounds.size());
        let (layout, hand) = (self.layout(size), self.hand(state));
        let marks = Marks {
            badge: self.badge,
            is_editing: self.editing.is_some(),
            last: self.last,
            hint: self.hint,
            selected: hand.selected().or(self.example),
            pointed: state.pointed.or(self.example),
            is_lifted: hand.lifted().is_some(),
        };
        let surface = Some((layout, palette, self.notation));
        let is_new_surface = state.surface_for.replace(surface) != surface;
        if is_new_surface {
            state.surface.clear();
        }
        let mut drawn = state.pieces_for.borrow_mut();
        if is_new_surface || drawn.as_ref().is_none_or(|it| (&it.0, it.1) != (&*self.game, marks)) {
            state.pieces.clear();
            *drawn = Some((Game::clone(&self.game), marks));
        }
        let mut layers = vec![
            state.surface.draw(renderer, size, |frame| {
                view.draw_surface(frame, &layout, self.notation, palette)
            }),
            state.pieces.draw(renderer, size, |frame| {
                view.draw_pieces(frame, &layout, marks, palette);
                marks.hint.into_iter().for_each(|hint| draw_hint(frame, &layout, hint, palette));
                marks.badge.into_iter().for_each(|badge| draw_badge(frame, &layout, badge));
            }),
        ];
        if let Some((point, at)) = self.held(hand, &layout, cursor.position_in(bounds)) {
            let mut frame = Frame::new(renderer, size);
            // The software renderer repaints a shape's bounds without its stroke, so claim the whole cell.
            frame.fill(&Path::circle(at, layout.cell * 0.6), Color::TRANSPARENT);
            view.draw_held(&mut frame, &layout, point, at);
            layers.push(frame.into_geometry());
        }
        layers
    }

    fn mouse_interaction(
        &self,
        state: &State,
        bounds: Rectangle,
        cursor: mouse::Cursor,
    ) -> mouse::Interaction {
        let hand = self.hand(state);
        let pointer = cursor.position_in(bounds).filter(|_| self.barred.is_none());
        match pointer.and_then(|pointer| self.layout(bounds.size()).point_at(pointer)) {
            _ if hand.lifted().is_some() => mouse::Interaction::Grabbing,
            Some(point) if self.editing.is_some() || hand.can_use(&self.game, point) => {
                mouse::Interaction::Pointer
            }
            _ => mouse::Interaction::None,
        }
    }
}
