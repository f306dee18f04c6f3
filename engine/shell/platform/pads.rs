//! Gamepads. Nothing else names gilrs.

use super::events::{Button, DeviceEvent};
use gilrs::{Axis, EventType, Gilrs};
use std::collections::BTreeSet;

/// A stick presses a direction once it leans further than this.
const PRESS_LEAN: f32 = 0.55;
/// A stick lets a direction go once it leans less than this.
const RELEASE_LEAN: f32 = 0.4;

/// All the gamepads that are plugged in.
pub struct Pads {
    /// It is missing on a system that has no support for gamepads.
    gilrs: Option<Gilrs>,
    sticks: Sticks,
    events: Vec<DeviceEvent>,
}

/// The directions that each pad's stick is pressing.
#[derive(Default)]
struct Sticks(BTreeSet<(usize, &'static str)>);

impl Sticks {
    fn lean(&mut self, pad: usize, axis: Axis, value: f32, events: &mut Vec<DeviceEvent>) {
        let directions = match axis {
            Axis::LeftStickX => [("PadLeft", -value), ("PadRight", value)],
            Axis::LeftStickY => [("PadDown", -value), ("PadUp", value)],
            _ => return,
        };
        for (name, lean) in directions {
            if lean > PRESS_LEAN && self.0.insert((pad, name)) {
                events.push(DeviceEvent::Down(Button::on_pad(pad, name)));
            } else if lean < RELEASE_LEAN && self.0.remove(&(pad, name)) {
                events.push(DeviceEvent::Up(Button::on_pad(pad, name)));
            }
        }
    }
}

fn name_of(button: gilrs::Button) -> Option<&'static str> {
    use gilrs::Button::*;
    let name = match button {
        South => "PadA",
        East => "PadB",
        West => "PadX",
        North => "PadY",
        LeftTrigger | LeftTrigger2 => "PadL",
        RightTrigger | RightTrigger2 => "PadR",
        Select => "PadSelect",
        Start => "PadStart",
        DPadUp => "PadUp",
        DPadDown => "PadDown",
        DPadLeft => "PadLeft",
        DPadRight => "PadRight",
        _ => return None,
    };
    Some(name)
}

impl Pads {
    /// Finds the gamepads. Those that are already there join at the first poll.
    pub fn new() -> Self {
        let gilrs = Gilrs::new().ok();
        let present = gilrs.iter().flat_map(Gilrs::gamepads);
        let events = present
            .map(|(pad, _)| DeviceEvent::PadJoined(pad.into()))
            .collect();
        Self {
            gilrs,
            sticks: Sticks::default(),
            events,
        }
    }

    /// Returns the events that have come since the last call.
    pub fn poll(&mut self) -> Vec<DeviceEvent> {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            self.translate(event.id.into(), event.event);
        }
        std::mem::take(&mut self.events)
    }

    fn translate(&mut self, pad: usize, event: EventType) {
        match event {
            EventType::Connected => self.events.push(DeviceEvent::PadJoined(pad)),
            EventType::Disconnected => {
                self.sticks.0.retain(|&(other, _)| other != pad);
                self.events.push(DeviceEvent::PadLeft(pad));
            }
            EventType::ButtonPressed(button, _) => {
                if let Some(name) = name_of(button) {
                    self.events
                        .push(DeviceEvent::Down(Button::on_pad(pad, name)));
                }
            }
            EventType::ButtonReleased(button, _) => {
                if let Some(name) = name_of(button) {
                    self.events.push(DeviceEvent::Up(Button::on_pad(pad, name)));
                }
            }
            EventType::AxisChanged(axis, value, _) => {
                self.sticks.lean(pad, axis, value, &mut self.events);
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_that_trembles_at_the_threshold_presses_once() {
        let mut sticks = Sticks::default();
        let mut events = Vec::new();
        for value in [0.2, 0.6, 0.5, 0.6, 0.45, -0.9] {
            sticks.lean(3, Axis::LeftStickY, value, &mut events);
        }
        let expected = [
            DeviceEvent::Down(Button::on_pad(3, "PadUp")),
            DeviceEvent::Down(Button::on_pad(3, "PadDown")),
            DeviceEvent::Up(Button::on_pad(3, "PadUp")),
        ];
        assert_eq!(events, expected);
    }
}
