//! What follows from a player's results: stars, a rating, a streak, and what comes back when. It is pure.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::item::Item;
use crate::{
    rules::Kind,
    store::progress::{Day, ResultRow},
};

pub const MOST_STARS: u8 = 3;
/// Near the easiest puzzles, so that a child starts well. The first results move it far.
pub const FIRST_RATING: u16 = 600;
const LOWEST_RATING: f32 = 300.0;
const HIGHEST_RATING: f32 = 3000.0;
/// Elo's K for the first puzzle, the count of puzzles that halves it, and the least that it becomes.
const FIRST_K: f32 = 240.0;
const K_HALVED_AFTER: f32 = 6.0;
const LEAST_K: f32 = 24.0;
/// In days: after a failure, and then after each clean solution. After the last it comes back no more.
const INTERVALS: [Day; 5] = [1, 3, 7, 21, 60];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Standing {
    best_stars: u8,
    repeat: Option<Repeat>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Repeat {
    /// In `INTERVALS`.
    step: usize,
    due: Day,
}

#[derive(Debug, Clone, Default)]
struct GameProgress {
    /// After each rated puzzle.
    ratings: Vec<u16>,
    /// On which the day's puzzle was solved.
    days: BTreeSet<Day>,
    solved_puzzles: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Progress {
    items: HashMap<Item, Standing>,
    /// By the game's word.
    games: BTreeMap<String, GameProgress>,
}

impl Progress {
    /// In the order in which they came about.
    pub fn add(&mut self, ResultRow { item, game, day, stars, rating }: ResultRow) {
        let item = Item(item);
        let game = self.games.entry(game).or_default();
        game.ratings.extend(rating);
        if item.is_daily() {
            game.days.insert(day);
            return;
        }
        let is_puzzle = item.puzzle_id().is_some();
        let standing = self.items.entry(item).or_default();
        if is_puzzle && standing.best_stars == 0 && stars > 0 {
            game.solved_puzzles += 1;
        }
        standing.best_stars = standing.best_stars.max(stars.min(MOST_STARS));
        standing.repeat = next_repeat(standing.repeat, stars, day);
    }

    /// Its best result. `None` if it was never tried, and 0 if it was never solved.
    pub fn stars(&self, item: &Item) -> Option<u8> {
        Some(self.items.get(item)?.best_stars)
    }

    pub fn is_solved(&self, item: &Item) -> bool {
        self.stars(item).is_some_and(|stars| stars > 0)
    }

    /// All that is to come back, with its day.
    pub fn repeats(&self) -> impl Iterator<Item = (&Item, Day)> {
        self.items.iter().filter_map(|(item, standing)| Some((item, standing.repeat?.due)))
    }

    pub fn due_day(&self, item: &Item) -> Option<Day> {
        Some(self.items.get(item)?.repeat?.due)
    }

    pub fn solved_puzzles(&self, kind: Kind) -> usize {
        self.games.get(kind.word()).map_or(0, |game| game.solved_puzzles)
    }

    /// After each rated puzzle.
    pub fn ratings(&self, kind: Kind) -> &[u16] {
        self.games.get(kind.word()).map_or(&[], |game| &game.ratings)
    }

    pub fn rating(&self, kind: Kind) -> u16 {
        self.ratings(kind).last().copied().unwrap_or(FIRST_RATING)
    }

    /// By Elo's formula.
    pub fn rating_after(&self, kind: Kind, difficulty: u16, is_solved: bool) -> u16 {
        let rating = f32::from(self.rating(kind));
        let expected = 1.0 / (1.0 + 10_f32.powf((f32::from(difficulty) - rating) / 400.0));
        let score = f32::from(is_solved);
        let k = FIRST_K / (1.0 + self.ratings(kind).len() as f32 / K_HALVED_AFTER);
        let moved = rating + k.max(LEAST_K) * (score - expected);
        moved.clamp(LOWEST_RATING, HIGHEST_RATING).round() as u16
    }

    pub fn has_solved_daily(&self, kind: Kind, day: Day) -> bool {
        self.games.get(kind.word()).is_some_and(|game| game.days.contains(&day))
    }

    /// The days in a row on which the day's puzzle was solved. Today's may yet be.
    pub fn streak(&self, kind: Kind, today: Day) -> usize {
        let last = if self.has_solved_daily(kind, today) { today } else { today - 1 };
        (0..).take_while(|&back| self.has_solved_daily(kind, last - back)).count()
    }
}

fn next_repeat(repeat: Option<Repeat>, stars: u8, day: Day) -> Option<Repeat> {
    let at_step =
        |step: usize| Some(Repeat { step, due: day.saturating_add(*INTERVALS.get(step)?) });
    match repeat {
        _ if stars == 0 => at_step(0),
        // Solving it again before its day shows nothing.
        Some(repeat) if day < repeat.due => Some(repeat),
        Some(repeat) if stars >= MOST_STARS => at_step(repeat.step + 1),
        Some(repeat) => at_step(repeat.step),
        None => None,
    }
}
