//! The state of reading one map, and the tilesets and templates that it names.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashMap;

use super::data::TileBudget;
use super::values::stem;
use crate::formats::import::{ImportError, ImportMeter, load_linked};
use crate::formats::tiled::model::{Template, Tileset};
use crate::level::LevelError;
use crate::level::text::Source;

pub type Read<T> = Result<T, ImportError>;

/// Reads the files that a map names, in one syntax. It need not be the map's own.
pub struct LinkedReaders {
    pub tileset: fn(&Source, &mut Shared<'_>) -> Read<Tileset>,
    pub template: fn(&Source, &mut Shared<'_>) -> Read<Template>,
}

/// What the readers of one map's files have in common.
pub struct Shared<'a> {
    pub meter: ImportMeter<'a>,
    pub budget: TileBudget,
    tilesets: HashMap<PathBuf, Arc<Tileset>>,
    templates: HashMap<(PathBuf, bool), Arc<Template>>,
    /// A collision shape needs no tileset, and its template could name the one that is being read.
    pub is_in_tileset: bool,
    readers_for: fn(&Source) -> LinkedReaders,
}

/// Makes the error for a cause, at the place that names another file.
type Blame<'a> = &'a dyn Fn(String) -> LevelError;

impl<'a> Shared<'a> {
    pub fn new(meter: ImportMeter<'a>, readers_for: fn(&Source) -> LinkedReaders) -> Self {
        let (budget, tilesets, templates) = Default::default();
        Self { meter, budget, tilesets, templates, is_in_tileset: false, readers_for }
    }

    /// The tilesets and templates that have been read.
    pub fn into_files(self) -> Vec<PathBuf> {
        let templates = self.templates.into_keys().map(|(path, _)| path);
        self.tilesets.into_keys().chain(templates).collect()
    }

    pub fn tileset(&mut self, from: &Source, name: &str, blame: Blame<'_>) -> Read<Arc<Tileset>> {
        // Tiled's own tiles for automapping are built into it.
        if name.starts_with(":/") || name.starts_with("qrc:") {
            return Ok(Arc::default());
        }
        let path = locate(from, name);
        if let Some(known) = self.tilesets.get(&path) {
            return Ok(Arc::clone(known));
        }
        let source = load_linked(from, &path, "tileset", name, blame)?;
        let read = (self.readers_for)(&source).tileset;
        let tileset = Arc::new(read(&source, self)?);
        self.tilesets.insert(path, Arc::clone(&tileset));
        Ok(tileset)
    }

    pub fn template(&mut self, from: &Source, name: &str, blame: Blame<'_>) -> Read<Arc<Template>> {
        let key = (locate(from, name), self.is_in_tileset);
        if let Some(known) = self.templates.get(&key) {
            return Ok(Arc::clone(known));
        }
        let source = load_linked(from, &key.0, "template", name, blame)?;
        let read = (self.readers_for)(&source).template;
        let template = Arc::new(Template { name: stem(name), ..read(&source, self)? });
        self.templates.insert(key, Arc::clone(&template));
        Ok(template)
    }
}

fn locate(from: &Source, name: &str) -> PathBuf {
    from.sibling(name).unwrap_or_else(|| name.into())
}
