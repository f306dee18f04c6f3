//! Copying a match once a tick's events have been delivered, for checkpoints and slots, and going
//! back to checkpoints.

use super::{
    dispatch::drain,
    failure::{check_budget, stop},
};
use crate::{
    content::EngineVersion,
    format::{PackedRecord, PagedRecord},
    limits,
    script::{
        convert::{Read, entities},
        host::{Effect, Host, Lua, SaveSlotRequest, SaveSlotTask, SaveSlotVerb},
        store::snapshot,
    },
    sim::{Data, Subject, builtin},
};
use std::sync::Arc;

const TEXT_BYTES_PER_PART: usize = 8;

/// Does what `world.go_back`, `world.checkpoint` and `saves` have asked for. It takes as long as
/// the scripts' data is large, and so one of each is not counted against the scripts' time.
pub fn carry_out_requests(lua: &mut Lua) -> Read<()> {
    go_back_and_add_checkpoint(lua)?;
    if !lua.host().status.borrow().slot_requests.is_empty() {
        hand_out_slot_tasks(lua)?;
    }
    Ok(())
}

fn hand_out_slot_tasks(lua: &mut Lua) -> Read<()> {
    let host = lua.host();
    let requests = std::mem::take(&mut host.status.borrow_mut().slot_requests);
    let mut now = None;
    for SaveSlotRequest { slot, verb } in requests {
        let task = match verb {
            SaveSlotVerb::Remove => SaveSlotTask::Remove { slot },
            SaveSlotVerb::Load => SaveSlotTask::Load { slot },
            SaveSlotVerb::Write => {
                let snapshot = match now.take() {
                    Some(snapshot) => snapshot,
                    None => lua.outside_budget(snapshot::take)?,
                };
                now = Some(snapshot.clone());
                SaveSlotTask::Write { slot, snapshot }
            }
        };
        host.effects.borrow_mut().add(Effect::SaveSlot(task))?;
    }
    Ok(())
}

fn go_back_and_add_checkpoint(lua: &mut Lua) -> Read<()> {
    let host = lua.host();
    for round in 0..limits::CHAIN {
        let Some(checkpoint) = checkpoint_to_go_back_to(host)? else {
            let is_wanted = std::mem::take(&mut host.status.borrow_mut().wants_checkpoint);
            return if is_wanted {
                add_checkpoint(lua)
            } else {
                Ok(())
            };
        };
        entities::sweep(lua);
        if round == 0 {
            lua.outside_budget(|lua| snapshot::go_back(lua, &checkpoint))?;
        } else {
            snapshot::go_back(lua, &checkpoint)?;
        }
        let subjects = [Subject::None, Subject::None];
        host.world
            .borrow_mut()
            .events
            .emit(builtin::WENT_BACK, subjects, Data::Script(None));
        drain(lua)?;
        check_budget(lua)?;
    }
    Err(stop(lua, "the handlers of went_back go back without end"))
}

fn checkpoint_to_go_back_to(host: &Host) -> Read<Option<Arc<PackedRecord>>> {
    let mut status = host.status.borrow_mut();
    let Some(forgotten) = status.wants_to_go_back.take() else {
        return Ok(None);
    };
    let kept = status.checkpoints.len().saturating_sub(forgotten);
    status.checkpoints.truncate(kept);
    let newest = status
        .checkpoints
        .last()
        .ok_or("there is no checkpoint to go back to")?;
    Ok(Some(newest.clone()))
}

/// Returns how many checkpoints are kept, given the newest. Scripts can see that number, so it goes
/// by a count of the match's parts, and not by how well they happen to be packed.
fn room_for(host: &Host, newest: &PagedRecord) -> usize {
    if host.content().engine_version == EngineVersion::FIRST {
        return limits::FEWEST_CHECKPOINTS;
    }
    let room = limits::CHECKPOINT_PARTS / count_parts(newest).max(1);
    room.clamp(limits::FEWEST_CHECKPOINTS, limits::CHECKPOINTS)
}

fn count_parts(paged: &PagedRecord) -> usize {
    let record = &paged.rest;
    let graph = &record.graph;
    let boards = graph.stashes.boards.iter();
    let stashed = boards.filter_map(|board| Some(&board.contents.as_ref()?.world));
    let mut parts = graph.tables.len() + record.profile.len() / TEXT_BYTES_PER_PART;
    parts += paged.entities.count();
    for world in stashed.chain([&record.world]) {
        parts += world.entities.len() + world.timers.len() + world.sparks.len();
    }
    for table in &graph.tables {
        parts += table.len();
    }
    for text in &graph.texts {
        parts += text.len() / TEXT_BYTES_PER_PART;
    }
    for map in &graph.maps {
        parts += map.values.len();
    }
    parts
}

fn add_checkpoint(lua: &mut Lua) -> Read<()> {
    let record = lua.outside_budget(snapshot::record)?;
    let checkpoint = lua.outside_budget(|_| PackedRecord::pack(&record))?;
    let checkpoints = &mut lua.host().status.borrow_mut().checkpoints;
    checkpoints.push(Arc::new(checkpoint));
    let surplus = checkpoints
        .len()
        .saturating_sub(room_for(lua.host(), &record));
    checkpoints.drain(..surplus);
    let bytes: usize = checkpoints
        .iter()
        .map(|checkpoint| checkpoint.bytes())
        .sum();
    if bytes > limits::CHECKPOINT_BYTES {
        return Err(format!(
            "the checkpoints are past their limit of {} MB; call world.forget_checkpoints() sooner",
            limits::CHECKPOINT_BYTES >> 20
        ));
    }
    Ok(())
}
