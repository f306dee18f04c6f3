//! Saving the last seconds of a match as a GIF, while the match goes on.

use super::{notices::Notices, words::Words};
use crate::{
    Fault,
    graphics::{PictureStyle, save_gif},
    runtime::{DataFolder, OnDifference, Replay, Session},
    view::Viewer,
};
use std::{
    path::PathBuf,
    thread::{self, JoinHandle},
};

/// The key that makes a GIF.
pub const GIF_KEY: &str = "F12";
/// A web page has no thread to make one on, and the browser keeps that key for itself.
pub const CAN_MAKE_GIFS: bool = !cfg!(target_os = "emscripten");

const SECONDS: u64 = 10;
/// A screen whose sides are no longer than this is doubled, since viewers would blur it.
const SMALL_SIDE: f32 = 480.0;

/// Makes one GIF at a time, on another thread, by playing the match's history again.
#[derive(Default)]
pub struct GifMaker {
    /// It gives the path that it has written.
    job: Option<JoinHandle<Result<PathBuf, Fault>>>,
}

impl GifMaker {
    /// Begins a GIF that ends at a session's present moment, unless one is being made.
    pub fn begin(
        &mut self,
        session: &mut Session,
        screen: (f32, f32),
        viewer: Viewer,
        data: &DataFolder,
    ) {
        if self.job.is_some() {
            return;
        }
        let scale = if screen.0.max(screen.1) <= SMALL_SIDE {
            2
        } else {
            1
        };
        let style = PictureStyle { scale, viewer };
        let path = data.new_gif(session.rules().sources.game());
        let end = session.position();
        let replay = Replay::of(session);
        self.job = Some(thread::spawn(move || {
            let mut session = replay.open_with(OnDifference::GoOn)?;
            // The window is already showing any failure that cuts the GIF short.
            save_gif(&mut session, end, SECONDS, &style, &path)?;
            Ok(path)
        }));
    }

    /// Tells the player of the GIF, if it has been finished.
    pub fn update(&mut self, notices: &mut Notices, words: &Words) {
        if self.job.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish(notices, words);
        }
    }

    /// Waits for the GIF that is being made, if there is one, and tells the player of it.
    pub fn finish(&mut self, notices: &mut Notices, words: &Words) {
        let Some(job) = self.job.take() else {
            return;
        };
        let panicked = |_| Err(Fault::new("a fault in the engine has stopped it"));
        match job.join().unwrap_or_else(panicked) {
            Ok(path) => {
                notices.tell(words.say_with("news.gif_saved", &[("file", &path.display())]))
            }
            Err(fault) => notices.report(&fault.note("no GIF was saved")),
        }
    }
}
