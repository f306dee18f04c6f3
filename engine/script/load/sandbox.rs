//! The globals that scripts see. Each game and mod has a frozen table of its own.

use super::{
    compile::compile_engine_chunk,
    inline_pairs::KEYS,
    loops::ITERATE,
    math,
    modules::{self, Requirer},
    overrides, storable, vendor,
};
use crate::{
    luau::{Bytecode, ENGINE_CHUNK, NOTHING, Operand, Returns, Table, Value},
    script::{
        api::{self, Namespace, suggestion},
        convert::{Read, values},
        host::{Lua, NO_MATCH, Prelude, Root},
        run::failure,
    },
};
use std::sync::LazyLock;

/// What scripts get of Luau's own globals.
const KEPT: &str = "assert error getmetatable setmetatable ipairs rawequal rawget rawset rawlen \
                    select tonumber tostring type typeof unpack bit32 coroutine math string table \
                    utf8 vector";

/// Libraries test for these, so they read as `nil`. Any other undeclared name is an error.
const REMOVED: &str = "os io debug package load loadstring loadfile dofile module collectgarbage \
                       gcinfo getfenv setfenv newproxy jit bit ffi arg warn _ENV";

static PRELUDE: LazyLock<Bytecode> =
    LazyLock::new(|| compile_engine_chunk(include_str!("prelude.lua")));

/// Makes every pack's globals. Where `content` is sealed, scripts may cache what they read from it.
pub fn build(lua: &mut Lua, content: Value, is_sealed: bool) -> Read<()> {
    let host = lua.host();
    api::register_classes(lua);
    let common = new_common_globals(lua)?;
    lua.set(common, "content", content);
    host.modules.borrow_mut().common_globals = Some(lua.keep_table(common));
    for (index, pack) in host.rules.packs.iter().enumerate() {
        lua.scope(|lua| {
            let settings = values::push_read_only(lua, &pack.settings, Root::Settings(index))?;
            host.content_index
                .borrow_mut()
                .settings
                .push(lua.keep_table(settings));
            let globals = new_globals(lua, Requirer::script_of(index))?.table;
            if vendor::has_libraries(host, index) {
                vendor::add_globals(lua, index, globals)?;
            }
            globals.freeze();
            if is_sealed {
                globals.trust_as_globals();
            }
            host.modules
                .borrow_mut()
                .globals
                .push(lua.keep_table(globals));
            Read::Ok(())
        })?;
    }
    Ok(())
}

/// The globals of a pack or of its tests. The caller freezes them.
pub fn new_globals<'a, 's>(lua: &'a Lua<'s>, owner: Requirer) -> Read<Namespace<'a, 's>> {
    let host = lua.host();
    let table = lua.clone_table(lua.fetch_table(host.modules.borrow().common_globals()));
    let globals = Namespace { lua, table };
    globals.set("_G", table);
    globals.set(
        "settings",
        &host.content_index.borrow().settings[owner.pack],
    );
    modules::install_require(globals, owner);
    api::random::install(globals, owner.pack, owner.is_test);
    let math = lua.clone_table(member(globals, "math")?.table);
    lua.set(math, "random", lua.get(table, "random"));
    math.freeze();
    globals.set("math", math);
    Ok(globals)
}

fn member<'a, 's>(globals: Namespace<'a, 's>, name: &str) -> Read<Namespace<'a, 's>> {
    let lua = globals.lua;
    Ok(Namespace {
        lua,
        table: lua.table(lua.get(globals.table, name), name)?,
    })
}

fn new_common_globals<'s>(lua: &Lua<'s>) -> Read<Table<'s>> {
    let globals = Namespace::new(lua);
    add_standard_library(globals, load_prelude(lua)?)?;
    api::install(globals);
    overrides::install(globals);
    storable::install(globals);
    globals.set("state", new_state(lua));

    let metatable = Namespace::new(lua);
    metatable.add(c"__index", read_undeclared);
    metatable.add(c"__newindex", write_undeclared);
    metatable.set("__metatable", false);
    lua.set_metatable(globals.table.value(), Some(metatable.table));
    Ok(globals.table)
}

fn load_prelude<'s>(lua: &Lua<'s>) -> Read<Table<'s>> {
    let standard = lua.standard_globals();
    standard.trust_as_globals();
    let chunk = lua.load(ENGINE_CHUNK, &PRELUDE, standard)?;
    let on_caught = lua.new_function(c"", failure::on_caught);
    let pairs = lua.new_function(c"pairs", api::iteration::pairs);
    let sort_numbers = lua.new_function(c"", api::number_sort::sort_numbers);
    let [prelude] = lua.call(
        chunk,
        &[on_caught.into(), pairs.into(), sort_numbers.into()],
    );
    let prelude = lua.table(prelude, "the prelude")?;
    lua.host().modules.borrow_mut().prelude = Some(Prelude {
        chunk: lua.keep(chunk),
        visit: lua.keep(lua.get(prelude, "visit")),
        wrap: lua.keep(lua.get(prelude, "wrap")),
    });
    Ok(prelude)
}

fn add_standard_library(globals: Namespace, prelude: Table) -> Read<()> {
    let lua = globals.lua;
    let standard = lua.standard_globals();
    for name in KEPT.split(' ') {
        globals.set(name, lua.get(standard, name));
    }
    globals.set("_VERSION", "Lua 5.1");
    globals.set("pcall", lua.get(prelude, "pcall"));
    globals.set("xpcall", lua.get(prelude, "xpcall"));
    globals.set(ITERATE, lua.get(prelude, "iterate"));
    globals.set(
        KEYS,
        lua.new_function(c"pairs", api::iteration::keys_for_loop),
    );
    member(globals, "coroutine")?.set("resume", lua.get(prelude, "resume"));
    math::make_portable(member(globals, "math")?);
    // It would use the system's `atan2`.
    member(globals, "vector")?.set("angle", Operand::NIL);
    let table = member(globals, "table")?;
    table.set("sort", lua.get(prelude, "sort"));
    table.set("foreachi", lua.get(prelude, "foreachi"));
    for name in ["freeze", "isfrozen", "foreach"] {
        table.set(name, Operand::NIL);
    }

    let host = lua.host();
    if (0..host.rules.packs.len()).any(|pack| vendor::has_libraries(host, pack))
        && let Some(metatable) = lua.metatable(lua.push(""))
    {
        vendor::extend_text_methods(lua, member(globals, "string")?.table, metatable);
    }

    let libraries = KEPT
        .split(' ')
        .filter_map(|name| lua.get(globals.table, name).as_table());
    for library in libraries.chain(lua.metatable(lua.push(""))) {
        library.freeze();
    }
    Ok(())
}

/// Until a match starts, any use of `state` is an error.
fn new_state<'s>(lua: &Lua<'s>) -> Table<'s> {
    let refuse = |_: &mut Lua| Err(format!("state: {NO_MATCH}"));
    let metatable = Namespace::new(lua);
    metatable.add(c"__index", refuse);
    metatable.add(c"__newindex", refuse);
    let state = lua.new_table(0, 8);
    lua.set_metatable(state.value(), Some(metatable.table));
    lua.host().state.get_or_init(|| lua.keep_table(state));
    state
}

fn read_undeclared(lua: &mut Lua) -> Returns {
    let name = lua.stringify(lua.argument(2));
    if REMOVED.split(' ').any(|removed| removed == name) {
        return NOTHING;
    }
    Err(format!(
        "{name} is not declared{}",
        suggestion(lua, lua.argument(1), &name)
    ))
}

fn write_undeclared(lua: &mut Lua) -> Returns {
    let name = lua.stringify(lua.argument(2));
    Err(format!(
        "{name} is not declared; put local before it, or keep it in state"
    ))
}
