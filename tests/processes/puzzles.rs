//! `qiyou puzzles`.

use serde_json::Value;

use crate::support::{Qiyou, command, profile, run};

fn lines(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect()
}

fn moves(list: &Value) -> Vec<&str> {
    list.as_array().expect("a list").iter().map(|word| word.as_str().expect("a move")).collect()
}

fn text<'a>(puzzle: &'a Value, field: &str) -> &'a str {
    puzzle[field].as_str().expect(field)
}

#[test]
fn a_listed_puzzle_is_a_position_that_show_takes_and_its_solution_wins() {
    let all = lines(&run(&["puzzles", "list", "--json"], "").out);
    for (game, least) in [("xiangqi", 3_000), ("gomoku", 1_000)] {
        assert!(all.iter().filter(|puzzle| puzzle["game"] == game).count() >= least, "{game}");
    }
    for theme in ["mate", "endgame", "vcf", "vct", "forbidden"] {
        let puzzle = all.iter().rfind(|puzzle| puzzle["theme"] == theme).expect(theme);
        let mut played = moves(&puzzle["solution"]);
        let size = puzzle["size"].to_string();
        let mut args = vec!["show", "--json", text(puzzle, "game")];
        if puzzle["game"] == "xiangqi" {
            args.extend(["--fen", text(puzzle, "fen")]);
        } else {
            args.extend(["--rules", text(puzzle, "rules"), "--size", &size]);
            played.splice(..0, moves(&puzzle["moves"]));
        }
        let played = played.join(" ");
        args.extend(["--moves", &played]);
        let shown = lines(&run(&args, "").out).remove(0);
        assert!(shown["result"] == "first" || shown["result"] == "second", "{puzzle}: {shown}");
    }
}

#[test]
fn a_puzzle_is_solved_in_the_terminal_and_rated_once() {
    let all = lines(&run(&["puzzles", "list", "xiangqi", "--json"], "").out);
    let puzzle = all.iter().find(|puzzle| moves(&puzzle["solution"]).len() == 3).expect("a puzzle");
    let solution = moves(&puzzle["solution"]);
    let profile = profile();
    let mut ratings = Vec::new();
    for _ in 0..2 {
        let args = ["puzzles", "play", text(puzzle, "id"), "--json"];
        let input = format!("nonsense\n{}\n{}", solution[0], solution[2]);
        let done = Qiyou::spawn(command(profile.path(), &args)).script(&input).finish();
        let events = lines(&done.out);
        let names: Vec<&str> = events.iter().map(|event| text(event, "event")).collect();
        assert_eq!(names, ["puzzle", "error", "right", "moved", "right", "ended"]);
        assert_eq!((done.status, &events[5]["stars"]), (Some(0), &3.into()));
        assert!(events[0].get("solution").is_none());
        ratings.push(events[5]["rating"].as_u64().expect("a rating"));
    }
    assert!(ratings[0] > 600 && ratings[1] == ratings[0], "{ratings:?}");
}

#[test]
fn puzzles_follow_one_another_in_chinese_until_the_input_ends() {
    let done = run(&["puzzles", "play", "gomoku", "--lang", "zh-CN"], "提示\n答案\n下一题");
    assert_eq!((done.status, done.out.matches("题号").count()), (Some(0), 3), "{}", done.out);
    assert!(done.out.contains("答案是这样的"));
}

#[test]
fn an_unknown_puzzle_is_refused_with_a_next_step() {
    let done = run(&["puzzles", "play", "nope"], "");
    assert_eq!(done.status, Some(1));
    assert!(done.err.contains("qiyou puzzles list"), "{}", done.err);
}
