//! Plays the first level of Crates without a window, and takes the last push back.

use gridwright::{Fault, Game, Project, Selection};

fn main() -> Result<(), Fault> {
    let project = Project::new(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/crates"));
    let mut game = Game::start(&project, &Selection::new("crates"), 1)?;
    let is_solved = "require('crates.rules').solved()";
    for is_held in [true, false, true, false, true] {
        game.hold(1, "right", is_held)?;
        game.tick()?;
    }
    println!(
        "tick {}: solved is {}",
        game.tick_count(),
        game.evaluate(is_solved)?
    );
    game.rewind(1)?;
    println!(
        "tick {}: solved is {}",
        game.tick_count(),
        game.evaluate(is_solved)?
    );
    Ok(())
}
