//! Fits a network to games.

use std::{fs, io, path::PathBuf};

use fastrand::Rng;

use super::{
    Subject, in_parallel,
    model::Errors,
    optimizer::{self, Optimizer},
    played::Played,
    samples::{self, Sample},
};
use crate::engine::{gomoku, xiangqi};

/// Of each file, one game in so many is kept back, to show whether the fit holds for other games.
const VALIDATION_EVERY: usize = 40;
/// The positions of so many games are shuffled together. All at once would not fit in memory.
const GAMES_AT_ONCE: usize = 10_000;

/// In positions. A step touches every weight, so the larger network takes fewer.
const LARGE_BATCH: usize = 4_096;
const SMALL_BATCH: usize = 512;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Network {
    Xiangqi,
    XiangqiPolicy,
    Gomoku,
}

impl Network {
    fn subject(self) -> Subject {
        match self {
            Self::Xiangqi | Self::XiangqiPolicy => Subject::Xiangqi,
            Self::Gomoku => Subject::Gomoku,
        }
    }

    /// `seed` mirrors half of the Xiangqi positions.
    fn samples(self, games: &[Played], jobs: usize, seed: u64) -> Vec<Sample> {
        let of = match self {
            Self::Xiangqi | Self::Gomoku => samples::of,
            Self::XiangqiPolicy => samples::for_policy,
        };
        let shares = games.chunks(games.len().div_ceil(jobs).max(1));
        let made = in_parallel(shares, |games| {
            let mut rng = Rng::with_seed(seed);
            games.iter().flat_map(|game| of(game, &mut rng)).collect::<Vec<_>>()
        });
        made.into_iter().flatten().collect()
    }
}

#[derive(clap::Args)]
pub struct Args {
    network: Network,
    /// One that is named twice counts twice.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Where the weights go, after each epoch.
    #[arg(long)]
    to: PathBuf,
    /// Weights to go on from. Without them it starts by chance.
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 4)]
    epochs: usize,
    /// The first step's size. It shrinks evenly to nothing. A start by chance wants three times this.
    #[arg(long, default_value_t = 0.002)]
    step: f32,
    #[arg(long, default_value_t = super::all_cores(), value_parser = super::at_least_one)]
    jobs: usize,
}

pub fn run(args: &Args) -> io::Result<()> {
    let (layout, batch) = match args.network {
        Network::Xiangqi => (xiangqi::eval::LAYOUT, LARGE_BATCH),
        Network::XiangqiPolicy => (xiangqi::policy::LAYOUT, SMALL_BATCH),
        Network::Gomoku => (gomoku::eval::LAYOUT, SMALL_BATCH),
    };
    let mut rng = Rng::with_seed(0);
    let first = match &args.from {
        Some(file) => optimizer::decode(layout, &fs::read(file)?)?,
        None => optimizer::random_weights(layout, &mut rng),
    };
    let mut optimizer = Optimizer::new(layout, &first, args.jobs);
    let mut games = Vec::new();
    let mut kept_back = Vec::new();
    for file in &args.files {
        let mut kept = Vec::new();
        for (number, game) in
            Played::read_all(file, args.network.subject())?.into_iter().enumerate()
        {
            if number % VALIDATION_EVERY == 0 { kept.push(game) } else { games.push(game) }
        }
        kept_back.push(kept);
    }
    if games.is_empty() {
        return Err(io::Error::other("there are too few games to learn from"));
    }
    let mut games_left = args.epochs * games.len();
    for epoch in 1..=args.epochs {
        rng.shuffle(&mut games);
        let mut errors = Errors::default();
        for some in games.chunks(GAMES_AT_ONCE) {
            let mut samples = args.network.samples(some, args.jobs, rng.u64(..));
            rng.shuffle(&mut samples);
            for (number, samples_now) in samples.chunks(batch).enumerate() {
                let games_done = some.len() * number * batch / samples.len();
                let share_left =
                    (games_left - games_done) as f32 / (args.epochs * games.len()) as f32;
                errors += optimizer.measure(samples_now);
                optimizer.step(args.step * share_left);
            }
            games_left -= some.len();
        }
        eprintln!("epoch {epoch}: {}", describe(errors));
        fs::write(&args.to, optimizer.encode())?;
    }
    for (file, games) in args.files.iter().zip(kept_back) {
        let errors = optimizer.measure(&args.network.samples(&games, args.jobs, 0));
        eprintln!("kept back from {}: {}", file.display(), describe(errors));
    }
    Ok(())
}

fn describe(Errors { samples, squared, choices, cross_entropy }: Errors) -> String {
    let policy = if choices > 0.0 {
        format!(", surprise {:.3}", cross_entropy / choices)
    } else {
        String::new()
    };
    format!("{samples} positions, squared error {:.5}{policy}", squared / samples)
}
