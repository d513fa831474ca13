//! What holds a body up, and what stops it. Every stage of a tick asks here, so the shape of a thing
//! is known once.

use super::situation::Thing;
use super::state::ThingHandle;
use crate::geometry::{Axis, Fixed, Rect, Silhouette, Wedge};
use crate::level::{Kind, Object, Physics};

/// What a tick needs to know of a thing's surface, without the cost of a look at its object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SurfaceTraits {
    /// For a slope, 1 if it rises to the right and -1 if to the left.
    pub uphill: i8,
    /// Whether it is a slope that is no ground.
    pub is_steep: bool,
    pub is_belt: bool,
    /// Whether it is no thing at all, but stands for the moving surface of the belt of its handle.
    pub is_band: bool,
}

impl SurfaceTraits {
    /// Whether it is steep depends on the settings, and is left to [`Thing::among`].
    #[inline]
    pub fn of(object: &Object) -> Self {
        let is_belt = object.terrain.as_ref().is_some_and(|terrain| !terrain.belt.is_zero());
        let uphill = if object.kind == Kind::Slope { object.silhouette().uphill as i8 } else { 0 };
        Self { uphill, is_belt, ..Self::default() }
    }
}

impl Thing {
    /// A box with nothing special about its surface.
    #[inline]
    pub fn plain(handle: ThingHandle, kind: Kind, rect: Rect) -> Self {
        Self { handle, kind, rect, surface: SurfaceTraits::default() }
    }

    /// An object, or what it has spawned, at `rect`.
    #[inline]
    pub fn of(handle: ThingHandle, kind: Kind, rect: Rect, object: &Object) -> Self {
        Self { handle, kind, rect, surface: SurfaceTraits::of(object) }
    }

    /// The same thing, knowing whether it is too steep.
    #[inline]
    pub fn among(mut self, physics: &Physics) -> Self {
        self.surface.is_steep =
            self.wedge().is_some_and(|it| it.is_steeper_than(physics.max_slope));
        self
    }

    #[inline]
    pub fn silhouette(&self) -> Silhouette {
        Silhouette { rect: self.rect, uphill: self.surface.uphill.into() }
    }

    #[inline]
    pub fn wedge(&self) -> Option<Wedge> {
        self.silhouette().wedge()
    }

    #[inline]
    pub fn overlaps(&self, rect: Rect) -> bool {
        self.silhouette().overlaps_rect(rect)
    }

    /// Whether a body at `rect` stands on it, should its kind hold that body. Of a steep slope,
    /// only the apex is ground.
    #[inline]
    pub fn bears(&self, rect: Rect) -> bool {
        match self.wedge() {
            None => rect.stands_on(self.rect),
            Some(wedge) => wedge.bears(rect) && !(self.surface.is_steep && self.slants_under(rect)),
        }
    }

    /// Whether it is a slope, and a body at `rect` has not reached its apex.
    #[inline]
    pub fn slants_under(&self, rect: Rect) -> bool {
        self.wedge().is_some_and(|wedge| wedge.run_of(rect) < self.rect.w)
    }

    /// How much of it is under a body at `rect`. Of several supports, the most underfoot is ground.
    #[inline]
    pub fn underfoot(&self, rect: Rect) -> Fixed {
        rect.shared_length(self.rect, Axis::X)
    }

    /// Whether all of its top is at the height of that body's feet, so that a walk along it
    /// neither rises nor falls.
    #[inline]
    pub fn is_level_with(&self, rect: Rect) -> bool {
        self.rect.top() == rect.y && self.surface.uphill == 0
    }

    /// 1 if it is an upright wall flush with the right of a body at `rect`, and -1 if with the left.
    pub fn side_as_wall(&self, rect: Rect) -> Option<i64> {
        let side = i64::from(self.rect.x == rect.right()) - i64::from(self.rect.right() == rect.x);
        let is_wall = matches!(self.kind, Kind::Solid | Kind::Slope)
            && side != i64::from(self.surface.uphill);
        (side != 0 && is_wall && rect.shares(self.rect, Axis::Y)).then_some(side)
    }
}
