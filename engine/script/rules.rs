//! Sources made ready to play: content merged and sealed, and each pack's place among the others.

use super::{lexer, patch, slips};
use crate::{
    Fault,
    content::{Assets, Content, Key, Node, NodeValue, Source, Tree, parse},
    fault::unknown,
    packs::{Manifest, Role, Sources},
};
use std::{collections::BTreeSet, sync::Arc};

#[derive(Clone)]
pub struct PackInfo {
    pub name: String,
    pub role: Role,
    pub version: String,
    /// The packs whose modules it may require.
    pub sees: Vec<usize>,
    pub optional: Vec<String>,
    pub settings: Node,
}

/// Many matches can share one, on any thread.
pub struct Rules {
    pub sources: Sources,
    pub content: Content,
    /// In the order of the sources' packs.
    pub packs: Vec<PackInfo>,
    pub warnings: Vec<Fault>,
    /// Every name and string in the scripts.
    pub words: BTreeSet<String>,
    /// The strings that are more than the name of an event to handle.
    pub strings: BTreeSet<String>,
}

impl Rules {
    pub fn new(sources: Sources) -> Result<Arc<Self>, Fault> {
        let mut packs = describe_packs(&sources)?;
        let (mut tree, mut assets) = (Tree::default(), Assets::new());
        let (mut words, mut strings, mut tags) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
        for pack in &sources.packs {
            for (file, bytes) in &pack.files {
                let source = || Source::decode(&pack.path(file), &pack.name, bytes);
                let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
                match (stem.strip_prefix("content/"), extension) {
                    (Some(name), "ron") => {
                        tree.add_file(name, parse(&source()?)?, pack.role == Role::Mod)?
                    }
                    (_, "lua") => {
                        let source = source()?;
                        let tokens = lexer::tokens(&source.text);
                        tags.extend(lexer::tags(&tokens).map(str::to_owned));
                        for (at, token) in tokens
                            .iter()
                            .enumerate()
                            .filter(|(_, token)| token.kind != lexer::Kind::Symbol)
                        {
                            note(&mut words, token.text);
                            if token.kind == lexer::Kind::Text
                                && !(at >= 2
                                    && (tokens[at - 2].is("on") || tokens[at - 2].is("before")))
                            {
                                note(&mut strings, token.text);
                            }
                        }
                    }
                    _ if ["ron", "lua"].contains(&&*extension.to_lowercase())
                        && extension != "ron" =>
                    {
                        let advice = format!(
                            "letter case counts: rename this file to end in .{}",
                            extension.to_lowercase()
                        );
                        return Err(Fault::in_file(pack.path(file), advice));
                    }
                    (Some(name), _) => {
                        drop(assets.insert(format!("{name}.{extension}"), bytes.clone()))
                    }
                    _ => {}
                }
            }
            let entry = pack
                .files
                .keys()
                .find(|file| file.eq_ignore_ascii_case("scripts/main.lua"));
            if let Some(file) = entry.filter(|_| !pack.files.contains_key("scripts/main.lua")) {
                return Err(Fault::in_file(
                    pack.path(file),
                    "letter case counts: rename this file to main.lua",
                ));
            }
        }

        let mut values = Vec::new();
        for (path, text) in &sources.overrides {
            let value = parse(&Arc::new(Source {
                path: format!("--set {path}"),
                pack: String::new(),
                text: text.clone(),
            }))?;
            match path
                .strip_prefix("mods.")
                .and_then(|rest| rest.rsplit_once('.'))
            {
                Some((name, key)) => set_setting(&sources, &mut packs, name, key, value)?,
                None => values.push((Key::path(path), value)),
            }
        }
        tree.add_defaults();
        patch::run_all(&sources, &packs, &mut tree)?;
        for (path, value) in values {
            tree.set(&path, value, true)?;
        }
        let mut warnings = slips::find(&sources, &tree, &words);
        let content = Content::seal(tree, &assets, &tags)?;
        warnings.extend(content.misspellings(|name| words.contains(name)));
        warnings.dedup_by(|a, b| (a.file(), a.line()) == (b.file(), b.line()));
        Ok(Arc::new(Self {
            sources,
            content,
            packs,
            warnings,
            words,
            strings,
        }))
    }
}

fn note(set: &mut BTreeSet<String>, word: &str) {
    if !set.contains(word) {
        set.insert(word.into());
    }
}

fn describe_packs(sources: &Sources) -> Result<Vec<PackInfo>, Fault> {
    let describe = |(index, pack): (usize, &crate::packs::Pack)| {
        let Manifest {
            dependencies,
            settings,
            version,
            ..
        } = pack.manifest()?;
        let place = |name: &str| sources.packs.iter().position(|other| other.name == name);
        let defaults = settings
            .into_iter()
            .map(|setting| (Key::Text(setting.name), setting.default));
        Ok(PackInfo {
            name: pack.name.clone(),
            role: pack.role,
            version: version.map_or("0.0.0".into(), |version| version.to_string()),
            sees: [0, index.min(1), index]
                .into_iter()
                .chain(dependencies.iter().filter_map(|needed| place(&needed.name)))
                .collect(),
            optional: dependencies
                .into_iter()
                .filter(|needed| needed.is_optional)
                .map(|needed| needed.name)
                .collect(),
            settings: NodeValue::Table(Box::new(defaults.collect())).into(),
        })
    };
    sources.packs.iter().enumerate().map(describe).collect()
}

fn set_setting(
    sources: &Sources,
    packs: &mut [PackInfo],
    name: &str,
    key: &str,
    value: Node,
) -> Result<(), Fault> {
    let index = sources
        .packs
        .iter()
        .position(|pack| pack.role == Role::Mod && pack.name == name);
    let index = index.ok_or_else(|| {
        value
            .place
            .fault(unknown("mod switched on named", name, sources.mods()))
    })?;
    let settings = sources.packs[index].manifest()?.settings;
    let missing = || {
        value.place.fault(unknown(
            "setting",
            key,
            settings.iter().map(|setting| &*setting.name),
        ))
    };
    settings
        .iter()
        .find(|setting| setting.name == key)
        .ok_or_else(missing)?
        .check(&value)?;
    if let NodeValue::Table(table) = &mut packs[index].settings.value {
        table.insert(key.into(), value);
    }
    Ok(())
}
