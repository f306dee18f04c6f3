//! Applying `--set mods.<mod>.<setting>=<value>`.

use crate::{
    Fault,
    content::{Node, NodeValue},
    fault::unknown,
    packs::{Role, Sources},
    script::host::PackInfo,
};

/// The mod and the setting, if a path names one.
pub fn split_path(path: &str) -> Option<(&str, &str)> {
    path.strip_prefix("mods.")?.rsplit_once('.')
}

/// Fails unless the mod is on, and has such a setting that takes such a value.
pub fn set(
    sources: &Sources,
    packs: &mut [PackInfo],
    (mod_name, key): (&str, &str),
    value: Node,
) -> Result<(), Fault> {
    let Some(index) = packs
        .iter()
        .position(|pack| pack.role == Role::Mod && pack.name == mod_name)
    else {
        return Err(value
            .place
            .fault(unknown("mod switched on named", mod_name, sources.mods())));
    };
    let settings = sources.packs[index].manifest()?.settings;
    let Some(setting) = settings.iter().find(|setting| setting.name == key) else {
        let names = settings.iter().map(|setting| &*setting.name);
        return Err(value.place.fault(unknown("setting", key, names)));
    };
    setting.check(&value)?;
    if let NodeValue::Table(table) = &mut packs[index].settings.value {
        table.insert(key.into(), value);
    }
    Ok(())
}
