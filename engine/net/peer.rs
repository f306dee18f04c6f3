//! One player's side of a network match.

use super::{
    MOST_PEOPLE, PATIENCE,
    link::Link,
    offer::Offer,
    packet::{Body, Letter, Status},
    rollback::{Move, Rollback, Step},
    vetting::vet,
};
use crate::{
    Fault,
    runtime::Session,
    sim::{Controls, Input, Seat},
};
use std::{
    collections::{BTreeMap, VecDeque},
    time::{Duration, Instant},
};

const HASH_TICKS: u64 = 32;
const STATUS_EVERY: Duration = Duration::from_millis(40);

/// What each player chooses alone.
#[derive(Clone, Copy)]
pub struct Terms {
    /// Ticks from a press to its effect. More of them mean fewer corrections.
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
struct Other {
    silence: Duration,
    /// Its latest since the members last changed.
    status: Option<Status>,
    /// Those that we have yet to confirm.
    hashes: BTreeMap<u64, u64>,
}

pub struct Peer {
    pub session: Session,
    pub rollbacks: u64,
    /// Up to here, the match rests on no guess.
    pub confirmed: u64,
    pub terms: Terms,
    link: Link,
    /// `None` while those who remain agree where to go on from.
    rollback: Option<Rollback>,
    /// The tick at which it started.
    base: u64,
    proposal: u64,
    /// Up to here, effects have been handed out.
    furthest: u64,
    others: [Other; MOST_PEOPLE],
    hashes: BTreeMap<u64, u64>,
    /// What the others are told on leaving. Packets overtake each other, so all of them say the same.
    farewell: Body,
    typed: VecDeque<char>,
    news: Vec<String>,
    last_poll: Instant,
    next_status: Instant,
}

impl Peer {
    pub(super) fn new(offer: &Offer, link: Link, terms: Terms) -> Result<Self, Fault> {
        let mut session = offer.begin(link.members)?;
        (session.keyframe_ticks, session.keeps_everything) = (16, true);
        Ok(Self {
            news: vec![format!(
                "the match has begun, and you are player {}",
                link.seat + 1
            )],
            session,
            rollbacks: 0,
            confirmed: 0,
            terms,
            link,
            rollback: None,
            base: 0,
            proposal: 0,
            furthest: 0,
            others: Default::default(),
            hashes: BTreeMap::new(),
            farewell: Body::Goodbye,
            typed: VecDeque::new(),
            last_poll: Instant::now(),
            next_status: Instant::now(),
        })
    }

    /// From 0.
    pub fn seat(&self) -> usize {
        self.link.seat
    }

    pub fn people(&self) -> usize {
        self.link.others().len() + 1
    }

    pub fn take_news(&mut self) -> Vec<String> {
        std::mem::take(&mut self.news)
    }

    pub fn ping(&self) -> Option<u128> {
        self.rollback.as_ref()?.ping()
    }

    pub fn is_waiting(&self) -> bool {
        let is_quiet = |&seat: &usize| self.others[seat].silence > Duration::from_millis(400);
        !self.rollback.as_ref().is_some_and(Rollback::is_running)
            || self.link.others().iter().any(is_quiet)
    }

    /// Whoever is ahead slows down a little, so that all guess equally far.
    pub fn ticks_per_second(&self) -> f32 {
        self.session.rules().content.game.ticks_per_second as f32
            * if self.rollback.as_ref().is_some_and(Rollback::is_ahead) {
                0.9
            } else {
                1.0
            }
    }

    /// Whether everybody has confirmed this player's last tick.
    pub fn is_finished(&self) -> bool {
        let has_confirmed = |&seat: &usize| {
            self.others[seat]
                .status
                .is_some_and(|status| status.confirmed >= self.terms.last_tick)
        };
        self.confirmed >= self.terms.last_tick && self.link.others().iter().all(has_confirmed)
    }

    pub fn leave(&mut self) {
        self.send_status();
        (0..8).for_each(|_| self.link.send_to_all(&self.farewell));
    }

    fn desync(&mut self, tick: u64) -> Fault {
        self.farewell = Body::Desync(tick);
        Fault::new(format!(
            "the players' matches differ at tick {tick}, so the match is stopped"
        ))
        .note("most likely a script keeps state in a local; gridwright check can name it")
    }

    /// Drops those who are not among `members`. The rest then agree on the lowest tick that all have confirmed.
    fn narrow(&mut self, members: u8) {
        for seat in self
            .link
            .others()
            .into_iter()
            .filter(|seat| members >> seat & 1 == 0)
        {
            self.link.members &= !(1 << seat);
            if self.confirmed < self.terms.last_tick {
                self.news.push(format!(
                    "player {} has left, and a bot takes the seat",
                    seat + 1
                ));
            }
            (self.rollback, self.proposal, self.next_status) =
                (None, self.confirmed, Instant::now());
            self.others
                .iter_mut()
                .for_each(|other| (other.status, other.hashes) = Default::default());
        }
    }

    fn resume_if_agreed(&mut self) -> Result<(), Fault> {
        let mut seats = self.link.others();
        let proposals: Option<Vec<_>> = seats
            .iter()
            .map(|&seat| self.others[seat].status.map(|status| status.proposal))
            .collect();
        let Some(proposals) = proposals.filter(|_| self.rollback.is_none()) else {
            return Ok(());
        };
        self.base = proposals.into_iter().fold(self.proposal, u64::min);
        self.confirmed = self.base;
        self.session.seek(self.base)?;
        self.hashes.retain(|&tick, _| tick <= self.base);
        seats.push(self.link.seat);
        seats.sort_unstable();
        self.rollback = Some(Rollback::new(
            seats,
            self.link.seat,
            self.terms.delay,
            self.session.rules().content.game.ticks_per_second,
        )?);
        Ok(())
    }

    fn read(
        &mut self,
        Letter {
            from,
            members,
            body,
            ..
        }: Letter,
    ) -> Result<(), Fault> {
        let from = usize::from(from);
        if !self.link.has(from) {
            return Ok(());
        } else if let Body::Desync(tick) = body {
            return Err(self.desync(tick));
        }
        let is_parting = body == Body::Goodbye || members >> self.link.seat & 1 == 0;
        self.narrow(if is_parting { !(1 << from) } else { members });
        let other = &mut self.others[from];
        other.silence = Duration::ZERO;
        match (body, &self.rollback) {
            _ if members != self.link.members => {}
            (Body::Ggrs(bytes), Some(rollback)) => rollback
                .mailbox
                .incoming
                .borrow_mut()
                .extend(vet(&bytes).map(|message| (from, message))),
            (Body::Status(status), _) => {
                other.status = Some(status);
                other
                    .hashes
                    .extend(status.hash.filter(|_| other.hashes.len() < 64));
            }
            _ => {}
        }
        Ok(())
    }

    fn compare_hashes(&mut self) -> Result<(), Fault> {
        let theirs = self
            .others
            .iter_mut()
            .flat_map(|other| other.hashes.extract_if(..=self.confirmed, |_, _| true));
        let differing = theirs
            .filter(|(tick, hash)| self.hashes.get(tick).is_some_and(|own| own != hash))
            .map(|(tick, _)| tick)
            .min();
        differing.map_or(Ok(()), |tick| Err(self.desync(tick)))
    }

    fn send_status(&mut self) {
        // While the members are changing, even confirmed ticks may yet be played again.
        let hash = self
            .hashes
            .range(..=self.confirmed)
            .next_back()
            .map(|(&tick, &hash)| (tick, hash))
            .filter(|_| self.rollback.is_some());
        let confirmed = if self.rollback.is_some() {
            self.confirmed
        } else {
            0
        };
        self.link.send_to_all(&Body::Status(Status {
            proposal: self.proposal,
            confirmed,
            hash,
        }));
        self.next_status = Instant::now() + STATUS_EVERY;
    }

    fn send_mail(&mut self) {
        for (seat, message) in self
            .rollback
            .iter()
            .flat_map(|rollback| rollback.mailbox.outgoing.take())
        {
            self.link.send(
                seat,
                Body::Ggrs(postcard::to_stdvec(&message).unwrap_or_default()),
            );
        }
    }

    /// Call it often. After an error the match is over, and `leave` tells the others.
    pub fn poll(&mut self) -> Result<(), Fault> {
        // A stall of our own is not the others' silence.
        let passed = std::mem::replace(&mut self.last_poll, Instant::now())
            .elapsed()
            .min(Duration::from_millis(200));
        self.others
            .iter_mut()
            .for_each(|other| other.silence += passed);
        self.link
            .receive()
            .into_iter()
            .try_for_each(|letter| self.read(letter))?;
        let silent = self
            .link
            .others()
            .into_iter()
            .filter(|&seat| self.others[seat].silence > PATIENCE);
        self.narrow(silent.fold(u8::MAX, |members, seat| members & !(1 << seat)));
        self.resume_if_agreed()?;
        if let Some(rollback) = &mut self.rollback {
            rollback.poll()?;
            self.compare_hashes()?;
        }
        if self.next_status <= Instant::now() {
            self.send_status();
        }
        self.send_mail();
        Ok(())
    }

    /// Runs a tick, unless that would be too far ahead of the others. `own` gives this seat's controls.
    pub fn tick(&mut self, own: impl FnOnce(&Session) -> Controls) -> Result<(), Fault> {
        let Some(rollback) = self
            .rollback
            .as_mut()
            .filter(|rollback| rollback.is_running())
        else {
            return Ok(());
        };
        let (steps, confirmed) = rollback.advance(|| {
            let controls = own(&self.session);
            self.typed
                .extend(controls.text.chars().filter(|_| controls.seat != Seat::Bot));
            Move::new(&controls, self.typed.pop_front())
        })?;
        self.send_mail();
        for step in steps {
            match step {
                Step::GoBack(ticks) => {
                    self.rollbacks += 1;
                    self.session.seek(self.base + ticks)?;
                }
                Step::Run(moves) if self.session.position() < self.terms.last_tick => {
                    self.run(moves)?
                }
                Step::Run(_) => {}
            }
        }
        self.confirmed = (self.base + confirmed).min(self.terms.last_tick);
        Ok(())
    }

    fn run(&mut self, moves: Vec<(usize, Move)>) -> Result<(), Fault> {
        let (mut input, tick) = (
            Input::idle(vec![Seat::Bot; self.session.rules().content.game.players]),
            self.session.position() + 1,
        );
        moves
            .into_iter()
            .for_each(|(seat, own)| input.0[seat] = own.controls());
        if tick > self.furthest {
            self.session.tick(&input)
        } else {
            self.session.quietly(|session| session.tick(&input))
        }?;
        self.furthest = self.furthest.max(tick);
        if tick.is_multiple_of(HASH_TICKS) {
            self.hashes.insert(tick, self.session.hash()?);
            self.hashes
                .retain(|&earlier, _| earlier + 64 * HASH_TICKS > tick);
        }
        Ok(())
    }
}
