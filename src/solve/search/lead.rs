//! The way from anywhere to the goals, or to a switch, while the level stays as it is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::host::pause;
use crate::level::Kind;
use crate::sim::identity::Pose;
use crate::sim::{Key, World};
use crate::solve::bound::{Chart, Hop, ZonePiece, ZoneRole};
use crate::solve::scale::{Scale, gap, nearest_part, point, touching};

/// In places: what each hop adds, and one that needs a dash, or a crate or a spring brought to it.
const HOP: f64 = 0.5;
const DOUBTFUL_HOP: f64 = 20.0;
/// How much longer a way counts that has nothing under it but a crate that might be there.
const ON_CRATES: f64 = 8.0;
/// How much longer a way up a wall counts, and one up a wall that looks too hard to climb.
const ON_WALLS: f64 = 2.0;
const ON_SHEER_WALLS: f64 = 30.0;
/// What being in the air adds, since most of what can be done there was tried from the ground.
const AIRBORNE: f64 = 2.0;
/// What each place adds that the player has fallen below the piece to make for.
const SUNK: f64 = 4.0;
/// The estimate where the chart knows no way on.
const HOPELESS: f64 = 1e6;
/// Without a chart, the distance to this many goals and switches is measured.
const GOALS: usize = 16;
/// About how many hops are followed between two pauses.
const HOPS_AT_ONCE: usize = 10_000;

/// The best way on from one piece of a chart.
#[derive(Clone, Copy)]
pub struct WayOn {
    /// The part of the piece to leave from, and the estimate there.
    exit: Rect,
    estimate: f64,
    /// The piece to make for.
    next: Rect,
    /// Where it ends, unless that is a goal.
    switch: Option<Key>,
}

/// A switch to make for.
pub struct Waymark {
    pub key: Key,
    /// The estimate there.
    pub beyond: f64,
}

pub enum Lead {
    Charted(Arc<Chart>, Vec<Option<WayOn>>),
    /// Straight towards the best of these, each with the estimate there.
    Straight(Vec<(Rect, f64)>),
    /// Towards this tick.
    Until(u64),
}

impl Lead {
    /// To those switches and perhaps to the goals, by the chart if it reaches any of them.
    pub async fn to(
        world: &World,
        chart: Option<Arc<Chart>>,
        switches: &[Waymark],
        seeks_goals: bool,
    ) -> Self {
        let scale = Scale::of(world);
        if let Some(chart) = chart.filter(|it| !switches.is_empty() || it.reaches_a_goal()) {
            let ways = ways(&chart, switches, seeks_goals, scale).await;
            let is_footing = |piece: usize| !chart.pieces[piece].role.is_sought();
            if (0..ways.len()).any(|piece| ways[piece].is_some() && is_footing(piece)) {
                return Self::Charted(chart, ways);
            }
        }
        let player = world.player().map(|key| world.at(key).rect).unwrap_or_default();
        let goals = world.objects().filter(|it| seeks_goals && it.acting_kind() == Kind::Goal);
        // With no way charted, a goal is most likely shut away until the switches are thrown.
        let at_goal = switches.iter().map(|it| 2.0 * it.beyond).reduce(f64::min).unwrap_or(0.0);
        let switches = switches.iter().map(|it| (world.at(it.key), it.beyond));
        let sought = goals.map(|goal| (goal, at_goal)).chain(switches);
        let mut sought: Vec<_> =
            sought.map(|(it, beyond)| (touching(it.rect, player.size()), beyond)).collect();
        sought.sort_by_cached_key(|(it, beyond)| (scale.distance(*it, player) + beyond).to_bits());
        sought.truncate(GOALS);
        Self::Straight(sought)
    }

    /// The piece that the player has footing in, or else the one that it was `last` in.
    pub fn locate(&self, pose: &Pose, last: Option<u32>, scale: Scale) -> Option<u32> {
        let Self::Charted(chart, _) = self else { return None };
        let at = pose.rect.corner();
        let is_held = pose.support.is_some() || pose.agility.at_wall || pose.agility.in_zone;
        if !is_held && last.is_some() && !chart.is_all_air() {
            return last;
        }
        let rating = |piece| (self.estimate(pose, Some(piece), 0, scale), piece);
        // Most places are in one piece only, which then needs no estimate.
        let mut best = None;
        chart.pieces_at(at, |piece| {
            let is_switch = matches!(chart.pieces[piece].role, ZoneRole::Switch(_));
            if !is_switch && best.is_none_or(|best| rating(piece as u32) < rating(best)) {
                best = Some(piece as u32);
            }
        });
        best.or(last).or(Some(chart.start() as u32))
    }

    /// The nearest footing that is not above the player, for one who is new to this chart.
    pub fn piece_under(&self, pose: &Pose, scale: Scale) -> Option<u32> {
        let Self::Charted(chart, _) = self else { return None };
        let at = point(pose.rect.corner());
        let under =
            (0..).zip(&chart.pieces).filter(|(_, it)| it.rect.y <= at.y && !it.role.is_sought());
        under.min_by_key(|(_, it)| scale.distance(it.rect, at).to_bits()).map(|(piece, _)| piece)
    }

    /// The switch that the way from that piece leads to.
    pub fn switch_from(&self, piece: Option<u32>) -> Option<Key> {
        let Self::Charted(_, ways) = self else { return None };
        ways[piece? as usize]?.switch
    }

    /// In places.
    pub fn estimate(&self, pose: &Pose, piece: Option<u32>, tick: u64, scale: Scale) -> f64 {
        let at = point(pose.rect.corner());
        let has_footing = pose.in_grace || pose.support.is_some();
        let airborne =
            if has_footing || pose.agility.at_wall || pose.agility.swims { 0.0 } else { AIRBORNE };
        match self {
            Self::Until(end) => {
                let seconds = end.saturating_sub(tick) as f64 / f64::from(scale.ticks_in(1.0));
                5.0 * seconds + airborne
            }
            Self::Straight(goals) => {
                let distances =
                    goals.iter().map(|(goal, beyond)| scale.distance(*goal, at) + beyond);
                distances.reduce(f64::min).unwrap_or(0.0) + airborne
            }
            Self::Charted(chart, ways) => {
                let Some((piece, way)) =
                    piece.and_then(|it| Some((it as usize, ways[it as usize]?)))
                else {
                    return HOPELESS;
                };
                let on_piece = nearest_part(chart.pieces[piece].rect, at);
                // Only part of the progress in the air counts, because it may end in a fall.
                let nearer = scale.distance(on_piece, way.next) - scale.distance(at, way.next);
                let to_exit = scale.distance(on_piece, way.exit);
                let to_exit = to_exit * stretch(chart.pieces[piece].role);
                let is_sinking = airborne > 0.0
                    && pose.velocity.y < Fixed::ZERO
                    && pose.air_jumps_left == 0
                    && !pose.agility.in_zone;
                let depth = way.next.y - at.y;
                let sunk = match is_sinking && depth > Fixed::ZERO {
                    true => SUNK * scale.length(Vec2::new(0, depth)),
                    false => 0.0,
                };
                way.estimate + to_exit - nearer / 2.0 + airborne + sunk
            }
        }
    }
}

fn stretch(role: ZoneRole) -> f64 {
    match role {
        ZoneRole::Crates => ON_CRATES,
        ZoneRole::Wall => ON_WALLS,
        ZoneRole::SheerWall => ON_SHEER_WALLS,
        _ => 1.0,
    }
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

/// The shortest ways through the chart, found backwards from its goals and those switches.
async fn ways(
    chart: &Chart,
    switches: &[Waymark],
    seeks_goals: bool,
    scale: Scale,
) -> Vec<Option<WayOn>> {
    let arrival = |&ZonePiece { rect, role, .. }| {
        let (estimate, switch) = match role {
            ZoneRole::Goal if seeks_goals => (0.0, None),
            ZoneRole::Switch(key) => (switches.iter().find(|it| it.key == key)?.beyond, Some(key)),
            _ => return None,
        };
        Some(WayOn { exit: rect, estimate, next: rect, switch })
    };
    let pieces = &chart.pieces;
    let mut ways: Vec<_> = pieces.iter().map(arrival).collect();
    // The bits of positive floats sort as the floats do.
    let ends = (0..pieces.len()).filter_map(|piece| Some((ways[piece]?.estimate.to_bits(), piece)));
    let mut queue: BinaryHeap<_> = ends.map(Reverse).collect();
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
                ways[hop.from] = Some(WayOn { exit, estimate, next: target, ..onward });
                queue.push(Reverse((estimate.to_bits(), hop.from)));
            }
        }
    }
    ways
}
