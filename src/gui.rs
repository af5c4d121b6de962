//! The window: a plain Elm app over the same client as the terminal.

mod app;
mod banner;
mod board;
mod chat;
mod dialog;
mod edit_menu;
mod entry;
mod focus;
mod image;
mod job;
mod keys;
mod listener;
mod monitor;
mod opening_label;
mod paint;
mod path;
mod person;
mod preflight;
mod screen;
mod sidebar;
mod sound;
mod stars;
mod theme;
mod widget;
mod window;
mod zoom;

#[cfg(test)]
mod tests;

use iced::Size;

use self::{
    app::App,
    zoom::{SMALLEST, Zoom},
};
use crate::{
    runtime::{Launch, file_handoff},
    store::settings::Appearance,
    text::{Words, tr},
};

#[cfg(not(target_os = "macos"))]
const ICON: &[u8] = include_bytes!("../resources/packaging/icon-128.png");

/// A saved size beyond this is more than a graphics card will draw.
const LONGEST_SIDE: u16 = 8192;

/// What every view needs to know of its surroundings.
#[derive(Debug, Clone, Copy)]
struct Ui {
    words: Words,
    size: Size,
    appearance: Appearance,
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

    /// As on a small laptop at 150%, where only what matters most can stay in sight.
    fn is_very_short(self) -> bool {
        self.size.height < 560.0
    }

    /// Of what stands beside a board.
    fn panel_width(self) -> f32 {
        if self.is_narrow() { 280.0 } else { 368.0 }
    }

    /// What the sidebar, the panel and something else so wide leave for a board.
    fn board_room(self, other: f32) -> Size {
        let sidebar = if self.is_narrow() { 64.0 } else { 80.0 };
        let taken = sidebar + self.panel_width() + other + 3.0 * self.gap();
        Size::new(self.size.width - taken, self.size.height - 2.0 * self.gap())
    }

    /// The space between and around cards.
    fn gap(self) -> f32 {
        if self.is_narrow() || self.is_short() { 12.0 } else { 20.0 }
    }
}

/// Opens the window and returns when it closes, or says why it cannot open.
pub fn run(launch: Launch, words: Words) -> Result<(), String> {
    // On Windows there may be no console to say it in.
    open(launch, words).inspect_err(|why| {
        if cfg!(windows) {
            rfd::MessageDialog::new().set_title(tr!(words, "app-name")).set_description(why).show();
        }
    })
}

fn open(launch: Launch, words: Words) -> Result<(), String> {
    let files = &launch.options.files;
    let settings = launch.settings.settings();
    if !files.is_empty()
        && launch.profile.as_ref().is_ok_and(|profile| file_handoff::hand_over(profile, files))
    {
        return Ok(());
    }
    let appearance = settings.appearance;
    preflight::choose_renderer(appearance.renderer);
    preflight::check(words)?;
    if launch.options.port.is_some() {
        launch.bind().map_err(|error| words.launch_error(&error))?;
    }
    let [width, height] = settings.window.map(|side| f32::from(side.min(LONGEST_SIDE)));
    let zoom = Zoom { window: Size::new(width, height).max(SMALLEST), wanted: appearance.scale };
    let window = iced::window::Settings {
        size: zoom.room(),
        #[cfg(not(target_os = "macos"))]
        icon: icon(),
        min_size: Some(SMALLEST),
        exit_on_close_request: false,
        #[cfg(target_os = "linux")]
        platform_specific: iced::window::settings::PlatformSpecific {
            application_id: "qiyou".to_owned(),
            ..Default::default()
        },
        ..iced::window::Settings::default()
    };
    preflight::guarded(words, move |opened| {
        let boot = move || {
            opened();
            App::boot(launch.clone(), Ui { words, size: zoom.room(), appearance }, zoom)
        };
        iced::application(boot, App::update, App::view)
            .settings(theme::settings())
            .window(window)
            .title(App::title)
            .theme(App::theme)
            .style(App::style)
            .scale_factor(App::scale)
            .subscription(App::subscription)
            .run()
    })
}

/// On macOS it is the bundle's.
#[cfg(not(target_os = "macos"))]
fn icon() -> Option<iced::window::Icon> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(ICON)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    iced::window::icon::from_rgba(pixels, frame.width, frame.height).ok()
}
