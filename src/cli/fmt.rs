use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Failure, for_each_file};
use crate::files::write_atomically;
use crate::formats::Format;
use crate::level::text::{Encoding, Source};

/// Rewrite levels and tuning files in the standard layout, keeping comments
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
        let tidy = source.tidied()?;
        if tidy == source.text && source.encoding == Encoding::Utf8 {
            return Ok(());
        }
        if self.check {
            return Err(Failure::Other(format!("{}: not in the standard layout", file.display())));
        }
        write_atomically(file, tidy.as_bytes())?;
        Ok(writeln!(out, "{}: rewritten", file.display())?)
    }
}
