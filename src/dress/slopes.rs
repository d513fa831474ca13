//! Covers a slope with the tiles of a skin.

use super::Cutout;
use super::skins::{Cloth, MOST_CELLS, cells_in};
use super::wardrobe::Wardrobe;
use super::wearer::Wearer;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Rises;
use crate::level::art::Joins;

/// The most strips that the part of a slope that is in view is cut into.
const MOST_STRIPS: i64 = 512;

/// A slope that rises to the right, with the part of it that is in view.
struct Hillside<'a, 'b> {
    wardrobe: &'b Wardrobe<'a>,
    cloth: Cloth<'a>,
    rect: Rect,
    seen: Rect,
    draw: &'b mut dyn FnMut(Cutout<'a>),
}

impl Hillside<'_, '_> {
    /// The bounds of that one of so many equal steps.
    fn step(&self, at: i64, count: i64) -> Rect {
        let corner = |at| self.rect.corner() + self.rect.size().map(|side| side.scaled(at, count));
        Rect::spanning(corner(at), corner(at + 1))
    }

    /// Those of so many equal steps that are in view, sideways.
    fn steps(&self, count: i64) -> Vec<Rect> {
        let at = |x: Fixed| {
            let share = i128::from((x - self.rect.x).millionths()) * i128::from(count);
            (share / i128::from(self.rect.w.millionths())) as i64
        };
        let seen = at(self.seen.x)..=at(self.seen.right()).min(count - 1);
        seen.map(|at| self.step(at, count)).collect()
    }

    fn put(&mut self, index: u32, whole: Rect, within: Rect) {
        let tile = self.wardrobe.cutout(self.cloth.1, index, whole);
        tile.cropped(within).into_iter().for_each(&mut *self.draw);
    }

    /// Fills an area with one tile, on a grid that has a corner at `origin`.
    fn fill(&mut self, index: u32, area: Rect, origin: Vec2) {
        let Some(seen) = area.intersection(self.seen) else { return };
        let cell = self.cloth.1.tile_size();
        let count = |length: Fixed, side: Fixed| length.millionths().div_euclid(side.millionths());
        let (from, to) = (seen.corner() - origin, seen.far_corner() - origin);
        for row in count(from.y, cell.y)..=count(to.y, cell.y) {
            for column in count(from.x, cell.x)..=count(to.x, cell.x) {
                let corner = origin + Vec2 { x: cell.x * column, y: cell.y * row };
                self.put(index, Rect::at(corner, cell), area);
            }
        }
    }

    fn tile(&self, joins: Joins) -> u32 {
        self.cloth.0.tile(joins, self.cloth.1.columns())
    }

    /// From the slope's base up to `top`, as wide as the step.
    fn below(&self, step: Rect, top: Fixed) -> Rect {
        Rect { y: self.rect.y, h: top - self.rect.y, ..step }
    }

    /// Each step is a slope's tile, stretched to the gradient.
    fn lay_tiles(&mut self, steep: u32, gentle: &[u32]) {
        let (rect, cell) = (self.rect, self.cloth.1.tile_size());
        let tiles = |length: Fixed, side: Fixed| length.to_f64() / side.to_f64();
        let (across, up) = (tiles(rect.w, cell.x), tiles(rect.h, cell.y));
        let is_gentle = !gentle.is_empty() && across >= up * 1.5;
        let run = if is_gentle { gentle } else { &[steep][..] };
        for step in self.steps(((across / run.len() as f64).round() as i64).max(1)) {
            self.fill(self.tile(Joins::ALL), self.below(step, step.y), rect.corner());
            let width = step.w / run.len() as i64;
            for (at, &index) in (0..).zip(run) {
                self.put(index, Rect { x: step.x + width * at, w: width, ..step }, rect);
            }
            if let Some(index) = self.cloth.0.under_slope {
                self.put(index, Rect { y: step.y - step.h, w: width, ..step }, rect);
            }
        }
    }

    /// Each strip of the top tile is raised to the surface, as a pixel artist would shear it.
    fn shear_top(&mut self) {
        let (rect, sheet) = (self.rect, self.cloth.1);
        let (cell, inner) = (sheet.tile_size(), self.tile(Joins::ALL));
        let width = sheet.scale.max(self.seen.w / MOST_STRIPS);
        let strips = (rect.w.millionths() / width.millionths()).max(1);
        let per_tile = (cell.x.millionths() / width.millionths()).max(1) as usize;
        let steps = self.steps(strips);
        for group in steps.chunks(per_tile) {
            // What lies under them all is filled at once.
            let (foot, span) = (group[0].y, group[0].union(group[group.len() - 1]));
            self.fill(inner, self.below(span, foot - cell.y), rect.corner());
            for &step in group {
                let turf = Rect { y: step.center().y - cell.y, h: cell.y, ..step };
                let floor = (foot - cell.y).max(rect.y);
                self.fill(inner, Rect { y: floor, h: turf.y - floor, ..step }, rect.corner());
                let Some(shown) = turf.intersection(rect) else { continue };
                self.fill(self.tile(Joins::TOP), shown, Vec2 { x: rect.x, y: turf.y });
            }
        }
    }
}

impl<'a> Wardrobe<'a> {
    pub(super) fn cover_slope(
        &self,
        &Wearer { object, rect, .. }: &Wearer<'_>,
        cloth @ (skin, sheet): Cloth<'a>,
        area: Rect,
        draw: &mut dyn FnMut(Cutout<'a>),
    ) {
        let is_mirrored = object.terrain_or_default().rises == Rises::Left;
        let turned = |it: Rect| match is_mirrored {
            true => Rect { x: rect.x + rect.right() - it.right(), ..it },
            false => it,
        };
        let Some(seen) = rect.intersection(turned(area)) else { return };
        let draw = &mut |it: Cutout<'a>| {
            draw(Cutout { rect: turned(it.rect), flip: it.flip.mirrored_if(is_mirrored), ..it });
        };
        let mut hillside = Hillside { wardrobe: self, cloth, rect, seen, draw };
        match &skin.slopes[..] {
            _ if cells_in(seen, sheet.tile_size()) > MOST_CELLS => {
                for step in hillside.steps(MOST_STRIPS) {
                    hillside.put(
                        hillside.tile(Joins::ALL),
                        hillside.below(step, step.center().y),
                        rect,
                    );
                }
            }
            [steep, gentle @ ..] => hillside.lay_tiles(*steep, gentle),
            [] => hillside.shear_top(),
        }
    }
}
