use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use emath::{Rect as Area, pos2, vec2};
use foldhash::{HashMap, HashSet};

use super::held::HeldImage;
use super::{Bitmap, ImageFlaw, placeholder};
use crate::dress::Cutout;
use crate::geometry::{Fixed, Rect};
use crate::host::{FileWatch, Host, Job};
use crate::level::Color;
use crate::limits::IMAGE_PIXELS;
use crate::reading::{NoFiles, SharedFiles};

/// A level's images, by the names that it has for them. Each is read when it is first asked for:
/// at once, or by a job after a call of [`Self::follow`].
pub struct Images {
    pub(super) files: SharedFiles,
    /// The file that names start from.
    level: PathBuf,
    /// With one, images are left to a job.
    pub(super) host: Option<Host>,
    /// Each with whether it has been asked for in this frame.
    pub(super) held: RefCell<HashMap<String, (HeldImage, bool)>>,
    /// What was asked for and is not held, with its see-through colour.
    pub(super) missed: RefCell<HashSet<(String, Option<Color>)>>,
    pub(super) job: Option<Job<Vec<(String, HeldImage)>>>,
    pub(super) watch: FileWatch,
    pub(super) revision: u64,
}

impl Default for Images {
    fn default() -> Self {
        Self::new(Arc::new(NoFiles), None)
    }
}

impl Images {
    /// For the level at that path among those files, which may be built-in ones.
    pub fn new(files: SharedFiles, level: Option<&Path>) -> Self {
        let (level, watch) = (level.map(Path::to_owned).unwrap_or_default(), FileWatch::default());
        let (held, missed) = Default::default();
        Self { files, level, host: None, held, missed, job: None, watch, revision: 0 }
    }

    /// Whether its names are those of that level.
    pub fn are_of(&self, files: &SharedFiles, level: Option<&Path>) -> bool {
        Arc::ptr_eq(&self.files, files) && self.level == level.unwrap_or(Path::new(""))
    }

    /// Changes whenever a job has read images.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn unread(&self, name: &str) -> HeldImage {
        HeldImage::unread(self.files.linked_file(&self.level, name))
    }

    /// In pixels.
    pub(super) fn room(&self) -> usize {
        IMAGE_PIXELS.saturating_sub(self.held.borrow().values().map(|(it, _)| it.pixels()).sum())
    }

    pub fn get(&self, name: &str, see_through: Option<Color>) -> Result<Arc<Bitmap>, ImageFlaw> {
        if let Some((image, was_asked)) = self.held.borrow_mut().get_mut(name) {
            *was_asked = true;
            if let Some(known) = image.get(see_through) {
                return known.clone();
            }
        }
        if let Some(host) = &self.host {
            // A job that is under way wakes the window when it is done.
            if self.missed.borrow_mut().insert((name.into(), see_through)) && self.job.is_none() {
                (host.waker)();
            }
            return Err(ImageFlaw::Pending);
        }
        let (room, mut held) = (self.room(), self.held.borrow_mut());
        let (image, _) = held.entry(name.into()).or_insert_with(|| (self.unread(name), true));
        image.prepare(&*self.files, see_through.as_slice(), room + image.pixels());
        image.get(see_through).cloned().unwrap_or(Err(ImageFlaw::Pending))
    }

    /// The width and the height of the file as it is now, which a kept image may not have.
    pub fn size(&self, name: &str) -> Result<(u32, u32), ImageFlaw> {
        self.get(name, None)?;
        self.held.borrow()[name].0.size.clone()
    }

    /// The bitmap and the part of it that a cutout shows, or else those of a placeholder. Nothing
    /// shows of an image that is being read.
    pub fn part(&self, cutout: &Cutout<'_>) -> (Arc<Bitmap>, Area) {
        let [x, y, width, height] = cutout.source.to_f32();
        let source = Area::from_min_size(pos2(x, y), vec2(width, height));
        match self.get(cutout.image, cutout.see_through) {
            Ok(bitmap) if bitmap.area().expand(0.5).contains_rect(source) => (bitmap, source),
            Err(ImageFlaw::Pending) => placeholder::nothing(),
            _ => placeholder::standing_in_for(source),
        }
    }

    /// A cutout of all of its image, whatever size that has now.
    pub fn whole<'a>(&self, cutout: Cutout<'a>) -> Cutout<'a> {
        let Ok(bitmap) = self.get(cutout.image, cutout.see_through) else { return cutout };
        let [width, height] = bitmap.size().map(|side| Fixed::whole(side as i64));
        Cutout { source: Rect::new(0, 0, width, height), ..cutout }
    }
}
