//! Gomoku and Renju: wins by fours and by threes, traps on forbidden points, and only defences.

use super::{
    bank::{Bank, Found},
    searches::{WinTerms, proved_win, prover, quick_win},
};
use crate::{
    engine::{
        Engine, Limits,
        proof::{MOST_MOVES, Means, Prover, Undecided},
    },
    learn::Theme,
    rules::{
        Action, Colour, Game, Setup,
        gomoku::{self, RuleSet, Size, Variant},
    },
    training::openings::Opening,
};

const FEWEST_STONES: usize = 6;
const FOURS_NODES: u64 = 2_000;
/// The judge has more than this for any one move.
const PROOF_NODES: u64 = 150_000;
/// A wrong defence loses to so many fours, or to so many threats.
const LONGEST_VCF: u8 = 12;
const LONGEST_VCT: u8 = 5;
/// After the right one there is no VCT even so long, and the engine's score is at least this.
const LONGEST_SURVIVED: u8 = 8;
const SAVED: i32 = -250;
const DEFENCE_NODES: u64 = 60_000;
const ENGINE_NODES: u64 = 15_000;

/// The best puzzle that is wanted of one game: a trap, else the longest win, else a defence.
pub fn find(engine: &mut Engine, played: &Opening, bank: &Bank, nodes: u64) -> Option<Found> {
    let cut = |stones: usize| Opening {
        setup: played.setup.clone(),
        moves: played.moves[..stones].to_vec(),
    };
    let starts: Vec<_> = (FEWEST_STONES..=played.moves.len()).map(cut).collect();
    let mut wins: Vec<_> =
        starts.iter().filter_map(|start| Some((glance(start, bank, nodes)?, start))).collect();
    wins.retain(|&((theme, moves, _), _)| bank.wants(theme, moves));
    wins.sort_by_key(|&((theme, moves, _), _)| (theme != Theme::Forbidden, u8::MAX - moves));
    for ((theme, moves, means), start) in wins {
        if let Some(found) = win(start, theme, moves, means) {
            return Some(found);
        }
    }
    bank.longest_wanted(Theme::Defence)?;
    starts.iter().rev().find_map(|start| defence(engine, start))
}

/// The theme, length and means of a win that is quickly found.
fn glance(start: &Opening, bank: &Bank, nodes: u64) -> Option<(Theme, u8, Means)> {
    let game = start.game()?;
    let can_trap =
        start.setup.rule_set() == Some(RuleSet::Renju) && game.to_move() == Colour::Second;
    let longest_trap = bank.longest_wanted(Theme::Forbidden).filter(|_| can_trap);
    let longest_vct = bank.longest_wanted(Theme::Vct).max(longest_trap);
    longest_vct.or(bank.longest_wanted(Theme::Vcf))?;
    let mut prover = prover(&game, nodes.max(FOURS_NODES))?;
    let (theme, means, line) = match prover.winning_line(MOST_MOVES, Means::CHECKS).ok()? {
        Some(line) => (Theme::Vcf, Means::CHECKS, line),
        None => {
            prover.allow(nodes);
            (Theme::Vct, Means::THREATS, prover.winning_line(longest_vct?, Means::THREATS).ok()??)
        }
    };
    let theme = if ends_on_a_foul(&game, &line) { Theme::Forbidden } else { theme };
    Some((theme, line.len().div_ceil(2) as u8, means))
}

/// Whether the five is made on a point that the defender was not allowed to take.
fn ends_on_a_foul(game: &Game, line: &[Action]) -> bool {
    let [before @ .., _, Action::Place(five)] = line else { return false };
    let mut game = game.clone();
    before.iter().all(|&action| game.play(action).is_ok())
        && matches!(&game, Game::Gomoku(gomoku) if gomoku.foul(*five).is_some())
}

fn under(rules: RuleSet, moves: Vec<Action>) -> Opening {
    let variant = Variant::nearest(Size::default(), rules, gomoku::Opening::Free);
    Opening { setup: Setup::Gomoku(variant), moves }
}

/// Whether the side to move must block a four.
fn faces_a_four(prover: &mut Prover) -> Result<bool, Undecided> {
    Ok(prover.after(Action::Pass, |prover| prover.wins_in(1, Means::CHECKS))?.is_some())
}

fn win(start: &Opening, theme: Theme, moves: u8, means: Means) -> Option<Found> {
    let mut game = start.game()?;
    if faces_a_four(&mut prover(&game, FOURS_NODES)?).ok()? {
        return None;
    }
    // A three has two ends, and the first fours of a long VCF often go in either order.
    let most_solutions = if moves == 2 || moves >= 5 { 2 } else { 1 };
    let rival_means = Means::with_quiet_moves(1);
    let terms = WinTerms { theme, means, rival_means, most_solutions, nodes: PROOF_NODES };
    let found = proved_win(start.clone(), moves, terms)?;
    if ends_on_a_foul(&game, &found.solution) != (theme == Theme::Forbidden) {
        return None;
    }
    if theme == Theme::Forbidden {
        let without_fouls = under(RuleSet::Freestyle, start.moves.clone()).game()?;
        if prover(&without_fouls, PROOF_NODES)?.wins_in(moves, means) != Ok(None) {
            return None;
        }
    }
    // The defender's idle fours would only blur the point of a VCT.
    for pair in found.solution.chunks_exact(2).filter(|_| means.threes) {
        game.play(pair[0]).and_then(|_| game.play(pair[1])).ok()?;
        if faces_a_four(&mut prover(&game, FOURS_NODES)?).ok()? {
            return None;
        }
    }
    // Not everyone counts six in a row as a win.
    let whole = under(RuleSet::Standard, [start.moves.clone(), found.solution.clone()].concat());
    whole.game().is_none().then_some(found)
}

fn defence(engine: &mut Engine, start: &Opening) -> Option<Found> {
    let game = start.game()?;
    let mut prover = prover(&game, DEFENCE_NODES)?;
    let threat =
        prover.after(Action::Pass, |prover| prover.winning_line(LONGEST_VCT, Means::CHECKS));
    let threat = threat.ok()?.filter(|line| line.len() > 1)?;
    if quick_win(&game, LONGEST_VCT, Means::THREATS, FOURS_NODES).is_some() {
        return None;
    }
    // The threat's own points are the likeliest to stop it, and two that do end the search.
    let mut legal = game.legal();
    legal.sort_by_key(|action| !threat.contains(action));
    let mut saving = None;
    for action in legal {
        let loss =
            prover.after(action, |prover| match prover.wins_in(LONGEST_VCF, Means::CHECKS)? {
                None => prover.wins_in(LONGEST_VCT, Means::THREATS),
                by_fours => Ok(by_fours),
            });
        if loss.ok()?.is_none() && (action == Action::Pass || saving.replace(action).is_some()) {
            return None;
        }
    }
    let action = saving?;
    let effort = prover.nodes();
    let mut saved = game.clone();
    saved.play(action).ok()?;
    let task = Limits { nodes: Some(ENGINE_NODES), ..Limits::default() }.into();
    prover.allow(DEFENCE_NODES);
    // A four of one's own only puts the question off.
    let is_sound = prover.after(action, faces_a_four) == Ok(false)
        && prover.after(action, |prover| prover.wins_in(LONGEST_SURVIVED, Means::THREATS))
            == Ok(None)
        && -engine.analyse(&saved, &task, &mut |_| ()).score()?.value() >= SAVED;
    let start = start.clone();
    let solution = vec![action];
    // The solver must also see what comes of a block at the wrong point.
    let foresight = 1 + threat.len().div_ceil(2) as u8;
    is_sound.then_some(Found { theme: Theme::Defence, start, solution, foresight, effort })
}
