//! Converting, importing, searching and reporting. docs/speed.md gives the method and the figures.
//!
//! Its one argument is a collection of Xiangqi games in PGN.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use qiyou::measure;

const FILES: u64 = 10;
const GAMES_A_FILE: u64 = 40_000;

/// Runs the program, and prints its time and its greatest resident memory.
fn run(what: &str, profile: &Path, args: &[&str], files: &[PathBuf]) {
    let started = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_qiyou"));
    command.arg("--profile").arg(profile).args(args).args(files);
    let mut child = command.stdout(Stdio::null()).spawn().expect("the program");
    let mut peak = String::new();
    while child.try_wait().expect("its status").is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        peak =
            status.lines().find_map(|it| it.strip_prefix("VmHWM:")).unwrap_or(&peak).trim().into();
        thread::sleep(Duration::from_millis(10));
    }
    assert!(child.wait().expect("its status").success());
    println!("{what}: {:.1} s, {peak}", started.elapsed().as_secs_f64());
}

fn import_and_query(what: &str, files: &[PathBuf]) {
    let profile = tempfile::tempdir().expect("a folder");
    run(&format!("import {what}"), profile.path(), &["games", "import"], files);
    let library = profile.path().join("library.sqlite");
    println!("  {} MB on disk", library.metadata().expect("a library").len() / 1_000_000);
    for (query, mut times) in measure::query_times(&library) {
        times.sort();
        let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
        println!("  {query}: median {median:.1?}, worst {worst:.1?}, of {}", times.len());
    }
}

fn main() {
    let given = std::env::args_os().skip(1).find(|it| it != "--bench");
    let collection = [PathBuf::from(given.expect("the name of a collection"))];
    let folder = tempfile::tempdir().expect("a folder");
    for format in ["json", "pgn"].repeat(3) {
        run(
            &format!("convert to {format}"),
            folder.path(),
            &["convert", "--to", format],
            &collection,
        );
    }
    import_and_query("the collection", &collection);
    let reports = measure::report_times(&fs::read(&collection[0]).expect("a file"), 10);
    let (slowest, found) =
        (reports.iter().map(|it| it.0).max(), reports.iter().filter(|it| it.1).count());
    println!("report: slowest {slowest:.1?}; the blunder found in {found} of {}", reports.len());

    println!("  other moves faulted: {:?}", reports.iter().map(|it| it.2).collect::<Vec<_>>());

    let generate = |file: u64| {
        let numbers = file * GAMES_A_FILE..(file + 1) * GAMES_A_FILE;
        let path = folder.path().join(format!("{file}.pgn"));
        fs::write(&path, numbers.map(measure::generated_game).collect::<String>()).expect("room");
        path
    };
    let files: Vec<PathBuf> = thread::scope(|scope| {
        let writers: Vec<_> = (0..FILES).map(|file| scope.spawn(move || generate(file))).collect();
        writers.into_iter().map(|it| it.join().expect("a file")).collect()
    });
    import_and_query("one generated file", &files[..1]);
    import_and_query("ten generated files", &files);
}
