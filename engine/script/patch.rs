//! Running each `scripts/content.lua`, in a VM of its own, before content is sealed.

use super::{
    failure::guard,
    host::{Host, Phase, VmOptions},
    lexer, modules,
    raw::Vm,
    rules::{PackInfo, Rules},
    sandbox, values,
};
use crate::{
    Fault,
    content::{Content, Key, Node, NodeValue, Place, Source, Tree, parse},
    packs::{Role, Sources},
};
use std::sync::{Arc, LazyLock};

const FILE: &str = "scripts/content.lua";

pub fn run_all(sources: &Sources, packs: &[PackInfo], tree: &mut Tree) -> Result<(), Fault> {
    for (index, pack) in sources
        .packs
        .iter()
        .enumerate()
        .filter(|(_, pack)| pack.role == Role::Mod)
    {
        let Some(source) = pack.source(FILE).transpose()? else {
            continue;
        };
        let after = run(sources, packs, index, &tree.root)?;
        let mut changes = Vec::new();
        compare(&tree.root, after, &mut Vec::new(), &mut changes);
        for (path, mut node) in changes {
            let line = line_of(&source, &path);
            stamp(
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

fn run(sources: &Sources, packs: &[PackInfo], index: usize, content: &Node) -> Result<Node, Fault> {
    let mut blank = Tree::default();
    blank.add_file(
        "game",
        parse(&Source::decode("", "", b"(title: \"\")")?)?,
        false,
    )?;
    blank.add_defaults();
    let rules = Rules {
        sources: sources.clone(),
        content: Content::seal(blank, &Default::default(), &[])?,
        packs: packs.to_vec(),
        warnings: Vec::new(),
        words: Default::default(),
        strings: Default::default(),
    };
    LazyLock::force(&sandbox::PRELUDE);
    guard(
        &Vm::new(Host::new(rules.into(), VmOptions::default())),
        |lua, host| {
            sandbox::push_common(lua, host)?;
            values::push_node(lua, content, false);
            lua.copy(-1);
            lua.set_field(1, c"content");
            for pack in 0..packs.len() {
                sandbox::push_globals(lua, 1, pack, false, || {});
                host.modules.borrow_mut().globals.push(lua.take());
            }
            host.phase.set(Phase::Requiring);
            modules::push_module(lua, index, false, &format!("{}.content", packs[index].name))?;
            let file = sources.packs[index].path(FILE);
            values::read_within(lua, 2, 10_000_000).map_err(|cause| {
                super::failure::blame(host, Fault::in_file(file, format!("content: {cause}")))
            })
        },
    )
}

fn entries(node: Node) -> Result<Vec<(Key, Node)>, Node> {
    match node.value {
        NodeValue::Table(table) => Ok(table.into_iter().collect()),
        NodeValue::List(list) => Ok((1..).map(Key::Number).zip(list).collect()),
        _ => Err(node),
    }
}

fn compare(old: &Node, new: Node, path: &mut Vec<Key>, changes: &mut Vec<(Vec<Key>, Node)>) {
    let is_alike = match (&old.value, &new.value) {
        (NodeValue::Table(_), NodeValue::Table(_) | NodeValue::List(_)) => true,
        (NodeValue::List(old), NodeValue::List(new)) => old.len() == new.len(),
        (NodeValue::Word(old), NodeValue::Text(new)) if old == new => return,
        _ => false,
    };
    if !is_alike {
        return changes.extend((*old != new).then(|| (path.clone(), new)));
    }
    let gone = old
        .entries()
        .filter(|(key, _)| new.child(key).is_none())
        .map(|(key, _)| (key.clone(), NodeValue::Nil.into()));
    for (key, child) in gone
        .collect::<Vec<_>>()
        .into_iter()
        .chain(entries(new).unwrap_or_default())
    {
        let before = old.child(&key);
        path.push(key);
        match before {
            Some(before) => compare(before, child, path, changes),
            None => changes.push((path.clone(), child)),
        }
        path.pop();
    }
}

/// The script is not watched as it runs, so this is the first line that assigns to a key of the
/// path, or else that names one.
fn line_of(source: &Source, path: &[Key]) -> u32 {
    let tokens = lexer::tokens(&source.text);
    let assigns = |at: usize| {
        tokens[at + 1..]
            .iter()
            .find(|token| !token.is("]"))
            .is_some_and(|token| token.is("="))
            && !tokens.get(at + 2).is_some_and(|token| token.is("="))
    };
    let named = |key: &Key| {
        let mentions = || (0..tokens.len()).filter(|&at| tokens[at].text == key.to_string());
        mentions().find(|&at| assigns(at)).or(mentions().next())
    };
    path.iter().rev().find_map(named).map_or(1, |at| {
        source.text[..tokens[at].start].matches('\n').count() as u32 + 1
    })
}

fn stamp(node: &mut Node, place: &Place) {
    node.place = Place {
        source: place.source.as_ref().map(Arc::clone),
        ..*place
    };
    match &mut node.value {
        NodeValue::List(list) => list.iter_mut().for_each(|child| stamp(child, place)),
        NodeValue::Table(table) => table.values_mut().for_each(|child| stamp(child, place)),
        _ => {}
    }
}
