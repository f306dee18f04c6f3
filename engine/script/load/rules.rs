//! Making sources ready to play: merging and sealing content, and placing each pack among the others.

use super::{lints, patch, scripts::ENTRY, settings, vocabulary::Vocabulary};
use crate::{
    Fault,
    content::{Assets, Content, ContentFile, FolderContent, Key, NodeValue, Source, parse},
    packs::{Pack, Role, Sources},
    script::host::{GAME, LIBRARY, PackInfo, Rules},
};
use std::sync::Arc;

impl Rules {
    /// Content is built from the files in load order, then by each `content.lua`, then by `--set`.
    pub fn new(sources: Sources) -> Result<Arc<Self>, Fault> {
        let describe = |index| describe_pack(&sources, index);
        let mut packs = (0..sources.packs.len())
            .map(describe)
            .collect::<Result<Vec<_>, _>>()?;
        let mut files = FileReader::default();
        for pack in &sources.packs {
            files.read_pack(pack)?;
        }
        let FileReader {
            content_files,
            assets,
            vocabulary,
        } = files;
        let Vocabulary {
            words,
            strings,
            tags,
        } = vocabulary;
        let is_read = |name: &str| words.contains(name);
        let explain = |fault| sources.explain_missing_file(fault);
        let folders = FolderContent::read(&content_files, is_read).map_err(explain)?;
        let mut tree = folders.tree;

        let mut set_content = Vec::new();
        for (path, text) in &sources.overrides {
            let source = Source {
                path: format!("--set {path}"),
                pack: String::new(),
                text: text.clone(),
            };
            let value = parse(&Arc::new(source))?;
            match settings::split_path(path) {
                Some(setting) => settings::set(&sources, &mut packs, setting, value)?,
                None => set_content.push((Key::path(path), value)),
            }
        }
        tree.add_defaults();
        patch::run_all(&sources, &packs, &mut tree)?;
        for (path, value) in set_content {
            tree.set(&path, value, true)?;
        }

        let mut warnings = lints::find(&sources, &packs, &tree, &words);
        let mut content = Content::seal(tree, &assets, &tags).map_err(explain)?;
        warnings.extend(folders.warnings);
        warnings.extend(content.add_maps(folders.maps, is_read)?);
        warnings.extend_from_slice(&content.sounds.warnings);
        warnings.extend(content.misspellings(is_read));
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

fn describe_pack(sources: &Sources, index: usize) -> Result<PackInfo, Fault> {
    let pack = &sources.packs[index];
    let manifest = pack.manifest()?;
    let mut sees = vec![LIBRARY, index.min(GAME), index];
    let mut optional = Vec::new();
    for dependency in manifest.dependencies {
        sees.extend(
            sources
                .packs
                .iter()
                .position(|other| other.name == dependency.name),
        );
        if dependency.is_optional {
            optional.push(dependency.name);
        }
    }
    let defaults = manifest
        .settings
        .into_iter()
        .map(|setting| (Key::Text(setting.name), setting.default));
    Ok(PackInfo {
        name: pack.name.clone(),
        role: pack.role,
        version: manifest
            .version
            .map_or("0.0.0".into(), |version| version.to_string()),
        engine_version: pack.engine_version()?,
        sees,
        optional,
        settings: NodeValue::Table(Box::new(defaults.collect())).into(),
    })
}

/// What the packs' files have given so far.
#[derive(Default)]
struct FileReader {
    content_files: Vec<ContentFile>,
    assets: Assets,
    vocabulary: Vocabulary,
}

impl FileReader {
    fn read_pack(&mut self, pack: &Pack) -> Result<(), Fault> {
        let version = pack.engine_version()?;
        for (file, bytes) in &pack.files {
            check_letter_case(pack, file)?;
            if file.ends_with(".lua") {
                self.vocabulary.add_script(pack, file, bytes)?;
            } else if let Some(name) = file.strip_prefix("content/") {
                self.content_files.push(ContentFile {
                    name: name.into(),
                    path: pack.path(file),
                    pack: pack.name.clone(),
                    version,
                    is_patch: pack.role == Role::Mod,
                    bytes: bytes.clone(),
                });
                if !name.ends_with(".ron") {
                    self.assets.insert(name.into(), bytes.clone());
                }
            }
        }
        Ok(())
    }
}

/// Refuses a name that would work only where the file system ignores letter case.
fn check_letter_case(pack: &Pack, file: &str) -> Result<(), Fault> {
    let (_, extension) = file.rsplit_once('.').unwrap_or_default();
    let lower_case = extension.to_lowercase();
    let advice = if ["ron", "lua"].contains(&&*lower_case) && extension != lower_case {
        format!("rename this file to end in .{lower_case}")
    } else if file.eq_ignore_ascii_case(ENTRY) && !pack.files.contains_key(ENTRY) {
        "rename this file to main.lua".into()
    } else {
        return Ok(());
    };
    Err(Fault::in_file(
        pack.path(file),
        format!("letter case counts: {advice}"),
    ))
}
