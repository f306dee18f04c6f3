//! Getting a match going, and waiting for a mend if it will not start.

use super::{
    extensions::Extensions,
    notices::show_fault,
    plan::Plan,
    play::PlayScreen,
    playing::{Playing, new_start},
    screen::{Next, Screen},
    shell::Shell,
    watching::GameFiles,
};
use crate::{
    Fault,
    packs::Sources,
    runtime::Session,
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

fn new_session(shell: &mut Shell, plan: &Plan, sources: Sources) -> Result<Session, Fault> {
    let rules = Rules::new(sources)?;
    let start = new_start(shell, plan, &rules);
    Session::new(rules, start, VmOptions::default())
}

/// Returns the screen that plays a plan, or one that shows why it cannot.
pub fn begin(shell: &mut Shell, mut plan: Plan, extensions: Extensions) -> Box<dyn Screen> {
    let mut files = shell.watch_game(&plan.selection);
    let sources = files.read(&plan.selection);
    let session = match plan.session.take() {
        Some(session) => Ok(session),
        None => sources.and_then(|sources| new_session(shell, &plan, sources)),
    };
    match session {
        Ok(session) => {
            let playing = Playing::new(shell, plan, files, session);
            let attachment = extensions.workbench.map(|hooks| (hooks.attach)());
            Box::new(PlayScreen::new(playing, attachment))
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
        if self.files.read_if_changed(&mut shell.notices).is_some() {
            let plan = std::mem::take(&mut self.plan);
            return Next::Become(begin(shell, plan, self.extensions));
        }
        Next::Stay
    }
}
