//! Bodies that may meet during a tick, with all that they may run into.

use std::ops::Range;

use super::impact::{Impact, Normal};
use super::member::IslandMember;
use super::obstacle::{Blocks, Obstacle, shown};
use super::press::Link;
use crate::geometry::{Axis, Cut, Fixed, Rect, Vec2};
use crate::level::Kind;
use crate::sim::log::IslandLeg;
use crate::sim::situation::{Situation, Thing};
use crate::sim::state::ThingHandle;
use crate::sim::world::World;

/// Two members that may meet.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
    /// How far from `b` the image is that `a` meets. Zero, unless they meet across the seam.
    pub lap: Fixed,
    /// Its normal points from `b` to `a`.
    pub impact: Option<Impact>,
}

impl Pair {
    /// The two members in their order along the normal's axis.
    #[inline]
    pub(super) fn low_and_high(&self, normal: Normal) -> (usize, usize) {
        if normal.positive { (self.b, self.a) } else { (self.a, self.b) }
    }

    /// Both rectangles, as `a` sees them.
    #[inline]
    pub fn rects(&self, members: &[IslandMember]) -> [Rect; 2] {
        [members[self.a].thing.rect, members[self.b].thing.rect.moved(Vec2::new(self.lap, 0))]
    }

    /// From `b` to `a`, if they lie flush.
    #[inline]
    pub fn normal(&self, members: &[IslandMember]) -> Option<Normal> {
        let [a, b] = self.rects(members);
        Normal::between(a, b)
    }

    /// If `me` is one of the two: the other, and where `me` meets it.
    pub fn other(&self, me: usize, members: &[IslandMember]) -> Option<(usize, Thing)> {
        let (other, lap) = match me {
            _ if me == self.a => (self.b, self.lap),
            _ if me == self.b => (self.a, -self.lap),
            _ => return None,
        };
        Some((other, members[other].thing.moved(Vec2::new(lap, 0))))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Island {
    /// By id.
    pub members: Vec<IslandMember>,
    pub obstacles: Vec<Obstacle>,
    pub pairs: Vec<Pair>,
    pub legs: Vec<IslandLeg>,
    /// Whether something that moves by itself could ever come near.
    pub near_motion: bool,
    pub has_slopes: bool,
    /// Whether the impacts were too many to follow, so that members may have ended up overlapping.
    pub gave_up: bool,
    /// How far the player was lifted up steps, and shifted past edges.
    pub stepped: Fixed,
    pub slipped: Vec2,
}

impl Island {
    pub fn clear(&mut self) {
        self.members.clear();
        self.obstacles.clear();
        self.pairs.clear();
        self.legs.clear();
        (self.near_motion, self.has_slopes, self.gave_up) = (false, false, false);
        (self.stepped, self.slipped) = (Fixed::ZERO, Vec2::ZERO);
    }

    #[inline]
    pub fn add_member(&mut self, member: IslandMember) {
        let next = self.obstacles.len();
        self.members.push(IslandMember { obstacles: next..next, ..member });
    }

    /// Gives the newest member something to run into.
    #[inline]
    pub fn add_obstacle(&mut self, situation: Situation<'_>, thing: Thing, course: Range<usize>) {
        let index = self.members.len() - 1;
        let member = &mut self.members[index];
        if let Some(blocks) = member.meets(situation, &thing) {
            let (impact, peak, motion) = (None, None, Vec2::ZERO);
            self.obstacles.push(Obstacle {
                member: index,
                thing,
                impact,
                peak,
                entered: 0,
                blocks,
                course,
                is_flank: false,
                motion,
                cut: None,
            });
            member.obstacles.end += 1;
            if thing.surface.uphill != 0 {
                self.add_flank();
            }
        }
    }

    fn add_flank(&mut self) {
        let Some(slope) = self.obstacles.last() else { return };
        self.members[slope.member].obstacles.end += 1;
        self.obstacles.push(Obstacle { is_flank: true, ..slope.clone() });
        self.has_slopes = true;
    }

    /// The same for the image of something that moves past a side.
    pub fn add_cut(
        &mut self,
        situation: Situation<'_>,
        thing: Thing,
        course: Range<usize>,
        cut: Cut,
    ) {
        let next = self.obstacles.len();
        self.add_obstacle(situation, Thing { rect: shown(cut), ..thing }, course);
        if let Some(added) = self.obstacles.get_mut(next) {
            added.cut = Some(Box::new(cut));
        }
    }

    /// Of the rungs that a member landed on, the one that throws it hardest, with that speed.
    #[inline]
    pub fn strongest_spring(
        &self,
        world: &World,
        member: &IslandMember,
    ) -> Option<(Fixed, ThingHandle)> {
        let met = self.obstacles[member.obstacles.clone()].iter();
        let rungs = met.filter(|it| it.thing.kind == Kind::Rung && it.impact.is_some());
        let springs = rungs.map(|rung| (world.at(rung.thing.handle.key).bounce, rung.thing.handle));
        let strongest =
            springs.reduce(|best, next| if world.outranks(next, best) { next } else { best });
        strongest.filter(|(speed, _)| !speed.is_zero())
    }

    /// Whether something has come out of the seam within a member, where no sweep could stop it.
    pub fn is_buried(&self, member: &IslandMember) -> bool {
        self.obstacles[member.obstacles.clone()].iter().any(|it| {
            it.cut.is_some()
                && it.blocks == Blocks::Everything
                && it.thing.rect.overlaps(member.thing.rect)
        })
    }

    pub(super) fn link(&self, pair: Pair, normal: Normal) -> Link {
        let (low, high) = pair.low_and_high(normal);
        let crosses_seam = normal.axis == Axis::X && !pair.lap.is_zero();
        let [position, ahead] = [low, high].map(|it| self.members[it].thing.rect.low(normal.axis));
        Link { low, high, position, is_out_of_order: crosses_seam || ahead <= position }
    }

    /// Makes this the island of one member that stays within `area`, where all else holds still.
    pub fn isolate(
        &mut self,
        situation: Situation<'_>,
        member: IslandMember,
        area: Rect,
        heeds: impl Fn(&Thing) -> bool,
    ) {
        let me = member.thing;
        self.clear();
        self.add_member(member);
        situation.near(area, |thing| {
            if thing.handle != me.handle && heeds(&thing) {
                self.add_obstacle(situation, thing, 0..0);
            }
        });
        for wall in situation.walls(me.rect).into_iter().flatten().filter(heeds) {
            self.add_obstacle(situation, wall, 0..0);
        }
    }
}
