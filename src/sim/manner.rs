//! How things got to where they are, where two ticks alone would mislead the reader of a trace.

use foldhash::{HashMap, HashSet};

use super::event::EventKind;
use super::motion::{Intent, Island, IslandMember, Obstacle};
use super::query::Placed;
use super::rules::{stands_still, walks};
use super::run::Run;
use super::situation::Thing;
use super::state::ThingHandle;
use super::track::Journey;
use crate::geometry::{Fixed, Rect, Vec2};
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
            let turns = changes_zone(start, rect) || holds_loosely(run, &flight.intent, None);
            self.turned.extend(turns.then(|| run.world.id_of(handle)));
        }
        for island in run.planner.islands() {
            let turns = |it: &IslandMember| {
                is_diverted(run, island, it)
                    || is_handed_over(run, island, it)
                    || changes_zone(it.start, it.thing.rect)
            };
            // Those that lean on it go along.
            let any_turns = island.members.iter().any(turns);
            let members = island.members.iter().filter(|_| any_turns);
            self.turned.extend(members.map(|member| run.world.id_of(member.thing.handle)));
        }
    }

    fn note_grounds(&mut self) {
        let (run, situation) = (self.run, self.run.situation());
        // Wind, or ground that comes after it, may have a body land again and again.
        for landing in run.report.happenings.iter().filter(|it| it.kind == EventKind::Land) {
            let Thing { handle, rect, .. } = situation.body(landing.body);
            let hops = wind_at(run, rect).y > Fixed::ZERO || moves(run, landing.object);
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

    /// The rungs that move, each with all that it has covered in the tick.
    fn moving_rungs(&self) -> Vec<(Thing, Rect)> {
        let mut rungs = Vec::new();
        self.run.for_each_mover(|it| {
            let journey = self.journey_of(it.handle).filter(|_| it.kind == Kind::Rung);
            rungs.extend(journey.map(|now| {
                let before = Journey { age: now.age.saturating_sub(1), ..now };
                (it, it.rect.swept(before.corner() - now.corner()))
            }));
        });
        rungs
    }

    fn note_walkers(&mut self) {
        let rungs = self.moving_rungs();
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
            let is_past = |it: &Thing| may_have_passed(self.run, [start.rect, walker.rect], it);
            let sinks = self.run.situation().find(hull, is_past).is_some()
                || rungs.iter().any(|(rung, covered)| covered.touches(hull) && is_past(rung));
            let turns = heads_back || is_tossed || sinks || hull != start.rect.swept(moved);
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

fn wind_at(run: &Run, body: Rect) -> Vec2 {
    let zone = run.situation().zone_at(body);
    zone.map_or(Vec2::ZERO, |it| run.world.at(it).terrain_or_default().wind)
}

/// Whether it went out of its way, was pushed back, or was let or pressed past a rung.
fn is_diverted(run: &Run, island: &Island, member: &IslandMember) -> bool {
    let (start, end) = (member.start, member.thing.rect);
    let moved = end.corner() - start.corner();
    let is_pushed_back = moved.x.signum() * member.wanted.x.signum() < 0;
    let mut near = island.obstacles[member.obstacles.clone()].iter();
    let sinks = near.any(|it| may_have_passed(run, [start, end], &it.thing));
    member.hull != start.union(end) || is_pushed_back || sinks
}

/// Whether `near` is a rung that may have been under a body's feet, and is now over its head.
fn may_have_passed(run: &Run, [start, end]: [Rect; 2], near: &Thing) -> bool {
    near.kind == Kind::Rung
        && near.rect.top() > end.top()
        && (near.rect.top() <= start.y || moves(run, Some(near.handle)))
}

/// Whether one thing that moves it took over from another: a belt, a ladder, a lift, a wind or its
/// own drive.
fn is_handed_over(run: &Run, island: &Island, member: &IslandMember) -> bool {
    let (start, end) = (member.start, member.thing.rect);
    let takes_or_leaves = |it: &Obstacle| {
        let is_lifting = it.impact.is_some_and(|impact| impact.normal.is_ground());
        let tosses = is_lifting && member.ground.is_none();
        (it.thing.surface.is_belt && it.thing.bears(start) != it.thing.bears(end))
            || (tosses && moves(run, Some(it.thing.handle)))
    };
    let is_driven =
        run.world.nature(member.body).drive.is_some() || !wind_at(run, start).x.is_zero();
    island.obstacles[member.obstacles.clone()].iter().any(takes_or_leaves)
        || holds_loosely(run, &member.intent, member.ground)
        || (is_driven && member.velocity.x != member.intent.velocity.x)
}

/// Whether its ladder moves, or it climbs off that ladder.
fn holds_loosely(run: &Run, intent: &Intent, ground: Option<ThingHandle>) -> bool {
    intent.ladder.is_some_and(|it| !it.stays_on || ground.is_some() || moves(run, Some(it.handle)))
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
