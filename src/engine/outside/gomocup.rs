//! The manager's side of the Gomocup protocol.

mod board;

use std::{thread, time::Duration};

use super::{
    Answer, Identity, Listener, Process, STARTUP_TIMEOUT, Setting, TOLERANCE, Values, within,
};
use crate::{
    computer::{EngineError, Outside},
    engine::{
        Advice, Score, Stop,
        wire::{read_point, rule_number, written_point},
    },
    plain::printable,
    rules::{
        Action, Move, Point,
        gomoku::{Gomoku, Variant},
    },
};

/// Rapfi prints its move just before it listens again, and drops what comes sooner.
const PAUSE_BEFORE_MOVE: Duration = Duration::from_millis(30);
/// For the answer to `ABOUT`, which not every engine gives.
const ABOUT_TIMEOUT: Duration = Duration::from_secs(1);
/// Rapfi's word for a pass. The protocol has none.
const PASS: &str = "-1,-1";
/// The protocol cannot list an engine's options. These are its own, then those of Yixin and Rapfi.
const SETTINGS: [(&str, i64); 5] = [
    ("max_memory", i64::MAX),
    ("thread_num", 256),
    ("max_depth", 200),
    ("max_node", i64::MAX),
    ("strength", 100),
];

/// Lines end in CR LF.
fn send(process: &mut Process, line: impl std::fmt::Display) {
    process.send(format!("{line}\r"));
}

fn begin(
    process: &mut Process,
    size: u8,
    timeout: Duration,
    stop: &Stop,
) -> Result<(), EngineError> {
    send(process, format!("START {size}"));
    process.read_until(within(timeout), stop, |line| {
        match line.split(' ').next()?.to_uppercase().as_str() {
            "OK" => Some(Ok(())),
            "ERROR" | "UNKNOWN" => Some(Err(EngineError::Unsuited)),
            _ => None,
        }
    })?
}

pub fn identify(
    process: &mut Process,
    timeout: Duration,
    stop: &Stop,
) -> Result<Identity, EngineError> {
    // Only 20 is promised by the protocol, yet some play only 15.
    match begin(process, 15, timeout, stop) {
        Err(EngineError::Unsuited) => begin(process, 20, timeout, stop)?,
        started => started?,
    }
    send(process, "ABOUT");
    let name = |line: &str| {
        let (_, rest) = line.split_once("name=\"")?;
        let (name, _) = rest.split_once('"')?;
        Some(name.to_owned())
    };
    let setting = |(name, most): (&str, i64)| Setting {
        name: name.to_owned(),
        usual: String::new(),
        values: Values::Number { least: 0, most },
    };
    Ok(Identity {
        name: process.read_until(within(ABOUT_TIMEOUT), stop, name).ok(),
        settings: SETTINGS.map(setting).into(),
    })
}

pub struct Connection {
    process: Process,
    /// The stones on its board, once it has been given one.
    known: Option<Vec<Point>>,
}

fn stones(moves: &[Move]) -> Vec<Point> {
    moves.iter().filter_map(|played| played.action.destination()).collect()
}

/// Takes in `MESSAGE Depth 22-37 | Eval +M7`, as Rapfi and Yixin write it. There is no standard.
fn read_message(line: &str, advice: &mut Advice) -> Option<()> {
    let line = line.strip_prefix("MESSAGE")?.to_lowercase();
    let after = |key| {
        let (_, rest) = line.split_once(key)?;
        rest.split_whitespace().next()
    };
    let score = match after("eval ")? {
        word if let Some(plies) = word.strip_prefix("+m") => {
            Score::Wins(plies.parse::<u8>().ok()?.into())
        }
        word if let Some(plies) = word.strip_prefix("-m") => {
            Score::Loses(plies.parse::<u8>().ok()?.into())
        }
        word => Score::guess(word.parse().ok()?),
    };
    let depth = after("depth ").and_then(|word| word.split('-').next()?.parse().ok());
    *advice = Advice { depth: depth.unwrap_or(0), lines: vec![(Some(score), Vec::new())] };
    Some(())
}

impl Connection {
    pub fn start(engine: &Outside, variant: Variant, stop: &Stop) -> Result<Self, EngineError> {
        let mut process = Process::spawn(&engine.file)?;
        begin(&mut process, variant.size().get(), STARTUP_TIMEOUT, stop)?;
        send(&mut process, format!("INFO rule {}", rule_number(variant.rules())));
        send(&mut process, "INFO timeout_match 0");
        for (name, value) in &engine.options {
            send(&mut process, format!("INFO {} {}", printable(name), printable(value)));
        }
        Ok(Self { process, known: None })
    }

    /// Whether these are its own stones and one more. `RESTART` is optional, so else it starts afresh.
    pub fn can_follow(&self, moves: &[Move]) -> bool {
        stones(moves).split_last().is_some_and(|(_, before)| self.known.as_deref() == Some(before))
    }

    pub fn play(
        &mut self,
        game: &Gomoku,
        moves: &[Move],
        time: Duration,
        stop: &Stop,
        mut listener: Option<Listener>,
    ) -> Result<Answer, EngineError> {
        let size = game.variant().size();
        let grid = game.grid();
        let mut stones = stones(moves);
        let board = board::entries(game, &stones);
        let mut lines = vec![
            format!("INFO timeout_turn {}", time.as_millis().max(1)),
            format!("INFO time_left {}", i32::MAX),
        ];
        let written = |point: Option<Point>| {
            point.map_or(PASS.to_owned(), |point| written_point(point, size))
        };
        match board.last() {
            None => lines.push("BEGIN".to_owned()),
            Some(&(last, _)) if self.known.is_some() => {
                lines.push(format!("TURN {}", written(last)))
            }
            Some(_) => {
                lines.push("BOARD".to_owned());
                for &(point, colour) in &board {
                    let owner = if colour == grid.to_move() { 1 } else { 2 };
                    lines.push(format!("{},{owner}", written(point)));
                }
                lines.push("DONE".to_owned());
            }
        }
        thread::sleep(PAUSE_BEFORE_MOVE);
        for line in &lines {
            send(&mut self.process, line);
        }
        let deadline = within(time + TOLERANCE);
        let word = loop {
            let reply = self.process.read_until(deadline, stop, |line| {
                if let Some(listener) = &mut listener {
                    listener(&mut |advice| read_message(line, advice));
                }
                read_reply(line)
            })?;
            match reply {
                Reply::Move(word) => break word,
                // It plays a suggestion only when told to, and then answers as for any move.
                Reply::Suggestion(word) => send(&mut self.process, format!("PLAY {word}")),
                Reply::Error => return Err(EngineError::Unsuited),
            }
        };
        let point = read_point(&word, size);
        stones.extend(point);
        self.known = Some(stones);
        let action = if word == PASS { Some(Action::Pass) } else { point.map(Action::Place) };
        Ok((action, action.map_or(word, |action| action.to_string())))
    }
}

enum Reply {
    Move(String),
    Suggestion(String),
    Error,
}

fn read_reply(line: &str) -> Option<Reply> {
    let is_number = |text: &str| text.trim().parse::<i32>().is_ok();
    let is_point =
        |text: &str| text.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y));
    if is_point(line) {
        Some(Reply::Move(line.to_owned()))
    } else if let Some(point) = line.to_uppercase().strip_prefix("SUGGEST ")
        && is_point(point)
    {
        Some(Reply::Suggestion(point.trim().to_owned()))
    } else if line.starts_with("ERROR") {
        Some(Reply::Error)
    } else {
        None
    }
}
