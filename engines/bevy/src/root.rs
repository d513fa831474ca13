//! Giving an entity a run of its level, and keeping that in step with the asset.

use bevy_asset::{AssetId, Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use crate::{Clock, Controls, Level, Run};

/// Plays a level on this entity, which gets a [`Run`] once the level has loaded.
///
/// Another handle starts that level, as soon as it has loaded. To start in another way, insert a
/// run of the level beside this, or assign one later. Despawning the entity takes all of it away.
#[derive(Component, Clone, Debug, Default)]
#[require(Following, Clock, Controls, Transform)]
#[cfg_attr(feature = "visibility", require(bevy_camera::visibility::Visibility))]
pub struct LevelRoot(pub Handle<Level>);

/// A level's files have changed, and a run has moved to the new level.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LevelReloaded {
    /// The entity that has the [`Run`].
    pub run: Entity,
    /// What that did to it.
    pub reload: Reload,
}

/// What a reload did to a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reload {
    /// It goes on from its state, as a saved game does: only tuning, art or text has changed.
    CarriedOn,
    /// Objects have changed, so it began again. A player who was in play is put back where it was.
    Restarted,
}

/// The asset as it was last seen.
#[derive(Component, Default)]
pub struct Following(Option<(AssetId<Level>, Level)>);

pub fn follow_levels(
    mut commands: Commands,
    levels: Res<Assets<Level>>,
    mut roots: Query<(Entity, &LevelRoot, &mut Following, &mut Clock, Option<&mut Run>)>,
    mut messages: MessageWriter<LevelReloaded>,
) {
    for (entity, LevelRoot(handle), mut following, mut clock, run) in &mut roots {
        let Some(level) = levels.get(handle) else { continue };
        let seen = following.0.as_ref().filter(|(id, _)| *id == handle.id());
        if run.is_some() && seen.is_some_and(|(_, seen)| seen.is(level)) {
            continue;
        }
        let is_reload = seen.is_some();
        following.0 = Some((handle.id(), level.clone()));
        match run {
            Some(run) if run.level().is(level) => {}
            // The game has gone on to another level by itself.
            Some(run) if is_reload && run.level().path() != level.path() => {}
            // A broken art file loads as no art at all, which is a failure and no news to follow.
            Some(run) if is_reload && breaks_art(run.level(), level) => {}
            Some(mut run) if is_reload => {
                let is_same = level.source().is_some() && level.source() == run.level().source();
                let reload = if is_same { Reload::CarriedOn } else { run.move_to(level) };
                // The player is put back by an action, which takes a tick to show.
                clock.advance(u32::from(reload == Reload::Restarted && run.has_queued()));
                messages.write(LevelReloaded { run: entity, reload });
            }
            _ => drop(commands.entity(entity).try_insert(level.start())),
        }
    }
}

fn breaks_art(old: &Level, new: &Level) -> bool {
    new.art_flaw().is_some() && old.art_flaw().is_none()
}
