//! Where an object in motion is, as a function of its age. Such objects need only a clock.

use crate::geometry::{Fixed, Rect, Vec2, div_round};
use crate::level::{Kind, Object, Path};
use crate::limits;

/// The length of a tick, for times within one. It is fine enough to resolve a millionth of a unit
/// at the greatest speed.
pub const TICK: i64 = 1 << 40;

const MILLION: i128 = 1_000_000;

#[derive(Debug)]
pub enum Track {
    /// In units/s.
    Steady(Vec2),
    Circuit(Circuit),
}

/// One cycle of a path. Its measure is distance, in millionths of millionths of a unit, and a wait
/// is a leg that goes nowhere over the distance that could have been travelled meanwhile.
#[derive(Debug)]
pub struct Circuit {
    legs: Vec<Leg>,
    length: i128,
    speed: Fixed,
    phase: Fixed,
    /// Around all the offsets.
    extent: Rect,
}

#[derive(Debug)]
struct Leg {
    start: i128,
    length: i128,
    from: Vec2,
    by: Vec2,
}

/// A place that a moving object reaches during a tick. It goes straight from one to the next.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    /// From 0 to [`TICK`].
    pub time: i64,
    pub corner: Vec2,
}

impl Track {
    /// How the object moves, if it is not a body and moves at all. An enemy is never a fixture: one
    /// that walks has a track that stays where it waits.
    pub fn of(object: &Object) -> Option<Self> {
        if object.kind.is_body() {
            None
        } else if object.velocity == Vec2::ZERO {
            let circuit =
                object.path.as_deref().and_then(|it| Circuit::new(object.rect.corner(), it));
            let standstill = (object.kind == Kind::Enemy).then_some(Self::Steady(Vec2::ZERO));
            circuit.map(Self::Circuit).or(standstill)
        } else {
            Some(Self::Steady(object.velocity))
        }
    }

    /// Around every place that `home` ever gets to.
    pub fn extent(&self, home: Rect) -> Rect {
        match self {
            Self::Steady(velocity) => {
                home.swept(velocity.map(|speed| limits::POSITION * (2 * speed.signum())))
            }
            Self::Circuit(route) => {
                home.moved(route.extent.corner()).union(home.moved(route.extent.far_corner()))
            }
        }
    }

    /// No tick's move is longer than this on either axis.
    pub fn longest_step(&self, tick_rate: u32) -> Vec2 {
        let speeds = match self {
            Self::Steady(velocity) => velocity.map(Fixed::abs),
            Self::Circuit(route) => Vec2::new(route.speed, route.speed),
        };
        speeds.map(|speed| speed / tick_rate.into() + Fixed::ONE)
    }
}

impl Circuit {
    fn new(home: Vec2, path: &Path) -> Option<Self> {
        let out = path.points.iter().map(|point| *point - home);
        let back = out.clone().rev().skip(1).filter(|_| !path.looped);
        let wait = i128::from(path.speed.millionths()) * i128::from(path.wait.millionths());
        let (mut legs, mut length, mut from) = (Vec::new(), 0, Vec2::ZERO);
        let mut extent = Rect::default();
        for stop in out.chain(back).chain([Vec2::ZERO]) {
            let travel = i128::from((stop - from).length().millionths()) * MILLION;
            for (from, by, distance) in [(from, stop - from, travel), (stop, Vec2::ZERO, wait)] {
                if distance > 0 {
                    legs.push(Leg { start: length, length: distance, from, by });
                    length += distance;
                }
            }
            from = stop;
            extent = extent.union(Rect::at(stop, Vec2::ZERO));
        }
        let moves = !path.speed.is_zero() && extent.size() != Vec2::ZERO;
        moves.then_some(Self { legs, length, speed: path.speed, phase: path.phase, extent })
    }

    /// The leg at that age, and how far into it the object is, times the tick rate.
    fn progress(&self, age: u64, rate: i128) -> (usize, i128) {
        let time = i128::from(age) * MILLION + i128::from(self.phase.millionths()) * rate;
        let distance = (time * i128::from(self.speed.millionths())).rem_euclid(self.length * rate);
        let leg = self.legs.partition_point(|leg| leg.start * rate <= distance) - 1;
        (leg, distance - self.legs[leg].start * rate)
    }
}

/// One object on its track, at the current tick.
#[derive(Clone, Copy)]
pub struct Journey<'a> {
    pub track: &'a Track,
    /// The corner that offsets are measured from.
    pub home: Vec2,
    /// Ticks since it set off.
    pub age: u64,
    /// Whether its clock stands still.
    pub is_halted: bool,
    pub tick_rate: u32,
}

fn part_of(by: Vec2, numerator: i128, denominator: i128) -> Vec2 {
    let limit = i128::from(limits::POSITION.millionths()) * 2;
    by.map(|length| {
        // Most legs run along one axis, and wide division is slow.
        if length.is_zero() {
            return length;
        }
        let part = div_round(i128::from(length.millionths()) * numerator, denominator);
        Fixed::from_millionths(part.clamp(-limit, limit) as i64)
    })
}

impl Journey<'_> {
    pub fn corner(self) -> Vec2 {
        let rate = i128::from(self.tick_rate);
        let offset = match self.track {
            Track::Steady(velocity) => part_of(*velocity, self.age.into(), rate),
            Track::Circuit(route) => {
                let (leg, distance) = route.progress(self.age, rate);
                let leg = &route.legs[leg];
                leg.from + part_of(leg.by, distance, leg.length * rate)
            }
        };
        (self.home + offset).map(|position| position.within(limits::POSITION))
    }

    /// In units/s.
    pub fn velocity(self) -> Vec2 {
        match self.track {
            _ if self.is_halted => Vec2::ZERO,
            Track::Steady(velocity) => *velocity,
            Track::Circuit(route) => {
                let leg = &route.legs[route.progress(self.age, self.tick_rate.into()).0];
                part_of(leg.by, i128::from(route.speed.millionths()) * MILLION, leg.length)
            }
        }
    }

    /// Appends the coming tick's course: its start, each turn, and its end. `corner` is where it is.
    pub fn plot(self, corner: Vec2, course: &mut Vec<Waypoint>) {
        course.push(Waypoint { time: 0, corner });
        if self.is_halted {
            return course.push(Waypoint { time: TICK, corner });
        }
        if let Track::Circuit(route) = self.track {
            let rate = i128::from(self.tick_rate);
            let (step, lap) = (i128::from(route.speed.millionths()) * MILLION, route.length * rate);
            // One lap visits every place on the route; more laps in a tick would add nothing.
            let step = if step > lap { lap + step % lap } else { step };
            let (first, done) = route.progress(self.age, rate);
            let (mut ahead, mut time) = (-done, 0);
            for leg in route.legs[first..].iter().chain(route.legs.iter().cycle()) {
                ahead += leg.length * rate;
                if ahead >= step || time == TICK - 1 {
                    break;
                }
                time = ((ahead * i128::from(TICK) / step) as i64).max(time + 1);
                course.push(Waypoint { time, corner: self.home + leg.from + leg.by });
            }
        }
        course.push(Waypoint { time: TICK, corner: Self { age: self.age + 1, ..self }.corner() });
    }
}
