//! Learn: the overview, and a page for each way to learn. Choosing an exercise leaves the screen.

mod books;
mod charts;
mod overview;
mod pages;

use iced::{
    Center, Element, Fill, Task,
    widget::{column, container, operation, row, space},
};

use crate::{
    client::Tally,
    computer::Level,
    gui::{
        Ui, focus,
        widget::{Icon, Look, button, choice, complaint, scroll, single_line, title},
    },
    learn::{Book, Challenge, Learner, Topic, Unit},
    plain::shortened,
    rules::Kind,
    store::{
        self, Fault,
        library::{Collection, CollectionId},
        progress::Day,
    },
    text::{Words, tr},
};

const ID: &str = "learn";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Page {
    #[default]
    Overview,
    Course,
    Path,
    Practice,
    Mistakes,
    Books,
    /// With the leaf of its exercises that is on show, from 0.
    Book(usize),
}

#[derive(Debug, Clone, Copy)]
pub enum Message {
    Game(Kind),
    Page(Page),
    Challenge(Challenge),
    Choose(Choice),
}

/// What only the window can do.
#[derive(Debug, Clone, Copy)]
pub enum Choice {
    Unit(Unit),
    Daily,
    Practice(Topic),
    Mistakes,
    Book(CollectionId),
    Exercise(usize),
    Import,
    Play(Level),
    StartAfresh,
}

/// What the window knows and the screen shows.
pub struct Setting<'a> {
    pub learner: &'a Learner,
    pub today: Day,
    pub tally: Tally,
    /// The player's games that have not been searched for mistakes.
    pub unsearched: usize,
    /// While they are: which is being searched, of how many, and how far all that has got.
    pub search: Option<(usize, usize, f32)>,
    pub collections: &'a [Collection],
    pub book: Option<&'a Book>,
    pub ui: Ui,
}

#[derive(Debug)]
pub struct Screen {
    kind: Kind,
    page: Page,
    challenge: Challenge,
}

impl Screen {
    pub fn new(kind: Kind) -> Self {
        Self { kind, page: Page::default(), challenge: Challenge::default() }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn page(&self) -> Page {
        self.page
    }

    pub fn challenge(&self) -> Challenge {
        self.challenge
    }

    /// The page that Back and Escape lead to.
    pub fn outer_page(&self) -> Page {
        if matches!(self.page, Page::Book(_)) { Page::Books } else { Page::Overview }
    }

    /// The leaf of a book that has this exercise.
    pub fn leaf_of(exercise: usize) -> Page {
        Page::Book(exercise / books::LEAF)
    }

    pub fn update<M: Send + 'static>(&mut self, message: Message) -> Task<M> {
        match message {
            Message::Game(kind) => self.kind = kind,
            Message::Challenge(challenge) => self.challenge = challenge,
            Message::Page(page) => {
                self.page = page;
                let to_top = operation::snap_to(ID, operation::RelativeOffset::START);
                return Task::batch([focus::clear(), to_top.chain(focus::reveal(pages::CURRENT))]);
            }
            Message::Choose(_) => {}
        }
        Task::none()
    }

    pub fn view<'a>(&self, setting: &Setting) -> Element<'a, Message> {
        let ui = setting.ui;
        let content = match (self.page, setting.book) {
            (Page::Overview, _) => overview::view(self.kind, setting),
            (Page::Course, _) => pages::course(self.kind, setting),
            (Page::Path, _) => pages::path(self.kind, setting),
            (Page::Practice, _) => pages::practice(self.kind, self.challenge, setting),
            (Page::Mistakes, _) => pages::mistakes(self.kind, setting),
            (Page::Book(leaf), Some(book)) => books::book(book, leaf, setting),
            (Page::Books | Page::Book(_), _) => books::list(setting),
        };
        let failure = setting.learner.failure().map(|error| failure(error, ui.words));
        // The scroll bar has a margin of its own, so that it covers no card's edge.
        let content = scroll(container(content).padding(iced::padding::right(12))).id(ID);
        let top =
            column![self.header(setting), failure].spacing(8).padding(iced::padding::right(12));
        column![top, content].spacing(if ui.is_short() { 8 } else { 16 }).into()
    }

    fn header<'a>(&self, setting: &Setting) -> Element<'a, Message> {
        let ui = setting.ui;
        let words = ui.words;
        let height = if ui.is_short() { 36 } else { 44 };
        let name = match (self.page, setting.book) {
            (Page::Overview, _) => tr!(words, "nav-learn"),
            (Page::Course, _) => tr!(words, "learn-course"),
            (Page::Path, _) => tr!(words, "learn-path"),
            (Page::Practice, _) => tr!(words, "learn-practice"),
            (Page::Mistakes, _) => tr!(words, "learn-mistakes"),
            (Page::Book(_), Some(book)) if !book.name.is_empty() => shortened(&book.name, 60),
            (Page::Books | Page::Book(_), _) => tr!(words, "learn-books"),
        };
        let name = single_line(title(name).size(if ui.is_short() { 22 } else { 26 }));
        let line = if self.page == Page::Overview {
            let games = Kind::ALL.map(|kind| {
                let option = choice(words.game(kind), kind == self.kind, Message::Game(kind));
                option.width(iced::Shrink).height(height).padding([0, 16]).into()
            });
            row![name].extend(games)
        } else {
            let back = button(Look::Plain, Some(Icon::Previous), tr!(words, "button-back"))
                .height(height)
                .padding(iced::padding::left(6).right(14))
                .on_press(Message::Page(self.outer_page()));
            row![back, space().width(4), name]
        };
        line.spacing(8).align_y(Center).into()
    }
}

fn failure<'a>(error: &store::Error, words: Words) -> Element<'a, Message> {
    let afresh = matches!(error, store::Error::File(_, Fault::Damaged)).then(|| {
        button(Look::Grave, None, tr!(words, "learn-afresh"))
            .on_press(Message::Choose(Choice::StartAfresh))
    });
    let text = tr!(words, "learn-unsaved", cause = words.store_error(error));
    row![container(complaint(text)).width(Fill), afresh].spacing(12).align_y(Center).into()
}
