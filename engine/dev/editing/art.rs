//! Finding the sprites that are rows of text, with their frames and their colours.

use super::text_grid::TextGrid;
use super::values::{entries_of, path_to, put, table_node};
use crate::content::{Color, Content, Key, Node, NodeValue};
use crate::limits;
use indexmap::IndexMap;

/// The fields of a sprite that are lists of frames.
const FRAME_LISTS: [&str; 5] = ["frames", "down", "right", "left", "up"];

/// The character of a pixel that has no colour.
pub const CLEAR_PIXEL: char = '.';

/// A sprite or a sound.
#[derive(Clone, Debug, PartialEq)]
pub struct NamedEntry {
    /// What kinds and scripts call it.
    pub name: String,
    /// Where it is in the content.
    pub path: Vec<Key>,
}

/// Returns the sprites that have no sheet, in the order in which they are written.
pub fn find_text_sprites(content: &Content) -> Vec<NamedEntry> {
    let mut sprites = all_sprites(content);
    sprites.retain(|sprite| {
        let own = content.tree.root.find(&sprite.path);
        own.is_some_and(|own| SpriteArt::of(content, own).inherited("sheet").is_none())
    });
    sprites
}

/// Returns the sounds, in the order in which they are written.
pub fn find_sounds(content: &Content) -> Vec<NamedEntry> {
    let is_sound = |name: &str| content.sounds.names.find(name.as_bytes()).is_some();
    find_named(content, "sounds", &is_sound)
}

fn all_sprites(content: &Content) -> Vec<NamedEntry> {
    let is_sprite = |name: &str| content.sprites.find(name.as_bytes()).is_ok();
    find_named(content, "sprites", &is_sprite)
}

fn find_named(content: &Content, file: &str, is_known: &dyn Fn(&str) -> bool) -> Vec<NamedEntry> {
    let mut found = Vec::new();
    let mut unvisited = vec![vec![Key::from(file)]];
    while let Some(path) = unvisited.pop() {
        let Some(node) = content.tree.root.find(&path) else {
            continue;
        };
        let name = Key::join(&path[1..]);
        if is_known(&name) {
            found.push(NamedEntry { name, path });
        } else if let Some(entries) = entries_of(node) {
            unvisited.extend(entries.keys().rev().map(|key| path_to(&path, key.clone())));
        }
    }
    found
}

/// Finds an entry by its dotted name, whose dots may be in its keys too.
fn find_dotted<'a>(table: &'a Node, name: &str) -> Option<&'a Node> {
    table.field(name).or_else(|| {
        let mut dots = name.match_indices('.');
        dots.find_map(|(at, _)| find_dotted(table.field(&name[..at])?, &name[at + 1..]))
    })
}

/// One frame of a text sprite.
#[derive(Clone, Debug, PartialEq)]
pub struct ArtFrame {
    /// The field that has it: `rows`, `frames` or a facing.
    pub field: &'static str,
    /// Its place in that field, from 0, unless the field is `rows`.
    pub index: Option<usize>,
}

impl ArtFrame {
    /// Returns the frame that a copy of it becomes.
    pub fn next(&self) -> Self {
        Self {
            field: self.list_field(),
            index: Some(self.index.unwrap_or_default() + 1),
        }
    }

    /// A sprite's one picture moves into `frames` to get company.
    fn list_field(&self) -> &'static str {
        if self.index.is_some() {
            self.field
        } else {
            "frames"
        }
    }
}

/// A text sprite, with what it takes from those that it is `like`.
pub struct SpriteArt<'a> {
    /// Its own definition, then that of the sprite that it is like, and so on.
    lineage: Vec<&'a Node>,
    content: &'a Node,
}

impl<'a> SpriteArt<'a> {
    /// Reads a definition, which need not be the one that the content has.
    pub fn of(content: &'a Content, definition: &'a Node) -> Self {
        let content = &content.tree.root;
        let parent = |child: &&'a Node| {
            find_dotted(content.field("sprites")?, child.field("like")?.text().ok()?)
        };
        let lineage = std::iter::successors(Some(definition), parent);
        Self {
            lineage: lineage.take(limits::NESTING).collect(),
            content,
        }
    }

    /// Returns a field from the nearest definition that has it. Either of `rows` and `frames` hides
    /// both of an ancestor's.
    pub fn inherited(&self, name: &str) -> Option<&'a Node> {
        let rivals: &[&str] = match name {
            "rows" | "frames" => &["rows", "frames"],
            _ => &[name],
        };
        let gives_it = |node: &&&Node| rivals.iter().any(|rival| node.field(rival).is_some());
        self.lineage.iter().find(gives_it)?.field(name)
    }

    /// Returns all its frames, for every facing.
    pub fn frames(&self) -> Vec<ArtFrame> {
        let mut frames = Vec::new();
        if self.inherited("rows").is_some() {
            let (field, index) = ("rows", None);
            frames.push(ArtFrame { field, index });
        }
        for field in FRAME_LISTS {
            let list = self.inherited(field).and_then(|list| list.list().ok());
            let indices = (0..list.unwrap_or_default().len()).map(Some);
            frames.extend(indices.map(|index| ArtFrame { field, index }));
        }
        frames
    }

    /// Returns the rows of each frame of the field that a frame is in.
    pub fn animation(&self, frame: &ArtFrame) -> &'a [Node] {
        match (self.inherited(frame.field), frame.index) {
            (Some(rows), None) => std::slice::from_ref(rows),
            (Some(list), Some(_)) => list.list().unwrap_or_default(),
            (None, _) => &[],
        }
    }

    /// Returns the pixels of one of its frames.
    pub fn grid(&self, frame: &ArtFrame) -> Option<TextGrid> {
        TextGrid::read(self.animation(frame).get(frame.index.unwrap_or_default())?)
    }

    /// Returns its definition with a field, or a field of a field, set.
    pub fn with(&self, keys: &[Key], value: Node) -> Node {
        let mut definition = self.lineage[0].clone();
        let is_set = put(&mut definition, keys, value);
        debug_assert!(is_set, "a sprite and its palette are tables");
        definition
    }

    /// Returns its definition with one frame changed. It takes a copy of frames that it inherits.
    pub fn with_frame(&self, frame: &ArtFrame, grid: &TextGrid) -> Node {
        let Some(index) = frame.index else {
            return self.with(&[frame.field.into()], grid.to_node());
        };
        let mut frames = self.animation(frame).to_vec();
        frames[index] = grid.to_node();
        self.with_frames(frame, frames)
    }

    /// Returns its definition with a copy of a frame after that frame.
    pub fn with_frame_twice(&self, frame: &ArtFrame) -> Node {
        let mut frames = self.animation(frame).to_vec();
        let index = frame.index.unwrap_or_default();
        frames.insert(index, frames[index].clone());
        self.with_frames(frame, frames)
    }

    /// Returns its definition without a frame.
    pub fn without_frame(&self, frame: &ArtFrame) -> Node {
        let mut frames = self.animation(frame).to_vec();
        frames.remove(frame.index.unwrap_or_default());
        self.with_frames(frame, frames)
    }

    fn with_frames(&self, among: &ArtFrame, frames: Vec<Node>) -> Node {
        let list = NodeValue::List(frames).into();
        let definition = self.with(&[among.list_field().into()], list);
        let is_stale = |key: &Key| among.index.is_none() && *key == "rows".into();
        let fields = definition.entries().filter(|(key, _)| !is_stale(key));
        table_node(fields.map(|(key, value)| (key.clone(), value.clone())))
    }

    /// Returns its definition with every frame cut or extended on the right and at the bottom.
    pub fn resized(&self, size: (i32, i32)) -> Node {
        let mut definition = self.lineage[0].clone();
        for frame in self.frames() {
            let mut grid = self.grid(&frame).unwrap_or_default();
            grid.resize(size, CLEAR_PIXEL);
            let mut lineage = self.lineage.clone();
            lineage[0] = &definition;
            let content = self.content;
            definition = SpriteArt { lineage, content }.with_frame(&frame, &grid);
        }
        definition
    }

    /// Returns the colours that it may use: none, then `palette.ron`'s, then its own.
    pub fn palette(&self) -> IndexMap<char, Color> {
        let mut colors = IndexMap::from([(CLEAR_PIXEL, Color::CLEAR)]);
        let owners = std::iter::once(&self.content).chain(self.lineage.iter().rev());
        for palette in owners.filter_map(|owner| owner.field("palette")) {
            for (key, color) in palette.entries() {
                if let (Ok(letter), Ok(color)) = (key.to_string().parse(), Color::read(color)) {
                    colors.insert(letter, color);
                }
            }
        }
        colors
    }

    /// Returns a character that its palette does not have yet, unless it has very many.
    pub fn free_letter(&self) -> Option<char> {
        let palette = self.palette();
        let mut letters = ('a'..='z')
            .chain('A'..='Z')
            .chain('0'..='9')
            .chain('À'..='Ö');
        letters.find(|letter| !palette.contains_key(letter))
    }
}
