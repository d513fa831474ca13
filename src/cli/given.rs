//! A level as it is given on the command line: a file, or a link in the place of one.

use std::path::{Path, PathBuf};

use clap::builder::{MapValueParser, PathBufValueParser, TypedValueParser, ValueParserFactory};

use crate::editor::UNTITLED;
use crate::formats::{LevelLink, is_link, link_in_file};
use crate::host::Host;
use crate::level::LevelError;
use crate::level::text::Source;

/// What messages call a link, which is too long to quote.
const LINK_NAME: &str = "<link>";

#[derive(Clone)]
pub enum Given {
    File(PathBuf),
    Link(String),
}

impl From<PathBuf> for Given {
    fn from(path: PathBuf) -> Self {
        match path.to_str().filter(|text| is_link(text) && !path.exists()) {
            Some(text) => Self::Link(text.to_owned()),
            None => Self::File(path),
        }
    }
}

impl ValueParserFactory for Given {
    type Parser = MapValueParser<PathBufValueParser, fn(PathBuf) -> Self>;

    fn value_parser() -> Self::Parser {
        PathBufValueParser::new().map(Self::from)
    }
}

impl Given {
    /// What messages call it.
    pub fn label(&self) -> &Path {
        self.path().unwrap_or(Path::new(LINK_NAME))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Link(_) => None,
        }
    }

    /// What its level is called in all that is made from it.
    pub fn name(&self) -> &Path {
        self.path().unwrap_or(Path::new(UNTITLED))
    }

    /// `None` for a file, unless that holds a link.
    pub fn link(&self) -> Result<Option<LevelLink>, LevelError> {
        let link = match self {
            Self::File(path) => link_in_file(&Host::desktop(), path).map(|it| LevelLink::read(&it)),
            Self::Link(text) => Some(LevelLink::read(text)),
        };
        link.transpose()
            .map_err(|error| LevelError::new(Some(self.label()), None, error.to_string()))
    }

    pub fn source(&self) -> Result<Source, LevelError> {
        let Some(link) = self.link()? else { return Source::load(self.label()) };
        Ok(Source {
            path: Some(self.label().to_owned()),
            ..Source::from_text(link.into_level().to_ron())
        })
    }
}
