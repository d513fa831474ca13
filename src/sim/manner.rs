//! How things got to where they are, where two ticks alone would mislead the reader of a trace.

use foldhash::HashSet;

use super::event::EventKind;
use super::query::Placed;
use super::rules::walks;
use super::run::Run;
use super::state::ThingHandle;
use super::track::Journey;
use crate::id::Id;
use crate::input::Action;
use crate::level::Kind;

/// The keys of the same names in `docs/traces.md`.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub placed: bool,
    pub turned: bool,
    pub ghost: bool,
}

/// The manner of each thing in a run's last tick.
pub struct Manners<'a> {
    run: &'a Run,
    has_respawned: bool,
    placed: HashSet<Id>,
    turned: HashSet<Id>,
}

impl<'a> Manners<'a> {
    /// `actions` are those that the tick began with.
    pub fn of_last_tick(run: &'a Run, actions: &[Action]) -> Self {
        let has_respawned = actions.contains(&Action::Respawn);
        let (placed, turned) = Default::default();
        let mut it = Self { run, has_respawned, placed, turned };
        if actions.iter().any(|action| matches!(action, Action::Place(_))) {
            it.placed.extend(run.player().map(|player| player.id));
        }
        for event in run.events() {
            match event.kind {
                EventKind::Wrap | EventKind::Escape => drop(it.placed.insert(event.body)),
                EventKind::Bounce | EventKind::Stomp => drop(it.turned.insert(event.body)),
                _ => {}
            }
        }
        it.note_bodies();
        it.note_walkers();
        it
    }

    fn note_bodies(&mut self) {
        for island in self.run.planner.islands() {
            for member in &island.members {
                if member.hull != member.start.union(member.thing.rect) {
                    self.turned.insert(self.run.world.id_of(member.thing.handle));
                }
            }
        }
    }

    fn note_walkers(&mut self) {
        for (start, end, hull) in self.run.planner.parade.ways() {
            let Some(walker) = self.run.state.walker(start.handle) else { continue };
            let (id, moved) = (|| self.run.world.id_of(start.handle), end - start.rect.corner());
            // It wraps without an event.
            self.placed.extend((walker.rect.corner() != end).then(id));
            let heads_back = moved.x.signum() * walker.velocity.x.signum() < 0;
            self.turned.extend((heads_back || hull != start.rect.swept(moved)).then(id));
        }
    }

    pub fn of(&self, thing: &Placed<'_>) -> Manner {
        let handle = self.run.world.handle_of(&thing.id).unwrap_or(ThingHandle::placed(thing.key));
        let is_afoot = self.run.state.walker(handle).is_some();
        let has_turned = !walks(thing.object) && self.journey_of(handle).is_some_and(has_turned);
        Manner {
            placed: self.has_respawned || self.placed.contains(&thing.id),
            turned: has_turned || self.turned.contains(&thing.id),
            ghost: thing.kind == Kind::Enemy && !is_afoot,
        }
    }

    fn journey_of(&self, handle: ThingHandle) -> Option<Journey<'a>> {
        let situation = self.run.situation();
        match self.run.state.spawned(handle) {
            Some(spawned) => situation.journey_of_spawned(handle.key, spawned),
            None => situation.mover(handle.key).map(|(_, journey)| journey),
        }
    }
}

/// Whether its last tick took it past a point of its path.
fn has_turned(journey: Journey<'_>) -> bool {
    let Some(age) = journey.age.checked_sub(1) else { return false };
    let (before, mut course) = (Journey { age, ..journey }, Vec::new());
    before.plot(before.corner(), &mut course);
    course.len() > 2
}

impl Run {
    /// The placed objects that are out of the run, by id. Bodies are just not listed.
    pub(crate) fn off(&self) -> Vec<Id> {
        let placed = self.state.off.iter().filter(|handle| handle.serial == 0);
        let mut ids: Vec<_> = placed.map(|handle| self.world.id_of(*handle)).collect();
        ids.sort_unstable();
        ids
    }
}
