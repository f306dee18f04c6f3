//! Where a run's time has gone, so that passing the limit can be blamed on the right call.
//!
//! Nothing is timed. The alarm counts time in beats, and whatever is running at a beat is given it.
//! A run that is over before the next beat pays nothing.

use super::location::Location;
use std::time::Duration;

/// Something that takes time.
#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// The code of a script's function, given by where that is defined.
    Function(Location),
    /// A script's call of a function that is not a script's.
    Call { name: String, location: Location },
    /// Work of the host's that no script has called for, by the name that the host gives it.
    Host(&'static str),
}

/// The time that one kind of work has taken.
#[derive(Clone, Debug)]
pub struct TimeSpent {
    pub work: Work,
    pub total: Duration,
    /// The most that it has taken without a break.
    pub longest: Duration,
}

#[derive(Default)]
pub(super) struct Timesheet(Vec<TimeSpent>);

impl Timesheet {
    pub fn add(&mut self, work: Work, time: Duration) {
        if let Some(known) = self.0.iter_mut().find(|known| known.work == work) {
            known.total += time;
            known.longest = known.longest.max(time);
        } else {
            self.0.push(TimeSpent {
                work,
                total: time,
                longest: time,
            });
        }
    }

    pub fn slowest(&self) -> Option<TimeSpent> {
        self.0.iter().max_by_key(|spent| spent.total).cloned()
    }
}
