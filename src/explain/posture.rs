//! What a run has done to something, beyond moving it: all that changes how it looks.

use crate::geometry::Rect;
use crate::level::Kind;
use crate::sim::logic_state::{LogicState, Timer};
use crate::sim::state::ThingHandle;
use crate::sim::{Key, Run};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Posture {
    #[default]
    Plain,
    /// A switch that is active, or the checkpoint that a respawn would go to.
    Active,
    /// With the share of its time that is left, from 1 down to 0.
    Crumbling(f32),
    /// An enemy that has not seen the player yet.
    Waiting,
}

pub fn posture(run: &Run, id: &str) -> Posture {
    let of = |logic| Some(posture_of(run, logic, run.world().handle_of(id)?));
    run.state().logic.as_deref().and_then(of).unwrap_or_default()
}

fn posture_of(run: &Run, logic: &LogicState, thing: ThingHandle) -> Posture {
    let object = run.world().at(thing.key);
    match object.acting_kind() {
        Kind::Marker | Kind::Checkpoint if run.is_active(thing) => Posture::Active,
        Kind::Enemy if is_waiting(run, thing) => Posture::Waiting,
        _ => object.logic_or_default().crumbles.map_or(Posture::Plain, |delay| {
            let whole = run.world().settings().physics.ticks_in(delay).max(1);
            let timer = logic.timers.iter().find(|it| it.thing == thing && !it.is_gone);
            timer.map_or(Posture::Plain, |it| {
                Posture::Crumbling(ticks_left(run, it) as f32 / whole as f32)
            })
        }),
    }
}

/// The placed objects that are drawn in `area`, and whose posture may not be plain. Sorted.
pub fn postures_near(run: &Run, area: Rect) -> Vec<(Key, Posture)> {
    let Some(logic) = run.state().logic.as_deref() else { return Vec::new() };
    let timed = logic.timers.iter().map(|timer| timer.thing);
    let things = logic.active.iter().copied().chain(timed).chain(last_checkpoint(logic));
    let seen = things.filter(|it| it.serial == 0 && run.world().at(it.key).rect.touches(area));
    let mut postures: Vec<_> = seen.map(|it| (it.key, posture_of(run, logic, it))).collect();
    postures.sort_by_key(|(key, _)| *key);
    postures
}

pub(super) fn last_checkpoint(logic: &LogicState) -> Option<ThingHandle> {
    logic.saved.as_ref().map(|saved| saved.checkpoint)
}

pub(super) fn ticks_left(run: &Run, timer: &Timer) -> u64 {
    timer.due.saturating_sub(run.state().run_time())
}

pub(super) fn is_waiting(run: &Run, enemy: ThingHandle) -> bool {
    let has_set_off =
        |logic: &LogicState| logic.walker_index(enemy).is_some() || logic.sighting(enemy).is_some();
    run.world().at(enemy.key).logic_or_default().sight.is_some()
        && !run.state().logic.as_deref().is_some_and(has_set_off)
}
