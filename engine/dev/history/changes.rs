//! Finding the changes of a value.

use super::{
    field::FieldPath,
    finding::{Finding, Probe},
    tracer::Tracer,
};
use crate::{
    Fault,
    runtime::{Occasion, Retrace},
};
use std::rc::Rc;

/// A table with more entries than this is too slow to compare before every instruction of every
/// tick. It is followed only through the ticks that leave it different.
const MOST_ENTRIES_ALWAYS_FOLLOWED: usize = 16;

/// The probe for the changes of one field.
pub struct ChangeProbe {
    tracer: Rc<Tracer>,
    /// It plays a tick a second time, once that has turned out to change a large table.
    second: Option<Retrace>,
    has_had_value: bool,
}

impl ChangeProbe {
    pub fn new(path: FieldPath) -> Self {
        Self {
            tracer: Tracer::new(path),
            second: None,
            has_had_value: false,
        }
    }
}

impl Probe for ChangeProbe {
    fn begin(&mut self, retrace: &Retrace) -> Result<(), Fault> {
        let game = retrace.has_match().then(|| retrace.game());
        self.tracer.reset(game);
        self.has_had_value |= !self.tracer.is_nil();
        Ok(())
    }

    fn step(&mut self, retrace: &mut Retrace, found: &mut Vec<Finding>) -> Result<(), Fault> {
        let is_large = self.tracer.size() > MOST_ENTRIES_ALWAYS_FOLLOWED;
        if !is_large || retrace.next_occasion() != Occasion::Tick {
            return follow_step(&self.tracer, retrace, found);
        }
        let position = retrace.position() + 1;
        let result = retrace.step(|_| {});
        if result.is_ok() && !self.tracer.differs_in(retrace.game()) {
            return Ok(());
        }
        let second = match &mut self.second {
            Some(second) => second,
            none => none.insert(retrace.another()?),
        };
        second.go_before(position)?;
        follow_step(&self.tracer, second, found).and(result)
    }

    fn explain_nothing(&mut self, retrace: &Retrace) -> Result<(), Fault> {
        if self.has_had_value {
            return Ok(());
        }
        let lookup = &self.tracer.lookup;
        let mut message = format!("{} is nil in every tick that was searched", lookup.path);
        if let Ok(Some(near)) = retrace.game().run_engine(|lua| Ok(lookup.suggestion(lua))) {
            message += &format!("; did you mean {near}?");
        }
        Err(Fault::new(message))
    }
}

fn follow_step(
    tracer: &Rc<Tracer>,
    retrace: &mut Retrace,
    found: &mut Vec<Finding>,
) -> Result<(), Fault> {
    let occasion = retrace.next_occasion();
    let result = retrace.step(|game| tracer.attach(game));
    tracer.detach(retrace.game());
    if retrace.has_match() {
        tracer.look_between_steps(retrace.game());
    }
    for mut change in tracer.take_changes() {
        if let Some(remark) = remark_on(&occasion) {
            change.remark = Some(remark);
            change.lacks_line = false;
        } else if change.lines.is_empty() && occasion == Occasion::Start {
            change.remark = Some("a new match".into());
        } else if change.lines.is_empty() && change.remark.is_none() {
            change.remark = Some("the engine's own work".into());
        }
        found.push(change);
    }
    result
}

/// Says what has happened between two ticks. A match's start needs no remark.
fn remark_on(occasion: &Occasion) -> Option<String> {
    Some(match occasion {
        Occasion::Tick | Occasion::Start => return None,
        Occasion::Beginning => "as the history begins".into(),
        Occasion::Load => "loading a save".into(),
        Occasion::Reload => "a reload".into(),
        Occasion::Console(code) => {
            let lines: Vec<&str> = code.lines().collect();
            format!("the console: {}", lines.join(" "))
        }
        Occasion::Profile => "a change of profile".into(),
        Occasion::SaveSlot(slot) => format!("loading the slot {slot:?}"),
        Occasion::Closing => "closing the window".into(),
    })
}
