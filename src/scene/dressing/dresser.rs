use super::Studio;
use crate::dress::{Cutout, Vacancies, Wardrobe};
use crate::geometry::Rect;
use crate::images::{Images, Patch};
use crate::scene::{Figure, Picture};
use crate::sim::{Key, World};

/// Draws the art of one frame.
pub struct Dresser<'a> {
    pub wardrobe: Wardrobe<'a>,
    studio: &'a Studio,
    /// What is in view.
    area: Rect,
    vacancies: Vacancies,
}

impl Picture {
    pub fn cutout(&mut self, images: &Images, cutout: &Cutout<'_>) {
        let ((bitmap, source), Cutout { rect, flip, tint, .. }) = (images.part(cutout), *cutout);
        self.patch(&bitmap, Patch { source, area: self.view.area_of(rect), flip, tint });
    }
}

impl<'a> Dresser<'a> {
    pub fn new(
        studio: &'a Studio,
        world: &'a World,
        picture: &Picture,
        seconds: f64,
        is_off: impl Fn(Key) -> bool,
    ) -> Self {
        let (wardrobe, area) = (Wardrobe::new(world, seconds), picture.view.visible());
        Self { vacancies: wardrobe.vacancies(area, is_off), wardrobe, studio, area }
    }

    pub fn layer(&self, picture: &mut Picture, place: usize) {
        let layer = self.wardrobe.layer(place, Some(self.area.center()));
        if !layer.layer.invisible {
            let draw = &mut |cutout| picture.cutout(&self.studio.images, &cutout);
            layer.picture(self.area, draw);
            layer.tiles(self.area, &self.vacancies, draw);
        }
    }

    /// Says whether it has art.
    pub fn wear(&self, picture: &mut Picture, figure: Figure<'_>) -> bool {
        let draw = &mut |cutout| picture.cutout(&self.studio.images, &cutout);
        self.wardrobe.dress(&figure.wearer(), self.area, draw)
    }
}
