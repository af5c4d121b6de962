//! The window: a plain Elm app over the same client as the terminal.

mod app;
mod banner;
mod board;
mod desk;
mod dialog;
mod focus;
mod job;
mod keys;
mod paint;
mod path;
mod preflight;
mod rail;
mod screen;
mod theme;
mod widget;

#[cfg(test)]
mod tests;

use iced::{Size, window};

use self::app::App;
use crate::{runtime::Launch, text::Words};

const SMALLEST: Size = Size::new(800.0, 600.0);

/// What every view needs to know of its surroundings.
#[derive(Debug, Clone, Copy)]
struct Ui {
    words: Words,
    size: Size,
}

impl Ui {
    fn is_narrow(self) -> bool {
        self.size.width < 1000.0
    }

    /// Home's form needs more room beside its cards than a game's panel does.
    fn has_one_column(self) -> bool {
        self.size.width < 1140.0
    }

    fn is_short(self) -> bool {
        self.size.height < 700.0
    }

    /// Of what stands beside a board.
    fn panel_width(self) -> f32 {
        if self.is_narrow() { 280.0 } else { 368.0 }
    }

    /// What the rail, the panel and something else so wide leave for a board.
    fn board_room(self, other: f32) -> Size {
        let rail = if self.is_narrow() { 64.0 } else { 80.0 };
        let taken = rail + self.panel_width() + other + 3.0 * self.gap();
        Size::new(self.size.width - taken, self.size.height - 2.0 * self.gap())
    }

    /// The space between and around cards.
    fn gap(self) -> f32 {
        if self.is_narrow() || self.is_short() { 12.0 } else { 20.0 }
    }
}

/// Opens the window and returns when it closes, or says why it cannot open.
pub fn run(launch: Launch, words: Words) -> Result<(), String> {
    preflight::choose_renderer();
    preflight::check(words)?;
    if launch.options.port.is_some() {
        launch.bind().map_err(|error| words.launch_error(&error))?;
    }
    let [width, height] = launch.settings.settings().window.map(|side| f32::from(side.min(8192)));
    let size = Size::new(width, height).max(SMALLEST);
    let window = window::Settings {
        size,
        min_size: Some(SMALLEST),
        exit_on_close_request: false,
        #[cfg(target_os = "linux")]
        platform_specific: window::settings::PlatformSpecific {
            application_id: "qiyou".to_owned(),
            ..Default::default()
        },
        ..window::Settings::default()
    };
    preflight::guarded(words, move |opened| {
        let boot = move || {
            opened();
            App::boot(launch.clone(), Ui { words, size })
        };
        iced::application(boot, App::update, App::view)
            .settings(theme::settings())
            .window(window)
            .title(App::title)
            .theme(App::theme)
            .subscription(App::subscription)
            .run()
    })
}
