//! The frame that is being drawn. None of this is part of the match.

use crate::{
    Fault,
    luau::TableRef,
    sim::Streams,
    view::{FogStyle, Frame, Glides, TextLayouts},
};
use std::collections::BTreeMap;

/// What `draw.fog` was given.
pub struct FogRequest {
    pub rows: TableRef,
    pub style: FogStyle,
}

pub struct Drawing {
    pub frame: Frame,
    /// The layer of the next shape.
    pub layer: f32,
    /// The frame's shapes so far, with the letters and corners in them.
    pub weight: usize,
    pub glides: Glides,
    pub fog: Option<FogRequest>,
    pub layouts: TextLayouts,
    /// In an instrumented match, where each letter outside ASCII was first drawn in `mono`.
    pub mono_letters: BTreeMap<char, Fault>,
    /// Its stream 0 is what `random` draws from in a `draw` handler.
    pub streams: Streams,
}

impl Default for Drawing {
    fn default() -> Self {
        let mut streams = Streams::default();
        streams.open("");
        Self {
            frame: Frame::default(),
            layer: 0.0,
            weight: 0,
            glides: Glides::default(),
            fog: None,
            layouts: TextLayouts::default(),
            mono_letters: BTreeMap::new(),
            streams,
        }
    }
}
