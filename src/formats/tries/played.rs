//! Which level a try was of, and whether that has changed since.

use serde::{Deserialize, Serialize};

use crate::host::fingerprint;
use crate::level::field::Field;
use crate::level::wire::object_line;
use crate::level::{Level, Object, Props};
use crate::sim::World;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub struct PlayedLevel {
    /// Without its folder. Empty for a level that had no file.
    pub file: String,
    pub name: String,
    /// Of all that a run depends on, so that it outlasts a change of art, of words or of order.
    pub fingerprint: String,
}

impl PlayedLevel {
    pub fn of(world: &World, file: String) -> Self {
        let line = |object| fingerprint(object_line(&as_run(object)).as_bytes()).to_le_bytes();
        let mut parts: Vec<_> = world.objects().map(line).collect();
        parts.sort_unstable();
        parts.push(fingerprint(rules_of(world).to_ron().as_bytes()).to_le_bytes());
        let fingerprint = format!("{:016x}", fingerprint(parts.as_flattened()));
        Self { file, name: world.settings().name.clone(), fingerprint }
    }

    /// What a message calls it.
    pub fn title(&self) -> &str {
        [&self.file, &self.name].into_iter().find(|it| !it.is_empty()).map_or("untitled", |it| it)
    }
}

/// A level with only the settings that a run reads. Each try has a seed of its own.
fn rules_of(world: &World) -> Level {
    let all = world.settings();
    let mut level = Level::new(all.bounds);
    let kept = &mut level.settings;
    (kept.physics, kept.movement, kept.camera) = (all.physics, all.movement, all.camera);
    kept.game.tilts = all.game.tilts;
    level
}

fn as_run(object: &Object) -> Object {
    let (layer, group, props) = (String::new(), String::new(), Props::new());
    let mut plain = Object { layer, group, props, appearance: None, ..object.clone() };
    plain.unset(&[Field::Next]);
    plain
}
