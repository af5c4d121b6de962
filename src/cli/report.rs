//! `qiyou report`: a game's mistakes, and what each did.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Exit, args::ReportArgs, progress::Bar, say, warn};
use crate::{
    client::positions_of,
    engine::Stop,
    record::{Key, Record},
    rules::{Colour, Kind, Notation, xiangqi::Role},
    runtime::Launch,
    study::{Grade, Input, Mistake, Opened, Report},
    table::Saved,
    text::{Words, tr},
};

pub fn run(args: &ReportArgs, launch: &Launch, words: Words, as_json: bool) -> Result<(), Exit> {
    let record = read(args, words)?;
    let kind = record.setup.kind();
    let notation = words.notation(launch.settings.settings().notation);
    let in_play = positions_in_play(launch);
    let is_in_play = |position| in_play.contains(&position);
    let report = make(&record).withholding(Report::positions_in_play(&record, is_in_play));
    if !report.withheld.is_empty() {
        warn(tr!(words, "report-withheld"));
    }
    for mistake in &report.mistakes {
        if as_json {
            say(json_line(&report, mistake, kind, notation, words));
        } else {
            say(prose_line(&report, mistake, kind, notation, words));
        }
    }
    // A count would tell of what was left out.
    if as_json || !report.withheld.is_empty() {
        return Ok(());
    }
    if report.mistakes.is_empty() {
        say(tr!(words, "report-clean"));
    } else {
        for colour in Colour::BOTH {
            let counts = [Grade::Mistake, Grade::Blunder].map(|grade| report.count(colour, grade));
            say(words.report_tally(kind, colour, counts));
        }
    }
    Ok(())
}

/// Of unfinished games with people. None if the profile cannot be read, as a report needs nothing else of it.
fn positions_in_play(launch: &Launch) -> BTreeSet<Key> {
    let games = launch.profile.as_ref().ok().and_then(|profile| profile.games().ok()?);
    let mut games = games.and_then(|games| games.load_games().ok()).unwrap_or_default().batch.games;
    games.retain(|game| game.is_unfinished() && game.opponent.computer().is_none());
    games.iter().filter_map(Saved::table).flat_map(|table| positions_of(&table)).collect()
}

fn make(record: &Record) -> Report {
    let bar = Bar::new();
    let limits = Report::usual_limits(record);
    Report::make(record, limits, &Stop::default(), &mut |share| bar.show(share))
        .expect("nothing stops it")
}

fn read(args: &ReportArgs, words: Words) -> Result<Record, Exit> {
    let mut input = Input::File(args.file.clone());
    if let Some(rules) = args.reading.rules {
        input = input.with_rules(rules);
    }
    let place = words.place(input.name().as_deref(), None);
    match input.open() {
        Opened::Game(record) => Ok(*record),
        Opened::Collection => Err(Exit::Failed(tr!(words, "report-one-game", file = place))),
        Opened::Flawed(_, cause) | Opened::Failed(cause, _) if args.reading.strict => {
            Err(Exit::Failed(words.cause_in(&place, &cause)))
        }
        Opened::Failed(cause, None) => Err(Exit::Failed(words.cause_in(&place, &cause))),
        Opened::Failed(cause, Some(part)) if !args.reading.partial => {
            let offer = tr!(words, "convert-partial", count = part.move_count());
            Err(Exit::Failed(format!("{} {offer}", words.cause_in(&place, &cause))))
        }
        Opened::Flawed(record, cause) | Opened::Failed(cause, Some(record)) => {
            warn(words.cause_in(&place, &cause));
            Ok(*record)
        }
    }
}

/// What the move did, or else what was better.
fn message(mistake: &Mistake, kind: Kind, notation: Notation, words: Words) -> String {
    let told = words.mistake(kind, mistake, notation);
    told.or_else(|| better(mistake, notation, words)).unwrap_or_else(|| words.grade(mistake.grade))
}

fn better(mistake: &Mistake, notation: Notation, words: Words) -> Option<String> {
    let best = words.written(mistake.better.moves.first()?, Some(notation));
    Some(tr!(words, "report-better", moves = best))
}

fn json_line(
    report: &Report,
    mistake: &Mistake,
    kind: Kind,
    notation: Notation,
    words: Words,
) -> Value {
    let line: Vec<_> = mistake.punishment.iter().map(|played| played.action.to_string()).collect();
    json!({
        "ply": mistake.ply,
        "move": report.moves[mistake.ply - 1].action.to_string(),
        "grade": <&str>::from(mistake.grade),
        "better": mistake.better.moves.first().map(|played| played.action.to_string()),
        "line": line,
        "loses": mistake.loses().map(word_for),
        "motif": mistake.motif.map(<&str>::from),
        "message": message(mistake, kind, notation, words),
    })
}

/// These are stable words of the JSON output.
fn word_for(role: Role) -> &'static str {
    match role {
        Role::General => "general",
        Role::Advisor => "advisor",
        Role::Elephant => "elephant",
        Role::Horse => "horse",
        Role::Chariot => "chariot",
        Role::Cannon => "cannon",
        Role::Pawn => "pawn",
    }
}

fn prose_line(
    report: &Report,
    mistake: &Mistake,
    kind: Kind,
    notation: Notation,
    words: Words,
) -> String {
    let number = if kind.facts().numbers_moves_in_pairs() {
        let place = mistake.ply - 1 + usize::from(report.moves[0].colour == Colour::Second);
        format!("{}{}", place / 2 + 1, [".", "..."][place % 2])
    } else {
        format!("{}.", mistake.ply)
    };
    let played = words.written(&report.moves[mistake.ply - 1], Some(notation));
    let head = format!("{number} {played}  {}", words.grade(mistake.grade));
    // The sentence for a missed chance has the better move in it.
    let is_missed = mistake.harm.is_some_and(|harm| harm.is_missed_chance());
    let advice = if is_missed { None } else { better(mistake, notation, words) };
    // There is no board to draw on, so the rest of the line follows the sentence's move.
    let sentence = words.mistake(kind, mistake, notation).map(|mut sentence| {
        for played in mistake.proof.iter().skip(1) {
            sentence += " ";
            sentence += &words.written(played, Some(notation));
        }
        sentence
    });
    let parts = [Some(head), sentence, advice];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
}
