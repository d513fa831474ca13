//! Corner correction: a rising head that clips a corner slides past it.

use super::island::{Blocks, Normal};
use super::part::Part;
use super::slide::Sliding;
use crate::geometry::{Fixed, Rect, Vec2};

impl Sliding<'_> {
    /// Shifts a player whose head has just met a ceiling near its edge, and says whether it did.
    pub(super) fn correct_corners(&mut self) -> bool {
        let bumped =
            self.resolver.stops.iter().filter(|stop| stop.leans && stop.normal == Normal::DOWN);
        let mut heads = bumped.map(|stop| self.island.obstacles[stop.index].member);
        let Some(index) = heads.find(|&index| {
            let member = &self.island.members[index];
            member.intent.corner_correction > Fixed::ZERO && member.soon.y > Fixed::ZERO
        }) else {
            return false;
        };
        let Some(shift) = self.shift_past_ceiling(index) else { return false };
        self.sense(index, shift, Part::NOTHING, self.now);
        let member = &mut self.island.members[index];
        member.thing.rect = member.thing.rect.moved(shift);
        member.hull = member.hull.union(member.thing.rect);
        member.wanted += shift;
        member.shifted += shift.x;
        true
    }

    fn shift_past_ceiling(&self, index: usize) -> Option<Vec2> {
        let (island, member) = (&*self.island, &self.island.members[index]);
        let rect = member.thing.rect;
        let solids = island.obstacles[member.obstacles.clone()].iter();
        let solids = solids.filter(|obstacle| obstacle.blocks == Blocks::Everything);
        let others = island.pairs.iter().filter_map(|pair| pair.other(index, &island.members));
        let blockers = solids.map(|obstacle| obstacle.thing).chain(others.map(|(_, thing)| thing));
        let blockers = blockers.map(|thing| thing.rect);
        let ceiling = blockers.clone().filter(|above| above.stands_on(rect)).reduce(Rect::union)?;
        let is_clear = |by: &Vec2| {
            let (way, end) = (rect.swept(*by), rect.moved(*by));
            blockers.clone().all(|other| !other.overlaps(way) && !other.stands_on(end))
        };
        [ceiling.right() - rect.x, ceiling.x - rect.right()]
            .into_iter()
            .filter(|shift| (member.shifted + *shift).abs() <= member.intent.corner_correction)
            .map(|shift| Vec2::new(shift, 0))
            .filter(is_clear)
            .min_by_key(|shift| shift.x.abs())
    }
}
