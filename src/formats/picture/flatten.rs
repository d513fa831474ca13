//! Art becomes plain bitmaps, so that a picture needs no other file and has no seams.

use std::borrow::Cow;
use std::sync::Arc;

use crate::images::{Bitmap, Patch, Shrinking};
use crate::scene::{Area, Shape};

/// Turns each run of patches into one whole bitmap, with a pixel for each of the picture's. Each is
/// made when its turn comes, since there may be too many to hold.
pub fn flatten(shapes: &[Shape], screen: Area) -> impl Iterator<Item = Cow<'_, Shape>> {
    let is_art = |shape: &Shape| matches!(shape, Shape::Patches(..));
    shapes.chunk_by(move |a, b| is_art(a) && is_art(b)).filter_map(move |run| {
        match is_art(&run[0]) {
            true => merged(run, screen).map(Cow::Owned),
            false => Some(Cow::Borrowed(&run[0])),
        }
    })
}

fn merged(run: &[Shape], screen: Area) -> Option<Shape> {
    let images = run.iter().filter_map(|shape| match shape {
        Shape::Patches(bitmap, patches) => Some(patches.iter().map(move |patch| (bitmap, patch))),
        _ => None,
    });
    let patches = images.flatten();
    let area = patches.clone().map(|(_, patch)| patch.snapped(1.0)).reduce(Area::union)?;
    let area = Some(area.intersect(screen)).filter(Area::is_positive)?;
    let mut canvas = Bitmap::clear([area.width() as usize, area.height() as usize]);
    for (bitmap, patch) in patches {
        let area = patch.snapped(1.0).translate(-area.min.to_vec2());
        canvas.draw(bitmap, &Patch { area, ..*patch }, Shrinking::Average);
    }
    let whole = Patch::plain(canvas.area(), area);
    Some(Shape::Patches(Arc::new(canvas), vec![whole]))
}
