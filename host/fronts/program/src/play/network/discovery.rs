//! Announcing a host on the local network, and finding those that are, by multicast DNS.

use std::collections::BTreeMap;
use std::thread;

use gomoku_console::link::News;
use mdns_sd::{Result, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::{Outbox, Signal};

const SERVICE: &str = "_gomoku._tcp.local.";
const NAME_KEY: &str = "player";
/// Anybody on the network can announce, so no more than this many are remembered.
const MOST_HOSTS: usize = 64;

/// It announces or looks until it is dropped.
pub struct Discovery(ServiceDaemon);

impl Discovery {
    /// Tells of the player's name and the port, and never of the code.
    pub fn announce(player: &str, port: u16) -> Result<Self> {
        let (daemon, instance) =
            (ServiceDaemon::new()?, format!("gomoku-{:08x}", fastrand::u32(..)));
        let host = format!("{instance}.local.");
        let service =
            ServiceInfo::new(SERVICE, &instance, &host, "", port, &[(NAME_KEY, player)][..])?;
        let discovery = Self(daemon);
        discovery.0.register(service.enable_addr_auto())?;
        Ok(discovery)
    }

    pub fn find(outbox: Outbox) -> Result<Self> {
        let discovery = Self(ServiceDaemon::new()?);
        let (events, mut hosts) = (discovery.0.browse(SERVICE)?, BTreeMap::new());
        thread::spawn(move || {
            for event in events {
                match event {
                    ServiceEvent::ServiceResolved(host) if hosts.len() < MOST_HOSTS => {
                        let addresses = host.get_addresses_v4().into_iter();
                        let Some(address) = addresses.min_by_key(|it| (it.is_loopback(), *it))
                        else {
                            continue;
                        };
                        let name =
                            host.get_property_val_str(NAME_KEY).unwrap_or_default().to_owned();
                        hosts.insert(
                            host.fullname.clone(),
                            (name, format!("{address}:{}", host.port)),
                        );
                    }
                    ServiceEvent::ServiceRemoved(_, name) => drop(hosts.remove(&name)),
                    _ => continue,
                }
                outbox.tell(Signal::News(News::Hosts(hosts.values().cloned().collect())));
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
