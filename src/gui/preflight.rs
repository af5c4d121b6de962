//! Finding out whether a window can open, since the toolkit panics when one cannot.

use std::{
    env,
    panic::{self, AssertUnwindSafe},
    sync::atomic::{AtomicBool, Ordering},
};

use crate::{
    store::settings::Renderer,
    text::{Words, tr},
};

/// With no GPU, the software renderer starts far sooner than an emulated GPU, in far less memory.
pub fn choose_renderer(chosen: Option<Renderer>) {
    let has_render_node = std::fs::read_dir("/dev/dri").is_ok_and(|nodes| {
        nodes.flatten().any(|node| node.file_name().to_string_lossy().starts_with("render"))
    });
    let has_gpu = !cfg!(target_os = "linux")
        || has_render_node
        || ["/dev/nvidia0", "/dev/dxg"].iter().any(|node| std::path::Path::new(node).exists());
    if chosen.map_or(!has_gpu, |renderer| renderer == Renderer::Software)
        && env::var_os("ICED_BACKEND").is_none()
    {
        #[expect(unsafe_code, reason = "iced has no other switch")]
        // SAFETY: no other thread has been started yet, as `qiyou::run` requires.
        unsafe {
            env::set_var("ICED_BACKEND", "tiny-skia");
        }
    }
}

#[cfg(not(target_os = "linux"))]
pub fn check(_: Words) -> Result<(), String> {
    Ok(())
}

#[cfg(target_os = "linux")]
pub fn check(words: Words) -> Result<(), String> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_x11 = !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
    if is_x11 && !is_set("DISPLAY") {
        return Err(words.no_window(&tr!(words, "no-window-display")));
    }
    let mut needed = vec![("libxkbcommon0", xkbcommon_dl::xkbcommon_option().is_some())];
    if is_x11 {
        needed.extend([
            ("libx11-6", x11_dl::xlib::Xlib::open().is_ok()),
            ("libx11-xcb1", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok()),
            ("libxcursor1", x11_dl::xcursor::Xcursor::open().is_ok()),
            ("libxi6", x11_dl::xinput2::XInput2::open().is_ok()),
            ("libxkbcommon-x11-0", xkbcommon_dl::x11::xkbcommon_x11_option().is_some()),
        ]);
    }
    let missing: Vec<&str> =
        needed.iter().filter(|(_, is_found)| !is_found).map(|&(package, _)| package).collect();
    if missing.is_empty() {
        return Ok(());
    }
    Err(words.no_window(&tr!(words, "no-window-library", packages = missing.join(" "))))
}

/// Runs the toolkit. A panic before `run` reports that the display opened means that it did not.
pub fn guarded(words: Words, run: impl FnOnce(fn()) -> iced::Result) -> Result<(), String> {
    static OPENED: AtomicBool = AtomicBool::new(false);
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if OPENED.load(Ordering::Relaxed) {
            tracing::error!(%panic);
            usual(panic);
            // The toolkit may panic when the X server goes.
            #[cfg(unix)]
            if std::thread::current().name() == Some("main") {
                crate::runtime::exit::stop();
            }
        }
    }));
    let cause = match panic::catch_unwind(AssertUnwindSafe(|| {
        run(|| OPENED.store(true, Ordering::Relaxed))
    })) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) => tr!(words, "no-window-failed", cause = error),
        Err(panic) if OPENED.load(Ordering::Relaxed) => panic::resume_unwind(panic),
        Err(_) => tr!(words, "no-window-display"),
    };
    Err(words.no_window(&cause))
}
