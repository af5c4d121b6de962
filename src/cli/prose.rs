//! Play as sentences and boards, for a person.

use super::board;
use crate::{
    client::{Client, Notice},
    rules::{Colour, Kind, Notation},
    store::Language,
    table::View,
    text::{Words, tr},
};

/// What to print for a notice, if anything.
pub fn tell(
    notice: &Notice,
    client: &Client,
    words: Words,
    notation: Option<Notation>,
) -> Option<String> {
    let opponent = |id| Some(client.view(id)?.opponent?.name);
    Some(match *notice {
        Notice::Invited(id) => {
            let invitation = client.incoming().find(|it| it.id == id)?;
            let title = words.invited(invitation);
            format!("{title} · {}", words.terms_for(&invitation.terms, invitation.seat))
        }
        Notice::Withdrawn(ref name) => tr!(words, "invitation-withdrawn", name = name),
        Notice::InvitationFailed { ref to, failure } => words.failure(to, failure),
        Notice::Started(id) => started(&client.view(id)?, words),
        Notice::Moved { id, ply, played } => {
            let view = client.view(id)?;
            let colour = words.colour(view.table.game().kind(), played.colour);
            let played = words.written(&played, notation);
            let line = tr!(words, "term-moved", number = ply, colour = colour, played = played);
            if ply < view.table.moves().len() {
                line
            } else {
                format!("{line}\n{}", position(&view, words))
            }
        }
        Notice::Turn(id) => {
            let view = client.view(id)?;
            words.with_check(view.table.game(), words.state(&view))
        }
        Notice::Ended(id, end) => {
            let view = client.view(id)?;
            let reason = words.reason(view.table.game().kind(), end);
            let result = tr!(words, "term-result", result = words.state(&view), reason = reason);
            format!("{result}\n{}", tr!(words, "term-after-game"))
        }
        Notice::Link { id, up: true } => tr!(words, "peer-back", name = opponent(id)?),
        Notice::Link { id, up: false } => tr!(words, "peer-silent", name = opponent(id)?),
        Notice::PeerLeft(id) => tr!(words, "peer-left", name = opponent(id)?),
        Notice::OutOfStep(_, rift) => {
            format!("{} {}", tr!(words, "refused-out-of-step"), words.rift(rift))
        }
        Notice::Refused(id, refusal) => {
            words.refusal(client.view(id)?.table.game().kind(), refusal)
        }
    })
}

/// The board, and whom we wait for. Our own turn has a notice to itself.
pub fn position(view: &View, words: Words) -> String {
    let last = view.table.moves().last().map(|it| it.action);
    let board =
        board::draw(view.table.game(), last, view.own_colour().unwrap_or(Colour::First), words);
    if view.is_over() || view.is_our_turn() {
        board
    } else {
        format!("{board}\n{}", words.state(view))
    }
}

fn started(view: &View, words: Words) -> String {
    let kind = view.table.game().kind();
    let title = match view.opponent {
        Some(opponent) => {
            let title = tr!(words, "term-started", game = words.game(kind), name = opponent.name);
            format!("{title} {}", words.terms_for(view.table.terms(), opponent.seat.other()))
        }
        None => [vec![words.game(kind)], words.terms(view.table.terms())].concat().join(" · "),
    };
    let example = match (kind, words.0) {
        (Kind::Xiangqi, Language::English) => "h2e2",
        (Kind::Xiangqi, _) => "炮二平五",
        (Kind::Gomoku | Kind::TicTacToe, _) => "b2",
    };
    format!(
        "{title}\n{}\n{}",
        tr!(words, "term-help-hint", example = example),
        position(view, words)
    )
}
