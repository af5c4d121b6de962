//! Where games against itself begin: far from each other, and most often with chances for both.

use std::{io, path::Path};

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::{Subject, masters};
use crate::{
    engine::{Engine, Limits},
    record::Record,
    rules::{
        Action, Game, Point, Setup,
        gomoku::{self, RuleSet, Size, Variant},
        xiangqi::Start,
    },
};

/// An opening counts as even if a search of so many nodes finds less of a lead than this.
const EVEN: (u64, i32) = (200, 160);

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Opening {
    pub setup: Setup,
    pub moves: Vec<Action>,
}

impl Opening {
    /// `None` if a move is illegal, or the game is over.
    pub fn game(&self) -> Option<Game> {
        let mut game = Game::new(&self.setup);
        self.moves.iter().try_for_each(|&it| game.play(it).map(drop)).ok()?;
        game.outcome().is_none().then_some(game)
    }
}

pub struct Openings {
    subject: Subject,
    masters: Vec<Opening>,
    /// No more of a master's game is taken than this.
    pub longest: usize,
    /// Else the rule set and the size vary.
    pub variant: Option<Variant>,
}

impl Openings {
    pub fn new(subject: Subject, masters: Option<&Path>) -> io::Result<Self> {
        let records = masters.map(masters::read).transpose()?.unwrap_or_default();
        let opening = |it: Record| Opening { moves: it.main_line().collect(), setup: it.setup };
        let masters = records.into_iter().map(opening).collect();
        Ok(Self { subject, masters, longest: usize::MAX, variant: None })
    }

    pub fn any(&self, rng: &mut Rng) -> (Opening, Game) {
        loop {
            let opening = match self.subject {
                Subject::Xiangqi => self.xiangqi(rng),
                Subject::Gomoku => Some(self.gomoku(rng)),
            };
            if let Some(found) = opening.and_then(|it| Some((it.clone(), it.game()?))) {
                return found;
            }
        }
    }

    pub fn even(&self, rng: &mut Rng, engine: &mut Engine) -> (Opening, Game) {
        let task = Limits { nodes: Some(EVEN.0), ..Limits::default() }.into();
        loop {
            let (opening, game) = self.any(rng);
            let score = engine.analyse(&game, &task, &mut |_| ()).score();
            if score.is_some_and(|it| it.value().abs() < EVEN.1) {
                return (opening, game);
            }
        }
    }

    /// Part of a master's game, if there are any, and then a few moves by chance.
    fn xiangqi(&self, rng: &mut Rng) -> Option<Opening> {
        let (mut opening, chance_moves) = match rng.choice(&self.masters) {
            Some(master) => (master.clone(), rng.u8(0..=3)),
            None => {
                (Opening { setup: Setup::Xiangqi(Start::Standard), moves: vec![] }, rng.u8(4..9))
            }
        };
        opening.moves.truncate(rng.usize(..=opening.moves.len().min(self.longest)));
        let mut game = opening.game()?;
        for _ in 0..chance_moves {
            opening.moves.push(game.play(rng.choice(game.legal())?).ok()?.action);
        }
        Some(opening)
    }

    /// A few stones by chance, in a square that may lie anywhere on the board.
    fn gomoku(&self, rng: &mut Rng) -> Opening {
        let variant = self.variant.unwrap_or_else(|| any_variant(rng));
        let (size, span) = (variant.size().get(), rng.u8(4..9).min(variant.size().get()));
        let [left, bottom] = [(); 2].map(|()| rng.u8(..=size - span));
        let count = rng.u8(2..9);
        let stone = |_| Action::Place(Point::new(left + rng.u8(..span), bottom + rng.u8(..span)));
        Opening { setup: Setup::Gomoku(variant), moves: (0..count).map(stone).collect() }
    }
}

fn any_variant(rng: &mut Rng) -> Variant {
    let rules = match rng.u8(..10) {
        0..4 => RuleSet::Freestyle,
        4..7 => RuleSet::Standard,
        7..9 => RuleSet::Renju,
        _ => RuleSet::Caro,
    };
    let size = Size::try_from(rng.u8(9..=22)).ok().filter(|_| rng.u8(..6) == 0);
    Variant::nearest(size.unwrap_or_default(), rules, gomoku::Opening::Free)
}
