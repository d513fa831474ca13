//! Reading a level with its tuning and art files.

use std::fmt;
use std::hash::{DefaultHasher, Hasher};

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetPath, LoadContext};
use bevy_reflect::TypePath;
use cholla::LevelError;

use crate::Level;
use crate::level::beside;

/// Why a level cannot be used, and where. It prints as `FILE:LINE:COLUMN: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadError {
    /// The level, or its tuning file if the fault is there.
    pub file: AssetPath<'static>,
    /// Both counted from 1, if the fault has a place in that file.
    pub line_and_column: Option<(usize, usize)>,
    /// What is wrong. For a broken art file, it has that file's name, line and column.
    pub cause: String,
}

impl LoadError {
    pub(crate) fn placeless(file: &AssetPath<'static>, cause: impl fmt::Display) -> Self {
        Self { file: file.clone(), line_and_column: None, cause: cause.to_string() }
    }

    /// The library knows only that a linked file was left out. This puts the reason in its place.
    pub(crate) fn explained(mut self, unread: Option<&str>) -> Self {
        if let Some((start, why)) = self.cause.strip_suffix("it was not supplied").zip(unread) {
            self.cause = format!("{start}{why}");
        }
        self
    }

    fn new(level: &AssetPath<'static>, error: &LevelError) -> Self {
        let linked = error.file().map(|name| beside(level, &name.to_string_lossy()));
        Self {
            file: linked.unwrap_or_else(|| level.clone()),
            line_and_column: error.line_and_column(),
            cause: error.cause().to_owned(),
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line_and_column {
            Some((line, column)) => write!(f, "{}:{line}:{column}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for LoadError {}

/// The files that one load read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub path: AssetPath<'static>,
    pub digest: u64,
    /// Each linked file, with its digest if it could be read.
    pub links: Vec<(AssetPath<'static>, Option<u64>)>,
    /// Why the first of them that could not be read was not.
    pub unread: Option<String>,
}

/// A load that failed, with the files that could mend it.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct Refusal {
    pub error: LoadError,
    pub links: Vec<(AssetPath<'static>, Option<u64>)>,
}

pub fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

/// Bevy picks it for a `Handle<Level>`, whatever the file is called.
#[derive(TypePath)]
pub struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = ();
    type Error = Refusal;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Level, Refusal> {
        let (path, mut contents) = (context.path().clone(), Vec::new());
        let (mut files, mut links, mut unread) = (Vec::new(), Vec::new(), None);
        if let Err(error) = reader.read_to_end(&mut contents).await {
            return Err(Refusal { error: LoadError::placeless(&path, error), links });
        }
        for name in cholla::Level::linked_files(&contents) {
            let link = beside(&path, &name);
            // The library reports a file that is left out, at the place that names it.
            let bytes = match context.read_asset_bytes(link.clone()).await {
                Ok(bytes) => Some(bytes),
                Err(error) => {
                    unread.get_or_insert(format!("the asset `{link}` cannot be read: {error}"));
                    None
                }
            };
            links.push((link, bytes.as_deref().map(digest)));
            files.extend(bytes.map(|bytes| (name, bytes)));
        }
        let source = Source { path, digest: digest(&contents), links, unread };
        cholla::Level::from_ron_with(&contents, files)
            .and_then(|level| Level::with_source(level, Some(source.clone())))
            .map_err(|error| Refusal {
                error: LoadError::new(&source.path, &error).explained(source.unread.as_deref()),
                links: source.links,
            })
    }

    /// For loads that have no type, as of a folder. Plain `.ron` is left to the game.
    fn extensions(&self) -> &[&str] {
        &["cholla.ron"]
    }
}
