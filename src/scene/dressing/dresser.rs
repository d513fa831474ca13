use std::cell::RefCell;

use foldhash::HashMap;

use super::ArtCache;
use super::layers::MOST_TILES;
use crate::dress::{Cutout, Outfit, Vacancies, Wardrobe};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::images::{Images, Patch};
use crate::level::Color;
use crate::level::art::Art;
use crate::scene::{Figure, Ink, Picture};
use crate::sim::{Key, World};

/// For the chunks of one frame, in rough nanoseconds.
const RENDERING_TIME: usize = 1_000_000;
/// In pixels. A skin or a sprite with smaller tiles is a plain colour.
const SMALLEST_TILE: f32 = 3.0;
/// With more cells than this in view, skins are plain colours.
const MOST_SKIN_CELLS: f64 = 16_000.0;
/// A cell at the edge looks for its neighbours, and so counts for this many more.
const EDGE_WEIGHT: f64 = 3.0;
const DEATH_TINT: Color = Color([255, 110, 110, 255]);

/// Draws the art of one frame.
pub struct Dresser<'a> {
    pub wardrobe: Wardrobe<'a>,
    pub(super) art: &'a Art,
    pub(super) bounds: Rect,
    pub(super) art_cache: &'a ArtCache,
    /// What is in view.
    pub(super) area: Rect,
    pub(super) vacancies: Vacancies,
    /// Whether there are too many tiles in view to draw each.
    pub(super) is_dense: bool,
    /// What is left for this frame.
    pub(super) rendering_time: usize,
    /// How many more tiles may stand in for chunks that are not cached yet.
    pub(super) spare_tiles: usize,
    has_plain_skins: bool,
    /// By the image's name and the corner of the source.
    averages: RefCell<HashMap<(&'a str, Vec2), Color>>,
}

impl Picture {
    pub fn cutout(&mut self, images: &Images, cutout: &Cutout<'_>) {
        let ((bitmap, source), Cutout { rect, flip, tint, .. }) = (images.part(cutout), *cutout);
        self.patch(&bitmap, Patch { source, area: self.view.area_of(rect), flip, tint });
    }

    /// How many of the screen's own pixels that many units take.
    pub(super) fn pixels(&self, units: Fixed) -> f32 {
        self.view.points(units) * self.pixels_per_point
    }

    /// The nearest length that is a whole number of the screen's own pixels.
    pub fn in_whole_pixels(&self, units: Fixed) -> Fixed {
        let pixels_per_unit = self.view.scale() * f64::from(self.pixels_per_point);
        ((units.to_f64() * pixels_per_unit).round() / pixels_per_unit).into()
    }
}

impl<'a> Dresser<'a> {
    /// `seconds` is the time in the run.
    pub fn new(
        art_cache: &'a ArtCache,
        world: &'a World,
        picture: &Picture,
        seconds: f64,
        is_off: impl Fn(Key) -> bool,
    ) -> Self {
        let (wardrobe, area) = (Wardrobe::new(world, seconds), picture.view.visible());
        let art = &*world.settings().art;
        art_cache.chunks.borrow_mut().begin_frame(&art.layers);
        let dresser = Self {
            vacancies: wardrobe.vacancies(area, is_off),
            wardrobe,
            art,
            bounds: world.settings().bounds,
            art_cache,
            area,
            is_dense: false,
            rendering_time: if art_cache.is_patient { usize::MAX } else { RENDERING_TIME },
            spare_tiles: MOST_TILES,
            has_plain_skins: false,
            averages: RefCell::default(),
        };
        Self { is_dense: dresser.is_dense(picture), ..dresser }
    }

    /// Looks at all that is to be drawn, to tell whether there is time for each cell of each skin.
    pub fn plan(&mut self, figures: impl Iterator<Item = Figure<'a>>) {
        let cells = figures.filter_map(|figure| {
            let Outfit::Skin(_, sheet) = self.wardrobe.outfit(figure.object, figure.kind)? else {
                return None;
            };
            let (seen, cell) = (figure.rect.intersection(self.area)?, sheet.tile_size());
            let count = |length: Fixed, side: Fixed| (length.to_f64() / side.to_f64()).ceil();
            let (across, down) = (count(seen.w, cell.x), count(seen.h, cell.y));
            Some(across * down + EDGE_WEIGHT * 2.0 * (across + down))
        });
        self.has_plain_skins = !self.art_cache.is_patient && cells.sum::<f64>() > MOST_SKIN_CELLS;
    }

    /// The colour of a cutout from far away.
    pub(super) fn hue(&self, cutout: &Cutout<'a>) -> Color {
        let average = || {
            let (bitmap, source) = self.art_cache.images.part(cutout);
            bitmap.average(source)
        };
        let key = (cutout.image, cutout.source.corner());
        self.averages.borrow_mut().entry(key).or_insert_with(average).times(cutout.tint)
    }

    /// Draws its art, or says `false` if it has none.
    pub fn wear(&self, picture: &mut Picture, figure: Figure<'_>) -> bool {
        let Figure { object, kind, dead, .. } = figure;
        let Some(outfit) = self.wardrobe.outfit(object, kind) else { return false };
        let is_tiny = |size: Vec2| picture.pixels(size.x.max(size.y)) < SMALLEST_TILE;
        let is_plain = match outfit {
            Outfit::Skin(_, sheet) => self.has_plain_skins || is_tiny(sheet.tile_size()),
            Outfit::Sprite(_, sheet) => {
                is_tiny(sheet.tile_size().zip(figure.rect.size(), Ord::max))
            }
            Outfit::Tiles(_) => false,
            Outfit::Unseen => return true,
        };
        if is_plain && let Some(sample) = self.wardrobe.sample(object, outfit) {
            picture.fill_shape(figure.shape(), Ink::from(self.hue(&sample)));
            return true;
        }
        self.wardrobe.dress(&figure.wearer(), self.area, &mut |cutout| {
            let tint = if dead { cutout.tint.times(DEATH_TINT) } else { cutout.tint };
            picture.cutout(&self.art_cache.images, &Cutout { tint, ..cutout });
        });
        picture.crumbling(figure);
        true
    }
}
