//! What every command that may be given a map has in common.

use std::path::Path;

use super::failure::tell;
use crate::formats::{self, Imported, Loaded};
use crate::level::LevelError;
use crate::level::text::Source;

#[derive(Clone, Copy, clap::Args)]
pub struct MapOptions {
    /// From a map, also take art, slopes, enemies, motion and other mechanics, which need version 2
    #[arg(long)]
    pub full: bool,
}

impl MapOptions {
    /// A level, or a map by the default mapping. `file` is its name for the user.
    pub fn read(self, file: &Path, source: Source) -> Result<Loaded, LevelError> {
        let imported = formats::import_by_default(&source, self.full)?;
        if let Some(doubt) = doubt(&imported) {
            tell("note", format_args!("{}: {doubt}", file.display()));
        }
        Ok(Loaded { source, level: imported.level })
    }
}

pub fn doubt(imported: &Imported) -> Option<String> {
    Some(format!(
        "it has {}, and the import may be at fault; overrule its guesses in the editor's import \
         dialog, or with `cholla convert --save-rules FILE` and then `--rules FILE`",
        imported.lack()?
    ))
}
