//! What is said when a flag names something that the level lacks.

use crate::check::did_you_mean;
use crate::level::Replay;
use crate::sim::{RunError, World};

pub fn replay_named<'a>(replays: &'a [Replay], name: &str) -> Result<&'a Replay, String> {
    replays.iter().find(|replay| replay.name == name).ok_or_else(|| {
        let stored = replays.iter().map(|replay| replay.name.clone()).collect();
        RunError::NoReplay { name: name.into(), stored }.to_string()
    })
}

pub fn no_such_object(world: &World, id: &str) -> String {
    let hint = did_you_mean(id, world.objects().map(|object| object.id.as_str()));
    format!("the level has no object `{id}`{hint}")
}
