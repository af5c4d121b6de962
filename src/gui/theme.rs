//! Colours and fonts: warm boards, a quiet frame, one accent.

use std::sync::LazyLock;

use iced::{Color, Font, Theme, color};

pub const SANS: Font = Font::with_name("Qiyou Sans");
pub const PIECE: Font = Font::with_name("Qiyou Piece");
pub const RIVER: Font = Font::with_name("Qiyou River");

pub const FONTS: [&[u8]; 3] = [
    include_bytes!("../../resources/fonts/QiyouSans.otf"),
    include_bytes!("../../resources/fonts/QiyouPiece.ttf"),
    include_bytes!("../../resources/fonts/QiyouRiver.ttf"),
];

pub const PIECE_FACE: [Color; 2] = [color!(0xFFF9EA), color!(0xF3E0B9)];
pub const PIECE_EDGE: Color = color!(0xB98D4F);
pub const RED_INK: Color = color!(0xB0261B);
pub const FORBIDDEN: Color = color!(0x85150E);
pub const BLACK_INK: Color = color!(0x23211E);
pub const BLACK_STONE: [Color; 2] = [color!(0x484A4B), color!(0x121314)];
pub const WHITE_STONE: [Color; 2] = [color!(0xFFFFFF), color!(0xE0DCD1)];

#[derive(Debug, PartialEq)]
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
    wood: [color!(0xF1D9AB), color!(0xE5C38A)],
    grid: color!(0x6F4E2A),
    board_text: color!(0x573A1B),
    marks: color!(0x14584A),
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
};

pub fn palette(theme: &Theme) -> &'static Palette {
    if theme.extended_palette().is_dark { &DARK } else { &LIGHT }
}

pub fn theme(is_dark: bool) -> Theme {
    static THEMES: LazyLock<[Theme; 2]> = LazyLock::new(|| {
        [("Qiyou light", &LIGHT), ("Qiyou dark", &DARK)].map(|(name, ours)| {
            let Palette { window: background, text, accent, warning, .. } = *ours;
            let (primary, success, danger) = (accent, accent, warning);
            Theme::custom(
                name,
                iced::theme::Palette { background, text, primary, success, warning, danger },
            )
        })
    });
    THEMES[usize::from(is_dark)].clone()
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
