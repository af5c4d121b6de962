use super::*;
use crate::table::{Offer, Proposal};

impl Harness {
    fn press(&mut self, key: Shortcut) {
        self.send(Message::Key(key));
    }

    fn type_move(&mut self, text: &str) {
        for letter in text.chars() {
            self.press(Shortcut::Type(letter));
        }
        self.press(Shortcut::Enter);
    }

    fn moves(&self) -> usize {
        self.window.shown_game().unwrap().table.moves().len()
    }
}

async fn playing() -> (Harness, Harness) {
    let mut red = Harness::open();
    let mut black = Harness::open();
    red.send(to_home(home::Message::Address(
        black.window.session.player().local.unwrap().to_string(),
    )));
    red.click("Invite");
    until(&mut [&mut black, &mut red], "Accept").await;
    black.press(Shortcut::Answer { agrees: true });
    until(&mut [&mut red, &mut black], "Your move").await;
    (red, black)
}

#[tokio::test]
async fn each_event_of_a_typed_game_has_its_sound_on_both_sides() {
    let (mut red, mut black) = playing().await;
    assert_eq!(black.window.feedback.take_cues(), [Cue::Invitation]);
    assert_eq!(red.window.feedback.take_cues(), [Cue::Offer]);

    red.type_move("h2h8");
    until(&mut [&mut red, &mut black], &red_refusal()).await;
    let moves = [
        ("C2=5", Cue::Move),
        ("i9i8", Cue::Move),
        ("e2e6", Cue::Capture),
        ("i8h8", Cue::Move),
        ("b2b4", Cue::Move),
        ("a6a5", Cue::Move),
    ];
    for (ply, (text, cue)) in moves.into_iter().enumerate() {
        let (mover, other) =
            if ply % 2 == 0 { (&mut red, &mut black) } else { (&mut black, &mut red) };
        mover.type_move(text);
        until(&mut [other, mover], "Your move").await;
        assert_eq!(
            [mover, other].map(|side| side.window.feedback.take_cues()),
            [[cue]; 2],
            "{text}"
        );
    }
    red.type_move("b4e4");
    until(&mut [&mut black, &mut red], "You lose").await;
    assert_eq!(red.window.feedback.take_cues(), [Cue::Mate, Cue::Win]);
    assert_eq!(black.window.feedback.take_cues(), [Cue::Mate, Cue::Loss]);
}

fn red_refusal() -> String {
    Words(Language::English).refusal(Kind::Xiangqi, crate::rules::Refusal::PathBlocked.into())
}

#[tokio::test]
async fn a_move_waits_for_its_confirmation_and_a_muted_one_is_silent() {
    let mut app = Harness::open();
    app.send(Message::Settings(settings::Message::ConfirmMoves(true)));
    app.click_each(&["Sound", "Gomoku", "Same screen", "Start"]);
    until(&mut [&mut app], "Black to move").await;
    let touch = |app: &mut Harness, point: &str| {
        app.at_table(table::Message::Board(board::Message::Play(point.parse().unwrap())))
    };
    touch(&mut app, "h8");
    app.click("Cancel");
    touch(&mut app, "h8");
    touch(&mut app, "h9");
    until(&mut [&mut app], "Play h9?").await;
    assert_eq!(app.moves(), 0);
    touch(&mut app, "h9");
    until(&mut [&mut app], "White to move").await;
    touch(&mut app, "a1");
    app.click("Confirm");
    until(&mut [&mut app], "Black to move").await;
    assert_eq!((app.moves(), app.window.feedback.take_cues()), (2, Vec::new()));
}

#[tokio::test]
async fn about_names_the_version_the_folder_and_the_licences() {
    let mut app = Harness::open();
    app.click_each(&["Settings", "About", "MIT"]);
    assert!(app.shows(concat!("Qiyou ", env!("CARGO_PKG_VERSION"))));
    assert!(app.shows(app.profile.path().to_str().unwrap()));
    let is_the_licence = |candidate: iced_test::selector::Candidate| {
        matches!(candidate, iced_test::selector::Candidate::Text { content, .. } if content.contains("WITHOUT WARRANTY")).then_some(())
    };
    assert!(app.ui().find(is_the_licence).is_ok());
}

#[tokio::test]
async fn an_offer_shows_while_a_move_is_being_typed() {
    let (mut red, mut black) = playing().await;
    red.press(Shortcut::Type('h'));
    until(&mut [&mut black, &mut red], "Draw").await;
    black.click("Draw");
    let question = red
        .window
        .preferences
        .ui()
        .words
        .question(&red.window.shown_game().unwrap(), Proposal::Offer(Offer::Draw));
    until(&mut [&mut red, &mut black], &format!("Esc · {question}")).await;
    red.press(Shortcut::Escape);
    assert!(red.shows("Accept"));
}
