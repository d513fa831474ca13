//! The shape of a level file, for serde. RON and JSON share it, but for how they tag an object.

pub(crate) mod ids;
mod line;
mod object;
mod seed;

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

#[cfg(feature = "formats")]
pub use line::compact;
pub use line::{inline, object_line, ron_options};
#[cfg(feature = "formats")]
pub use object::KindAsKey;
pub use object::KindAsName;
use object::ObjectForm;
pub use seed::Seed;
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::art::{Art, ArtLayers, Kit, SharedKit, Sheet, Skin, Sprite};
use super::physics::{MovementOverrides, PhysicsOverrides};
use super::schema::{is_default, whole};
use super::validate::{self, Invalid, PlaceStep};
use super::version::NEWEST_VERSION;
use super::{
    Camera, EditorData, Game, Kind, Level, Movement, Object, Physics, Props, Replay, Settings,
    Status, Tuning,
};
use crate::geometry::Rect;
use crate::id::Id;
use crate::limits;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub struct LevelFile<Objects> {
    #[serde(deserialize_with = "whole")]
    version: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    name: String,
    bounds: Rect,
    #[serde(default, skip_serializing_if = "is_default")]
    seed: Seed,
    #[serde(default, skip_serializing_if = "is_default")]
    beatable: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tuning: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    physics: PhysicsOverrides,
    #[serde(default, skip_serializing_if = "is_default")]
    movement: MovementOverrides,
    #[serde(default, skip_serializing_if = "is_default")]
    camera: Camera,
    #[serde(default, skip_serializing_if = "is_default")]
    game: Game,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "super::props::read")]
    props: Props,
    #[serde(default, skip_serializing_if = "is_default")]
    editor: EditorData,
    #[serde(default, skip_serializing_if = "is_default")]
    pub art: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sheets: Vec<Sheet>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    skins: Vec<Skin>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sprites: Vec<Sprite>,
    objects: Objects,
    #[serde(default, skip_serializing_if = "is_default")]
    layers: ArtLayers,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    replays: Vec<ReplayEntry>,
}

impl<Objects> LevelFile<Objects> {
    /// `objects` are the level's, in the form that the file gives them.
    pub fn of(level: &Level, objects: Objects) -> Self {
        Self::new(level.version(), &level.settings, objects, &level.replays)
    }

    pub fn new(version: u32, settings: &Settings, objects: Objects, replays: &[Replay]) -> Self {
        let (physics, movement) = settings.inherited();
        let Art { shared, own, layers } = &*settings.art;
        Self {
            version: version.into(),
            name: settings.name.clone(),
            bounds: settings.bounds,
            seed: Seed(settings.seed),
            beatable: settings.beatable,
            tuning: settings.tuning.as_ref().map(|tuning| tuning.file.clone()),
            physics: PhysicsOverrides::between(physics, settings.physics),
            movement: MovementOverrides::between(movement, settings.movement),
            camera: settings.camera,
            game: settings.game.clone(),
            props: settings.props.clone(),
            editor: settings.editor.clone(),
            art: shared.as_ref().map(|shared| shared.file.clone()),
            sheets: own.sheets.clone(),
            skins: own.skins.clone(),
            sprites: own.sprites.clone(),
            objects,
            layers: ArtLayers(layers.clone()),
            replays: replays.iter().map(ReplayEntry::from).collect(),
        }
    }

    /// Also lists the tuning values that are about to change. A text may spell out one that it
    /// inherits anyway, and that would go on overriding the new value.
    #[cfg(feature = "formats")]
    pub fn naming_changes(self, old: &Settings, new: &Settings) -> Self {
        Self {
            physics: self.physics.or(PhysicsOverrides::between(new.physics, old.physics)),
            movement: self.movement.or(MovementOverrides::between(new.movement, old.movement)),
            ..self
        }
    }
}

impl<Tagged> LevelFile<ObjectList<Tagged>> {
    /// The validated level, given the contents of the tuning and the art file that it names.
    pub fn into_level(
        self,
        tuning: Option<Tuning>,
        shared: Option<SharedKit>,
    ) -> Result<Level, Invalid> {
        check_version(self.version)?;
        let own = Kit { sheets: self.sheets, skins: self.skins, sprites: self.sprites };
        let mut settings = Settings {
            name: self.name,
            seed: self.seed.0,
            beatable: self.beatable,
            camera: self.camera,
            game: self.game,
            props: self.props,
            editor: self.editor,
            art: Arc::new(Art { shared, own, layers: self.layers.0 }),
            tuning,
            ..Settings::new(self.bounds)
        };
        let (physics, movement) = settings.inherited();
        settings.physics = self.physics.over(physics);
        settings.movement = self.movement.over(movement);
        let replays = self.replays.into_iter().enumerate().map(|(index, entry)| {
            let located = |bad: Invalid| {
                bad.inside(PlaceStep::Item(index)).inside(PlaceStep::Field("replays"))
            };
            entry.into_replay().map_err(located)
        });
        let replays = replays.collect::<Result<_, _>>()?;
        let level = Level { settings, objects: self.objects.named(), replays };
        validate::level(&level).map(|()| level)
    }
}

/// For a level.
pub fn check_version(version: i64) -> Result<(), Invalid> {
    check_version_up_to(NEWEST_VERSION, version)
}

pub fn check_version_up_to(newest: u32, version: i64) -> Result<(), Invalid> {
    let cause = match version {
        _ if (1..=newest.into()).contains(&version) => return Ok(()),
        ..1 => format!("there is no version {version}; the first is 1"),
        _ => format!(
            "this file is version {version}, and this Cholla reads up to version {newest}; \
             a newer Cholla opens it"
        ),
    };
    Err(Invalid::new("version", cause))
}

#[derive(Serialize, Deserialize, Default)]
#[serde(rename = "Replay", default, deny_unknown_fields)]
pub struct ReplayEntry {
    name: String,
    inputs: String,
    #[serde(skip_serializing_if = "is_default")]
    expect: Option<Status>,
    #[serde(skip_serializing_if = "is_default")]
    seed: Option<Seed>,
}

impl From<&Replay> for ReplayEntry {
    fn from(Replay { name, inputs, expect, seed }: &Replay) -> Self {
        Self {
            name: name.clone(),
            inputs: inputs.to_string(),
            expect: *expect,
            seed: seed.map(Seed),
        }
    }
}

impl ReplayEntry {
    pub fn into_replay(self) -> Result<Replay, Invalid> {
        match self.inputs.parse() {
            Ok(inputs) => Ok(Replay {
                name: self.name,
                inputs,
                expect: self.expect,
                seed: self.seed.map(|seed| seed.0),
            }),
            Err(error) => Err(Invalid::new("inputs", format!("replay `{}`: {error}", self.name))),
        }
    }
}

#[derive(Serialize, Deserialize, Default)]
#[serde(rename = "Tuning", default, deny_unknown_fields)]
pub struct TuningFile {
    #[serde(skip_serializing_if = "is_default")]
    physics: PhysicsOverrides,
    #[serde(skip_serializing_if = "is_default")]
    movement: MovementOverrides,
}

impl TuningFile {
    /// Those of the `values` that differ from the `other` ones.
    #[cfg(feature = "formats")]
    pub fn differing(values: &Tuning, other: &Tuning) -> Self {
        Self {
            physics: PhysicsOverrides::between(other.physics, values.physics),
            movement: MovementOverrides::between(other.movement, values.movement),
        }
    }

    pub fn into_tuning(self, file: &str) -> Result<Tuning, Invalid> {
        let physics = self.physics.over(Physics::default());
        let movement = self.movement.over(Movement::default());
        validate::tuning(&physics, &movement)?;
        Ok(Tuning { file: file.to_owned(), physics, movement, flaw: None })
    }
}

/// A list of objects that stops reading at the limit. `Tagged` is the form of each.
pub struct ObjectList<Tagged>(Vec<Object>, PhantomData<Tagged>);

impl<Tagged> ObjectList<Tagged> {
    /// The objects, with an id for each that had none.
    pub fn named(mut self) -> Vec<Object> {
        ids::fill_in(&mut self.0);
        self.0
    }
}

impl<'de, Tagged: ObjectForm> Deserialize<'de> for ObjectList<Tagged> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Vec::new(), PhantomData))
    }
}

/// Reads one more object onto the end of the list.
impl<'de, Tagged: ObjectForm> DeserializeSeed<'de> for &mut ObjectList<Tagged> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let blank = Object::new(Kind::Solid, Id::default(), Rect::default());
        Tagged::read_into(self.0.push_mut(blank), deserializer)
    }
}

impl<'de, Tagged: ObjectForm> Visitor<'de> for ObjectList<Tagged> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of objects")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element_seed(&mut self)?.is_some() {
            if self.0.len() > limits::OBJECTS {
                return Err(Error::custom(validate::too_many_objects()));
            }
        }
        Ok(self)
    }
}
