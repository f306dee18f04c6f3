//! Lifting entities and stashing boards.

use super::{ask, begin, prints, reload, versioned_game};
use crate::support::*;
use gridwright::internal::Session;

const ROOM: &str = "
on('start', function()
    world.load({ '#@o', '   ' })
    state.hero, state.coin = world.first('hero'), world.first('coin')
    state.coin.worth = 5
end)
on('ring', '*', function(entity, data) print('ring', entity.kind, world.tick(), data.note) end)
on('remove', '*', function(entity) print('remove', entity.kind) end)
";

/// Runs Lua, and then moves the match into a fresh VM.
#[track_caller]
fn act(session: &mut Session, lua: &str) {
    session.evaluate(lua).unwrap();
    reload(session);
}

#[track_caller]
fn check(session: &mut Session, condition: &str) {
    assert_eq!(ask(session, condition), "true", "{condition}");
}

#[test]
fn a_lifted_entity_comes_back_with_its_fields_and_the_rest_of_its_timers() {
    let mut session = begin(ROOM);
    act(&mut session, "state.coin:after(5, 'ring', { note = 'hi' })");
    prints(&mut session, 2);
    act(&mut session, "state.id = world.lift(state.coin).id");
    assert!(prints(&mut session, 10).is_empty());
    check(
        &mut session,
        "state.coin.alive and not world.has(state.coin)",
    );
    check(
        &mut session,
        "world.count('coin') == 0 and not world.at(2, 0)",
    );
    check(&mut session, "state.coin.x == 2 and state.coin:age() == 2");
    check(&mut session, "state.coin:ticks_left('ring') == 3");

    act(
        &mut session,
        "state.coin.worth += 1 state.coin.tags = { 'solid' }",
    );
    act(&mut session, "world.put(state.coin, 1, 1)");
    check(&mut session, "world.at(1, 1, 'solid') == state.coin");
    check(
        &mut session,
        "state.coin.id == state.id and state.coin.worth == 6",
    );
    assert_eq!(prints(&mut session, 5), ["ring coin 15 hi"]);
}

#[test]
fn the_timers_of_a_lifted_entity_can_be_set_paused_and_cancelled() {
    let mut session = begin(ROOM);
    let lua = "local coin = state.coin
        coin:after(1, 'gone') coin:after(1, 'held') world.lift(coin)
        coin:cancel('gone') coin:pause('held') coin:after(2, 'ring', { note = 'new' })";
    act(&mut session, lua);
    act(&mut session, "world.put(state.coin, 0, 1)");
    assert_eq!(prints(&mut session, 3), ["ring coin 2 new"]);
    check(&mut session, "state.coin:ticks_left('gone') == nil");
    check(&mut session, "state.coin:ticks_left('held') == 1");
}

#[test]
fn a_lifted_entity_outlasts_any_board_until_it_is_removed() {
    let mut session = begin(ROOM);
    act(&mut session, "world.lift(state.coin) world.reset(2, 2)");
    act(&mut session, "local b = world.stash() world.restore(b)");
    check(&mut session, "state.coin.alive and not state.hero.alive");
    act(&mut session, "state.coin:remove()");
    assert_eq!(prints(&mut session, 0), ["remove coin"]);
    check(
        &mut session,
        "not state.coin.alive and state.coin.worth == 5",
    );
}

#[test]
fn a_stashed_board_comes_back_as_it_was_left() {
    let mut session = begin(ROOM);
    let lua = "state.coin:after(2, 'ring', { note = 1 }) state.hero:after(2, 'ring', { note = 2 })
        state.hero.speed = 0.25 state.hero:go('down')
        after(3, 'match') state.floor = world.stash() world.load({ 'oo' })";
    act(&mut session, lua);
    assert!(prints(&mut session, 9).is_empty());
    check(&mut session, "ticks_left('match') == nil");
    check(
        &mut session,
        "state.hero.alive and not world.has(state.hero)",
    );

    act(
        &mut session,
        "state.hero.facing = 'left' world.restore(state.floor)",
    );
    check(&mut session, "table.concat(world.rows(), '|') == '#@o|   '");
    check(
        &mut session,
        "world.at(2, 0) == state.coin and state.coin.worth == 5",
    );
    check(
        &mut session,
        "state.hero.facing == 'left' and state.hero:going() == 'down'",
    );
    assert_eq!(
        prints(&mut session, 2),
        ["ring coin 11 1", "ring hero 11 2"]
    );
}

#[test]
fn a_blast_waits_on_a_stashed_board() {
    let mut session = begin(ROOM);
    act(
        &mut session,
        "world.reset(5, 1) world.blast('coin', 0, 0, 3, { by = 'me' })",
    );
    prints(&mut session, 1);
    act(&mut session, "state.floor = world.stash()");
    prints(&mut session, 9);
    act(&mut session, "world.restore(state.floor)");
    prints(&mut session, 1);
    check(
        &mut session,
        "world.at(0, 0).power == 3 and world.at(1, 0).by == 'me'",
    );
    prints(&mut session, 9);
    check(&mut session, "world.count('*') == 0");
}

#[test]
fn an_entity_can_be_lifted_or_removed_from_a_stashed_board() {
    let mut session = begin(ROOM);
    act(
        &mut session,
        "state.upper = world.stash() world.reset(3, 1)",
    );
    act(
        &mut session,
        "world.put(world.lift(state.hero), 2, 0) state.coin:remove()",
    );
    act(
        &mut session,
        "state.lower = world.stash() world.restore(state.upper)",
    );
    check(&mut session, "world.rows()[1] == '#  '");
    act(&mut session, "world.restore(state.lower)");
    check(&mut session, "world.at(2, 0) == state.hero");
}

#[test]
fn a_dropped_board_leaves_nothing_in_the_match() {
    let hash_after = |rows: &str| {
        let mut session = begin("");
        let lua = format!("world.load({{ '{rows}' }}) world.first('*').n = 1");
        act(&mut session, &lua);
        act(&mut session, "state.floor = world.stash()");
        let kept = session.hash().unwrap();
        act(&mut session, "state.floor = nil");
        (kept, session.hash().unwrap())
    };
    let (walls, coins) = (hash_after("###"), hash_after("ooo"));
    assert_ne!(walls.0, coins.0);
    assert_eq!(walls.1, coins.1);
}

#[test]
fn queued_events_find_an_entity_that_has_left_the_board_since() {
    let main = "on('start', function() world.load({ 'o' }) state.floor = world.stash() end)
        on('spawn', 'coin', function(coin) coin.seen = true state.coin = coin end)";
    let mut session = begin(main);
    act(&mut session, "world.restore(state.floor)");
    check(
        &mut session,
        "world.at(0, 0) == state.coin and state.coin.seen",
    );
}

#[test]
fn a_loop_over_entities_skips_those_that_are_lifted_meanwhile() {
    for count in [3, 40] {
        let main = format!(
            "on('start', function() world.load({{ ('o'):rep({count}) }}) end)
            on('tick', 'coin', function(coin)
                print(coin.x)
                for _, other in world.all('coin') do world.lift(other) end
            end)"
        );
        assert_eq!(prints(&mut begin(&main), 2), ["0"]);
    }
}

#[test]
fn undo_takes_back_a_lift_and_a_change_of_floor() {
    let mut session = begin(ROOM);
    act(&mut session, "world.checkpoint()");
    act(
        &mut session,
        "world.lift(state.coin) state.floor = world.stash() world.checkpoint()",
    );
    act(
        &mut session,
        "world.restore(state.floor) world.put(state.coin, 0, 1)",
    );
    act(&mut session, "world.go_back()");
    act(&mut session, "world.restore(state.floor)");
    check(&mut session, "world.count('*') == 2 and state.coin.alive");
    act(&mut session, "world.go_back(1)");
    check(&mut session, "world.at(2, 0) == state.coin");
}

#[test]
fn a_reload_follows_a_renamed_kind_and_refuses_a_deleted_one() {
    let game = versioned_game().replace("'o': [\"coin\"]", "");
    let with_kinds = |kinds: &str| rules("", &[(GAME_RON, &game), (KINDS_RON, kinds)]).unwrap();
    let deleted = KINDS.replace("\"coin\": ()", "\"gem\": ()");
    let renamed = KINDS.replace("\"coin\": ()", "\"gem\": (formerly: [\"coin\"])");
    for (away, back) in [
        ("world.lift(state.coin)", "world.put(state.coin, 2, 0)"),
        (
            "state.coin = nil state.floor = world.stash()",
            "world.restore(state.floor)",
        ),
    ] {
        let mut session = begin(ROOM);
        act(&mut session, away);
        let refusal = session.reload(with_kinds(&deleted)).unwrap_err();
        assert_says(refusal, &["the kind \"coin\"", "formerly"]);
        session.reload(with_kinds(&renamed)).unwrap();
        session.reload(with_kinds(&deleted)).unwrap();
        act(&mut session, back);
        check(&mut session, "world.at(2, 0, 'gem').worth == 5");
    }
}

#[test]
fn each_misuse_says_what_is_wrong() {
    for (lua, cause) in [
        ("world.put(state.coin, 0, 0)", "already on the board"),
        (
            "world.put(world.lift(state.coin), 9, 0)",
            "is off the 3 × 2 board",
        ),
        ("world.lift(state.coin):step('up')", "is lifted"),
        ("world.stash() state.coin:place(0, 0)", "on a stashed board"),
        (
            "world.stash() world.put(state.coin, 0, 0)",
            "world.lift first",
        ),
        (
            "state.coin:remove() world.lift(state.coin)",
            "has been removed",
        ),
        ("world.lift({})", "must be an entity"),
        ("world.restore({})", "that world.stash gave"),
        ("print(world.stash().width)", "give it to world.restore"),
        (
            "local b = world.stash() world.restore(b) world.restore(b)",
            "restored already",
        ),
    ] {
        assert_says(begin(ROOM).evaluate(lua).unwrap_err(), &[cause]);
    }
}

#[test]
fn fields_are_a_copy_of_what_an_entity_has_set_and_rows_use_the_legend() {
    let mut session = begin(ROOM);
    act(
        &mut session,
        "world.fields(state.coin).worth = 9 world.spawn('coin', 1, 0)",
    );
    check(&mut session, "world.fields(state.coin).worth == 5");
    check(&mut session, "next(world.fields(state.hero)) == nil");
    check(
        &mut session,
        "world.rows()[1] == '#?o' and #world.rows() == 2",
    );
}

/// One random act in each tick, among entities and boards in every state.
const SHUFFLE: &str = "
on('start', function() state.known, state.boards = {}, {} world.load({ '@oo', '#o#' }) end)
on('ring', '*', function(entity) entity.rung = (entity.rung or 0) + 1 end)
local function any(list) return list[random(math.max(#list, 1))] end
local acts = {
    function() table.insert(state.known, world.spawn('coin', random(0, 2), 0)) end,
    function() table.insert(state.known, any(world.all('*'))) end,
    function() table.insert(state.boards, world.stash()) world.load({ 'o@ ', '  #' }) end,
    function() world.restore(any(state.boards)) end,
    function() table.remove(state.known, 1) end,
    function() world.blast('coin', 0, 0, 3) end,
    function() world.lift(any(state.known)) end,
    function() world.put(any(state.known), 1, 1) end,
    function() any(state.known):after(random(6), 'ring') end,
    function() any(state.known):step('right') end,
    function() any(state.known).facing = 'up' end,
    function() any(state.known).priority = any({ 1, 2 }) end,
    function() any(state.known):remove() end,
}
on('tick', function() for _ = 1, 3 do pcall(any(acts)) end end)
";

#[test]
fn any_mix_of_lifting_and_stashing_goes_alike_with_and_without_reloads() {
    let rules = rules(SHUFFLE, &[]).unwrap();
    for seed in 0..6 {
        let begin = || start(rules.clone(), seed, Default::default()).unwrap();
        let (mut straight, mut reloaded) = (begin(), begin());
        for tick in 0..80 {
            prints(&mut straight, 1);
            prints(&mut reloaded, 1);
            if roll(seed, tick).is_multiple_of(8) {
                reload(&mut reloaded);
            }
            assert_eq!(straight.hash(), reloaded.hash(), "seed {seed}, tick {tick}");
        }
    }
}
