//! Looks for a route whose narrowest jump is wider, so that a rating describes the level and not
//! the search's hurry.
//!
//! All effort is counted in ticks, so the outcome depends on the level and on the first route alone.

use super::inquiry::guide;
use super::mechanics::Mechanics;
use super::meter::{Meter, Stop};
use super::scale::Scale;
use super::search::{CareLimits, GuidedSearch};
use super::tidy::{Caution, tidy_keeping};
use super::timing::{Difficulty, Jump, WindowGauge, WindowProfile, jumps};
use super::verdict::Route;
use crate::sim::World;

/// How wide a window to try for, and how hard.
#[derive(Clone, Copy)]
struct Ambition {
    milliseconds: u32,
    /// In seconds of play: the work without progress before a narrower jump is put up with.
    patience: f64,
    /// How many times that the searches may take, beyond what the route's length allows.
    rounds: u64,
}

const EASY: Ambition = Ambition { milliseconds: 200, patience: 2500.0, rounds: 12 };
/// For a route that is easy already.
const AMPLE: Ambition = Ambition { milliseconds: 400, patience: 500.0, rounds: 6 };
const AT_A_GLANCE: Ambition = Ambition { milliseconds: 200, patience: 400.0, rounds: 10 };
/// The ticks of work for each tick of the route.
const PER_TICK: u64 = 500;
/// In ticks: the most patience at a high tick rate, and the longest route that is eased.
const MOST_PATIENCE: u64 = 400_000;
const LONGEST: u64 = 100_000;

/// The easiest route that was found, and its jumps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedRoute {
    /// It is tidied, if the first one was.
    pub route: Route,
    /// In order.
    pub jumps: Vec<Jump>,
    /// Whether the search for an easier route came to its own end, and not to that of the budget.
    pub is_settled: bool,
}

/// The route, or an easier one that achieves the same. It is `None` if there was no time to measure
/// any jumps. `learnt` is shown each that is better than the last, for one who cannot wait.
pub async fn easiest(
    world: &World,
    route: Route,
    meter: &mut Meter,
    mut learnt: impl FnMut(&RatedRoute),
) -> Option<RatedRoute> {
    let first = jumps(world, &route, meter).await.ok()?;
    let mut best = RatedRoute { route, jumps: first, is_settled: false };
    for ambition in [EASY, AMPLE] {
        learnt(&best);
        let mut easing = Easing::new(world, &best.route, ambition);
        let is_wide = |jump: &Jump| jump.is_open || jump.window() >= easing.gauge.enough;
        if best.jumps.iter().all(is_wide) {
            continue;
        }
        // Tidying and measuring must have time left.
        let searched = easing.widen(&mut meter.share(2)).await;
        if easing.route != best.route {
            let Ok(route) = easing.tidied(meter).await else { return Some(best) };
            let Ok(jumps) = jumps(world, &route, meter).await else { return Some(best) };
            if ease_of(&jumps) > ease_of(&best.jumps) {
                best = RatedRoute { route, jumps, is_settled: false };
            }
        }
        if searched.is_err() {
            return Some(best);
        } else if Difficulty::of_route(&best.jumps) != Difficulty::Easy {
            break;
        }
    }
    Some(RatedRoute { is_settled: true, ..best })
}

/// The level's rating after a brief search for an easier route than this, which need not be tidy.
/// It may be harder than the one that [`easiest`] comes to.
///
/// # Errors
/// If the meter stops the work before the route's own jumps are measured.
pub async fn rough_rating(
    world: &World,
    route: &Route,
    meter: &mut Meter,
) -> Result<Difficulty, Stop> {
    let mut easing = Easing::new(world, route, AT_A_GLANCE);
    let searched = easing.widen(meter).await;
    match easing.narrowest {
        Some(window) => Ok(Difficulty::of(window, world.settings().physics.tick_rate)),
        None => Err(searched.err().unwrap_or(Stop::Budget)),
    }
}

/// The greater, the easier.
fn ease_of(jumps: &[Jump]) -> Vec<u32> {
    let mut windows: Vec<_> = jumps.iter().filter(|it| !it.is_open).map(Jump::window).collect();
    windows.sort_unstable();
    windows.push(u32::MAX);
    windows
}

struct Easing<'a> {
    world: &'a World,
    ambition: Ambition,
    gauge: WindowGauge,
    /// The easiest so far, and its narrowest window once that is known.
    route: Route,
    narrowest: Option<u32>,
}

impl<'a> Easing<'a> {
    fn new(world: &'a World, route: &Route, ambition: Ambition) -> Self {
        let enough =
            (ambition.milliseconds * world.settings().physics.tick_rate).div_ceil(1000).max(2);
        let gauge = WindowGauge::new(route.aim, &route.terms, enough);
        Self { world, ambition, gauge, route: route.clone(), narrowest: None }
    }

    async fn profile(&mut self, route: &Route, meter: &mut Meter) -> Result<WindowProfile, Stop> {
        let start = self.world.start_with_seed(route.seed);
        let visited = route.terms.visited_at(&start);
        self.gauge.profile((start, visited), &route.buttons(), 0..u64::MAX, meter).await
    }

    /// Searches on from before the first narrow jump. If that comes to nothing, the jump is left as
    /// it is, and the next one is tried.
    async fn widen(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let mut profile = self.profile(&self.route.clone(), meter).await?;
        self.narrowest = Some(profile.narrowest());
        let ticks = self.route.inputs.ticks();
        let patience =
            u64::from(Scale::of(self.world).ticks_in(self.ambition.patience)).min(MOST_PATIENCE);
        let until = meter.ticks() + self.ambition.rounds * patience + PER_TICK * ticks;
        let mut kept = 0;
        while let Some(&(tick, _)) = profile.narrow.get(kept)
            && meter.ticks() < until
            && ticks <= LONGEST
        {
            let so_far = profile.narrow[..kept].iter().map(|(_, window)| *window).min();
            let so_far = so_far.unwrap_or(self.gauge.enough);
            let limits = CareLimits { least: profile.narrowest(), so_far, patience, until };
            let Some(route) = self.search(tick - 1, limits, meter).await? else {
                kept += 1;
                continue;
            };
            let new = self.profile(&route, meter).await?;
            let is_wider = new.narrowest() > profile.narrowest();
            if new.ease() > profile.ease() {
                (self.route, self.narrowest, profile) = (route, Some(new.narrowest()), new);
            }
            // A second search starts from other footings, and often does better still.
            match is_wider {
                true => kept = 0,
                false => break,
            }
        }
        Ok(())
    }

    /// A careful search that knows so many ticks of the route.
    async fn search(
        &mut self,
        known: u64,
        limits: CareLimits,
        meter: &mut Meter,
    ) -> Result<Option<Route>, Stop> {
        let (world, Route { aim, terms, seed, .. }) = (self.world, &self.route);
        let (start, mechanics) = (world.start_with_seed(*seed), Mechanics::of(world));
        let guide = guide(world, &mechanics, *aim, terms, meter).await?;
        let Some(search) = GuidedSearch::new(&start, &mechanics, *aim, guide) else {
            return Ok(None);
        };
        let opening = &self.route.buttons()[..known as usize];
        match search.under(terms).with_care(opening, &mut self.gauge, limits, meter).await? {
            Some(buttons) => {
                Route::played(world, (*aim, terms), *seed, buttons.into_iter(), meter).await
            }
            None => Ok(None),
        }
    }

    /// The route, tidied as far as that leaves its jumps as wide.
    async fn tidied(mut self, meter: &mut Meter) -> Result<Route, Stop> {
        let route = self.route.clone();
        let ease = self.profile(&route, meter).await?.ease();
        for caution in [Caution::Nearby, Caution::Throughout] {
            let guard = Some((&mut self.gauge, caution));
            let tidied = tidy_keeping(self.world, route.clone(), guard, meter).await;
            if self.profile(&tidied, meter).await?.ease() >= ease {
                return Ok(tidied);
            }
        }
        Ok(route)
    }
}
