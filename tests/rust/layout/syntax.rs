//! The names that one module defines, imports and mentions.

use std::collections::BTreeSet;
use syn::buffer::{Cursor, TokenBuffer};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, UseTree, Visibility};

/// The names between the `::` of a path.
pub type NamePath = Vec<String>;

/// One leaf of a `use` tree.
pub struct Import {
    /// What the module knows it as. A glob has no name.
    pub name: Option<String>,
    pub path: NamePath,
    pub is_re_export: bool,
}

/// A module's own code, without its submodules' and without its unit tests.
#[derive(Default)]
pub struct ModuleSyntax {
    pub definitions: BTreeSet<String>,
    pub imports: Vec<Import>,
    /// The paths in its code, macros' arguments included.
    pub mentions: BTreeSet<NamePath>,
    pub submodules: Vec<ItemMod>,
}

impl ModuleSyntax {
    pub fn of(items: &[Item]) -> Self {
        let mut syntax = Self::default();
        for item in items {
            if let Some(name) = defined_name(item) {
                syntax.definitions.insert(name.to_string());
            }
            syntax.visit_item(item);
        }
        syntax
    }

    fn add_imports(&mut self, tree: &UseTree, prefix: &[String], is_re_export: bool) {
        // `a::{self}` is `a`.
        let joined = |name: &syn::Ident| {
            let mut path = prefix.to_vec();
            if name != "self" || path.is_empty() {
                path.push(name.to_string());
            }
            path
        };
        let (path, name) = match tree {
            UseTree::Path(step) => {
                return self.add_imports(&step.tree, &joined(&step.ident), is_re_export);
            }
            UseTree::Group(group) => {
                for branch in &group.items {
                    self.add_imports(branch, prefix, is_re_export);
                }
                return;
            }
            UseTree::Name(leaf) => (joined(&leaf.ident), joined(&leaf.ident).pop()),
            UseTree::Rename(leaf) => (joined(&leaf.ident), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => (prefix.to_vec(), None),
        };
        self.imports.push(Import {
            name,
            path,
            is_re_export,
        });
    }
}

impl Visit<'_> for ModuleSyntax {
    fn visit_item_mod(&mut self, module: &ItemMod) {
        if !is_only_for_tests(&module.attrs) {
            self.submodules.push(module.clone());
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        if !is_only_for_tests(&item.attrs) {
            let is_re_export = !matches!(item.vis, Visibility::Inherited);
            self.add_imports(&item.tree, &[], is_re_export);
        }
    }

    /// `pub(super)` is not a use of the parent.
    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|it| it.ident.to_string());
        self.mentions.insert(names.collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let tokens = TokenBuffer::new2(call.tokens.clone());
        add_paths(tokens.begin(), &mut self.mentions);
        visit::visit_macro(self, call);
    }
}

fn is_only_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let condition = attribute.parse_args::<syn::Ident>();
        attribute.path().is_ident("cfg") && condition.is_ok_and(|name| name == "test")
    })
}

fn defined_name(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        _ => None,
    }
}

/// Returns every name and keyword in a file, outside its comments and strings.
pub fn words_in(text: &str) -> BTreeSet<String> {
    let tokens = TokenBuffer::new2(text.parse().unwrap());
    let mut paths = BTreeSet::new();
    add_paths(tokens.begin(), &mut paths);
    paths.into_iter().flatten().collect()
}

/// Finds the paths among tokens that need not parse as Rust.
fn add_paths(mut cursor: Cursor, paths: &mut BTreeSet<NamePath>) {
    while let Some((_, after_token)) = cursor.token_tree() {
        if let Some((inside, ..)) = cursor.any_group() {
            add_paths(inside, paths);
        }
        let Some((first, mut rest)) = cursor.ident() else {
            cursor = after_token;
            continue;
        };
        let mut path = vec![first.to_string()];
        while let Some((name, after_name)) = skip_double_colon(rest).and_then(Cursor::ident) {
            path.push(name.to_string());
            rest = after_name;
        }
        paths.insert(path);
        cursor = rest;
    }
}

fn skip_double_colon(cursor: Cursor<'_>) -> Option<Cursor<'_>> {
    let (first, cursor) = cursor.punct()?;
    let (second, cursor) = cursor.punct()?;
    (first.as_char() == ':' && second.as_char() == ':').then_some(cursor)
}
