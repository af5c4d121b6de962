//! Basic endgames: the pieces that the books teach to win with, set out by chance.

use fastrand::Rng;

use super::{
    bank::{Bank, Found},
    searches::{WinTerms, proved_win, quick_win, start_at, xiangqi},
};
use crate::{
    engine::proof::Means,
    learn::Theme,
    rules::{
        Colour, Point,
        xiangqi::{FILES, Piece, Position, RANKS, Role, across_river},
    },
};

/// The pieces beside the generals, as a FEN names them.
const ENDINGS: [&str; 28] = [
    "P", "N", "Na", "Nb", "PPa", "PPb", "PPaa", "PPbb", "PPPaab", "Ra", "Raa", "Rbb", "Rab",
    "Raab", "Rabb", "Rna", "Rca", "Rpaa", "CA", "CAa", "CAaa", "NPab", "NPaa", "NPbb", "CPAab",
    "RPaabb", "NNaabb", "NCaab",
];

pub fn find(bank: &Bank, nodes: u64, rng: &mut Rng) -> Option<Found> {
    let longest = bank.longest_wanted(Theme::Endgame)?;
    let position = set_out(rng.choice(ENDINGS)?, rng)?;
    let moves = quick_win(&xiangqi(&position), longest, Means::ALL, nodes)?;
    if !bank.wants(Theme::Endgame, moves) {
        return None;
    }
    let terms = WinTerms {
        theme: Theme::Endgame,
        means: Means::ALL,
        rival_means: Means::ALL,
        most_solutions: 1,
        nodes: 4 * nodes,
    };
    let found = proved_win(start_at(&position)?, moves, terms)?;
    // To begin by taking what was left there teaches nothing of the ending.
    let takes = position.at(found.solution[0].destination()?).is_some();
    (!takes).then_some(found)
}

/// `None` if the position is not a valid and quiet one.
fn set_out(ending: &str, rng: &mut Rng) -> Option<Position> {
    let mut pieces: Vec<(Point, Piece)> = Vec::new();
    for letter in "Kk".chars().chain(ending.chars()) {
        let colour = if letter.is_uppercase() { Colour::First } else { Colour::Second };
        let piece = Piece { colour, role: Role::from_letter(letter)? };
        let point = loop {
            let point = Point::new(rng.u8(..FILES), rng.u8(..RANKS));
            // Those that are far from the palace take too many moves.
            let must_cross = piece.role == Role::Pawn || letter == 'N';
            if piece.can_stand_on(point)
                && (!must_cross || across_river(colour, point))
                && pieces.iter().all(|&(taken, _)| taken != point)
            {
                break point;
            }
        };
        pieces.push((point, piece));
    }
    let position = Position::unchecked(pieces.into_iter(), Colour::First);
    let position: Position = position.to_string().parse().ok()?;
    position.checked_general().is_none().then_some(position)
}
