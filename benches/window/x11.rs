//! Times are read off the X server: from an act until the screen's pixels show it.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use tempfile::TempDir;
use x11rb::{
    connection::Connection,
    protocol::xproto::{ConnectionExt, ImageFormat},
    rust_connection::RustConnection,
};

type Spot = (i16, i16);
type Part = fn(&Screen);

// In a window of the default size, at the screen's top left.
const START: Spot = (1056, 718);
const RED_CANNON: Spot = (640, 560);
// In review: the Comment button, the list's first lines, and the first line of the comment field.
const COMMENT: Spot = (848, 642);
const LIST: Spot = (900, 400);
const FIELD: Spot = (1080, 500);
// In Learn: its place in the sidebar, two of its tiles, and a spot that an exercise's board covers.
const LEARN: Spot = (40, 212);
const STAGES: Spot = (620, 270);
const DAILY: Spot = (960, 270);
const UNDER_BOARD: Spot = (440, 420);
/// In an exercise, once a move has been judged.
const MAIN_BUTTON: Spot = (820, 686);
const IDLE: Duration = Duration::from_secs(20);

struct KillOnDrop {
    child: Child,
}

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

struct Screen {
    display: String,
    x: RustConnection,
    _server: KillOnDrop,
}

impl Screen {
    fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x900x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server =
            KillOnDrop { child: server.stdout(Stdio::piped()).spawn().expect("Xvfb is installed") };
        let number = BufReader::new(server.child.stdout.take().expect("piped")).lines().next();
        let display = format!(":{}", number.expect("a display").expect("a line"));
        let (x, _) = x11rb::connect(Some(&display)).expect("it listens");
        Self { x, display, _server: server }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env("ICED_BACKEND", "tiny-skia");
        command
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("PULSE_SERVER", "none")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    fn pixels(&self, (x, y): Spot) -> Vec<u8> {
        let root = self.x.setup().roots[0].root;
        let image = self.x.get_image(ImageFormat::Z_PIXMAP, root, x - 12, y - 12, 24, 24, !0);
        image.expect("sent").reply().expect("an image").data
    }

    fn time<T>(
        &self,
        spot: Spot,
        act: impl FnOnce() -> T,
        is_shown: impl Fn(&[u8]) -> bool,
    ) -> (Duration, T) {
        let started = Instant::now();
        let result = act();
        while !is_shown(&self.pixels(spot)) {
            assert!(started.elapsed().as_secs() < 10, "nothing came at {spot:?}");
            sleep(Duration::from_micros(200));
        }
        (started.elapsed(), result)
    }

    fn point_at(&self, (x, y): Spot) {
        self.x.warp_pointer(0_u32, self.x.setup().roots[0].root, 0, 0, 0, 0, x, y).expect("sent");
        self.x.flush().expect("sent");
    }

    fn xdotool(&self, arguments: &[&str]) {
        let status = self.command("xdotool").args(arguments).status();
        assert!(status.expect("xdotool is installed").success());
    }

    /// With a new profile.
    fn qiyou(&self) -> (Command, TempDir) {
        // Until the last window has gone.
        sleep(Duration::from_millis(300));
        let profile = tempfile::tempdir().expect("a folder");
        let settings = "name = 'Ann'\nlanguage = 'zh-CN'\nopponent = 'same-screen'\n";
        fs::write(profile.path().join("settings.toml"), settings).expect("written");
        let mut command = self.command(env!("CARGO_BIN_EXE_qiyou"));
        command.args(["--bind", "127.0.0.1", "--profile"]).arg(profile.path());
        (command, profile)
    }

    fn press(&self, spot: Spot, how: &str) {
        self.point_at(spot);
        sleep(Duration::from_millis(200));
        self.xdotool(&[how, "1"]);
        sleep(Duration::from_secs(1));
    }
}

fn status(process: &KillOnDrop, field: &str) -> String {
    let status =
        fs::read_to_string(format!("/proc/{}/status", process.child.id())).expect("it runs");
    status.lines().find_map(|line| line.strip_prefix(field)).expect("a field").trim().to_owned()
}

/// Over all its threads.
fn processor_time(process: &KillOnDrop) -> Duration {
    let threads =
        fs::read_dir(format!("/proc/{}/task", process.child.id())).expect("it runs").flatten();
    let times =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok());
    Duration::from_nanos(times.filter_map(|stat| stat.split(' ').next()?.parse::<u64>().ok()).sum())
}

fn report_idle(what: &str, process: &KillOnDrop) {
    sleep(Duration::from_secs(3));
    let before = processor_time(process);
    sleep(IDLE);
    let used = processor_time(process).saturating_sub(before);
    let memory = status(process, "VmHWM:");
    println!("{what}: at most {memory} resident; {used:.1?} of processor in {IDLE:?} idle");
}

fn report_times(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, p99, worst] = [50, 99, 100].map(|rank| times[(times.len() - 1) * rank / 100]);
    println!("{what}: median {median:.1?}, p99 {p99:.1?}, worst {worst:.1?}, of {}", times.len());
}

/// Whether there is lettering, so that an empty window does not count.
fn is_drawn(pixels: &[u8]) -> bool {
    pixels.chunks(4).any(|pixel| pixel != &pixels[..4])
}

/// An argument `play`, `comment` or `learn` runs only that part.
pub fn measure() {
    let screen = Screen::start();
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let parts: [(&str, Part); 3] =
        [("play", measure_play), ("comment", measure_long_comment), ("learn", measure_learn)];
    for (name, part) in parts {
        if only.as_deref().is_none_or(|wanted| wanted == name) {
            part(&screen);
        }
    }
}

/// The first line that a command prints.
fn first_json(profile: &TempDir, arguments: &[&str]) -> serde_json::Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qiyou"));
    command.args(arguments).args(["--json", "--profile"]).arg(profile.path());
    let output = command.stdin(Stdio::null()).output().expect("it runs");
    serde_json::from_str(&output.stdout.lines().next().expect("a line").expect("text"))
        .expect("JSON")
}

/// The memory is set against the same window after a game. The times include starting xdotool.
fn measure_learn(screen: &Screen) {
    let (mut command, profile) = screen.qiyou();
    let process = KillOnDrop { child: command.spawn().expect("it starts") };
    sleep(Duration::from_secs(2));
    screen.xdotool(&["search", "--class", "qiyou", "windowfocus"]);
    screen.press(START, "click");
    screen.press(RED_CANNON, "click");
    let before = status(&process, "VmHWM:");
    let time_click = |spot| {
        screen.press(spot, "mousedown");
        let old = screen.pixels(UNDER_BOARD);
        let release = || screen.xdotool(&["mouseup", "1"]);
        let (time, ()) = screen.time(UNDER_BOARD, release, |now| now != old);
        time
    };
    report_times("opening Learn for the first time", vec![time_click(LEARN)]);
    screen.press(STAGES, "click");
    let mut openings = Vec::new();
    for _ in 0..10 {
        screen.press(LEARN, "click");
        openings.push(time_click(DAILY));
    }
    report_times("opening a puzzle", openings);

    let puzzle = first_json(&profile, &["puzzles", "play", "--daily"]);
    let position =
        first_json(&profile, &["show", "xiangqi", "--fen", puzzle["fen"].as_str().expect("a FEN")]);
    let mut judged = 0;
    for action in position["legal"].as_array().expect("a list").iter().take(5) {
        let asking = screen.pixels(MAIN_BUTTON);
        screen.xdotool(&["type", action.as_str().expect("a move")]);
        screen.xdotool(&["key", "Return"]);
        sleep(Duration::from_secs(2));
        judged += usize::from(screen.pixels(MAIN_BUTTON) != asking);
        screen.xdotool(&["key", "ctrl+z"]);
        sleep(Duration::from_millis(300));
    }
    assert!(judged > 0, "no move was judged");
    let after = status(&process, "VmHWM:");
    println!(
        "at most {before} resident in a game, and {after} after Learn has judged {judged} moves"
    );
    report_idle("a puzzle", &process);
}

/// One paragraph of 100,000 characters, with the engine on. The times include starting xdotool.
fn measure_long_comment(screen: &Screen) {
    let (mut command, profile) = screen.qiyou();
    let file = profile.path().join("long.pgn");
    let comment = "先弃后取，次序井然。".repeat(10_000);
    fs::write(&file, format!("{{{comment}}} h2e2 *")).expect("written");
    let _process = KillOnDrop { child: command.arg(file).spawn().expect("it starts") };
    sleep(Duration::from_secs(3));
    assert!(is_drawn(&screen.pixels(LIST)), "the comment is not on show");
    // There is no window manager to do it.
    screen.xdotool(&["search", "--class", "qiyou", "windowfocus"]);
    let time_until_changed = |spot, arguments: &[&str]| {
        sleep(Duration::from_millis(200));
        let before = screen.pixels(spot);
        let (time, ()) = screen.time(spot, || screen.xdotool(arguments), |now| now != before);
        time
    };
    let mut openings = Vec::new();
    let mut keys = Vec::new();
    for _ in 0..5 {
        screen.press(COMMENT, "mousedown");
        openings.push(time_until_changed(FIELD, &["mouseup", "1"]));
        sleep(Duration::from_millis(500));
        screen.xdotool(&["key", "ctrl+Home"]);
        for _ in 0..8 {
            // It pushes the first line along.
            keys.push(time_until_changed(FIELD, &["key", "--delay", "0", "period"]));
        }
        screen.xdotool(&["key", "Escape"]);
    }
    report_times("opening a 100,000-character comment to edit it", openings);
    report_times("a key in it", keys);
}

fn measure_play(screen: &Screen) {
    let open = || {
        let (mut command, profile) = screen.qiyou();
        let (time, process) = screen.time(
            START,
            || KillOnDrop { child: command.spawn().expect("it starts") },
            is_drawn,
        );
        (time, process, profile)
    };
    let start = |_| {
        let (time, process, _profile) = open();
        drop(process);
        time
    };
    report_times("start", (0..20).map(start).collect());

    let (_, process, _profile) = open();
    report_idle("Home", &process);
    screen.press(START, "click");
    report_idle("a game", &process);

    screen.press(RED_CANNON, "mousedown");
    // Round the board, over pieces and bare wood, a fifth of a cell at a time.
    let frame = |step: u16| {
        let (sin, cos) = (f32::from(step) * 0.05).sin_cos();
        let spot = (436 + (260.0 * cos) as i16, 390 + (300.0 * sin) as i16);
        sleep(Duration::from_millis(25));
        let before = screen.pixels(spot);
        let (time, ()) = screen.time(spot, || screen.point_at(spot), |now| now != before);
        time
    };
    report_times("a frame of a drag", (0..500).map(frame).collect());
    println!("after it: at most {} resident", status(&process, "VmHWM:"));
    screen.xdotool(&["mouseup", "1"]);
}
