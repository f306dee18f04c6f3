//! `gridwright list`.

use crate::{Outcome, options::Shared, say, warn};
use clap::Args;
use gridwright::internal::{Rules, Selection};

/// List the games, each with the mods that suit it
#[derive(Args)]
pub struct List;

impl List {
    pub fn run(self, shared: &Shared) -> Outcome {
        let project = shared.project()?;
        let manifests: Vec<_> = project
            .mods()
            .into_iter()
            .map(|name| {
                project
                    .find_mod(&name)?
                    .manifest()
                    .map(|manifest| (name, manifest))
            })
            .collect();
        let mut is_clean = manifests
            .iter()
            .filter_map(|manifest| manifest.as_ref().err())
            .map(warn)
            .count()
            == 0;
        for game in project.games() {
            let rules = project
                .load(&Selection::new(&game))
                .and_then(Rules::new)
                .inspect_err(warn);
            is_clean &= rules.is_ok();
            say(format!(
                "{game:22} {}",
                rules
                    .as_ref()
                    .map_or("(does not load)", |rules| &rules.content.game.title)
            ));
            for (name, manifest) in manifests
                .iter()
                .flatten()
                .filter(|(_, manifest)| manifest.suits(&game))
            {
                say(format!(
                    "  --mod {name:14} {} {}",
                    manifest.title.as_ref().unwrap_or(name),
                    manifest.version()
                ));
            }
        }
        Ok(is_clean)
    }
}
