//! The spatial index behind the simulation, picking, culling and overlap lists.
//!
//! It is a packed tree of bounding boxes in flat arrays. Unlike a grid, it does not mind a huge
//! box among tiny ones. Unlike the R-tree crates, it compares exact integers, clones as a plain
//! copy, and moves or removes one of 50,000 identical boxes without searching for it.

mod nearest;
mod pairs;
mod tier;

use std::ops::ControlFlow;

use crate::geometry::Rect;
pub use nearest::Nearest;
use tier::{Bounds, BoxTier, FANOUT};

const ABSENT: u32 = u32::MAX;
/// How much an edit wears the tree, in units of a small move.
const WEAR_OF_A_JUMP: usize = 128;
/// The tree is packed again once it has this much wear for each entry.
const WEAR_ALLOWED: usize = 32;

/// Rectangles under small integer keys.
#[derive(Clone, Debug)]
pub struct Index {
    /// Tier 0 holds the entries. Box `i` of each further tier surrounds group `i` of the one below.
    tiers: Vec<BoxTier>,
    /// The key of each entry. One whose key has moved on is empty, and has none.
    keys: Vec<u32>,
    /// The entry of each key.
    entries: Vec<u32>,
    wear: usize,
}

impl Default for Index {
    fn default() -> Self {
        Self::packed(Vec::new())
    }
}

impl FromIterator<(u32, Rect)> for Index {
    fn from_iter<I: IntoIterator<Item = (u32, Rect)>>(items: I) -> Self {
        Self::packed(items.into_iter().map(|(key, rect)| (key, rect.into())).collect())
    }
}

impl Index {
    fn packed(mut items: Vec<(u32, Bounds)>) -> Self {
        gather_neighbours(&mut items);
        let key_count = items.iter().map(|(key, _)| *key as usize + 1).max().unwrap_or(0);
        let mut entries = vec![ABSENT; key_count];
        for (entry, (key, _)) in items.iter().enumerate() {
            entries[*key as usize] = entry as u32;
        }
        let keys = items.iter().map(|(key, _)| *key).collect();
        let boxes = items.into_iter().map(|(_, bounds)| bounds).collect();
        let mut index = Self { tiers: vec![boxes], keys, entries, wear: 0 };
        index.add_missing_tiers();
        index
    }

    fn add_missing_tiers(&mut self) {
        while let Some(top) = self.tiers.last().filter(|top| top.group_count() > 1) {
            let above = (0..top.group_count()).map(|group| top.around(group));
            self.tiers.push(above.collect());
        }
    }

    /// Adds, moves or, with `None`, removes a key. Call [`Self::tidy`] after a batch of these.
    #[inline]
    pub fn set(&mut self, key: u32, rect: Option<Rect>) {
        let slot = self.set_entry(key, rect);
        if self.keys.len() > FANOUT {
            self.refit_above(slot);
        }
    }

    /// Moves the entry of an index that has only one.
    #[inline]
    pub fn move_only_entry(&mut self, rect: Rect) {
        debug_assert_eq!(self.keys.len(), 1);
        self.tiers[0].put(0, rect.into());
    }

    /// Adds a key, or moves one far from where it was, and tidies up. Many of these in a row leave
    /// the tree tight, which [`Self::set`] does not.
    pub fn put_afar(&mut self, key: u32, rect: Rect) {
        if self.keys.len() <= FANOUT {
            return self.set(key, Some(rect));
        }
        self.take_out(key);
        let slot = self.add_entry(key);
        self.tiers[0].put(slot, rect.into());
        self.refit_above(slot);
        // As with the digits of a counter, the newest entries merge into ever larger packed blocks.
        let count = self.keys.len();
        self.pack_from(count - (1 << count.trailing_zeros()));
        self.tidy();
    }

    /// Removes a key for good. Its entry stays, empty, until about half of all entries are.
    pub fn take_out(&mut self, key: u32) {
        if let Some(slot) = self.slot_of(key) {
            self.tiers[0].put(slot, Bounds::EMPTY);
            (self.keys[slot], self.entries[key as usize]) = (ABSENT, ABSENT);
            self.wear += 2 * WEAR_ALLOWED;
            self.refit_above(slot);
        }
    }

    /// Packs the entries from that slot on among themselves.
    fn pack_from(&mut self, first: usize) {
        if self.keys.len() - first <= 2 * FANOUT {
            return;
        }
        let mut items: Vec<_> = self.items_from(first).collect();
        gather_neighbours(&mut items);
        for (slot, (key, bounds)) in (first..).zip(items) {
            self.keys[slot] = key;
            self.tiers[0].put(slot, bounds);
            if key != ABSENT {
                self.entries[key as usize] = slot as u32;
            }
        }
        self.refit_from(first);
    }

    fn items_from(&self, first: usize) -> impl Iterator<Item = (u32, Bounds)> {
        (first..self.keys.len()).map(|slot| (self.keys[slot], self.tiers[0].get(slot)))
    }

    /// Fits the boxes around the entries from that slot on.
    fn refit_from(&mut self, mut first: usize) {
        for tier in 1..self.tiers.len() {
            first /= FANOUT;
            for group in first..self.tiers[tier - 1].group_count() {
                let around = self.tiers[tier - 1].around(group);
                self.tiers[tier].put(group, around);
            }
        }
        self.add_missing_tiers();
    }

    fn refit_above(&mut self, mut slot: usize) {
        for tier in 1..self.tiers.len() {
            slot /= FANOUT;
            let (around, above) = (self.tiers[tier - 1].around(slot), &mut self.tiers[tier]);
            if slot / FANOUT < above.group_count() && above.get(slot) == around {
                break;
            }
            above.put(slot, around);
        }
        self.add_missing_tiers();
    }

    /// Changes an entry but not the boxes around it, and says which entry it is.
    #[inline(always)]
    fn set_entry(&mut self, key: u32, rect: Option<Rect>) -> usize {
        let bounds = rect.map_or(Bounds::EMPTY, Bounds::from);
        let slot = self.slot_of(key).unwrap_or_else(|| self.add_entry(key));
        self.wear += if self.tiers[0].get(slot).touches(&bounds) { 1 } else { WEAR_OF_A_JUMP };
        self.tiers[0].put(slot, bounds);
        slot
    }

    #[inline(never)]
    fn add_entry(&mut self, key: u32) -> usize {
        let slot = self.keys.len();
        self.entries.resize(self.entries.len().max(key as usize + 1), ABSENT);
        self.entries[key as usize] = slot as u32;
        self.keys.push(key);
        self.tiers[0].put(slot, Bounds::EMPTY);
        slot
    }

    /// Applies a batch of [`Self::set`], and tidies up.
    #[inline]
    pub fn set_all(&mut self, changes: impl Iterator<Item = (u32, Option<Rect>)>) {
        // Fitting every box once is then less work than fitting some for each change.
        if changes.size_hint().0 > FANOUT.max(self.keys.len() / FANOUT) {
            self.set_wholesale(changes);
        } else {
            changes.for_each(|(key, rect)| self.set(key, rect));
        }
        self.tidy();
    }

    /// New entries are packed among themselves, which spares packing the old ones again.
    fn set_wholesale(&mut self, changes: impl Iterator<Item = (u32, Option<Rect>)>) {
        let mut new = Vec::new();
        for (key, rect) in changes {
            match rect {
                Some(rect) if self.slot_of(key).is_none() => new.push((key, Bounds::from(rect))),
                _ => {
                    self.set_entry(key, rect);
                }
            }
        }
        gather_neighbours(&mut new);
        self.wear += new.len() * WEAR_ALLOWED;
        for (key, bounds) in new {
            let slot = self.slot_of(key).unwrap_or_else(|| self.add_entry(key));
            self.tiers[0].put(slot, bounds);
        }
        self.refit_from(0);
    }

    #[inline]
    fn slot_of(&self, key: u32) -> Option<usize> {
        self.entries.get(key as usize).filter(|slot| **slot != ABSENT).map(|slot| *slot as usize)
    }

    /// Packs the tree again if edits have left it loose. Answers never depend on this; speed does.
    #[inline]
    pub fn tidy(&mut self) {
        if self.keys.len() > FANOUT && self.wear > WEAR_ALLOWED * self.keys.len() {
            self.repack();
        }
    }

    fn repack(&mut self) {
        let mut items: Vec<_> = self.items_from(0).collect();
        items.retain(|(_, bounds)| !bounds.is_empty());
        *self = Self::packed(items);
    }

    /// The box around everything.
    pub fn extent(&self) -> Option<Rect> {
        let all = self.tiers.last()?.around(0);
        (!all.is_empty()).then(|| all.rect())
    }

    /// Visits each entry that overlaps or touches `area`, in no particular order.
    pub fn near(&self, area: Rect, mut visit: impl FnMut(u32, Rect)) {
        let _: ControlFlow<()> = self.try_near(area, |key, rect| {
            visit(key, rect);
            ControlFlow::Continue(())
        });
    }

    /// Like [`Self::near`], but stops when the visitor breaks.
    pub fn try_near<T>(
        &self,
        area: Rect,
        mut visit: impl FnMut(u32, Rect) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.descend(self.tiers.len() - 1, 0, &Bounds::clamped(area), &mut visit)
    }

    fn descend<T>(
        &self,
        tier: usize,
        group: usize,
        area: &Bounds,
        visit: &mut impl FnMut(u32, Rect) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let boxes = &self.tiers[tier];
        for slot in boxes.touched(group, area).map(|place| group * FANOUT + place) {
            match tier.checked_sub(1) {
                Some(below) => self.descend(below, slot, area, visit)?,
                None => visit(self.keys[slot], boxes.get(slot).rect())?,
            }
        }
        ControlFlow::Continue(())
    }
}

/// Orders items so that each group, at every tier, holds boxes that lie close together.
fn gather_neighbours(items: &mut [(u32, Bounds)]) {
    if items.len() <= FANOUT {
        return;
    }
    // A sample is enough to tell which way the items spread.
    let spread = |axis| {
        let sample = items.iter().step_by(1 + items.len() / 32);
        let centers = sample.map(|(_, bounds)| bounds.twice_center(axis));
        let (least, most) = centers.fold((i64::MAX, i64::MIN), |(a, b), it| (a.min(it), b.max(it)));
        most - least
    };
    let axis = usize::from(spread(1) > spread(0));
    // A power of two, so that no group straddles the cut.
    let cut = items.len().next_power_of_two() / 2;
    items.select_nth_unstable_by_key(cut, |(_, bounds)| bounds.twice_center(axis));
    let (lower, upper) = items.split_at_mut(cut);
    gather_neighbours(lower);
    gather_neighbours(upper);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_rect};

    #[test]
    fn an_area_of_any_size_finds_the_farthest_entries() {
        let (far, all) = (crate::limits::POSITION * 4, crate::geometry::Fixed::from(f64::MAX));
        let corners = [(-far, -far), (far, far)].map(|(x, y)| Rect { x, y, w: far, h: far });
        let index: Index = (0..).zip(corners).collect();
        let found = |area| {
            let mut found = Vec::new();
            index.near(area, |_, rect| found.push(rect));
            found
        };
        assert_eq!(found(Rect { x: -all, y: -all, w: all + all, h: all + all }), corners);
        assert_eq!(found(Rect { x: all, y: -all, w: all, h: all + all }), []);
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn finds_what_a_plain_search_finds(
            start in vec(small_rect(), 0..100),
            edits in vec((0..150_u32, proptest::option::of(small_rect()), any::<bool>()), 0..150),
            area in small_rect(),
        ) {
            let mut plain: BTreeMap<u32, Rect> = (0..).zip(start).collect();
            let mut index: Index = plain.clone().into_iter().step_by(2).collect();
            index.set_all(plain.iter().map(|(key, rect)| (*key, Some(*rect))));
            for (key, rect, tidy) in edits {
                match rect {
                    Some(rect) if key % 4 > 0 => index.put_afar(key, rect),
                    None if key % 2 > 0 => index.take_out(key),
                    _ => index.set(key, rect),
                }
                if tidy {
                    index.tidy();
                }
                match rect {
                    Some(rect) => plain.insert(key, rect),
                    None => plain.remove(&key),
                };
                let mut found = BTreeMap::new();
                index.near(area, |key, rect| assert!(found.insert(key, rect).is_none()));
                let mut expected = plain.clone();
                expected.retain(|_, rect| rect.touches(area));
                prop_assert_eq!(found, expected);
                prop_assert_eq!(index.extent(), plain.values().copied().reduce(Rect::union));
            }
        }
    }
}
