//! How a roof cuts a single jump short. Heights are above the top of where the jump is from.
//!
//! Two things hold wherever the player is under a ceiling. If it is still rising, it has never been
//! higher, so it cannot have been rising for long. And gravity has slowed it since the jump, so the
//! later it is there, the faster it is on its way down.

use super::envelope::{Descent, Envelope, MARGIN};

/// From some place on, the player is no higher than `apex`, and after `rising` seconds it has been
/// falling from there. That time is negative if the fall has begun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Headroom {
    apex: f64,
    rising: f64,
}

impl Headroom {
    pub fn later(self, seconds: f64) -> Self {
        Self { rising: self.rising - seconds, ..self }
    }

    pub fn is_falling(self) -> bool {
        self.rising <= 0.0
    }

    /// Whether it allows all that the other does.
    pub fn covers(self, other: Self) -> bool {
        self.apex >= other.apex && self.rising >= other.rising
    }
}

/// A flight with one jump at most, and nothing else to slow its fall.
#[derive(Clone, Copy)]
pub struct SingleJump {
    pub flight: Envelope,
    /// How far down the jump may begin.
    pub sunk: f64,
    /// Its speed and the `jump_cut`, if it can have no other speed.
    pub known: Option<(f64, f64)>,
}

impl SingleJump {
    /// The player is at that height or above no later than this after the headroom's place.
    pub fn latest_at(&self, headroom: Headroom, height: f64) -> f64 {
        match headroom.apex - height {
            drop if drop < 0.0 => f64::NEG_INFINITY,
            drop => headroom.rising + self.flight.descent.seconds(drop, false),
        }
    }

    /// Whether a ceiling is within the jump's own heights. Those below are many, and tell little.
    #[inline]
    pub fn minds(&self, ceiling: f64) -> bool {
        (-self.sunk..self.flight.highest).contains(&ceiling)
    }

    /// For as long as the player stays under a ceiling that it came under `seconds` or more after
    /// its launch. If it leaves falling, this holds on.
    pub fn under(&self, ceiling: f64, seconds: f64) -> Option<Headroom> {
        let Envelope { delay, spare, .. } = self.flight;
        self.minds(ceiling).then(|| {
            let room = ceiling + self.sunk + self.sag();
            let rising = (delay + self.longest_rise(room) - seconds).max(0.0);
            Headroom { apex: ceiling + self.sag(), rising: rising + spare }
        })
    }

    /// From where the player passes under a lintel, `seconds` or more after its launch.
    pub fn past(&self, lintel: f64, seconds: f64) -> Option<Headroom> {
        let Envelope { delay, spare, descent, .. } = self.flight;
        let Descent { tick, slowing, falling, max_fall, creep } = descent;
        // A head that hits a ceiling slides along it for the rest of the tick.
        let since_jump = seconds - delay - tick;
        (self.minds(lintel) && since_jump > 0.0 && falling > 0.0).then(|| {
            let room = lintel + self.sunk + self.sag();
            let speed = room / since_jump - slowing.min(falling) * since_jump / 2.0;
            let speed = speed.max(-max_fall) + creep;
            let pull = if speed > 0.0 { slowing } else { falling };
            let apex = lintel + self.sag() + speed.powi(2) / (2.0 * pull);
            Headroom { apex, rising: speed / pull + spare + tick }
        })
    }

    /// Of headrooms that all hold, the one that brings the player down to that height first. The
    /// earlier ones win a close contest, so that going to and fro makes no new ones.
    pub fn tightest(&self, all: [Option<Headroom>; 3], height: f64) -> Option<Headroom> {
        let (tick, time) = (self.flight.descent.tick, |it| self.latest_at(it, height));
        let tighter = |best, next| if time(next) + tick / 4.0 < time(best) { next } else { best };
        all.into_iter().flatten().reduce(tighter)
    }

    /// A move within a tick is straight, and so passes this far under the curve.
    fn sag(&self) -> f64 {
        let Descent { tick, slowing, falling, .. } = self.flight.descent;
        slowing.max(falling) * tick.powi(2) / 4.0 + MARGIN
    }

    /// No jump rises for longer in that much room.
    fn longest_rise(&self, room: f64) -> f64 {
        let Descent { tick, slowing, falling, max_fall, creep } = self.flight.descent;
        let ticks = match self.known.filter(|(speed, _)| *speed > slowing * tick) {
            // No jump is cut in its own tick. What rounding takes off a rise is as good as more room.
            Some((speed, cut)) => {
                let left = room - (speed - slowing * tick / 2.0) * tick + creep * speed / slowing;
                1.0 + self.ticks_of_rising(speed - slowing * tick, cut, left.max(0.0))
            }
            None => (2.0 * room / slowing).sqrt() / tick + MARGIN + 1.0,
        };
        let changes_at_apex = falling != slowing || max_fall < slowing * tick;
        (ticks + f64::from(u8::from(changes_at_apex))) * tick
    }

    /// The most for a jump of that speed, which may be cut as any tick starts. It rises longest if
    /// that is the last tick to keep it clear of the ceiling, or the next.
    fn ticks_of_rising(&self, speed: f64, cut: f64, room: f64) -> f64 {
        let Descent { tick, slowing, creep, .. } = self.flight.descent;
        let (loss, needed) = (slowing * tick, 2.0 * slowing * room);
        let margin = MARGIN + creep / loss;
        let cut_after = |ticks: f64| {
            let before = (speed - ticks * loss).max(0.0);
            let left = needed - (speed.powi(2) - before.powi(2));
            let (begun, from, left) = match left < 0.0 {
                true => (0.0, speed, needed),
                false => ((speed - before) / loss, before * cut, left),
            };
            match from.powi(2) - left {
                // A head that hits the ceiling stays there for the rest of the tick.
                spare if spare > 0.0 => (begun + (from - spare.sqrt()) / loss + margin).ceil(),
                // Under a lower one, that may happen in any tick that goes up on the whole.
                _ => {
                    let apex = begun + from / loss + margin;
                    apex.max((apex + 0.5).floor())
                }
            }
        };
        let clear = match speed.powi(2) - needed {
            excess if excess <= 0.0 => return cut_after(f64::INFINITY),
            _ if (speed * cut).powi(2) >= needed => return cut_after(0.0),
            excess => ((speed - (excess / (1.0 - cut.powi(2))).sqrt()) / loss).floor().max(0.0),
        };
        cut_after(clear).max(cut_after(clear + 1.0))
    }
}
