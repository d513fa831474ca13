//! Overlaps, contacts and velocities: finding those in view.

mod drawing;

use std::ops::ControlFlow;

use super::{Stage, brief_pair};
use crate::explain::Meeting;
use crate::geometry::{Overlap, Rect, Silhouette, Vec2};
use crate::id::Id;
use crate::level::{Kind, Status};
use crate::sim::Contact;
use crate::trace::TraceAxes;

/// Zoomed out further than this many objects, only the selection's overlaps are looked for.
const MOST_SEARCHED: usize = 2000;
const MOST_LISTED: usize = 200;

/// An overlap, and how much attention it deserves.
#[derive(Clone, Debug)]
pub struct FoundOverlap {
    /// `a` is the one that is pushed.
    pub meeting: Meeting,
    /// The one percentage to show where there is no room for more: a body's, if one is a body.
    headline: f64,
    pub sort: OverlapSort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverlapSort {
    /// Between two things that are no bodies.
    Still,
    Body,
    /// A body on a ladder, in a rung or at the goal, which nothing will push out.
    Routine,
    /// A cactus on the player, at a moment within the tick.
    Passing,
}

/// What overlaps and what presses on what, in one view at one tick.
#[derive(Clone, Debug, Default)]
pub struct Collisions {
    pub overlaps: Vec<FoundOverlap>,
    pub contacts: Vec<Contact>,
    /// Each moving body's id, rectangle and velocity.
    pub velocities: Vec<(Id, Rect, Vec2)>,
    /// Whether there were too many to find them all.
    pub partial: bool,
    /// Whether the level has art. Boxes that were laid over art overlap as a matter of course.
    pub is_dressed: bool,
    /// Those in which the numbers are shown.
    pub axes: TraceAxes,
    /// Whether they are another game's, which may leave an overlap after the push that it made.
    pub is_recorded: bool,
}

impl Collisions {
    /// A push, a normal or a velocity, for a label or a table.
    pub fn pair(&self, vector: Vec2) -> String {
        brief_pair(self.axes.vector(vector))
    }

    pub fn find(stage: Stage<'_>, area: Rect, is_selected: impl Fn(&Id) -> bool) -> Self {
        let is_dressed = !stage.world.settings().art.is_empty();
        let is_recorded = stage.frame.is_some_and(|frame| frame.is_recorded);
        let mut found = Self { is_dressed, is_recorded, ..Self::default() };
        let live: Vec<_> = stage.live(area).collect();
        let mut things: Vec<_> = live
            .iter()
            .take(MOST_SEARCHED)
            .map(|it| (it.id.clone(), it.rect.into(), it.kind))
            .collect();
        let crowded = stage.world.index().try_near(area, |key, _| {
            let object = stage.world.at(key);
            let is_elsewhere =
                stage.frame.is_some_and(|frame| object.may_move() || frame.is_off(key));
            if stage.shows(object) && !is_elsewhere && object.kind != Kind::Spawner {
                things.push((object.id.clone(), object.silhouette(), object.kind));
            }
            if things.len() < MOST_SEARCHED {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        found.partial = crowded.is_break();
        found.find_overlaps(things, &is_selected);

        for meeting in stage.frame.into_iter().flat_map(|frame| frame.grazes.iter().cloned()) {
            let is_pair = |it: &FoundOverlap| {
                [&it.meeting.a, &it.meeting.b]
                    .iter()
                    .all(|id| [&meeting.a, &meeting.b].contains(id))
            };
            let is_known = |it: &FoundOverlap| {
                is_pair(it) && it.meeting.overlap.intersection == meeting.overlap.intersection
            };
            if !found.overlaps.iter().any(is_known) {
                found.overlaps.retain(|it| !is_pair(it));
                let headline = meeting.overlap.percent_a;
                found.overlaps.push(FoundOverlap { meeting, headline, sort: OverlapSort::Passing });
            }
        }

        let is_shown = |id: &Id| stage.world.object(id).is_none_or(|object| stage.shows(object));
        found.contacts = stage.frame.map(|frame| frame.contacts.clone()).unwrap_or_default();
        found.contacts.retain(|contact| is_shown(&contact.a) && is_shown(&contact.b));
        let has_ended = stage.frame.is_some_and(|frame| frame.status != Status::Running);
        let moves = |kind| kind == Kind::Crate || (kind == Kind::Player && !has_ended);
        let moving = live.into_iter().filter(|it| moves(it.kind) && it.velocity != Vec2::ZERO);
        found.velocities =
            moving.take(MOST_LISTED).map(|it| (it.id.clone(), it.rect, it.velocity)).collect();

        let player = stage.world.player().map(|key| &stage.world.at(key).id);
        let interest = |a: &Id, b: &Id| (!is_selected(a) && !is_selected(b), Some(a) != player);
        found.overlaps.sort_by_cached_key(|FoundOverlap { meeting: it, .. }| {
            (interest(&it.a, &it.b), it.a.clone(), it.b.clone())
        });
        found.contacts.sort_by_key(|it| interest(&it.a, &it.b));
        found
    }

    /// Sweeps from left to right. Of a pair, the one that is pushed is the selected one, or else the
    /// player, or a body, or the smaller.
    fn find_overlaps(
        &mut self,
        mut things: Vec<(Id, Silhouette, Kind)>,
        is_selected: impl Fn(&Id) -> bool,
    ) {
        things.sort_unstable_by(|a, b| (a.1.rect.x, &a.0).cmp(&(b.1.rect.x, &b.0)));
        for (index, first) in things.iter().enumerate() {
            let beside = things[index + 1..]
                .iter()
                .take_while(|second| second.1.rect.x < first.1.rect.right());
            for second in
                beside.filter(|it| it.1.overlaps(first.1) && !is_passing_by(first.2, it.2))
            {
                if self.overlaps.len() == MOST_LISTED {
                    self.partial = true;
                    return;
                }
                let mut pair = [first, second];
                pair.sort_by_key(|(id, shape, kind)| {
                    (*kind != Kind::Player, !kind.is_body(), shape.rect.exact_area(), id)
                });
                let sort = match (pair[0].2.is_body(), pair[1].2) {
                    (false, _) => OverlapSort::Still,
                    (true, Kind::Ladder | Kind::Rung | Kind::Goal | Kind::Checkpoint) => {
                        OverlapSort::Routine
                    }
                    (true, _) => OverlapSort::Body,
                };
                let swaps = is_selected(&pair[1].0) && !is_selected(&pair[0].0);
                pair.rotate_left(swaps.into());
                let [a, b] = pair.map(|(id, shape, _)| (id.clone(), *shape));
                self.overlaps.extend(Meeting::of(a, b).map(|meeting| {
                    let Overlap { percent_a, percent_b, .. } = meeting.overlap;
                    let headline =
                        if swaps && sort != OverlapSort::Still { percent_b } else { percent_a };
                    FoundOverlap { meeting, headline, sort }
                }));
            }
        }
    }
}

/// An enemy goes through all but solids and bodies as a matter of course, and a zone lies over
/// whatever is there.
fn is_passing_by(a: Kind, b: Kind) -> bool {
    [a, b].contains(&Kind::Zone)
        || ([a, b].contains(&Kind::Enemy) && !a.is_impassable() && !b.is_impassable())
}

#[cfg(test)]
mod tests;
