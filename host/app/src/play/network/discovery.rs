//! Service discovery by multicast DNS: a host announces itself, and a guest browses for hosts.

use std::collections::BTreeMap;
use std::thread;

use gomoku_console::link::LinkEvent;
use mdns_sd::{Result, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::EventSender;

const SERVICE: &str = "_gomoku._tcp.local.";
/// Anybody on the network can announce, so no more than this many are remembered.
const MAX_HOSTS: usize = 64;

/// An mDNS daemon, which announces or browses until it is dropped.
pub struct Discovery(ServiceDaemon);

impl Discovery {
    /// Announces the address and the port, under a name that is random each time.
    pub fn announce(port: u16) -> Result<Self> {
        let (daemon, instance) =
            (ServiceDaemon::new()?, format!("gomoku-{:08x}", fastrand::u32(..)));
        let host = format!("{instance}.local.");
        let service = ServiceInfo::new(SERVICE, &instance, &host, "", port, None)?;
        let discovery = Self(daemon);
        discovery.0.register(service.enable_addr_auto())?;
        Ok(discovery)
    }

    pub fn find(events: EventSender) -> Result<Self> {
        let discovery = Self(ServiceDaemon::new()?);
        let (changes, mut hosts) = (discovery.0.browse(SERVICE)?, BTreeMap::new());
        thread::spawn(move || {
            for event in changes {
                match event {
                    ServiceEvent::ServiceResolved(host) if hosts.len() < MAX_HOSTS => {
                        let addresses = host.get_addresses_v4().into_iter();
                        let Some(address) = addresses.min_by_key(|it| (it.is_loopback(), *it))
                        else {
                            continue;
                        };
                        hosts.insert(host.fullname.clone(), format!("{address}:{}", host.port));
                    }
                    ServiceEvent::ServiceRemoved(_, name) => drop(hosts.remove(&name)),
                    _ => continue,
                }
                events.report(LinkEvent::Hosts(hosts.values().cloned().collect()));
            }
        });
        Ok(discovery)
    }
}

impl Drop for Discovery {
    fn drop(&mut self) {
        self.0.shutdown().ok();
    }
}
