//! The docks, the inspector and the log of events.

use crate::support::{KINDS, KINDS_RON, Sandbox, assert_says};
use crate::window::desk::{CONSOLE_KEY, Desk, GREEN, SCRIPT};

const EVENTS: &str = "
on('tick', function()
    emit('hum')
    if input.pressed('fire') then emit('bang', world.first('hero'), { size = state.score }) end
end)";

impl Desk {
    /// Waits for a row of a tree to show a value.
    #[track_caller]
    fn see_value(&self, trail: &str, value: &str) {
        let what = format!("{trail} = {value}");
        self.widget_where(&what, |widget| {
            widget.name == trail && widget.value == value
        });
    }

    #[track_caller]
    fn edit_value(&self, trail: &str, value: &str) {
        self.click(trail);
        self.widget("New value");
        self.type_text(value);
        self.xdotool("key Return");
    }

    /// Returns a pixel of the hero, wherever the docks have moved the board.
    fn find_hero(&self) -> (i32, i32) {
        let mut found = None;
        self.wait_until("the hero", || {
            let screen = self.screenshot();
            let mut pixels = (0..700).flat_map(|x| (0..700).map(move |y| (x, y)));
            found = pixels.find(|&(x, y)| screen.pixel(x, y) == GREEN);
            found.is_some()
        });
        found.map(|(x, y)| (x as i32 + 8, y as i32 + 8)).unwrap()
    }
}

#[test]
fn values_are_found_and_edited_in_place_as_recorded_input() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t --record r"), "alive") else {
        return;
    };
    desk.xdotool("key F3");
    desk.edit_value("state.score", "40");
    desk.see_no_widget("New value");
    desk.press("space", "score\t41");

    desk.click_at(desk.find_hero());
    desk.see_value("selected.power", "3");
    desk.edit_value("selected.x", "99");
    desk.see_words("99");
    desk.xdotool("key ctrl+a 5 Return");
    desk.see_value("selected.x", "5");
    desk.edit_value("selected.power", "8");
    desk.see_value("selected.power", "8");
    assert_eq!(desk.ask("selected.power + selected.x"), "13");

    desk.fill_in("Search", "power");
    desk.see_value("entities.hero #1.power", "8");
    desk.see_value("content.kinds.hero.power", "3");
    desk.see_no_widget("state.score");

    let log = desk.close();
    assert!(!log.contains("click"), "the game heard the pointer:\n{log}");
    let replayed = sandbox.ok("replay r --headless");
    assert_says(log, &[replayed.lines().last().unwrap()]);
}

#[test]
fn a_value_of_content_is_kept_in_its_file_and_reaches_the_match() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    desk.xdotool("key F3");
    desk.fill_in("Search", "kinds power");
    desk.edit_value("content.kinds.hero.power", "7");
    desk.see_value("content.kinds.hero.power", "7");
    assert_eq!(
        sandbox.read(KINDS_RON),
        KINDS.replace("power: 3", "power: 7")
    );
    assert_eq!(desk.ask("world.first('hero').power"), "7");
}

#[test]
fn noisy_events_fold_and_the_others_show_their_data_in_a_dock_that_resizes() {
    let sandbox = Sandbox::new(&format!("{SCRIPT}{EVENTS}"), &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    desk.xdotool("key F3");
    desk.click("Events");
    desk.widget("Unfold hum");
    desk.press("space", "score\t1");
    desk.click("event bang");
    desk.see_no_widget("event hum");
    desk.see_value("data.size", "1");
    desk.see_words("about hero #1");
    desk.see_words("from  t: main.lua:10");
    desk.fill_in("Filter", "hum");
    desk.widget("event hum");
    desk.see_no_widget("event bang");

    // The edge stops where the game would have too little room.
    desk.drag(desk.widget("Resize Events").at(0.5, 0.5), (10, 300));
    desk.widget_where("the edge", |widget| {
        widget.name == "Resize Events" && widget.area[0] == 1152 / 4
    });
    desk.click("Time");
    desk.widget("on(\"tick\", \"hero\")");

    // With the panels closed, the game has the window and the pointer again.
    desk.click("Close Time");
    desk.see_no_widget("Close Time");
    desk.see_cell(0, GREEN);
    desk.click_at((64 + 3 * 64 + 32, 40 + 32));
    desk.game.wait_for("click\t3\t0");
    desk.xdotool(&format!("key {CONSOLE_KEY}"));
    desk.see_words("click");
}
