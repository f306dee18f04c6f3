//! Printing which lines of the rules have not run.

use crate::output;
use gridwright::internal::{CoverageReport, ScriptCoverage};
use std::ops::RangeInclusive;

/// Prints a line for each script that tests ran only in part, and then the total.
pub fn print_coverage(report: &CoverageReport) {
    let mut lines = Vec::new();
    for script in &report.scripts {
        if let Some(unrun) = describe_unrun_lines(script) {
            let share = percentage(script.lines_run(), script.lines.len());
            lines.push(format!("  {share:>3}% {}: {unrun}", script.path));
        }
    }
    if !lines.is_empty() {
        output::print(format!("lines that no test ran:\n{}", lines.join("\n")));
    }
    let (run, all) = (report.lines_run(), report.lines());
    let share = percentage(run, all);
    output::print(format!("coverage: {run} of {all} lines ({share}%)"));
}

/// It rounds down, so that 100 means every line.
fn percentage(part: usize, whole: usize) -> usize {
    (100 * part).checked_div(whole).unwrap_or(100)
}

/// Lists the lines of a script that have not run, unless there are none.
pub fn describe_unrun_lines(script: &ScriptCoverage) -> Option<String> {
    if !script.is_loaded {
        return Some("never loaded".into());
    }
    let ranges: Vec<String> = script.unrun_ranges().iter().map(describe_range).collect();
    (!ranges.is_empty()).then(|| ranges.join(", "))
}

fn describe_range(lines: &RangeInclusive<usize>) -> String {
    if lines.start() == lines.end() {
        lines.start().to_string()
    } else {
        format!("{}-{}", lines.start(), lines.end())
    }
}
