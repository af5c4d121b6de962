//! A question that must be answered before going on.

use iced::{
    Color, Element, Fill,
    widget::{center, column, container, mouse_area, opaque, row},
};

use super::widget::{Look, body, button, card, inked, title};

pub const ID: &str = "dialog";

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
