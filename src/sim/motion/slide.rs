//! Advances an island from impact to impact until the tick is over.

use super::impact::{Impact, Normal};
use super::incline::Incline;
use super::island::Island;
use super::member::IslandMember;
use super::obstacle::Blocks;
use super::press::{Link, Press, Slot};
use crate::geometry::{Axis, Cut, Fixed, Fraction, Rect, Sweep, Vec2, WedgeHit, sweep};
use crate::sim::log::IslandLeg;
use crate::sim::situation::Situation;
use crate::sim::track::{TICK, Waypoint};

/// An obstacle, or a pair, that lies flush right now.
#[derive(Clone, Copy)]
pub(super) struct Flush {
    pub index: usize,
    pub normal: Normal,
    /// Whether one side presses on the other.
    pub leans: bool,
}

impl Flush {
    pub fn new(index: usize, normal: Normal) -> Self {
        Self { index, normal, leans: false }
    }
}

/// Buffers that outlive a tick, so that solving allocates nothing.
#[derive(Default)]
pub struct Resolver {
    pub(super) press: Press,
    pub(super) stops: Vec<Flush>,
    pub(super) joints: Vec<Flush>,
    pub(super) inclines: Vec<Incline>,
    pub(super) order: Vec<usize>,
    /// The members that are carried through another, lowest first.
    pub(super) riders: Vec<usize>,
}

/// An island being solved.
pub(super) struct Sliding<'a> {
    pub situation: Situation<'a>,
    pub island: &'a mut Island,
    pub waypoints: &'a [Waypoint],
    pub resolver: &'a mut Resolver,
    /// Within the tick, from 0 to [`TICK`].
    pub now: i64,
    /// How often the moves have been cut at an end of a diagonal.
    bends: usize,
    /// How far edge correction has shifted the player, in any direction.
    pub slipped: Fixed,
}

impl Resolver {
    /// Moves the island through the tick. `waypoints` holds the courses of its obstacles.
    pub fn solve(&mut self, situation: Situation<'_>, island: &mut Island, waypoints: &[Waypoint]) {
        let mut sliding = Sliding {
            situation,
            island,
            waypoints,
            resolver: self,
            now: 0,
            bends: 0,
            slipped: Fixed::ZERO,
        };
        sliding.resolver.inclines.clear();
        sliding.choose_carriers();
        while sliding.now < TICK {
            let turn = sliding.aim_at_next_turn();
            sliding.slide_until(turn);
        }
        sliding.settle();
    }
}

impl Sliding<'_> {
    /// Sets every move up to the next moment at which an obstacle turns, and returns that moment.
    fn aim_at_next_turn(&mut self) -> i64 {
        let now = self.now;
        let moving = || self.island.obstacles.iter().filter(|obstacle| !obstacle.course.is_empty());
        let next_waypoint =
            |course: &[Waypoint]| course[course.partition_point(|at| at.time <= now)];
        let turns =
            moving().map(|obstacle| next_waypoint(&self.waypoints[obstacle.course.clone()]).time);
        let turn = turns.min().unwrap_or(TICK);
        let until_turn = |by: Vec2, end: i64| match end == turn {
            true => by,
            false => by.map(|length| length.scaled(turn - now, end - now)),
        };
        for obstacle in self.island.obstacles.iter_mut().filter(|o| !o.course.is_empty()) {
            let next = next_waypoint(&self.waypoints[obstacle.course.clone()]);
            obstacle.motion = until_turn(next.corner - obstacle.corner(), next.time);
        }
        for member in &mut self.island.members {
            member.soon = until_turn(member.later, TICK);
            member.later -= member.soon;
        }
        turn
    }

    fn slide_until(&mut self, mut turn: i64) {
        // Each impact leaves two boxes flush, so real scenes stay far below this.
        let patience = 64 + 8 * (self.island.obstacles.len() + self.island.pairs.len());
        for _ in 0..patience {
            self.find_flush();
            let mut is_cut = !self.island.has_slopes;
            let impact = loop {
                self.resolve_moves();
                if self.correct_corners() {
                    self.find_flush();
                    continue;
                }
                if !is_cut && let Some(bend) = self.next_bend() {
                    self.bends += 1;
                    if self.bends > patience {
                        return (self.island.gave_up, self.now) = (true, TICK);
                    }
                    (turn, is_cut) = (self.cut_short(bend, turn), true);
                    continue;
                }
                match self.next_impact() {
                    // What was met at once may have turned a move towards another bend.
                    Some(at) if at.is_zero() => is_cut = !self.island.has_slopes,
                    later => break later,
                }
            };
            self.note_impacts();
            self.advance(impact.unwrap_or(Fraction::ONE), turn);
            if impact.is_none() {
                return;
            }
        }
        self.island.gave_up = true;
        self.now = turn;
    }

    pub(super) fn find_flush(&mut self) {
        let Island { members, obstacles, .. } = &*self.island;
        self.resolver.stops.clear();
        self.resolver.stops.extend(obstacles.iter().enumerate().filter_map(|(index, obstacle)| {
            let member = &members[obstacle.member];
            let normal = obstacle.flush_with(member.thing.rect)?;
            (obstacle.blocks.along(normal) && member.squeeze.is_none())
                .then_some(Flush::new(index, normal))
        }));
        if self.island.has_slopes {
            self.find_inclines();
        }
        let Island { members, pairs, .. } = &*self.island;
        self.resolver.joints.clear();
        if pairs.is_empty() {
            return;
        }
        self.resolver.joints.extend(pairs.iter().enumerate().filter_map(|(index, pair)| {
            let (a, b) = (&members[pair.a], &members[pair.b]);
            let normal = pair.normal(members)?;
            (a.squeeze.is_none() && b.squeeze.is_none()).then_some(Flush::new(index, normal))
        }));
    }

    pub fn carry_of(&self, member: usize) -> Vec2 {
        self.island.members[member].carry(&self.island.obstacles)
    }

    /// Gives each member the move that the flush boxes allow, and marks who leans on whom.
    fn resolve_moves(&mut self) {
        for &rider in &self.resolver.riders {
            self.island.members[rider].withheld = Fixed::ZERO;
        }
        let presses_sideways = self.press_on_both_axes();
        // A rider that is held back may hold back another stack in turn.
        for _ in 0..self.resolver.riders.len() {
            let bodies_carry = self.situation.world.settings().physics.bodies_carry;
            if !(presses_sideways || bodies_carry) || !self.hold_riders_back() {
                return;
            }
            self.press_on_both_axes();
        }
    }

    /// Says whether anything lies flush sideways.
    pub(super) fn press_on_both_axes(&mut self) -> bool {
        if !self.resolver.inclines.is_empty() {
            self.press_on_inclines();
            return true;
        }
        let mut is_flush = false;
        for axis in [Axis::Y, Axis::X] {
            let Resolver { stops, joints, .. } = &*self.resolver;
            is_flush = stops.iter().chain(joints).any(|flush| flush.normal.axis == axis);
            if !is_flush {
                self.move_freely(axis);
                continue;
            }
            self.load_press(axis);
            if self.is_jammed() {
                self.relieve_squeeze(axis);
                return self.press_on_both_axes();
            }
            self.take_press(axis);
        }
        is_flush
    }

    /// Whether the loaded press leaves some member no room.
    #[inline]
    pub(super) fn is_jammed(&self) -> bool {
        self.resolver.press.slots.iter().any(|slot| slot.least > slot.most)
    }

    #[inline]
    pub(super) fn take_press(&mut self, axis: Axis) {
        self.resolver.press.resolve(axis == Axis::X);
        for (member, slot) in self.island.members.iter_mut().zip(&self.resolver.press.slots) {
            *member.motion.on_mut(axis) = slot.result;
        }
        self.resolver.mark_leaning(self.island, axis);
    }

    fn move_freely(&mut self, axis: Axis) {
        for index in 0..self.island.members.len() {
            let carry = self.carry_of(index);
            let member = &mut self.island.members[index];
            *member.motion.on_mut(axis) = (member.soon + carry).on(axis);
        }
    }

    #[inline]
    pub(super) fn load_press(&mut self, axis: Axis) {
        let Island { members, obstacles, pairs, .. } = &*self.island;
        let slots = members.iter().map(|member| {
            let carry = member.carry(obstacles).on(axis);
            Slot::new(
                (member.soon + Vec2::new(0, member.dip)).on(axis) + carry,
                carry,
                member.priority,
            )
        });
        let Resolver { press, stops, joints, .. } = &mut *self.resolver;
        let joints = joints.iter().filter(|joint| joint.normal.axis == axis);
        press.start(slots, joints.map(|joint| self.island.link(pairs[joint.index], joint.normal)));
        for stop in stops.iter().filter(|stop| stop.normal.axis == axis) {
            let obstacle = &obstacles[stop.index];
            press.slots[obstacle.member]
                .bound(stop.normal.positive, obstacle.face_motion(stop.normal));
        }
        press.spread_bounds();
    }

    /// The part of the current moves after which two boxes first meet. Corners that meet at once
    /// are added to what lies flush, and the answer is then zero.
    ///
    /// Corners count only after the faces are resolved, which is why no seam snags: a body that
    /// already slides along one tile is no longer heading into the corner of the next.
    fn next_impact(&mut self) -> Option<Fraction> {
        let Island { members, obstacles, pairs, .. } = &*self.island;
        let mut first = None::<Fraction>;
        let mut meet = |at: Fraction| first = Some(first.map_or(at, |first| first.min(at)));
        for (index, obstacle) in obstacles.iter().enumerate() {
            let member = &members[obstacle.member];
            if obstacle.blocks == Blocks::Nothing || member.squeeze.is_some() {
                continue;
            }
            if let Some(cut) = &obstacle.cut {
                cut.face_stops(obstacle.motion.x).into_iter().for_each(&mut meet);
                if let Some((at, normal)) = impact_on_cut(member, **cut, obstacle.motion)
                    && obstacle.blocks.along(normal)
                {
                    meet(at);
                    self.resolver.stops.extend(at.is_zero().then_some(Flush::new(index, normal)));
                }
                continue;
            }
            let (rect, by) = (member.thing.rect, member.motion - obstacle.motion);
            let met = match obstacle.thing.wedge() {
                None if by == Vec2::ZERO => None,
                None => sweep(rect, by, obstacle.thing.rect),
                // The moves against a diagonal are resolved already.
                Some(wedge) if obstacle.is_flank || wedge.is_met_by(rect) => None,
                Some(wedge) => match wedge.sweep(rect, by) {
                    Some(WedgeHit::Upright(met)) => Some(met),
                    Some(WedgeHit::Diagonal(at)) if !at.is_zero() => {
                        meet(at);
                        None
                    }
                    _ => None,
                },
            };
            let Some((at, mut normal)) = met.and_then(|met| impact_of(met, by)) else { continue };
            if obstacle.blocks.along(normal) {
                meet(at);
                if at.is_zero() {
                    // A head that clips a corner by nothing at all is within any correction.
                    if normal == Normal::DOWN && member.intent.corner_correction > Fixed::ZERO {
                        normal = Normal::against(by, Axis::X);
                    }
                    self.resolver.stops.push(Flush::new(index, normal));
                }
            }
        }
        for (index, pair) in pairs.iter().enumerate() {
            let (a, b) = (&members[pair.a], &members[pair.b]);
            if a.motion != b.motion
                && a.squeeze.is_none()
                && b.squeeze.is_none()
                && let [a_rect, b_rect] = pair.rects(members)
                && let Some((at, normal)) = impact(a_rect, a.motion - b.motion, b_rect)
            {
                meet(at);
                self.resolver.joints.extend(at.is_zero().then_some(Flush::new(index, normal)));
            }
        }
        first
    }

    fn note_impacts(&mut self) {
        let time = self.now;
        for stop in self.resolver.stops.iter().filter(|stop| stop.leans) {
            let obstacle = &mut self.island.obstacles[stop.index];
            let member = &mut self.island.members[obstacle.member];
            let is_slanted = obstacle.thing.slants_under(member.thing.rect)
                && self
                    .resolver
                    .inclines
                    .iter()
                    .any(|it| it.obstacle + usize::from(obstacle.is_flank) == stop.index);
            obstacle.impact.get_or_insert(Impact { normal: stop.normal, time, is_slanted });
            member.clings |= stop.normal.is_ground();
        }
        for joint in self.resolver.joints.iter().filter(|joint| joint.leans) {
            self.island.pairs[joint.index].impact.get_or_insert(Impact::square(joint.normal, time));
        }
    }

    /// Moves everything by that part of its move.
    fn advance(&mut self, fraction: Fraction, turn: i64) {
        let (part, until) = (self.part(fraction), self.now + fraction.of(turn - self.now));
        for index in 0..self.island.members.len() {
            let carry = self.carry_of(index);
            let step = part.of_move(self.island.members[index].motion);
            self.sense(index, step, part, until);
            let member = &mut self.island.members[index];
            for axis in Axis::BOTH {
                // A move that is wholly blocked stays lost, even if the way clears later on.
                let made = (member.motion - carry).on(axis);
                if made != member.soon.on(axis) && made.signum() != member.soon.on(axis).signum() {
                    *member.soon.on_mut(axis) = Fixed::ZERO;
                    *member.later.on_mut(axis) = Fixed::ZERO;
                }
            }
            // Rounded as one sum, like the step, so that a free body ends exactly on its aim.
            member.soon -= part.of_move(member.soon + carry) - part.of_move(carry);
            member.thing.rect = member.thing.rect.moved(step);
            member.hull = member.hull.union(member.thing.rect);
            if member.intent.observed {
                self.island.legs.push(IslandLeg { start_time: self.now, end: member.thing.rect });
            }
        }
        for &rider in &self.resolver.riders {
            let member = &mut self.island.members[rider];
            let carry = member.carry(&self.island.obstacles);
            let whole = carry + Vec2::new(member.withheld, 0);
            let missed = (part.of_move(whole) - part.of_move(carry)).x;
            member.missed += missed;
            member.wanted.x -= missed;
        }
        for obstacle in self.island.obstacles.iter_mut().filter(|o| !o.course.is_empty()) {
            obstacle.advance(part.of_move(obstacle.motion));
        }
        self.now = until;
    }
}

impl Resolver {
    fn mark_leaning(&mut self, island: &Island, axis: Axis) {
        let slots = &self.press.slots;
        for stop in self.stops.iter_mut().filter(|stop| stop.normal.axis == axis) {
            let obstacle = &island.obstacles[stop.index];
            stop.leans = slots[obstacle.member]
                .leans_on(stop.normal.positive, obstacle.face_motion(stop.normal));
        }
        for joint in self.joints.iter_mut().filter(|joint| joint.normal.axis == axis) {
            let Link { low, high, .. } = island.link(island.pairs[joint.index], joint.normal);
            let (low, high) = (slots[low], slots[high]);
            joint.leans = low.leans_on(false, high.result) || high.leans_on(true, low.result);
        }
    }
}

/// When `rect` runs into `other`, and which way it is pushed.
fn impact(rect: Rect, by: Vec2, other: Rect) -> Option<(Fraction, Normal)> {
    impact_of(sweep(rect, by, other)?, by)
}

/// An exact corner hit stops y.
#[inline]
fn impact_of(met: Sweep, by: Vec2) -> Option<(Fraction, Normal)> {
    match met {
        Sweep::Inside => None,
        Sweep::Face(at, axis) => Some((at, Normal::against(by, axis))),
        Sweep::Corner(at) => Some((at, Normal::against(by, Axis::Y))),
    }
}

/// The same for a member's current move, and the part of a cut whose whole moves by `step`.
fn impact_on_cut(member: &IslandMember, cut: Cut, step: Vec2) -> Option<(Fraction, Normal)> {
    let entry = cut.sweep(member.thing.rect, member.motion, step)?;
    let (axis, by) = entry.approach?;
    Some((entry.at, Normal::against(Vec2::along(axis, by), axis)))
}
