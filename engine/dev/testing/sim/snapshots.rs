//! `sim.snapshot` and `sim.restore`.

use super::clock::{between_ticks, renew_budget, settle};
use crate::{
    dev::testing::moment::TestSnapshot,
    luau::{NOTHING, Returns, Userdata},
    script::{api::Namespace, host::Lua},
};

impl Userdata for TestSnapshot {
    const TAG: u8 = 3;

    fn owned_bytes(&self) -> usize {
        self.moment.bytes
    }
}

pub fn install(sim: Namespace) {
    sim.add(c"sim.snapshot", take);
    sim.add(c"sim.restore", restore);
}

fn register_class(lua: &Lua) {
    let metatable = Namespace::new(lua);
    metatable.add(c"__tostring", |lua| lua.give("a snapshot"));
    metatable.set("__metatable", false);
    metatable.table.freeze();
    lua.register_class::<TestSnapshot>(metatable.table);
}

fn take(lua: &mut Lua) -> Returns {
    let context = settle(lua)?;
    if !context.has_snapshot_class.replace(true) {
        register_class(lua);
    }
    let snapshot = TestSnapshot::take(lua, &context)?;
    lua.give(lua.new_userdata(snapshot))
}

fn restore(lua: &mut Lua) -> Returns {
    let context = between_ticks(lua)?;
    let Some(snapshot) = lua.userdata::<TestSnapshot>(lua.argument(1)) else {
        return Err(lua.wanted(1, "the snapshot", "what sim.snapshot has returned"));
    };
    snapshot.restore(lua, &context)?;
    renew_budget(lua, &context)?;
    NOTHING
}
