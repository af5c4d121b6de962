//! The engines' speeds, on one thread. The work is fixed, so only the time differs between machines.

use std::time::{Duration, Instant};

use super::{Engine, Limits, vector::Path, xiangqi::Board};
use crate::rules::{Game, Kind, Setup, gomoku::Size, xiangqi::Position};

const PERFT_DEPTH: u8 = 5;
const NODES: u64 = 400_000;
const XIANGQI: [&str; 3] = [
    "h2e2 h9g7 h0g2 i9h9",
    "c3c4 b7c7 h2e2 c9e7 b0a2 b9d8 a0b0 a9b9",
    "h2e2 h7e7 h0g2 h9g7 i0h0 i9i8 h0h6 i8d8 h6g6 b9a7 b2b6 d8d2",
];
const GOMOKU: [&str; 3] = ["h8 h9 k10", "c4 e5 f3 h7 g4", "h8 i9 f6 g7 h10 h7 f7 i7"];

/// The names, in snake case, are stable words of the JSON output.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Work {
    Perft,
    XiangqiSearch,
    GomokuSearch,
    XiangqiSearchScalar,
    GomokuSearchScalar,
}

impl Work {
    pub const ALL: [Self; 5] = [
        Self::Perft,
        Self::XiangqiSearch,
        Self::GomokuSearch,
        Self::XiangqiSearchScalar,
        Self::GomokuSearchScalar,
    ];

    /// The game that is searched, and with which instructions.
    pub fn search(self) -> Option<(Kind, Path)> {
        match self {
            Self::Perft => None,
            Self::XiangqiSearch => Some((Kind::Xiangqi, Path::best())),
            Self::GomokuSearch => Some((Kind::Gomoku, Path::best())),
            Self::XiangqiSearchScalar => Some((Kind::Xiangqi, Path::SCALAR)),
            Self::GomokuSearchScalar => Some((Kind::Gomoku, Path::SCALAR)),
        }
    }

    /// Does it, and gives the paths or nodes with the time that they took.
    pub fn measure(self) -> (u64, Duration) {
        let Some((kind, vectors)) = self.search() else {
            let (board, started) = (Board::new(&Position::default()), Instant::now());
            return (board.perft(PERFT_DEPTH), started.elapsed());
        };
        let task = Limits { nodes: Some(NODES), ..Limits::default() }.into();
        let analyses = if kind == Kind::Xiangqi { XIANGQI } else { GOMOKU }.map(|moves| {
            Engine { vectors, ..Engine::new(0) }.analyse(
                &game_after(kind, moves),
                &task,
                &mut |_| (),
            )
        });
        (analyses.iter().map(|it| it.nodes).sum(), analyses.iter().map(|it| it.time).sum())
    }
}

fn game_after(kind: Kind, moves: &str) -> Game {
    let mut game = Game::new(&Setup::new(kind, Size::default()));
    for word in moves.split(' ') {
        word.parse().and_then(|it| game.play(it)).expect("the openings above are legal");
    }
    game
}
