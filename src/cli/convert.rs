//! `qiyou convert`: records from any format that is read to any that is written.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};

use super::{Exit, args::ConvertArgs, warn};
use crate::{
    peer::printable,
    record::{Broken, Entry, FILE_LIMIT, Format, Loss, Record, Source},
    rules::{Action, Colour, Setup, xiangqi::Start},
    text::{Words, tr},
};

/// How many games a thread takes.
const SHARE: usize = 250;
/// More threads than cores, so that none idles while this one finds the next games.
const SHARES_A_CORE: usize = 6;

struct Conversion<'a> {
    args: &'a ConvertArgs,
    /// `None` is JSON.
    format: Option<Format>,
    words: Words,
}

/// What became of one game.
#[derive(Default)]
struct Outcome {
    text: String,
    is_written: bool,
    complaint: Option<String>,
    losses: Vec<Loss>,
}

pub fn run(args: &ConvertArgs, words: Words) -> Result<(), Exit> {
    let formats =
        [("pgn", Format::Pgn), ("ubb", Format::Ubb), ("sgf", Format::Sgf), ("psq", Format::Psq)];
    let conversion = Conversion {
        args,
        format: formats.into_iter().find(|it| it.0 == args.to).map(|it| it.1),
        words,
    };
    let Some(path) = &args.output else {
        return conversion.write_all(&mut io::stdout().lock(), Path::new("-"));
    };
    let (exists, failed) = (
        || Exit::Failed(tr!(words, "convert-exists", path = path.display())),
        |error| unwritable(path, &error, words),
    );
    if path.exists() && !args.force {
        return Err(exists());
    }
    // The file gets its name only once it is whole.
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.tempfile_in(path.parent().unwrap_or(Path::new("."))).map_err(failed)?;
    conversion.write_all(&mut file, path)?;
    file.as_file().sync_all().map_err(failed)?;
    let named = if args.force { file.persist(path) } else { file.persist_noclobber(path) };
    named.map(drop).map_err(|it| {
        if it.error.kind() == io::ErrorKind::AlreadyExists { exists() } else { failed(it.error) }
    })
}

fn unwritable(path: &Path, error: &io::Error, words: Words) -> Exit {
    Exit::Failed(tr!(words, "convert-unwritable", path = path.display(), cause = error))
}

fn load(path: &PathBuf) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> =
        if path.as_os_str() == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    input.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

impl Conversion<'_> {
    fn write_all(&self, out: &mut dyn Write, path: &Path) -> Result<(), Exit> {
        let (words, mut out) = (self.words, BufWriter::new(out));
        let progress = ProgressBar::new_spinner().with_style(
            ProgressStyle::with_template("{spinner} {pos} {msg}").expect("a valid template"),
        );
        let (mut written, mut failed, mut losses) = (0, 0, BTreeSet::new());
        let mut take = |place: String, outcome: Outcome| {
            progress.inc(1);
            (written, failed) = (
                written + usize::from(outcome.is_written),
                failed + usize::from(outcome.complaint.is_some()),
            );
            losses.extend(outcome.losses);
            outcome
                .complaint
                .into_iter()
                .for_each(|cause| progress.suspend(|| warn(format!("{place}: {cause}"))));
            out.write_all(outcome.text.as_bytes())
        };
        let converted = self.args.files.iter().try_for_each(|file| {
            let name = printable(&file.to_string_lossy());
            progress.set_message(name.clone());
            let bytes = match load(file) {
                Ok(bytes) => bytes,
                Err(error) => {
                    return take(
                        name,
                        self.failure(tr!(words, "convert-unreadable", cause = error), None),
                    );
                }
            };
            match Source::new(&bytes) {
                Err(fault) => take(name, self.failure(words.record_fault(&fault), None)),
                Ok(source) => (1..).zip(self.outcomes(&source)).try_for_each(
                    |(number, outcome): (usize, _)| {
                        take(
                            outcome
                                .complaint
                                .as_ref()
                                .map(|_| tr!(words, "convert-place", file = name, number = number))
                                .unwrap_or_default(),
                            outcome,
                        )
                    },
                ),
            }
        });
        progress.finish_and_clear();
        match converted.and_then(|()| out.flush()) {
            // The reader has seen enough, as `head` does.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
            done => done.map_err(|error| unwritable(path, &error, words))?,
        }
        losses
            .into_iter()
            .for_each(|loss| warn(words.record_loss(loss, &self.args.to.to_uppercase())));
        let summary = tr!(words, "convert-summary", written = written, failed = failed);
        if written == 0 || (self.args.strict && failed > 0) {
            return Err(Exit::Failed(summary));
        }
        if failed > 0 {
            warn(summary);
        }
        Ok(())
    }

    /// In the file's order, though several are read at once.
    fn outcomes<'a>(&'a self, source: &'a Source) -> impl Iterator<Item = Outcome> {
        let (mut entries, threads) = (
            source.entries(self.args.rules),
            std::thread::available_parallelism().map_or(1, usize::from),
        );
        let round = move || {
            std::thread::scope(|scope| {
                let shares = (0..threads * SHARES_A_CORE)
                    .map(|_| entries.by_ref().take(SHARE).collect::<Vec<Entry>>())
                    .filter(|it| !it.is_empty());
                let workers: Vec<_> = shares
                    .map(|share| {
                        scope.spawn(|| {
                            share.into_iter().map(|it| self.convert(it)).collect::<Vec<_>>()
                        })
                    })
                    .collect();
                let outcomes: Vec<Outcome> = workers
                    .into_iter()
                    .flat_map(|it| it.join().expect("a reader does not panic"))
                    .collect();
                (!outcomes.is_empty()).then_some(outcomes)
            })
        };
        std::iter::from_fn(round).flatten()
    }

    fn convert(&self, entry: Entry) -> Outcome {
        match entry.read() {
            Ok(record) => self.written(&record),
            Err(Broken { fault, part }) => {
                let (cause, part) =
                    (self.words.record_fault(&fault), part.filter(|it| it.move_count() > 0));
                match part.as_deref() {
                    Some(part) if self.args.partial => {
                        Outcome { complaint: Some(cause), ..self.written(part) }
                    }
                    Some(part) => self.failure(
                        format!(
                            "{cause} {}",
                            tr!(self.words, "convert-partial", count = part.move_count())
                        ),
                        Some(part),
                    ),
                    None => self.failure(cause, None),
                }
            }
        }
    }

    fn written(&self, record: &Record) -> Outcome {
        match self.format.map_or_else(
            || Some((format!("{}\n", as_json(record)), Vec::new())),
            |it| record.write(it),
        ) {
            Some((text, losses)) => Outcome { text, is_written: true, complaint: None, losses },
            None => self.failure(
                tr!(self.words, "convert-unsuited", format = self.args.to.to_uppercase()),
                None,
            ),
        }
    }

    fn failure(&self, cause: String, part: Option<&Record>) -> Outcome {
        let line = self
            .format
            .is_none()
            .then(|| format!("{}\n", json!({ "error": cause, "partial": part.map(as_json) })));
        Outcome { text: line.unwrap_or_default(), complaint: Some(cause), ..Outcome::default() }
    }
}

fn as_json(record: &Record) -> Value {
    let start = match &record.setup {
        Setup::Xiangqi(start) if *start != Start::Standard => Some(start.position().to_string()),
        _ => None,
    };
    let mut game = json!({ "game": record.setup.kind(), "start": start, "size": record.size() });
    game["moves"] = record.main_line().map(|it| it.to_string()).collect();
    (game["result"], game["nodes"]) = (json!(record.result), record.move_count().into());
    game["tags"] = record
        .tags
        .iter()
        .map(|(name, value)| (name.to_owned(), value.into()))
        .collect::<Map<_, _>>()
        .into();
    if let Setup::Gomoku(variant) = record.setup {
        game["rules"] = json!(variant.rules());
    }
    for (name, colour) in
        ["black", "white"].into_iter().zip(Colour::BOTH).filter(|_| !record.stones.is_empty())
    {
        game[name] = record
            .stones
            .iter()
            .filter(|it| it.1 == colour)
            .map(|it| Action::Place(it.0).to_string())
            .collect();
    }
    game
}
