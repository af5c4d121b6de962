use super::*;
use crate::{
    rules::{Colour, Point, xiangqi::Role},
    study::{Motif, Report},
};

/// The cannon is free, and the horse is not.
const FREE_CANNON: &str = "[FEN \"1rbakab2/9/9/9/9/1n1R3c1/P7P/9/9/2BA1KB2 w\"]\n";

fn page(text: &str) -> Attempt {
    Attempt::new(Exercise::of_page(read(text)))
}

#[test]
fn a_wrong_move_stands_until_it_is_taken_back_and_costs_a_star() {
    let mut attempt = lesson("mate-in-two", 1);
    let start = attempt.game().clone();
    play(&mut attempt, action("a7a6"));
    assert!(matches!(attempt.phase(), Phase::Wrong(_)) && *attempt.game() != start);
    attempt.take_back();
    assert_eq!(*attempt.game(), start);
    solve(&mut attempt);
    assert_eq!((attempt.stars(), attempt.status().has_failed), (2, true));
}

#[test]
fn an_illegal_move_costs_nothing() {
    let mut attempt = lesson("mate-in-two", 1);
    assert!(attempt.play(action("a7b8")).is_err());
    solve(&mut attempt);
    assert_eq!(attempt.stars(), 3);
}

#[test]
fn another_win_that_is_as_quick_is_accepted_and_played_out() {
    let mut attempt = lesson("four", 3);
    play(&mut attempt, action("f8"));
    assert_eq!((attempt.phase(), attempt.moves().len()), (&Phase::Solving, 2));
    solve(&mut attempt);
    assert!(attempt.game().outcome().is_some() && attempt.stars() == 3);
}

fn next_hint(attempt: &mut Attempt) -> Hint {
    attempt.ask_for_hint();
    attempt.hint().unwrap().clone()
}

#[test]
fn hints_name_the_idea_then_the_piece_then_the_move() {
    let mut attempt = lesson("mate-in-two", 2);
    let first = next_hint(&mut attempt);
    assert_eq!(
        (first.level, first.idea),
        (HintLevel::Idea, Some(Idea::Motif(Motif::CannonBehindHorse)))
    );
    let second = next_hint(&mut attempt);
    assert_eq!(
        (second.level, second.pieces, attempt.stars()),
        (HintLevel::Piece, vec![Point::new(1, 6)], 2)
    );
    let third = next_hint(&mut attempt);
    assert_eq!((third.level, third.action, attempt.stars()), (HintLevel::Move, action("b6c8"), 1));
    play(&mut attempt, third.action);
    assert_eq!(attempt.hint(), None);
    assert_eq!(next_hint(&mut attempt).level, HintLevel::Idea);
}

#[test]
fn a_hint_among_stones_rings_the_row_that_the_move_joins() {
    let mut ringed = next_hint(&mut lesson("double", 2)).pieces;
    ringed.sort();
    assert_eq!(ringed, [4, 5, 6].map(|col| Point::new(col, 7)));
}

#[test]
fn a_solution_that_was_shown_is_worth_one_star_when_it_is_then_played() {
    let mut attempt = lesson("mate-in-two", 1);
    attempt.show_solution();
    while attempt.is_moving() {
        attempt.advance();
    }
    assert!(*attempt.phase() == Phase::Shown && attempt.game().outcome().is_some());
    attempt.restart();
    solve(&mut attempt);
    assert_eq!((attempt.phase(), attempt.stars()), (&Phase::Solved, 1));
}

#[test]
fn a_book_takes_a_mate_that_its_author_left_out() {
    let mut attempt = page("[FEN \"3k5/9/2P6/9/9/9/9/9/9/4K4 w\"]\n1. c7c8");
    assert_eq!(attempt.exercise().aim, Aim::Goal(Goal::Win));
    play(&mut attempt, action("c7d7"));
    assert_eq!((attempt.phase(), attempt.stars()), (&Phase::Solved, 3));
}

#[test]
fn a_book_plays_its_reply_and_says_what_a_wrong_move_loses() {
    let mut attempt = page(&format!("{FREE_CANNON}1. d4h4 b4d5 2. h4f4"));
    play(&mut attempt, action("d4b4"));
    let Phase::Wrong(Objection::Punished(mistake)) = attempt.phase() else {
        panic!("{:?}", attempt.phase())
    };
    assert_eq!(mistake.loses(), Some(Role::Chariot));
    attempt.take_back();
    play(&mut attempt, action("d4h4"));
    assert_eq!(attempt.moves().last().unwrap().action, action("b4d5"));
    play(&mut attempt, action("h4f4"));
    assert_eq!(*attempt.phase(), Phase::Solved);
}

#[test]
fn a_move_as_good_as_the_books_costs_nothing_and_the_authors_marks_decide_a_variation() {
    let mut attempt = page("1. h2e2 (1. c3c4 g6g5 2. b0c2) (1. g3g4? c6c5) h9g7 2. h0g2");
    play(&mut attempt, action("b2e2"));
    assert_eq!((attempt.phase(), attempt.stars()), (&Phase::Wrong(Objection::NotTheBooks), 3));
    attempt.take_back();
    play(&mut attempt, action("g3g4"));
    assert_eq!((attempt.phase(), attempt.stars()), (&Phase::Wrong(Objection::NotIt), 2));
    attempt.take_back();
    play(&mut attempt, action("c3c4"));
    assert_eq!(attempt.next_move(), Some(action("b0c2")));
}

#[test]
fn the_solver_of_a_book_has_the_side_that_wins() {
    let attempt = page("[Result \"0-1\"]\n1. h2e2 h9g7 2. h0g2 i9h9 0-1");
    assert_eq!((attempt.solver(), attempt.moves().len()), (Colour::Second, 1));
    let attempt = page("(;GM[4]SZ[15]AB[hh][ih]AW[hi]PL[W];W[gh];B[jh];W[kh])");
    assert_eq!((attempt.solver(), attempt.moves().len()), (Colour::Second, 0));
}

#[test]
fn a_page_without_moves_has_nothing_to_find() {
    let attempt = page(FREE_CANNON);
    assert!(attempt.exercise().is_empty() && attempt.is_over());
    let [preface, afterword] =
        ["{Preface}", "{Afterword}"].map(|text| page(&format!("{FREE_CANNON}{text}")));
    assert_ne!(preface.exercise().item(), afterword.exercise().item());
}

#[test]
fn a_mistake_is_mended_by_any_sound_move_and_not_by_itself() {
    let record = read("1. h2h5 h9g7 2. h5g5 g6g5");
    let report =
        Report::make(&record, Report::usual_limits(&record), &Stop::default(), &mut |_| ());
    let found = OwnMistake::all_in(&record, &report.unwrap(), Colour::First);
    let mut attempt = Attempt::new(found[0].exercise());
    play(&mut attempt, action("h5g5"));
    assert!(matches!(attempt.phase(), Phase::Wrong(Objection::Punished(_))));
    attempt.take_back();
    play(&mut attempt, action("b0c2"));
    assert_eq!(*attempt.phase(), Phase::Solved);
}
