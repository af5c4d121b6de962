//! `qiyou show`: a position, and the referee's view of it.

use serde_json::{Map, Value, json};

use super::{Exit, args::ShowArgs, board, json::legal, say};
use crate::{
    peer::printable,
    rules::{Colour, Game, Kind, Move, Notation, narrow},
    table::Conclusion,
    text::{Words, tr},
};

pub fn show(args: &ShowArgs, words: Words, as_json: bool) -> Result<(), Exit> {
    let mut game = Game::new(&args.setup.setup(words)?);
    set_up(&mut game, args, words)?;
    let kind = game.kind();
    let mut last = None;
    for (index, text) in args.moves.iter().flat_map(|it| it.split_whitespace()).enumerate() {
        let played = game.read(text).and_then(|action| game.play(action)).map_err(|refusal| {
            let (played, cause) = (printable(text), words.illegal(kind, refusal));
            Exit::Failed(tr!(
                words,
                "term-bad-move",
                number = index + 1,
                played = played,
                cause = cause
            ))
        })?;
        last = Some(played.action);
    }
    let conclusion = game.outcome().map(Conclusion::from);
    if as_json {
        say(report(&game, conclusion, words));
        return Ok(());
    }
    say(board::draw(&game, last, Colour::First, words));
    if let Game::Xiangqi(xiangqi) = &game {
        say(xiangqi.position());
    }
    if let Some(end) = conclusion {
        let (result, reason) = (words.verdict(kind, end.verdict), words.reason(kind, end));
        say(tr!(words, "term-result", result = result, reason = reason));
    } else {
        say(words.with_check(&game, words.to_move(&game)));
        let moves = legal(&game);
        say(tr!(words, "term-legal", count = moves.len(), moves = moves.join(" ")));
    }
    Ok(())
}

fn set_up(game: &mut Game, args: &ShowArgs, words: Words) -> Result<(), Exit> {
    for (flag, points, colour) in
        [("--black", &args.black, Colour::First), ("--white", &args.white, Colour::Second)]
    {
        args.setup.only_for(Kind::Gomoku, flag, points.is_some(), words)?;
        let (Game::Gomoku(gomoku), Some(points)) = (&mut *game, points) else { continue };
        for point in narrow(points).split([',', ' ']).filter(|point| !point.is_empty()) {
            gomoku.set_up(point, colour).map_err(|refusal| {
                let cause = words.illegal(Kind::Gomoku, refusal);
                Exit::Failed(tr!(words, "term-bad-stone", point = printable(point), cause = cause))
            })?;
        }
    }
    Ok(())
}

fn report(game: &Game, conclusion: Option<Conclusion>, words: Words) -> Value {
    let mut report = json!({
        "to_move": game.to_move(),
        "legal": legal(game),
        "result": conclusion.map(|end| end.verdict),
        "reason": conclusion.map(|end| end.reason),
    });
    if let Game::Xiangqi(xiangqi) = game {
        let spellings = |played: Move| {
            let [chinese, wxf] =
                [Notation::Chinese, Notation::Wxf].map(|it| played.written(it, words.script()));
            (played.action.to_string(), json!({ "chinese": chinese, "wxf": wxf }))
        };
        let moves = game.legal().into_iter().filter_map(|action| game.clone().play(action).ok());
        report["fen"] = xiangqi.position().to_string().into();
        report["check"] = game.in_check().into();
        report["notation"] = moves.map(spellings).collect::<Map<_, _>>().into();
    }
    report
}
