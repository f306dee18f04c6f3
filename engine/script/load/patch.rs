//! Running each mod's `scripts/content.lua`, in a VM of its own, before content is sealed.

use super::{
    lexer::{self, Token},
    modules::{self, Requirer},
    sandbox,
};
use crate::{
    Fault,
    content::{Assets, Content, Key, Node, NodeValue, Place, Source, Tree, parse},
    luau::Vm,
    packs::{Role, Sources},
    script::{
        convert::values,
        host::{Host, PackInfo, Phase, Rules},
        run::failure::{blame, run_scripts},
    },
};
use std::collections::BTreeSet;

const FILE: &str = "scripts/content.lua";
const MOST_VALUES: usize = 10_000_000;

/// A path, and its new value.
type Edit = (Vec<Key>, Node);

pub fn run_all(sources: &Sources, packs: &[PackInfo], tree: &mut Tree) -> Result<(), Fault> {
    for (index, pack) in sources.packs.iter().enumerate() {
        let Some(source) = pack.source(FILE).filter(|_| pack.role == Role::Mod) else {
            continue;
        };
        let source = source?;
        let patched = run(sources, packs, index, &tree.root)?;
        let mut edits = Vec::new();
        compare(&tree.root, patched, &mut Vec::new(), &mut edits);
        let tokens = lexer::tokens(&source.text);
        for (path, mut node) in edits {
            let line = line_of(&source, &tokens, &path);
            set_places(
                &mut node,
                &Place {
                    source: Some(source.clone()),
                    line,
                    column: 0,
                },
            );
            tree.set(&path, node, true)?;
        }
    }
    Ok(())
}

/// Rules with the packs' modules and no content, since that is not ready yet.
fn rules_without_content(sources: &Sources, packs: &[PackInfo]) -> Result<Rules, Fault> {
    let mut tree = Tree::default();
    tree.add_file(
        "game",
        parse(&Source::decode("", "", b"(title: \"\")")?)?,
        false,
    )?;
    tree.add_defaults();
    Ok(Rules {
        sources: sources.clone(),
        content: Content::seal(tree, &Assets::new(), &[])?,
        packs: packs.to_vec(),
        warnings: Vec::new(),
        words: BTreeSet::new(),
        strings: BTreeSet::new(),
    })
}

/// Returns the content as a pack's script has left it.
fn run(sources: &Sources, packs: &[PackInfo], pack: usize, content: &Node) -> Result<Node, Fault> {
    let vm = Vm::new(Host::new(
        rules_without_content(sources, packs)?.into(),
        false,
    ));
    run_scripts(&vm, |lua| {
        let host = lua.host();
        let content = lua.outside_budget(|lua| values::push_writable(lua, content));
        sandbox::build(lua, content, false)?;
        host.phase.set(Phase::Requiring);
        modules::require(
            lua,
            Requirer::script_of(pack),
            &format!("{}.content", packs[pack].name),
        )?;
        values::read_node_within(lua, content, MOST_VALUES).map_err(|cause| {
            let file = sources.packs[pack].path(FILE);
            blame(host, Fault::in_file(file, format!("content: {cause}")))
        })
    })
}

/// Finds the smallest edits that turn `old` into `new`, so that the rest keeps its places.
fn compare(old: &Node, new: Node, path: &mut Vec<Key>, edits: &mut Vec<Edit>) {
    let is_same_shape = match (&old.value, &new.value) {
        // Lua cannot tell an empty table from an empty list, nor a word from text.
        (NodeValue::Table(_), NodeValue::Table(_) | NodeValue::List(_)) => true,
        (NodeValue::Word(old), NodeValue::Text(new)) if old == new => return,
        (NodeValue::List(old), NodeValue::List(new)) => old.len() == new.len(),
        _ => false,
    };
    if !is_same_shape {
        if *old != new {
            edits.push((path.clone(), new));
        }
        return;
    }
    let deleted = old.entries().filter(|(key, _)| new.child(key).is_none());
    let mut children: Vec<_> = deleted
        .map(|(key, _)| (key.clone(), NodeValue::Nil.into()))
        .collect();
    match new.value {
        NodeValue::Table(table) => children.extend(*table),
        NodeValue::List(list) => children.extend((1..).map(Key::Number).zip(list)),
        _ => {}
    }
    for (key, child) in children {
        let old_child = old.child(&key);
        path.push(key);
        match old_child {
            Some(old_child) => compare(old_child, child, path, edits),
            None => edits.push((path.clone(), child)),
        }
        path.pop();
    }
}

/// The script is not watched as it runs, so this is the first line that assigns to a key of the
/// path, or else that names one.
fn line_of(source: &Source, tokens: &[Token], path: &[Key]) -> u32 {
    let is_assigned = |&at: &usize| {
        let mut following = tokens[at + 1..].iter().skip_while(|token| token.is("]"));
        let mut is_equals_sign = || following.next().is_some_and(|token| token.is("="));
        is_equals_sign() && !is_equals_sign()
    };
    for name in path.iter().rev().map(Key::to_string) {
        let mentions = (0..tokens.len()).filter(|&at| tokens[at].text == name);
        if let Some(at) = mentions.clone().find(is_assigned).or(mentions.min()) {
            return source.text[..tokens[at].start].matches('\n').count() as u32 + 1;
        }
    }
    1
}

fn set_places(node: &mut Node, place: &Place) {
    node.place = place.clone();
    let children: Vec<_> = match &mut node.value {
        NodeValue::List(list) => list.iter_mut().collect(),
        NodeValue::Table(table) => table.values_mut().collect(),
        _ => Vec::new(),
    };
    for child in children {
        set_places(child, place);
    }
}
