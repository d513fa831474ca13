//! One tier of an index: boxes in groups, laid out so that a whole group is tested at once.

use crate::geometry::{Fixed, Rect, Vec2};

pub const FANOUT: usize = 8;
/// In millionths: no edge lies this far out, at 18 times the limit of a position. The difference
/// of two edges then leaves its top `FANOUT` bits to its sign.
const HORIZON: i64 = 1 << (62 - FANOUT);

/// The left and bottom edges in millionths, then the right and top ones negated. So a lesser
/// number is always further out. Edges, unlike a size, can express an empty box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds([i64; 4]);

impl Bounds {
    pub const EMPTY: Self = Self([HORIZON; 4]);

    /// An area to search, which may be of any size.
    #[inline]
    pub fn clamped(area: Rect) -> Self {
        Self(Self::from(area).0.map(|edge| edge.clamp(1 - HORIZON, HORIZON - 1)))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0[0] == HORIZON
    }

    #[inline]
    pub fn low(&self, axis: usize) -> i64 {
        self.0[axis]
    }

    #[inline]
    pub fn high(&self, axis: usize) -> i64 {
        -self.0[axis + 2]
    }

    #[inline]
    pub fn twice_center(&self, axis: usize) -> i64 {
        self.low(axis) + self.high(axis)
    }

    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        // No short cuts: these branches are too random to predict.
        let [a, b] = [self.0, other.0];
        (-a[0] - b[2]) | (-a[1] - b[3]) | (-a[2] - b[0]) | (-a[3] - b[1]) >= 0
    }

    #[inline]
    pub fn rect(&self) -> Rect {
        let point = |x, y| Vec2::new(Fixed::from_millionths(x), Fixed::from_millionths(y));
        let corner = point(self.low(0), self.low(1));
        Rect::at(corner, point(self.high(0), self.high(1)) - corner)
    }
}

impl From<Rect> for Bounds {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self([rect.x, rect.y, -rect.right(), -rect.top()].map(Fixed::millionths))
    }
}

/// For each side, that edge of each box.
#[derive(Clone, Debug)]
#[repr(align(16))]
struct BoxGroup([[i64; FANOUT]; 4]);

impl BoxGroup {
    const EMPTY: Self = Self([[HORIZON; FANOUT]; 4]);

    /// With no branch and no comparison, and by itself, it compiles to vector instructions.
    #[inline(never)]
    fn touched(&self, &Bounds([left, bottom, right, top]): &Bounds) -> Places {
        let ([lefts, bottoms, rights, tops], mut hits, mut place) = (&self.0, 0, 0);
        while place < FANOUT {
            let is_negative_if_touched = (lefts[place] + (right - 1))
                & (bottoms[place] + (top - 1))
                & (rights[place] + (left - 1))
                & (tops[place] + (bottom - 1));
            hits |= is_negative_if_touched & 1 << (64 - FANOUT + place);
            place += 1;
        }
        Places((hits.cast_unsigned() >> (64 - FANOUT)) as u32)
    }
}

/// Some places in a group, with a bit for each.
pub struct Places(u32);

impl Iterator for Places {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then(|| self.0.trailing_zeros() as usize % FANOUT)?;
        self.0 &= self.0 - 1;
        Some(place)
    }
}

/// Boxes in numbered slots. The slots that nothing was put in hold empty boxes.
#[derive(Clone, Debug)]
pub struct BoxTier(Vec<BoxGroup>);

impl BoxTier {
    #[inline]
    pub fn group_count(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn get(&self, slot: usize) -> Bounds {
        let BoxGroup(sides) = &self.0[slot / FANOUT];
        Bounds(std::array::from_fn(|side| sides[side][slot % FANOUT]))
    }

    /// The slot may be the first of a new group.
    #[inline]
    pub fn put(&mut self, slot: usize, Bounds(edges): Bounds) {
        debug_assert!(edges.iter().all(|edge| edge.abs() <= HORIZON));
        let BoxGroup(sides) = match self.0.get_mut(slot / FANOUT) {
            Some(group) => group,
            None => self.add_group(),
        };
        sides.iter_mut().zip(edges).for_each(|(side, edge)| side[slot % FANOUT] = edge);
    }

    #[cold]
    fn add_group(&mut self) -> &mut BoxGroup {
        self.0.push_mut(BoxGroup::EMPTY)
    }

    #[inline]
    pub fn around(&self, group: usize) -> Bounds {
        Bounds(self.0[group].0.each_ref().map(|side| side.iter().fold(HORIZON, |a, b| a.min(*b))))
    }

    /// Visits the places of each two boxes in that group that touch.
    #[inline(always)]
    pub fn pairs_in(&self, group: usize, mut visit: impl FnMut(usize, usize)) {
        let BoxGroup(sides) = &self.0[group];
        let at = |place: usize| Bounds(std::array::from_fn(|side| sides[side][place]));
        for a in (1..FANOUT).filter(|&a| !at(a).is_empty()) {
            (0..a).filter(|&b| at(a).touches(&at(b))).for_each(|b| visit(a, b));
        }
    }

    /// The places in that group whose boxes touch `area`.
    #[inline(always)]
    pub fn touched(&self, group: usize, area: &Bounds) -> Places {
        self.0[group].touched(area)
    }
}

impl FromIterator<Bounds> for BoxTier {
    /// It has at least one group.
    fn from_iter<I: IntoIterator<Item = Bounds>>(boxes: I) -> Self {
        let boxes = boxes.into_iter();
        let mut tier = Self(Vec::with_capacity(boxes.size_hint().0.div_ceil(FANOUT).max(1)));
        tier.add_group();
        boxes.enumerate().for_each(|(slot, bounds)| tier.put(slot, bounds));
        tier
    }
}
