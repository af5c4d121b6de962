//! The manager's side of the Gomocup protocol.

use std::{thread, time::Duration};

use super::{
    Answer, GREETING, Introduction, Listener, Process, SETTING_UP, Setting, TOLERANCE, Values,
    within,
};
use crate::{
    computer::{Mishap, Outside},
    engine::{
        Advice, Score, Stop,
        wire::{RULE_NUMBERS, read_point, written_point},
    },
    plain::printable,
    rules::{
        Action, Move, Point,
        gomoku::{Gomoku, Variant},
    },
};

/// Rapfi prints its move just before it listens again, and drops what comes sooner.
const BREATH: Duration = Duration::from_millis(30);
/// The protocol cannot list an engine's options. These are its own, then those of Yixin and Rapfi.
const SETTINGS: [(&str, i64); 5] = [
    ("max_memory", i64::MAX),
    ("thread_num", 256),
    ("max_depth", 200),
    ("max_node", i64::MAX),
    ("strength", 100),
];

/// Lines end in CR LF.
fn say(process: &mut Process, line: impl std::fmt::Display) {
    process.say(format!("{line}\r"));
}

fn begin(process: &mut Process, size: u8, patience: Duration, stop: &Stop) -> Result<(), Mishap> {
    say(process, format!("START {size}"));
    process.hear(within(patience), stop, |line| {
        match line.split(' ').next()?.to_uppercase().as_str() {
            "OK" => Some(Ok(())),
            "ERROR" | "UNKNOWN" => Some(Err(Mishap::Unsuited)),
            _ => None,
        }
    })?
}

pub fn introduce(
    process: &mut Process,
    patience: Duration,
    stop: &Stop,
) -> Result<Introduction, Mishap> {
    // Only 20 is promised by the protocol, yet some play only 15.
    match begin(process, 15, patience, stop) {
        Err(Mishap::Unsuited) => begin(process, 20, patience, stop)?,
        started => started?,
    }
    say(process, "ABOUT");
    let name = |line: &str| Some(line.split_once("name=\"")?.1.split_once('"')?.0.to_owned());
    let setting = |(name, most): (&str, i64)| Setting {
        name: name.to_owned(),
        usual: String::new(),
        values: Values::Number { least: 0, most },
    };
    Ok(Introduction {
        name: process.hear(within(GREETING / 4), stop, name).ok(),
        settings: SETTINGS.map(setting).into(),
    })
}

pub struct Talk {
    process: Process,
    /// The stones on its board, once it has been given one.
    known: Option<Vec<Point>>,
}

fn stones(moves: &[Move]) -> Vec<Point> {
    moves.iter().filter_map(|it| it.action.destination()).collect()
}

/// Takes in `MESSAGE Depth 22-37 | Eval +M7`, as Rapfi and Yixin write it. There is no standard.
fn read_message(line: &str, advice: &mut Advice) -> Option<()> {
    let line = line.strip_prefix("MESSAGE")?.to_lowercase();
    let after = |key| line.split_once(key)?.1.split_whitespace().next();
    let score = match after("eval ")? {
        word if let Some(plies) = word.strip_prefix("+m") => {
            Score::Wins(plies.parse::<u8>().ok()?.into())
        }
        word if let Some(plies) = word.strip_prefix("-m") => {
            Score::Loses(plies.parse::<u8>().ok()?.into())
        }
        word => Score::guess(word.parse().ok()?),
    };
    let depth = after("depth ").and_then(|it| it.split('-').next()?.parse().ok());
    *advice = Advice { depth: depth.unwrap_or(0), lines: vec![(Some(score), Vec::new())] };
    Some(())
}

impl Talk {
    pub fn start(engine: &Outside, variant: Variant, stop: &Stop) -> Result<Self, Mishap> {
        let mut process = Process::spawn(&engine.file)?;
        begin(&mut process, variant.size().get(), SETTING_UP, stop)?;
        let rule = RULE_NUMBERS.iter().find(|it| it.0 == variant.rules()).map_or(0, |it| it.1);
        say(&mut process, format!("INFO rule {rule}"));
        say(&mut process, "INFO timeout_match 0");
        for (name, value) in &engine.options {
            say(&mut process, format!("INFO {} {}", printable(name), printable(value)));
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
    ) -> Result<Answer, Mishap> {
        let (size, grid, mut stones) = (game.variant().size(), game.grid(), stones(moves));
        // Stones that were set up go first, with the colours in turn, as some brains assume.
        let [ours, theirs] = [grid.to_move(), grid.to_move().other()].map(|colour| {
            let own = grid.pieces().filter(|it| it.1 == colour && !stones.contains(&it.0));
            own.map(|it| it.0).collect::<Vec<_>>()
        });
        let turns =
            (0..ours.len().max(theirs.len())).rev().flat_map(|it| [ours.get(it), theirs.get(it)]);
        let board: Vec<Point> = turns.flatten().chain(&stones).copied().collect();
        let mut lines = vec![
            format!("INFO timeout_turn {}", time.as_millis().max(1)),
            format!("INFO time_left {}", i32::MAX),
        ];
        match board.last() {
            None => lines.push("BEGIN".to_owned()),
            Some(&last) if self.known.is_some() => {
                lines.push(format!("TURN {}", written_point(last, size)))
            }
            Some(_) => {
                let owner = |point| if grid.at(point) == Some(grid.to_move()) { 1 } else { 2 };
                lines.push("BOARD".to_owned());
                lines.extend(
                    board.iter().map(|&it| format!("{},{}", written_point(it, size), owner(it))),
                );
                lines.push("DONE".to_owned());
            }
        }
        thread::sleep(BREATH);
        lines.iter().for_each(|line| say(&mut self.process, line));
        let word = self.process.hear(within(time + TOLERANCE), stop, |line| {
            listener.iter_mut().for_each(|it| it(&mut |advice| read_message(line, advice)));
            let is_number = |text: &str| text.trim().parse::<i32>().is_ok();
            match line.split_once(',') {
                Some((x, y)) if is_number(x) && is_number(y) => Some(Ok(line.to_owned())),
                _ => line.starts_with("ERROR").then_some(Err(Mishap::Unsuited)),
            }
        })??;
        let point = read_point(&word, size);
        stones.extend(point);
        self.known = Some(stones);
        let action = point.map(Action::Place);
        Ok((action, action.map_or(word, |it| it.to_string())))
    }
}
