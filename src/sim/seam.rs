//! The seam of a level that wraps: its two sides are one line.
//!
//! Beyond each side lie copies of what is between the sides, one for each *lap*. A body that hangs
//! over meets these *images* as it meets anything else, so the rest of the simulation needs to know
//! only how to list them. A body's images are whole. Scenery's are cut off at the sides: what
//! sticks out of the bounds stays where it is drawn, and does not come in at the other side.

use std::ops::ControlFlow;

use super::situation::Thing;
use super::world::World;
use crate::geometry::{Cut, Fixed, Rect, Vec2};
use crate::index::Index;
use crate::level::{Kind, Settings, Sides};

/// How many laps one move goes round at most. The whole laps beyond that are left out of it.
const LAPS_IN_A_MOVE: i64 = 32;
/// How many laps have images, on either side. It keeps the work finite however narrow a level is.
const LAPS: i64 = 2 * LAPS_IN_A_MOVE;

type Visitor<'a, T> = dyn FnMut(Thing) -> ControlFlow<T> + 'a;

#[derive(Clone, Copy, Debug)]
pub struct Seam {
    bounds: Rect,
}

impl World {
    /// If the sides wrap.
    #[inline]
    pub(crate) fn seam(&self) -> Option<Seam> {
        Seam::of(self.settings())
    }

    /// Scenery at `rect`, and then those of its images that touch `area`.
    pub(crate) fn with_images(&self, rect: Rect, area: Rect) -> impl Iterator<Item = Rect> + use<> {
        let images = self
            .seam()
            .into_iter()
            .flat_map(move |seam| seam.laps(area).filter_map(move |lap| seam.image(rect, lap)));
        std::iter::once(rect).chain(images.filter(move |image| image.touches(area)))
    }
}

impl Seam {
    /// If the sides wrap.
    #[inline]
    pub fn of(settings: &Settings) -> Option<Self> {
        (settings.physics.sides == Sides::Wrap).then_some(Self { bounds: settings.bounds })
    }

    pub fn width(self) -> Fixed {
        self.bounds.w
    }

    /// Whether all of `rect` lies between the sides.
    pub fn holds(self, rect: Rect) -> bool {
        self.bounds.x <= rect.x && rect.right() <= self.bounds.right()
    }

    /// Each move by whole laps, but for none, after which `rect` is level with some of `area`.
    pub fn laps_between(self, rect: Rect, area: Rect) -> impl Iterator<Item = Vec2> + use<> {
        let width = self.bounds.w;
        let laps_in = |way: Fixed| way.millionths().div_euclid(width.millionths());
        let (first, last) = (-laps_in(rect.right() - area.x), laps_in(area.right() - rect.x));
        let laps = (first.max(-LAPS)..=last.min(LAPS)).filter(|&lap| lap != 0);
        laps.map(move |lap| Vec2::new(width * lap, 0))
    }

    /// The laps whose scenery may touch `area`.
    pub fn laps(self, area: Rect) -> impl Iterator<Item = Vec2> + use<> {
        self.laps_between(self.bounds, area)
    }

    /// The laps on which a body of the index may touch `area`.
    pub fn laps_of(self, bodies: &Index, area: Rect) -> impl Iterator<Item = Vec2> + use<> {
        bodies.extent().into_iter().flat_map(move |all| self.laps_between(all, area))
    }

    /// Visits the images in `area` of the scenery that `find` lists for a part of the level.
    pub(super) fn try_images<T>(
        self,
        area: Rect,
        visit: &mut Visitor<'_, T>,
        find: impl Fn(Rect, &mut Visitor<'_, T>) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.laps(area).try_for_each(|lap| {
            find(self.source(area, lap), &mut |thing| match self.image(thing.rect, lap) {
                // What is left of a slope that is cut off is no slope.
                Some(_) if thing.kind == Kind::Slope && !self.holds(thing.rect) => {
                    ControlFlow::Continue(())
                }
                Some(rect) => visit(Thing { rect, ..thing }),
                None => ControlFlow::Continue(()),
            })
        })
    }

    /// The part of the level that shows in `area` on one of its [`Self::laps`].
    pub fn source(self, area: Rect, lap: Vec2) -> Rect {
        let area = area.moved(-lap);
        let (left, right) = (area.x.max(self.bounds.x), area.right().min(self.bounds.right()));
        Rect { x: left, w: right - left, ..area }
    }

    /// The image of scenery on that lap, as a shape that may move.
    pub fn cut(self, rect: Rect, lap: Vec2) -> Cut {
        let sides = self.bounds.moved(lap);
        Cut { whole: rect.moved(lap), left: sides.x, right: sides.right() }
    }

    /// The image of scenery on that lap. What is wholly outside the sides has none.
    pub fn image(self, rect: Rect, lap: Vec2) -> Option<Rect> {
        self.cut(rect, lap).part()
    }

    /// The move by whole laps that brings the centre of `rect` between the sides, if it is not.
    pub fn way_back(self, rect: Rect) -> Option<Vec2> {
        let past = self.overshoot(rect);
        let laps = past.signum() + past.millionths() / self.bounds.w.millionths();
        (laps != 0).then(|| Vec2::new(self.bounds.w * -laps, 0))
    }

    /// How far past a side the centre is.
    pub fn overshoot(self, rect: Rect) -> Fixed {
        let x = rect.center().x;
        x - x.clamp(self.bounds.x, self.bounds.right())
    }

    /// A move that wraps to the same place as `by`, and that stays where there are images.
    pub fn shortened(self, by: Vec2) -> Vec2 {
        let laps = by.x.millionths() / self.bounds.w.millionths();
        by - Vec2::new(self.bounds.w * (laps - laps.clamp(-LAPS_IN_A_MOVE, LAPS_IN_A_MOVE)), 0)
    }
}
