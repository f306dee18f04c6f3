//! Snapshots share what has not changed, and a restore touches only what has.

use crate::support::*;
use gridwright::internal::{Driver, Replay, Save, Session, Start};

/// Entities over many pages of ids, which come, go, move, burn and change their traits.
const BUSY: &str = "local WAYS = { 'up', 'down', 'left', 'right' }
    local function anywhere() return random(1, 37), random(1, 37) end
    local function anyone(selector)
        local all = world.all(selector)
        return all[random(#all)]
    end
    local DEEDS = {
        function() world.spawn('hero', anywhere()):go(WAYS[random(4)]) end,
        function() for _ = 1, 90 do world.spawn('coin', anywhere()) end end,
        function() for _ = 1, 40 do anyone('*'):remove() end end,
        function() anyone('*'):place(anywhere()) end,
        function() anyone('*').facing = WAYS[random(4)] end,
        function() anyone('*'):after(random(9), 'nudge') end,
        function() anyone('wall').tags = { 'soft' } end,
        function() anyone('wall').tags = nil end,
        function() anyone('wall').speed = random() end,
        function() state.favourite = anyone('*') end,
        function() local x, y = anywhere() world.blast('coin', x, y, 3) end,
        function()
            state.bag = state.bag or anyone('wall')
            if world.has(state.bag) then world.lift(state.bag) end
        end,
        function()
            local bag = state.bag
            if bag and bag.alive and not world.has(bag) then world.put(bag, anywhere()) end
            state.bag = nil
        end,
        function() world.checkpoint() end,
        function() if world.checkpoints() > 0 then world.go_back() end end,
    }
    on('start', function()
        world.reset(40, 40)
        for _ = 1, 1500 do world.spawn('wall', anywhere()) end
    end)
    on('nudge', '*', function(entity) entity:step(WAYS[random(4)]) end)
    on('tick', function()
        -- The tick's number chooses, since going back takes the random streams back too.
        DEEDS[(world.tick() * 7 + world.tick() // 4) % #DEEDS + 1]()
        state.seen = world.count('solid') + #world.all_at(anywhere())
    end)";

/// Returns the hash of a match that has been put into an empty world, where all is made anew.
fn hash_afresh(session: &mut Session) -> u64 {
    let saved = Start::Saved(session.snapshot().unwrap());
    let mut fresh = Session::new(session.rules().clone(), saved, Default::default()).unwrap();
    fresh.hash().unwrap()
}

fn assert_snapshot_has_what_scripts_see(session: &mut Session) {
    let code = "local sum = 0
        for _, it in world.all('*') do sum += it.id * (it.x + 40 * it.y + #it.facing) end
        return sum";
    let record = session.snapshot().unwrap().now.open().unwrap();
    let mut sum = 0;
    for entity in record.world.entities {
        let facing = format!("{:?}", entity.facing).len() as i32;
        sum += i64::from(entity.id) * i64::from(entity.cell.0 + 40 * entity.cell.1 + facing);
    }
    assert_eq!(session.evaluate(code).unwrap(), sum.to_string());
}

#[test]
fn a_match_that_is_rewound_and_reloaded_at_random_plays_as_one_that_is_not() {
    const TICKS: usize = 90;
    // These rules number the kinds in another way, and so cannot take over the board.
    let reordered = KINDS.replacen('{', "{ \"ghost\": (),", 1);
    let all_rules = [
        rules(BUSY, &[]).unwrap(),
        rules(BUSY, &[(KINDS_RON, &reordered)]).unwrap(),
    ];
    fuzz(4, 1, |dice| {
        let seed = dice.below(1000) as u64;
        let begin = || start(all_rules[0].clone(), seed, Driver::People).unwrap();
        let mut hashes = Vec::new();
        let mut straight = begin();
        for _ in 0..=TICKS {
            hashes.push(straight.hash().unwrap());
            run(&mut straight, 1).unwrap();
        }
        let mut session = begin();
        session.keyframe_ticks = 5;
        while session.position() < TICKS as u64 {
            run(&mut session, 1).unwrap();
            match dice.below(12) {
                0 => session.reload(dice.pick(&all_rules)).unwrap(),
                1 | 2 => {
                    let back = session.position().saturating_sub(dice.below(8) as u64);
                    session.seek(back).unwrap();
                }
                3..=8 => continue,
                _ => {}
            }
            let wanted = hashes[session.position() as usize];
            assert_eq!(session.hash().unwrap(), wanted);
            assert_eq!(hash_afresh(&mut session), wanted);
            assert_snapshot_has_what_scripts_see(&mut session);
        }
        true
    });
}

const WALLS: &str = "on('start', function()
        world.load(table.create(200, string.rep('#', 200)))
        state.mover = world.spawn('coin', 0, 0)
    end)
    on('tick', function() state.mover:step('right') world.checkpoint() end)";

#[test]
fn a_hundred_checkpoints_of_a_still_board_take_less_room_than_three_copies_of_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("walls.gwsave");
    let mut session = play(WALLS, &[]).unwrap();
    let sizes = |session: &mut Session| {
        let save = Save::of(session).unwrap();
        save.write(&path).unwrap();
        let on_disk = std::fs::metadata(&path).unwrap().len() as usize;
        (session.history_bytes(), on_disk)
    };
    // The running match holds half of the first keyframe's memory.
    let (half_in_memory, on_disk) = sizes(&mut session);
    run(&mut session, 100).unwrap();
    session.reload(session.rules().clone()).unwrap();
    assert_eq!(session.evaluate("world.checkpoints()").unwrap(), "100");
    let (memory_now, disk_now) = sizes(&mut session);
    assert!(memory_now < 6 * half_in_memory, "{memory_now} bytes");
    assert!(disk_now < 3 * on_disk, "{disk_now} bytes");
}

#[test]
fn going_back_gives_every_entity_the_age_that_it_had() {
    let main = "on('start', function() world.load({ '#@' }) end)
        on('tick', function()
            if world.tick() == 3 then world.checkpoint() end
            if world.tick() == 10 then world.go_back() end
            if world.tick() == 11 then world.spawn('coin', 0, 0) end
        end)";
    let mut session = play(main, &[]).unwrap();
    run(&mut session, 12).unwrap();
    let record = session.snapshot().unwrap().now.open().unwrap();
    let ages: Vec<u32> = record.world.entities.iter().map(|it| it.age).collect();
    assert_eq!(ages, [3 + 2, 3 + 2, 1]);
}

#[test]
fn a_reload_that_takes_over_the_board_applies_a_kinds_new_traits() {
    let main = "on('start', function() world.load({ '@#o' }) end)
        on('tick', function() world.first('hero'):step('right') end)";
    let mut session = play(main, &[]).unwrap();
    run(&mut session, 2).unwrap();
    assert_eq!(session.evaluate("world.first('hero').x").unwrap(), "0");

    let ghostly = KINDS.replace(r#"blocked_by: ["solid"], "#, "");
    let new_rules = rules(main, &[(KINDS_RON, &ghostly)]).unwrap();
    session.reload(new_rules).unwrap();
    run(&mut session, 1).unwrap();
    assert_eq!(session.evaluate("world.first('hero').x").unwrap(), "1");
    session.seek(1).unwrap();
    assert_eq!(session.evaluate("world.count('*')").unwrap(), "3");
}

#[test]
fn a_reload_that_fails_after_taking_over_the_board_leaves_the_match_whole() {
    let mut session = play(WALLS, &[]).unwrap();
    run(&mut session, 2).unwrap();
    let before = session.hash().unwrap();
    let files = [
        ("mods/m/mod.ron", "Mod()"),
        (
            "mods/m/scripts/main.lua",
            "on('migrate', function() world.first('wall'):remove() error('no way') end)",
        ),
    ];
    let failure = session.reload(rules(WALLS, &files).unwrap()).unwrap_err();
    assert_says(failure, &["no way"]);
    assert_eq!(session.hash().unwrap(), before);
    run(&mut session, 1).unwrap();
    assert_eq!(session.evaluate("state.mover.x").unwrap(), "3");
}

#[test]
fn a_replay_holds_a_file_once_however_many_reloads_it_has() {
    let noise: String = (0..50_000)
        .map(|n| format!("{:x}", roll(1, n) % 16))
        .collect();
    let noise = format!("\"{noise}\"");
    let files = [("content/t/noise.ron", noise.as_str())];
    let mut session = play("", &files).unwrap();
    for edit in 0..20 {
        run(&mut session, 1).unwrap();
        let edited = rules(&format!("-- edit {edit}"), &files).unwrap();
        let shared = session.prepare(edited.sources.clone()).unwrap();
        session.reload(shared).unwrap();
    }
    assert!(session.history_bytes() < 2 * noise.len());

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edits.gwreplay");
    Replay::of(&mut session).write(&path).unwrap();
    assert!(std::fs::metadata(path).unwrap().len() < 2 * noise.len() as u64);
}
