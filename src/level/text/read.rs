//! From text to a validated level.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::Source;
use super::radix::in_decimal;
use super::syntax::{Group, with_plain_line_ends};
use super::tokens::{Token, Tokens};
use crate::level::validate::Invalid;
use crate::level::version::NEWEST_VERSION;
use crate::level::wire::{
    KindAsName, LevelFile, ObjectList, TuningFile, check_version_up_to, ron_options,
};
use crate::level::{Level, LevelError, Object, Tuning};
use crate::reading::SharedFiles;

/// Gives the tuning file that a level's text calls by that name.
pub type TuningReader<'a> = &'a dyn Fn(&Source, &str) -> Result<Tuning, LevelError>;

impl Source {
    /// Reads the text as a RON level.
    pub fn read(&self) -> Result<Level, LevelError> {
        self.read_with(&Self::tuning)
    }

    pub fn read_with(&self, tuning: TuningReader<'_>) -> Result<Level, LevelError> {
        self.finish(self.parse_ron::<LevelFile<ObjectList<KindAsName<Object>>>>(), tuning)
    }

    /// Reads the text as a tuning file that a level calls `name`.
    pub fn read_tuning(&self, name: &str) -> Result<Tuning, LevelError> {
        self.parse_ron::<TuningFile>()?.into_tuning(name).map_err(|invalid| self.locate(invalid))
    }

    /// Applies the tuning file to what a parser made of the text, and validates the result.
    pub fn finish<Tagged>(
        &self,
        parsed: Result<LevelFile<ObjectList<Tagged>>, LevelError>,
        tuning: TuningReader<'_>,
    ) -> Result<Level, LevelError> {
        let level = parsed.and_then(|file| {
            let tuning = file.tuning.as_deref().map(|name| tuning(self, name)).transpose()?;
            let art = file.art.as_deref().map(|name| self.shared_kit(name));
            file.into_level(tuning, art).map_err(|invalid| self.locate(invalid))
        });
        // A newer file is bound to fail somehow, and its version is the real cause.
        level.map_err(|error| self.version_error(NEWEST_VERSION).unwrap_or(error))
    }

    /// What is wrong with the text's `version`, for a reader that knows those up to the `newest`.
    pub fn version_error(&self, newest: u32) -> Option<LevelError> {
        let version: f64 = self.outer_field("version")?.parse().ok()?;
        check_version_up_to(newest, version.ceil() as i64).err().map(|invalid| self.locate(invalid))
    }

    /// The text of a field of the outermost brackets, found without parsing the rest.
    pub fn outer_field(&self, name: &str) -> Option<&str> {
        Some(&self.text[Group::root(&self.text)?.field(&self.text, name)?.value.clone()])
    }

    /// What the text calls its tuning file and its art file.
    pub fn linked_names(&self) -> Vec<String> {
        let name =
            |field| ron_options().from_str::<Option<String>>(self.outer_field(field)?).ok()?;
        ["tuning", "art"].into_iter().filter_map(name).map(|it| it.replace('\\', "/")).collect()
    }

    pub(super) fn can_link(&self) -> bool {
        self.path.is_some() || self.files.goes_by_name()
    }

    /// The file that this level calls `name`.
    pub fn linked_file(&self, name: &str) -> PathBuf {
        self.files.linked_file(self.path.as_deref().unwrap_or(Path::new("")), name)
    }

    /// The [`TuningReader`] for an editor, where a level must open so that its link can be mended.
    #[cfg(feature = "editor")]
    pub fn tuning_or_defaults(&self, name: &str) -> Result<Tuning, LevelError> {
        Ok(read_tuning(&self.files, &self.linked_file(name), name).unwrap_or_else(|error| Tuning {
            file: name.to_owned(),
            flaw: Some(error.to_string()),
            ..Tuning::default()
        }))
    }

    /// The usual [`TuningReader`], which fails unless the file can be used.
    pub fn tuning(&self, name: &str) -> Result<Tuning, LevelError> {
        let at_the_field = |cause: String| self.locate(Invalid::new("tuning", cause));
        let path = self.can_link().then(|| self.linked_file(name)).ok_or_else(|| {
            at_the_field(format!(
                "the tuning file `{name}` can be found only when the level is loaded by its path; \
                 `cholla convert --strip` writes a level that needs none"
            ))
        })?;
        read_tuning(&self.files, &path, name).map_err(|error| match error.line_and_column() {
            Some(_) => error,
            None => at_the_field(format!("tuning {error}")),
        })
    }

    pub fn parse_ron<T: DeserializeOwned>(&self) -> Result<T, LevelError> {
        if Tokens::new(&self.text, 0..self.text.len()).all(|(token, _)| token == Token::Comment) {
            return Err(self.error_at(0, "the file is empty"));
        }
        let text = with_plain_line_ends(&self.text);
        let parse = |text: &str| ron_options().from_str(text);
        let parsed =
            parse(&text).or_else(|error| in_decimal(&text).map_or(Err(error), |it| parse(&it)));
        parsed.map_err(|error| {
            let ron::error::Span { start, end } = error.span;
            // A span that runs over a line end starts in the space before the fault.
            let at = if start.line == end.line { start } else { end };
            let cause = match error.code {
                ron::Error::ExpectedFloat if is_field_name_at(&text, end) => {
                    format!("{IN_BRACKETS}; a name cannot stand here")
                }
                code => explain(&code, ends_early(&text)),
            };
            LevelError::new(self.path.as_deref(), Some((at.line, at.col)), cause)
        })
    }
}

/// Reads a tuning file that a level calls `name`.
pub fn read_tuning(files: &SharedFiles, path: &Path, name: &str) -> Result<Tuning, LevelError> {
    Source::load_from(files, path)?.read_tuning(name)
}

const IN_BRACKETS: &str =
    "expected numbers in round brackets: (x, y, w, h) for a rectangle, (x, y) for a pair";

fn is_field_name_at(text: &str, at: ron::error::Position) -> bool {
    let line = text.split('\n').nth(at.line.saturating_sub(1)).unwrap_or_default();
    let start = line.char_indices().nth(at.col.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
    let tokens = Tokens::new(line, start..line.len()).map(|(token, _)| token);
    tokens.take(2).eq([Token::Word, Token::Colon])
}

fn ends_early(text: &str) -> bool {
    Group::root(text).is_some_and(|root| root.inside.end == text.len())
}

/// `ron`'s message, in a designer's words where its own would puzzle.
fn explain(error: &ron::Error, ends_early: bool) -> String {
    use ron::Error as E;
    let one_of = |names: &[&str]| format!("`{}`", names.join("`, `"));
    let cause = match error {
        E::NoSuchStructField { expected, found, .. } => {
            return format!("unknown field `{found}`; the fields here are {}", one_of(expected));
        }
        E::NoSuchEnumVariant { expected, found, .. } => {
            return format!("unknown name `{found}`; the names here are {}", one_of(expected));
        }
        E::Message(message) => return message.clone(),
        E::ExpectedStructLike => IN_BRACKETS.into(),
        // That is what `ron` calls any bare word.
        E::InvalidValueForType { expected, found } if found.contains("unit") => {
            format!("expected {expected}")
        }
        E::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        E::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice"),
        E::ExpectedFloat => "expected a number".into(),
        E::ExpectedInteger | E::IntegerOutOfBounds => "expected a whole number from 0 up".into(),
        E::ExpectedString => "expected text in straight double quotes".into(),
        E::ExpectedBoolean => "expected `true` or `false`".into(),
        E::ExpectedIdentifier => "expected a name, without quotes".into(),
        E::TrailingCharacters => "there is more text after the last bracket".into(),
        E::Eof => "the file ends too soon".into(),
        other => {
            let message = other.to_string();
            let mut chars = message.chars();
            chars.next().iter().map(char::to_ascii_lowercase).chain(chars).collect()
        }
    };
    if ends_early {
        format!("{cause}; a bracket is never closed, or the file is cut short")
    } else {
        cause
    }
}
