//! Stepping runs, and reporting what happens in them.

use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use cholla::{EventKind, Id};

use crate::objects::{Mirror, Stagehand};
use crate::{ChollaTick, Clock, Controls, Objects, Run};

/// Something that happened in a tick. Those of all of a frame's ticks are written, in order.
///
/// Its entities last at least to the end of the frame, even if their objects have gone.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunEvent {
    /// The entity that has the [`Run`].
    pub run: Entity,
    /// The tick in which it happened.
    pub tick: u64,
    /// What happened.
    pub kind: EventKind,
    /// The player, the crate or the enemy that it happened to.
    pub body: Entity,
    /// The other object, where there is one: the marker, the ground, the cactus.
    pub object: Option<Entity>,
    /// The id of `body`.
    pub body_id: Id,
    /// The id of `object`. The walls at the sides of a level are `bounds`, and have no entity.
    pub object_id: Option<Id>,
}

pub fn begin_frame(
    time: Res<Time<Virtual>>,
    mut runs: Query<(Entity, &Run, &mut Clock, &mut Controls, &mut Objects)>,
    mut stagehand: Stagehand,
) {
    for (root, run, mut clock, mut controls, mut objects) in &mut runs {
        // A press in a pause menu is not for the run.
        if clock.pass(time.delta(), run.level().settings().physics.tick_rate) {
            controls.forget_presses();
        }
        if objects.has_departed() || objects.is_behind(run) {
            let mut mirror = Mirror { root, objects: &mut objects, stagehand: &mut stagehand };
            mirror.clear_departed();
            mirror.catch_up(run);
        }
    }
}

pub fn run_due_ticks(world: &mut World, clocks: &mut QueryState<(&Run, &mut Clock)>) {
    world.schedule_scope(ChollaTick, |world, schedule| {
        loop {
            let mut is_any_due = false;
            for (run, mut clock) in clocks.iter_mut(world) {
                is_any_due |= clock.next_tick(run.has_played());
            }
            if !is_any_due {
                break;
            }
            schedule.run(world);
        }
    });
}

/// Follows what the game has done to its runs since the last look.
pub fn catch_up(mut runs: Query<(Entity, &Run, &mut Objects)>, mut stagehand: Stagehand) {
    for (root, run, mut objects) in runs.iter_mut().filter(|(_, run, it)| it.is_behind(run)) {
        Mirror { root, objects: &mut objects, stagehand: &mut stagehand }.catch_up(run);
    }
}

pub fn step(
    mut runs: Query<(Entity, &mut Run, &Clock, &mut Controls, &mut Objects)>,
    mut stagehand: Stagehand,
    mut messages: MessageWriter<RunEvent>,
) {
    for (root, mut run, clock, mut controls, mut objects) in &mut runs {
        if !clock.is_ticking() || run.has_played() {
            continue;
        }
        let actions = run.take_turn(controls.next_tick());
        let (tick, events) = (run.tick(), run.events());
        let mut mirror = Mirror { root, objects: &mut objects, stagehand: &mut stagehand };
        mirror.follow(&run, actions.as_deref(), &events);
        for cholla::Event { kind, body: body_id, object: object_id, .. } in events {
            let Some(body) = mirror.entity_for(&run, &body_id) else { continue };
            let object = object_id.as_ref().and_then(|id| mirror.entity_for(&run, id));
            messages.write(RunEvent { run: root, tick, kind, body, object, body_id, object_id });
        }
    }
}
