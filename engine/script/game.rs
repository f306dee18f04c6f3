//! One match, with the scripts that run it.

use super::{
    Effect, Rules,
    args::Read,
    dispatch,
    facts::{MatchStatus, Profile},
    failure::{blame, guard},
    handlers,
    host::{BUDGET, Host, Phase, VmOptions},
    modules, order,
    raw::{Lua, Vm},
    sandbox, scene,
    snapshot::{self, Snapshot},
    tick, values,
};
use crate::{
    Fault,
    content::Source,
    sim::{Input, World, builtin},
    view::Frame,
};
use std::{
    cell::{Cell, Ref},
    sync::{Arc, LazyLock},
};

/// Calls of handlers after which machine code is worth its compile time.
const WARM: u64 = 10_000;

/// After an error from anything but `draw` or `snapshot`, it is of no use until it is restored.
pub struct Match {
    pub(super) vm: Vm,
    native_chunks: Cell<usize>,
}

impl Match {
    /// Loads the scripts. There is no match until `start` or `restore`.
    pub fn new(rules: Arc<Rules>, build: VmOptions) -> Result<Self, Fault> {
        LazyLock::force(&sandbox::PRELUDE);
        let vm = Vm::new(Host::new(rules, build));
        guard(&vm, load)?;
        Ok(Self {
            vm,
            native_chunks: Cell::new(0),
        })
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.vm.host().rules
    }

    pub fn world(&self) -> Ref<'_, World> {
        self.vm.host().world.borrow()
    }

    pub fn status(&self) -> Ref<'_, MatchStatus> {
        self.vm.host().facts.borrow()
    }

    pub fn take_effects(&self) -> Vec<Effect> {
        self.vm.host().effects.take()
    }

    /// A tick that once succeeded must not fail on a slower day, so replays get ten times as long.
    pub fn set_replaying(&self, is_replaying: bool) {
        self.vm
            .host()
            .budget
            .set(BUDGET * if is_replaying { 10 } else { 1 });
    }

    pub fn start(&self, seed: u64, profile: Profile, input: Input) -> Result<(), Fault> {
        guard(&self.vm, |lua, host| {
            tick::start(lua, host, seed, profile, input)
        })
    }

    pub fn tick(&self, input: &Input) -> Result<(), Fault> {
        self.warm_up();
        guard(&self.vm, |lua, host| tick::tick(lua, host, input))
    }

    /// Compiles one script a tick, so that no frame waits for them all.
    fn warm_up(&self) {
        let (host, done) = (self.vm.host(), self.native_chunks.get());
        if host.trace.work.get() > WARM && !host.build.never_native && !host.build.instrumented {
            let modules = host.modules.borrow();
            let chunk = done
                .checked_sub(1)
                .map_or(Some(modules.prelude_chunk), |index| {
                    modules.chunks.get(index).map(|chunk| chunk.function)
                });
            chunk.inspect(|&chunk| self.vm.compile_natively(chunk));
            self.native_chunks.set(done + usize::from(chunk.is_some()));
        }
    }

    /// Fails if the match holds what cannot be stored.
    pub fn snapshot(&self) -> Result<Snapshot, Fault> {
        guard(&self.vm, snapshot::take)
    }

    /// Fails if the snapshot is damaged, or needs a kind or content that these rules lack.
    pub fn restore(&self, snapshot: &Snapshot) -> Result<(), Fault> {
        guard(&self.vm, |lua, host| snapshot::restore(lua, host, snapshot))
    }

    /// Tells the game and mods whose versions the match has not run under.
    pub fn migrate(&self) -> Result<(), Fault> {
        guard(&self.vm, tick::migrate)
    }

    /// `fraction` is how much of the time until the next tick has passed.
    pub fn draw(&self, fraction: f32) -> Result<Frame, Fault> {
        guard(&self.vm, |lua, host| draw(lua, host, fraction))
    }

    /// Runs a line from the console, and returns its values as text.
    pub fn evaluate(&self, code: &str) -> Result<String, Fault> {
        guard(&self.vm, |lua, host| {
            let source = |text| {
                Arc::new(Source {
                    path: "console".into(),
                    pack: String::new(),
                    text,
                })
            };
            let expression = source(format!("return {code}"));
            let source = if super::compile::compile(&expression, false).is_ok() {
                expression
            } else {
                source(code.into())
            };
            {
                let facts = &mut *host.facts.borrow_mut();
                facts.input.settle();
                facts.previous_input = facts.input.clone();
            }
            tick::interlude(lua, host, || {
                let globals = host.modules.borrow().globals[1];
                modules::push_chunk(lua, source, 1, globals)?;
                lua.call(0, Lua::ALL_RESULTS);
                Ok((1..=lua.top())
                    .map(|index| show(lua, index))
                    .collect::<Vec<_>>()
                    .join(", "))
            })
        })
    }
}

fn show(lua: Lua, index: i32) -> String {
    if !lua.is_table(index) {
        return lua.describe(index);
    }
    order::push_keys(lua, index);
    let entry = |place| {
        lua.get_item(-1, place);
        lua.copy(-1);
        lua.get(index);
        let entry = format!(
            "{} = {}",
            lua.describe(-2).trim_matches('"'),
            lua.describe(-1)
        );
        lua.pop(2);
        entry
    };
    let shown = format!(
        "{{ {} }}",
        (1..=lua.length(-1).min(40))
            .map(entry)
            .collect::<Vec<_>>()
            .join(", ")
    );
    lua.pop(1);
    shown
}

fn load(lua: Lua, host: &Host) -> Read<()> {
    sandbox::push_common(lua, host)?;
    values::push_content(lua);
    let kind = |name| {
        lua.get_field(2, c"kinds");
        lua.push(name);
        lua.get(-2);
        let kind = lua.take();
        lua.pop(1);
        kind
    };
    host.entities
        .kinds
        .get_or_init(|| host.content().kinds.names.iter().map(kind).collect());
    lua.set_field(1, c"content");
    host.modules.borrow_mut().common = lua.keep(1);
    for pack in 0..host.rules.packs.len() {
        sandbox::push_globals(lua, 1, pack, false, || {});
        lua.trust_globals(-1);
        host.modules.borrow_mut().globals.push(lua.take());
    }
    for (index, pack) in host.rules.sources.packs.iter().enumerate().skip(1) {
        if pack.files.contains_key("scripts/main.lua") {
            modules::push_module(lua, index, false, &format!("{}.main", pack.name))?;
            lua.pop(1);
        } else if let Some(file) = pack
            .files
            .keys()
            .find(|file| index == 1 && file.starts_with("scripts/"))
        {
            let advice = format!(
                "the game has {} but no main.lua, where its scripts begin",
                pack.path(file)
            );
            return Err(blame(
                host,
                Fault::in_file(pack.path("scripts/main.lua"), advice),
            ));
        }
    }
    handlers::subscribe(host);
    Ok(())
}

pub(super) fn draw(lua: Lua, host: &Host, fraction: f32) -> Read<Frame> {
    let _phase = host.enter(Phase::Drawing);
    host.world.borrow_mut().trails.get_or_insert_default();
    host.frame.replace(Frame::new(
        &host.content().game,
        &host.world.borrow(),
        fraction,
    ));
    order::forget_traversal(lua);
    dispatch::visit(lua, host, builtin::DRAW)?;
    host.trace.last.set(0);
    host.world.borrow_mut().events.cause = 0;
    let mut frame = host.frame.take();
    scene::add_entities(host, &mut frame);
    Ok(frame)
}
