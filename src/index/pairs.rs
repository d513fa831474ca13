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
            self.near(self.tiers[0][self.entries[key as usize] as usize].rect(), |other, _| {
                if other != key {
                    visit(key, other);
                }
            });
        }
    }

    /// Visits the slots of each two touching entries that both lie under the group at `first`.
    fn pairs_under(&self, tier: usize, first: usize, visit: &mut impl FnMut(usize, usize)) {
        let group = &self.tiers[tier][first..];
        let group = &group[..group.len().min(FANOUT)];
        for (a, bounds) in group.iter().enumerate() {
            if tier > 0 {
                self.pairs_under(tier - 1, (first + a) * FANOUT, visit);
            }
            for (b, other) in group[..a].iter().enumerate() {
                if other.touches(bounds) {
                    self.pairs_across(tier, first + a, first + b, visit);
                }
            }
        }
    }

    /// The same for entries of which one lies under box `a` and the other under box `b`.
    fn pairs_across(&self, tier: usize, a: usize, b: usize, visit: &mut impl FnMut(usize, usize)) {
        let Some(below) = tier.checked_sub(1) else { return visit(a, b) };
        for a in self.touched(below, a * FANOUT, &self.tiers[tier][b]) {
            for b in self.touched(below, b * FANOUT, &self.tiers[below][a]) {
                self.pairs_across(below, a, b, visit);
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
