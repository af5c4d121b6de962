use std::{collections::HashSet, path::Path};

use fastrand::Rng;

use super::*;
use crate::store::{self, Fault};

const DAY: i32 = 20_000;

fn learner() -> (tempfile::TempDir, Learner) {
    let folder = tempfile::tempdir().unwrap();
    let learner = Learner::open(&folder.path().join("progress.sqlite"));
    (folder, learner)
}

fn reopened(folder: &Path) -> Learner {
    Learner::open(&folder.join("progress.sqlite"))
}

fn first_puzzle() -> Exercise {
    Exercise::of_puzzle(Topic::Mixed.puzzles(Kind::Xiangqi).next().unwrap())
}

fn is_due(learner: &Learner, day: i32) -> bool {
    learner.next_due(Kind::Xiangqi, day, &[], |_| false).is_some()
}

#[test]
fn a_failed_puzzle_comes_back_at_growing_intervals_and_then_no_more() {
    let (_folder, mut learner) = learner();
    let puzzle = first_puzzle();
    learner.note_exercise(&puzzle, 0, DAY);
    // Getting it right the same day, once the answer is known, puts nothing off.
    learner.note_exercise(&puzzle, 3, DAY);
    let mut day = DAY;
    for interval in [1, 3, 7, 21, 60] {
        day += interval;
        assert!(!is_due(&learner, day - 1) && is_due(&learner, day), "{interval}");
        learner.note_exercise(&puzzle, 3, day);
    }
    assert_eq!(learner.repeat_counts(Kind::Xiangqi, day + 1_000), (0, 0));
}

#[test]
fn a_second_failure_starts_the_intervals_again() {
    let (_folder, mut learner) = learner();
    for (stars, day) in [(0, DAY), (3, DAY + 1), (0, DAY + 4)] {
        learner.note_exercise(&first_puzzle(), stars, day);
    }
    assert!(is_due(&learner, DAY + 5));
}

#[test]
fn giving_up_is_noted_at_once_and_only_the_first_go_is_rated() {
    let (folder, mut learner) = learner();
    let mut attempt = Attempt::new(first_puzzle());
    let first_rating = learner.progress().rating(Kind::Xiangqi);
    let before = attempt.status();
    attempt.show_solution();
    learner.follow(before, &attempt, DAY);
    let fallen = reopened(folder.path()).progress().rating(Kind::Xiangqi);
    assert!(fallen < first_rating);
    learner.note_exercise(&first_puzzle(), 3, DAY);
    let hinted = Topic::Mixed.puzzles(Kind::Xiangqi).nth(1).unwrap();
    learner.note_exercise(&Exercise::of_puzzle(hinted), 2, DAY);
    assert_eq!(learner.progress().ratings(Kind::Xiangqi), [fallen]);
    assert_eq!(learner.progress().rating(Kind::Gomoku), first_rating);
}

#[test]
fn the_rating_finds_a_child_and_a_club_player_within_forty_puzzles() {
    for strength in [550_u16, 1_100, 1_800] {
        let mut learner = Learner::open(Path::new(store::IN_MEMORY));
        let mut rng = Rng::with_seed(strength.into());
        let mut seen = HashSet::new();
        for _ in 0..40 {
            let progress = learner.progress();
            let puzzle =
                practice_puzzle(Kind::Xiangqi, Topic::Mixed, Challenge::Even, progress, &mut rng);
            let puzzle = puzzle.unwrap();
            assert!(seen.insert(puzzle.id));
            let gap = f32::from(puzzle.difficulty) - f32::from(strength);
            let is_solved = rng.f32() < 1.0 / (1.0 + 10_f32.powf(gap / 400.0));
            learner.note_exercise(&Exercise::of_puzzle(puzzle), if is_solved { 3 } else { 0 }, DAY);
        }
        let rating = learner.progress().rating(Kind::Xiangqi);
        assert!(rating.abs_diff(strength) < 250, "{strength} was rated {rating}");
    }
}

#[test]
fn a_year_of_daily_puzzles_has_no_repeat_and_a_missed_day_ends_the_streak() {
    for kind in [Kind::Xiangqi, Kind::Gomoku] {
        let ids: HashSet<_> =
            (DAY..DAY + 365).map(|day| daily_puzzle(kind, day).unwrap().id).collect();
        assert_eq!(ids.len(), 365, "{kind:?}");
    }
    let (_folder, mut learner) = learner();
    for day in [DAY, DAY + 2, DAY + 3] {
        learner.note_exercise(
            &Exercise::of_puzzle(daily_puzzle(Kind::Gomoku, day).unwrap()),
            2,
            day,
        );
    }
    let streaks = [3, 4, 5].map(|days| learner.progress().streak(Kind::Gomoku, DAY + days));
    assert_eq!(streaks, [2, 2, 0]);
}

#[test]
fn a_damaged_file_is_left_alone_and_what_was_learnt_meanwhile_is_saved_afresh() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress.sqlite");
    std::fs::write(&path, "not a database, but long enough to be taken for one").unwrap();
    let mut learner = Learner::open(&path);
    learner.note_exercise(&first_puzzle(), 3, DAY);
    assert_eq!(learner.failure(), Some(&store::Error::File(path.clone(), Fault::Damaged)));
    assert!(std::fs::read_to_string(&path).unwrap().starts_with("not a database"));
    learner.start_afresh();
    assert_eq!(learner.failure(), None);
    assert_eq!(reopened(folder.path()).progress().solved_puzzles(Kind::Xiangqi), 1);
}

#[test]
fn two_programs_add_to_one_rating() {
    let (folder, mut window) = learner();
    let mut terminal = reopened(folder.path());
    let mut puzzles = Topic::Mixed.puzzles(Kind::Xiangqi).map(Exercise::of_puzzle);
    terminal.note_exercise(&puzzles.next().unwrap(), 3, DAY);
    window.note_exercise(&puzzles.next().unwrap(), 3, DAY);
    let &[first, second] = window.progress().ratings(Kind::Xiangqi) else { panic!("two ratings") };
    assert!(second > first);
}

#[test]
fn the_sample_of_format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let connection = rusqlite::Connection::open(folder.path().join("progress.sqlite")).unwrap();
    connection.execute_batch(include_str!("../../../tests/data/progress_v1.sql")).unwrap();
    drop(connection);
    let learner = reopened(folder.path());
    let progress = learner.progress();
    assert_eq!(learner.failure(), None);
    let [lesson, stage] =
        [0, Lesson::all(Kind::Xiangqi).count()].map(|at| Unit::all(Kind::Xiangqi).nth(at).unwrap());
    assert_eq!([lesson, stage].map(|unit| progress.stars(&unit.item())), [Some(3), Some(2)]);
    assert_eq!(Unit::current(Kind::Xiangqi, progress), stage.next());
    assert_eq!((progress.rating(Kind::Xiangqi), progress.streak(Kind::Xiangqi, DAY)), (712, 1));
    let page = Exercise::of_page(read("1. h2e2 h9g7"));
    assert_eq!(progress.stars(&page.item().unwrap()), Some(1));
    let mistake = learner.next_due(Kind::Xiangqi, DAY, &[], |_| false).unwrap();
    assert_eq!(mistake.aim, Aim::Sound { played: Some(action("h2h6")) });
    assert!(learner.next_due(Kind::Xiangqi, DAY, &[], |_| true).is_none());
}
