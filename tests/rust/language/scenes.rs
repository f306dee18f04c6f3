//! `lib.sequence` and `lib.tween` across reloads. Their other tests are the lab's.

use super::support::assert_survives;
use crate::support::{rules, run};

#[test]
fn a_scene_goes_on_halfway_with_the_new_code() {
    let scene = "local sequence = require('lib.sequence')
        local scene = {}
        function scene.finish(hero) print('old', hero.x, hero.scale) end
        on('start', function()
            world.load({ '@  o' })
            local hero = world.first('hero')
            sequence.start({
                { walk = hero, to = 'coin', ticks = 2 },
                { say = 'Mine!', ticks = 2 },
                { tween = hero, to = { scale = 2 }, ticks = 6, ease = 'back_out' },
                { call = scene.finish, with = { hero } },
            })
        end)
        return scene";
    let mut files = vec![
        (
            "scripts/lib/lists.lua",
            include_str!("../../../scripts/lib/lists.lua"),
        ),
        (
            "scripts/lib/sequence.lua",
            include_str!("../../../scripts/lib/sequence.lua"),
        ),
        (
            "scripts/lib/tween.lua",
            include_str!("../../../scripts/lib/tween.lua"),
        ),
        ("scripts/t/scene.lua", scene),
    ];
    let mut session = assert_survives("require('scene')", &files, 12);
    let edited = scene.replace("'old'", "'new'");
    files.push(("scripts/t/scene.lua", &edited));
    let edited = rules("require('scene')", &files).unwrap();
    session.reload(edited).unwrap();
    assert_eq!(run(&mut session, 5).unwrap(), ["new\t3\t2"]);
}
