//! A collection as an exercise book.

use super::{exercise::fingerprint, item::Item, progress::Progress};
use crate::store::{
    self, Library,
    library::{Filter, Number},
};

/// Opening a book reads all of it, to learn what has been solved.
pub const EXERCISE_LIMIT: usize = 10_000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Book {
    pub name: String,
    /// Each record's number in its library, and its fingerprint.
    pages: Vec<(Number, u64)>,
    /// Each chapter's first page, and its name.
    chapters: Vec<(usize, String)>,
}

impl Book {
    /// The records that fit, in their order. `None` if there are more than [`EXERCISE_LIMIT`].
    pub fn read(library: &Library, filter: &Filter) -> Result<Option<Self>, store::Error> {
        let found = library.list(filter, 0..EXERCISE_LIMIT)?;
        if found.count > EXERCISE_LIMIT {
            return Ok(None);
        }
        let collections = library.collections()?;
        let name_of = |id: Option<_>| {
            id.and_then(|id| collections.get(id))
                .map(|found| found.name.clone())
                .unwrap_or_default()
        };
        let mut book =
            Self { name: name_of(filter.collection), pages: Vec::new(), chapters: Vec::new() };
        let mut chapter = filter.collection;
        for place in found.places {
            let Some(record) = library.record(place.number)? else { continue };
            if place.collection != chapter {
                chapter = place.collection;
                book.chapters.push((book.pages.len(), name_of(chapter)));
            }
            book.pages.push((place.number, fingerprint(&record)));
        }
        Ok(Some(book))
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn number(&self, page: usize) -> Option<Number> {
        Some(self.pages.get(page)?.0)
    }

    pub fn chapter(&self, page: usize) -> Option<&str> {
        let begun = self.chapters.partition_point(|&(first, _)| first <= page);
        Some(&self.chapters[begun.checked_sub(1)?].1)
    }

    pub fn stars(&self, page: usize, progress: &Progress) -> Option<u8> {
        progress.stars(&Item::page(self.pages.get(page)?.1))
    }

    pub fn solved_count(&self, progress: &Progress) -> usize {
        self.pages.iter().filter(|&&(_, page)| progress.is_solved(&Item::page(page))).count()
    }

    /// The first that is not solved.
    pub fn current_page(&self, progress: &Progress) -> Option<usize> {
        self.pages.iter().position(|&(_, page)| !progress.is_solved(&Item::page(page)))
    }
}
