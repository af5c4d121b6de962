use super::*;
use crate::rules::{
    Kind, Setup,
    gomoku::{Opening, RuleSet, Size, Variant},
    xiangqi::Xiangqi,
};

fn moves(text: &str) -> Vec<Action> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn xiangqi(fen: &str) -> Game {
    Game::Xiangqi(Xiangqi::new(Position::read_unchecked(fen).unwrap()))
}

fn played(setup: &Setup, text: &str) -> Game {
    after(&Game::new(setup), &moves(text)).unwrap()
}

fn ruling(goal: Goal, game: &Game, solution: &str, action: &str) -> Ruling {
    judge(goal, game, &moves(solution), moves(action)[0], &Stop::default()).unwrap()
}

#[test]
fn a_mate_as_quick_is_right_even_if_it_begins_quietly() {
    let game = xiangqi("4k4/9/9/9/9/9/9/9/R7R/3K5 w");
    let solution = "a1a8 e9f9 i1i9";
    let Ruling::Right(rest) = ruling(Goal::Win, &game, solution, "i1i8") else { panic!() };
    let end = after(&game, &[moves("i1i8"), rest.clone()].concat()).unwrap();
    assert_eq!((rest.len(), end.outcome().is_some()), (2, true));

    let Ruling::Wrong(reply) = ruling(Goal::Win, &game, solution, "a1a2") else { panic!() };
    let refuted = after(&game, &[moves("a1a2"), reply].concat()).unwrap();
    let mut prover = Prover::new(&refuted, 1_000, &Stop::default()).unwrap();
    assert_eq!((refuted.to_move(), prover.wins_in(1, Means::ALL)), (game.to_move(), Ok(None)));
}

#[test]
fn either_end_of_a_three_wins_and_a_mere_four_does_not() {
    let game = played(&Kind::Gomoku.usual_setup(), "g8 a1 h8 a15 i8 o1");
    assert!(
        matches!(ruling(Goal::Win, &game, "f8 e8 j8", "j8"), Ruling::Right(rest) if rest.len() == 2)
    );
    assert_eq!(ruling(Goal::Win, &game, "f8 e8 j8", "k8"), Ruling::Wrong(moves("j8")));
}

#[test]
fn any_capture_that_wins_as_much_is_right() {
    let game = xiangqi("2bakab2/9/9/9/2r6/4N4/4P4/9/2R6/2BAKAB2 w");
    assert!(
        matches!(ruling(Goal::Material, &game, "c1c5", "e4c5"), Ruling::Right(rest) if rest.is_empty())
    );
    assert!(
        matches!(ruling(Goal::Material, &game, "c1c5", "d0e1"), Ruling::Wrong(line) if line[0] == moves("c5c1")[0])
    );
}

#[test]
fn any_move_that_saves_is_right_and_another_is_punished_to_the_end() {
    let game = played(&Kind::Gomoku.usual_setup(), "g8 h9 h8 g7 i8");
    let Ruling::Wrong(line) = ruling(Goal::Save, &game, "f8", "k8") else { panic!() };
    assert!(after(&game, &[moves("k8"), line].concat()).unwrap().outcome().is_some());
    assert_eq!(ruling(Goal::Save, &game, "f8", "j8"), Ruling::Right(Vec::new()));
}

#[test]
fn a_game_without_a_prover_is_judged_by_its_engine() {
    let game = played(&Setup::TicTacToe, "a1 b1 b2 c3");
    assert!(
        matches!(ruling(Goal::Win, &game, "a2 a3 c2", "a3"), Ruling::Right(rest) if rest.len() == 2)
    );
    assert!(matches!(ruling(Goal::Win, &game, "a2 a3 c2", "b3"), Ruling::Wrong(_)));
}

#[test]
fn whatever_a_book_holds_gets_a_ruling() {
    let wrong = Ruling::Wrong(Vec::new());
    let diagram = xiangqi("9/9/9/9/9/9/9/9/R8/3K5 w");
    let check_ignored = xiangqi("4k4/9/9/9/9/9/9/9/4R4/3K5 w");
    for goal in [Goal::Win, Goal::Material, Goal::Save] {
        assert_eq!(ruling(goal, &diagram, "a1a9", "a1a2"), wrong);
        assert_eq!(ruling(goal, &check_ignored, "e1e9", "e1e2"), wrong);
    }
    let game = xiangqi("4k4/9/9/9/9/9/9/9/R8/3K5 w");
    assert_eq!(ruling(Goal::Material, &game, "", "a1a2"), wrong);
    assert_eq!(ruling(Goal::Material, &game, "h8 pass", "a1a2"), wrong);
    assert_eq!(ruling(Goal::Win, &game, "a1a9", "b1b2"), wrong);

    let small = Variant::nearest(Size::try_from(5).unwrap(), RuleSet::Caro, Opening::Free);
    let game =
        played(&Setup::Gomoku(small), "a1 b1 c1 d1 a2 b2 c2 d2 b3 a3 d3 c3 b4 a4 d4 c4 e1 e2");
    assert!(matches!(ruling(Goal::Win, &game, &"a5 ".repeat(999), "e5"), Ruling::Wrong(_)));
}

#[test]
fn a_stopped_judge_gives_no_ruling() {
    let stop = Stop::default();
    stop.raise();
    let game = Game::new(&Kind::Xiangqi.usual_setup());
    for goal in [Goal::Win, Goal::Material, Goal::Save] {
        assert_eq!(judge(goal, &game, &moves("h2e2 h9g7 h0g2"), moves("b2e2")[0], &stop), None);
    }
}
