//! What a position is worth: its material, and all else by the network.

use std::sync::LazyLock;

use super::{
    attacks::{Squares, each},
    board::Board,
    exchange::worth,
    features::{self, Notes, place},
};
use crate::{
    engine::{
        network::{self, Layout, Network, Pair},
        score::{GREATEST_GUESS, Value},
        vector::{Block, Kernel, LANES, Lanes, Path},
    },
    rules::xiangqi::Role,
};

const BLOCKS: usize = 4;
pub const LAYOUT: Layout =
    Layout { features: features::COUNT, half: BLOCKS * LANES, has_policy: false };
pub static WEIGHTS: &[u8] = include_bytes!("../../../resources/weights/xiangqi.bin");
static NETWORK: LazyLock<Network<BLOCKS>> = LazyLock::new(|| Network::decode(LAYOUT, WEIGHTS));

/// Keeps the sum of the places' rows from one position to the next, as few of them change.
pub struct Evaluator {
    vectors: Path,
    network: &'static Network<BLOCKS>,
    /// By side and role: the pieces that are in the sum.
    pieces: [[Squares; 7]; 2],
    /// Red's half first.
    places: Pair<Block, BLOCKS>,
}

impl Evaluator {
    pub fn new(vectors: Path) -> Self {
        Self { vectors, network: &NETWORK, pieces: Default::default(), places: Default::default() }
    }

    /// For the side to move.
    pub fn evaluate(&mut self, board: &Board) -> Value {
        let value = self.vectors.run(Evaluation(self, board));
        let leader = board.side ^ usize::from(value < 0);
        let value = if board.can_force_mate(leader) { value } else { value / 16 };
        value.clamp(-GREATEST_GUESS, GREATEST_GUESS)
    }
}

struct Evaluation<'a>(&'a mut Evaluator, &'a Board);

impl Kernel for Evaluation<'_> {
    type Output = Value;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Value {
        let Self(Evaluator { network, pieces, places, .. }, board) = self;
        let mut sum = network::load::<L, BLOCKS>(places, 0);
        for (side, pieces) in pieces.iter_mut().enumerate() {
            for (role, before) in Role::ALL.into_iter().zip(pieces) {
                let now = board.pieces(side, role);
                if now == *before {
                    continue;
                }
                for square in each(*before & !now) {
                    network.remove(&mut sum, side, place(side, role, square));
                }
                for square in each(now & !*before) {
                    network.add(&mut sum, side, place(side, role, square));
                }
                *before = now;
            }
        }
        *places = network::store(sum);
        let sum = network::load::<L, BLOCKS>(places, board.side);
        let mut adder = Adder { network, sum, mover: board.side };
        board.note_relations(&mut adder);
        board.material() + network.value(&network.hidden(network::clip(adder.sum, 1)))
    }
}

struct Adder<L> {
    network: &'static Network<BLOCKS>,
    sum: Pair<L, BLOCKS>,
    mover: usize,
}

impl<L: Lanes> Notes for Adder<L> {
    #[inline(always)]
    fn note(&mut self, side: usize, feature: usize) {
        self.network.add(&mut self.sum, side ^ self.mover, feature);
    }
}

impl Board {
    /// Guards alone mate nobody, and a lone cannon needs an advisor for its screen.
    fn can_force_mate(&self, side: usize) -> bool {
        let cannons = self.pieces(side, Role::Cannon);
        let company = self.sides[side]
            & !self.roles[Role::General as usize]
            & !self.roles[Role::Elephant as usize];
        self.can_attack(side) && !(company == cannons && cannons.is_power_of_two())
    }

    /// The mover's lead. It keeps lopsided positions in order, of which games show too few.
    #[inline(always)]
    pub fn material(&self) -> Value {
        let mut lead = 0;
        for role in Role::ALL {
            let [ours, theirs] = [self.pieces(self.side, role), self.pieces(self.side ^ 1, role)];
            lead += worth(role) * (ours.count_ones() as Value - theirs.count_ones() as Value);
        }
        lead
    }

    /// Each feature, after 0 if the side to move has it, and 1 if the other.
    #[cfg(any(test, feature = "internals"))]
    pub fn features(&self) -> Vec<(usize, usize)> {
        let mut all = Vec::new();
        for (side, role) in (0..2).flat_map(|side| Role::ALL.map(|role| (side, role))) {
            each(self.pieces(side, role)).for_each(|it| all.note(side, place(side, role, it)));
        }
        self.note_relations(&mut all);
        all.into_iter().map(|(side, feature)| (side ^ self.side, feature)).collect()
    }
}

#[cfg(any(test, feature = "internals"))]
impl Notes for Vec<(usize, usize)> {
    fn note(&mut self, side: usize, feature: usize) {
        self.push((side, feature));
    }
}
