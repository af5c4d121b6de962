//! The rows for a game's own terms. What does not go with the choices above it is not offered.

use iced::{
    Center, Element, Fill,
    widget::{column, row},
};

use super::Message;
use crate::{
    gui::widget::{
        BUTTON_HEIGHT, Control, Icon, Look, body, choice, choices, complaint, field, icon, labelled,
    },
    rules::{
        Colour, Setup,
        gomoku::{Opening, RuleSet, Size, Variant},
        xiangqi::{Handicap, Start},
    },
    store::Settings,
    table::Side,
    text::{Words, tr},
};

pub const FEN_FIELD: &str = "fen";
const USUAL_SIZES: [u8; 3] = [14, 15, 19];

pub fn sides<'a>(settings: &Settings, can_swap: bool, words: Words) -> Element<'a, Message> {
    let [first, second] = match can_swap {
        true => [tr!(words, "home-side-opens"), tr!(words, "home-side-answers")],
        false => Colour::BOTH.map(|colour| words.colour(settings.game, colour)),
    };
    let options = Side::ALL.into_iter().zip([first, second, tr!(words, "home-random")]);
    labelled(tr!(words, "home-side"), choices(options, settings.side, Message::Side)).into()
}

pub fn rows(settings: &Settings, words: Words) -> Vec<Element<'_, Message>> {
    match super::usual_setup(settings) {
        Setup::Xiangqi(_) => vec![start(settings, words)],
        Setup::Gomoku(variant) => {
            let (size, rules) = (variant.size(), variant.rules());
            let rule_sets =
                choices(RuleSet::ALL.map(|it| (it, words.rule_set(it))), rules, Message::Rules);
            let openings =
                Opening::ALL.into_iter().filter(|&it| Variant::new(size, rules, it).is_ok());
            let openings = choices(
                openings.map(|it| (it, words.opening(it))),
                variant.opening(),
                Message::Opening,
            );
            let rows = [
                Some(labelled(tr!(words, "home-rules"), rule_sets).into()),
                (rules != RuleSet::Renju).then(|| sizes(size, words)),
                Some(labelled(tr!(words, "home-opening"), openings).into()),
            ];
            rows.into_iter().flatten().collect()
        }
        Setup::TicTacToe | Setup::Arranged(_) => Vec::new(),
    }
}

fn start(settings: &Settings, words: Words) -> Element<'_, Message> {
    let fen = settings.fen.as_deref();
    let handicaps = [None].into_iter().chain(Handicap::ALL.map(Some)).map(|handicap| {
        let label =
            handicap.map_or_else(|| tr!(words, "home-handicap-none"), |it| words.handicap(it));
        choice(label, fen.is_none() && handicap == settings.handicap, Message::Handicap(handicap))
            .width(if handicap.is_some() { Fill } else { 76.into() })
            .into()
    });
    let paste = choice(tr!(words, "home-fen"), fen.is_some(), Message::UseFen);
    let input = fen
        .map(|fen| field(&tr!(words, "home-fen-hint"), fen).id(FEN_FIELD).on_input(Message::Fen));
    let error = fen.filter(|fen| !fen.trim().is_empty()).and_then(|fen| Start::from_fen(fen).err());
    let error = error.map(|error| complaint(words.bad_fen(&error)));
    let options = row(handicaps).push(paste.width(68)).spacing(4);
    labelled(tr!(words, "home-handicap"), column![options, input, error].spacing(8)).into()
}

fn sizes<'a>(chosen: Size, words: Words) -> Element<'a, Message> {
    let step = |symbol, lines: u8| {
        let control =
            Control::new(Look::Plain, icon(symbol)).width(BUTTON_HEIGHT).height(BUTTON_HEIGHT);
        control.on_press_maybe(Size::try_from(lines).ok().map(Message::Size))
    };
    let usual = USUAL_SIZES.into_iter().filter_map(|lines| Size::try_from(lines).ok());
    let controls = choices(usual.map(|size| (size, size.get().to_string())), chosen, Message::Size)
        .push(step(Icon::Minus, chosen.get() - 1))
        .push(body(tr!(words, "terms-size", size = chosen.get())).width(72).center())
        .push(step(Icon::Plus, chosen.get() + 1));
    labelled(tr!(words, "home-size"), controls.align_y(Center)).into()
}
