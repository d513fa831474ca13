//! How much art a map holds, so that a small level cannot make a file that nothing opens.
//!
//! What has no room is only not shown: the map's properties hold all of the art.

use std::collections::BTreeMap;

use crate::formats::import::named;
use crate::formats::tiled::grid::MapGrid;
use crate::limits;

/// Tile layers are as large as the map while they have no more cells than this together.
const MOST_SPARE_CELLS: usize = 32_000_000;
const MOST_TILE_OBJECTS: usize = 100_000;

pub const AS_OBJECTS: &str = "tiles that no layer of the map can hold became locked tile objects, \
                              whose changes an import passes over";
pub const NOT_SHOWN: &str = "the map keeps art that it has no room to show";
pub const LEFT_BARE: &str = "the map has no room to show the looks of the objects from this one on";

pub struct MapRoom {
    /// Whether all of the map can be painted on in every tile layer.
    pub has_whole_layers: bool,
    cells: usize,
    pub tile_objects: usize,
    /// The names that each warning is about.
    warnings: BTreeMap<&'static str, Vec<String>>,
}

impl MapRoom {
    pub fn new(grid: MapGrid, tile_layers: usize) -> Self {
        Self {
            has_whole_layers: grid.cells().saturating_mul(tile_layers) <= MOST_SPARE_CELLS,
            cells: limits::CELLS,
            tile_objects: MOST_TILE_OBJECTS,
            warnings: BTreeMap::new(),
        }
    }

    /// `None` if there are not so many left.
    pub fn take_cells(&mut self, count: usize) -> Option<()> {
        self.cells.checked_sub(count).map(|left| self.cells = left)
    }

    pub fn warn(&mut self, what: &'static str, name: &str) {
        let names = self.warnings.entry(what).or_default();
        if names.last().is_none_or(|last| last != name) {
            names.push(name.to_owned());
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.iter().map(|(what, names)| format!("{what}: {}", named(names))).collect()
    }
}
