//! Follows the flights from one piece of a chart through the cells, earliest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::allowance::{Allowance, Halt};
use super::chart::{Chart, HOP_WORK, Hop, ZonePiece};
use super::envelope::{Envelope, MARGIN, length};
use super::roofs::Headroom;
use super::space::{Door, HAIR};
use super::zones::ZoneRole;
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::solve::scale::point;

/// A door that flights have passed with so many different headrooms lets the next pass with none.
const MOST_HEADROOMS: usize = 6;

/// A flight that has just gone through a door.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Crossing {
    /// No sooner than this, in the bits of a float. Those of positive floats sort as they do.
    seconds: u64,
    door: usize,
    first_x: Fixed,
    between: Fixed,
    /// Its place among those that the flight has had. The first is none.
    headroom: usize,
}

/// Which flight last went through a door, and what it was left with there.
#[derive(Clone, Default)]
pub struct DoorLog {
    flight: usize,
    is_free: bool,
    headrooms: Vec<Headroom>,
}

impl DoorLog {
    /// Whether a later crossing may get anywhere that those before could not. Too many different
    /// ones end with the loss of the `headroom`.
    fn admits(&mut self, flight: usize, headroom: &mut Option<Headroom>) -> bool {
        if std::mem::replace(&mut self.flight, flight) != flight {
            self.is_free = false;
            self.headrooms.clear();
        }
        let is_covered = |new| self.headrooms.iter().any(|old| old.covers(new));
        if self.is_free || headroom.is_some_and(is_covered) {
            return false;
        }
        headroom.take_if(|_| self.headrooms.len() == MOST_HEADROOMS);
        self.headrooms.extend(*headroom);
        self.is_free = headroom.is_none();
        true
    }
}

impl Chart {
    /// Records the hops from one piece. Returns where they end, and whether any may wrap badly.
    pub(super) fn launch(
        &mut self,
        from: usize,
        allowance: &mut Allowance<'_>,
    ) -> Result<(Vec<usize>, bool), Halt> {
        let (source, mut landings, mut wraps_badly) = (self.part_of(from), Vec::new(), false);
        if source.role.is_sought() {
            return Ok((landings, wraps_badly));
        }
        let limit = self.slowed.get(&from).map(|it| it.highest);
        let shifts = self.overhangs.iter().filter(|it| it.touches(source.rect)).count();
        let [left, right] = self.abilities.speeds;
        let spare = shifts as f64 * self.abilities.sidestep / left.min(right);
        let mut plan = 0;
        while let Some(flight) = { self.abilities.flights(source.role).nth(plan) } {
            let launch = (from, source, limit);
            wraps_badly |= self.fly(launch, flight.with_spare(spare), &mut landings, allowance)?;
            plan += 1;
        }
        Ok((landings, wraps_badly))
    }

    /// Says whether the flight may wrap badly.
    fn fly(
        &mut self,
        (from, source, limit): (usize, ZonePiece, Option<Fixed>),
        flight: Envelope,
        landings: &mut Vec<usize>,
        allowance: &mut Allowance<'_>,
    ) -> Result<bool, Halt> {
        self.flights += 1;
        let (dash, dashes) = (self.abilities.dash, self.abilities.dash.across > 0.0);
        let plain = match source.role {
            ZoneRole::Mover => Some(self.abilities.flight(ZoneRole::Ladder)),
            role => dashes.then(|| self.abilities.flight(role)),
        };
        let sidestep = length(self.abilities.sidestep);
        let jump = self.abilities.single_jump(source.role, source.rect.h, flight);
        let height = |y: Fixed| (y - source.rect.top()).to_f64();
        let (mut crossings, mut last) = (BinaryHeap::new(), None::<Crossing>);
        let (mut headrooms, mut brought) = (Vec::new(), None::<Headroom>);
        let (mut cell, mut here, mut wraps_badly) = (source.cell, source.rect, false);
        loop {
            let (pieces, room) = (self.pieces_in(cell), &self.space.cells[cell]);
            allowance.charge(1 + pieces.len() + room.doors.len())?;
            wraps_badly |= room.wraps_badly;
            // A head meets no ceiling that is lower than where the player begins to rise.
            let has_ceiling = height(room.rect.top()) <= flight.highest
                && jump.is_none_or(|it| height(room.rect.top()) >= -it.sunk - MARGIN);
            // A head is shifted only past the end of a ceiling, which may be in a narrow cell next door.
            let ends_ceiling = |door: &Door| {
                let next = self.space.cells[door.into].rect;
                next.top() > room.rect.top()
                    || next.w < sidestep
                    || (door.far_x - door.near_x).abs() > HAIR
            };
            let doors = room.doors.iter().map(|&door| &self.space.doors[door]);
            let ends = doors.filter(|door| ends_ceiling(door));
            let since = last.map_or(0.0, |it| f64::from_bits(it.seconds));
            let under = jump.and_then(|it| it.under(height(room.rect.top()), since));
            // The way sideways to something in this cell, and the least time for it, if that will do.
            let approach = |target: Rect| {
                let way = (-here.shared_length(target, Axis::X)).max(Fixed::ZERO);
                let speed = self.abilities.speeds[usize::from(target.x > here.x)];
                let x = if target.x > here.x { target.x } else { target.right() };
                let is_at_end =
                    has_ceiling && ends.clone().any(|door| (door.near_x - x).abs() <= sidestep);
                let own_way = if is_at_end { (way - sidestep).max(Fixed::ZERO) } else { way };
                let (taken, up) = (own_way.to_f64() / speed, height(target.y));
                let seconds = since + taken;
                let is_in_time = flight.allows(seconds, up)
                    || dashes && seconds - dash.across / speed <= flight.latest_at(up - dash.up);
                let is_cut_short = |headroom: Option<Headroom>| {
                    jump.zip(headroom).is_some_and(|(jump, it)| taken > jump.latest_at(it, up))
                };
                let gets_there = is_in_time
                    && limit.is_none_or(|limit| target.y <= limit)
                    && !is_cut_short(brought)
                    && !is_cut_short(under);
                gets_there.then_some((way, taken))
            };
            for piece in pieces.clone().filter(|&piece| piece != from) {
                if let Some((_, taken)) = approach(self.pieces[piece].rect) {
                    let is_far_fetched = plain.is_some_and(|it| {
                        since + taken > it.latest_at(height(self.pieces[piece].rect.y))
                    });
                    let doors = last.map(|it| [it.first_x, here.x]);
                    let between = last.map_or(Fixed::ZERO, |it| it.between);
                    landings.push(piece);
                    // Brakes are many, and only a reason asks for the hops of such a chart.
                    if self.brakes.is_empty() || !self.reached[from] {
                        self.hops[piece].push(Hop { from, doors, between, is_far_fetched });
                        allowance.charge(HOP_WORK)?;
                    }
                }
            }
            // The next cell's own air or water takes over from there.
            let floats_on = |it: &ZonePiece| {
                let is_the_same = source.role == it.role && source.keys == it.keys;
                it.role == ZoneRole::Afloat && (is_the_same || it.rect == room.rect)
            };
            let is_taken_over = last.is_some()
                && (source.role == ZoneRole::Air
                    || self.has_zones && self.pieces[pieces].iter().any(floats_on));
            for &door in room.doors.iter().filter(|_| !is_taken_over) {
                let Door { near_x, sill, into, .. } = self.space.doors[door];
                let Some((way, taken)) = approach(point(Vec2::new(near_x, sill))) else { continue };
                let seconds = (since + taken).max(flight.earliest_at(height(sill)));
                let lintel = height(room.rect.top().min(self.space.cells[into].rect.top()));
                let is_hemmed_in = brought.or(under).is_some();
                let headroom =
                    jump.filter(|it| is_hemmed_in || it.minds(lintel)).and_then(|jump| {
                        let [brought, under] = [brought, under].map(|it| Some(it?.later(taken)));
                        let all = [
                            brought,
                            under.filter(|it| it.is_falling()),
                            jump.past(lintel, seconds),
                        ];
                        jump.tightest(all, lintel.min(0.0).max(height(sill)))
                    });
                headrooms.extend(headroom);
                crossings.push(Reverse(Crossing {
                    seconds: seconds.to_bits(),
                    door,
                    first_x: last.map_or(near_x, |it| it.first_x),
                    between: last.map_or(Fixed::ZERO, |it| it.between + way),
                    headroom: headroom.map_or(0, |_| headrooms.len()),
                }));
            }
            last = std::iter::from_fn(|| crossings.pop()).map(|Reverse(it)| it).find(|crossing| {
                brought = crossing.headroom.checked_sub(1).map(|index| headrooms[index]);
                self.door_logs[crossing.door].admits(self.flights, &mut brought)
            });
            let Some(crossing) = last else { return Ok(wraps_badly) };
            let door = self.space.doors[crossing.door];
            (cell, here) = (door.into, point(Vec2::new(door.far_x, door.sill)));
        }
    }
}
