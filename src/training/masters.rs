//! Masters' Xiangqi games, which show where a plan leads past what a short search sees.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{openings::Opening, played::Played};
use crate::{
    engine::{Engine, Limits, Task},
    record::{Record, Source},
    rules::Setup,
};

#[derive(clap::Args)]
pub struct Args {
    /// Records, in any format that Qiyou reads.
    masters: PathBuf,
    file: PathBuf,
    #[arg(long, default_value_t = super::all_cores(), value_parser = super::at_least_one)]
    jobs: usize,
}

pub fn read(file: &Path) -> io::Result<Vec<Record>> {
    let bytes = fs::read(file)?;
    let source = Source::new(&bytes).map_err(|fault| io::Error::other(format!("{fault:?}")))?;
    let records = source.entries(None).filter_map(|it| it.read().ok());
    let records: Vec<_> = records.filter(|it| matches!(it.setup, Setup::Xiangqi(_))).collect();
    if records.is_empty() {
        return Err(io::Error::other(format!("{} holds no Xiangqi game", file.display())));
    }
    Ok(records)
}

pub fn run(args: &Args) -> io::Result<()> {
    let records = read(&args.masters)?;
    Played::append_all(&args.file, records.len(), args.jobs, |engine, it| {
        score(engine, &records[it])
    })
}

fn score(engine: &mut Engine, record: &Record) -> Played {
    let task = Task::from(Limits { depth: Some(1), ..Limits::default() });
    let mut game = record.start();
    let moves = record.main_line().map_while(|action| {
        let score = engine.analyse(&game, &task, &mut |_| ()).score()?;
        Some((game.play_on(action).ok()?.action, score.value()))
    });
    let opening = Opening { setup: record.setup.clone(), moves: Vec::new() };
    Played { opening, moves: moves.collect(), verdict: record.result }
}
