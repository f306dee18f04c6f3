//! What `check` finds by reading the content and the scripts.

use gridwright::{
    Fault,
    internal::{HandlerInfo, Key, Node, Rules, nearest},
};
use std::collections::{BTreeMap, BTreeSet};

/// Values that two mods set, where the later does not know of the earlier.
pub fn quarrels(rules: &Rules) -> Vec<Fault> {
    let (mut last_set, mut faults) = (BTreeMap::<&[Key], (usize, &Node)>::new(), Vec::new());
    for change in &rules.content.tree.changes {
        let Some(pack) = rules
            .packs
            .iter()
            .position(|pack| pack.name == change.new.place.pack())
            .filter(|&pack| pack > 1)
        else {
            continue;
        };
        let path = &change.path[..];
        let above = (1..path.len())
            .filter_map(|depth| last_set.get(&path[..depth]))
            .filter(|_| change.old.is_some());
        let within = last_set
            .range(path..)
            .take_while(|(other, _)| other.starts_with(path))
            .map(|entry| entry.1);
        let rival = within
            .chain(above)
            .find(|(other, _)| !rules.packs[pack].sees.contains(other));
        if let Some((other, earlier)) =
            rival.filter(|_| !change.builds_on && change.old.as_ref() != Some(&change.new))
        {
            let (first, second) = (&rules.packs[*other].name, &rules.packs[pack].name);
            let message = format!(
                "the mods {first} and {second} both set {}, and {second} wins",
                Key::join(path)
            );
            let advice =
                "if that is meant, name the one as a dependency of the other, required or optional";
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
    let mut possible: BTreeSet<_> = rules.content.tree.names().collect();
    possible.extend(rules.strings.iter().map(|name| &**name));
    // A name that is nowhere in the scripts is put together by them, and may be so elsewhere too.
    let idle = handlers
        .iter()
        .filter(|handler| rules.words.contains(&handler.event))
        .filter(|handler| {
            !emitted.contains(&*handler.event) && !possible.contains(&*handler.event)
        });
    let complain = |HandlerInfo { event, place, .. }: &HandlerInfo| {
        let near = nearest(event, emitted.iter().copied())
            .or_else(|| nearest(event, rules.strings.iter().map(|name| &**name)));
        let hint = near
            .map(|near| format!("; did you mean \"{near}\"?"))
            .unwrap_or_default();
        rules
            .sources
            .fault_at(
                &place.file,
                place.line,
                &format!("nothing emits the event \"{event}\"{hint}"),
            )
            .warning()
    };
    idle.map(complain).collect()
}
