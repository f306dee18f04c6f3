//! Playing a stretch of a session's history again, to learn what a test of it should say.

use super::characters::CharacterFinder;
use crate::Fault;
use crate::dev::testing::expected_board;
use crate::runtime::{Save, Session};
use crate::script::Listing;
use crate::sim::{Input, Seat, builtin};
use indexmap::IndexMap;
use std::ops::Range;

/// A Lua number holds no larger seed exactly.
const LARGEST_EXACT_SEED: u64 = 1 << 53;

/// What a stretch of play was and did.
pub struct Stretch {
    /// The call that starts the test, unless it starts from the save.
    pub restart: Option<String>,
    /// The match at the start.
    pub save: Save,
    /// The input of the tick before the first.
    pub input_before: Input,
    /// The input of each tick.
    pub inputs: Vec<Input>,
    /// The ticks of each event that the scripts emitted.
    pub events: IndexMap<String, Vec<u64>>,
    /// The match's count of ticks at the start and at the end.
    pub ticks: Range<u64>,
    /// The match's values at the start.
    pub start: Listing,
    /// The match's values at the end.
    pub end: Listing,
    /// The kinds of those whose fate a person would ask about, the most important first.
    pub characters: Vec<String>,
    /// The rows of the board at the end, if `assert.board` suits it.
    pub board: Option<Vec<String>>,
}

impl Stretch {
    /// Plays a range of positions again, and leaves the session at its end or at a tick that
    /// fails. Fails if there is no tick to play.
    pub fn study(session: &mut Session, range: Range<u64>) -> Result<Self, Fault> {
        // A test cannot hold a reload or a console edit, so it begins after the last.
        let earlier = session.landmarks().filter(|&at| at < range.end);
        let last_landmark = earlier.last().unwrap_or(0);
        session.seek(last_landmark.max(range.start))?;

        let restart = restart_call(session);
        let save = Save::of(session)?;
        let start = session.snapshot()?.listing();
        let first_tick = session.tick_count();
        let input_before = session.current().status().input.clone();
        let mut events = IndexMap::new();
        let mut finder = CharacterFinder::default();
        finder.look(session.current().host());
        let inputs = play_logged(session, range.end, &mut events, &mut finder);
        if inputs.is_empty() {
            return Err(Fault::new(
                "there is no play to make a test of, since the last start, reload or console edit",
            ));
        }
        Ok(Self {
            restart,
            save,
            input_before,
            inputs,
            events,
            ticks: first_tick..session.tick_count(),
            start,
            end: session.snapshot()?.listing(),
            characters: finder.characters(session.current().host()),
            board: expected_board(session.current().host()),
        })
    }
}

/// The call of `sim.restart` that gives the match as it is now, if there is one.
fn restart_call(session: &Session) -> Option<String> {
    let (seed, input) = session.fresh_start()?;
    if seed > LARGEST_EXACT_SEED {
        return None;
    }
    let are_all = |seat| input.0.iter().all(|controls| controls.seat == seat);
    if are_all(Seat::Bot) {
        Some(format!("sim.restart({{ seed = {seed}, bots = true }})"))
    } else if are_all(Seat::Keyboard) {
        Some(format!("sim.restart({{ seed = {seed} }})"))
    } else {
        None
    }
}

/// Plays the recorded ticks up to a position, shows each to `events` and `finder`, and returns
/// their input.
fn play_logged(
    session: &mut Session,
    end: u64,
    events: &mut IndexMap<String, Vec<u64>>,
    finder: &mut CharacterFinder,
) -> Vec<Input> {
    let mut inputs = Vec::new();
    while session.position() < end
        && let Some(input) = session.next_input()
    {
        // Stopping the log empties it.
        session.current().set_logging(false);
        session.current().set_logging(true);
        if session.play_recorded_tick().is_err() {
            break;
        }
        inputs.push(input);
        finder.look(session.current().host());
        for entry in session.current().log(usize::MAX).into_iter().rev() {
            if !builtin::NAMES.contains(&entry.event.as_str()) {
                events.entry(entry.event).or_default().push(entry.tick);
            }
        }
    }
    session.current().set_logging(false);
    inputs
}
