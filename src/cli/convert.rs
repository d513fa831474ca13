use std::path::PathBuf;

use super::Failure;
use crate::files::write_atomically;
use crate::formats::{self, Format};

/// Write a level in another format, chosen by the output's extension
#[derive(clap::Args)]
pub struct Convert {
    /// The level to read: RON or JSON
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: .ron or .json
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Leave out comments, replays and editor data, for shipping with a game
    #[arg(long)]
    strip: bool,
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        let format = Format::for_output(&self.output).map_err(Failure::Usage)?;
        let contents = formats::export(formats::load(&self.input)?, format, self.strip);
        Ok(write_atomically(&self.output, &contents)?)
    }
}
