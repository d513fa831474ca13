//! Names the door that keeps the player from a goal, and the switch that it waits for. Nothing here
//! decides the verdict.

use super::cast::{Cast, Presence};
use crate::level::{Acts, Kind};
use crate::sim::rules::gives_way;
use crate::sim::state::ThingHandle;
use crate::sim::{Key, Run};
use crate::solve::hashed::Set;
use crate::solve::scale::Scale;
use crate::solve::verdict::{Proof, Waiting};

/// `cast` has only the `thrown` switches act, and no goal is reached in it, for the reason `miss` if
/// that could be told. In `loosest` all act, and one is. `None` if the miss tells it better.
pub fn blame(
    run: &Run,
    [cast, loosest]: [&Cast; 2],
    thrown: &Set<Key>,
    miss: Option<&Proof>,
) -> Option<Proof> {
    let (world, scale) = (run.world(), Scale::of(run.world()));
    let named: Vec<_> =
        miss.iter().flat_map(|it| it.objects()).filter_map(|id| world.key_of(id)).collect();
    let waits = |key: Key| {
        let (control, [now, at_best]) =
            (world.switchboard().control(key), [cast, loosest].map(|it| it.casting(key)));
        let is_of_use = world.at(key).kind.is_footing() || cast.seeks(world, key);
        match now.presence {
            _ if now.is_halted && !at_best.is_halted => Some((control.motion?, Waiting::ToMove)),
            presence if presence == at_best.presence => None,
            Presence::Never => Some((control.presence?, Waiting::ToAppear))
                .filter(|_| is_of_use || world.at(key).kind == Kind::Zone),
            _ if world.at(key).kind.is_impassable() => Some((control.presence?, Waiting::ToOpen)),
            _ => Some((control.presence?, Waiting::ToGo)).filter(|_| !is_of_use),
        }
    };
    if named.iter().all(|key| waits(*key).is_none())
        && named.last().is_some_and(|key| gives_way(world.at(*key)) && !thrown.contains(key))
    {
        return None;
    }
    let distance = |a: Key, b: Key| scale.distance(world.at(a).rect, world.at(b).rect).to_bits();
    let waiting = world.entries().filter_map(|(key, _)| Some((key, waits(key)?)));
    let (object, (relay, waiting)) = waiting.min_by_key(|&(key, _)| {
        let from_miss = named.iter().map(|it| distance(key, *it)).min();
        (!named.contains(&key), !cast.seeks(world, key), from_miss, &world.at(key).id)
    })?;

    let condition = &world.switchboard().relays[relay].condition;
    let was_there = waiting == Waiting::ToAppear && condition.holds(|_| 0);
    let active = run.state().logic.as_ref().map_or(&[][..], |it| &it.active);
    let switches = world.entries().filter(|(key, it)| {
        let logic = it.logic_or_default();
        let is_spent = logic.acts == Acts::Pickup && active.contains(&ThingHandle::placed(*key));
        !thrown.contains(key)
            && !is_spent
            && condition.terms().any(|term| term.signal == logic.signal)
    });
    let switch = switches.map(|(key, _)| key);
    let switch =
        switch.min_by_key(|&key| (!cast.avoids(key), distance(key, object), &world.at(key).id));
    Some(Proof::Locked {
        object: world.at(object).id.clone(),
        waiting: if was_there { Waiting::ToReturn } else { waiting },
        condition: condition.to_string(),
        switch: switch.map(|key| world.at(key).id.clone()),
        is_avoided: switch.is_some_and(|key| cast.avoids(key)),
    })
}
