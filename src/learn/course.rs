//! The first course of each game, from `resources/courses.tsv`. Its words are in `course.ftl`.

use std::sync::LazyLock;

use super::{
    exercise::{Aim, Exercise, Origin, record_of},
    judge::Goal,
};
use crate::{
    rules::{
        Action, Arrangement, Colour, Game, Kind, Point, Setup,
        gomoku::{RuleSet, Size},
        xiangqi::{Position, Xiangqi},
    },
    study::Motif,
};

const VALID: &str = "a test plays every step of every course";

static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    let mut lessons: Vec<Lesson> = Vec::new();
    let text = include_str!("../../resources/courses.tsv");
    for line in text.lines().filter(|line| !line.starts_with('#')) {
        let [game, name, task, position, answer] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{VALID}");
        };
        let step = Step { game, task, position, answer };
        match lessons.last_mut() {
            Some(lesson) if lesson.name == name => lesson.steps.push(step),
            _ => {
                let kind = step.setup().kind();
                let number = 1 + lessons.iter().filter(|lesson| lesson.kind == kind).count();
                lessons.push(Lesson { name, kind, number, steps: vec![step] });
            }
        }
    }
    lessons
});

#[derive(Debug, PartialEq, Eq)]
pub struct Lesson {
    /// Progress is stored by it, and its words are found by it.
    pub name: &'static str,
    pub kind: Kind,
    /// From 1, in its game's course.
    pub number: usize,
    steps: Vec<Step>,
}

/// A row of the table, which its heading explains.
#[derive(Debug, PartialEq, Eq)]
struct Step {
    game: &'static str,
    task: &'static str,
    position: &'static str,
    answer: &'static str,
}

impl Lesson {
    pub fn all(kind: Kind) -> impl Iterator<Item = &'static Self> {
        LESSONS.iter().filter(move |lesson| lesson.kind == kind)
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// `index` counts from 0.
    pub fn exercise(&self, index: usize) -> Option<Exercise> {
        let step = self.steps.get(index)?;
        let game = step.game();
        let words = step.answer.split(' ');
        let points = || words.clone().map(|word| step.point(word));
        let moves =
            || words.clone().map(|word| word.parse().expect(VALID)).collect::<Vec<Action>>();
        let (aim, line) = match step.task {
            "visit" => (Aim::Visit(points().collect()), Vec::new()),
            "foul" => (Aim::Foul(points().next().expect(VALID)), Vec::new()),
            "one-of" => (Aim::OneOf(moves()), moves()[..1].to_vec()),
            "check" => (Aim::AnyCheck, moves()),
            "any" => (Aim::AnyMove, moves()),
            "sound" => (Aim::Sound { played: None }, moves()),
            "win" => (Aim::Goal(Goal::Win), moves()),
            _ => panic!("{VALID}"),
        };
        let origin = Origin::Lesson(self.name, index + 1);
        let motif = if step.task == "win" { Motif::of(&game, &line) } else { None };
        Some(Exercise { motif, ..Exercise::new(origin, aim, record_of(&game, &line)) })
    }
}

impl Step {
    fn setup(&self) -> Setup {
        match Kind::ALL.into_iter().find(|kind| kind.word() == self.game) {
            Some(kind) => kind.usual_setup(),
            None => Setup::on_grid(Size::default().get(), RuleSet::Renju).expect(VALID),
        }
    }

    fn game(&self) -> Game {
        let setup = self.setup();
        if setup.size().is_none() {
            return Game::Xiangqi(Xiangqi::new(
                Position::read_diagram(self.position).expect(VALID),
            ));
        }
        let mut stones = Vec::new();
        for (colour, list) in Colour::BOTH.into_iter().zip(self.position.split('/')) {
            stones.extend(list.split_whitespace().map(|word| (self.point(word), colour)));
        }
        let to_move = if stones.len() % 2 == 0 { Colour::First } else { Colour::Second };
        Arrangement::shown(&setup, &stones, to_move).expect(VALID)
    }

    /// As its game writes it: Xiangqi counts ranks from 0, and the others count rows from 1.
    fn point(&self, word: &str) -> Point {
        let action = if self.setup().size().is_none() { word.repeat(2) } else { word.to_owned() };
        action.parse().ok().and_then(Action::destination).expect(VALID)
    }
}
