//! The lowest version of the file that holds a level, which is the one that is written. A game that
//! was built on an earlier release then reads all that it can run.

use super::field::Field;
use super::schema::FieldSlot;
use super::{Camera, Game, Level, Movement, Object, Physics, Replay, Settings};

/// The newest version of the level file.
pub const NEWEST_VERSION: u32 = 2;

/// The version that brought `beatable`, which is in no group of settings.
const BEATABLE_SINCE: u32 = 2;
const ART_SINCE: u32 = 2;

pub fn version_for<'a>(
    settings: &Settings,
    objects: impl IntoIterator<Item = &'a Object>,
    replays: &[Replay],
) -> u32 {
    let (physics, movement) = settings.inherited();
    let of_settings = [
        of_group(Physics::SLOTS, &physics),
        of_group(Movement::SLOTS, &movement),
        of_group(Physics::SLOTS, &settings.physics),
        of_group(Movement::SLOTS, &settings.movement),
        of_group(Camera::SLOTS, &settings.camera),
        of_group(Game::SLOTS, &settings.game),
        if settings.beatable { BEATABLE_SINCE } else { 1 },
        if settings.art.is_empty() { 1 } else { ART_SINCE },
    ];

    (of_settings.into_iter())
        .chain(replays.iter().map(|replay| replay.inputs.since()))
        .chain(objects.into_iter().map(of_object))
        .fold(1, u32::max)
}

fn of_group<G: Default>(slots: &[FieldSlot<G>], values: &G) -> u32 {
    let default = G::default();
    let set = slots.iter().filter(|slot| !(slot.is_same)(values, &default));
    set.map(|slot| slot.about.since).fold(1, u32::max)
}

fn of_object(object: &Object) -> u32 {
    let fields = Field::all_set_on(object).map(|field| field.about().since);
    fields.fold(object.acting_kind().since(), u32::max)
}

/// Each name that no field of version 1 has, with the version that brought it.
#[cfg(feature = "formats")]
pub fn newer_fields() -> impl Iterator<Item = (&'static str, u32)> {
    let all = (Field::ALL.iter().map(|field| field.about()))
        .chain(Physics::SLOTS.iter().map(|slot| &slot.about))
        .chain(Movement::SLOTS.iter().map(|slot| &slot.about))
        .chain(Camera::SLOTS.iter().map(|slot| &slot.about))
        .chain(Game::SLOTS.iter().map(|slot| &slot.about));
    let old = all.clone().filter(|about| about.since == 1);
    all.filter(move |about| old.clone().all(|it| it.name != about.name))
        .map(|about| (about.name, about.since))
        .chain([("beatable", BEATABLE_SINCE)])
        .chain(["art", "sheets", "skins", "sprites", "layers"].map(|name| (name, ART_SINCE)))
}

impl Level {
    pub(crate) fn version(&self) -> u32 {
        version_for(&self.settings, &self.objects, &self.replays)
    }
}
