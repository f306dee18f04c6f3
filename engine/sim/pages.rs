//! A world's entities as plain data, in pages that one snapshot shares with the next.

use super::record::NameRef;
use super::{Direction, EntityId, EntityRecord, KindId, MotionRecord};
use crate::limits;
use std::sync::Arc;

/// How many consecutive ids belong to one page. A change copies a page, and a snapshot lists all
/// pages: with this many, the two cost about the same for ten changes among 250,000 entities.
pub(super) const PAGE_IDS: u32 = 128;

/// The pages are numbered from 0, in the order of their ids.
pub(super) type PageNumber = u32;

/// Returns the page that an id belongs to.
#[inline]
pub(super) fn page_of(id: EntityId) -> PageNumber {
    id / PAGE_IDS
}

fn id_in_page(id: EntityId) -> u8 {
    (id % PAGE_IDS) as u8
}

/// A living entity in a page. Unlike an [`EntityRecord`], it stays the same while time passes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PagedEntity {
    /// Its number in the match.
    pub id: EntityId,
    /// Its kind, as the rules of that moment numbered it.
    pub kind: KindId,
    /// Its top left cell.
    pub cell: (u16, u16),
    /// What the clock of ages showed when it was spawned.
    pub born: u32,
    /// The way that it faces.
    pub facing: Direction,
    /// How it moves, unless it rests on a centre.
    pub motion: Option<MotionRecord>,
}

/// A [`PagedEntity`] in 13 bytes. Few entities have a motion, so that is kept apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, packed)]
struct PageRow {
    /// How far its id is past the page's first.
    id_in_page: u8,
    born: u32,
    cell: (u16, u16),
    kind: KindId,
    facing: Direction,
    /// Its place among the page's motions, or [`NO_MOTION`].
    motion: u8,
}

const NO_MOTION: u8 = u8::MAX;

/// The living entities among [`PAGE_IDS`] consecutive ids, oldest first. It is never empty.
#[derive(Debug, PartialEq)]
pub struct EntityPage {
    pub(super) number: PageNumber,
    rows: Box<[PageRow]>,
    motions: Box<[MotionRecord]>,
    /// Its kinds, in order of first use.
    kinds: Box<[KindId]>,
}

impl EntityPage {
    /// Makes a page, unless there are no entities, or they are out of order or not of one page.
    pub fn new(entities: &[PagedEntity]) -> Option<Self> {
        let number = page_of(entities.first()?.id);
        if page_of(entities.last()?.id) != number || !entities.is_sorted_by(|a, b| a.id < b.id) {
            return None;
        }
        let mut rows = Vec::with_capacity(entities.len());
        let mut motions = Vec::new();
        let mut kinds = Vec::new();
        for entity in entities {
            let mut motion = NO_MOTION;
            if let Some(own) = entity.motion {
                motion = motions.len() as u8;
                motions.push(own);
            }
            if !kinds.contains(&entity.kind) {
                kinds.push(entity.kind);
            }
            rows.push(PageRow {
                id_in_page: id_in_page(entity.id),
                born: entity.born,
                cell: entity.cell,
                kind: entity.kind,
                facing: entity.facing,
                motion,
            });
        }
        Some(Self {
            number,
            rows: rows.into(),
            motions: motions.into(),
            kinds: kinds.into(),
        })
    }

    /// Returns its entities, oldest first.
    #[inline]
    pub fn entities(&self) -> impl Iterator<Item = PagedEntity> {
        self.rows.iter().map(|row| PagedEntity {
            id: self.id_of(row),
            kind: row.kind,
            cell: row.cell,
            born: row.born,
            facing: row.facing,
            motion: self.motions.get(usize::from(row.motion)).copied(),
        })
    }

    #[inline]
    fn id_of(&self, row: &PageRow) -> EntityId {
        self.number * PAGE_IDS + u32::from(row.id_in_page)
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.rows) + size_of_val(&*self.motions)
    }
}

/// All the living entities of a world. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EntityPages {
    /// An entity's age is this less its `born`.
    pub age_clock: u32,
    pages: Arc<[Arc<EntityPage>]>,
    /// The kinds in order of first use, which is also the order of a record's first names.
    kinds: Arc<[KindId]>,
    count: usize,
}

impl EntityPages {
    /// Puts pages together, unless they are out of order or hold too many entities.
    pub fn new(age_clock: u32, pages: Vec<Arc<EntityPage>>) -> Option<Self> {
        if !pages.is_sorted_by(|a, b| a.number < b.number) {
            return None;
        }
        let mut kinds = Vec::new();
        let mut is_listed = Vec::new();
        let mut count = 0;
        for page in &pages {
            count += page.rows.len();
            for &kind in &page.kinds {
                let index = usize::from(kind);
                is_listed.resize(is_listed.len().max(index + 1), false);
                if !is_listed[index] {
                    is_listed[index] = true;
                    kinds.push(kind);
                }
            }
        }
        (count <= limits::ENTITIES).then(|| Self {
            age_clock,
            pages: pages.into(),
            kinds: kinds.into(),
            count,
        })
    }

    /// Makes the pages of a record's entities, unless those are damaged.
    pub fn from_records(records: Vec<EntityRecord>) -> Option<Self> {
        let mut pages = Vec::new();
        for records in records.chunk_by(|a, b| page_of(a.id) == page_of(b.id)) {
            let entities: Option<Vec<_>> = records.iter().map(at_clock_zero).collect();
            pages.push(Arc::new(EntityPage::new(&entities?)?));
        }
        let pages = Self::new(0, pages)?;
        let is_in_order_of_use = (0..).zip(pages.kinds()).all(|(name, &kind)| name == kind);
        is_in_order_of_use.then_some(pages)
    }

    /// Returns the entities as a record lists them.
    pub fn records(&self) -> impl Iterator<Item = EntityRecord> {
        let names: Vec<NameRef> = self.by_kind(0..);
        let entities = self.pages.iter().flat_map(|page| page.entities());
        entities.map(move |entity| EntityRecord {
            id: entity.id,
            kind: names[usize::from(entity.kind)],
            cell: (entity.cell.0.into(), entity.cell.1.into()),
            age: self.age_clock.wrapping_sub(entity.born),
            facing: entity.facing,
            motion: entity.motion,
        })
    }

    /// Takes a value for each of [`Self::kinds`], and returns them in a list by kind.
    fn by_kind<T: Clone + Default>(&self, values: impl IntoIterator<Item = T>) -> Vec<T> {
        let highest = self.kinds.iter().copied().max().unwrap_or(0);
        let mut list = vec![T::default(); usize::from(highest) + 1];
        for (&kind, value) in self.kinds.iter().zip(values) {
            list[usize::from(kind)] = value;
        }
        list
    }

    /// Returns the same entities under other rules, given the new number of each of
    /// [`Self::kinds`]. The pages whose kinds keep their numbers are shared.
    pub fn renumbered(&self, kinds: &[KindId]) -> Self {
        if *self.kinds == *kinds {
            return self.clone();
        }
        let by_old_kind = self.by_kind(kinds.iter().copied());
        let new_kind = |old: KindId| by_old_kind[usize::from(old)];
        let mut pages = self.pages.to_vec();
        for page in &mut pages {
            if page.kinds.iter().any(|&kind| new_kind(kind) != kind) {
                let mut entities: Vec<_> = page.entities().collect();
                for entity in &mut entities {
                    entity.kind = new_kind(entity.kind);
                }
                *page = Arc::new(EntityPage::new(&entities).expect("its ids are the same"));
            }
        }
        Self::new(self.age_clock, pages).expect("its ids are the same")
    }

    /// Returns the pages, in order.
    pub fn pages(&self) -> &[Arc<EntityPage>] {
        &self.pages
    }

    pub(super) fn page(&self, number: PageNumber) -> Option<&Arc<EntityPage>> {
        let place = self.pages.binary_search_by_key(&number, |page| page.number);
        Some(&self.pages[place.ok()?])
    }

    /// Returns the kinds that the entities have, in order of first use.
    pub fn kinds(&self) -> &[KindId] {
        &self.kinds
    }

    /// Returns the kind of the entity with an id, if there is one.
    pub fn kind_of(&self, id: EntityId) -> Option<KindId> {
        let rows = &self.page(page_of(id))?.rows;
        let place = rows.binary_search_by_key(&id_in_page(id), |row| row.id_in_page);
        Some(rows[place.ok()?].kind)
    }

    /// Returns how many entities there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Returns the id of the youngest entity, if there is any.
    pub(super) fn youngest(&self) -> Option<EntityId> {
        let page = self.pages.last()?;
        Some(page.id_of(page.rows.last()?))
    }

    /// Returns its share of the memory: what several hold is divided among them.
    pub fn share_of_bytes(&self) -> usize {
        let mut bytes = size_of_val(&*self.pages);
        for page in &*self.pages {
            bytes += page.bytes() / Arc::strong_count(page);
        }
        bytes / Arc::strong_count(&self.pages)
    }

    /// Returns the memory that it takes apart from the pages which it shares with another.
    pub fn bytes_beyond(&self, other: &Self) -> usize {
        let mut bytes = size_of_val(&*self.pages);
        for page in &*self.pages {
            let theirs = other.page(page.number);
            if !theirs.is_some_and(|theirs| Arc::ptr_eq(page, theirs)) {
                bytes += page.bytes();
            }
        }
        bytes
    }
}

/// The place of a kind's name serves as its number. Gives `None` for a damaged record.
fn at_clock_zero(record: &EntityRecord) -> Option<PagedEntity> {
    let (x, y) = record.cell;
    Some(PagedEntity {
        id: record.id,
        kind: record.kind.try_into().ok()?,
        cell: (x.try_into().ok()?, y.try_into().ok()?),
        born: record.age.wrapping_neg(),
        facing: record.facing,
        motion: record.motion,
    })
}
