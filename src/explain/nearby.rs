//! What a window asks of a run. The cost follows what is in view, not the size of the level.

use crate::geometry::Rect;
use crate::level::Kind;
use crate::sim::logic_state::Walker;
use crate::sim::{Contact, Key, Placed, Run};

/// The bodies that are present and touch `area`, by id.
fn bodies_near(run: &Run, area: Rect) -> Vec<usize> {
    let mut bodies = Vec::new();
    run.situation().body_index.near(area, |body, _| bodies.push(body as usize));
    bodies.retain(|&body| {
        run.state().bodies[body].is_present() && run.state().bodies[body].rect.touches(area)
    });
    bodies.sort_unstable();
    bodies
}

/// The part of [`Run::moving`] that touches `area`.
pub fn moving_near(run: &Run, area: Rect) -> Vec<Placed<'_>> {
    let situation = run.situation();
    let mut things: Vec<_> =
        bodies_near(run, area).into_iter().map(|body| situation.body(body)).collect();
    situation.movers(area, |thing, _| things.extend(thing.rect.touches(area).then_some(thing)));
    things.extend(run.state().walkers().map(Walker::thing).filter(|it| it.rect.touches(area)));
    things.into_iter().map(|thing| run.describe(thing)).collect()
}

/// A crate's priority, as swapping has left it.
pub fn priority_of(run: &Run, key: Key) -> i32 {
    run.situation().body_under(key).map_or(0, |body| run.situation().priority(body))
}

/// The part of [`Run::contacts`] that is in `area`: the player's, and at most `most` others.
pub fn contacts_near(run: &Run, area: Rect, most: usize) -> Vec<Contact> {
    let resting = run.resting_report(bodies_near(run, area).into_iter().take(most));
    let seen = run
        .report()
        .pressings
        .iter()
        .chain(&resting.pressings)
        .filter(|it| it.a.rect.touches(area));
    let (players, others): (Vec<_>, Vec<_>) =
        seen.partition(|it| [it.a.kind, it.b.kind].contains(&Kind::Player));
    run.contacts_of(players.into_iter().take(most).chain(others.into_iter().take(most)))
}

/// The placed scenery and the spawners that are switched off, sorted. In a level with logic, so are
/// such bodies as start in `area`.
pub fn switched_off(run: &Run, area: Rect) -> Vec<Key> {
    let state = run.state();
    let mut keys: Vec<_> = state.off.iter().filter(|it| it.serial == 0).map(|it| it.key).collect();
    if state.logic.is_some() {
        let bodies = state.bodies.iter().filter(|body| body.off).map(|body| body.key);
        keys.extend(bodies.filter(|key| run.world().at(*key).rect.touches(area)));
        keys.sort_unstable();
    }
    keys
}
