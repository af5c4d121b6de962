//! Work that goes on until it is called off, and then tidies up after itself.

use std::time::Duration;

use tokio::{sync::oneshot, task::JoinHandle};

/// How long tidying up may take.
pub const TIDYING: Duration = Duration::from_secs(1);

/// Resolves when the work is called off.
pub type CallOff = oneshot::Receiver<()>;

#[derive(Default)]
pub struct Duty {
    /// Dropping it calls the work off.
    hold: Option<oneshot::Sender<()>>,
    task: Option<JoinHandle<()>>,
}

impl Duty {
    /// The new work waits for the old to tidy up, which would else undo it.
    pub fn replace<F: Future<Output = ()> + Send>(
        &mut self,
        work: impl FnOnce(CallOff) -> F + Send + 'static,
    ) {
        let ((hold, mut call_off), before) = (oneshot::channel(), std::mem::take(self));
        let task = tokio::spawn(async move {
            before.end().await;
            if call_off.try_recv() == Err(oneshot::error::TryRecvError::Empty) {
                work(call_off).await;
            }
        });
        *self = Self { hold: Some(hold), task: Some(task) };
    }

    pub fn call_off(&mut self) {
        self.hold = None;
    }

    pub async fn end(mut self) {
        self.call_off();
        if let Some(task) = self.task {
            let _ = task.await;
        }
    }
}
