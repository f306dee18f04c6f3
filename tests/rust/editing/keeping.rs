//! Which file an edit is kept in, and when none is written.

use crate::support::{GAME_RON, KINDS, KINDS_RON, Sandbox, assert_says, game_files};
use gridwright::Fault;
use gridwright::internal::editing::{ContentEdit, ContentKeeper, KeptEdits, to_ron, value_at};
use gridwright::internal::{Files, Key, Project, Rules, Selection, zip};
use std::sync::Arc;

const LEVELS_RON: &str = "content/t/levels.ron";
const LEVELS: &str = "[(title: \"One\", par: 1), (title: \"Two\", par: 2)]";
const MANIFEST: &str = "Mod(game: \"t\")";

/// A game that is being edited.
pub struct Editing {
    pub sandbox: Sandbox,
    project: Project,
    selection: Selection,
    pub rules: Arc<Rules>,
    keeper: ContentKeeper,
}

impl Editing {
    pub fn new(sandbox: Sandbox, bundled: Project, selection: Selection) -> Self {
        let project = Project::new(&sandbox.root).or(bundled);
        let rules = Rules::new(project.load(&selection).unwrap()).unwrap();
        Self {
            keeper: ContentKeeper::new(&project, &sandbox.root, &rules.sources),
            sandbox,
            project,
            selection,
            rules,
        }
    }

    /// Edits the game `t` in the project's folder, with all its mods on.
    fn own(files: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::new("", files);
        let mut selection = Selection::new("t");
        selection.mods.extend(Project::new(&sandbox.root).mods());
        Self::new(sandbox, in_memory(&[]), selection)
    }

    /// Edits the game `t` and its mods as if they were bundled.
    fn bundled(files: &[(&str, &str)]) -> Self {
        let bundled = in_memory(&game_files("", files));
        let mut selection = Selection::new("t");
        selection.mods.extend(bundled.mods());
        Self::new(Sandbox::empty(), bundled, selection)
    }

    pub fn keep_all(&mut self, edits: &[ContentEdit]) -> Result<KeptEdits, Fault> {
        let kept = self.keeper.keep(&self.rules, &mut self.selection, edits)?;
        self.rules = Rules::new(self.project.load(&self.selection)?)?;
        Ok(kept)
    }

    fn keep(&mut self, path: &str, ron: &str) -> Result<KeptEdits, Fault> {
        let edit = ContentEdit::from_ron(&self.rules, &Key::path(path), ron)?;
        self.keep_all(&[edit])
    }

    pub fn value(&self, path: &str) -> String {
        to_ron(&value_at(&self.rules.content.tree.root, &Key::path(path)))
    }
}

fn in_memory(files: &[(&str, &str)]) -> Project {
    Project::from_files(files.iter().map(|(path, text)| (*path, text.as_bytes())))
}

#[test]
fn a_value_of_ones_own_game_is_kept_in_its_file() {
    let mut game = Editing::own(&[]);
    let kept = game.keep("kinds.hero.power", "5").unwrap();
    assert_eq!(kept.files, [KINDS_RON]);
    assert_eq!(kept.switched_on, None);
    let expected = KINDS.replace("power: 3", "power: 5");
    assert_eq!(game.sandbox.read(KINDS_RON), expected);

    game.keep("game.ticks_per_second", "30").unwrap();
    assert_says(game.sandbox.read(GAME_RON), &["    ticks_per_second: 30,"]);
}

#[test]
fn each_part_of_a_value_goes_to_the_file_that_supplies_it() {
    let patch = "mods/b/content/kinds.ron";
    let mut game = Editing::own(&[
        ("mods/a/mod.ron", MANIFEST),
        ("mods/a/content/kinds.ron", "{ \"hero\": (power: 4) }"),
        ("mods/b/mod.ron", MANIFEST),
        (patch, "{ \"hero\": (power: 6) } // mine"),
    ]);
    let hero = r##"(blocked_by: ["solid"], power: 7, color: "#0000ff")"##;
    let kept = game.keep("kinds.hero", hero).unwrap();
    assert_eq!(kept.files, [KINDS_RON, patch]);
    assert_eq!(game.sandbox.read(patch), "{ \"hero\": (power: 7) } // mine");
    let expected = KINDS.replace("#00ff00", "#0000ff");
    assert_eq!(game.sandbox.read(KINDS_RON), expected);

    game.keep("kinds.hero.power", "None").unwrap();
    assert_says(game.sandbox.read(patch), &["(power: Remove)"]);
    assert_eq!(game.value("kinds.hero.power"), "None");
}

#[test]
fn values_within_append_and_replace_are_kept_there() {
    let (levels, kinds) = ("mods/a/content/levels.ron", "mods/a/content/kinds.ron");
    let mut game = Editing::own(&[
        (LEVELS_RON, LEVELS),
        ("mods/a/mod.ron", MANIFEST),
        (levels, "Append([(par: 3)])"),
        (kinds, "{ \"hero\": Replace((power: 1)) }"),
    ]);
    game.keep("levels.3.par", "30").unwrap();
    game.keep("levels.2.par", "20").unwrap();
    game.keep("kinds.hero.luck", "2").unwrap();
    assert_eq!(game.sandbox.read(levels), "Append([(par: 30)])");
    assert_eq!(game.sandbox.read(LEVELS_RON), LEVELS.replace("2", "20"));
    let expected = "{ \"hero\": Replace((power: 1, luck: 2)) }";
    assert_eq!(game.sandbox.read(kinds), expected);
}

#[test]
fn a_bundled_games_value_goes_into_a_mod_that_is_made_and_switched_on() {
    let mut game = Editing::bundled(&[]);
    let kept = game.keep("kinds.hero.power", "5").unwrap();
    assert_eq!(kept.switched_on.as_deref(), Some("my_t"));
    assert_eq!(game.selection.mods, ["my_t"]);
    assert_eq!(game.value("kinds.hero.power"), "5");
    let patch = "mods/my_t/content/kinds.ron";
    let expected = "{\n    \"hero\": (power: 5),\n}\n";
    assert_eq!(game.sandbox.read(patch), expected);

    // On another day the mod is there, but is off.
    let bundled = in_memory(&game_files("", &[]));
    let mut game = Editing::new(game.sandbox, bundled, Selection::new("t"));
    game.keep("kinds.coin.points", "2").unwrap();
    let expected = "{\n    \"hero\": (power: 5),\n    \"coin\": (points: 2),\n}\n";
    assert_eq!(game.sandbox.read(patch), expected);
}

#[test]
fn a_value_of_ones_own_mod_is_not_overwritten_while_that_mod_is_off() {
    let mut game = Editing::bundled(&[(LEVELS_RON, LEVELS)]);
    game.keep("levels.3", "(par: 3)").unwrap();
    let bundled = in_memory(&game_files("", &[(LEVELS_RON, LEVELS)]));
    let mut game = Editing::new(game.sandbox, bundled, Selection::new("t"));
    let fault = game.keep("levels.3", "(par: 4)").unwrap_err();
    assert_says(fault, &["my_t is off", "your edit is safe in"]);
    assert_says(
        game.sandbox.read("mods/my_t/content/levels.ron"),
        &["par: 3"],
    );
}

#[test]
fn a_mod_appends_to_a_bundled_list_until_one_of_the_old_items_changes() {
    let mut game = Editing::bundled(&[(LEVELS_RON, LEVELS)]);
    let patch = "mods/my_t/content/levels.ron";
    game.keep("levels.3", "(par: 3)").unwrap();
    game.keep("levels.3.par", "4").unwrap();
    assert_eq!(game.sandbox.read(patch), "Append([(par: 4)])\n");
    game.sandbox.replace(patch, "par: 4", "par: /* hard */ 4");
    game.keep("levels.1.par", "9").unwrap();
    let whole = "[(title: \"One\", par: 9), (title: \"Two\", par: 2), (par: /* hard */ 4)]\n";
    assert_eq!(game.sandbox.read(patch), whole);
}

#[test]
fn a_zipped_mod_is_left_alone_and_ones_own_mod_loads_after_it() {
    let sandbox = Sandbox::new("", &[]);
    let files = [
        ("mod.ron", MANIFEST),
        ("content/kinds.ron", "{ \"hero\": (power: 4) }"),
    ];
    let files = files.map(|(path, text)| (path.to_owned(), text.as_bytes().into()));
    let archive = zip(&Files::from(files)).unwrap();
    sandbox.write("mods/zed.zip", &archive);
    let mut game = Editing::new(sandbox, in_memory(&[]), Selection::new("t").with_mod("zed"));
    let kept = game.keep("kinds.hero.power", "8").unwrap();
    assert_says(kept.notes.concat(), &["mods/zed.zip is a zip", "my_t"]);
    assert_eq!(game.value("kinds.hero.power"), "8");
    let manifest = game.sandbox.read("mods/my_t/mod.ron");
    assert_says(manifest, &["    dependencies: (zed: \"*\"),"]);
    let after = std::fs::read(game.sandbox.root.join("mods/zed.zip"));
    assert_eq!(after.unwrap(), archive);
}

#[test]
fn a_change_on_disk_to_another_value_stays_beside_the_edit() {
    let mut game = Editing::own(&[]);
    let theirs = format!("// A note.\n{}", KINDS.replace("#00ff00", "#ffffff"));
    game.sandbox.write(KINDS_RON, &theirs);
    game.keep("kinds.hero.power", "5").unwrap();
    let expected = theirs.replace("power: 3", "power: 5");
    assert_eq!(game.sandbox.read(KINDS_RON), expected);
}

#[test]
fn a_value_that_has_changed_on_disk_is_not_overwritten_and_the_edit_is_set_aside() {
    for theirs in [KINDS.replace("power: 3", "power: 4"), "{ half a".into()] {
        let mut game = Editing::own(&[]);
        game.sandbox.write(KINDS_RON, &theirs);
        let fault = game.keep("kinds.hero.power", "55").unwrap_err();
        assert_says(fault, &[KINDS_RON, "your edit is safe in"]);
        assert_eq!(game.sandbox.read(KINDS_RON), theirs);
        let aside = game.sandbox.read("unkept/t.kinds.hero.power-1.ron");
        assert!(aside.ends_with("\n55\n"), "{aside}");
    }
}

#[test]
fn a_value_that_the_game_would_refuse_writes_nothing() {
    let mut game = Editing::bundled(&[]);
    let fault = game.keep("kinds.hero.color", "\"green\"").unwrap_err();
    assert_says(fault, &["expected a colour"]);
    assert!(!game.sandbox.root.join("mods").exists());
    assert!(game.selection.mods.is_empty());
}

#[test]
fn a_value_from_json_or_from_a_script_is_refused_with_its_file() {
    let mut game = Editing::own(&[
        (GAME_RON, "Game(gridwright: \"0.2\", title: \"T\")"),
        ("content/t/shop.json", "{ \"price\": 3 }"),
        ("mods/a/mod.ron", MANIFEST),
        ("mods/a/scripts/content.lua", "content.kinds.hero.power = 1"),
    ]);
    let fault = game.keep("shop.price", "4").unwrap_err();
    assert_says(fault, &["content/t/shop.json", "only RON files"]);
    let fault = game.keep("kinds.hero.power", "4").unwrap_err();
    assert_says(
        fault,
        &["mods/a/scripts/content.lua:1", "nothing was written"],
    );
    assert_eq!(game.sandbox.read(KINDS_RON), KINDS);
}

#[test]
fn keeping_a_value_ends_the_set_that_hid_it() {
    let selection = Selection::new("t").with_value("kinds.hero.power", "9");
    let mut game = Editing::new(Sandbox::new("", &[]), in_memory(&[]), selection);
    game.keep("kinds.hero.power", "9").unwrap();
    assert!(game.selection.overrides.is_empty());
    assert_says(game.sandbox.read(KINDS_RON), &["power: 9"]);
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_a_link_and_a_read_only_one_is_not_written() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new("", &[("content/t/.real", LEVELS)]);
    let (link, real) = (LEVELS_RON, sandbox.root.join("content/t/.real"));
    symlink(&real, sandbox.root.join(link)).unwrap();
    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    let mut game = Editing::new(sandbox, in_memory(&[]), Selection::new("t"));
    game.keep("levels.1.par", "5").unwrap();
    assert!(game.sandbox.root.join(link).is_symlink());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&real, Permissions::from_mode(0o440)).unwrap();
    let fault = game.keep("levels.1.par", "6").unwrap_err();
    assert_says(fault, &["is read-only", "your edit is safe in"]);
    assert_says(game.sandbox.read(link), &["par: 5"]);
}
