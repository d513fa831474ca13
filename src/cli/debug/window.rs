//! `cholla debug` in the editor's window.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::cli::failure::Failure;
use crate::editor::{FileVerb, Target, TraceInput, TraceSource};
use crate::host::Pipe;
use crate::trace::TraceOptions;

/// Without a file it is standard input. A pipe is drained from this moment on, since the window
/// takes a while to open.
pub fn input(file: Option<&Path>) -> io::Result<TraceInput> {
    let Some(file) = file.map(std::path::absolute).transpose()? else {
        return Ok(TraceInput::Pipe(Pipe::drain(|| Ok(io::stdin()))));
    };
    match fs::metadata(&file)? {
        entry if entry.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        entry if entry.is_file() => File::open(&file).map(|_| TraceInput::File(file)),
        _ => Ok(TraceInput::Pipe(Pipe::drain(|| File::open(file)))),
    }
}

pub fn show(input: TraceInput, options: TraceOptions) -> Result<(), Failure> {
    crate::ui::edit(FileVerb::Open(Target::Trace(TraceSource { input, options }))).map_err(
        |error| Failure::Other(format!("{error}\n--report lists the findings with no window")),
    )
}
