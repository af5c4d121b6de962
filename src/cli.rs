//! The terminal face: arguments, play in a terminal, and the commands that only print.

mod args;
mod board;
mod engines;
mod json;
mod line;
mod prose;
mod session;
mod show;
mod usage;

use std::{fmt::Display, io::Write, process::ExitCode, time::Duration};

use self::{
    args::{Args, Command},
    session::Opening,
};
use crate::{client, engine::xiangqi, rules::Kind, runtime::Launch, text::Words};

/// Why a command ends badly, in words for standard error.
#[derive(Debug)]
enum Exit {
    Failed(String),
    Usage(String),
}

/// Does what the arguments ask. With no command, that is `open_window`, which says why if it cannot.
pub fn run(open_window: fn(Launch, Words) -> Result<(), String>) -> ExitCode {
    if engines::is_named_as_brain() {
        engines::serve(Kind::Gomoku, None, 1);
        return ExitCode::SUCCESS;
    }
    let words = usage::words();
    let (status, message) =
        match usage::parse(words).and_then(|args| obey(args, words, open_window)) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Exit::Failed(message)) => (1, message),
            Err(Exit::Usage(message)) => (2, message),
        };
    warn(message);
    ExitCode::from(status)
}

fn obey(
    args: Args,
    words: Words,
    open_window: fn(Launch, Words) -> Result<(), String>,
) -> Result<(), Exit> {
    let launch = Launch::read(args.options());
    let opening = match args.command {
        None => return open_window(launch, words).map_err(Exit::Failed),
        Some(Command::Show(position)) => return show::show(&position, words, args.json),
        Some(Command::Perft { depth, fen }) => {
            say(xiangqi::Board::new(&args::position(fen.as_deref(), words)?).perft(depth));
            return Ok(());
        }
        Some(Command::Engine { game, level, threads }) => {
            engines::serve(game, level, threads);
            return Ok(());
        }
        Some(Command::Bench) => {
            engines::bench(words, args.json);
            return Ok(());
        }
        Some(Command::Play { terms, opponent }) => {
            let (side, terms) = (terms.side, terms.terms(words)?);
            let mut settings = launch.settings.settings().clone();
            let command =
                match engines::opponent(&opponent, terms.setup.kind(), &mut settings, words)? {
                    Some(computer) => client::Command::PlayComputer { terms, computer, side },
                    None => client::Command::PlayHere(terms),
                };
            Opening::Here(command, settings.engines)
        }
        Some(Command::Invite { address, terms, timeout }) => {
            Opening::Invite(client::Command::Invite {
                address: address.parse().map_err(|error| Exit::Usage(words.bad_address(error)))?,
                side: terms.side,
                terms: terms.terms(words)?,
                life: Duration::from_secs(timeout.into()),
            })
        }
        Some(Command::Resume { id }) => Opening::Resume(id),
        Some(Command::Listen { accept }) => Opening::Listen { accept },
    };
    session::run(&launch, opening, words, args.json)
}

/// Prints a line and flushes it. A reader that has gone away is no reason to panic.
fn say(line: impl Display) {
    let mut out = anstream::stdout().lock();
    // In one write, so that a crash does not leave a reader with half a line.
    let _ = out.write_all(format!("{line}\n").as_bytes()).and_then(|()| out.flush());
}

fn warn(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
