//! The programs for Windows, under Wine. `.ci/runtimes` builds them, and `.ci/windows` runs these
//! tests.

use super::desk::{BLUE, Desk, GREEN, SCRIPT};
use crate::golden;
use crate::network::players::{BATTLE, Players};
use crate::support::*;
use std::path::Path;
use std::process::Command;

/// Every Windows since 10 has these.
const SYSTEM_LIBRARIES: &str = "advapi32 bcrypt bcryptprimitives combase gdi32 imm32 kernel32 \
    mmdevapi msvcrt ntdll ole32 oleaut32 opengl32 propsys rpcrt4 shell32 user32 userenv winmm \
    ws2_32";

fn under_wine(mut sandbox: Sandbox) -> Sandbox {
    let program = format!("{REPOSITORY}/target/x86_64-pc-windows-gnu/release/gridwright.exe");
    sandbox.program = vec!["wine".into(), program];
    sandbox
}

/// Wine keeps to the first display that it has seen, and each test has a new one.
fn open(command: Command, first_words: &str) -> Desk {
    for flag in ["--kill", "--wait"] {
        Output::of(Command::new("wineserver").arg(flag));
    }
    Desk::open(command, first_words).expect("a display")
}

fn headers_of(program: &Path) -> String {
    let mut objdump = Command::new("x86_64-w64-mingw32-objdump");
    Output::of(objdump.arg("--private-headers").arg(program)).out
}

#[test]
#[ignore = ".ci/windows runs it"]
fn every_golden_replay_ends_on_its_hash() {
    golden::assert_replays_verify(|| under_wine(Sandbox::empty()));
}

#[test]
#[ignore = ".ci/windows runs it"]
fn the_script_suites_pass_as_they_do_natively() {
    let counts = |sandbox: Sandbox| {
        let output = sandbox.ok("test");
        let summary = output.lines().last().unwrap();
        summary.split_once(" pending").unwrap().0.to_owned()
    };
    assert_eq!(
        counts(under_wine(Sandbox::empty())),
        counts(Sandbox::empty())
    );
}

#[test]
#[ignore = ".ci/windows runs it"]
fn a_new_game_is_made_tested_checked_saved_and_replayed_elsewhere() {
    let mut sandbox = under_wine(Sandbox::empty());
    sandbox.ok("new game coins");
    sandbox.ok("new mod night --game coins");
    sandbox.ok("pack night");
    assert_says(sandbox.ok("test coins night"), &[" 0 failed"]);
    sandbox.ok("check coins --mod night");
    let run = "run coins --random-input --play-on --ticks 300";
    let ending = sandbox.json(&format!("{run} --record a.gwreplay --save a.gwsave"));

    sandbox.program = vec![BINARY.into()];
    assert_eq!(sandbox.json(run)["hash"], ending["hash"]);
    assert_eq!(
        sandbox.json("replay a.gwreplay --headless")["hash"],
        ending["hash"]
    );
    assert_eq!(
        sandbox.json("run coins --load a.gwsave --ticks 0")["tick"],
        300
    );
}

#[test]
#[ignore = ".ci/windows runs it"]
fn a_runaway_script_is_stopped_at_its_line() {
    for code in [
        "while true do pcall(function() while true do end end) end",
        "local function f() string.gsub('a', 'a', f) end f()",
        "local t = {} while true do t[#t + 1] = ('x'):rep(1e6) .. #t end",
    ] {
        let sandbox = under_wine(Sandbox::new(
            &format!("on('tick', function() {code} end)"),
            &[],
        ));
        assert_says(sandbox.fails("run t --ticks 1"), &["scripts/t/main.lua:1"]);
    }
}

#[test]
#[ignore = ".ci/windows runs it"]
fn a_window_plays_reloads_and_stores_a_setting() {
    let sandbox = under_wine(Sandbox::new(SCRIPT, &[]));
    let mut desk = open(sandbox.command("play t"), "alive");
    desk.see_cell(0, GREEN);
    desk.xdotool("key Right");
    desk.see_cell(1, GREEN);
    desk.press("space", "score\t1");
    sandbox.replace(KINDS_RON, "#00ff00", "#0000ff");
    desk.see_cell(1, BLUE);
    desk.press("space", "score\t2");

    desk.xdotool("mousemove 600 400 click 1");
    assert_eq!(desk.game.wait_for("click\t"), "8\t5");
    desk.press("F5", "saved at tick");
    desk.xdotool("key F11");
    let stored = |name| std::fs::read_to_string(sandbox.data().join(name)).unwrap_or_default();
    desk.wait_until("the setting", || {
        stored("settings.ron").contains("full_screen: true")
    });
    desk.wait_until("the profile", || {
        stored("profiles/t.json").contains("clicked")
    });
}

#[test]
#[ignore = ".ci/windows runs it"]
fn a_packed_game_plays_with_no_library_and_no_console() {
    let game = GAME.replace(
        r#"title: "T""#,
        r#"gridwright: "0.2", title: "Not_Gridwright""#,
    );
    let author = Sandbox::new(SCRIPT, &[(GAME_RON, &game)]);
    let mut friend = Sandbox::empty();
    let program = friend.root.join("t.exe");
    author.ok("pack t --target windows");
    std::fs::rename(author.root.join("t.exe"), &program).unwrap();

    let headers = headers_of(&program).to_lowercase();
    assert_says(&headers, &["(windows gui)", "dll name: kernel32.dll"]);
    for line in headers.lines() {
        if let Some(library) = line.trim().strip_prefix("dll name: ") {
            let is_it = |name| library == format!("{name}.dll");
            let is_known = SYSTEM_LIBRARIES.split(' ').any(is_it);
            assert!(
                is_known || library.starts_with("api-ms-win-"),
                "it needs {library}"
            );
        }
    }

    friend.program = vec!["wine".into(), "t.exe".into()];
    let mut desk = open(friend.command(""), "alive");
    desk.xdotool("search --name ^Not_Gridwright$");
    // With the version line the board fills the window, so a cell is 72 pixels a side.
    desk.wait_to_see(|screen| screen.pixel(36, 66) == GREEN);
    desk.press("space", "score\t1");
}

#[test]
#[ignore = ".ci/windows runs it"]
fn a_guest_on_windows_plays_a_host_on_linux() {
    let mut players = Players::host(Sandbox::empty(), BATTLE, 2, 300);
    players.sandbox.program = under_wine(Sandbox::empty()).program;
    players.join(players.address, 1);
    for ending in players.finish() {
        ending.assert_nobody_left();
    }
}
