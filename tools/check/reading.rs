//! What `check` finds by reading the content and the scripts.

use gridwright::{
    Fault,
    internal::{ENGINE_FIELDS, HandlerInfo, Key, Node, Rules, misspelt, nearest},
};
use std::collections::{BTreeMap, BTreeSet};

/// How often each name is a key in the content, and every text in it.
#[derive(Default)]
struct Mentions<'a> {
    keys: BTreeMap<&'a Key, usize>,
    texts: BTreeSet<&'a str>,
}

impl<'a> Mentions<'a> {
    fn of(rules: &'a Rules) -> Self {
        let (mut mentions, mut open) = (Self::default(), vec![&rules.content.tree.root]);
        while let Some(node) = open.pop() {
            mentions.texts.extend(node.text().into_iter().flat_map(|text| text.split('.').chain([text])));
            node.entries().for_each(|(key, _)| *mentions.keys.entry(key).or_default() += 1);
            open.extend(node.entries().map(|entry| entry.1).chain(node.list().unwrap_or_default()));
        }
        mentions
    }
}

/// Keys that a mod adds, which nothing else names and which are one slip away from a neighbour.
pub fn misspelt_patches(rules: &Rules) -> impl Iterator<Item = Fault> {
    let (tree, mentions) = (&rules.content.tree, Mentions::of(rules));
    let scripts =
        || rules.sources.packs.iter().flat_map(|pack| pack.files.iter()).filter(|file| file.0.ends_with(".lua"));
    let is_file_read = move |name: &str| {
        let is_in = |text: &str| {
            text.split("content.")
                .skip(1)
                .any(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next() == Some(name))
        };
        ["kinds", "sprites", "sounds", "palette"].contains(&name)
            || scripts().any(|(_, bytes)| is_in(&String::from_utf8_lossy(bytes)))
    };
    let added = tree.changes.iter().filter(|change| change.old.is_none() && !change.new.place.pack().is_empty());
    added.filter_map(move |change| {
        let (key, name) = change.path.last().map(|key| (key, key.to_string()))?;
        let is_known = match change.path.len() {
            1 => is_file_read(&name),
            _ => rules.words.contains(&name) || mentions.texts.contains(&*name) || mentions.keys.get(key) > Some(&1),
        };
        let is_meant =
            is_known || name.chars().count() < 3 || matches!(key, Key::Number(_)) || ENGINE_FIELDS.contains(&&*name);
        misspelt(tree, &change.path, &change.new.place).filter(|_| !is_meant)
    })
}

/// Values that two mods set, where the later does not know of the earlier.
pub fn quarrels(rules: &Rules) -> Vec<Fault> {
    let (mut last_set, mut faults) = (BTreeMap::<&[Key], (usize, &Node)>::new(), Vec::new());
    for change in &rules.content.tree.changes {
        let Some(pack) =
            rules.packs.iter().position(|pack| pack.name == change.new.place.pack()).filter(|&pack| pack > 1)
        else {
            continue;
        };
        let path = &change.path[..];
        let above = (1..path.len()).filter_map(|depth| last_set.get(&path[..depth])).filter(|_| change.old.is_some());
        let within = last_set.range(path..).take_while(|(other, _)| other.starts_with(path)).map(|entry| entry.1);
        let rival = within.chain(above).find(|(other, _)| !rules.packs[pack].sees.contains(other));
        if let Some((other, earlier)) = rival.filter(|_| !change.builds_on && change.old.as_ref() != Some(&change.new))
        {
            let (first, second) = (&rules.packs[*other].name, &rules.packs[pack].name);
            let message = format!("the mods {first} and {second} both set {}, and {second} wins", Key::join(path));
            let advice = "if that is meant, name the one as a dependency of the other, required or optional";
            faults.push(
                change
                    .new
                    .place
                    .fault(message)
                    .note(format!("{first} sets it at {}", earlier.place))
                    .note(advice)
                    .warning(),
            );
        }
        last_set.insert(path, (pack, &change.new));
    }
    faults
}

/// Handlers of events that were never emitted, and whose names appear nowhere else.
pub fn idle_handlers<'a>(
    rules: &'a Rules,
    handlers: &[HandlerInfo],
    emitted: impl Iterator<Item = &'a String>,
) -> Vec<Fault> {
    let emitted: BTreeSet<_> = emitted.map(|name| &**name).collect();
    let mut possible = Mentions::of(rules).texts;
    possible.extend(rules.strings.iter().map(|name| &**name));
    // A name that is nowhere in the scripts is put together by them, and may be so elsewhere too.
    let idle = handlers
        .iter()
        .filter(|handler| rules.words.contains(&handler.event))
        .filter(|handler| !emitted.contains(&*handler.event) && !possible.contains(&*handler.event));
    let complain = |HandlerInfo { event, place, .. }: &HandlerInfo| {
        let near = nearest(event, emitted.iter().copied())
            .or_else(|| nearest(event, rules.strings.iter().map(|name| &**name)));
        let hint = near.map(|near| format!("; did you mean \"{near}\"?")).unwrap_or_default();
        rules.sources.fault_at(&place.file, place.line, &format!("nothing emits the event \"{event}\"{hint}")).warning()
    };
    idle.map(complain).collect()
}
