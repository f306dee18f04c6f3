//! Which keys and buttons work each action, and which of a key's two names counts.

use crate::{
    content::GameConfig,
    runtime::{Choices, Settings},
    script::Rules,
    shell::platform::Button,
};

/// Together these make a cross under one hand, so it is their places that matter.
const STEERING_KEYS: [&str; 4] = ["W", "A", "S", "D"];

/// A game's keys and buttons, with the player's choices in place of the game's own.
#[derive(Clone, Copy)]
pub struct Bindings<'a> {
    pub game: &'a GameConfig,
    choices: Option<&'a Choices>,
}

impl<'a> Bindings<'a> {
    /// Returns the bindings of the game that the rules are for.
    pub fn of(rules: &'a Rules, settings: &'a Settings) -> Self {
        Self {
            game: &rules.content.game,
            choices: settings.games.get(rules.sources.game()),
        }
    }

    /// Returns the name of an action.
    pub fn action_name(self, action: usize) -> &'a str {
        self.game.actions.name(action as u32)
    }

    /// Returns the names of the keys and buttons that work an action for a player, from 0.
    pub fn names(self, player: usize, action: usize) -> Vec<&'a str> {
        let own = self
            .choices
            .and_then(|choices| choices.keys.get(&(player + 1)));
        match own.and_then(|own| own.get(self.action_name(action))) {
            Some(chosen) => chosen.iter().map(String::as_str).collect(),
            None => self.game.keys[player][action].clone(),
        }
    }

    /// Returns each player and action that a key or button works.
    pub fn uses_of(self, name: &str) -> Vec<(usize, usize)> {
        let mut uses = Vec::new();
        for player in 0..self.game.players {
            for action in 0..self.game.actions.len() {
                if self.names(player, action).contains(&name) {
                    uses.push((player, action));
                }
            }
        }
        uses
    }

    /// Returns the one name that a key goes by in this game: that of its place, or its label.
    ///
    /// On a French keyboard the key in W's place is labelled Z. It is W in a game that steers by
    /// WASD, and Z in one that has only Z for undoing, or if the player has chosen it as Z.
    pub fn name_of(self, button: &Button) -> &str {
        let place = button.name.as_str();
        let Some(label) = button.label.as_deref() else {
            return place;
        };
        if self.is_chosen(label) || !self.is_bound(place) {
            return label;
        }
        let prefers_label = self.is_bound(label) && !self.goes_by_place(label);
        if prefers_label && !self.goes_by_place(place) {
            label
        } else {
            place
        }
    }

    fn is_bound(self, name: &str) -> bool {
        !self.uses_of(name).is_empty()
    }

    /// Returns whether the player has given a key to an action that the game does not give it to.
    fn is_chosen(self, name: &str) -> bool {
        let is_new =
            |&(player, action): &(usize, usize)| !self.game.keys[player][action].contains(&name);
        self.uses_of(name).iter().any(is_new)
    }

    fn goes_by_place(self, name: &str) -> bool {
        // A French keyboard's digits need Shift, so no key has one for its label.
        let is_digit = name.parse::<u8>().is_ok();
        is_digit || (STEERING_KEYS.contains(&name) && self.steers_by_letters())
    }

    /// A game that has a key for every letter spells with them, and does not steer.
    fn steers_by_letters(self) -> bool {
        let has = |name: &str| {
            self.game
                .keys
                .iter()
                .flatten()
                .any(|keys| keys.contains(&name))
        };
        let spells = ('A'..='Z').all(|letter| has(&letter.to_string()));
        STEERING_KEYS.into_iter().all(has) && !spells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::packs::{Project, Selection};

    /// The keys of a French keyboard that differ, by place and label.
    const FRENCH: [(&str, &str); 6] = [
        ("W", "Z"),
        ("A", "Q"),
        ("Z", "W"),
        ("Q", "A"),
        ("Semicolon", "M"),
        ("4", "Apostrophe"),
    ];

    /// Returns the names of those keys in a game that has an action for each of the given ones.
    fn french_names(game_keys: &str, settings: &Settings) -> String {
        let action = |key| format!("\"do_{key}\": [\"{key}\"],");
        let actions: String = game_keys.split(' ').map(action).collect();
        let game = format!("Game(title: \"T\", actions: {{ {actions} }})");
        let project = Project::from_files([("content/t/game.ron", game.as_bytes())]);
        let rules = Rules::new(project.load(&Selection::new("t")).unwrap()).unwrap();
        let names = FRENCH.map(|(place, label)| {
            let button = Button {
                label: Some(label.into()),
                ..Button::key(place)
            };
            Bindings::of(&rules, settings).name_of(&button).to_owned()
        });
        names.join(" ")
    }

    #[test]
    fn steering_keys_and_digits_go_by_place_and_every_other_key_stays_within_reach() {
        let names = french_names("W A S D Q Z M 4 Apostrophe", &Settings::default());
        assert_eq!(names, "W A Z Q M 4");
    }

    #[test]
    fn letters_go_by_label_in_a_game_that_does_not_steer_by_them() {
        let none = Settings::default();
        assert_eq!(french_names("W A Q Z", &none), "Z Q W A M Apostrophe");
        let alphabet = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z";
        assert_eq!(french_names(alphabet, &none), "Z Q W A M Apostrophe");
    }

    #[test]
    fn a_key_that_the_player_chose_goes_by_its_label() {
        let mut settings = Settings::default();
        let choices = settings.games.entry("t".into()).or_default();
        let chosen = [("do_Space".into(), vec!["Z".into()])];
        choices.keys.insert(1, chosen.into());
        let names = french_names("W A S D Space", &settings);
        assert_eq!(names, "Z A Z A M Apostrophe");
    }
}
