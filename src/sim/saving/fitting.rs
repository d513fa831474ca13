//! Making sure that a state which was read can run in a world, and working out what it left out.

use std::sync::Arc;

use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Kind;
use crate::limits;
use crate::sim::logic_state::LogicState;
use crate::sim::rules::walks;
use crate::sim::situation::Situation;
use crate::sim::state::{Cause, State, ThingHandle};
use crate::sim::world::World;

/// No count of ticks or points gets this far, and sums of a few of them do not overflow.
const GREATEST_COUNT: u64 = 1 << 40;

type Soundness = Result<(), &'static str>;

fn require(holds: bool, flaw: &'static str) -> Soundness {
    if holds { Ok(()) } else { Err(flaw) }
}

fn ascends<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    items.into_iter().is_sorted_by(|a, b| a < b)
}

pub fn fitted(world: &World, mut state: State) -> Result<State, &'static str> {
    follow_changes(world, &mut state);
    members(world, &state)?;
    handles(world, &state)?;
    measures(&state)?;
    times(&state)?;
    state.awake = (0..state.bodies.len()).collect();
    state.player = state.bodies.iter().position(|body| world.at(body.key).kind == Kind::Player);
    let (tick, board) = (state.tick, world.switchboard());
    let Some(logic) = &mut state.logic else { return Ok(state) };
    logic.values = vec![0; board.signals.len()];
    for switch in &logic.active {
        let signal = board.signal(&world.at(switch.key).logic_or_default().signal);
        logic.values[signal.ok_or("something that is no switch is active")?] += 1;
    }
    for walker in &mut logic.walkers {
        walker.relay = board.control(walker.handle.key).motion;
    }
    if let Some(mut saved) = logic.saved.take().map(Arc::unwrap_or_clone) {
        let is_first = saved.state.logic.as_ref().is_none_or(|it| it.saved.is_none());
        require(is_first && saved.state.tick <= tick, "its checkpoint lies in the future")?;
        saved.state = fitted(world, saved.state)?;
        saved.fingerprint = saved.state.fingerprint(world);
        logic.saved = Some(Arc::new(saved));
    }
    clocks(world, &state).map(|()| state)
}

/// The level may have gained a field such as `next`, or have lost its dash.
fn follow_changes(world: &World, state: &mut State) {
    if state.logic.is_none() && !world.catalog().logical.is_empty() {
        state.logic = Some(LogicState::new(world.switchboard()).into());
    }
    if world.settings().movement.dash_speed.is_zero() {
        state.pilot.feats.dash = None;
    }
}

/// It has the world's bodies, spawners and conditions.
fn members(world: &World, state: &State) -> Soundness {
    let catalog = world.catalog();
    let bodies = state.bodies.iter().map(|body| (body.key, body.rect.size()));
    let fits = bodies.eq(catalog.bodies.values().map(|&key| (key, world.at(key).rect.size())))
        && state.spawners.iter().map(|it| &it.key).eq(catalog.spawners.values())
        && state.spawners.iter().all(|it| ascends(it.alive.iter().map(|it| it.serial)))
        && state.spawners.iter().flat_map(|it| &it.alive).all(|it| it.serial > 0)
        && state
            .logic
            .as_ref()
            .is_none_or(|logic| logic.relays.len() == world.switchboard().relays.len());
    let mut seats =
        state.inside.iter().map(|(body, _)| *body).chain(state.ending.map(|it| it.body));
    require(fits && seats.all(|body| body < state.bodies.len()), "its objects are not the level's")
}

/// All that it names is in the world, and its lists can be searched.
fn handles(world: &World, state: &State) -> Soundness {
    let (pilot, plain) = (&state.pilot, LogicState::default());
    let logic = state.logic.as_deref().unwrap_or(&plain);
    let exists = |it: ThingHandle| {
        world.get(it.key).is_some_and(|object| it.serial == 0 || object.kind == Kind::Spawner)
    };
    let walkers = logic.walkers.iter().map(|it| it.handle);
    let sorted = [
        state.off.clone(),
        logic.active.clone(),
        logic.dismissed.clone(),
        logic.plates.iter().map(|(plate, _)| *plate).collect(),
        logic.sighted.iter().map(|(enemy, _)| *enemy).collect(),
        walkers.clone().collect(),
    ];
    let mut objects = (sorted.iter().flatten().copied())
        .chain(state.bodies.iter().filter_map(|body| body.ground))
        .chain(logic.walkers.iter().filter_map(|walker| walker.ground))
        .chain(state.inside.iter().map(|(_, marker)| *marker))
        .chain(logic.timers.iter().map(|timer| timer.thing))
        .chain(logic.saved.as_ref().map(|saved| saved.checkpoint))
        .chain(pilot.foothold.map(|(ground, _)| ground))
        .chain(pilot.dropping.iter().copied());
    let jaw = state.ending.and_then(|it| match it.cause {
        Cause::Squeezed { against } => Some(against),
        _ => None,
    });
    let walls = [jaw, state.ending.and_then(|it| it.object), pilot.feats.wall.map(|it| it.wall)];
    let is_named_well = objects.all(exists)
        && walls.into_iter().flatten().all(|it| it == ThingHandle::BOUNDS || exists(it))
        && walkers.into_iter().all(|it| walks(world.at(it.key)));
    require(is_named_well, "it names an object that the level does not have")?;
    require(sorted.iter().all(ascends) && ascends(&state.inside), "a list is out of order")
}

/// Its places and speeds are within the limits.
fn measures(state: &State) -> Soundness {
    let within = |most: Fixed| move |it: Vec2| it.x.abs() <= most && it.y.abs() <= most;
    // A corner saturates at the limit, and what is derived from it lies a little further out.
    let is_place = within(limits::POSITION * 2);
    let is_rect = |it: Rect| {
        is_place(it.corner())
            && within(limits::COORDINATE)(it.size())
            && it.w.min(it.h) > Fixed::ZERO
    };
    let (bodies, feats) = (state.bodies.iter(), state.pilot.feats);
    let walkers = state.logic.iter().flat_map(|logic| &logic.walkers);
    let spawned = state.spawners.iter().flat_map(|spawner| &spawner.alive);
    let mut rects = (bodies.clone().map(|it| it.rect))
        .chain(walkers.clone().map(|it| it.rect))
        .chain(spawned.clone().map(|it| it.rect));
    let mut places = (spawned.map(|it| it.home))
        .chain(state.spawners.iter().map(|it| Vec2::new(0, it.next_row)))
        .chain([state.view, Vec2::new(0, state.tally.climbed)]);
    let mut speeds = (bodies.flat_map(|it| [it.velocity, Vec2::new(it.drift, 0)]))
        .chain(walkers.map(|it| it.velocity))
        .chain(feats.dash.map(|it| it.velocity))
        .chain([state.tilt, feats.carried, Vec2::new(feats.momentum, 0)]);
    // The speeds of a lift, a belt, a crate and its rider can add up.
    let fits = rects.all(is_rect) && places.all(is_place) && speeds.all(within(limits::SPEED * 8));
    require(fits, "a place or a speed is beyond the limits")
}

/// What it remembers lies in its past.
fn times(state: &State) -> Soundness {
    let (pilot, feats) = (&state.pilot, state.pilot.feats);
    let mut past = (state.spawners.iter().flat_map(|spawner| &spawner.alive).map(|it| it.born))
        .chain(state.ending.map(|it| it.tick))
        .chain(pilot.foothold.map(|(_, tick)| tick))
        .chain(feats.wall.map(|it| it.tick))
        .chain(state.logic.iter().flat_map(|logic| &logic.relays).map(|it| it.clock))
        .chain(state.logic.as_ref().map(|logic| logic.undone))
        .chain([state.tally.ticks_lived, pilot.air_jumps_used.into(), feats.dashes_used.into()]);
    let is_past = past.all(|tick| tick <= state.tick)
        && state.spawners.iter().flat_map(|it| &it.alive).all(|it| it.set_off <= it.born);
    let is_small = state.tick.max(state.tally.points.unsigned_abs() >> 20) <= GREATEST_COUNT;
    require(is_past && is_small, "a time or a count is beyond the limits")
}

/// Nothing has set off later than its own clock says.
fn clocks(world: &World, state: &State) -> Soundness {
    let body_index = &Default::default();
    let situation = Situation { world, state, body_index };
    let spawned = state.spawners.iter().flat_map(|spawner| {
        let handle = |serial| ThingHandle { key: spawner.key, serial };
        spawner.alive.iter().map(move |it| (handle(it.serial), it.set_off))
    });
    let sighted = state.logic.iter().flat_map(|logic| logic.sighted.iter().copied());
    let fits = spawned.chain(sighted).all(|(it, set_off)| set_off <= situation.clock(it).0);
    require(fits, "something has set off in the future")
}
