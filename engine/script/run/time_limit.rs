//! What to say when scripts pass their limit on time.

use crate::luau::{TimeSpent, Work};
use std::time::Duration;

/// A call that runs for this long is slow in itself, and not just made very often.
const SLOW_CALL: Duration = Duration::from_millis(200);

/// The work that was running last may have taken next to nothing, so this names the slowest.
pub fn message(limit: Duration, slowest: Option<TimeSpent>) -> String {
    let seconds = limit.as_secs_f32();
    let mut message = format!("the script was stopped at its limit of {seconds} s");
    if let Some(spent) = &slowest {
        let work = match &spent.work {
            Work::Function(location) => format!("the function at {location}"),
            Work::Call { name, location } => format!("{name}, called at {location},"),
            Work::Host(name) => (*name).to_owned(),
        };
        message += &format!("; {work} took {:.1} s", spent.total.as_secs_f32());
    }
    if slowest.is_none_or(|spent| may_be_a_loop(&spent)) {
        message += "; is this an endless loop?";
    }
    message
}

fn may_be_a_loop(spent: &TimeSpent) -> bool {
    matches!(spent.work, Work::Function(_)) || spent.longest < SLOW_CALL
}
