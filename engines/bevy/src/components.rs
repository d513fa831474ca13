//! What an object's entity has. These mirror the run: to change that, [act](crate::Run::act).

use bevy_ecs::prelude::*;
use cholla::{Id, Kind, Props, Rect};

/// Its id. A spawned object has its spawner's, with a number: `cacti#3`.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct ObjectId(pub Id);

/// Its kind. A spawned object has the kind that was spawned.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct ObjectKind(pub Kind);

/// Exactly where it is at the last tick. Its `Transform` has its centre, between ticks.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectRect(pub Rect);

/// Its tag, or its spawner's. It may be empty.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct ObjectTag(pub String);

/// The game's own data on it, or on its spawner.
#[derive(Component, Clone, Debug, PartialEq)]
#[component(immutable)]
pub struct ObjectProps(pub Props);

/// Marks the player.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct IsPlayer;

/// Marks an object that is switched off or gone, like a collected coin or an opened door.
///
/// With the `visibility` feature it is hidden too. A spawned one is despawned in the next frame.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(storage = "SparseSet")]
pub struct Off;
