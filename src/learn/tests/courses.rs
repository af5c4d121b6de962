use std::collections::HashSet;

use super::*;
use crate::{
    rules::{Refusal, Verdict, gomoku::FoulKind},
    study::Motif,
};

fn steps() -> impl Iterator<Item = Exercise> {
    let lessons = Kind::ALL.into_iter().flat_map(Lesson::all);
    lessons.flat_map(|lesson| (0..lesson.step_count()).map(|step| lesson.exercise(step).unwrap()))
}

#[test]
fn every_game_has_a_course_and_no_two_lessons_share_a_name() {
    let mut names = HashSet::new();
    for kind in Kind::ALL {
        assert!(Lesson::all(kind).count() >= 2, "{kind:?}");
        for lesson in Lesson::all(kind) {
            assert!(names.insert(lesson.name), "{}", lesson.name);
        }
    }
}

#[test]
fn every_step_is_solved_by_its_hints_and_does_what_it_asks() {
    for exercise in steps() {
        let step = format!("{:?}", exercise.origin);
        let mut attempt = Attempt::new(exercise.clone());
        assert_eq!(*attempt.phase(), Phase::Solving, "{step}");
        let is_about_check = matches!(exercise.origin, Origin::Lesson("escape", _));
        assert_eq!(attempt.game().in_check(), is_about_check, "{step}");
        solve(&mut attempt);
        assert_eq!((attempt.phase(), attempt.stars()), (&Phase::Solved, 3), "{step}");
        let game = attempt.game();
        match &exercise.aim {
            Aim::Goal(_) => {
                let verdict = game.outcome().map(|end| end.verdict);
                assert_eq!(verdict, Some(Verdict::Win(attempt.solver())), "{step}");
            }
            Aim::AnyCheck => assert!(game.in_check(), "{step}"),
            Aim::Visit(_) => assert_eq!(attempt.stars_on_board(), [], "{step}"),
            &Aim::Foul(point) => {
                let refusal = game.clone().play(Action::Place(point));
                assert!(matches!(refusal, Err(Refusal::Forbidden(_))), "{step}");
            }
            Aim::OneOf(actions) => {
                let legal = exercise.position().legal();
                assert!(actions.iter().all(|action| legal.contains(action)), "{step}");
            }
            Aim::Book | Aim::Sound { .. } | Aim::AnyMove => {}
        }
    }
}

#[test]
fn every_win_and_sound_move_in_a_lesson_holds_against_any_defence() {
    for exercise in steps() {
        let line = exercise.line();
        let game = exercise.position();
        let stop = Stop::default();
        if exercise.aim == Aim::Goal(Goal::Win) {
            let ruling = judge(Goal::Win, &game, &line, line[0], &stop).unwrap();
            let is_as_long = matches!(&ruling, Ruling::Right(rest) if rest.len() == line.len() - 1);
            assert!(is_as_long, "{:?}: {ruling:?}", exercise.origin);
        } else if matches!(exercise.aim, Aim::Sound { .. }) {
            assert_eq!(crate::study::Mistake::of(&game, line[0], &stop), None);
        }
    }
}

#[test]
fn a_lesson_shows_the_mate_or_the_foul_that_its_words_name() {
    for (name, step, motif) in [
        ("mate", 2, Motif::FacingGenerals),
        ("mate", 3, Motif::Stalemate),
        ("cannon-mates", 1, Motif::CannonBehindHorse),
        ("cannon-mates", 2, Motif::DoubleCannons),
        ("cannon-mates", 3, Motif::Smothered),
        ("horse-mates", 1, Motif::ElbowHorse),
        ("horse-mates", 2, Motif::PalaceCornerHorse),
        ("horse-mates", 3, Motif::IronBolt),
        ("mate-in-two", 1, Motif::DoubleChariots),
        ("mate-in-two", 2, Motif::CannonBehindHorse),
        ("double", 1, Motif::DoubleFour),
        ("double", 2, Motif::FourThree),
        ("double", 3, Motif::DoubleThree),
        ("fouls", 4, Motif::ForbiddenPoint),
    ] {
        assert_eq!(lesson(name, step).exercise().motif, Some(motif), "{name} {step}");
    }
    for (step, foul) in (1..).zip([FoulKind::DoubleThree, FoulKind::DoubleFour, FoulKind::Overline])
    {
        let refusal = lesson("fouls", step).game().clone().play(action("h8"));
        assert_eq!(refusal, Err(Refusal::Forbidden(foul)));
    }
}

#[test]
fn a_pawn_that_passes_a_star_is_taken_back_at_no_cost() {
    let mut attempt = lesson("pawn", 2);
    play(&mut attempt, action("e5e6"));
    assert_eq!(*attempt.phase(), Phase::Wrong(Objection::Stuck));
    attempt.take_back();
    solve(&mut attempt);
    assert_eq!(attempt.stars(), 3);
}

#[test]
fn a_hobbled_horse_is_told_why_it_cannot_jump() {
    assert_eq!(lesson("horse", 3).play(action("e4f6")), Err(Refusal::HorseLeg));
}

#[test]
fn every_stage_has_five_puzzles_of_its_own_and_a_topics_stages_grow_harder() {
    for kind in [Kind::Xiangqi, Kind::Gomoku] {
        let mut used = HashSet::new();
        let mut hardest = std::collections::BTreeMap::new();
        for stage in Stage::all(kind) {
            let puzzles = stage.puzzles();
            assert_eq!(puzzles.len(), 5, "{stage:?}");
            assert!(puzzles.iter().all(|puzzle| used.insert(puzzle.id)), "{stage:?}");
            let earlier = hardest.insert(stage.topic, puzzles[4].difficulty);
            assert!(earlier.unwrap_or(0) <= puzzles[0].difficulty, "{stage:?}");
        }
        assert!(used.len() >= 200);
    }
}

#[test]
fn a_round_comes_back_to_a_skipped_step_and_earns_the_mean() {
    let unit = Unit::all(Kind::Xiangqi).next().unwrap();
    let mut round = Round::new(unit, &Progress::default()).advanced().unwrap();
    for (step, stars) in [(1, 3), (2, 3)] {
        assert_eq!(round.step(), step);
        round.solve(stars);
        round = round.advanced().unwrap();
    }
    assert_eq!((round.step(), round.earned(), round.next_step()), (0, None, None));
    round.solve(1);
    assert_eq!(round.earned(), Some(2));
}
