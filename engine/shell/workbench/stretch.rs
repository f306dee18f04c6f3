//! Marking a stretch of play, and turning it into a test.

use crate::{
    dev::write_test,
    runtime::Session,
    shell::screens::{Playing, Shell},
};
use std::ops::Range;

/// How far back a mark reaches that is made in the present.
const MARK_SECONDS: u64 = 5;
/// How far back a test reaches if nothing is marked.
const TEST_SECONDS: u64 = 10;

fn ticks_per_second(session: &Session) -> u64 {
    session.rules().content.game.ticks_per_second.into()
}

/// Returns the positions of the last so many seconds, as far as the history has them.
fn last_seconds(session: &Session, seconds: u64) -> Range<u64> {
    let here = session.position();
    let start = here.saturating_sub(seconds * ticks_per_second(session));
    start.max(*session.span().start())..here
}

/// Marks from here to the present, or in the present the last few seconds. If there is a mark
/// already, it ends here if that is within it, and is otherwise removed.
pub fn change_mark(shell: &mut Shell, playing: &mut Playing) {
    let session = &playing.session;
    let timeline = &mut playing.timeline;
    let here = session.position();
    let present = *session.span().end();
    timeline.mark = match &timeline.mark {
        Some(mark) if mark.start < here && here < mark.end => Some(mark.start..here),
        Some(_) => None,
        None if here < present => Some(here..present),
        None => Some(last_seconds(session, MARK_SECONDS)),
    };
    timeline.is_open = true;
    timeline.is_paused = true;
    let Some(mark) = &timeline.mark else {
        shell.notices.tell("the mark is gone");
        return;
    };
    let seconds = (mark.end - mark.start) as f32 / ticks_per_second(session) as f32;
    let news = format!("marked {seconds:.1} s; each save of a file plays them again");
    shell.notices.tell(news);
}

/// Writes a test of the marked stretch, or else of the last few seconds.
pub fn make_test(shell: &mut Shell, playing: &mut Playing) {
    let stretch = match &playing.timeline.mark {
        Some(mark) => mark.clone(),
        None => last_seconds(&playing.session, TEST_SECONDS),
    };
    shell.notices.forget();
    let root = &shell.places.root;
    match write_test(&mut playing.session, stretch, root, None) {
        Ok(path) => {
            let shown = path.strip_prefix(root).unwrap_or(&path);
            shell.notices.tell(format!("wrote {}", shown.display()));
        }
        Err(fault) => shell.notices.report(&fault),
    }
}
