//! Opening one of the profile's SQLite files, and saying what is wrong with it.

use std::{path::Path, time::Duration};

use rusqlite::{Connection, ErrorCode, config::DbConfig};
use rusqlite_migration::{M, Migrations};

use super::{Error, Fault};

/// How much of a file is looked over before it is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Check {
    Whole,
    /// For a file that may be too large to read through. Damage then shows when it is met.
    Version,
}

/// Creates or upgrades the file. A damaged or newer one is refused and left as it is.
pub fn open(path: &Path, migrations: &[M<'_>], check: Check) -> Result<Connection, Error> {
    // SQLite would take this for a new file, and delete a log that may hold every game.
    let size = |path: &Path| std::fs::metadata(path).map_or(0, |it| it.len());
    if size(path) == 0 && size(&path.with_extension("sqlite-wal")) > 0 {
        return Err(Error::File(path.to_owned(), Fault::Damaged));
    }
    let mut connection = Connection::open(path).map_err(|error| failure(path, &error))?;
    let fault = inspect(&connection, migrations.len(), check);
    if let Some(fault) = fault.map_err(|error| failure(path, &error))? {
        return Err(Error::File(path.to_owned(), fault));
    }
    prepare(&mut connection, migrations).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => failure(path, &err),
        other => Error::File(path.to_owned(), Fault::Other(other.to_string())),
    })?;
    Ok(connection)
}

fn inspect(
    connection: &Connection,
    newest: usize,
    check: Check,
) -> rusqlite::Result<Option<Fault>> {
    // Else merely closing the file would fold its write-ahead log into it.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.busy_timeout(Duration::from_secs(1))?;
    let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > newest {
        return Ok(Some(Fault::Newer));
    }
    let verdict =
        || connection.pragma_query_value(None, "quick_check", |row| row.get::<_, String>(0));
    Ok((check == Check::Whole && verdict()? != "ok").then_some(Fault::Damaged))
}

fn prepare(
    connection: &mut Connection,
    migrations: &[M<'_>],
) -> Result<(), rusqlite_migration::Error> {
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    connection.pragma_update(None, "synchronous", "FULL")?;
    // macOS flushes the drive's own cache only when asked like this.
    connection.pragma_update(None, "fullfsync", true)?;
    Migrations::from_slice(migrations).to_latest(connection)
}

pub fn failure(path: &Path, error: &rusqlite::Error) -> Error {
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
