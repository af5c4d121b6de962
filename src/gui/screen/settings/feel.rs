//! The pages of Settings for the look and the sound.

use iced::{
    Center, Element,
    widget::{column, container, row},
};

use super::{Message, Rows, switch};
use crate::{
    gui::{
        board::thumbnail,
        widget::{Control, Icon, Look, body, caption, choices, icon, meter},
    },
    rules::Kind,
    store::settings::{Appearance, BoardStyle, Loudness, PieceStyle, Theme},
    text::{Words, tr},
};

pub const SCALE_STEP: i8 = 25;
const VOLUME_STEP: i8 = 10;

/// `factor` is the scale in use, which a small window holds down.
pub fn look<'a>(now: Appearance, factor: f32, words: Words) -> Rows<'a> {
    let set = Message::Appearance;
    let themes = [
        (None, tr!(words, "settings-system")),
        (Some(Theme::Light), tr!(words, "settings-light")),
        (Some(Theme::Dark), tr!(words, "settings-dark")),
    ];
    let boards = [
        (BoardStyle::Wood, tr!(words, "settings-wood")),
        (BoardStyle::Jade, tr!(words, "settings-jade")),
    ];
    let pieces = [
        (PieceStyle::Characters, tr!(words, "settings-characters")),
        (PieceStyle::Pictures, tr!(words, "settings-pictures")),
    ];
    let samples = row(Kind::ALL.map(|kind| thumbnail(kind, 112.0))).spacing(8);
    let scale = stepper(percent(now.scale.share()), now.scale.share() - 1.0, |way| {
        set(Appearance { scale: now.scale.changed(way * SCALE_STEP), ..now })
    });
    let limit = (factor < now.scale.share())
        .then(|| caption(tr!(words, "settings-scale-limited", scale = percent(factor))));
    vec![
        (tr!(words, "settings-scale"), column![scale, limit]),
        (
            tr!(words, "settings-theme"),
            column![choices(themes, now.theme, |theme| set(Appearance { theme, ..now }))],
        ),
        (
            tr!(words, "settings-board"),
            column![choices(boards, now.board, |board| set(Appearance { board, ..now })), samples],
        ),
        (
            tr!(words, "settings-pieces"),
            column![choices(pieces, now.pieces, |pieces| set(Appearance { pieces, ..now }))],
        ),
        (
            tr!(words, "settings-coordinates"),
            switch(now.coordinates, words, |coordinates| set(Appearance { coordinates, ..now })),
        ),
        (
            tr!(words, "settings-stone-numbers"),
            switch(now.stone_numbers, words, |stone_numbers| {
                set(Appearance { stone_numbers, ..now })
            }),
        ),
        (
            tr!(words, "settings-animations"),
            switch(now.animations, words, |animations| set(Appearance { animations, ..now })),
        ),
    ]
}

pub fn sound<'a>(now: Loudness, words: Words) -> Rows<'a> {
    let set = Message::Loudness;
    let level = |share: f32| if share == 0.0 { tr!(words, "settings-off") } else { percent(share) };
    // Whoever turns a volume up wants to hear it.
    let sounds = stepper(level(now.sounds.share()), now.sounds.share(), |way| {
        let sounds = now.sounds.changed(way * VOLUME_STEP);
        set(Loudness { sounds, mute: now.mute && way < 0, ..now })
    });
    let music = stepper(level(now.music.share()), now.music.share(), |way| {
        let music = now.music.changed(way * VOLUME_STEP);
        set(Loudness { music, mute: now.mute && way < 0, ..now })
    });
    vec![
        (
            tr!(words, "settings-sound"),
            switch(!now.mute, words, |it| set(Loudness { mute: !it, ..now })),
        ),
        (
            tr!(words, "settings-sounds"),
            column![sounds, caption(tr!(words, "settings-sounds-text"))],
        ),
        (tr!(words, "settings-music"), column![music]),
    ]
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

/// Its buttons stay live at either end, so that neither drops the keyboard's focus.
fn stepper<'a>(value: String, share: f32, step: impl Fn(i8) -> Message) -> Element<'a, Message> {
    let end = |symbol, way| {
        Control::new(Look::Plain, icon(symbol)).width(56).height(44).on_press(step(way))
    };
    row![
        end(Icon::Minus, -1),
        container(body(value)).center_x(56),
        end(Icon::Plus, 1),
        meter(share)
    ]
    .spacing(12)
    .align_y(Center)
    .into()
}
