//! The board on screen. Each game has a view that draws it; pointer and keys work alike for all.

mod glide;
mod gomoku;
mod hand;
mod input;
mod layout;
mod marks;
mod portrait;
mod thumbnail;
mod tictactoe;
mod widget;
mod xiangqi;

pub use layout::Layout;
pub use thumbnail::thumbnail;

use std::borrow::Cow;

use iced::{Element, widget::canvas::Frame};

use self::marks::Marks;
use super::theme::Palette;
use crate::{
    rules::{Action, Game, Move, Notation, Point},
    store::settings::Appearance,
    table::Refusal,
};

/// Of the one board that takes the keyboard.
pub const ID: &str = "board";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Message {
    /// It may be illegal: the referee then says why.
    Play(Action),
    Refused(Refusal),
    Selected,
    /// The pointer or the cursor has come to a forbidden point, or left one.
    Pointed(Option<Point>),
}

/// How one game looks.
trait View {
    fn layout(&self, space: iced::Size, flipped: bool) -> Layout;
    fn has_piece(&self, point: Point) -> bool;
    /// What never changes during a game.
    fn draw_surface(&self, frame: &mut Frame, layout: &Layout, palette: &Palette);
    fn draw_labels(&self, frame: &mut Frame, layout: &Layout, _: Notation, palette: &Palette);
    fn draw_pieces(&self, frame: &mut Frame, layout: &Layout, marks: &Marks, palette: &Palette);
    /// The piece of `point`, somewhere else. Without one, the ghost of the next to be placed.
    fn draw_loose(&self, frame: &mut Frame, layout: &Layout, loose: Loose, palette: &Palette);
}

/// A piece that is not at rest.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Loose {
    point: Point,
    at: iced::Point,
    /// From 0, on the board, to 1, in the hand.
    height: f32,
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

#[derive(Debug, Clone)]
pub struct Board<'a> {
    pub game: Cow<'a, Game>,
    /// The notation that its coordinates match, if it has any.
    pub labels: Option<Notation>,
    pub last: Option<Action>,
    /// The stones that show a number, in order.
    pub numbered: Vec<Point>,
    pub hint: Option<Action>,
    pub flipped: bool,
    /// Why nobody here can move now, if nobody can.
    pub barred: Option<Refusal>,
    /// For a picture: the piece whose moves it shows, or the forbidden point that it explains.
    pub example: Option<Point>,
    /// A sign at the corner of a piece, such as `??`.
    pub badge: Option<(Point, &'static str)>,
    pub editing: Option<Editing>,
    pub is_animated: bool,
    pub takes_keys: bool,
}

impl<'a> Board<'a> {
    /// A board that is only looked at.
    pub fn picture(game: Game, flipped: bool, notation: Notation, example: Option<Point>) -> Self {
        let board = Self::new(Cow::Owned(game), [], flipped, notation, Appearance::default());
        let barred = Some(Refusal::GAME_OVER);
        Self { barred, example, is_animated: false, takes_keys: false, ..board }
    }

    /// A board to play on, after these moves.
    pub fn new<'m>(
        game: Cow<'a, Game>,
        moves: impl IntoIterator<Item = &'m Move, IntoIter: DoubleEndedIterator + Clone>,
        flipped: bool,
        notation: Notation,
        appearance: Appearance,
    ) -> Self {
        let actions = moves.into_iter().map(|played| played.action);
        let has_numbers = appearance.stone_numbers && matches!(*game, Game::Gomoku(_));
        let numbered =
            has_numbers.then(|| actions.clone().filter_map(Action::destination).collect());
        Self {
            game,
            labels: appearance.coordinates.then_some(notation),
            last: actions.clone().next_back(),
            numbered: numbered.unwrap_or_default(),
            hint: None,
            flipped,
            barred: None,
            example: None,
            badge: None,
            editing: None,
            is_animated: appearance.animations,
            takes_keys: true,
        }
    }

    pub fn view(self) -> Element<'a, Message> {
        Element::new(self)
    }

    pub fn layout(&self, space: iced::Size) -> Layout {
        view_of(&self.game).layout(space, self.flipped)
    }

    fn draw_surface(&self, frame: &mut Frame, layout: &Layout, palette: &Palette) {
        let view = view_of(&self.game);
        view.draw_surface(frame, layout, palette);
        self.labels.into_iter().for_each(|it| view.draw_labels(frame, layout, it, palette));
    }
}
