//! Estimates how far a state is from the aim, in places. A bad estimate costs only time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::host::pause;
use crate::level::Kind;
use crate::sim::World;
use crate::sim::identity::Pose;
use crate::solve::bound::{Chart, Hop, ZoneRole};
use crate::solve::scale::{Scale, gap, nearest_part, point, touching};

/// In places: what each hop adds, and one that needs a crate or a spring to be brought into it.
const HOP: f64 = 0.5;
const DOUBTFUL_HOP: f64 = 20.0;
/// How much longer a way counts that has nothing under it but a crate that might be there.
const ON_CRATES: f64 = 8.0;
/// What being in the air adds, since most of what can be done there was tried from the ground.
const AIRBORNE: f64 = 2.0;
/// What each place adds that the player has fallen below the piece to make for.
const SUNK: f64 = 4.0;
/// The estimate where the chart knows no way on.
const HOPELESS: f64 = 1e6;
/// Without a chart, the distance to this many goals is measured.
const GOALS: usize = 16;
/// About how many hops are followed between two pauses.
const HOPS_AT_ONCE: usize = 10_000;

/// The best way on from one piece of a chart.
#[derive(Clone, Copy)]
struct WayOn {
    /// The part of the piece to leave from, and the estimate there.
    exit: Rect,
    estimate: f64,
    /// The piece to make for.
    next: Rect,
}

enum Lead {
    Charted(Box<Chart>, Vec<Option<WayOn>>),
    /// Straight towards the nearest of these.
    Straight(Vec<Rect>),
    /// Towards this tick.
    Until(u64),
}

pub struct SearchGuide {
    scale: Scale,
    lead: Lead,
}

impl SearchGuide {
    /// One that prefers no state to another.
    pub fn aimless(world: &World) -> Self {
        Self { scale: Scale::of(world), lead: Lead::Straight(Vec::new()) }
    }

    pub fn until(world: &World, tick: u64) -> Self {
        Self { scale: Scale::of(world), lead: Lead::Until(tick) }
    }

    pub async fn to_goals(world: &World, chart: Option<Box<Chart>>) -> Self {
        let scale = Scale::of(world);
        let lead = match chart.filter(|chart| chart.reaches_a_goal()) {
            Some(chart) => {
                let ways = ways(&chart, scale).await;
                Lead::Charted(chart, ways)
            }
            None => {
                let player = world.player().map(|key| world.at(key).rect).unwrap_or_default();
                let goals = world.objects().filter(|object| object.acting_kind() == Kind::Goal);
                let mut goals: Vec<_> =
                    goals.map(|goal| touching(goal.rect, player.size())).collect();
                goals.sort_by_cached_key(|goal| scale.distance(*goal, player).to_bits());
                goals.truncate(GOALS);
                Lead::Straight(goals)
            }
        };
        Self { scale, lead }
    }

    /// The piece that the player has footing in, or else the one that it was `last` in.
    pub fn locate(&self, pose: &Pose, last: Option<u32>) -> Option<u32> {
        let Lead::Charted(chart, _) = &self.lead else { return None };
        let at = pose.rect.corner();
        if pose.support.is_none() && last.is_some() && !chart.is_all_air() {
            return last;
        }
        let mut best = (f64::INFINITY, last);
        chart.pieces_at(at, |piece| {
            let offer = (self.estimate(pose, Some(piece as u32), 0), Some(piece as u32));
            best = if offer < best { offer } else { best };
        });
        best.1.or(Some(chart.start() as u32))
    }

    pub fn estimate(&self, pose: &Pose, piece: Option<u32>, tick: u64) -> f64 {
        let at = point(pose.rect.corner());
        let airborne = if pose.in_grace || pose.support.is_some() { 0.0 } else { AIRBORNE };
        match &self.lead {
            Lead::Until(end) => {
                let seconds = end.saturating_sub(tick) as f64 / f64::from(self.scale.ticks_in(1.0));
                5.0 * seconds + airborne
            }
            Lead::Straight(goals) => {
                let distances = goals.iter().map(|goal| self.scale.distance(*goal, at));
                distances.reduce(f64::min).unwrap_or(0.0) + airborne
            }
            Lead::Charted(chart, ways) => {
                let Some((piece, way)) =
                    piece.and_then(|it| Some((it as usize, ways[it as usize]?)))
                else {
                    return HOPELESS;
                };
                let on_piece = nearest_part(chart.pieces[piece].rect, at);
                // Only part of the progress in the air counts, because it may end in a fall.
                let nearer =
                    self.scale.distance(on_piece, way.next) - self.scale.distance(at, way.next);
                let to_exit = self.scale.distance(on_piece, way.exit);
                let to_exit = to_exit * stretch(chart.pieces[piece].role);
                let is_sinking =
                    airborne > 0.0 && pose.velocity.y < Fixed::ZERO && pose.air_jumps_left == 0;
                let depth =
                    if is_sinking { (way.next.y - at.y).max(Fixed::ZERO) } else { Fixed::ZERO };
                let sunk = SUNK * self.scale.length(Vec2::new(0, depth));
                way.estimate + to_exit - nearer / 2.0 + airborne + sunk
            }
        }
    }
}

fn stretch(role: ZoneRole) -> f64 {
    if role == ZoneRole::Crates { ON_CRATES } else { 1.0 }
}

/// Where a hop leaves and lands on its way to `onward`, and its length.
fn follow(hop: &Hop, source: Rect, target: Rect, onward: Rect, scale: Scale) -> (Rect, Rect, f64) {
    let Some(doors) = hop.doors else {
        let exit = nearest_part(source, onward);
        let landing = nearest_part(target, exit);
        return (exit, landing, scale.distance(exit, landing));
    };
    let exit = nearest_part(source, Rect { x: doors[0], w: Fixed::ZERO, ..onward });
    let landing = nearest_part(target, Rect { x: doors[1], w: Fixed::ZERO, ..exit });
    let across = (exit.x - doors[0]).abs() + hop.between + (landing.x - doors[1]).abs();
    (exit, landing, scale.length(Vec2::new(across, gap(exit, landing, Axis::Y))))
}

/// The shortest ways through the chart, found backwards from its goals.
async fn ways(chart: &Chart, scale: Scale) -> Vec<Option<WayOn>> {
    let at_goal = |rect| WayOn { exit: rect, estimate: 0.0, next: rect };
    let pieces = &chart.pieces;
    let mut ways: Vec<_> =
        pieces.iter().map(|it| (it.role == ZoneRole::Goal).then(|| at_goal(it.rect))).collect();
    // The bits of positive floats sort as the floats do.
    let goals = (0..pieces.len()).filter(|&piece| ways[piece].is_some());
    let mut queue: BinaryHeap<_> = goals.map(|piece| Reverse((0_u64, piece))).collect();
    let mut followed = 0;
    while let Some(Reverse((estimate, piece))) = queue.pop() {
        let Some(onward) = ways[piece].filter(|way| way.estimate.to_bits() == estimate) else {
            continue;
        };
        followed += chart.hops[piece].len();
        if followed > HOPS_AT_ONCE {
            followed = 0;
            pause().await;
        }
        let target = pieces[piece].rect;
        for hop in &chart.hops[piece] {
            let source = &pieces[hop.from];
            let (exit, landing, flight) = follow(hop, source.rect, target, onward.exit, scale);
            let onwards = scale.distance(landing, onward.exit) * stretch(pieces[piece].role);
            let is_doubtful = hop.is_far_fetched || source.role == ZoneRole::Crates;
            let toll = if is_doubtful { DOUBTFUL_HOP } else { HOP };
            let estimate = onward.estimate + onwards + flight * stretch(source.role) + toll;
            if ways[hop.from].is_none_or(|way| estimate < way.estimate) {
                ways[hop.from] = Some(WayOn { exit, estimate, next: target });
                queue.push(Reverse((estimate.to_bits(), hop.from)));
            }
        }
    }
    ways
}
