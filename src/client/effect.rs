//! What the client wants done, and what it wants the player told.

use crate::{
    peer::Name,
    protocol::{
        Message,
        link::{CallFailure, LinkId, Order},
    },
    rules::Move,
    table::{Conclusion, Id, Refusal, Rift},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Effect {
    Net(Order),
    Notify(Notice),
    /// Nothing follows: close the port.
    Stop,
}

/// News for the player, in causal order.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Notice {
    Invited(Id),
    /// An invitation to us was cancelled or ran out.
    Withdrawn(Name),
    /// Ours came to nothing. `to` is the friend's name, or their address if they never answered.
    InvitationFailed {
        to: String,
        failure: Failure,
    },
    Started(Id),
    /// `ply` counts from 1.
    Moved {
        id: Id,
        ply: usize,
        played: Move,
    },
    Turn(Id),
    /// Comes again if the result changes before both sides agree on it.
    Ended(Id, Conclusion),
    Link {
        id: Id,
        up: bool,
    },
    PeerLeft(Id),
    OutOfStep(Id, Rift),
    Refused(Id, Refusal),
}

/// Why an invitation gave no game. The names, in snake case, are stable error codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Failure {
    #[strum(transparent)]
    Call(CallFailure),
    /// No Qiyou answered at the address.
    NoAnswer,
    /// Their Qiyou showed it, but nobody chose.
    Unanswered,
    Declined,
    UnknownTerms,
    TooManyInvitations,
    PeerLeft,
}

#[derive(Debug, Default)]
pub(super) struct Effects(Vec<Effect>);

impl Effects {
    pub fn push(&mut self, effect: Effect) {
        self.0.push(effect);
    }

    pub fn order(&mut self, order: Order) {
        self.push(Effect::Net(order));
    }

    /// With no link nothing is sent: whatever matters is said again at the next meeting.
    pub fn send(&mut self, link: impl Into<Option<LinkId>>, message: Message) {
        if let Some(link) = link.into() {
            self.order(Order::Send(link, message));
        }
    }

    pub fn notify(&mut self, notice: Notice) {
        self.push(Effect::Notify(notice));
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.0)
    }
}
