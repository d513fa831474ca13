//! The fixtures around each body, kept from tick to tick so that the index is seldom asked.

use std::ops::ControlFlow;

use super::may_meet;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::sim::situation::Thing;
use crate::sim::state::State;
use crate::sim::world::World;

/// An area reaches this many moves ahead of its body, sideways and vertically.
const TICKS_AHEAD: [i64; 2] = [32, 16];
/// Looking through more than this many costs more than asking the index.
const MOST_KEPT: usize = 32;

/// All the fixtures that touch an area, switched off or not. They never move, so it stays true.
#[derive(Default)]
pub(super) struct Surroundings {
    area: Rect,
    fixtures: Vec<Thing>,
    /// The highest of their tops. A body above that, as in most of a jump, need look at none.
    top: Fixed,
}

impl Surroundings {
    /// Makes sure that the area covers the `reach` of a body that moves `by`.
    #[inline(always)]
    pub fn cover(&mut self, world: &World, reach: Rect, by: Vec2) {
        if !self.area.contains(reach) {
            self.survey(world, reach, by);
        }
    }

    #[inline(never)]
    fn survey(&mut self, world: &World, reach: Rect, by: Vec2) {
        let ahead = Vec2::new(by.x * TICKS_AHEAD[0], by.y * TICKS_AHEAD[1]);
        let near = reach.grown(reach.size());
        for (area, most) in [(near.swept(ahead), MOST_KEPT), (near, MOST_KEPT), (reach, usize::MAX)]
        {
            self.area = area;
            self.fixtures.clear();
            let found = world.try_fixtures_and_images(area, |thing| {
                self.fixtures.push(thing);
                if self.fixtures.len() > most {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            if found.is_continue() {
                let tops = self.fixtures.iter().map(|thing| thing.rect.top());
                self.top = tops.max().unwrap_or(area.y);
                return;
            }
        }
    }

    /// The fixtures that are switched on and that a body may meet within a covered `reach`.
    #[inline(always)]
    pub fn within(&self, state: &State, reach: Rect) -> impl Iterator<Item = &Thing> {
        let near = if self.are_below(reach) { &[] } else { &self.fixtures[..] };
        near.iter().filter(move |it| may_meet(reach, it.rect) && !state.is_off(it.handle))
    }

    /// Whether all of them lie below `reach`.
    #[inline]
    pub fn are_below(&self, reach: Rect) -> bool {
        self.top < reach.y
    }
}
