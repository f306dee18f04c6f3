//! Noticing edits to a project's files.

use crate::support::{LONGEST_WAIT, MAIN, Running, Sandbox, assert_says, game_files};
use gridwright::Fault;
use gridwright::internal::{Project, Reloader, Selection, Sources};
use std::fs;
use std::time::{Duration, Instant};

const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// So many polls with no reload take longer than the watcher ever waits for a save to finish.
const QUIET_POLLS: usize = 80;

/// The game `t` in a folder that is being watched.
struct WatchedProject {
    /// It is dropped first, since Wine cannot delete a folder that is being watched.
    reloader: Reloader,
    sandbox: Sandbox,
}

impl WatchedProject {
    fn new(selection: Selection) -> Self {
        let sandbox = Sandbox::new("-- first", &[]);
        let mut reloader = Reloader::new(Project::new(&sandbox.root), selection);
        // A selected mod may not be there yet.
        reloader.load().ok();
        Self { reloader, sandbox }
    }

    #[track_caller]
    fn assert_no_reload(&mut self) {
        for _ in 0..QUIET_POLLS {
            std::thread::sleep(POLL_INTERVAL);
            assert!(self.reloader.poll().is_none(), "there was another reload");
        }
    }

    /// Waits for a reload, and asserts that no second one follows.
    #[track_caller]
    fn only_reload(&mut self) -> Result<Sources, Fault> {
        let began = Instant::now();
        while began.elapsed() < LONGEST_WAIT {
            std::thread::sleep(POLL_INTERVAL);
            if let Some(sources) = self.reloader.poll() {
                self.assert_no_reload();
                return sources;
            }
        }
        panic!("there was no reload");
    }

    /// Asserts that there is one reload, in which the last game or mod has this main script.
    #[track_caller]
    fn assert_reloads_with(&mut self, main: &str) {
        let sources = self.only_reload().unwrap();
        let script = &sources.packs.last().unwrap().files["scripts/main.lua"];
        assert_eq!(String::from_utf8_lossy(script), main);
    }
}

#[test]
fn a_save_by_renaming_is_one_reload() {
    let mut project = WatchedProject::new(Selection::new("t"));
    let path = project.sandbox.root.join(MAIN);
    let draft = path.with_extension("lua.tmp");
    fs::write(&draft, "-- renamed").unwrap();
    fs::rename(&path, path.with_extension("lua~")).unwrap();
    fs::rename(&draft, &path).unwrap();
    project.assert_reloads_with("-- renamed");
}

#[test]
fn a_save_that_empties_the_file_first_is_one_reload_of_the_finished_file() {
    let mut project = WatchedProject::new(Selection::new("t"));
    project.sandbox.write(MAIN, "");
    std::thread::sleep(Duration::from_millis(50));
    assert!(project.reloader.poll().is_none());
    project.sandbox.write(MAIN, "-- truncated first");
    project.assert_reloads_with("-- truncated first");
}

#[test]
fn an_editors_own_files_and_reading_cause_no_reload() {
    let mut project = WatchedProject::new(Selection::new("t"));
    for name in [
        ".main.lua.swp",
        "#main.lua#",
        ".#main.lua",
        "main.lua.bak",
        "4913",
    ] {
        project.sandbox.write(&format!("scripts/t/{name}"), "junk");
    }
    project.sandbox.read(MAIN);
    project.assert_no_reload();
}

#[test]
fn twenty_files_at_once_are_one_reload() {
    let mut project = WatchedProject::new(Selection::new("t"));
    for number in 0..20 {
        let path = format!("scripts/t/deep/er/{number}.lua");
        project.sandbox.write(&path, "return 1");
    }
    let sources = project.only_reload().unwrap();
    let files = sources.packs[1].files.keys();
    assert_eq!(files.filter(|file| file.contains("deep/er/")).count(), 20);
}

#[test]
fn a_new_mod_is_picked_up() {
    let mut project = WatchedProject::new(Selection::new("t").with_mod("late"));
    project.sandbox.write("mods/late/mod.ron", "Mod()");
    let sources = project.only_reload().unwrap();
    assert_eq!(sources.mods().collect::<Vec<_>>(), ["late"]);
}

#[cfg(unix)]
#[test]
fn edits_are_seen_in_a_mod_that_is_linked_in_later_and_is_then_made_again() {
    let mut project = WatchedProject::new(Selection::new("t").with_mod("late"));
    project.sandbox.write("mods/other/mod.ron", "Mod()");
    project.only_reload().unwrap_err();

    let elsewhere = Sandbox::empty();
    let write_mod = |main: &str| {
        elsewhere.write("mod.ron", "Mod()");
        elsewhere.write("scripts/main.lua", main);
    };
    write_mod("-- linked");
    let link = project.sandbox.root.join("mods/late");
    std::os::unix::fs::symlink(&elsewhere.root, link).unwrap();
    project.assert_reloads_with("-- linked");
    elsewhere.write("scripts/main.lua", "-- edited");
    project.assert_reloads_with("-- edited");

    fs::remove_dir_all(&elsewhere.root).unwrap();
    project.only_reload().unwrap_err();
    write_mod("-- made again");
    project.assert_reloads_with("-- made again");
}

#[test]
fn edits_are_seen_in_a_folder_that_was_deleted_and_made_again() {
    // The empty path is the root itself.
    for folder in ["scripts/t", "scripts", ""] {
        let mut project = WatchedProject::new(Selection::new("t"));
        fs::remove_dir_all(project.sandbox.root.join(folder)).unwrap();
        project.only_reload().unwrap_err();
        for (path, text) in game_files("-- back", &[]) {
            project.sandbox.write(path, text);
        }
        project.assert_reloads_with("-- back");
        project.sandbox.write(MAIN, "-- and edited");
        project.assert_reloads_with("-- and edited");
    }
}

#[test]
fn edits_are_seen_in_a_root_that_was_replaced_between_two_looks() {
    let mut project = WatchedProject::new(Selection::new("t"));
    fs::remove_dir_all(&project.sandbox.root).unwrap();
    for (path, text) in game_files("-- replaced", &[]) {
        project.sandbox.write(path, text);
    }
    project.assert_reloads_with("-- replaced");
    project.sandbox.write(MAIN, "-- and edited");
    project.assert_reloads_with("-- and edited");
}

fn printing(word: &str) -> String {
    format!("on('tick', function() print('{word}') end)")
}

#[test]
fn when_the_scripts_vanish_the_old_rules_play_on_until_they_are_back() {
    let sandbox = Sandbox::new(&printing("as before"), &[]);
    let mut game = Running::new(&mut sandbox.command("run t --watch"));
    game.wait_for("as before");
    fs::remove_dir_all(sandbox.root.join("scripts")).unwrap();
    game.wait_for("has vanished");
    game.wait_for("the old rules play on");
    game.wait_for("as before");
    assert!(!game.log.join("\n").contains("reloaded"));
    sandbox.write(MAIN, printing("back again"));
    game.wait_for("back again");
}

/// Windows does not let the folder that a program runs in be deleted.
#[cfg(unix)]
#[test]
fn a_game_that_vanishes_is_not_replaced_by_the_bundled_one_of_its_name() {
    let sandbox = Sandbox::empty();
    sandbox.ok("export bridge");
    let main = "scripts/bridge/main.lua";
    sandbox.write(main, sandbox.read(main) + &printing("my own"));
    let mut game = Running::new(&mut sandbox.command("run bridge --watch --root ."));
    game.wait_for("my own");
    fs::remove_dir_all(&sandbox.root).unwrap();
    game.wait_for("the old rules play on");
    game.wait_for("my own");
}

#[cfg(unix)]
#[test]
fn without_file_watches_it_polls_and_says_so_once() {
    let sandbox = Sandbox::new(&printing("begun"), &[]);
    let mut game = Running::new(sandbox.command("run t --watch").env("GRIDWRIGHT_POLL", "1"));
    game.wait_for("begun");
    sandbox.write(MAIN, printing("edited"));
    game.wait_for("edited");

    fs::remove_dir_all(&sandbox.root).unwrap();
    game.wait_for("the old rules play on");
    for (path, text) in game_files(&printing("made again"), &[]) {
        sandbox.write(path, text);
    }
    game.wait_for("made again");

    game.signal("INT");
    let (status, log) = game.finish();
    assert_eq!(status, 0, "{log}");
    assert_eq!(log.matches("polled").count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn polling_reads_no_file_that_is_not_the_games() {
    const LARGE: usize = 4_000_000;
    let sandbox = Sandbox::new(&printing("begun"), &[("mods/off/mod.ron", "Mod()")]);
    for path in ["film.mp4", "content/t/film.mp4", "mods/off/content/a.wav"] {
        sandbox.write(path, vec![0; LARGE]);
    }
    let mut game = Running::new(sandbox.command("run t --watch").env("GRIDWRIGHT_POLL", "1"));
    game.wait_for("begun");
    sandbox.write(MAIN, printing("edited"));
    game.wait_for("edited");

    let counters = fs::read_to_string(format!("/proc/{}/io", game.child.id())).unwrap();
    let bytes_read = counters.lines().find_map(|it| it.strip_prefix("rchar: "));
    let bytes_read: usize = bytes_read.unwrap().parse().unwrap();
    assert!(bytes_read < LARGE, "{bytes_read} bytes were read");
}

#[test]
fn run_with_watch_waits_at_an_error_and_goes_on_once_it_is_mended() {
    let main = "on('tick', function() assert(world.tick() < 3) print('tick', world.tick()) end)";
    let sandbox = Sandbox::new(main, &[]);
    let mut game = Running::new(&mut sandbox.command("run t --watch --ticks 4"));
    game.wait_for("the match waits");
    sandbox.replace(MAIN, "< 3", "< 9");
    let (status, log) = game.finish();
    assert_eq!(status, 0, "{log}");
    assert_says(&log, &["reloaded at tick 2"]);
    let ticks: Vec<&str> = log
        .lines()
        .filter_map(|it| it.strip_prefix("tick\t"))
        .collect();
    assert_eq!(ticks, ["1", "2", "3", "4"]);
}
