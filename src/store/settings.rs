//! `settings.toml`. Each bad value falls back alone, and what this release does not know is kept.

mod feel;

pub use feel::{Appearance, BoardStyle, Loudness, PieceStyle, Renderer, Scale, Theme, Volume};

use std::{fs, io, num::NonZeroU16, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{Error, Fault, Profile, write_atomically};
use crate::{
    computer::{Level, Outside},
    peer::{Address, AddressError, DEFAULT_PORT, Name},
    rules::{Kind, Notation, gomoku, xiangqi::Handicap},
    table::{Side, TimeControl},
};

const FORMAT: i64 = 1;
const STUN_PORT: u16 = 3478;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Simplified,
    #[serde(rename = "zh-TW")]
    Traditional,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opponent {
    Friend,
    Computer,
    SameScreen,
}

/// After which games the window starts the next round by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AutoRematch {
    Never,
    TicTacToe,
    Always,
}

/// `None` follows the system, or for the notation, the language.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: Option<Name>,
    pub port: NonZeroU16,
    pub language: Option<Language>,
    pub notation: Option<Notation>,
    #[serde(flatten)]
    pub appearance: Appearance,
    #[serde(flatten)]
    pub loudness: Loudness,
    pub confirm_moves: bool,
    pub auto_rematch: AutoRematch,
    pub nearby: bool,
    pub internet: bool,
    pub friends_only: bool,
    /// STUN servers, as typed, with commas between.
    pub stun: Option<String>,
    pub window: [u16; 2],
    // What was last chosen on Home.
    pub address: String,
    pub game: Kind,
    pub size: gomoku::Size,
    pub rules: gomoku::RuleSet,
    pub opening: gomoku::Opening,
    pub handicap: Option<Handicap>,
    /// As typed. Without it, Xiangqi starts from its usual position.
    pub fen: Option<String>,
    pub side: Side,
    pub clock: Option<TimeControl>,
    pub opponent: Opponent,
    pub level: Option<Level>,
    /// Which of `engines`. Without it, the built-in one plays.
    pub engine: Option<Name>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub engines: Vec<Outside>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            port: const { NonZeroU16::new(DEFAULT_PORT).unwrap() },
            language: None,
            notation: None,
            appearance: Appearance::default(),
            loudness: Loudness::default(),
            confirm_moves: false,
            auto_rematch: AutoRematch::TicTacToe,
            nearby: false,
            internet: false,
            friends_only: false,
            stun: None,
            window: [1180, 780],
            address: String::new(),
            game: Kind::default(),
            size: gomoku::Size::default(),
            rules: gomoku::RuleSet::default(),
            opening: gomoku::Opening::default(),
            handicap: None,
            fen: None,
            side: Side::default(),
            clock: None,
            opponent: Opponent::Friend,
            level: None,
            engine: None,
            engines: Vec::new(),
        }
    }
}

impl Settings {
    /// Two that answer in mainland China, and two that do elsewhere.
    pub const USUAL_STUN: &str =
        "stun.miwifi.com, stun.chat.bilibili.com, stun.cloudflare.com, stun.l.google.com:19302";

    pub fn stun_servers(typed: Option<&str>) -> Result<Vec<Address>, AddressError> {
        let servers = typed
            .unwrap_or(Self::USUAL_STUN)
            .split([',', '，', '、', ';'])
            .filter(|it| !it.trim().is_empty());
        servers.map(|it| Address::read(it.trim().trim_start_matches("stun:"), STUN_PORT)).collect()
    }

    fn to_table(&self) -> toml::Table {
        toml::Table::try_from(self)
            .expect("settings hold only Unicode text, numbers, arrays and tables")
    }
}

/// Something about the file that the player should hear of.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Problem {
    /// The file is left as it is, and nothing is saved to it.
    Unusable(Error),
    BadValues(PathBuf, Vec<String>),
}

#[derive(Debug, Clone, Default)]
pub struct SettingsFile {
    /// `None` when the file must not be written.
    path: Option<PathBuf>,
    contents: toml::Table,
    saved: Settings,
}

impl SettingsFile {
    pub fn load(profile: &Profile) -> (Self, Option<Problem>) {
        let path = profile.folder().join("settings.toml");
        let unusable = |fault| Some(Problem::Unusable(Error::File(path.clone(), fault)));
        let text = match fs::read_to_string(&path) {
            Ok(text) => text,
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            Err(error) => {
                return (Self::default(), Some(Problem::Unusable(Error::io(&path)(error))));
            }
        };
        let Ok(contents) = text.trim_start_matches('\u{feff}').parse::<toml::Table>() else {
            return (Self::default(), unusable(Fault::Damaged));
        };
        let (good, bad): (toml::Table, toml::Table) =
            contents.clone().into_iter().partition(|pair| {
                toml::Table::from_iter([pair.clone()]).try_into::<Settings>().is_ok()
            });
        let saved = good.try_into().unwrap_or_default();
        if contents.get("format").and_then(toml::Value::as_integer) > Some(FORMAT) {
            return (Self { path: None, contents, saved }, unusable(Fault::Newer));
        }
        let problem = (!bad.is_empty())
            .then(|| Problem::BadValues(path.clone(), bad.keys().cloned().collect()));
        (Self { path: Some(path), contents, saved }, problem)
    }

    pub fn settings(&self) -> &Settings {
        &self.saved
    }

    /// Writes the values that differ from those last read or saved, and leaves the rest alone.
    pub fn save(&mut self, settings: &Settings) -> Result<(), Error> {
        let Some(path) = self.path.as_ref().filter(|_| *settings != self.saved) else {
            return Ok(());
        };
        let (old, new) = (self.saved.to_table(), settings.to_table());
        let mut contents = self.contents.clone();
        contents.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
        contents.extend(new.into_iter().filter(|(key, value)| old.get(key) != Some(value)));
        contents.insert("format".to_owned(), FORMAT.into());
        write_atomically(path, contents.to_string().as_bytes())?;
        (self.contents, self.saved) = (contents, settings.clone());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(text: &str) -> (tempfile::TempDir, SettingsFile, Option<Problem>) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("settings.toml"), text).unwrap();
        let (file, problem) = SettingsFile::load(&Profile::locate(Some(folder.path())).unwrap());
        (folder, file, problem)
    }

    fn text_in(folder: &tempfile::TempDir) -> String {
        fs::read_to_string(folder.path().join("settings.toml")).unwrap()
    }

    #[test]
    fn the_file_of_each_release_opens_whole() {
        let samples = [
            include_str!("../../tests/data/settings_v1.toml"),
            include_str!("../../tests/data/settings_v1_more.toml"),
        ];
        let mut unsampled = Settings::default().to_table();
        for text in samples {
            let (_folder, file, problem) = load(text);
            assert_eq!(problem, None);
            let (mut read, written) =
                (file.settings().to_table(), text.parse::<toml::Table>().unwrap());
            read.insert("format".to_owned(), 1.into());
            read.retain(|key, _| written.contains_key(key));
            assert_eq!(read, written);
            unsampled.retain(|key, _| !written.contains_key(key));
        }
        assert_eq!(unsampled, toml::Table::new(), "add these to a new sample");
    }

    #[test]
    fn a_bad_value_falls_back_alone_and_unknown_keys_survive_a_save() {
        let (folder, mut file, problem) =
            load("\u{feff}port = 0\nscale = 201\nsize = 19\nname = 'A'\nlater = 1\n");
        let path = folder.path().join("settings.toml");
        assert_eq!(
            problem,
            Some(Problem::BadValues(path, vec!["port".to_owned(), "scale".to_owned()]))
        );
        assert_eq!((file.settings().port.get(), file.settings().size.get()), (8888, 19));

        file.save(&Settings { name: None, side: Side::Random, ..file.settings().clone() }).unwrap();
        let wanted = "format = 1\nlater = 1\nport = 0\nscale = 201\nside = \"random\"\nsize = 19\n";
        assert_eq!(text_in(&folder), wanted);
    }

    #[test]
    fn a_damaged_or_newer_file_is_never_overwritten() {
        for (text, fault) in [("port = = 1", Fault::Damaged), ("format = 2", Fault::Newer)] {
            let (folder, mut file, problem) = load(text);
            let path = folder.path().join("settings.toml");
            assert_eq!(problem, Some(Problem::Unusable(Error::File(path, fault))));
            file.save(&Settings { side: Side::Random, ..Settings::default() }).unwrap();
            assert_eq!(text_in(&folder), text);
        }
    }
}
