use std::fs;

use super::*;
use crate::{
    gui::screen::{editor::Tool, review::Message::Board},
    rules::Colour,
    study::Token,
};

fn played(word: &str) -> board::Message {
    board::Message::Play(word.parse().unwrap())
}

impl Harness {
    fn drop_file(&mut self, name: &str, text: &str) {
        let file = self.profile.path().join(name);
        fs::write(&file, text).unwrap();
        self.send(to_open(open::Message::Dropped(file)));
    }

    async fn until(&mut self, text: &str) {
        until(&mut [self], text).await;
    }
}

#[tokio::test]
async fn one_click_after_a_game_gives_its_report_and_a_second_try() {
    let mut app = Harness::open();
    app.send(Message::Settings(settings::Message::AutoRematch(crate::table::AutoRematch::Never)));
    app.click_each(&["Tic-tac-toe", "Same screen", "Start"]);
    for (point, state) in
        "b2 b3 a3 c1 a1 c3 a2".split(' ').zip(["X to move", "O to move"].repeat(4))
    {
        app.until(state).await;
        app.at_table(table::Message::Board(played(point)));
    }
    app.until("Review").await;
    app.click("Review");
    app.until("2. Blunder").await;
    app.click("Try again");
    assert!(app.shows("b3 was played here. Find a better move.") && !app.shows("Better move"));
    // Any corner holds the draw.
    app.send(Message::Learn(learn::Message::Exercise(exercise::Message::Board(played("c1")))));
    app.until("Solved!").await;
    app.click("Done");
    assert!(app.shows("2. Blunder"));
}

#[tokio::test]
async fn the_rules_are_asked_for_where_they_decide_a_game() {
    let mut app = Harness::open();
    app.drop_file("threes.txt", "f8 a1 g8 a3 h9 a5 h10 a7 h8");
    app.until("Which rules were played?").await;
    app.click("Renju");
    app.until("Next").await;
    assert!(!app.window.has_dialog());
}

#[tokio::test]
async fn a_diagram_opens_and_the_engine_leaves_it_alone() {
    let mut app = Harness::open();
    app.drop_file("page.txt", "4k4/9/9/9/9/9/9/9/9/R8 w");
    app.until("It gives no score").await;
}

#[tokio::test]
async fn a_broken_file_offers_its_start_and_changes_are_never_lost_unasked() {
    let mut app = Harness::open();
    app.drop_file("broken.pgn", "[Red \"Ann\"] h2e2 h9g7 h0h2");
    app.until("Open 2 moves").await;
    app.click("Open 2 moves");
    app.click("Next");
    app.send(to_review(Board(played("h7e7"))));
    app.drop_file("other.sgf", "(;B[hh])");
    app.until("Discard").await;
    app.send(Message::Key(Shortcut::Escape));
    let _ = app.window.close();
    assert!(app.shows("Discard"));
    app.send(Message::Modal(modal::Message::Discard(false)));
    app.click("Save");
    app.save_as("").await;
    app.click("Games");
    app.until("Ann – ?").await;
    app.click("View");
    app.until("C8=5").await;
}

#[tokio::test]
async fn a_collection_is_imported_explored_and_deleted() {
    let mut app = Harness::open();
    app.import(
        "cup.pgn",
        "[Red \"Ann\"] h2e2 h9g7 1-0 [Red \"Bo\"] h2e2 0-1 [Red \"Cy\"] b0c2 b0c2 *",
    )
    .await;
    app.until("Games: 2").await;
    app.click("Import the readable parts");
    app.until("Games: 3").await;
    app.click("Openings");
    app.until("67%").await;
    app.click("67%");
    app.until("Games: 2").await;
    app.click("Games: 2");
    app.until("Organize").await;
    app.click("Organize");
    app.click("Delete all of these");
    assert!(app.shows("Delete these 2 games?"));
    app.send(to_games(games::Message::Answer(games::organizing::Message::Agree)));
    app.until("No game here fits. All games looks through the whole library.").await;
    app.click("Clear filters");
    app.until("Games: 1").await;
}

#[tokio::test]
async fn a_new_main_line_is_saved_beside_the_real_game_and_apart_from_its_import() {
    let mut app = Harness::open();
    app.import("cup.pgn", "[Red \"Ann\"] h2e2 h9g7 1-0 [Red \"Bo\"] h2e2 0-1").await;
    app.until("Games: 2").await;
    app.click("View");
    app.until("1 – 0").await;
    app.send(to_review(Board(played("b0c2"))));
    app.click("Main line");
    assert!(!app.shows("1 – 0"));
    app.click("Save");
    app.save_as("What if").await;
    app.click_each(&["Games", "All games"]);
    app.until("Games: 3").await;
    assert!(app.shows("Red wins"));
}

#[tokio::test]
async fn the_editor_takes_a_pasted_position_that_needs_mending() {
    let mut app = Harness::open();
    app.click_each(&["Games", "Set up"]);
    for (text, verdict) in [
        ("4k4/9/9/9/9/9/9/9/9/4K4 w", "The two generals face each other."),
        ("hello", "What you copied is no position. Copy a FEN or a game first."),
        ("h8i9", "A game can be played from here."),
    ] {
        app.send(to_editor(editor::Message::Pasted(Some(text.into()))));
        assert!(app.shows(verdict), "{text}");
    }
}

#[tokio::test]
async fn a_set_up_position_is_played_with_a_friend_and_no_engine_helps_on_it() {
    let mut host = Harness::open();
    let mut guest = Harness::open();
    host.click_each(&["Games", "Set up", "Gomoku"]);
    let stamp = |host: &mut Harness, points: &str| {
        for point in points.split(' ') {
            host.send(to_editor(editor::Message::Board(played(point))));
        }
    };
    host.send(to_editor(editor::Message::Tool(Tool::Stamp(Some(Token {
        colour: Colour::Second,
        role: None,
    })))));
    stamp(&mut host, "d8 e8 f8 g8 h8");
    assert!(host.shows("White has a winning line already. Take a piece of it away."));
    stamp(&mut host, "h8");
    host.click_each(&["White", "Play on"]);
    host.send(to_home(home::Message::Address(
        guest.window.session.player().local.unwrap().to_string(),
    )));
    host.click("Invite");
    until(&mut [&mut guest, &mut host], "Accept").await;
    guest.click("Accept");
    until(&mut [&mut guest, &mut host], "Your move").await;
    host.click_each(&["Games", "Openings", "Engine"]);
    assert!(host.shows("Stop"));
    host.drop_file("same.sgf", "(;GM[4]AW[dh][eh][fh][gh];B[])");
    let barred = "The engine gives no help on this position until you finish the game that it is from. That may be one that you have put away.";
    until(&mut [&mut host, &mut guest], barred).await;
    assert!(!host.shows("Stop"));
    guest.at_table(table::Message::Board(played("h8")));
    until(&mut [&mut guest, &mut host], "You win").await;
    until(&mut [&mut host, &mut guest], "Stop").await;
}

#[tokio::test]
async fn unsaved_changes_outlast_a_crash_until_they_are_saved_or_discarded() {
    let mut app = Harness::open();
    app.window.preferences.settings_mut().name = Name::new("Ann");
    app.send(Message::SecondPassed);
    app.drop_file("game.pgn", "h2e2 *");
    app.until("Next").await;
    app.click("Next");
    app.send(to_review(Board(played("h7e7"))));
    let file = |app: &Harness| app.profile.path().join("review.json");
    while !file(&app).exists() {
        app.until("C8=5").await;
    }
    for is_saved in [true, false] {
        let mut again = app.crash_and_restart();
        assert!(again.shows("C8=5"));
        if is_saved {
            again.click("Save");
            again.save_as("Study").await;
        } else {
            let _ = again.window.close();
            again.click("Discard");
        }
        again.window.quit();
        assert!(!file(&again).exists());
    }
}

#[tokio::test]
async fn saving_keeps_what_an_import_has_added_meanwhile() {
    let mut app = Harness::open();
    let import = |text: &str| format!("[Red \"Ann\"] h2e2 {text} h9g7 1-0 [Red \"Bo\"] b0c2 0-1");
    app.import("cup.pgn", &import("")).await;
    app.until("Games: 2").await;
    let library = store::Library::open(&app.window.session.player().lock.library()).unwrap();
    app.click("View");
    app.until("1 – 0").await;
    app.send(to_review(Board(played("c3c4"))));

    app.import("notes.pgn", &import("{central cannon}")).await;
    while !library.record(1).unwrap().unwrap().has_comments() {
        app.until("Games").await;
    }
    app.send(to_games(games::Message::Go(games::Destination::Review)));
    app.click("Save");
    app.until("Saved under Games.").await;
    let stored = library.record(1).unwrap().unwrap();
    assert!(stored.has_comments() && stored.has_variations());
}

#[tokio::test]
async fn browsing_openings_is_no_change_and_discarding_leaves_the_engine_stopped() {
    let mut app = Harness::open();
    app.import("cup.pgn", "h2e2 h9g7 1-0 [Red \"Bo\"] h2e2 0-1").await;
    app.until("Games: 2").await;
    app.click("Openings");
    app.until("100%").await;
    app.click("100%");
    app.drop_file("first.pgn", "b0c2 *");
    app.until("Stop").await;
    assert!(!app.window.has_dialog());

    app.click("Stop");
    app.send(to_review(Board(played("c3c4"))));
    app.drop_file("second.pgn", "i3i4 *");
    app.until("Discard").await;
    app.click("Discard");
    assert!(app.shows("P1+1") && app.shows("Start"));
}

#[tokio::test]
async fn a_report_keeps_back_the_positions_of_an_unfinished_game() {
    let mut app = Harness::open();
    for label in ["Tic-tac-toe", "Same screen", "Start"] {
        app.click(label);
    }
    app.until("X to move").await;
    app.at_table(table::Message::Board(played("b2")));
    app.until("O to move").await;
    let id = app.window.shown_game().unwrap().id;
    app.drop_file(
        "lost.json",
        r#"{"game":"tictactoe","moves":["b2","b3","a3","c1","a1","c3","a2"]}"#,
    );
    app.until("Next").await;
    app.click_each(&["Report", "Find the mistakes"]);
    app.until("O: mistakes 0, blunders 0").await;
    app.send(Message::Table(id, table::Message::Request(Request::Resign)));
    app.until("2. Blunder").await;
}

#[tokio::test]
async fn a_kept_report_says_what_the_move_did() {
    let mut app = Harness::open();
    let kept = "{[%eval 0.2] [%pv h2e2]} 1. h2h5 {[%eval 0.1] [%pv h9g7]} \
        h7h6 {[%eval 0.3] [%pv h0g2]} 2. h5e5 {[%eval -4.0] [%pv e6e5]}";
    app.drop_file("kept.pgn", kept);
    app.until("This leaves your cannon to the pawn: P5+1").await;
}

#[tokio::test]
async fn a_forced_win_is_found_for_the_position_on_show_and_goes_with_it() {
    let mut app = Harness::open();
    app.drop_file(
        "four-three.sgf",
        "(;SZ[15]AB[eh][fh][gh][hg][hf]AW[dh][aa][oa][ao][oo];B[ma];W[mo])",
    );
    app.until("Find a forced win").await;
    app.click("Find a forced win");
    app.until("Black wins in 3 by fours (VCF)").await;
    app.click("Next");
    app.click("Find a forced win");
    app.until("No forced win found for White").await;
}
