//! The files of puzzles that are built in.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use super::{bank::Found, difficulty};
use crate::{
    learn::Puzzle,
    rules::{Action, Board, Kind, gomoku::RuleSet},
    study::Motif,
};

const KINDS: [Kind; 2] = [Kind::Xiangqi, Kind::Gomoku];
const COLUMNS: &str = "# id\trules of play\ttheme\tmotif\tdifficulty\tposition\tsolution\n";
const MOTIF_COLUMN: usize = 3;
const CREDIT: &str = "# In part from the Chinese-Chess-Practical-Dataset \
                      (Yu-Han Tseng and Bo-Nian Chen, CC BY 4.0). See CREDITS.txt.\n";
/// Crockford's base 32, which has no two signs that look alike.
const ID_SIGNS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const ID_LENGTH: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    bank: PathBuf,
    folder: PathBuf,
    /// Leave out the puzzles whose ids begin this file's lines, as the checks print them.
    #[arg(long)]
    without: Option<PathBuf>,
}

pub fn run(args: &Args) -> io::Result<()> {
    let bank = Found::read_all(&args.bank)?;
    let failed = args.without.as_ref().map(fs::read_to_string).transpose()?.unwrap_or_default();
    let first_words = failed.lines().filter_map(|line| line.split_whitespace().next());
    let mut taken: HashSet<String> = first_words.map(str::to_owned).collect();
    for kind in KINDS {
        let mut puzzles = Vec::new();
        for found in bank.iter().filter(|found| found.start.setup.kind() == kind) {
            let position = written_position(found);
            let id = id_of(kind, &position);
            if taken.insert(id.clone()) {
                puzzles.push((difficulty::hardness(found), id, position, found));
            }
        }
        puzzles.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut text = if kind == Kind::Xiangqi { CREDIT } else { "" }.to_owned() + COLUMNS;
        for (rank, (_, id, position, found)) in puzzles.iter().enumerate() {
            let rules = match found.start.setup.rule_set() {
                None => "xiangqi",
                Some(RuleSet::Renju) => "renju",
                Some(_) => "freestyle",
            };
            let theme: &str = found.theme.into();
            let rating = difficulty::rating(rank, puzzles.len());
            let solution = written(&found.solution);
            text += &format!("{id}\t{rules}\t{theme}\t-\t{rating}\t{position}\t{solution}\n");
        }
        fs::write(file_of(&args.folder, kind), text)?;
    }
    label(&args.folder)
}

pub fn label(folder: &Path) -> io::Result<()> {
    for kind in KINDS {
        let file = file_of(folder, kind);
        let mut text = String::new();
        for line in lines_of(&file)? {
            let mut fields: Vec<&str> = line.split('\t').collect();
            if let Some(puzzle) = Puzzle::parse(line) {
                let motif = Motif::of(&puzzle.game(), &puzzle.solution());
                fields[MOTIF_COLUMN] = motif.map_or("-", Into::into);
            }
            text += &(fields.join("\t") + "\n");
        }
        fs::write(file, text)?;
    }
    Ok(())
}

/// One in `every` of a file's puzzles. It is an error if there are none.
pub fn read(file: &Path, every: usize) -> io::Result<Vec<Puzzle>> {
    let puzzles: Vec<_> = lines_of(file)?.filter_map(Puzzle::parse).step_by(every).collect();
    if puzzles.is_empty() {
        return Err(io::Error::other(format!("{} holds no puzzle", file.display())));
    }
    Ok(puzzles)
}

/// A puzzle borrows its line for good, as the built-in ones do.
fn lines_of(file: &Path) -> io::Result<std::str::Lines<'static>> {
    Ok(fs::read_to_string(file)?.leak().lines())
}

fn file_of(folder: &Path, kind: Kind) -> PathBuf {
    folder.join(format!("{kind}.tsv"))
}

fn written(moves: &[Action]) -> String {
    moves.iter().map(Action::to_string).collect::<Vec<_>>().join(" ")
}

fn written_position(found: &Found) -> String {
    match found.game().board() {
        Board::Xiangqi(position) => {
            position.to_string().split(' ').take(2).collect::<Vec<_>>().join(" ")
        }
        Board::Grid(_) => written(&found.start.moves),
    }
}

/// The game's initial, and part of a checksum of the position.
fn id_of(kind: Kind, position: &str) -> String {
    let sum = crc32fast::hash(position.as_bytes()) as usize;
    let signs = (0..ID_LENGTH).map(|place| char::from(ID_SIGNS[(sum >> (5 * place)) % 32]));
    kind.word().chars().take(1).chain(signs).collect()
}
