//! The ways to make a list of steps simpler, which are tried until none helps.

use crate::dev::check::steps::{PlayerAction, TestStep, ticks_of};
use std::ops::Range;
use std::time::{Duration, Instant};

/// Shrinking ends after so many tries, with the best that it has.
const MOST_TRIES: usize = 4000;
/// It also ends after so long, since each try of an endless loop takes the scripts' whole budget.
const LONGEST_TIME: Duration = Duration::from_secs(30);
/// Up to so many steps, every pair of them and every stretch is tried too.
const FEW_STEPS: usize = 24;

/// Returns steps that still fail, and from which no step can be taken. `steps` must fail.
pub fn shrink(steps: Vec<TestStep>, fails: impl Fn(&[TestStep]) -> bool) -> Vec<TestStep> {
    let mut shrinker = Shrinker {
        steps: tidy(steps),
        fails,
        tries: 0,
        began: Instant::now(),
    };
    loop {
        let before = shrinker.steps.clone();
        shrinker.keep_only_the_end();
        shrinker.drop_sorts_of_step();
        shrinker.replace_stretches(|_| Vec::new());
        // Where timing matters, a press can only go if its tick stays.
        shrinker.replace_stretches(|stretch| vec![TestStep::Wait(ticks_of(stretch))]);
        shrinker.shorten_waits();
        shrinker.simplify_steps();
        if shrinker.steps.len() <= FEW_STEPS {
            shrinker.drop_pairs();
        }
        if shrinker.steps == before {
            return before;
        }
    }
}

/// Joins waits that follow each other, and drops those of no length.
fn tidy(steps: Vec<TestStep>) -> Vec<TestStep> {
    let mut tidied = Vec::new();
    for step in steps {
        match (tidied.last_mut(), step) {
            (_, TestStep::Wait(0)) => {}
            (Some(TestStep::Wait(earlier)), TestStep::Wait(ticks)) => *earlier += ticks,
            _ => tidied.push(step),
        }
    }
    tidied
}

struct Shrinker<F> {
    /// The simplest that are known to fail.
    steps: Vec<TestStep>,
    fails: F,
    tries: usize,
    began: Instant,
}

impl<F: Fn(&[TestStep]) -> bool> Shrinker<F> {
    /// Keeps other steps if they fail too, and returns whether it did.
    fn try_steps(&mut self, steps: Vec<TestStep>) -> bool {
        let steps = tidy(steps);
        let is_spent = self.tries >= MOST_TRIES || self.began.elapsed() > LONGEST_TIME;
        if is_spent || steps == self.steps {
            return false;
        }
        self.tries += 1;
        let fails = (self.fails)(&steps);
        if fails {
            self.steps = steps;
        }
        fails
    }

    fn try_replacing(&mut self, range: Range<usize>, replacement: Vec<TestStep>) -> bool {
        let mut steps = self.steps.clone();
        steps.splice(range, replacement);
        self.try_steps(steps)
    }

    /// The last few steps are often all that it takes, and are quick to try.
    fn keep_only_the_end(&mut self) {
        for kept in [4, 8, 16] {
            let dropped = self.steps.len().saturating_sub(kept);
            self.try_replacing(0..dropped, Vec::new());
        }
    }

    /// Tries without the pointer, without holding, without the other players, and so on.
    fn drop_sorts_of_step(&mut self) {
        let sorts: [fn(TestStep) -> bool; 6] = [
            |step| !matches!(step, TestStep::Wait(_) | TestStep::Reload | TestStep::Close),
            |step| matches!(step, TestStep::Click(_) | TestStep::Point { .. }),
            |step| matches!(step, TestStep::Wheel(_) | TestStep::Type(_)),
            |step| matches!(step, TestStep::Hold(_) | TestStep::Release(_)),
            |step| button_of(step).is_some_and(|button| button.player > 0),
            |step| step == TestStep::Draw,
        ];
        for is_of_sort in sorts {
            let blank = |&step: &TestStep| match is_of_sort(step) {
                true => TestStep::Wait(step.ticks()),
                false => step,
            };
            self.try_steps(self.steps.iter().map(blank).collect());
        }
    }

    /// Tries replacing each half, then each quarter, and so on down to each step.
    fn replace_stretches(&mut self, replace: impl Fn(&[TestStep]) -> Vec<TestStep>) {
        let mut length = self.steps.len().div_ceil(2);
        while length > 0 {
            let mut end = self.steps.len();
            while end > 0 {
                let range = end.saturating_sub(length)..end;
                self.try_replacing(range.clone(), replace(&self.steps[range.clone()]));
                end = range.start.min(self.steps.len());
            }
            length = if length == 1 { 0 } else { length.div_ceil(2) };
        }
    }

    fn shorten_waits(&mut self) {
        for index in (0..self.steps.len()).rev() {
            let TestStep::Wait(mut ticks) = self.steps[index] else {
                continue;
            };
            let mut cut = ticks - 1;
            while cut > 0 {
                if cut < ticks
                    && self.try_replacing(index..index + 1, vec![TestStep::Wait(ticks - cut)])
                {
                    ticks -= cut;
                } else {
                    cut /= 2;
                }
            }
        }
    }

    /// A tap is plainer than a hold, a click than a drag, and the first player than another.
    fn simplify_steps(&mut self) {
        let mut index = 0;
        while index < self.steps.len() {
            let plainer = match self.steps[index] {
                TestStep::Hold(button) => Some(TestStep::Tap(button)),
                TestStep::Point { spot, is_held } if is_held => Some(TestStep::Click(spot)),
                TestStep::Tap(PlayerAction { action, .. }) => {
                    Some(TestStep::Tap(PlayerAction { player: 0, action }))
                }
                _ => None,
            };
            if let Some(plainer) = plainer {
                self.try_plainer_step(index, plainer);
            }
            index += 1;
        }
        let to_first_player = |&step: &TestStep| match step {
            TestStep::Tap(button) => TestStep::Tap(PlayerAction {
                player: 0,
                ..button
            }),
            TestStep::Hold(button) => TestStep::Hold(PlayerAction {
                player: 0,
                ..button
            }),
            TestStep::Release(button) => TestStep::Release(PlayerAction {
                player: 0,
                ..button
            }),
            other => other,
        };
        self.try_steps(self.steps.iter().map(to_first_player).collect());
    }

    /// A tap runs a tick and a hold does not, so the tap first takes its tick from the next wait.
    fn try_plainer_step(&mut self, index: usize, plainer: TestStep) {
        if self.steps[index].ticks() == 0
            && let Some(&TestStep::Wait(ticks)) = self.steps.get(index + 1)
            && self.try_replacing(index..index + 2, vec![plainer, TestStep::Wait(ticks - 1)])
        {
            return;
        }
        self.try_replacing(index..index + 1, vec![plainer]);
    }

    /// Some steps can only go together, such as into a menu and out again, with all between them.
    fn drop_pairs(&mut self) {
        let count = self.steps.len();
        for first in 0..count {
            for last in (first + 1..count).rev() {
                let between = self.steps[first + 1..last].to_vec();
                if self.try_replacing(first..last + 1, Vec::new())
                    || self.try_replacing(first..last + 1, between)
                {
                    return;
                }
            }
        }
    }
}

fn button_of(step: TestStep) -> Option<PlayerAction> {
    match step {
        TestStep::Tap(button) | TestStep::Hold(button) | TestStep::Release(button) => Some(button),
        _ => None,
    }
}
