//! The images that a map uses, and the sheets that are cut from them.

use std::path::{Component, Path, PathBuf};

use foldhash::{HashMap, HashSet};

use super::image_size;
use super::names::FreeNames;
use crate::formats::import::{ImportReport, quoted};
use crate::formats::xml::holdable;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::{Art, Kit, LayerPicture, Sheet};
use crate::level::text::Source;
use crate::level::{Color, Flip, validate};
use crate::limits;

pub const MISSING_IMAGE: &str = "an image is missing or unreadable, and a placeholder shows for it";

/// An image, as a map or a tileset names it.
#[derive(Clone)]
pub struct MapImage {
    path: PathBuf,
    /// In pixels, as the map records it.
    pub size: Option<(u32, u32)>,
    pub see_through: Option<Color>,
}

impl MapImage {
    /// The one that the file `from` calls `name`. `None` if that is empty.
    pub fn named(from: &Source, name: &str) -> Option<Self> {
        let path = from.sibling(name).unwrap_or_else(|| name.replace('\\', "/").into());
        (!name.is_empty()).then_some(Self { path, size: None, see_through: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// A tile of one of the sheets in a [`MapSheets`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SheetTile {
    pub sheet: usize,
    pub index: u32,
    pub flip: Flip,
}

pub struct MapSheets<'a> {
    map: &'a Source,
    sheets: Vec<Sheet>,
    /// The places of the sheets of each image.
    by_image: HashMap<String, Vec<usize>>,
    /// So many of the first are the level's already, or its art file's.
    adopted: usize,
    names: FreeNames,
    /// What each file that has been looked at says.
    sizes: HashMap<PathBuf, Option<(u32, u32)>>,
    warnings: Vec<(&'static str, String)>,
}

impl<'a> MapSheets<'a> {
    pub fn new(map: &'a Source) -> Self {
        let (sheets, by_image, adopted, names, sizes, warnings) = Default::default();
        Self { map, sheets, by_image, adopted, names, sizes, warnings }
    }

    pub fn get(&self, place: usize) -> &Sheet {
        &self.sheets[place]
    }

    /// It is reported only if the map turns out to have art.
    pub fn warn(&mut self, what: &'static str, subject: String) {
        self.warnings.push((what, subject));
    }

    /// The way from the map's folder to an image, with no detours.
    pub fn link(&self, image: &MapImage) -> String {
        let folder = self.map.path.as_deref().and_then(Path::parent);
        let way = folder.and_then(|it| image.path.strip_prefix(it).ok()).unwrap_or(&image.path);
        let mut direct = PathBuf::new();
        for part in way.components() {
            match part {
                Component::ParentDir if direct.file_name().is_some() => _ = direct.pop(),
                Component::CurDir => {}
                _ => direct.push(part),
            }
        }
        direct.to_string_lossy().replace('\\', "/")
    }

    /// Whether a map that is written with that name for an image leads to this one.
    pub fn is_called(&self, image: &MapImage, name: &str) -> bool {
        let named = MapImage::named(self.map, &holdable(name));
        named.is_some_and(|it| self.link(&it) == self.link(image))
    }

    /// The file's own, as the map's editor goes by that, or else the recorded one.
    fn size_of(&mut self, image: &MapImage) -> Option<(u32, u32)> {
        if !self.sizes.contains_key(&image.path) {
            let size = image_size(&self.map.files, &image.path);
            self.sizes.insert(image.path.clone(), size);
            if size.is_none() {
                self.warnings.push((MISSING_IMAGE, self.link(image)));
            }
        }
        self.sizes[&image.path].or(image.size.filter(|size| size.0 > 0 && size.1 > 0))
    }

    /// All of an image as one tile. `otherwise` is its size if nothing tells that.
    pub fn whole(&mut self, name: &str, image: &MapImage, otherwise: (u32, u32)) -> Sheet {
        let size = self.size_of(image).unwrap_or(otherwise);
        Sheet { see_through: image.see_through, ..Sheet::new(name, &self.link(image), size, size) }
    }

    /// An image at its own size, with its top-left corner there.
    pub fn poster(&mut self, image: &MapImage, corner: Vec2, otherwise: Vec2) -> LayerPicture {
        let Sheet { image, size, see_through, .. } = self.whole("", image, pixels(otherwise));
        let rect = Rect::at(corner, units(size));
        LayerPicture { image, size, rect, repeats: (false, false), see_through }
    }

    /// The place of that sheet, or of one that differs only in its name. `None` beyond the limits.
    pub fn add(&mut self, mut sheet: Sheet) -> Option<usize> {
        let wanted = std::mem::take(&mut sheet.name);
        let is_alike = |place: &&usize| {
            let known = &self.sheets[**place];
            (known.tile, known.margin) == (sheet.tile, sheet.margin)
                && Sheet { name: String::new(), ..known.clone() } == sheet
        };
        if let Some(place) = self.by_image.get(&sheet.image).into_iter().flatten().find(is_alike) {
            return Some(*place);
        }
        sheet.name = self.names.take(if wanted.is_empty() { "tiles" } else { &wanted });
        let mut kit = Kit { sheets: vec![sheet], ..Kit::default() };
        let fits = self.sheets.len() < limits::SHEETS && validate::kit(&kit).is_ok();
        let sheet = kit.sheets.pop()?;
        if !fits {
            self.warnings.push(("art beyond a level's limits was left out", sheet.image));
            return None;
        }
        self.by_image.entry(sheet.image.clone()).or_default().push(self.sheets.len());
        self.sheets.push(sheet);
        Some(self.sheets.len() - 1)
    }

    /// Takes in the sheets that a level has already, so that they keep their names.
    pub fn adopt(&mut self, art: &Art) {
        let own = art.kits().flat_map(|kit| &kit.sheets).map(|sheet| &*sheet.name);
        self.names = FreeNames::besides(own);
        self.sheets = art.kits().rev().flat_map(|kit| &kit.sheets).cloned().collect();
        self.adopted = self.sheets.len();
    }

    /// The adopted sheet of that name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.sheets[..self.adopted].iter().position(|sheet| sheet.name == name)
    }

    /// Gives the art those of the sheets that it uses.
    pub(super) fn add_used_to(self, art: &mut Art, report: &mut ImportReport) {
        let of_sprites = art.own.sprites.iter().map(|sprite| &sprite.sheet);
        let used: HashSet<_> =
            art.layers.iter().flat_map(|layer| &layer.sheets).chain(of_sprites).collect();
        let fresh = self.sheets.into_iter().skip(self.adopted);
        let fresh: Vec<_> = fresh.filter(|sheet| used.contains(&sheet.name)).collect();
        art.own.sheets.extend(fresh);
        for (what, image) in self.warnings {
            report.approximated(what, quoted(&image));
        }
    }
}

/// A size in whole pixels, and at least one.
pub fn pixels(size: Vec2) -> (u32, u32) {
    let whole = |side: Fixed| u32::try_from(side.round().max(1)).unwrap_or(u32::MAX);
    (whole(size.x), whole(size.y))
}

pub fn units((width, height): (u32, u32)) -> Vec2 {
    Vec2 { x: Fixed::whole(width.into()), y: Fixed::whole(height.into()) }
}
