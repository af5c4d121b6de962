//! `games.sqlite`: every game and pending invitation, each written before it is shown or sent.

use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite_migration::M;

use super::{
    Error,
    database::{self, Check, failure},
};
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
        let connection = database::open(path, MIGRATIONS, Check::Whole)?;
        Ok(Self { connection, path: path.to_owned() })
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
            // Passed over, they would be erased by the next save.
            let Ok(notes) = serde_json::from_str(&notes) else { return Ok(None) };
            stored.batch.notes = notes;
            stored.batch.invitations = serde_json::from_str(&invitations).unwrap_or_default();
            Ok(Some(stored))
        };
        let stored = read().map_err(|error| failure(&self.path, &error))?;
        stored.ok_or_else(|| Error::File(self.path.clone(), super::Fault::Damaged))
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

#[cfg(test)]
mod tests;
