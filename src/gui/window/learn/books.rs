//! The exercise books: the library's collections, and the one that is open.

use iced::Task;

use crate::{
    gui::screen::games::Source,
    learn::Book,
    record::Record,
    store::{
        self,
        library::{Collection, Filter},
    },
};

#[derive(Debug, Clone)]
pub enum Message {
    Listed(Result<Vec<Collection>, store::Error>),
    /// These carry the number of their request. `None` for a book that is too long, and a page that is gone.
    Opened(u64, Source, Result<Option<Book>, store::Error>),
    Turned(u64, usize, Result<Option<Box<Record>>, store::Error>),
}

pub enum Action {
    None,
    ShowBook,
    Solve(usize, Box<Record>),
    TooLong,
    Gone,
    Failed(store::Error),
}

pub struct Books {
    library: Source,
    collections: Vec<Collection>,
    /// With its library, which is a temporary one for files that are only being looked into.
    open: Option<(Book, Source)>,
    request: u64,
}

impl Books {
    pub fn new(library: Source) -> Self {
        Self { library, collections: Vec::new(), open: None, request: 0 }
    }

    pub fn library(&self) -> &Source {
        &self.library
    }

    pub fn collections(&self) -> &[Collection] {
        &self.collections
    }

    pub fn book(&self) -> Option<&Book> {
        self.open.as_ref().map(|(book, _)| book)
    }

    pub fn list(&self) -> Task<Message> {
        let listing = self.library.run(|library| {
            let collections = library.collections()?;
            Ok(collections.chapters(None).filter(|book| book.games > 0).cloned().collect())
        });
        listing.map(Message::Listed)
    }

    pub fn open(&mut self, source: Source, filter: Filter) -> Task<Message> {
        self.cancel();
        let request = self.request;
        let reading = source.run(move |library| Book::read(library, &filter));
        reading.map(move |book| Message::Opened(request, source.clone(), book))
    }

    pub fn turn_to(&mut self, page: usize) -> Task<Message> {
        self.cancel();
        let request = self.request;
        let Some((book, source)) = &self.open else { return Task::none() };
        let Some(number) = book.number(page) else { return Task::none() };
        let reading = source.run(move |library| Ok(library.record(number)?.map(Box::new)));
        reading.map(move |record| Message::Turned(request, page, record))
    }

    /// What was asked for and has not come is dropped.
    pub fn cancel(&mut self) {
        self.request += 1;
    }

    pub fn update(&mut self, message: Message) -> Action {
        match message {
            Message::Opened(request, ..) | Message::Turned(request, ..)
                if request != self.request =>
            {
                Action::None
            }
            Message::Listed(Ok(collections)) => {
                self.collections = collections;
                Action::None
            }
            Message::Opened(_, source, Ok(Some(book))) => {
                self.open = Some((book, source));
                Action::ShowBook
            }
            Message::Opened(.., Ok(None)) => Action::TooLong,
            Message::Turned(_, page, Ok(Some(record))) => Action::Solve(page, record),
            Message::Turned(.., Ok(None)) => Action::Gone,
            Message::Listed(Err(error))
            | Message::Opened(.., Err(error))
            | Message::Turned(.., Err(error)) => Action::Failed(error),
        }
    }
}
