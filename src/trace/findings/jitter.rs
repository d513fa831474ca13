//! A body that shakes.

use super::finding::{Docket, Evidence, Shaking};
use super::scenery::{Barrier, Stride, TickScenery};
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
fn step(Stride { from, to }: Stride, axis: Axis) -> Fixed {
    let (low, high) = (to.low(axis) - from.low(axis), to.high(axis) - from.high(axis));
    Fixed::ZERO.clamp(low.min(high), low.max(high))
}

/// As a heading, so that a flip is a reversal.
fn footing(grounded: Option<bool>) -> i64 {
    grounded.map_or(0, |is_grounded| if is_grounded { 1 } else { -1 })
}

impl JitterWatch {
    /// `stride` took so many `ticks`.
    pub fn follow(
        &mut self,
        (stride, ticks): (Stride, u64),
        grounded: Option<bool>,
        near: &[Barrier<'_>],
        scenery: &TickScenery<'_>,
        docket: &mut Docket<'_>,
    ) {
        let mut shaking = None;
        let is_disturbed = || near.iter().any(|it| scenery.comes_or_goes(it));
        if self.footing.note(ticks, footing(grounded), is_disturbed) {
            shaking = Some((Shaking::Grounded, Fixed::ZERO, self.footing));
        }
        for (axis, reversals) in Axis::BOTH.into_iter().zip(&mut self.axes) {
            let step = step(stride, axis);
            let heading = if step.abs() * 10 > scenery.tolerance { step.signum() } else { 0 };
            let is_carried = || near.iter().any(|it| carries(it, stride, axis, heading, scenery));
            if reversals.note(ticks, heading, || is_carried() || is_disturbed()) {
                shaking = Some((Shaking::Along(axis), step.abs(), *reversals));
            }
        }
        if let Some((what, reach, reversals)) = shaking {
            let since = docket.tick.saturating_sub(reversals.recent.ilog2().into());
            self.report(since, (stride.from.union(stride.to), what, reach), docket);
        }
    }

    /// A body that is new, or has been put somewhere, has not reversed.
    pub fn start_over(&mut self, grounded: Option<bool>) {
        *self = Self::default();
        self.footing.heading = footing(grounded);
    }

    fn report(&mut self, since: u64, shake: (Rect, Shaking, Fixed), docket: &mut Docket<'_>) {
        let (area, what, reach) = shake;
        let going_on = self.episode.filter(|(_, last)| since <= last + 1).map(|(it, _)| it);
        let open = || docket.open(since, None, Evidence::Jitter { area, what, reach });
        let episode = going_on.unwrap_or_else(open);
        self.episode = Some((episode, docket.tick));
        if let Some(finding) = docket.prolong(episode)
            && let Evidence::Jitter { area: all, what: first, reach: most } = &mut finding.evidence
        {
            *all = all.union(area);
            *most = if what == *first { reach.max(*most) } else { *most };
        }
    }
}

/// Whether something against the body went the same way. A platform may shake by design.
fn carries(it: &Barrier<'_>, way: Stride, axis: Axis, heading: i64, at: &TickScenery<'_>) -> bool {
    let reach = it.shape.rect.grown(Vec2::new(at.tolerance, at.tolerance));
    it.moved.is_some_and(|moved| moved.on(axis).signum() == heading) && reach.touches(way.to)
}
