//! Predicting and correcting the others' input. Nothing else runs ggrs.
//!
//! ggrs can panic when it drops a peer, so it never gets to: those who remain start it afresh.

use super::vetting::decode_if_safe;
use crate::Fault;
use crate::format::v1::Pointer;
use crate::sim::{Controls, Input, Seat};
use ggrs::{
    Config, GgrsRequest, InputPredictor, Message, NonBlockingSocket, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

/// The most ticks that run on guesses.
const PREDICTION_TICKS: usize = 12;
const NEVER: Duration = Duration::from_secs(1 << 30);

/// One seat's input for one tick, in a form that ggrs can copy and send.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct SeatInput {
    is_bot: bool,
    held: u64,
    again: u64,
    pointer: Option<Pointer>,
    typed: Option<char>,
    wheel: i8,
}

impl SeatInput {
    fn to_controls(self) -> Controls {
        Controls {
            seat: if self.is_bot {
                Seat::Bot
            } else {
                Seat::Network
            },
            held: self.held,
            again: self.again,
            pointer: self.pointer.map(Into::into),
            text: self.typed.map(String::from).unwrap_or_default(),
            wheel: self.wheel,
        }
    }
}

struct GgrsConfig;

impl Config for GgrsConfig {
    type Input = SeatInput;
    type InputPredictor = Self;
    /// ggrs saves no state, since the session has the history.
    type State = ();
    /// A seat.
    type Address = usize;
}

impl InputPredictor<SeatInput> for GgrsConfig {
    /// What is held stays held, and nothing is pressed again, typed or turned.
    fn predict(mut input: SeatInput) -> SeatInput {
        input.again = 0;
        input.typed = None;
        input.wheel = 0;
        if let Some(pointer) = &mut input.pointer {
            pointer.again = false;
        }
        input
    }
}

/// A message of ggrs for another player.
pub struct OutgoingMessage {
    pub seat: usize,
    pub bytes: Vec<u8>,
}

/// Stands in for ggrs's socket. It holds messages with their seats, on their way in and out.
#[derive(Clone, Default)]
struct Mailbox {
    incoming: Rc<RefCell<Vec<(usize, Message)>>>,
    outgoing: Rc<RefCell<Vec<OutgoingMessage>>>,
}

impl NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &Message, seat: &usize) {
        if let Ok(bytes) = postcard::to_stdvec(message) {
            let message = OutgoingMessage { seat: *seat, bytes };
            self.outgoing.borrow_mut().push(message);
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        self.incoming.take()
    }
}

/// Something that has to be done to the match.
pub enum RollbackStep {
    /// Go back to so many ticks after the start.
    GoBack(u64),
    /// Run one tick.
    Run(Input),
}

/// The exchange of input among a fixed set of players.
pub struct Rollback {
    ggrs: P2PSession<GgrsConfig>,
    mailbox: Mailbox,
    /// The seat of each of ggrs's players.
    seats: Vec<usize>,
    /// This player's index in `seats`.
    own_handle: usize,
    own_input: SeatInput,
    /// The frame of ggrs that `own_input` is for.
    own_input_frame: Option<ggrs::Frame>,
}

fn cannot_go_on(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the network match cannot go on: {cause}"))
}

impl Rollback {
    /// Starts an exchange among the players in `seats`. Fails if ggrs refuses the settings.
    pub fn new(
        seats: Vec<usize>,
        own_seat: usize,
        delay: usize,
        ticks_per_second: u32,
    ) -> Result<Self, Fault> {
        let mut builder = SessionBuilder::new()
            .with_max_prediction_window(PREDICTION_TICKS)
            .with_input_delay(delay)
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER)
            .with_num_players(seats.len())
            .map_err(cannot_go_on)?
            .with_fps(ticks_per_second as usize)
            .map_err(cannot_go_on)?;
        let mut own_handle = 0;
        for (handle, &seat) in seats.iter().enumerate() {
            let mut player = PlayerType::Remote(seat);
            if seat == own_seat {
                player = PlayerType::Local;
                own_handle = handle;
            }
            builder = builder.add_player(player, handle).map_err(cannot_go_on)?;
        }
        let mailbox = Mailbox::default();
        let ggrs = builder.start_p2p_session(mailbox.clone());
        Ok(Self {
            ggrs: ggrs.map_err(cannot_go_on)?,
            mailbox,
            seats,
            own_handle,
            own_input: SeatInput::default(),
            own_input_frame: None,
        })
    }

    /// Takes a message from the player in a seat, unless it would harm ggrs.
    pub fn deliver(&self, seat: usize, bytes: &[u8]) {
        if let Some(message) = decode_if_safe(bytes) {
            self.mailbox.incoming.borrow_mut().push((seat, message));
        }
    }

    /// Returns the messages to send.
    pub fn take_outgoing(&self) -> Vec<OutgoingMessage> {
        self.mailbox.outgoing.take()
    }

    /// ggrs asserts that a peer's frames follow each other, which a broken peer's need not.
    fn guarded<T>(&mut self, act: fn(&mut P2PSession<GgrsConfig>) -> T) -> Result<T, Fault> {
        catch_unwind(AssertUnwindSafe(|| act(&mut self.ggrs)))
            .map_err(|_| cannot_go_on("a player's input makes no sense"))
    }

    /// Reads the messages that were delivered. Fails if one makes no sense.
    pub fn poll(&mut self) -> Result<(), Fault> {
        self.guarded(P2PSession::poll_remote_clients)?;
        // Its events tell us nothing new, and would pile up. Dropping the iterator clears them.
        let _events = self.ggrs.events();
        Ok(())
    }

    /// Returns whether all the players are in step, so that ticks can run.
    pub fn is_running(&self) -> bool {
        self.ggrs.current_state() == SessionState::Running
    }

    /// Returns whether this player has given no input for the next tick yet.
    pub fn needs_input(&self) -> bool {
        self.own_input_frame != Some(self.ggrs.current_frame())
    }

    /// Gives this player's input for the next tick, with one character in place of its text.
    pub fn set_input(&mut self, controls: &Controls, typed: Option<char>) {
        self.own_input_frame = Some(self.ggrs.current_frame());
        self.own_input = SeatInput {
            is_bot: controls.seat == Seat::Bot,
            held: controls.held,
            again: controls.again,
            pointer: controls.pointer.map(Into::into),
            typed,
            wheel: controls.wheel,
        };
    }

    /// Tries for one more tick of a game that has so many players, and returns the steps to take.
    /// Fails if a player's input makes no sense.
    pub fn advance(&mut self, players: usize) -> Result<Vec<RollbackStep>, Fault> {
        self.ggrs
            .add_local_input(self.own_handle, self.own_input)
            .map_err(cannot_go_on)?;
        let requests = self.guarded(P2PSession::advance_frame)?;
        let mut steps = Vec::new();
        for request in requests.map_err(cannot_go_on)? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(()), None),
                GgrsRequest::LoadGameState { frame, .. } => {
                    steps.push(RollbackStep::GoBack(frame as u64));
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut input = Input::idle(vec![Seat::Bot; players]);
                    for (&seat, (seat_input, _)) in self.seats.iter().zip(inputs) {
                        input.0[seat] = seat_input.to_controls();
                    }
                    steps.push(RollbackStep::Run(input));
                }
            }
        }
        Ok(steps)
    }

    /// Counts the ticks since the start that rest on no guess, once the last steps are taken.
    pub fn confirmed_ticks(&self) -> u64 {
        (self.ggrs.confirmed_frame() + 1).min(self.ggrs.current_frame()) as u64
    }

    /// Returns whether this player is ahead of the others.
    pub fn is_ahead(&self) -> bool {
        self.ggrs.frames_ahead() > 0
    }

    /// Returns the longest round trip in milliseconds, once one is known.
    pub fn ping(&self) -> Option<u128> {
        (0..self.seats.len())
            .filter_map(|handle| self.ggrs.network_stats(handle).ok())
            .map(|statistics| statistics.ping)
            .max()
    }
}
