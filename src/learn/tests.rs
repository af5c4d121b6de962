mod attempts;
mod courses;
mod progression;

use super::{progress::Progress, *};
use crate::{
    engine::Stop,
    record::{Record, Source},
    rules::{Action, Kind},
};

fn action(word: &str) -> Action {
    word.parse().unwrap()
}

fn read(text: &str) -> Record {
    Source::new(text.as_bytes()).unwrap().entries(None).next().unwrap().read().unwrap()
}

/// Plays a move, has it judged if need be, and lets the reply come.
fn play(attempt: &mut Attempt, action: Action) {
    attempt.play(action).unwrap();
    if let Some(question) = attempt.question() {
        attempt.take_answer(question.answer(&Stop::default()).unwrap());
    }
    while attempt.is_moving() {
        attempt.advance();
    }
}

fn solve(attempt: &mut Attempt) {
    while !attempt.is_over() {
        assert_eq!(*attempt.phase(), Phase::Solving);
        play(attempt, attempt.next_move().unwrap());
    }
}

fn lesson(name: &str, step: usize) -> Attempt {
    let mut lessons = Kind::ALL.into_iter().flat_map(Lesson::all);
    let lesson = lessons.find(|lesson| lesson.name == name).unwrap();
    Attempt::new(lesson.exercise(step - 1).unwrap())
}
