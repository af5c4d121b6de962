//! The keys that work without a control having the focus.

use iced::keyboard::{Key, Modifiers, key::Named};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shortcut {
    Escape,
    Back,
    Forward,
    First,
    Last,
    Up,
    Down,
    Copy,
    Paste,
    Open,
    Save,
}

impl Shortcut {
    pub fn of(key: Key<&str>, modifiers: Modifiers) -> Option<Self> {
        Some(match (key, modifiers.command()) {
            (Key::Named(Named::Escape), _) => Self::Escape,
            (Key::Named(Named::ArrowLeft), _) => Self::Back,
            (Key::Named(Named::ArrowRight), _) => Self::Forward,
            (Key::Named(Named::ArrowUp), _) => Self::Up,
            (Key::Named(Named::ArrowDown), _) => Self::Down,
            (Key::Named(Named::Home), _) => Self::First,
            (Key::Named(Named::End), _) => Self::Last,
            (Key::Character("c"), true) => Self::Copy,
            (Key::Character("v"), true) => Self::Paste,
            (Key::Character("o"), true) => Self::Open,
            (Key::Character("s"), true) => Self::Save,
            _ => return None,
        })
    }

    /// Whether a text field, having the focus, keeps it for itself.
    pub fn is_for_fields_too(self) -> bool {
        !matches!(self, Self::Escape | Self::Open | Self::Save)
    }
}
