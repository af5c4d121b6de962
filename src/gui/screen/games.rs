//! The library: all games, the latest first, or the collections. It also shows what is in files that
//! are only being looked into.
//!
//! `update` is here, the page is laid out in `games/view.rs`, and its list in `games/rows.rs`.

mod filters;
mod importing;
mod listing;
pub mod organizing;
mod rows;
mod source;
mod view;

pub use listing::Scope;
pub use source::Source;

use iced::{Task, widget::operation};

use self::{
    filters::Filters,
    importing::Importing,
    listing::Listing,
    organizing::{Outcome, Purpose, Sheet},
};
use crate::{
    gui::focus,
    store::{
        self,
        library::{Change, Filter, Number, Place},
    },
    study::{self, Input, OwnGame},
    table::GameId,
};

const LIST: &str = "games";

#[derive(Debug, Clone)]
pub enum Message {
    Filter(filters::Message),
    Import(importing::Message),
    Show(Scope),
    Page(usize),
    Listed(u64, Result<Box<Listing>, store::Error>),
    /// Shows or hides the tools on each row.
    Organize,
    Ask(Purpose),
    Answer(organizing::Message),
    /// One step up or down, which needs no question.
    Shift(Change),
    Arranged(Outcome),
    Escape,
    SetAside,
    ShowPutAway(bool),
    Go(Destination),
}

/// Where the screen leads.
#[derive(Debug, Clone)]
pub enum Destination {
    /// A game, and the list that previous and next go through.
    Game(Place, Filter),
    Details(Number),
    Export(Filter),
    /// These games, as an exercise book.
    Solve(Filter),
    Open {
        is_import: bool,
    },
    Editor,
    Explorer,
    /// The review that was on show before.
    Review,
    /// An unfinished game that was put away.
    Table(GameId),
    /// From looking into files to the player's own library, with these to import.
    Library(Vec<Input>),
}

pub enum Action {
    Task(Task<Message>),
    Go(Destination),
    /// The library is new, and wants the player's own games again.
    Refresh,
}

#[derive(Debug)]
pub struct Games {
    source: Source,
    /// The files that are being looked into, if the source is temporary.
    browsed: Vec<Input>,
    scope: Scope,
    filters: Filters,
    request: u64,
    /// `None` until the first answer.
    listing: Option<Listing>,
    failure: Option<store::Error>,
    is_organizing: bool,
    /// From a change until the list shows it. A second one would act on rows that have moved.
    is_arranging: bool,
    sheet: Option<Sheet>,
    is_showing_put_away: bool,
    importing: Option<Importing>,
}

impl Games {
    pub fn new(source: Source) -> Self {
        Self {
            source,
            browsed: Vec::new(),
            scope: Scope::All,
            filters: Filters::default(),
            request: 0,
            listing: None,
            failure: None,
            is_organizing: false,
            is_arranging: false,
            sheet: None,
            is_showing_put_away: false,
            importing: None,
        }
    }

    /// Reads the files into a temporary library, and so leaves the player's own as it is.
    pub fn browse(inputs: Vec<Input>) -> Result<(Self, Task<Message>), store::Error> {
        let mut games = Self { browsed: inputs.clone(), ..Self::new(Source::temporary()?) };
        let task = games.import(inputs);
        Ok((games, task))
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    /// What the list is narrowed to.
    pub fn filter(&self) -> Filter {
        Filter { collection: self.scope.collection(), ..self.filters.filter() }
    }

    pub fn is_asking(&self) -> bool {
        self.sheet.is_some() || self.is_showing_put_away
    }

    /// Lists the same page again, once the library has these games.
    pub fn refresh(&mut self, own: Vec<OwnGame>) -> Task<Message> {
        self.list(self.listing.as_ref().map_or(0, |listing| listing.page), own)
    }

    /// Narrows the list to the games that the explorer has counted.
    pub fn show_only(&mut self, explored: Filter) {
        self.scope = explored.collection.map_or(Scope::All, Scope::Within);
        self.filters.narrow_to(Filter { collection: None, ..explored });
        self.listing = None;
    }

    pub fn import(&mut self, inputs: Vec<Input>) -> Task<Message> {
        Importing::take(&mut self.importing, inputs, &self.source).map(Message::Import)
    }

    pub fn stop_import(&mut self) {
        if let Some(importing) = &mut self.importing {
            importing.stop();
        }
    }

    fn list(&mut self, page: usize, own: Vec<OwnGame>) -> Task<Message> {
        self.request += 1;
        let request = self.request;
        let scope = self.scope;
        let filter = self.filters.filter();
        let listing = self.source.run(move |library| {
            let damaged = study::mirror(library, &own)?;
            Ok(Box::new(Listing { damaged, ..Listing::read(library, scope, &filter, page)? }))
        });
        listing.map(move |listing| Message::Listed(request, listing))
    }

    fn list_from_the_top(&mut self, page: usize) -> Task<Message> {
        let to_top = operation::snap_to(LIST, operation::RelativeOffset::START);
        Task::batch([self.list(page, Vec::new()), to_top])
    }

    pub fn update(&mut self, message: Message) -> Action {
        let mut task = Task::none();
        match message {
            Message::Go(destination) => {
                self.is_showing_put_away = false;
                return Action::Go(destination);
            }
            Message::ShowPutAway(is_shown) => {
                self.is_showing_put_away = is_shown;
                task = focus::clear();
            }
            Message::Filter(filters::Message::Unfold) => {
                self.filters.update(filters::Message::Unfold)
            }
            Message::Filter(message) => {
                self.filters.update(message);
                task = self.list_from_the_top(0);
            }
            Message::Show(scope) => {
                // What was not found in a collection is looked for among all games.
                let is_widened = scope == Scope::All && self.scope != Scope::All;
                if !is_widened {
                    self.filters = Filters::default();
                }
                self.scope = scope;
                task = Task::batch([focus::clear(), self.list_from_the_top(0)]);
            }
            Message::Page(page) => task = self.list_from_the_top(page),
            Message::Listed(request, listing) if request == self.request => {
                self.is_arranging = false;
                self.failure = listing.as_ref().err().cloned();
                self.listing = listing.ok().map(|listing| *listing);
                self.scope = self.listing.as_ref().map_or(self.scope, |listing| listing.scope);
            }
            Message::Listed(..) => {}
            Message::Import(message) => task = self.on_import(message),
            Message::Organize => self.is_organizing = !self.is_organizing,
            Message::Ask(purpose) => {
                if let Some(listing) = &self.listing {
                    let (sheet, focusing) = Sheet::open(purpose, listing);
                    self.sheet = Some(sheet);
                    task = focusing;
                }
            }
            Message::Answer(message) => task = self.on_answer(message),
            Message::Shift(_) if self.is_arranging => {}
            Message::Shift(change) => {
                self.is_arranging = true;
                let arranging = self.source.run(move |library| library.arrange(&change));
                task = Task::batch([focus::clear(), arranging.map(Message::Arranged)]);
            }
            Message::Arranged(outcome) => task = self.on_arranged(outcome),
            Message::Escape => {
                self.is_organizing &= self.is_asking();
                self.sheet = None;
                self.is_showing_put_away = false;
                task = focus::clear();
            }
            Message::SetAside => match store::set_aside(self.source.path()) {
                Ok(()) => return Action::Refresh,
                Err(error) => self.failure = Some(error),
            },
        }
        Action::Task(task)
    }

    fn on_answer(&mut self, message: organizing::Message) -> Task<Message> {
        let Some(sheet) = &mut self.sheet else { return Task::none() };
        let keeps = match message {
            organizing::Message::Agree => false,
            organizing::Message::AgreeAndKeep => true,
            organizing::Message::Cancel => {
                self.sheet = None;
                return focus::clear();
            }
            message => return sheet.edit(message),
        };
        if std::mem::replace(&mut self.is_arranging, true) {
            return Task::none();
        }
        self.source.run(sheet.work(keeps)).map(Message::Arranged)
    }

    fn on_arranged(&mut self, outcome: Outcome) -> Task<Message> {
        match (outcome, &mut self.sheet) {
            (Ok(Err(objection)), Some(sheet)) => sheet.object(objection),
            (Ok(_), _) => {
                self.sheet = None;
                return Task::batch([focus::clear(), self.refresh(Vec::new())]);
            }
            (Err(error), _) => {
                self.sheet = None;
                self.failure = Some(error);
            }
        }
        self.is_arranging = false;
        Task::none()
    }

    fn on_import(&mut self, message: importing::Message) -> Task<Message> {
        let Some(importing) = &mut self.importing else { return Task::none() };
        if matches!(message, importing::Message::Dismiss) {
            self.importing = None;
            return Task::none();
        }
        let was_running = importing.is_running();
        let task = importing.update(message, &self.source).map(Message::Import);
        if !was_running || importing.is_running() {
            return task;
        }
        self.filters = Filters::default();
        self.is_organizing = false;
        self.scope = match importing.destination() {
            study::Destination::Book(id) => Scope::Within(id),
            study::Destination::Books => Scope::Collections,
            study::Destination::Loose | study::Destination::Nowhere => Scope::All,
        };
        if self.source.is_temporary() {
            self.importing.take_if(|importing| importing.went_well());
        } else if self.scope == Scope::All {
            // What came in may be old or undated, and so far down the list.
            self.filters = importing.added().map(Filters::among).unwrap_or_default();
        }
        self.list_from_the_top(0)
    }
}
