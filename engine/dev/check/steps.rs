//! Input as a list of steps, each of which is one call of `sim`. So what `check` plays can be cut
//! down step by step, and written as a test.

use crate::content::GameConfig;
use crate::runtime::Driver;
use crate::sim::{Input, Pointer};

/// One of a player's actions. Both count from 0.
#[derive(Clone, Copy, PartialEq)]
pub struct PlayerAction {
    pub player: usize,
    pub action: usize,
}

/// A place on the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct PointerPlace {
    pub at: (i16, i16),
    /// The cell that the frame showed there.
    pub cell: Option<(u16, u16)>,
}

/// What a test does next. The pointer, the wheel and typing are the first player's.
#[derive(Clone, Copy, PartialEq)]
pub enum TestStep {
    Wait(u64),
    Tap(PlayerAction),
    Hold(PlayerAction),
    Release(PlayerAction),
    Click(PointerPlace),
    Point {
        spot: PointerPlace,
        is_held: bool,
    },
    Wheel(i8),
    Type(&'static str),
    /// A frame is drawn.
    Draw,
    /// The window closes.
    Close,
    /// The steps after this one must go the same way after a reload and after a rewind.
    Reload,
}

impl TestStep {
    /// Returns how many ticks it runs.
    pub fn ticks(self) -> u64 {
        match self {
            Self::Wait(ticks) => ticks,
            Self::Tap(_) | Self::Click(_) | Self::Type(_) => 1,
            _ => 0,
        }
    }
}

/// Returns how many ticks some steps run.
pub fn ticks_of(steps: &[TestStep]) -> u64 {
    steps.iter().map(|step| step.ticks()).sum()
}

/// Divides steps after so many ticks, within a wait if need be. If they are too few, the first
/// part ends by waiting.
pub fn split_at_tick(steps: &[TestStep], tick: u64) -> [Vec<TestStep>; 2] {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    let mut ticks_left = tick;
    for &step in steps {
        if ticks_left == 0 {
            after.push(step);
        } else if step.ticks() <= ticks_left {
            before.push(step);
            ticks_left -= step.ticks();
        } else {
            before.push(TestStep::Wait(ticks_left));
            after.push(TestStep::Wait(step.ticks() - ticks_left));
            ticks_left = 0;
        }
    }
    if ticks_left > 0 {
        before.push(TestStep::Wait(ticks_left));
    }
    [before, after]
}

/// The keys and the pointer between two ticks. Steps change them just as `sim` does.
#[derive(Clone)]
pub struct Hands(Input);

impl Hands {
    /// Begins with the driver's seats, and nothing pressed.
    pub fn new(driver: Driver, game: &GameConfig) -> Self {
        Self(driver.seating().input(game))
    }

    /// Takes a step, and adds the input of each of its ticks to a tape.
    pub fn take(&mut self, step: TestStep, tape: &mut Vec<Input>) {
        match step {
            TestStep::Wait(ticks) => {
                for _ in 0..ticks {
                    self.tick(tape);
                }
            }
            TestStep::Tap(PlayerAction { player, action }) => {
                let controls = &mut self.0.0[player];
                let held_before = controls.held;
                controls.held |= 1 << action;
                controls.again |= 1 << action;
                self.tick(tape);
                self.0.0[player].held = held_before;
            }
            TestStep::Hold(PlayerAction { player, action }) => {
                let controls = &mut self.0.0[player];
                controls.again |= (1 << action) & !controls.held;
                controls.held |= 1 << action;
            }
            TestStep::Release(PlayerAction { player, action }) => {
                let controls = &mut self.0.0[player];
                controls.again &= !(1 << action);
                controls.held &= !(1 << action);
            }
            TestStep::Click(spot) => {
                self.point(spot, false);
                self.point(spot, true);
                self.tick(tape);
                self.point(spot, false);
            }
            TestStep::Point { spot, is_held } => self.point(spot, is_held),
            TestStep::Wheel(notches) => {
                self.0.0[0].wheel = self.0.0[0].wheel.saturating_add(notches)
            }
            TestStep::Type(text) => {
                self.0.0[0].text = text.into();
                self.tick(tape);
            }
            TestStep::Draw | TestStep::Close | TestStep::Reload => {}
        }
    }

    /// Returns the steps that let go of every action.
    pub fn releases(&self) -> Vec<TestStep> {
        let mut steps = Vec::new();
        for (player, controls) in self.0.0.iter().enumerate() {
            for action in (0..u64::BITS as usize).filter(|bit| controls.held & (1 << bit) != 0) {
                steps.push(TestStep::Release(PlayerAction { player, action }));
            }
        }
        steps
    }

    fn point(&mut self, PointerPlace { at, cell }: PointerPlace, held: bool) {
        let pointer = &mut self.0.0[0].pointer;
        let is_new_press = pointer.is_none_or(|before| !before.held || before.again);
        *pointer = Some(Pointer {
            at,
            cell,
            held,
            again: held && is_new_press,
        });
    }

    fn tick(&mut self, tape: &mut Vec<Input>) {
        tape.push(self.0.clone());
        self.0.settle();
    }
}
