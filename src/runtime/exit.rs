//! Saying goodbye when something else ends the process by calling `exit`.
//!
//! Cmd+Q does that on macOS, with no close request first, and so does Xlib when its server goes.
//! Other threads still run while the exit handlers do, so the runtime can yet do its last work.

use std::{
    sync::{Mutex, PoisonError, mpsc::Receiver},
    time::Duration,
};

use tokio::sync::mpsc::WeakUnboundedSender;

use super::Job;

/// The goodbyes take a second at most, and a router somewhat longer.
const STOP_TIMEOUT: Duration = Duration::from_secs(3);

static RUNNING: Mutex<Option<Stopper>> = Mutex::new(None);

#[derive(Debug)]
pub(super) struct Stopper {
    pub jobs: WeakUnboundedSender<Job>,
    /// Nothing is sent on it. It closes when the runtime has ended.
    pub ended: Receiver<()>,
}

#[expect(unsafe_code, reason = "the standard library has no exit handlers")]
unsafe extern "C" {
    safe fn atexit(handler: extern "C" fn()) -> std::ffi::c_int;
}

pub(super) fn stop_at_exit(stopper: Stopper) {
    let earlier = RUNNING.lock().unwrap_or_else(PoisonError::into_inner).replace(stopper);
    if earlier.is_none() {
        atexit(stop);
    }
}

/// Does it now. A panic calls this, as unwinding would drop the runtime without a word.
pub extern "C" fn stop() {
    let stopper = RUNNING.lock().unwrap_or_else(PoisonError::into_inner).take();
    let Some(Stopper { jobs, ended }) = stopper else { return };
    // After an ordinary end the runtime is gone, and both of these return at once.
    if let Some(jobs) = jobs.upgrade() {
        let _ = jobs.send(Job::Net(crate::net::Control::Goodbye));
        let _ = jobs.send(Job::Stop);
    }
    let _ = ended.recv_timeout(STOP_TIMEOUT);
}
