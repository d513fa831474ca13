//! How solids that come and go may move the player, though the chart has them block nothing.

use super::allowance::{Allowance, Halt};
use super::cast::{Cast, Presence};
use super::space::{HAIR, Space};
use super::zones::{Zone, ZoneRole, inside};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::Kind;
use crate::sim::{Key, World};
use crate::solve::scale::{nearest_part, touching};

pub struct Shoves<'a> {
    pub world: &'a World,
    pub cast: &'a Cast,
    pub space: &'a Space,
    pub universe: Rect,
    /// The player's.
    pub size: Vec2,
}

impl Shoves<'_> {
    /// Wherever the player may be moved to, and what no crate may touch for that to hold: a crate
    /// may escape to anywhere, and may stand in the way of any escape. `None` if there is no telling.
    pub async fn zones(
        &self,
        allowance: &mut Allowance<'_>,
    ) -> Result<Option<(Vec<Zone>, Vec<Rect>)>, Halt> {
        let (world, mut zones, mut shoving) = (self.world, Vec::new(), Vec::new());
        for key in self.cast.transients() {
            let (object, is_still) =
                (world.at(key), self.cast.range_of(world, key).1 == Vec2::ZERO);
            let mut add = |rect| zones.push(Zone { rect, role: ZoneRole::Mover, key });
            // A head that clips its corner is shifted along its underside.
            if matches!(object.kind, Kind::Solid | Kind::Slope) && is_still {
                add(Rect { h: Fixed::ZERO, ..touching(object.rect, self.size) });
            }
            if self.cast.presence(key) != Presence::Sudden || !object.kind.is_impassable() {
                continue;
            }
            allowance.spend(world.len()).await?;
            if !is_still || object.kind == Kind::Crate {
                return Ok(None);
            }
            shoving.push(object.rect);
            let Some(caught) = self.places_within(key) else { continue };
            match self.escapes(key, caught).filter(|area| self.is_one_room(*area)) {
                Some(area) => {
                    add(area);
                    shoving.push(Rect::at(area.corner(), area.size() + self.size));
                }
                None => return Ok(None),
            }
        }
        Ok(Some((zones, shoving)))
    }

    /// Around the places at which the player may be when that solid turns up around it.
    fn places_within(&self, solid: Key) -> Option<Rect> {
        let within = inside(self.world.at(solid).rect, self.size, Vec2::ZERO);
        let cells = self.space.cells_at(within).into_iter();
        cells.map(|cell| nearest_part(self.space.cells[cell].rect, within)).reduce(Rect::union)
    }

    /// Around the places that it escapes to from those. An escape is the shortest move that frees
    /// it, and so is no longer than the way to a side of the solid that is sure to be clear.
    fn escapes(&self, solid: Key, caught: Rect) -> Option<Rect> {
        let around = touching(self.world.at(solid).rect, self.size);
        let longest = |axis: Axis| {
            let sides = match axis {
                Axis::X => [around.x, around.right()].map(|x| Rect { x, w: Fixed::ZERO, ..caught }),
                Axis::Y => [around.y, around.top()].map(|y| Rect { y, h: Fixed::ZERO, ..caught }),
            };
            let is_clear = |side: &Rect| {
                nearest_part(self.universe, *side) == *side
                    && !self.may_meet(&[Kind::Solid, Kind::Slope], *side)
            };
            let clear = sides.into_iter().filter(is_clear).count() as i64;
            (clear > 0).then(|| around.size().on(axis) / clear + HAIR)
        };
        let length = Axis::BOTH.into_iter().filter_map(longest).min()?;
        let area = caught.grown(Vec2::new(length, length));
        // The space has no room for a player in a cactus or under the level, who may yet win there.
        (area.y >= self.universe.y && !self.may_meet(&[Kind::Cactus], area)).then_some(area)
    }

    /// Whether the player may ever overlap something of those kinds from one of these places.
    fn may_meet(&self, kinds: &[Kind], places: Rect) -> bool {
        self.world.entries().filter(|(_, object)| kinds.contains(&object.kind)).any(|(key, _)| {
            inside(self.cast.range_of(self.world, key).0, self.size, Vec2::ZERO).touches(places)
        })
    }

    /// Whether all its free places are connected within it, so that no escape leads through a wall.
    fn is_one_room(&self, area: Rect) -> bool {
        let Space { cells, doors, .. } = self.space;
        let part = |cell: usize| nearest_part(cells[cell].rect, area);
        let mut apart = self.space.cells_at(area);
        let mut pending = Vec::from_iter(apart.pop());
        while let Some(cell) = pending.pop() {
            let adjoins = |other: &mut usize| {
                cells[cell].doors.iter().any(|&door| doors[door].into == *other)
                    && part(cell).shared_length(part(*other), Axis::Y) >= Fixed::ZERO
            };
            pending.extend(apart.extract_if(.., adjoins));
        }
        apart.is_empty()
    }
}
