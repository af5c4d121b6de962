//! Counting Xiangqi pieces: what a line wins, and what a capture gains once the exchanges are over.

use crate::rules::{
    Action, Colour, Point,
    xiangqi::{Piece, Position, Role},
};

/// In tenths of a pawn, as beginners are taught. A horse for a cannon is an even trade.
pub fn value(role: Role) -> i32 {
    match role {
        Role::General => 1_000,
        Role::Chariot => 90,
        Role::Horse | Role::Cannon => 45,
        Role::Advisor | Role::Elephant => 20,
        Role::Pawn => 10,
    }
}

/// The least that counts as winning a piece: a horse, for an elephant.
pub const PIECE: i32 = 25;
/// How many captures in a row are tried all over the board.
const CAPTURE_PLIES: u8 = 4;

/// Whether it is a chariot, a horse or a cannon.
pub fn is_major(role: Role) -> bool {
    matches!(role, Role::Chariot | Role::Horse | Role::Cannon)
}

/// Where this colour's pieces of one role stand.
pub fn points_of(position: &Position, colour: Colour, role: Role) -> Vec<Point> {
    let wanted = Piece { colour, role };
    position.pieces().filter(|&(_, piece)| piece == wanted).map(|(point, _)| point).collect()
}

/// The same pieces, with this colour to move.
pub fn with_turn(position: &Position, colour: Colour) -> Position {
    Position::unchecked(position.pieces(), colour)
}

/// Static exchange: what the capture gains if both sides go on taking there while it pays.
/// `None` if it is not a legal capture.
pub fn exchange(position: &Position, from: Point, to: Point) -> Option<i32> {
    let victim = position.at(to)?;
    position.check_move(from, to).ok()?;
    let after = position.after_unchecked(from, to);
    let takers = after.pieces().filter(|&(at, _)| after.check_move(at, to).is_ok());
    let cheapest = takers.min_by_key(|&(_, piece)| value(piece.role));
    let answer = cheapest.and_then(|(at, _)| exchange(&after, at, to));
    Some(value(victim.role) - answer.unwrap_or(0).max(0))
}

/// The capture that gains most, and how much, if any gains. It sees captures elsewhere in reply.
pub fn best_capture(position: &Position) -> Option<(Action, i32)> {
    best_capture_within(position, CAPTURE_PLIES)
}

/// The same for one capture. `None` if the move is not a legal capture.
pub fn gain_of_capture(position: &Position, action: Action) -> Option<i32> {
    gain_within(position, action, CAPTURE_PLIES)
}

fn best_capture_within(position: &Position, plies: u8) -> Option<(Action, i32)> {
    let (own, others): (Vec<_>, Vec<_>) =
        position.pieces().partition(|(_, piece)| piece.colour == position.to_move());
    let mut best = None;
    for &(from, _) in &own {
        for &(to, _) in &others {
            if !position.attacks(from, to) {
                continue;
            }
            let action = Action::Slide { from, to };
            if let Some(gain) = gain_within(position, action, plies)
                && gain > best.map_or(0, |(_, most)| most)
            {
                best = Some((action, gain));
            }
        }
    }
    best
}

fn gain_within(position: &Position, action: Action, plies: u8) -> Option<i32> {
    let Action::Slide { from, to } = action else { return None };
    let on_the_spot = exchange(position, from, to)?;
    if plies == 1 || on_the_spot < 0 {
        return Some(on_the_spot);
    }
    let answer = best_capture_within(&position.after_unchecked(from, to), plies - 1);
    Some(value(position.at(to)?.role) - answer.map_or(0, |(_, gain)| gain))
}

/// One move of a [`Sequence`].
#[derive(Debug, Clone)]
pub struct Step {
    pub before: Position,
    pub after: Position,
    pub from: Point,
    pub to: Point,
    pub role: Role,
    pub taken: Option<Role>,
}

/// A line as it is played out. The attacker is the side that begins it.
#[derive(Debug, Clone)]
pub struct Sequence {
    pub attacker: Colour,
    pub steps: Vec<Step>,
}

impl Sequence {
    /// Takes as many of the moves as are legal.
    pub fn new(start: &Position, line: &[Action]) -> Self {
        let mut steps = Vec::new();
        let mut before = start.clone();
        for &action in line {
            let Action::Slide { from, to } = action else { break };
            let Ok(Piece { role, .. }) = before.check_move(from, to) else { break };
            let taken = before.at(to).map(|piece| piece.role);
            let after = before.after_unchecked(from, to);
            steps.push(Step { before, after: after.clone(), from, to, role, taken });
            before = after;
        }
        Self { attacker: start.to_move(), steps }
    }

    pub fn attacks(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().step_by(2)
    }

    /// Whether it leaves the defender with no move.
    pub fn is_mate(&self) -> bool {
        self.steps.last().is_some_and(|step| {
            step.after.to_move() != self.attacker && step.after.legal_moves().next().is_none()
        })
    }

    /// What the attacker has gained after this many plies, less what can be taken back on the spot.
    pub fn gain_after(&self, plies: usize) -> i32 {
        let mut gain = 0;
        for (ply, step) in self.steps[..plies].iter().enumerate() {
            let is_last = ply + 1 == plies;
            let taken = if is_last {
                exchange(&step.before, step.from, step.to)
            } else {
                step.taken.map(value)
            };
            gain += taken.unwrap_or(0) * if ply % 2 == 0 { 1 } else { -1 };
        }
        gain
    }
}
