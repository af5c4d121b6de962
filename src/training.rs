//! Training the engines: self-play, fitting the networks to its games, and testing a change.
//! docs/training.md gives the commands, and docs/puzzles.md those that make the puzzles.

mod contestant;
mod endings;
mod fit;
mod masters;
mod model;
mod openings;
mod optimizer;
mod played;
mod puzzles;
mod samples;
mod selfplay;
mod sequential;
mod tables;
mod trial;

#[cfg(test)]
mod tests;

use std::{
    fs, io,
    num::{NonZeroUsize, ParseIntError},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, ValueEnum};

use crate::{
    engine::{gomoku, xiangqi},
    rules::Kind,
};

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
struct Args {
    /// Weights to play with, in place of those that are built in. One for each network.
    #[arg(long, global = true)]
    weights: Vec<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Plays games against itself, and adds them to a file.
    Play(selfplay::Args),
    /// Scores the moves of masters' Xiangqi games, and adds them to a file.
    Score(masters::Args),
    /// Solves Xiangqi endings, and keeps their tables in a folder.
    Solve(tables::Args),
    /// Fits a network to files of games, and writes its weights.
    Fit(fit::Args),
    /// Plays one build against another, and fails unless the first is shown to be stronger.
    Trial(trial::Args),
    /// Makes and checks the built-in puzzles.
    #[command(subcommand)]
    Puzzles(puzzles::Command),
}

pub fn run() -> io::Result<ExitCode> {
    Args::parse().run()
}

/// Each network has a size of its own, by which its weights are known.
pub fn use_weights(file: &Path) -> io::Result<()> {
    let weights = fs::read(file)?;
    if optimizer::decode(xiangqi::eval::LAYOUT, &weights).is_ok() {
        xiangqi::eval::network(&weights);
    } else if optimizer::decode(xiangqi::policy::LAYOUT, &weights).is_ok() {
        xiangqi::policy::network(&weights);
    } else {
        optimizer::decode(gomoku::eval::LAYOUT, &weights)?;
        gomoku::eval::network(&weights);
    }
    Ok(())
}

impl Args {
    fn run(self) -> io::Result<ExitCode> {
        for file in &self.weights {
            use_weights(file)?;
        }
        match self.command {
            Command::Solve(args) => tables::solve(&args)?,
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
