use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Axis, Fixed, Overlap, Vec2};

/// An upright rectangle, given by its bottom-left corner and its size.
///
/// ```
/// use cholla::{Rect, Vec2};
///
/// let room = Rect::new(0, 0, 100, 100);
/// assert!(room.contains_point(Vec2::new(100, 0)));
/// assert!(room.contains(Rect::new(10, 10, 5, 5)));
/// // Touching is not overlapping, and decimals are exact.
/// assert!(!Rect::new(0.1, 0, 0.2, 1).overlaps(Rect::new(0.3, 0, 1, 1)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: Fixed,
    /// The bottom edge.
    pub y: Fixed,
    /// The width.
    pub w: Fixed,
    /// The height.
    pub h: Fixed,
}

impl Rect {
    /// A rectangle from integers, floats or [`Fixed`] numbers.
    pub fn new(
        x: impl Into<Fixed>,
        y: impl Into<Fixed>,
        w: impl Into<Fixed>,
        h: impl Into<Fixed>,
    ) -> Self {
        Self { x: x.into(), y: y.into(), w: w.into(), h: h.into() }
    }

    /// The right edge.
    pub fn right(self) -> Fixed {
        self.x + self.w
    }

    /// The top edge.
    pub fn top(self) -> Fixed {
        self.y + self.h
    }

    /// The bottom-left corner.
    pub fn corner(self) -> Vec2 {
        Vec2 { x: self.x, y: self.y }
    }

    /// The width and the height.
    pub fn size(self) -> Vec2 {
        Vec2 { x: self.w, y: self.h }
    }

    /// The middle, to the nearest millionth.
    pub fn center(self) -> Vec2 {
        self.corner() + self.size().map(|side| side / 2)
    }

    /// `[x, y, w, h]`, for drawing.
    pub fn to_f32(self) -> [f32; 4] {
        [self.x, self.y, self.w, self.h].map(Fixed::to_f32)
    }

    /// The same rectangle somewhere else.
    #[must_use]
    pub fn moved(self, by: Vec2) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y, ..self }
    }

    /// Whether the point is inside or on an edge.
    pub fn contains_point(self, point: Vec2) -> bool {
        (self.x..=self.right()).contains(&point.x) && (self.y..=self.top()).contains(&point.y)
    }

    /// Whether all of `other` is inside, edges included.
    pub fn contains(self, other: Self) -> bool {
        self.x <= other.x
            && other.right() <= self.right()
            && self.y <= other.y
            && other.top() <= self.top()
    }

    /// Whether the two share a positive area. Touching edges or corners do not.
    pub fn overlaps(self, other: Self) -> bool {
        self.shares(other, Axis::X) && self.shares(other, Axis::Y)
    }

    /// The shared rectangle, if the two overlap.
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.overlaps(other).then(|| {
            Self::spanning(
                self.corner().zip(other.corner(), Fixed::max),
                self.far_corner().zip(other.far_corner(), Fixed::min),
            )
        })
    }

    /// The area, percentages, depth and push of this rectangle against `other`, if they overlap.
    pub fn overlap(self, other: Self) -> Option<Overlap> {
        Overlap::of(self, other)
    }

    pub(crate) fn at(corner: Vec2, size: Vec2) -> Self {
        Self { x: corner.x, y: corner.y, w: size.x, h: size.y }
    }

    /// The rectangle with these two opposite corners, in any order.
    pub(crate) fn spanning(a: Vec2, b: Vec2) -> Self {
        Self::at(a.zip(b, Fixed::min), (a - b).map(Fixed::abs))
    }

    /// The top-right corner.
    pub(crate) fn far_corner(self) -> Vec2 {
        self.corner() + self.size()
    }

    pub(crate) fn low(self, axis: Axis) -> Fixed {
        self.corner().on(axis)
    }

    pub(crate) fn high(self, axis: Axis) -> Fixed {
        self.far_corner().on(axis)
    }

    /// The length that the two have in common along `axis`. A gap counts as negative.
    pub(crate) fn shared_length(self, other: Self, axis: Axis) -> Fixed {
        self.high(axis).min(other.high(axis)) - self.low(axis).max(other.low(axis))
    }

    pub(crate) fn shares(self, other: Self, axis: Axis) -> bool {
        self.shared_length(other, axis) > Fixed::ZERO
    }

    /// Whether the two overlap, or meet at an edge or a corner.
    pub(crate) fn touches(self, other: Self) -> bool {
        self.x <= other.right()
            && other.x <= self.right()
            && self.y <= other.top()
            && other.y <= self.top()
    }

    /// Whether this lies flush on top of `ground`.
    pub(crate) fn stands_on(self, ground: Self) -> bool {
        self.y == ground.top() && self.shares(ground, Axis::X)
    }

    /// The smallest rectangle around both.
    pub(crate) fn union(self, other: Self) -> Self {
        let corner = self.corner().zip(other.corner(), Fixed::min);
        Self::at(corner, self.far_corner().zip(other.far_corner(), Fixed::max) - corner)
    }

    /// The smallest rectangle around this one before and after a move.
    pub(crate) fn swept(self, by: Vec2) -> Self {
        Self::at(self.corner() + by.zip(Vec2::ZERO, Fixed::min), self.size() + by.map(Fixed::abs))
    }

    /// With `margin` added on every side.
    pub(crate) fn grown(self, margin: Vec2) -> Self {
        Self::at(self.corner() - margin, self.size() + margin + margin)
    }

    /// In millionths, squared.
    pub(crate) fn exact_area(self) -> i128 {
        i128::from(self.w.millionths()) * i128::from(self.h.millionths())
    }

    /// The area in common, in millionths squared.
    pub(crate) fn shared_area(self, other: Self) -> i128 {
        self.intersection(other).map_or(0, Self::exact_area)
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {}, {})", self.x, self.y, self.w, self.h)
    }
}

impl fmt::Debug for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Rect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.x, self.y, self.w, self.h).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rect {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [x, y, w, h] = super::tuple::numbers(deserializer, "four numbers, (x, y, w, h)")?;
        Ok(Self { x, y, w, h })
    }
}
