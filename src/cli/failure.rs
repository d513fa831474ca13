//! Why a command failed, and how that is told.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::host::Host;
use crate::level::LevelError;
use crate::level::text::Source;
use crate::store::{Refusal, is_trace};

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Level(#[from] LevelError),

    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// An argument that does not fit the level.
    #[error("{0}")]
    Usage(String),
    #[error("{0}")]
    Other(String),
    #[error("the causes have been printed")]
    Reported,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Invalid(error) => Self::Level(error),
            Refusal::OwnInput { .. } => Self::Usage(refusal.to_string()),
            Refusal::WouldLose { .. } => {
                Self::Other(format!("{refusal}; choose another name, or use --replace"))
            }
            Refusal::Altered { .. } | Refusal::Write(_) => Self::Other(refusal.to_string()),
        }
    }
}

impl Failure {
    /// Prints the failure, and gives the exit status for it.
    pub fn report(&self) -> ExitCode {
        match self {
            // Whoever reads the output has seen enough, as `head` does.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Reported => {}
            Self::Level(error) => {
                tell("error", format_args!("{error}{}", excerpt(error).unwrap_or_default()));
                if error.file().is_some_and(|file| is_trace(&Host::desktop(), file)) {
                    tell("note", "this looks like a trace, which `cholla debug` reads");
                }
            }
            _ => tell("error", self),
        }
        if matches!(self, Self::Usage(_)) { ExitCode::from(2) } else { ExitCode::FAILURE }
    }
}

/// Prints a diagnostic. With standard error closed there is nobody left to tell.
pub fn tell(severity: &str, message: impl Display) {
    let _ = io::stderr().write_all(format!("{severity}: {message}\n").as_bytes());
}

/// The line at fault, cut to fit a terminal, with a mark under the column.
fn excerpt(error: &LevelError) -> Option<String> {
    const CONTEXT: usize = 60;
    let (line, column) = error.line_and_column()?;
    // A pipe cannot be read twice.
    let source = Source::load(error.file().filter(|file| file.is_file())?).ok()?;
    let text = source.text.replace("\r\n", "\n").replace('\r', "\n");
    let skipped = column.saturating_sub(CONTEXT);
    let chars = text.lines().nth(line - 1)?.chars().skip(skipped).take(2 * CONTEXT);
    let shown: String = chars.map(|c| if c.is_control() { ' ' } else { c }).collect();
    let before: String = shown.chars().take(column - 1 - skipped).collect();
    let indent = unicode_width::UnicodeWidthStr::width(&*before);
    Some(format!("\n{line:>6} | {shown}\n       | {:indent$}^", ""))
}
