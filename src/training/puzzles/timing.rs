//! How long the pack and its judge keep a player waiting.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::{
    engine::{Stop, proof::forced_win},
    learn::{Puzzle, Ruling, judge},
};

/// Judges one first move of each puzzle, chosen by chance, and its own as if it were another.
/// It prints each ruling that goes against the puzzle.
pub fn run(puzzles: &[Puzzle]) {
    let started = Instant::now();
    let count = Puzzle::all().len();
    println!("reading {count} built-in puzzles: {:.1?}", started.elapsed());
    let stop = Stop::default();
    let mut rng = Rng::with_seed(0);
    let mut rulings = Vec::new();
    let mut searches = Vec::new();
    for puzzle in puzzles {
        let game = puzzle.game();
        let solution = puzzle.solution();
        for action in rng.choice(game.legal()).into_iter().chain([solution[0]]) {
            let started = Instant::now();
            let ruling = judge(puzzle.theme.goal(), &game, &solution, action, &stop);
            rulings.push(started.elapsed());
            if matches!(ruling, Some(Ruling::Right(_))) != (action == solution[0]) {
                println!("{} {action}: {ruling:?}", puzzle.id);
            }
        }
        if game.grid().is_some() {
            let started = Instant::now();
            forced_win(&game, &stop);
            searches.push(started.elapsed());
        }
    }
    print_spread("a ruling", rulings);
    print_spread("a search for a forced win", searches);
}

fn print_spread(name: &str, mut times: Vec<Duration>) {
    times.sort();
    if let Some(longest) = times.last() {
        let median = times[times.len() / 2];
        println!("{name}: median {median:.1?}, longest {longest:.1?}, of {}", times.len());
    }
}
