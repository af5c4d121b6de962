//! A question that must be answered before going on, and keyboard focus around it.

use iced::{
    Color, Element, Fill, Task,
    advanced::widget::{
        operate,
        operation::{focusable, scope},
    },
    widget::{center, column, container, mouse_area, opaque, operation, row},
};

use super::widget::{Look, body, button, card, inked, title};

const ID: &str = "dialog";

pub struct Question<M> {
    pub title: String,
    pub text: String,
    pub yes: (String, M),
    /// Also the answer of a click outside.
    pub no: (String, M),
}

impl<M: Clone> Question<M> {
    pub fn view<'a>(self) -> Element<'a, M>
    where
        M: 'a,
    {
        let buttons = row![
            button(Look::Filled, None, self.no.0).width(Fill).on_press(self.no.1.clone()),
            button(Look::Grave, None, self.yes.0).width(Fill).on_press(self.yes.1),
        ];
        let words =
            column![title(self.title).size(22), inked(body(self.text), |palette| palette.muted)];
        let sheet = card(column![words.spacing(8), buttons.spacing(12)].spacing(24))
            .padding(24)
            .width(420)
            .id(ID);
        let veil =
            center(opaque(sheet)).style(|_| container::background(Color::BLACK.scale_alpha(0.45)));
        opaque(mouse_area(veil).on_press(self.no.1))
    }
}

/// While a dialog is open, Tab stays inside it.
pub fn move_focus<M: Send + 'static>(backwards: bool, is_modal: bool) -> Task<M> {
    match (is_modal, backwards) {
        (false, false) => operation::focus_next(),
        (false, true) => operation::focus_previous(),
        (true, false) => operate(scope(ID.into(), focusable::focus_next())),
        (true, true) => operate(scope(ID.into(), focusable::focus_previous())),
    }
}

/// Else the focus would pass to whatever control comes to stand in the same place.
pub fn clear_focus<M: Send + 'static>() -> Task<M> {
    operate(focusable::unfocus())
}
