use std::fmt;
use std::path::{Path, PathBuf};

/// Why a level cannot be used, and where. It prints as `FILE:LINE:COLUMN: cause`.
#[derive(Clone, PartialEq, Eq)]
pub struct LevelError {
    file: Option<PathBuf>,
    line_and_column: Option<(usize, usize)>,
    cause: String,
}

impl LevelError {
    pub(crate) fn new(
        file: Option<&Path>,
        line_and_column: Option<(usize, usize)>,
        cause: impl Into<String>,
    ) -> Self {
        Self { file: file.map(Path::to_owned), line_and_column, cause: cause.into() }
    }

    /// The file at fault: the level, or its tuning file.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The line and the column, both counted from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.line_and_column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line_and_column) {
            (Some(file), Some((line, column))) => {
                write!(f, "{}:{line}:{column}: ", file.display())?
            }
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

/// As readable as `Display`, because `unwrap` and a `main` that returns the error print this.
impl fmt::Debug for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LevelError {}
