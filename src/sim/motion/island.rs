//! Bodies that may meet during a tick, with all that they may run into.

use std::ops::Range;

use super::press::Link;
use crate::geometry::{Axis, Cut, Fixed, Rect, Vec2, Wedge};
use crate::level::Kind;
use crate::sim::log::IslandLeg;
use crate::sim::situation::{Situation, Thing};
use crate::sim::state::{Cause, ThingHandle};
use crate::sim::track::Waypoint;
use crate::sim::world::World;

/// What a body means to do in this tick, before anything gets in its way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// Its own move.
    pub by: Vec2,
    /// Its velocity at the end of the tick.
    pub velocity: Vec2,
    /// Whether what it stands on carries it.
    pub rides: bool,
    /// The ladder that it holds, which carries it.
    pub ladder: Option<ThingHandle>,
    /// The height at which that ladder, and any stacked under it, begins.
    pub ladder_foot: Fixed,
    /// Whether it is still on that ladder after this move.
    pub climbing: bool,
    /// Whether it passes the rungs that the pilot is dropping through.
    pub drops: bool,
    /// Whether it is the level's player, who stomps enemies, steps up and slips past edges.
    pub is_player: bool,
    /// How far a clipped corner may shift it sideways.
    pub corner_correction: Fixed,
    /// Whether its island keeps the legs of its way.
    pub observed: bool,
}

impl Intent {
    /// Around the moves that it may make by itself.
    #[inline]
    pub(super) fn moves(&self) -> Rect {
        let sidestep = if self.by.y > Fixed::ZERO { self.corner_correction } else { Fixed::ZERO };
        Rect::spanning(Vec2::ZERO, self.by).grown(Vec2::new(sidestep, 0))
    }
}

/// The direction in which one box pushes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Normal {
    pub axis: Axis,
    pub positive: bool,
}

impl Normal {
    pub const UP: Self = Self { axis: Axis::Y, positive: true };
    pub const DOWN: Self = Self { axis: Axis::Y, positive: false };

    /// From `other` to `rect`, if they lie flush along a side.
    pub fn between(rect: Rect, other: Rect) -> Option<Self> {
        Axis::BOTH.into_iter().find_map(|axis| {
            let positive = rect.low(axis) == other.high(axis);
            let flush = positive || rect.high(axis) == other.low(axis);
            (flush && rect.shares(other, axis.other())).then_some(Self { axis, positive })
        })
    }

    /// The normal that stops a move along `axis`.
    pub fn against(by: Vec2, axis: Axis) -> Self {
        Self { axis, positive: by.on(axis) < Fixed::ZERO }
    }

    /// Whether what pushes a body this way holds it up.
    #[inline]
    pub fn is_ground(self) -> bool {
        self == Self::UP
    }

    pub fn reversed(self) -> Self {
        Self { positive: !self.positive, ..self }
    }

    pub fn vector(self) -> Vec2 {
        Vec2::along(self.axis, if self.positive { Fixed::ONE } else { -Fixed::ONE })
    }

    /// The part of `by` that points this way.
    pub fn part_of(self, by: Vec2) -> Vec2 {
        let length = by.on(self.axis);
        let kept = if self.positive { length.max(Fixed::ZERO) } else { length.min(Fixed::ZERO) };
        Vec2::along(self.axis, kept)
    }
}

/// A moment at which two boxes pressed on each other.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    pub normal: Normal,
    /// Within the tick, from 0 to `TICK`.
    pub time: i64,
    /// Whether it was with a slope's diagonal. The normal then says which move that stopped.
    pub is_slanted: bool,
}

impl Impact {
    #[inline]
    pub fn square(normal: Normal, time: i64) -> Self {
        Self { normal, time, is_slanted: false }
    }

    /// The true unit normal of `other`, and the part along it of a body's `correction`.
    pub fn measures(self, other: &Thing, correction: Vec2) -> (Vec2, Vec2) {
        let Some(normal) = other.wedge().filter(|_| self.is_slanted).map(Wedge::normal) else {
            return (self.normal.vector(), self.normal.part_of(correction));
        };
        let length = (correction.x * normal.x + correction.y * normal.y).max(Fixed::ZERO);
        (normal, normal.map(|part| part * length))
    }
}

/// How a run ends for one body, and when within the tick.
#[derive(Clone, Copy, Debug)]
pub struct Fate {
    pub time: i64,
    pub cause: Cause,
    pub object: Option<ThingHandle>,
}

/// The two solids between which a body was left with no room.
#[derive(Clone, Copy, Debug)]
pub struct Squeeze {
    /// The one that closed in, directly or through other bodies.
    pub by: ThingHandle,
    pub against: ThingHandle,
}

#[derive(Clone, Debug)]
pub struct IslandMember {
    /// Its place among the state's bodies.
    pub body: usize,
    pub thing: Thing,
    pub start: Rect,
    pub intent: Intent,
    pub priority: i32,
    /// Whether cacti and goals count for it.
    pub vital: bool,
    /// Its own obstacles, within the island's.
    pub obstacles: Range<usize>,
    /// Around every place that it has been in this tick.
    pub hull: Rect,
    /// The move that it wanted, being carried included.
    pub wanted: Vec2,
    /// How far corner correction has shifted it.
    pub shifted: Fixed,
    /// Whether it is on the ground, and so follows a slope down.
    pub(super) clings: bool,
    /// What following a slope adds to its own move upwards.
    pub(super) dip: Fixed,
    pub velocity: Vec2,
    pub ground: Option<ThingHandle>,
    /// How much of that ground is under it.
    underfoot: Fixed,
    pub squeeze: Option<Squeeze>,
    pub fate: Option<Fate>,
    /// The obstacle that carries it, which may be a lower member's.
    pub carrier: Option<usize>,
    /// The lower member through which it is carried.
    pub(super) base: Option<usize>,
    /// The part of its carrier's sideways move that does not reach it, because something holds its
    /// base back: of the current move, and of the tick so far.
    pub(super) withheld: Fixed,
    pub(super) missed: Fixed,
    /// What is left of its own move: up to the next turn of any obstacle, and after that.
    pub(super) soon: Vec2,
    pub(super) later: Vec2,
    /// The move that it will make up to that turn, unless it hits something.
    pub(super) motion: Vec2,
}

impl IslandMember {
    pub fn new(body: usize, thing: Thing, intent: Intent) -> Self {
        Self {
            body,
            thing,
            start: thing.rect,
            intent,
            priority: 0,
            vital: false,
            obstacles: 0..0,
            hull: thing.rect,
            wanted: intent.by,
            shifted: Fixed::ZERO,
            clings: intent.rides && intent.by.y <= Fixed::ZERO,
            dip: Fixed::ZERO,
            velocity: intent.velocity,
            ground: None,
            underfoot: Fixed::ZERO,
            squeeze: None,
            fate: None,
            carrier: None,
            base: None,
            withheld: Fixed::ZERO,
            missed: Fixed::ZERO,
            soon: Vec2::ZERO,
            later: intent.by,
            motion: Vec2::ZERO,
        }
    }

    /// One of the state's bodies.
    #[inline]
    pub fn of(situation: Situation<'_>, body: usize, intent: Intent) -> Self {
        let (priority, vital) = (situation.priority(body), situation.world.nature(body).vital);
        Self { priority, vital, ..Self::new(body, situation.body(body), intent) }
    }

    /// The current move of what it rides on.
    #[inline]
    pub(super) fn carry(&self, obstacles: &[Obstacle]) -> Vec2 {
        let whole = self.carrier.map_or(Vec2::ZERO, |index| obstacles[index].motion);
        whole - Vec2::new(self.withheld, 0)
    }

    /// How far collisions took it from where it wanted to go.
    pub fn correction(&self) -> Vec2 {
        self.thing.rect.corner() - self.start.corner() - self.wanted
    }

    /// Of several supports, scenery or bodies, its ground is the one most underfoot.
    pub(super) fn stand_on(&mut self, world: &World, support: Thing) {
        let offer = (support.underfoot(self.thing.rect), support.handle);
        if self.ground.is_none_or(|ground| world.outranks(offer, (self.underfoot, ground))) {
            (self.underfoot, self.ground) = (offer.0, Some(offer.1));
        }
        self.velocity.y = Fixed::ZERO;
    }

    /// How `other` treats this body, or `None` if they ignore each other.
    fn meets(&self, situation: Situation<'_>, other: &Thing) -> Option<Blocks> {
        let Intent { ladder_foot, climbing, drops, .. } = self.intent;
        let one_way = |climbs_past: bool| {
            let drops = drops && situation.state.pilot.dropping.contains(&other.handle);
            if climbs_past || drops { Blocks::Nothing } else { Blocks::FromAbove }
        };
        match other.kind {
            _ if other.surface.is_band => Some(Blocks::Nothing),
            Kind::Solid | Kind::Slope | Kind::Crate | Kind::Player => Some(Blocks::Everything),
            // A ladder that goes on below a rung leads through it.
            Kind::Rung => Some(one_way(climbing && ladder_foot < other.rect.y)),
            Kind::Ladder => (self.thing.kind == Kind::Player).then(|| one_way(climbing)),
            Kind::Cactus | Kind::Goal => self.vital.then_some(Blocks::Nothing),
            Kind::Enemy => {
                let bears =
                    || !situation.world.at(other.handle.key).logic_or_default().stomp.is_zero();
                let stomps = self.intent.is_player && bears();
                self.vital.then_some(if stomps { Blocks::FromAbove } else { Blocks::Nothing })
            }
            Kind::Checkpoint => (self.thing.kind == Kind::Player).then_some(Blocks::Nothing),
            Kind::Marker => Some(Blocks::Nothing),
            Kind::Spawner | Kind::Zone => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Nothing,
    FromAbove,
    Everything,
}

impl Blocks {
    pub fn along(self, normal: Normal) -> bool {
        self == Self::Everything || (self == Self::FromAbove && normal.is_ground())
    }
}

/// The moment of a tick at which a body overlapped something the most.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    pub body: Rect,
    /// At the seam, the piece of it that covers the most.
    #[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only `explain` reads it"))]
    pub other: Rect,
    /// What all its pieces cover of the body, in millionths squared.
    pub area: i128,
}

/// Something that one member may run into, and that no body can move.
#[derive(Clone, Debug)]
pub struct Obstacle {
    pub member: usize,
    pub thing: Thing,
    pub impact: Option<Impact>,
    pub peak: Option<Peak>,
    /// With a peak, when within the tick the overlap began.
    pub entered: i64,
    pub blocks: Blocks,
    /// Its waypoints. Empty if it stands still.
    pub(super) course: Range<usize>,
    /// Whether it is the second entry of a slope, which stands for what the diagonal does sideways.
    pub(super) is_flank: bool,
    /// Its move up to the next turn of any obstacle. For a slope that the member lies against, it is
    /// the move that the diagonal forces or allows.
    pub(super) motion: Vec2,
    /// For the image of something that moves past a side. The thing is then only the part that shows.
    pub(super) cut: Option<Box<Cut>>,
}

impl Obstacle {
    /// From it to a body at `rect`, if they lie flush along an upright or level face.
    #[inline]
    pub(super) fn flush_with(&self, rect: Rect) -> Option<Normal> {
        let normal = Normal::between(rect, self.thing.rect)?;
        let is_real = self
            .thing
            .wedge()
            .is_none_or(|wedge| !self.is_flank && wedge.touches(rect) && !wedge.is_met_by(rect));
        is_real.then_some(normal)
    }
    /// The move, along that normal's axis, of the face that has the normal.
    #[inline]
    pub(super) fn face_motion(&self, normal: Normal) -> Fixed {
        self.at_face(normal, self.motion)
    }

    /// How much of a move of the whole that face makes. Where it is cut off, it stays on the seam.
    #[inline]
    pub(super) fn at_face(&self, normal: Normal, by: Vec2) -> Fixed {
        match &self.cut {
            Some(cut) if normal.axis == Axis::X => cut.face_step(normal.positive, by.x),
            _ => by.on(normal.axis),
        }
    }

    /// The corner that follows its course.
    pub(super) fn corner(&self) -> Vec2 {
        self.cut.as_ref().map_or(self.thing.rect, |cut| cut.whole).corner()
    }

    #[inline]
    pub(super) fn advance(&mut self, step: Vec2) {
        self.motion -= step;
        self.thing.rect = match &mut self.cut {
            Some(cut) => {
                **cut = cut.moved(step);
                shown(**cut)
            }
            None => self.thing.rect.moved(step),
        };
    }

    /// Its move over the whole tick.
    pub(super) fn travel(&self, waypoints: &[Waypoint]) -> Vec2 {
        match &waypoints[self.course.clone()] {
            [first, .., last] => last.corner - first.corner,
            _ => Vec2::ZERO,
        }
    }
}

/// The part of a cut. Where there is none, it is a point, which nothing meets.
fn shown(cut: Cut) -> Rect {
    cut.part().unwrap_or(Rect::at(cut.whole.corner(), Vec2::ZERO))
}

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
}

impl Island {
    pub fn clear(&mut self) {
        self.members.clear();
        self.obstacles.clear();
        self.pairs.clear();
        self.legs.clear();
        (self.near_motion, self.has_slopes, self.gave_up) = (false, false, false);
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
        Link { low, high, position: self.members[low].thing.rect.low(normal.axis), crosses_seam }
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
