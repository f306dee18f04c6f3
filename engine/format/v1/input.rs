//! One tick's input in format 1.

use crate::format::codec::BoundedList;
use crate::limits;
use serde::{Deserialize, Serialize};

/// Who holds a seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seat {
    Empty,
    Keyboard,
    Gamepad,
    Network,
    Bot,
}

/// A mouse or a finger.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pointer {
    pub at: (i16, i16),
    pub cell: Option<(u16, u16)>,
    pub held: bool,
    pub again: bool,
}

/// One seat's input, with a bit for each action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    pub seat: Seat,
    pub held: u64,
    pub again: u64,
    pub pointer: Option<Pointer>,
    pub text: String,
}

/// Every seat's input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input(#[serde(with = "BoundedList::<{ limits::PLAYERS }>")] pub Vec<Controls>);
