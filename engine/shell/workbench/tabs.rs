//! The text of each of the inspector's tabs.

use crate::{
    content::Node,
    dev::HandlerInfo,
    runtime::Session,
    script::Listing,
    shell::{
        gfx::theme::{ACCENT, COOL, FAINT, INK},
        screens::ColoredLine,
    },
    sim::EntityId,
};
use std::{cmp::Reverse, collections::BTreeMap, time::Duration};

const MOST_EVENTS: usize = 200;

/// A match that cannot be stored lists nothing, and the playing screen shows why.
fn listing_of(session: &mut Session) -> Listing {
    let snapshot = session.snapshot();
    snapshot
        .map(|snapshot| snapshot.listing())
        .unwrap_or_default()
}

/// Returns a handler's game or mod, with its file and line within that.
fn place_of(handler: &HandlerInfo) -> String {
    let pack = &handler.pack;
    let path: &str = &handler.place.file;
    let in_scripts = path.split_once("scripts/").map_or(path, |(_, rest)| rest);
    let file = in_scripts
        .strip_prefix(&format!("{pack}/"))
        .unwrap_or(in_scripts);
    format!("{pack}: {file}:{}", handler.place.line)
}

fn kind_named<'a>(session: &'a Session, name: &str) -> Option<&'a Node> {
    session
        .rules()
        .content
        .tree
        .root
        .field("kinds")?
        .field(name)
}

/// Returns an entity's own fields and timers, and then what it has from its kind.
pub fn entity_lines(session: &mut Session, selected: Option<EntityId>) -> Vec<ColoredLine> {
    let Some(id) = selected else {
        return vec![
            ColoredLine::new("Click an entity, and again for the next", FAINT),
            ColoredLine::new("in its cell.", FAINT),
        ];
    };
    let values = listing_of(session).0;
    let entity = format!("#{id}");
    let Some(kind) = values.get(&format!("{entity}.kind")) else {
        let text = format!("{entity} is not in the match at this tick");
        return vec![ColoredLine::new(text, FAINT)];
    };
    let kind = kind.trim_matches('"');
    let mut lines = vec![ColoredLine::new(format!("{kind} {entity}"), ACCENT)];
    for (path, value) in &values {
        let rest = path.strip_prefix(&entity);
        let field = rest.and_then(|rest| rest.strip_prefix(['.', ':', ' ']));
        if let Some(field) = field.filter(|field| *field != "kind") {
            let color = if field.starts_with("timer ") {
                COOL
            } else {
                INK
            };
            lines.push(ColoredLine::new(format!("{field} = {value}"), color));
        }
    }
    lines.push(ColoredLine::new("from its kind", ACCENT));
    for (field, value) in kind_named(session, kind)
        .into_iter()
        .flat_map(Node::entries)
    {
        if !values.contains_key(&format!("{entity}.{field}")) {
            lines.push(ColoredLine::new(format!("{field} = {value}"), FAINT));
        }
    }
    lines
}

/// Returns the values in `state`, and the match's own timers.
pub fn state_lines(session: &mut Session) -> Vec<ColoredLine> {
    let mut lines = Vec::new();
    for (path, value) in listing_of(session).0 {
        if path.starts_with("state") || path.starts_with("timer ") {
            let name = path.trim_start_matches("state.");
            lines.push(ColoredLine::new(format!("{name} = {value}"), INK));
        }
    }
    lines
}

/// Returns the latest events, each with its cause and the handlers that ran.
pub fn event_lines(session: &Session) -> Vec<ColoredLine> {
    let mut lines = Vec::new();
    for entry in session.current().log(MOST_EVENTS) {
        let heading = format!("{} {} {}", entry.tick, entry.event, entry.subjects);
        lines.push(ColoredLine::new(heading, INK));
        let cause = entry.cause.as_ref().map_or("the engine".into(), place_of);
        lines.push(ColoredLine::new(format!("  from {cause}"), FAINT));
        for handler in &entry.handlers {
            lines.push(ColoredLine::new(
                format!("  ran  {}", place_of(handler)),
                COOL,
            ));
        }
    }
    lines
}

/// Returns the script time in a tick by game or mod and by handler, from that of so many ticks.
pub fn time_lines(session: &Session, ticks: u64) -> Vec<ColoredLine> {
    let mut handlers = session.current().handlers();
    handlers.sort_by_key(|handler| Reverse(handler.spent));
    let mut by_pack = BTreeMap::<&str, Duration>::new();
    for handler in &handlers {
        *by_pack.entry(&handler.pack).or_default() += handler.spent;
    }
    let row = |spent: Duration, name: &str| {
        let microseconds = spent.as_secs_f64() * 1e6 / ticks as f64;
        format!("{microseconds:7.1} {name}")
    };
    let mut lines = vec![ColoredLine::new("microseconds a tick", FAINT)];
    for (pack, spent) in by_pack {
        lines.push(ColoredLine::new(row(spent, pack), ACCENT));
    }
    for handler in handlers.iter().filter(|handler| !handler.spent.is_zero()) {
        lines.push(ColoredLine::new(row(handler.spent, &handler.call), INK));
        lines.push(ColoredLine::new(
            format!("        {}", place_of(handler)),
            FAINT,
        ));
    }
    lines
}
