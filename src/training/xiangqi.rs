//! Samples from master games in PGN: each quiet position, with how its game ended.

use super::fit::{Sample, fit};
use crate::{
    engine::xiangqi::{Board, eval},
    rules::{
        Game,
        xiangqi::{Position, Xiangqi},
    },
};

/// Masters resign before they are far behind, so their games say little about a piece's worth.
const MATERIAL: [f32; 7] = [0.0, 170.0, 170.0, 450.0, 1_000.0, 470.0, 80.0];
const PULL: f32 = 1.5e-6;

pub fn train(pgn: &str) -> Vec<f32> {
    let samples = pgn.split("[Game ").filter_map(samples).flatten().collect();
    let mut prior = vec![0.0; 2 * eval::FEATURES];
    for (role, worth) in MATERIAL.into_iter().enumerate() {
        prior[2 * (eval::MATERIAL + role)..][..2].fill(worth);
    }
    fit(samples, &prior, PULL, 1.0)
}

fn samples(record: &str) -> Option<Vec<Sample>> {
    let tag = |name: &str| Some(record.split_once(&format!("[{name} \""))?.1.split_once('"')?.0);
    let results = [("1-0", 1.0), ("1/2-1/2", 0.5), ("0-1", 0.0)];
    let (_, result) = results.into_iter().find(|it| Some(it.0) == tag("Result"))?;
    let mut game = Xiangqi::new(tag("FEN").map_or(Ok(Position::default()), str::parse).ok()?);
    let mut samples = Vec::new();
    let words = record.rsplit_once(']')?.1.split_whitespace().filter(|word| !word.is_ascii());
    for word in words {
        let (board, reader) =
            (Board::new(game.position()), Game::Xiangqi(Xiangqi::new(game.position().clone())));
        if reader.read(word).and_then(|action| game.play_on(action)).is_err() {
            break;
        }
        if game.position().plies_since_capture() > 0 && board.is_quiet() {
            samples.push(sample(&board, result));
        }
    }
    Some(samples)
}

fn sample(board: &Board, result: f32) -> Sample {
    let mut features = Vec::new();
    let phase = board.visit_features(|side, feature| features.push((feature, [1.0, -1.0][side])));
    let early = phase as f32 / eval::OPENING as f32;
    let terms = features
        .into_iter()
        .flat_map(|(it, sign)| [(2 * it, sign * early), (2 * it + 1, sign * (1.0 - early))]);
    Sample::new(terms, result)
}
