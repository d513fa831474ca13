//! Results, and each thread's last error.

use std::cell::RefCell;
use std::ffi::c_char;

use cholla_binding::{Error, ErrorCode, guarded};

/// How a call went. These numbers never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Outcome {
    /// It worked.
    Ok = 0,
    /// A level or its tuning cannot be read, or is not valid.
    BadLevel = 1,
    /// A saved game is damaged, too new, or of another level.
    BadSave = 2,
    /// The level has no object, replay or text of that name, or none at that index.
    NotFound = 3,
    /// An argument is null, out of range, no finite number, or no UTF-8 text.
    BadArgument = 4,
    /// A handle is null, closed, or of another type.
    BadHandle = 5,
    /// A run has no recording if it began from a saved game, or has gone on for many hours.
    NotRecorded = 6,
    /// A bug in Cholla. The run that met it can only be closed.
    Internal = 7,
    /// The answer does not fit in the buffer. Its count or length has been stored.
    TooSmall = 100,
}

/// What went wrong. Each text ends in a NUL, and none is null.
#[repr(C)]
pub struct LastError {
    /// What the call gave.
    pub code: Outcome,
    /// From 1, or 0 if the fault has no place.
    pub line: u32,
    /// In characters from 1, or 0 if the fault has no place.
    pub column: u32,
    /// The place and the cause together.
    pub message: *const c_char,
    pub message_length: usize,
    /// What is wrong, without the place.
    pub cause: *const c_char,
    pub cause_length: usize,
    /// The file at fault. It is empty for a level that was given as text.
    pub file: *const c_char,
    pub file_length: usize,
}

/// Why a call failed.
pub(crate) enum Failure {
    Shared(Error),
    TooSmall { needed: usize, capacity: usize },
}

pub(crate) type Fallible<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Shared(error)
    }
}

impl From<ErrorCode> for Outcome {
    fn from(code: ErrorCode) -> Self {
        match code {
            ErrorCode::BadLevel => Self::BadLevel,
            ErrorCode::BadSave => Self::BadSave,
            ErrorCode::NotFound => Self::NotFound,
            ErrorCode::BadArgument => Self::BadArgument,
            ErrorCode::BadHandle => Self::BadHandle,
            ErrorCode::NotRecorded => Self::NotRecorded,
            ErrorCode::Internal => Self::Internal,
        }
    }
}

thread_local! {
    /// The last failure's code and details, with a NUL added to each text.
    static LAST: RefCell<Option<(Outcome, Error)>> = const { RefCell::new(None) };
}

/// Runs the body of an exported function, and keeps its error or panic for [`cholla_last_error`].
pub(crate) fn call(body: impl FnOnce() -> Fallible) -> Outcome {
    match guarded(|| Ok(body())).unwrap_or_else(|panic| Err(panic.into())) {
        Ok(()) => Outcome::Ok,
        Err(Failure::Shared(error)) => remember(error.code.into(), error),
        Err(Failure::TooSmall { needed, capacity }) => {
            let cause = format!("the buffer has room for {capacity}, and {needed} are needed");
            remember(Outcome::TooSmall, Error::argument(cause))
        }
    }
}

fn remember(code: Outcome, mut error: Error) -> Outcome {
    for text in [&mut error.message, &mut error.cause, &mut error.file] {
        text.push('\0');
    }
    // A call from a destructor of a thread that is ending gets only the code.
    let _ = LAST.try_with(|last| last.replace(Some((code, error))));
    code
}

impl LastError {
    fn new(code: Outcome, (line, column): (u32, u32), [message, cause, file]: [&str; 3]) -> Self {
        Self {
            code,
            line,
            column,
            message: message.as_ptr().cast(),
            message_length: message.len() - 1,
            cause: cause.as_ptr().cast(),
            cause_length: cause.len() - 1,
            file: file.as_ptr().cast(),
            file_length: file.len() - 1,
        }
    }
}

/// The error of the last call that failed on this thread, or CHOLLA_RESULT_OK and empty texts.
/// The texts are the library's, and last until another call fails on this thread or it ends.
#[unsafe(no_mangle)]
pub extern "C" fn cholla_last_error() -> LastError {
    let view = |(code, it): &(Outcome, Error)| {
        LastError::new(*code, (it.line, it.column), [&it.message, &it.cause, &it.file])
    };
    let last = LAST.try_with(|last| last.borrow().as_ref().map(view));
    last.ok().flatten().unwrap_or_else(|| LastError::new(Outcome::Ok, (0, 0), ["\0"; 3]))
}
