//! Covers a box with the tiles of a skin, each chosen by the neighbours that its cell joins.

use super::Cutout;
use super::slices::{Slice, slices};
use super::wardrobe::{Outfit, Wardrobe};
use super::wearer::Wearer;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::{Arrangement, Joins, Sheet, Skin};
use crate::level::{Kind, Object};

/// With more cells than this in view, a box is one stretched tile: no cell could be made out.
pub(super) const MOST_CELLS: i64 = 250_000;

pub(super) type Cloth<'a> = (&'a Skin, &'a Sheet);

/// How many cells of that size it takes to fill an area, or a few more.
pub(super) fn cells_in(area: Rect, cell: Vec2) -> i64 {
    let count = |length: Fixed, side: Fixed| length.millionths() / side.millionths() + 2;
    count(area.w, cell.x).saturating_mul(count(area.h, cell.y))
}

/// Whether it is always where it is drawn.
fn is_fixed(object: &Object) -> bool {
    !object.may_move() && object.kind != Kind::Spawner && object.logic.is_none()
}

fn is_ground(kind: Kind) -> bool {
    matches!(kind, Kind::Solid | Kind::Slope)
}

impl<'a> Wardrobe<'a> {
    /// Whether the wearer's skin goes on at a point outside it. Ground goes on into any other ground
    /// that has a skin, and beyond the bounds.
    fn goes_on(&self, wearer: &Wearer<'_>, skin: &Skin, point: Vec2) -> bool {
        let (bounds, hair) = (self.world.settings().bounds, Fixed::from_millionths(1));
        if !is_fixed(wearer.object) {
            return false;
        }
        if is_ground(wearer.kind) && bounds.contains(wearer.rect) && !bounds.contains_point(point) {
            return true;
        }
        let (spot, mut is_found) = (Rect::at(point, Vec2 { x: hair, y: hair }), false);
        self.world.index().near(spot, |key, _| {
            let other = self.world.at(key);
            let is_alike = || match self.outfit(other, other.kind) {
                Some(Outfit::Skin(..)) if is_ground(wearer.kind) => is_ground(other.kind),
                Some(Outfit::Skin(theirs, _)) => std::ptr::eq(theirs, skin),
                _ => false,
            };
            is_found =
                is_found || is_fixed(other) && other.silhouette().overlaps_rect(spot) && is_alike();
        });
        is_found
    }

    fn joins(&self, wearer: &Wearer<'_>, skin: &Skin, across: Slice, down: Slice) -> Joins {
        let (rect, step) = (wearer.rect, Fixed::from_millionths(1000));
        // Along one axis: the place of the neighbour that way, and whether it is outside the box.
        let beside = |slice: Slice, way: i8, length: Fixed| match way {
            -1 if slice.ends.0 => (-step, true),
            1 if slice.ends.1 => (length + step, true),
            -1 => (slice.shown.0 - step, false),
            1 => (slice.shown.1 + step, false),
            _ => ((slice.shown.0 + slice.shown.1) / 2, false),
        };
        let is_joined = |(right, up): (i8, i8)| {
            let ((x, is_beside), (y, is_over)) =
                (beside(across, right, rect.w), beside(down, -up, rect.h));
            let point = Vec2 { x: rect.x + x, y: rect.top() - y };
            !(is_beside || is_over) || self.goes_on(wearer, skin, point)
        };
        let mut joins = 0_u8;
        for side in [0, 2, 4, 6] {
            joins |= u8::from(is_joined(Joins::WAYS[side])) << side;
        }
        // A corner is looked at only where it makes a difference.
        let corners = Joins(joins).filled().0;
        for corner in [1, 3, 5, 7].into_iter().filter(|corner| corners >> corner & 1 == 1) {
            joins |= u8::from(is_joined(Joins::WAYS[corner])) << corner;
        }
        Joins(joins)
    }

    pub(super) fn cutout(&self, sheet: &'a Sheet, index: u32, rect: Rect) -> Cutout<'a> {
        Cutout::of(sheet, sheet.shown(index, self.seconds), rect)
    }

    pub(super) fn cover(
        &self,
        wearer: &Wearer<'_>,
        (skin, sheet): Cloth<'a>,
        area: Rect,
        draw: &mut dyn FnMut(Cutout<'a>),
    ) {
        let (rect, cell, columns) = (wearer.rect, sheet.tile_size(), sheet.columns());
        let Some(seen) = rect.intersection(area) else { return };
        if cells_in(seen, cell) > MOST_CELLS {
            return draw(self.cutout(sheet, skin.tile(Joins::ALL, columns), seen));
        }
        let has_edges = skin.layout != Arrangement::Single || !skin.tiles.is_empty();
        let across = slices(rect.w, cell.x, has_edges, seen.x - rect.x..seen.right() - rect.x);
        // What is thinner than a tile shows the top of it, which is what the player stands on.
        let keeps_base = has_edges && rect.h > cell.y;
        let window = rect.top() - seen.top()..rect.top() - seen.y;
        for down in slices(rect.h, cell.y, keeps_base, window) {
            for &across in &across {
                let joins =
                    if has_edges { self.joins(wearer, skin, across, down) } else { Joins::ALL };
                let point = |x: Fixed, y: Fixed| Vec2 { x: rect.x + x, y: rect.top() - y };
                let whole = Rect::at(point(across.tile, down.tile + cell.y), cell);
                let shown = Rect::spanning(
                    point(across.shown.0, down.shown.0),
                    point(across.shown.1, down.shown.1),
                );
                let tile = self.cutout(sheet, skin.tile(joins, columns), whole);
                tile.cropped(shown).into_iter().for_each(&mut *draw);
            }
        }
    }
}
