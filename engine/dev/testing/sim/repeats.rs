//! `sim.repeats`: seeing that some ticks go the same way after a reload and after a rewind.

use super::clock::settle;
use crate::{
    Fault,
    dev::branching::{BranchPoint, BranchingMatch},
    luau::{NOTHING, Returns},
    script::{
        Match, Rules, Snapshot, VmOptions, api::Namespace, host::Lua, run::failure::blame,
        store::snapshot,
    },
    sim::Input,
};
use std::{cell::RefCell, rc::Rc, sync::Arc, thread};

/// The words that begin the message of every such failure.
pub const DOES_NOT_REPEAT: &str = "the match does not repeat";

/// The limits on the depth of calls assume the stack of a program's main thread.
const STACK_BYTES: usize = 8 << 20;

pub fn install(sim: Namespace) {
    sim.add(c"sim.repeats", repeats);
}

/// Some ticks that a test has played.
struct PlayedTicks {
    rules: Arc<Rules>,
    start: BranchPoint,
    inputs: Vec<Input>,
    end: Snapshot,
}

fn repeats(lua: &mut Lua) -> Returns {
    let body = lua.function(1, "the argument")?;
    let context = settle(lua)?;
    let start = BranchPoint {
        snapshot: lua.outside_budget(snapshot::take)?,
        slots: context.slots.borrow().clone(),
    };

    let inputs = Rc::new(RefCell::new(Vec::new()));
    // The hook outlives this call, and must then keep nothing.
    let recording = Rc::downgrade(&inputs);
    let mut hooks = context.tick_hooks.borrow_mut();
    hooks.push(Rc::new(move |_, input| {
        if let Some(inputs) = recording.upgrade() {
            inputs.borrow_mut().push(input.clone());
        }
        Ok(())
    }));
    drop(hooks);
    let [] = lua.call(body, &[]);
    settle(lua)?;

    let played = PlayedTicks {
        rules: lua.host().rules.clone(),
        start,
        inputs: inputs.take(),
        end: lua.outside_budget(snapshot::take)?,
    };
    // A reload needs a VM of its own, and a thread runs only one at a time.
    let verdict = lua.outside_budget(|_| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let player = builder.spawn(move || played.play_again());
        let player = player.map_err(|cause| format!("it needs a thread: {cause}"))?;
        player.join().or(Err("the engine has failed".to_owned()))
    })?;
    verdict.map_err(|fault| blame(lua.host(), fault))?;
    NOTHING
}

impl PlayedTicks {
    /// Plays them twice in a new VM: the first time is a reload, and the second a rewind.
    fn play_again(&self) -> Result<(), Fault> {
        let mut again = BranchingMatch::new(Match::new(self.rules.clone(), VmOptions::default())?);
        for disturbance in ["a reload", "a rewind"] {
            let heading = format!("{DOES_NOT_REPEAT} after {disturbance}");
            let end = self.play_in(&mut again).map_err(|fault| {
                let message = format!("{heading}: {}", fault.message());
                match fault.file().zip(fault.line()) {
                    Some((file, line)) => self.rules.sources.fault_at(file, line, &message),
                    None => Fault::new(message),
                }
            })?;
            if end.hash() != self.end.hash() {
                let differences = end.listing().differences(&self.end.listing());
                return Err(Fault::new(format!("{heading}: {}", differences.join("; "))));
            }
        }
        Ok(())
    }

    fn play_in(&self, again: &mut BranchingMatch) -> Result<Snapshot, Fault> {
        again.go_to(&self.start)?;
        for input in &self.inputs {
            again.tick(input)?;
        }
        again.game.snapshot()
    }
}
