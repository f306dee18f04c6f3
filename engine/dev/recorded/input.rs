//! Recorded input as calls of `sim`.

use super::stretch::Stretch;
use crate::script::quote;
use crate::sim::{Controls, Input};

/// How much of the input a test holds.
#[derive(Clone, Copy, PartialEq)]
pub enum InputDetail {
    /// Only seats and actions.
    Keys,
    /// Also clicks, the wheel and typed text.
    Clicks,
    /// Also every move of the pointer.
    Moves,
}

/// Writes the lines of a test that give a stretch's input and run its ticks.
pub struct InputWriter<'a> {
    /// The game's actions, in the order of their bits.
    pub actions: &'a [&'a str],
    /// How much to write.
    pub detail: InputDetail,
}

impl InputWriter<'_> {
    /// Returns the lines, with each run of ticks that has no change of input as one call.
    pub fn lines(&self, stretch: &Stretch) -> Vec<String> {
        let mut lines = Vec::new();
        let mut ticks_owed = 0;
        let mut before = &stretch.input_before;
        for now in &stretch.inputs {
            let calls = self.calls(before, now);
            let typing = self.typing_call(now);
            if !calls.is_empty() || typing.is_some() {
                push_ticks(&mut lines, ticks_owed);
                ticks_owed = 0;
            }
            lines.extend(calls);
            match typing {
                // `sim.type` runs its tick itself.
                Some(call) => lines.push(call),
                None => ticks_owed += 1,
            }
            before = now;
        }
        push_ticks(&mut lines, ticks_owed);
        lines
    }

    /// The calls that turn one tick's input into the next's.
    fn calls(&self, before: &Input, now: &Input) -> Vec<String> {
        let mut calls = Vec::new();
        for (player, controls) in now.0.iter().enumerate() {
            let earlier = before.of(player);
            if controls.seat != earlier.seat {
                let seat = format!("\"{}\"", controls.seat.name());
                calls.push(call("seat", &seat, player));
            }
            let released = earlier.held & (!controls.held | controls.again);
            calls.extend(self.action_calls("release", released, player));
            calls.extend(self.action_calls("hold", controls.pressed(earlier), player));
            calls.extend(self.pointer_calls(earlier, controls, player));
            if controls.wheel != 0 && self.detail != InputDetail::Keys {
                calls.push(call("wheel", &controls.wheel.to_string(), player));
            }
        }
        calls
    }

    fn action_calls(&self, function: &str, action_bits: u64, player: usize) -> Vec<String> {
        let mut calls = Vec::new();
        for (bit, action) in self.actions.iter().enumerate() {
            if action_bits & (1 << bit) != 0 {
                calls.push(call(function, &quote(action.as_bytes()), player));
            }
        }
        calls
    }

    fn pointer_calls(&self, before: &Controls, now: &Controls, player: usize) -> Vec<String> {
        let mut calls = Vec::new();
        let Some(pointer) = now.pointer else {
            return calls;
        };
        if self.detail == InputDetail::Keys {
            return calls;
        }
        let earlier = before.pointer.unwrap_or_default();
        let (x, y) = pointer.at;
        let point = |is_held: bool| call("point", &format!("{x}, {y}, {is_held}"), player);
        if pointer.again && earlier.held {
            calls.push(point(false));
        }
        let has_moved = self.detail == InputDetail::Moves && pointer.at != earlier.at;
        if pointer.again || pointer.held != earlier.held || has_moved {
            calls.push(point(pointer.held));
        }
        calls
    }

    /// A test can type for only one player in a tick.
    fn typing_call(&self, input: &Input) -> Option<String> {
        if self.detail == InputDetail::Keys {
            return None;
        }
        let has_typed = |controls: &Controls| !controls.text.is_empty();
        let player = input.0.iter().rposition(has_typed)?;
        let text = quote(input.0[player].text.as_bytes());
        Some(call("type", &text, player))
    }
}

/// The first player, who is 0 here and 1 in Lua, is every function's default.
fn call(function: &str, arguments: &str, player: usize) -> String {
    if player == 0 {
        format!("sim.{function}({arguments})")
    } else {
        format!("sim.{function}({arguments}, {})", player + 1)
    }
}

fn push_ticks(lines: &mut Vec<String>, ticks: u64) {
    match ticks {
        0 => {}
        1 => lines.push("sim.tick()".into()),
        _ => lines.push(format!("sim.tick({ticks})")),
    }
}
