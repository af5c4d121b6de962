//! How to play: a short page for each game, rule set and opening, drawn with the real boards.

mod figures;

use iced::{
    Center, Element, Fill, Task,
    widget::{column, container, operation, row},
};

use self::figures::Figure;
use crate::{
    gui::{
        Ui,
        board::Board,
        widget::{body, card, choice, divider, scroll, title},
    },
    rules::{
        Game, Kind,
        gomoku::{Opening, RuleSet},
    },
    text::{Words, tr},
};

const ID: &str = "help";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Xiangqi,
    Repetition,
    Rules(RuleSet),
    Opening(Opening),
    TicTacToe,
}

impl Page {
    fn all() -> impl Iterator<Item = Self> {
        let openings =
            Opening::ALL.into_iter().filter(|&it| it != Opening::Free).map(Self::Opening);
        [Self::Xiangqi, Self::Repetition, Self::TicTacToe]
            .into_iter()
            .chain(RuleSet::ALL.map(Self::Rules))
            .chain(openings)
    }

    /// The page that matters most in this position.
    pub fn of(game: &Game) -> Self {
        match game {
            Game::Xiangqi(game) if game.repetition().is_some() => Self::Repetition,
            Game::Xiangqi(_) => Self::Xiangqi,
            Game::Gomoku(game) if game.step().is_some() => Self::Opening(game.variant().opening()),
            Game::Gomoku(game) => Self::Rules(game.variant().rules()),
            Game::TicTacToe(_) => Self::TicTacToe,
        }
    }

    fn name(self, words: Words) -> String {
        match self {
            Self::Xiangqi => words.game(Kind::Xiangqi),
            Self::Repetition => tr!(words, "howto-repetition"),
            Self::Rules(rules @ RuleSet::Freestyle) => {
                format!("{} · {}", words.game(Kind::Gomoku), words.rule_set(rules))
            }
            Self::Rules(rules) => words.rule_set(rules),
            Self::Opening(opening) => words.opening(opening),
            Self::TicTacToe => words.game(Kind::TicTacToe),
        }
    }
}

pub fn to_top<M>() -> Task<M> {
    operation::snap_to(ID, operation::RelativeOffset::START)
}

/// Its only message is the page to turn to.
pub fn view<'a>(page: Page, ui: Ui) -> Element<'a, Page> {
    let words = ui.words;
    let tabs = Page::all().map(|it| {
        choice(it.name(words), it == page, it)
            .width(iced::Shrink)
            .height(36)
            .padding([0, 12])
            .into()
    });
    let header = column![title(tr!(words, "howto-title")), row(tabs).spacing(6).wrap()].spacing(12);
    let figures = figures::of(page, words).into_iter().map(|figure| explained(figure, page, ui));
    let figures = container(column(figures).spacing(24)).padding(ui.gap() + 8.0);
    card(column![
        container(header).padding([ui.gap(), ui.gap() + 8.0]),
        divider(),
        scroll(figures).id(ID)
    ])
    .height(Fill)
    .into()
}

fn explained<'a>(Figure { game, example, text }: Figure, page: Page, ui: Ui) -> Element<'a, Page> {
    let height = match &game {
        Game::Xiangqi(_) => 440,
        Game::Gomoku(game) if game.grid().size() > 11 => 400,
        _ => 280,
    };
    let board = Board::picture(game, false, ui.words.notation(None), example);
    let board = container(board.view().map(move |_| page)).width(400).height(height);
    row![board, body(text).size(if ui.is_narrow() { 16 } else { 18 }).width(Fill)]
        .spacing(ui.gap() + 8.0)
        .align_y(Center)
        .into()
}
