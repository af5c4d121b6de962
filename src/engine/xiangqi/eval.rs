//! What a position is worth: its material, and all else by the network.
//!
//! Two sums are multiplied, lane by lane. Both have rows for the pieces' places, and the first has
//! those for their relations too. So an input can say that one pattern holds and another as well.

use std::sync::OnceLock;

use super::{
    attacks::{SQUARES, Squares, each},
    board::{
        Board,
        features::{self, FORCE_CLASSES, FeatureSink, SECOND_SUM, place},
    },
    drawn_material,
};
use crate::{
    engine::{
        network::{self, Layout, Network, Pair},
        score::Value,
        vector::{Block, Kernel, LANES, Lanes, Path},
    },
    rules::xiangqi::Role,
};

/// A bare ending is won or drawn, with little between, and a search is drawn to the positions that
/// the network overrates. So a lead below `CLEAR_LEAD` shrinks, and a small one most. Both numbers
/// are fitted to the results of masters' endings.
const MOST_ATTACKERS_IN_BARE_ENDING: usize = 3;
const CLEAR_LEAD: Value = 300;

const BLOCKS: usize = 4;
pub const LAYOUT: Layout = Layout {
    features: features::COUNT,
    half: BLOCKS * LANES,
    heads: features::HEADS,
    has_policy: false,
    #[cfg(any(test, feature = "internals"))]
    copied_rows: (FORCE_CLASSES, 2 * SECOND_SUM),
};
pub static WEIGHTS: &[u8] = include_bytes!("../../../resources/weights/xiangqi.bin");
static NETWORK: OnceLock<Network<BLOCKS>> = OnceLock::new();

/// Reads these weights, unless a search has read others. Only the trainer has any but `WEIGHTS`.
pub fn network(weights: &[u8]) -> &'static Network<BLOCKS> {
    NETWORK.get_or_init(|| Network::decode(LAYOUT, weights))
}

/// One side's pieces against one class of force, as they stood when that was last needed.
#[derive(Clone)]
struct Accumulator {
    /// That side's half first.
    sums: [Pair<Block, BLOCKS>; 2],
    /// By role.
    pieces: [Squares; 7],
    /// By square: the feature that is in the sums.
    features: [u16; SQUARES],
}

/// Keeps the sums of the places' rows from one position to the next, as few of them change.
pub struct Evaluator {
    vectors: Path,
    network: &'static Network<BLOCKS>,
    /// By the enemy's force class, and by side.
    accumulators: Vec<[Accumulator; 2]>,
}

impl Evaluator {
    pub fn new(vectors: Path) -> Self {
        let empty =
            Accumulator { sums: Default::default(), pieces: [0; 7], features: [0; SQUARES] };
        let accumulators = vec![[empty.clone(), empty]; FORCE_CLASSES];
        Self { vectors, network: network(WEIGHTS), accumulators }
    }

    /// For the side to move.
    pub fn evaluate(&mut self, board: &Board) -> Value {
        scaled(board, self.vectors.run(Evaluation(self, board)))
    }
}

/// Shrinks the network's value where the material makes a lead hard to win with.
#[inline]
pub(super) fn scaled(board: &Board, mut value: Value) -> Value {
    let leader = board.side() ^ usize::from(value < 0);
    if !board.can_force_mate(leader) {
        return value / 16;
    }
    let counts = board.counts();
    if drawn_material::is_held(counts, leader) {
        value = drawn_material::discounted(value);
    }
    if counts.attackers(0) + counts.attackers(1) <= MOST_ATTACKERS_IN_BARE_ENDING {
        value = value * value.abs().min(CLEAR_LEAD) / CLEAR_LEAD;
    }
    value
}

impl Accumulator {
    #[inline(always)]
    fn catch_up<L: Lanes>(
        &mut self,
        network: &Network<BLOCKS>,
        board: &Board,
        side: usize,
        class: usize,
    ) {
        let mut gone = 0;
        let mut come = 0;
        for (role, before) in Role::ALL.into_iter().zip(&mut self.pieces) {
            let now = board.pieces(side, role);
            gone |= *before & !now;
            come |= now & !*before;
            *before = now;
        }
        for square in each(gone) {
            self.change::<L>(network, self.features[square].into(), L::sub);
        }
        for square in each(come) {
            let feature = place(class, side, board.role_on(square), square);
            self.features[square] = feature as u16;
            self.change::<L>(network, feature, L::add);
        }
    }

    #[inline(always)]
    fn change<L: Lanes>(
        &mut self,
        network: &Network<BLOCKS>,
        feature: usize,
        how: impl Fn(L, L) -> L,
    ) {
        for (sum, feature) in self.sums.iter_mut().zip([feature, feature + SECOND_SUM]) {
            let row = network.row(0, feature);
            *sum = network::store(network::combine(network::load(sum, 0), row, &how));
        }
    }
}

struct Evaluation<'a>(&'a mut Evaluator, &'a Board);

impl Kernel for Evaluation<'_> {
    type Output = Value;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Value {
        let Self(Evaluator { network, accumulators, .. }, board) = self;
        let classes = [board.force_class(1), board.force_class(0)];
        for (side, class) in classes.into_iter().enumerate() {
            accumulators[class][side].catch_up::<L>(network, board, side, class);
        }
        let mover = board.side() % 2;
        let ours = &accumulators[classes[mover]][mover].sums;
        let theirs = &accumulators[classes[mover ^ 1]][mover ^ 1].sums;
        let mut relations = Relations { terms: [0; features::MOST_RELATIONS], count: 0 };
        board.add_relations(&mut relations);
        let mut first =
            network::combine(network::load(&ours[0], 0), network::load(&theirs[0], 1), L::add);
        for &term in &relations.terms[..relations.count] {
            let term = usize::from(term);
            first = network::combine(first, network.row((term ^ mover) % 2, term / 2), L::add);
        }
        let second =
            network::combine(network::load(&ours[1], 0), network::load(&theirs[1], 1), L::add);
        let inputs = network::combine(network::clip(first, 1), network::clip(second, 1), L::times);
        let head = board.head();
        network.value(head, &network.hidden(head, inputs), board.material())
    }
}

/// Listed first and added after, which keeps the sum in registers.
struct Relations {
    /// Twice the feature, plus its side.
    terms: [u16; features::MOST_RELATIONS],
    count: usize,
}

impl FeatureSink for Relations {
    #[inline(always)]
    fn add_if(&mut self, holds: bool, side: usize, feature: usize) {
        self.terms[self.count % features::MOST_RELATIONS] = (2 * feature + side) as u16;
        self.count += usize::from(holds);
    }
}
