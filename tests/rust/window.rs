//! The real window, under Xvfb and driven by xdotool.

use crate::support::*;
use gridwright::internal::DataFolder;
use std::process::Command;

/// A board of 16 × 10 cells, which fills 1024 × 640 pixels in the middle of the window.
const SCRIPT: &str = "on('start', function() world.reset(16, 10) world.spawn('hero', 0, 0) state.score = 0 end)
on('tick', 'hero', function(hero)
    local pointer = input.pointer()
    if input.pressed('right') then hero:step('right') end
    if input.pressed('fire') then state.score = state.score + 1 print('score', state.score, 'x', hero.x, 'tick', world.tick()) end
    if input.released('fire') then print('let go') end
    if pointer and pointer.pressed then print('click', pointer.cell_x, pointer.cell_y) profile.set('clicked', true) end
    if world.tick() % 20 == 0 then print('alive') end
end)";
const GREEN: [u8; 3] = [0, 255, 0];
const ERROR_RED: [u8; 3] = [0xff, 0x6f, 0x6f];

struct Desk {
    game: Running,
    display: String,
    frame_buffer: tempfile::TempDir,
    _server: Running,
}

impl Desk {
    fn open(mut command: Command, first_words: &str) -> Option<Self> {
        has_tools(&["Xvfb", "xdotool"]).then_some(())?;
        let frame_buffer = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -nolisten tcp -screen 0 1152x720x24 -fbdir".split(' '))
            .arg(frame_buffer.path());
        let mut server = Running::new(&mut server);
        let display = format!(
            ":{}",
            std::iter::repeat_with(|| server.wait_for(""))
                .find(|line| line.parse::<u32>().is_ok())?
        );
        let game = Running::new(
            command
                .env("DISPLAY", &display)
                .env("GRIDWRIGHT_MAX_FPS", "30"),
        );
        let mut desk = Self {
            game,
            display,
            frame_buffer,
            _server: server,
        };
        if !first_words.is_empty() {
            desk.game.wait_for(first_words);
        }
        desk.xdotool("search --sync --name Gridwright windowfocus --sync mousemove 3 700");
        Some(desk)
    }

    fn xdotool(&self, words: &str) {
        assert_eq!(
            Output::of(
                Command::new("xdotool")
                    .args(words.split(' '))
                    .env("DISPLAY", &self.display)
            )
            .status,
            0,
            "{words}"
        );
    }

    /// Presses keys, and returns what follows the words that they bring.
    #[track_caller]
    fn press(&mut self, keys: &str, words: &str) -> String {
        self.xdotool(&format!("key {keys}"));
        self.game.wait_for(words)
    }

    #[track_caller]
    fn ask(&mut self, lua: &str) -> String {
        self.xdotool("key grave");
        Output::of(
            Command::new("xdotool")
                .args(["type", &format!("print('answer:', {lua})")])
                .env("DISPLAY", &self.display),
        );
        self.press("Return grave", "answer:\t")
    }

    /// Waits until the screen's pixels, by column and row, are as wanted.
    #[track_caller]
    fn wait_to_see(&self, is_wanted: impl Fn(&dyn Fn(usize, usize) -> [u8; 3]) -> bool) {
        let has_come = (0..1200).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            let bytes = std::fs::read(self.frame_buffer.path().join("Xvfb_screen0")).unwrap();
            let pixels = &bytes[bytes.len() - 1152 * 720 * 4..];
            is_wanted(&|x, y| [2, 1, 0].map(|channel| pixels[(y * 1152 + x) * 4 + channel]))
        });
        assert!(
            has_come,
            "the screen never showed it, after:\n{}",
            self.game.log.join("\n")
        );
    }

    #[track_caller]
    fn see_cell(&self, x: usize, color: [u8; 3]) {
        self.wait_to_see(|pixel| pixel(64 + 64 * x + 32, 40 + 60) == color);
    }

    #[track_caller]
    fn see_error(&self, is_shown: bool) {
        self.wait_to_see(|pixel| (pixel(12, 700) == ERROR_RED) == is_shown);
    }

    fn close(mut self) -> String {
        self.game.signal("INT");
        let (status, log) = self.game.finish();
        assert_eq!(status, 0, "{log}");
        log
    }
}

#[test]
fn a_player_edits_breaks_and_mends_a_game_without_losing_the_match() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t --record r"), "alive") else {
        return;
    };
    desk.xdotool("key Right");
    desk.see_cell(1, GREEN);
    desk.press("space", "score\t1\tx\t1");

    sandbox.replace(MAIN, "state.score + 1", "state.score + 10");
    desk.game.wait_for("reloaded");
    desk.press("space", "score\t11\tx\t1");
    sandbox.replace(KINDS_RON, "#00ff00", "#0000ff");
    desk.see_cell(1, [0, 0, 255]);

    sandbox.replace(MAIN, "state.score + 10", "state.score + + 10");
    desk.game.wait_for("scripts/t/main.lua:5");
    desk.see_error(true);
    desk.press("space", "score\t21\tx\t1");

    sandbox.replace(MAIN, "+ + 10", "+ 100 hero:place(5, 0) hero:explode()");
    desk.game.wait_for("reloaded");
    desk.see_error(false);
    desk.press("space", "a replay of it is in");
    desk.see_error(true);
    desk.see_cell(1, [0, 0, 255]);
    sandbox.replace(MAIN, "hero:explode()", "");
    desk.game.wait_for("score\t121\tx\t5");
    desk.see_error(false);

    sandbox.write(
        MAIN,
        format!("{SCRIPT}\non('draw', function() draw.circle() end)"),
    );
    desk.game.wait_for("scripts/t/main.lua:10");
    desk.see_error(true);
    sandbox.write(MAIN, SCRIPT);
    desk.game.wait_for("reloaded");
    desk.press("space", "score\t122\tx\t5");

    let log = desk.close();
    assert_says(
        log,
        &[sandbox.ok("replay r --headless").lines().last().unwrap()],
    );
}

#[test]
fn a_game_that_will_not_start_waits_and_a_lost_kind_needs_a_restart() {
    let sandbox = Sandbox::new("on('start', nil)", &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "as soon as this is mended") else {
        return;
    };
    desk.see_error(true);
    sandbox.write(MAIN, SCRIPT);
    desk.see_cell(0, GREEN);
    [MAIN, KINDS_RON, GAME_RON]
        .into_iter()
        .for_each(|path| sandbox.replace(path, "hero", "knight"));
    desk.game.wait_for("the kind \"hero\" is in use");
    desk.game.wait_for("F2 restarts");
    desk.press("F2", "restarted");
    desk.see_error(false);
    assert_eq!(desk.ask("world.first('*').kind"), "knight");
}

#[test]
fn each_save_plays_a_marked_stretch_again_and_the_stretch_becomes_a_test() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    desk.xdotool("key Right");
    desk.see_cell(1, GREEN);
    let moment = desk.press("space", "score\t1\tx\t1");
    desk.press("F4 Home F6", "marked");
    desk.wait_to_see(|pixel| pixel(110, 30) == GREEN);
    for points in [5, 70] {
        sandbox.write(
            MAIN,
            SCRIPT.replace("state.score + 1", &format!("state.score + {points}")),
        );
        assert_eq!(
            desk.game.wait_for(&format!("score\t{points}\tx\t1")),
            moment
        );
    }
    let path = desk.press("End F7", "wrote ");
    assert_says(
        sandbox.read(&path),
        &["sim.hold(\"fire\")", "assert.equal(70, state.score)"],
    );
    sandbox.ok("test");
    desk.xdotool("key Home Return");
    desk.press("space", "score\t70\tx\t0");
    sandbox.write(MAIN, SCRIPT);
    sandbox.fails("test");
}

#[test]
fn saves_the_console_the_pointer_and_focus_work() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t --save s"), "alive") else {
        return;
    };
    desk.press("space", "score\t1");
    desk.press("F5", "saved at tick");
    assert_eq!(desk.ask("world.spawn('hero', 3, 0).x"), "3");
    desk.see_cell(3, GREEN);
    desk.press("F9", "loaded tick");
    assert_eq!(desk.ask("state.score, world.count('hero')"), "1\t1");

    desk.xdotool("mousemove 1087 679 click 1");
    desk.game.wait_for("click\t15\t9");
    desk.xdotool("search --name Gridwright windowsize --sync 512 700");
    desk.wait_to_see(|pixel| pixel(1, 191) == GREEN && pixel(32, 191) != GREEN);
    desk.xdotool("mousemove 100 260 click 1");
    desk.game.wait_for("click\t3\t2");

    desk.xdotool("keydown space");
    desk.game.wait_for("score\t2");
    desk.xdotool("search --name Gridwright windowunmap --sync");
    desk.game.wait_for("let go");
    desk.close();
    assert_eq!(
        DataFolder(sandbox.data()).profile("t").unwrap()["clicked"],
        true
    );
    sandbox.ok("run t --load s --ticks 1");
}

#[test]
fn the_launcher_keeps_mods_keys_and_volume_and_a_game_returns_to_it() {
    let files = [
        (
            "mods/m/mod.ron",
            "Mod(game: \"t\", settings: { \"n\": (default: 1) })",
        ),
        (
            "mods/m/scripts/main.lua",
            "on('start', function() print('mod', settings.n) end)",
        ),
    ];
    let sandbox = Sandbox::new(SCRIPT, &files);
    let Some(mut desk) = Desk::open(sandbox.command(""), "") else {
        return;
    };
    desk.wait_to_see(|pixel| (24..230).any(|x| (78..228).any(|y| pixel(x, y) == GREEN)));
    // Past Play, Watch, Host and Join: the mod, its setting, the first action's key, and the volume.
    desk.xdotool(
        "key Down Down Down Down Return Down Right Down Return Down Return j Escape Down Left",
    );
    desk.press("Down Down Down Return", "mod\t2");
    desk.press("space j", "score\t");
    assert_eq!(desk.ask("state.score"), "1");
    desk.xdotool("mousemove 1140 10 click 1 key Up Return Up Return");
    assert_eq!(desk.game.finish().0, 0);
    let settings = DataFolder(sandbox.data()).settings().unwrap();
    assert_eq!(
        (
            settings.volume,
            &*settings.games["t"].mods[0],
            &*settings.games["t"].keys[&1]["fire"][0]
        ),
        (5, "m", "J")
    );
}

#[test]
fn a_window_reaches_the_same_hash_as_run() {
    let sandbox = Sandbox::empty();
    let Some(mut desk) = Desk::open(
        sandbox.command("play bomberman --bots --seed 7"),
        "F1: keys",
    ) else {
        return;
    };
    desk.xdotool("key F4 Up Up Up space");
    while desk.ask("world.tick()").parse::<u64>().unwrap() < 300 {}
    let closing_line = desk
        .close()
        .lines()
        .find(|line| line.starts_with("seed 7"))
        .unwrap()
        .to_owned();
    let ticks = closing_line.split([' ', ',']).nth(4).unwrap();
    assert_eq!(
        sandbox
            .ok(&format!(
                "run bomberman --bots --seed 7 --play-on --ticks {ticks}"
            ))
            .trim(),
        closing_line
    );
}

#[test]
fn a_packed_game_runs_with_nothing_else() {
    let (author, friend) = (
        Sandbox::new(
            SCRIPT,
            &[
                ("mods/m/mod.ron", "Mod()"),
                (
                    "mods/m/content/kinds.ron",
                    "{ \"hero\": (color: \"#0000ff\") }",
                ),
            ],
        ),
        Sandbox::empty(),
    );
    author.ok("pack t --mod m");
    std::fs::rename(author.root.join("t"), friend.root.join("t")).unwrap();
    drop(author);
    let mut command = Command::new(friend.root.join("t"));
    command
        .current_dir(&friend.root)
        .env("GRIDWRIGHT_DATA", friend.data());
    let Some(desk) = Desk::open(command, "alive") else {
        return;
    };
    desk.see_cell(0, [0, 0, 255]);
}

#[test]
fn two_windows_play_each_other() {
    let sandbox = Sandbox::new(
        "on('tick', function() if input.pressed('fire', 2) then state.fired = world.tick() print('fire') end end)",
        &[],
    );
    let Some(mut host) = Desk::open(sandbox.command("host t --bind 127.0.0.1:0 --ticks 600"), "")
    else {
        return;
    };
    let address = host.game.wait_for("hosting on ");
    let Some(mut guest) = Desk::open(sandbox.command(&format!("join {address} --ticks 600")), "")
    else {
        return;
    };
    host.game.wait_for("player 2 has joined");
    host.press("Return", "the match has begun");
    guest.game.wait_for("you are player 2");
    guest.press("space", "fire");
    host.press("F4", "off in a network match");
    assert_eq!(
        host.game.wait_for("left the match at tick 600"),
        guest.game.wait_for("left the match at tick 600")
    );
}
