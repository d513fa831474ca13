//! What a window asks of a run. The cost follows what is in view, not the size of the level.

use super::escape::Escape;
use super::report::{Contact, Meeting};
use super::{Key, Placed, Run, World};
use crate::geometry::Rect;

impl World {
    /// The kind of an object that stays where it is drawn, without the cost of a look at it.
    pub(crate) fn fixture_kind(&self, key: Key) -> Option<crate::Kind> {
        self.stage().fixtures[key as usize]
    }

    pub(crate) fn body_count(&self) -> usize {
        self.stage().bodies.len()
    }

    pub(crate) fn first_body(&self) -> Option<Key> {
        self.stage().bodies.values().next().copied()
    }

    pub(crate) fn spawners(&self) -> impl Iterator<Item = Key> {
        self.stage().spawners.values().copied()
    }

    /// Where a body that starts inside something would be moved to.
    pub(crate) fn freed(&self, key: Key) -> Option<Rect> {
        let run = self.start();
        let body = run.scene().body_under(key)?;
        Some(self.at(key).rect.moved(Escape::of(&[body]).way_out(run.scene(), body)?))
    }
}

impl Run {
    /// The bodies that are present and touch `area`, by id.
    pub(super) fn bodies_near(&self, area: Rect) -> Vec<usize> {
        let mut bodies = Vec::new();
        self.scene().body_index.near(area, |body, _| bodies.push(body as usize));
        bodies.retain(|&body| {
            self.state.bodies[body].is_present() && self.state.bodies[body].rect.touches(area)
        });
        bodies.sort_unstable();
        bodies
    }

    /// The part of [`Run::moving`] that touches `area`.
    pub(crate) fn moving_near(&self, area: Rect) -> Vec<Placed<'_>> {
        let scene = self.scene();
        let mut things: Vec<_> =
            self.bodies_near(area).into_iter().map(|body| scene.body(body)).collect();
        scene.movers(area, |thing, _| things.extend(thing.rect.touches(area).then_some(thing)));
        things.into_iter().map(|thing| self.describe(thing)).collect()
    }

    /// Each cactus that covered the player during the last tick, at the moment that it was judged.
    pub(crate) fn grazes(&self) -> Vec<Meeting> {
        let touches = self.coverage().into_iter().filter(|it| it.other.kind == crate::Kind::Cactus);
        touches.filter_map(|touch| self.meeting_of(touch)).collect()
    }

    /// A crate's priority, as swapping has left it.
    pub(crate) fn priority_of(&self, key: Key) -> i32 {
        self.scene().body_under(key).map_or(0, |body| self.scene().priority(body))
    }

    /// The part of [`Run::contacts`] that is in `area`: the player's, and at most `most` others.
    pub(crate) fn contacts_near(&self, area: Rect, most: usize) -> Vec<Contact> {
        let resting = self.resting_report(self.bodies_near(area).into_iter().take(most));
        let seen = self
            .report
            .pressings
            .iter()
            .chain(&resting.pressings)
            .filter(|it| it.a.rect.touches(area));
        let (players, others): (Vec<_>, Vec<_>) =
            seen.partition(|it| [it.a.kind, it.b.kind].contains(&crate::Kind::Player));
        self.contacts_of(players.into_iter().take(most).chain(others.into_iter().take(most)))
    }
}
