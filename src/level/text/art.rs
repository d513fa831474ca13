//! Art files, which hold the sheets, skins and sprites that levels share.

use std::path::Path;

use super::Source;
use crate::level::art::{Kit, SharedKit};
use crate::level::{LevelError, validate};
use crate::reading::SharedFiles;

impl Source {
    /// Reads the text as an art file. Its images stay relative to its own folder.
    pub fn read_kit(&self) -> Result<Kit, LevelError> {
        let kit = self.parse_ron()?;
        validate::kit(&kit).map_err(|invalid| self.locate(invalid))?;
        Ok(kit)
    }

    /// The art file that this level calls `name`. Art never stops a level from opening.
    pub fn shared_kit(&self, name: &str) -> SharedKit {
        if self.can_link() {
            read_shared_kit(&self.files, &self.linked_file(name), name)
        } else {
            flawed(name, "it can be found only when the level is loaded by its path")
        }
    }
}

#[cfg(feature = "formats")]
impl Kit {
    /// The text of an art file.
    pub(crate) fn to_ron(&self) -> String {
        super::standard_layout(&super::inline(self), "Art")
    }
}

fn flawed(name: &str, flaw: &str) -> SharedKit {
    SharedKit { file: name.to_owned(), kit: Kit::default(), flaw: Some(flaw.to_owned()) }
}

/// Reads the art file at `path`, which a level calls `name`.
pub fn read_shared_kit(files: &SharedFiles, path: &Path, name: &str) -> SharedKit {
    match Source::load_from(files, path).and_then(|source| source.read_kit()) {
        Ok(mut kit) => {
            for sheet in &mut kit.sheets {
                sheet.image = seen_from_level(name, &sheet.image);
            }
            SharedKit { file: name.to_owned(), kit, flaw: None }
        }
        Err(error) => flawed(name, &error.to_string()),
    }
}

/// The way from a level to an image that its art file names.
fn seen_from_level(art_file: &str, image: &str) -> String {
    let folder = art_file.rfind(['/', '\\']).map_or("", |slash| &art_file[..=slash]);
    let is_rooted = image.starts_with(['/', '\\']) || Path::new(image).is_absolute();
    if is_rooted { image.to_owned() } else { format!("{folder}{image}") }
}
