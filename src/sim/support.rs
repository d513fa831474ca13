//! What holds a body up. Every stage of a tick asks here, so the shape of a top is known once.

use super::situation::Thing;
use crate::geometry::{Axis, Fixed, Rect};

impl Thing {
    /// Whether a body at `rect` rests on its top, should its kind hold that body.
    #[inline]
    pub fn bears(&self, rect: Rect) -> bool {
        rect.stands_on(self.rect)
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
        self.rect.top() == rect.y
    }
}
