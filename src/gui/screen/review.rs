//! Going over a record: its moves and comments, an engine, the library's openings, and the report.

mod analysis;
mod explorer;
mod export;
mod gauge;
mod moves;
mod report;
mod view;

pub use view::Setting;

use std::{
    borrow::Cow,
    path::PathBuf,
    time::{Duration, Instant},
};

use iced::{Task, clipboard, mouse::ScrollDelta, widget::text_editor};

use self::{analysis::Analysis, explorer::Explorer, export::Export, report::Reporter};
use crate::{
    computer::Outside,
    gui::{
        board::{self, Board},
        entry::{self, Entry},
        focus, job,
        keys::Shortcut,
    },
    record::{Format, Index, Key, Record},
    rules::{self, Colour, Game, Notation, Setup, Verdict},
    store::{
        self,
        library::{Number, Prepared},
        settings::Appearance,
    },
    study::{Rejection, Review},
    table::{Conclusion, Refusal},
};

/// A touchpad's pixels for one move.
const NOTCH: f32 = 60.0;
const ECHO: Duration = Duration::from_millis(3);

#[derive(Debug, Clone)]
pub enum Message {
    Board(board::Message),
    Entry(entry::Message),
    Key(Shortcut),
    Wheel(ScrollDelta),
    Flip,
    Tab(Tab),
    /// To this many moves of the line on show, or of the main line; or to any move.
    Go(usize),
    GoOnMainLine(usize),
    Choose(Index),
    /// Adds the better line for the slip at this ply of the main line.
    ShowBetter(usize),
    TryAgain(usize),
    Promote,
    AskToRemove,
    Remove,
    Comment,
    Edit(text_editor::Action),
    Analysis(analysis::Message),
    Explored(Key, explorer::Found),
    Report(report::Message),
    Export,
    Exporting(export::Message),
    Saved(u64, Result<Number, store::Error>),
    PlayOn,
    SetUp,
    ShowGames,
}

pub enum Action {
    Task(Task<Message>),
    PlayOn(Setup),
    /// Against the computer, with this colour.
    TryAgain(Setup, Colour),
    SetUp(Box<Game>),
    ShowGames(Key),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Engine,
    Openings,
    /// Only where it has no card of its own.
    Report,
}

/// A record, and what else is known of it.
#[derive(Debug, Clone)]
pub struct Subject {
    pub record: Record,
    /// Its place in the library.
    pub number: Option<Number>,
    pub own_colour: Option<Colour>,
    pub ending: Option<Conclusion>,
    /// With `Report`, one is made at once.
    pub tab: Tab,
}

impl From<Record> for Subject {
    fn from(record: Record) -> Self {
        Self { record, number: None, own_colour: None, ending: None, tab: Tab::Engine }
    }
}

/// The answer to the player's last try, until the next.
#[derive(Debug, Clone)]
enum Reply {
    Refused(Refusal),
    Rejected(Rejection),
    /// No game can start from the position.
    Over,
    Unsaved(store::Error),
    Saved,
    Copied,
}

pub struct Screen {
    review: Review,
    library: PathBuf,
    number: Option<Number>,
    /// The result that is stored there.
    result: Option<Verdict>,
    /// The revision that was opened, or last saved.
    kept: u64,
    is_saving: bool,
    own_colour: Option<Colour>,
    ending: Option<Conclusion>,
    is_flipped: bool,
    tab: Tab,
    analysis: Analysis,
    explorer: Explorer,
    reporter: Reporter,
    export: Option<Export>,
    comment: Option<text_editor::Content>,
    entry: Entry,
    is_asking_to_remove: bool,
    reply: Option<Reply>,
    scrolled: f32,
    notched: Option<Instant>,
}

impl Screen {
    pub fn new(subject: Subject, library: PathBuf) -> (Self, Task<Message>) {
        let Subject { record, number, own_colour, ending, tab } = subject;
        let mut reporter = Reporter::default();
        let task = (tab == Tab::Report).then(|| reporter.start(&record).map(Message::Report));
        let review = Review::new(record);
        let screen = Self {
            is_flipped: review.game().grid().is_none() && own_colour == Some(Colour::Second),
            result: review.record().result,
            review,
            library,
            number,
            kept: 0,
            is_saving: false,
            own_colour,
            ending,
            tab,
            analysis: Analysis::default(),
            explorer: Explorer::default(),
            reporter,
            export: None,
            comment: None,
            entry: Entry::default(),
            is_asking_to_remove: false,
            reply: None,
            scrolled: 0.0,
            notched: None,
        };
        (screen, task.unwrap_or_else(Task::none))
    }

    /// Goes on with the engine that the last review used.
    pub fn after(self, earlier: Option<Self>) -> Self {
        Self { analysis: earlier.map_or(self.analysis, |it| it.analysis), ..self }
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.review.revision() != self.kept
    }

    pub fn is_asking(&self) -> bool {
        self.is_asking_to_remove || self.export.is_some()
    }

    /// Keeps the engine and the explorer on the position on show. Out of sight, both rest.
    pub fn tend(&mut self, is_shown: bool, may_think: bool, engines: &[Outside]) -> Task<Message> {
        if !may_think {
            self.reporter.cancel();
        }
        let game = Some(self.review.game()).filter(|_| is_shown);
        let thinking =
            self.analysis.tend(game.filter(|_| may_think && !self.reporter.is_working()), engines);
        let exploring =
            self.explorer.tend(game.filter(|_| self.tab == Tab::Openings), &self.library);
        Task::batch([thinking.map(Message::Analysis), exploring])
    }

    pub fn update(
        &mut self,
        message: Message,
        notation: Notation,
        appearance: Appearance,
    ) -> Action {
        let task = match message {
            Message::Analysis(message) => return self.analysis.update(message),
            Message::Explored(key, found) => return self.explorer.hear(key, found),
            Message::Report(message) => return self.reporter.update(message, self.review.record()),
            Message::Exporting(message) => {
                let board = self.board(notation, appearance);
                let Some(export) = &mut self.export else { return Action::Task(Task::none()) };
                export
                    .update(message, self.review.record(), board, appearance)
                    .map(Message::Exporting)
            }
            Message::Key(key @ (Shortcut::Enter | Shortcut::Type(_))) => {
                return self.on_entry(entry::Message::Key(key));
            }
            Message::Entry(message) => return self.on_entry(message),
            Message::Saved(revision, saved) => {
                self.is_saving = false;
                saved
                    .iter()
                    .for_each(|&number| (self.number, self.kept) = (Some(number), revision));
                self.reply = Some(saved.map_or_else(Reply::Unsaved, |_| Reply::Saved));
                Task::none()
            }

            Message::Board(board::Message::Pointed(_)) => Task::none(),
            Message::Edit(action) => {
                if let Some(content) = &mut self.comment {
                    content.perform(action);
                    self.review.set_comment(&content.text());
                }
                Task::none()
            }
            message => return self.obey(message),
        };
        Action::Task(task)
    }

    /// What the player asks for ends whatever they were in the middle of.
    fn obey(&mut self, message: Message) -> Action {
        let was_commenting = self.comment.take().is_some();
        (self.reply, self.is_asking_to_remove, self.export) = (None, false, None);
        self.entry.close();
        let review = &mut self.review;
        let ply = review.ply();
        match message {
            Message::Board(board::Message::Play(action)) => {
                self.reply = review.play(action).err().map(Reply::Rejected)
            }
            Message::Board(board::Message::Refused(refusal)) => {
                self.reply = Some(Reply::Refused(refusal))
            }
            Message::Key(Shortcut::Back) => review.go(ply.saturating_sub(1)),
            Message::Key(Shortcut::Forward) => review.go(ply + 1),
            Message::Key(Shortcut::First) => review.go(0),
            Message::Key(Shortcut::Last) => review.go(usize::MAX),
            Message::Key(key @ (Shortcut::Up | Shortcut::Down)) => {
                review.switch(key == Shortcut::Up)
            }
            Message::Key(Shortcut::Save) => return Action::Task(self.save()),
            Message::Key(Shortcut::Copy) => {
                self.reply = Some(Reply::Copied);
                let text = review.record().write(Format::suited_to(review.game().kind())[0]);
                return Action::Task(clipboard::write(text.map(|it| it.0).unwrap_or_default()));
            }
            Message::Wheel(delta) => {
                // Some X servers report each notch twice, at the same moment.
                let is_echo =
                    self.notched.replace(Instant::now()).is_some_and(|it| it.elapsed() < ECHO);
                self.scrolled -= match delta {
                    ScrollDelta::Lines { y, .. } if is_echo && y.abs() >= 1.0 => 0.0,
                    ScrollDelta::Lines { y, .. } => y.clamp(-1.0, 1.0),
                    ScrollDelta::Pixels { y, .. } => y / NOTCH,
                };
                review.go(ply.saturating_add_signed(self.scrolled as isize));
                self.scrolled = self.scrolled.fract();
            }
            Message::Flip => self.is_flipped = !self.is_flipped,
            Message::Tab(tab) => self.tab = tab,
            // A move that was clicked is in sight already, and must stay under the pointer.
            Message::Go(ply) => {
                review.go(ply);
                return Action::Task(Task::none());
            }
            Message::GoOnMainLine(ply) => review.go_on_main_line(ply),
            Message::Choose(index) => review.go_to(index),
            Message::ShowBetter(ply) => {
                review.go_on_main_line(ply - 1);
                let better = self.reporter.about(review.record()).and_then(|it| it.slip_at(ply));
                let moves = better.iter().flat_map(|it| &it.better.moves).take(moves::BETTER_SHOWN);
                let _ = moves.map(|it| it.action).try_for_each(|it| review.play(it));
                review.go(ply);
            }
            Message::TryAgain(ply) => {
                review.go_on_main_line(ply - 1);
                let colour = review.game().to_move();
                return self.play_on(|setup| Action::TryAgain(setup, colour));
            }
            Message::Promote => review.promote(),
            Message::AskToRemove
                if review.removable() > 1
                    || !review.record().comment(review.index()).is_empty() =>
            {
                self.is_asking_to_remove = true;
                return Action::Task(focus::clear());
            }
            Message::AskToRemove | Message::Remove => review.remove(),
            Message::Comment if !was_commenting => {
                let mut content =
                    text_editor::Content::with_text(review.record().comment(review.index()));
                content.perform(text_editor::Action::Move(text_editor::Motion::DocumentEnd));
                self.comment = Some(content);
                return Action::Task(focus::go_to(moves::COMMENT).chain(moves::reveal()));
            }
            Message::Export => {
                self.export = Some(Export::new(review.record()));
                return Action::Task(focus::clear());
            }
            Message::PlayOn => return self.play_on(Action::PlayOn),
            Message::SetUp => return Action::SetUp(review.game().clone().into()),
            Message::ShowGames => return Action::ShowGames(Key::of(review.game())),
            _ => return Action::Task(Task::none()),
        }
        Action::Task(moves::reveal())
    }

    fn play_on(&mut self, action: impl FnOnce(Setup) -> Action) -> Action {
        Setup::playing_on(self.review.game()).map(action).unwrap_or_else(|_| {
            self.reply = Some(Reply::Over);
            Action::Task(Task::none())
        })
    }

    fn can_save(&self) -> bool {
        !self.is_saving && (self.number.is_none() || self.has_unsaved_changes())
    }

    fn save(&mut self) -> Task<Message> {
        if !self.can_save() {
            return Task::none();
        }
        self.is_saving = true;
        let (record, revision) = (self.review.record().clone(), self.review.revision());
        // Another main line makes a finished game another game, which must not take its place.
        if std::mem::replace(&mut self.result, record.result) != record.result {
            self.number = None;
        }
        let number = self.number;
        let saving =
            job::in_library(&self.library, move |it| it.save(number, &Prepared::new(&record)));
        saving.map(move |saved| Message::Saved(revision, saved))
    }

    fn on_entry(&mut self, message: entry::Message) -> Action {
        self.reply = None;
        match self.entry.update(message, self.review.game()) {
            entry::Action::Task(task) => Action::Task(task),
            entry::Action::Done(done) => self.obey(Message::Board(done)),
        }
    }

    fn board(&self, notation: Notation, appearance: Appearance) -> Board<'static> {
        let (game, row) = (self.review.game(), self.review.row());
        let slip =
            self.reporter.about(self.review.record()).and_then(|it| it.slip_at(self.review.ply()));
        let badge =
            row.filter(|it| it.is_main).and_then(|it| it.played.action.destination()).zip(slip);
        let moves = self.review.rows()[..self.review.ply()].iter().map(|it| &it.played);
        Board {
            hint: self.analysis.best(),
            badge: badge.map(|(point, slip)| (point, report::sign(slip.grade))),
            barred: game.grid().and(game.outcome()).map(|_| rules::Refusal::GameOver.into()),
            ..Board::new(Cow::Owned(game.clone()), moves, self.is_flipped, notation, appearance)
        }
    }
}
