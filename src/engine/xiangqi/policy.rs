//! Which quiet moves look best, by a network of its own.
//!
//! The pieces' places give a query, and a move ranks by how well its own clipped sum meets that.

use std::sync::OnceLock;

use super::board::{
    Board, Move, Recent,
    features::FeatureSink,
    move_features::{self, MoveContext},
};
use crate::engine::{
    network::{self, Layout, Network, Pair},
    score::Value,
    vector::{Block, Kernel, LANES, Lanes, Path},
};

const BLOCKS: usize = 2;
pub const LAYOUT: Layout = Layout {
    features: move_features::COUNT,
    half: BLOCKS * LANES,
    heads: 1,
    has_policy: true,
    #[cfg(any(test, feature = "internals"))]
    copied_rows: (0, 0),
};
pub static WEIGHTS: &[u8] = include_bytes!("../../../resources/weights/xiangqi-policy.bin");
static NETWORK: OnceLock<Network<BLOCKS>> = OnceLock::new();

/// Reads these weights, unless a search has read others. Only the trainer has any but `WEIGHTS`.
pub fn network(weights: &[u8]) -> &'static Network<BLOCKS> {
    NETWORK.get_or_init(|| Network::decode(LAYOUT, weights))
}

/// Gives each quiet move its rank, in `NAT`s. It is quickest if each piece's moves are together.
pub fn rank(vectors: Path, board: &Board, recent: Recent, moves: &mut [(Value, Move)]) {
    vectors.run(Ranking(network(WEIGHTS), board, recent, moves));
}

struct Ranking<'a>(&'a Network<BLOCKS>, &'a Board, Recent, &'a mut [(Value, Move)]);

impl Kernel for Ranking<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self(network, board, recent, moves) = self;
        let nothing = network::load::<L, BLOCKS>(&Pair::<Block, BLOCKS>::default(), 0);
        let mut position = Sum { network, mover: board.side(), sum: nothing };
        let context = MoveContext::new(board, recent);
        context.add_position(&mut position);
        let query = network.policy_query::<L>(&network.hidden(0, network::clip(position.sum, 1)));
        for moves in moves.chunk_by_mut(|a, b| a.1.from() == b.1.from()) {
            let piece = context.departure(moves[0].1.from());
            let leaving = plus(network, nothing, piece.features);
            for (rank, played) in moves {
                let sum = plus(network, leaving, context.arrival(&piece, played.to()));
                *rank = network::rank(network::clip(sum, 1), &query);
            }
        }
    }
}

#[inline(always)]
fn plus<L: Lanes>(
    network: &Network<BLOCKS>,
    mut sum: Pair<L, BLOCKS>,
    features: [usize; 3],
) -> Pair<L, BLOCKS> {
    for feature in features {
        sum = network::combine(sum, network.row(0, feature), L::add);
    }
    sum
}

struct Sum<'a, L> {
    network: &'a Network<BLOCKS>,
    mover: usize,
    sum: Pair<L, BLOCKS>,
}

impl<L: Lanes> FeatureSink for Sum<'_, L> {
    #[inline(always)]
    fn add_if(&mut self, holds: bool, side: usize, feature: usize) {
        if holds {
            let row = self.network.row(side ^ self.mover, feature);
            self.sum = network::combine(self.sum, row, L::add);
        }
    }
}
