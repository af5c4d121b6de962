//! What a prover has shown of each position. It keeps whole keys, as a proof may not rest on luck.

use crate::engine::forcing::Code;

/// With two entries of 12 bytes in each, 1.5 MiB.
const MOST_BUCKETS: u64 = 1 << 16;
/// About one node in so many is worth a bucket.
const NODES_PER_BUCKET: u64 = 8;

#[derive(Debug, Clone, Copy, Default)]
#[repr(C, packed(4))]
pub struct Entry {
    key: u64,
    /// The attacker wins within so many moves. 0 if that has not been shown.
    pub wins_within: u8,
    /// The attacker does not win within so many.
    pub fails_within: u8,
    /// The move that succeeded for the side to move.
    pub best: Code,
}

impl Entry {
    fn depth(self) -> u8 {
        self.wins_within.max(self.fails_within)
    }
}

/// A bucket's first entry is the deepest that came to it, and its second the newest.
pub struct Table(Vec<[Entry; 2]>);

impl Table {
    pub fn for_nodes(nodes: u64) -> Self {
        let buckets = (nodes / NODES_PER_BUCKET).min(MOST_BUCKETS).next_power_of_two();
        Self(vec![Default::default(); buckets as usize])
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    /// An empty entry if nothing is known.
    pub fn get(&self, key: u64) -> Entry {
        let found = self.0[self.index(key)].into_iter().find(|entry| { entry.key } == key);
        found.unwrap_or(Entry { key, ..Entry::default() })
    }

    pub fn put(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        let [deepest, newest] = &mut self.0[index];
        if { deepest.key } == { entry.key } {
            *deepest = entry;
        } else if entry.depth() >= deepest.depth() {
            *newest = std::mem::replace(deepest, entry);
        } else {
            *newest = entry;
        }
    }
}
