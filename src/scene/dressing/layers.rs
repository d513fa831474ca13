//! A layer's picture and its tiles: one by one from near by, and in cached chunks from far away.

use super::Dresser;
use super::chunk::{DETAILS, LayerChunk};
use crate::dress::LayerView;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::images::Patch;
use crate::scene::Picture;

/// With more tiles than this in view, layers are cached.
pub(super) const MOST_TILES: usize = 10_000;
/// In pixels. A larger cell is never cached, and a smaller one always is.
const CACHED_CELLS: std::ops::Range<f32> = 4.0..20.0;
/// How many of a chunk's pixels there are to one of the screen's, at least.
const SHARPNESS: f32 = 0.8;
/// In cells. Where tiles stick out further, nearly every chunk would hold every tile.
const MOST_OVERHANG: f32 = 128.0;
/// In a chunk's pixels. A layer with larger tiles is cached coarser.
const LARGEST_TILE: f32 = 1024.0;
/// Of a layer that cannot be cached, no more tiles are drawn.
const MOST_UNCACHED: usize = 10 * MOST_TILES;
/// More layers than this share the memory of so many.
const MOST_SHARP_LAYERS: f32 = 16.0;
/// A picture that repeats more often in view is a plain colour.
const MOST_COPIES: f64 = 4000.0;

/// The longer side of a cell, in pixels.
fn cell_size(picture: &Picture, view: &LayerView<'_>) -> f32 {
    picture.pixels(view.layer.cell.x.max(view.layer.cell.y))
}

/// How far a tile may stick out, in cells.
fn overhang(view: &LayerView<'_>) -> f32 {
    let ([across, up], [width, height]) = (view.overhang().to_f32(), view.layer.cell.to_f32());
    (across / width).max(up / height)
}

impl<'a> Dresser<'a> {
    /// Parallax moves it by whole pixels, so that its own do not ripple.
    fn view_of(&self, picture: &Picture, place: usize) -> LayerView<'a> {
        let mut view = self.wardrobe.layer(place, Some(self.area.center()));
        view.shift = view.shift.map(|by| picture.in_whole_pixels(by));
        view
    }

    fn shows(&self, view: &LayerView<'_>) -> bool {
        !view.layer.invisible || self.art_cache.unveiled.as_ref() == Some(&view.layer.name)
    }

    /// Whether the layers that are near enough to be drawn tile by tile have too many in view.
    pub(super) fn is_dense(&self, picture: &Picture) -> bool {
        let views = (0..self.art.layers.len()).map(|place| self.view_of(picture, place));
        let near = views.filter(|it| CACHED_CELLS.contains(&cell_size(picture, it)));
        let counts = near.filter(|it| self.shows(it)).map(|it| it.count(self.area, MOST_TILES));
        counts.sum::<usize>() >= MOST_TILES
    }

    pub fn layer(&mut self, picture: &mut Picture, place: usize) {
        let view = self.view_of(picture, place);
        if !self.shows(&view) {
            return;
        }
        if let Some(fill) = view.layer.fill {
            picture.fill(picture.view.area_of(self.bounds), fill.times(view.layer.color()));
        }
        self.layer_picture(picture, &view);
        let cell = cell_size(picture, &view);
        let is_near = cell >= CACHED_CELLS.end || cell >= CACHED_CELLS.start && !self.is_dense;
        if is_near || overhang(&view) > MOST_OVERHANG {
            self.tiles(picture, &view, self.area, MOST_UNCACHED);
        } else if !view.layer.rows.is_empty() {
            self.chunks(picture, &view);
        }
    }

    fn layer_picture(&self, picture: &mut Picture, view: &LayerView<'a>) {
        let (images, area) = (&self.art_cache.images, self.area);
        let Some(poster) = &view.layer.picture else { return };
        let first = poster.rect.moved(view.shift);
        let (x, w) = if poster.repeats.0 { (area.x, area.w) } else { (first.x, first.w) };
        let (y, h) = if poster.repeats.1 { (area.y, area.h) } else { (first.y, first.h) };
        let copies = |length: Fixed, side: Fixed| length.to_f64() / side.to_f64();
        let is_plain = copies(w, first.w) * copies(h, first.h) > MOST_COPIES;
        view.picture(if is_plain { first } else { area }, &mut |cutout| {
            let cutout = images.whole(cutout);
            match is_plain {
                true => picture.fill(picture.view.area_of(Rect { x, y, w, h }), self.hue(&cutout)),
                false => picture.cutout(images, &cutout),
            }
        });
    }

    /// Draws those of an area, unless there are `most` or more. Says how many it has drawn.
    fn tiles(
        &self,
        picture: &mut Picture,
        view: &LayerView<'a>,
        area: Rect,
        most: usize,
    ) -> Option<usize> {
        let count = Some(view.count(area, most)).filter(|count| *count < most)?;
        view.tiles(area, &self.vacancies, &mut |it| picture.cutout(&self.art_cache.images, &it));
        Some(count)
    }

    fn detail(&self, view: &LayerView<'a>, cell: f32) -> i32 {
        let layers = self.art.layers.iter().filter(|layer| !layer.rows.is_empty()).count();
        let share = (MOST_SHARP_LAYERS / layers as f32).sqrt().min(1.0);
        let wanted = (cell * SHARPNESS * share).log2().ceil();
        (wanted.min((LARGEST_TILE / (1.0 + overhang(view))).log2()) as i32)
            .clamp(*DETAILS.start(), *DETAILS.end())
    }

    /// What there is no time to render in this frame is drawn in some other way until the next.
    fn chunks(&mut self, picture: &mut Picture, view: &LayerView<'a>) {
        let (layer, art_cache, cell) = (view.layer, self.art_cache, cell_size(picture, view));
        let far_cell = layer.cell_rect(layer.rows.width() as i64, layer.rows.height() as i64);
        let painted = layer.cell_rect(0, 0).union(far_cell).grown(view.overhang());
        let Some(seen) = self.area.moved(-view.shift).intersection(painted) else { return };
        let (mut cache, detail) = (art_cache.chunks.borrow_mut(), self.detail(view, cell));
        let held = cache.of_layer(view, &self.vacancies, &art_cache.images);
        for chunk in LayerChunk::over(layer, seen, detail) {
            if !held.is_fresh(chunk) && self.rendering_time > 0 {
                let cost = held.render(chunk, view, &art_cache.images);
                self.rendering_time = self.rendering_time.saturating_sub(cost);
            }
            picture.is_unfinished |= !held.is_fresh(chunk);
            let Some(part) = chunk.rect(layer).intersection(seen) else { continue };
            let detail = if held.holds(chunk) {
                Some(detail)
            } else if cell >= CACHED_CELLS.start
                && let Some(count) =
                    self.tiles(picture, view, part.moved(view.shift), self.spare_tiles)
            {
                self.spare_tiles -= count;
                None
            } else {
                held.nearest_detail(layer, part, detail)
            };
            let on_screen = |picture: &Picture, it: LayerChunk, by: Vec2| {
                picture.view.area_of(it.rect(layer).moved(by))
            };
            for shown in detail.into_iter().flat_map(|detail| LayerChunk::over(layer, part, detail))
            {
                let [area, frame] = [shown, chunk].map(|it| on_screen(picture, it, view.shift));
                let Some(bitmap) = held.show(shown) else { continue };
                let patch = Patch { tint: layer.color(), ..Patch::plain(bitmap.area(), area) };
                patch.cropped(frame).into_iter().for_each(|patch| picture.patch(bitmap, patch));
            }
        }
    }
}
