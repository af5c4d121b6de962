//! Training the engines: self-play, fitting the networks to its games, and testing a change.
//! docs/training.md gives the commands, and docs/puzzles.md those that make the puzzles.

mod contestant;
mod fit;
mod masters;
mod model;
mod openings;
mod played;
mod puzzles;
mod samples;
mod selfplay;
mod sequential;
mod trial;

#[cfg(test)]
mod tests;

use std::{
    io,
    num::{NonZeroUsize, ParseIntError},
    process::ExitCode,
};

use clap::{Parser, ValueEnum};

use crate::rules::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Subject {
    Xiangqi,
    Gomoku,
}

impl Subject {
    fn kind(self) -> Kind {
        match self {
            Self::Xiangqi => Kind::Xiangqi,
            Self::Gomoku => Kind::Gomoku,
        }
    }
}

#[derive(Parser)]
enum Command {
    /// Plays games against itself, and adds them to a file.
    Play(selfplay::Args),
    /// Scores the moves of masters' Xiangqi games, and adds them to a file.
    Score(masters::Args),
    /// Fits a network to files of games, and writes its weights.
    Fit(fit::Args),
    /// Plays one build against another, and fails unless the first is shown to be stronger.
    Trial(trial::Args),
    /// Makes and checks the built-in puzzles.
    #[command(subcommand)]
    Puzzles(puzzles::Command),
}

pub fn run() -> io::Result<ExitCode> {
    Command::parse().run()
}

impl Command {
    fn run(self) -> io::Result<ExitCode> {
        match self {
            Command::Play(args) => selfplay::run(&args)?,
            Command::Score(args) => masters::run(&args)?,
            Command::Fit(args) => fit::run(&args)?,
            Command::Trial(args) => return Ok(u8::from(!trial::run(&args)?).into()),
            Command::Puzzles(command) => return command.run(),
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn at_least_one(text: &str) -> Result<usize, ParseIntError> {
    text.parse().map(NonZeroUsize::get)
}

fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Gives each part a thread of its own, this one among them.
fn in_parallel<P: Send, R: Send>(
    parts: impl IntoIterator<Item = P>,
    work: impl Fn(P) -> R + Sync,
) -> Vec<R> {
    let mut parts = parts.into_iter();
    let own = parts.next();
    std::thread::scope(|scope| {
        let threads: Vec<_> = parts.map(|part| scope.spawn(|| work(part))).collect();
        let others = threads.into_iter().map(|thread| thread.join().expect("no job panics"));
        own.map(&work).into_iter().chain(others).collect()
    })
}
