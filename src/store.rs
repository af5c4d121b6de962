//! The profile: one folder with a player's settings, key, games and logs.

mod database;
mod games;
mod identity;
pub mod library;
mod logs;
mod profile;
pub mod settings;

pub use games::{Games, Stored};
pub use identity::{Identity, random};
pub use library::Library;
pub use profile::{Claim, Profile};
pub use settings::{Language, Settings, SettingsFile};

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Error {
    /// The system names no folder for this user's data.
    NoFolder,
    TooManyCopies,
    File(PathBuf, Fault),
}

/// What is wrong with a file or folder of the profile.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    Full,
    ReadOnly,
    Damaged,
    /// A later release wrote it.
    Newer,
    Other(String),
}

impl Error {
    fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        use io::ErrorKind::{PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        move |error| {
            let fault = match error.kind() {
                StorageFull | QuotaExceeded => Fault::Full,
                PermissionDenied | ReadOnlyFilesystem => Fault::ReadOnly,
                io::ErrorKind::InvalidData => Fault::Damaged,
                _ => Fault::Other(error.to_string()),
            };
            Self::File(path.to_owned(), fault)
        }
    }
}

/// Renames a damaged file, and SQLite's companions of it, so that a fresh one can take its place.
pub fn set_aside(path: &Path) -> Result<(), Error> {
    let stamp = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S").to_string();
    for companion in ["-wal", "-shm", ""] {
        let with = |ending: &str| {
            let mut name = path.as_os_str().to_owned();
            name.push(ending);
            name
        };
        match std::fs::rename(with(companion), with(&format!(".damaged-{stamp}{companion}"))) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                return Err(Error::io(path)(error));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Replaces the file in one step, so that a crash leaves the old one or the new. Only its owner can read it.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<(), Error> {
    let write = || {
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().map_err(Error::io(path))
}
