//! The curve that no real flight gets above. Units and seconds, as floats.

use std::f64::consts::FRAC_1_SQRT_2;

use crate::geometry::{Fixed, Rect};
use crate::limits;

/// Added to each height, in units. It is far more than rounding can give.
pub const MARGIN: f64 = 0.000_01;

/// A length that rectangles can grow by, even if it was infinite.
pub fn length(units: f64) -> Fixed {
    Fixed::from(units).within(limits::POSITION * 4)
}

/// How a body comes down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Descent {
    pub tick: f64,
    /// The pull downwards while rising, and while falling.
    pub slowing: f64,
    pub falling: f64,
    pub max_fall: f64,
    /// What rounding can add to a speed, at a millionth of a unit each tick.
    pub creep: f64,
}

impl Descent {
    /// No fall from rest by that much takes longer. `is_one_of_many` allows for it being any shorter.
    pub fn seconds(&self, drop: f64, is_one_of_many: bool) -> f64 {
        let max_fall = self.max_fall - self.creep;
        if self.falling <= 0.0 || max_fall <= 0.0 {
            return f64::INFINITY;
        }
        let drop_to_max_fall = max_fall.powi(2) / (2.0 * self.falling);
        let fall = if drop <= drop_to_max_fall {
            (2.0 * drop / self.falling).sqrt()
        } else {
            max_fall / self.falling + (drop - drop_to_max_fall) / max_fall
        };
        // The tick that reaches `max_fall` falls less than a smooth curve would.
        let is_clamped = is_one_of_many || self.falling * (fall + self.tick) > max_fall;
        let lag = if is_clamped { self.tick / 2.0 } else { 0.0 };
        lag + self.creep * 2.0 / self.falling + fall
    }
}

/// A height and a time for free, and then equal falls. The time of a fall is concave in its
/// length, so no other timing of the air jumps and dashes stays up longer.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    pub highest: f64,
    /// The time before the first jump at the latest, and all the time that is spent rising.
    pub delay: f64,
    pub hang: f64,
    /// The part of the delay that stands for a way sideways, and so may be taken at any time.
    pub spare: f64,
    /// The part of the delay that is spent falling, so that a later jump is from lower down.
    pub sinking: f64,
    pub falls: f64,
    pub descent: Descent,
    pub rise_speed: f64,
}

impl Envelope {
    pub fn unbounded() -> Self {
        Self {
            highest: f64::INFINITY,
            delay: 0.0,
            hang: f64::INFINITY,
            spare: 0.0,
            sinking: 0.0,
            falls: 1.0,
            descent: Descent::default(),
            rise_speed: f64::INFINITY,
        }
    }

    /// With that much more time to go sideways.
    pub fn with_spare(self, seconds: f64) -> Self {
        Self { delay: self.delay + seconds, spare: self.spare + seconds, ..self }
    }

    /// The body is not at that height above its launch any sooner.
    pub fn earliest_at(&self, height: f64) -> f64 {
        (height - MARGIN).max(0.0) / self.rise_speed
    }

    /// Nor is it at that height or above any later. Minus infinity means never.
    pub fn latest_at(&self, height: f64) -> f64 {
        let drop = (self.highest - height) / self.falls;
        if drop < 0.0 {
            return f64::NEG_INFINITY;
        }
        self.delay + self.hang + self.falls * self.descent.seconds(drop, self.falls > 1.0)
            - if self.sinking > 0.0 { self.lost_by_sinking(drop) } else { 0.0 }
    }

    /// Whether that is no later than [`Self::latest_at`], with less work where it is not close.
    #[inline]
    pub fn allows(&self, seconds: f64, height: f64) -> bool {
        let (drop, falling) =
            ((self.highest - height) / self.falls, seconds - self.delay - self.hang);
        if drop < 0.0 {
            return false;
        }
        // No fall is quicker than a free one, and sinking takes less than its own time off that.
        let each = (falling + self.sinking).max(0.0) / self.falls;
        self.descent.falling * each.powi(2) <= 2.0 * drop
            || falling <= self.falls * self.descent.seconds(drop, self.falls > 1.0)
                && seconds <= self.latest_at(height)
    }

    /// The two falls, before and after the jump, share the drop. They last longest if they are equal.
    fn lost_by_sinking(&self, drop: f64) -> f64 {
        let Descent { falling, max_fall, tick, .. } = self.descent;
        let whole = (2.0 * drop / falling).sqrt();
        if falling <= 0.0 || falling * (whole.max(self.sinking) + 2.0 * tick) >= max_fall {
            return 0.0;
        }
        let first = self.sinking.min(whole * FRAC_1_SQRT_2);
        self.sinking + whole - first - (whole.powi(2) - first.powi(2)).sqrt()
    }

    /// That many boxes, from the top down to `bottom`, around every place of a flight from `source`
    /// at up to that speed, whatever is in its way.
    pub fn cone(
        self,
        source: Rect,
        speed: f64,
        bottom: Fixed,
        slices: u32,
    ) -> impl Iterator<Item = Rect> {
        let highest = length(self.highest + MARGIN).to_f64();
        let depth = (highest + (source.top() - bottom).to_f64()).max(0.0);
        // Each takes about as long to fall through.
        let edge =
            move |slice: u32| highest - depth * (f64::from(slice) / f64::from(slices)).powi(2);
        (0..slices).map(move |slice| {
            let (high, low) = (edge(slice), edge(slice + 1) - MARGIN);
            let way = length(speed * self.latest_at(low.min(self.highest)));
            let (x, w) = (source.x - way, source.w + way * 2);
            Rect { x, y: source.top() + low.into(), w, h: (high - low + MARGIN).into() }
        })
    }
}
