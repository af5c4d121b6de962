//! Finding the profile, and sharing it among copies that run at once.

use std::{
    fs::{self, File, TryLockError},
    net::SocketAddr,
    path::{Path, PathBuf},
};

use super::{Error, Games, Identity, logs};

const PLAYER_LIMIT: u8 = 9;
/// A folder of this name beside the program is its profile.
const PORTABLE: &str = "qiyou-profile";
const LIBRARY: &str = "library.sqlite";

/// The profile's folder. Reading from it needs no lock.
#[derive(Debug, Clone)]
pub struct Profile(PathBuf);

/// One player's part of a profile, locked for as long as this lives.
#[derive(Debug)]
pub struct Claim {
    /// 1 for the profile's owner; 2 and up for further copies on this machine.
    pub number: u8,
    pub identity: Identity,
    folder: PathBuf,
    _lock: File,
}

impl Profile {
    pub fn locate(given: Option<&Path>) -> Result<Self, Error> {
        let usual =
            || Some(directories::ProjectDirs::from("", "", "Qiyou")?.data_local_dir().into());
        let portable = || {
            Some(std::env::current_exe().ok()?.with_file_name(PORTABLE)).filter(|it| it.is_dir())
        };
        given.map(Path::to_owned).or_else(portable).or_else(usual).map(Self).ok_or(Error::NoFolder)
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Takes the lowest-numbered player that no running copy holds.
    pub fn claim(&self) -> Result<Claim, Error> {
        for number in 1..=PLAYER_LIMIT {
            let folder = match number {
                1 => self.0.clone(),
                _ => self.0.join(format!("player-{number}")),
            };
            if let Some(lock) = lock(&folder).map_err(Error::io(&folder))? {
                let identity = Identity::load_or_create(&folder.join("identity.key"))?;
                return Ok(Claim { number, identity, folder, _lock: lock });
            }
        }
        Err(Error::TooManyCopies)
    }

    /// The first player's key and games, if there are any, whether or not a copy is running.
    pub fn peek(&self) -> Result<Option<(Identity, Games)>, Error> {
        let [key, games] = ["identity.key", "games.sqlite"].map(|name| self.0.join(name));
        let read = || Ok((Identity::load_or_create(&key)?, Games::open(&games)?));
        (key.exists() && games.exists()).then(read).transpose()
    }

    /// The first player's.
    pub fn library(&self) -> PathBuf {
        self.0.join(LIBRARY)
    }

    /// Where the first copy listens, if it has said.
    pub fn first_address(&self) -> Option<SocketAddr> {
        fs::read_to_string(self.0.join("address")).ok()?.parse().ok()
    }
}

/// `None` if another copy holds the lock. The system lets go of it when that copy ends, however it ends.
fn lock(folder: &Path) -> std::io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).append(true).open(folder.join("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

impl Claim {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn games(&self) -> Result<Games, Error> {
        Games::open(&self.folder.join("games.sqlite"))
    }

    pub fn library(&self) -> PathBuf {
        self.folder.join(LIBRARY)
    }

    pub fn start_logging(&self) {
        logs::start(&self.folder.join("logs"));
    }

    /// Leaves word for a second copy of where this one listens.
    pub fn post_address(&self, address: SocketAddr) {
        if let Err(error) = fs::write(self.folder.join("address"), address.to_string()) {
            tracing::warn!(%error, "could not leave our address for a second copy");
        }
    }
}
