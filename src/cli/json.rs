//! Play as JSON events. Their names and fields are promised to scripts; docs/command-line.md lists them.

use serde_json::{Value, json};

use crate::{
    client::{Client, Failure, Notice},
    rules::{Colour, Game, Seat},
    table::{Terms, View},
    text::Words,
};

pub fn legal(game: &Game) -> Vec<String> {
    game.legal().iter().map(ToString::to_string).collect()
}

pub fn error(code: &str, message: &str) -> Value {
    json!({ "event": "error", "code": code, "message": message })
}

/// The event for a notice, if it has one.
pub fn event(notice: &Notice, client: &Client, words: Words) -> Option<Value> {
    Some(match *notice {
        Notice::Invited(id) => {
            let invitation = client.incoming().find(|it| it.id == id)?;
            json!({
                "event": "invited",
                "id": id,
                "from": invitation.name(),
                "game": invitation.terms.setup.kind(),
                "terms": terms(&invitation.terms, invitation.seat),
            })
        }
        Notice::Withdrawn(ref from) => json!({ "event": "withdrawn", "from": from }),
        Notice::InvitationFailed { failure: Failure::Declined, .. } => {
            json!({ "event": "declined", "what": "invitation" })
        }
        Notice::InvitationFailed { ref to, failure } => {
            error(failure.into(), &words.failure(to, failure))
        }
        Notice::Started(id) => started(&client.view(id)?),
        Notice::Moved { id, ply, played } => {
            json!({ "event": "moved", "id": id, "ply": ply, "move": played.action.to_string() })
        }
        Notice::Turn(id) => {
            let table = client.view(id)?.table;
            json!({
                "event": "turn",
                "id": id,
                "ply": table.moves().len(),
                "side": table.game().to_move(),
                "legal": legal(table.game()),
                "clocks": null,
            })
        }
        Notice::Ended(id, end) => {
            let reason: &str = end.reason.into();
            json!({ "event": "ended", "id": id, "result": end.verdict.word(), "reason": reason })
        }
        Notice::Link { id, up } => json!({ "event": "link", "id": id, "up": up }),
        Notice::PeerLeft(id) => json!({ "event": "peer_left", "id": id }),
        Notice::OutOfStep(id, rift) => {
            json!({ "event": "out_of_step", "id": id, "why": rift, "message": words.rift(rift) })
        }
        Notice::Refused(id, refusal) => {
            error(refusal.into(), &words.refusal(client.view(id)?.table.game().kind(), refusal))
        }
    })
}

fn started(view: &View) -> Value {
    let moves: Vec<String> = view.table.moves().iter().map(|it| it.action.to_string()).collect();
    json!({
        "event": "started",
        "id": view.id,
        "game": view.table.game().kind(),
        "terms": terms(view.table.terms(), view.opponent.map_or(Seat::A, |it| it.seat.other())),
        "opponent": view.opponent.map(|it| it.name),
        "side": view.own_colour().unwrap_or(Colour::First),
        "moves": moves,
    })
}

/// The flags that would set up this game for the player in `seat`.
fn terms(terms: &Terms, seat: Seat) -> Value {
    let mut flags = json!(terms.setup);
    if let Some(flags) = flags.as_object_mut() {
        flags.shift_remove("game");
    }
    flags["side"] = json!(seat.starting_colour());
    flags
}
