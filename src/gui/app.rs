//! The root of the Elm app: the startup screen until a profile is open, and the window after.

use std::{
    hash::{Hash, Hasher},
    path::PathBuf,
    sync::{Arc, Mutex},
};

use iced::{
    Element, Event, Size, Subscription, Task, Theme, event, futures::stream, system, theme::Mode,
};

use super::{
    Ui,
    edit_menu::edit_menu,
    focus,
    keys::Shortcut,
    listener::{Observed, listener},
    screen::startup::{self, Startup},
    sound::Speaker,
    theme,
    window::{self, Window},
    zoom::Zoom,
};
use crate::{
    runtime::{self, Events, Launch, LaunchError, file_handoff::FileHandoff},
    store::{self, ProfileLock, settings},
    text::tr,
};

#[derive(Debug, Clone)]
pub enum Message {
    /// What the port has received and decoded, and other news from the runtime.
    Net(runtime::Event),
    Window(window::Message),
    Startup(startup::Message),
    Key(Shortcut),
    /// From another copy, which then ends.
    Handed(Vec<PathBuf>),
    /// As the system measures it.
    Resized(Size),
    Focused(bool),
    SystemTheme(Mode),
    Close,
    /// The system wants us gone, and no question is asked.
    Interrupted,
}

pub struct App {
    launch: Launch,
    ui: Ui,
    zoom: Zoom,
    is_system_dark: bool,
    stage: Stage,
}

enum Stage {
    Startup(Startup),
    Running(Box<Window>, Inbox),
}

impl Stage {
    fn start(&mut self) -> Task<Message> {
        match self {
            Self::Startup(_) => Task::none(),
            Self::Running(window, _) => window.start().map(Message::Window),
        }
    }

    /// Hands the window what is meant for it. Without one, there is nothing to do but close.
    fn forward(&mut self, message: Message) -> Task<Message> {
        let Self::Running(window, _) = self else {
            let is_closing = matches!(message, Message::Close | Message::Interrupted);
            return if is_closing { iced::exit() } else { Task::none() };
        };
        let task = match message {
            Message::Net(event) => window.handle_event(event),
            Message::Window(message) => window.update(message),
            Message::Key(key) => window.update(window::Message::Key(key)),
            Message::Focused(is_focused) => window.set_focus(is_focused),
            Message::Handed(files) => {
                let raising = iced::window::latest().and_then(|id| {
                    iced::window::minimize(id, false).chain(iced::window::gain_focus(id))
                });
                Task::batch([window.open(files), raising])
            }
            Message::Close => window.close(),
            Message::Interrupted => {
                window.quit();
                Task::none()
            }
            Message::Startup(_) | Message::Resized(_) | Message::SystemTheme(_) => Task::none(),
        };
        task.map(Message::Window)
    }
}

/// The runtime's events, held until the subscription takes them.
#[derive(Clone)]
struct Inbox(Arc<Mutex<Option<Events>>>);

impl Hash for Inbox {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self(events) = self;
        Arc::as_ptr(events).hash(state);
    }
}

impl App {
    pub fn boot(launch: Launch, ui: Ui, zoom: Zoom) -> (Self, Task<Message>) {
        let mut stage = lock_profile(&launch, ui);
        let tasks = [
            stage.start(),
            zoom.keep_on_screen(),
            system::theme().map(Message::SystemTheme),
            Task::perform(runtime::interrupted(), |()| Message::Interrupted),
        ];
        (Self { launch, ui, zoom, is_system_dark: false, stage }, Task::batch(tasks))
    }

    pub fn update(&mut self, message: Message) -> Task<Message> {
        let task = self.handle_message(message);
        let wanted = self.appearance().scale;
        let resizing =
            if wanted == self.zoom.wanted { Task::none() } else { self.zoom.change(wanted) };
        self.ui.size = self.zoom.room();
        if let Stage::Running(window, _) = &mut self.stage {
            window.fit(self.zoom);
        }
        Task::batch([task, resizing])
    }

    fn handle_message(&mut self, message: Message) -> Task<Message> {
        match message {
            Message::Net(runtime::Event::Stopped) => return iced::exit(),
            Message::Key(Shortcut::Tab { backwards }) => {
                let is_modal =
                    matches!(&self.stage, Stage::Running(window, _) if window.has_dialog());
                return focus::step(backwards, is_modal);
            }
            Message::Resized(size) => {
                // A minimised window reports no size at all on some systems.
                if size.width >= 1.0 {
                    self.zoom.window = size;
                }
            }
            Message::SystemTheme(mode) => self.is_system_dark = mode == Mode::Dark,
            Message::Startup(message) => return self.on_startup(message),
            message => return self.stage.forward(message),
        }
        Task::none()
    }

    fn on_startup(&mut self, message: startup::Message) -> Task<Message> {
        let Stage::Startup(startup) = &mut self.stage else { return Task::none() };
        self.stage = match message {
            startup::Message::Close => return iced::exit(),
            startup::Message::SetAside => match startup.damaged_file().map(store::set_aside) {
                Some(Err(error)) => Stage::Startup(Startup::Failed(LaunchError::Store(error))),
                Some(Ok(())) | None => lock_profile(&self.launch, self.ui),
            },
            startup::Message::Proceed => match startup.take_lock() {
                Some(lock) => start_session(&self.launch, lock, self.ui),
                None => {
                    self.launch = Launch::read(self.launch.options.clone());
                    lock_profile(&self.launch, self.ui)
                }
            },
        };
        self.stage.start()
    }

    pub fn view(&self) -> Element<'_, Message> {
        let screen = match &self.stage {
            Stage::Startup(startup) => startup.view(self.ui).map(Message::Startup),
            Stage::Running(window, _) => window.view().map(Message::Window),
        };
        let scale = self.scale();
        let screen = listener(screen, move |observed| match observed {
            Observed::Key(key) => Message::Key(key),
            Observed::Resized(size) => Message::Resized(Size::new(
                (size.width * scale).round(),
                (size.height * scale).round(),
            )),
        });
        let words = match &self.stage {
            Stage::Startup(_) => self.ui.words,
            Stage::Running(window, _) => window.words(),
        };
        edit_menu(screen, words)
    }

    pub fn title(&self) -> String {
        match &self.stage {
            Stage::Startup(startup) => {
                format!("{} – {}", startup.title(self.ui), tr!(self.ui.words, "app-name"))
            }
            Stage::Running(window, _) => window.title(),
        }
    }

    fn appearance(&self) -> settings::Appearance {
        if let Stage::Running(window, _) = &self.stage {
            window.appearance()
        } else {
            self.ui.appearance
        }
    }

    pub fn theme(&self) -> Theme {
        let chosen = self.appearance();
        theme::theme(
            chosen.theme.map_or(self.is_system_dark, |theme| theme == settings::Theme::Dark),
            chosen,
        )
    }

    /// The software renderer repaints a new screen as many overlapping patches, but all at once for
    /// a new background. So the screens with a board get one that differs by less than a shade.
    pub fn style(&self, theme: &Theme) -> iced::theme::Style {
        let mut style = iced::theme::Base::base(theme);
        if matches!(&self.stage, Stage::Running(window, _) if window.shows_board()) {
            style.background_color.r = style.background_color.r.next_down();
        }
        style
    }

    pub fn scale(&self) -> f32 {
        self.zoom.factor()
    }

    pub fn subscription(&self) -> Subscription<Message> {
        let mut all =
            vec![event::listen_with(on_event), system::theme_changes().map(Message::SystemTheme)];
        if let Stage::Running(window, inbox) = &self.stage {
            all.push(Subscription::run_with(inbox.clone(), receive).map(Message::Net));
            all.push(window.subscription().map(Message::Window));
            all.push(Subscription::run_with(window.folder().to_owned(), |folder| {
                receive_files(folder.clone())
            }));
        }
        Subscription::batch(all)
    }
}

/// A second copy is asked first, so that nobody becomes another player unawares.
fn lock_profile(launch: &Launch, ui: Ui) -> Stage {
    match launch.lock() {
        Ok(lock) if lock.number == 1 => start_session(launch, lock, ui),
        Ok(lock) => Stage::Startup(Startup::AlreadyOpen(launch.name(&lock), Some(lock))),
        Err(error) => Stage::Startup(Startup::Failed(error)),
    }
}

fn start_session(launch: &Launch, lock: ProfileLock, ui: Ui) -> Stage {
    match launch.bind().and_then(|socket| launch.start(lock, Some(socket))) {
        Ok((player, events)) => {
            let mut window = Window::new(launch, player, Speaker::plugged_in(), ui);
            window.stop_at_exit();
            Stage::Running(Box::new(window), Inbox(Arc::new(Mutex::new(Some(events)))))
        }
        Err(error) => Stage::Startup(Startup::Failed(error)),
    }
}

fn receive(Inbox(events): &Inbox) -> impl stream::Stream<Item = runtime::Event> + use<> {
    let events = events.lock().ok().and_then(|mut events| events.take());
    stream::unfold(events, |mut events| async { Some((events.as_mut()?.recv().await?, events)) })
}

fn receive_files(folder: PathBuf) -> impl stream::Stream<Item = Message> {
    stream::unfold(None, move |handoff| {
        let folder = folder.clone();
        async {
            let handoff = match handoff {
                Some(handoff) => handoff,
                None => FileHandoff::install(folder).await.ok()?,
            };
            Some((Message::Handed(handoff.answer().await.ok()?), Some(handoff)))
        }
    })
}

fn on_event(event: Event, _: event::Status, _: iced::window::Id) -> Option<Message> {
    match event {
        Event::Window(iced::window::Event::CloseRequested) => Some(Message::Close),
        Event::Window(iced::window::Event::Focused) => Some(Message::Focused(true)),
        Event::Window(iced::window::Event::Unfocused) => Some(Message::Focused(false)),
        Event::Window(iced::window::Event::FileDropped(file)) => {
            Some(Message::Window(window::Message::file_dropped(file)))
        }
        _ => None,
    }
}
