//! The real window on the software renderer: its start, memory, idle cost and frames.
//! docs/speed.md gives the method and the figures. It needs Xvfb and xdotool.

#[cfg(target_os = "linux")]
#[path = "window/x11.rs"]
mod x11;

fn main() {
    #[cfg(target_os = "linux")]
    x11::measure();
    #[cfg(not(target_os = "linux"))]
    panic!("this benchmark runs on Linux only");
}
