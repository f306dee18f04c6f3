//! Measuring time and memory.

use std::process::Command;
use std::time::Instant;

/// Tells this program to run one part of a workload.
pub const PART_FLAG: &str = "--part";

/// Returns how many seconds some work takes, with the dropping of its result.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed().as_secs_f64()
}

/// Takes so many samples, and returns them in ascending order.
pub fn sorted_samples(count: usize, sample: impl FnMut() -> f64) -> Vec<f64> {
    let mut samples: Vec<f64> = std::iter::repeat_with(sample).take(count).collect();
    samples.sort_by(f64::total_cmp);
    samples
}

/// Takes so many samples, and returns the middle one.
pub fn median(count: usize, sample: impl FnMut() -> f64) -> f64 {
    sorted_samples(count, sample)[count / 2]
}

/// Describes the median and the range of sorted samples, each multiplied by a factor.
pub fn describe_range(samples: &[f64], factor: f64) -> String {
    let [least, median, most] = [0, samples.len() / 2, samples.len() - 1].map(|at| samples[at]);
    format!(
        "{:.2} ({:.2} to {:.2})",
        median * factor,
        least * factor,
        most * factor
    )
}

/// Returns this process's resident megabytes, or NaN on any system but Linux.
pub fn megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let Some(line) = status.lines().find_map(|line| line.strip_prefix("VmRSS:")) else {
        return f64::NAN;
    };
    let kibibytes: f64 = line.trim_end_matches("kB").trim().parse().unwrap();
    kibibytes * 1024.0 / 1e6
}

/// Returns the megabytes that the allocator has handed out. The resident ones also count what has
/// been freed, but that it keeps for later. It is NaN unless the C library is GNU's.
pub fn megabytes_in_use() -> f64 {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: it only reads the allocator's counters.
        let counters = unsafe { libc::mallinfo2() };
        (counters.uordblks + counters.hblkhd) as f64 / 1e6
    }
    #[cfg(not(all(target_os = "linux", target_env = "gnu")))]
    f64::NAN
}

/// Runs part of a workload in a process of its own, so that no other's memory counts.
pub fn run_apart(part: &str) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let status = command.args([PART_FLAG, part]).status().unwrap();
    assert!(status.success(), "{part} has failed");
}
