use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, for_each_file};
use crate::formats::Format;
use crate::level::text::Source;
use crate::store::Output;

/// Rewrite levels, and tuning, art and rules files, in the standard layout, keeping comments
#[derive(clap::Args)]
pub struct Fmt {
    /// The RON files to rewrite
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Change nothing, and fail if a file is not in the standard layout
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        for_each_file(&self.files, |file| self.format(file, out))
    }

    fn format(&self, file: &Path, out: &mut impl Write) -> Result<(), Failure> {
        let source = Source::load(file)?;
        if Format::of(&source) != Format::Ron {
            return Err(Failure::Other(format!(
                "{}: only RON files have a standard layout",
                file.display()
            )));
        }
        let Some(tidy) = Output::tidied(file, &source)? else { return Ok(()) };
        if self.check {
            return Err(Failure::Other(format!("{}: not in the standard layout", file.display())));
        }
        tidy.in_place().write(&crate::host::Host::desktop())?;
        Ok(writeln!(out, "{}: rewritten", file.display())?)
    }
}
