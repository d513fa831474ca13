//! How Tiled draws a map and its layers, in the values that XML and JSON spell alike.

use crate::formats::import::art::MapImage;
use crate::geometry::{Fixed, Vec2};
use crate::level::Color;
use crate::level::art::ArtLayer;

#[derive(Clone, Copy, Default)]
pub struct MapStyle {
    pub background: Option<Color>,
    pub parallax_origin: Vec2,
    /// Whether tiles are drawn from the right, and whether from the bottom.
    pub reversed: (bool, bool),
}

pub fn reversed_by(render_order: &str) -> (bool, bool) {
    (render_order.starts_with("left"), render_order.ends_with("up"))
}

#[derive(Clone, Copy)]
pub struct LayerStyle {
    pub is_hidden: bool,
    /// From 0 to 1.
    pub opacity: f64,
    pub tint: Color,
    pub parallax: [f64; 2],
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self::new(None, None, None, [None; 2])
    }
}

impl LayerStyle {
    pub fn new(
        visible: Option<bool>,
        opacity: Option<f64>,
        tint: Option<&str>,
        parallax: [Option<f64>; 2],
    ) -> Self {
        let or_one = |number: Option<f64>| number.filter(|it| it.is_finite()).unwrap_or(1.0);
        Self {
            is_hidden: visible == Some(false),
            opacity: or_one(opacity).clamp(0.0, 1.0),
            tint: tint.and_then(color).unwrap_or(Color::WHITE),
            parallax: parallax.map(or_one),
        }
    }

    pub fn within(self, group: Self) -> Self {
        Self {
            is_hidden: self.is_hidden || group.is_hidden,
            opacity: self.opacity * group.opacity,
            tint: self.tint.times(group.tint),
            parallax: [0, 1]
                .map(|axis| (self.parallax[axis] * group.parallax[axis]).clamp(-100.0, 100.0)),
        }
    }

    /// That layer, drawn in this way.
    pub fn onto(self, layer: ArtLayer) -> ArtLayer {
        ArtLayer {
            invisible: self.is_hidden || self.opacity == 0.0,
            opacity: Fixed::from(self.opacity * 100.0),
            tint: Some(self.tint).filter(|tint| *tint != Color::WHITE),
            parallax: Vec2::new(self.parallax[0], self.parallax[1]),
            ..layer
        }
    }
}

/// What an image layer shows.
#[derive(Default)]
pub struct LayerImage {
    pub image: Option<MapImage>,
    pub repeats: (bool, bool),
}

/// How a tileset is cut from its one image.
#[derive(Default)]
pub struct TilesetImage {
    pub image: Option<MapImage>,
    pub margin: u32,
    pub spacing: u32,
    /// These two tell the image's size if nothing else does. They may be 0.
    pub columns: u32,
    pub count: u32,
}

/// Tiled writes the opacity first.
pub fn color(text: &str) -> Option<Color> {
    let mut color = Color::parse(text)?;
    if text.trim().trim_start_matches('#').len() == 8 {
        color.0.rotate_left(1);
    }
    Some(color)
}

pub fn color_text(Color([red, green, blue, opacity]): Color) -> String {
    let opacity = if opacity == u8::MAX { String::new() } else { format!("{opacity:02x}") };
    format!("#{opacity}{red:02x}{green:02x}{blue:02x}")
}
