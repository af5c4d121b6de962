//! `qiyou engine`, as other programs use it.

use crate::support::run;

/// Its answers, less the running commentary.
fn answers(game: &str, lines: &str) -> Vec<String> {
    let finished = run(&["engine", game], lines);
    assert_eq!((finished.status, finished.err.as_str()), (Some(0), ""));
    let is_chatter = |line: &&str| {
        ["id ", "option ", "info depth", "MESSAGE"].iter().any(|prefix| line.starts_with(prefix))
    };
    finished.out.lines().filter(|line| !is_chatter(line)).map(str::to_owned).collect()
}

const MATE_IN_ONE: &str = "position fen 3k5/9/4P4/9/9/9/9/9/9/5K3 w - - 0 1";

#[test]
fn uci_gives_lines_a_mate_and_a_move() {
    let script = format!("uci\nsetoption name MultiPV value 2\nisready\n{MATE_IN_ONE}\ngo depth 3");
    let out = run(&["engine", "xiangqi", "--threads", "2"], &script).out;
    for part in ["uciok\nreadyok\n", "multipv 1 score mate 1 ", "multipv 2 ", "\nbestmove e7e8\n"] {
        assert!(out.contains(part), "{part} in {out}");
    }
}

#[test]
fn ucci_keeps_to_its_own_words_and_to_banned_moves() {
    let script = format!(
        "ucci\r\n{MATE_IN_ONE}\r\ngo time 5\r\nbanmoves e7e8\r\ngo depth 1\r\n{MATE_IN_ONE} moves e7e8\r\ngo depth 1"
    );
    let replies = answers("xiangqi", &script);
    assert_eq!([&replies[0], &replies[1], &replies[3]], ["ucciok", "bestmove e7e8", "nobestmove"]);
    assert!(replies[2].starts_with("bestmove") && replies[2] != replies[1]);
}

#[test]
fn only_ucci_says_bye_and_that_after_its_move() {
    let replies = answers("xiangqi", "ucci\nposition startpos\ngo infinite\nquit");
    assert!(replies[1].starts_with("bestmove ") && replies[2..] == ["bye"], "{replies:?}");
    assert_eq!(answers("xiangqi", "uci\nquit"), ["uciok"]);
    assert_eq!(answers("gomoku", "START 15\nEND"), ["OK"]);
}

#[test]
fn under_gomocup_rule_8_an_overline_is_made_and_stopped() {
    let answer = |rule: u8, owner: u8| {
        let row = [1, 2, 3, 5, 6].map(|x| format!("{x},0,{owner}\n")).concat();
        let others = [0, 3, 6, 9, 12].map(|x| format!("{x},9,{}\n", 3 - owner)).concat();
        let terms = format!("START 15\nINFO rule {rule}\nINFO max_node 2000");
        answers("gomoku", &format!("{terms}\nBOARD\n{row}{others}DONE")).remove(1)
    };
    assert_eq!([answer(8, 1), answer(8, 2)], ["4,0", "4,0"]);
    assert_ne!(answer(9, 1), "4,0");
}

#[test]
fn an_endless_search_answers_isready_and_ends_on_stop_or_with_the_input() {
    for ending in ["stop", "quit", ""] {
        let replies =
            answers("xiangqi", &format!("position startpos\ngo infinite\nisready\n{ending}"));
        assert!(
            replies[0] == "readyok" && replies[1].starts_with("bestmove ") && replies.len() == 2
        );
    }
}

#[test]
fn pondering_gives_one_move_after_a_hit_a_stop_or_the_end_of_the_input() {
    let ponder = "position startpos moves h2e2\ngo ponder depth 3\nisready";
    for ending in ["ponderhit", "ponderhit\nponderhit", "stop", "stop\nponderhit", "quit", ""] {
        let replies = answers("xiangqi", &format!("{ponder}\n{ending}"));
        assert!(replies[0] == "readyok" && replies[1].starts_with("bestmove "), "{replies:?}");
        assert_eq!(replies.len(), 2, "{ending}");
    }
    let ucci = answers("xiangqi", "ucci\nposition startpos\ngo ponder depth 3\nponderhit");
    assert!(ucci.len() == 2 && ucci[1].contains(" ponder "), "{ucci:?}");
    // After a hit it goes on to the depth that was asked for.
    let out = run(&["engine", "xiangqi"], &format!("{ponder}\nponderhit")).out;
    let [.., info, best] = out.lines().collect::<Vec<_>>()[..] else { panic!("{out}") };
    assert!(info.starts_with("info depth 3 ") && best.contains(" ponder "), "{out}");
}

#[test]
fn the_expected_reply_and_the_book_come_only_when_they_are_asked_for() {
    let out = |option: &str| {
        run(&["engine", "xiangqi"], &format!("{option}\nposition startpos\ngo depth 3")).out
    };
    let plain = out("");
    assert!(plain.contains("info depth 3") && !plain.contains("ponder"), "{plain}");
    assert!(out("setoption name Ponder value true").contains(" ponder "));
    assert!(out("setoption name OwnBook value true").starts_with("bestmove "));
}

#[test]
fn a_bad_position_gives_no_move_and_the_next_good_one_does() {
    let script = format!(
        "position startpos moves a0a9\ngo depth 1\nposition fen 9/9\nwhat\n{MATE_IN_ONE}\ngo nodes 1 movetime 99999999999999"
    );
    let replies = answers("xiangqi", &script);
    assert_eq!(replies[..2], ["info string illegal move: a0a9", "bestmove (none)"]);
    assert_eq!(replies.last().expect("a move"), "bestmove e7e8");
}

#[test]
fn gomocup_plays_takes_back_and_refuses_what_it_cannot_do() {
    let four =
        "BOARD\r\n0,0,1\r\n9,9,2\r\n1,0,1\r\n9,7,2\r\n2,0,1\r\n7,9,2\r\n3,0,1\r\n5,5,2\r\nDONE";
    let script = format!(
        "BEGIN\nSTART 4\nstart 20\nINFO timeout_turn 0\n{four}\nTAKEBACK 4,0\nTURN 0,0\nTURN 20,1\nRESTART\nBEGIN\nINFO rule 4\nTURN 1,1\nFLY"
    );
    let first_words: Vec<_> = answers("gomoku", &script)
        .iter()
        .map(|reply| reply.split(' ').take(1).collect::<String>())
        .collect();
    assert_eq!(first_words.join(" "), "ERROR ERROR OK 4,0 OK ERROR ERROR OK 10,9 ERROR UNKNOWN");
}

#[test]
fn gomocup_plays_swap2_and_goes_on_from_it() {
    let script = "START 15\nINFO timeout_turn 100\nSWAP2BOARD\nDONE\nSWAP2BOARD\n7,7\n0,0\n8,7\nDONE\nTURN 14,14";
    let replies = answers("gomoku", script);
    assert_eq!((replies[1].split(' ').count(), replies[2].as_str()), (3, "SWAP"));
    assert!(replies[3].starts_with(|first: char| first.is_ascii_digit()), "{replies:?}");
}

#[cfg(unix)]
#[test]
fn under_a_pbrain_name_it_is_the_gomoku_engine() {
    use std::process::{Command, Stdio};
    let folder = crate::support::profile();
    let brain = folder.path().join("pbrain-qiyou");
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_qiyou"), &brain).expect("a link");
    let mut command = Command::new(brain);
    // Were it to open the window after all, it must find no display and no real profile.
    command
        .env_clear()
        .env("HOME", folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let out = crate::support::Qiyou::spawn(command).script("ABOUT").finish().out;
    assert!(out.starts_with("name=\"Qiyou\""), "{out}");
}
