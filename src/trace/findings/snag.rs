//! A body that caught on the seam between two flush solids.

use super::finding::{Docket, Evidence};
use super::scenery::{Barrier, Stride, TickScenery};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::Kind;

#[derive(Default)]
pub struct SnagWatch {
    hitch: Option<Hitch>,
    /// Whether it crept along in the tick before, away from any seam.
    was_creeping: bool,
}

/// Ticks in a row in which a body was held up at one seam.
struct Hitch {
    beyond: Id,
    since: u64,
    evidence: Evidence,
    /// A game that keeps to whole pixels loses a little at every step, and makes it up later. So
    /// there is no finding until this adds up to the tolerance.
    lost: Fixed,
    episode: Option<usize>,
}

/// A sideways move of which over half was lost.
#[derive(Clone, Copy)]
struct Stumble {
    stride: Stride,
    /// 1 to the right, and -1 to the left.
    heading: i64,
    /// Along the heading, as is `made`.
    wanted: Fixed,
    made: Fixed,
}

impl SnagWatch {
    pub fn follow(
        &mut self,
        attempt: Option<(Stride, Vec2)>,
        scenery: &TickScenery<'_>,
        docket: &mut Docket<'_>,
    ) {
        let Self { hitch, was_creeping } = std::mem::take(self);
        let Some(stumble) = attempt.and_then(|(stride, by)| Stumble::of(stride, by.x)) else {
            return;
        };
        let Stumble { stride, heading, wanted, made } = stumble;
        // What is slow everywhere, as in mud, is not held up by the seam that it creeps over.
        let creeps = made > Fixed::ZERO;
        let seam = (!(was_creeping && creeps)).then(|| stumble.seam(scenery, docket.body));
        let Some(Barrier { id, shape, .. }) = seam.flatten() else {
            self.was_creeping = creeps;
            return;
        };
        let hitch = self.hitch.insert(hitch.filter(|it| it.beyond == *id).unwrap_or_else(|| {
            let (body, beyond) = (stride.to, shape.rect);
            let seam = Vec2 { x: stumble.back_of(beyond), y: beyond.top() };
            let (wanted, made) = (wanted * heading, made * heading);
            let evidence = Evidence::Snag { body, seam, beyond, wanted, made };
            let (since, lost) = (docket.tick, Fixed::ZERO);
            Hitch { beyond: id.clone(), since, evidence, lost, episode: None }
        }));
        if let Some(episode) = hitch.episode {
            docket.prolong(episode);
        } else {
            hitch.lost += wanted - made;
            let counts = hitch.lost >= scenery.tolerance;
            hitch.episode = counts.then(|| docket.open(hitch.since, Some(id), hitch.evidence));
        }
    }
}

impl Stumble {
    fn of(stride: Stride, wanted: Fixed) -> Option<Self> {
        let mut it =
            Self { stride, heading: wanted.signum(), wanted: wanted.abs(), made: Fixed::ZERO };
        it.made = (it.front_of(stride.to) - it.front_of(stride.from)) * it.heading;
        (it.made + it.made < it.wanted).then_some(it)
    }

    fn front_of(self, rect: Rect) -> Fixed {
        if self.heading > 0 { rect.right() } else { rect.x }
    }

    fn back_of(self, rect: Rect) -> Fixed {
        if self.heading > 0 { rect.x } else { rect.right() }
    }

    /// The solid beyond the seam at which it is, if nothing else can have stopped it.
    fn seam<'a>(self, scenery: &TickScenery<'a>, id: &Id) -> Option<Barrier<'a>> {
        let (Stride { from, to }, tolerance) = (self.stride, scenery.tolerance);
        let is_flush = |a: Fixed, b: Fixed| (a - b).abs() <= tolerance;
        if self.made < -tolerance {
            return None;
        }
        let rest = Vec2::new((self.wanted - self.made + tolerance) * self.heading, 0);
        let mut near = Vec::new();
        scenery.gather(to.swept(rest).grown(Vec2::new(tolerance, tolerance)), &mut near);

        // Ground that moves carries a body, which then seems to lose some of its own move.
        let is_ground = |it: &&Barrier<'_>| {
            (it.kind, it.moved) == (Kind::Solid, Some(Vec2::ZERO))
                && [from.y, to.y].into_iter().all(|feet| is_flush(feet, it.shape.rect.top()))
        };
        let is_beyond = |it: &&Barrier<'_>| {
            let (seam, top) = (self.back_of(it.shape.rect), it.shape.rect.top());
            let leads_to_it = |under: &Barrier<'_>| {
                let rect = under.shape.rect;
                (rect != it.shape.rect && rect.shares(to, Axis::X))
                    && (is_flush(self.front_of(rect), seam) && is_flush(rect.top(), top))
                    && scenery.is_there(under)
            };
            is_flush(self.front_of(to), seam) && near.iter().filter(is_ground).any(leads_to_it)
        };
        let beyond =
            near.iter().filter(is_ground).filter(is_beyond).filter(|it| scenery.is_there(it));
        let beyond = *beyond.min_by_key(|it| it.id)?;

        let front = Vec2 { x: self.front_of(to), y: to.y };
        let ahead = Rect::spanning(front, front + rest + Vec2::new(0, to.h));
        let obstructs = |it: &Barrier<'_>| {
            let rect = it.shape.rect;
            let is_floor = it.kind == Kind::Solid && rect.top() <= to.y + tolerance;
            (it.kind != Kind::Rung && !is_floor && rect.overlaps(ahead))
                && (scenery.is_there(it) || scenery.was_there(it))
        };
        let is_blocked = near.iter().any(obstructs)
            || scenery.has_another_body_in(ahead, id)
            || self.is_opposed(scenery, id, beyond.id);
        (!is_blocked).then_some(beyond)
    }

    /// Whether the game itself says that something else was in the way.
    fn is_opposed(self, scenery: &TickScenery<'_>, id: &Id, beyond: &Id) -> bool {
        let contacts = scenery.now.contacts.iter().filter(|it| it.a == *id && it.b != *beyond);
        contacts.into_iter().any(|it| it.normal.x * -self.heading > it.normal.y.abs())
    }
}
