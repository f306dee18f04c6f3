//! From the devices' events to each tick's input.

use super::{
    events::{Button, Event, POINTER},
    painter::Fit,
};
use crate::{
    content::GameConfig,
    runtime::{Choices, Seating},
    sim::{Input, Pointer, Seat},
    view::Camera,
};

#[derive(Default)]
pub struct Devices {
    held: Vec<Button>,
    /// Pressed since the last tick, so that no tap is too short.
    fresh: Vec<Button>,
    pointer: Option<(f32, f32)>,
    /// Where it was pressed since the last tick.
    click: Option<(f32, f32)>,
    text: String,
    /// Each pad, with its player from 0.
    pub pads: Vec<(usize, usize)>,
}

/// The keys and buttons of an action, as the player has chosen them.
pub fn bindings<'a>(
    game: &'a GameConfig,
    choices: &'a Choices,
    player: usize,
    action: usize,
) -> Vec<&'a str> {
    match choices
        .keys
        .get(&(player + 1))
        .and_then(|own| own.get(game.actions.name(action as u32)))
    {
        Some(chosen) => chosen.iter().map(|name| &**name).collect(),
        None => game.keys[player][action].clone(),
    }
}

impl Devices {
    /// While the shell has the player's attention, the game hears only what is let go.
    pub fn take(&mut self, event: &Event, is_for_game: bool) {
        match event {
            Event::Down(button) if is_for_game => {
                self.held.push(button.clone());
                self.fresh.push(button.clone());
                self.click = if button.name == POINTER {
                    self.pointer
                } else {
                    self.click
                };
            }
            Event::Up(button) => self.held.retain(|other| other != button),
            Event::Typed(letter) if is_for_game && self.text.len() < 64 => self.text.push(*letter),
            Event::Move(at) if is_for_game => self.pointer = Some(*at),
            Event::FocusLost => self.held.retain(|button| button.pad.is_some()),
            Event::PadJoined(pad) if self.pads.iter().all(|other| other.0 != *pad) => {
                let free = (0..).find(|player| self.pads.iter().all(|other| other.1 != *player));
                self.pads.push((*pad, free.unwrap_or(0)));
            }
            Event::PadLeft(pad) => {
                self.pads.retain(|other| other.0 != *pad);
                self.held.retain(|button| button.pad != Some(*pad));
            }
            _ => {}
        }
    }

    /// Forgets the presses that no tick has taken.
    pub fn flush(&mut self) {
        (self.fresh, self.click, self.text) = Default::default();
    }

    /// For a match's start.
    pub fn seat_pads(&self, input: &mut Input) {
        for &(_, player) in &self.pads {
            let player = if player < input.0.len() { player } else { 0 };
            input.0[player].seat = Seat::Gamepad;
        }
    }

    /// The next tick's input, given the last one's. Pads beyond `seats` share the first seat.
    pub fn input(
        &mut self,
        game: &GameConfig,
        choices: &Choices,
        view: (Fit, Camera),
        last: &Input,
        seats: usize,
    ) -> Input {
        let mut input = Seating::Keyboards.input(game);
        let seat_of = |player: usize| if player < seats { player } else { 0 };
        for (player, controls) in input.0.iter_mut().enumerate() {
            let has_pad = |pad| {
                self.pads
                    .iter()
                    .any(|&(other, own)| other == pad && seat_of(own) == player)
            };
            if self.pads.iter().any(|pad| has_pad(pad.0)) {
                controls.seat = Seat::Gamepad;
            }
            for action in 0..game.actions.len() {
                let names = bindings(game, choices, player, action);
                if controls.seat == Seat::Empty
                    && names.iter().any(|name| !crate::content::keys::is_pad(name))
                {
                    controls.seat = Seat::Keyboard;
                }
                let is_bound = |button: &Button| {
                    names.contains(&&*button.name) && button.pad.is_none_or(has_pad)
                };
                let is_fresh = self.fresh.iter().any(is_bound);
                controls.held |= u64::from(is_fresh || self.held.iter().any(is_bound)) << action;
                controls.again |= u64::from(is_fresh) << action & last.of(player).held;
            }
        }
        input.0[0].pointer = self.click.or(self.pointer).map(|at| {
            let at = view.0.to_game(at);
            Pointer {
                at: (at.0.floor() as i16, at.1.floor() as i16),
                cell: view.1.cell_at(at),
                held: self.click.is_some() || self.held.iter().any(|button| button.name == POINTER),
                again: self.click.is_some()
                    && last.of(0).pointer.is_some_and(|pointer| pointer.held),
            }
        });
        input.0[0].text = std::mem::take(&mut self.text);
        self.flush();
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        content::Rect,
        packs::{Project, Selection},
        script::Rules,
        sim::Controls,
    };
    use std::sync::Arc;

    struct Desk {
        devices: Devices,
        rules: Arc<Rules>,
        choices: Choices,
        window: Rect,
        last: Input,
    }

    impl Desk {
        fn new() -> Self {
            let game = r#"Game(title: "T", players: 3, actions: { "fire": ["Space", "PadA"] }, more_keys: [{ "fire": ["F"] }])"#;
            let project = Project::from_files([("content/t/game.ron", game.as_bytes())]);
            let rules = Rules::new(project.load(&Selection::new("t")).unwrap()).unwrap();
            let window = Rect::new(0.0, 0.0, 160.0, 80.0);
            Self {
                devices: Devices::default(),
                rules,
                choices: Choices::default(),
                window,
                last: Input::default(),
            }
        }

        /// Returns who newly pressed the action.
        fn tick(&mut self, events: &[Event]) -> Vec<usize> {
            events
                .iter()
                .for_each(|event| self.devices.take(event, true));
            let view = Rect::new(0.0, 0.0, 160.0, 80.0);
            let camera = Camera {
                view,
                cell_pixels: 16.0,
                board: (10, 5),
                ..Camera::default()
            };
            let view = (Fit::new((160.0, 80.0), self.window), camera);
            let input =
                self.devices
                    .input(&self.rules.content.game, &self.choices, view, &self.last, 3);
            let pressed = (0..3)
                .filter(|&player| input.of(player).pressed(self.last.of(player)) == 1)
                .collect();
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

    fn tap(name: &str) -> [Event; 2] {
        [Event::Down(Button::key(name)), Event::Up(Button::key(name))]
    }

    #[test]
    fn a_tap_shorter_than_a_tick_is_one_press_however_many_ticks_follow() {
        let mut desk = Desk::new();
        assert_eq!(
            [desk.tick(&tap("Space")), desk.tick(&[]), desk.tick(&[])],
            [vec![0], vec![], vec![]]
        );
        assert_eq!(desk.last.of(0).held, 0);
    }

    #[test]
    fn taps_in_ticks_that_follow_each_other_are_each_a_press() {
        let mut desk = Desk::new();
        assert_eq!([desk.tick(&tap("F")), desk.tick(&tap("F"))], [[1], [1]]);
    }

    #[test]
    fn a_key_does_not_stick_when_focus_is_lost() {
        let mut desk = Desk::new();
        desk.tick(&tap("Space")[..1]);
        desk.tick(&[]);
        assert_eq!(desk.last.of(0).held, 1);
        desk.tick(&[Event::FocusLost]);
        assert_eq!(desk.last.of(0).held, 0);
    }

    #[test]
    fn pads_join_and_leave_without_moving_the_others() {
        let mut desk = Desk::new();
        let press = |pad| {
            Event::Down(Button {
                pad: Some(pad),
                name: "PadA".into(),
            })
        };
        desk.tick(&[]);
        assert_eq!(desk.seats(), ["keyboard", "keyboard", "empty"]);
        assert_eq!(
            desk.tick(&[
                Event::PadJoined(7),
                Event::PadJoined(8),
                Event::PadJoined(9),
                press(9),
                press(8)
            ]),
            [1, 2]
        );
        desk.tick(&[Event::PadLeft(8)]);
        assert_eq!(desk.seats(), ["gamepad", "keyboard", "gamepad"]);
        assert_eq!((desk.last.of(1).held, desk.last.of(2).held), (0, 1));
        assert_eq!(desk.tick(&[Event::PadJoined(4), press(4)]), [1]);
    }

    #[test]
    fn a_chosen_key_takes_the_place_of_the_games() {
        let mut desk = Desk::new();
        desk.choices
            .keys
            .entry(1)
            .or_default()
            .insert("fire".into(), vec!["J".into()]);
        assert_eq!(
            [desk.tick(&tap("Space")), desk.tick(&tap("J"))],
            [vec![], vec![0]]
        );
    }

    #[test]
    fn a_click_lands_on_its_cell_at_any_size_of_window() {
        // The screen is 160 × 80. Each case is a window, and the middle of cell (7, 2) in it.
        for (window, at) in [
            ((160.0, 80.0), (120.0, 40.0)),
            ((1000.0, 320.0), (660.0, 160.0)),
            ((80.0, 400.0), (60.0, 200.0)),
        ] {
            let mut desk = Desk {
                window: Rect::new(0.0, 0.0, window.0, window.1),
                ..Desk::new()
            };
            let [down, up] = tap(POINTER);
            desk.tick(&[
                Event::Move(at),
                down,
                up,
                Event::Move((0.0, 0.0)),
                Event::Typed('Ж'),
            ]);
            assert_eq!(desk.last.of(0).pointer.unwrap().cell, Some((7, 2)));
            assert!(desk.last.of(0).clicked(&Controls::default()));
            assert_eq!(desk.last.of(0).text, "Ж");
        }
    }
}
