//! Whether the player can touch an object, whatever comes after. The solver is asked about a copy
//! of the level whose only goal is in that object's place.

use crate::geometry::{Fixed, Vec2};
use crate::host::pause_every;
use crate::input::Script;
use crate::level::{Kind, Level, Object, Status};
use crate::sim::{Key, World};
use crate::solve::{self, Meter, Question, Verdict};

fn with_goal_at(world: &World, object: &Object, name: &str) -> Option<World> {
    // A goal must be overlapped, where a solid need only be met.
    let hair = Fixed::from_millionths(object.kind.is_footing().into());
    let mut goal = Object::new(Kind::Goal, name, object.rect.grown(Vec2::new(hair, hair)));
    if object.kind.can_travel() {
        (goal.path, goal.velocity) = (object.path.clone(), object.velocity);
    }
    let mut level = Level::new(world.settings().bounds);
    level.settings = world.settings().clone();
    level.objects = world.objects().filter(|it| it.acting_kind() != Kind::Goal).cloned().collect();
    level.objects.push(goal);
    World::new(level).ok()
}

async fn touches(world: &World, inputs: &Script, key: Key) -> bool {
    let mut run = world.start();
    for tick in 0..inputs.ticks() as usize {
        if run.is_touching(key) || run.status() != Status::Running {
            break;
        }
        pause_every(64, tick).await;
        run.step_script(inputs);
    }
    run.is_touching(key)
}

/// Inputs that were played in the level as it is, and touch the object.
pub async fn approach(world: &World, id: &str, meter: &mut Meter) -> Option<Script> {
    let key = world.key_of(id)?;
    let mut names = (0..).map(|number| format!("stand-in-{number}"));
    let copy =
        with_goal_at(world, world.at(key), &names.find(|name| world.object(name).is_none())?)?;
    match solve::solve(&copy, &Question::default(), meter).await {
        Verdict::Beatable(route) if touches(world, &route.inputs, key).await => Some(route.inputs),
        _ => None,
    }
}
