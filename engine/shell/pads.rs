//! Gamepads. Nothing else names gilrs.

use super::events::{Button, Event};
use gilrs::{Axis, EventType, Gilrs};
use std::collections::BTreeSet;

/// A stick presses a direction beyond the first, and lets it go within the second.
const PRESS: f32 = 0.55;
const RELEASE: f32 = 0.4;

pub struct Pads {
    gilrs: Option<Gilrs>,
    sticks: Sticks,
    events: Vec<Event>,
}

/// The directions that each pad's stick is pressing.
#[derive(Default)]
struct Sticks(BTreeSet<(usize, &'static str)>);

impl Sticks {
    fn lean(&mut self, pad: usize, axis: Axis, value: f32, events: &mut Vec<Event>) {
        let names = match axis {
            Axis::LeftStickX => ["PadLeft", "PadRight"],
            Axis::LeftStickY => ["PadDown", "PadUp"],
            _ => return,
        };
        for (name, lean) in names.into_iter().zip([-value, value]) {
            let button = Button {
                pad: Some(pad),
                name: name.into(),
            };
            if lean > PRESS && self.0.insert((pad, name)) {
                events.push(Event::Down(button));
            } else if lean < RELEASE && self.0.remove(&(pad, name)) {
                events.push(Event::Up(button));
            }
        }
    }
}

fn name(button: gilrs::Button) -> Option<&'static str> {
    use gilrs::Button::*;
    Some(match button {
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
    })
}

impl Pads {
    pub fn new() -> Self {
        let gilrs = Gilrs::new().ok();
        let events = gilrs
            .iter()
            .flat_map(Gilrs::gamepads)
            .map(|(pad, _)| Event::PadJoined(pad.into()))
            .collect();
        Self {
            gilrs,
            sticks: Sticks::default(),
            events,
        }
    }

    pub fn poll(&mut self) -> Vec<Event> {
        while let Some(gilrs::Event { id, event, .. }) =
            self.gilrs.as_mut().and_then(Gilrs::next_event)
        {
            let pad = id.into();
            let button = |button| {
                name(button).map(|name| Button {
                    pad: Some(pad),
                    name: name.into(),
                })
            };
            match event {
                EventType::Connected => self.events.push(Event::PadJoined(pad)),
                EventType::Disconnected => {
                    self.sticks.0.retain(|stick| stick.0 != pad);
                    self.events.push(Event::PadLeft(pad));
                }
                EventType::ButtonPressed(which, _) => {
                    self.events.extend(button(which).map(Event::Down))
                }
                EventType::ButtonReleased(which, _) => {
                    self.events.extend(button(which).map(Event::Up))
                }
                EventType::AxisChanged(axis, value, _) => {
                    self.sticks.lean(pad, axis, value, &mut self.events)
                }
                _ => {}
            }
        }
        std::mem::take(&mut self.events)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_that_trembles_at_the_threshold_presses_once() {
        let (mut sticks, mut events) = (Sticks::default(), Vec::new());
        for value in [0.2, 0.6, 0.5, 0.6, 0.45, -0.9] {
            sticks.lean(3, Axis::LeftStickY, value, &mut events);
        }
        let button = |name: &str| Button {
            pad: Some(3),
            name: name.into(),
        };
        assert_eq!(
            events,
            [
                Event::Down(button("PadUp")),
                Event::Down(button("PadDown")),
                Event::Up(button("PadUp"))
            ]
        );
    }
}
