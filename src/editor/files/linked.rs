//! Naming other files in the level: its reference image, and the level that follows it.

use std::io;
use std::path::Path;

use super::FilesMut;
use crate::editor::properties::knobs::FIRST_OPACITY;
use crate::geometry::{Fixed, Rect};
use crate::host::Storage;
use crate::level::ReferenceImage;
use crate::level::field::{Field, Value};
use crate::limits::FILE_MIB;

/// In pixels.
fn image_size(storage: &dyn Storage, path: &Path) -> image::ImageResult<(u32, u32)> {
    let bytes =
        storage.read(path, FILE_MIB << 20)?.ok_or(io::Error::from(io::ErrorKind::FileTooLarge))?;
    image::ImageReader::new(io::Cursor::new(bytes)).with_guessed_format()?.into_dimensions()
}

impl FilesMut<'_> {
    /// Makes that file the next level of the selected goals.
    pub(super) fn lead_to(&mut self, path: &Path) {
        let name = Value::Text(self.host.storage.link(self.edit.content().link_base(), path));
        self.edit.change_objects("Choose the next level", |object| {
            if Field::Next.applies_to(object) {
                Field::Next.set(object, name.clone());
            }
        });
    }

    /// The image gets one unit for each pixel, from the level's bottom-left corner.
    pub(super) fn use_image(&mut self, path: &Path) {
        let (width, height) = match image_size(&*self.host.storage, path) {
            Ok((width, height)) => (Fixed::whole(width.into()), Fixed::whole(height.into())),
            Err(error) => {
                return self.fail("Cannot use the image", format!("{}: {error}", path.display()));
            }
        };
        let file = self.edit.content().link_to(&*self.host.storage, path);
        self.edit.change_settings("Add a reference image", |settings| {
            let rect = Rect { w: width, h: height, ..settings.bounds };
            settings.editor.image = Some(ReferenceImage { file, rect, opacity: FIRST_OPACITY });
        });
    }
}
