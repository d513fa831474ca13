//! Asking a run what happened in its last tick.

use super::event::Event;
use super::motion::Pressing;
use super::report::{Contact, Report, Touch};
use super::run::Run;
use crate::level::Kind;

impl Run {
    /// What happened during the last tick.
    pub fn events(&self) -> Vec<Event> {
        let events = self.report.happenings.iter().map(|happening| Event {
            kind: happening.kind,
            body: self.world.at(self.state.bodies[happening.body].key).id.clone(),
            object: happening.object.map(|handle| self.world.id_of(handle)),
        });
        let mishaps = self.report.mishaps.iter().map(|mishap| Event {
            kind: mishap.kind,
            body: self.world.id_of(mishap.enemy),
            object: mishap.object.map(|handle| self.world.id_of(handle)),
        });
        let mut events: Vec<_> = events.chain(mishaps).collect();
        events.sort_by(|a, b| (a.kind, &a.body, &a.object).cmp(&(b.kind, &b.body, &b.object)));
        events.dedup();
        events
    }

    /// What pressed on what during the last tick, by id. Tick 0 has no contacts.
    pub fn contacts(&self) -> Vec<Contact> {
        let resting = self.resting_report(0..self.state.bodies.len());
        self.contacts_of(self.report.pressings.iter().chain(&resting.pressings))
    }

    /// What those of `bodies` which slept would have pressed on and been in, had they been awake.
    pub(crate) fn resting_report(&self, bodies: impl Iterator<Item = usize>) -> Report {
        let (island, mut report) = (self.resting(bodies), Report::default());
        report.add_contacts(&island);
        report.touches.extend(Touch::all_of(&island));
        report
    }

    pub(crate) fn contacts_of<'a>(
        &self,
        pressings: impl Iterator<Item = &'a Pressing>,
    ) -> Vec<Contact> {
        let contacts = pressings.map(|it| {
            let pressing @ Pressing { a, b, counter_push, .. } = self.oriented(*it);
            let lap = self.world.seam().and_then(|seam| seam.way_back(a.rect)).unwrap_or_default();
            Contact {
                a: self.world.id_of(a.handle),
                b: self.world.id_of(b.handle),
                normal: pressing.unit_normal(),
                push: pressing.push(),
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
        let Pressing { a, b, counter_push, .. } = pressing;
        let b_is_first = match (a.kind, b.kind) {
            (Kind::Crate, Kind::Crate) => self.world.outranks(
                (counter_push.length_squared(), b.handle),
                (pressing.push().length_squared(), a.handle),
            ),
            (_, kind) => kind == Kind::Player,
        };
        if b_is_first { pressing.reversed() } else { pressing }
    }
}
