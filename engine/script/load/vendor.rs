//! The globals of the files in `scripts/vendor`, which are libraries written for plain Lua.

use super::{
    compile::compile_text,
    loops::ITERATE,
    modules::{self, Requirer},
    resolve::{resolve, resolve_within_library},
};
use crate::{
    format::current::NameRoot,
    luau::{ENGINE_CHUNK, Operand, Returns, Table, Value},
    script::{
        api::Namespace,
        convert::Read,
        host::{ExportRoot, Host, Lua, VendorGlobals},
        run::failure::check_budget,
    },
};

/// The standard tables. Libraries add to them, so each pack's vendor files have their own copies.
const STANDARD_TABLES: [&str; 6] = ["bit32", "coroutine", "math", "string", "table", "utf8"];

/// The compiler cannot be interrupted, and gets through this much well within the time limit.
const MOST_CODE_BYTES: usize = 1 << 20;

/// Whether a pack has libraries that run under globals of their own.
pub fn has_libraries(host: &Host, pack: usize) -> bool {
    let mut files = host.rules.sources.packs[pack].files.keys();
    files.any(|file| host.rules.packs[pack].is_vendor_file(file))
}

/// Makes the globals of a pack's libraries, from those of its other scripts.
pub fn add_globals(lua: &Lua, pack: usize, ordinary: Table) -> Read<()> {
    let table = lua.clone_table(ordinary);
    lua.set_metatable(table.value(), None);
    let globals = Namespace { lua, table };
    globals.set("_G", table);
    let loaded = Namespace::new(lua);
    loaded.set("_G", table);
    for name in STANDARD_TABLES {
        let copy = lua.clone_table(lua.table(lua.get(table, name), name)?);
        globals.set(name, copy);
        loaded.set(name, copy);
    }
    let preload = lua.new_table(0, 0);
    let package = Namespace::new(lua);
    package.set("loaded", loaded.table);
    package.set("preload", preload);
    package.set("path", "");
    package.set("cpath", "");
    globals.set("package", package.table);
    let upvalues = [pack.into(), loaded.table.into(), preload.into()];
    globals.add_closure(c"require", upvalues, require);
    globals.add_closure(c"load", [table.into()], load);
    globals.add_closure(c"loadstring", [table.into()], load);
    let kept = VendorGlobals {
        globals: lua.keep_table(table),
        loaded: lua.keep_table(loaded.table),
    };
    lua.host().modules.borrow_mut().vendors.insert(pack, kept);
    Ok(())
}

/// Lets a pack call, as methods of text, the functions that its libraries have added to `string`.
pub fn extend_text_methods(lua: &Lua, string: Table, text_metatable: Table) {
    let fallback = Namespace::new(lua);
    fallback.add(c"__index", find_added_method);
    fallback.set("__metatable", false);
    let methods = lua.clone_table(string);
    lua.set_metatable(methods.value(), Some(fallback.table));
    methods.freeze();
    lua.set(text_metatable, "__index", methods);
}

fn find_added_method(lua: &mut Lua) -> Returns {
    let modules = lua.host().modules.borrow();
    let pack = modules.calling_pack(lua.calls());
    let Some(vendor) = pack.and_then(|pack| modules.vendors.get(&pack)) else {
        return lua.give(Operand::NIL);
    };
    let string = lua.get(lua.fetch_table(&vendor.globals), "string");
    let method = string.as_table().map(|own| lua.get(own, lua.argument(2)));
    lua.give(method)
}

/// Returns, for each pack, a table of the globals that its libraries have set.
pub fn export_roots(lua: &mut Lua) -> Vec<ExportRoot> {
    let host = lua.host();
    let modules = host.modules.borrow();
    let mut roots = Vec::new();
    for (&pack, vendor) in &modules.vendors {
        lua.scope(|lua| {
            let ordinary = lua.fetch_table(&modules.globals[pack]);
            let added = lua.new_table(0, 0);
            lua.for_each(lua.fetch_table(&vendor.globals), |lua, name, value| {
                let is_package = name.as_str() == Some("package");
                if lua.find(ordinary, name).is_none() && !is_package {
                    lua.set(added, name, value);
                }
            });
            roots.push(ExportRoot {
                name: NameRoot::Vendor(host.rules.packs[pack].name.clone()),
                value: lua.keep(added.value()),
            });
        });
    }
    roots
}

/// Its upvalues are its pack, `package.loaded` and `package.preload`.
fn require(lua: &mut Lua) -> Returns {
    let host = lua.host();
    let pack = lua.upvalue(1).coerced_number() as usize;
    let loaded = lua.table(lua.upvalue(2), "package.loaded")?;
    let preload = lua.table(lua.upvalue(3), "package.preload")?;
    let name = lua.string(1, "the module's name")?;
    let caller = host.modules.borrow().calling_source(lua.calls());
    let found = match caller.and_then(|caller| resolve_within_library(host, pack, &caller, name)) {
        Some(found) => Ok(Some(found)),
        None => resolve(host, Requirer::script_of(pack), name),
    };
    let found = match found {
        Ok(Some(found)) => found,
        Ok(None) => return lua.give(Operand::NIL),
        Err(missing) => return lua.give(find_without_file(lua, loaded, preload).ok_or(missing)?),
    };
    // A library whose files require each other enters itself in `package.loaded` first.
    let is_loading = host.modules.borrow().loading.contains(&found.full_name);
    let entered = || lua.find(loaded, name).or(lua.find(loaded, found.name()));
    if is_loading && let Some(module) = entered() {
        return lua.give(module);
    }
    let module = modules::load_module(lua, found, name)?;
    lua.set(loaded, name, module.value);
    lua.give(module.value)
}

/// The module that the first argument names, if a library has made it by hand.
fn find_without_file<'s>(lua: &Lua<'s>, loaded: Table, preload: Table) -> Option<Value<'s>> {
    let name = lua.argument(1);
    if let Some(module) = lua.find(loaded, name) {
        return Some(module);
    }
    let [returned] = lua.call(lua.find(preload, name)?, &[name.into()]);
    let module = modules::or_true(lua, returned);
    lua.set(loaded, name, module);
    Some(module)
}

/// `load` and `loadstring`, which take only text. The upvalue is the globals that code runs under
/// unless the fourth argument gives others.
fn load(lua: &mut Lua) -> Returns {
    let code = read_code(lua)?;
    let own_globals = lua.table(lua.upvalue(1), "the globals")?;
    let globals = lua.optional(4, |table| lua.table(table, "the environment"))?;
    let name = lua.argument(2).as_str().unwrap_or("(load)");
    let refuse = |cause: String| lua.give_all([Operand::NIL, (&cause).into()]);
    let Ok(code) = str::from_utf8(&code) else {
        return refuse(format!("{name}: the code is not UTF-8 text"));
    };
    check_budget(lua)?;
    // The code is first compiled alone, so that it cannot close the function that goes around it.
    // That function keeps loops in order under any globals.
    let wrapped = format!("local {ITERATE} = ... return function(...) {code}\nend");
    let bytecode = match compile_text(code).and_then(|_| compile_text(&wrapped)) {
        Ok(bytecode) => bytecode,
        Err(error) => return refuse(format!("{name}:{}: {}", error.line, error.message)),
    };
    // Under this name, a fault points at the script that has called the code.
    let chunk = lua.load(ENGINE_CHUNK, &bytecode, globals.unwrap_or(own_globals))?;
    let common = lua.fetch_table(lua.host().modules.borrow().common_globals());
    let [function] = lua.call(chunk, &[lua.get(common, ITERATE).into()]);
    lua.give(function)
}

/// The first argument is the code, or a function that returns it piece by piece.
fn read_code(lua: &mut Lua) -> Read<Vec<u8>> {
    let given = lua.argument(1);
    let mut code = Vec::new();
    if given.is_function() {
        let mut has_more = true;
        while has_more && code.len() <= MOST_CODE_BYTES {
            check_budget(lua)?;
            has_more = lua.scope(|lua| {
                let [piece] = lua.call(given, &[]);
                let piece = piece.as_bytes().unwrap_or_default();
                code.extend_from_slice(piece);
                !piece.is_empty()
            });
        }
    } else {
        code.extend_from_slice(lua.bytes(given, "the code")?);
    }
    if code.len() > MOST_CODE_BYTES {
        let megabytes = MOST_CODE_BYTES >> 20;
        return Err(format!("the code is past the limit of {megabytes} MB"));
    }
    Ok(code)
}
