//! The workbench, as the playing screen sees it.

use super::{
    debugging,
    docks::Docks,
    hot_reload, menu,
    panel::{PanelContext, SharedState},
    panels, stretch,
    toolkit::{Surface, is_modifier},
};
use crate::{
    content::Rect,
    dev::history::PostMortem,
    shell::{
        gfx::Ui,
        platform::{DeviceEvent, Point},
        screens::{Attachment, Playing, Shell, WorkbenchHooks},
    },
};
use std::cell::Cell;

/// How the workbench joins the window.
pub const HOOKS: WorkbenchHooks = WorkbenchHooks {
    watching: hot_reload::WATCHING,
    attach: || Box::new(Workbench::new()),
    examine_start: |rules, start, fault| {
        PostMortem::of_start(rules, start, fault).examine_quickly()
    },
    open_in_editor: debugging::open_place,
};

struct Workbench {
    docks: Docks,
    shared: SharedState,
    /// It is made when a panel first opens.
    surface: Option<Surface>,
    /// Whether a panel was open in the last frame.
    is_showing: bool,
    /// Where the events that were last asked about left it, since a press does not say where it is.
    pointer: Cell<Point>,
}

fn is_of_mouse(event: &DeviceEvent) -> bool {
    match event {
        DeviceEvent::Down(button) => button.name.starts_with("Mouse"),
        DeviceEvent::Move(_) | DeviceEvent::Wheel(_) => true,
        _ => false,
    }
}

impl Workbench {
    fn new() -> Self {
        Self {
            docks: Docks::new(panels::all()),
            shared: SharedState::default(),
            surface: None,
            is_showing: false,
            pointer: Cell::new((-1.0, -1.0)),
        }
    }

    fn has_pointer(&self, surface: &Surface) -> bool {
        let pointer = self.pointer.get();
        let uses_board = self.docks.open_panels().any(|it| it.panel.uses_board());
        self.docks.panel_at(pointer).is_some()
            || surface.holds_pointer(pointer)
            || (uses_board && self.docks.board.contains(pointer))
    }

    fn has_keys(&self, surface: &Surface) -> bool {
        let pointed_at = self.docks.panel_at(self.pointer.get());
        surface.is_typing() || pointed_at.is_some_and(|panel| panel.takes_keys())
    }

    fn wants(&self, surface: &Surface, event: &DeviceEvent) -> bool {
        let is_busy = surface.is_typing() || surface.has_popup();
        match event {
            DeviceEvent::Move(_) | DeviceEvent::Wheel(_) => self.has_pointer(surface),
            // A click on the game ends typing, or closes a list.
            DeviceEvent::Down(_) if is_of_mouse(event) => {
                self.has_pointer(surface)
                    || (is_busy && self.docks.board.contains(self.pointer.get()))
            }
            DeviceEvent::Down(_) if event.is_press_of(&["Escape"]) => is_busy,
            DeviceEvent::Down(button) | DeviceEvent::Repeat(button) => {
                let is_for_click =
                    is_modifier(button) && self.docks.panel_at(self.pointer.get()).is_some();
                button.pad.is_none()
                    && !event.is_reserved()
                    && (self.has_keys(surface) || is_for_click)
            }
            DeviceEvent::Typed(_) => self.has_keys(surface),
            _ => false,
        }
    }

    /// Gives the widgets their events, and leaves the screen the presses that are not theirs.
    fn hand_over_events(&mut self, ui: &mut Ui) {
        for event in std::mem::take(&mut ui.events) {
            let is_taken = self.takes(&event);
            let is_press = matches!(event, DeviceEvent::Down(_) | DeviceEvent::Repeat(_));
            if let Some(surface) = &mut self.surface
                && (is_taken || !is_press || is_of_mouse(&event))
            {
                surface.hear(&event);
            }
            if !(is_taken && is_press) {
                ui.events.push(event);
            }
        }
    }
}

impl Attachment for Workbench {
    fn takes(&self, event: &DeviceEvent) -> bool {
        if let DeviceEvent::Move(at) = event {
            self.pointer.set(*at);
        }
        let surface = self.surface.as_ref().filter(|_| self.is_showing);
        surface.is_some_and(|surface| self.wants(surface, event))
    }

    fn listen(&mut self, ui: &mut Ui, has_dialog: bool) {
        match &mut self.surface {
            Some(surface) if self.is_showing && has_dialog => surface.let_go(),
            Some(_) if self.is_showing => self.hand_over_events(ui),
            _ => {}
        }
    }

    fn update(&mut self, shell: &mut Shell, playing: &mut Playing) {
        hot_reload::follow_files(shell, playing);
        if shell.ui.pressed(&["F6"]) {
            stretch::change_mark(shell, playing);
        }
        if shell.ui.pressed(&["F7"]) {
            stretch::make_test(shell, playing);
        }
        let mut context = PanelContext {
            shell,
            playing,
            shared: &mut self.shared,
        };
        for index in 0..self.docks.panels.len() {
            if let Some(key) = self.docks.panels[index].info.key
                && context.shell.ui.pressed(&[key])
            {
                self.docks.toggle(index, &mut context);
            }
        }
        self.docks.answer_requests(&mut context);
        for docked in &mut self.docks.panels {
            docked.panel.update(&mut context, docked.is_open);
        }
    }

    fn after_tick(&mut self, shell: &mut Shell, playing: &mut Playing) {
        let mut context = PanelContext {
            shell,
            playing,
            shared: &mut self.shared,
        };
        for docked in &mut self.docks.panels {
            docked.panel.after_tick(&mut context);
        }
    }

    fn make_room(&mut self, room: &mut Rect, ui: &Ui) {
        let was_showing = self.is_showing;
        self.is_showing = self.docks.open_panels().next().is_some();
        if self.is_showing {
            let surface = self.surface.get_or_insert_with(|| Surface::new(ui));
            if !was_showing {
                surface.hear(&DeviceEvent::Move(ui.pointer));
            }
            self.docks.make_room(room, surface.scale());
        } else if was_showing && let Some(surface) = &mut self.surface {
            surface.rest();
        }
    }

    fn show(&mut self, shell: &mut Shell, playing: &mut Playing) {
        let Some(surface) = self.surface.as_mut().filter(|_| self.is_showing) else {
            return;
        };
        let window = shell.ui.canvas.area;
        let mut context = PanelContext {
            shell,
            playing,
            shared: &mut self.shared,
        };
        let output = surface.run((window.width, window.height), |ui| {
            self.docks.show(ui, &mut context);
        });
        surface.finish(&mut shell.ui, output);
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

    fn show_menu(&mut self, shell: &mut Shell, playing: &mut Playing, room: Rect) -> bool {
        let Some(index) = menu::show(&mut shell.ui, &self.docks.panels, room) else {
            return false;
        };
        let mut context = PanelContext {
            shell,
            playing,
            shared: &mut self.shared,
        };
        self.docks.toggle(index, &mut context);
        true
    }

    fn shows_faults(&self) -> bool {
        self.docks.open_panels().any(|it| it.panel.shows_faults())
    }
}
