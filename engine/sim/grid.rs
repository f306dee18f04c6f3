//! Who is in which cell. Each cell has a doubly linked list, so that a crowd costs nothing to join
//! or to leave.

use super::cell::area;
use super::marks::{Marks, RUN};
use super::{Cell, Slot, Traits};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::num::NonZeroU64;

/// An entry in a cell's list. For an entity's own cell it is the entity's slot plus one. For each
/// other cell of a large entity it is `FIRST_PART` plus a place in `Grid::parts`.
type GridNode = u32;
const NO_NODE: GridNode = 0;
const FIRST_PART: GridNode = 1 << 31;

#[derive(Clone, Copy, Default)]
struct GridLink {
    next: GridNode,
    previous: GridNode,
}

/// One of the other cells of a large entity.
#[derive(Clone, Copy, Default)]
struct GridPart {
    link: GridLink,
    owner: Slot,
}

/// Returns the places of a word's bits that are set, lowest first.
#[inline]
pub(super) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = NonZeroU64::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(lowest as usize)
    })
}

#[derive(Default)]
pub(super) struct Grid {
    pub width: i32,
    pub height: i32,
    /// The first node of each cell, row by row.
    heads: Vec<GridNode>,
    /// A bit for each cell, which is set unless the cell is empty. It stays in the processor's
    /// cache where `heads` does not: a swarm spent a tenth of its time waiting for those.
    occupied: Vec<u64>,
    /// It changes whenever anything enters or leaves a cell.
    pub version: u64,
    /// The link of each slot's own cell.
    links: Vec<GridLink>,
    parts: Vec<GridPart>,
    free_parts: Vec<GridNode>,
    /// Each large entity's parts, row by row.
    parts_of: FxHashMap<Slot, Vec<GridNode>>,
    /// The sum of the damping in each cell. It is empty until something damps.
    pub damping: Vec<u32>,
    /// The content path of the map that the board was loaded from.
    pub scenery: Option<String>,
    /// Scratch space for searches.
    pub marks: RefCell<Marks>,
}

impl Grid {
    pub fn new(width: i32, height: i32) -> Self {
        Self {
            width,
            height,
            heads: vec![NO_NODE; (width * height) as usize],
            occupied: vec![0; ((width * height) as usize).div_ceil(RUN)],
            ..Self::default()
        }
    }

    #[inline]
    pub fn inside(&self, (x, y): Cell) -> bool {
        // As an unsigned number, a negative one is past any width.
        (x as u32) < self.width as u32 && (y as u32) < self.height as u32
    }

    /// Returns whether all of a rectangle is on the board.
    #[inline]
    pub fn fits(&self, (x, y): Cell, (width, height): (i32, i32)) -> bool {
        self.inside((x, y)) && self.inside((x + width - 1, y + height - 1))
    }

    /// Brings a cell that is past one edge in at the other.
    pub fn wrap(&self, (x, y): Cell) -> Cell {
        (x.rem_euclid(self.width), y.rem_euclid(self.height))
    }

    #[inline]
    pub fn index(&self, (x, y): Cell) -> usize {
        (y * self.width + x) as usize
    }

    #[inline]
    pub fn is_empty(&self, cell: Cell) -> bool {
        !self.is_occupied(self.index(cell))
    }

    #[inline]
    fn is_occupied(&self, index: usize) -> bool {
        self.occupied[index / RUN] & (1 << (index % RUN)) != 0
    }

    /// Returns a bit for each of the [`RUN`] cells from `run * RUN`, set unless that is empty.
    #[inline]
    pub fn occupied_in(&self, run: usize) -> u64 {
        self.occupied[run]
    }

    /// Returns the occupant of the cell at a place, if it is alone and this is its own cell.
    #[inline]
    pub fn sole_occupant(&self, index: usize) -> Option<Slot> {
        let slot = self.heads[index].wrapping_sub(1);
        let link = self.links.get(slot as usize)?;
        (link.next == NO_NODE).then_some(slot)
    }

    /// Serves prefetching. It takes no branch, so the result is the slot of an occupant only if
    /// the cell's first node is an entity's own.
    #[inline]
    pub fn likely_occupant(&self, cell: Cell) -> Slot {
        self.heads[self.index(cell)].saturating_sub(1)
    }

    /// Serves prefetching, and takes any number as a slot.
    #[inline]
    pub fn has_next(&self, slot: Slot) -> bool {
        let link = self.links.get(slot as usize);
        link.is_some_and(|link| link.next != NO_NODE)
    }

    /// Returns those in a cell, in no defined order.
    #[inline]
    pub fn occupants(&self, cell: Cell) -> impl Iterator<Item = Slot> + '_ {
        let mut node = self.heads[self.index(cell)];
        std::iter::from_fn(move || {
            let (link, slot) = match node {
                NO_NODE => return None,
                FIRST_PART.. => {
                    let part = self.parts[(node - FIRST_PART) as usize];
                    (part.link, part.owner)
                }
                _ => (self.links[node as usize - 1], node - 1),
            };
            node = link.next;
            Some(slot)
        })
    }

    /// Puts an entity into all the cells that it covers.
    #[inline]
    pub fn insert(&mut self, slot: Slot, cell: Cell, traits: &Traits) {
        if self.links.len() <= slot as usize {
            self.links.resize(slot as usize + 1, GridLink::default());
        }
        self.link(slot + 1, cell, traits.damping);
        if traits.is_large() {
            self.insert_parts(slot, cell, traits);
        }
    }

    /// Takes an entity out, given the cell and the traits that it was put in with.
    #[inline]
    pub fn remove(&mut self, slot: Slot, cell: Cell, traits: &Traits) {
        self.unlink(slot + 1, cell, traits.damping);
        if traits.is_large() {
            self.remove_parts(slot, cell, traits);
        }
    }

    /// Moves an entity of one cell that damps nothing, if it is alone and the other cell is empty.
    /// Returns whether it has. Most moves are such, and they change no link.
    #[inline(always)]
    pub fn move_if_alone(&mut self, slot: Slot, from: Cell, to: Cell) -> bool {
        let (from, to) = (self.index(from), self.index(to));
        let GridLink { next, previous } = self.links[slot as usize];
        if next != NO_NODE || previous != NO_NODE || self.is_occupied(to) {
            return false;
        }
        self.occupied[from / RUN] &= !(1 << (from % RUN));
        self.occupied[to / RUN] |= 1 << (to % RUN);
        self.heads[from] = NO_NODE;
        self.heads[to] = slot + 1;
        self.version += 1;
        true
    }

    #[cold]
    fn insert_parts(&mut self, slot: Slot, cell: Cell, traits: &Traits) {
        let mut nodes = Vec::new();
        for cell in area(cell, traits.size).skip(1) {
            let node = self.allocate_part();
            self.parts[(node - FIRST_PART) as usize].owner = slot;
            self.link(node, cell, traits.damping);
            nodes.push(node);
        }
        self.parts_of.insert(slot, nodes);
    }

    fn allocate_part(&mut self) -> GridNode {
        if let Some(node) = self.free_parts.pop() {
            return node;
        }
        let node = FIRST_PART + self.parts.len() as GridNode;
        self.parts.push(GridPart::default());
        node
    }

    #[cold]
    fn remove_parts(&mut self, slot: Slot, cell: Cell, traits: &Traits) {
        let nodes = self.parts_of.remove(&slot).unwrap_or_default();
        for (cell, node) in area(cell, traits.size).skip(1).zip(nodes) {
            self.unlink(node, cell, traits.damping);
            self.free_parts.push(node);
        }
    }

    /// Returns how many cells large entities cover beyond their own.
    pub fn part_count(&self) -> usize {
        self.parts.len() - self.free_parts.len()
    }

    #[inline]
    fn link_of(&mut self, node: GridNode) -> &mut GridLink {
        match node {
            FIRST_PART.. => &mut self.parts[(node - FIRST_PART) as usize].link,
            _ => &mut self.links[node as usize - 1],
        }
    }

    #[inline(always)]
    fn link(&mut self, node: GridNode, cell: Cell, damping: u16) {
        let index = self.index(cell);
        let next = if self.is_occupied(index) {
            self.heads[index]
        } else {
            NO_NODE
        };
        self.heads[index] = node;
        self.version += 1;
        self.occupied[index / RUN] |= 1 << (index % RUN);
        let previous = NO_NODE;
        *self.link_of(node) = GridLink { next, previous };
        if next != NO_NODE {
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
    fn unlink(&mut self, node: GridNode, cell: Cell, damping: u16) {
        let index = self.index(cell);
        let GridLink { next, previous } = *self.link_of(node);
        self.version += 1;
        let was_alone = next == NO_NODE && previous == NO_NODE;
        self.occupied[index / RUN] &= !(u64::from(was_alone) << (index % RUN));
        match previous {
            NO_NODE => self.heads[index] = next,
            _ => self.link_of(previous).next = next,
        }
        if next != NO_NODE {
            self.link_of(next).previous = previous;
        }
        if damping > 0 {
            self.damping[index] = self.damping[index].wrapping_sub(damping.into());
        }
    }
}
