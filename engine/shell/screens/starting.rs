//! Getting a match going, and waiting for a mend if it will not start.

use super::{
    extensions::Extensions,
    notices::show_fault,
    plan::Plan,
    play::PlayScreen,
    playing::{Playing, new_start},
    progress::ProgressKeeper,
    screen::{Next, Screen},
    shell::Shell,
    timeline::Timeline,
    watching::GameFiles,
};
use crate::{
    Fault,
    packs::Sources,
    runtime::{Driver, Session},
    script::{Rules, VmOptions},
    shell::gfx::BACK,
};

/// The screen of a game that will not start.
struct StalledScreen {
    plan: Plan,
    extensions: Extensions,
    files: Box<dyn GameFiles>,
    fault: Fault,
}

fn new_session(
    shell: &mut Shell,
    plan: &Plan,
    sources: Sources,
    extensions: Extensions,
) -> Result<Session, Fault> {
    let rules = Rules::new(sources)?;
    let start = new_start(shell, plan, &rules);
    match (
        Session::new(rules.clone(), start.clone(), VmOptions::default()),
        extensions.workbench,
    ) {
        (Err(fault), Some(hooks)) => Err((hooks.examine_start)(rules, start, fault)),
        (result, _) => result,
    }
}

/// Returns the playing screen for a match, with the workbench if this build has it.
pub fn screen_for(playing: Playing, extensions: Extensions) -> Box<dyn Screen> {
    let attachment = extensions.workbench.map(|hooks| (hooks.attach)());
    Box::new(PlayScreen::new(playing, attachment))
}

/// Returns the screen that plays a plan, or one that shows why it cannot.
pub fn start(shell: &mut Shell, mut plan: Plan, extensions: Extensions) -> Box<dyn Screen> {
    let mut files = shell.watch_game(&plan.selection);
    let sources = files.read(&plan.selection);
    let session = match plan.session.take() {
        Some(session) => Ok(session),
        None => sources.and_then(|sources| new_session(shell, &plan, sources, extensions)),
    };
    match session {
        Ok(session) => {
            let is_replay = !session.is_at_end();
            let mut keeper = None;
            if plan.driver == Driver::People && !is_replay {
                keeper = Some(ProgressKeeper::new(shell));
            }
            let mut playing = Playing::new(shell, plan, files, session, keeper);
            if is_replay {
                playing.timeline = Timeline::running();
            }
            screen_for(playing, extensions)
        }
        Err(mut fault) => {
            if shell.has_workbench() {
                fault = fault.note("the game starts as soon as this is mended");
            }
            shell.notices.record(&fault);
            Box::new(StalledScreen {
                plan,
                extensions,
                files,

                fault,
            })
        }
    }
}

impl Screen for StalledScreen {
    fn frame(&mut self, shell: &mut Shell) -> Next {
        let ui = &mut shell.ui;
        show_fault(ui, &self.fault, ui.canvas.area);
        let mut corner = (ui.line / 2.0, ui.line / 2.0);
        if ui.button("Leave (Esc)", &mut corner, false) || ui.pressed(BACK) {
            return Next::Leave;
        }
        if let Some(hooks) = self.extensions.workbench
            && self.fault.file().is_some()
            && (ui.button("Open in editor (Enter)", &mut corner, false) || ui.pressed(&["Enter"]))
        {
            (hooks.open_in_editor)(shell, &self.fault);
        }
        if self.files.read_if_changed(&mut shell.notices).is_some() {
            let plan = std::mem::take(&mut self.plan);
            shell.notices.forget();
            return Next::Become(start(shell, plan, self.extensions));
        }
        Next::Stay
    }
}
