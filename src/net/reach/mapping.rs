//! Opening the port on the router, by PCP, NAT-PMP or UPnP; renewing that, and removing it.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV4},
    num::NonZeroU16,
    time::Duration,
};

use crab_nat::{
    InternetProtocol, MappingFailure, PortMapping, PortMappingOptions, PortMappingType,
    TimeoutConfig, natpmp, pcp,
};
use igd_next::{
    AddPortError,
    PortMappingProtocol::UDP,
    SearchOptions,
    aio::{Gateway, tokio::Tokio},
};
use tokio::time::{Instant, timeout};

use crate::protocol::survey::{Mapping, Method};

/// Short, as a crash leaves the port open until it runs out.
const LEASE_SECONDS: u32 = 20 * 60;
const RETRY_AFTER: Duration = Duration::from_secs(5 * 60);
const PATIENCE: TimeoutConfig = TimeoutConfig {
    initial_timeout: Duration::from_millis(250),
    max_retries: 2,
    max_retry_timeout: None,
};
const UPNP_SEARCH: Duration = Duration::from_millis(2_500);
const UPNP_IN_ALL: Duration = Duration::from_secs(7);
const DESCRIPTION: &str = "Qiyou";

/// The way to the internet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Uplink {
    pub own: SocketAddrV4,
    router: Ipv4Addr,
}

impl Uplink {
    /// From the routing table, for a socket bound to `local`.
    pub fn find(local: SocketAddr) -> Option<Self> {
        let mut interfaces = netdev::get_interfaces();
        interfaces.sort_by_key(|it| !it.default);
        interfaces.iter().find_map(|interface| {
            let router = *interface.gateway.as_ref()?.ipv4.first()?;
            let own = interface
                .ipv4
                .iter()
                .map(|net| net.addr())
                .find(|&it| local.ip().is_unspecified() || local.ip() == it)?;
            Some(Self { own: SocketAddrV4::new(own, local.port()), router })
        })
    }
}

enum Lease {
    Pcp(PortMapping),
    /// With the outer port.
    Upnp(Box<Gateway<Tokio>>, u16),
}

#[derive(Default)]
pub struct Mapper {
    lease: Option<Lease>,
    /// How the last try went, on which uplink, and when the next is due.
    last: Option<(Mapping, Uplink, Instant)>,
}

impl Mapper {
    pub fn due_in(&self) -> Duration {
        self.last.map_or(RETRY_AFTER, |(.., due)| due.duration_since(Instant::now()))
    }

    /// Asks the router if that is due, or if it is another router now.
    pub async fn tend(&mut self, uplink: Option<Uplink>) -> Mapping {
        match self.last {
            Some((mapping, before, due)) if Some(before) == uplink && Instant::now() < due => {
                return mapping;
            }
            Some((_, before, _)) if Some(before) == uplink => {}
            _ => *self = Self::default(),
        }
        let Some(uplink) = uplink else { return Mapping::NoRouter };
        let mapping = match self.by_pcp(uplink).await {
            opened @ Mapping::Opened(..) => opened,
            otherwise => {
                timeout(UPNP_IN_ALL, self.by_upnp(uplink)).await.ok().flatten().unwrap_or(otherwise)
            }
        };
        let wait = match (&self.lease, mapping) {
            (Some(Lease::Pcp(lease)), Mapping::Opened(..)) => {
                Duration::from_secs((lease.lifetime() / 2).max(1).into())
            }
            _ => RETRY_AFTER,
        };
        self.last = Some((mapping, uplink, Instant::now() + wait));
        mapping
    }

    /// Or by NAT-PMP, if the router knows only that.
    async fn by_pcp(&mut self, Uplink { own, router }: Uplink) -> Mapping {
        let renewed = match &mut self.lease {
            Some(Lease::Upnp(..)) => return Mapping::NoAnswer,
            Some(Lease::Pcp(lease)) => lease.renew().await.is_ok().then(|| lease.clone()),
            None => None,
        };
        let Some(port) = NonZeroU16::new(own.port()) else { return Mapping::NoAnswer };
        let options = PortMappingOptions {
            external_port: Some(port),
            lifetime_seconds: Some(LEASE_SECONDS),
            timeout_config: Some(PATIENCE),
        };
        let outcome = match renewed {
            Some(lease) => Ok(lease),
            None => {
                PortMapping::new(
                    router.into(),
                    (*own.ip()).into(),
                    InternetProtocol::Udp,
                    port,
                    options,
                )
                .await
            }
        };
        self.lease = outcome.as_ref().ok().cloned().map(Lease::Pcp);
        let outer = async || {
            natpmp::external_address(router.into(), Some(PATIENCE)).await.ok().map(IpAddr::V4)
        };
        match outcome.map(|lease| (lease.mapping_type(), lease.external_port().get())) {
            Ok((PortMappingType::Pcp { external_ip, .. }, port)) => {
                Mapping::Opened(Method::Pcp, (external_ip.to_canonical(), port).into())
            }
            Ok((PortMappingType::NatPmp, port)) => outer()
                .await
                .map_or(Mapping::NoAnswer, |ip| Mapping::Opened(Method::NatPmp, (ip, port).into())),
            Err(MappingFailure::Pcp(pcp::Failure::Timeout | pcp::Failure::Socket(_))) => {
                Mapping::NoAnswer
            }
            Err(MappingFailure::Pcp(_)) => Mapping::Refused(Method::Pcp, outer().await),
            Err(MappingFailure::NatPmp(_)) => Mapping::Refused(Method::NatPmp, outer().await),
        }
    }

    /// `None` if no router answers.
    async fn by_upnp(&mut self, Uplink { own, router }: Uplink) -> Option<Mapping> {
        let mut search = SearchOptions::default();
        (search.bind_addr, search.timeout) = ((*own.ip(), 0).into(), Some(UPNP_SEARCH));
        // Any device may answer a search, and name any host to be asked.
        search.allowed_gateway_ips = vec![router.into()];
        let gateway = igd_next::aio::tokio::search_gateway(search).await.ok()?;
        let outer = gateway.get_external_ip().await.ok();
        let wanted = if let Some(Lease::Upnp(_, port)) = self.lease { port } else { own.port() };
        let add =
            async |seconds| gateway.add_port(UDP, wanted, own.into(), seconds, DESCRIPTION).await;
        let port = match add(LEASE_SECONDS).await {
            Ok(()) => Some(wanted),
            Err(AddPortError::OnlyPermanentLeasesSupported) => add(0).await.ok().map(|()| wanted),
            Err(AddPortError::PortInUse) => {
                gateway.add_any_port(UDP, own.into(), LEASE_SECONDS, DESCRIPTION).await.ok()
            }
            Err(_) => None,
        };
        self.lease = port.map(|port| Lease::Upnp(gateway.into(), port));
        Some(outer.zip(port).map_or(Mapping::Refused(Method::Upnp, outer), |it| {
            Mapping::Opened(Method::Upnp, it.into())
        }))
    }

    pub async fn release(self) {
        match self.lease {
            Some(Lease::Pcp(lease)) => drop(lease.try_drop().await),
            Some(Lease::Upnp(gateway, port)) => drop(gateway.remove_port(UDP, port).await),
            None => {}
        }
    }
}
