//! A level's sheets as tilesets, and their tiles by the map's numbers.

use foldhash::HashMap;

use super::wire::{Attributes, WrittenImage, WrittenObject, WrittenTile, WrittenTileset};
use crate::formats::import::Pixels;
use crate::formats::import::art::units;
use crate::formats::tiled::copies::LooseTile;
use crate::formats::tiled::grid::MapGrid;
use crate::formats::tiled::record::{self, COPY_CLASS};
use crate::formats::xml::holdable;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::Sheet;
use crate::level::{Color, Flip};
use crate::limits;

/// The bits above are flags.
const MOST_GIDS: u32 = 1 << 28;

pub struct WrittenTilesets {
    pub all: Vec<WrittenTileset>,
    /// For a sheet's name, its first gid and how many it has.
    ranges: HashMap<String, (u32, u32)>,
    next_gid: u32,
    grid: MapGrid,
}

pub fn image(path: &str, size: (u32, u32), see_through: Option<Color>) -> WrittenImage {
    WrittenImage {
        image: holdable(path).replace('\\', "/"),
        imagewidth: size.0,
        imageheight: size.1,
        transparentcolor: see_through.map(|Color([r, g, b, _])| Color([r, g, b, u8::MAX])),
    }
}

/// In whole pixels of its image, with y pointing down.
fn offset(sheet: &Sheet) -> Vec2 {
    let pixels = |units: Fixed| units.scaled(Fixed::ONE.millionths(), sheet.scale.millionths());
    Vec2 { x: sheet.offset.x, y: -sheet.offset.y }.map(|it| Fixed::whole(pixels(it).round()))
}

impl WrittenTilesets {
    pub fn new(grid: MapGrid) -> Self {
        Self { all: Vec::new(), ranges: HashMap::default(), next_gid: 1, grid }
    }

    /// Of two with one name, the first counts.
    pub fn add(&mut self, sheet: &Sheet) {
        let (first, count) = (self.next_gid, sheet.count().min(limits::SHEET_TILES));
        if self.ranges.contains_key(&sheet.name) || first + count > MOST_GIDS {
            return;
        }
        self.ranges.insert(sheet.name.clone(), (first, count));
        self.next_gid += count;

        // Tiled has one margin. Any other sheet is a collection of parts of its image.
        let is_regular = sheet.margin.0 == sheet.margin.1;
        let mut attributes = Attributes::counts([
            ("firstgid", first),
            ("tilewidth", sheet.tile.0),
            ("tileheight", sheet.tile.1),
            ("spacing", if is_regular { sheet.spacing } else { 0 }),
            ("margin", if is_regular { sheet.margin.0 } else { 0 }),
            ("tilecount", count),
            ("columns", if is_regular { sheet.columns() } else { 0 }),
        ]);
        attributes.text("name", Some(holdable(&sheet.name).into()));
        let is_stretched = sheet.scale != Fixed::ONE && self.grid.takes(sheet);
        attributes.text("tilerendersize", is_stretched.then(|| "grid".into()));
        let tileoffset = Some(offset(sheet)).filter(|it| *it != Vec2::ZERO).map(|offset| {
            let mut attributes = Attributes::default();
            attributes.pair(["x", "y"], Some(offset));
            attributes
        });
        let image = image(&sheet.image, sheet.size, sheet.see_through);
        let listed = (0..count).filter(|id| !is_regular || sheet.animations.contains_key(id));
        let tiles = listed.map(|id| {
            let (mut attributes, part) = (Attributes::counts([("id", id)]), sheet.source(id));
            attributes.pair(["x", "y"], (!is_regular).then(|| part.corner()));
            attributes.pair(["width", "height"], (!is_regular).then(|| part.size()));
            let frames = sheet.animations.get(&id).into_iter().flatten();
            let frames =
                frames.map(|it| Attributes::counts([("tileid", it.0), ("duration", it.1)]));
            WrittenTile {
                attributes,
                image: (!is_regular).then(|| image.clone()),
                animation: frames.collect(),
            }
        });
        let (tiles, properties) = (tiles.collect(), vec![record::sheet_mark(&sheet.name)]);
        let image = is_regular.then_some(image);
        self.all.push(WrittenTileset { attributes, tileoffset, image, properties, tiles });
    }

    /// What gives the gid for each tile that a sheet has.
    pub fn numbering(&self, sheet: &str) -> impl Fn(u32, Flip) -> Option<u32> + use<> {
        let (first, count) = self.ranges.get(sheet).copied().unwrap_or_default();
        move |index, flip: Flip| (index < count).then(|| (first + index) | flip.bits())
    }

    /// A tile object has no diagonal flip, and is turned instead. `None` if the sheet lacks the
    /// tile, or an import would refuse its numbers.
    pub fn object(&self, tile: &LooseTile<'_>) -> Option<WrittenObject<'static>> {
        let LooseTile { sheet, index, flip, rect } = *tile;
        let is_turned = flip.diagonal;
        let (flip, size, anchor) = match is_turned {
            true => (
                Flip { horizontal: flip.vertical, vertical: !flip.horizontal, diagonal: false },
                Vec2 { x: rect.h, y: rect.w },
                rect.corner(),
            ),
            false => (flip, rect.size(), Vec2 { x: rect.x, y: rect.top() }),
        };
        let natural = units(sheet.tile);
        let stretched = offset(sheet).zip(size, |by, side| by * side);
        let Vec2 { x, y } = stretched.zip(natural, |product, side| product / side.floor());
        let drift = if is_turned { Vec2 { x: -y, y: x } } else { Vec2 { x, y } };
        let rect = Rect::at(anchor - drift, size);
        [rect.x, rect.y, rect.w, rect.h].iter().all(|it| it.abs() <= Pixels::MOST).then_some(())?;
        Some(WrittenObject {
            gid: Some(self.numbering(&sheet.name)(index, flip)?),
            rotation: if is_turned { 90 } else { 0 },
            ..WrittenObject::new(COPY_CLASS, rect)
        })
    }
}
