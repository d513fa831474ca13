use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use emath::{Rect as Area, pos2, vec2};
use foldhash::{HashMap, HashSet};

use super::{Bitmap, ImageFlaw, placeholder, read_image};
use crate::dress::Cutout;
use crate::geometry::{Fixed, Rect};
use crate::host::{FileWatch, Host, Stamp};
use crate::level::Color;
use crate::level::art::Art;
use crate::limits::IMAGE_PIXELS;
use crate::reading::{NoFiles, SharedFiles};

/// A level's images, by the names that it has for them. Each is read when it is first asked for.
pub struct Images {
    files: SharedFiles,
    /// The file that names start from.
    level: PathBuf,
    /// With one, it can tell that a file has changed.
    host: Option<Host>,
    held: RefCell<HashMap<String, HeldImage>>,
    watch: FileWatch,
    revision: u64,
}

struct HeldImage {
    path: PathBuf,
    /// From before it was read.
    stamp: Option<Stamp>,
    bitmap: Result<Arc<Bitmap>, ImageFlaw>,
    /// Copies with a see-through colour taken out.
    keyed: Vec<(Color, Arc<Bitmap>)>,
    /// Since the last [`Images::follow`].
    was_asked: bool,
    is_watched: bool,
}

impl HeldImage {
    fn pixels(&self) -> usize {
        self.bitmap.as_ref().map_or(0, |it| it.pixels().len() * (1 + self.keyed.len()))
    }
}

fn room(held: &HashMap<String, HeldImage>) -> usize {
    IMAGE_PIXELS.saturating_sub(held.values().map(HeldImage::pixels).sum())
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
        Self { files, level, host: None, held: RefCell::default(), watch, revision: 0 }
    }

    /// Whether its names are those of that level.
    pub fn are_of(&self, files: &SharedFiles, level: Option<&Path>) -> bool {
        Arc::ptr_eq(&self.files, files) && self.level == level.unwrap_or(Path::new(""))
    }

    /// Changes whenever an image has been read again.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    fn read(&self, name: &str, room: usize) -> HeldImage {
        let path = self.files.linked_file(&self.level, name);
        let stamp = self.host.as_ref().and_then(|host| host.storage.stamp(&path));
        let bitmap = read_image(&*self.files, &path, room).map(Arc::new);
        // It takes another frame to start watching the file.
        self.host.iter().for_each(|host| (host.waker)());
        HeldImage { path, stamp, bitmap, keyed: Vec::new(), was_asked: true, is_watched: false }
    }

    pub fn get(&self, name: &str, see_through: Option<Color>) -> Result<Arc<Bitmap>, ImageFlaw> {
        let mut held = self.held.borrow_mut();
        if let Some(image) = held.get_mut(name) {
            image.was_asked = true;
            let keyed = |color| Some(Arc::clone(&image.keyed.iter().find(|it| it.0 == color)?.1));
            if let Some(known) = see_through.map_or(Some(image.bitmap.clone()?), keyed) {
                return Ok(known);
            }
        }
        let room = room(&held);
        let image = held.entry(name.to_owned()).or_insert_with(|| self.read(name, room));
        let (bitmap, Some(color)) = (image.bitmap.clone()?, see_through) else {
            return image.bitmap.clone();
        };
        if bitmap.pixels().len() > room {
            return Err(ImageFlaw::NoRoom);
        }
        let keyed = Arc::new(bitmap.without(color));
        image.keyed.push((color, Arc::clone(&keyed)));
        Ok(keyed)
    }

    /// The bitmap and the part of it that a cutout shows, or else those of a placeholder.
    pub fn part(&self, cutout: &Cutout<'_>) -> (Arc<Bitmap>, Area) {
        let [x, y, width, height] = cutout.source.to_f32();
        let source = Area::from_min_size(pos2(x, y), vec2(width, height));
        match self.get(cutout.image, cutout.see_through) {
            Ok(bitmap) if bitmap.area().expand(0.5).contains_rect(source) => (bitmap, source),
            _ => placeholder::standing_in_for(source),
        }
    }

    /// A cutout of all of its image, whatever size that has now.
    pub fn whole<'a>(&self, cutout: Cutout<'a>) -> Cutout<'a> {
        let Ok(bitmap) = self.get(cutout.image, cutout.see_through) else { return cutout };
        let [width, height] = bitmap.size().map(|side| Fixed::whole(side as i64));
        Cutout { source: Rect::new(0, 0, width, height), ..cutout }
    }

    /// Reads again what has been saved, and lets go of what is no longer used. Call it each frame.
    pub fn follow(&mut self, host: &Host, art: &Art) {
        self.host.get_or_insert_with(|| host.clone());
        let held = self.held.get_mut();
        let (before, named) = (held.len(), art.images().collect::<HashSet<_>>());
        held.retain(|name, it| std::mem::take(&mut it.was_asked) || named.contains(&**name));
        let has_more_room = held.len() < before;
        let mut is_new = has_more_room;
        held.values_mut().for_each(|it| is_new |= !std::mem::replace(&mut it.is_watched, true));
        if is_new {
            self.watch.aim(host, held.values().map(|it| it.path.clone()).collect());
        }
        // A new watch knows nothing of what has happened before it.
        if self.watch.has_news() || is_new {
            let is_stale = |it: &HeldImage| {
                it.stamp != host.storage.stamp(&it.path)
                    || has_more_room && matches!(it.bitmap, Err(ImageFlaw::NoRoom))
            };
            let stale = held.iter().filter(|(_, it)| is_stale(it)).map(|(name, _)| name.clone());
            stale.collect::<Vec<_>>().into_iter().for_each(|name| self.read_again(name));
        }
    }

    /// A file that cannot be decoded may be half written, so the last good image stays.
    fn read_again(&mut self, name: String) {
        let old = self.held.get_mut().remove(&name);
        let new = HeldImage { is_watched: true, ..self.read(&name, room(&self.held.borrow())) };
        let image = match (old, &new.bitmap) {
            (Some(old), Err(ImageFlaw::Damaged(_) | ImageFlaw::Foreign)) if old.bitmap.is_ok() => {
                HeldImage { stamp: new.stamp, ..old }
            }
            _ => new,
        };
        self.held.get_mut().insert(name, image);
        self.revision += 1;
    }
}
