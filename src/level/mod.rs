//! The level model, its validation, and reading and writing it as RON.
//!
//! From the bottom up: [`schema`] says how a field is declared, the model's types declare theirs,
//! [`validate`] checks them, [`wire`] gives them the shape of a file, and [`text`] reads and edits
//! that file.

pub(crate) mod art;
pub(crate) mod condition;
mod contents;
mod error;
pub(crate) mod field;
mod kind;
#[cfg(feature = "game-window")]
mod looks;
mod object;
#[cfg(feature = "editor")]
mod overrides;
mod physics;
mod presentation;
mod props;
mod replay;
pub(crate) mod schema;
#[cfg(feature = "editor")]
mod setting;
mod settings;
pub(crate) mod text;
pub(crate) mod validate;
mod version;
pub(crate) mod wire;

use std::path::Path as FilePath;

pub use art::{Color, Flip};
pub use contents::Level;
pub use error::LevelError;
pub use kind::Kind;
pub use object::{Acts, Appearance, Logic, Object, Path, Rises, Spawn, Terrain};
pub use physics::{Movement, Physics, Sides, TiltMode};
pub use presentation::{Camera, CameraMode, Click, Game, Scenery};
pub use props::{Prop, Props};
pub use replay::{Replay, Status};
#[cfg(feature = "editor")]
pub use setting::SettingField;
#[cfg(feature = "editor")]
pub(crate) use settings::ReferenceImage;
pub use settings::Settings;
pub(crate) use settings::{EditorData, Tuning};

impl Level {
    /// Reads and validates a level file, and the tuning and the art file that it names.
    ///
    /// # Errors
    /// If the level or its tuning cannot be read or is not valid. The error names the place and the
    /// cause. Without its art file a level is only undressed.
    pub fn load(path: impl AsRef<FilePath>) -> Result<Self, LevelError> {
        text::Source::load(path.as_ref())?.read()
    }

    /// Reads and validates the contents of a level file, as text or as bytes.
    ///
    /// # Errors
    /// If it is not a valid level, or if it names a tuning file, which only [`Level::load`] can
    /// find. `cholla convert --strip` writes levels that need none.
    pub fn from_ron(contents: impl AsRef<[u8]>) -> Result<Self, LevelError> {
        text::Source::decode(contents.as_ref().to_vec(), None)?.read()
    }

    /// The level as RON, in the standard layout.
    pub fn to_ron(&self) -> String {
        text::write(self)
    }
}
