//! Mangled files and random calls may be refused, but must not panic, crash or break the match.
//!
//! `FUZZ_CASES=100000 cargo test fuzz` makes a long run.

use crate::support::*;
use gridwright::internal::{
    Driver, Files, Project, Replay, Rules, Save, Selection, Session, Start, zip,
};
use std::{fs, panic::AssertUnwindSafe};

struct Dice(u64, u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.1 += 1;
        (roll(self.0, self.1) % count.max(1) as u64) as usize
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn mangle(&mut self, bytes: &[u8], pieces: &[&[u8]]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for _ in 0..=self.below(2) {
            let start = self.below(bytes.len());
            let (end, elsewhere) = (
                (start + self.pick(&[0, 1, 1, 1, 2, 9])).min(bytes.len()),
                self.below(bytes.len()),
            );
            let piece = match self.below(4) {
                0 => bytes[elsewhere..(elsewhere + end - start).min(bytes.len())].to_vec(),
                1 => vec![self.below(256) as u8; end - start],
                _ => self.pick(pieces).to_vec(),
            };
            bytes.splice(start..end, piece);
        }
        bytes
    }
}

/// Returns how many cases were accepted, to show that they get past the first check.
fn fuzz(usual_cases: u64, case: impl Fn(&mut Dice) -> bool) -> usize {
    let cases = std::env::var("FUZZ_CASES").map_or(usual_cases, |text| text.parse().unwrap());
    let run = |&seed: &u64| {
        std::panic::catch_unwind(AssertUnwindSafe(|| case(&mut Dice(seed, 0))))
            .unwrap_or_else(|_| panic!("in case {seed}"))
    };
    (0..cases).filter(run).count()
}

fn exercise(mut session: Session) -> bool {
    let result = (0..5)
        .try_for_each(|_| session.step(Driver::Random))
        .and_then(|()| session.draw(0.5))
        .and_then(|_| session.hash());
    if let Ok(hash) = result {
        session.reload(session.rules().clone()).unwrap();
        assert_eq!(session.hash().unwrap(), hash);
    }
    result.is_ok()
}

const RON_PIECES: [&[u8]; 24] = [
    b"(",
    b")",
    b"[",
    b"]",
    b"{",
    b"}",
    b",",
    b":",
    b"\"",
    b"'",
    b"0",
    b"-1",
    b"1e308",
    b"99999",
    b"NaN",
    b"()",
    b"[]",
    b"Remove",
    b"Append([1])",
    b"Replace(())",
    b"Some(",
    b"None",
    b"\xff",
    "Ж".as_bytes(),
];
const BYTE_PIECES: [&[u8]; 8] = [
    &[0],
    &[1],
    &[2],
    &[5],
    &[0x7f],
    &[0xff, 0xff, 0x03],
    &[0xff, 0xff, 0xff, 0xff, 0x0f],
    &[0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 1],
];

fn fixture_files() -> Files {
    let sources = Project::new(format!("{REPOSITORY}/tests/fixtures/stored"))
        .load(&Selection::new("keep").with_mod("extra"))
        .unwrap();
    sources
        .packs
        .iter()
        .flat_map(|pack| {
            pack.files
                .iter()
                .map(|(file, bytes)| (pack.path(file), bytes.clone()))
        })
        .collect()
}

fn try_files(files: Files) -> bool {
    let rules = Project::from_files(files)
        .load(&Selection::new("keep").with_mod("extra"))
        .and_then(Rules::new);
    rules
        .and_then(|rules| start(rules, 1, Driver::Random))
        .inspect_err(|fault| drop(fault.to_string()))
        .is_ok_and(exercise)
}

#[test]
fn mangled_content_boards_patches_and_manifests() {
    let whole = fixture_files();
    let paths: Vec<_> = whole.keys().filter(|path| path.ends_with(".ron")).collect();
    let accepted = fuzz(1500, |dice| {
        let (mut files, path) = (whole.clone(), dice.pick(&paths));
        let mangled = dice.mangle(&whole[path], &RON_PIECES).into();
        files.insert(
            if dice.below(2) == 0 {
                path.replace("content/keep", "mods/extra/content")
            } else {
                path.clone()
            },
            mangled,
        );
        try_files(files)
    });
    assert!(accepted > 50, "{accepted}");
}

#[test]
fn mangled_archives() {
    let (own, rest): (Files, Files) = fixture_files()
        .into_iter()
        .partition(|file| file.0.starts_with("mods/"));
    let whole = zip(&own).unwrap();
    let accepted = fuzz(1000, |dice| {
        try_files(
            rest.clone()
                .into_iter()
                .chain([(
                    "mods/extra.zip".into(),
                    dice.mangle(&whole, &BYTE_PIECES).into(),
                )])
                .collect(),
        )
    });
    assert!(accepted > 10, "{accepted}");
}

/// Mangles a file behind its checksum and compression, or the match within it behind its own.
fn mangle_stored(dice: &mut Dice, file: &[u8]) -> Vec<u8> {
    let heading = file.iter().position(|&byte| byte == b'\n').unwrap() + 5;
    let mut body = lz4_flex::decompress_size_prepended(&file[heading + 8..]).unwrap();
    let packed_at = |at: usize| {
        let (packed, rest) = postcard::take_from_bytes::<&[u8]>(&body[at..])
            .ok()
            .filter(|(packed, _)| packed.len() > 100 && packed[2..4] == [0, 0])?;
        Some((
            at..body.len() - rest.len(),
            lz4_flex::decompress_size_prepended(packed).ok()?,
        ))
    };
    match (0..body.len())
        .find_map(packed_at)
        .filter(|_| dice.below(4) > 0)
    {
        Some((range, record)) => drop(
            body.splice(
                range,
                postcard::to_stdvec(&lz4_flex::compress_prepend_size(
                    &dice.mangle(&record, &BYTE_PIECES),
                ))
                .unwrap(),
            ),
        ),
        None => body = dice.mangle(&body, &BYTE_PIECES),
    }
    let packed = lz4_flex::compress_prepend_size(&body);
    [
        &file[..heading],
        &xxhash_rust::xxh3::xxh3_64(&packed).to_le_bytes(),
        &packed,
    ]
    .concat()
}

#[test]
fn mangled_saves_and_replays() {
    let (sandbox, rules) = (
        Sandbox::empty(),
        Rules::new(
            Project::from_files(fixture_files())
                .load(&Selection::new("keep"))
                .unwrap(),
        )
        .unwrap(),
    );
    let [save, replay] = ["gwsave", "gwreplay"]
        .map(|kind| fs::read(format!("{REPOSITORY}/tests/fixtures/stored/1.{kind}")).unwrap());
    let path = sandbox.root.join("file");
    let accepted = fuzz(2000, |dice| {
        let is_save = dice.below(4) > 0;
        sandbox.write(
            "file",
            mangle_stored(dice, if is_save { &save } else { &replay }),
        );
        let session = match is_save {
            true => Save::open(&path, &rules.sources, |saved| {
                Session::new(rules.clone(), Start::Saved(saved), Default::default())
            })
            .map(|opened| opened.0),
            false => Replay::read(&path)
                .and_then(|replay| replay.open())
                .and_then(|mut session| session.seek(200).map(|()| session)),
        };
        session.is_ok_and(exercise)
    });
    assert!(accepted > 50, "{accepted}");
}

/// Values that suit a parameter, by its name or else its type.
fn fitting(name: &str, kind: &str) -> &'static [&'static str] {
    match (name, kind) {
        ("kind" | "flame_kind" | "selector" | "goals", _) => {
            &["'walker'", "'wall'", "'flame'", "'ear'", "'*'"]
        }
        ("action", _) => &["'fire'"],
        ("rows", _) => &["{ '@ #', 'e ' }", "{}", "content.level"],
        (_, "Direction") => &["'up'", "'left'", "'down_right'", "'right'"],
        (_, "Color") => &["'#123456'"],
        (_, "Entity") => &["pick()"],
        (_, "string") => &[
            "'bell'",
            "'dot'",
            "'add_sound'",
            "'collide'",
            "'arrive'",
            "'spawn'",
            "'heard'",
            "'caught'",
            "'tick'",
        ],
        (_, "integer" | "number") => &["0", "1", "1", "2", "3"],
        _ => &[
            "nil",
            "{}",
            "pick()",
            "{ size = { 2, 2 } }",
            "{ score = 1 }",
            "{ x = 1, y = 1, volume = 3 }",
            "{ wraps = true }",
            "{ 1, 2, 3, 4, 5, 6 }",
        ],
    }
}

#[test]
fn random_calls_with_random_arguments() {
    const WILD: [&str; 20] = [
        "nil",
        "true",
        "-1",
        "0.5",
        "0 / 0",
        "1 / 0",
        "2 ^ 31",
        "-2 ^ 31",
        "2 ^ 53",
        "1e300",
        "''",
        "'\\255'",
        "{}",
        "state",
        "content",
        "print",
        "pick()",
        "state.map",
        "setmetatable({}, { __index = error })",
        "{ { } }",
    ];
    const FIELDS: [&str; 14] = [
        "size = { 2, 1 }",
        "size = nil",
        "tags = { 'wall' }",
        "tags = nil",
        "blocked_by = { '*' }",
        "speed = 100",
        "speed = 0",
        "wraps = true",
        "hears = true",
        "damping = 3",
        "facing = 'up'",
        "priority = 5",
        "friend = pick()",
        "sprite = 'dot'",
    ];
    let text = fs::read_to_string(format!("{REPOSITORY}/types/gridwright.lua")).unwrap();
    let calls = text.split("\n\n").filter_map(|block| {
        let name = block
            .lines()
            .last()?
            .strip_prefix("function ")?
            .split('(')
            .next()
            .filter(|name| !name.starts_with("sim."))?;
        let parameters = block
            .lines()
            .filter_map(|line| line.strip_prefix("---@param "))
            .map(|rest| Vec::from_iter(rest.split([' ', '?']).filter(|word| !word.is_empty())));
        Some((
            name.replace("Entity", "pick()").replace("Map", "state.map"),
            Vec::from_iter(parameters.map(|words| fitting(words[0], words[1]))),
        ))
    });
    let (calls, files) = (Vec::from_iter(calls), fixture_files());
    let accepted = fuzz(400, |dice| {
        let mut script =
            "local function pick() local all = world.all('*') return all[random(#all + 1)] or state.ghost end\n"
                .to_owned();
        for event in [
            "start",
            "tick",
            "tick_end",
            "draw",
            "collide', '*",
            "caught', '*",
        ] {
            script += &format!("on('{event}', function()\n");
            for _ in 0..if event.contains('*') { 1 } else { 12 } {
                let (name, parameters) = dice.pick(&calls);
                let arguments: Vec<_> = parameters
                    .iter()
                    .map(|fitting| {
                        if dice.below(6) == 0 {
                            dice.pick(&WILD)
                        } else {
                            dice.pick(fitting)
                        }
                    })
                    .collect();
                let call = if dice.below(6) == 0 {
                    format!("pick().{}", dice.pick(&FIELDS))
                } else {
                    format!("{name}({})", arguments.join(", "))
                };
                script += &format!("pcall(function() {call} end)\n");
            }
            script += "end)\n";
        }
        try_files(
            files
                .clone()
                .into_iter()
                .chain([(
                    "mods/extra/scripts/main.lua".into(),
                    script.into_bytes().into(),
                )])
                .collect(),
        )
    });
    assert!(accepted > 100, "{accepted}");
}
