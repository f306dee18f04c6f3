//! The workbench, as the playing screen sees it.

use super::{console::Console, hot_reload, inspector::Inspector, stretch};
use crate::{
    content::Rect,
    runtime::Session,
    shell::{
        platform::{CONSOLE_KEY, DeviceEvent, POINTER, Point},
        screens::{Attachment, Playing, Shell, WorkbenchHooks},
    },
};

/// How the workbench joins the window.
pub const HOOKS: WorkbenchHooks = WorkbenchHooks {
    watching: hot_reload::WATCHING,
    attach: || Box::new(Workbench::default()),
};

/// The width of the inspector, in lines.
const INSPECTOR_WIDTH: f32 = 22.0;
/// The console's share of the height.
const CONSOLE_SHARE: f32 = 0.3;

#[derive(Default)]
struct Workbench {
    console: Console,
    inspector: Inspector,
    console_area: Rect,
    inspector_area: Rect,
}

impl Attachment for Workbench {
    fn takes(&self, event: &DeviceEvent) -> bool {
        let is_pointing = matches!(event, DeviceEvent::Move(_)) || event.is_press_of(&[POINTER]);
        self.console.is_open || (self.inspector.is_open && is_pointing)
    }

    fn update(&mut self, shell: &mut Shell, playing: &mut Playing) {
        hot_reload::follow_files(shell, playing);
        let ui = &mut shell.ui;
        if ui.pressed(&[CONSOLE_KEY]) || (self.console.is_open && ui.pressed(&["Escape"])) {
            self.console.is_open = !self.console.is_open;
        }
        if ui.pressed(&["F3"]) {
            self.inspector.is_open = !self.inspector.is_open;
        }
        if shell.ui.pressed(&["F6"]) {
            stretch::change_mark(shell, playing);
        }
        if shell.ui.pressed(&["F7"]) {
            stretch::make_test(shell, playing);
        }
        self.inspector.prepare(&playing.session);
    }

    fn after_tick(&mut self, session: &Session) {
        self.inspector.overlays.listen(session);
    }

    fn make_room(&mut self, room: &mut Rect, line: f32) {
        if self.inspector.is_open {
            self.inspector_area = room.cut_right((INSPECTOR_WIDTH * line).min(room.width / 2.0));
        }
        if self.console.is_open {
            self.console_area = room.cut_bottom(room.height * CONSOLE_SHARE);
        }
    }

    fn show(&mut self, shell: &mut Shell, playing: &mut Playing) {
        if self.console.is_open {
            self.console
                .show(shell, &mut playing.session, self.console_area);
        }
        if self.inspector.is_open {
            self.inspector.show(shell, playing, self.inspector_area);
        }
    }

    fn show_buttons(&mut self, shell: &mut Shell, playing: &mut Playing, at: &mut Point) {
        if shell
            .ui
            .button("Mark F6", at, playing.timeline.mark.is_some())
        {
            stretch::change_mark(shell, playing);
        }
        if shell.ui.button("Make a test F7", at, false) {
            stretch::make_test(shell, playing);
        }
    }
}
