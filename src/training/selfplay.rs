//! The engine's games against itself.

use std::{io, path::PathBuf};

use fastrand::Rng;

use super::{
    Subject, endings,
    openings::{Opening, Openings},
    played::Played,
    tables::Teacher,
};
use crate::{
    engine::{Score, quick::QuickEngine},
    rules::{Game, Verdict},
};

/// Most games are broken off here, or the few long ones would give most of the positions.
const SHORT_GAME: usize = 60;
const LONGEST_GAME: usize = 160;
/// So many plies without a capture count as a draw.
const STANDSTILL: u32 = 50;
/// A game ends after so many plies in which its result was proven.
const PROVEN_PLIES: usize = 4;
/// All but one game in so many is broken off once its scores have said the same for a while.
const PLAYED_OUT_EVERY: u8 = 6;
const DECISIVE_LEAD: i32 = 1_100;
const DECISIVE_PLIES: usize = 6;
const DRAWN_LEAD: i32 = 20;
const DRAWN_PLIES: usize = 16;
/// How long a game goes on in the tables. A draw needs longer, for the attacker to try its best.
const WON_LESSON_PLIES: usize = 8;
const DRAWN_LESSON_PLIES: usize = 28;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Begin {
    Openings,
    /// Xiangqi endings made by chance.
    Endings,
    /// Positions of the endgame tables.
    Tables,
}

#[derive(clap::Args)]
pub struct Args {
    subject: Subject,
    file: PathBuf,
    #[arg(long)]
    games: usize,
    /// For each move. The pass that reaches them is finished.
    #[arg(long)]
    nodes: u64,
    /// The first game's. Each later game takes the next.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Xiangqi records, from whose positions the games begin.
    #[arg(long)]
    masters: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = Begin::Openings)]
    begin: Begin,
    /// A folder of endgame tables. They score every position that is in them.
    #[arg(long, required_if_eq("begin", "tables"))]
    tables: Option<PathBuf>,
    #[arg(long, default_value_t = super::all_cores(), value_parser = super::at_least_one)]
    jobs: usize,
}

pub fn run(args: &Args) -> io::Result<()> {
    if args.subject != Subject::Xiangqi && args.begin != Begin::Openings {
        return Err(io::Error::other("only Xiangqi has endings"));
    }
    let openings = Openings::new(args.subject, args.masters.as_deref())?;
    let teacher = args.tables.as_deref().map(Teacher::read).transpose()?.unwrap_or_default();
    Played::append_all(&args.file, args.games, args.jobs, |engine, number| {
        let rng = &mut Rng::with_seed(args.seed + number as u64);
        let start = match args.begin {
            Begin::Openings if rng.u8(..3) == 0 => openings.any(rng),
            Begin::Openings => openings.even(rng, engine),
            Begin::Endings => endings::in_doubt(rng, engine),
            Begin::Tables => teacher.start(rng),
        };
        play(start, &teacher, engine, args.nodes, rng)
    })
}

fn play(
    (opening, mut game): (Opening, Game),
    teacher: &Teacher,
    engine: &mut QuickEngine,
    nodes: u64,
    rng: &mut Rng,
) -> Played {
    let is_played_out = rng.u8(..PLAYED_OUT_EVERY) == 0;
    let mut moves = Vec::new();
    let mut proven = 0;
    let mut exact_scores = 0;
    let verdict = loop {
        if let Some(outcome) = game.outcome() {
            break Some(outcome.verdict);
        }
        if let Some((action, score)) = teacher.lesson(&game, engine, rng) {
            game.play(action).expect("the tables' moves are legal");
            moves.push((action, score));
            exact_scores += 1;
            let most = if score == 0 { DRAWN_LESSON_PLIES } else { WON_LESSON_PLIES };
            if exact_scores >= most {
                break None;
            }
            continue;
        }
        if matches!(&game, Game::Xiangqi(xiangqi) if xiangqi.position().plies_since_capture() >= STANDSTILL)
        {
            break Some(Verdict::Draw);
        }
        let is_plain = scores_stay(&moves, DECISIVE_PLIES, |lead| lead >= DECISIVE_LEAD)
            || scores_stay(&moves, DRAWN_PLIES, |lead| lead <= DRAWN_LEAD);
        let most_moves = if is_played_out { LONGEST_GAME } else { SHORT_GAME };
        if (is_plain && !is_played_out) || moves.len() >= most_moves {
            break None;
        }
        let mover = game.to_move();
        let (score, best) = engine.think(&game, nodes);
        let winner = match score {
            Score::Wins(_) => Some(mover),
            Score::Loses(_) => Some(mover.other()),
            _ => None,
        };
        let Some(best) = best.filter(|&best| game.play(best).is_ok()) else {
            break winner.map(Verdict::Win);
        };
        moves.push((best, score.value()));
        proven += usize::from(winner.is_some());
        if proven >= PROVEN_PLIES && winner.is_some() {
            break winner.map(Verdict::Win);
        }
    };
    Played { opening, moves, verdict, exact_scores }
}

/// Whether this holds of the size of each of the last so many scores.
fn scores_stay<T>(moves: &[(T, i32)], plies: usize, holds: impl Fn(i32) -> bool) -> bool {
    moves.len() >= plies && moves.iter().rev().take(plies).all(|(_, score)| holds(score.abs()))
}
