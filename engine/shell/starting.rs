//! Getting a match going, and waiting for a mend if it will not start.

use super::{Next, Screen, Shell, notices::show_fault, play::Play, ui::BACK};
use crate::{
    Fault,
    dev::Reloader,
    packs::Selection,
    runtime::{Driver, Session, Start, fresh_seed},
    script::{Rules, VmOptions},
};

type Farewell = Box<dyn FnOnce(&mut Session)>;

/// What to play in the window.
#[derive(Default)]
pub struct Plan {
    pub selection: Selection,
    pub seed: Option<u64>,
    pub driver: Driver,
    /// A loaded save or a replay, in place of a new match.
    pub session: Option<Session>,
    pub keeps_everything: bool,
    /// Mods that are switched during the match stay so for the launcher.
    pub remembers_mods: bool,
    pub on_leaving: Option<Farewell>,
}

impl Plan {
    pub(super) fn start(&self, shell: &mut Shell, rules: &Rules) -> Start {
        let profile = shell
            .places
            .data
            .profile(rules.sources.game())
            .inspect_err(|fault| shell.notices.report(fault));
        let mut input = self.driver.seating().input(&rules.content.game);
        if self.driver == Driver::People {
            shell.devices.seat_pads(&mut input);
        }
        Start::New {
            seed: self.seed.unwrap_or_else(fresh_seed),
            profile: profile.unwrap_or_default(),
            input,
        }
    }
}

pub(super) fn begin(shell: &mut Shell, mut plan: Plan) -> Box<dyn Screen> {
    let mut reloader = Reloader::new(shell.places.project.clone(), plan.selection.clone());
    let sources = reloader.load();
    let session = plan.session.take().map(Ok).unwrap_or_else(|| {
        let rules = Rules::new(sources?)?;
        let start = plan.start(shell, &rules);
        Session::new(rules, start, VmOptions::default())
    });
    match session {
        Ok(session) => Box::new(Play::new(shell, plan, reloader, session)),
        Err(fault) => {
            let fault = fault.note("the game starts as soon as this is mended");
            shell.notices.record(&fault);
            Box::new(Stalled {
                plan,
                reloader,
                fault,
            })
        }
    }
}

struct Stalled {
    plan: Plan,
    reloader: Reloader,
    fault: Fault,
}

impl Screen for Stalled {
    fn frame(&mut self, shell: &mut Shell) -> Next {
        let window = shell.ui.canvas.area;
        show_fault(&mut shell.ui, &self.fault, window);
        if shell.ui.button(
            "Leave (Esc)",
            &mut (shell.ui.line / 2.0, shell.ui.line / 2.0),
            false,
        ) || shell.ui.pressed(BACK)
        {
            return Next::Leave;
        }
        self.reloader.poll().map_or(Next::Stay, |_| {
            Next::Become(begin(shell, std::mem::take(&mut self.plan)))
        })
    }
}
