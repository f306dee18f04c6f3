//! Who is in which cell: a doubly linked list for each, so that crowds cost nothing to join or leave.

use super::{Cell, Slot, Traits, entity::area};
use rustc_hash::FxHashMap;

/// A slot plus one for an entity's own cell, or `PART` plus an index for a large one's other cells.
type Node = u32;
const NONE: Node = 0;
const PART: Node = 1 << 31;

#[derive(Clone, Copy, Default)]
struct Link {
    next: Node,
    previous: Node,
}

#[derive(Default)]
pub struct Grid {
    pub width: i32,
    pub height: i32,
    heads: Vec<Node>,
    links: Vec<Link>,
    parts: Vec<(Link, Slot)>,
    free_parts: Vec<Node>,
    parts_of: FxHashMap<Slot, Vec<Node>>,
    /// The sum for each cell. Empty until something damps.
    pub damping: Vec<u32>,
}

impl Grid {
    pub fn new(width: i32, height: i32) -> Self {
        Self {
            width,
            height,
            heads: vec![NONE; (width * height) as usize],
            ..Self::default()
        }
    }

    #[inline]
    pub fn inside(&self, (x, y): Cell) -> bool {
        (x as u32) < self.width as u32 && (y as u32) < self.height as u32
    }

    #[inline]
    pub fn fits(&self, (x, y): Cell, (width, height): (i32, i32)) -> bool {
        self.inside((x, y)) && self.inside((x + width - 1, y + height - 1))
    }

    pub fn wrap(&self, (x, y): Cell) -> Cell {
        (x.rem_euclid(self.width), y.rem_euclid(self.height))
    }

    #[inline]
    pub fn index(&self, (x, y): Cell) -> usize {
        (y * self.width + x) as usize
    }

    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.heads[self.index(cell)] == NONE
    }

    /// Some number, which is most often an occupant's slot if there is one. It takes no branch on that.
    #[inline]
    pub fn peek(&self, cell: Cell) -> Slot {
        self.heads[self.index(cell)].saturating_sub(1)
    }

    #[inline]
    pub fn has_next(&self, slot: Slot) -> bool {
        self.links
            .get(slot as usize)
            .is_some_and(|link| link.next != NONE)
    }

    /// In no defined order.
    #[inline]
    pub fn occupants(&self, cell: Cell) -> impl Iterator<Item = Slot> + '_ {
        let mut node = self.heads[self.index(cell)];
        std::iter::from_fn(move || {
            let (link, slot) = match node {
                NONE => return None,
                PART.. => self.parts[(node - PART) as usize],
                _ => (self.links[node as usize - 1], node - 1),
            };
            node = link.next;
            Some(slot)
        })
    }

    #[inline]
    pub fn insert(&mut self, slot: Slot, cell: Cell, traits: &Traits) {
        if self.links.len() <= slot as usize {
            self.links.resize(slot as usize + 1, Link::default());
        }
        self.link(slot + 1, cell, traits.damping);
        if traits.is_large() {
            self.insert_parts(slot, cell, traits);
        }
    }

    #[inline]
    pub fn remove(&mut self, slot: Slot, cell: Cell, traits: &Traits) {
        self.unlink(slot + 1, cell, traits.damping);
        if traits.is_large() {
            self.remove_parts(slot, cell, traits);
        }
    }

    #[cold]
    fn insert_parts(&mut self, slot: Slot, cell: Cell, traits: &Traits) {
        let mut nodes = Vec::new();
        for cell in area(cell, traits.size).skip(1) {
            let node = self.free_parts.pop().unwrap_or_else(|| {
                self.parts.push(Default::default());
                PART + self.parts.len() as u32 - 1
            });
            self.parts[(node - PART) as usize].1 = slot;
            self.link(node, cell, traits.damping);
            nodes.push(node);
        }
        self.parts_of.insert(slot, nodes);
    }

    #[cold]
    fn remove_parts(&mut self, slot: Slot, cell: Cell, traits: &Traits) {
        let nodes = self.parts_of.remove(&slot).unwrap_or_default();
        for (cell, node) in area(cell, traits.size).skip(1).zip(nodes) {
            self.unlink(node, cell, traits.damping);
            self.free_parts.push(node);
        }
    }

    /// How many cells large entities cover beyond their own.
    pub fn part_count(&self) -> usize {
        self.parts.len() - self.free_parts.len()
    }

    #[inline]
    fn link_of(&mut self, node: Node) -> &mut Link {
        match node {
            PART.. => &mut self.parts[(node - PART) as usize].0,
            _ => &mut self.links[node as usize - 1],
        }
    }

    #[inline(always)]
    fn link(&mut self, node: Node, cell: Cell, damping: u16) {
        let index = self.index(cell);
        let next = std::mem::replace(&mut self.heads[index], node);
        *self.link_of(node) = Link {
            next,
            previous: NONE,
        };
        if next != NONE {
            self.link_of(next).previous = node;
        }
        if damping > 0 {
            self.add_damping(index, damping);
        }
    }

    #[inline(never)]
    fn add_damping(&mut self, index: usize, damping: u16) {
        self.damping.resize(self.heads.len(), 0);
        self.damping[index] = self.damping[index].wrapping_add(damping.into());
    }

    #[inline(always)]
    fn unlink(&mut self, node: Node, cell: Cell, damping: u16) {
        let index = self.index(cell);
        let Link { next, previous } = *self.link_of(node);
        match previous {
            NONE => self.heads[index] = next,
            _ => self.link_of(previous).next = next,
        }
        if next != NONE {
            self.link_of(next).previous = previous;
        }
        if damping > 0 {
            self.damping[index] = self.damping[index].wrapping_sub(damping.into());
        }
    }
}
