//! Fits the evaluations' weights to the results of games. docs/engines.md gives the commands.

mod fit;
mod gomoku;
mod xiangqi;

use std::{fs, io};

/// `xiangqi` reads master games from standard input; `gomoku` plays its own.
pub fn run(game: &str) -> io::Result<()> {
    let weights = match game {
        "xiangqi" => xiangqi::train(&io::read_to_string(io::stdin())?),
        "gomoku" => gomoku::train(),
        _ => return Err(io::Error::other("name a game: xiangqi or gomoku")),
    };
    let bytes: Vec<u8> = weights.iter().flat_map(|it| (it.round() as i16).to_le_bytes()).collect();
    fs::write(format!("{}/resources/weights/{game}.bin", env!("CARGO_MANIFEST_DIR")), bytes)
}
