//! `gridwright why`.

use crate::{Outcome, options::Shared, say};
use clap::Args;
use gridwright::{
    Fault,
    internal::{Key, Match, Node, NodeValue, Rules, VmOptions, unknown},
};

/// Show who set a value, who handles an event, or who overrides a function
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright why bomberman kinds.bomb.fuse_ticks --mod diseases
  gridwright why bomberman caught
  gridwright why pacman pacman.targeting.blinky")]
pub struct Why {
    game: String,
    /// A path in the content, an event, or a module's function
    name: String,
}

fn brief(node: &Node) -> String {
    match node.to_string() {
        _ if node.value == NodeValue::Nil => "(removed)".into(),
        text if text.chars().count() > 100 => {
            format!("{}…", text.chars().take(100).collect::<String>())
        }
        text => text,
    }
}

/// Returns whether there were any rows.
fn table(heading: String, rows: Vec<(String, String)>) -> bool {
    let width = rows.iter().map(|row| row.0.chars().count()).max();
    width.inspect(|_| say(heading));
    rows.iter()
        .for_each(|(place, what)| say(format!("  {place:0$}  {what}", width.unwrap_or(0))));
    width.is_some()
}

impl Why {
    pub fn run(self, shared: &Shared) -> Outcome {
        let rules = Rules::new(shared.project()?.load(&shared.selection(&self.game))?)?;
        let (game, name) = (Match::new(rules.clone(), VmOptions::default())?, &self.name);
        let (tree, path) = (
            &rules.content.tree,
            Key::path(name.strip_prefix("content.").unwrap_or(name)),
        );
        let (handlers, functions) = (game.handlers(), game.functions());

        let steps = tree.history(&path).into_iter().map(|(place, node)| {
            (
                if place.source.is_some() {
                    place.to_string()
                } else {
                    "the engine".into()
                },
                brief(&node),
            )
        });
        let own = handlers
            .iter()
            .filter(|handler| handler.event == *name)
            .map(|handler| (handler.place.to_string(), handler.call.clone()));
        let chain = functions
            .get(name)
            .or(functions.get(&format!("{}.{name}", self.game)))
            .cloned()
            .unwrap_or_default();
        let role = |at: usize| {
            if at + 1 == chain.len() {
                "the original"
            } else {
                "an override"
            }
        };
        let found = [
            table(
                format!("{name} is set, in order, by"),
                steps.filter(|_| !path.is_empty()).collect(),
            ),
            table(format!("{name} is handled, in order, by"), own.collect()),
            table(
                format!("{name} runs, outermost first,"),
                chain
                    .iter()
                    .enumerate()
                    .map(|(at, place)| (place.to_string(), role(at).into()))
                    .collect(),
            ),
        ];
        if found.contains(&true) {
            return Ok(true);
        } else if game.emitted().contains(name) || rules.strings.contains(name) {
            say(format!("nothing handles {name}"));
            return Ok(true);
        }
        let depth = (0..path.len())
            .rfind(|&depth| tree.root.find(&path[..depth]).is_some())
            .unwrap_or(0);
        let siblings = tree
            .root
            .find(&path[..depth])
            .into_iter()
            .flat_map(Node::entries);
        let mut names: Vec<_> = siblings
            .map(|(key, _)| {
                Key::join(
                    &[
                        &path[..depth],
                        std::slice::from_ref(key),
                        path.get(depth + 1..).unwrap_or_default(),
                    ]
                    .concat(),
                )
            })
            .collect();
        names.extend(
            handlers
                .into_iter()
                .map(|handler| handler.event)
                .chain(functions.into_keys())
                .filter(|_| depth == 0),
        );
        Err(Fault::new(unknown(
            "value, event or function",
            name,
            names.iter().map(|name| &**name),
        )))
    }
}
