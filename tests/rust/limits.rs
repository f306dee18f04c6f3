//! Within the limits a match plays on, and past one comes a refusal that names it. The binary runs
//! under a cap on memory and processor time.
#![cfg(unix)]

use crate::support::*;
use std::process::Command;

fn capped(sandbox: &Sandbox, words: &str) -> (i32, String) {
    let mut command = Command::new("sh");
    let script = "ulimit -d 2000000; ulimit -t 30; exec \"$0\" \"$@\"";
    command
        .args(["-c", script, BINARY])
        .args(words.split(' '))
        .current_dir(&sandbox.root)
        .env("GRIDWRIGHT_DATA", sandbox.data());
    let Output { status, out, err } = Output::of(&mut command);
    (status, out + &err)
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, words: &str, cause: &str) {
    let (status, message) = capped(sandbox, words);
    assert_says(&message, &[cause]);
    assert_eq!(status, 1, "{message}");
}

#[track_caller]
fn assert_plays(sandbox: &Sandbox, words: &str) -> String {
    let (status, output) = capped(sandbox, words);
    assert_eq!(status, 0, "{output}");
    output
}

#[test]
fn a_large_board_with_a_million_entities_is_within_the_limits() {
    let main = "on('start', function() world.reset(4096, 4096) end)
        on('tick', function()
            for n = 0, 19999 do world.spawn('wall', n % 4000, world.tick() * 5 + n // 4000) end
            print(world.count('wall'))
        end)";
    let output = assert_plays(&Sandbox::new(main, &[]), "run t --ticks 50 --save s");
    assert_says(output, &["\n1000000\n"]);
}

#[test]
fn four_hundred_megabytes_of_live_data_play_on_amid_garbage() {
    // A slot of a list takes 16 bytes, so each of these lists takes 8 MB.
    let main = "local kept = {}
        on('tick', function()
            kept[world.tick() % 50] = table.create(500000, world.tick())
            print(world.tick())
        end)";
    assert_says(
        assert_plays(&Sandbox::new(main, &[]), "run t --ticks 200"),
        &["\n200\n"],
    );
}

#[test]
fn snapshots_take_nothing_from_the_scripts_memory() {
    let main = "on('start', function()
            world.reset(400, 400)
            for n = 0, 99999 do world.spawn('coin', n % 400, n // 400, { value = n }) end
        end)";
    let mut session = play(main, &[]).unwrap();
    for tick in 1..=120 {
        run(&mut session, 1).unwrap();
        session.current().snapshot().unwrap();
        assert_eq!(session.tick_count(), tick);
    }
}

#[test]
fn a_script_is_refused_at_each_limit() {
    // Those that take many calls are spread over ticks, so that a slow machine does not run out of
    // time first.
    for (code, cause) in [
        ("world.reset(8193, 1)", "8192"),
        ("world.load({ (' '):rep(9000) })", "8192"),
        (
            "for _ = 1, 50 do world.spawn('coin', 0, 0, { size = { 64, 64 } }) end",
            "2000000 entities",
        ),
        ("world.spawn('coin', 0, 0, { size = { 65, 1 } })", "64"),
        ("for _ = 1, 50000 do after(1e6, 'x') end", "2000000 timers"),
        ("after(2e9, 'x')", "1000000000"),
        ("world.spawn('coin', 0, 0, { speed = 129 })", "128"),
        ("world.sound(0, 0, 65536)", "65535"),
        ("world.sight_map(0, 0, 257)", "256"),
        (
            "for n = 1, 60000 do emit('e' .. n) end",
            "50000 event names",
        ),
        ("for _ = 1, 10001 do print() end", "10000 prints"),
        (
            "local t = {} for _ = 1, 70 do t = { t } end profile.set('x', t)",
            "64",
        ),
        ("profile.set('x', ('x'):rep(5e6))", "4 MB"),
        (
            "state[world.tick()] = ('x'):rep(1e8) .. world.tick()",
            "512 MB",
        ),
    ] {
        let sandbox = Sandbox::new(
            &format!(
                "on('start', function() world.reset(99, 99) end) on('tick', function() {code} end)"
            ),
            &[],
        );
        assert_refused(&sandbox, "run t --ticks 99", cause);
    }
}

#[test]
fn a_file_is_refused_at_each_limit() {
    let actions: String = (0..65)
        .map(|number| format!("\"a{number}\": [], "))
        .collect();
    let kinds: String = (0..10_001)
        .map(|number| format!("\"k{number}\": (), "))
        .collect();
    for (path, text, cause) in [
        ("content/t/big.ron", " ".repeat(65 << 20), "64 MB"),
        ("content/t/deep.ron", "[".repeat(100_000), "nest"),
        (
            MAIN,
            format!("return {}", "(".repeat(100_000)),
            "main.lua:1",
        ),
        (
            GAME_RON,
            format!("(title: \"T\", actions: {{ {actions} }})"),
            "64 actions",
        ),
        (GAME_RON, "(title: \"T\", players: 9)".into(), "from 1 to 8"),
        (KINDS_RON, format!("{{ {kinds} }}"), "10000 kinds"),
        (
            "content/t/sounds.ron",
            "{ \"a\": (beats_per_minute: 1, voices: [(notes: \"C4:11\")]) }".into(),
            "600 seconds",
        ),
    ] {
        assert_refused(
            &Sandbox::new("", &[(path, &text)]),
            "run t --ticks 1",
            cause,
        );
    }
}

#[test]
fn an_archive_that_unpacks_to_too_much_is_refused() {
    let sandbox = Sandbox::new("", &[]);
    let files = [
        ("mod.ron".into(), b"Mod()"[..].into()),
        ("content/a.ron".into(), vec![b' '; 65 << 20].into()),
    ];
    sandbox.write(
        "mods/m.zip",
        gridwright::internal::zip(&files.into()).unwrap(),
    );
    assert_refused(&sandbox, "run t --ticks 1 --mod m", "64 MB");
}
