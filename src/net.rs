//! The UDP port: one socket that both calls and answers, carrying QUIC links.
//!
//! It moves messages and knows nothing of games. It sends nothing unless told to call someone,
//! or called.

mod call;
mod link;
mod quic;
mod resolver;
mod socket;
mod tls;

pub use resolver::Resolver;
pub use socket::{BindError, Policy, Socket};

use std::{collections::HashMap, io, sync::Arc};

use tokio::{
    sync::mpsc,
    task::{AbortHandle, JoinSet},
};

use self::link::Greeted;
use crate::{
    protocol::{
        Hello, Message,
        link::{CallFailure, Callee, LinkId, Order, Report},
    },
    store::Identity,
};

/// Handshakes with callers that may be under way at once.
const HANDSHAKE_LIMIT: usize = 32;

/// Who we are on the network.
#[derive(Debug, Clone)]
pub struct Credentials {
    pub identity: Identity,
    pub hello: Hello,
}

pub enum Control {
    Order(Order),
    /// Goes on at another port. Peers that lose us find us again, as we call them.
    Move(Socket),
}

pub struct Port {
    endpoint: quinn::Endpoint,
    hello: Hello,
    resolver: Resolver,
    calls: JoinSet<(Callee, Result<Greeted, CallFailure>)>,
    calling: HashMap<Callee, AbortHandle>,
    handshakes: JoinSet<Option<Greeted>>,
    links: JoinSet<LinkId>,
    outboxes: HashMap<LinkId, mpsc::Sender<Message>>,
    last_link: u64,
    is_answering: bool,
}

impl Port {
    /// Must be called inside a tokio runtime.
    pub fn open(
        socket: Arc<dyn quinn::AsyncUdpSocket>,
        Credentials { identity, hello }: Credentials,
        resolver: Resolver,
    ) -> io::Result<Self> {
        Ok(Self {
            endpoint: quic::endpoint(socket, &identity)?,
            hello,
            resolver,
            calls: JoinSet::new(),
            calling: HashMap::new(),
            handshakes: JoinSet::new(),
            links: JoinSet::new(),
            outboxes: HashMap::new(),
            last_link: 0,
            is_answering: true,
        })
    }

    /// Runs until `controls` closes, then gives each link a second to deliver what it holds.
    pub async fn run<R: From<Report> + Send + 'static>(
        mut self,
        mut controls: mpsc::UnboundedReceiver<Control>,
        reports: mpsc::Sender<R>,
    ) {
        loop {
            tokio::select! {
                control = controls.recv() => match control {
                    Some(Control::Order(order)) => self.obey(order),
                    Some(Control::Move(socket)) => self.move_to(socket),
                    None => break,
                },
                Some(incoming) = self.endpoint.accept() => self.answer(incoming),
                Some(answered) = self.handshakes.join_next() => {
                    if let Ok(Some(greeted)) = answered {
                        self.adopt(greeted, None, &reports);
                    }
                }
                Some(called) = self.calls.join_next() => match called {
                    Ok((callee, Ok(greeted))) => self.adopt(greeted, Some(callee), &reports),
                    Ok((callee, Err(failure))) => {
                        tracing::info!(?callee, ?failure, "call failed");
                        let _ = reports.send(Report::CallFailed(callee, failure).into()).await;
                    }
                    Err(_stopped) => {}
                },
                Some(ended) = self.links.join_next() => {
                    if let Ok(link) = ended {
                        self.outboxes.remove(&link);
                    }
                }
            }
        }
        self.calls.abort_all();
        self.outboxes.clear();
        let _ = tokio::time::timeout(link::PARTING, self.links.join_all()).await;
        self.endpoint.close(0u8.into(), b"");
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Call { callee, addresses } => {
                self.stop_calling(callee);
                let call = call::Call {
                    endpoint: self.endpoint.clone(),
                    hello: self.hello.clone(),
                    resolver: self.resolver.clone(),
                    callee,
                };
                let task = self.calls.spawn(async move { (callee, call.make(addresses).await) });
                self.calling.insert(callee, task);
            }
            Order::StopCalling(callee) => self.stop_calling(callee),
            Order::Send(link, message) => {
                // A peer that does not read loses its link, rather than our memory growing.
                if self.outboxes.get(&link).is_some_and(|outbox| outbox.try_send(message).is_err())
                {
                    self.outboxes.remove(&link);
                }
            }
            Order::Close(link) => drop(self.outboxes.remove(&link)),
            Order::Answer(is_answering) => self.is_answering = is_answering,
            Order::Rename(name) => self.hello.name = name,
        }
    }

    fn stop_calling(&mut self, callee: Callee) {
        if let Some(task) = self.calling.remove(&callee) {
            task.abort();
        }
    }

    fn move_to(&self, socket: Socket) {
        // Twice, as quinn holds on to the socket before the latest, which would keep the old port taken.
        let rebind = |socket: Arc<_>| {
            self.endpoint
                .rebind_abstract(Arc::clone(&socket))
                .and(self.endpoint.rebind_abstract(socket))
        };
        if let Err(error) = socket.into_quic().and_then(rebind) {
            tracing::error!(%error, "could not move to the new port");
        }
    }

    fn answer(&mut self, incoming: quinn::Incoming) {
        let waiting = self.handshakes.len();
        if waiting >= HANDSHAKE_LIMIT || !self.is_answering {
            incoming.refuse();
        } else if waiting >= HANDSHAKE_LIMIT / 2 && !incoming.remote_address_validated() {
            // Under load, a forged source address must not hold a place.
            let _ = incoming.retry();
        } else {
            self.handshakes.spawn(link::answer(incoming, self.hello.clone()));
        }
    }

    fn adopt<R: From<Report> + Send + 'static>(
        &mut self,
        greeted: Greeted,
        callee: Option<Callee>,
        reports: &mpsc::Sender<R>,
    ) {
        self.calling.retain(|_, task| !task.is_finished());
        self.last_link += 1;
        let id = LinkId(self.last_link);
        let (outbox, queued) = mpsc::channel(link::OUTBOX_LIMIT);
        self.outboxes.insert(id, outbox);
        self.links.spawn(greeted.serve(id, callee, queued, reports.clone()));
    }
}
