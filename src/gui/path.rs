//! File names as people type and paste them.

use std::path::PathBuf;

use directories::UserDirs;

pub const LONGEST: usize = 1_000;

/// A file manager copies a path with quotes around it, or as a `file:` address.
pub fn typed(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let text = text.strip_prefix("file://").unwrap_or(text);
    let in_home = text.strip_prefix("~/").zip(UserDirs::new());
    in_home.map_or_else(|| text.into(), |(rest, user)| user.home_dir().join(rest))
}

/// Where a new file is offered.
pub fn documents() -> PathBuf {
    let within = |user: UserDirs| user.document_dir().unwrap_or(user.home_dir()).to_owned();
    UserDirs::new().map(within).unwrap_or_default()
}
