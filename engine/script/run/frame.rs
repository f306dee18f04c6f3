//! Drawing a frame of the match.

use super::{fog, visits};
use crate::{
    script::{
        convert::Read,
        host::{Lua, Phase},
    },
    sim::builtin,
    view::Frame,
};

/// `fraction` is how much of the time until the next tick has passed.
pub fn draw(lua: &mut Lua, fraction: f32) -> Read<Frame> {
    let host = lua.host();
    let _phase = host.enter(Phase::Drawing);
    // A match that is never drawn keeps no trails.
    host.world.borrow_mut().trails.get_or_insert_default();
    {
        let mut drawing = host.drawing.borrow_mut();
        drawing.frame = Frame::new(&host.content().game, &host.world.borrow(), fraction);
        drawing.weight = 0;
        drawing.fog = None;
    }
    host.caches.traversals.take();
    visits::run_phase(lua, builtin::DRAW)?;
    host.chain.last_handler.set(None);
    host.world.borrow_mut().events.cause = 0;
    let mut frame = std::mem::take(&mut host.drawing.borrow_mut().frame);
    let request = host.drawing.borrow_mut().fog.take();
    let fog = match request {
        Some(request) if !frame.camera.hides_entities => {
            Some(fog::read(lua, request, frame.camera)?)
        }
        _ => None,
    };
    host.with_scene(|scene| scene.add_to(&mut frame, fog.as_ref()));
    Ok(frame)
}
