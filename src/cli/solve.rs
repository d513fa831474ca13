use std::io::Write;
use std::path::PathBuf;

use super::{Failure, load};

/// Look for a winning run
#[derive(clap::Args)]
pub struct Solve {
    /// The level to solve
    file: PathBuf,
}

impl Solve {
    pub fn run(self, _out: &mut impl Write) -> Result<(), Failure> {
        load(&self.file)?;
        Err(Failure::Other("this build has no solver".into()))
    }
}
