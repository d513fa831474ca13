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
use std::sync::Arc;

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

use crate::reading::Supplied;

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
    /// If it is not a valid level, or if it names a tuning file, which only [`Level::load`] and
    /// [`Level::from_ron_with`] can find. `cholla convert --strip` writes levels that need none.
    pub fn from_ron(contents: impl AsRef<[u8]>) -> Result<Self, LevelError> {
        text::Source::decode(contents.as_ref().to_vec(), None)?.read()
    }

    /// The same, given the name and the contents of each of its [linked files](Level::linked_files).
    ///
    /// ```
    /// use cholla::{Fixed, Level};
    ///
    /// let text = r#"(version: 1, bounds: (0, 0, 99, 99), tuning: "moon.ron", objects: [])"#;
    /// assert_eq!(Level::linked_files(text), ["moon.ron"]);
    /// let level = Level::from_ron_with(text, [("moon.ron", "(physics: (gravity: 300))")])?;
    /// assert_eq!(level.settings.physics.gravity, Fixed::from(300));
    /// # Ok::<(), cholla::LevelError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Level::load`].
    pub fn from_ron_with(
        contents: impl AsRef<[u8]>,
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
    ) -> Result<Self, LevelError> {
        let files = files.into_iter().map(|(name, bytes)| (name.into(), bytes.into())).collect();
        let source = text::Source::decode(contents.as_ref().to_vec(), None)?;
        text::Source { files: Arc::new(Supplied(files)), ..source }.read()
    }

    /// What the contents of a level file call its tuning file and its art file, if it has them.
    /// They are relative to the level's folder, with forward slashes.
    pub fn linked_files(contents: impl AsRef<[u8]>) -> Vec<String> {
        let source = text::Source::decode(contents.as_ref().to_vec(), None);
        source.map(|source| source.linked_names()).unwrap_or_default()
    }

    /// The level as RON, in the standard layout.
    pub fn to_ron(&self) -> String {
        text::write(self)
    }
}
