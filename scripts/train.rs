//! Rewrites one game's file in resources/weights.

fn main() -> std::io::Result<()> {
    qiyou::training::run(&std::env::args().nth(1).unwrap_or_default())
}
