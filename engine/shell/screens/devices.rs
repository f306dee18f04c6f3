//! From the devices' events to each tick's input.

use super::bindings::Bindings;
use crate::{
    content::keys,
    graphics::Fit,
    runtime::Seating,
    shell::platform::{Button, DeviceEvent, KeyCap, POINTER, Point},
    sim::{Controls, Input, Pointer, Seat},
    view::{Camera, InputDevice},
};

/// The most bytes of text that one tick takes.
const MOST_TEXT: usize = 64;

/// A gamepad, and whose it is.
pub struct SeatedPad {
    pad: usize,
    /// From 0.
    pub player: usize,
    /// Whether its player has pressed one of their keys since they last used it.
    is_put_aside: bool,
}

/// Where a game's board is in the window, for telling what the pointer is on.
#[derive(Clone, Copy)]
pub struct BoardView {
    pub fit: Fit,
    pub camera: Camera,
}

/// What the players are holding, and what they have done since the last tick.
#[derive(Default)]
pub struct Devices {
    held: Vec<Button>,
    /// Pressed since the last tick, so that no tap is too short.
    fresh: Vec<Button>,
    pointer: Option<Point>,
    /// Where the pointer was pressed since the last tick.
    click: Option<Point>,
    /// Where the pointer was let go since the last tick.
    release: Option<Point>,
    text: String,
    wheel: i8,
    /// Whether the player uses the buttons of a touch screen.
    pub is_touching: bool,
    /// What is known of the keyboard's layout.
    pub key_caps: Vec<KeyCap>,
    /// In the order in which they joined.
    pub pads: Vec<SeatedPad>,
}

impl SeatedPad {
    /// A pad whose player is beyond the seats shares the first.
    fn seat_among(&self, seats: usize) -> usize {
        if self.player < seats { self.player } else { 0 }
    }
}

impl Devices {
    /// Notes an event. While the window has the player's attention, the game hears only releases.
    pub fn take(&mut self, event: &DeviceEvent, is_for_game: bool) {
        match event {
            DeviceEvent::Down(button) if is_for_game => {
                self.held.push(button.clone());
                self.fresh.push(button.clone());
                if button.name == POINTER {
                    self.click = self.pointer;
                }
            }
            DeviceEvent::Up(button) => {
                if button.name == POINTER && self.held.contains(button) {
                    self.release = self.pointer;
                }
                self.held.retain(|other| other != button);
            }
            DeviceEvent::Wheel(notches) if is_for_game => {
                self.wheel = self.wheel.saturating_add(*notches as i8);
            }
            DeviceEvent::Layout(caps) => {
                let is_new = |place: &str| caps.iter().any(|cap| cap.button.name == place);
                self.key_caps.retain(|cap| !is_new(&cap.button.name));
                self.key_caps.extend_from_slice(caps);
            }
            DeviceEvent::Touching(is_touching) => self.is_touching = *is_touching,
            DeviceEvent::Typed(letter) if is_for_game && self.text.len() < MOST_TEXT => {
                self.text.push(*letter);
            }
            DeviceEvent::Move(at) if is_for_game => self.pointer = Some(*at),
            DeviceEvent::FocusLost => self.held.retain(|button| button.pad.is_some()),
            DeviceEvent::PadJoined(pad) => self.seat_new_pad(*pad),
            DeviceEvent::PadLeft(pad) => {
                self.pads.retain(|seated| seated.pad != *pad);
                self.held.retain(|button| button.pad != Some(*pad));
            }
            _ => {}
        }
    }

    fn seat_new_pad(&mut self, pad: usize) {
        if self.pads.iter().any(|seated| seated.pad == pad) {
            return;
        }
        let mut player = 0;
        while self.pads.iter().any(|seated| seated.player == player) {
            player += 1;
        }
        self.pads.push(SeatedPad {
            pad,
            player,
            is_put_aside: false,
        });
    }

    /// Forgets the presses and the text that no tick has taken.
    pub fn flush(&mut self) {
        self.fresh.clear();
        self.click = None;
        self.release = None;
        self.text.clear();
        self.wheel = 0;
    }

    /// Returns what a player, from 0, last played with, among so many seats at this window.
    pub fn device_of(&self, player: usize, seats: usize) -> InputDevice {
        let is_in_use =
            |seated: &SeatedPad| seated.seat_among(seats) == player && !seated.is_put_aside;
        if self.pads.iter().any(is_in_use) {
            InputDevice::Gamepad
        } else if self.is_touching && player == 0 {
            InputDevice::Touch
        } else {
            InputDevice::Keyboard
        }
    }

    fn note_devices_in_use(&mut self, bindings: Bindings, seats: usize) {
        for button in &self.fresh {
            let uses = bindings.uses_of(bindings.name_of(button));
            for seated in &mut self.pads {
                let is_theirs = uses
                    .iter()
                    .any(|&(player, _)| player == seated.seat_among(seats));
                if button.pad == Some(seated.pad) {
                    seated.is_put_aside = false;
                } else if button.pad.is_none() && is_theirs {
                    seated.is_put_aside = true;
                }
            }
        }
    }

    /// Marks the seats that have a gamepad, among the first so many.
    pub fn seat_pads(&self, input: &mut Input, seats: usize) {
        for seated in &self.pads {
            input.0[seated.seat_among(seats)].seat = Seat::Gamepad;
        }
    }

    /// Returns the next tick's input for so many seats at this window, given the last tick's.
    pub fn input(
        &mut self,
        bindings: Bindings,
        view: BoardView,
        last: &Input,
        seats: usize,
    ) -> Input {
        let mut input = Seating::Keyboards.input(bindings.game);
        self.seat_pads(&mut input, seats);
        for (player, controls) in input.0.iter_mut().enumerate() {
            let held = self.actions_of(&self.held, bindings, player, seats);
            let fresh = self.actions_of(&self.fresh, bindings, player, seats);
            controls.held = held | fresh;
            controls.again = fresh & last.of(player).held;
            if controls.seat == Seat::Empty && has_keys(bindings, player) {
                controls.seat = Seat::Keyboard;
            }
        }
        input.0[0].pointer = self.pointer_on(view, last.of(0));
        input.0[0].text = std::mem::take(&mut self.text);
        input.0[0].wheel = self.wheel;
        self.note_devices_in_use(bindings, seats);
        // A press and its release in one tick are told in two, each at its own place.
        let late_release = self
            .release
            .filter(|_| self.click.is_some() && !self.is_pointer_held());
        self.flush();
        self.release = late_release;
        input
    }

    /// Returns a bit for each action of a player that one of the buttons works.
    fn actions_of(
        &self,
        buttons: &[Button],
        bindings: Bindings,
        player: usize,
        seats: usize,
    ) -> u64 {
        let has_pad = |pad| {
            let is_it =
                |seated: &SeatedPad| seated.pad == pad && seated.seat_among(seats) == player;
            self.pads.iter().any(is_it)
        };
        let mut actions = 0;
        for button in buttons
            .iter()
            .filter(|button| button.pad.is_none_or(has_pad))
        {
            let name = bindings.name_of(button);
            for action in 0..bindings.game.actions.len() {
                if bindings.names(player, action).contains(&name) {
                    actions |= 1 << action;
                }
            }
        }
        actions
    }

    fn is_pointer_held(&self) -> bool {
        self.held.iter().any(|button| button.name == POINTER)
    }

    fn pointer_on(&self, view: BoardView, last: &Controls) -> Option<Pointer> {
        let at = view
            .fit
            .to_game(self.click.or(self.release).or(self.pointer)?);
        let was_held = last.pointer.is_some_and(|pointer| pointer.held);
        Some(Pointer {
            at: (at.0.floor() as i16, at.1.floor() as i16),
            cell: view.camera.cell_at(at),
            held: self.click.is_some() || self.is_pointer_held(),
            again: self.click.is_some() && was_held,
        })
    }
}

fn has_keys(bindings: Bindings, player: usize) -> bool {
    (0..bindings.game.actions.len())
        .flat_map(|action| bindings.names(player, action))
        .any(|name| !keys::is_pad(name))
}

#[cfg(test)]
mod tests {
    use super::{DeviceEvent::*, *};
    use crate::{
        content::Rect,
        packs::{Project, Selection},
        runtime::Settings,
        script::Rules,
    };
    use std::sync::Arc;

    const GAME: &str = r#"Game(
        title: "T",
        players: 3,
        actions: { "fire": ["Space", "PadA"] },
        more_keys: [{ "fire": ["F"] }],
    )"#;

    /// Devices in front of a board of 10 × 5 cells, on a screen of 160 × 80 pixels.
    struct DeviceRig {
        devices: Devices,
        rules: Arc<Rules>,
        settings: Settings,
        window: Rect,
        last: Input,
    }

    impl DeviceRig {
        fn new() -> Self {
            let project = Project::from_files([("content/t/game.ron", GAME.as_bytes())]);
            Self {
                devices: Devices::default(),
                rules: Rules::new(project.load(&Selection::new("t")).unwrap()).unwrap(),
                settings: Settings::default(),
                window: Rect::new(0.0, 0.0, 160.0, 80.0),
                last: Input::default(),
            }
        }

        /// Returns who newly pressed the action.
        fn tick(&mut self, events: &[DeviceEvent]) -> Vec<usize> {
            for event in events {
                self.devices.take(event, true);
            }
            let view = BoardView {
                fit: Fit::new((160.0, 80.0), self.window),
                camera: Camera {
                    view: Rect::new(0.0, 0.0, 160.0, 80.0),
                    cell_pixels: 16.0,
                    board: (10, 5),
                    ..Camera::default()
                },
            };
            let bindings = Bindings::of(&self.rules, &self.settings);
            let input = self.devices.input(bindings, view, &self.last, 3);
            let has_pressed = |&player: &usize| input.of(player).pressed(self.last.of(player)) == 1;
            let pressed = (0..3).filter(has_pressed).collect();
            self.last = input;
            pressed
        }

        fn seats(&self) -> Vec<&str> {
            self.last
                .0
                .iter()
                .map(|controls| controls.seat.name())
                .collect()
        }
    }

    fn tap(name: &str) -> [DeviceEvent; 2] {
        [Down(Button::key(name)), Up(Button::key(name))]
    }

    #[test]
    fn a_tap_shorter_than_a_tick_is_one_press_however_many_ticks_follow() {
        let mut rig = DeviceRig::new();
        assert_eq!(rig.tick(&tap("Space")), [0]);
        assert!(rig.tick(&[]).is_empty());
        assert!(rig.tick(&[]).is_empty());
        assert_eq!(rig.last.of(0).held, 0);
    }

    #[test]
    fn taps_in_ticks_that_follow_each_other_are_each_a_press() {
        let mut rig = DeviceRig::new();
        assert_eq!(rig.tick(&tap("F")), [1]);
        assert_eq!(rig.tick(&tap("F")), [1]);
    }

    #[test]
    fn a_key_does_not_stick_when_focus_is_lost() {
        let mut rig = DeviceRig::new();
        rig.tick(&[Down(Button::key("Space"))]);
        rig.tick(&[]);
        assert_eq!(rig.last.of(0).held, 1);
        rig.tick(&[FocusLost]);
        assert_eq!(rig.last.of(0).held, 0);
    }

    #[test]
    fn pads_join_and_leave_without_moving_the_others() {
        let mut rig = DeviceRig::new();
        let press = |pad| Down(Button::on_pad(pad, "PadA"));
        rig.tick(&[]);
        assert_eq!(rig.seats(), ["keyboard", "keyboard", "empty"]);
        let events = [PadJoined(7), PadJoined(8), PadJoined(9), press(9), press(8)];
        assert_eq!(rig.tick(&events), [1, 2]);
        rig.tick(&[PadLeft(8)]);
        assert_eq!(rig.seats(), ["gamepad", "keyboard", "gamepad"]);
        assert_eq!((rig.last.of(1).held, rig.last.of(2).held), (0, 1));
        assert_eq!(rig.tick(&[PadJoined(4), press(4)]), [1]);
    }

    #[test]
    fn a_chosen_key_takes_the_place_of_the_games() {
        let mut rig = DeviceRig::new();
        let choices = rig.settings.games.entry("t".into()).or_default();
        choices
            .keys
            .insert(1, [("fire".into(), vec!["J".into()])].into());
        assert!(rig.tick(&tap("Space")).is_empty());
        assert_eq!(rig.tick(&tap("J")), [0]);
    }

    #[test]
    fn a_drag_shorter_than_a_tick_is_pressed_and_let_go_where_it_was() {
        let mut rig = DeviceRig::new();
        let [down, up] = tap(POINTER);
        let events = [
            Move((8.0, 8.0)),
            down,
            Move((24.0, 8.0)),
            up,
            Move((40.0, 8.0)),
        ];
        let seen = [&events[..], &[], &[]].map(|events| {
            rig.tick(events);
            let pointer = rig.last.of(0).pointer.unwrap();
            (pointer.at.0, pointer.held)
        });
        assert_eq!(seen, [(8, true), (24, false), (40, false)]);
    }

    #[test]
    fn a_player_with_a_pad_is_on_whichever_device_they_last_used() {
        let mut rig = DeviceRig::new();
        let mut device_after = |events: &[DeviceEvent]| {
            rig.tick(events);
            rig.devices.device_of(0, 3).name()
        };
        assert_eq!(device_after(&[PadJoined(7)]), "gamepad");
        assert_eq!(device_after(&tap("F")), "gamepad");
        assert_eq!(device_after(&tap("Space")), "keyboard");
        assert_eq!(device_after(&[Touching(true)]), "touch");
        assert_eq!(device_after(&[Down(Button::on_pad(7, "PadA"))]), "gamepad");
    }

    #[test]
    fn a_click_lands_on_its_cell_at_any_size_of_window() {
        // Each case is the size of a window, and the middle of cell (7, 2) in it.
        let cases = [
            ((160.0, 80.0), (120.0, 40.0)),
            ((1000.0, 320.0), (660.0, 160.0)),
            ((80.0, 400.0), (60.0, 200.0)),
        ];
        for ((width, height), at) in cases {
            let mut rig = DeviceRig::new();
            rig.window = Rect::new(0.0, 0.0, width, height);
            let [down, up] = tap(POINTER);
            rig.tick(&[Move(at), down, up, Move((0.0, 0.0)), Typed('Ж')]);
            let controls = rig.last.of(0);
            assert_eq!(controls.pointer.unwrap().cell, Some((7, 2)));
            assert!(controls.clicked(&Controls::default()));
            assert_eq!(controls.text, "Ж");
        }
    }
}
