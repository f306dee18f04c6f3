//! Work on another thread, or on the spot in a web page, which has none.

use std::thread::{self, JoinHandle};

pub enum Background<T> {
    Running(JoinHandle<T>),
    Done(T),
}

impl<T: Send + 'static> Background<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        if cfg!(target_os = "emscripten") {
            Self::Done(work())
        } else {
            Self::Running(thread::spawn(work))
        }
    }

    pub fn is_finished(&self) -> bool {
        match self {
            Self::Running(thread) => thread.is_finished(),
            Self::Done(_) => true,
        }
    }

    /// Waits for the result. There is none if the work has panicked.
    pub fn join(self) -> Option<T> {
        match self {
            Self::Running(thread) => thread.join().ok(),
            Self::Done(result) => Some(result),
        }
    }
}
