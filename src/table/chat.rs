//! What players say at a table.

/// In characters.
pub const CHAT_LIMIT: usize = 500;

/// Each player reads these in their own language. The names, in snake case, go on the wire.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Phrase {
    Hello,
    NiceMove,
    OneMoment,
    Thanks,
    GoodGame,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remark {
    /// For a phrase, the sender's words for it, in case the reader's release does not know it.
    pub text: String,
    pub phrase: Option<Phrase>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChatLine {
    pub is_ours: bool,
    pub remark: Remark,
}
