//! Making the built-in puzzles: mining them into a bank, packing the bank, and checking the pack.

mod bank;
mod difficulty;
mod endgames;
mod games;
mod mates;
mod mine;
mod pack;
mod referee;
mod searches;
mod stones;
mod tactics;
mod timing;

#[cfg(test)]
mod tests;

use std::{io, path::PathBuf, process::ExitCode};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Finds and proves puzzles, and adds them to a bank.
    Mine(mine::Args),
    /// Writes a bank's puzzles to the files that are built in, with their difficulty and motif.
    Pack(pack::Args),
    /// Names the motifs in those files again.
    Label { folder: PathBuf },
    /// Plays a file's Gomoku puzzles out by the referee, and prints those that fail.
    Check {
        file: PathBuf,
        /// One in so many.
        #[arg(long, default_value_t = 1, value_parser = super::at_least_one)]
        every: usize,
    },
    /// Judges moves that are not the solution's, and prints how long that takes.
    Time {
        file: PathBuf,
        /// One puzzle in so many.
        #[arg(long, default_value_t = 1, value_parser = super::at_least_one)]
        every: usize,
    },
}

impl Command {
    pub fn run(self) -> io::Result<ExitCode> {
        match self {
            Self::Mine(args) => mine::run(&args)?,
            Self::Pack(args) => pack::run(&args)?,
            Self::Label { folder } => pack::label(&folder)?,
            Self::Check { file, every } => {
                return Ok(u8::from(!referee::check_all(&pack::read(&file, every)?)).into());
            }
            Self::Time { file, every } => timing::run(&pack::read(&file, every)?),
        }
        Ok(ExitCode::SUCCESS)
    }
}
