//! Winning material and saving the game, in Xiangqi. The engine chooses, and a prover confirms.

use std::ops::RangeInclusive;

use super::{
    bank::Found,
    searches::{Choice, prover, quick_win, start_at, xiangqi},
};
use crate::{
    engine::{
        Engine, Score,
        proof::{Means, material},
    },
    learn::Theme,
    rules::{
        Action,
        xiangqi::{Position, Role},
    },
};

const GLANCE_NODES: u64 = 2_000;
const CHOICE_NODES: u64 = 20_000;
/// The solver's lead in material at the start.
const FAIR_LEAD: RangeInclusive<i32> = -550..=250;
/// A horse for an elephant.
const LEAST_GAIN: i32 = 270;
/// A game shows a gain if it is there within so many plies, and still a move later.
const GAIN_PLIES: usize = 8;
/// The solver is clearly better above this score.
const CLEAR_LEAD: i32 = 170;
/// By how much the solver's moves must beat all others.
const GAIN_GAP: i32 = 200;
const SAVE_GAP: i32 = 300;
/// The score after the saving move, and the most after any other.
const SAVED: RangeInclusive<i32> = -220..=450;
const NOT_SAVED: i32 = -200;
/// The threat is a mate by checks in at most so many moves; a wrong move's may be longer.
const LONGEST_THREAT: u8 = 3;
const LONGEST_PUNISHMENT: u8 = 6;
/// With more moves than this that stop the mate, one of them is hardly the only one.
const MOST_DEFENCES: usize = 8;
const FEWEST_EVASIONS: usize = 3;
const THREAT_NODES: u64 = 200;
const DEFENCE_NODES: u64 = 40_000;

/// Whether the side to move went on to win a piece in the game, and not by taking one back.
pub fn precedes_a_gain(positions: &[Position], index: usize) -> bool {
    let pieces = |index: usize| positions[index].pieces().count();
    let lead = material::lead(&positions[index]);
    let later = positions[index..].iter().step_by(2).skip(1).take(GAIN_PLIES / 2 + 1);
    let gains: Vec<bool> = later.map(|later| material::lead(later) - lead >= LEAST_GAIN).collect();
    FAIR_LEAD.contains(&lead)
        && gains.windows(2).any(|pair| pair == [true, true])
        && pieces(index.saturating_sub(1)) == pieces(index)
}

/// Whether a piece can be won in two moves, and not in one.
pub fn hides_a_gain(position: &Position) -> bool {
    let lead = material::lead(position);
    FAIR_LEAD.contains(&lead)
        && material::settled_lead(position).is_some_and(|settled| settled < lead + LEAST_GAIN)
        && material::wins_lead(position, 3, lead + LEAST_GAIN)
}

/// A line of at most `longest` only moves that wins a piece, and ends with its capture.
pub fn gain(engine: &mut Engine, start: &Position, longest: u8) -> Option<Found> {
    let mut game = xiangqi(start);
    let is_clear = |choice: &Choice, gap| choice.gap() >= gap && choice.second <= CLEAR_LEAD;
    if game.in_check() || !is_clear(&Choice::of(engine, &game, GLANCE_NODES)?, GAIN_GAP * 3 / 4) {
        return None;
    }
    let mut choice = Choice::of(engine, &game, CHOICE_NODES)?;
    if !is_clear(&choice, GAIN_GAP) || choice.value() < CLEAR_LEAD {
        return None;
    }
    let effort = choice.effort;
    let target = material::lead(start) + LEAST_GAIN;
    let mut position = start.clone();
    let mut solution = Vec::new();
    for moves in 1..=longest {
        let (Score::Points(_), &[action, reply, ..]) = (choice.best.score, &choice.best.moves[..])
        else {
            return None;
        };
        let next = position.after(action).ok()?;
        let answered = next.after(reply).ok()?;
        solution.push(action);
        if material::lead(&answered) >= target && material::concedes_lead(&next, 0, target) {
            // The defender may put it off by a check, so a short line is given one more move.
            let first = start.after(solution[0]).ok()?;
            let plies = 2 * (moves - 1);
            let is_proved = material::concedes_lead(&first, plies, target)
                || (plies <= 2 && material::concedes_lead(&first, plies + 2, target));
            let start = start_at(start)?;
            let found = Found { theme: Theme::Material, start, solution, foresight: moves, effort };
            return (is_proved && choice.value() >= CLEAR_LEAD).then_some(found);
        }
        if choice.gap() < GAIN_GAP || moves == longest {
            return None;
        }
        solution.push(reply);
        game.play(action).and_then(|_| game.play(reply)).ok()?;
        position = answered;
        choice = Choice::of(engine, &game, CHOICE_NODES)?;
    }
    None
}

/// The one move that stops a mate and leaves a game to play.
pub fn save(engine: &mut Engine, start: &Position) -> Option<Found> {
    if !FAIR_LEAD.contains(&material::lead(start)) {
        return None;
    }
    let game = xiangqi(start);
    let mut threat = None;
    if !game.in_check() {
        let threatens = prover(&game, THREAT_NODES)?
            .after(Action::Pass, |prover| prover.wins_in(LONGEST_THREAT, Means::CHECKS));
        threat = Some(threatens.ok()??);
    }
    let legal = game.legal();
    if legal.len() < FEWEST_EVASIONS {
        return None;
    }
    let most_defences = if game.in_check() { 1 } else { MOST_DEFENCES.min(legal.len() / 2) };
    let mut prover = prover(&game, DEFENCE_NODES)?;
    let mut defences = Vec::new();
    let mut longest = 0;
    for action in legal {
        let mate = prover.after(action, |prover| prover.wins_in(LONGEST_PUNISHMENT, Means::CHECKS));
        match mate.ok()? {
            Some(moves) => longest = longest.max(moves),
            None if defences.len() < most_defences => defences.push(action),
            None => return None,
        }
    }
    if defences.is_empty()
        || quick_win(&game, LONGEST_THREAT, Means::CHECKS, THREAT_NODES).is_some()
    {
        return None;
    }
    let glance = Choice::of(engine, &game, GLANCE_NODES)?;
    if glance.gap() < SAVE_GAP / 2 || glance.value() < 2 * SAVED.start() {
        return None;
    }
    let choice = Choice::of(engine, &game, CHOICE_NODES)?;
    let action = choice.action();
    // To take a great piece that stands there is no feat of defence.
    let victim = start.at(action.destination()?).map(|piece| piece.role);
    prover.allow(DEFENCE_NODES);
    let is_sound = SAVED.contains(&choice.value())
        && choice.gap() >= SAVE_GAP
        && choice.second <= NOT_SAVED
        && defences.contains(&action)
        && !matches!(victim, Some(Role::Chariot | Role::Horse | Role::Cannon))
        && prover.after(action, |prover| prover.wins_in(LONGEST_THREAT, Means::ALL)) == Ok(None);
    is_sound.then_some(Found {
        theme: Theme::Save,
        start: start_at(start)?,
        solution: vec![action],
        foresight: threat.unwrap_or(longest),
        effort: choice.effort,
    })
}
