//! What a body of an island may run into.

use std::ops::Range;

use super::impact::{Impact, Normal};
use crate::geometry::{Axis, Cut, Fixed, Rect, Vec2};
use crate::sim::situation::Thing;
use crate::sim::track::Waypoint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Nothing,
    FromAbove,
    Everything,
}

impl Blocks {
    pub fn along(self, normal: Normal) -> bool {
        self == Self::Everything || (self == Self::FromAbove && normal.is_ground())
    }
}

/// The moment of a tick at which a body overlapped something the most.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub body: Rect,
    /// At the seam, the piece of it that covers the most.
    #[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only `explain` reads it"))]
    pub other: Rect,
    /// What all its pieces cover of the body, in millionths squared.
    pub area: i128,
}

/// Something that one member may run into, and that no body can move.
#[derive(Clone, Debug)]
pub struct Obstacle {
    pub member: usize,
    pub thing: Thing,
    pub impact: Option<Impact>,
    pub peak: Option<Peak>,
    /// With a peak, when within the tick the overlap began.
    pub entered: i64,
    pub blocks: Blocks,
    /// Its waypoints. Empty if it stands still.
    pub(super) course: Range<usize>,
    /// Whether it is the second entry of a slope, which stands for what the diagonal does sideways.
    pub(super) is_flank: bool,
    /// Its move up to the next turn of any obstacle. For a slope that the member lies against, it is
    /// the move that the diagonal forces or allows.
    pub(super) motion: Vec2,
    /// For the image of something that moves past a side. The thing is then only the part that shows.
    pub(super) cut: Option<Box<Cut>>,
}

impl Obstacle {
    /// From it to a body at `rect`, if they lie flush along an upright or level face.
    #[inline]
    pub(super) fn flush_with(&self, rect: Rect) -> Option<Normal> {
        let normal = Normal::between(rect, self.thing.rect)?;
        let is_real = self
            .thing
            .wedge()
            .is_none_or(|wedge| !self.is_flank && wedge.touches(rect) && !wedge.is_met_by(rect));
        is_real.then_some(normal)
    }

    /// The move, along that normal's axis, of the face that has the normal.
    #[inline]
    pub(super) fn face_motion(&self, normal: Normal) -> Fixed {
        self.at_face(normal, self.motion)
    }

    /// How much of a move of the whole that face makes. Where it is cut off, it stays on the seam.
    #[inline]
    pub(super) fn at_face(&self, normal: Normal, by: Vec2) -> Fixed {
        match &self.cut {
            Some(cut) if normal.axis == Axis::X => cut.face_step(normal.positive, by.x),
            _ => by.on(normal.axis),
        }
    }

    /// The corner that follows its course.
    pub(super) fn corner(&self) -> Vec2 {
        self.cut.as_ref().map_or(self.thing.rect, |cut| cut.whole).corner()
    }

    #[inline]
    pub(super) fn advance(&mut self, step: Vec2) {
        self.motion -= step;
        self.thing.rect = match &mut self.cut {
            Some(cut) => {
                **cut = cut.moved(step);
                shown(**cut)
            }
            None => self.thing.rect.moved(step),
        };
    }

    /// Its move over the whole tick.
    pub(super) fn travel(&self, waypoints: &[Waypoint]) -> Vec2 {
        match &waypoints[self.course.clone()] {
            [first, .., last] => last.corner - first.corner,
            _ => Vec2::ZERO,
        }
    }
}

/// The part of a cut. Where there is none, it is a point, which nothing meets.
pub(super) fn shown(cut: Cut) -> Rect {
    cut.part().unwrap_or(Rect::at(cut.whole.corner(), Vec2::ZERO))
}
