//! The small shifts that forgive the player: past a corner that its head clips, up a step, into an
//! opening under a ladder, and out of a squeeze.

use super::impact::Normal;
use super::obstacle::{Blocks, Obstacle};
use super::part::Part;
use super::slide::{Flush, Sliding};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::{Kind, Movement};
use crate::sim::situation::Thing;
use crate::sim::state::ThingHandle;

impl Sliding<'_> {
    /// Shifts a player that has just met something near its edge, and says whether it did.
    #[inline]
    pub(super) fn correct_corners(&mut self) -> bool {
        let Movement { step_height, edge_correction, .. } =
            self.situation.world.settings().movement;
        for stop in 0..self.resolver.stops.len() {
            let Flush { index, normal, leans } = self.resolver.stops[stop];
            let is_shifted = leans
                && match normal {
                    Normal::DOWN => self.slip_past_ceiling(self.island.obstacles[index].member),
                    Normal::UP => !edge_correction.is_zero() && self.slip_into_opening(index),
                    _ => !step_height.is_zero() && self.step_up(index, normal, step_height),
                };
            if is_shifted {
                return true;
            }
        }
        false
    }

    fn slip_past_ceiling(&mut self, index: usize) -> bool {
        let member = &self.island.members[index];
        let (most, shifted) = (member.intent.corner_correction, member.shifted);
        if most.is_zero() || member.soon.y <= Fixed::ZERO {
            return false;
        }
        let shift = self.shift_past(index, Normal::DOWN, |shift| (shifted + shift).abs() <= most);
        self.island.members[index].shifted += shift.unwrap_or_default().x;
        self.shift(index, shift)
    }

    fn slip_into_opening(&mut self, floor: usize) -> bool {
        let index = self.island.obstacles[floor].member;
        let member = &self.island.members[index];
        let goes_on_down = member.soon.y < Fixed::ZERO
            && member.intent.ladder.is_some_and(|ladder| ladder.foot < member.thing.rect.y);
        goes_on_down && self.slip_past_edge(index, &[Normal::UP])
    }

    /// Says whether the victim of a squeeze along `axis` has got out past one of the jaws.
    pub(super) fn slip_out_of_squeeze(&mut self, victim: usize, axis: Axis) -> bool {
        let jaws = [false, true].map(|positive| Normal { axis, positive });
        let is_out =
            self.island.members[victim].intent.is_player && self.slip_past_edge(victim, &jaws);
        if is_out {
            self.find_flush();
        }
        is_out
    }

    fn slip_past_edge(&mut self, index: usize, faces: &[Normal]) -> bool {
        let left = self.situation.world.settings().movement.edge_correction - self.slipped;
        let shifts =
            faces.iter().filter_map(|it| self.shift_past(index, *it, |by| by.abs() <= left));
        let shift = shifts.min_by_key(|shift| (shift.length_squared(), -shift.y));
        self.slipped += shift.map_or(Fixed::ZERO, |shift| (shift.x + shift.y).abs());
        self.island.slipped += shift.unwrap_or_default();
        self.shift(index, shift)
    }

    fn step_up(&mut self, wall: usize, normal: Normal, most: Fixed) -> bool {
        let index = self.island.obstacles[wall].member;
        let member = &self.island.members[index];
        let (rect, ahead) = (member.thing.rect, -normal.vector().x.signum());
        if !member.intent.is_player || !member.clings || member.soon.x.signum() != ahead {
            return false;
        }
        let nose = |rect: Rect| rect.moved(Vec2::new(Fixed::from_millionths(ahead), 0));
        let is_ramp = |it: &Thing| i64::from(it.surface.uphill) == ahead && !it.surface.is_steep;
        let ledges = self.blockers(index).filter(|it| it.overlaps(nose(rect)));
        let ledges = ledges.filter(|it| {
            matches!(it.kind, Kind::Solid | Kind::Slope) && it.handle != ThingHandle::BOUNDS
        });
        let rise =
            ledges.map(|it| if is_ramp(&it) { it.rect.y } else { it.rect.top() } - rect.y).max();
        let is_free = |by: &Vec2| {
            let end = rect.moved(*by);
            let is_in_the_way = |it: Thing| {
                it.overlaps(rect.swept(*by))
                    || (it.overlaps(nose(end)) && !(is_ramp(&it) && it.rect.y <= end.y))
            };
            !self.blockers(index).any(is_in_the_way)
        };
        let shift =
            rise.filter(|rise| Fixed::ZERO < *rise && *rise <= most).map(|it| Vec2::new(0, it));
        let Some(by) = shift.filter(is_free) else { return false };
        // The face of a steep slope, however low, leaves nothing to stand on.
        let (end, obstacles) = (nose(rect.moved(by)), &self.island.obstacles);
        let treads = member.obstacles.clone().filter(|&tread| {
            let Obstacle { thing, blocks, is_flank, .. } = &obstacles[tread];
            let is_toe = is_ramp(thing) && end.y == thing.rect.y && end.overlaps(thing.rect);
            *blocks == Blocks::Everything && !is_flank && (thing.bears(end) || is_toe)
        });
        let rank = |tread: &usize| self.situation.world.rank(obstacles[*tread].thing.handle);
        let Some(tread) = treads.min_by_key(rank) else { return false };
        self.change_carrier(index, tread);
        self.island.stepped += by.y;
        self.shift(index, Some(by))
    }

    /// All that the member may not overlap.
    fn blockers(&self, index: usize) -> impl Iterator<Item = Thing> + Clone {
        let island = &*self.island;
        let solids = island.obstacles[island.members[index].obstacles.clone()].iter();
        let solids = solids.filter(|obstacle| obstacle.blocks == Blocks::Everything);
        let others = island.pairs.iter().filter_map(move |pair| pair.other(index, &island.members));
        solids.map(|obstacle| obstacle.thing).chain(others.map(|(_, thing)| thing))
    }

    /// The shortest allowed move along the faces that push the member that way, to clear of them all.
    fn shift_past(
        &self,
        index: usize,
        face: Normal,
        allows: impl Fn(Fixed) -> bool,
    ) -> Option<Vec2> {
        let (rect, along) = (self.island.members[index].thing.rect, face.axis.other());
        let hair = face.reversed().vector().map(|part| Fixed::from_millionths(part.signum()));
        let is_flush = |it: &Thing, rect: Rect| it.overlaps(rect.moved(hair));
        let all = self
            .blockers(index)
            .filter(|it| is_flush(it, rect))
            .map(|it| it.rect)
            .reduce(Rect::union)?;
        let is_clear = |by: &Vec2| {
            self.blockers(index)
                .all(|it| !it.overlaps(rect.swept(*by)) && !is_flush(&it, rect.moved(*by)))
        };
        [all.high(along) - rect.low(along), all.low(along) - rect.high(along)]
            .into_iter()
            .filter(|shift| allows(*shift))
            .map(|shift| Vec2::along(along, shift))
            .filter(is_clear)
            .min_by_key(|shift| shift.on(along).abs())
    }

    /// Says whether there was a shift to make.
    fn shift(&mut self, index: usize, by: Option<Vec2>) -> bool {
        let Some(by) = by else { return false };
        self.sense(index, by, Part::NOTHING, self.now);
        let member = &mut self.island.members[index];
        member.thing.rect = member.thing.rect.moved(by);
        member.hull = member.hull.union(member.thing.rect);
        member.wanted += by;
        true
    }
}
