//! The window: drawing, devices, audio and the developer's overlays.

mod atlas;
mod audio;
mod canvas;
mod clock;
mod console;
mod devices;
mod events;
mod fx;
mod help;
mod inspector;
mod launcher;
mod lobby;
mod menu;
mod mixer;
mod netplay;
mod notices;
mod options;
mod overlays;
mod pads;
mod painter;
mod play;
mod rebind;
mod stage;
mod starting;
mod timeline;
mod ui;
mod window;

pub use starting::Plan;

use crate::{
    Fault,
    content::Rect,
    net::{Lobby, Terms},
    packs::Project,
    runtime::{DataFolder, Driver, Settings},
};
use events::{Button, Event, POINTER};
use std::{
    collections::VecDeque,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

/// What the window opens on.
pub enum Opening {
    Launcher,
    Play(Box<Plan>),
    Lobby(Box<dyn Lobby>, Terms, Driver),
}

/// Where the window finds and keeps things.
pub struct Places {
    pub project: Project,
    pub root: PathBuf,
    pub data: DataFolder,
}

/// What all screens share.
struct Shell {
    places: Places,
    settings: Settings,
    ui: ui::Ui,
    audio: audio::Audio,
    devices: devices::Devices,
    notices: notices::Notices,
    /// Since the last frame.
    seconds: f32,
    /// The seconds of work in a frame, without the graphics driver's, averaged over the last few.
    work: f32,
    /// How much longer the button shows.
    menu_button_seconds: f32,
}

enum Next {
    Stay,
    /// On top of this screen, which comes back afterwards.
    Open(Box<dyn Screen>),
    Become(Box<dyn Screen>),
    Leave,
}

trait Screen {
    fn frame(&mut self, shell: &mut Shell) -> Next;

    fn is_for_game(&self, _: &Event) -> bool {
        false
    }

    fn leave(&mut self, _: &mut Shell) {}
}

impl Shell {
    fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        let was_full_screen = self.settings.is_full_screen;
        change(&mut self.settings);
        if was_full_screen != self.settings.is_full_screen {
            window::set_full_screen(!was_full_screen);
        }
        self.places
            .data
            .edit_settings(change)
            .unwrap_or_else(|fault| self.notices.report(&fault));
    }

    /// Takes events up to the first press that is the shell's, since that may change whose the rest are.
    fn take_events(&mut self, backlog: &mut VecDeque<Event>, screen: &dyn Screen) {
        let mut events = Vec::new();
        let (mut pointer, is_playing) = (
            self.ui.pointer,
            screen.is_for_game(&Event::Move(self.ui.pointer)),
        );
        while let Some(mut event) = backlog.pop_front() {
            if let Event::Move(at) = event {
                (pointer, self.menu_button_seconds) = (at, 2.0);
            } else if is_playing
                && event == Event::Down(Button::key(POINTER))
                && self.menu_button().contains(pointer)
            {
                event = Event::Down(Button::key("Escape"));
            }
            let is_press = matches!(event, Event::Down(_) | Event::Repeat(_));
            let is_for_game = screen.is_for_game(&event) && !event.is_reserved();
            self.devices.take(&event, is_for_game);
            match event {
                Event::PadJoined(_) => self.notices.tell("a gamepad has joined"),
                Event::PadLeft(_) => self.notices.tell("a gamepad has left"),
                _ => {}
            }
            let is_typing = matches!(&event, Event::Down(button) if button.name.len() == 1 || button.name.ends_with("Shift"));
            events.extend((!is_for_game || !is_press).then_some(event));
            if is_press && !is_for_game && !is_typing {
                break;
            }
        }
        backlog.retain(|event| !matches!(event, Event::Repeat(_)));
        self.ui.begin(events);
        let is_wanted =
            self.menu_button().contains(pointer) || self.menu_button_seconds > self.seconds;
        self.menu_button_seconds = if is_playing && is_wanted {
            (self.menu_button_seconds - self.seconds).max(0.01)
        } else {
            0.0
        };
    }

    /// For those who have only a pointer, it stands for Escape.
    fn menu_button(&self) -> Rect {
        let side = 1.5 * self.ui.line;
        Rect::new(self.ui.canvas.area.width - side, 0.0, side, side)
    }

    fn finish_frame(&mut self) {
        if self.ui.pressed(&["F8"]) {
            let is_muted = !self.settings.is_muted;
            self.change_settings(|settings| settings.is_muted = is_muted);
            self.notices
                .tell(if is_muted { "sound off" } else { "sound on" });
        }
        if self.ui.pressed(&["F11"]) {
            let is_full_screen = !self.settings.is_full_screen;
            self.change_settings(|settings| settings.is_full_screen = is_full_screen);
        }
        let volume = f32::from(self.settings.volume.min(10)) / 10.0;
        self.audio.set_volume(if self.settings.is_muted {
            0.0
        } else {
            volume * volume
        });
        self.audio
            .take_faults()
            .iter()
            .for_each(|fault| self.notices.report(fault));
        if self.menu_button_seconds > 0.0 {
            let corner = self.menu_button();
            self.ui.button("≡", &mut (corner.x, corner.y), false);
        }
        self.notices.show(&mut self.ui, self.seconds);
        self.ui.canvas.flush();
    }
}

/// Runs the window until its last screen is left. Fails if there is no display.
pub fn open(
    places: Places,
    opening: Opening,
    is_interrupted: &'static AtomicBool,
) -> Result<(), Fault> {
    let mut notices = notices::Notices::default();
    let settings = places
        .data
        .settings()
        .inspect_err(|fault| notices.report(fault))
        .unwrap_or_default();
    window::run("Gridwright", settings.is_full_screen, move || {
        let (ui, audio, devices) = (ui::Ui::new(), audio::Audio::new(), Default::default());
        let mut shell = Shell {
            places,
            settings,
            ui,
            audio,
            devices,
            notices,
            seconds: 0.0,
            work: 0.0,
            menu_button_seconds: 0.0,
        };
        let mut screens: Vec<Box<dyn Screen>> = vec![match opening {
            Opening::Launcher => Box::new(launcher::Launcher::new(&shell)),
            Opening::Play(plan) => starting::begin(&mut shell, *plan),
            Opening::Lobby(lobby, terms, driver) => {
                Box::new(lobby::Meeting::in_lobby(lobby, terms, driver))
            }
        }];
        let (mut pads, mut backlog, mut last) =
            (pads::Pads::new(), VecDeque::new(), Instant::now());
        move |events, is_closing| {
            if is_closing || is_interrupted.load(Ordering::Relaxed) {
                screens
                    .drain(..)
                    .rev()
                    .for_each(|mut screen| screen.leave(&mut shell));
            }
            let Some(mut screen) = screens.pop() else {
                return false;
            };
            shell.seconds = std::mem::replace(&mut last, Instant::now())
                .elapsed()
                .as_secs_f32();
            backlog.extend(events.into_iter().chain(pads.poll()));
            shell.take_events(&mut backlog, &*screen);
            let next = screen.frame(&mut shell);
            if !matches!(next, Next::Stay) {
                shell.audio.set_music(None, false);
            }
            match next {
                Next::Stay => screens.push(screen),
                Next::Open(other) => screens.extend([screen, other]),
                Next::Become(other) => screens.push(other),
                Next::Leave => screen.leave(&mut shell),
            }
            shell.finish_frame();
            shell.work +=
                ((last.elapsed() - shell.ui.canvas.driver_time).as_secs_f32() - shell.work) / 30.0;
            true
        }
    })
}
