//! How things got to where they are, where two ticks alone would mislead the reader of a trace.

use foldhash::{HashMap, HashSet};

use super::event::EventKind;
use super::motion::{Island, IslandMember, Obstacle};
use super::query::Placed;
use super::rules::{stands_still, walks};
use super::run::Run;
use super::situation::Thing;
use super::state::ThingHandle;
use super::track::Journey;
use crate::geometry::{Fixed, Vec2};
use crate::id::Id;
use crate::input::Action;
use crate::level::{Kind, Status};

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
        it.note_ways();
        it.note_grounds();
        it.note_walkers();
        it
    }

    fn note_ways(&mut self) {
        let (run, situation) = (self.run, self.run.situation());
        // A zone that moves may have come over it only now.
        let changes_zone = |start, end| {
            let zone = situation.zone_at(end);
            zone != situation.zone_at(start) || moves(run, zone.map(ThingHandle::placed))
        };
        for flight in run.planner.flights() {
            let Thing { handle, rect, .. } = situation.body(flight.body);
            let start = rect.moved(-Vec2::new(flight.intent.by.x, flight.rise));
            self.turned.extend(changes_zone(start, rect).then(|| run.world.id_of(handle)));
        }
        for island in run.planner.islands() {
            let turns = |it: &&IslandMember| {
                is_diverted(island, it) || changes_zone(it.start, it.thing.rect)
            };
            let members = island.members.iter().filter(turns);
            self.turned.extend(members.map(|member| run.world.id_of(member.thing.handle)));
        }
    }

    fn note_grounds(&mut self) {
        let (run, situation) = (self.run, self.run.situation());
        // Wind, or ground that comes after it, may have a body land again and again.
        for landing in run.report.happenings.iter().filter(|it| it.kind == EventKind::Land) {
            let Thing { handle, rect, .. } = situation.body(landing.body);
            let wind = situation.zone_at(rect).map(|it| run.world.at(it).terrain_or_default().wind);
            let hops = wind.is_some_and(|wind| wind.y > Fixed::ZERO) || moves(run, landing.object);
            self.turned.extend(hops.then(|| run.world.id_of(handle)));
        }
        // Where a belt ends, it may hand a body to and fro.
        let mut belts = HashMap::default();
        for pressing in run.report.pressings.iter().filter(|it| it.normal.is_ground()) {
            let belt = run.world.get(pressing.b.handle.key).map(|it| it.terrain_or_default().belt);
            if belts.insert(pressing.a.handle.key, belt).is_some_and(|other| other != belt) {
                self.turned.insert(run.world.id_of(pressing.a.handle));
            }
        }
    }

    fn note_walkers(&mut self) {
        for (start, end, hull) in self.run.planner.parade.ways() {
            let Some(walker) = self.run.state.walker(start.handle) else { continue };
            let (id, moved) = (|| self.run.world.id_of(start.handle), end - start.rect.corner());
            // It wraps without an event.
            self.placed.extend((walker.rect.corner() != end).then(id));
            let heads_back = (moved.x.signum() * walker.velocity.x.signum() < 0)
                || (moved.y < Fixed::ZERO
                    && walker.velocity.y >= Fixed::ZERO
                    && walker.ground.is_none());
            let is_tossed = moved.y > Fixed::ZERO && moves(self.run, walker.ground);
            let turns = heads_back || is_tossed || hull != start.rect.swept(moved);
            self.turned.extend(turns.then(id));
        }
    }

    pub fn of(&self, thing: &Placed<'_>) -> Manner {
        let handle = self.run.world.handle_of(&thing.id).unwrap_or(ThingHandle::placed(thing.key));
        let is_afoot = self.run.state.walker(handle).is_some();
        let has_turned = !walks(thing.object) && self.journey_of(handle).is_some_and(has_turned);
        Manner {
            placed: self.has_respawned || self.placed.contains(&thing.id),
            turned: has_turned || self.turned.contains(&thing.id),
            ghost: (thing.kind == Kind::Enemy && !is_afoot)
                || (thing.kind == Kind::Player && self.run.status() == Status::Won),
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

fn moves(run: &Run, thing: Option<ThingHandle>) -> bool {
    thing.and_then(|thing| run.world.get(thing.key)).is_some_and(|object| !stands_still(object))
}

/// Whether it went out of its way, was pushed back, or was let or pressed past a rung.
fn is_diverted(island: &Island, member: &IslandMember) -> bool {
    let (start, end, intent) = (member.start, member.thing.rect, member.intent);
    let moved = end.corner() - start.corner();
    let is_pushed_back = moved.x.signum() * member.wanted.x.signum() < 0;
    let is_held_down = intent.drops || intent.is_climbing() || member.correction().y < Fixed::ZERO;
    let is_over_it = |it: &Obstacle| it.thing.kind == Kind::Rung && it.thing.rect.top() > end.top();
    let sinks = is_held_down && island.obstacles[member.obstacles.clone()].iter().any(is_over_it);
    member.hull != start.union(end) || is_pushed_back || sinks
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
