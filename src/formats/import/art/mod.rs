//! A map's art on its way into a level. It never fails an import: what is odd gives a warning.
//!
//! An importer cuts [`sheets`] from the map's images, lays tiles on a [`TilePlane`], and gives the
//! [`MapArt`] one [`MapArtLayer`] for each of the map's layers. The finished objects then get their
//! [`sprites`], and [`staging`] settles what a game shows, and what is in front of the player.

mod header;
mod merging;
mod names;
mod plane;
mod portrayal;
mod sheets;
mod sprites;
mod staging;

pub use header::image_size;
pub use merging::{is_imported_look, merged};
pub use names::FreeNames;
pub use plane::TilePlane;
pub use sheets::{MISSING_IMAGE, MapImage, MapSheets, SheetTile, pixels, units};
pub use sprites::WornTile;
pub use staging::layer_in_map;

use super::{ImportReport, quoted};
use crate::geometry::{Rect, Vec2};
use crate::level::art::{Art, ArtLayer};
use crate::level::text::Source;
use crate::level::{Color, Level, validate};
use crate::limits;

/// One of a map's layers, with y pointing down.
pub struct MapArtLayer {
    /// The mapper's number for it, if it can have objects.
    pub number: Option<usize>,
    /// Its name in the map and how it is drawn, with its picture or its tiles.
    pub layer: ArtLayer,
    /// The tiles that lie on top of those, where the map has several in a cell.
    pub stacked: Vec<ArtLayer>,
    /// If Cholla exported it, its place in that level's list. There is then nothing to guess.
    pub settled: Option<usize>,
}

impl MapArtLayer {
    pub fn new(number: Option<usize>, layer: ArtLayer) -> Self {
        let layer = ArtLayer { imported: true, ..layer };
        Self { number, layer, stacked: Vec::new(), settled: None }
    }

    /// A map's background colour.
    pub fn backdrop(color: Color) -> Self {
        Self::new(None, ArtLayer { fill: Some(color), ..ArtLayer::new("Backdrop") })
    }

    fn planes(&self) -> impl Iterator<Item = &ArtLayer> {
        std::iter::once(&self.layer).chain(&self.stacked)
    }

    fn planes_mut(&mut self) -> impl Iterator<Item = &mut ArtLayer> {
        std::iter::once(&mut self.layer).chain(&mut self.stacked)
    }

    fn has_images(&self) -> bool {
        self.layer.picture.is_some() || !self.layer.rows.is_empty()
    }
}

/// All the art of one map.
pub struct MapArt<'a> {
    pub sheets: MapSheets<'a>,
    /// From the back to the front.
    pub map_layers: Vec<MapArtLayer>,
    /// How many more cells a level has room for.
    room: usize,
}

impl<'a> MapArt<'a> {
    pub fn new(map: &'a Source) -> Self {
        Self { sheets: MapSheets::new(map), map_layers: Vec::new(), room: limits::CELLS }
    }

    /// Gives the art to a level that has its objects, and says whether there was any. For each
    /// object, `homes` has its layer's number. `place` takes a rectangle from the map to the level.
    pub(super) async fn add_to(
        mut self,
        level: &mut Level,
        homes: &[usize],
        mut worn: Vec<Option<WornTile>>,
        place: impl Fn(Rect) -> Rect,
        report: &mut ImportReport,
    ) -> bool {
        let has_art = |it: &MapArtLayer| it.has_images() || it.settled.is_some();
        if !self.map_layers.iter().any(has_art) && worn.iter().all(Option::is_none) {
            return false;
        }
        let point = |at: Vec2| place(Rect::at(at, Vec2::ZERO)).corner();
        for layer in self.map_layers.iter_mut().flat_map(MapArtLayer::planes_mut) {
            if !layer.sheets.is_empty() {
                layer.origin = point(layer.origin);
            }
            layer.anchor = layer.anchor.map(point);
            layer.picture.iter_mut().for_each(|picture| picture.rect = place(picture.rect));
        }
        self.map_layers.retain(|it| it.planes().all(|layer| is_valid(layer, report)));

        worn.iter_mut().flatten().for_each(|it| it.rect = place(it.rect));
        let mut layers = staging::layers(self.map_layers, level, homes, &worn, report).await;
        if layers.len() > limits::LAYERS {
            for layer in layers.drain(limits::LAYERS..) {
                report.left_out("a level has no room for more layers of art", quoted(&layer.name));
            }
        }
        let art = level.settings.art_mut();
        art.layers = layers;
        sprites::dress(&mut level.objects, &worn, &self.sheets, &mut art.own).await;
        self.sheets.add_used_to(art, report);
        true
    }
}

fn is_valid(layer: &ArtLayer, report: &mut ImportReport) -> bool {
    let alone = ArtLayer { name: "layer".into(), ..layer.clone() };
    let is_valid = validate::art(&Art { layers: vec![alone], ..Art::default() }).is_ok();
    if !is_valid {
        report.left_out("art beyond a level's limits was left out", quoted(&layer.name));
    }
    is_valid
}
