//! Short bursts of random input, each in one style.

use super::dice::Dice;
use crate::content::GameConfig;
use crate::dev::check::steps::{PlayerAction, PointerPlace, TestStep, ticks_of};
use crate::view::Frame;
use xxhash_rust::xxh3::xxh3_64;

/// A burst ends with the first step that makes it so long.
const BURST_TICKS: u64 = 60;
/// Most of what a game can do, its first player can do.
const FIRST_PLAYER_PERCENT: usize = 80;
/// The ticks between the presses of a combination. Some games take no press during a move, and some
/// see none unless a key has been up for a tick.
const COMBINATION_GAPS: [u64; 12] = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 4, 10];
const PAUSES: [u64; 8] = [0, 1, 1, 2, 4, 8, 12, 20];
const IDLE_TICKS: [u64; 3] = [60, 120, 240];
const NOTCHES: [i8; 4] = [1, -1, 3, -2];
const TYPED: [&str; 9] = ["a", "Z", "7", " ", "\u{8}", "é", "Ж", "%", "\""];
/// Where a short drag goes, in cells.
const DRAGS: [(f32, f32); 4] = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
/// The fraction of the golden ratio. Its multiples lie evenly between 0 and 1, however many.
const EVEN_SPREAD: f64 = 0.618_033_988_749_895;

#[derive(Clone, Copy, PartialEq)]
pub enum BurstStyle {
    /// Even taps that go through every three actions in a row.
    Combinations,
    /// Uneven taps of a few actions. Leaving the others out gets further than pressing them all,
    /// since one often takes back what another has done.
    Taps,
    /// Every player holds and releases actions, several at a time.
    Holds,
    /// Clicks, drags, the wheel and typing.
    Gestures,
    /// Nobody does anything, so that timers run out.
    Idle,
}

/// Makes the bursts of one search.
pub struct Bursts<'a> {
    game: &'a GameConfig,
    pub dice: Dice,
    /// For each pair of actions, the one that is to follow it next.
    followers: Vec<usize>,
    /// The last two actions of the combinations.
    last_pair: (usize, usize),
    combinations_tried: usize,
}

impl<'a> Bursts<'a> {
    pub fn new(game: &'a GameConfig, seed: u64) -> Self {
        // Each seed begins at another follower, so that together they try few combinations twice.
        let actions = game.actions.len();
        let share = (f64::from(seed as u32) * EVEN_SPREAD).fract();
        let offset = (share * actions as f64) as u64;
        let first_follower = |pair: u64| {
            let scattered = xxh3_64(&pair.to_le_bytes()) % actions as u64;
            ((scattered + offset) % actions as u64) as usize
        };
        Self {
            game,
            dice: Dice::new(seed),
            followers: (0..actions.pow(2) as u64).map(first_follower).collect(),
            last_pair: (0, 0),
            combinations_tried: 0,
        }
    }

    /// Returns how many ways there are to press three actions in a row.
    pub fn combination_count(&self) -> usize {
        self.game.actions.len().pow(3)
    }

    /// Chooses the next burst's style. `is_stuck` says that nothing new has been found for a while.
    pub fn choose_style(&mut self, is_stuck: bool) -> BurstStyle {
        use BurstStyle::*;
        if self.game.actions.len() == 0 {
            return self.dice.pick(&[Gestures, Gestures, Gestures, Idle]);
        }
        // Many are spent in menus or at the wrong pace, so each is tried several times.
        let has_more_to_try = self.combinations_tried < 4 * self.combination_count();
        let combinations = match (has_more_to_try, is_stuck) {
            (false, _) => 4,
            (true, false) => 10,
            (true, true) => 50,
        };
        // Gestures are dear, since each needs a frame to be drawn.
        let styles = [
            (Combinations, combinations),
            (Taps, 6),
            (Holds, 5),
            (Gestures, 2),
            (Idle, 1),
        ];
        let index = self.dice.pick_weighted(&styles.map(|(_, weight)| weight));
        styles[index].0
    }

    /// Returns a burst, with no cells in its spots. Only gestures need the frame that is showing.
    pub fn make(&mut self, style: BurstStyle, frame: Option<&Frame>) -> Vec<TestStep> {
        let mut steps = Vec::new();
        match (style, frame) {
            (BurstStyle::Combinations, _) => self.add_combinations(&mut steps),
            (BurstStyle::Taps, _) => self.add_taps(&mut steps),
            (BurstStyle::Holds, _) => self.add_holds(&mut steps),
            (BurstStyle::Gestures, Some(frame)) => self.add_gestures(&mut steps, frame),
            _ => steps.push(TestStep::Wait(self.dice.pick(&IDLE_TICKS))),
        }
        steps.retain(|&step| step != TestStep::Wait(0));
        steps
    }

    fn choose_player(&mut self) -> usize {
        if self.dice.chance(FIRST_PLAYER_PERCENT) {
            return 0;
        }
        self.dice.below(self.game.players)
    }

    fn add_combinations(&mut self, steps: &mut Vec<TestStep>) {
        let actions = self.game.actions.len();
        let player = self.choose_player();
        let gap = self.dice.pick(&COMBINATION_GAPS);
        for _ in 0..BURST_TICKS / (1 + gap) {
            let (first, second) = self.last_pair;
            let follower = &mut self.followers[first * actions + second];
            let action = *follower;
            *follower = (action + 1) % actions;
            self.last_pair = (second, action);
            self.combinations_tried += 1;
            steps.extend([
                TestStep::Tap(PlayerAction { player, action }),
                TestStep::Wait(gap),
            ]);
        }
    }

    /// Some come more than once, and are then pressed more often.
    fn choose_actions(&mut self) -> Vec<usize> {
        let actions = self.game.actions.len();
        let count = self.dice.pick(&[1, 2, 3, 4, actions, 2 * actions]);
        (0..count).map(|_| self.dice.below(actions)).collect()
    }

    fn add_taps(&mut self, steps: &mut Vec<TestStep>) {
        let player = self.choose_player();
        let actions = self.choose_actions();
        while ticks_of(steps) < BURST_TICKS {
            let action = self.dice.pick(&actions);
            steps.push(TestStep::Tap(PlayerAction { player, action }));
            steps.push(TestStep::Wait(self.dice.pick(&PAUSES)));
        }
    }

    fn add_holds(&mut self, steps: &mut Vec<TestStep>) {
        let actions = self.choose_actions();
        let mut held: Vec<PlayerAction> = Vec::new();
        while ticks_of(steps) < BURST_TICKS {
            for player in 0..self.game.players {
                let action = self.dice.pick(&actions);
                let button = PlayerAction { player, action };
                for earlier in std::mem::take(&mut held) {
                    if earlier.player == player && self.dice.chance(50) {
                        steps.push(TestStep::Release(earlier));
                    } else {
                        held.push(earlier);
                    }
                }
                if !held.contains(&button) {
                    held.push(button);
                    steps.push(TestStep::Hold(button));
                }
            }
            steps.push(TestStep::Wait(1 + self.dice.pick(&PAUSES)));
        }
    }

    fn add_gestures(&mut self, steps: &mut Vec<TestStep>, frame: &Frame) {
        let mut labels = Vec::new();
        for area in frame.texts().flat_map(|(text, _)| text.boxes()) {
            labels.push((area.x + area.width / 2.0, area.y + area.height / 2.0));
        }
        while ticks_of(steps) < BURST_TICKS {
            let anywhere = self.choose_place(frame);
            match self.dice.below(10) {
                0..=2 if !labels.is_empty() => {
                    steps.push(TestStep::Click(spot(self.dice.pick(&labels))));
                }
                0..=4 => steps.push(TestStep::Click(spot(anywhere))),
                5 | 6 => self.add_drag(steps, anywhere, frame),
                7 => {
                    steps.push(point(anywhere, false));
                    steps.push(TestStep::Wheel(self.dice.pick(&NOTCHES)));
                }
                _ => steps.push(TestStep::Type(self.dice.pick(&TYPED))),
            }
            steps.push(TestStep::Wait(1 + self.dice.pick(&PAUSES)));
        }
    }

    fn add_drag(&mut self, steps: &mut Vec<TestStep>, (x, y): (f32, f32), frame: &Frame) {
        let (across, down) = self.dice.pick(&DRAGS);
        let pixels = self.game.cell_pixels;
        let neighbour = (x + across * pixels, y + down * pixels);
        let far = self.choose_place(frame);
        let end = self.dice.pick(&[neighbour, far]);
        steps.extend([point((x, y), true), TestStep::Wait(1), point(end, true)]);
        steps.extend([
            TestStep::Wait(1 + self.dice.pick(&PAUSES)),
            point(end, false),
        ]);
    }

    fn choose_place(&mut self, frame: &Frame) -> (f32, f32) {
        let mut within = |size: f32| self.dice.below((size as usize).max(1)) as f32;
        (within(frame.screen.0), within(frame.screen.1))
    }
}

fn spot((x, y): (f32, f32)) -> PointerPlace {
    PointerPlace {
        at: (x as i16, y as i16),
        cell: None,
    }
}

fn point(place: (f32, f32), is_held: bool) -> TestStep {
    let spot = spot(place);
    TestStep::Point { spot, is_held }
}
