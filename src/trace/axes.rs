//! Between a trace's own coordinates and Cholla's, in which y is up and a rectangle is given by its
//! bottom-left corner. Each conversion is exactly undone by its opposite.

use crate::geometry::{Fixed, Rect, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TraceAxes {
    /// If the trace's y points down: the height from which it is measured.
    pub ceiling: Option<Fixed>,
    /// Whether a rectangle's x and y are its centre.
    pub is_centered: bool,
}

impl TraceAxes {
    /// A move, a velocity or a normal, in either direction.
    pub fn vector(self, vector: Vec2) -> Vec2 {
        if self.ceiling.is_some() { Vec2 { y: -vector.y, ..vector } } else { vector }
    }

    /// A point, in either direction.
    pub fn point(self, point: Vec2) -> Vec2 {
        self.ceiling.map_or(point, |ceiling| Vec2 { y: ceiling - point.y, ..point })
    }

    /// A rectangle of the trace's, as Cholla has it. A flipped sprite's has a negative size.
    pub fn to_cholla(self, rect: Rect) -> Rect {
        let size = rect.size().map(Fixed::abs);
        let back = rect.size().map(|side| side.min(Fixed::ZERO));
        let anchor = if self.is_centered { rect.corner() } else { rect.corner() + back };
        Rect::at(self.point(anchor) - self.anchor_in(size), size)
    }

    /// A rectangle of Cholla's, as the trace has it. That is for showing, and not for geometry.
    pub fn to_trace(self, rect: Rect) -> Rect {
        Rect::at(self.point(self.anchor_of(rect)), rect.size())
    }

    /// The point of a rectangle that the game calls its position, in Cholla's coordinates.
    pub fn anchor_of(self, rect: Rect) -> Vec2 {
        rect.corner() + self.anchor_in(rect.size())
    }

    fn anchor_in(self, size: Vec2) -> Vec2 {
        match (self.is_centered, self.ceiling) {
            (true, _) => size.map(|side| side.share(2)),
            (false, Some(_)) => Vec2 { x: Fixed::ZERO, y: size.y },
            (false, None) => Vec2::ZERO,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_convention_converts_there_and_back() {
        let (given, odd) = (Rect::new(10, 20, 4, 6), Rect::new(0.1, -7, 0.000_003, 1.000_001));
        for (ceiling, is_centered, corner) in [
            (None, false, (10, 20)),
            (None, true, (8, 17)),
            (Some(100), false, (10, 74)),
            (Some(100), true, (8, 77)),
        ] {
            let axes = TraceAxes { ceiling: ceiling.map(Fixed::from), is_centered };
            assert_eq!(axes.to_cholla(given), Rect::new(corner.0, corner.1, 4, 6));
            assert_eq!(axes.to_trace(axes.to_cholla(odd)), odd);
        }
    }
}
