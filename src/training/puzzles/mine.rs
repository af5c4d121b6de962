//! Going through games for puzzles. A game gives one of each theme at most, and those far apart.

use std::{io, path::PathBuf};

use fastrand::Rng;

use super::{
    bank::{Bank, Quota},
    endgames, games, mates, stones, tactics,
};
use crate::{
    engine::Engine,
    learn::Theme,
    rules::{gomoku::RuleSet, xiangqi::Position},
    training::openings::{Opening, read_masters},
};

/// Two puzzles of one game lie at least so many plies apart.
const APART: usize = 14;
/// No earlier position is looked at, as many games share it.
const FIRST_PLY: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Source {
    /// Masters' games, played on from where they ended.
    Masters,
    /// Xiangqi between the levels, from the first half of a master's game.
    Xiangqi,
    /// A few Xiangqi pieces, set out by chance.
    Endgames,
    /// Freestyle Gomoku between the levels.
    Gomoku,
    Renju,
}

#[derive(clap::Args)]
pub struct Args {
    source: Source,
    bank: PathBuf,
    /// For each theme, how many the bank should hold of one move, of two, and so on: mate=400,600.
    #[arg(required = true)]
    quotas: Vec<Quota>,
    /// It ends sooner if the quotas are met.
    #[arg(long)]
    games: usize,
    /// The first game's number, which is also its seed.
    #[arg(long, default_value_t = 0)]
    first: usize,
    /// Xiangqi records.
    #[arg(long, required_if_eq_any([("source", "masters"), ("source", "xiangqi")]))]
    masters: Option<PathBuf>,
    /// How many plies the levels play.
    #[arg(long, default_value_t = 32)]
    plies: usize,
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..10))]
    lowest_level: u8,
    /// How many levels above that may play too.
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(..9))]
    more_levels: u8,
    /// For the proof of a mate, and for the search for an endgame's win or a VCT.
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,
}

pub fn run(args: &Args) -> io::Result<()> {
    let masters = args.masters.as_deref().map(read_masters).transpose()?.unwrap_or_default();
    let levels = args.lowest_level..=(args.lowest_level + args.more_levels).min(9);
    let mut bank = Bank::open(&args.bank, args.quotas.clone())?;
    let mut engine = Engine::compact(0);
    let mut number = args.first;
    while number < args.first + args.games && !bank.is_full() {
        let rng = &mut Rng::with_seed(number as u64);
        match args.source {
            Source::Masters | Source::Xiangqi => {
                let Some(record) = masters.get(number) else { break };
                let mut game =
                    Opening { setup: record.setup.clone(), moves: record.main_line().collect() };
                let mut first_ply = FIRST_PLY;
                if args.source == Source::Xiangqi {
                    game.moves.truncate(game.moves.len() / 2);
                    first_ply = first_ply.max(game.moves.len());
                }
                games::play_on(&mut game, args.plies, levels.clone(), rng);
                let positions = games::positions(&game);
                let positions = positions.get(first_ply..).unwrap_or_default();
                mine_xiangqi(&mut engine, positions, &mut bank, args.nodes, rng)?;
            }
            Source::Endgames => {
                if let Some(found) = endgames::find(&bank, args.nodes, rng) {
                    bank.offer(&found)?;
                }
            }
            Source::Gomoku | Source::Renju => {
                let is_renju = args.source == Source::Renju;
                let rules = if is_renju { RuleSet::Renju } else { RuleSet::Freestyle };
                let mut game = games::first_stones(rules, rng);
                games::play_on(&mut game, args.plies, levels.clone(), rng);
                if let Some(found) = stones::find(&mut engine, &game, &bank, args.nodes) {
                    bank.offer(&found)?;
                }
            }
        }
        number += 1;
    }
    let counts =
        bank.counts().iter().map(|((theme, moves), count)| format!("{theme:?} {moves}: {count}"));
    println!("The next game is {number}. {}", counts.collect::<Vec<_>>().join(", "));
    Ok(())
}

fn mine_xiangqi(
    engine: &mut Engine,
    positions: &[Position],
    bank: &mut Bank,
    nodes: u64,
    rng: &mut Rng,
) -> io::Result<()> {
    let mut used = Vec::new();
    if let Some((index, found)) = mates::find(positions, bank, nodes, rng) {
        bank.offer(&found)?;
        used.push(index);
    }
    for theme in [Theme::Save, Theme::Material] {
        let Some(longest) = bank.longest_wanted(theme) else { continue };
        for (index, position) in positions.iter().enumerate() {
            let found = if used.iter().any(|used| used.abs_diff(index) < APART) {
                None
            } else if theme == Theme::Save {
                tactics::save(engine, position)
            } else if index > 0 && tactics::precedes_a_gain(positions, index) {
                tactics::gain(engine, position, longest)
            } else {
                None
            };
            if let Some(found) = found {
                bank.offer(&found)?;
                used.push(index);
                break;
            }
        }
    }
    Ok(())
}
