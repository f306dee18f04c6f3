//! Checkpoints, reloads and steps back in large matches.

use crate::matches::{play, scripted, start};
use crate::measure::{describe_range, median, megabytes, seconds, sorted_samples};
use gridwright::internal::{Driver, Project, Replay, Rules, Selection, Session};
use image::RgbaImage;
use std::fs;
use std::path::Path;
use std::time::Duration;

const SAMPLES: usize = 9;

/// Measures each of them.
pub fn all() {
    checkpoints();
    reload_of_a_full_board();
    steps_back();
    reload_beside_large_files();
}

fn report(what: &str, sample: impl FnMut() -> f64) {
    let samples = sorted_samples(SAMPLES, sample);
    println!("{what}: {} ms", describe_range(&samples, 1e3));
}

fn checkpoints() {
    const SCRIPT: &str = "on('start', function()
            world.load(table.create(500, string.rep('#', 500)))
            state.movers = {}
            -- They are spread among the walls, as a level's would be.
            for row = 1, 10 do state.movers[row] = world.at(0, 45 * row) end
        end)
        on('tick', function()
            for _, mover in state.movers do mover:step('right') end
            if state.goes_back then world.go_back() else world.checkpoint() end
        end)";
    const COUNT: usize = 200;
    let mut session = scripted(SCRIPT, 0, 0);
    let mut tick = || seconds(|| play(&mut session, Driver::People, 1));
    let before = megabytes();
    let samples = sorted_samples(COUNT, &mut tick);
    let kilobytes = (megabytes() - before) * 1e3 / COUNT as f64;
    let milliseconds = describe_range(&samples, 1e3);
    println!("a checkpoint among 250,000 walls: {milliseconds} ms, {kilobytes:.0} KB");
    let hashing = seconds(|| session.hash().unwrap()) / COUNT as f64 * 1e3;
    println!("its hash, once that is asked for: {hashing:.1} ms");
    session
        .evaluate("state.goes_back = true world.checkpoint()")
        .unwrap();
    report("going back to it", || {
        seconds(|| play(&mut session, Driver::People, 1))
    });
}

fn reload_of_a_full_board() {
    const SCRIPT: &str =
        "on('start', function() world.load(table.create(1000, string.rep('#', 1000))) end)";
    let mut session = scripted(SCRIPT, 0, 0);
    report("reloading 1,000 × 1,000 walls", || {
        play(&mut session, Driver::People, 1);
        let sources = session.rules().sources.clone();
        seconds(|| session.reload(session.prepare(sources).unwrap()).unwrap())
    });
}

fn steps_back() {
    let mut session = scripted(include_str!("workloads/busy.lua"), 100_000, 0);
    play(&mut session, Driver::People, 120);
    let ticks = 300;
    let tick = seconds(|| play(&mut session, Driver::People, ticks)) / ticks as f64 * 1e3;
    println!("a tick of 100,000 busy entities, with keyframes: {tick:.1} ms");

    // An odd number of ticks ends at every distance from a keyframe in turn.
    let mut samples = sorted_samples(3 * SAMPLES, || {
        play(&mut session, Driver::People, 17);
        seconds(|| session.seek(session.position() - 1).unwrap())
    });
    println!("one step back: {} ms", describe_range(&samples, 1e3));
    samples = sorted_samples(3 * SAMPLES, || time_an_error(&mut session));
    println!("an error: {} ms", describe_range(&samples, 1e3));
}

fn time_an_error(session: &mut Session) -> f64 {
    let ahead = 1 + session.position() % 53;
    let plant = format!("state.fails_at = world.tick() + {ahead} + 1");
    session.evaluate(&plant).unwrap();
    play(session, Driver::People, ahead as usize);
    seconds(|| session.step(Driver::People).unwrap_err())
}

fn reload_beside_large_files() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let content = root.join("content/b");
    fs::create_dir_all(&content).unwrap();
    fs::create_dir_all(root.join("scripts/b")).unwrap();
    fs::write(content.join("game.ron"), "(title: \"B\")").unwrap();
    let project = Project::new(root);
    let load = || project.load(&Selection::new("b")).unwrap();
    let mut session = start(&Rules::new(load()).unwrap(), Driver::People);
    let mut edits = 0;
    let mut edit = |session: &mut Session| {
        edits += 1;
        play(session, Driver::People, 1);
        fs::write(root.join("scripts/b/main.lua"), format!("-- {edits}")).unwrap();
        seconds(|| session.reload(session.prepare(load()).unwrap()).unwrap())
    };
    let alone = median(SAMPLES, || edit(&mut session)) * 1e3;
    println!("reloading a script: {alone:.1} ms");

    let bytes = write_pictures_and_songs(&content);
    // A file that has only just been written is read every time.
    std::thread::sleep(Duration::from_secs(3));
    edit(&mut session);
    report("beside two pictures and four songs", || edit(&mut session));

    let replay = root.join("edits.gwreplay");
    Replay::of(&mut session).write(&replay).unwrap();
    let [files, replay, history] = [
        bytes,
        fs::metadata(replay).unwrap().len() as usize,
        session.history_bytes(),
    ]
    .map(|bytes| bytes as f64 / 1e6);
    println!("they take {files:.1} MB, the replay {replay:.1} MB and the history {history:.1} MB");
}

/// Returns the size of the files together.
fn write_pictures_and_songs(content: &Path) -> usize {
    const SIDE: u32 = 2048;
    const SONG_BYTES: u32 = 5_000_000;
    let noise = |n: u32| (n.wrapping_mul(n).wrapping_mul(0x9e37_79b9) >> 24) as u8;
    let (mut sprites, mut sounds) = (String::new(), String::new());
    for number in 0..2 {
        let pixel = |x: u32, y: u32| [noise(x + y * SIDE + number), x as u8, y as u8, 255].into();
        let picture = RgbaImage::from_fn(SIDE, SIDE, pixel);
        picture.save(content.join(format!("{number}.png"))).unwrap();
        sprites += &format!("\"picture{number}\": (sheet: \"{number}.png\"),");
    }
    for number in 0..4 {
        let samples = (0..SONG_BYTES).map(|n| noise(n + number * SONG_BYTES));
        fs::write(
            content.join(format!("{number}.wav")),
            wav(samples.collect()),
        )
        .unwrap();
        sounds += &format!("\"song{number}\": (file: \"{number}.wav\"),");
    }
    fs::write(content.join("sprites.ron"), format!("{{{sprites}}}")).unwrap();
    fs::write(content.join("sounds.ron"), format!("{{{sounds}}}")).unwrap();
    let files = fs::read_dir(content).unwrap().flatten();
    files
        .map(|file| file.metadata().unwrap().len() as usize)
        .sum()
}

/// Returns a WAV file of samples that are mono and have 8 bits.
fn wav(samples: Vec<u8>) -> Vec<u8> {
    let length = samples.len() as u32;
    let rate = 44_100u32.to_le_bytes();
    let parts: [&[u8]; 9] = [
        b"RIFF",
        &(length + 36).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0",
        &rate,
        &rate,
        b"\x01\0\x08\0",
        b"data",
        &length.to_le_bytes(),
        &samples,
    ];
    parts.concat()
}
