//! Plays a changed engine against the one before it, until a sequential test can tell them apart.

use std::{io, path::PathBuf, sync::Mutex};

use fastrand::Rng;

use super::{
    Subject,
    contestant::{Contestant, Pace},
    openings::{Opening, Openings},
    sequential::{Tally, Test},
};
use crate::{
    engine::quick::QuickEngine,
    rules::{
        Colour, Game, Verdict,
        gomoku::{self, RuleSet, Size, Variant},
    },
};

/// Of a master's game, in plies.
const LONGEST_OPENING: usize = 24;
/// A game is given as won once both have seen such a lead for so many plies.
const DECISIVE_LEAD: i32 = 800;
const DECISIVE_PLIES: usize = 4;
/// A Xiangqi game is given as drawn after so many plies with no capture and less of a lead.
const DRAWN_LEAD: i32 = 70;
const DRAWN_PLIES: usize = 24;

#[derive(clap::Args)]
pub struct Args {
    subject: Subject,
    /// The changed `qiyou`.
    new: PathBuf,
    /// The `qiyou` before the change.
    old: PathBuf,
    #[command(flatten)]
    pace: Pace,
    /// For Gomoku: freestyle, standard, renju or caro.
    #[arg(long, default_value = "freestyle", value_parser = rule_set)]
    rules: RuleSet,
    /// The gain in Elo that is to be told from none.
    #[arg(long, default_value_t = 20.0)]
    gain: f64,
    /// It gives up after so many.
    #[arg(long, default_value_t = 10_000)]
    games: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Xiangqi records, from whose openings the games begin.
    #[arg(long)]
    masters: Option<PathBuf>,
    #[arg(long, default_value_t = super::all_cores(), value_parser = super::at_least_one)]
    jobs: usize,
}

fn rule_set(name: &str) -> serde_json::Result<RuleSet> {
    serde_json::from_value(name.into())
}

/// Whether the change has been shown to gain.
pub fn run(args: &Args) -> io::Result<bool> {
    let mut openings = Openings::new(args.subject, args.masters.as_deref())?;
    openings.longest = LONGEST_OPENING;
    openings.variant = Some(Variant::nearest(Size::default(), args.rules, gomoku::Opening::Free));
    let test = Test { gain: args.gain };
    let tally = Mutex::new(Tally::default());
    let play_share = |job: usize| -> io::Result<()> {
        let start = |file| Contestant::start(file, args.subject, args.pace);
        let mut new = start(&args.new)?;
        let mut old = start(&args.old)?;
        let mut judge = QuickEngine::default();
        for pair in (job..args.games / 2).step_by(args.jobs) {
            let (opening, _) =
                openings.even(&mut Rng::with_seed(args.seed + pair as u64), &mut judge);
            let halves =
                play(&opening, [&mut new, &mut old])? + 2 - play(&opening, [&mut old, &mut new])?;
            let mut tally = tally.lock().expect("no job panics");
            if test.verdict(&tally).is_some() {
                break;
            }
            tally.add(halves);
            if tally.pairs().is_multiple_of(50) {
                eprintln!("{}", test.describe(&tally));
            }
        }
        // A gain means nothing if it was bought with time.
        eprintln!("ms a move: new {:.1}, old {:.1}", new.ms_a_move(), old.ms_a_move());
        Ok(())
    };
    super::in_parallel(0..args.jobs, play_share).into_iter().collect::<io::Result<()>>()?;
    let tally = tally.into_inner().expect("no job panics");
    let verdict = test.verdict(&tally);
    let word = match verdict {
        Some(true) => "keep it",
        Some(false) => "drop it",
        None => "undecided",
    };
    println!("{}: {word}", test.describe(&tally));
    Ok(verdict == Some(true))
}

/// The half points that the first colour takes.
fn play(opening: &Opening, mut players: [&mut Contestant; 2]) -> io::Result<usize> {
    let mut game = opening.game().expect("an opening has been played through before");
    let mut moves = opening.moves.clone();
    let mut leads = Vec::new();
    for player in &mut players {
        player.begin_game(&opening.setup)?;
    }
    let verdict = loop {
        if let Some(verdict) =
            game.outcome().map(|outcome| outcome.verdict).or(adjudicate(&game, &leads))
        {
            break verdict;
        }
        let colour = game.to_move();
        let Some((action, lead)) = players[colour as usize].ask(&opening.setup, &moves)? else {
            break Verdict::Win(colour.other());
        };
        game.play(action).map_err(|why| io::Error::other(format!("{action}: {why:?}")))?;
        moves.push(action);
        leads.push(if colour == Colour::First { lead } else { -lead });
    };
    Ok(match verdict {
        Verdict::Win(Colour::First) => 2,
        Verdict::Win(Colour::Second) => 0,
        _ => 1,
    })
}

/// `leads` are the first colour's, as the players saw them in turn.
fn adjudicate(game: &Game, leads: &[i32]) -> Option<Verdict> {
    let lasts = |plies: usize, holds: &dyn Fn(i32) -> bool| {
        leads.len() >= plies && leads[leads.len() - plies..].iter().all(|&lead| holds(lead))
    };
    let is_still =
        matches!(game, Game::Xiangqi(xiangqi) if xiangqi.since_capture().len() >= DRAWN_PLIES);
    if lasts(DECISIVE_PLIES, &|lead| lead >= DECISIVE_LEAD) {
        Some(Verdict::Win(Colour::First))
    } else if lasts(DECISIVE_PLIES, &|lead| lead <= -DECISIVE_LEAD) {
        Some(Verdict::Win(Colour::Second))
    } else if is_still && lasts(DRAWN_PLIES, &|lead| lead.abs() < DRAWN_LEAD) {
        Some(Verdict::Draw)
    } else {
        None
    }
}
