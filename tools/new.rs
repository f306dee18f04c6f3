//! `gridwright new` and `gridwright export`.

use crate::ending::Status;
use crate::options::SharedArgs;
use crate::{bundled, output};
use anyhow::Result;
use clap::{Args, Subcommand};
use gridwright::Fault;
use gridwright::internal::{export, new_game, new_mod, write_atomically};
use include_dir::{Dir, include_dir};
use std::path::Path;

static GAME_TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/tools/templates/game");
static MOD_TEMPLATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/tools/templates/mod");
/// The files that tell an editor about the API, each with its path in a project.
const EDITOR_FILES: [(&str, &str); 4] = [
    (".luarc.json", include_str!("templates/editor/luarc.json")),
    (
        "types/gridwright.lua",
        include_str!("../types/gridwright.lua"),
    ),
    ("types/standard.lua", include_str!("../types/standard.lua")),
    (
        "types/tests.lua",
        include_str!("templates/editor/tests.lua"),
    ),
];

/// Make a small working mod or game, with a test and editor set-up
#[derive(Subcommand)]
#[command(after_help = "Examples:
  gridwright new mod short_fuses --game bomberman
  gridwright new game coin_chase")]
pub enum NewCommand {
    /// Make mods/NAME
    Mod {
        name: String,
        /// The game that it is for
        #[arg(long)]
        game: String,
    },
    /// Make content/NAME, scripts/NAME and tests/NAME
    Game { name: String },
}

impl NewCommand {
    /// Writes the game or mod, and says how to play and test it.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        if let Some(root) = &shared.root {
            std::fs::create_dir_all(root).map_err(|cause| Fault::in_file(root.display(), cause))?;
        }
        let project = shared.project()?;
        let root = shared.root()?;
        let paths = match &self {
            Self::Mod { name, game } => {
                let template = bundled::files_in(&MOD_TEMPLATE);
                new_mod(&project, &root, name, game, &template)?
            }
            Self::Game { name } => {
                let template = bundled::files_in(&GAME_TEMPLATE);
                new_game(&project, &root, name, &template)?
            }
        };
        add_editor_files(&root)?;
        for path in paths {
            output::print(format!("wrote {path}"));
        }
        match &self {
            Self::Mod { name, game } => print_next_steps(&format!("{game} --mod {name}"), name),
            Self::Game { name } => print_next_steps(name, name),
        }
        Ok(Status::Success)
    }
}

fn print_next_steps(to_play: &str, to_test: &str) {
    output::print(format!(
        "\nPlay it, and edit it as you play:  gridwright play {to_play}\
         \nTest it:                           gridwright test {to_test}"
    ));
}

/// Write a bundled game, mod or `lib` into the project, where it takes the bundled one's place
#[derive(Args)]
#[command(after_help = "Example:\n  gridwright export bomberman")]
pub struct ExportCommand {
    #[arg(value_name = "GAME|MOD|lib")]
    name: String,
}

impl ExportCommand {
    /// Writes the files, unless one of them exists.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        let root = shared.root()?;
        let name = &self.name;
        let count = export(&bundled::project(), &root, name)?.len();
        add_editor_files(&root)?;
        let root = root.display();
        output::print(format!("wrote the {count} files of {name} into {root}"));
        Ok(Status::Success)
    }
}

/// Those that the project has already are left as they are.
fn add_editor_files(root: &Path) -> Result<()> {
    for (file, text) in EDITOR_FILES {
        let path = root.join(file);
        if !path.exists() {
            write_atomically(&path, text.as_bytes())?;
        }
    }
    Ok(())
}
