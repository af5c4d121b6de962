//! A bad move, with what it did and the line that shows it.

use super::{
    evidence::{Evidence, Grade, Harm, actions, score},
    pieces,
    survey::Survey,
    verdict::{Verdict, verdict},
};
use crate::{
    engine::{Engine, Limits, Score, Stop},
    rules::{Action, Colour, Game, Move, xiangqi::Role},
    study::{Motif, Variation},
};

/// For one move, which is judged while the player waits.
const ONE_MOVE_NODES: u64 = 10_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1.
    pub ply: usize,
    pub colour: Colour,
    pub grade: Grade,
    /// The score that the move left.
    pub after: Score,
    /// What the engine would have played instead. Another program's report may give no moves.
    pub better: Variation,
    /// The opponent's moves that punish it, as far as they show why. It may be empty.
    pub punishment: Vec<Move>,
    /// Only where a line proves it.
    pub harm: Option<Harm>,
    /// That line: the punishment, or for a missed chance the start of the better line.
    pub proof: Vec<Move>,
    /// Of that line.
    pub motif: Option<Motif>,
    lost: Option<Role>,
}

impl Mistake {
    /// One legal move, judged as a report would, in a fraction of a second. `None` if it is sound, or if it was stopped.
    pub fn of(game: &Game, action: Action, stop: &Stop) -> Option<Self> {
        let engine = Engine::compact();
        let limits = Limits { nodes: Some(ONE_MOVE_NODES), ..Limits::default() };
        let mut survey = Survey::new(game.clone(), [action].into_iter(), engine, limits, stop);
        if survey.moves.is_empty() {
            return None;
        }
        survey.run(&mut |_| ())?;
        Self::shown_by(&survey.evidence(0))
    }

    pub(super) fn shown_by(evidence: &Evidence) -> Option<Self> {
        let Verdict { grade, findings } = verdict(evidence)?;
        let punishing = findings.iter().find(|finding| !finding.harm.is_missed_chance());
        let punishment = punishing.map(|finding| finding.line.clone()).unwrap_or_default();
        let lost = findings.iter().find_map(|finding| finding.harm.piece_lost());
        let told = findings.first();
        let motif = told.and_then(|finding| {
            let is_missed = finding.harm.is_missed_chance();
            let start = if is_missed { evidence.before } else { evidence.after };
            Motif::of(start, &actions(&finding.line))
        });
        Some(Self {
            ply: evidence.ply,
            colour: evidence.played.colour,
            grade,
            after: score(evidence.reply),
            better: evidence.better.clone(),
            lost: lost.filter(|&role| pieces::takes(evidence.after, &punishment, role)),
            punishment,
            harm: told.map(|finding| finding.harm),
            proof: told.map(|finding| finding.line.clone()).unwrap_or_default(),
            motif,
        })
    }

    /// The piece that it gives away.
    pub fn loses(&self) -> Option<Role> {
        self.lost
    }

    /// The punishment, from the position after the move.
    pub fn punishing_actions(&self) -> Vec<Action> {
        actions(&self.punishment)
    }
}
