use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::art::Sheet;
use crate::level::{Color, Flip};

/// A part of an image, and the place to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cutout<'a> {
    /// The image's file, relative to the level's folder. It is empty for a tile whose sheet is lost.
    pub image: &'a str,
    /// A colour of the image that is not to be drawn.
    pub see_through: Option<Color>,
    /// The part, in pixels from the image's top-left corner.
    pub source: Rect,
    /// Its place in the level, which it is stretched to fill.
    pub rect: Rect,
    /// How it is mirrored there.
    pub flip: Flip,
    /// What each of its pixels is multiplied by.
    pub tint: Color,
}

impl<'a> Cutout<'a> {
    /// A whole tile.
    pub(crate) fn of(sheet: &'a Sheet, index: u32, rect: Rect) -> Self {
        Self {
            image: &sheet.image,
            see_through: sheet.see_through,
            source: sheet.source(index),
            rect,
            flip: Flip::default(),
            tint: Color::WHITE,
        }
    }

    /// A tile at its own size, in the cell with that bottom-left corner.
    pub(crate) fn in_cell(sheet: &'a Sheet, index: u32, flip: Flip, corner: Vec2) -> Self {
        let size = sheet.tile_size();
        let size = if flip.diagonal { Vec2 { x: size.y, y: size.x } } else { size };
        Self { flip, ..Self::of(sheet, index, Rect::at(corner + sheet.offset, size)) }
    }

    /// What lies within `area`, for one that is not flipped.
    pub(super) fn cropped(self, area: Rect) -> Option<Self> {
        let (Self { source, rect, .. }, kept) = (self, self.rect.intersection(area)?);
        let across = |units: Fixed| source.w.scaled(units.millionths(), rect.w.millionths());
        let down = |units: Fixed| source.h.scaled(units.millionths(), rect.h.millionths());
        let source = Rect {
            x: source.x + across(kept.x - rect.x),
            y: source.y + down(rect.top() - kept.top()),
            w: across(kept.w),
            h: down(kept.h),
        };
        Some(Self { source, rect: kept, ..self })
    }
}
