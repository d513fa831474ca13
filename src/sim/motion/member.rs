//! One body of an island: what it means to do, and what becomes of it.

use std::ops::Range;

use super::obstacle::{Blocks, Obstacle};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Kind;
use crate::sim::situation::{Situation, Thing};
use crate::sim::state::{Cause, ThingHandle};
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
    pub ladder: Option<LadderHold>,
    /// Whether it passes the rungs that the pilot is dropping through.
    pub drops: bool,
    /// Whether it is the level's player, who stomps enemies, steps up and slips past edges.
    pub is_player: bool,
    /// How far a clipped corner may shift it sideways.
    pub corner_correction: Fixed,
    /// Whether its island keeps the legs of its way.
    pub observed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct LadderHold {
    pub handle: ThingHandle,
    /// The height at which the ladder, and any stacked under it, begins.
    pub foot: Fixed,
    /// Whether the body is still on it after this move.
    pub stays_on: bool,
}

impl Intent {
    /// Whether it is still on a ladder after this move.
    #[cfg(feature = "formats")]
    pub fn is_climbing(&self) -> bool {
        self.ladder.is_some_and(|ladder| ladder.stays_on)
    }

    /// Around the moves that it may make by itself.
    #[inline]
    pub(super) fn moves(&self) -> Rect {
        let sidestep = if self.by.y > Fixed::ZERO { self.corner_correction } else { Fixed::ZERO };
        Rect::spanning(Vec2::ZERO, self.by).grown(Vec2::new(sidestep, 0))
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
    pub(super) underfoot: Fixed,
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
    pub(super) fn meets(&self, situation: Situation<'_>, other: &Thing) -> Option<Blocks> {
        let Intent { ladder, drops, .. } = self.intent;
        let climbed = ladder.filter(|ladder| ladder.stays_on);
        let one_way = |climbs_past: bool| {
            let drops = drops && situation.state.pilot.dropping.contains(&other.handle);
            if climbs_past || drops { Blocks::Nothing } else { Blocks::FromAbove }
        };
        match other.kind {
            _ if other.surface.is_band => Some(Blocks::Nothing),
            Kind::Solid | Kind::Slope | Kind::Crate | Kind::Player => Some(Blocks::Everything),
            // A ladder that goes on below a rung leads through it.
            Kind::Rung => Some(one_way(climbed.is_some_and(|it| it.foot < other.rect.y))),
            Kind::Ladder => (self.thing.kind == Kind::Player).then(|| one_way(climbed.is_some())),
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
