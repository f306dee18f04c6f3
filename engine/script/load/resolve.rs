//! Which file a module's name stands for.

use crate::{
    content::Source,
    fault::unknown,
    packs::{Role, VENDOR_FOLDER},
    script::{convert::Read, host::Host},
};
use std::rc::Rc;

/// Whose `require` is asking.
#[derive(Clone, Copy)]
pub struct Requirer {
    pub pack: usize,
    /// A test looks in the folders of tests first.
    pub is_test: bool,
}

impl Requirer {
    pub fn script_of(pack: usize) -> Self {
        Self {
            pack,
            is_test: false,
        }
    }
}

pub struct ModuleFile {
    /// The same for every way of naming the module, such as `bomberman.bombs`.
    pub full_name: Rc<str>,
    /// Where in `full_name` the pack's name has ended.
    name_start: usize,
    pub pack: usize,
    pub file: String,
    /// Its place among the folders of tests, if it is in one.
    pub test_folder: Option<usize>,
}

impl ModuleFile {
    /// Its name within its pack, such as `bombs`.
    pub fn name(&self) -> &str {
        &self.full_name[self.name_start..]
    }
}

/// Gives `None` for a module of an optional dependency that is off.
pub fn resolve(host: &Host, requirer: Requirer, name: &str) -> Read<Option<ModuleFile>> {
    if name.split(['.', '/', '\\']).any(str::is_empty) {
        return Err(format!(
            "{name:?} is not a module's name; write one such as \"lib.menu\""
        ));
    }
    let name = &name.replace('/', ".");
    if requirer.is_test
        && let Some(found) = among_tests(host, requirer.pack, name)
    {
        return Ok(Some(found));
    }
    let own = &host.rules.packs[requirer.pack];
    let (head, rest) = split_pack(host, name);
    let named_pack = host.rules.packs.iter().position(|pack| pack.name == head);
    let ours = among_scripts(host, requirer.pack, name);
    let theirs = named_pack
        .filter(|pack| own.sees.contains(pack))
        .and_then(|pack| among_scripts(host, pack, rest));
    let found = if name.contains('.') {
        theirs.or(ours)
    } else {
        ours.or(theirs)
    };
    match named_pack {
        _ if found.is_some() => Ok(found),
        None if own.optional.iter().any(|optional| optional == head) => Ok(None),
        None => Err(no_such_module(host, requirer.pack, "", name)),
        Some(pack) if own.sees.contains(&pack) => {
            Err(no_such_module(host, pack, &format!("{head}."), name))
        }
        Some(_) if own.role == Role::Mod => Err(format!(
            "the mod {} cannot see {head}; add it to the dependencies in mod.ron",
            own.name
        )),
        Some(_) => Err(format!("{} cannot use the modules of {head}", own.name)),
    }
}

/// Splits a name into what may be a pack's name, which can itself have dots, and the rest.
fn split_pack<'n>(host: &Host, name: &'n str) -> (&'n str, &'n str) {
    let packs = host.rules.sources.packs.iter();
    let within_packs = packs.filter_map(|pack| pack.own_module(name));
    match within_packs.min_by_key(|rest| rest.len()) {
        Some(rest) => (&name[..name.len() - rest.len() - 1], rest),
        None => name.split_once('.').unwrap_or((name, "main")),
    }
}

/// Looks for a module in the folder of a library's file, and in each above it up to `vendor`.
pub fn resolve_within_library(
    host: &Host,
    pack: usize,
    caller: &Source,
    name: &str,
) -> Option<ModuleFile> {
    let files = &host.rules.sources.packs[pack];
    let within_vendor = caller.path.strip_prefix(&files.path(VENDOR_FOLDER))?;
    let own_file = format!("vendor/{within_vendor}");
    let name = name.trim_start_matches("./");
    for (end, _) in own_file.rmatch_indices('/') {
        let module = format!("{}.{name}", &own_file[..end]).replace('/', ".");
        if let Some(found) = among_scripts(host, pack, &module)
            && files.path(&found.file) != caller.path
        {
            return Some(found);
        }
    }
    None
}

fn among_tests(host: &Host, pack: usize, name: &str) -> Option<ModuleFile> {
    let modules = host.modules.borrow();
    modules
        .tests
        .as_ref()?
        .folders
        .iter()
        .enumerate()
        .find_map(|(index, folder)| {
            let file = folder.module_file("tests", name)?;
            Some(ModuleFile {
                full_name: folder.path(&file).into(),
                name_start: 0,
                pack,
                file,
                test_folder: Some(index),
            })
        })
}

fn among_scripts(host: &Host, pack: usize, name: &str) -> Option<ModuleFile> {
    let files = &host.rules.sources.packs[pack];
    let file = files.module_file("scripts", name)?;
    Some(ModuleFile {
        full_name: format!("{}.{name}", files.name).into(),
        name_start: files.name.len() + 1,
        pack,
        file,
        test_folder: None,
    })
}

fn no_such_module(host: &Host, pack: usize, prefix: &str, name: &str) -> String {
    let last_part = format!("{}.lua", name.rsplit('.').next().unwrap_or_default());
    let is_meant = |file: &str| file.starts_with(&last_part);
    if let Some(cause) = host.rules.sources.describe_unused(is_meant) {
        return cause;
    }
    let files = host.rules.sources.packs[pack].files.keys();
    let stems = files.filter_map(|file| file.strip_prefix("scripts/")?.strip_suffix(".lua"));
    let names: Vec<_> = stems
        .map(|stem| format!("{prefix}{}", stem.replace('/', ".")))
        .collect();
    unknown("module", name, names.iter().map(String::as_str))
}
