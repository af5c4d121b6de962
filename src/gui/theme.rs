//! Colours and fonts: warm boards, a quiet frame, one accent.

use std::sync::LazyLock;

use iced::{Color, Font, Theme, color, theme::Base};

pub use crate::picture::FONTS;
use crate::{
    picture::ink::{self, Ink},
    store::settings::{Appearance, PieceStyle},
};

pub const SANS: Font = Font::with_name("Qiyou Sans");
pub const PIECE: Font = Font::with_name("Qiyou Piece");
pub const RIVER: Font = Font::with_name("Qiyou River");

pub const PIECE_FACE: [Color; 2] = shades(ink::PIECE_FACE);
pub const PIECE_EDGE: Color = shade(ink::PIECE_EDGE);
pub const RED_INK: Color = shade(ink::RED_INK);
pub const FORBIDDEN: Color = color!(0x85150E);
pub const GOLD: Color = color!(0xE9A91F);
pub const PALE_GOLD: Color = color!(0xFFE49A);
pub const BLACK_INK: Color = shade(ink::BLACK_INK);
pub const BLACK_STONE: [Color; 2] = shades(ink::BLACK_STONE);
pub const WHITE_STONE: [Color; 2] = shades(ink::WHITE_STONE);

/// A colour that the window shares with the pictures drawn without it.
pub const fn shade(ink: Ink) -> Color {
    let [red, green, blue] = ink::channels(ink);
    Color::from_rgb8(red, green, blue)
}

const fn shades([first, second]: [Ink; 2]) -> [Color; 2] {
    [shade(first), shade(second)]
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Palette {
    pub window: Color,
    pub card: Color,
    pub inset: Color,
    pub border: Color,
    pub field_border: Color,
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub on_accent: Color,
    pub selected: Color,
    pub warning: Color,
    pub wood: [Color; 2],
    pub grid: Color,
    pub board_text: Color,
    pub marks: Color,
    pub pieces: PieceStyle,
}

const LIGHT: Palette = Palette {
    window: color!(0xF5F2EB),
    card: color!(0xFFFDF9),
    inset: color!(0xEDE8DD),
    border: color!(0xDDD6C8),
    field_border: color!(0x8C8475),
    text: color!(0x26231F),
    muted: color!(0x635D53),
    accent: color!(0x1C6758),
    on_accent: color!(0xFFFFFF),
    selected: color!(0xE1EEE7),
    warning: color!(0xA8261C),
    wood: shades(ink::WOOD.wood),
    grid: shade(ink::WOOD.grid),
    board_text: shade(ink::WOOD.text),
    marks: shade(ink::WOOD.marks),
    pieces: PieceStyle::Characters,
};

const DARK: Palette = Palette {
    window: color!(0x191B1A),
    card: color!(0x232625),
    inset: color!(0x2E3230),
    border: color!(0x383D3A),
    field_border: color!(0x79817C),
    text: color!(0xEDEAE3),
    muted: color!(0xABB0A9),
    accent: color!(0x7CCBB4),
    on_accent: color!(0x10241E),
    selected: color!(0x223B34),
    warning: color!(0xF29B8E),
    wood: [color!(0xD2B17C), color!(0xC29C64)],
    grid: color!(0x573C1E),
    board_text: color!(0x3D2810),
    marks: color!(0x0E483C),
    pieces: PieceStyle::Characters,
};

const JADE: [Palette; 2] = [
    Palette {
        wood: shades(ink::JADE.wood),
        grid: shade(ink::JADE.grid),
        board_text: shade(ink::JADE.text),
        ..LIGHT
    },
    Palette {
        wood: [color!(0xA3BFAC), color!(0x8BAC98)],
        grid: color!(0x2F4C3C),
        board_text: color!(0x172E21),
        marks: color!(0x09352C),
        ..DARK
    },
];

/// Every look, with the iced theme that stands for it. By that, any drawing finds the look in use.
static LOOKS: LazyLock<Vec<(Theme, Palette)>> = LazyLock::new(|| {
    let boards = [LIGHT, DARK].into_iter().chain(JADE);
    let palettes =
        boards.flat_map(|palette| PieceStyle::ALL.map(|pieces| Palette { pieces, ..palette }));
    let look = |(number, ours): (usize, Palette)| {
        let Palette { window: background, text, accent, warning, .. } = ours;

        let colours = iced::theme::Palette {
            background,
            text,
            primary: accent,
            success: accent,
            warning,
            danger: warning,
        };
        (Theme::custom(format!("Qiyou {number}"), colours), ours)
    };
    palettes.enumerate().map(look).collect()
});

pub fn palette(theme: &Theme) -> &'static Palette {
    let found = LOOKS.iter().find(|(known, _)| known.name() == theme.name());
    let (_, palette) = found.unwrap_or(&LOOKS[0]);
    palette
}

pub fn theme(is_dark: bool, Appearance { board, pieces, .. }: Appearance) -> Theme {
    // `LOOKS` goes by board, then by light and dark, then by the styles of piece.
    let colours = 2 * board as usize + usize::from(is_dark);
    let pieces = pieces.unwrap_or(PieceStyle::Characters);
    let (theme, _) = &LOOKS[colours * PieceStyle::ALL.len() + pieces as usize];
    theme.clone()
}

pub fn settings() -> iced::Settings {
    iced::Settings {
        fonts: FONTS.map(Into::into).into(),
        default_font: SANS,
        antialiasing: true,
        ..iced::Settings::default()
    }
}

/// `from`, moved this share of the way towards `to`.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let blend = |a: f32, b: f32| a + (b - a) * share;
    Color::from_rgb(blend(from.r, to.r), blend(from.g, to.g), blend(from.b, to.b))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::settings::BoardStyle;

    #[test]
    fn each_setting_finds_its_own_look() {
        let chosen = Appearance {
            board: BoardStyle::Jade,
            pieces: Some(PieceStyle::Pictures),
            ..Appearance::default()
        };
        assert_eq!(
            *palette(&theme(true, chosen)),
            Palette { pieces: PieceStyle::Pictures, ..JADE[1] }
        );
        assert_eq!(*palette(&theme(false, Appearance::default())), LIGHT);
    }

    #[test]
    fn every_ink_has_a_contrast_of_at_least_four_and_a_half_on_every_ground() {
        for (theme, palette) in LOOKS.iter() {
            let grounds = [
                palette.window,
                palette.card,
                palette.inset,
                palette.selected,
                mix(palette.card, palette.warning, 0.07),
            ];
            let inks = [palette.text, palette.muted, palette.accent, palette.warning];
            let hovered = |fill, ink| (ink, vec![fill, mix(fill, ink, 0.08)]);
            let mut pairs = vec![
                (palette.board_text, palette.wood.into()),
                (RED_INK, PIECE_FACE.into()),
                (BLACK_INK, [PIECE_FACE, WHITE_STONE].concat()),
                (Color::WHITE, [BLACK_STONE, [RED_INK; 2]].concat()),
                hovered(palette.accent, palette.on_accent),
                hovered(palette.selected, palette.accent),
                hovered(palette.card, palette.muted),
            ];
            pairs.extend(inks.map(|ink| (ink, grounds.into())));
            for (ink, grounds) in pairs {
                for ground in grounds {
                    let contrast = ink.relative_contrast(ground);
                    assert!(contrast >= 4.5, "{theme}: {ink} on {ground} is {contrast}");
                }
            }
        }
    }
}
