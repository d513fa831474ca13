//! The keys that bear only on art. One that is odd counts as missing.

use super::wire::{Gid, TmjFrame, TmjLayer, TmjMap, TmjTileset};
use crate::formats::import::art::{MapImage, pixels};
use crate::formats::import::{Loose, Pixels};
use crate::formats::tiled::style::{
    LayerImage, LayerStyle, MapStyle, TilesetImage, color, reversed_by,
};
use crate::geometry::Vec2;
use crate::level::text::Source;

/// 0 if it is missing.
pub fn count(number: Loose<Gid>) -> u32 {
    number.0.map_or(0, |it| it.0)
}

pub fn of_map(map: &TmjMap) -> MapStyle {
    let [x, y] = [map.parallaxoriginx, map.parallaxoriginy].map(|it| it.0.unwrap_or_default().0);
    MapStyle {
        background: map.backgroundcolor.0.as_deref().and_then(color),
        parallax_origin: Vec2 { x, y },
        reversed: reversed_by(map.renderorder.0.as_deref().unwrap_or_default()),
    }
}

pub fn of_layer(layer: &TmjLayer) -> LayerStyle {
    let parallax = [layer.parallaxx, layer.parallaxy];
    LayerStyle::new(layer.visible.0, layer.opacity.0, layer.tintcolor.0.as_deref(), parallax)
}

pub fn image(
    from: &Source,
    name: Option<&str>,
    [width, height]: [Option<Pixels>; 2],
    see_through: Option<&str>,
) -> Option<MapImage> {
    let mut image = MapImage::named(from, name?)?;
    image.size = width.zip(height).map(|(x, y)| pixels(Vec2 { x: x.0, y: y.0 }));
    image.see_through = see_through.and_then(color);
    Some(image)
}

pub fn layer_image(from: &Source, layer: &TmjLayer) -> LayerImage {
    let size = [layer.imagewidth.0, layer.imageheight.0];
    LayerImage {
        image: image(from, layer.image.0.as_deref(), size, layer.transparentcolor.0.as_deref()),
        repeats: (layer.repeatx.0 == Some(true), layer.repeaty.0 == Some(true)),
    }
}

pub fn atlas(from: &Source, set: &TmjTileset) -> TilesetImage {
    let size = [set.imagewidth.0, set.imageheight.0];
    let image = image(from, set.image.0.as_deref(), size, set.transparentcolor.0.as_deref());
    let [margin, spacing, columns, count] =
        [set.margin, set.spacing, set.columns, set.tilecount].map(count);
    TilesetImage { image, margin, spacing, columns, count }
}

pub fn frames(animation: Loose<Vec<TmjFrame>>) -> Vec<(u32, u32)> {
    animation.0.into_iter().flatten().map(|it| (it.tileid.0, it.duration.0)).collect()
}
