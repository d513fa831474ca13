use emath::{Pos2, Rect as Area, Vec2 as Offset, vec2};

use super::bitmap::{Pixel, premultiplied};
use crate::level::{Color, Flip};

/// How near to the edge of its source a sample may be, in the image's pixels. A GPU rounds.
const CLEARANCE: f32 = 1.0 / 128.0;

/// A part of a bitmap, at a place on a screen or on another bitmap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// In the bitmap's pixels.
    pub source: Area,
    pub area: Area,
    pub flip: Flip,
    pub tint: Color,
}

impl Patch {
    pub fn plain(source: Area, area: Area) -> Self {
        Self { source, area, flip: Flip::default(), tint: Color::WHITE }
    }

    /// What its pixels are multiplied by.
    pub fn factors(&self) -> Pixel {
        premultiplied(self.tint)
    }

    /// The point of the source that shows at those shares of the area's width and height.
    pub fn source_at(&self, shares: [f32; 2]) -> Pos2 {
        self.source.lerp_inside(self.flip.source_of(shares))
    }

    /// What lies within `frame`.
    pub fn cropped(self, frame: Area) -> Option<Self> {
        if frame.contains_rect(self.area) {
            return Some(self);
        }
        let area = Some(self.area.intersect(frame)).filter(Area::is_positive)?;
        let source_of = |at: Pos2| self.source_at(((at - self.area.min) / self.area.size()).into());
        let source = Area::from_two_pos(source_of(area.min), source_of(area.max));
        Some(Self { source, area, ..self })
    }

    /// Its place in whole pixels. Two patches that share an edge still do, so there is no seam.
    pub fn snapped(&self, pixels_per_point: f32) -> Area {
        // An edge in the very middle of a pixel is common, and must not hang on a rounding error.
        let half = Offset::splat(0.5 + 1.0 / 256.0);
        let snap = |at: Pos2| (at * pixels_per_point + half).floor();
        Area { min: snap(self.area.min), max: snap(self.area.max) }
    }

    /// A size on the screen, along the source's axes.
    pub(super) fn turned(&self, size: Offset) -> Offset {
        if self.flip.diagonal { vec2(size.y, size.x) } else { size }
    }

    /// How often the bitmap can be halved, and still have a pixel for each of the screen's.
    pub fn halvings(&self, pixels_per_point: f32) -> u32 {
        let source = self.source.size();
        let density = (source / self.turned(self.area.size() * pixels_per_point)).min_elem();
        (density.min(source.max_elem()) as u32).max(1).ilog2()
    }

    /// The same patch of the bitmap halved so often, for a GPU that shrinks by blending four pixels
    /// and enlarges by repeating one. None of its samples takes in what lies around the source.
    pub fn sampled(&self, halvings: u32, pixels: Offset) -> Self {
        let (mut source, pixels) = (self.source, self.turned(pixels));
        let (share, is_blended) = (
            ((1 << halvings) as f32).recip(),
            halvings > 0 || (source.size() - pixels).max_elem() > 0.0,
        );
        for axis in 0..2 {
            let (from, to) = (source.min[axis], source.max[axis]);
            let (first, last) = ((from.floor() * share).ceil(), (to.ceil() * share).floor());
            let (from, to) = ((from * share).max(first), (to * share).min(last));
            let (count, middle) = (pixels[axis], (from + to) / 2.0);
            let inset = (to - from) / count / 2.0;
            // The samples of the first pixel and of the last, kept clear of the edges.
            let margin = if is_blended { 0.5 } else { CLEARANCE };
            let from = (from + inset).max(first + margin).min(middle);
            let to = (to - inset).min(last - margin).max(middle);
            let inset = (to - from) / (count - 1.0).max(1.0) / 2.0;
            (source.min[axis], source.max[axis]) = (from - inset, to + inset);
        }
        Self { source, ..*self }
    }
}
