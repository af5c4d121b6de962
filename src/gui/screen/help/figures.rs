//! Each page's pictures and words. A picture is a game played out by the real referee.

use super::Page;
use crate::{
    rules::{
        Action, Game, Point, Setup,
        gomoku::{Opening, RuleSet, Size, Variant},
        xiangqi::Position,
    },
    text::{Words, tr},
};

const VALID: &str = "a test draws every figure";

pub struct Figure {
    pub game: Game,
    /// The piece whose moves it shows, or the forbidden point that it explains.
    pub example: Option<Point>,
    pub text: String,
}

impl Figure {
    fn new(setup: &Setup, moves: &str, text: String) -> Self {
        let mut game = Game::new(setup);
        for word in moves.split_whitespace() {
            game.play(word.parse().expect(VALID)).expect(VALID);
        }
        Self { game, example: None, text }
    }

    fn showing(self, col: u8, row: u8) -> Self {
        Self { example: Some(Point::new(col, row)), ..self }
    }

    fn explaining(self, point: &str) -> Self {
        Self { example: point.parse().ok().and_then(Action::destination), ..self }
    }
}

fn xiangqi(fen: &str, moves: &str, text: String) -> Figure {
    Figure::new(&Setup::Xiangqi(fen.parse::<Position>().expect(VALID).into()), moves, text)
}

fn gomoku(rules: RuleSet, opening: Opening, moves: &str, text: String) -> Figure {
    let size = Size::try_from(9).expect(VALID);
    Figure::new(&Setup::Gomoku(Variant::nearest(size, rules, opening)), moves, text)
}

#[rustfmt::skip]
pub fn of(page: Page, words: Words) -> Vec<Figure> {
    let five = |rules| gomoku(rules, Opening::Free, "c3 d5 d4 e6 e5 f5 f6 c6 g7", tr!(words, "howto-five"));
    let six = |rules, text| gomoku(rules, Opening::Free, "b5 c4 c5 d6 d5 f4 f5 g6 g5 e7 e5", text);
    let renju = |moves, text| gomoku(RuleSet::Renju, Opening::Free, moves, text).explaining("h8");
    let opening = |opening, moves, text| gomoku(RuleSet::Freestyle, opening, moves, text);
    let taraguchi = |moves: &str, text| gomoku(RuleSet::Renju, Opening::Taraguchi10, moves, text);
    let four_stones = "h8 keep i9 keep j7 keep g9";
    match page {
        Page::Xiangqi => vec![
            xiangqi("R3k4/1R7/9/9/9/9/9/9/9/3K5 b", "", tr!(words, "howto-xiangqi-goal")),
            xiangqi("3k5/9/9/p8/9/9/9/9/4K4/3A1A3 w", "", tr!(words, "howto-xiangqi-general")).showing(4, 1),
            xiangqi("3k5/9/9/9/9/9/9/4B4/3N5/4K4 w", "", tr!(words, "howto-xiangqi-elephant")).showing(4, 2),
            xiangqi("3k5/9/9/9/4P4/4N4/9/9/9/4K4 w", "", tr!(words, "howto-xiangqi-horse")).showing(4, 4),
            xiangqi("3k5/9/2n6/9/9/2R3P2/9/9/9/4K4 w", "", tr!(words, "howto-xiangqi-chariot")).showing(2, 4),
            xiangqi("3k5/2r6/9/2p6/9/2C6/9/9/9/4K4 w", "", tr!(words, "howto-xiangqi-cannon")).showing(2, 4),
            xiangqi("3k5/9/9/6P2/9/9/2P6/9/9/4K4 w", "", tr!(words, "howto-xiangqi-pawn")).showing(6, 6),
        ],
        Page::Repetition => vec![
            xiangqi("R2k5/9/9/9/9/9/9/9/9/4K4 b", "d9d8 a9a8 d8d9 a8a9", tr!(words, "howto-repetition-check")),
            xiangqi("3k5/9/7c1/9/9/7R1/9/9/9/4K4 b", "h7g7 h4g4 g7h7 g4h4", tr!(words, "howto-repetition-chase")),
            xiangqi("2bak4/4a4/9/9/9/9/9/4B4/9/3AK4 w", "", tr!(words, "howto-repetition-draw")),
        ],
        Page::TicTacToe => vec![
            Figure::new(&Setup::TicTacToe, "b2 a2 a3 c3 c1", tr!(words, "howto-tictactoe-win")),
            Figure::new(&Setup::TicTacToe, "b2 a1 a3 c1 b1 b3 c2 a2 c3", tr!(words, "howto-tictactoe-draw")),
        ],
        Page::Rules(rules @ RuleSet::Freestyle) => vec![five(rules), six(rules, tr!(words, "howto-freestyle-six"))],
        Page::Rules(rules @ RuleSet::Standard) => vec![five(rules), six(rules, tr!(words, "howto-standard-six"))],
        Page::Rules(rules @ RuleSet::Caro) => vec![
            five(rules),
            gomoku(rules, Opening::Free, "c5 b5 d5 h5 e5 d6 f5 f4 g5", tr!(words, "howto-caro-closed")),
            gomoku(rules, Opening::Free, "a5 f5 b5 c6 c5 d4 d5 e6 e5", tr!(words, "howto-caro-edge")),
        ],
        Page::Rules(rules @ RuleSet::Renju) => vec![
            five(rules),
            renju("i8 i9 j8 j10 h7 g9 h6 j6", tr!(words, "howto-renju-three")),
            renju("i8 l8 j8 h4 k8 i9 h7 j10 h6 g9 h5 j6", tr!(words, "howto-renju-four")),
            renju("e8 f9 f8 g7 g8 i9 i8 j7 j8 h10", tr!(words, "howto-renju-overline")),
        ],
        Page::Opening(Opening::Free) => Vec::new(),
        Page::Opening(pro @ Opening::Pro) => vec![
            opening(pro, "", tr!(words, "howto-pro-centre")),
            opening(pro, "e5 f6", tr!(words, "howto-pro-third")),
        ],
        Page::Opening(swap2 @ Opening::Swap2) => vec![
            opening(swap2, "e5 f6 c6", tr!(words, "howto-swap2-three")),
            opening(swap2, "e5 f6 c6 f4 g5", tr!(words, "howto-swap2-five")),
        ],
        Page::Opening(Opening::Taraguchi10) => vec![
            taraguchi("h8 keep i9 keep", tr!(words, "howto-taraguchi-area")),
            taraguchi(&format!("{four_stones} keep"), tr!(words, "howto-taraguchi-five")),
            taraguchi(
                &["h9", "h7", "i8", "i7", "g8", "j8", "j9", "f9", "h10", "i6"].iter().fold(four_stones.to_owned(), |moves, it| moves + " offer:" + it),
                tr!(words, "howto-taraguchi-offers"),
            ),
        ],
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::{Ending, gomoku::FoulKind, xiangqi::Offence},
        store::Language,
    };

    fn figures(page: Page) -> Vec<Figure> {
        of(page, Words(Language::English))
    }

    #[test]
    fn each_picture_shows_what_its_words_say() {
        let endings = |page| {
            figures(page).iter().map(|it| it.game.outcome().map(|it| it.ending)).collect::<Vec<_>>()
        };
        let five = Some(Ending::FiveInARow);
        assert!(Page::all().all(|page| figures(page).len() >= 2));
        assert_eq!(endings(Page::Xiangqi)[..2], [Some(Ending::Checkmate), None]);
        assert_eq!(endings(Page::Repetition), [None, None, Some(Ending::NoAttackers)]);
        assert_eq!(endings(Page::TicTacToe), [Some(Ending::ThreeInARow), Some(Ending::FullBoard)]);
        assert_eq!(endings(Page::Rules(RuleSet::Freestyle)), [five, five]);
        assert_eq!(endings(Page::Rules(RuleSet::Standard)), [five, None]);
        assert_eq!(endings(Page::Rules(RuleSet::Caro)), [five, None, five]);

        let offence = |figure: &Figure| Some(figure.game.warning()?.culprit?.1);
        assert_eq!(
            figures(Page::Repetition).iter().filter_map(offence).collect::<Vec<_>>(),
            [Offence::Check, Offence::Chase]
        );
        let foul = |figure: &Figure| match &figure.game {
            Game::Gomoku(game) => Some(game.foul(figure.example?)?.kind),
            _ => None,
        };
        let fouls: Vec<_> = figures(Page::Rules(RuleSet::Renju)).iter().filter_map(foul).collect();
        assert_eq!(fouls, [FoulKind::DoubleThree, FoulKind::DoubleFour, FoulKind::Overline]);
    }
}
