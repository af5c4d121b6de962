//! Trains the engines' networks and tests changes to the engines. See docs/training.md.

fn main() -> std::io::Result<std::process::ExitCode> {
    qiyou::training::run()
}
