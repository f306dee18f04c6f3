//! The playing screen: a match, with its keys, its timeline and its dialogs.

use super::{
    attachment::Attachment,
    clock::Clock,
    help,
    notices::show_fault,
    pause_menu::{PauseItem, PauseMenu, PlayCommand},
    playing::Playing,
    screen::{Next, Screen},
    shell::Shell,
    stage::Motion,
    timeline::Timeline,
    touch,
};
use crate::{
    Fault,
    content::Rect,
    runtime::Replay,
    shell::{
        gfx::{BACK, Choice, Ui},
        platform::{DeviceEvent, POINTER, window},
    },
};
use std::time::{Duration, Instant};

/// Ticks that are still due after this long are left out, so that the window goes on answering.
const MOST_TICKING_PER_FRAME: Duration = Duration::from_millis(100);

/// How far what stands beside the menu is from its rows, in lines.
const MENU_MARGIN: f32 = 1.5;

const COMMAND_KEYS: [(&str, PlayCommand); 5] = [
    ("F1", PlayCommand::Help),
    ("F2", PlayCommand::Restart),
    ("F4", PlayCommand::Rewind),
    ("F5", PlayCommand::QuickSave),
    ("F9", PlayCommand::QuickLoad),
];
const CLOSE_HELP: &[&str] = &[
    "Escape", "Enter", "Space", "PadA", "PadB", "PadStart", POINTER,
];
const TAKE_OVER: &[&str] = &["Enter", "NumpadEnter", "PadA"];

/// The fault that a match waits on.
struct ShownFailure {
    cause: Fault,
    /// The same, with where its replay is and what the player can do.
    explained: Fault,
}

/// The screen of a match that is played at this window alone.
pub struct PlayScreen {
    playing: Playing,
    attachment: Option<Box<dyn Attachment>>,
    clock: Clock,
    menu: Option<PauseMenu>,
    shows_help: bool,
    has_greeted: bool,
    failure: Option<ShownFailure>,
}

impl PlayScreen {
    /// Returns the screen for a match, with the workbench attached if there is one.
    pub fn new(playing: Playing, attachment: Option<Box<dyn Attachment>>) -> Self {
        Self {
            playing,
            attachment,
            clock: Clock::default(),
            menu: None,
            shows_help: false,
            has_greeted: false,
            failure: None,
        }
    }

    /// Names the keys for the menu and for help, once. Only after a frame's events is it known
    /// whether the player has a touch screen, and so no keys.
    fn greet(&mut self, shell: &mut Shell) {
        if !self.has_greeted && !shell.devices.is_touching {
            let menu_key = help::menu_key(self.playing.session.rules());
            shell.tell("news.keys", &[("key", &menu_key)]);
        }
        self.has_greeted = true;
    }

    fn has_dialog(&self) -> bool {
        self.menu.is_some() || self.shows_help
    }

    fn is_waiting(&self) -> bool {
        self.has_dialog() || self.playing.failure().is_some()
    }

    fn is_stopped(&self) -> bool {
        self.is_waiting() || self.playing.timeline.is_paused
    }

    fn close_dialog_by_key(&mut self, ui: &mut Ui) {
        if self.menu.is_some() && ui.pressed(BACK) {
            self.menu = None;
        } else if self.shows_help && ui.pressed(CLOSE_HELP) {
            self.shows_help = false;
        }
    }

    fn take_keys(&mut self, shell: &mut Shell) {
        if shell.ui.pressed(&["Escape", "F10", "PadStart"]) {
            self.menu = Some(PauseMenu::new(shell, &self.playing));
        }
        let may = shell.permissions(self.playing.session.rules());
        for (key, command) in COMMAND_KEYS {
            if command.is_allowed(may) && shell.ui.pressed(&[key]) {
                self.obey(shell, command);
            }
        }
    }

    fn obey(&mut self, shell: &mut Shell, command: PlayCommand) -> Next {
        self.menu = None;
        let playing = &mut self.playing;
        match command {
            PlayCommand::Resume => {}
            PlayCommand::Restart => playing.restart(shell),
            PlayCommand::QuickSave => playing.quick_save(shell),
            PlayCommand::QuickLoad => playing.quick_load(shell),
            PlayCommand::Rewind => playing.timeline.toggle(&mut playing.session),
            PlayCommand::Help => self.shows_help = !self.shows_help,
            PlayCommand::Leave => return Next::Leave,
        }
        Next::Stay
    }

    fn run_ticks(&mut self, shell: &mut Shell) -> Motion {
        let began = Instant::now();
        let wants_step = std::mem::take(&mut self.playing.timeline.wants_step);
        if wants_step && !self.is_waiting() {
            self.playing.step(shell);
        }
        if self.is_stopped() {
            shell.devices.flush();
            return Motion::Still;
        }
        let pace = self.playing.timeline.pace();
        let usual_rate = self.playing.session.rules().content.game.ticks_per_second;
        for _ in 0..self
            .clock
            .ticks_due(shell.seconds, usual_rate as f32 * pace)
        {
            self.run_tick(shell);
            if self.is_stopped() || began.elapsed() > MOST_TICKING_PER_FRAME {
                break;
            }
        }
        let fraction = self.clock.fraction;
        Motion::Running { pace, fraction }
    }

    fn run_tick(&mut self, shell: &mut Shell) {
        let playing = &mut self.playing;
        let is_recorded = !playing.session.is_at_end();
        playing.step(shell);
        if is_recorded {
            playing.timeline.pause_at_end(&playing.session);
        }
        if let Some(attachment) = &mut self.attachment {
            attachment.after_tick(shell, playing);
        }
    }

    /// Keeps a replay of a failure that is new, and logs it.
    fn note_failure(&mut self, shell: &mut Shell) {
        let Some(cause) = self.playing.failure().cloned() else {
            self.failure = None;
            return;
        };
        if self
            .failure
            .as_ref()
            .is_some_and(|known| known.cause == cause)
        {
            return;
        }
        let replay = Replay::of(&mut self.playing.session);
        let (data, game) = (&shell.places.data, self.playing.game());
        let kept = data.keep_failure(cause.clone(), game, &replay);
        window::offer_replay(&data.failure_replay(&cause, game));
        let explained = kept.note(if shell.has_workbench() {
            "the match waits, and goes on once this is mended; F4 rewinds and F2 restarts"
        } else if shell.permissions(self.playing.session.rules()).rewind {
            "the match waits; F4 rewinds and F2 restarts"
        } else {
            "the match waits; F2 restarts"
        });
        shell.notices.record(&explained);
        self.failure = Some(ShownFailure { cause, explained });
    }

    /// Returns something that differs whenever a panel has moved or edited the match.
    fn moment(&self) -> (u64, usize) {
        let session = &self.playing.session;
        (session.position(), session.landmarks().count())
    }

    fn show_panels(&mut self, shell: &mut Shell, timeline_area: Option<Rect>) {
        // A dialog is drawn after the panels, but has the events before them.
        let mut held_back = Vec::new();
        if self.has_dialog() {
            held_back.append(&mut shell.ui.events);
        }
        let before = self.moment();
        if let Some(attachment) = &mut self.attachment {
            attachment.show(shell, &mut self.playing);
        }
        if let Some(area) = timeline_area {
            self.show_timeline(shell, area);
        }
        if self.moment() != before {
            self.playing.stage.refresh();
        }
        shell.ui.events.append(&mut held_back);
    }

    fn show_timeline(&mut self, shell: &mut Shell, area: Rect) {
        let playing = &mut self.playing;
        let mut at = playing
            .timeline
            .show(&mut shell.ui, &mut playing.session, area);
        if let Some(attachment) = &mut self.attachment {
            attachment.show_buttons(shell, playing, &mut at);
        }
        if shell.ui.button("Take over Enter", &mut at, false) || shell.ui.pressed(TAKE_OVER) {
            playing.take_over(shell);
        } else if shell.ui.pressed(&["PadB"]) {
            playing.timeline.toggle(&mut playing.session);
        }
    }

    fn show_dialog(&mut self, shell: &mut Shell) -> Next {
        if self.shows_help {
            help::show(shell, self.playing.session.rules());
            return Next::Stay;
        }
        let Some(menu) = &mut self.menu else {
            return Next::Stay;
        };
        let Some(Choice { item, change }) = menu.show(shell, &self.playing) else {
            self.show_beside_menu(shell);
            return Next::Stay;
        };
        match item {
            PauseItem::Command(command) => self.obey(shell, command),
            PauseItem::Option(item) => {
                menu.change_option(shell, &mut self.playing, Choice { item, change })
            }
        }
    }

    fn show_beside_menu(&mut self, shell: &mut Shell) {
        let mut window = shell.ui.canvas.area;
        let from_middle = (PauseMenu::WIDTH / 2.0 + MENU_MARGIN) * shell.ui.line;
        let room = window.cut_right((window.width / 2.0 - from_middle).max(0.0));
        if let Some(attachment) = &mut self.attachment
            && attachment.show_menu(shell, &mut self.playing, room)
        {
            self.menu = None;
        }
    }

    /// Draws the fault that stands, if there is one, and keeps the notices clear of it.
    fn show_standing_fault(&self, shell: &mut Shell, mut room: Rect) {
        let failure = self.failure.as_ref().map(|failure| &failure.explained);
        let is_in_panel = self.attachment.as_ref().is_some_and(|it| it.shows_faults());
        if let Some(fault) = self.playing.refusal.as_ref().or(failure)
            && !is_in_panel
        {
            room = show_fault(&mut shell.ui, fault, room);
        }
        shell.notices.room = Some(room);
    }
}

impl Screen for PlayScreen {
    fn is_for_game(&self, event: &DeviceEvent) -> bool {
        let is_taken = self
            .attachment
            .as_ref()
            .is_some_and(|attached| attached.takes(event));
        !(is_taken || self.has_dialog() || self.playing.timeline.is_open)
    }

    fn takes_escape(&self) -> bool {
        self.playing.session.rules().content.game.takes_escape()
    }

    fn frame(&mut self, shell: &mut Shell) -> Next {
        self.greet(shell);
        self.playing.keep_progress(shell);
        self.close_dialog_by_key(&mut shell.ui);
        let has_dialog = self.has_dialog();
        if let Some(attachment) = &mut self.attachment {
            attachment.listen(&mut shell.ui, has_dialog);
            attachment.update(shell, &mut self.playing);
        }
        self.take_keys(shell);
        let motion = self.run_ticks(shell);
        let playing = &mut self.playing;
        playing.carry_out(shell);

        let mut room = shell.ui.canvas.area;
        let mut timeline_area = None;
        if playing.timeline.is_open {
            timeline_area = Some(room.cut_bottom(Timeline::LINES * shell.ui.line));
        }
        if let Some(attachment) = &mut self.attachment {
            attachment.make_room(&mut room, &shell.ui);
        }
        playing
            .stage
            .show(shell, &mut playing.session, room, motion);
        self.note_failure(shell);
        self.show_panels(shell, timeline_area);
        let next = self.show_dialog(shell);
        self.show_standing_fault(shell, room);
        if !self.is_waiting() && timeline_area.is_none() {
            window::show_touch_buttons(|| touch::buttons(shell, self.playing.session.rules()));
        }
        if self.playing.is_closing {
            Next::Leave
        } else {
            next
        }
    }

    fn hide(&mut self, shell: &mut Shell) {
        self.playing.hide(shell);
    }

    fn leave(&mut self, shell: &mut Shell) {
        self.playing.leave(shell);
    }
}
