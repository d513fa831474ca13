//! Image files that come into the level.

use std::fmt::Display;
use std::io;
use std::path::Path;

use super::FilesMut;
use crate::editor::kit::KitEntry;
use crate::editor::new_image::{NewImage, sheets_of};
use crate::editor::outbox::Request;
use crate::editor::properties::knobs::FIRST_OPACITY;
use crate::geometry::{Fixed, Rect};
use crate::host::{Storage, file_name};
use crate::images::{Bitmap, read_image};
use crate::level::ReferenceImage;
use crate::level::art::Sheet;
use crate::limits::{FILE_MIB, IMAGE_PIXELS};

/// In pixels.
fn image_size(storage: &dyn Storage, path: &Path) -> image::ImageResult<(u32, u32)> {
    let bytes =
        storage.read(path, FILE_MIB << 20)?.ok_or(io::Error::from(io::ErrorKind::FileTooLarge))?;
    image::ImageReader::new(io::Cursor::new(bytes)).with_guessed_format()?.into_dimensions()
}

impl FilesMut<'_> {
    fn or_fail<T>(&mut self, path: &Path, read: Result<T, impl Display>) -> Option<T> {
        read.map_err(|it| self.fail("Cannot use the image", format!("{}: {it}", path.display())))
            .ok()
    }

    fn bitmap(&mut self, path: &Path) -> Option<Bitmap> {
        self.or_fail(path, read_image(&*self.host.storage, path, IMAGE_PIXELS))
    }

    /// The image gets one unit for each pixel, from the level's bottom-left corner.
    pub(super) fn use_reference_image(&mut self, path: &Path) {
        let Some(size) = self.or_fail(path, image_size(&*self.host.storage, path)) else { return };
        let [w, h] = [size.0, size.1].map(|side| Fixed::whole(side.into()));
        let file = self.edit.content().link_to(&*self.host.storage, path);
        self.edit.change_settings("Add a reference image", |settings| {
            let rect = Rect { w, h, ..settings.bounds };
            settings.editor.image = Some(ReferenceImage { file, rect, opacity: FIRST_OPACITY });
        });
    }

    /// Has the window ask what the image is for. One that is a sheet already starts as that is cut.
    pub(super) fn offer_image(&mut self, path: &Path) {
        let Some(bitmap) = self.bitmap(path) else { return };
        let (size, known) = (bitmap.dimensions(), sheets_of(path, &self.edit, &*self.host.storage));
        let known = known.into_iter().find(|it| it.size == size);
        let (is_cut, link) = (known.is_some(), self.host.storage.link(None, path));
        let sheet = known.unwrap_or_else(|| Sheet::new(&file_name(path), &link, size, size));
        let mut image = NewImage::guess(path.to_owned(), sheet, is_cut, &bitmap);
        image.use_as(image.used_as, !self.edit.selection().is_empty());
        self.edit.outbox.request(Request::AskAbout(Box::new(image)));
    }

    /// Gives the sheet that waits for it another image, and so too the others that had the same one.
    /// Tiles stay in their columns and rows.
    pub(super) fn relink_sheet(&mut self, path: &Path) {
        let (name, art) = (self.files.relinking.take(), &self.edit.settings().art);
        let Some(old) = name.and_then(|name| art.sheet(&name)) else { return };
        let mut sheets = art.whole_kit().sheets;
        sheets.retain(|it| it.image == old.image);
        let Some(size) = self.bitmap(path).map(|it| it.dimensions()) else { return };
        let image = self.edit.content().link_to(&*self.host.storage, path);
        self.edit.step("Change an image", |edit| {
            sheets.iter().try_for_each(|sheet| {
                edit.put_entry(KitEntry::Sheet(Sheet { image: image.clone(), ..sheet.clone() }))?;
                edit.resize_sheet(&sheet.name, size)
            })
        });
    }
}
