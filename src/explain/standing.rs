//! How an object stands with the game's logic at one tick, and why.

use super::Influence;
use super::posture::{is_waiting, last_checkpoint, ticks_left};
use crate::geometry::Fixed;
use crate::level::condition::{Condition, Demand, Term};
use crate::level::{Kind, Object};
use crate::limits::counted;
use crate::sim::Run;
use crate::sim::state::ThingHandle;

/// All that there is to say of it, as whole sentences.
pub fn standing(run: &Run, thing: ThingHandle) -> Vec<String> {
    let conditions = Influence::BOTH.map(|influence| about_condition(run, thing, influence));
    let others =
        [about_timer, about_sight, about_switch, about_checkpoint].map(|it| it(run, thing));
    conditions.into_iter().chain(others).flatten().collect()
}

/// "`gate` is shut: `coin` is 2 of 3."
pub(super) fn about_condition(
    run: &Run,
    thing: ThingHandle,
    influence: Influence,
) -> Option<String> {
    let (world, object) = (run.world(), run.world().at(thing.key));
    let control = world.switchboard().control(thing.key);
    let relay = if influence == Influence::Presence { control.presence } else { control.motion }?;
    let condition = &world.switchboard().relays[relay].condition;
    let holds = condition.holds(|name| run.signal(name));
    let has_acted = run.state().logic.as_ref()?.relays[relay].holds == holds;
    Some(format!(
        "`{}` {}{}: {}.",
        world.id_of(thing),
        state_of(object, influence, condition, holds),
        if has_acted { "" } else { " from the next tick" },
        deciding_terms(run, condition, holds)
    ))
}

fn state_of(
    object: &Object,
    influence: Influence,
    condition: &Condition,
    holds: bool,
) -> &'static str {
    let is_solid = object.kind == Kind::Solid;
    let is_door = is_solid && condition.terms().any(|term| term.demand == Demand::Off);
    match (influence, holds) {
        (Influence::Presence, true) if is_door => "is shut",
        (Influence::Presence, false) if is_door => "is open",
        (Influence::Presence, true) if object.kind == Kind::Goal => "is open",
        (Influence::Presence, false) if object.kind == Kind::Goal => "is shut",
        (Influence::Presence, true) => "is there",
        (Influence::Presence, false) => "is not there",
        (Influence::Motion, true) => "moves",
        (Influence::Motion, false) if is_solid && object.rect.h > object.rect.w => "is shut",
        (Influence::Motion, false) => "stands still",
    }
}

/// The terms that make a condition hold, or those that keep it from holding.
fn deciding_terms(run: &Run, condition: &Condition, holds: bool) -> String {
    let is_met = |term: &Term| term.demand.is_met_by(run.signal(&term.signal));
    let alternatives = condition.alternatives.iter().filter(|it| it.iter().all(is_met) == holds);
    let mut clauses = Vec::new();
    for term in alternatives.flatten().filter(|term| is_met(term) == holds) {
        let clause = match (&term.signal, term.demand, run.signal(&term.signal)) {
            (name, Demand::AtLeast(least), value) => format!("`{name}` is {value} of {least}"),
            (name, _, 0) => format!("`{name}` is off"),
            (name, ..) => format!("`{name}` is on"),
        };
        if !clauses.contains(&clause) {
            clauses.push(clause);
        }
    }
    clauses.join(" and ")
}

pub(super) fn about_timer(run: &Run, thing: ThingHandle) -> Option<String> {
    let timer = run.state().logic.as_ref()?.timers.iter().find(|timer| timer.thing == thing)?;
    let id = run.world().id_of(thing);
    Some(match (timer.is_gone, ticks_left(run, timer) as usize) {
        (false, left) => format!("`{id}` crumbles in {}.", counted(left, "tick")),
        (true, 0) => format!("`{id}` comes back as soon as its place is clear."),
        (true, left) => format!("`{id}` comes back in {}.", counted(left, "tick")),
    })
}

pub(super) fn about_sight(run: &Run, enemy: ThingHandle) -> Option<String> {
    let sight = run.world().at(enemy.key).logic_or_default().sight?;
    let place = run.situation().thing(enemy).filter(|it| it.kind == Kind::Enemy)?.rect;
    let player = run.player().filter(|_| is_waiting(run, enemy))?;
    let gap = (place.x - player.rect.right()).max(player.rect.x - place.right());
    let (id, gap) = (run.world().id_of(enemy), Fixed::whole((gap * 100).round()) / 100);
    Some(format!("`{id}` waits until `{}` is within {sight}; it is {gap} away.", player.id))
}

fn about_switch(run: &Run, switch: ThingHandle) -> Option<String> {
    let (object, logic) = (run.world().at(switch.key), run.state().logic.as_ref()?);
    let name = &object.logic_or_default().signal;
    if name.is_empty() {
        return None;
    }
    let (id, value, now) = (&object.id, run.signal(name), run.state().run_time());
    let held = logic.plates.iter().find(|(plate, until)| *plate == switch && *until > now);
    Some(match (logic.active.binary_search(&switch), held) {
        _ if object.kind == Kind::Spawner => format!("`{name}` is {value}."),
        (Ok(_), Some((_, until))) => {
            let left = counted((until - now) as usize, "tick");
            format!("`{id}` is active for at least {left} more, and `{name}` is {value}.")
        }
        (Ok(_), None) => format!("`{id}` is active, and `{name}` is {value}."),
        (Err(_), _) => format!("`{id}` is not active, and `{name}` is {value}."),
    })
}

fn about_checkpoint(run: &Run, checkpoint: ThingHandle) -> Option<String> {
    let is_last = last_checkpoint(run.state().logic.as_ref()?)? == checkpoint;
    is_last.then(|| format!("A respawn goes back to `{}`.", run.world().id_of(checkpoint)))
}
