use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use cholla::{LevelError, SaveError, UnknownObject};

/// What went wrong. These numbers never change, and 0 stands for no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ErrorCode {
    /// A level or its tuning is not valid.
    BadLevel = 1,
    /// A saved game is damaged, too new, or of another level.
    BadSave = 2,
    /// The level has no object or replay of that name, or none at that index.
    NotFound = 3,
    /// An argument is null, out of range, no finite number, or no UTF-8 text.
    BadArgument = 4,
    /// A handle is null, closed, or of another type.
    BadHandle = 5,
    /// A run has no recording if it began from a saved game, or has gone on for many hours.
    NotRecorded = 6,
    /// A bug in Cholla. The run that met it can only be closed.
    Internal = 7,
}

/// An error with all that a language's own needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What kind of error it is.
    pub code: ErrorCode,
    /// The place and the cause together.
    pub message: String,
    /// What is wrong, without the place.
    pub cause: String,
    /// The tuning file, if the fault is there. Otherwise it is empty.
    pub file: String,
    /// From 1, or 0 if the fault has no place.
    pub line: u32,
    /// In characters from 1, or 0 if the fault has no place.
    pub column: u32,
}

/// What every call gives.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// One that has no place in a file.
    pub fn new(code: ErrorCode, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { code, message: cause.clone(), cause, file: String::new(), line: 0, column: 0 }
    }

    /// An [`ErrorCode::BadArgument`].
    pub fn argument(cause: impl Into<String>) -> Self {
        Self::new(ErrorCode::BadArgument, cause)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<LevelError> for Error {
    fn from(error: LevelError) -> Self {
        let (line, column) = error.line_and_column().unwrap_or_default();
        Self {
            message: error.to_string(),
            file: error.file().map(|file| file.display().to_string()).unwrap_or_default(),
            line: line as u32,
            column: column as u32,
            ..Self::new(ErrorCode::BadLevel, error.cause())
        }
    }
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        Self::new(ErrorCode::BadSave, error.to_string())
    }
}

impl From<UnknownObject> for Error {
    fn from(error: UnknownObject) -> Self {
        Self::new(ErrorCode::NotFound, error.to_string())
    }
}

/// Turns a panic into an error, since none may unwind into another language.
pub fn guarded<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    // What was half changed stays behind a poisoned lock.
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Error::new(ErrorCode::Internal, format!("a bug in Cholla: {cause}")))
    })
}
