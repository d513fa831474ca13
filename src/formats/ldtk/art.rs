//! A level's background and tiles as art, and the tiles that its entities show.

use foldhash::HashMap;

use super::level::{LocatedLevel, pair};
use super::wire::{self, GridValue};
use crate::formats::import::art::{
    MapArtLayer, MapImage, MapSheets, SheetTile, TilePlane, WornTile, units,
};
use crate::formats::import::{Builder, Loose, THINGS_AT_ONCE, quoted};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::host::pause_every;
use crate::level::art::{ArtLayer, LayerPicture, Sheet};
use crate::level::{Color, Flip};

/// One layer becomes no more than this many, however its tiles are stacked and shifted.
const MOST_PLANES: usize = 48;

fn count(number: Loose<GridValue>) -> u32 {
    number.0.map_or(0, |it| it.0)
}

fn percent(share: Loose<f64>) -> Fixed {
    (share.0.unwrap_or(1.0).clamp(0.0, 1.0) * 100.0).into()
}

/// The tiles of a layer, parted so that each plane has one to a cell.
#[derive(Default)]
struct Stack {
    /// Each with how far its tiles lie off the grid, and their opacity.
    planes: Vec<((Vec2, Fixed), TilePlane)>,
    /// How many of the planes lie under the next tile of a cell.
    heights: HashMap<[i64; 2], usize>,
}

impl Stack {
    /// The lowest plane of that sort that is above all that the cell holds.
    fn plane_for(&mut self, cell: [i64; 2], sort: (Vec2, Fixed)) -> Option<&mut TilePlane> {
        let height = self.heights.entry(cell).or_default();
        let found = (*height..self.planes.len()).find(|place| self.planes[*place].0 == sort);
        let place = found.or(Some(self.planes.len()).filter(|it| *it < MOST_PLANES))?;
        self.planes.extend(found.is_none().then(|| (sort, TilePlane::default())));
        *height = place + 1;
        Some(&mut self.planes[place].1)
    }
}

impl LocatedLevel<'_> {
    /// `numbers` has the mapper's number for each layer that has one, by its place.
    pub(super) async fn import_art(
        &self,
        numbers: &HashMap<usize, usize>,
        builder: &mut Builder<'_>,
    ) {
        let level = self.level;
        if !builder.mapper.is_full {
            let has_art = |it: &wire::LayerInstance| {
                it.grid_tiles.len() + it.auto_layer_tiles.len() > 0
                    && self.tileset_of(it).is_some_and(|set| set.rel_path.0.is_some())
            };
            if level.bg_rel_path.0.is_some() || self.layers().iter().any(has_art) {
                builder.mapper.withhold("art", 1);
            }
            return;
        }
        let picture = self.background(&mut builder.map_art.sheets);
        let fill = level.background.0.as_deref().and_then(Color::parse);
        let backdrop = ArtLayer { fill, picture, ..ArtLayer::new("Backdrop") };
        builder.map_art.map_layers.push(MapArtLayer::new(None, backdrop));
        // The file lists them from the front.
        for (place, layer) in self.layers().iter().enumerate().rev() {
            let mut planes = self.planes(layer, builder).await.into_iter();
            let first = planes.next().unwrap_or_else(|| styled(layer));
            let stacked = planes.map(|it| ArtLayer { imported: true, ..it }).collect();
            let map_layer =
                MapArtLayer { stacked, ..MapArtLayer::new(numbers.get(&place).copied(), first) };
            builder.map_art.map_layers.push(map_layer);
        }
    }

    fn background(&self, sheets: &mut MapSheets<'_>) -> Option<LayerPicture> {
        let image = MapImage::named(self.project.source, self.level.bg_rel_path.0.as_deref()?)?;
        let poster =
            sheets.poster(&image, Vec2::ZERO, pair([self.level.px_wid, self.level.px_hei]));
        let Some(place) = &self.level.background_place.0 else { return Some(poster) };
        // LDtk crops what lies beyond the level, which no game shows.
        let scaled =
            |size: Vec2| size.zip(pair(place.scale), |side, by| side * by.within(1000.into()));
        let corner =
            pair(place.top_left_px) - scaled(pair([place.crop_rect[0], place.crop_rect[1]]));
        Some(LayerPicture { rect: Rect::at(corner, scaled(poster.rect.size())), ..poster })
    }

    /// All of a tileset's image, which the caller cuts as it needs.
    fn sheet(&self, set: &wire::TilesetDefinition, sheets: &mut MapSheets<'_>) -> Option<Sheet> {
        let mut image = MapImage::named(self.project.source, set.rel_path.0.as_deref()?)?;
        image.size = Some((count(set.px_wid), count(set.px_hei)));
        let (side, margin) = (count(set.tile_grid_size).max(1), count(set.padding));
        let whole = sheets.whole(&set.identifier, &image, (side, side));
        Some(Sheet {
            tile: (side, side),
            margin: (margin, margin),
            spacing: count(set.spacing),
            ..whole
        })
    }

    async fn planes(
        &self,
        layer: &wire::LayerInstance,
        builder: &mut Builder<'_>,
    ) -> Vec<ArtLayer> {
        let tiles = layer.auto_layer_tiles.iter().filter_map(|it| it.0.as_ref());
        let tiles: Vec<_> = tiles.chain(&layer.grid_tiles).collect();
        let set = self.tileset_of(layer).filter(|_| !tiles.is_empty());
        let Some(mut sheet) = set.and_then(|set| self.sheet(set, &mut builder.map_art.sheets))
        else {
            return Vec::new();
        };
        let (mut base, scale) = self.with_parallax(styled(layer), layer);
        let grid =
            layer.grid_size.map(|it| it.0).filter(|it| *it >= Fixed::ONE).unwrap_or(builder.tile.x);
        let pivot = self.definition_of(layer).map(|it| [it.tile_pivot_x, it.tile_pivot_y]);
        let pivot = pair(pivot.unwrap_or_default().map(|it| it.0.unwrap_or_default()))
            .map(|it| it.within(Fixed::ONE));
        let spare = (grid - units(sheet.tile).x) * scale;
        sheet.offset = Vec2 { x: spare * pivot.x, y: spare * (Fixed::ONE - pivot.y) };
        sheet.scale = scale;
        base.cell = Vec2::new(grid * scale, grid * scale);

        let cell_of = |tile: &wire::GridTile| {
            tile.px.map(|at| (at.0 + grid / 2).div_floor(grid.max(Fixed::from_millionths(1))))
        };
        let first = [0, 1].map(|axis| tiles.iter().map(|it| cell_of(it)[axis]).fold(0, i64::min));
        let (mut stack, mut known) = (Stack::default(), HashMap::default());
        for (index, tile) in tiles.into_iter().enumerate() {
            pause_every(THINGS_AT_ONCE, index).await;
            let corner = tile.src.0.map(|[x, y]| (x.0, y.0));
            let found = *known.entry((tile.id, corner)).or_insert_with(|| {
                let sheets = &mut builder.map_art.sheets;
                match corner {
                    Some(corner) => part(&sheet, corner, sheet.tile, sheets),
                    None => Some((sheets.add(sheet.clone())?, tile.id)),
                }
            });
            let Some((sheet, index)) = found else { continue };
            let (cell, flips) = (cell_of(tile), count(tile.flips));
            let shift = pair(tile.px) - Vec2 { x: grid * cell[0], y: grid * cell[1] };
            let Some(plane) = stack.plane_for(cell, (shift, percent(tile.opacity))) else {
                let what = "tiles that are stacked or shifted in too many ways are not drawn";
                builder.report.left_out(what, quoted(&layer.identifier));
                continue;
            };
            let flip =
                Flip { horizontal: flips & 1 != 0, vertical: flips & 2 != 0, diagonal: false };
            let tile = plane.cell_for(SheetTile { sheet, index, flip });
            plane.put([cell[0] - first[0], cell[1] - first[1]], 1, tile, &mut builder.map_art);
        }
        let corner = Vec2 { x: grid * first[0], y: grid * first[1] };
        let planes = stack.planes.into_iter().map(|((shift, opacity), plane)| {
            let (origin, opacity) = (
                layer.offset() + (corner + shift).map(|it| it * scale),
                base.opacity * opacity / 100,
            );
            plane.onto(
                ArtLayer { origin, opacity, ..base.clone() },
                &builder.map_art,
                &mut builder.report,
            )
        });
        planes.collect()
    }

    /// That layer with its definition's parallax, and the scale that this draws it at.
    fn with_parallax(&self, layer: ArtLayer, of: &wire::LayerInstance) -> (ArtLayer, Fixed) {
        let Some(definition) = self.definition_of(of).filter(|_| self.has_parallax(of)) else {
            return (layer, Fixed::ONE);
        };
        let [x, y] = [definition.parallax_factor_x, definition.parallax_factor_y]
            .map(|factor| Fixed::from(1.0 - factor.unwrap_or(0.0).clamp(-1.0, 1.0)));
        let (anchor, scale) = match definition.parallax_scaling.0 {
            Some(true) => (Vec2::ZERO, x.max(Fixed::ONE / 100)),
            _ => (pair([self.level.px_wid, self.level.px_hei]).map(|it| it / 2), Fixed::ONE),
        };
        (ArtLayer { parallax: Vec2 { x, y }, anchor: Some(anchor), ..layer }, scale)
    }

    /// What an entity with that box and that pivot shows.
    pub(super) fn worn(
        &self,
        entity: &wire::Entity,
        (rect, pivot): (Rect, Vec2),
        builder: &mut Builder<'_>,
    ) -> Option<WornTile> {
        let (tile, definitions) = (entity.tile.0.as_ref()?, &self.project.definitions);
        let [x, y, w, h] = tile.src_rect.or_else(|| Some([tile.x?, tile.y?, tile.w?, tile.h?]))?;
        let set = definitions.tilesets.iter().find(|it| it.uid == Some(tile.tileset_uid.0))?;
        let sheets = builder.mapper.is_full.then_some(&mut builder.map_art.sheets)?;
        let (sheet, index) = part(&self.sheet(set, sheets)?, (x.0, y.0), (w.0, h.0), sheets)?;

        let definition = definitions.entities.iter().find(|it| it.identifier == entity.identifier);
        let natural = units((w.0, h.0));
        let size = match definition.and_then(|it| it.tile_render_mode.0.as_deref()) {
            Some("FullSizeUncropped") => natural,
            Some("FitInside") => {
                let ratio = |room: Fixed, side: Fixed| {
                    Fixed::ONE.scaled(room.millionths(), side.millionths())
                };
                natural.map(|side| side * ratio(rect.w, natural.x).min(ratio(rect.h, natural.y)))
            }
            Some("Stretch") | None => rect.size(),
            Some(_) => {
                if natural != rect.size() {
                    let what = "an entity's tile is stretched, and not repeated or cropped";
                    builder.report.approximated(what, quoted(&entity.identifier));
                }
                rect.size()
            }
        };
        let corner = rect.corner()
            + (rect.size() - size).zip(pivot, |spare, by| spare * by.within(Fixed::ONE));
        let tile = SheetTile { sheet, index, flip: Flip::default() };
        Some(WornTile { tile, rect: Rect::at(corner, size), is_hidden: false })
    }
}

fn styled(layer: &wire::LayerInstance) -> ArtLayer {
    let opacity = percent(layer.opacity);
    let invisible = layer.visible.0 == Some(false) || opacity.is_zero();
    ArtLayer { invisible, opacity, ..ArtLayer::new(&layer.identifier) }
}

/// The sheet and the index of a part of an image: one of the tiles of `whole`, or else of a sheet
/// that is cut to suit it.
fn part(
    whole: &Sheet,
    corner: (u32, u32),
    size: (u32, u32),
    sheets: &mut MapSheets<'_>,
) -> Option<(usize, u32)> {
    let margin = (corner.0.checked_rem(size.0)?, corner.1.checked_rem(size.1)?);
    let recut = Sheet { tile: size, margin, spacing: 0, ..whole.clone() };
    let wanted = Rect::at(units(corner), units(size));
    let index_in = |sheet: &Sheet| {
        Some(sheet.index_at(wanted.corner())).filter(|it| sheet.source(*it) == wanted)
    };
    match (index_in(whole), index_in(&recut)) {
        (Some(index), _) => Some((sheets.add(whole.clone())?, index)),
        (_, Some(index)) => Some((sheets.add(recut)?, index)),
        // It reaches over the image's edge.
        _ => Some((sheets.add(Sheet { margin: corner, ..recut })?, 0)),
    }
}
