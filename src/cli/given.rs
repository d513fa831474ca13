//! A level as it is given on the command line: a file, or a link in the place of one.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use clap::builder::{MapValueParser, PathBufValueParser, TypedValueParser, ValueParserFactory};

use crate::formats::{LevelLink, is_link};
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

/// Its name for the user.
impl Deref for Given {
    type Target = Path;

    fn deref(&self) -> &Path {
        match self {
            Self::File(path) => path,
            Self::Link(_) => Path::new(LINK_NAME),
        }
    }
}

impl Given {
    /// `None` for a file.
    pub fn link(&self) -> Result<Option<LevelLink>, LevelError> {
        let Self::Link(text) = self else { return Ok(None) };
        let link = LevelLink::read(text);
        link.map(Some).map_err(|error| LevelError::new(Some(self), None, error.to_string()))
    }

    pub fn source(&self) -> Result<Source, LevelError> {
        let Some(link) = self.link()? else { return Source::load(self) };
        Ok(Source {
            path: Some(self.to_path_buf()),
            ..Source::from_text(link.into_level().to_ron())
        })
    }
}
