//! Learning alone: Learn's pages, the exercise on the board, and the player's progress.
//!
//! The window makes this part when it is first needed, so that it costs the start nothing.

mod books;
mod search;
mod solving;

use fastrand::Rng;
use iced::{Element, Task};

use self::{
    books::Books,
    search::Search,
    solving::{Series, Solving},
};
use super::{alert::Alert, router::Screen};
use crate::{
    client::Command,
    computer::Computer,
    gui::{
        Ui,
        screen::{
            exercise,
            games::Source,
            learn::{self, Choice, Page},
        },
        sound::Cue,
    },
    learn::{EXERCISE_LIMIT, Exercise, Learner, Round, Unit, daily_puzzle, practice_puzzle, today},
    record::Record,
    rules::{Kind, Notation},
    runtime::Player,
    store::library::Filter,
    table::Side,
    text::tr,
};

#[derive(Debug, Clone)]
pub enum Message {
    Pages(learn::Message),
    Exercise(exercise::Message),
    Books(books::Message),
    Search(search::Message),
    /// By key: to the outer page; and on with what the page offers first.
    Back,
    Continue,
}

pub enum Action {
    None,
    Task(Task<Message>),
    Go(Screen),
    Command(Command),
    Review(Box<Record>),
    Import,
    Alert(Alert),
    Sound(Cue),
    /// In this order.
    Batch(Vec<Action>),
}

pub struct Learning {
    learner: Learner,
    pages: learn::Screen,
    /// It stays when the player leaves it, so that the count of its requests goes on.
    solving: Option<Solving>,
    /// Whether the sidebar leads back to that exercise.
    is_solving: bool,
    books: Books,
    search: Search,
    rng: Rng,
}

impl Learning {
    pub fn new(player: &Player, kind: Kind) -> Self {
        Self {
            learner: Learner::open(&player.lock.progress()),
            pages: learn::Screen::new(kind),
            solving: None,
            is_solving: false,
            books: Books::new(Source::lasting(player.lock.library())),
            search: Search::default(),
            rng: Rng::new(),
        }
    }

    /// From another screen, the sidebar leads back to where the player was; from Learn's own, to its overview.
    pub fn enter(&mut self, from: Screen, player: &Player) -> Action {
        let is_inside = matches!(from, Screen::Learn | Screen::Exercise);
        let is_retry = self.solving.as_ref().is_some_and(|now| matches!(now.series, Series::Retry));
        if self.is_solving && !is_inside && !is_retry {
            return Action::Go(Screen::Exercise);
        }
        self.learner.reload();
        self.show(if is_inside { Page::Overview } else { self.pages.page() }, player)
    }

    /// Nothing goes on out of sight.
    pub fn leave(&mut self) {
        self.search.stop();
        self.books.cancel();
    }

    pub fn retry(&mut self, exercise: Exercise) -> Action {
        self.solve(Series::Retry, Some(exercise))
    }

    pub fn open_book(&mut self, source: Source, filter: Filter) -> Action {
        Action::Task(self.books.open(source, filter).map(Message::Books))
    }

    pub fn update(&mut self, message: Message, player: &Player) -> Action {
        match message {
            Message::Pages(learn::Message::Choose(choice)) => self.on_choice(choice, player),
            Message::Pages(learn::Message::Page(page)) => self.show(page, player),
            Message::Pages(message) => Action::Task(self.pages.update(message)),
            Message::Back => self.show(self.pages.outer_page(), player),
            Message::Continue => match self.first_choice() {
                Some(choice) => self.on_choice(choice, player),
                None => Action::None,
            },
            Message::Exercise(message) => self.on_exercise(message, player),
            Message::Books(message) => self.on_books(message, player),
            Message::Search(message) => {
                self.search.update(message, &mut self.learner);
                Action::None
            }
        }
    }

    fn first_choice(&self) -> Option<Choice> {
        let progress = self.learner.progress();
        match self.pages.page() {
            Page::Overview => Unit::current(self.pages.kind(), progress).map(Choice::Unit),
            Page::Mistakes => Some(Choice::Mistakes),
            Page::Book(_) => self.books.book()?.current_page(progress).map(Choice::Exercise),
            Page::Course | Page::Path | Page::Practice | Page::Books => None,
        }
    }

    fn show(&mut self, page: Page, player: &Player) -> Action {
        self.is_solving = false;
        self.books.cancel();
        let turning = self.pages.update(learn::Message::Page(page));
        let filling = match page {
            Page::Books => self.books.list().map(Message::Books),
            Page::Mistakes => {
                let games = search::unsearched(self.pages.kind(), player, &self.learner);
                self.search.start(games).map(Message::Search)
            }
            _ => Task::none(),
        };
        Action::Batch(vec![
            Action::Go(Screen::Learn),
            Action::Task(Task::batch([turning, filling])),
        ])
    }

    fn on_choice(&mut self, choice: Choice, player: &Player) -> Action {
        let kind = self.pages.kind();
        match choice {
            Choice::Unit(unit) => self.begin(unit),
            Choice::Daily => {
                self.solve(Series::Daily, daily_puzzle(kind, today()).map(Exercise::of_puzzle))
            }
            Choice::Practice(topic) => self.go_on(Series::Practice(topic), player),
            Choice::Mistakes => self.go_on(Series::Mistakes(Vec::new()), player),
            Choice::Book(id) => {
                let filter = Filter { collection: Some(id), ..Filter::default() };
                self.open_book(self.books.library().clone(), filter)
            }
            Choice::Exercise(page) => Action::Task(self.books.turn_to(page).map(Message::Books)),
            Choice::Import => Action::Import,
            Choice::Play(level) => Action::Command(Command::PlayComputer {
                terms: kind.usual_setup().into(),
                computer: Computer::Level(level),
                side: Side::First,
            }),
            Choice::StartAfresh => {
                self.learner.start_afresh();
                Action::None
            }
        }
    }

    fn on_books(&mut self, message: books::Message, player: &Player) -> Action {
        match self.books.update(message) {
            books::Action::None => Action::None,
            books::Action::ShowBook => {
                let current =
                    self.books.book().and_then(|book| book.current_page(self.learner.progress()));
                self.show(learn::Screen::leaf_of(current.unwrap_or(0)), player)
            }
            books::Action::Solve(page, record) => {
                self.solve(Series::Book(page), Some(Exercise::of_page(*record)))
            }
            books::Action::TooLong => Action::Alert(Alert::warning(|words| {
                tr!(words, "learn-book-too-long", limit = EXERCISE_LIMIT)
            })),
            books::Action::Gone => {
                Action::Alert(Alert::warning(|words| tr!(words, "learn-book-gone")))
            }
            books::Action::Failed(error) => Action::Alert(Alert::store_error(error)),
        }
    }

    fn on_exercise(&mut self, message: exercise::Message, player: &Player) -> Action {
        let Some(solving) = &mut self.solving else { return Action::None };
        let could_save = self.learner.failure().is_none();
        let is_in_play = |position| player.client.is_in_play(position);
        let (action, cue) = solving.update(message, &mut self.learner, &is_in_play);
        let mut actions = Vec::from_iter(cue.map(Action::Sound));
        if let Some(error) = self.learner.failure().cloned()
            && could_save
        {
            actions.push(Action::Alert(Alert::store_error(error)));
        }
        actions.push(match action {
            exercise::Action::Task(task) => Action::Task(task.map(Message::Exercise)),
            exercise::Action::Study(record) => Action::Review(record),
            exercise::Action::Next => self.next(player),
            exercise::Action::Leave => self.end_series(player),
        });
        Action::Batch(actions)
    }

    fn begin(&mut self, unit: Unit) -> Action {
        let round = Round::new(unit, self.learner.progress());
        let exercise = round.exercise();
        self.solve(Series::Round(round), exercise)
    }

    fn next(&mut self, player: &Player) -> Action {
        let Some(solving) = &self.solving else { return Action::None };
        let pages = self.books.book().map_or(0, |book| book.page_count());
        match &solving.series {
            Series::Round(round) => match (round.advanced(), round.unit().next()) {
                (Some(round), _) => {
                    let exercise = round.exercise();
                    self.solve(Series::Round(round), exercise)
                }
                (None, Some(unit)) => self.begin(unit),
                (None, None) => self.end_series(player),
            },
            &Series::Practice(topic) => self.go_on(Series::Practice(topic), player),
            Series::Mistakes(seen) => {
                let mut seen = seen.clone();
                seen.extend(solving.screen.attempt().exercise().item());
                self.go_on(Series::Mistakes(seen), player)
            }
            &Series::Book(page) if page + 1 < pages => {
                self.on_choice(Choice::Exercise(page + 1), player)
            }
            Series::Book(_) | Series::Daily | Series::Retry => self.end_series(player),
        }
    }

    /// With the next exercise of a series that has no fixed list.
    fn go_on(&mut self, series: Series, player: &Player) -> Action {
        let kind = self.pages.kind();
        let exercise = match &series {
            &Series::Practice(topic) => {
                let progress = self.learner.progress();
                practice_puzzle(kind, topic, self.pages.challenge(), progress, &mut self.rng)
                    .map(Exercise::of_puzzle)
            }
            Series::Mistakes(seen) => {
                self.learner.next_due(kind, today(), seen, |key| player.client.is_in_play(key))
            }
            _ => None,
        };
        if exercise.is_none() {
            return self.show(self.pages.page(), player);
        }
        self.solve(series, exercise)
    }

    fn solve(&mut self, series: Series, exercise: Option<Exercise>) -> Action {
        let Some(exercise) = exercise else { return Action::None };
        self.solving =
            Some(Solving::new(series, exercise, &mut self.learner, self.solving.as_ref()));
        self.is_solving = true;
        Action::Go(Screen::Exercise)
    }

    fn end_series(&mut self, player: &Player) -> Action {
        match self.solving.as_ref().map(|solving| &solving.series) {
            Some(Series::Retry) => Action::Go(Screen::Review),
            Some(&Series::Book(page)) => self.show(learn::Screen::leaf_of(page), player),
            _ => self.show(self.pages.page(), player),
        }
    }

    pub fn view_pages<'a>(&self, player: &Player, ui: Ui) -> Element<'a, Message> {
        let kind = self.pages.kind();
        let setting = learn::Setting {
            learner: &self.learner,
            today: today(),
            tally: player.client.tally(kind),
            unsearched: search::unsearched(kind, player, &self.learner).len(),
            search: self.search.state(),
            collections: self.books.collections(),
            book: self.books.book(),
            ui,
        };
        self.pages.view(&setting).map(Message::Pages)
    }

    pub fn view_exercise<'a, M: 'a>(
        &'a self,
        notation: Notation,
        ui: Ui,
        banner: Option<Element<'a, M>>,
        wrap: fn(exercise::Message) -> M,
    ) -> Option<Element<'a, M>> {
        let solving = self.solving.as_ref()?;
        let heading = solving.heading(&self.learner, self.books.book(), ui.words);
        Some(solving.screen.view(&heading, notation, ui, banner, wrap))
    }

    #[cfg(test)]
    pub fn attempt(&self) -> Option<&crate::learn::Attempt> {
        Some(self.solving.as_ref()?.screen.attempt())
    }
}
