//! Measuring how a body runs, jumps and falls.

use super::arc::{Parabola, arcs};
use super::estimate::Estimate;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::trace::keep::TraceTake;
use crate::trace::solids::{TickSolids, blocks_bodies};
use crate::trace::tick::TraceTick;

/// A run speed is measured over so many ticks, in two halves that must agree.
const STRIDE_TICKS: usize = 12;

pub struct BodyMotion {
    pub start: Rect,
    /// Stretches of ticks in a row, in none of which it was placed.
    stretches: Vec<Vec<Footfall>>,
    flights: Vec<TracedFlight>,
    /// How far a position may be from the true one.
    noise: f64,
    tick_rate: f64,
}

/// The middle of a body's feet at one tick.
#[derive(Clone, Copy)]
struct Footfall {
    x: f64,
    y: f64,
    is_grounded: bool,
}

struct TracedFlight {
    /// The height of the ground that it left, if it left any.
    ground: Option<f64>,
    /// Its greatest height, if it was seen to come down from that.
    peak: Option<f64>,
    arcs: Vec<Parabola>,
}

impl BodyMotion {
    pub fn of(take: &TraceTake, id: &str, tolerance: Fixed) -> Option<Self> {
        let (mut start, mut next, mut stretches) = (None, None, Vec::<Vec<Footfall>>::new());
        let mut is_in_pixels = true;
        let platforms: foldhash::HashSet<_> = take.platforms().collect();
        for tick in take.ticks_of(0, |it| *it == id || platforms.contains(it)) {
            let Some((body, rect)) = tick.body(id).and_then(|it| Some((it, it.rect?))) else {
                continue;
            };
            start.get_or_insert(rect);
            if next.replace(tick.tick + 1) != Some(tick.tick) || body.manner.placed {
                stretches.push(Vec::new());
            }
            let own = take.header().axes.to_trace(rect);
            is_in_pixels &= own.y == Fixed::whole(own.y.floor());
            let is_grounded =
                body.grounded.unwrap_or_else(|| stands(take, &tick, id, rect, tolerance));
            let (x, y) = (rect.center().x.to_f64(), rect.y.to_f64());
            stretches.last_mut()?.push(Footfall { x, y, is_grounded });
        }
        let noise = if is_in_pixels { 0.75 } else { tolerance.to_f64().max(0.001) / 20.0 };
        let flights = stretches.iter().flat_map(|stretch| flights(stretch, noise)).collect();
        Some(Self {
            start: start?,
            stretches,
            flights,
            noise,
            tick_rate: take.header().tick_rate.into(),
        })
    }

    /// On the way up, and on the way down if that differs.
    pub fn gravities(&self) -> (Option<Estimate>, Option<Estimate>) {
        let estimate = |wanted: &dyn Fn(&Parabola) -> bool| {
            let arcs = self.flights.iter().flat_map(|flight| &flight.arcs);
            let arcs = arcs.filter(|arc| arc.is_telling(self.noise) && wanted(arc));
            let gravities = arcs.map(|arc| (arc.gravity * self.tick_rate.powi(2), arc.ticks));
            Estimate::of(gravities.collect(), "arc")
        };
        match (estimate(&|arc| arc.speed > 0.0), estimate(&|arc| arc.speed <= 0.0)) {
            (Some(up), Some(down)) if down.differs_from(up) => (Some(up), Some(down)),
            _ => (estimate(&|_| true), None),
        }
    }

    /// From the height that each jump was heading for, so that the way in which the game adds up
    /// its speeds does not matter.
    pub fn jump_speed(&self, gravity: Fixed) -> Option<Estimate> {
        let speeds = self.flights.iter().filter_map(|flight| {
            let arc =
                flight.arcs.first().filter(|it| it.speed > 0.0 && it.is_telling(self.noise))?;
            Some(((2.0 * gravity.to_f64() * (arc.apex() - flight.ground?)).sqrt(), 1))
        });
        Estimate::of(speeds.collect(), "jump")
    }

    /// Whether a jump turned back well below the height that this speed gives.
    pub fn has_short_jumps(&self, speed: Fixed, gravity: Fixed) -> bool {
        let full = speed.to_f64().powi(2) / (2.0 * gravity.to_f64());
        let mut heights = self.flights.iter().filter_map(|it| Some(it.peak? - it.ground?));
        heights.any(|height| (4.0 * self.noise..0.9 * full).contains(&height))
    }

    pub fn run_speed(&self) -> Option<Estimate> {
        let strides =
            self.stretches.iter().flat_map(|it| it.windows(STRIDE_TICKS + 1).step_by(STRIDE_TICKS));
        let speeds = strides.filter_map(|stride| {
            let [first, middle, last] = [0, STRIDE_TICKS / 2, STRIDE_TICKS].map(|at| stride[at].x);
            let is_steady = ((middle - first) - (last - middle)).abs() <= 2.0 * self.noise;
            let way =
                Some((last - first).abs()).filter(|way| is_steady && *way > 4.0 * self.noise)?;
            Some((way * self.tick_rate / STRIDE_TICKS as f64, 1))
        });
        Estimate::of(speeds.collect(), "stride")
    }
}

/// Whether there is ground within the tolerance of its feet.
fn stands(take: &TraceTake, tick: &TraceTick, id: &str, body: Rect, tolerance: Fixed) -> bool {
    let reach = tolerance.max(Fixed::from_millionths(1));
    let feet = Rect { h: reach, ..body }.moved(Vec2::new(0, -reach));
    let around = TickSolids::new(&take.header().stills, tick).around(id, feet);
    around.iter().any(|it| blocks_bodies(it.kind) && it.shape.overlaps_rect(feet))
}

fn flights(stretch: &[Footfall], noise: f64) -> Vec<TracedFlight> {
    let (mut ground, mut flights) = (None, Vec::new());
    for part in stretch.chunk_by(|a, b| a.is_grounded == b.is_grounded) {
        if part[0].is_grounded {
            // A game may still say that it is grounded in the tick in which it leaves.
            ground = part.iter().rev().take(2).map(|it| it.y).reduce(f64::min);
        } else {
            let heights: Vec<_> = part.iter().map(|it| it.y).collect();
            let peak = heights.iter().copied().reduce(f64::max);
            let peak = peak.filter(|peak| heights.last() < Some(peak));
            flights.push(TracedFlight { ground, peak, arcs: arcs(&heights, noise).collect() });
        }
    }
    flights
}
