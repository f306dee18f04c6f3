//! A test's slots, which are in memory and last as long as the test.

use crate::{
    dev::testing::context::TestContext,
    script::{SaveSlotTask, convert::Read, host::Lua, run::slots},
};

/// Does what the match has asked of its slots.
pub fn serve(lua: &mut Lua, context: &TestContext) -> Read<()> {
    loop {
        context.collect_effects(lua.host());
        let mut load = None;
        for task in context.slot_tasks.take() {
            let mut kept = context.slots.borrow_mut();
            match task {
                SaveSlotTask::Write { slot, snapshot } => {
                    kept.insert(slot, snapshot);
                }
                SaveSlotTask::Remove { slot } => {
                    kept.remove(&slot);
                }
                SaveSlotTask::Load { slot } => {
                    let saved = kept.get(&slot).cloned();
                    let saved = saved.ok_or_else(|| format!("this test has no slot {slot:?}"))?;
                    load = Some((slot, saved));
                }
            }
        }
        let Some((slot, saved)) = load else {
            return Ok(());
        };
        lua.scope(|lua| slots::load(lua, &slot, &saved))?;
    }
}
