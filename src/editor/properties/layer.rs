//! The numbers and the colours of a layer that can be typed.

use crate::geometry::{Axis, Fixed, Rect};
use crate::level::Color;
use crate::level::art::ArtLayer;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LayerColor {
    Tint,
    Fill,
}

impl LayerColor {
    pub fn of(self, layer: &mut ArtLayer) -> &mut Option<Color> {
        match self {
            Self::Tint => &mut layer.tint,
            Self::Fill => &mut layer.fill,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LayerNumber {
    Opacity,
    Parallax(Axis),
    Cell(Axis),
    Origin(Axis),
    PictureCorner(Axis),
    PictureSize(Axis),
}

impl LayerNumber {
    /// `None` for those of a picture that the layer does not have.
    pub(in crate::editor) fn of(self, layer: &mut ArtLayer) -> Option<&mut Fixed> {
        let picture = layer.picture.as_mut().map(|picture| &mut picture.rect);
        match self {
            Self::Opacity => Some(&mut layer.opacity),
            Self::Parallax(axis) => Some(layer.parallax.on_mut(axis)),
            Self::Cell(axis) => Some(layer.cell.on_mut(axis)),
            Self::Origin(axis) => Some(layer.origin.on_mut(axis)),
            Self::PictureCorner(axis) => {
                picture.map(|Rect { x, y, .. }| if axis == Axis::X { x } else { y })
            }
            Self::PictureSize(axis) => {
                picture.map(|Rect { w, h, .. }| if axis == Axis::X { w } else { h })
            }
        }
    }
}
