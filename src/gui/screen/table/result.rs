//! How a finished game is shown: glad for a win, and kind for a loss.

use iced::{
    Center, Color, Element, Fill,
    widget::{
        canvas::{Frame, Path},
        column, row,
    },
};

use super::panel::Panel;
use crate::{
    client::Client,
    gui::{
        paint,
        theme::{self, Palette},
        widget::{Tone, body, caption, heading, inked, picture},
    },
    rules::{Ending, Verdict},
    study::Motif,
    table::{Reason, View},
    text::tr,
};

/// The name of the mate that ended the game, if it has one.
pub fn motif(view: &View) -> Option<Motif> {
    if view.table.conclusion()?.reason != Reason::Board(Ending::Checkmate) {
        return None;
    }
    let (last, earlier) = view.table.moves().split_last()?;
    Motif::of(&view.table.game_after(earlier.len()), &[last.action])
}

/// `news` takes the place of the last line.
pub fn card<'a, M: 'a>(
    view: &View,
    motif: Option<Motif>,
    news: Option<String>,
    client: &Client,
    panel: Panel,
) -> (Tone, Element<'a, M>) {
    let words = panel.ui.words;
    let kind = view.table.game().kind();
    let end = view.table.conclusion().filter(|_| !view.is_replaced);
    let reason = match (end, motif) {
        (Some(end), Some(motif)) => format!("{} · {}", words.reason(kind, end), words.motif(motif)),
        (Some(end), None) => words.reason(kind, end),
        (None, _) => tr!(words, "reason-replaced"),
    };
    let is_glad = end.is_some_and(|end| matches!(end.verdict, Verdict::Win(_))) && !view.is_lost();
    let mut headline = heading(words.state(view)).size(22);
    if is_glad {
        headline = inked(headline, |palette| palette.accent);
    }
    let comfort = view.is_lost().then(|| caption(tr!(words, "result-comfort")));
    let headline = row![headline, comfort].spacing(12).align_y(Center).wrap();
    let last_line = news.or_else(|| words.tally_after(view, client));
    let lines = column![headline, body(reason).size(14), last_line.map(caption)].width(Fill);
    if !is_glad {
        return (Tone::Inset, lines.into());
    }
    let size = if panel.is_low() || panel.is_narrow() { 44 } else { 56 };
    (Tone::Accent, row![picture((), size, size, medal), lines].spacing(12).align_y(Center).into())
}

fn medal(frame: &mut Frame, (): (), _: &Palette, _: Color) {
    let centre = frame.center();
    let radius = frame.width() / 2.0 - 1.0;
    frame.fill(&Path::circle(centre, radius), theme::GOLD);
    frame.stroke(&Path::circle(centre, radius * 0.84), paint::pen(theme::PALE_GOLD, 1.5));
    frame.fill(&paint::star(centre, radius * 0.62, 5), Color::WHITE);
}
