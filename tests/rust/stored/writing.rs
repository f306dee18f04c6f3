//! What saves and replays cost, and what an interrupted write leaves.

use crate::support::*;
use gridwright::internal::{Replay, write_atomically};
use std::fs::{self, File};
#[cfg(unix)]
use std::process::Command;

fn file_size(sandbox: &Sandbox, name: &str) -> u64 {
    fs::metadata(sandbox.root.join(name)).unwrap().len()
}

#[cfg(unix)]
fn drafts(sandbox: &Sandbox) -> usize {
    let paths = fs::read_dir(&sandbox.root)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension() == Some("draft".as_ref()))
        .count()
}

#[cfg(unix)]
#[test]
fn a_kill_during_a_write_leaves_the_old_file_whole_and_the_next_write_clears_up() {
    let main = "on('tick', function() for n = 1, 20000 do state[n] = random() end end)";
    let sandbox = Sandbox::new(main, &[]);
    sandbox.ok("run t --ticks 0 --save s");

    // Past the limit on a file's size, the system kills the process in the middle of its write.
    let mut command = Command::new("sh");
    command.args([
        "-c",
        "ulimit -f 8; exec \"$0\" run t --ticks 1 --save s",
        BINARY,
    ]);
    assert_ne!(Output::of(command.current_dir(&sandbox.root)).status, 0);
    assert_eq!(sandbox.json("run t --ticks 0 --load s")["tick"], 0);

    sandbox.ok("run t --ticks 0 --save another");
    assert_eq!(drafts(&sandbox), 0);
}

#[test]
fn a_write_clears_up_only_the_drafts_that_nobody_is_writing() {
    let sandbox = Sandbox::empty();
    let names = [
        ".gridwright-dead.draft",
        ".gridwright-live.draft",
        "my-novel.draft",
    ];
    for name in names {
        sandbox.write(name, "half of it");
    }
    let live = File::open(sandbox.root.join(names[1])).unwrap();
    live.lock().unwrap();

    write_atomically(&sandbox.root.join("file"), b"whole").unwrap();
    assert_eq!(
        names.map(|name| sandbox.root.join(name).exists()),
        [false, true, true]
    );
}

#[test]
fn a_text_that_the_match_holds_many_times_is_saved_once() {
    let main = "on('start', function()
        local text = ('x'):rep(3e6)
        state.list = {}
        for index = 1, 3000 do state.list[index] = text end
    end)
    on('tick', function() print(#state.list, #state.list[3000]) end)";
    let sandbox = Sandbox::new(main, &[]);
    let saved = sandbox.json("run t --ticks 0 --save s");
    assert!(file_size(&sandbox, "s") < 3_100_000);
    assert_eq!(
        sandbox.json("run t --ticks 0 --load s")["hash"],
        saved["hash"]
    );
    assert_says(sandbox.ok("run t --ticks 1 --load s"), &["3000\t3000000"]);
}

#[test]
fn a_replay_stores_each_file_and_each_shared_checkpoint_once() {
    // Neither can be compressed, and each is larger than the window in which LZ4 finds repeats.
    let noise: String = (0..10_000)
        .map(|count| format!("{:016x}", roll(1, count)))
        .collect();
    let main = format!(
        "-- {noise}
        on('start', function()
            for index = 1, 20000 do state[index] = random() end
            world.checkpoint()
        end)
        on('tick', function() table.clear(state) end)"
    );
    let sandbox = Sandbox::empty();
    let mut session = play(&main, &[]).unwrap();
    Replay::of(&mut session)
        .write(&sandbox.root.join("short"))
        .unwrap();
    for _ in 0..10 {
        run(&mut session, 1).unwrap();
        session.reload(rules(&main, &[]).unwrap()).unwrap();
    }
    Replay::of(&mut session)
        .write(&sandbox.root.join("long"))
        .unwrap();
    assert!(file_size(&sandbox, "long") < file_size(&sandbox, "short") + 20_000);
}
