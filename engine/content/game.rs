//! What the engine reads of `game.ron`.

use super::{Color, EngineVersion, Kinds, Node, Presentation, Rect, Sprites, keys};
use crate::fault::{Fault, unknown};
use crate::limits;
use crate::sim::{KindId, Names};
use indexmap::IndexMap;

/// The fields that mean something to the engine. Any others are the game's own.
pub(super) const GAME_FIELDS: &[&str] = &[
    EngineVersion::FIELD,
    "title",
    "description",
    "version",
    "ticks_per_second",
    "players",
    "actions",
    "more_keys",
    "legend",
    "tags",
    "cell_pixels",
    "screen",
    "view",
    "background",
    "picture_tick",
];

const ESCAPE: &str = "Escape";
const MOST_PIXELS: f64 = 16_384.0;
const DEFAULT_BACKGROUND: Color = Color([0x10, 0x10, 0x18, 255]);
const DEFAULT_PICTURE_TICK: i64 = 300;

/// One player's keys and buttons for each action.
type KeyLayout = Vec<Vec<&'static str>>;

/// A game's settings.
pub struct GameConfig {
    /// Its name for people.
    pub title: String,
    /// What the launcher says of it.
    pub description: String,
    /// The game's own version. A change emits `migrate` when a save opens.
    pub version: String,
    /// How fast it runs in a window.
    pub ticks_per_second: u32,
    /// How many seats it has.
    pub players: usize,
    /// In alphabetical order, so that their order in the file changes nothing.
    pub actions: Names,
    /// For each player, the keys and buttons of each action.
    pub keys: Vec<KeyLayout>,
    /// The kinds that each character of a level stands for.
    pub legend: IndexMap<char, Vec<KindId>>,
    /// The side of a cell.
    pub cell_pixels: f32,
    /// The screen's width and height, if they are not the board's.
    pub screen: Option<(f32, f32)>,
    /// Where the board shows, if not on the whole screen.
    pub view: Option<Rect>,
    /// The colour behind everything.
    pub background: Color,
    /// The tick of bot play at which the launcher shows it.
    pub picture_tick: u64,
    /// How it meets its players.
    pub presentation: Presentation,
}

impl GameConfig {
    /// Returns whether an action has the key Escape, which the window's menu then goes without.
    pub fn takes_escape(&self) -> bool {
        self.keys
            .iter()
            .flatten()
            .any(|keys| keys.contains(&ESCAPE))
    }

    pub(super) fn read(
        game: &Node,
        kinds: &Kinds,
        sprites: &Sprites,
        engine_version: EngineVersion,
    ) -> Result<Self, Fault> {
        game.check_table()?;
        let (actions, first_layout) = read_actions(game)?;
        let keys = read_layouts(game, &actions, first_layout)?;
        let legend = read_legend(game, kinds)?;
        let title = game.required("title")?.string()?;
        let description = game.read("description", Node::string)?;
        let version = game.read("version", Node::string)?;
        let ticks_per_second = game.required("ticks_per_second")?.whole(1..=1000)?;
        let cell_pixels = read_length(game.required("cell_pixels")?)?;
        let screen = game.read("screen", |screen| screen.tuple(read_length))?;
        let view = game.read("view", |view| view.tuple(read_offset))?;
        let background = game.read("background", Color::read)?;
        let picture_tick = game.read("picture_tick", |tick| tick.whole(0..=100_000))?;
        let mut presentation = Presentation::default();
        if engine_version > EngineVersion::FIRST {
            presentation = Presentation::read(game, &actions, sprites)?;
        } else {
            refuse_escape(game)?;
        }
        Ok(Self {
            presentation,
            title,
            description: description.unwrap_or_default(),
            version: version.unwrap_or("0.0.0".into()),
            ticks_per_second: ticks_per_second as u32,
            players: keys.len(),
            actions,
            keys,
            legend,
            cell_pixels,
            screen: screen.map(|[width, height]| (width, height)),
            view: view.map(|[x, y, width, height]| Rect::new(x, y, width, height)),
            background: background.unwrap_or(DEFAULT_BACKGROUND),
            picture_tick: picture_tick.unwrap_or(DEFAULT_PICTURE_TICK) as u64,
        })
    }
}

fn read_length(node: &Node) -> Result<f32, Fault> {
    Ok(node.number(1.0..=MOST_PIXELS)? as f32)
}

fn read_offset(node: &Node) -> Result<f32, Fault> {
    Ok(node.number(0.0..=MOST_PIXELS)? as f32)
}

/// Returns the actions' names, and the first player's keys for them.
fn read_actions(game: &Node) -> Result<(Names, KeyLayout), Fault> {
    let mut declared = Vec::new();
    if let Some(actions) = game.field("actions") {
        declared.extend(actions.table()?);
    }
    declared.sort_by(|(first, _), (second, _)| first.cmp(second));
    if let Some((_, extra)) = declared.get(limits::ACTIONS) {
        let cause = format!("this is past the limit of {} actions", limits::ACTIONS);
        return Err(extra.place.fault(cause));
    }
    let mut names = Names::default();
    let mut layout = KeyLayout::new();
    for (name, list) in declared {
        let mut bound = list.each(read_key)?;
        if !bound.iter().any(|key| keys::is_pad(key))
            && let Some(button) = default_pad_button(&name)
        {
            bound.push(button);
        }
        names.intern(&name);
        layout.push(bound);
    }
    Ok((names, layout))
}

fn default_pad_button(action: &str) -> Option<&'static str> {
    match action {
        "up" => Some("PadUp"),
        "down" => Some("PadDown"),
        "left" => Some("PadLeft"),
        "right" => Some("PadRight"),
        _ => None,
    }
}

/// Returns a layout for each player. All have the first player's pad buttons, on their own pads.
fn read_layouts(game: &Node, actions: &Names, first: KeyLayout) -> Result<Vec<KeyLayout>, Fault> {
    let more_keys = game.read("more_keys", Node::list)?.unwrap_or_default();
    if let Some(extra) = more_keys.get(limits::PLAYERS - 1) {
        let cause = format!("this is past the limit of {} players", limits::PLAYERS);
        return Err(extra.place.fault(cause));
    }
    let fewest = more_keys.len() as i64 + 1;
    let players = game.read("players", |count| {
        count.whole(fewest..=limits::PLAYERS as i64)
    })?;

    let mut pad_only = first.clone();
    for bound in &mut pad_only {
        bound.retain(|key| keys::is_pad(key));
    }
    let mut layouts = vec![pad_only; players.unwrap_or(fewest) as usize];
    layouts[0] = first;
    for (written, layout) in more_keys.iter().zip(&mut layouts[1..]) {
        for (name, list) in written.table()? {
            let Some(action) = actions.find(name.as_bytes()) else {
                return Err(list.place.fault(unknown("action", &name, actions.iter())));
            };
            let mut bound = list.each(read_key)?;
            bound.append(&mut layout[action as usize]);
            layout[action as usize] = bound;
        }
    }
    Ok(layouts)
}

fn read_key(node: &Node) -> Result<&'static str, Fault> {
    let name = node.text()?;
    if let Some(key) = keys::find(name) {
        return Ok(key);
    }
    if name == ESCAPE {
        return Ok(ESCAPE);
    }
    let is_function_key = name
        .strip_prefix('F')
        .is_some_and(|number| number.parse::<u8>().is_ok());
    let cause = if is_function_key {
        format!("{name} belongs to the window; choose another key")
    } else {
        unknown("key", name, keys::names())
    };
    Err(node.place.fault(cause))
}

/// In a game for release 0.1, Escape belongs to the window.
fn refuse_escape(game: &Node) -> Result<(), Fault> {
    let more_keys = game.read("more_keys", Node::list)?.unwrap_or_default();
    for layout in game.field("actions").into_iter().chain(more_keys) {
        for (_, keys) in layout.table()? {
            if let Some(key) = keys.list()?.iter().find(|key| key.text() == Ok(ESCAPE)) {
                let line = format!("{}: \"{}\"", EngineVersion::FIELD, EngineVersion::current());
                let cause = "Escape belongs to the window; choose another key";
                return Err(key
                    .place
                    .fault(cause)
                    .note(format!("or add the line {line} to take it")));
            }
        }
    }
    Ok(())
}

fn read_legend(game: &Node, kinds: &Kinds) -> Result<IndexMap<char, Vec<KindId>>, Fault> {
    let read_kind = |name: &Node| {
        let kind = kinds.find(name.text()?.as_bytes());
        kind.map_err(|cause| name.place.fault(cause))
    };
    let mut legend = IndexMap::new();
    if let Some(written) = game.field("legend") {
        for (key, list) in written.table()? {
            let Ok(character) = key.parse() else {
                let cause = format!("a legend's key is one character, not {key:?}");
                return Err(list.place.fault(cause));
            };
            legend.insert(character, list.each(read_kind)?);
        }
    }
    legend.entry(' ').or_default();
    Ok(legend)
}
