//! The foot of the form: the address and Invite; or Start; or how an invitation is going.

use iced::{
    Center, Element, Fill,
    widget::{column, row, space},
};

use super::{ADDRESS, Home, Message, computer, outgoing};
use crate::{
    client::Client,
    computer::Outside,
    gui::{
        Ui,
        widget::{Control, Look, body, button, caption, complaint, field, heading},
    },
    store::settings::Opponent,
    text::tr,
};

pub fn view<'a>(
    home: &'a Home,
    engines: &[Outside],
    client: &Client,
    ui: Ui,
) -> Element<'a, Message> {
    let words = ui.words;
    if let Some(invitation) = client.outgoing().find(|invitation| !invitation.waits) {
        return outgoing::calling(&invitation, words);
    }
    let height = if ui.is_short() { 44.0 } else { 52.0 };
    let start = Control::new(Look::Filled, heading(tr!(words, "home-start")))
        .on_press_if(home.is_ready(), Message::Start)
        .width(if ui.has_one_column() { 120 } else { 168 })
        .height(height);
    match home.form.opponent {
        Opponent::Friend => address(home, height, ui),
        Opponent::SameScreen => {
            let text = body(tr!(words, "home-same-screen-text")).width(Fill);
            row![text, start].spacing(16).align_y(Center).into()
        }
        Opponent::Computer => {
            let [label, levels] = computer::strength(&home.form, engines, client, words);
            let line = row![column![label].width(Fill), start].spacing(16).align_y(Center);
            column![levels, line].spacing(8).into()
        }
    }
}

fn address(home: &Home, height: f32, ui: Ui) -> Element<'_, Message> {
    let words = ui.words;
    let typed = &home.form.address;
    let input = field(&tr!(words, "home-address-hint"), typed)
        .id(ADDRESS)
        .on_input(Message::Address)
        .on_submit(Message::Start)
        .padding([(height - 24.0) / 2.0, 12.0]);
    let paste =
        button(Look::Plain, None, tr!(words, "open-paste")).height(height).on_press(Message::Paste);
    // Until there is an address, the way on is the list of friends.
    let look = if typed.is_empty() { Look::Plain } else { Look::Filled };
    let invite = button(look, None, tr!(words, "home-invite"))
        .height(height)
        .on_press_if(home.is_ready(), Message::Start);
    let label = row![
        caption(tr!(words, "home-address")),
        space::horizontal(),
        (!ui.has_one_column()).then(|| caption(tr!(words, "home-no-account")))
    ];
    column![
        label.align_y(Center),
        row![input, paste, invite].spacing(8),
        home.complaint.map(|error| complaint(words.bad_guest(error))),
    ]
    .spacing(6)
    .into()
}
