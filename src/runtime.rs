//! Carries out the client's effects, in order and off the face's thread.

mod launch;
mod signals;

pub use launch::{Launch, LaunchError, Options, Player};
pub use signals::interrupted;

use std::time::{Duration, SystemTime};

use tokio::sync::mpsc;

use crate::{
    client::{Effect, Input, Notice},
    net::{Control, Port, Socket},
    protocol::link::Report,
};

/// When a face lags this far behind, links stop reading, and QUIC holds the peers back.
const EVENT_LIMIT: usize = 256;

#[derive(Debug, Clone)]
pub enum Event {
    /// For the client.
    Input(Input),
    /// The goodbyes are out, and the program may end.
    Stopped,
}

impl From<Report> for Event {
    fn from(report: Report) -> Self {
        Self::Input(Input::Net(report))
    }
}

pub type Events = mpsc::Receiver<Event>;

enum Job {
    Net(Control),
    Stop,
}

#[derive(Debug, Clone)]
pub struct Runtime {
    jobs: mpsc::UnboundedSender<Job>,
}

impl Runtime {
    /// Spawns its own tokio task, so that a stalled face stalls no link.
    pub fn start(port: Option<Port>) -> (Self, Events) {
        let (jobs, queue) = mpsc::unbounded_channel();
        let (events, stream) = mpsc::channel(EVENT_LIMIT);
        tokio::spawn(work(queue, port, events));
        (Self { jobs }, stream)
    }

    /// Queues the effects, and hands back what the player is to be told.
    pub fn carry_out(&self, effects: Vec<Effect>) -> Vec<Notice> {
        let mut notices = Vec::new();
        for effect in effects {
            match effect {
                Effect::Notify(notice) => notices.push(notice),
                Effect::Net(order) => self.queue(Job::Net(Control::Order(order))),
                Effect::Stop => self.queue(Job::Stop),
            }
        }
        notices
    }

    pub fn move_to(&self, socket: Socket) {
        self.queue(Job::Net(Control::Move(socket)));
    }

    fn queue(&self, job: Job) {
        // It fails only after `Stop`, when there is nobody left to tell.
        let _ = self.jobs.send(job);
    }
}

async fn work(
    mut queue: mpsc::UnboundedReceiver<Job>,
    port: Option<Port>,
    events: mpsc::Sender<Event>,
) {
    let (controls, for_port) = mpsc::unbounded_channel();
    let port = port.map(|port| tokio::spawn(port.run(for_port, events.clone())));
    while let Some(job) = queue.recv().await {
        match job {
            Job::Net(control) => drop(controls.send(control)),
            Job::Stop => break,
        }
    }
    drop(controls);
    if let Some(port) = port {
        let _ = port.await;
    }
    let _ = events.send(Event::Stopped).await;
}

/// The time that the client is given.
pub fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
