//! Samples from the engine's games against itself, with the weights that it was built with.

use fastrand::Rng;

use super::fit::{Sample, chance, fit, result_for};
use crate::{
    engine::{
        Engine, Limits, Score, Task,
        gomoku::{Board, eval},
    },
    rules::{
        Action, Game, Point, Verdict,
        gomoku::{Gomoku, Opening, RuleSet, Size, Variant},
    },
};

const GAMES: u64 = 6_000;
const NODES: u64 = 2_500;
const LONGEST: usize = 90;
/// How much the search's own score counts beside the game's result.
const TRUST_IN_SCORE: f32 = 0.6;
const PULL: f32 = 3e-8;

pub fn train() -> Vec<f32> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    let mut games: Vec<(u64, Vec<Sample>)> = std::thread::scope(|scope| {
        let share = |first| {
            (first..GAMES).step_by(threads as usize).map(|it| (it, play(it))).collect::<Vec<_>>()
        };
        let players: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        players.into_iter().flat_map(|it| it.join().expect("a game does not panic")).collect()
    });
    games.sort_by_key(|it| it.0);
    fit(games.into_iter().flat_map(|it| it.1).collect(), &[0.0; 2 * eval::FEATURES], PULL, 24.0)
}

fn play(seed: u64) -> Vec<Sample> {
    let (mut rng, mut engine) = (Rng::with_seed(seed), Engine::new(seed));
    let rules = [RuleSet::Freestyle, RuleSet::Standard, RuleSet::Renju][seed as usize % 3];
    let mut game =
        Game::Gomoku(Gomoku::new(Variant::nearest(Size::default(), rules, Opening::Free)));
    let corner = Point::new(rng.u8(0..9), rng.u8(0..9));
    let task = Task::from(Limits { nodes: Some(NODES), ..Limits::default() });
    let mut seen = Vec::new();
    for _ in 0..rng.u8(2..8) {
        let _ = game
            .play(Action::Place(Point::new(corner.col + rng.u8(0..7), corner.row + rng.u8(0..7))));
    }
    while let Game::Gomoku(gomoku) = &game
        && seen.len() < LONGEST
        && let analysis = engine.analyse(&game, &task, &mut |_| ())
        && let Some((best, score)) = analysis.best().zip(analysis.score())
    {
        seen.push((Board::new(gomoku), game.to_move(), score));
        game.play(best).expect("the engine's moves are legal");
    }
    let verdict = game.outcome().map_or(Verdict::Draw, |it| it.verdict);
    let sample = |(board, colour, score): (Board, _, Score)| {
        let mut terms = Vec::new();
        board.visit_features(|role, it| {
            terms.push((2 * it + role, [1.0, -1.0][role] / eval::PARTS as f32))
        });
        let (guess, result) = (chance(score.value() as f32), result_for(colour, verdict));
        Sample::new(terms, TRUST_IN_SCORE * guess + (1.0 - TRUST_IN_SCORE) * result)
    };
    seen.into_iter().filter(|it| it.0.is_quiet()).map(sample).collect()
}
