//! Words for a record that cannot be read, or wholly written.

use super::{Words, tr};
use crate::record::{FILE_LIMIT, Fault, LINE_LIMIT, Loss, NODE_LIMIT};

impl Words {
    pub fn record_fault(self, fault: &Fault) -> String {
        match fault {
            Fault::NoRecord => tr!(self, "record-none"),
            Fault::FileTooLarge => tr!(self, "record-file-too-large", limit = FILE_LIMIT >> 20),
            Fault::TreeTooLarge => tr!(self, "record-tree-too-large", limit = NODE_LIMIT),
            Fault::LineTooLong => tr!(self, "record-line-too-long", limit = LINE_LIMIT),
            Fault::Damaged => tr!(self, "record-damaged"),
            Fault::UnknownVersion => tr!(self, "record-unknown-version"),
            Fault::TextPage => tr!(self, "record-text-page"),
            Fault::BoardSize => tr!(self, "record-board-size"),
            Fault::Position(error) => self.bad_fen(error),
            Fault::Move { kind, ply, written, refusal } => {
                tr!(
                    self,
                    "term-bad-move",
                    number = ply,
                    played = written,
                    cause = self.illegal(*kind, *refusal)
                )
            }
        }
    }

    pub fn record_loss(self, loss: Loss, format: &str) -> String {
        match loss {
            Loss::Variations => tr!(self, "record-lost-variations", format = format),
            Loss::Comments => tr!(self, "record-lost-comments", format = format),
            Loss::Tags => tr!(self, "record-lost-tags", format = format),
        }
    }
}
