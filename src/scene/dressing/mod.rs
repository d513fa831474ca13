//! A level's art as shapes, at a cost that follows the size of the screen and not of the level.

mod chunk;
mod chunk_cache;
mod coverings;
mod dresser;
mod editing;
mod layers;
mod outlines;

use std::cell::RefCell;

use chunk_cache::ChunkCache;
use coverings::CoveringCache;
pub use dresser::Dresser;
use serde::{Deserialize, Serialize};

use crate::images::Images;

/// What shows of a level that has art.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ArtView {
    Art,
    Boxes,
    /// The art, with the outline of each hit box.
    #[default]
    Both,
}

impl ArtView {
    /// In the order in which a key goes through them.
    pub const ALL: [Self; 3] = [Self::Art, Self::Boxes, Self::Both];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }
}

/// All that drawing art keeps from one frame to the next.
#[derive(Default)]
pub struct ArtCache {
    pub images: Images,
    /// Whether all is drawn at once, however long that takes. Otherwise it takes several frames.
    is_patient: bool,
    /// It must change whenever the level's objects do.
    pub revision: u64,
    /// The name of a layer that is drawn even if it is invisible, since it is being worked on.
    pub unveiled: Option<String>,
    chunks: RefCell<ChunkCache>,
    coverings: RefCell<CoveringCache>,
}

impl ArtCache {
    pub fn new(images: Images) -> Self {
        Self { images, ..Self::default() }
    }

    /// For a picture that is drawn once.
    pub fn patient(images: Images) -> Self {
        Self { is_patient: true, ..Self::new(images) }
    }
}

#[cfg(test)]
mod tests;
