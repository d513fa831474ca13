//! One object's entity.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use cholla::{Id, Kind, Object, Rect};

use crate::interpolation::{Glide, corners, put};
use crate::{IsPlayer, ObjectId, ObjectKind, ObjectProps, ObjectRect, ObjectTag, Off};

pub struct Entry {
    pub entity: Entity,
    pub rect: Rect,
    pub is_on: bool,
    pub is_spawned: bool,
    /// The update in which it was last found in the run.
    pub seen: u64,
    /// How it moved in that update.
    pub glide: Option<Glide>,
}

/// Changes the entities. A game may have despawned any of them, which is no error.
#[derive(SystemParam)]
pub struct Stagehand<'w, 's> {
    commands: Commands<'w, 's>,
    places: Query<'w, 's, (&'static mut ObjectRect, &'static mut Transform)>,
}

impl Stagehand<'_, '_> {
    /// `object` is the spawner of a spawned one. `now` is where it is, unless it is off.
    pub(super) fn spawn(
        &mut self,
        root: Entity,
        id: &Id,
        object: &Object,
        now: Option<Rect>,
    ) -> Entry {
        let (is_spawned, rect) = (*id != object.id, now.unwrap_or(object.rect));
        let made = || object.spawn.as_deref().cloned().unwrap_or_default().kind;
        let kind = if is_spawned { made() } else { object.kind };
        let mut entity = self.commands.spawn((
            ChildOf(root),
            Name::new(id.to_string()),
            ObjectId(id.clone()),
            ObjectKind(kind),
            ObjectRect(rect),
            ObjectTag(object.tag.clone()),
            ObjectProps(object.props.clone()),
            Transform::from_translation(corners(rect).center().extend(0.0)),
            visibility(now.is_some()),
        ));
        entity.insert_if(IsPlayer, || kind == Kind::Player).insert_if(Off, || now.is_none());
        Entry { entity: entity.id(), rect, is_on: now.is_some(), is_spawned, seen: 0, glide: None }
    }

    pub(super) fn switch(&mut self, entry: &mut Entry, is_on: bool) {
        if std::mem::replace(&mut entry.is_on, is_on) == is_on {
            return;
        }
        if let Ok(mut entity) = self.commands.get_entity(entry.entity) {
            entity.try_insert(visibility(is_on));
            if is_on {
                entity.try_remove::<Off>()
            } else {
                entity.try_insert(Off)
            };
        }
    }

    /// The transform of one that glides is written once a frame, when it is known how far it is.
    pub(super) fn place(&mut self, entry: &mut Entry, rect: Rect) {
        entry.rect = rect;
        if let Ok((mut exact, transform)) = self.places.get_mut(entry.entity) {
            exact.0 = rect;
            if entry.glide.is_none() {
                put(transform, corners(rect).center());
            }
        }
    }

    /// Ends a glide.
    pub(super) fn land(&mut self, entity: Entity) {
        if let Ok((exact, transform)) = self.places.get_mut(entity) {
            put(transform, corners(exact.0).center());
        }
    }

    pub(super) fn despawn(&mut self, entry: &Entry) {
        if let Ok(mut entity) = self.commands.get_entity(entry.entity) {
            entity.try_despawn();
        }
    }
}

#[cfg(feature = "visibility")]
fn visibility(is_on: bool) -> impl Bundle {
    use bevy_camera::visibility::Visibility;
    if is_on { Visibility::Inherited } else { Visibility::Hidden }
}

#[cfg(not(feature = "visibility"))]
fn visibility(_is_on: bool) -> impl Bundle {}
