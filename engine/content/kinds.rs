//! The fields of `kinds.ron` that the engine reads. An entity's own go through the same code.

use super::{Color, Node, Sprites};
use crate::{
    Fault,
    fault::unknown,
    limits,
    sim::{BlastResponse, KindId, Names, SelectorId, Traits, UNIT},
};
use rustc_hash::FxHashMap;

pub const ENGINE_FIELDS: [&str; 25] = [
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
];

/// Every entity has these of its own, so no kind can give them.
pub const RESERVED_FIELDS: [&str; 6] = ["id", "kind", "x", "y", "alive", "facing"];

/// How an entity is drawn.
#[derive(Clone, Debug)]
pub struct Look {
    pub sprite: Option<u32>,
    pub color: Color,
    pub layer: f32,
    pub tint: Color,
    pub frame: Option<usize>,
    pub scale: f32,
    pub shift: (f32, f32),
    pub blink_ticks: u64,
    pub hidden: bool,
    pub glide_ticks: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            sprite: None,
            color: Color([0x90, 0x90, 0x98, 255]),
            layer: 0.0,
            tint: Color::WHITE,
            frame: None,
            scale: 1.0,
            shift: (0.0, 0.0),
            blink_ticks: 0,
            hidden: false,
            glide_ticks: 1.0,
        }
    }
}

#[derive(Default)]
pub struct Kinds {
    pub names: Names,
    /// `"*"`, the kinds in order, then the tags.
    pub selectors: Names,
    pub traits: Vec<Traits>,
    pub looks: Vec<Look>,
    former_names: FxHashMap<String, KindId>,
}

impl Kinds {
    pub(super) fn read(
        node: Option<&Node>,
        more_tags: Option<&Node>,
        script_tags: &[String],
        sprites: &Sprites,
    ) -> Result<Self, Fault> {
        let entries: Vec<_> = node
            .map(Node::table)
            .transpose()?
            .into_iter()
            .flatten()
            .collect();
        let mut kinds = Self::default();
        kinds.selectors.intern("*");
        for (index, (name, node)) in entries.iter().enumerate() {
            if index >= limits::KINDS {
                return Err(node
                    .place
                    .fault(format!("this is past the limit of {} kinds", limits::KINDS)));
            }
            if kinds.selectors.intern(name) as usize != index + 1 {
                return Err(node.place.fault(format!("\"{name}\" cannot name a kind")));
            }
            kinds.names.intern(name);
        }
        for tags in entries
            .iter()
            .filter_map(|(_, kind)| kind.field("tags"))
            .chain(more_tags)
        {
            tags.each(|tag| Ok(kinds.selectors.intern(tag.text()?)))?;
        }
        for tag in script_tags {
            kinds.selectors.intern(tag);
        }
        for (id, (_, node)) in (0..).zip(entries) {
            let (mut traits, mut look) = (Traits::new(SelectorId::from(id) + 1), Look::default());
            for (field, value) in node.table()? {
                if RESERVED_FIELDS.contains(&&*field) || field.starts_with("gw_") {
                    return Err(value.place.fault(format!(
                        "the name \"{field}\" is the engine's; choose another"
                    )));
                }
                set_field(
                    &mut traits,
                    &mut look,
                    &field,
                    value,
                    &kinds.selectors,
                    sprites,
                )?;
            }
            let former = node.read("formerly", |names| names.each(Node::string))?;
            kinds
                .former_names
                .extend(former.into_iter().flatten().map(|name| (name, id)));
            kinds.traits.push(traits);
            kinds.looks.push(look);
        }
        for joined in sprites.list.iter().flat_map(|sprite| &sprite.joins) {
            selector(joined, &kinds.selectors)?;
        }
        Ok(kinds)
    }

    #[inline]
    pub fn find(&self, name: &[u8]) -> Result<KindId, String> {
        let missing = || unknown("kind", &String::from_utf8_lossy(name), self.names.iter());
        self.names
            .find(name)
            .map(|id| id as KindId)
            .ok_or_else(missing)
    }

    /// The kind that has or once had a name.
    pub fn follow(&self, name: &str) -> Option<KindId> {
        self.names
            .find(name.as_bytes())
            .map(|id| id as KindId)
            .or_else(|| self.former_names.get(name).copied())
    }
}

fn selector(node: &Node, selectors: &Names) -> Result<SelectorId, Fault> {
    let name = node.text()?;
    selectors.find(name.as_bytes()).ok_or_else(|| {
        node.place
            .fault(unknown("kind or tag", name, selectors.iter().skip(1)))
    })
}

/// Applies a field if it is one of the engine's.
pub fn set_field(
    traits: &mut Traits,
    look: &mut Look,
    name: &str,
    value: &Node,
    selectors: &Names,
    sprites: &Sprites,
) -> Result<(), Fault> {
    let ticks = || value.whole(0..=limits::TIMER_TICKS);
    match name {
        "tags" => {
            traits.selectors.truncate(2);
            for tag in value.each(|tag| selector(tag, selectors))? {
                if !traits.is(tag) {
                    traits.selectors.push(tag);
                }
            }
        }
        "blocked_by" => traits.blocked_by = value.each(|name| selector(name, selectors))?,
        "priority" => traits.priority = value.whole(-1_000_000..=1_000_000)? as i32,
        // Rounding up makes a cell take exactly n ticks at a speed of 1/n.
        "speed" => {
            traits.speed =
                (value.number(0.0..=limits::SPEED)? * f64::from(UNIT) - 1e-4).ceil() as i32
        }
        "size" => {
            traits.size = value
                .tuple(|side| Ok(side.whole(1..=limits::ENTITY_SIDE.into())? as i32))?
                .into()
        }
        "wraps" => traits.wraps = value.bool()?,
        "cuts_corners" => traits.cuts_corners = value.bool()?,
        "blast" => {
            use BlastResponse::*;
            let choices = [
                ("Blocker", Blocker),
                ("Stopper", Stopper),
                ("PassThrough", PassThrough),
            ];
            traits.blast = value.choice("blast response", &choices)?;
        }
        "shields" => traits.shields = value.bool()?,
        "spread_ticks" => traits.spread_ticks = ticks()? as u32,
        "burn_ticks" => traits.burn_ticks = ticks()? as u32,
        "damping" => traits.damping = value.whole(0..=limits::VOLUME)? as u16,
        "hears" => traits.hears = value.bool()?,
        "opaque" => traits.opaque = value.bool()?,
        "sprite" => {
            look.sprite = Some(
                sprites
                    .find(value.text()?.as_bytes())
                    .map_err(|cause| value.place.fault(cause))?,
            )
        }
        "color" => look.color = Color::read(value)?,
        "layer" => look.layer = value.number(-1e6..=1e6)? as f32,
        "tint" => look.tint = Color::read(value)?,
        "frame" => look.frame = Some(value.whole(1..=1_000_000)? as usize - 1),
        "scale" => look.scale = value.number(0.0..=64.0)? as f32,
        "shift" => {
            look.shift = value
                .tuple(|part| Ok(part.number(-1e5..=1e5)? as f32))?
                .into()
        }
        "blink_ticks" => look.blink_ticks = ticks()? as u64,
        "hidden" => look.hidden = value.bool()?,
        "glide_ticks" => look.glide_ticks = value.number(0.0..=1000.0)? as f32,
        _ => {}
    }
    Ok(())
}
