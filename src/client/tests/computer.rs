use std::time::Duration;

use super::pair::{ANN, BO, Pair, terms};
use crate::{
    client::{Command, Counts, Input, Notice, Request, Subject, Think, Thought, Topic},
    computer::{Computer, EngineError, Level},
    peer::Name,
    rules::{
        Colour, Kind, Seat, Setup, Verdict,
        xiangqi::{Handicap, Start},
    },
    table::{GameId, OfferKind, Reason, Refusal, Side, Terms},
};

fn against(computer: Computer, side: Side, clock: Option<&str>) -> (Pair, GameId) {
    let mut pair = Pair::new();
    let clock = clock.map(|text| text.parse().unwrap());
    let terms = Terms { clock, ..terms(Kind::Gomoku) };
    pair.command(ANN, Command::PlayComputer { terms, computer, side });
    let id = pair.games(ANN)[0];
    (pair, id)
}

fn usual() -> Computer {
    Computer::Level(Level::default())
}

impl Pair {
    fn last_order(&mut self) -> Option<Think> {
        std::mem::take(&mut self.ends[ANN].thinking).pop()
    }

    #[track_caller]
    fn asked(&mut self) -> Subject {
        let subject =
            |order| if let Think::Ask(question) = order { Some(question.subject) } else { None };
        self.ends[ANN].thinking.drain(..).filter_map(subject).next_back().expect("a question")
    }

    fn answer(&mut self, subject: Subject, word: &str) {
        self.input(ANN, Input::Thought(subject, Thought::Move(word.parse().unwrap())));
    }

    fn place(&mut self, id: GameId, word: &str) {
        self.ask(ANN, id, Request::Play(word.parse().unwrap()));
    }
}

#[test]
fn undo_stops_the_search_and_its_late_answer_is_dropped() {
    let (mut pair, id) = against(usual(), Side::First, None);
    assert_eq!(pair.last_order(), None);
    pair.place(id, "h8");
    let stale = pair.asked();
    pair.place(id, "h9");
    assert!(pair.notices(ANN).contains(&Notice::Refused(id, Refusal::NotYourTurn)));
    pair.ask(ANN, id, Request::Ask(OfferKind::Takeback));
    assert_eq!(pair.last_order(), Some(Think::Stop(id)));
    pair.place(id, "h8");
    let fresh = pair.asked();
    pair.answer(stale, "a1");
    assert_eq!(pair.view(ANN, id).table.moves().len(), 1);
    pair.answer(fresh, "i9");
    assert_eq!(pair.view(ANN, id).table.moves().len(), 2);
    pair.ask(ANN, id, Request::Ask(OfferKind::Takeback));
    assert!(pair.view(ANN, id).table.moves().is_empty());
}

#[test]
fn thinking_ahead_goes_on_after_the_computers_move_until_a_take_back_or_a_pause() {
    for offer in [OfferKind::Takeback, OfferKind::Pause] {
        let (mut pair, id) = against(usual(), Side::First, Some("30s"));
        pair.place(id, "h8");
        let subject = pair.asked();
        pair.answer(subject, "i9");
        pair.wait(2);
        assert_eq!(pair.last_order(), None);
        pair.ask(ANN, id, Request::Ask(offer));
        assert_eq!(pair.last_order(), Some(Think::Stop(id)));
    }
}

#[test]
fn resigning_leaving_and_quitting_dismiss_the_computer() {
    let commands: [fn(GameId) -> Command; 3] = [
        |id| Command::Table(id, Request::Resign),
        |id| Command::Table(id, Request::Leave),
        |_| Command::Quit,
    ];
    for command in commands {
        let (mut pair, id) = against(usual(), Side::Second, None);
        pair.asked();
        pair.command(ANN, command(id));
        assert_eq!(pair.last_order(), Some(Think::Dismiss(id)));
    }
}

#[test]
fn the_player_resigns_on_the_computers_turn_and_the_rematch_changes_seats() {
    let (mut pair, id) = against(usual(), Side::Second, None);
    pair.ask(ANN, id, Request::Resign);
    assert_eq!(pair.view(ANN, id).table.conclusion().unwrap().verdict, Verdict::Win(Colour::First));
    pair.ask(ANN, id, Request::Ask(OfferKind::Rematch));
    let view = pair.view(ANN, pair.games(ANN)[0]);
    assert_eq!((view.own_colour(), view.series.points(Seat::B)), (Some(Colour::First), 1.0));
}

#[test]
fn a_crash_while_it_thinks_resumes_with_the_same_question() {
    let (mut pair, id) = against(usual(), Side::First, None);
    pair.place(id, "h8");
    let before = pair.asked();
    pair.restart(ANN, pair.ends[ANN].disk.clone());
    assert_eq!(pair.last_order(), None);
    pair.ask(ANN, id, Request::Open);
    assert_eq!(pair.asked(), before);
}

#[test]
fn a_move_that_could_not_be_saved_is_thought_of_again_once_saving_works() {
    let (mut pair, id) = against(usual(), Side::Second, None);
    let subject = pair.asked();
    pair.ends[ANN].is_disk_full = true;
    pair.answer(subject.clone(), "h8");
    pair.wait(5);
    assert!(pair.view(ANN, id).table.moves().is_empty());
    assert_eq!(pair.ends[ANN].thinking, [Think::Stop(id)]);
    pair.ends[ANN].is_disk_full = false;
    pair.wait(3);
    assert_eq!(pair.asked(), subject);
}

#[test]
fn a_pause_stops_the_search_and_the_computers_flag_can_fall() {
    let (mut pair, id) = against(usual(), Side::Second, Some("5s"));
    pair.ask(ANN, id, Request::Ask(OfferKind::Pause));
    assert_eq!(pair.last_order(), Some(Think::Stop(id)));
    pair.wait(10);
    pair.ask(ANN, id, Request::Ask(OfferKind::Continue));
    assert_eq!(pair.asked().topic, Topic::Move(usual()));
    pair.wait(5);
    let end = pair.view(ANN, id).table.conclusion().unwrap();
    assert_eq!((end.verdict, end.reason), (Verdict::Win(Colour::Second), Reason::Time));
}

#[test]
fn a_draw_is_put_to_the_computer_whoever_is_to_move() {
    let (mut pair, id) = against(usual(), Side::Second, None);
    pair.ask(ANN, id, Request::Ask(OfferKind::Draw));
    let subject = pair.asked();
    assert_eq!(subject.topic, Topic::Draw(Seat::A));
    pair.input(ANN, Input::Thought(subject, Thought::Draw(false)));
    assert!(pair.notices(ANN).contains(&Notice::Declined(id, OfferKind::Draw)));
    let subject = pair.asked();
    pair.answer(subject, "h8");
    pair.ask(ANN, id, Request::Ask(OfferKind::Draw));
    let subject = pair.asked();
    pair.input(ANN, Input::Thought(subject, Thought::Draw(true)));
    assert_eq!(pair.view(ANN, id).table.conclusion().unwrap().verdict, Verdict::Draw);
}

#[test]
fn a_hint_lasts_for_one_move_and_no_friend_is_played_with_one() {
    let (mut pair, id) = against(usual(), Side::First, None);
    pair.ask(ANN, id, Request::Hint);
    let subject = pair.asked();
    let line = ["h8", "h9"].map(|word| word.parse().unwrap());
    pair.input(ANN, Input::Thought(subject, Thought::Hint(line.into())));
    assert_eq!(pair.view(ANN, id).computer().unwrap().hint, line);
    pair.place(id, "g7");
    assert_eq!(pair.view(ANN, id).computer().unwrap().hint, []);

    let (mut pair, remote) = Pair::playing(terms(Kind::Gomoku));
    pair.command(ANN, Command::PlayHere(terms(Kind::Gomoku), Default::default()));
    let games = pair.games(ANN);
    assert!(games.len() == 2 && games.contains(&remote));
    for id in games {
        pair.ask(ANN, id, Request::Hint);
        assert!(pair.notices(ANN).contains(&Notice::Refused(id, Refusal::NoHint)));
    }
    assert_eq!(pair.last_order(), None);
}

#[test]
fn a_mishap_stops_the_clock_until_the_player_chooses_a_way_on() {
    let outside = Computer::Outside(Name::new("Other").unwrap());
    let (mut pair, id) = against(outside.clone(), Side::Second, Some("5s"));
    let subject = pair.asked();
    pair.wait(9);
    pair.input(ANN, Input::Thought(subject, Thought::Failed(EngineError::Hung)));
    pair.wait(60);
    assert_eq!(pair.view(ANN, id).clocks.unwrap().left.a, Duration::from_secs(5));
    pair.ask(ANN, id, Request::Retry);
    let subject = pair.asked();
    assert_eq!(subject.topic, Topic::Move(outside.clone()));
    pair.answer(subject, "z9");
    assert!(
        pair.notices(ANN)
            .contains(&Notice::EngineFailed(id, EngineError::IllegalMove("z9".into())))
    );
    pair.ask(ANN, id, Request::UseBuiltIn);
    assert_eq!(pair.asked().topic, Topic::Move(Computer::Level(Level::TOP)));
    let saved = serde_json::to_value(&pair.ends[ANN].disk.games[0]).unwrap();
    assert_eq!(
        saved["computer"],
        serde_json::json!({ "outside": "Other", "seat": "a", "is_relieved": true })
    );
    pair.ask(ANN, id, Request::Restart);
    assert_eq!(pair.asked().topic, Topic::Move(outside));
}

#[test]
fn no_hint_is_given_on_a_position_of_an_unfinished_game_with_a_friend() {
    let (mut pair, with_friend) = Pair::playing(terms(Kind::Gomoku));
    pair.play(with_friend, "h8 i9");
    let same = Terms::from(Setup::playing_on(pair.view(ANN, with_friend).table.game()).unwrap());
    pair.ask(ANN, with_friend, Request::PutAway);
    pair.restart(ANN, pair.ends[ANN].disk.clone());
    let start = |pair: &mut Pair, terms| {
        let computer = Computer::Level(Level::TOP);
        pair.act(ANN, Command::PlayComputer { terms, computer, side: Side::First });
        pair.notices(ANN).pop().unwrap()
    };
    assert_eq!(start(&mut pair, same.clone()), Notice::StartInPlay);

    let id = start(&mut pair, terms(Kind::Gomoku)).game().unwrap();
    pair.ask(ANN, id, Request::Hint);
    assert_eq!(pair.notices(ANN), []);
    pair.ask(ANN, id, Request::Play("h8".parse().unwrap()));
    let Some(Think::Ask(question)) = pair.ends[ANN].thinking.pop() else { panic!("no question") };
    pair.input(ANN, Input::Thought(question.subject, Thought::Move("i9".parse().unwrap())));
    pair.ask(ANN, id, Request::Hint);
    assert_eq!(pair.notices(ANN).pop(), Some(Notice::Refused(id, Refusal::PositionInPlay)));

    pair.ask(BO, with_friend, Request::Resign);
    pair.connect();
    assert!(matches!(start(&mut pair, same), Notice::Turn(_)));
}

fn level(number: u8) -> Level {
    number.try_into().unwrap()
}

#[test]
fn a_strong_level_resigns_at_its_fourth_hopeless_turn_in_a_row_and_no_other_computer_does() {
    let resigns_at = |computer, turns: &[bool]| {
        let (mut pair, id) = against(computer, Side::First, None);
        turns.iter().zip((1..).step_by(2)).position(|(&is_hopeless, row)| {
            pair.place(id, &format!("a{row}"));
            let subject = pair.asked();
            let action = format!("h{row}").parse().unwrap();
            let thought = if is_hopeless { Thought::HopelessMove } else { Thought::Move };
            pair.input(ANN, Input::Thought(subject, thought(action)));
            pair.view(ANN, id).table.conclusion().is_some_and(|end| {
                (end.verdict, end.reason) == (Verdict::Win(Colour::First), Reason::Resignation)
            })
        })
    };
    let strong = || Computer::Level(level(6));
    assert_eq!(resigns_at(strong(), &[true; 7]), Some(3));
    assert_eq!(resigns_at(strong(), &[true, true, false, true, true, true, true]), Some(6));
    assert_eq!(resigns_at(Computer::Level(level(5)), &[true; 7]), None);
    assert_eq!(resigns_at(Computer::Outside(Name::new("Other").unwrap()), &[true; 7]), None);
}

#[test]
fn the_computer_plays_on_after_moves_taken_back_and_early_in_a_handicap_game() {
    let hopeless = |pair: &mut Pair, word: &str| {
        let subject = pair.asked();
        pair.input(ANN, Input::Thought(subject, Thought::HopelessMove(word.parse().unwrap())));
    };
    let (mut pair, id) = against(Computer::Level(Level::TOP), Side::First, None);
    for _ in 0..6 {
        pair.place(id, "a1");
        hopeless(&mut pair, "h8");
        pair.ask(ANN, id, Request::Ask(OfferKind::Takeback));
    }
    assert!(!pair.view(ANN, id).is_over());

    let mut pair = Pair::new();
    let terms = Setup::Xiangqi(Start::Handicap(Handicap::Chariot)).into();
    let computer = Computer::Level(Level::TOP);
    pair.command(ANN, Command::PlayComputer { terms, computer, side: Side::Second });
    let id = pair.games(ANN)[0];
    for file in ['a', 'c', 'e', 'g', 'i'] {
        hopeless(&mut pair, &format!("{file}3{file}4"));
        pair.place(id, &format!("{file}6{file}5"));
    }
    assert_eq!(pair.view(ANN, id).table.moves().len(), 10);
}

#[test]
fn a_held_clock_stands_until_the_players_next_request() {
    let (mut pair, id) = against(usual(), Side::First, Some("5s"));
    pair.ask(ANN, id, Request::HoldClock(true));
    pair.wait(60);
    assert_eq!(pair.view(ANN, id).clocks.unwrap().left.a, Duration::from_secs(5));
    pair.ask(ANN, id, Request::Hint);
    pair.wait(60);
    assert_eq!(pair.view(ANN, id).table.conclusion().unwrap().reason, Reason::Time);

    let (mut pair, id) = Pair::playing(Terms { clock: "5s".parse().ok(), ..terms(Kind::Gomoku) });
    for end in [ANN, BO] {
        pair.ask(end, id, Request::HoldClock(true));
    }
    pair.wait(60);
    assert_eq!(pair.view(ANN, id).table.conclusion().unwrap().reason, Reason::Time);
}

#[test]
fn the_tally_counts_even_games_by_kind_and_level_and_outlasts_a_restart() {
    let mut pair = Pair::new();
    let mut start = |setup: Setup, number| {
        let computer = Computer::Level(level(number));
        pair.command(
            ANN,
            Command::PlayComputer { terms: setup.into(), computer, side: Side::First },
        );
        pair.notices(ANN).pop().unwrap().game().unwrap()
    };
    let lost = [
        start(Setup::TicTacToe, 4),
        start(Kind::Gomoku.usual_setup(), 2),
        start(Setup::Xiangqi(Start::Handicap(Handicap::Horse)), 2),
    ];
    let won = start(Setup::TicTacToe, 2);
    for id in lost {
        pair.ask(ANN, id, Request::Resign);
    }
    for (ours, theirs) in [("a1", "b1"), ("a2", "b2")] {
        pair.place(won, ours);
        let subject = pair.asked();
        pair.answer(subject, theirs);
    }
    pair.place(won, "a3");
    assert_eq!(pair.view(ANN, won).next_level(), Some(level(3)));
    assert_eq!(pair.view(ANN, lost[0]).next_level(), None);
    pair.restart(ANN, pair.ends[ANN].disk.clone());
    let tally = |kind| pair.ends[ANN].client.tally(kind);
    assert_eq!(tally(Kind::TicTacToe).at(level(2)), Counts { wins: 1, draws: 0, losses: 0 });
    assert_eq!(tally(Kind::TicTacToe).at(level(4)), Counts { wins: 0, draws: 0, losses: 1 });
    assert_eq!(tally(Kind::TicTacToe).highest_beaten(), Some(level(2)));
    assert_eq!(tally(Kind::Gomoku).highest_beaten(), None);
    assert_eq!(tally(Kind::Xiangqi).at(level(2)).games(), 0);
}
