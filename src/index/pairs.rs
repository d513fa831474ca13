//! Finds the entries of an index that touch each other.

use super::{FANOUT, Index};

impl Index {
    /// Visits, once or twice, each touching pair that has one of `keys` in it. It visits the other
    /// pairs too where finding all of them at once is quicker.
    pub fn touching(
        &self,
        keys: impl ExactSizeIterator<Item = u32>,
        mut visit: impl FnMut(u32, u32),
    ) {
        if keys.len() > self.keys.len() / 4 {
            let top = self.tiers.len() - 1;
            return self.pairs_under(top, 0, &mut |a, b| visit(self.keys[a], self.keys[b]));
        }
        for key in keys {
            self.near(self.tiers[0].get(self.entries[key as usize] as usize).rect(), |other, _| {
                if other != key {
                    visit(key, other);
                }
            });
        }
    }

    /// Visits the slots of each two touching entries that both lie under that group.
    fn pairs_under(&self, tier: usize, group: usize, visit: &mut impl FnMut(usize, usize)) {
        let first = group * FANOUT;
        if let Some(below) = tier.checked_sub(1) {
            for group in first..self.tiers[below].group_count().min(first + FANOUT) {
                self.pairs_under(below, group, visit);
            }
        }
        self.tiers[tier]
            .pairs_in(group, |a, b| self.pairs_across(tier, first + a, first + b, visit));
    }

    /// The same for entries of which one lies under box `a` and the other under box `b`.
    #[inline(always)]
    fn pairs_across(&self, tier: usize, a: usize, b: usize, visit: &mut impl FnMut(usize, usize)) {
        if tier == 0 { visit(a, b) } else { self.pairs_across_groups(tier - 1, a, b, visit) }
    }

    fn pairs_across_groups(
        &self,
        tier: usize,
        a: usize,
        b: usize,
        visit: &mut impl FnMut(usize, usize),
    ) {
        let boxes = &self.tiers[tier];
        for one in boxes.touched(a, &self.tiers[tier + 1].get(b)).map(|place| a * FANOUT + place) {
            for other in boxes.touched(b, &boxes.get(one)) {
                self.pairs_across(tier, one, b * FANOUT + other, visit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_rect};

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn finds_the_pairs_that_a_plain_search_finds(
            rects in vec(small_rect(), 0..100),
            share in 1..8_u32,
        ) {
            let index: Index = (0..).zip(rects.iter().copied()).collect();
            let (count, asked) = (rects.len() as u32, rects.len() as u32 / share);
            let mut found = BTreeSet::new();
            index.touching(0..asked, |a, b| _ = found.insert((a.min(b), a.max(b))));
            found.retain(|(a, _)| *a < asked);
            let all = (0..asked).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
            let touching = all.filter(|&(a, b)| rects[a as usize].touches(rects[b as usize]));
            prop_assert_eq!(found, touching.collect());
        }
    }
}
