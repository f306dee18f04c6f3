//! Work that should not hold a frame up. A system with no threads can do it on the spot.

/// Runs a job on another thread. Jobs begin in the order in which they were given.
pub fn spawn(job: impl FnOnce() + Send + 'static) {
    rayon::spawn_fifo(job);
}
