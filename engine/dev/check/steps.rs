//! Input as a list of steps, each of which is one call of `sim`. So what `check` plays can be cut
//! down step by step, and written as a test.

use crate::content::GameConfig;
use crate::runtime::Driver;
use crate::sim::{Input, Pointer};

/// One of a player's actions. Both count from 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Button {
    pub player: usize,
    pub action: usize,
}

/// A place on the screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub at: (i16, i16),
    /// The cell that the frame showed there.
    pub cell: Option<(u16, u16)>,
}

/// What a test does next. The pointer, the wheel and typing are the first player's.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Wait(u64),
    Tap(Button),
    Hold(Button),
    Release(Button),
    Click(Spot),
    Point {
        spot: Spot,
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

impl Step {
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
pub fn ticks_of(steps: &[Step]) -> u64 {
    steps.iter().map(|step| step.ticks()).sum()
}

/// Divides steps after so many ticks, within a wait if need be. If they are too few, the first
/// part ends by waiting.
pub fn split_at_tick(steps: &[Step], tick: u64) -> [Vec<Step>; 2] {
    let (mut before, mut after) = (Vec::new(), Vec::new());
    let mut ticks_left = tick;
    for &step in steps {
        if ticks_left == 0 {
            after.push(step);
        } else if step.ticks() <= ticks_left {
            before.push(step);
            ticks_left -= step.ticks();
        } else {
            before.push(Step::Wait(ticks_left));
            after.push(Step::Wait(step.ticks() - ticks_left));
            ticks_left = 0;
        }
    }
    if ticks_left > 0 {
        before.push(Step::Wait(ticks_left));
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
    pub fn take(&mut self, step: Step, tape: &mut Vec<Input>) {
        match step {
            Step::Wait(ticks) => {
                for _ in 0..ticks {
                    self.tick(tape);
                }
            }
            Step::Tap(Button { player, action }) => {
                let controls = &mut self.0.0[player];
                let held_before = controls.held;
                controls.held |= 1 << action;
                controls.again |= 1 << action;
                self.tick(tape);
                self.0.0[player].held = held_before;
            }
            Step::Hold(Button { player, action }) => {
                let controls = &mut self.0.0[player];
                controls.again |= (1 << action) & !controls.held;
                controls.held |= 1 << action;
            }
            Step::Release(Button { player, action }) => {
                let controls = &mut self.0.0[player];
                controls.again &= !(1 << action);
                controls.held &= !(1 << action);
            }
            Step::Click(spot) => {
                self.point(spot, false);
                self.point(spot, true);
                self.tick(tape);
                self.point(spot, false);
            }
            Step::Point { spot, is_held } => self.point(spot, is_held),
            Step::Wheel(notches) => self.0.0[0].wheel = self.0.0[0].wheel.saturating_add(notches),
            Step::Type(text) => {
                self.0.0[0].text = text.into();
                self.tick(tape);
            }
            Step::Draw | Step::Close | Step::Reload => {}
        }
    }

    /// Returns the steps that let go of every action.
    pub fn releases(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for (player, controls) in self.0.0.iter().enumerate() {
            for action in (0..u64::BITS as usize).filter(|bit| controls.held & (1 << bit) != 0) {
                steps.push(Step::Release(Button { player, action }));
            }
        }
        steps
    }

    fn point(&mut self, Spot { at, cell }: Spot, held: bool) {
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
