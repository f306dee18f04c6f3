//! Painting levels and sprites, tuning sounds, and packing the mod that holds them.

use super::desk::Desk;
use crate::support::{Sandbox, assert_says};

const LEVEL: &str = "content/fresh/level.ron";
const SPRITES: &str = "content/fresh/sprites.ron";
const SOUNDS: &str = "content/fresh/sounds.ron";

/// The wheel's two ways, as X11 numbers its buttons.
const WHEEL_UP: u8 = 4;
const WHEEL_DOWN: u8 = 5;

/// The sizes of a new game's board, and of a Bomberman arena.
const LEVEL_SIZE: (i32, i32) = (13, 7);
const ARENA_SIZE: (i32, i32) = (15, 13);

const HERO_BLUE: [u8; 3] = [0x4c, 0xc9, 0xf0];

/// Returns the pixel in the middle of a cell of the board or the picture.
fn cell(desk: &Desk, grid: &str, (width, height): (i32, i32), (x, y): (i32, i32)) -> (i32, i32) {
    let share = |cell: i32, cells: i32| (cell as f32 + 0.5) / cells as f32;
    desk.widget(grid).at(share(x, width), share(y, height))
}

/// Opens the level editor on a game as `new` makes it.
fn new_game() -> Option<(Sandbox, Desk)> {
    let sandbox = Sandbox::empty();
    sandbox.ok("new game fresh");
    sandbox.replace(LEVEL, "[\n", "[ // My first level.\n");
    let desk = Desk::open(sandbox.command("play fresh"), "F1")?;
    desk.xdotool("key F3");
    desk.click("Levels");
    Some((sandbox, desk))
}

#[test]
fn a_painted_wall_is_in_the_file_and_in_the_match_and_can_be_undone() {
    let Some((sandbox, mut desk)) = new_game() else {
        return;
    };
    let before = sandbox.read(LEVEL);
    desk.click("wall");
    desk.click("Line");
    let [from, to] = [(2, 3), (4, 3)].map(|at| cell(&desk, "Board", LEVEL_SIZE, at));
    desk.drag(from, to);
    desk.game.wait_for(&format!("kept in {LEVEL}"));
    let painted = before.replace("#o    o    o#", "#o### o    o#");
    assert_eq!(sandbox.read(LEVEL), painted);
    desk.click("Play");
    desk.game.wait_for("playing level");
    assert_eq!(desk.ask("world.at(3, 3).kind"), "wall");

    desk.click("Undo");
    desk.game.wait_for("kept in");
    assert_eq!(sandbox.read(LEVEL), before);
}

#[test]
fn a_painted_sprite_and_a_tuned_sound_are_in_their_files_and_in_the_match() {
    let Some((sandbox, mut desk)) = new_game() else {
        return;
    };
    let before = sandbox.read(SPRITES);
    let shows_hero = |screen: &super::desk::Screenshot| {
        (0..300).any(|x| (0..500).any(|y| screen.pixel(x, y) == HERO_BLUE))
    };
    desk.click("Sprites");
    desk.click("hero");
    desk.wait_to_see(shows_hero);
    desk.click("Colour w");
    desk.click("Fill");
    desk.click_at(cell(&desk, "Picture", (7, 7), (3, 0)));
    desk.game.wait_for(&format!("kept in {SPRITES}"));
    let (head, rows) = before.split_at(before.find("\"..bbb..\"").unwrap());
    assert_eq!(
        sandbox.read(SPRITES),
        head.to_owned() + &rows.replace('b', "w")
    );
    desk.wait_to_see(|screen| !shows_hero(screen));

    let before = sandbox.read(SOUNDS);
    desk.click("Sounds");
    desk.click("coin");
    desk.click("Saw");
    desk.game.wait_for(&format!("kept in {SOUNDS}"));
    assert_eq!(sandbox.read(SOUNDS), before.replace("Square", "Saw"));
    assert_eq!(desk.ask("content.sounds.coin.wave"), "Saw");
}

#[test]
fn a_file_that_another_program_is_changing_is_left_alone_until_the_painter_decides() {
    let Some((sandbox, mut desk)) = new_game() else {
        return;
    };
    let before = sandbox.read(LEVEL);
    let corridor = cell(&desk, "Board", LEVEL_SIZE, (2, 3));
    sandbox.write(LEVEL, "[ \"half");
    desk.game.wait_for("the old rules play on");
    desk.click_at(corridor);
    desk.game.wait_for("your edit is safe in");
    assert_eq!(sandbox.read(LEVEL), "[ \"half");
    assert_says(sandbox.read("unkept/fresh.level-1.ron"), &["#o#   o"]);

    sandbox.write(LEVEL, before.replace("#@  o", "#@ooo"));
    desk.click("Keep mine");
    desk.game.wait_for("kept in");
    assert_eq!(sandbox.read(LEVEL), before.replace("#o    o", "#o#   o"));
}

#[test]
fn a_new_arena_for_a_bundled_game_is_painted_played_and_packed_with_no_lua() {
    let sandbox = Sandbox::empty();
    let Some(mut desk) = Desk::open(sandbox.command("play bomberman"), "F1") else {
        return;
    };
    desk.xdotool("key F3");
    desk.click("Levels");
    desk.click("New copy");
    desk.fill_in("Name of the copy", "Old mill");
    let arenas = "mods/my_bomberman/content/arenas.ron";
    desk.game.wait_for(&format!("kept in {arenas}"));
    desk.see_no_widget("Make it");
    desk.click("water");
    desk.click_at(cell(&desk, "Board", ARENA_SIZE, (7, 3)));
    desk.game.wait_for("kept in");
    // The level's other fields are below the board, out of view.
    let (x, y) = desk.widget("title").at(0.5, 0.5);
    let scroll = |button: u8| format!("mousemove {x} {y} click --repeat 30 --delay 20 {button}");
    desk.xdotool(&scroll(WHEEL_DOWN));
    desk.fill_in("soft_share", "0");
    desk.game.wait_for("kept in");
    desk.xdotool(&scroll(WHEEL_UP));
    let written = ["Append([", "Old mill", "soft_share: 0,", "#......~......#"];
    assert_says(sandbox.read(arenas), &written);
    desk.click("Play");
    desk.game.wait_for("playing arenas.5");
    let facts = "state.board.title, world.at(7, 3).kind, world.count('soft_block')";
    assert_eq!(desk.ask(facts), "Old mill\twater\t0");

    desk.click("New copy");
    desk.fill_in("Name of the copy", "Mistake");
    desk.game.wait_for("kept in");
    desk.see_no_widget("Make it");
    desk.click("Delete");
    desk.click("Delete it");
    desk.game.wait_for("kept in");
    assert!(!sandbox.read(arenas).contains("Mistake"));

    desk.click("Mod");
    desk.fill_in("The mod's name", "Old mill");
    desk.see_words("mods/old_mill/mod.ron");
    desk.click("Pack the mod");
    desk.game.wait_for("old_mill.zip");
    desk.close();

    let friend = Sandbox::empty();
    let archive = std::fs::read(sandbox.root.join("old_mill.zip"));
    friend.write("mods/from a friend.zip", archive.unwrap());
    let answer = friend.ok("why bomberman arenas.5.title --mod old_mill");
    assert_says(answer, &["Old mill"]);
}
