//! Flights along the ground: on level solids, or on one slope.

use super::flight::FreeFlight;
use super::impact::Normal;
use super::pressing::Pressing;
use super::surroundings::Surroundings;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Kind;
use crate::sim::situation::{Situation, Thing};

impl FreeFlight {
    /// Takes it along the ground, and lists what it presses on, if nothing else is in its way.
    #[inline(never)]
    pub(super) fn treads(
        &mut self,
        situation: Situation<'_>,
        around: &mut Surroundings,
        pressings: &mut Vec<Pressing>,
    ) -> bool {
        let (start, listed) = (situation.body(self.body), pressings.len());
        let end = start.moved(Vec2::new(self.intent.by.x, 0));
        let (mut is_borne, mut most_underfoot, mut ground) = (false, Fixed::ZERO, None);
        for solid in around.within(situation.state, self.reach) {
            if solid.kind != Kind::Solid
                || solid.surface.is_belt
                || !solid.is_level_with(start.rect)
            {
                is_borne = false;
                break;
            }
            let (was_on_it, underfoot) =
                (solid.underfoot(start.rect) > Fixed::ZERO, solid.underfoot(end.rect));
            is_borne |= was_on_it;
            if was_on_it || underfoot > Fixed::ZERO {
                pressings.push(self.pressing(end, *solid, Fixed::ZERO, false));
            }
            let outranks =
                |best| situation.world.outranks((underfoot, solid.handle), (most_underfoot, best));
            if ground.map_or(underfoot > Fixed::ZERO, outranks) {
                (most_underfoot, ground) = (underfoot, Some(solid.handle));
            }
        }
        if is_borne {
            (self.is_grounded, self.ground, self.rise) = (true, ground, Fixed::ZERO);
            return true;
        }
        pressings.truncate(listed);
        situation.world.catalog().census.slopes > 0
            && self.tread_slope(situation, around, pressings).is_some()
    }

    /// Follows a diagonal, if the walk stays on it and nothing else is near.
    #[inline(never)]
    fn tread_slope(
        &mut self,
        situation: Situation<'_>,
        around: &mut Surroundings,
        pressings: &mut Vec<Pressing>,
    ) -> Option<()> {
        let (Situation { world, state, .. }, start) = (situation, situation.body(self.body));
        let (rect, by) = (start.rect, self.intent.by);
        let slope =
            *around.within(state, rect).find(|it| it.kind == Kind::Slope && it.bears(rect))?;
        let (wedge, end) = (slope.wedge()?, rect.moved(Vec2::new(by.x, 0)));
        let is_on_diagonal =
            |it: Rect| Fixed::ZERO < wedge.run_of(it) && wedge.run_of(it) <= slope.rect.w;
        if slope.surface.is_belt
            || slope.surface.is_steep
            || !is_on_diagonal(rect)
            || !is_on_diagonal(end)
        {
            return None;
        }
        let rise = wedge.height_at(wedge.run_of(end)) - rect.y;
        let reach = rect.swept(Vec2::new(by.x, rise));
        around.cover(world, reach.union(self.reach), by);
        if around.within(state, reach).nth(1).is_some() {
            return None;
        }
        let end = start.moved(Vec2::new(by.x, rise));
        pressings.push(self.pressing(end, slope, rise, slope.slants_under(rect)));
        (self.is_grounded, self.ground) = (true, Some(slope.handle));
        (self.rise, self.reach) = (rise, reach);
        Some(())
    }

    #[inline(always)]
    fn pressing(&self, a: Thing, b: Thing, rise: Fixed, is_slanted: bool) -> Pressing {
        let correction = Vec2::new(0, rise - self.intent.by.y);
        Pressing { a, b, normal: Normal::UP, is_slanted, correction, counter_push: Vec2::ZERO }
    }
}
