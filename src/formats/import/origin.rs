//! What is known of an object beyond its fields, until the level is finished.

use super::art::WornTile;
use super::decision::Decision;
use crate::geometry::Vec2;

/// Where an object's id comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// The designer chose it, so it has the first claim.
    Given,
    /// The importer made it up.
    Made,
    /// It has none yet, and gets one from its kind and its corner.
    ByPlace,
}

#[derive(Clone)]
pub struct MapOrigin {
    pub naming: Naming,
    pub decision: Decision,
    /// What the map's references call it.
    pub key: Option<u64>,
    /// Whether the map leaves something open: a point's extent, or a slope's higher side.
    pub is_loose: bool,
    pub ties: Option<Box<MapTies>>,
    /// The mapper's number for its layer. The builder fills it in.
    pub layer: usize,
    pub worn: Option<Box<WornTile>>,
}

impl MapOrigin {
    pub fn new(naming: Naming, decision: Decision) -> Self {
        Self { naming, decision, key: None, is_loose: false, ties: None, layer: 0, worn: None }
    }

    pub fn references(&self) -> &[MapReference] {
        self.ties.as_ref().map_or(&[], |ties| &ties.references)
    }
}

/// In the map's coordinates, with y pointing down.
#[derive(Clone, Default, PartialEq)]
pub struct MapTies {
    pub references: Vec<MapReference>,
    /// The corners of a marker that was drawn as a polyline or a polygon.
    pub line: Vec<Vec2>,
    pub is_closed: bool,
    /// The stops that the object itself lists, each measured from where it starts.
    pub way: Vec<Vec2>,
}

impl MapTies {
    pub fn boxed(self) -> Option<Box<Self>> {
        let is_empty = self.references.is_empty() && self.line.is_empty() && self.way.is_empty();
        (!is_empty).then(|| Box::new(self))
    }
}

/// A property that refers to other objects.
#[derive(Clone, PartialEq)]
pub struct MapReference {
    pub property: String,
    pub keys: Vec<u64>,
    pub is_list: bool,
}
