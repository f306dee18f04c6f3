//! Predicting and correcting the others' input. Nothing else runs ggrs.
//!
//! ggrs can panic when it drops a peer, so it never gets to: those who remain start it afresh.

use crate::{
    Fault,
    format::v1::Pointer,
    sim::{Controls, Seat},
};
use ggrs::{
    Config, GgrsRequest, InputPredictor, Message, NonBlockingSocket, P2PSession, PlayerType,
    SessionBuilder, SessionState,
};
use serde::{Deserialize, Serialize};
use std::{
    cell::RefCell,
    panic::{AssertUnwindSafe, catch_unwind},
    rc::Rc,
    time::Duration,
};

/// The most ticks that run on guesses.
const WINDOW: usize = 12;

/// One seat's input for one tick, in a form that has a fixed size.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Move {
    is_bot: bool,
    held: u64,
    again: u64,
    pointer: Option<Pointer>,
    letter: Option<char>,
}

impl Move {
    pub fn new(controls: &Controls, letter: Option<char>) -> Self {
        Self {
            is_bot: controls.seat == Seat::Bot,
            held: controls.held,
            again: controls.again,
            pointer: controls.pointer.map(Into::into),
            letter,
        }
    }

    pub fn controls(self) -> Controls {
        let Self {
            is_bot,
            held,
            again,
            pointer,
            letter,
        } = self;
        Controls {
            seat: if is_bot { Seat::Bot } else { Seat::Network },
            held,
            again,
            pointer: pointer.map(Into::into),
            text: letter.into_iter().collect(),
        }
    }
}

struct Setup;

impl InputPredictor<Move> for Setup {
    fn predict(last: Move) -> Move {
        Move {
            again: 0,
            letter: None,
            pointer: last.pointer.map(|pointer| Pointer {
                again: false,
                ..pointer
            }),
            ..last
        }
    }
}

/// The state that ggrs saves is only a frame's number, since the session has the history.
impl Config for Setup {
    type Input = Move;
    type InputPredictor = Self;
    type State = ();
    type Address = usize;
}

/// Messages by seat, on their way to and from ggrs.
#[derive(Clone, Default)]
pub struct Mailbox {
    pub incoming: Rc<RefCell<Vec<(usize, Message)>>>,
    pub outgoing: Rc<RefCell<Vec<(usize, Message)>>>,
}

impl NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &Message, seat: &usize) {
        self.outgoing.borrow_mut().push((*seat, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        self.incoming.take()
    }
}

pub enum Step {
    /// To so many ticks after the start.
    GoBack(u64),
    /// With each seat's move.
    Run(Vec<(usize, Move)>),
}

pub struct Rollback {
    ggrs: P2PSession<Setup>,
    pub mailbox: Mailbox,
    seats: Vec<usize>,
    own: usize,
    /// The last move that was given, and its frame.
    given: Option<(i32, Move)>,
}

fn refused(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the network match cannot go on: {cause}"))
}

impl Rollback {
    pub fn new(
        seats: Vec<usize>,
        own_seat: usize,
        delay: usize,
        ticks_per_second: u32,
    ) -> Result<Self, Fault> {
        let (never, mailbox) = (Duration::from_secs(1 << 30), Mailbox::default());
        let builder = SessionBuilder::new()
            .with_max_prediction_window(WINDOW)
            .with_input_delay(delay);
        let builder = builder
            .with_disconnect_timeout(never)
            .with_disconnect_notify_delay(never)
            .with_num_players(seats.len());
        let mut builder = builder
            .and_then(|builder| builder.with_fps(ticks_per_second as usize))
            .map_err(refused)?;
        for (handle, &seat) in seats.iter().enumerate() {
            builder = builder
                .add_player(
                    if seat == own_seat {
                        PlayerType::Local
                    } else {
                        PlayerType::Remote(seat)
                    },
                    handle,
                )
                .map_err(refused)?;
        }
        let (ggrs, own) = (
            builder
                .start_p2p_session(mailbox.clone())
                .map_err(refused)?,
            seats.iter().position(|&seat| seat == own_seat),
        );
        Ok(Self {
            ggrs,
            mailbox,
            own: own.unwrap_or(0),
            seats,
            given: None,
        })
    }

    /// ggrs asserts that a peer's frames follow each other, which a broken peer's need not.
    fn guarded<T>(&mut self, act: impl FnOnce(&mut P2PSession<Setup>) -> T) -> Result<T, Fault> {
        catch_unwind(AssertUnwindSafe(|| act(&mut self.ggrs)))
            .map_err(|_| refused("a player's input makes no sense"))
    }

    pub fn poll(&mut self) -> Result<(), Fault> {
        self.guarded(|ggrs| {
            ggrs.poll_remote_clients();
            ggrs.events().for_each(drop);
        })
    }

    pub fn is_running(&self) -> bool {
        self.ggrs.current_state() == SessionState::Running
    }

    /// Tries for one more tick. `own_move` is not called while the last one waits, so no press is lost.
    /// Returns the steps to take, and how many ticks will then have run on no guess.
    pub fn advance(&mut self, own_move: impl FnOnce() -> Move) -> Result<(Vec<Step>, u64), Fault> {
        let frame = self.ggrs.current_frame();
        let (_, own_move) = *self.given.insert(
            self.given
                .filter(|given| given.0 == frame)
                .unwrap_or_else(|| (frame, own_move())),
        );
        self.ggrs
            .add_local_input(self.own, own_move)
            .map_err(refused)?;
        let mut steps = Vec::new();
        for request in self.guarded(P2PSession::advance_frame)?.map_err(refused)? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(()), None),
                GgrsRequest::LoadGameState { frame, .. } => steps.push(Step::GoBack(frame as u64)),
                GgrsRequest::AdvanceFrame { inputs } => steps.push(Step::Run(
                    self.seats
                        .iter()
                        .copied()
                        .zip(inputs.iter().map(|input| input.0))
                        .collect(),
                )),
            }
        }
        Ok((
            steps,
            (self.ggrs.confirmed_frame() + 1).min(self.ggrs.current_frame()) as u64,
        ))
    }

    pub fn is_ahead(&self) -> bool {
        self.ggrs.frames_ahead() > 0
    }

    /// The longest round trip, in milliseconds.
    pub fn ping(&self) -> Option<u128> {
        (0..self.seats.len())
            .filter_map(|handle| Some(self.ggrs.network_stats(handle).ok()?.ping))
            .max()
    }
}
