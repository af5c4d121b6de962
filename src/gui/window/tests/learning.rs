//! Learn, from the first lesson to a coach's book and one's own mistakes.

use super::*;
use crate::{
    gui::screen::exercise,
    learn::{Attempt, Phase},
};

fn attempt(app: &Harness) -> &Attempt {
    app.window.learning.as_ref().unwrap().attempt().unwrap()
}

fn play(app: &mut Harness, word: &str) {
    let message = exercise::Message::Board(board::Message::Play(word.parse().unwrap()));
    app.send(Message::Learn(learn::Message::Exercise(message)));
}

/// By the solution's own moves.
async fn solve(app: &mut Harness) {
    while !attempt(app).is_over() {
        if *attempt(app).phase() == Phase::Solving {
            play(app, &attempt(app).next_move().unwrap().to_string());
        }
        until(&mut [app], "Back").await;
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

#[tokio::test]
async fn nothing_of_learn_is_made_until_it_is_opened() {
    let mut app = Harness::open();
    let file = app.profile.path().join("progress.sqlite");
    assert!(app.window.learning.is_none() && !file.exists());
    app.click("Learn");
    assert!(app.shows("Never played? Start here") && file.exists());
}

#[tokio::test]
async fn a_lesson_is_learnt_by_doing_and_outlasts_a_crash() {
    let mut app = Harness::open();
    app.click_each(&["Learn", "Start"]);
    play(&mut app, "e2d3");
    assert!(app.shows(&Words(Language::English).illegal(
        Kind::Xiangqi,
        attempt(&app).game().clone().play("e2d3".parse().unwrap()).unwrap_err()
    )));
    for onward in ["Next", "Next"] {
        solve(&mut app).await;
        app.click(onward);
    }
    solve(&mut app).await;
    assert!(app.shows("Lesson done!") && app.shows("On to: The horse"));
    let mut app = app.crash_and_restart();
    app.send(Message::Router(router::Message::Sidebar(sidebar::Message::Learn)));
    assert!(app.shows("Lesson 2 · The horse"));
}

#[tokio::test]
async fn a_stage_is_passed_and_a_puzzle_given_up_waits_among_my_mistakes() {
    let mut app = Harness::open();
    app.click_each(&["Learn", "Stages", "Stage 1", "Answer"]);
    until(&mut [&mut app], "Now try it yourself").await;
    app.click("Now try it yourself");
    for _ in 0..4 {
        solve(&mut app).await;
        app.click("Next");
    }
    solve(&mut app).await;
    assert!(app.shows("Stage passed!"));
    app.click("Learn");
    assert!(app.shows("1 of 60 passed · ★ 2") && app.shows("Solved: 5"));
    app.click("My mistakes");
    assert!(app.shows("Coming back later: 1"));
}

#[tokio::test]
async fn the_sidebar_leads_back_to_an_exercise_that_was_left_for_another_screen() {
    let mut app = Harness::open();
    app.click_each(&["Learn", "Puzzle of the day", "Hint", "Settings", "Learn"]);
    assert!(app.shows("Answer") && attempt(&app).stars() == 2);
}

#[tokio::test]
async fn a_coachs_file_is_homework_with_its_progress_kept() {
    let mut app = Harness::open();
    let file = app.profile.path().join("Homework.pgn");
    let mate = |title, fen, moves| format!("[Title \"{title}\"]\n[FEN \"{fen}\"]\n{moves} 1-0\n\n");
    let first = mate("One", "4k4/R8/9/9/8R/9/9/9/9/3K5 w", "{Use both.} 1. i5i9 {Well done.}");
    let second = mate("Two", "3k5/9/9/9/R8/9/9/9/9/4K4 w", "1. a5d5");
    std::fs::write(&file, first + &second).unwrap();
    app.send(Message::file_dropped(file));
    until(&mut [&mut app], "Two").await;
    app.click("Solve");
    until(&mut [&mut app], "0 of 2 solved").await;
    app.click("Start");
    until(&mut [&mut app], "Use both.").await;
    assert!(app.shows("Find the mate in 1.") && !app.shows("Well done."));
    play(&mut app, "i5i4");
    until(&mut [&mut app], "Not quite").await;
    app.click("Try again");
    play(&mut app, "i5i9");
    assert!(app.shows("Solved!") && app.shows("Well done."));
    app.click("Next");
    until(&mut [&mut app], "2 / 2").await;

    // The same records, once they are imported, have the same progress.
    app.click_each(&["Games", "Import"]);
    until(&mut [&mut app], "Collections").await;
    app.click_each(&["Learn", "Learn"]);
    for _ in 0..100 {
        app.click_each(&["Learn", "Exercise books"]);
        until(&mut [&mut app], "Import").await;
        tokio::time::sleep(Duration::from_millis(20)).await;
        until(&mut [&mut app], "Import").await;
        if app.shows("Homework") {
            break;
        }
    }
    app.click("Homework");
    until(&mut [&mut app], "1 of 2 solved").await;
}
