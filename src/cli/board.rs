//! Boards as text. Brackets mark the last move, and the sides differ without colour.

use anstyle::{AnsiColor, Style};

use crate::{
    rules::{
        Action, Colour, Game, Grid, Kind, Point,
        xiangqi::{FILES, Piece, Position, RANKS},
    },
    store::Language,
    text::{Words, tr},
};

const FIRST: Style = AnsiColor::Red.on_default().bold();
const SECOND: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

/// `near` is the side shown at the bottom, in the game where sides have an end of the board.
pub fn draw(game: &Game, last: Option<Action>, near: Colour, words: Words) -> String {
    let last = last.and_then(Action::destination);
    let lines = match game {
        Game::Xiangqi(game) => xiangqi(game.position(), last, near, words),
        Game::Gomoku(game) => {
            let [black, white] = Colour::BOTH.map(|colour| words.colour(Kind::Gomoku, colour));
            let fouls: Vec<Point> = game.fouls().map(|(point, _)| point).collect();
            let legend = [
                Some(format!("    X = {black}, O = {white}")),
                fouls.first().map(|_| tr!(words, "term-legend-forbidden")),
                game.offered().first().map(|_| tr!(words, "term-legend-offered")),
            ];
            let empty = |point| match (fouls.contains(&point), game.offered().contains(&point)) {
                (true, _) => '#',
                (_, true) => '?',
                _ => '.',
            };
            [
                grid(game.grid(), last, empty),
                vec![legend.into_iter().flatten().collect::<Vec<_>>().join(", ")],
            ]
            .concat()
        }
        Game::TicTacToe(game) => grid(game.grid(), last, |_| '.'),
    };
    lines.iter().map(|line| format!("\n{}", line.trim_end())).collect::<String>() + "\n"
}

fn styled(text: impl std::fmt::Display, colour: Option<Colour>, is_last: bool) -> String {
    let style = match colour {
        Some(Colour::First) => FIRST,
        Some(Colour::Second) => SECOND,
        None => FAINT,
    };
    let (open, close) = if is_last { ('[', ']') } else { (' ', ' ') };
    format!("{open}{style}{text}{style:#}{close}")
}

fn grid(grid: &Grid, last: Option<Point>, empty: impl Fn(Point) -> char) -> Vec<String> {
    let size = grid.size();
    let cell = |point| {
        let sign =
            grid.at(point).map_or(empty(point), |it| if it == Colour::First { 'X' } else { 'O' });
        styled(sign, grid.at(point), last == Some(point))
    };
    let rows = (0..size).rev().map(|row| {
        let cells: String = (0..size).map(|col| cell(Point::new(col, row))).collect();
        format!("{:>2} {cells}", row + 1)
    });
    let letters: String =
        (0..size).map(|col| format!(" {} ", Point::new(col, 0).letter())).collect();
    rows.chain([format!("   {letters}")]).collect()
}

/// Each point is four columns wide, as a Chinese character takes two.
fn xiangqi(position: &Position, last: Option<Point>, near: Colour, words: Words) -> Vec<String> {
    let (mut cols, mut rows): (Vec<u8>, Vec<u8>) =
        ((0..FILES).collect(), (0..RANKS).rev().collect());
    if near == Colour::Second {
        cols.reverse();
        rows.reverse();
    }
    let cell = |point| {
        let (piece, is_last) = (position.at(point), last == Some(point));
        let colour = piece.map(|it| it.colour);
        match piece {
            Some(piece) if words.0 != Language::English => {
                styled(piece.character(), colour, is_last)
            }
            _ => styled(piece.map_or('.', Piece::letter), colour, is_last) + " ",
        }
    };
    let across = |label: &dyn Fn(u8) -> String| {
        format!("  {}", cols.iter().map(|&col| format!(" {:<3}", label(col))).collect::<String>())
    };
    // Each side numbers the files from its own right; the far side's numbers go on top.
    let numbers =
        |side| across(&|col| if side == Colour::First { FILES - col } else { col + 1 }.to_string());
    let mut lines = vec![numbers(near.other())];
    for (index, &row) in rows.iter().enumerate() {
        if index == rows.len() / 2 {
            lines.push(format!("   {FAINT}{}{FAINT:#}", "~".repeat(34)));
        }
        let cells: String = cols.iter().map(|&col| cell(Point::new(col, row))).collect();
        lines.push(format!("{row} {cells}"));
    }
    lines.extend([across(&|col| Point::new(col, 0).letter().to_string()), numbers(near)]);
    lines
}
