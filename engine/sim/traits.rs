//! What the simulation reads of a kind, or of an entity that has set its own.

use super::UNIT;

/// A kind's number, in the order of `kinds.ron`.
pub type KindId = u16;

/// The number of a kind's name or of a tag.
pub type SelectorId = u32;

/// The selector `"*"`, which matches every entity.
pub const ANY: SelectorId = 0;

/// A list of selectors that is longer than this is not searched entry by entry.
pub(super) const LONG_LIST: usize = 32;

/// What an entity does to the arm of a blast that reaches its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlastResponse {
    /// The flames go on.
    PassThrough,
    /// The flames enter, and go no further.
    Stopper,
    /// The flames do not enter.
    Blocker,
}

/// The fields of a kind or an entity that the rules of the simulation depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Traits {
    /// [`ANY`], the kind's name, then its tags, each once.
    pub selectors: Vec<SelectorId>,
    /// What it cannot enter. It must be sorted, as [`Traits::set_blocked_by`] leaves it.
    pub blocked_by: Vec<SelectorId>,
    /// Its order in collisions, highest first.
    pub priority: i32,
    /// How far it goes in a tick under `go`, in [`UNIT`]s.
    pub speed: i32,
    /// How many columns and rows it covers.
    pub size: (i32, i32),
    /// Whether it leaves by one edge of the board and comes in at the other.
    pub wraps: bool,
    /// Whether it moves on while it returns to its lane after a turn.
    pub cuts_corners: bool,
    /// What it does to a blast.
    pub blast: BlastResponse,
    /// Whether a flame that catches it catches nothing else.
    pub shields: bool,
    /// For a flame, the ticks until the next cell lights.
    pub spread_ticks: u32,
    /// For a flame, the ticks that it stays after the one in which it is lit.
    pub burn_ticks: u32,
    /// The volume that a sound loses on entering its cell.
    pub damping: u16,
    /// Whether it receives sounds.
    pub hears: bool,
    /// Whether it blocks sight.
    pub opaque: bool,
}

impl Traits {
    /// Returns the defaults for a kind whose name is this selector.
    pub fn new(name: SelectorId) -> Self {
        Self {
            selectors: vec![ANY, name],
            blocked_by: Vec::new(),
            priority: 0,
            speed: UNIT,
            size: (1, 1),
            wraps: false,
            cuts_corners: false,
            blast: BlastResponse::PassThrough,
            shields: false,
            spread_ticks: 1,
            burn_ticks: 1,
            damping: 0,
            hears: false,
            opaque: false,
        }
    }

    /// Replaces the selectors of what it cannot enter.
    pub fn set_blocked_by(&mut self, mut selectors: Vec<SelectorId>) {
        selectors.sort_unstable();
        self.blocked_by = selectors;
    }

    /// Returns whether a selector matches it.
    #[inline]
    #[expect(
        clippy::manual_contains,
        reason = "`contains` is built for long lists, and these have two or three entries"
    )]
    pub fn is(&self, selector: SelectorId) -> bool {
        self.selectors.iter().any(|&own| own == selector)
    }

    /// Returns whether any of some selectors matches it.
    #[inline]
    pub fn is_any(&self, selectors: &[SelectorId]) -> bool {
        selectors.iter().any(|&selector| self.is(selector))
    }

    /// Does as [`Traits::is_any`] does for a sorted list, and is quick however long that is.
    #[inline]
    pub(super) fn is_any_of_sorted(&self, sorted: &[SelectorId]) -> bool {
        if sorted.len() > LONG_LIST {
            return self.is_any_of_long(sorted);
        }
        self.is_any(sorted)
    }

    #[cold]
    fn is_any_of_long(&self, sorted: &[SelectorId]) -> bool {
        self.selectors
            .iter()
            .any(|own| sorted.binary_search(own).is_ok())
    }

    /// Returns whether it covers more than one cell.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.size != (1, 1)
    }

    #[inline]
    pub(super) fn cell_count(&self) -> usize {
        (self.size.0 * self.size.1) as usize
    }
}
