//! `require` and `override`.

use super::{
    compile::compile,
    failure::blame,
    host::{Host, Phase},
    raw::{Frame, Lua, Ref, Returns},
};
use crate::{
    content::Source,
    fault::unknown,
    packs::{Pack, Role},
};
use rustc_hash::FxHashMap;
use std::{rc::Rc, sync::Arc};

pub struct Chunk {
    pub source: Arc<Source>,
    pub function: Ref,
    pub pack: usize,
}

pub struct Override {
    /// Such as `crates.rules.can_push`.
    pub name: String,
    pub module: Ref,
    pub previous: Ref,
    pub place: Frame,
}

#[derive(Default)]
pub struct Modules {
    pub prelude_chunk: Ref,
    /// What that returned.
    pub prelude: Ref,
    pub common: Ref,
    /// For each pack.
    pub globals: Vec<Ref>,
    pub test_globals: Ref,
    /// Folders of tests that `require` searches for a test, in order.
    pub test_folders: Vec<Pack>,
    /// What each module returned, by its full name.
    pub loaded: FxHashMap<Rc<str>, Ref>,
    /// Those that are being loaded, outermost first.
    pub loading: Vec<Rc<str>>,
    pub chunks: Vec<Chunk>,
    by_path: FxHashMap<Box<[u8]>, usize>,
    pub overrides: Vec<Override>,
}

impl Modules {
    pub fn chunk(&self, path: &[u8]) -> Option<&Chunk> {
        self.by_path.get(path).map(|&index| &self.chunks[index])
    }

    pub fn source(&self, path: &str) -> Option<&Arc<Source>> {
        self.chunk(path.as_bytes()).map(|chunk| &chunk.source)
    }
}

/// Pushes a script as a function.
pub fn push_chunk(lua: Lua, source: Arc<Source>, pack: usize, globals: Ref) -> Result<(), String> {
    let host = lua.host();
    let bytecode = compile(&source, host.build.instrumented).map_err(|fault| blame(host, fault))?;
    lua.push(globals);
    lua.load(&source.path, &bytecode, lua.top())?;
    lua.replace(-2);
    let modules = &mut *host.modules.borrow_mut();
    modules
        .by_path
        .insert(source.path.as_bytes().into(), modules.chunks.len());
    modules.chunks.push(Chunk {
        source,
        function: lua.keep(-1),
        pack,
    });
    Ok(())
}

struct Found {
    name: Rc<str>,
    pack: usize,
    file: String,
    /// Its place among the test folders.
    tests: Option<usize>,
}

fn file_in(pack: &Pack, folder: &str, module: &str) -> Option<String> {
    let stem = format!("{folder}/{}", module.replace('.', "/"));
    [format!("{stem}.lua"), format!("{stem}/init.lua")]
        .into_iter()
        .find(|file| pack.files.contains_key(file))
}

/// `None` for an optional dependency that is off.
fn find(host: &Host, caller: usize, is_test: bool, name: &str) -> Result<Option<Found>, String> {
    if name.split(['.', '/', '\\']).any(str::is_empty) {
        return Err(format!(
            "{name:?} is not a module's name; write one such as \"lib.menu\""
        ));
    }
    let (name, packs, own) = (
        &*name.replace('/', "."),
        &host.rules.sources.packs,
        &host.rules.packs[caller],
    );
    if is_test {
        let folders = &host.modules.borrow().test_folders;
        if let Some((index, file)) = folders
            .iter()
            .enumerate()
            .find_map(|(index, pack)| Some((index, file_in(pack, "tests", name)?)))
        {
            return Ok(Some(Found {
                name: folders[index].path(&file).into(),
                pack: caller,
                file,
                tests: Some(index),
            }));
        }
    }
    let found = |pack: usize, module: &str| {
        let name = format!("{}.{module}", packs[pack].name).into();
        file_in(&packs[pack], "scripts", module).map(|file| Found {
            name,
            pack,
            file,
            tests: None,
        })
    };
    let (head, rest) = name.split_once('.').unwrap_or((name, "main"));
    let named = packs.iter().position(|pack| pack.name == head);
    let theirs = || {
        named
            .filter(|pack| own.sees.contains(pack))
            .and_then(|pack| found(pack, rest))
    };
    let found = if name.contains('.') {
        theirs().or_else(|| found(caller, name))
    } else {
        found(caller, name).or_else(theirs)
    };
    match (found, named) {
        (Some(found), _) => Ok(Some(found)),
        (None, None) if own.optional.iter().any(|optional| optional == head) => Ok(None),
        (None, Some(pack)) if !own.sees.contains(&pack) => Err(match own.role {
            Role::Mod => format!(
                "the mod {} cannot see {head}; add it to the dependencies in mod.ron",
                own.name
            ),
            _ => format!("{} cannot use the modules of {head}", own.name),
        }),
        (None, _) => {
            let pack = &packs[named.unwrap_or(caller)];
            let prefix = if named.is_some() {
                format!("{}.", pack.name)
            } else {
                String::new()
            };
            let stems = pack
                .files
                .keys()
                .filter_map(|file| file.strip_prefix("scripts/")?.strip_suffix(".lua"));
            let names: Vec<_> = stems
                .map(|stem| format!("{prefix}{}", stem.replace('/', ".")))
                .collect();
            Err(unknown("module", name, names.iter().map(|name| &**name)))
        }
    }
}

struct Loading<'a>(&'a Host);

impl Drop for Loading<'_> {
    fn drop(&mut self) {
        self.0.modules.borrow_mut().loading.pop();
    }
}

/// Pushes what a module returns, and gives its full name.
pub fn push_module(
    lua: Lua,
    caller: usize,
    is_test: bool,
    name: &str,
) -> Result<Option<Rc<str>>, String> {
    let host = lua.host();
    let Some(found) = find(host, caller, is_test, name)? else {
        lua.push(());
        return Ok(None);
    };
    let mut modules = host.modules.borrow_mut();
    if let Some(&value) = modules.loaded.get(&found.name) {
        lua.push(value);
        return Ok(Some(found.name));
    }
    if let Some(start) = modules
        .loading
        .iter()
        .position(|other| *other == found.name)
    {
        return Err(format!(
            "these modules require each other: {} → {}",
            modules.loading[start..].join(" → "),
            found.name
        ));
    }
    let (pack, globals) = match found.tests {
        Some(folder) => (&modules.test_folders[folder], modules.test_globals),
        None => (
            &host.rules.sources.packs[found.pack],
            modules.globals[found.pack],
        ),
    };
    let source = pack
        .source(&found.file)
        .ok_or("the module has gone")?
        .map_err(|fault| blame(host, fault))?;
    modules.loading.push(found.name.clone());
    drop(modules);

    let _loading = Loading(host);
    let _phase = host.enter(if host.phase.get() == Phase::Loading {
        Phase::Loading
    } else {
        Phase::Requiring
    });
    push_chunk(lua, source, found.pack, globals)?;
    lua.push(name);
    lua.call(1, 1);
    if lua.is_nil(-1) {
        lua.pop(1);
        lua.push(true);
    }
    host.modules
        .borrow_mut()
        .loaded
        .insert(found.name.clone(), lua.keep(-1));
    Ok(Some(found.name))
}

pub fn require(lua: Lua, _: &Host) -> Returns {
    let caller = lua.number(Lua::upvalue(1)).unwrap_or_default() as usize;
    push_module(
        lua,
        caller,
        lua.is_true(Lua::upvalue(2)),
        lua.string(1, "the module's name")?,
    )
    .map(|_| 1)
}

/// Pushes the module that the first argument names, as the calling file sees it.
pub fn push_named_module(lua: Lua) -> Result<Option<Rc<str>>, String> {
    let caller = lua.find_caller(|path| {
        lua.host()
            .modules
            .borrow()
            .chunk(path)
            .map(|chunk| chunk.pack)
    });
    push_module(
        lua,
        caller.unwrap_or(1),
        false,
        lua.string(1, "the module's name")?,
    )
}

pub fn replace_function(lua: Lua, host: &Host) -> Returns {
    super::handlers::may_register(host)?;
    lua.set_top(3);
    let name = lua.string(2, "the function's name")?;
    lua.function(3, "the replacement")?;
    let Some(module) = push_named_module(lua)? else {
        return Ok(0);
    };
    if !lua.is_table(4) {
        return Err(format!("{module} does not return a table of functions"));
    }
    lua.copy(2);
    lua.get(4);
    if !lua.is_function(5) {
        let mut names = Vec::new();
        lua.for_each(4, || {
            names.extend(lua.string(-2, "").ok().filter(|_| lua.is_function(-1)))
        });
        names.sort_unstable();
        return Err(unknown(&format!("function in {module} named"), name, names));
    }
    lua.push(host.modules.borrow().prelude);
    lua.get_field(-1, c"wrap");
    lua.copy(3);
    lua.copy(5);
    lua.call(2, 1);
    host.handlers.borrow_mut().replace(lua, lua.address(5));
    lua.copy(2);
    lua.insert(-2);
    lua.set(4);
    let place = lua.frames().next().unwrap_or_default();
    host.modules.borrow_mut().overrides.push(Override {
        name: format!("{module}.{name}"),
        module: lua.keep(4),
        previous: lua.keep(5),
        place,
    });
    Ok(0)
}

/// Takes back all but the first `keep` overrides, as after a test.
pub fn undo_overrides(lua: Lua, keep: usize) {
    for undone in lua
        .host()
        .modules
        .borrow_mut()
        .overrides
        .drain(keep..)
        .rev()
    {
        lua.push(undone.module);
        lua.push(undone.name.rsplit('.').next());
        lua.push(undone.previous);
        lua.set(-3);
        lua.pop(1);
    }
}
