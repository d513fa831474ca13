//! Asking a run what happened in its last tick.

use super::motion::{Island, Member, Peak, Solver};
use super::report::{Contact, Event, EventKind, Meeting, Pressing, Report, Touch};
use super::scene::Thing;
use super::tick::crate_intent;
use super::{Key, Run};
use crate::geometry::Vec2;
use crate::level::Kind;

/// A body's numbers at the end of a tick, for a plot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub corner: Vec2,
    pub velocity: Vec2,
    /// The greatest percentage of it that any one thing covered during the tick.
    pub overlap: f32,
    /// The longest push of its contacts, in units.
    pub push: f32,
}

impl Run {
    /// What happened during the last tick.
    pub fn events(&self) -> Vec<Event> {
        let events = self.report.happenings.iter().map(|happening| Event {
            kind: happening.kind,
            body: self.world.at(self.state.bodies[happening.body].key).id.clone(),
            object: happening.object.map(|handle| self.world.id_of(handle)),
        });
        let mut events: Vec<_> = events.collect();
        events.sort_by(|a, b| (a.kind, &a.body, &a.object).cmp(&(b.kind, &b.body, &b.object)));
        events.dedup();
        events
    }

    /// The kinds of what happened to the player, or with no player to any body.
    pub(crate) fn event_kinds(&self) -> impl Iterator<Item = EventKind> {
        let of_note = |body| self.state.player.is_none_or(|player| player == body);
        let ends_run = |kind| matches!(kind, EventKind::Death | EventKind::Win);
        self.report
            .happenings
            .iter()
            .filter(move |it| of_note(it.body) || ends_run(it.kind))
            .map(|it| it.kind)
    }

    /// Whether a press of Jump is waiting for a landing.
    pub(crate) fn has_buffered_jump(&self) -> bool {
        self.state.pilot.buffered > 0
    }

    pub(crate) fn reading(&self, key: Key) -> Option<Reading> {
        let index = self.scene().body_under(key)?;
        let touches = self.report.touches.iter().filter(|it| it.body == index);
        let sides =
            self.report.pressings.iter().flat_map(|it| [(it.a, it.push), (it.b, it.counter_push)]);
        let pushes =
            sides.filter(|(thing, _)| thing.handle.key == key).map(|(_, push)| push.length());
        Some(Reading {
            corner: self.state.bodies[index].rect.corner(),
            velocity: self.state.bodies[index].velocity,
            overlap: touches.map(|it| it.peak.percent() as f32).fold(0.0, f32::max),
            push: pushes.max().unwrap_or_default().to_f32(),
        })
    }

    /// What pressed on what during the last tick, by id. Tick 0 has no contacts.
    pub fn contacts(&self) -> Vec<Contact> {
        let resting = self.resting_contacts(0..self.state.bodies.len());
        self.contacts_of(self.report.pressings.iter().chain(&resting.pressings))
    }

    /// The contacts that those of `bodies` which slept would have had, had they been awake.
    pub(super) fn resting_contacts(&self, bodies: impl Iterator<Item = usize>) -> Report {
        let mut resting = Report::default();
        let (mut island, mut solver) = (Island::default(), Solver::default());
        let slept = |body: &usize| {
            self.state.bodies[*body].asleep || self.report.roused.binary_search(body).is_ok()
        };
        for body in bodies.filter(|body| slept(body) && self.state.in_play(*body)) {
            let intent = crate_intent(&self.world, &self.state, body).0;
            island.isolate(self.scene(), Member::of(self.scene(), body, intent), |_| true);
            solver.solve(self.scene(), &mut island, &[]);
            resting.add_contacts(&island);
        }
        resting
    }

    /// Whether the player pressed on that object or overlapped it during the last tick, or at
    /// tick 0 overlaps it. A spawner's id stands for all that it makes.
    pub(crate) fn player_met(&self, id: &str) -> bool {
        let Some(wanted) = self.world.handle_of(id) else { return false };
        let is_it = |thing: &Thing| {
            thing.handle == wanted || (wanted.serial == 0 && thing.handle.key == wanted.key)
        };
        let pressed = |a: &Thing, b: &Thing| a.kind == Kind::Player && is_it(b);
        self.report.pressings.iter().any(|it| pressed(&it.a, &it.b) || pressed(&it.b, &it.a))
            || self.coverage().iter().any(|it| is_it(&it.other))
    }

    pub(super) fn contacts_of<'a>(
        &self,
        pressings: impl Iterator<Item = &'a Pressing>,
    ) -> Vec<Contact> {
        let player_first =
            pressings.map(|it| if it.b.kind == Kind::Player { it.reversed() } else { *it });
        let contacts = player_first.map(|Pressing { a, b, normal, push, counter_push }| Contact {
            a: self.world.id_of(a.handle),
            b: self.world.id_of(b.handle),
            normal: normal.vector(),
            push,
            counter_push,
            rects: [a.rect, b.rect],
        });
        let mut contacts: Vec<_> = contacts.collect();
        contacts.sort_by(|x, y| (&x.a, &x.b).cmp(&(&y.a, &y.b)));
        contacts.dedup_by(|x, y| (&x.a, &x.b, x.normal) == (&y.a, &y.b, y.normal));
        contacts
    }

    /// What the bodies overlap now, by id.
    pub(crate) fn meetings(&self) -> Vec<Meeting> {
        let (scene, mut meetings) = (self.scene(), Vec::new());
        for body in
            (0..self.state.bodies.len()).filter(|&body| self.state.bodies[body].is_present())
        {
            let me = scene.body(body);
            scene.near(me.rect, |other| {
                let listed_under_other = other.kind == Kind::Player
                    || (me.kind == other.kind
                        && self.world.rank(other.handle) <= self.world.rank(me.handle));
                if me.rect.overlaps(other.rect) && !listed_under_other {
                    let [a, b] = [me, other].map(|it| (self.world.id_of(it.handle), it.rect));
                    meetings.extend(Meeting::of(a, b));
                }
            });
        }
        meetings.sort_by(|x, y| (&x.a, &x.b).cmp(&(&y.a, &y.b)));
        meetings
    }

    /// What covered the player at any moment of the last tick, or at tick 0 covers it now.
    pub(crate) fn coverage(&self) -> Vec<Touch> {
        let Some(body) = self.state.player else { return Vec::new() };
        let mut all: Vec<_> =
            self.report.touches.iter().filter(|it| it.body == body).copied().collect();
        if self.tick() == 0 {
            let me = self.scene().body(body);
            self.scene().near(me.rect, |other| {
                if other.handle != me.handle && other.rect.overlaps(me.rect) {
                    all.push(Touch {
                        body,
                        other,
                        peak: Peak { body: me.rect, other: other.rect },
                    });
                }
            });
        }
        all
    }
}
