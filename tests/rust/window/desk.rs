//! A display of its own with the window on it, and a small game to play there.

use crate::support::{Output, Running, has_tools};
use std::{path::PathBuf, process::Command, time::Duration};

/// A board of 16 × 10 cells, which fills 1024 × 640 pixels in the middle of the window.
pub const SCRIPT: &str = "\
on('start', function() world.reset(16, 10) world.spawn('hero', 0, 0) state.score = 0 end)
on('tick', 'hero', function(hero)
    local pointer = input.pointer()
    if input.pressed('right') then hero:step('right') end
    if input.pressed('fire') then state.score = state.score + 1 \
        print('score', state.score, 'x', hero.x, 'tick', world.tick()) end
    if input.released('fire') then print('let go') end
    if pointer and pointer.pressed then \
        print('click', pointer.cell_x, pointer.cell_y) profile.set('clicked', true) end
    if world.tick() % 20 == 0 then print('alive') end
end)";

pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
const ERROR_RED: [u8; 3] = [0xff, 0x6f, 0x6f];

/// The X11 key code of the key left of 1.
pub const CONSOLE_KEY: &str = "49";

const WIDGET_LIST: &str = "widgets.json";

const WIDTH: usize = 1152;
const HEIGHT: usize = 720;

/// What a display shows at one moment.
pub struct Screenshot(Vec<u8>);

/// A program with its window on a display.
pub struct Desk {
    pub game: Running,
    pub server: Running,
    display: String,
    frame_buffer: tempfile::TempDir,
}

impl Screenshot {
    /// Returns a pixel's red, green and blue.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let header = self.0.len() - WIDTH * HEIGHT * 4;
        let start = header + (y * WIDTH + x) * 4;
        [self.0[start + 2], self.0[start + 1], self.0[start]]
    }
}

impl Desk {
    /// Runs a command on a new display, waits for its first words if there are any, and gives its
    /// window the focus. It returns `None` on a machine that lacks the tools.
    pub fn open(mut command: Command, first_words: &str) -> Option<Self> {
        if !has_tools(&["Xvfb", "xdotool", "setxkbmap"]) {
            return None;
        }
        let frame_buffer = tempfile::tempdir().unwrap();
        let screen = format!("-screen 0 {WIDTH}x{HEIGHT}x24");
        let options = format!("-displayfd 1 -nolisten tcp -noreset {screen} -fbdir");
        let mut xvfb = Command::new("Xvfb");
        let mut server = Running::new(xvfb.args(options.split(' ')).arg(frame_buffer.path()));
        let display = loop {
            if let Ok(number) = server.wait_for("").parse::<u32>() {
                break format!(":{number}");
            }
        };
        command
            .env("DISPLAY", &display)
            .env("GRIDWRIGHT_MAX_FPS", "30")
            .env("GRIDWRIGHT_WIDGETS", frame_buffer.path().join(WIDGET_LIST));
        let mut desk = Self {
            game: Running::new(&mut command),
            server,
            display,
            frame_buffer,
        };
        if !first_words.is_empty() {
            desk.game.wait_for(first_words);
        }
        desk.focus();
        desk.xdotool("mousemove 3 700");
        Some(desk)
    }

    /// Runs a program on this display, which must succeed.
    #[track_caller]
    pub fn run<'a>(&self, program: &str, arguments: impl IntoIterator<Item = &'a str>) {
        let mut command = Command::new(program);
        let output = Output::of(command.args(arguments).env("DISPLAY", &self.display));
        assert_eq!(output.status, 0, "{command:?}: {}", output.err);
    }

    #[track_caller]
    pub fn xdotool(&self, words: &str) {
        self.run("xdotool", words.split(' '));
    }

    pub fn focus(&self) {
        self.xdotool("search --sync --onlyvisible --name Gridwright windowfocus --sync");
    }

    pub fn type_text(&self, text: &str) {
        self.run("xdotool", ["type", text]);
    }

    /// Presses keys, and returns what follows the words that they bring.
    #[track_caller]
    pub fn press(&mut self, keys: &str, words: &str) -> String {
        self.xdotool(&format!("key {keys}"));
        self.game.wait_for(words)
    }

    /// Returns the value of a Lua expression, by way of the console.
    #[track_caller]
    pub fn ask(&mut self, lua: &str) -> String {
        self.xdotool(&format!("key {CONSOLE_KEY}"));
        self.type_text(&format!("print('answer:', {lua})"));
        self.press(&format!("Return {CONSOLE_KEY}"), "answer:\t")
    }

    /// Returns the file in which the window lists the workbench's widgets.
    pub fn widget_list(&self) -> PathBuf {
        self.frame_buffer.path().join(WIDGET_LIST)
    }

    pub fn screenshot(&self) -> Screenshot {
        Screenshot(std::fs::read(self.frame_buffer.path().join("Xvfb_screen0")).unwrap())
    }

    /// Waits until something holds. The limit is only there to end a test that has failed.
    #[track_caller]
    pub fn wait_until(&self, what: &str, mut holds: impl FnMut() -> bool) {
        for _ in 0..1200 {
            std::thread::sleep(Duration::from_millis(50));
            if holds() {
                return;
            }
        }
        panic!("{what} never came, after:\n{}", self.game.log.join("\n"));
    }

    #[track_caller]
    pub fn wait_to_see(&self, is_wanted: impl Fn(&Screenshot) -> bool) {
        self.wait_until("the picture", || is_wanted(&self.screenshot()));
    }

    /// Waits for a colour in a cell of the board's top row.
    #[track_caller]
    pub fn see_cell(&self, x: usize, color: [u8; 3]) {
        self.wait_to_see(|screen| screen.pixel(64 + 64 * x + 32, 40 + 60) == color);
    }

    /// Waits for the card of an error to come or go.
    #[track_caller]
    pub fn see_error(&self, is_shown: bool) {
        self.wait_to_see(|screen| (screen.pixel(12, 700) == ERROR_RED) == is_shown);
    }

    /// Waits for the launcher's picture of the small game, which shows once that has loaded.
    #[track_caller]
    pub fn see_launcher(&self) {
        self.wait_to_see(|screen| {
            (24..230).any(|x| (78..228).any(|y| screen.pixel(x, y) == GREEN))
        });
    }

    /// Ends the program as Ctrl+C does, and returns all that it wrote.
    #[track_caller]
    pub fn close(mut self) -> String {
        self.game.signal("INT");
        let (status, log) = self.game.finish();
        assert_eq!(status, 0, "{log}");
        log
    }
}
