//! One player's side of a network match.

use super::constants::{MOST_PEOPLE, SILENCE_LIMIT};
use super::link::{Link, PacketCounts};
use super::offer::Kickoff;
use super::packet::{Packet, PacketBody, PeerStatus, SeatSet, TickHash};
use super::rollback::{OutgoingMessage, Rollback, RollbackStep};
use crate::Fault;
use crate::runtime::{Session, Start};
use crate::script::{Rules, VmOptions};
use crate::sim::{Controls, Input, Seat};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Keyframes are this many ticks apart, so that a rollback has few ticks to play again.
const KEYFRAME_TICKS: u64 = 16;
const TICKS_BETWEEN_HASHES: u64 = 32;
const HASHES_KEPT: usize = 64;
const STATUS_INTERVAL: Duration = Duration::from_millis(40);
/// After this much silence from another player, the match shows as waiting.
const NOTICEABLE_SILENCE: Duration = Duration::from_millis(400);
/// A longer time between polls is a stall of our own, and not the others' silence.
const LONGEST_POLL_GAP: Duration = Duration::from_millis(200);
/// The speed of a player who is ahead of the others.
const SLOWDOWN: f32 = 0.9;
/// A goodbye is not answered, so it is sent this many times in case some are lost.
const GOODBYES: usize = 8;

/// What each player chooses alone.
#[derive(Clone, Copy)]
pub struct Terms {
    /// Input delay in ticks. More of it means fewer corrections.
    pub delay: usize,
    /// The tick after which this player leaves.
    pub last_tick: u64,
}

impl Default for Terms {
    fn default() -> Self {
        Self {
            delay: 2,
            last_tick: u64::MAX,
        }
    }
}

#[derive(Default)]
struct OtherPlayer {
    silence: Duration,
    /// Its latest since the members last changed.
    status: Option<PeerStatus>,
    /// Its hashes by tick, until we have confirmed those ticks.
    hashes: BTreeMap<u64, u64>,
}

/// A match that is played over the network.
pub struct Peer {
    /// The match, which may be some ticks ahead of what is confirmed.
    pub session: Session,
    /// How often a wrong guess has been corrected.
    pub rollbacks: u64,
    /// The last tick that rests on no guess.
    pub confirmed: u64,
    /// What this player has chosen.
    pub terms: Terms,
    link: Link,
    /// It is `None` while those who remain agree where to go on from.
    rollback: Option<Rollback>,
    /// The tick from which `rollback` counts.
    base_tick: u64,
    /// The tick from which we would go on, since the members last changed.
    proposal: u64,
    /// The last tick that has run, whose sounds and prints must not come again.
    furthest_tick: u64,
    others: [OtherPlayer; MOST_PEOPLE],
    /// Our own, by tick.
    hashes: BTreeMap<u64, u64>,
    /// What the others are told on leaving. Packets overtake each other, so all say the same.
    farewell: PacketBody,
    /// Text that waits to be sent, at one character a tick.
    typed: VecDeque<char>,
    news: Vec<String>,
    last_poll: Instant,
    next_status: Instant,
}

impl Peer {
    /// Starts the match, with bots in the seats that the link lacks. Fails if a script does.
    pub(super) fn new(
        rules: &Arc<Rules>,
        kickoff: &Kickoff,
        link: Link,
        terms: Terms,
    ) -> Result<Self, Fault> {
        let mut seats = vec![Seat::Bot; rules.content.game.players];
        for seat in link.members.iter() {
            seats[seat] = Seat::Network;
        }
        let start = Start::New {
            seed: kickoff.seed,
            profile: kickoff.profile.clone(),
            input: Input::idle(seats),
        };
        let mut session = Session::new(rules.clone(), start, VmOptions::default())?;
        session.keyframe_ticks = KEYFRAME_TICKS;
        session.keeps_everything = true;
        let player = link.seat + 1;
        Ok(Self {
            session,
            rollbacks: 0,
            confirmed: 0,
            terms,
            link,
            rollback: None,
            base_tick: 0,
            proposal: 0,
            furthest_tick: 0,
            others: Default::default(),
            hashes: BTreeMap::new(),
            farewell: PacketBody::Goodbye,
            typed: VecDeque::new(),
            news: vec![format!("the match has begun, and you are player {player}")],
            last_poll: Instant::now(),
            next_status: Instant::now(),
        })
    }

    /// Returns this player's seat, from 0.
    pub fn seat(&self) -> usize {
        self.link.seat
    }

    /// Counts the people who are still playing, this one included.
    pub fn people(&self) -> usize {
        self.link.members.iter().count()
    }

    /// Returns lines about who has come or gone since the last call.
    pub fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    /// Returns the longest round trip to another player in milliseconds, once that is known.
    pub fn ping(&self) -> Option<u128> {
        self.rollback.as_ref()?.ping()
    }

    /// Returns how many datagrams have been thrown away.
    pub fn packet_counts(&self) -> PacketCounts {
        self.link.counts
    }

    /// Returns whether the match is held up by another player.
    pub fn is_waiting(&self) -> bool {
        let is_running = self.rollback.as_ref().is_some_and(Rollback::is_running);
        let is_quiet = |seat: usize| self.others[seat].silence > NOTICEABLE_SILENCE;
        !is_running || self.link.others().any(is_quiet)
    }

    /// Returns how fast to tick. Whoever is ahead slows down, so that all guess equally far.
    pub fn ticks_per_second(&self) -> f32 {
        let usual = self.session.rules().content.game.ticks_per_second as f32;
        if self.rollback.as_ref().is_some_and(Rollback::is_ahead) {
            usual * SLOWDOWN
        } else {
            usual
        }
    }

    /// Returns whether everybody has confirmed this player's last tick.
    pub fn is_finished(&self) -> bool {
        let last_tick = self.terms.last_tick;
        let mut statuses = self.link.others().map(|seat| self.others[seat].status);
        self.confirmed >= last_tick
            && statuses.all(|status| status.is_some_and(|status| status.confirmed >= last_tick))
    }

    /// Tells the others that this player has left.
    pub fn leave(&mut self) {
        self.send_status();
        for _ in 0..GOODBYES {
            self.link.send_to_all(&self.farewell);
        }
    }

    /// Sends and receives. Call it often.
    ///
    /// Fails if the players' matches differ. The match is then over, and `leave` tells the others.
    pub fn poll(&mut self) -> Result<(), Fault> {
        let passed = self.last_poll.elapsed().min(LONGEST_POLL_GAP);
        self.last_poll = Instant::now();
        for other in &mut self.others {
            other.silence += passed;
        }
        for packet in self.link.receive() {
            self.read(packet)?;
        }
        let audible = SeatSet::from_fn(|seat| self.others[seat].silence <= SILENCE_LIMIT);
        self.keep_only(audible);
        if self.rollback.is_none() {
            self.resume_if_agreed()?;
        }
        if let Some(rollback) = &mut self.rollback {
            rollback.poll()?;
            self.compare_hashes()?;
        }
        if self.next_status <= Instant::now() {
            self.send_status();
        }
        self.send_input();
        Ok(())
    }

    /// Runs a tick, unless that would be too far ahead of the others, and corrects wrong guesses.
    /// `own_controls` gives this seat's input. Fails if a script does.
    pub fn tick(&mut self, own_controls: impl FnOnce(&Session) -> Controls) -> Result<(), Fault> {
        let Some(rollback) = self.rollback.as_mut().filter(|it| it.is_running()) else {
            return Ok(());
        };
        // The controls are not read while the last ones wait to be used, so no press is lost.
        if rollback.needs_input() {
            let controls = own_controls(&self.session);
            if controls.seat != Seat::Bot {
                self.typed.extend(controls.text.chars());
            }
            rollback.set_input(&controls, self.typed.pop_front());
        }
        let steps = rollback.advance(self.session.rules().content.game.players)?;
        let confirmed = self.base_tick + rollback.confirmed_ticks();
        self.send_input();
        for step in steps {
            match step {
                RollbackStep::GoBack(ticks) => {
                    self.rollbacks += 1;
                    self.session.seek(self.base_tick + ticks)?;
                }
                RollbackStep::Run(input) => self.run_tick(&input)?,
            }
        }
        self.confirmed = confirmed.min(self.terms.last_tick);
        Ok(())
    }

    fn run_tick(&mut self, input: &Input) -> Result<(), Fault> {
        let tick = self.session.position() + 1;
        if tick > self.terms.last_tick {
            return Ok(());
        }
        if tick > self.furthest_tick {
            self.session.tick(input)?;
            self.furthest_tick = tick;
        } else {
            self.session.quietly(|session| session.tick(input))?;
        }
        if tick.is_multiple_of(TICKS_BETWEEN_HASHES) {
            self.hashes.insert(tick, self.session.hash()?);
            if self.hashes.len() > HASHES_KEPT {
                self.hashes.pop_first();
            }
        }
        Ok(())
    }

    fn read(&mut self, packet: Packet) -> Result<(), Fault> {
        let from = packet.from;
        if !self.link.members.contains(from) {
            return Ok(());
        }
        if let PacketBody::Desync(tick) = packet.body {
            return Err(self.desync(tick));
        }
        let has_dropped_us = !packet.members.contains(self.link.seat);
        if packet.body == PacketBody::Goodbye || has_dropped_us {
            self.keep_only(self.link.members.without(from));
            return Ok(());
        }
        self.keep_only(packet.members);
        let other = &mut self.others[from];
        other.silence = Duration::ZERO;
        // What it says is of no use until it has dropped the same players as we have.
        if packet.members != self.link.members {
            return Ok(());
        }
        if let PacketBody::Status(status) = packet.body {
            other.status = Some(status);
            if let Some(TickHash { tick, hash }) = status.hash
                && other.hashes.len() < HASHES_KEPT
            {
                other.hashes.insert(tick, hash);
            }
        } else if let PacketBody::Ggrs(bytes) = packet.body
            && let Some(rollback) = &self.rollback
        {
            rollback.deliver(from, &bytes);
        }
        Ok(())
    }

    /// Drops the other players who are not in a set. The rest then have to agree where to go on.
    fn keep_only(&mut self, members: SeatSet) {
        for seat in self.link.others().filter(|&seat| !members.contains(seat)) {
            self.link.members = self.link.members.without(seat);
            if self.confirmed < self.terms.last_tick {
                let line = format!("player {} has left, and a bot takes the seat", seat + 1);
                self.news.push(line);
            }
            self.rollback = None;
            self.proposal = self.confirmed;
            self.next_status = Instant::now();
            for other in &mut self.others {
                other.status = None;
                other.hashes.clear();
            }
        }
    }

    /// Once every player has proposed a tick, goes on from the lowest, which all have confirmed.
    fn resume_if_agreed(&mut self) -> Result<(), Fault> {
        let mut agreed = self.proposal;
        for seat in self.link.others() {
            let Some(status) = self.others[seat].status else {
                return Ok(());
            };
            agreed = agreed.min(status.proposal);
        }
        self.base_tick = agreed;
        self.confirmed = agreed;
        self.session.seek(agreed)?;
        self.hashes.retain(|&tick, _| tick <= agreed);
        self.rollback = Some(Rollback::new(
            self.link.members.iter().collect(),
            self.link.seat,
            self.terms.delay,
            self.session.rules().content.game.ticks_per_second,
        )?);
        Ok(())
    }

    fn compare_hashes(&mut self) -> Result<(), Fault> {
        let mut differing_ticks = Vec::new();
        for other in &mut self.others {
            for (tick, hash) in other.hashes.extract_if(..=self.confirmed, |_, _| true) {
                if self.hashes.get(&tick).is_some_and(|&own| own != hash) {
                    differing_ticks.push(tick);
                }
            }
        }
        match differing_ticks.into_iter().min() {
            Some(tick) => Err(self.desync(tick)),
            None => Ok(()),
        }
    }

    fn desync(&mut self, tick: u64) -> Fault {
        self.farewell = PacketBody::Desync(tick);
        let message =
            format!("the players' matches differ at tick {tick}, so the match is stopped");
        Fault::new(message)
            .note("most likely a script keeps state in a local; gridwright check can name it")
    }

    fn send_status(&mut self) {
        let mut status = PeerStatus {
            proposal: self.proposal,
            confirmed: 0,
            hash: None,
        };
        // While the members are changing, even confirmed ticks may yet be played again.
        if self.rollback.is_some() {
            status.confirmed = self.confirmed;
            let latest = self.hashes.range(..=self.confirmed).next_back();
            status.hash = latest.map(|(&tick, &hash)| TickHash { tick, hash });
        }
        self.link.send_to_all(&PacketBody::Status(status));
        self.next_status = Instant::now() + STATUS_INTERVAL;
    }

    fn send_input(&mut self) {
        if let Some(rollback) = &self.rollback {
            for OutgoingMessage { seat, bytes } in rollback.take_outgoing() {
                self.link.send(seat, PacketBody::Ggrs(bytes));
            }
        }
    }
}
