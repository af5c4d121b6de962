//! Words for a review: scores, and the grades of moves.

use super::{Words, tr};
use crate::{
    engine::{BookResult, Score},
    review::Rejection,
    rules::{Colour, Kind, Verdict},
    study::Grade,
};

const POINTS_PER_PAWN: f32 = 100.0;
/// A smaller score is shown as `0.0`, with no sign.
const LEAST_SHOWN: i32 = 5;
const MOST_PAWNS: f32 = 99.0;
/// In points, where each outlook begins.
const EDGE: i32 = 50;
const AHEAD: i32 = 150;
const WELL_AHEAD: i32 = 300;

impl Words {
    /// For the first colour, in pawns or their like; or how many moves the winner needs.
    pub fn score(self, kind: Kind, score: Score) -> String {
        match score {
            Score::Points(points) if points.abs() < LEAST_SHOWN => "0.0".to_owned(),
            Score::Points(points) => {
                format!("{:+.1}", (points as f32 / POINTS_PER_PAWN).clamp(-MOST_PAWNS, MOST_PAWNS))
            }
            Score::Book(BookResult::Draw) => tr!(self, "score-book-draw"),
            Score::Book(BookResult::Win(_)) => tr!(self, "score-book-red"),
            Score::Book(BookResult::Loss(_)) => tr!(self, "score-book-black"),
            Score::Wins(0) => "1-0".to_owned(),
            Score::Loses(0) => "0-1".to_owned(),
            Score::Wins(plies) => self.win_in(kind, Colour::First, plies.div_ceil(2)),
            Score::Loses(plies) => self.win_in(kind, Colour::Second, plies.div_ceil(2)),
        }
    }

    fn win_in(self, kind: Kind, winner: Colour, moves: u16) -> String {
        match (kind, winner) {
            (Kind::Xiangqi, Colour::First) => tr!(self, "score-red-mates", moves = moves),
            (Kind::Xiangqi, Colour::Second) => tr!(self, "score-black-mates", moves = moves),
            (Kind::Gomoku, Colour::First) => tr!(self, "score-black-wins", moves = moves),
            (Kind::Gomoku, Colour::Second) => tr!(self, "score-white-wins", moves = moves),
            (_, Colour::First) => tr!(self, "score-x-wins", moves = moves),
            (_, Colour::Second) => tr!(self, "score-o-wins", moves = moves),
        }
    }

    /// What a score for the first colour means.
    pub fn outlook(self, kind: Kind, score: Score) -> String {
        let leader = if score.value() > 0 { Colour::First } else { Colour::Second };
        let colour = self.colour(kind, leader);
        match score {
            Score::Wins(0) | Score::Loses(0) => self.verdict(kind, Verdict::Win(leader)),
            Score::Wins(plies) | Score::Loses(plies) => {
                tr!(self, "outlook-wins", colour = colour, moves = plies.div_ceil(2))
            }
            Score::Book(BookResult::Draw) => tr!(self, "outlook-book-draw"),
            Score::Book(_) => tr!(self, "outlook-book-win", colour = colour),
            Score::Points(points) => match points.abs() {
                ..EDGE => tr!(self, "outlook-even"),
                EDGE..AHEAD => tr!(self, "outlook-edge", colour = colour),
                AHEAD..WELL_AHEAD => tr!(self, "outlook-ahead", colour = colour),
                _ => tr!(self, "outlook-well-ahead", colour = colour),
            },
        }
    }

    pub fn grade(self, grade: Grade) -> String {
        match grade {
            Grade::Inaccuracy => tr!(self, "report-inaccuracy"),
            Grade::Mistake => tr!(self, "report-mistake"),
            Grade::Blunder => tr!(self, "report-blunder"),
        }
    }

    /// How many mistakes and blunders one side made.
    pub fn report_tally(
        self,
        kind: Kind,
        colour: Colour,
        [mistakes, blunders]: [usize; 2],
    ) -> String {
        let colour = self.colour(kind, colour);
        tr!(self, "report-tally", colour = colour, mistakes = mistakes, blunders = blunders)
    }

    pub fn rejection(self, kind: Kind, rejection: &Rejection) -> String {
        match rejection {
            Rejection::Illegal(refusal) => self.illegal(kind, *refusal),
            Rejection::TooLarge(fault) => self.record_fault(fault),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Language;

    #[test]
    fn a_known_ending_is_put_in_words() {
        let words = Words(Language::English);
        for (result, short, long) in [
            (BookResult::Draw, "Draw", "A book draw"),
            (BookResult::Win(9), "Red", "A book win for Red"),
            (BookResult::Loss(8), "Black", "A book win for Black"),
        ] {
            assert_eq!(words.score(Kind::Xiangqi, Score::Book(result)), short);
            assert_eq!(words.outlook(Kind::Xiangqi, Score::Book(result)), long);
        }
    }
}
