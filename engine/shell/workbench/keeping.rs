//! Keeping edits of content while a match is played, for all the panels that make them.

use crate::{
    Fault,
    dev::editing::{ContentEdit, ContentKeeper, KeptEdits},
    script::Rules,
    shell::screens::{Playing, Shell},
};
use std::sync::Arc;

/// The keeper of one match's game, and the rules that its files make.
#[derive(Default)]
pub struct Keeping {
    keeper: Option<ContentKeeper>,
    /// The rules that were last seen in force at the end of the timeline.
    in_force: Option<Arc<Rules>>,
    /// Rules that an edit has made since, and that the match has not taken up there.
    newer: Option<Arc<Rules>>,
}

impl Keeping {
    /// Returns the rules whose content is edited. They do not go back in time with the match.
    pub fn rules(&mut self, playing: &Playing) -> Arc<Rules> {
        let current = playing.session.rules();
        let in_force = self.in_force.get_or_insert_with(|| current.clone());
        if playing.session.is_at_end() && !Arc::ptr_eq(in_force, current) {
            *in_force = current.clone();
            self.newer = None;
        }
        self.newer.as_ref().unwrap_or(in_force).clone()
    }

    /// Returns the keeper, which knows the user's own mod.
    pub fn keeper(&mut self, shell: &Shell, playing: &Playing) -> &mut ContentKeeper {
        let (places, sources) = (&shell.places, &playing.session.rules().sources);
        self.keeper
            .get_or_insert_with(|| ContentKeeper::new(&places.project, &places.root, sources))
    }

    /// Returns the name of the user's own mod, if that has been made and is off.
    pub fn idle_mod(&mut self, shell: &Shell, playing: &Playing) -> Option<String> {
        let name = self.keeper(shell, playing).own_mod.name.clone();
        let is_on = playing.plan.selection.mods.contains(&name)
            || self.rules(playing).sources.mods().any(|on| on == name);
        let is_made = || shell.places.root.join("mods").join(&name).is_dir();
        (!is_on && is_made()).then_some(name)
    }

    /// Writes edits into their files, and reloads the match. Fails as [`ContentKeeper::keep`] does,
    /// and shows that as a notice, since a panel's own words may be scrolled out of sight.
    pub fn keep(
        &mut self,
        shell: &mut Shell,
        playing: &mut Playing,
        edits: &[ContentEdit],
    ) -> Result<KeptEdits, Fault> {
        let rules = self.rules(playing);
        let keeper = self.keeper(shell, playing);
        let result = keeper.keep(&rules, &mut playing.plan.selection, edits);
        match &result {
            Ok(kept) => {
                if let Some(name) = &kept.switched_on {
                    remember_mod(shell, playing.game(), None, name);
                }
                self.reload(shell, playing);
                let news = format!("kept in {}", kept.files.join(" and "));
                shell.notices.record_news(news);
            }
            Err(fault) => shell.notices.report(fault),
        }
        result
    }

    /// Moves the match and the editors to the files and the selection as they are now.
    pub fn reload(&mut self, shell: &mut Shell, playing: &mut Playing) {
        let sources = playing.read_files();
        playing.reload(shell, sources.clone());
        self.newer = match playing.refusal {
            None => Some(playing.session.rules().clone()),
            Some(_) => sources.and_then(Rules::new).ok(),
        };
    }
}

/// Has the launcher switch a mod on from now on, in place of the name that it had.
pub fn remember_mod(shell: &mut Shell, game: &str, former_name: Option<&str>, name: &str) {
    shell.change_settings(|settings| {
        let mods = &mut settings.games.entry(game.into()).or_default().mods;
        mods.retain(|other| other != name && Some(other.as_str()) != former_name);
        mods.push(name.into());
    });
}
