//! Chat, and the limit on how fast either side may chat or make offers.

use std::time::Duration;

use super::Sitting;
use crate::{
    client::{Notice, allowance::Allowance, effect::Effects, links::Links},
    plain::printable,
    protocol::Message,
    table::{CHAT_LIMIT, ChatLine, Presence, Refusal, Remark},
};

const LINES_KEPT: usize = 200;

#[derive(Debug, Clone, Default)]
pub struct Talk {
    pub is_muted: bool,
    pub(super) lines: Vec<ChatLine>,
    pub(super) theirs: Allowance<200>,
    /// A little slower than the peer allows, as a network bunches messages up.
    pub(super) ours: Allowance<250>,
}

impl Talk {
    pub(super) fn advance(&mut self, step: Duration) {
        self.theirs.advance(step);
        self.ours.advance(step);
    }

    fn add(&mut self, line: ChatLine) {
        if self.lines.len() == LINES_KEPT {
            self.lines.remove(0);
        }
        self.lines.push(line);
    }
}

impl Sitting {
    pub fn say(
        &mut self,
        Remark { text, phrase }: Remark,
        links: &Links,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        let remote = self.remote.as_mut().ok_or(Refusal::NoPeer)?;
        let text = printable(&text);
        match text.chars().count() {
            0 => return Err(Refusal::NothingToSay),
            length if length > CHAT_LIMIT => return Err(Refusal::TooLong),
            _ if !matches!(remote.presence(links), Presence::Here { .. }) => {
                return Err(Refusal::NotConnected);
            }
            _ if !remote.talk.ours.take() => return Err(Refusal::TooFast),
            _ => {}
        }
        let word = phrase.map(|phrase| <&str>::from(phrase).to_owned());
        effects.send(
            remote.contact.link,
            Message::Chat { id: self.id, text: text.clone(), phrase: word },
        );
        remote.talk.add(ChatLine { is_ours: true, remark: Remark { text, phrase } });
        Ok(())
    }

    pub fn on_chat(&mut self, text: &str, phrase: Option<&str>, effects: &mut Effects) {
        let Some(remote) = self.remote.as_mut().filter(|it| self.open && !it.talk.is_muted) else {
            return;
        };
        if !remote.talk.theirs.take() {
            return effects.send(remote.contact.link, Message::TooFast { id: self.id });
        }
        let text: String = printable(text).chars().take(CHAT_LIMIT).collect();
        let remark = Remark { text, phrase: phrase.and_then(|word| word.parse().ok()) };
        if !remark.text.is_empty() {
            remote.talk.add(ChatLine { is_ours: false, remark: remark.clone() });
            effects.notify(Notice::Chat(self.id, remark));
        }
    }

    pub fn on_too_fast(&mut self, effects: &mut Effects) {
        if self.open && self.remote.as_mut().is_some_and(|it| it.talk.theirs.take()) {
            effects.notify(Notice::Refused(self.id, Refusal::TooFast));
        }
    }
}
