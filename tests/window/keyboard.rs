//! Nothing here touches the pointer.

use std::fs;

use crate::desktop::Desktop;

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and wmctrl; CI runs it"]
fn two_windows_finish_a_game_by_keys_alone() {
    let desktop = Desktop::start();
    let [first, second] = desktop.open_two();

    // The first's address is filled in, and Enter in its field invites.
    second.press("Return Return");
    first.expect("invites you to play Xiangqi");
    first.press("ctrl+y");
    second.expect("Your move");

    // Red types, in each notation that ASCII allows. Black uses the cursor, on a turned board.
    second.enter("C2=5");
    first.expect("Your move");
    first.press("ctrl+b Left Left Left Left Left Down Down Down Down Down Down Return Up Return");
    second.expect("Your move");
    second.press("ctrl+z");
    first.expect("Take back");
    first.press_until("ctrl+n", "Waiting for");
    second.enter("e2e6");
    first.expect("Your move");
    first.press("space Right space");
    second.expect("Your move");
    second.enter("C8+2");
    first.expect("Your move");
    first.press("Escape Return");
    first.enter("A6-A5");
    second.expect("Your move");
    second.enter("b4e4");
    second.expect("You win");
    first.expect("You lose");

    let export = desktop.qiyou().args(["games", "list", "--json"]).output().expect("it runs");
    assert!(String::from_utf8_lossy(&export.stdout).contains(r#""plies":7"#));
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and wmctrl; CI runs it"]
fn a_record_opens_in_the_window_that_is_there_already() {
    let desktop = Desktop::start();
    let window = desktop.open();
    window.expect_title("Ann – Qiyou");
    fs::write(desktop.folder().join("game.pgn"), "[Red \"Hu\"]\n\n1. C2=5 H8+7").expect("written");
    assert!(desktop.qiyou().arg("game.pgn").status().expect("it runs").success());
    window.expect("Review");
}
