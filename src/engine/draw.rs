//! Answering an offer of a draw.

use std::time::Duration;

use super::{Score, score::Value};

/// For the search that finds the lead.
pub(super) const NODES: u64 = 40_000;
/// For the ending, if that is a small one.
pub(super) const SOLVING_TIME: Duration = Duration::from_secs(1);
/// This far behind, a draw is welcome.
const CLEARLY_BEHIND: Value = -200;
/// With no more of a lead than this, a game that has been played out is not worth more moves.
const SLIGHT_LEAD: Value = 60;

#[derive(Debug, Clone, Copy)]
pub(super) enum DrawPolicy {
    Accept,
    Decline,
    /// For a game that has been played out.
    AcceptUnlessAhead,
    AcceptIfBehind,
}

impl DrawPolicy {
    /// A proven result outranks every policy.
    pub fn accepts(self, score: Score) -> bool {
        let Score::Points(lead) = score else { return score.value() <= 0 };
        match self {
            Self::Accept => true,
            Self::Decline => false,
            Self::AcceptUnlessAhead => lead <= SLIGHT_LEAD,
            Self::AcceptIfBehind => lead <= CLEARLY_BEHIND,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::BookResult;

    #[test]
    fn a_known_result_outranks_the_policy() {
        assert!(DrawPolicy::Decline.accepts(Score::Book(BookResult::Draw)));
        assert!(DrawPolicy::Decline.accepts(Score::Book(BookResult::Loss(40))));
        assert!(!DrawPolicy::Accept.accepts(Score::Book(BookResult::Win(41))));
    }
}
