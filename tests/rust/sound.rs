//! Recordings as they load, and what scripts ask of the mixer.

use crate::support::*;
use gridwright::internal::Effect;

const MP3: &[u8] = include_bytes!("../fixtures/stereo.mp3");
const FLAC: &[u8] = include_bytes!("../fixtures/stereo.flac");

fn game_with(file: &str, bytes: &[u8]) -> Sandbox {
    let game = r#"Game(gridwright: "0.2", title: "T")"#;
    let sounds = format!("{{\n\"tune\": (file: \"{file}\"),\n}}");
    let files = [(GAME_RON, game), ("content/t/sounds.ron", &sounds)];
    let sandbox = Sandbox::new("on('start', function() audio.music('tune') end)", &files);
    sandbox.write(&format!("content/t/{file}"), bytes);
    sandbox
}

fn output_of(sandbox: &Sandbox, words: &str) -> String {
    let Output { status, out, err } = Output::of(&mut sandbox.command(words));
    assert_eq!(status, 0, "{out}{err}");
    out + &err
}

#[test]
fn mp3_and_flac_files_pass_check() {
    for (file, bytes) in [("a.mp3", MP3), ("a.flac", FLAC)] {
        let report = game_with(file, bytes).ok("check t --seeds 1..1 --ticks 5");
        assert_says(report, &["0 errors, 0 warnings"]);
    }
}

#[test]
fn a_file_that_cannot_be_decoded_is_named_when_it_loads() {
    let refusal = game_with("a.mp3", b"<html>Not found</html>").fails("run t --ticks 1");
    assert_says(refusal, &["sounds.ron:2", "\"a.mp3\" cannot be played"]);
    let warning = output_of(&game_with("a.ogg", b"OggS and no more"), "run t --ticks 1");
    assert_says(
        warning,
        &["warning", "sounds.ron:2", "\"a.ogg\" cannot be played"],
    );
}

#[test]
fn check_finds_that_a_file_is_cut_short() {
    let sandbox = game_with("a.mp3", &MP3[..MP3.len() * 7 / 10]);
    let report = output_of(&sandbox, "check t --seeds 1..1 --ticks 5");
    assert_says(
        report,
        &[
            "\"a.mp3\" plays only in part: it is cut short",
            "1 warnings",
        ],
    );
}

#[test]
fn a_pan_reaches_the_window_and_a_fade_does_so_once_for_each_change_of_tune() {
    let main = "on('tick', function()
        audio.music('a', { fade_seconds = 2 })
        if world.tick() == 2 then audio.play('a', { pan = -0.5 }) end
    end)";
    let mut session = play(main, &[("content/t/sounds.ron", r#"{ "a": () }"#)]).unwrap();
    for _ in 0..3 {
        session.step(gridwright::internal::Driver::People).unwrap();
    }
    let effects = session.take_effects();
    let is_right = matches!(
        effects[..],
        [Effect::FadeMusic(2.0), Effect::Play { pan: -0.5, .. }]
    );
    assert!(is_right, "{effects:?}");
}
