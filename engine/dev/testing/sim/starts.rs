//! Setting up the match that a test plays.

use super::{
    clock::{between_ticks, renew_budget, settle},
    slots,
};
use crate::{
    dev::testing::{board, context::TestContext},
    luau::{NOTHING, Returns},
    script::{
        Profile, Snapshot,
        api::{Namespace, board::load_rows},
        convert::{Options, Read, values::read_profile_value},
        host::{Host, Lua, list_slots},
        run::{self, failure::blame},
        store::snapshot,
    },
    sim::{Input, Seat},
};

pub fn install(sim: Namespace) {
    sim.add(c"sim.board", set_board);
    sim.add(c"sim.restart", restart);
    sim.add(c"sim.load", load);
}

pub struct Start {
    seed: u64,
    /// Of every player.
    seat: Seat,
    profile: Profile,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            seed: 1,
            seat: Seat::Keyboard,
            profile: Profile::new(),
        }
    }
}

pub fn start(lua: &mut Lua, mut start: Start) -> Read<()> {
    let host = lua.host();
    let context = TestContext::of(host)?;
    let input = Input::idle(vec![start.seat; host.content().game.players]);
    context.begin_match(host, input.clone());
    list_slots(
        &mut start.profile,
        context.slots.borrow().keys().cloned().collect(),
    );
    run::start::start(lua, start.seed, start.profile, input)?;
    slots::serve(lua, &context)?;
    renew_budget(lua, &context)
}

fn restart(lua: &mut Lua) -> Returns {
    between_ticks(lua)?;
    if !lua.host().status.borrow().slot_requests.is_empty() {
        settle(lua)?;
    }
    let options = Options::new(lua, 1, &["seed", "bots", "profile"])?;
    let mut chosen = Start::default();
    if let Some(seed) = options.whole(lua, "seed", 0..=1 << 53)? {
        chosen.seed = seed as u64;
    }
    if options.flag(lua, "bots") {
        chosen.seat = Seat::Bot;
    }
    if let Some(profile) = options.get(lua, "profile") {
        lua.table(profile, "profile")?;
        chosen.profile = read_profile_value(lua, profile)?
            .as_object()
            .cloned()
            .unwrap_or_default();
    }
    start(lua, chosen)?;
    NOTHING
}

fn set_board(lua: &mut Lua) -> Returns {
    settle(lua)?;
    let rows = board::rows(lua.host(), lua.string(1, "the board")?);
    load_rows(lua, &rows, |_, _| None)?;
    settle(lua)?;
    NOTHING
}

fn load(lua: &mut Lua) -> Returns {
    let host = lua.host();
    let context = between_ticks(lua)?;
    let name = lua.string(1, "the file's name")?;
    lua.outside_budget(|lua| snapshot::restore(lua, &read_beside_test(host, &context, name)?))?;
    context.begin_match(host, host.status.borrow().input.clone());
    run::start::migrate(lua)?;
    NOTHING
}

fn read_beside_test(host: &Host, context: &TestContext, name: &str) -> Read<Snapshot> {
    let modules = host.modules.borrow();
    let pack = &modules
        .tests
        .as_ref()
        .ok_or("no file of tests is loaded")?
        .folders[0];
    let (folder, _) = context.file.rsplit_once('/').unwrap_or_default();
    let file = format!("{folder}/{name}");
    let path = pack.path(&file);
    let bytes = pack
        .files
        .get(&file)
        .ok_or_else(|| format!("there is no file {path}"))?;
    (context.read_start)(&path, bytes).map_err(|fault| blame(host, fault))
}
