//! The search of one seed.

use super::bursts::{BurstStyle, Bursts};
use super::novelty::{EventNotes, Novelty};
use crate::Fault;
use crate::dev::branching::{BranchPoint, BranchingMatch};
use crate::dev::check::findings::{Breakdown, Finding, Symptom};
use crate::dev::check::invariants::Referee;
use crate::dev::check::playthrough::{INSTRUMENTED, InputRecording, Playthrough};
use crate::dev::check::steps::{Hands, TestStep, ticks_of};
use crate::dev::inspect::Coverage;
use crate::runtime::Session;
use crate::script::{Match, VmOptions};
use crate::sim::ANY;
use crate::view::Frame;
use std::collections::BTreeSet;

// The search has a budget of work, in which running a line counts as one. A clock would be simpler,
// but would make two runs differ.

/// The work that the search may do for each tick of a match's length.
const WORK_FOR_A_TICK: u64 = 1500;
/// With many actions, there is more work for their combinations, up to this much.
const MOST_WORK_FOR_A_TICK: u64 = 20_000;
/// What the engine itself does in a tick of an empty board.
const WORK_OF_A_TICK: u64 = 20;
/// What it does for each shape of a frame.
const WORK_OF_A_SHAPE: u64 = 10;
/// So many cells and entities count as a line in each tick, since a line may search them all.
const THINGS_IN_A_LINE: u64 = 16;
/// So many lines of code make the looks at them a tick further apart, since a look reads them all.
const LINES_IN_A_TICK: u64 = 24;

/// The search ends once so many matches' lengths have brought nothing new. With three, only 3 seeds
/// in 16 got to the end of a code of ten presses.
const PATIENCE: u64 = 8;
/// With nothing new for so many ticks, it turns to combinations.
const STUCK_TICKS: u64 = 500;
/// It ends after so many errors that a fresh match did not have.
const MOST_FALSE_ALARMS: usize = 3;
/// No more waypoints are kept once their snapshots have so many bytes.
const MOST_BYTES: usize = 32 << 20;

/// The weights of waypoints, which are divided by the number of bursts that they have had.
const WEIGHT_OF_NEW_CODE: usize = 30_000;
const WEIGHT_OF_NEW_VALUE: usize = 10_000;
/// As in a test, frames show entities where their last move ends.
const END_OF_TICK: f32 = 0.999;

/// What came of a search.
pub struct SearchResult {
    /// The error that ended it, if one did.
    pub finding: Option<Finding>,
    /// A whole match's input, which leads to the last new line or event and plays on from there.
    pub tour: Vec<TestStep>,
    pub coverage: Coverage,
    /// The events that it delivered.
    pub emitted: BTreeSet<String>,
}

/// Searches matches of this seed and length for an error. Fails if none starts.
pub fn search(play: &Playthrough) -> Result<SearchResult, Fault> {
    let mut explorer = Explorer::new(play)?;
    let mut finding = explorer.explore()?;
    if finding.is_none() {
        finding = explorer.tour()?;
    }
    let game = &explorer.branching.game;
    Ok(SearchResult {
        finding,
        tour: explorer.steps_so_far(),
        coverage: game.coverage(),
        emitted: explorer.novelty.event_names(game),
    })
}

/// Where a match is, and how it got there.
#[derive(Clone)]
struct Journey {
    /// The index of the waypoint that it comes from.
    origin: Option<usize>,
    /// The steps since then.
    steps: Vec<TestStep>,
    hands: Hands,
    /// The ticks since the match began.
    position: u64,
}

/// A moment at which something was new.
struct Waypoint {
    moment: BranchPoint,
    journey: Journey,
    weight: usize,
    bursts: usize,
}

struct Explorer<'a> {
    play: &'a Playthrough<'a>,
    branching: BranchingMatch,
    journey: Journey,
    referee: Referee<'a>,
    bursts: Bursts<'a>,
    novelty: Novelty,
    waypoints: Vec<Waypoint>,
    waypoint_bytes: usize,
    /// The index of the last waypoint that had a new line or event.
    furthest: usize,
    /// The ticks of all bursts together, now and at some earlier times.
    ticks: u64,
    ticks_at_last_news: u64,
    ticks_at_last_line_look: u64,
    /// The work so far, apart from running lines.
    engine_work: u64,
}

impl<'a> Explorer<'a> {
    fn new(play: &'a Playthrough<'a>) -> Result<Self, Fault> {
        let options = VmOptions {
            observer: Some(EventNotes::observer),
            ..INSTRUMENTED
        };
        let config = &play.rules.content.game;
        let game = Match::new(play.rules.clone(), options)?;
        let seats = play.driver.seating().input(config);
        game.start(play.seed, Default::default(), seats)?;
        let mut explorer = Self {
            play,
            novelty: Novelty::new(&game),
            branching: BranchingMatch::new(game),
            journey: Journey {
                origin: None,
                steps: Vec::new(),
                hands: Hands::new(play.driver, config),
                position: 0,
            },
            referee: Referee::new(play.invariants),
            bursts: Bursts::new(config, play.seed),
            waypoints: Vec::new(),
            waypoint_bytes: 0,
            furthest: 0,
            ticks: 0,
            ticks_at_last_news: 0,
            ticks_at_last_line_look: 0,
            engine_work: 0,
        };
        explorer.branching.serve_slots()?;
        explorer.novelty.has_new_line(&explorer.branching.game);
        explorer.add_waypoint(WEIGHT_OF_NEW_CODE)?;
        Ok(explorer)
    }

    /// Plays bursts from waypoints until one goes wrong, or it is time to stop.
    fn explore(&mut self) -> Result<Option<Finding>, Fault> {
        let mut false_alarms = 0;
        while false_alarms < MOST_FALSE_ALARMS && !self.is_finished() {
            let weigh = |waypoint: &Waypoint| 1 + waypoint.weight / (1 + waypoint.bursts);
            let weights: Vec<usize> = self.waypoints.iter().map(weigh).collect();
            let index = self.bursts.dice.pick_weighted(&weights);
            self.go_to(index)?;
            let Err(breakdown) = self.explore_burst() else {
                continue;
            };
            if let Some(finding) = self.confirm()? {
                return Ok(Some(finding));
            }
            match breakdown.symptom {
                // It remembers earlier ticks, so only a match that never goes back can try it.
                Symptom::Breach { name, .. } => self.referee.drop_invariant(&name),
                _ => false_alarms += 1,
            }
        }
        Ok(None)
    }

    fn is_finished(&self) -> bool {
        let length = self.play.ticks;
        let combinations = self.bursts.combination_count() as u64;
        let allowance = (WORK_FOR_A_TICK + combinations / 4).min(MOST_WORK_FOR_A_TICK);
        let work = self.engine_work + self.novelty.line_runs;
        let patience = length.saturating_mul(PATIENCE + combinations / 1000);
        let is_spent = self.ticks >= length && work >= length.saturating_mul(allowance);
        is_spent || self.ticks - self.ticks_at_last_news >= patience
    }

    /// Plays from the furthest waypoint to the end of the match.
    fn tour(&mut self) -> Result<Option<Finding>, Fault> {
        self.go_to(self.furthest)?;
        while self.journey.position < self.play.ticks {
            if self.tour_burst().is_err() {
                return self.confirm();
            }
        }
        Ok(None)
    }

    /// The invariants can wait, since the tour is played again.
    fn tour_burst(&mut self) -> Result<(), Breakdown> {
        for step in self.next_burst(false)? {
            self.take(step, false)?;
        }
        Ok(())
    }

    fn explore_burst(&mut self) -> Result<(), Breakdown> {
        let is_stuck = self.ticks - self.ticks_at_last_news > STUCK_TICKS;
        let steps = self.next_burst(is_stuck)?;
        for (index, &step) in steps.iter().enumerate() {
            self.take(step, true)?;
            let is_over =
                self.journey.position >= self.play.ticks || self.branching.game.status().is_closed;
            // A waypoint's snapshot would not hold what is waiting for the next tick.
            if step.ticks() == 0 {
                continue;
            }
            let weight = self.weigh_news(is_over || index + 1 == steps.len());
            if is_over {
                break;
            }
            if let Some(weight) = weight {
                self.add_waypoint(weight)?;
            }
        }
        Ok(())
    }

    fn next_burst(&mut self, is_stuck: bool) -> Result<Vec<TestStep>, Fault> {
        let style = self.bursts.choose_style(is_stuck);
        let frame = match style {
            BurstStyle::Gestures => Some(self.draw()?),
            _ => None,
        };
        let mut steps = self.journey.hands.releases();
        steps.extend(self.bursts.make(style, frame.as_ref()));
        Ok(steps)
    }

    /// Takes a step, as far as the match's length allows.
    fn take(&mut self, mut step: TestStep, is_judged: bool) -> Result<(), Breakdown> {
        let ticks_left = self.play.ticks - self.journey.position;
        match &mut step {
            _ if ticks_left == 0 => return Ok(()),
            TestStep::Wait(ticks) => *ticks = ticks_left.min(*ticks),
            TestStep::Click(spot) | TestStep::Point { spot, .. } => {
                let at = (f32::from(spot.at.0), f32::from(spot.at.1));
                spot.cell = self.draw()?.camera.cell_at(at);
            }
            _ => {}
        }
        let mut tape = Vec::new();
        self.journey.hands.take(step, &mut tape);
        self.journey.steps.push(step);
        self.journey.position += step.ticks();
        self.ticks += step.ticks();
        self.engine_work += step.ticks() * (WORK_OF_A_TICK + self.things() / THINGS_IN_A_LINE);
        for input in &tape {
            self.branching.tick(input)?;
            if is_judged {
                self.referee.judge(&self.branching.game)?;
            }
        }
        Ok(())
    }

    /// Counts the cells and the entities.
    fn things(&self) -> u64 {
        let world = self.branching.game.world();
        let (width, height) = world.size();
        width as u64 * height as u64 + world.count(ANY) as u64
    }

    fn draw(&mut self) -> Result<Frame, Fault> {
        let frame = self.branching.game.draw(END_OF_TICK)?;
        self.engine_work += self.things() + frame.shapes.len() as u64 * WORK_OF_A_SHAPE;
        Ok(frame)
    }

    /// Returns the weight that this moment deserves as a waypoint, if anything is new.
    fn weigh_news(&mut self, is_end_of_burst: bool) -> Option<usize> {
        let game = &self.branching.game;
        let mut has_new_code = self.novelty.has_new_event();
        let interval = self.novelty.line_count as u64 / LINES_IN_A_TICK;
        if is_end_of_burst || self.ticks - self.ticks_at_last_line_look > interval {
            self.ticks_at_last_line_look = self.ticks;
            self.engine_work += self.novelty.line_count as u64;
            has_new_code |= self.novelty.has_new_line(game);
        }
        match (has_new_code, self.novelty.has_new_value(game)) {
            (true, _) => Some(WEIGHT_OF_NEW_CODE),
            (false, true) => Some(WEIGHT_OF_NEW_VALUE),
            (false, false) => None,
        }
    }

    fn add_waypoint(&mut self, weight: usize) -> Result<(), Fault> {
        if self.waypoint_bytes > MOST_BYTES {
            return Ok(());
        }
        self.ticks_at_last_news = self.ticks;
        let moment = self.branching.branch_point()?;
        self.waypoint_bytes += moment.snapshot.now.bytes();
        self.engine_work += moment.snapshot.now.bytes() as u64;
        let index = self.waypoints.len();
        self.waypoints.push(Waypoint {
            moment,
            journey: self.journey.clone(),
            weight,
            bursts: 0,
        });
        self.journey.origin = Some(index);
        self.journey.steps.clear();
        if weight == WEIGHT_OF_NEW_CODE {
            self.furthest = index;
            // New rules often bring a new screen, which may be too brief for a later frame.
            if index > 0 {
                self.draw()?;
            }
        }
        Ok(())
    }

    fn go_to(&mut self, index: usize) -> Result<(), Fault> {
        let waypoint = &mut self.waypoints[index];
        waypoint.bursts += 1;
        self.journey = Journey {
            origin: Some(index),
            steps: Vec::new(),
            hands: waypoint.journey.hands.clone(),
            position: waypoint.journey.position,
        };
        self.engine_work += waypoint.moment.snapshot.now.bytes() as u64;
        self.branching.go_to(&waypoint.moment)
    }

    /// Returns the steps from the start of the match to here.
    fn steps_so_far(&self) -> Vec<TestStep> {
        let mut journeys = vec![&self.journey];
        while let Some(origin) = journeys[journeys.len() - 1].origin {
            journeys.push(&self.waypoints[origin].journey);
        }
        let in_order = journeys.into_iter().rev();
        in_order.flat_map(|journey| journey.steps.clone()).collect()
    }

    /// Plays the steps so far in a fresh match, and returns what goes wrong there. Going back may
    /// have upset what the scripts keep outside the match, which the reloads and rewinds will show.
    fn confirm(&self) -> Result<Option<Finding>, Fault> {
        let steps = self.steps_so_far();
        let end = ticks_of(&steps);
        let recording = &InputRecording::new(steps, self.play.rules);
        let play = Playthrough {
            recording,
            ..*self.play
        };
        let mut session = play.start(INSTRUMENTED)?;
        let Err(Breakdown { fault, symptom }) = play_out(&play, &mut session, end) else {
            return Ok(None);
        };
        Ok(Some(play.finding(vec![fault], symptom, &mut session)))
    }
}

/// Does all that the search does with a match: it plays, takes a snapshot and draws.
fn play_out(play: &Playthrough, session: &mut Session, end: u64) -> Result<(), Breakdown> {
    play.play_judged(session, &mut Referee::new(play.invariants), end)?;
    session.snapshot()?;
    session.draw(END_OF_TICK)?;
    Ok(())
}
