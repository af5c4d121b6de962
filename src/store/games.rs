//! `games.sqlite`: every game and pending invitation, each written before it is shown or sent.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode, config::DbConfig};
use rusqlite_migration::{M, Migrations};

use super::{Error, Fault};
use crate::table::{Saved, saved::Batch};

/// One for each format version. A released one is never edited.
const MIGRATIONS: &[M<'_>] = &[
    M::up(
        "CREATE TABLE games (id TEXT PRIMARY KEY, record TEXT NOT NULL) STRICT;
     CREATE TABLE state (invitations TEXT NOT NULL, saves INTEGER NOT NULL) STRICT;
     INSERT INTO state VALUES ('[]', 0);",
    ),
    M::up("ALTER TABLE state ADD COLUMN notes TEXT NOT NULL DEFAULT '[]';"),
];

#[derive(Debug)]
pub struct Games {
    connection: Connection,
    path: PathBuf,
}

/// All that could be read.
#[derive(Debug, Default)]
pub struct Stored {
    pub batch: Batch,
    /// Records that make no sense. They stay in the file, untouched.
    pub unreadable: usize,
}

impl Games {
    /// Creates or upgrades the file. A damaged or newer one is refused and left as it is.
    pub fn open(path: &Path) -> Result<Self, Error> {
        // SQLite would take this for a new file, and delete a log that may hold every game.
        let size = |path: &Path| std::fs::metadata(path).map_or(0, |it| it.len());
        if size(path) == 0 && size(&path.with_extension("sqlite-wal")) > 0 {
            return Err(Error::File(path.to_owned(), Fault::Damaged));
        }
        let connection = Connection::open(path).map_err(|error| failure(path, &error))?;
        let mut games = Self { connection, path: path.to_owned() };
        if let Some(fault) = games.inspect().map_err(|error| failure(path, &error))? {
            return Err(Error::File(games.path, fault));
        }
        games.prepare().map_err(|error| match error {
            rusqlite_migration::Error::RusqliteError { err, .. } => failure(path, &err),
            other => Error::File(path.to_owned(), Fault::Other(other.to_string())),
        })?;
        Ok(games)
    }

    fn inspect(&self) -> rusqlite::Result<Option<Fault>> {
        let connection = &self.connection;
        // Else merely closing the file would fold its write-ahead log into it.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        connection.busy_timeout(Duration::from_secs(1))?;
        let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if version as usize > MIGRATIONS.len() {
            return Ok(Some(Fault::Newer));
        }
        let verdict: String =
            connection.pragma_query_value(None, "quick_check", |row| row.get(0))?;
        Ok((verdict != "ok").then_some(Fault::Damaged))
    }

    fn prepare(&mut self) -> Result<(), rusqlite_migration::Error> {
        self.connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
        self.connection.pragma_update(None, "journal_mode", "WAL")?;
        self.connection.pragma_update(None, "synchronous", "FULL")?;
        // macOS flushes the drive's own cache only when asked like this.
        self.connection.pragma_update(None, "fullfsync", true)?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut self.connection)
    }

    /// Makes saves fail, as they do on a disk gone bad.
    #[cfg(any(test, feature = "internals"))]
    pub fn refuse_saves(&self, refuses: bool) {
        self.connection.pragma_update(None, "query_only", refuses).expect("an open connection");
    }

    pub fn load(&self) -> Result<Stored, Error> {
        let read = || {
            let mut stored = Stored::default();
            let mut query = self.connection.prepare("SELECT record FROM games")?;
            for record in query.query_map([], |row| {
                Ok(serde_json::from_slice::<Saved>(row.get_ref(0)?.as_bytes()?))
            })? {
                // Finished games are replayed only when opened, so that a start stays quick.
                match record?.ok().filter(|game| !game.is_live() || game.table().is_some()) {
                    Some(game) => stored.batch.games.push(game),
                    None => stored.unreadable += 1,
                }
            }
            let (invitations, notes): (String, String) =
                self.connection
                    .query_row("SELECT invitations, notes FROM state", [], |row| row.try_into())?;
            stored.batch.notes = serde_json::from_str(&notes).unwrap_or_default();
            stored.batch.invitations = serde_json::from_str(&invitations).unwrap_or_default();
            Ok(stored)
        };
        read().map_err(|error| failure(&self.path, &error))
    }

    /// All of it or none, and on the disk when this returns.
    pub fn save(&mut self, batch: &Batch) -> Result<(), Error> {
        fn json(value: &impl serde::Serialize) -> String {
            serde_json::to_string(value)
                .expect("records hold only strings, numbers and string keys")
        }
        let mut write = || {
            let transaction = self.connection.transaction()?;
            for game in &batch.games {
                let replace =
                    "INSERT INTO games VALUES (?1, ?2) ON CONFLICT DO UPDATE SET record = ?2";
                transaction.prepare_cached(replace)?.execute((game.id.to_string(), json(game)))?;
            }
            // The count makes even an empty batch write, which is how a failing disk is tried again.
            let update = "UPDATE state SET invitations = ?1, notes = ?2, saves = saves + 1";
            transaction
                .prepare_cached(update)?
                .execute([json(&batch.invitations), json(&batch.notes)])?;
            transaction.commit()
        };
        write().map_err(|error| failure(&self.path, &error))
    }
}

fn failure(path: &Path, error: &rusqlite::Error) -> Error {
    let fault = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => Fault::Full,
        Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => Fault::ReadOnly,
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Fault::Damaged,
        // SQLite does not say why these failed, so ask the system with a write of our own.
        Some(ErrorCode::SystemIoFailure | ErrorCode::CannotOpen) => {
            match try_writing_beside(path) {
                Err(cause) => return Error::io(path)(cause),
                Ok(()) => Fault::Other(error.to_string()),
            }
        }
        _ => Fault::Other(error.to_string()),
    };
    Error::File(path.to_owned(), fault)
}

fn try_writing_beside(path: &Path) -> std::io::Result<()> {
    let mut file = tempfile::tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
    std::io::Write::write_all(&mut file, &[0; 64 * 1024])
}

#[cfg(test)]
mod tests;
