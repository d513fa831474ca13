//! The fixtures around each body, kept from tick to tick so that the index is seldom asked.

use std::ops::ControlFlow;

use super::may_meet;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::sim::situation::{Situation, Thing};

/// An area reaches this many moves ahead of its body.
const TICKS_AHEAD: i64 = 16;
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
    #[inline]
    pub fn cover(&mut self, situation: Situation<'_>, reach: Rect, by: Vec2) {
        if !self.area.contains(reach) {
            self.survey(situation, reach, by);
        }
    }

    fn survey(&mut self, situation: Situation<'_>, reach: Rect, by: Vec2) {
        let ahead = by.map(|length| length * TICKS_AHEAD);
        let roomy = reach.grown(reach.size()).swept(ahead);
        for (area, most) in [(roomy, MOST_KEPT), (reach, usize::MAX)] {
            self.area = area;
            self.fixtures.clear();
            let found = situation.world.try_fixtures_and_images(area, |thing| {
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
    #[inline]
    pub fn within(&self, situation: Situation<'_>, reach: Rect) -> impl Iterator<Item = &Thing> {
        let near = if reach.y <= self.top { &self.fixtures[..] } else { &[] };
        near.iter().filter(move |it| may_meet(reach, it.rect) && !situation.state.is_off(it.handle))
    }
}
