//! The settings as the window holds them, and saving them when they change.

use crate::{
    peer::Code,
    runtime::Launch,
    store::{self, Settings, SettingsFile},
};

pub struct Preferences {
    pub settings: Settings,
    /// `None` for a second player, who borrows the first's settings and never writes them.
    file: Option<SettingsFile>,
    /// What was last offered to the file, so that a failed save is reported once.
    offered: Settings,
}

impl Preferences {
    pub fn new(launch: &Launch, player_number: u8) -> Self {
        let mut settings = launch.settings.settings().clone();
        // A code is good only while the friend's Qiyou stays open.
        if settings.address.parse::<Code>().is_ok() {
            settings.address.clear();
        }
        let offered = settings.clone();
        let file = (player_number == 1).then(|| launch.settings.clone());
        let first = launch.profile.as_ref().ok().and_then(|profile| profile.first_address());
        if let Some(address) = first.filter(|_| file.is_none()) {
            settings.address = address.to_string();
            settings.opponent = store::settings::Opponent::Friend;
        }
        Self { settings, file, offered }
    }

    pub fn has_changed(&self) -> bool {
        self.settings != self.offered
    }

    pub fn save(&mut self) -> Result<(), store::Error> {
        let is_new = std::mem::replace(&mut self.offered, self.settings.clone()) != self.settings;
        self.file.as_mut().filter(|_| is_new).map_or(Ok(()), |file| file.save(&self.settings))
    }
}
