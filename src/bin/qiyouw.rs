//! For shortcuts on Windows, where a program either has a console or cannot print to one.

#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    qiyou::run()
}
