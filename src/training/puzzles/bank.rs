//! The puzzles that have been found, kept as lines of JSON, and which more are wanted.

use std::{
    collections::{BTreeMap, HashSet},
    fs::{self, File},
    io::{self, Write},
    path::Path,
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use crate::{
    learn::Theme,
    rules::{Action, Board, Colour, Game, Point, Symmetry},
    training::openings::Opening,
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Found {
    pub theme: Theme,
    pub start: Opening,
    pub solution: Vec<Action>,
    /// How many of one side's moves the solver must see ahead.
    pub foresight: u8,
    /// The nodes that it took to find.
    pub effort: u64,
}

impl Found {
    pub fn read_all(file: &Path) -> io::Result<Vec<Self>> {
        let text = fs::read_to_string(file)?;
        text.lines().map(|line| serde_json::from_str(line).map_err(io::Error::other)).collect()
    }

    pub fn moves(&self) -> u8 {
        self.solution.len().div_ceil(2) as u8
    }

    pub fn game(&self) -> Game {
        self.start.game().expect("a puzzle can be played")
    }

    /// Two puzzles that share one of these are alike, or are cut from one combination.
    fn likenesses(&self) -> Vec<String> {
        let mut game = self.game();
        let mut likenesses = vec![likeness(&game)];
        // The same moves against a general on the same point are the same mate, whoever looks on.
        if let (Board::Xiangqi(position), Theme::Mate) = (game.board(), self.theme) {
            let general = position.general(Colour::Second).map(Action::Place);
            let seen = |symmetry: Symmetry| {
                let actions = self.solution.iter().copied().chain(general);
                actions.map(|action| symmetry.action(action).to_string()).collect::<String>()
            };
            likenesses.extend(Symmetry::all(game.board()).into_iter().map(seen).min());
        }
        for &action in &self.solution {
            game.play(action).expect("a solution is legal");
            likenesses.push(likeness(&game));
        }
        likenesses
    }
}

/// The same for a position's mirror images, and wherever on the board a group of stones lies.
fn likeness(game: &Game) -> String {
    let pieces: Vec<(Point, char)> = match game.board() {
        Board::Xiangqi(position) => {
            let letter = |colour, role| char::from(b'a' + 8 * colour as u8 + role as u8);
            position.pieces().map(|(at, piece)| (at, letter(piece.colour, piece.role))).collect()
        }
        Board::Grid(grid) => {
            grid.pieces().map(|(at, colour)| (at, char::from(b'a' + colour as u8))).collect()
        }
    };
    let seen = |symmetry: Symmetry| {
        let mut seen: Vec<_> =
            pieces.iter().map(|&(at, sign)| (symmetry.point(at), sign)).collect();
        seen.sort_unstable();
        let mut corner = Point::new(0, 0);
        if game.grid().is_some() {
            corner.col = seen.iter().map(|(at, _)| at.col).min().unwrap_or_default();
            corner.row = seen.iter().map(|(at, _)| at.row).min().unwrap_or_default();
        }
        let written = |&(at, sign): &(Point, char)| {
            [char::from(at.col - corner.col), char::from(at.row - corner.row), sign]
        };
        seen.iter().flat_map(written).collect::<String>()
    };
    Symmetry::all(game.board()).into_iter().map(seen).min().unwrap_or_default()
}

/// How many puzzles of a theme are wanted, of one move, of two, and so on: `mate=400,600`.
#[derive(Debug, Clone)]
pub struct Quota {
    theme: Theme,
    by_moves: Vec<usize>,
}

impl FromStr for Quota {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (theme, counts) = text.split_once('=').ok_or("write it as mate=400,600")?;
        let by_moves: Result<_, _> = counts.split(',').map(str::parse).collect();
        Ok(Self {
            theme: theme.parse().map_err(|_| "there is no such theme")?,
            by_moves: by_moves.map_err(|_| "a count is no number")?,
        })
    }
}

pub struct Bank {
    file: File,
    quotas: Vec<Quota>,
    counts: BTreeMap<(Theme, u8), usize>,
    likenesses: HashSet<String>,
}

impl Bank {
    /// What the file holds already counts towards the quotas.
    pub fn open(path: &Path, quotas: Vec<Quota>) -> io::Result<Self> {
        let file = File::options().create(true).append(true).open(path)?;
        let mut bank = Self { file, quotas, counts: BTreeMap::new(), likenesses: HashSet::new() };
        for found in Found::read_all(path)? {
            bank.count(&found);
        }
        Ok(bank)
    }

    fn count(&mut self, found: &Found) {
        *self.counts.entry((found.theme, found.moves())).or_default() += 1;
        self.likenesses.extend(found.likenesses());
    }

    pub fn counts(&self) -> &BTreeMap<(Theme, u8), usize> {
        &self.counts
    }

    pub fn wants(&self, theme: Theme, moves: u8) -> bool {
        let quota = self.quotas.iter().find(|quota| quota.theme == theme);
        let wanted = quota.and_then(|quota| quota.by_moves.get(usize::from(moves) - 1));
        wanted.is_some_and(|wanted| self.counts.get(&(theme, moves)).unwrap_or(&0) < wanted)
    }

    /// The most moves of a puzzle of this theme that is still wanted.
    pub fn longest_wanted(&self, theme: Theme) -> Option<u8> {
        let quota = self.quotas.iter().find(|quota| quota.theme == theme)?;
        (1..=quota.by_moves.len() as u8).rev().find(|&moves| self.wants(theme, moves))
    }

    pub fn is_full(&self) -> bool {
        self.quotas.iter().all(|quota| self.longest_wanted(quota.theme).is_none())
    }

    /// Keeps it if it is wanted, and like no other. It is written at once, so a run may be stopped.
    pub fn offer(&mut self, found: &Found) -> io::Result<()> {
        let is_new = found.likenesses().iter().all(|likeness| !self.likenesses.contains(likeness));
        if is_new && self.wants(found.theme, found.moves()) {
            self.file.write_all((serde_json::to_string(found)? + "\n").as_bytes())?;
            self.count(found);
        }
        Ok(())
    }
}
