//! Going through games for puzzles. A game gives one of each theme at most, and those far apart.

use std::{io, ops::RangeInclusive, path::PathBuf};

use fastrand::Rng;

use super::{
    bank::{Bank, Quota},
    endgames, games, mates, stones, tactics,
};
use crate::{
    engine::Engine,
    learn::Theme,
    record::Record,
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
    /// Masters' positions, each after one careless move.
    Slips,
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
    #[arg(long, required_if_eq_any([("source", "masters"), ("source", "xiangqi"), ("source", "slips")]))]
    masters: Option<PathBuf>,
    /// Only so many of a Xiangqi game's last positions are looked at.
    #[arg(long, default_value_t = 200)]
    last: usize,
    /// How many careless moves are tried in each position.
    #[arg(long, default_value_t = 1)]
    slips: usize,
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

impl Args {
    fn levels(&self) -> RangeInclusive<u8> {
        self.lowest_level..=(self.lowest_level + self.more_levels).min(9)
    }
}

pub fn run(args: &Args) -> io::Result<()> {
    let masters = args.masters.as_deref().map(read_masters).transpose()?.unwrap_or_default();
    let mut bank = Bank::open(&args.bank, args.quotas.clone())?;
    let mut engine = Engine::with_table(0, 1);
    let mut number = args.first;
    while number < args.first + args.games && !bank.is_full() {
        let rng = &mut Rng::with_seed(number as u64);
        match args.source {
            Source::Masters | Source::Xiangqi | Source::Slips => {
                let Some(record) = masters.get(number) else { break };
                let positions = xiangqi_positions(record, args, rng);
                mine_xiangqi(&mut engine, &positions, &mut bank, args, rng)?;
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
                games::play_on(&mut game, args.plies, args.levels(), rng);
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

fn xiangqi_positions(record: &Record, args: &Args, rng: &mut Rng) -> Vec<Position> {
    let mut game = Opening { setup: record.setup.clone(), moves: record.main_line().collect() };
    let mut first_ply = FIRST_PLY;
    if args.source == Source::Xiangqi {
        game.moves.truncate(game.moves.len() / 2);
        first_ply = first_ply.max(game.moves.len());
    }
    if args.source != Source::Slips && args.plies > 0 {
        games::play_on(&mut game, args.plies, args.levels(), rng);
    }
    let positions = games::positions(&game);
    let first_ply = first_ply.max(positions.len().saturating_sub(args.last));
    let positions = positions.get(first_ply..).unwrap_or_default();
    if args.source == Source::Slips {
        return games::after_slips(positions, args.slips, rng);
    }
    positions.to_vec()
}

fn mine_xiangqi(
    engine: &mut Engine,
    positions: &[Position],
    bank: &mut Bank,
    args: &Args,
    rng: &mut Rng,
) -> io::Result<()> {
    let is_slipped = args.source == Source::Slips;
    let apart = if is_slipped { APART * args.slips } else { APART };
    let may_gain = |index: usize| {
        if is_slipped {
            tactics::hides_a_gain(&positions[index])
        } else {
            index > 0 && tactics::precedes_a_gain(positions, index)
        }
    };
    let mut used = Vec::new();
    if let Some((index, found)) = mates::find(positions, bank, args.nodes, rng) {
        bank.offer(&found)?;
        used.push(index);
    }
    for theme in [Theme::Save, Theme::Material] {
        let Some(longest) = bank.longest_wanted(theme) else { continue };
        for (index, position) in positions.iter().enumerate() {
            let found = if used.iter().any(|used| used.abs_diff(index) < apart) {
                None
            } else if theme == Theme::Save {
                tactics::save(engine, position)
            } else if may_gain(index) {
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
