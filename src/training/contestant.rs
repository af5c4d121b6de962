//! A build of Qiyou in a trial. One process plays all its games, with no pause between the moves.

use std::{
    io::{self, BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use super::Subject;
use crate::{
    engine::{
        Score,
        wire::{read_point, rule_number, written_point},
    },
    rules::{Action, Setup, gomoku::Size},
};

pub struct Contestant {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    subject: Subject,
    pace: Pace,
    /// What its clock shows, if it has one.
    left: Option<Duration>,
    time_used: Duration,
    moves: u32,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Pace {
    /// For each move.
    #[arg(long, default_value_t = 15)]
    ms: u64,
    /// Play on a clock that starts with so many ms, and to which each move's are added. Gomocup has no
    /// word for those, so a Gomoku engine knows only what is left.
    #[arg(long)]
    clock: Option<u64>,
    /// Search so many nodes for each move, whatever time that takes.
    #[arg(long, conflicts_with_all = ["ms", "clock"])]
    nodes: Option<u64>,
}

impl Contestant {
    pub fn start(file: &Path, subject: Subject, pace: Pace) -> io::Result<Self> {
        let mut process = Command::new(file)
            .args(["engine", subject.into()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|why| io::Error::other(format!("{}: {why}", file.display())))?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Ok(Self {
            process,
            input,
            output: BufReader::new(output).lines(),
            subject,
            pace,
            left: None,
            time_used: Duration::ZERO,
            moves: 0,
        })
    }

    pub fn ms_a_move(&self) -> f64 {
        1_000.0 * self.time_used.as_secs_f64() / f64::from(self.moves.max(1))
    }

    pub fn begin_game(&mut self, setup: &Setup) -> io::Result<()> {
        self.left = self.pace.clock.map(Duration::from_millis);
        let is_paced = self.left.is_none() && self.pace.nodes.is_none();
        let turn = if is_paced { self.pace.ms } else { u32::MAX.into() };
        let (order, answer) = if let Setup::Gomoku(variant) = setup {
            let nodes = self.pace.nodes.unwrap_or(0);
            let rule = rule_number(variant.rules());
            let info = format!("INFO timeout_turn {turn}\nINFO max_node {nodes}\nINFO rule {rule}");
            (format!("{info}\nSTART 15"), "OK")
        } else {
            ("ucinewgame\nisready".to_owned(), "readyok")
        };
        self.exchange(&order, |line| (line == answer).then_some(()))
    }

    /// Its move after these, and its score. `None` if its clock ran out.
    pub fn ask(&mut self, setup: &Setup, moves: &[Action]) -> io::Result<Option<(Action, i32)>> {
        let size = Size::default();
        let ms = self.pace.ms;
        let left = self.left.map(|left| left.as_millis());
        let order = match self.subject {
            Subject::Xiangqi => {
                let Setup::Xiangqi(start) = setup else {
                    return Err(io::Error::other("the opening is another game's"));
                };
                let moves: String = moves.iter().map(|action| format!(" {action}")).collect();
                let clock =
                    left.map(|left| format!("wtime {left} btime {left} winc {ms} binc {ms}"));
                let nodes = self.pace.nodes.map(|nodes| format!("nodes {nodes}"));
                let time = nodes.or(clock).unwrap_or(format!("movetime {ms}"));
                format!("position fen {} moves{moves}\ngo {time}", start.position())
            }
            Subject::Gomoku => {
                let points = moves.iter().filter_map(|action| action.destination()).enumerate();
                let stone = |(ply, point)| {
                    format!("{},{}\n", written_point(point, size), 1 + (moves.len() - ply) % 2)
                };
                let clock = left.map(|left| format!("INFO time_left {left}\n")).unwrap_or_default();
                format!("{clock}BOARD\n{}DONE", points.map(stone).collect::<String>())
            }
        };
        let mut score = 0;
        let started = Instant::now();
        let action = self.exchange(&order, |line| {
            score = score_in(line).unwrap_or(score);
            match line.strip_prefix("bestmove ") {
                Some(rest) => rest.split(' ').next()?.parse().ok(),
                None => read_point(line, size).map(Action::Place),
            }
        })?;
        let used = started.elapsed();
        self.time_used += used;
        self.moves += 1;
        if let Some(left) = &mut self.left {
            let Some(rest) = left.checked_sub(used) else { return Ok(None) };
            *left = rest + Duration::from_millis(ms);
        }
        Ok(Some((action, score)))
    }

    fn exchange<T>(
        &mut self,
        order: &str,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> io::Result<T> {
        self.input.write_all(format!("{order}\n").as_bytes())?;
        for line in &mut self.output {
            let line = line?;
            if line.starts_with("ERROR") || line.starts_with("bestmove (") {
                return Err(io::Error::other(format!("{line}, after {order}")));
            }
            if let Some(answer) = read(&line) {
                return Ok(answer);
            }
        }
        Err(io::Error::other(format!("an engine ended after {order}")))
    }
}

impl Drop for Contestant {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Our engine writes a score alike in both protocols.
fn score_in(line: &str) -> Option<i32> {
    let (_, rest) = line.split_once(" score ")?;
    let mut words = rest.split(' ');
    let unit = words.next()?;
    let number = words.next()?.parse::<i32>().ok()?;
    Some(if unit == "mate" { number.signum() * Score::Wins(1).value() } else { number })
}
