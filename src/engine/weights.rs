//! The evaluations' weights: two numbers for each feature, as `training` writes them.

/// Numbers the features group by group, and counts them as `FEATURES`.
macro_rules! features {
    ($($(#[$doc:meta])* $name:ident: $count:expr,)*) => {
        features!(@from 0; $($(#[$doc])* $name: $count,)*);
    };
    (@from $at:expr; $(#[$doc:meta])* $name:ident: $count:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: usize = $at;
        features!(@from $name + $count; $($rest)*);
    };
    (@from $at:expr;) => {
        pub const FEATURES: usize = $at;
    };
}
pub(super) use features;

/// Reads little-endian pairs. Those that the file lacks are 0, so new features can be trained.
pub const fn decode<const FEATURES: usize>(bytes: &[u8]) -> [[i16; 2]; FEATURES] {
    let (mut weights, mut index) = ([[0; 2]; FEATURES], 0);
    while index < 2 * FEATURES && 2 * index + 1 < bytes.len() {
        weights[index / 2][index % 2] =
            i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
        index += 1;
    }
    weights
}
