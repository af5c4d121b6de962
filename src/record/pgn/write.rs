//! Writing PGN, with Chinese or ICCS moves.

use std::fmt::Write;

use crate::{
    record::{Index, Record},
    rules::{
        Action, Colour, Verdict,
        xiangqi::{Position, Script},
    },
};

enum Part {
    /// A move, in the position before it. With `true`, its alternatives follow it.
    Move(Index, Position, bool),
    /// The continuation of a move, in the position after it.
    After(Index, Position),
    Text(&'static str),
}

pub fn write(record: &Record, start: Position, is_iccs: bool) -> String {
    let result = match record.result {
        Some(Verdict::Win(Colour::First)) => "1-0",
        Some(Verdict::Win(Colour::Second)) => "0-1",
        Some(Verdict::Draw) => "1/2-1/2",
        Some(Verdict::NoResult) | None => "*",
    };
    let (mut text, fen) = (String::new(), start.to_string());
    let own = [("Result", result), ("FEN", &fen)]
        .into_iter()
        .take(if start == Position::default() { 1 } else { 2 });
    for (name, value) in [("Game", "Chinese Chess")]
        .into_iter()
        .chain(record.tags.iter())
        .chain(own)
        .chain(is_iccs.then_some(("Format", "ICCS")))
    {
        let _ = writeln!(text, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""));
    }
    // PGN has no way to escape the brace that ends a comment.
    let comment = |index: Index| {
        Some(&record.nodes[index].comment)
            .filter(|it| !it.is_empty())
            .map(|it| format!(" {{{}}}", it.replace('}', "｝")))
    };
    text.extend(comment(0));
    let mut pending = vec![Part::After(0, start)];
    while let Some(part) = pending.pop() {
        match part {
            Part::Text(part) => text += part,
            Part::After(index, position) => pending
                .extend(record.children(index).next().map(|it| Part::Move(it, position, true))),
            Part::Move(index, before, has_alternatives) => {
                let action = record.nodes[index].action;
                let (Some(phrase), Action::Slide { from, to }) = (before.phrase(action), action)
                else {
                    continue;
                };
                let _ = match before.to_move() {
                    Colour::First if has_alternatives => {
                        write!(text, "\n{}.", before.move_number())
                    }
                    Colour::First => write!(text, "{}.", before.move_number()),
                    Colour::Second if record.parent(index) == 0 || !has_alternatives => {
                        write!(text, "\n{}...", before.move_number())
                    }
                    Colour::Second => Ok(()),
                };
                text.push(' ');
                text += &match is_iccs {
                    true => format!("{}-{}", from.iccs(), to.iccs()).to_uppercase(),
                    false => phrase.chinese(Script::Simplified),
                };
                text.extend(comment(index));
                pending.push(Part::After(index, before.after_unchecked(from, to)));
                let others = record.children(record.parent(index)).skip(1);
                for other in
                    others.take_while(|_| has_alternatives).collect::<Vec<_>>().into_iter().rev()
                {
                    pending.extend([
                        Part::Text(")"),
                        Part::Move(other, before.clone(), false),
                        Part::Text(" ("),
                    ]);
                }
            }
        }
    }
    format!("{text}\n{result}\n\n")
}
