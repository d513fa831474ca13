//! `cholla debug` in the editor's window.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::cli::failure::Failure;
use crate::editor::{FileVerb, Inlet, Target, TraceSource};
use crate::host::Pipe;
use crate::trace::TraceOptions;

/// Without a file it is standard input. A pipe is drained from this moment on, since the window
/// takes a while to open.
pub fn inlet(file: Option<&Path>) -> io::Result<Inlet> {
    let Some(file) = file.map(std::path::absolute).transpose()? else {
        return Ok(Inlet::Pipe(Pipe::drain(|| Ok(io::stdin()))));
    };
    match fs::metadata(&file)? {
        entry if entry.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        entry if entry.is_file() => File::open(&file).map(|_| Inlet::File(file)),
        _ => Ok(Inlet::Pipe(Pipe::drain(|| File::open(file)))),
    }
}

pub fn show(inlet: Inlet, options: TraceOptions) -> Result<(), Failure> {
    crate::ui::edit(FileVerb::Open(Target::Trace(TraceSource { inlet, options }))).map_err(
        |error| Failure::Other(format!("{error}\n--report lists the findings with no window")),
    )
}
