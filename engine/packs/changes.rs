//! Saying in a few words what a reload has changed.

use super::Sources;

/// A reload names at most so many changes, and counts the others.
const MOST_NAMED: usize = 3;

impl Sources {
    /// Names the files, mods and values that are not as in earlier sources, in one line.
    pub fn describe_changes(&self, earlier: &Self) -> String {
        let mut changes = self.changes_since(&earlier.fingerprints());
        if changes.is_empty() {
            return "no file reads differently".into();
        }
        if changes.len() > MOST_NAMED {
            let others = changes.split_off(MOST_NAMED).len();
            changes.push(format!("and {others} more"));
        }
        changes.join(", ")
    }
}
