//! `gridwright list`.

use crate::ending::Status;
use crate::options::SharedArgs;
use crate::output;
use anyhow::Result;
use clap::Args;
use gridwright::internal::{Rules, Selection};
use std::collections::BTreeMap;

/// List the games, each with the mods that suit it
#[derive(Args)]
pub struct ListCommand;

impl ListCommand {
    /// Lists all that can be read, and reports the rest.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        let project = shared.project()?;
        let mut status = Status::Success;
        let mut manifests = BTreeMap::new();
        for name in project.mods() {
            match project.find_mod(&name).and_then(|pack| pack.manifest()) {
                Ok(manifest) => {
                    manifests.insert(name, manifest);
                }
                Err(fault) => {
                    output::tell(fault);
                    status = Status::Failure;
                }
            }
        }
        for game in project.games() {
            let title = match project.load(&Selection::new(&game)).and_then(Rules::new) {
                Ok(rules) => rules.content.game.title.clone(),
                Err(fault) => {
                    output::tell(fault);
                    status = Status::Failure;
                    "(does not load)".into()
                }
            };
            output::print(format!("{game:22} {title}"));
            for (name, manifest) in &manifests {
                if manifest.suits(&game) {
                    let title = manifest.title.as_ref().unwrap_or(name);
                    output::print(format!("  --mod {name:14} {title} {}", manifest.version()));
                }
            }
        }
        Ok(status)
    }
}
