//! A player's progress, kept in step with its file.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use super::{
    attempt::{Attempt, Status},
    exercise::{Exercise, Origin},
    item::Item,
    own_mistake::OwnMistake,
    progress::{MOST_STARS, Progress},
    puzzle::Puzzle,
    selection::daily_puzzle,
};
use crate::{
    record::Key,
    rules::Kind,
    store::{
        self,
        progress::{Day, ProgressFile, ResultRow},
    },
    table::GameId,
};

const SECONDS_A_DAY: i64 = 86_400;

pub fn today() -> Day {
    let now = jiff::Timestamp::now();
    let offset = jiff::tz::TimeZone::system().to_offset(now).seconds();
    (now.as_second() + i64::from(offset)).div_euclid(SECONDS_A_DAY) as Day
}

/// If the file cannot be read or written, the learning goes on, and what is unsaved is saved when it can be.
#[derive(Debug)]
pub struct Learner {
    path: PathBuf,
    file: Result<ProgressFile, store::Error>,
    /// Of the file, when it was read.
    version: i64,
    progress: Progress,
    mistakes: Vec<OwnMistake>,
    /// The ids of the games that were searched for mistakes.
    searched: HashSet<String>,
    unsaved: Vec<ResultRow>,
}

impl Learner {
    pub fn open(path: &Path) -> Self {
        let mut learner = Self {
            path: path.to_owned(),
            file: Err(store::Error::NoFolder),
            version: 0,
            progress: Progress::default(),
            mistakes: Vec::new(),
            searched: HashSet::new(),
            unsaved: Vec::new(),
        };
        learner.reload();
        learner
    }

    /// Reads the file afresh, as a terminal may have added to it.
    pub fn reload(&mut self) {
        self.file = self.read();
        if !self.unsaved.is_empty() {
            self.save();
        }
    }

    fn read(&mut self) -> Result<ProgressFile, store::Error> {
        let file = ProgressFile::open(&self.path)?;
        self.version = file.version()?;
        let mut progress = Progress::default();
        file.each_result(|result| progress.add(result))?;
        for result in &self.unsaved {
            progress.add(result.clone());
        }
        self.progress = progress;
        self.mistakes = file.mistakes()?.iter().filter_map(OwnMistake::from_row).collect();
        self.searched = file.searched()?;
        Ok(file)
    }

    fn save(&mut self) {
        let Ok(file) = &self.file else { return };
        match file.add_results(&self.unsaved) {
            Ok(()) => self.unsaved.clear(),
            Err(error) => self.file = Err(error),
        }
    }

    /// Why progress is not being kept, if it is not.
    pub fn failure(&self) -> Option<&store::Error> {
        self.file.as_ref().err()
    }

    /// Renames a damaged file, and begins a new one.
    pub fn start_afresh(&mut self) {
        match store::set_aside(&self.path) {
            Ok(()) => self.reload(),
            Err(error) => self.file = Err(error),
        }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn note(&mut self, Item(item): Item, kind: Kind, stars: u8, rating: Option<u16>, day: Day) {
        let result = ResultRow { item, game: kind.word().to_owned(), day, stars, rating };
        self.progress.add(result.clone());
        self.unsaved.push(result);
        if self.file.is_ok() { self.save() } else { self.reload() }
    }

    /// Call it after each change to an attempt, with its status from before. A failure is
    /// noted at once, so that leaving the puzzle does not hide it.
    pub fn follow(&mut self, before: Status, now: &Attempt, day: Day) {
        if now.status().has_failed && !before.has_failed {
            self.note_exercise(now.exercise(), 0, day);
        }
        if now.status().is_solved && !before.is_solved {
            self.note_exercise(now.exercise(), now.stars(), day);
        }
    }

    /// Only the first go at a built-in puzzle is rated, and not one that a small hint helped with.
    pub fn note_exercise(&mut self, exercise: &Exercise, stars: u8, day: Day) {
        let Some(item) = exercise.item() else { return };
        // A rating builds on the last one, which a terminal may have added.
        if self.file.as_ref().is_ok_and(|file| file.version() != Ok(self.version)) {
            self.reload();
        }
        let kind = exercise.record.setup.kind();
        let is_new = self.progress.stars(&item).is_none();
        let mut rating = None;
        match exercise.origin {
            Origin::Puzzle(puzzle) => {
                if is_new && matches!(stars, 0 | MOST_STARS) {
                    rating = Some(self.progress.rating_after(kind, puzzle.difficulty, stars > 0));
                }
                if stars > 0 && daily_puzzle(kind, day) == Some(puzzle) {
                    self.note(Item::daily(kind), kind, stars, None, day);
                }
            }
            // It was failed once already, in the game, so it has to come back.
            Origin::Mistake if is_new && stars > 0 => {
                self.note(item.clone(), kind, 0, None, day - 1)
            }
            Origin::Mistake | Origin::Book | Origin::Lesson(..) => {}
        }
        self.note(item, kind, stars, rating, day);
    }

    pub fn has_searched(&self, game: GameId) -> bool {
        self.searched.contains(&game.to_string())
    }

    /// All that was found in one game.
    pub fn add_mistakes(&mut self, game: GameId, found: Vec<OwnMistake>) {
        let rows: Vec<_> = found.iter().map(OwnMistake::to_row).collect();
        // If they cannot be saved, the game is searched again another time.
        if let Ok(file) = &self.file
            && let Err(error) = file.add_mistakes(&game.to_string(), &rows)
        {
            self.file = Err(error);
        }
        self.searched.insert(game.to_string());
        for mistake in found {
            if self.mistakes.iter().all(|known| known.position() != mistake.position()) {
                self.mistakes.push(mistake);
            }
        }
    }

    /// The player's own mistakes, the latest first, and then the puzzles that they failed. Each has
    /// the day on which it comes back; one that is new is due at once.
    fn waiting(&self, kind: Kind) -> Vec<(Waiting<'_>, Day)> {
        let mut waiting = Vec::new();
        for mistake in self.mistakes.iter().rev() {
            let item = mistake.item();
            let is_new = self.progress.stars(&item).is_none();
            let due = if is_new { Some(Day::MIN) } else { self.progress.due_day(&item) };
            if let Some(due) = due
                && mistake.record().setup.kind() == kind
            {
                waiting.push((Waiting::Mistake(mistake), due));
            }
        }
        let failed: HashSet<&str> =
            self.progress.repeats().filter_map(|(item, _)| item.puzzle_id()).collect();
        for puzzle in Puzzle::all() {
            if puzzle.kind == kind
                && failed.contains(puzzle.id)
                && let Some(due) = self.progress.due_day(&Item::puzzle(puzzle.id))
            {
                waiting.push((Waiting::Puzzle(puzzle), due));
            }
        }
        waiting
    }

    /// How many are due, and how many come back later.
    pub fn repeat_counts(&self, kind: Kind, today: Day) -> (usize, usize) {
        let waiting = self.waiting(kind);
        let due = waiting.iter().filter(|&&(_, day)| day <= today).count();
        (due, waiting.len() - due)
    }

    /// Leaves out a position of an unfinished game with a person, and what was `skipped`.
    pub fn next_due(
        &self,
        kind: Kind,
        today: Day,
        skipped: &[Item],
        is_in_play: impl Fn(Key) -> bool,
    ) -> Option<Exercise> {
        let due = self.waiting(kind).into_iter().filter(|&(_, day)| day <= today);
        let mut exercises = due.filter_map(|(waiting, _)| match waiting {
            Waiting::Mistake(mistake) if is_in_play(mistake.position()) => None,
            Waiting::Mistake(mistake) => Some(mistake.exercise()),
            Waiting::Puzzle(puzzle) => Some(Exercise::of_puzzle(puzzle)),
        });
        exercises.find(|exercise| exercise.item().is_some_and(|item| !skipped.contains(&item)))
    }
}

enum Waiting<'a> {
    Mistake(&'a OwnMistake),
    Puzzle(&'static Puzzle),
}
