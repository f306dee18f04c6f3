//! Making checkpoints and going back to them, once a tick's events have been delivered.

use super::{
    dispatch::drain,
    failure::{check_budget, stop},
};
use crate::{
    format::PackedRecord,
    limits,
    script::{
        convert::{Read, entities},
        host::{Host, Lua},
        store::snapshot,
    },
    sim::{Data, Subject, builtin},
};
use std::sync::Arc;

/// Does what `world.go_back` and `world.checkpoint` have asked for. It takes as long as the match is
/// large, and so one of each is not counted against the scripts' time.
pub fn carry_out_requests(lua: &mut Lua) -> Read<()> {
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

fn add_checkpoint(lua: &mut Lua) -> Read<()> {
    let checkpoint = lua.outside_budget(snapshot::checkpoint)?;
    let checkpoints = &mut lua.host().status.borrow_mut().checkpoints;
    checkpoints.push(checkpoint);
    let surplus = checkpoints.len().saturating_sub(limits::CHECKPOINTS);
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
