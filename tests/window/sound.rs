//! What the real program sends to a PulseAudio server of its own.

use std::{fs, process::Stdio, thread::sleep, time::Duration};

use crate::desktop::{Desktop, Owned, eventually};

const SECOND: usize = 48_000;

/// A server whose one speaker is recorded to a file.
struct Studio<'a> {
    desktop: &'a Desktop,
    /// How many samples have been listened to.
    heard: usize,
    _processes: [Owned; 2],
}

impl<'a> Studio<'a> {
    fn open(desktop: &'a Desktop) -> Self {
        let socket = desktop.folder().join("sound");
        let mut server = desktop.command("pulseaudio");
        server.args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "-L",
            "module-null-sink",
            "-L",
        ]);
        server.arg(format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}",
            socket.display()
        ));
        let server = Owned(server.stderr(Stdio::null()).spawn().expect("pulseaudio is installed"));
        eventually(|| "the sound server".into(), || socket.exists().then_some(()));
        let mut recorder = desktop.command("parec");
        recorder.args([
            "-d",
            "null.monitor",
            "--format=s16le",
            "--rate=48000",
            "--channels=1",
            "--latency-msec=20",
        ]);
        recorder.stdout(fs::File::create(desktop.folder().join("recording")).expect("a file"));
        let recorder = Owned(recorder.spawn().expect("parec is installed"));
        Self { desktop, heard: 0, _processes: [recorder, server] }
    }

    /// All since the last time, and two seconds more.
    fn listen(&mut self) -> Vec<i16> {
        let read = || fs::read(self.desktop.folder().join("recording")).expect("the recording");
        let end = read().len() / 2 + 2 * SECOND;
        let enough = || {
            sleep(Duration::from_millis(100));
            Some(read()).filter(|it| it.len() / 2 >= end)
        };
        let bytes = eventually(|| "the recording".into(), enough);
        let start = std::mem::replace(&mut self.heard, end);
        bytes.as_chunks().0[start..end].iter().map(|it| i16::from_le_bytes(*it)).collect()
    }
}

fn is_silent(samples: &[i16]) -> bool {
    samples.iter().all(|&it| it == 0)
}

/// The samples from the first that is clearly heard to the last.
fn loud_part(samples: &[i16]) -> usize {
    let is_loud = |it: &i16| it.unsigned_abs() > 500;
    samples
        .iter()
        .position(is_loud)
        .zip(samples.iter().rposition(is_loud))
        .map_or(0, |it| it.1 - it.0)
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, wmctrl and PulseAudio; CI runs it"]
fn a_move_is_heard_unless_muted_and_a_missing_server_does_no_harm() {
    let desktop = Desktop::start();
    let settings = desktop.settings() + "game = 'gomoku'\nopponent = 'same-screen'\n";
    fs::write(desktop.folder().join("settings.toml"), settings).expect("written");
    let window = desktop.open();
    window.expect_title("Ann – Qiyou");
    window.press("Return");
    window.expect("Black to move");
    window.enter("h8");
    window.expect("White to move");

    let mut studio = Studio::open(&desktop);
    assert!(is_silent(&studio.listen()));
    window.enter("h9");
    window.expect("Black to move");
    // One knock. A tune, or the earlier move as well, would last longer.
    let knock = loud_part(&studio.listen());
    assert!((SECOND / 50..SECOND / 8).contains(&knock), "{knock}");

    window.press("ctrl+m");
    window.enter("h10");
    window.expect("White to move");
    assert!(is_silent(&studio.listen()));
    window.close();
    assert!(desktop.settings().contains("mute = true"));
}
