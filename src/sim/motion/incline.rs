//! Bodies against slopes.
//!
//! To the [`press`](super::press) a slope that is ground is a lift, which rises by just as much as
//! the body's sideways move asks. A steep one is a wall, which gives way or closes in as the body
//! rises or falls. Where that leaves no room, the slope also acts on the other axis.
//!
//! A move is cut at each end of a diagonal, so that it is straight and ends exactly on the surface.

use super::impact::Normal;
use super::island::Island;
use super::member::IslandMember;
use super::slide::{Flush, Resolver, Sliding};
use crate::geometry::{Axis, Fixed, Fraction, Vec2, Wedge};
use crate::limits;

/// A member that lies against a diagonal right now.
#[derive(Clone, Copy)]
pub(super) struct Incline {
    /// The slope among the obstacles. Its flank comes next.
    pub obstacle: usize,
    member: usize,
    wedge: Wedge,
    run: Fixed,
    y: Fixed,
    is_steep: bool,
    /// Where it acts on both axes: the most that the run may grow, and the least that y may.
    most_run: Option<Fixed>,
    least_rise: Option<Fixed>,
}

impl Incline {
    /// Even a steep slope is a floor at its apex.
    fn is_floor(&self) -> bool {
        !self.is_steep || self.run >= self.wedge.rect.w
    }

    /// The rise that keeps the member on the surface while its run grows by `gain`.
    fn rise_for(&self, gain: Fixed) -> Fixed {
        self.wedge.height_at(self.run + gain) - self.y
    }

    /// The same the other way round.
    fn gain_for(&self, rise: Fixed) -> Fixed {
        self.wedge.run_at(self.y + rise) - self.run
    }

    fn gain(&self, members: &[IslandMember]) -> Fixed {
        members[self.member].motion.x * self.wedge.uphill
    }

    /// The rise that a floor forces. There is none under a corner that stays at the toe.
    fn floor(&self, members: &[IslandMember]) -> Option<Fixed> {
        let gain = self.gain(members);
        (self.is_floor() && self.run.max(self.run + gain) > Fixed::ZERO)
            .then(|| self.rise_for(gain))
    }

    /// The gain that a wall allows. There is no limit for a member that stays above the apex.
    fn wall(&self, members: &[IslandMember]) -> Option<Fixed> {
        let rise = members[self.member].motion.y;
        (!self.is_floor() && self.y.min(self.y + rise) < self.wedge.rect.top())
            .then(|| self.gain_for(rise))
    }
}

/// More than any move.
const FAR: Fixed = Fixed::from_millionths(limits::POSITION.millionths() * 8);

impl Sliding<'_> {
    /// Adds the diagonals to what lies flush.
    pub(super) fn find_inclines(&mut self) {
        self.resolver.inclines.clear();
        self.island.members.iter_mut().for_each(|member| member.dip = Fixed::ZERO);
        for (index, obstacle) in self.island.obstacles.iter_mut().enumerate() {
            let Some(wedge) = obstacle.thing.wedge() else { continue };
            let (member, rect) = (obstacle.member, self.island.members[obstacle.member].thing.rect);
            obstacle.motion = Vec2::ZERO;
            if obstacle.is_flank
                || self.island.members[member].squeeze.is_some()
                || !wedge.is_met_by(rect)
            {
                continue;
            }
            self.resolver.inclines.push(Incline {
                obstacle: index,
                member,
                wedge,
                run: wedge.run_of(rect),
                y: rect.y,
                is_steep: obstacle.thing.surface.is_steep,
                most_run: None,
                least_rise: None,
            });
            let downhill = Normal { axis: Axis::X, positive: wedge.uphill < 0 };
            self.resolver
                .stops
                .extend([Flush::new(index, Normal::UP), Flush::new(index + 1, downhill)]);
        }
    }

    /// Resolves the moves on both axes, where each depends on the other.
    pub(super) fn press_on_inclines(&mut self) {
        for incline in &mut self.resolver.inclines {
            (incline.most_run, incline.least_rise) = (None, None);
        }
        // Each round that fails gives an incline its second axis, so few rounds are.
        loop {
            if self.resolver.inclines.iter().any(|it| !it.is_floor()) {
                self.island.members.iter_mut().for_each(|member| member.motion.x = Fixed::ZERO);
                self.load_floors();
                self.take_press(Axis::Y);
            }
            self.load_walls();
            if self.is_jammed() {
                if self.stop_sliders() {
                    continue;
                }
                return self.start_afresh(Axis::X);
            }
            self.take_press(Axis::X);
            self.load_floors();
            if self.is_jammed() {
                if self.stop_climbers() {
                    continue;
                }
                return self.start_afresh(Axis::Y);
            }
            self.take_press(Axis::Y);
            if !self.stop_sinkers() {
                return self.lean_on_roofs();
            }
        }
    }

    /// A climber is stopped before it is lifted, so the press does not see that it leans on the roof.
    fn lean_on_roofs(&mut self) {
        let Resolver { inclines, stops, press, .. } = &mut *self.resolver;
        for incline in inclines.iter().filter(|it| it.is_floor() && it.most_run.is_some()) {
            let room = press.slots[incline.member].most;
            for stop in stops.iter_mut().filter(|stop| stop.normal == Normal::DOWN) {
                let roof = &self.island.obstacles[stop.index];
                stop.leans |=
                    roof.member == incline.member && roof.face_motion(stop.normal) == room;
            }
        }
    }

    fn start_afresh(&mut self, jammed: Axis) {
        self.relieve_squeeze(jammed);
        self.find_flush();
        self.press_on_both_axes();
    }

    fn load_walls(&mut self) {
        let Island { members, obstacles, .. } = &mut *self.island;
        for incline in &self.resolver.inclines {
            let most = incline.wall(members).into_iter().chain(incline.most_run).min();
            obstacles[incline.obstacle + 1].motion.x = most.unwrap_or(FAR) * incline.wedge.uphill;
        }
        self.load_press(Axis::X);
    }

    fn load_floors(&mut self) {
        let Island { members, obstacles, pairs, .. } = &mut *self.island;
        members.iter_mut().for_each(|member| member.dip = Fixed::ZERO);
        for incline in &self.resolver.inclines {
            let floor = incline.floor(members);
            obstacles[incline.obstacle].motion.y = floor.max(incline.least_rise).unwrap_or(-FAR);
            let (member, Vec2 { x: w, y: h }) =
                (&mut members[incline.member], incline.wedge.rect.size());
            match floor {
                Some(rise) if member.clings && !incline.is_steep => {
                    member.dip = member.dip.min(rise)
                }
                // Down a slope that is gentle and yet no ground, the speed of its fall goes sideways.
                // One that runs downhill faster than that has the room to fall further.
                None if h < w
                    && incline.is_steep
                    && member.soon.y < Fixed::ZERO
                    && incline.run > Fixed::ZERO =>
                {
                    let gain = (member.soon.x * incline.wedge.uphill).min(member.soon.y);
                    let rise = gain.scaled(h.millionths(), w.millionths());
                    member.dip = (rise - member.soon.y).max(Fixed::ZERO);
                }
                _ => {}
            }
        }
        // What stands on a body goes down with it.
        let upright = self.resolver.joints.iter().filter(|joint| joint.normal.axis == Axis::Y);
        let mut stacks: Vec<_> =
            upright.map(|it| pairs[it.index].low_and_high(it.normal)).collect();
        stacks.sort_unstable_by_key(|(low, _)| members[*low].thing.rect.y);
        for (low, high) in stacks {
            if members[high].clings && members[low].dip < Fixed::ZERO {
                members[high].dip = members[high].dip.min(members[low].dip);
            }
        }
        self.load_press(Axis::Y);
    }

    /// Has each steep slope that would push its member into something hold it up instead.
    fn stop_sliders(&mut self) -> bool {
        let mut any = false;
        for incline in self.resolver.inclines.iter_mut().filter(|it| it.least_rise.is_none()) {
            let slot = self.resolver.press.slots[incline.member];
            let forced = if incline.wedge.uphill > 0 { slot.least } else { -slot.most };
            if incline.wall(&self.island.members).is_some_and(|most| most < forced) {
                // It is a wall, so nothing is pushed up it.
                let most = incline.rise_for(Fixed::ZERO).max(Fixed::ZERO);
                (incline.least_rise, any) = (Some(incline.rise_for(forced).min(most)), true);
            }
        }
        any
    }

    /// Has each floor that would lift its member into something stop it sideways instead.
    fn stop_climbers(&mut self) -> bool {
        let mut any = false;
        for incline in self.resolver.inclines.iter_mut().filter(|it| it.most_run.is_none()) {
            let room = self.resolver.press.slots[incline.member].most;
            if incline.floor(&self.island.members).is_some_and(|rise| rise > room) {
                // It is ground, so what presses from above squeezes nothing out down it.
                let least = incline.gain_for(Fixed::ZERO).min(Fixed::ZERO);
                (incline.most_run, any) = (Some(incline.gain_for(room).max(least)), true);
            }
        }
        any
    }

    /// Stops each member that has come down further than its steep slope had reckoned with.
    fn stop_sinkers(&mut self) -> bool {
        let (members, mut any) = (&self.island.members, false);
        for incline in self.resolver.inclines.iter_mut().filter(|it| it.most_run.is_none()) {
            let gain = incline.gain(members);
            if incline.wall(members).is_some_and(|most| most < gain) {
                let gain = gain.min(Fixed::ZERO);
                (incline.most_run, incline.least_rise) = (Some(gain), Some(incline.rise_for(gain)));
                any = true;
            }
        }
        any
    }

    /// The part of the current moves after which a member first comes to an end of a diagonal. It is
    /// zero if one has been rounded into a floor, and has to come out before it snags on the next.
    pub(super) fn next_bend(&self) -> Option<Fraction> {
        let Island { members, obstacles, .. } = &*self.island;
        let passing = |from: Fixed, by: Fixed, end: Fixed| {
            ((end - from).signum() * (from + by - end).signum() > 0)
                .then(|| Fraction::ratio(end - from, by))
        };
        let along = self.resolver.inclines.iter().flat_map(|it| {
            let (rect, member) = (it.wedge.rect, &members[it.member]);
            let ends = match it.is_floor() {
                true => [Fixed::ZERO, rect.w].map(|end| passing(it.run, it.gain(members), end)),
                false => [rect.y, rect.top()].map(|end| passing(it.y, member.motion.y, end)),
            };
            // Lifted off the ground that it leaves by, it would only sink into this floor again.
            let leaves = it.gain(members) < Fixed::ZERO && member.motion.y >= Fixed::ZERO;
            let is_sunk = it.is_floor() && !leaves && it.wedge.overlaps(member.thing.rect);
            ends.into_iter().chain([is_sunk.then_some(Fraction::ZERO)])
        });
        let over_apexes = obstacles.iter().filter(|it| !it.is_flank).map(|it| {
            let (wedge, member) = (it.thing.wedge()?, &members[it.member]);
            let is_level = member.thing.rect.y == wedge.rect.top() && member.motion.y.is_zero();
            let (run, gain) = (wedge.run_of(member.thing.rect), member.motion.x * wedge.uphill);
            passing(run, gain, wedge.rect.w).filter(|_| is_level && run > wedge.rect.w)
        });
        along.chain(over_apexes).flatten().min()
    }

    /// Leaves only that part of every move for now, and gives the moment at which it ends.
    pub(super) fn cut_short(&mut self, fraction: Fraction, turn: i64) -> i64 {
        let part = self.part(fraction);
        for index in 0..self.island.members.len() {
            let carry = self.carry_of(index);
            let member = &mut self.island.members[index];
            let soon = part.of_move(member.soon + carry) - part.of_move(carry);
            (member.later, member.soon) = (member.later + member.soon - soon, soon);
        }
        for obstacle in self.island.obstacles.iter_mut().filter(|it| !it.course.is_empty()) {
            obstacle.motion = part.of_move(obstacle.motion);
        }
        // Some of the time must be left for the rest.
        self.now = self.now.min(turn - 1);
        (self.now + fraction.of(turn - self.now)).min(turn - 1)
    }
}
