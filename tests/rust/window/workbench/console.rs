//! The console.

use crate::support::{MAIN, Sandbox, assert_says};
use crate::window::desk::{CONSOLE_KEY, Desk, SCRIPT};

impl Desk {
    #[track_caller]
    fn see_line(&self, line: &str) {
        self.widget_where(line, |widget| widget.name == "Lua" && widget.value == line);
    }

    fn enter(&self, line: &str) {
        self.type_text(line);
        self.xdotool("key Return");
    }
}

#[test]
fn a_line_is_edited_completed_and_recalled_and_its_variables_outlast_a_reload() {
    // A log that went on growing would move the rows that are to be clicked.
    let script = SCRIPT.replace("% 20 == 0", "== 1");
    let sandbox = Sandbox::new(&script, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t --record r"), "alive") else {
        return;
    };
    desk.xdotool(&format!("key {CONSOLE_KEY}"));

    // The cursor goes back, and a copied word is pasted.
    desk.type_text("=42");
    desk.xdotool("key Home n End ctrl+shift+Left ctrl+c End ctrl+v");
    desk.see_line("n=4242");
    desk.xdotool("key Return");

    sandbox.write(MAIN, format!("{script}\n"));
    desk.game.wait_for("reloaded");
    desk.type_text("state.sc");
    desk.xdotool("key Tab");
    desk.enter("+=n");
    desk.xdotool("key Up");
    desk.see_line("state.score+=n");
    desk.xdotool("key Return");

    desk.enter("{state}");
    desk.game.wait_for("score = 8484");
    desk.click("value 1");
    desk.click("value 1[1]");
    assert_eq!(desk.widget("value 1[1].score").value, "8484");

    desk.click("Lua");
    desk.enter("?world.reset");
    desk.see_words("Starts an empty board");

    // Escape closes it, and the keys are the game's again.
    desk.xdotool("key Escape");
    desk.see_no_widget("Lua");
    desk.press("space", "score\t8485");
    let log = desk.close();
    let replayed = sandbox.ok("replay r --headless");
    assert_says(log, &[replayed.lines().last().unwrap()]);
}
