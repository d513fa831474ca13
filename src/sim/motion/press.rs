//! Decides, along one axis, how boxes that lie flush against each other move together.
//!
//! It is used twice: for the moves of a tick, and for the velocities that are left after it.

use crate::geometry::Fixed;

const UNBOUNDED: Fixed = Fixed::from_millionths(i64::MAX / 4);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    want: Fixed,
    /// The move of whatever carries it.
    carry: Fixed,
    priority: i32,
    /// The least and the most that solids allow, directly or through other boxes.
    pub least: Fixed,
    pub most: Fixed,
    pub result: Fixed,
    /// The strongest urge towards the positive and the negative side that reaches it.
    forward: Fixed,
    backward: Fixed,
}

impl Slot {
    pub fn new(want: Fixed, carry: Fixed, priority: i32) -> Self {
        let (least, most) = (-UNBOUNDED, UNBOUNDED);
        Self { want, carry, priority, least, most, result: want, forward: want, backward: want }
    }

    fn allowed(&self, value: Fixed) -> Fixed {
        value.max(self.least).min(self.most)
    }

    /// Applies something immovable that lies on the negative side, or else on the positive one.
    pub fn bound(&mut self, from_below: bool, by: Fixed) {
        if from_below {
            self.least = self.least.max(by);
        } else {
            self.most = self.most.min(by);
        }
    }

    /// Whether it would have gone into a neighbour on that side whose move is `by`.
    pub fn leans_on(&self, below: bool, by: Fixed) -> bool {
        self.result == by && if below { self.backward < by } else { self.forward > by }
    }
}

/// Two slots of which `low` may not move further than `high`.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub low: usize,
    pub high: usize,
    /// Where `low` is. Sorted by this, every link comes after those that lead to it, unless one
    /// is out of order.
    pub position: Fixed,
    /// Whether it crosses the seam, or `low` has got past `high` since it pressed on it.
    pub is_out_of_order: bool,
}

#[derive(Default)]
pub struct Press {
    pub slots: Vec<Slot>,
    pub links: Vec<Link>,
    priorities: Vec<i32>,
    is_out_of_order: bool,
}

impl Press {
    #[inline]
    pub fn start(&mut self, slots: impl Iterator<Item = Slot>, links: impl Iterator<Item = Link>) {
        self.slots.clear();
        self.slots.extend(slots);
        self.links.clear();
        for link in links {
            self.links.push(link);
        }
        self.is_out_of_order = self.links.iter().any(|link| link.is_out_of_order);
        self.links.sort_unstable_by_key(|link| link.position);
    }

    /// Passes each bound along the rows: what stops one box stops those behind it.
    #[inline]
    pub fn spread_bounds(&mut self) {
        if self.is_out_of_order { self.go_round(Self::pass_bounds) } else { self.pass_bounds() }
    }

    #[inline]
    fn spread_urges(&mut self) {
        if self.is_out_of_order { self.go_round(Self::pass_urges) } else { self.pass_urges() }
    }

    /// One pass takes a row only as far as a link that is out of order, and a row may even close into a ring.
    #[cold]
    fn go_round(&mut self, pass: fn(&mut Self)) {
        let mut before = Vec::new();
        while before != self.slots {
            before.clone_from(&self.slots);
            pass(self);
        }
    }

    #[inline]
    fn pass_bounds(&mut self) {
        for &Link { low, high, .. } in &self.links {
            self.slots[high].least = self.slots[high].least.max(self.slots[low].least);
        }
        for &Link { low, high, .. } in self.links.iter().rev() {
            self.slots[low].most = self.slots[low].most.min(self.slots[high].most);
        }
    }

    fn pass_urges(&mut self) {
        for &Link { low, high, .. } in &self.links {
            self.slots[high].forward = self.slots[high].forward.max(self.slots[low].forward);
        }
        for &Link { low, high, .. } in self.links.iter().rev() {
            self.slots[low].backward = self.slots[low].backward.min(self.slots[high].backward);
        }
    }

    /// For each slot, whether links lead to it from `first` towards that side.
    pub fn row_from(&self, first: usize, positive: bool) -> Vec<bool> {
        let mut row = vec![false; self.slots.len()];
        row[first] = true;
        self.extend_row(&mut row, positive, |_| true);
        row
    }

    /// Marks every slot to which links that pass the test lead from a marked one, towards that side.
    pub fn extend_row(&self, row: &mut [bool], positive: bool, passes: impl Fn(&Link) -> bool) {
        let mut follow = |grew: bool, link: &Link| {
            let (from, to) = if positive { (link.low, link.high) } else { (link.high, link.low) };
            let joins = row[from] && !row[to] && passes(link);
            row[to] |= joins;
            grew || joins
        };
        while match positive {
            true => self.links.iter().fold(false, &mut follow),
            false => self.links.iter().rfold(false, &mut follow),
        } {}
    }

    /// Sets every result, once the bounds are spread and none is contradictory.
    #[inline]
    pub fn resolve(&mut self, sideways: bool) {
        if self.links.is_empty() {
            self.slots.iter_mut().for_each(|slot| slot.result = slot.allowed(slot.want));
        } else {
            self.resolve_rows(sideways);
        }
    }

    fn resolve_rows(&mut self, sideways: bool) {
        // Boxes on one platform push each other as they would on still ground.
        let carry = self.slots[self.links[0].low].carry;
        let rides_along =
            |link: &Link| [link.low, link.high].map(|i| self.slots[i].carry) == [carry; 2];
        let rest = if self.links.iter().all(rides_along) { carry } else { Fixed::ZERO };
        if sideways {
            self.shove(rest);
        } else {
            self.block(rest);
        }
        for slot in &mut self.slots {
            (slot.forward, slot.backward) =
                (slot.want.max(slot.result), slot.want.min(slot.result));
        }
        self.spread_urges();
    }

    /// Sideways, each priority in turn takes what it wants of the room that is left.
    fn shove(&mut self, rest: Fixed) {
        let mut priorities = std::mem::take(&mut self.priorities);
        priorities.clear();
        priorities.extend(self.slots.iter().map(|slot| slot.priority));
        priorities.sort_unstable();
        priorities.dedup();
        for &priority in priorities.iter().rev() {
            self.urge(|slot| {
                if slot.priority == priority { slot.allowed(slot.want) - rest } else { Fixed::ZERO }
            });
            // Equals that meet head-on stop, and so push nothing else.
            self.urge(|slot| {
                let opposed = !slot.forward.is_zero() && !slot.backward.is_zero();
                if opposed { Fixed::ZERO } else { slot.result }
            });
            for slot in self.slots.iter_mut().filter(|slot| slot.priority == priority) {
                slot.least = slot.allowed(rest + slot.forward + slot.backward);
                slot.most = slot.least;
            }
            self.spread_bounds();
        }
        self.slots.iter_mut().for_each(|slot| slot.result = slot.least);
        self.priorities = priorities;
    }

    /// Gives each slot its own urge, kept in `result`, and spreads those along the rows.
    fn urge(&mut self, own: impl Fn(&Slot) -> Fixed) {
        for slot in &mut self.slots {
            slot.result = own(slot);
            slot.forward = slot.result.max(Fixed::ZERO);
            slot.backward = slot.result.min(Fixed::ZERO);
        }
        self.spread_urges();
    }

    /// Up and down, a body only ever slows another: it follows one that gives way, or stops.
    fn block(&mut self, rest: Fixed) {
        self.slots.iter_mut().for_each(|slot| slot.result = slot.allowed(slot.want));
        for &Link { low, high, .. } in self.links.iter().rev() {
            self.slots[low].result = self.slots[low].result.min(self.slots[high].result.max(rest));
        }
        for &Link { low, high, .. } in &self.links {
            self.slots[high].result = self.slots[high].result.max(self.slots[low].result.min(rest));
        }
    }
}
