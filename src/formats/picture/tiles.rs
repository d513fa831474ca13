//! The tile and picture layers alone, as a map editor exports them.

use emath::{pos2, vec2};

use super::{mark, png};
use crate::dress::{Cutout, Vacancies, Wardrobe};
use crate::geometry::Fixed;
use crate::images::{Bitmap, Images, Patch, Shrinking};
use crate::limits::{Grouped, IMAGE_SIDE};
use crate::scene::Area;
use crate::sim::World;

/// A PNG file of the level's bounds, with one pixel a unit, on transparency and with no parallax.
pub fn tiles_picture(world: &World, images: &Images) -> Result<Vec<u8>, String> {
    let bounds = world.settings().bounds;
    let size = [bounds.w, bounds.h].map(|side| side.to_f64().ceil() as usize);
    if size.iter().any(|side| *side > IMAGE_SIDE as usize) {
        let ([width, height], most) = (size.map(Grouped), Grouped(IMAGE_SIDE));
        return Err(format!(
            "its tiles would take {width} × {height} pixels, and the limit is {most} a side"
        ));
    }
    let (mut canvas, wardrobe) = (Bitmap::clear(size), Wardrobe::new(world, 0.0));
    let draw = &mut |cutout: Cutout<'_>| {
        let ((bitmap, source), Cutout { rect, flip, tint, .. }) = (images.part(&cutout), cutout);
        let [x, y] = [rect.x - bounds.x, bounds.top() - rect.top()].map(Fixed::to_f32);
        let area = Area::from_min_size(pos2(x, y), vec2(rect.w.to_f32(), rect.h.to_f32()));
        canvas.draw(&bitmap, &Patch { source, area, flip, tint }, Shrinking::PickOne);
    };
    let places = wardrobe.strata().into_iter().filter_map(|stratum| stratum.layer());
    let layers = places.map(|place| wardrobe.layer(place, None));
    for layer in layers.filter(|it| !it.layer.is_hidden_in_maps()) {
        layer.picture(bounds, &mut |cutout| draw(images.whole(cutout)));
        layer.tiles(bounds, &Vacancies::default(), draw);
    }
    png::encode(&canvas.plain_bytes(), size).map(mark::sign_png)
}
