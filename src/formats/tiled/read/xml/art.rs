//! The attributes that bear only on art. One that is odd counts as missing.

use super::super::values::typed;
use crate::formats::import::art::MapImage;
use crate::formats::import::{Pixels, whole_number};
use crate::formats::tiled::style::{LayerStyle, MapStyle, TilesetImage, color, reversed_by};
use crate::formats::xml::Element;
use crate::geometry::Vec2;
use crate::level::Prop;
use crate::level::text::Source;

pub fn flag(element: &Element<'_>, name: &str) -> Option<bool> {
    typed("bool", element.get(name)?).ok().map(|it| it == Prop::Bool(true))
}

/// 0 if it is missing.
pub fn count(element: &Element<'_>, name: &str) -> u32 {
    element.get(name).and_then(|text| whole_number(text.trim()).ok()).unwrap_or(0)
}

pub fn point(element: &Element<'_>, names: [&str; 2]) -> Vec2 {
    let [x, y] = names.map(|name| Pixels::parse(element.get(name)?).ok());
    Vec2 { x: x.unwrap_or_default(), y: y.unwrap_or_default() }
}

pub fn parallax(layer: &Element<'_>) -> [Option<f64>; 2] {
    ["parallaxx", "parallaxy"].map(|name| layer.get(name)?.trim().parse().ok())
}

pub fn of_map(map: &Element<'_>) -> MapStyle {
    MapStyle {
        background: map.get("backgroundcolor").and_then(color),
        parallax_origin: point(map, ["parallaxoriginx", "parallaxoriginy"]),
        reversed: reversed_by(map.get("renderorder").unwrap_or_default()),
    }
}

pub fn of_layer(layer: &Element<'_>) -> LayerStyle {
    let opacity = layer.get("opacity").and_then(|text| text.trim().parse().ok());
    LayerStyle::new(flag(layer, "visible"), opacity, layer.get("tintcolor"), parallax(layer))
}

/// As yet without its image.
pub fn atlas(tileset: &Element<'_>) -> TilesetImage {
    let [margin, spacing, columns, count] =
        ["margin", "spacing", "columns", "tilecount"].map(|name| count(tileset, name));
    TilesetImage { image: None, margin, spacing, columns, count }
}

pub fn image(from: &Source, element: &Element<'_>) -> Option<MapImage> {
    let mut image = MapImage::named(from, element.get("source")?)?;
    image.size = Some((count(element, "width"), count(element, "height")));
    image.see_through = element.get("trans").and_then(color);
    Some(image)
}
