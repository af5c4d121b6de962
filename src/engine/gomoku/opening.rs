//! The choices of Swap2 and Taraguchi-10: take the better colour, and leave the other player none.

use fastrand::Rng;

use super::{moves_to_weigh, point_of};
use crate::{
    engine::{Analysis, Line, Report, Score, Task},
    rules::{
        Action, Game,
        gomoku::{Gomoku, OFFERS, Step},
    },
};

/// Searches these moves for the colour of the next stone.
type Weigh<'a> = &'a mut dyn FnMut(&[Action], &Task, Report) -> Analysis;

/// How many stones are tried, to find the one that leaves the colours most even.
const STONES_TRIED: usize = 12;
/// Nearer to even than this, Swap2's second player leaves the choice to the first.
const TOO_EVEN_TO_CHOOSE: i32 = 20;

/// `None` where the best stone is simply the one to play.
pub fn decide(gomoku: &Gomoku, task: &Task, rng: &mut Rng, weigh: Weigh) -> Option<Analysis> {
    let step = gomoku.step().filter(|_| gomoku.variant().opening().can_swap())?;
    let game = Game::Gomoku(gomoku.clone());
    // One turn may hold ten offers, or three stones.
    let parts = if step == Step::Offer { OFFERS as u32 } else { 3 };
    let mut task = task.clone();
    task.limits.time = task.limits.time.map(|time| time.divided(parts));
    let mut weigh =
        |moves: &[Action], lines| weigh(moves, &Task { lines, ..task.clone() }, &mut |_| ());
    let on_points: Vec<_> = game.legal().into_iter().filter(|&it| point_of(it).is_some()).collect();
    let mut stones = moves_to_weigh(gomoku, &on_points);
    let (analysis, line) = match step {
        Step::Offer => pick(weigh(&stones, 1), |lines| lines.first()),
        // The lines are Black's, and White picks.
        Step::Pick => pick(weigh(&on_points, OFFERS), |lines| lines.last()),
        Step::Lay | Step::Place(_) => most_even(&mut stones, rng, &mut weigh),
        Step::Choose | Step::ChooseOrLay | Step::ChooseOrOffer => {
            let free = gomoku
                .grid()
                .points()
                .filter(|&it| gomoku.grid().is_free(it) && gomoku.foul(it).is_none());
            let (analysis, best) = pick(
                weigh(&moves_to_weigh(gomoku, &free.map(Action::Place).collect::<Vec<_>>()), 1),
                |lines| lines.first(),
            );
            let lead = best?.score;
            let wants_the_move = lead.value() >= 0;
            if step == Step::ChooseOrLay && lead.value().abs() < TOO_EVEN_TO_CHOOSE {
                most_even(&mut stones, rng, &mut weigh)
            } else if step == Step::ChooseOrOffer
                && wants_the_move
                && let offers = weigh(&stones, OFFERS)
                && offers.lines.get(OFFERS - 1).is_some_and(|worst| worst.score.value() > 0)
            {
                pick(offers, |lines| lines.first())
            } else {
                let has_the_move = game.actor() == game.to_move();
                let choice =
                    if wants_the_move == has_the_move { Action::Keep } else { Action::Swap };
                let score = if wants_the_move { lead } else { lead.reversed() };
                return Some(Analysis {
                    lines: vec![Line { score, moves: vec![choice] }],
                    ..analysis
                });
            }
        }
    };
    let Line { score, moves } = line?;
    let score: Score = if game.actor() == game.to_move() { score } else { score.reversed() };
    // What follows in the search's line leaves out the choices between the stones.
    Some(Analysis { lines: vec![Line { score, moves: moves[..1].to_vec() }], ..analysis })
}

fn pick(analysis: Analysis, choose: fn(&[Line]) -> Option<&Line>) -> (Analysis, Option<Line>) {
    let line = choose(&analysis.lines).cloned();
    (analysis, line)
}

fn most_even(
    stones: &mut [Action],
    rng: &mut Rng,
    weigh: &mut dyn FnMut(&[Action], usize) -> Analysis,
) -> (Analysis, Option<Line>) {
    rng.shuffle(stones);
    let tried = &stones[..stones.len().min(STONES_TRIED)];
    pick(weigh(tried, tried.len()), |lines| lines.iter().min_by_key(|it| it.score.value().abs()))
}
