//! Asking a run what happened in its last tick.

use super::motion::Peak;
use super::report::{Contact, Event, EventKind, Meeting, Pressing, Report, Touch};
use super::scene::Thing;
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
        let resting = self.resting_report([index].into_iter());
        let touches =
            self.report.touches.iter().chain(&resting.touches).filter(|it| it.body == index);
        let pressings = self.report.pressings.iter().chain(&resting.pressings);
        let sides = pressings.flat_map(|it| [(it.a, it.push), (it.b, it.counter_push)]);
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
        let resting = self.resting_report(0..self.state.bodies.len());
        self.contacts_of(self.report.pressings.iter().chain(&resting.pressings))
    }

    /// What those of `bodies` which slept would have pressed on and been in, had they been awake.
    pub(super) fn resting_report(&self, bodies: impl Iterator<Item = usize>) -> Report {
        let (island, mut report) = (self.resting(bodies), Report::default());
        report.add_contacts(&island);
        report.touches.extend(Touch::all_of(&island));
        report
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
        let contacts = pressings.map(|it| {
            let Pressing { a, b, normal, push, counter_push } = self.oriented(*it);
            let lap = self.world.seam().and_then(|seam| seam.way_back(a.rect)).unwrap_or_default();
            Contact {
                a: self.world.id_of(a.handle),
                b: self.world.id_of(b.handle),
                normal: normal.vector(),
                push,
                counter_push,
                rects: [a.rect.moved(lap), b.rect.moved(lap)],
            }
        });
        let mut contacts: Vec<_> = contacts.collect();
        // At the seam, two things may press on each other in several places.
        let place = |it: &Contact| (it.normal.x, it.normal.y, it.rects[1].x, it.rects[1].w);
        contacts
            .sort_by(|x, y| (&x.a, &x.b).cmp(&(&y.a, &y.b)).then_with(|| place(x).cmp(&place(y))));
        contacts.dedup_by(|x, y| (&x.a, &x.b, x.normal) == (&y.a, &y.b, y.normal));
        contacts
    }

    /// The player comes first. Of two crates it is the one that gave way more, and then by id.
    fn oriented(&self, pressing: Pressing) -> Pressing {
        let Pressing { a, b, push, counter_push, .. } = pressing;
        let b_is_first = match (a.kind, b.kind) {
            (Kind::Crate, Kind::Crate) => self.world.outranks(
                (counter_push.length_squared(), b.handle),
                (push.length_squared(), a.handle),
            ),
            (_, kind) => kind == Kind::Player,
        };
        if b_is_first { pressing.reversed() } else { pressing }
    }

    /// What the bodies overlap now, by id.
    pub(crate) fn meetings(&self) -> Vec<Meeting> {
        let present =
            (0..self.state.bodies.len()).filter(|&body| self.state.bodies[body].is_present());
        let is_listed_under_other = |Touch { body, other, .. }: &Touch| {
            let me = self.scene().body(*body);
            other.kind == Kind::Player
                || (me.kind == other.kind
                    && self.world.rank(other.handle) <= self.world.rank(me.handle))
        };
        let touches = present.flat_map(|body| self.covering(body));
        let mut meetings: Vec<_> = (touches.filter(|touch| !is_listed_under_other(touch)))
            .filter_map(|touch| self.meeting_of(touch))
            .collect();
        meetings.sort_by(|x, y| (&x.a, &x.b).cmp(&(&y.a, &y.b)));
        meetings
    }

    pub(super) fn meeting_of(&self, Touch { body, other, peak }: Touch) -> Option<Meeting> {
        let whole = self.world.seam().and_then(|_| self.scene().thing(other.handle));
        let [a, b] = [self.scene().body(body), other].map(|it| self.world.id_of(it.handle));
        Meeting::at_peak(a, b, peak, whole.map_or(peak.other, |it| it.rect).size())
    }

    /// Each thing that overlaps a body now, once, however many pieces the seam makes of it.
    fn covering(&self, body: usize) -> Vec<Touch> {
        let (me, mut pieces) = (self.scene().body(body), Vec::new());
        self.scene().near(me.rect, |it| {
            pieces.extend((it.handle != me.handle && it.rect.overlaps(me.rect)).then_some(it));
        });
        pieces.sort_unstable_by_key(|it| it.handle);
        let touch = |pieces: &[Thing]| {
            let peak = Peak::of_pieces(me.rect, pieces.iter().map(|it| it.rect));
            Touch { body, other: pieces[0], peak }
        };
        pieces.chunk_by(|a, b| a.handle == b.handle).map(touch).collect()
    }

    /// What covered the player at any moment of the last tick, or at tick 0 covers it now.
    pub(crate) fn coverage(&self) -> Vec<Touch> {
        match self.state.player {
            Some(body) if self.tick() == 0 => self.covering(body),
            player => {
                self.report.touches.iter().filter(|it| Some(it.body) == player).copied().collect()
            }
        }
    }
}
