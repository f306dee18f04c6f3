//! The fields of `kinds.ron` that the engine reads. An entity's own go through the same code.

use super::{Color, Look, Node, Sprites};
use crate::fault::{Fault, unknown};
use crate::limits;
use crate::sim::{BlastResponse, KindId, Names, SelectorId, Traits, UNIT};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The fields of a kind that mean something to the engine.
pub const ENGINE_FIELDS: [&str; 28] = [
    "tags",
    "blocked_by",
    "priority",
    "speed",
    "size",
    "wraps",
    "cuts_corners",
    "blast",
    "shields",
    "spread_ticks",
    "burn_ticks",
    "damping",
    "hears",
    "opaque",
    "sprite",
    "color",
    "layer",
    "tint",
    "frame",
    "scale",
    "shift",
    "blink_ticks",
    "hidden",
    "glide_ticks",
    "formerly",
    "gw_rotation",
    "gw_scale_x",
    "gw_scale_y",
];

/// Every entity has these of its own, so no kind can give them.
pub const RESERVED_FIELDS: [&str; 6] = ["id", "kind", "x", "y", "alive", "facing"];

const BLAST_RESPONSES: &[(&str, BlastResponse)] = &[
    ("Blocker", BlastResponse::Blocker),
    ("Stopper", BlastResponse::Stopper),
    ("PassThrough", BlastResponse::PassThrough),
];

/// All of a game's kinds of entity. A [`KindId`] is a place in `names`, `traits` and `looks`.
#[derive(Default)]
pub struct Kinds {
    /// The kinds' names.
    pub names: Names,
    /// `"*"`, the kinds in order, then the tags.
    pub selectors: Names,
    /// What the simulation reads of each kind.
    pub traits: Vec<Traits>,
    /// What drawing reads of each kind.
    pub looks: Vec<Look>,
    former_names: FxHashMap<String, KindId>,
}

impl Kinds {
    /// Reads `kinds.ron`. The tags of `game.ron` and of scripts select entities too.
    pub(super) fn read(
        file: Option<&Node>,
        game_tags: Option<&Node>,
        script_tags: &[String],
        sprites: &Sprites,
    ) -> Result<Self, Fault> {
        let mut kinds = Self::default();
        kinds.selectors.intern("*");
        let mut definitions = Vec::new();
        if let Some(file) = file {
            for (name, definition) in file.table()? {
                kinds.declare(&name, definition)?;
                definitions.push(definition);
            }
        }

        // A kind may name any other kind or tag, so all names come before any fields.
        let kind_tags = definitions.iter().filter_map(|kind| kind.field("tags"));
        for tags in kind_tags.chain(game_tags) {
            for tag in tags.list()? {
                kinds.selectors.intern(tag.text()?);
            }
        }
        for tag in script_tags {
            kinds.selectors.intern(tag);
        }

        for definition in definitions {
            kinds.define_next(definition, sprites)?;
        }
        for joined in sprites.list.iter().flat_map(|sprite| &sprite.joins) {
            read_selector(joined, &kinds.selectors)?;
        }
        Ok(kinds)
    }

    fn declare(&mut self, name: &str, definition: &Node) -> Result<(), Fault> {
        if self.names.len() >= limits::KINDS {
            let cause = format!("this is past the limit of {} kinds", limits::KINDS);
            return Err(definition.place.fault(cause));
        }
        if self.selectors.find(name.as_bytes()).is_some() {
            let cause = format!("\"{name}\" cannot name a kind");
            return Err(definition.place.fault(cause));
        }
        self.selectors.intern(name);
        self.names.intern(name);
        Ok(())
    }

    fn define_next(&mut self, definition: &Node, sprites: &Sprites) -> Result<(), Fault> {
        let id = self.traits.len() as KindId;
        let mut traits = Traits::new(SelectorId::from(id) + 1);
        let mut look = Look::default();
        for (field, value) in definition.table()? {
            let is_for_later = field.starts_with("gw_") && !ENGINE_FIELDS.contains(&field.as_str());
            if RESERVED_FIELDS.contains(&field.as_str()) || is_for_later {
                let cause = format!("the name \"{field}\" is the engine's; choose another");
                return Err(value.place.fault(cause));
            }
            set_field(
                &mut traits,
                &mut look,
                &field,
                value,
                &self.selectors,
                sprites,
            )?;
        }
        if let Some(former_names) = definition.field("formerly") {
            for name in former_names.list()? {
                self.former_names.insert(name.string()?, id);
            }
        }
        self.traits.push(traits);
        self.looks.push(look);
        Ok(())
    }

    /// Returns the kind that has a name. Fails with the nearest name if there is none.
    #[inline]
    pub fn find(&self, name: &[u8]) -> Result<KindId, String> {
        match self.names.find(name) {
            Some(id) => Ok(id as KindId),
            None => Err(unknown(
                "kind",
                &String::from_utf8_lossy(name),
                self.names.iter(),
            )),
        }
    }

    /// Returns the kind that has a name or once had it.
    pub fn follow(&self, name: &str) -> Option<KindId> {
        match self.names.find(name.as_bytes()) {
            Some(id) => Some(id as KindId),
            None => self.former_names.get(name).copied(),
        }
    }
}

/// Applies a field if it is one of the engine's. Fails if the value does not suit the field.
pub fn set_field(
    traits: &mut Traits,
    look: &mut Look,
    name: &str,
    value: &Node,
    selectors: &Names,
    sprites: &Sprites,
) -> Result<(), Fault> {
    set_trait(traits, name, value, selectors)?;
    set_look(look, name, value, sprites)
}

fn set_trait(
    traits: &mut Traits,
    name: &str,
    value: &Node,
    selectors: &Names,
) -> Result<(), Fault> {
    let read_selectors = || value.each(|name| read_selector(name, selectors));
    match name {
        "tags" => set_tags(traits, read_selectors()?),
        "blocked_by" => traits.set_blocked_by(read_selectors()?),
        "priority" => traits.priority = value.whole(-1_000_000..=1_000_000)? as i32,
        "speed" => traits.speed = read_speed(value)?,
        "size" => traits.size = value.tuple(read_side)?.into(),
        "wraps" => traits.wraps = value.bool()?,
        "cuts_corners" => traits.cuts_corners = value.bool()?,
        "blast" => traits.blast = value.choice("blast response", BLAST_RESPONSES)?,
        "shields" => traits.shields = value.bool()?,
        "spread_ticks" => traits.spread_ticks = read_ticks(value)?,
        "burn_ticks" => traits.burn_ticks = read_ticks(value)?,
        "damping" => traits.damping = value.whole(0..=limits::VOLUME)? as u16,
        "hears" => traits.hears = value.bool()?,
        "opaque" => traits.opaque = value.bool()?,
        _ => {}
    }
    Ok(())
}

fn set_look(look: &mut Look, name: &str, value: &Node, sprites: &Sprites) -> Result<(), Fault> {
    match name {
        "sprite" => look.sprite = Some(sprites.find_named_by(value)?),
        "color" => look.color = Color::read(value)?,
        "layer" => look.layer = value.number(-1e6..=1e6)? as f32,
        "tint" => look.tint = Color::read(value)?,
        "frame" => look.frame = Some(value.whole(1..=1_000_000)? as usize - 1),
        "scale" => look.scale = value.number(0.0..=64.0)? as f32,
        "gw_scale_x" => look.stretch.0 = value.number(-64.0..=64.0)? as f32,
        "gw_scale_y" => look.stretch.1 = value.number(-64.0..=64.0)? as f32,
        "gw_rotation" => look.degrees = (value.number(-1e15..=1e15)? % 360.0) as f32,
        "shift" => look.shift = value.tuple(read_pixels)?.into(),
        "blink_ticks" => look.blink_ticks = read_ticks(value)?.into(),
        "hidden" => look.hidden = value.bool()?,
        "glide_ticks" => look.glide_ticks = value.number(0.0..=1000.0)? as f32,
        _ => {}
    }
    Ok(())
}

/// Replaces the selectors that follow `"*"` and the kind's name, keeping each only once.
fn set_tags(traits: &mut Traits, tags: Vec<SelectorId>) {
    let fixed = traits.selectors.iter().copied().take(2);
    let distinct: IndexSet<SelectorId, FxBuildHasher> = fixed.chain(tags).collect();
    traits.selectors = distinct.into_iter().collect();
}

fn read_selector(node: &Node, selectors: &Names) -> Result<SelectorId, Fault> {
    let name = node.text()?;
    selectors.find(name.as_bytes()).ok_or_else(|| {
        let known = selectors.iter().skip(1);
        node.place.fault(unknown("kind or tag", name, known))
    })
}

/// Rounding up makes a cell take exactly n ticks at a speed of 1/n.
fn read_speed(node: &Node) -> Result<i32, Fault> {
    /// A product that should be whole may be this far above it, and must not be rounded up.
    const ROUNDING_ERROR: f64 = 1e-4;
    let units = node.number(0.0..=limits::SPEED)? * f64::from(UNIT);
    Ok((units - ROUNDING_ERROR).ceil() as i32)
}

fn read_side(node: &Node) -> Result<i32, Fault> {
    Ok(node.whole(1..=limits::ENTITY_SIDE.into())? as i32)
}

fn read_ticks(node: &Node) -> Result<u32, Fault> {
    Ok(node.whole(0..=limits::TIMER_TICKS)? as u32)
}

fn read_pixels(node: &Node) -> Result<f32, Fault> {
    Ok(node.number(-1e5..=1e5)? as f32)
}
