//! A stand-in for the network between the guests and the host.

use crate::support::roll;
use std::collections::{BTreeMap, HashMap};
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// Returns a socket on loopback that never blocks.
pub fn loopback_socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

/// How a relay treats datagrams.
#[derive(Clone, Copy, PartialEq)]
pub enum Conditions {
    /// Everything arrives at once.
    Perfect,
    /// Each datagram takes 60 to 90 ms, and one in twenty is lost.
    Poor,
    /// The same, and only the host can reach a guest, as behind some routers.
    PoorAndFiltered,
}

/// Every datagram that has come to a relay.
#[derive(Clone, Default)]
pub struct Traffic {
    pub to_host: Vec<Vec<u8>>,
    pub to_guests: Vec<Vec<u8>>,
}

/// Guests join at its address in place of the host's. It runs until it is dropped.
pub struct Relay {
    pub address: SocketAddr,
    traffic: Arc<Mutex<Traffic>>,
}

impl Relay {
    pub fn new(host: SocketAddr, conditions: Conditions) -> Self {
        let front = Arc::new(loopback_socket());
        let address = front.local_addr().unwrap();
        let traffic = Arc::new(Mutex::new(Traffic::default()));
        let mut carrier = Carrier {
            host,
            front,
            backs: HashMap::new(),
            queue: DelayQueue {
                conditions,
                count: 0,
                parcels: BTreeMap::new(),
            },
        };
        let while_alive = Arc::downgrade(&traffic);
        std::thread::spawn(move || {
            while let Some(traffic) = while_alive.upgrade() {
                carrier.carry(&mut traffic.lock().unwrap());
                std::thread::sleep(Duration::from_millis(1));
            }
        });
        Self { address, traffic }
    }

    /// Returns the traffic since the last call.
    pub fn take_traffic(&self) -> Traffic {
        std::mem::take(&mut self.traffic.lock().unwrap())
    }
}

struct Carrier {
    host: SocketAddr,
    /// The socket that the guests talk to.
    front: Arc<UdpSocket>,
    /// For each guest, the socket that stands for it on the host's side.
    backs: HashMap<SocketAddr, Arc<UdpSocket>>,
    queue: DelayQueue,
}

impl Carrier {
    fn carry(&mut self, traffic: &mut Traffic) {
        let mut buffer = [0; 2000];
        while let Ok((length, guest)) = self.front.recv_from(&mut buffer) {
            let new_back = || Arc::new(loopback_socket());
            let back = self.backs.entry(guest).or_insert_with(new_back);
            self.queue.add(back, self.host, &buffer[..length]);
            traffic.to_host.push(buffer[..length].to_vec());
        }
        for (&guest, back) in &self.backs {
            while let Ok((length, from)) = back.recv_from(&mut buffer) {
                if from == self.host || self.queue.conditions != Conditions::PoorAndFiltered {
                    self.queue.add(&self.front, guest, &buffer[..length]);
                    traffic.to_guests.push(buffer[..length].to_vec());
                }
            }
        }
        self.queue.send_due();
    }
}

struct Parcel {
    socket: Arc<UdpSocket>,
    to: SocketAddr,
    bytes: Vec<u8>,
}

struct DelayQueue {
    conditions: Conditions,
    count: u64,
    /// By when each is due, and then by the order in which they came.
    parcels: BTreeMap<(Instant, u64), Parcel>,
}

impl DelayQueue {
    fn add(&mut self, socket: &Arc<UdpSocket>, to: SocketAddr, bytes: &[u8]) {
        self.count += 1;
        let mut due = Instant::now();
        if self.conditions != Conditions::Perfect {
            if roll(1, self.count).is_multiple_of(20) {
                return;
            }
            due += Duration::from_millis(60 + roll(2, self.count) % 31);
        }
        let parcel = Parcel {
            socket: socket.clone(),
            to,
            bytes: bytes.to_vec(),
        };
        self.parcels.insert((due, self.count), parcel);
    }

    fn send_due(&mut self) {
        let later = self.parcels.split_off(&(Instant::now(), u64::MAX));
        for parcel in std::mem::replace(&mut self.parcels, later).into_values() {
            parcel.socket.send_to(&parcel.bytes, parcel.to).ok();
        }
    }
}
