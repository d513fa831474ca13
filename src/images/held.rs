use std::path::PathBuf;
use std::sync::Arc;

use super::{Bitmap, ImageFlaw, read_image};
use crate::host::Stamp;
use crate::level::Color;
use crate::reading::ReadFiles;

pub(super) type Decoded = Result<Arc<Bitmap>, ImageFlaw>;

/// One file, as it was last read.
#[derive(Clone)]
pub(super) struct HeldImage {
    pub path: PathBuf,
    /// From before it was read.
    pub stamp: Option<Stamp>,
    /// Whether it is still to be read, or read again.
    pub is_stale: bool,
    /// Of the file, even where an earlier bitmap has been kept.
    pub size: Result<(u32, u32), ImageFlaw>,
    bitmap: Decoded,
    /// Copies with a see-through colour taken out.
    keyed: Vec<(Color, Decoded)>,
}

impl HeldImage {
    pub fn unread(path: PathBuf) -> Self {
        let (size, bitmap) = (Err(ImageFlaw::Pending), Err(ImageFlaw::Pending));
        Self { path, stamp: None, is_stale: true, size, bitmap, keyed: Vec::new() }
    }

    /// `None` until it has been prepared for that colour.
    pub fn get(&self, see_through: Option<Color>) -> Option<&Decoded> {
        match (&self.bitmap, see_through) {
            (Err(ImageFlaw::Pending), _) => None,
            (Ok(_), Some(color)) => self.keyed.iter().find(|it| it.0 == color).map(|it| &it.1),
            (plain, _) => Some(plain),
        }
    }

    fn versions(&self) -> impl Iterator<Item = &Decoded> {
        self.keyed.iter().map(|(_, copy)| copy).chain([&self.bitmap])
    }

    pub fn pixels(&self) -> usize {
        self.versions().flatten().map(|it| it.pixels().len()).sum()
    }

    pub fn lacks_room(&self) -> bool {
        self.versions().any(|it| matches!(it, Err(ImageFlaw::NoRoom)))
    }

    /// Does all that is slow: reads a stale file, and makes the copies for those colours. With them
    /// it holds no more pixels than there is `room` for.
    pub fn prepare(&mut self, files: &dyn ReadFiles, colors: &[Color], room: usize) {
        if std::mem::take(&mut self.is_stale) {
            let read = read_image(files, &self.path, room).map(Arc::new);
            self.size = read.clone().map(|it| it.dimensions());
            // A file that cannot be decoded may be half written, so the last good image stays.
            let is_broken = matches!(read, Err(ImageFlaw::Damaged(_) | ImageFlaw::Foreign));
            if !is_broken || self.bitmap.is_err() {
                (self.bitmap, self.keyed) = (read, Vec::new());
            }
        }
        for &color in colors {
            if let (Ok(plain), None) = (&self.bitmap, self.get(Some(color))) {
                let fits = self.pixels() + plain.pixels().len() <= room;
                let copy = fits.then(|| Arc::new(plain.without(color)));
                self.keyed.push((color, copy.ok_or(ImageFlaw::NoRoom)));
            }
        }
    }
}
