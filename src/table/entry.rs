//! A line of a game's log, its stable text, and the hash of a log.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::rules::Action;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Act(Action),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Entry {
    pub deed: Deed,
}

/// Text that is no entry to this release. It may be one to a later release.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct UnknownEntry;

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.deed {
            Deed::Act(action) => action.fmt(f),
        }
    }
}

impl FromStr for Entry {
    type Err = UnknownEntry;

    fn from_str(text: &str) -> Result<Self, UnknownEntry> {
        Ok(Self { deed: Deed::Act(text.parse().map_err(|_| UnknownEntry)?) })
    }
}

/// 64-bit FNV-1a over each entry's text and a line feed. It finds accidents; TLS stops forgery.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hash(#[serde(with = "hex")] [u8; 8]);

impl Hash {
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325_u64.to_be_bytes());

    pub(super) fn then(self, entry: Entry) -> Self {
        let mut hasher = fnv::FnvHasher::with_key(u64::from_be_bytes(self.0));
        std::hash::Hasher::write(&mut hasher, format!("{entry}\n").as_bytes());
        Self(std::hash::Hasher::finish(&hasher).to_be_bytes())
    }
}
