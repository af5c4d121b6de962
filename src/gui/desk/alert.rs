//! Messages that stay on screen until the player has read them.

use std::collections::VecDeque;

use crate::text::Words;

const LIMIT: usize = 4;

/// Put into words only when shown, so that it follows a change of language.
pub struct Alert {
    pub is_warning: bool,
    pub words: Box<dyn Fn(Words) -> String>,
}

#[derive(Default)]
pub struct Alerts(VecDeque<Alert>);

impl Alerts {
    pub fn warn(&mut self, words: impl Fn(Words) -> String + 'static) {
        self.0.truncate(LIMIT - 1);
        self.0.push_front(Alert { is_warning: true, words: Box::new(words) });
    }

    /// Mere news replaces older news, and never hides a warning.
    pub fn inform(&mut self, words: impl Fn(Words) -> String + 'static) {
        self.0.retain(|alert| alert.is_warning);
        self.0.push_back(Alert { is_warning: false, words: Box::new(words) });
    }

    pub fn current(&self) -> Option<&Alert> {
        self.0.front()
    }

    pub fn dismiss(&mut self) {
        self.0.pop_front();
    }

    /// The player has moved on, and what was on show is behind them.
    pub fn clear_passing(&mut self) {
        self.dismiss();
        self.0.retain(|alert| alert.is_warning);
    }
}
