//! A body that shakes.

use super::finding::{Evidence, FindingLog, Shaking};
use super::scenery::{Barrier, BodyMove, TickScenery};
use crate::geometry::{Axis, Fixed, Rect, Vec2};

/// So many reversals within the ticks that a `u8` has bits for.
const REVERSALS: u32 = 6;

#[derive(Default)]
pub struct JitterWatch {
    axes: [Reversals; 2],
    footing: Reversals,
    /// With the last tick of it.
    episode: Option<(usize, u64)>,
}

#[derive(Clone, Copy, Default)]
struct Reversals {
    /// The way that it last went, or 0.
    heading: i64,
    /// A bit for each of the last ticks in which it reversed. The lowest is the newest.
    recent: u8,
}

impl Reversals {
    /// Says whether it has just reversed once too often. A heading of 0 is no step at all.
    fn note(&mut self, ticks: u64, heading: i64, is_excused: impl FnOnce() -> bool) -> bool {
        let reverses = heading * self.heading < 0 && !is_excused();
        self.recent = self.recent.unbounded_shl(ticks.min(8) as u32) | u8::from(reverses);
        self.heading = if heading == 0 { self.heading } else { heading };
        reverses && self.recent.count_ones() >= REVERSALS
    }
}

/// As far as both its edges went, so that a box that only changes its size makes no step.
fn step(BodyMove { from, to }: BodyMove, axis: Axis) -> Fixed {
    let (low, high) = (to.low(axis) - from.low(axis), to.high(axis) - from.high(axis));
    Fixed::ZERO.clamp(low.min(high), low.max(high))
}

/// The way that a step goes, or 0 if it is too short to count.
fn heading_of(step: Fixed, tolerance: Fixed) -> i64 {
    if step.abs() * 10 > tolerance { step.signum() } else { 0 }
}

/// As a heading, so that a flip is a reversal.
fn footing(grounded: Option<bool>) -> i64 {
    grounded.map_or(0, |is_grounded| if is_grounded { 1 } else { -1 })
}

impl JitterWatch {
    /// `way` took so many `ticks`.
    pub fn follow(
        &mut self,
        (way, ticks): (BodyMove, u64),
        grounded: Option<bool>,
        near: &[Barrier<'_>],
        scenery: &TickScenery<'_>,
        log: &mut FindingLog<'_>,
    ) {
        let mut shaking = None;
        let is_disturbed = || {
            let margin = Vec2::new(scenery.tolerance, scenery.tolerance);
            near.iter().any(|it| scenery.comes_or_goes(it))
                || scenery.crate_comes_or_goes_at(way.from.union(way.to).grown(margin))
        };
        if self.footing.note(ticks, footing(grounded), is_disturbed) {
            shaking = Some((Shaking::Grounded, Fixed::ZERO, self.footing));
        }
        for (axis, reversals) in Axis::BOTH.into_iter().zip(&mut self.axes) {
            let step = step(way, axis);
            let heading = heading_of(step, scenery.tolerance);
            let is_carried = || near.iter().any(|it| shakes(it, way, axis, scenery.tolerance));
            if reversals.note(ticks, heading, || is_carried() || is_disturbed()) {
                shaking = Some((Shaking::Along(axis), step.abs(), *reversals));
            }
        }
        if let Some((what, reach, reversals)) = shaking {
            let since = log.tick.saturating_sub(reversals.recent.ilog2().into());
            self.report(since, (way.from.union(way.to), what, reach), log);
        }
    }

    /// For a platform, which is not judged, but may shake what it carries.
    pub fn note_course(&mut self, way: BodyMove, ticks: u64, tolerance: Fixed) {
        for (axis, reversals) in Axis::BOTH.into_iter().zip(&mut self.axes) {
            reversals.note(ticks, heading_of(step(way, axis), tolerance), || false);
        }
    }

    /// For each axis: in this tick or the last, since a rider may follow a tick late.
    pub fn has_just_reversed(&self) -> [bool; 2] {
        self.axes.map(|reversals| reversals.recent & 0b11 != 0)
    }

    /// A body that is new, or has been put somewhere, has not reversed.
    pub fn start_over(&mut self, grounded: Option<bool>) {
        *self = Self::default();
        self.footing.heading = footing(grounded);
    }

    fn report(&mut self, since: u64, shake: (Rect, Shaking, Fixed), log: &mut FindingLog<'_>) {
        let (area, what, reach) = shake;
        let going_on = self.episode.filter(|(_, last)| since <= last + 1).map(|(it, _)| it);
        let open = || log.open(since, None, Evidence::Jitter { area, what, reach });
        let episode = going_on.unwrap_or_else(open);
        self.episode = Some((episode, log.tick));
        if let Some(finding) = log.prolong(episode)
            && let Evidence::Jitter { area: all, what: first, reach: most } = &mut finding.evidence
        {
            *all = all.union(area);
            *most = if what == *first { reach.max(*most) } else { *most };
        }
    }
}

/// Whether something against the body has itself reversed. A platform may shake by design.
fn shakes(it: &Barrier<'_>, way: BodyMove, axis: Axis, tolerance: Fixed) -> bool {
    let reach = it.shape.rect.grown(Vec2::new(tolerance, tolerance));
    it.has_just_reversed[usize::from(axis == Axis::Y)] && reach.touches(way.to)
}
