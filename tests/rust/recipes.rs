//! Runs the code of `docs/recipes.md` as it is written there.
//!
//! What the page says of each recipe is asserted by a suite in `tests/fixtures/recipes`.

use crate::support::{REPOSITORY, Sandbox, assert_says};
use std::fs;

const SHARED_HEADING: &str = "The game that they share";
const MAIN: &str = "scripts/cave/main.lua";
const CHECK: &str = "check cave --seeds 1..2 --ticks 300";

/// A suite gives this sprite to an entity to learn whether it is drawn.
const MARKER: &str = r##"{ "marker": (rows: ["x"], palette: { 'x': "#ffffff" }) }"##;

fn read(path: &str) -> String {
    fs::read_to_string(format!("{REPOSITORY}/{path}")).unwrap()
}

/// Writes each block of a section to the path that the words before it end with.
fn write_section(sandbox: &Sandbox, heading: &str) {
    let page = read("docs/recipes.md");
    let mut sections = page.split("\n## ");
    let section = sections.find(|text| text.starts_with(heading)).unwrap();
    let mut parts = section.split("```");
    while let (Some(prose), Some(fenced)) = (parts.next(), parts.next()) {
        let path = prose.rsplit('`').nth(1).unwrap();
        let (_language, block) = fenced.split_once('\n').unwrap();
        sandbox.write(path, block);
    }
}

/// Makes a recipe's project, and asserts that it passes its suite and `check` without a warning.
#[track_caller]
fn follow(heading: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    write_section(&sandbox, SHARED_HEADING);
    write_section(&sandbox, heading);
    let name = heading.to_lowercase().replace(' ', "_");
    let suite = read(&format!("tests/fixtures/recipes/{name}_test.lua"));
    sandbox.write("tests/cave/recipe_test.lua", suite);
    sandbox.write("content/cave/sprites.ron", MARKER);
    assert_says(sandbox.ok("test"), &[" passed, 0 failed, 0 pending"]);
    assert_says(sandbox.ok(CHECK), &["0 errors, 0 warnings"]);
    sandbox
}

#[test]
fn monsters_take_their_turns_by_their_pace() {
    follow("Turn order");
}

#[test]
fn fog_hides_shows_and_remembers() {
    follow("Fog");
}

#[test]
fn a_run_is_saved_on_closing_and_deleted_by_death() {
    follow("Saving");
}

#[test]
fn a_scene_runs_its_steps_and_outlasts_a_save() {
    follow("Scenes");
}

#[test]
fn a_saved_instance_keeps_its_fields_and_gets_the_new_methods() {
    let sandbox = follow("Classes");
    sandbox.ok("run cave --ticks 45 --save patrol");
    let telling = "print('heading', self.direction, self.laps)";
    let step = "monster:step(self.direction)";
    sandbox.replace("scripts/cave/patrol.lua", step, telling);
    let output = sandbox.ok("run cave --ticks 5 --load patrol");
    assert_says(output, &["heading\tleft\t1"]);
}

#[test]
fn a_library_needs_vendor_for_its_global_and_storable_for_its_metatable() {
    let sandbox = follow("Libraries");
    sandbox.replace(MAIN, "\nstorable(", "\n-- storable(");
    assert_says(sandbox.fails(CHECK), &["storable"]);

    let library = sandbox.read("scripts/cave/vendor/queue.lua");
    sandbox.write("scripts/cave/queue.lua", library);
    sandbox.replace(MAIN, "vendor.queue", "cave.queue");
    assert_says(sandbox.fails("run cave --ticks 1"), &["Queue", "vendor"]);
}
