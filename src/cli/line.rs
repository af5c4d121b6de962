//! The lines that a player types or a script pipes in.

use std::io::{BufRead, Read};

use tokio::sync::mpsc;

use crate::rules::narrow;

/// More than any command needs. The rest of a longer line is dropped.
const LINE_LIMIT: u64 = 4096;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Line {
    /// Anything that is no command, for the game to read.
    Move(String),
    Accept,
    Decline,
    Resign,
    Board,
    Help,
    Quit,
}

impl Line {
    /// `None` for a blank line.
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').trim();
        Some(match narrow(text).as_str() {
            "" => return None,
            "accept" | "接受" => Self::Accept,
            "decline" | "拒绝" | "拒絕" => Self::Decline,
            "resign" | "认输" | "認輸" => Self::Resign,
            "board" | "棋盘" | "棋盤" => Self::Board,
            "help" | "?" | "帮助" | "說明" => Self::Help,
            "quit" | "exit" | "退出" | "結束" => Self::Quit,
            _ => Self::Move(text.to_owned()),
        })
    }
}

/// Standard input's lines. The channel closes at its end.
pub fn read_stdin() -> mpsc::Receiver<Line> {
    let (lines, receiver) = mpsc::channel(1);
    // A plain thread: a read cannot be cancelled, and must not keep the program from ending.
    std::thread::spawn(move || {
        let mut input = std::io::stdin().lock();
        let mut bytes = Vec::new();
        while input.by_ref().take(LINE_LIMIT).read_until(b'\n', &mut bytes).is_ok_and(|n| n > 0) {
            if bytes.len() as u64 == LINE_LIMIT && !bytes.ends_with(b"\n") {
                let _ = input.skip_until(b'\n');
            }
            let line = Line::parse(&String::from_utf8_lossy(&bytes));
            if line.is_some_and(|line| lines.blocking_send(line).is_err()) {
                return;
            }
            bytes.clear();
        }
    });
    receiver
}
