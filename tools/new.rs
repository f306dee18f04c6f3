//! `gridwright new` and `gridwright export`.

use crate::{Outcome, bundled, options::Shared, say};
use clap::{Args, Subcommand};
use gridwright::{
    Fault,
    internal::{Files, Pack, Role, Source, compile, unknown, write_atomically},
};
use include_dir::{Dir, include_dir};
use std::path::Path;

static GAME: Dir = include_dir!("$CARGO_MANIFEST_DIR/tools/templates/game");
static MOD: Dir = include_dir!("$CARGO_MANIFEST_DIR/tools/templates/mod");
const EDITOR: [(&str, &str); 4] = [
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
pub enum New {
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

/// Write a bundled game, mod or `lib` into the project, where it takes the bundled one's place
#[derive(Args)]
#[command(after_help = "Example:\n  gridwright export bomberman")]
pub struct Export {
    #[arg(value_name = "GAME|MOD|lib")]
    name: String,
}

/// Writes nothing if any of the files is there.
fn write_out(root: &Path, pack: &Pack) -> Result<(), Fault> {
    if let Some(path) = pack
        .files
        .keys()
        .map(|file| pack.path(file))
        .find(|path| root.join(path).exists())
    {
        return Err(Fault::in_file(
            path,
            "this file exists, so nothing was written",
        ));
    }
    pack.files
        .iter()
        .try_for_each(|(file, bytes)| write_atomically(&root.join(pack.path(file)), bytes))?;
    let missing = EDITOR.iter().filter(|(path, _)| !root.join(path).exists());
    missing
        .into_iter()
        .try_for_each(|(path, text)| write_atomically(&root.join(path), text.as_bytes()))
}

fn check_name(name: &str) -> Result<(), Fault> {
    let is_plain = name
        .bytes()
        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_');
    let as_code = Source {
        path: String::new(),
        pack: String::new(),
        text: format!("local {name} = 1"),
    };
    match is_plain && compile(&as_code, false).is_ok() {
        true => Ok(()),
        false => Err(Fault::new(format!(
            "{name:?} cannot be a name in Lua; write one like short_fuses, of a to z, digits and _"
        ))),
    }
}

impl New {
    pub fn run(self, shared: &Shared) -> Outcome {
        if let Some(root) = &shared.root {
            std::fs::create_dir_all(root).map_err(|cause| Fault::in_file(root.display(), cause))?;
        }
        let (name, game, role, template) = match &self {
            Self::Mod { name, game } => (name, game, Role::Mod, &MOD),
            Self::Game { name } => (name, name, Role::Game, &GAME),
        };
        check_name(name)?;
        let project = shared.project()?;
        if name == "lib" || project.games().contains(name) || project.mods().contains(name) {
            return Err(Fault::new(format!(
                "the name {name} is taken by a game, a mod or the library; choose another"
            )));
        } else if role == Role::Mod {
            project.game(game)?;
        }
        let title = name[..1].to_uppercase() + &name[1..].replace('_', " ");
        let fill = |text: &str| {
            text.replace("TITLE", &title)
                .replace("GAME", game)
                .replace("NAME", name)
        };
        let files = bundled::files("", template).into_iter();
        let files: Files = files
            .map(|(path, bytes)| {
                (
                    fill(&path[1..]),
                    fill(&String::from_utf8_lossy(&bytes)).into_bytes().into(),
                )
            })
            .collect();
        let pack = Pack {
            name: name.clone(),
            role,
            files,
        };
        write_out(&shared.root()?, &pack)?;
        pack.files
            .keys()
            .for_each(|file| say(format!("wrote {}", pack.path(file))));
        let flag = if role == Role::Mod {
            format!(" --mod {name}")
        } else {
            String::new()
        };
        say(format!(
            "\nPlay it, and edit it as you play:  gridwright play {game}{flag}\nTest it:                           gridwright test {name}"
        ));
        Ok(true)
    }
}

impl Export {
    pub fn run(self, shared: &Shared) -> Outcome {
        let (project, name, root) = (bundled::project(), &self.name, shared.root()?);
        let (games, mods) = (project.games(), project.mods());
        let pack = match name {
            _ if games.contains(name) => project.game(name)?,
            _ if mods.contains(name) => project.find_mod(name)?,
            _ if name == "lib" => project.library()?,
            _ => {
                return Err(Fault::new(unknown(
                    "bundled game or mod",
                    name,
                    games.iter().chain(&mods).map(|name| &**name),
                )));
            }
        };
        write_out(&root, &pack)?;
        say(format!(
            "wrote the {} files of {name} into {}",
            pack.files.len(),
            root.display()
        ));
        Ok(true)
    }
}
