//! What the simulation reads of a kind, or of an entity that has set its own.

pub type KindId = u16;

/// A kind's name or a tag.
pub type SelectorId = u32;

/// `"*"`.
pub const ANY: SelectorId = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlastResponse {
    PassThrough,
    Stopper,
    Blocker,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Traits {
    /// [`ANY`], the kind's name, then its tags, each once.
    pub selectors: Vec<SelectorId>,
    pub blocked_by: Vec<SelectorId>,
    pub priority: i32,
    /// In [`UNIT`](super::UNIT)s a tick.
    pub speed: i32,
    pub size: (i32, i32),
    pub wraps: bool,
    pub cuts_corners: bool,
    pub blast: BlastResponse,
    pub shields: bool,
    pub spread_ticks: u32,
    pub burn_ticks: u32,
    pub damping: u16,
    pub hears: bool,
    pub opaque: bool,
}

impl Traits {
    /// The defaults for a kind whose name is this selector.
    pub fn new(name: SelectorId) -> Self {
        Self {
            selectors: vec![ANY, name],
            blocked_by: Vec::new(),
            priority: 0,
            speed: super::UNIT,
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

    #[inline]
    #[expect(
        clippy::manual_contains,
        reason = "`contains` is built for long lists, and these have two or three entries"
    )]
    pub fn is(&self, selector: SelectorId) -> bool {
        self.selectors.iter().any(|&own| own == selector)
    }

    #[inline]
    pub fn is_any(&self, selectors: &[SelectorId]) -> bool {
        selectors.iter().any(|&selector| self.is(selector))
    }

    /// Replaces the selectors of what it cannot enter.
    pub fn set_blocked_by(&mut self, mut selectors: Vec<SelectorId>) {
        selectors.sort_unstable();
        self.blocked_by = selectors;
    }

    #[inline]
    pub fn is_large(&self) -> bool {
        self.size != (1, 1)
    }
}
