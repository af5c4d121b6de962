//! Slow work on a thread of its own, so that neither the window nor a game waits for it.

use std::{path::Path, sync::LazyLock, thread};

use iced::{Task, futures::channel::mpsc};

use crate::store::{self, Library};

/// Whatever is given to the function becomes a message. The task ends when the function is dropped.
pub fn channel<T: Send + 'static>() -> (impl Fn(T) + Send + 'static, Task<T>) {
    let (sender, receiver) = mpsc::unbounded();
    (move |news| drop(sender.unbounded_send(news)), Task::stream(receiver))
}

pub fn streamed<T: Send + 'static>(work: impl FnOnce(&dyn Fn(T)) + Send + 'static) -> Task<T> {
    let (send, task) = channel();
    thread::spawn(move || work(&send));
    task
}

pub fn once<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    streamed(|send| send(work()))
}

/// For short searches, one after another. On a new thread each would leave its memory to another arena.
pub fn queued<T: Send + 'static>(work: impl FnOnce() -> Option<T> + Send + 'static) -> Task<T> {
    type Job = Box<dyn FnOnce() + Send>;
    static QUEUE: LazyLock<std::sync::mpsc::Sender<Job>> = LazyLock::new(|| {
        let (queue, jobs) = std::sync::mpsc::channel::<Job>();
        thread::spawn(move || {
            for job in jobs {
                job();
            }
        });
        queue
    });
    let (send, task) = channel();
    // The thread lasts as long as the program.
    let _ = QUEUE.send(Box::new(move || {
        if let Some(outcome) = work() {
            send(outcome);
        }
    }));
    task
}

pub fn in_library<T: Send + 'static>(
    path: &Path,
    work: impl FnOnce(&mut Library) -> Result<T, store::Error> + Send + 'static,
) -> Task<Result<T, store::Error>> {
    let path = path.to_owned();
    once(move || work(&mut Library::open(&path)?))
}
