//! A crate's tree of modules, and following a path to the file that defines its name.

use super::syntax::{ModuleSyntax, NamePath};
use std::collections::{BTreeMap, BTreeSet};

/// Globs can import each other in a circle, so a search gives up at this depth.
const MOST_RE_EXPORTS: usize = 12;

/// Texts by their paths in the repository.
pub type SourceFiles = BTreeMap<String, String>;

/// For each file, the other files that define what it uses.
pub type ImportGraph<'a> = BTreeMap<&'a str, BTreeSet<&'a str>>;

/// An index into the tree's list of modules. The root is 0.
type ModuleId = usize;

struct Module {
    file: String,
    parent: Option<ModuleId>,
    children: BTreeMap<String, ModuleId>,
    syntax: ModuleSyntax,
}

/// What a path stands for.
enum Target {
    Module(ModuleId),
    /// A type, a function or the like, in the module that defines it.
    Item(ModuleId),
    /// Something of another crate's, or a name that is not a module's at all.
    Foreign(NamePath),
}

/// The modules of one crate, under every feature and system, without those for tests.
pub struct ModuleTree {
    modules: Vec<Module>,
}

impl ModuleTree {
    /// Reads a crate from its root file. Panics if a module's file is missing or does not parse.
    pub fn read(files: &SourceFiles, root: &str) -> Self {
        let mut tree = Self {
            modules: Vec::new(),
        };
        let (folder, _) = root.rsplit_once('/').unwrap();
        tree.add(files, root, folder, &parse(files, root), None);
        tree
    }

    /// Adds a module and those within it, whose files are in `folder`.
    fn add(
        &mut self,
        files: &SourceFiles,
        file: &str,
        folder: &str,
        items: &[syn::Item],
        parent: Option<ModuleId>,
    ) -> ModuleId {
        let id = self.modules.len();
        let mut syntax = ModuleSyntax::of(items);
        let submodules = std::mem::take(&mut syntax.submodules);
        self.modules.push(Module {
            file: file.into(),
            parent,
            children: BTreeMap::new(),
            syntax,
        });
        for submodule in submodules {
            let name = submodule.ident.to_string();
            let named_file = path_attribute(&submodule).map(|path| format!("{folder}/{path}"));
            let folder = format!("{folder}/{name}");
            let child = if let Some((_, items)) = &submodule.content {
                self.add(files, file, &folder, items, Some(id))
            } else {
                let mut file = named_file.unwrap_or(format!("{folder}.rs"));
                if !files.contains_key(&file) {
                    file = format!("{folder}/mod.rs");
                }
                self.add(files, &file, &folder, &parse(files, &file), Some(id))
            };
            self.modules[id].children.insert(name, child);
        }
        id
    }

    /// Returns which files use the items of which. To re-export from a module below is no use.
    pub fn imports(&self) -> ImportGraph<'_> {
        let mut graph = ImportGraph::new();
        for (id, module) in self.modules.iter().enumerate() {
            let used = graph.entry(&module.file).or_default();
            for import in &module.syntax.imports {
                if let Target::Item(owner) = self.resolve(id, &import.path, false, 0)
                    && !(import.is_re_export && self.is_within(owner, id))
                {
                    used.insert(&self.modules[owner].file);
                }
            }
            for path in &module.syntax.mentions {
                if let Target::Item(owner) = self.resolve(id, path, false, 0) {
                    used.insert(&self.modules[owner].file);
                }
            }
            used.remove(module.file.as_str());
        }
        graph
    }

    /// Returns, for each file, the full paths of what it names in other crates.
    pub fn foreign_paths(&self) -> BTreeMap<&str, BTreeSet<NamePath>> {
        let mut by_file: BTreeMap<&str, BTreeSet<NamePath>> = BTreeMap::new();
        for (id, module) in self.modules.iter().enumerate() {
            let imported = module.syntax.imports.iter().map(|import| &import.path);
            for path in imported.chain(&module.syntax.mentions) {
                if let Target::Foreign(path) = self.resolve(id, path, false, 0) {
                    by_file.entry(&module.file).or_default().insert(path);
                }
            }
        }
        by_file
    }

    fn is_within(&self, inner: ModuleId, outer: ModuleId) -> bool {
        let mut ancestors = std::iter::successors(Some(inner), |&id| self.modules[id].parent);
        ancestors.any(|id| id == outer)
    }

    /// Follows a path from a module. A function may have the same name as a module, so
    /// `wants_module` says which of them the last name means.
    fn resolve(&self, from: ModuleId, path: &[String], wants_module: bool, depth: usize) -> Target {
        let mut module = from;
        for (index, name) in path.iter().enumerate() {
            let rest = &path[index + 1..];
            match self.look_up(module, name, wants_module || !rest.is_empty(), depth) {
                Some(Target::Module(inner)) => module = inner,
                Some(Target::Item(owner)) => return Target::Item(owner),
                Some(Target::Foreign(start)) => return Target::Foreign([&start, rest].concat()),
                None if index == 0 => return Target::Foreign(path.to_vec()),
                // A macro has defined it there.
                None => return Target::Item(module),
            }
        }
        Target::Module(module)
    }

    /// Finds one name in a module.
    fn look_up(
        &self,
        id: ModuleId,
        name: &str,
        wants_module: bool,
        depth: usize,
    ) -> Option<Target> {
        let module = &self.modules[id];
        match name {
            "crate" => return Some(Target::Module(0)),
            "self" => return Some(Target::Module(id)),
            "super" => return module.parent.map(Target::Module),
            _ => {}
        }
        let child = module.children.get(name).copied().map(Target::Module);
        if wants_module && child.is_some() {
            return child;
        }
        if module.syntax.definitions.contains(name) {
            return Some(Target::Item(id));
        }
        if depth > MOST_RE_EXPORTS {
            return None;
        }
        for import in &module.syntax.imports {
            // In `use anyhow::anyhow;` the first name is a crate, and not the import itself.
            let is_its_own_start = import.path[0] == name && child.is_none();
            if import.name.as_deref() == Some(name) && !is_its_own_start {
                return Some(self.resolve(id, &import.path, wants_module, depth + 1));
            }
        }
        child.or_else(|| self.look_up_in_globs(id, name, wants_module, depth + 1))
    }

    fn look_up_in_globs(
        &self,
        id: ModuleId,
        name: &str,
        wants_module: bool,
        depth: usize,
    ) -> Option<Target> {
        let imports = self.modules[id].syntax.imports.iter();
        // A glob cannot be the source of the name that its own path begins with.
        for glob in imports.filter(|import| import.name.is_none() && import.path[0] != name) {
            if let Target::Module(source) = self.resolve(id, &glob.path, true, depth)
                && let Some(target) = self.look_up(source, name, wants_module, depth)
            {
                return Some(target);
            }
        }
        None
    }
}

/// The file that `#[path = "..."]` gives a module.
fn path_attribute(module: &syn::ItemMod) -> Option<String> {
    let attribute = module.attrs.iter().find(|it| it.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit {
            lit: syn::Lit::Str(path),
            ..
        }) => Some(path.value()),
        _ => None,
    }
}

fn parse(files: &SourceFiles, path: &str) -> Vec<syn::Item> {
    let Some(text) = files.get(path) else {
        panic!("there is no file {path}");
    };
    match syn::parse_file(text) {
        Ok(file) => file.items,
        Err(error) => panic!("{path} does not parse: {error}"),
    }
}
