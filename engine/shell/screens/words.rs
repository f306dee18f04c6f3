//! The window's own texts, in the player's language.

use crate::{
    content::languages::{Filling, Language, Languages, MENU_PREFIX},
    limits,
    script::Rules,
};
use std::{fmt::Display, sync::Arc};

/// Finds the texts of the menus. A game's own come before the engine's.
pub struct Words {
    /// The system's languages, the most wanted first.
    system: Vec<String>,
    /// The language that the player has chosen in place of those.
    pub chosen: Option<String>,
    /// The game that is being played or looked at.
    pub game: Option<Arc<Rules>>,
}

impl Words {
    /// Asks the system or the browser for its languages.
    pub fn new(chosen: Option<String>) -> Self {
        Self {
            system: sys_locale::get_locales().collect(),
            chosen,
            game: None,
        }
    }

    /// Returns the player's languages, the most wanted first.
    pub fn wanted(&self) -> &[String] {
        match &self.chosen {
            Some(chosen) => std::slice::from_ref(chosen),
            None => &self.system,
        }
    }

    fn find(&self, game: Option<&Rules>, key: &str, fillings: &[Filling]) -> Option<String> {
        let key = format!("{MENU_PREFIX}{key}");
        let menus = Languages::of_menus();
        let original = &menus.list[0].code;
        let mut languages = Vec::new();
        for code in self.wanted().iter().chain([original]) {
            if let Some(game) = game {
                languages.extend(game.content.languages.akin_to(code));
            }
            languages.extend(menus.akin_to(code));
        }
        (languages.iter()).find_map(|it| it.text(&key, fillings, limits::TEXT_BYTES))
    }

    /// Returns a text of the menus, if there is one with this key.
    pub fn try_say(&self, key: &str) -> Option<String> {
        self.find(self.game.as_deref(), key, &[])
    }

    /// Returns a text of the menus.
    pub fn say(&self, key: &str) -> String {
        self.say_with(key, &[])
    }

    /// Returns a text of the menus, with values by their names.
    pub fn say_with(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let texts: Vec<String> = values.iter().map(|(_, value)| value.to_string()).collect();
        let pairs = values.iter().zip(&texts);
        let fillings: Vec<Filling> =
            (pairs.map(|(&(name, _), value)| Filling { name, value })).collect();
        let found = self.find(self.game.as_deref(), key, &fillings);
        found.unwrap_or_else(|| key.into())
    }

    /// Returns what the menus call a player, from 0.
    pub fn player(&self, player: usize) -> String {
        self.say_with("player", &[("number", &(player + 1))])
    }

    /// What a game says of itself is in the language in which it is shown.
    fn about_game(&self, rules: &Rules, key: &str) -> Option<String> {
        let languages = &rules.content.languages;
        let shown = languages.for_reader(self.wanted()).next()?;
        let key = format!("{MENU_PREFIX}{key}");
        let akin = languages.akin_to(&shown.code);
        (akin.iter()).find_map(|language| language.text(&key, &[], limits::TEXT_BYTES))
    }

    /// Returns a game's title.
    pub fn title(&self, rules: &Rules) -> String {
        let translated = self.about_game(rules, "title");
        translated.unwrap_or_else(|| rules.content.game.title.clone())
    }

    /// Returns a game's description.
    pub fn description(&self, rules: &Rules) -> String {
        let translated = self.about_game(rules, "description");
        translated.unwrap_or_else(|| rules.content.game.description.clone())
    }

    /// Returns what the menus call one of a game's actions.
    pub fn action(&self, rules: &Rules, action: usize) -> String {
        let name = rules.content.game.actions.name(action as u32);
        let own = self.about_game(rules, &format!("actions.{name}"));
        own.unwrap_or_else(|| self.usual_action(name))
    }

    /// Returns what the menus call an action of some name, if its game does not say.
    pub fn usual_action(&self, name: &str) -> String {
        let translated = self.find(None, &format!("actions.{name}"), &[]);
        translated.unwrap_or_else(|| name.replace('_', " "))
    }

    fn languages(&self) -> impl Iterator<Item = &Language> {
        let of_game = self.game.iter().flat_map(|it| &it.content.languages.list);
        of_game.chain(&Languages::of_menus().list)
    }

    /// Returns the codes of the languages to choose from, in order.
    pub fn codes(&self) -> Vec<&str> {
        let mut codes: Vec<&str> = self.languages().map(|it| it.code.as_str()).collect();
        codes.sort_unstable();
        codes.dedup();
        codes
    }

    /// Returns a language's own name for itself, or else its code.
    pub fn name_of(&self, code: &str) -> String {
        let key = format!("{MENU_PREFIX}name");
        let mut files = self.languages().filter(|language| language.code == code);
        let name = files.find_map(|language| language.text(&key, &[], limits::TEXT_BYTES));
        name.unwrap_or_else(|| code.into())
    }
}
