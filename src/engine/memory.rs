//! The transposition table: what searches have learnt about positions, shared between threads.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};

use super::score::{Value, is_proven};

const WAYS: usize = 4;
const AGES: u8 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost = 1,
    AtLeast = 2,
    Exact = 3,
}

impl Bound {
    /// What a search with this window has shown by returning `value`.
    pub fn of(value: Value, alpha: Value, beta: Value) -> Self {
        match value {
            _ if value >= beta => Self::AtLeast,
            _ if value > alpha => Self::Exact,
            _ => Self::AtMost,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Finding {
    /// In the game's own code, 0 for none. Two positions can share a slot, so it must be checked.
    pub best: u16,
    pub value: Value,
    pub depth: i32,
    pub bound: Bound,
}

impl Finding {
    /// Whether it shows a win or a loss, which no deeper search overturns.
    pub fn is_proof(&self) -> bool {
        is_proven(self.value) && self.holds_against(0)
    }

    /// Whether the true value is known to lie on the same side of `edge` as this one.
    pub fn holds_against(&self, edge: Value) -> bool {
        self.bound != if self.value >= edge { Bound::AtMost } else { Bound::AtLeast }
    }
}

/// A finding is packed into one word, so no thread reads half of another's.
#[derive(Debug, Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; WAYS]);

#[derive(Debug)]
pub struct Memory {
    buckets: Vec<Bucket>,
    age: AtomicU8,
}

impl Default for Memory {
    fn default() -> Self {
        Self::with_mebibytes(Self::USUAL_MEBIBYTES)
    }
}

impl Memory {
    pub const USUAL_MEBIBYTES: usize = 16;

    pub fn with_mebibytes(size: usize) -> Self {
        let count = (size.max(1) << 20) / size_of::<Bucket>();
        Self { buckets: (0..count).map(|_| Bucket::default()).collect(), age: AtomicU8::new(0) }
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
    }

    /// Lets what earlier searches found give way first.
    pub(super) fn begin_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    fn slots(&self, key: u64) -> &[AtomicU64; WAYS] {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize].0
    }

    /// Starts the slots on their way from main memory, so that other work hides the wait.
    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        super::vector::prefetch(self.slots(key));
    }

    pub(super) fn recall(&self, key: u64, ply: usize) -> Option<Finding> {
        let mut words = self.slots(key).iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|&word| word as u16 == key as u16 && word != 0)?;
        Some(Finding {
            best: (word >> 16) as u16,
            value: moved_away(Value::from((word >> 32) as i16), ply as Value),
            depth: depth_in(word),
            bound: [Bound::AtMost, Bound::AtLeast, Bound::Exact][(word >> 62) as usize - 1],
        })
    }

    pub(super) fn keep(&self, key: u64, ply: usize, mut finding: Finding) {
        let age = self.age.load(Relaxed);
        let staleness = |word: u64| i32::from(age.wrapping_sub((word >> 56) as u8) % AGES);
        let worth = |slot: &&AtomicU64| match slot.load(Relaxed) {
            0 => -1_000,
            word if word as u16 == key as u16 => -2_000,
            word => depth_in(word) - 4 * staleness(word),
        };
        let Some(slot) = self.slots(key).iter().min_by_key(worth) else { return };
        let old = slot.load(Relaxed);
        if old as u16 == key as u16 {
            let is_deeper = depth_in(old) > finding.depth + 3 && staleness(old) == 0;
            if is_deeper && finding.bound != Bound::Exact && !finding.is_proof() {
                return;
            }
            if finding.best == 0 {
                finding.best = (old >> 16) as u16;
            }
        }
        let word = u64::from(key as u16)
            | u64::from(finding.best) << 16
            | u64::from(moved_away(finding.value, -(ply as Value)) as u16) << 32
            | (finding.depth.clamp(0, u8::MAX.into()) as u64) << 48
            | u64::from(age) << 56
            | (finding.bound as u64) << 62;
        slot.store(word, Relaxed);
    }
}

fn depth_in(word: u64) -> i32 {
    ((word >> 48) as u8).into()
}

/// A win is kept as a distance from its own position, and used as one from the root.
fn moved_away(value: Value, plies: Value) -> Value {
    if is_proven(value) { value - value.signum() * plies } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::score::win_at;

    #[test]
    fn a_shallow_finding_replaces_a_deep_one_only_if_it_is_a_proof() {
        let memory = Memory::with_mebibytes(1);
        let kept = [(20, 50), (1, 70), (1, win_at(5))].map(|(depth, value)| {
            memory.keep(7, 0, Finding { best: 1, value, depth, bound: Bound::AtLeast });
            memory.recall(7, 0).unwrap().value
        });
        assert_eq!(kept, [50, 50, win_at(5)]);
    }
}
