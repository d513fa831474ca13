//! A body that caught on the seam between two flush solids.

use super::finding::{Evidence, FindingLog};
use super::scenery::{Barrier, BodyMove, TickScenery};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::Kind;
use crate::trace::written_id::WrittenId;

#[derive(Default)]
pub struct SnagWatch {
    hitch: Option<Hitch>,
    /// Whether it crept along in the tick before, away from any seam.
    was_creeping: bool,
}

/// Ticks in a row in which a body was held up at one seam.
struct Hitch {
    beyond: Id,
    is_numbered: bool,
    since: u64,
    until: u64,
    evidence: Evidence,
    /// All that it has lost there.
    lost: Fixed,
    episode: Option<usize>,
}

/// A sideways move of which over half was lost.
#[derive(Clone, Copy)]
struct Stumble {
    way: BodyMove,
    /// 1 to the right, and -1 to the left.
    heading: i64,
    /// Along the heading, as is `made`.
    wanted: Fixed,
    made: Fixed,
}

impl SnagWatch {
    pub fn follow(
        &mut self,
        way: Option<BodyMove>,
        wanted: Option<Vec2>,
        scenery: &TickScenery<'_>,
        log: &mut FindingLog<'_>,
    ) {
        let Self { mut hitch, was_creeping } = std::mem::take(self);
        let Some(way) = way else { return };
        // It may show only now that the game does not keep to whole pixels.
        hitch.iter_mut().for_each(|it| it.report(way.to, scenery.tolerance, log));
        let Some(stumble) = wanted.and_then(|by| Stumble::of(way, by.x)) else { return };
        let Stumble { way, heading, wanted, made } = stumble;
        // What is slow everywhere, as in mud, is not held up by the seam that it creeps over.
        let creeps = made > Fixed::ZERO;
        let seam = (!(was_creeping && creeps)).then(|| stumble.seam(scenery, &log.body.id));
        let Some(barrier @ Barrier { id, shape, .. }) = seam.flatten() else {
            self.was_creeping = creeps;
            return;
        };
        let hitch = self.hitch.insert(hitch.filter(|it| it.beyond == *id).unwrap_or_else(|| {
            let (body, beyond) = (way.to, shape.rect);
            let seam = Vec2 { x: stumble.back_of(beyond), y: beyond.top() };
            let (wanted, made) = (wanted * heading, made * heading);
            let evidence = Evidence::Snag { body, seam, beyond, wanted, made };
            Hitch {
                beyond: id.clone(),
                is_numbered: scenery.written_id(&barrier).is_number,
                since: log.tick,
                until: log.tick,
                evidence,
                lost: Fixed::ZERO,
                episode: None,
            }
        }));
        (hitch.lost, hitch.until) = (hitch.lost + wanted - made, log.tick);
        hitch.report(way.to, scenery.tolerance, log);
    }
}

impl Hitch {
    /// A game that keeps to whole pixels loses part of one at every step, and makes it up later.
    /// In any other, only a loss as slight as the noise of a body at rest is none.
    fn report(&mut self, body: Rect, tolerance: Fixed, log: &mut FindingLog<'_>) {
        let is_whole = |x: Fixed| x == Fixed::whole(x.floor());
        let is_in_pixels = is_whole(body.x) || is_whole(body.center().x);
        let least = if is_in_pixels { tolerance.min(Fixed::ONE) } else { tolerance / 10 };
        let log = &mut FindingLog { list: log.list, tick: self.until, ..*log };
        if let Some(episode) = self.episode {
            log.prolong(episode);
        } else if self.lost >= least {
            let beyond = WrittenId { id: &self.beyond, is_number: self.is_numbered };
            self.episode = Some(log.open(self.since, Some(beyond), self.evidence));
        }
    }
}

impl Stumble {
    fn of(way: BodyMove, wanted: Fixed) -> Option<Self> {
        let mut it =
            Self { way, heading: wanted.signum(), wanted: wanted.abs(), made: Fixed::ZERO };
        it.made = (it.front_of(way.to) - it.front_of(way.from)) * it.heading;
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
        let (BodyMove { from, to }, tolerance) = (self.way, scenery.tolerance);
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
        let ground = near.iter().filter(is_ground).filter(|it| scenery.is_there(it));
        let mut under: Vec<_> = ground.clone().map(|it| it.shape.rect).collect();
        under.retain(|rect| rect.shares(to, Axis::X));
        under.sort_unstable_by_key(|rect| (rect.x, rect.y, rect.w, rect.h));
        under.dedup();
        let is_beyond = |it: &&Barrier<'_>| {
            let (seam, top) = (self.back_of(it.shape.rect), it.shape.rect.top());
            let leads_to_it = |&rect: &Rect| {
                rect != it.shape.rect
                    && (is_flush(self.front_of(rect), seam) && is_flush(rect.top(), top))
            };
            is_flush(self.front_of(to), seam) && under.iter().any(leads_to_it)
        };
        let beyond = *ground.filter(is_beyond).min_by_key(|it| it.id)?;

        // A ceiling may dip into the body as far as the floor may.
        let height = (to.h - tolerance).max(to.h / 2);
        let front = Vec2 { x: self.front_of(to), y: to.y };
        let ahead = Rect::spanning(front, front + rest + Vec2::new(0, height));
        let obstructs = |it: &Barrier<'_>| {
            let rect = it.shape.rect;
            let is_floor = it.kind == Kind::Solid && rect.top() <= to.y + tolerance;
            (it.kind != Kind::Rung && !is_floor && rect.overlaps(ahead))
                && (scenery.is_there(it) || scenery.was_there(it))
        };
        // A name that the trace does not know may be the game's for its whole map.
        let is_obstacle = |other: &Id| match near.iter().find(|it| it.id == other) {
            Some(it) => !is_ground(&it),
            None => scenery.has_body(other),
        };
        let is_opposed = scenery.contacts_of(id).iter().any(|it| match it.a == *id {
            true => self.is_against(it.normal) && is_obstacle(&it.b),
            false => self.is_against(-it.normal) && it.a != *beyond.id,
        });
        let is_blocked =
            is_opposed || near.iter().any(obstructs) || scenery.has_another_body_in(ahead, id);
        (!is_blocked).then_some(beyond)
    }

    fn is_against(self, normal: Vec2) -> bool {
        normal.x * -self.heading > normal.y.abs()
    }
}
