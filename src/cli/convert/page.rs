//! The options for a game in one page.

use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, tell};
use crate::formats::{Format, GamePage, Opener, PageRuntime};
use crate::host::{Host, file_name, program_file};
use crate::level::Level;
use crate::store::Output;

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub struct PageOptions {
    /// The folder with cholla-player.html [default: `runtime` beside the program, or web/dist]
    #[arg(long, value_name = "DIR")]
    runtime: Option<PathBuf>,
}

impl PageOptions {
    /// The runtime, if that format needs one.
    pub fn runtime(&self, host: &Host, format: Format) -> Result<Option<PageRuntime>, Failure> {
        let folder = match (&self.runtime, format) {
            (Some(folder), Format::Html) => folder.clone(),
            (None, Format::Html) => PageRuntime::usual_folder(host, program_file().as_deref()),
            (Some(_), _) => return Err(Failure::Usage("--runtime needs a .html file".into())),
            (None, _) => return Ok(None),
        };
        PageRuntime::load(host, &folder).map(Some).map_err(Failure::Other)
    }
}

/// The page at `path` for a level that was read from `file`, and the other files that it took.
pub fn output(
    host: &Host,
    runtime: &PageRuntime,
    level: Level,
    file: &Path,
    path: &Path,
) -> Result<(Output, Vec<PathBuf>), Failure> {
    let opener = Opener { level, file, name: &file_name(file) };
    let page = GamePage::new(host, runtime, opener).map_err(Failure::Other)?;
    for warning in &page.warnings {
        tell("warning", format_args!("{}: {warning}", path.display()));
    }
    Ok((Output::drawn(path, Format::Html, page.bytes), page.inputs))
}
