use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Arguments, Failure};

/// Print a script that completes these commands in a shell
#[derive(clap::Args)]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        // Into memory first, because the generator panics when a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "cholla", &mut script);
        Ok(out.write_all(&script)?)
    }
}
