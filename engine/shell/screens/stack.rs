//! The window's frame: handing events to the top screen, and the keys that work on every screen.

use super::{
    menu_button::MenuButton,
    options::LOUDEST,
    screen::{Next, Screen},
    shell::Shell,
};
use crate::{
    content::Rect,
    graphics::DrawList,
    shell::gfx::theme::NIGHT,
    shell::platform::{Application, Button, DeviceEvent, POINTER, Point},
};
use std::{
    collections::VecDeque,
    sync::atomic::{AtomicBool, Ordering},
    time::Instant,
};

/// About so many frames go into the average of a frame's work.
const FRAMES_AVERAGED: f32 = 30.0;

/// The screens that are open. Only the last is shown.
pub struct ScreenStack {
    shell: Shell,
    screens: Vec<Box<dyn Screen>>,
    /// Events that wait for a later frame.
    backlog: VecDeque<DeviceEvent>,
    last_frame: Instant,
    menu_button: MenuButton,
    is_interrupted: &'static AtomicBool,
}

/// Returns whether a press is likely to be part of typing, which never changes the screen.
fn is_typing(event: &DeviceEvent) -> bool {
    let DeviceEvent::Down(button) = event else {
        return false;
    };
    button.name.len() == 1 || button.name.ends_with("Shift")
}

impl ScreenStack {
    /// Returns a stack of one screen, which closes once `is_interrupted` is set.
    pub fn new(shell: Shell, screen: Box<dyn Screen>, is_interrupted: &'static AtomicBool) -> Self {
        Self {
            shell,
            screens: vec![screen],
            backlog: VecDeque::new(),
            last_frame: Instant::now(),
            menu_button: MenuButton::default(),
            is_interrupted,
        }
    }

    /// Gives the game its events, and returns those for the widgets. It stops after the first
    /// press that is not the game's, since that may change whose the rest are.
    fn take_events(&mut self, screen: &dyn Screen, is_playing: bool) -> Vec<DeviceEvent> {
        let mut for_widgets = Vec::new();
        let mut pointer: Point = self.shell.ui.pointer;
        while let Some(mut event) = self.backlog.pop_front() {
            let is_click = event.is_press_of(&[POINTER]) && screen.is_for_game(&event);
            if is_playing && is_click && self.menu_button.contains(pointer) {
                event = DeviceEvent::Down(Button::key("PadStart"));
            }
            match event {
                DeviceEvent::Move(at) => {
                    pointer = at;
                    self.menu_button.wake();
                }
                DeviceEvent::PadJoined(_) => self.shell.tell("news.pad_joined", &[]),
                DeviceEvent::PadLeft(_) => self.shell.tell("news.pad_left", &[]),
                _ => {}
            }
            let opens_menu = event.is_press_of(&["Escape"]) && !screen.takes_escape();
            let is_for_game = screen.is_for_game(&event) && !event.is_reserved() && !opens_menu;
            self.shell.devices.take(&event, is_for_game);
            let is_press = matches!(event, DeviceEvent::Down(_) | DeviceEvent::Repeat(_));
            if is_press && is_for_game {
                continue;
            }
            let may_change_screen = is_press && !is_typing(&event);
            for_widgets.push(event);
            if may_change_screen {
                break;
            }
        }
        // Repeats that piled up in slow frames would go on after the key was let go.
        self.backlog
            .retain(|event| !matches!(event, DeviceEvent::Repeat(_)));
        for_widgets
    }

    fn follow(&mut self, mut screen: Box<dyn Screen>, next: Next) {
        if !matches!(next, Next::Stay) {
            self.shell.audio.stop_music();
        }
        match next {
            Next::Stay => self.screens.push(screen),
            Next::Open(other) => self.screens.extend([screen, other]),
            Next::Become(other) => self.screens.push(other),
            Next::Leave => screen.leave(&mut self.shell),
        }
    }

    fn take_window_keys(&mut self) {
        let shell = &mut self.shell;
        if shell.ui.pressed(&["F8"]) {
            let is_muted = !shell.settings.is_muted;
            shell.change_settings(|settings| settings.is_muted = is_muted);
            shell.tell(
                if is_muted {
                    "news.sound_off"
                } else {
                    "news.sound_on"
                },
                &[],
            );
        }
        if shell.ui.pressed(&["F11"]) {
            shell.toggle_full_screen();
        }
    }

    fn update_audio(&mut self) {
        let shell = &mut self.shell;
        // Squared, so that the steps sound even.
        let gain = |steps: u8| (f32::from(steps.min(LOUDEST)) / f32::from(LOUDEST)).powi(2);
        let settings = &shell.settings;
        let overall = if settings.is_muted {
            0.0
        } else {
            gain(settings.volume)
        };
        let music = overall * gain(settings.music_volume);
        let effects = overall * gain(settings.effects_volume);
        shell.audio.set_volumes(music, effects);
        for fault in shell.audio.take_faults() {
            shell.notices.report(&fault);
        }
    }

    fn show_overlays(&mut self, is_playing: bool) {
        let shell = &mut self.shell;
        self.menu_button.show(shell, is_playing);
        shell.gifs.update(&mut shell.notices, &shell.words);
        shell.notices.show(&mut shell.ui, shell.seconds);
    }
}

impl Application for ScreenStack {
    fn frame(&mut self, events: Vec<DeviceEvent>, area: Rect) -> Option<DrawList> {
        if self.is_interrupted.load(Ordering::Relaxed) {
            return None;
        }
        let mut screen = self.screens.pop()?;
        let began = Instant::now();
        self.shell.seconds = (began - self.last_frame).as_secs_f32();
        self.last_frame = began;

        self.backlog.extend(events);
        let is_playing = screen.is_for_game(&DeviceEvent::Move(self.shell.ui.pointer));
        let for_widgets = self.take_events(&*screen, is_playing);
        self.shell.ui.begin(for_widgets, area);

        let next = screen.frame(&mut self.shell);
        self.follow(screen, next);
        self.take_window_keys();
        self.update_audio();
        self.show_overlays(is_playing);

        let work = began.elapsed().as_secs_f32();
        self.shell.work_seconds += (work - self.shell.work_seconds) / FRAMES_AVERAGED;
        Some(self.shell.ui.canvas.finish(NIGHT))
    }

    fn hide(&mut self) {
        for screen in &mut self.screens {
            screen.hide(&mut self.shell);
        }
    }

    fn close(&mut self, is_display_lost: bool) {
        self.shell.is_display_lost = is_display_lost;
        while let Some(mut screen) = self.screens.pop() {
            screen.leave(&mut self.shell);
        }
        let shell = &mut self.shell;
        shell.gifs.finish(&mut shell.notices, &shell.words);
    }
}
