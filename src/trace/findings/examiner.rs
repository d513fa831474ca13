//! Follows each body from tick to tick, and has every kind of finding looked for.

use foldhash::HashMap;

use super::finding::{Evidence, FindingList, FindingLog};
use super::inside::InsideWatch;
use super::jitter::JitterWatch;
use super::scenery::{Barrier, BodyMove, TickScenery};
use super::snag::SnagWatch;
use super::tunnel::TunnelWatch;
use crate::geometry::{Fixed, Rect};
use crate::trace::solids::blocks_bodies;
use crate::trace::stills::TraceHeader;
use crate::trace::tick::{TraceBody, TraceTick};

pub struct Examiner {
    tolerance: Fixed,
    take: usize,
    before: TraceTick,
    /// One for each body of that tick.
    watches: Vec<BodyWatch>,
    ways: Vec<Option<BodyMove>>,
}

#[derive(Default)]
struct BodyWatch {
    /// Where it was in the tick before.
    rect: Option<Rect>,
    tunnel: TunnelWatch,
    inside: InsideWatch,
    snag: SnagWatch,
    jitter: JitterWatch,
    invalid: Option<usize>,
}

impl Examiner {
    pub fn new(tolerance: Fixed) -> Self {
        let (before, watches, ways) = Default::default();
        Self { tolerance, take: 0, before, watches, ways }
    }

    pub fn start_take(&mut self, take: usize) {
        *self = Self { take, ..Self::new(self.tolerance) };
    }

    pub fn last_tick(&self) -> &TraceTick {
        &self.before
    }

    /// It keeps the tick, and leaves an older one in its place, whose lists can be used again.
    pub fn examine(&mut self, now: &mut TraceTick, header: &TraceHeader, list: &mut FindingList) {
        self.line_up_with(now);
        let ticks = now.tick - self.before.tick;
        self.ways.clear();
        for (body, watch) in now.bodies.iter().zip(&mut self.watches) {
            let ends = watch.rect.zip(body.rect).filter(|_| !body.manner.placed);
            let way = ends.map(|(from, to)| BodyMove { from, to });
            if let Some(way) = way.filter(|_| body.is_platform()) {
                watch.jitter.note_course(way, ticks, self.tolerance);
            }
            self.ways.push(way);
        }

        let courses = self.ways.iter().zip(&self.watches);
        let courses = courses.map(|(way, watch)| (*way, watch.jitter.has_just_reversed()));
        let scenery =
            TickScenery::new([&self.before, now], courses, &header.stills, self.tolerance);
        let (take, axes, tick, mut near) = (self.take, header.axes, now.tick, Vec::new());
        for ((body, watch), way) in now.bodies.iter().zip(&mut self.watches).zip(&self.ways) {
            let log = &mut FindingLog { list, take, axes, tick, body };
            if now.should_block(body) {
                watch.follow(body, (*way, ticks), &scenery, &mut near, log);
            } else if blocks_bodies(body.kind) {
                let jitter = std::mem::take(&mut watch.jitter);
                *watch = BodyWatch { rect: body.rect, jitter, ..BodyWatch::default() };
            } else {
                // One that has passed through things has no way behind it to be judged by.
                *watch = BodyWatch::default();
            }
        }
        drop(scenery);
        std::mem::swap(&mut self.before, now);
    }

    /// Puts the watches in the order of that tick's bodies, which seldom changes.
    fn line_up_with(&mut self, now: &TraceTick) {
        let [old, new] = [&self.before, now].map(|tick| tick.bodies.iter().map(|body| &body.id));
        if !old.clone().eq(new.clone()) {
            let mut by_id: HashMap<_, _> = old.zip(self.watches.drain(..)).collect();
            self.watches.extend(new.map(|id| by_id.remove(id).unwrap_or_default()));
        }
    }
}

impl BodyWatch {
    fn follow<'a>(
        &mut self,
        body: &TraceBody,
        (way, ticks): (Option<BodyMove>, u64),
        scenery: &TickScenery<'a>,
        near: &mut Vec<Barrier<'a>>,
        log: &mut FindingLog<'_>,
    ) {
        let Some(rect) = body.rect else {
            let open = || log.open(log.tick, None, Evidence::Invalid { last: self.rect });
            let episode = self.invalid.unwrap_or_else(open);
            log.prolong(episode);
            *self = Self { invalid: Some(episode), ..Self::default() };
            return;
        };
        (self.rect, self.invalid) = (Some(rect), None);
        scenery.gather(way.map_or(rect, |it| it.from.union(rect)), near);
        // A paused game may print its tick again and again, which ends no episode.
        let is_repeat = ticks == 0 && way.is_some_and(|it| it.from == it.to);
        self.tunnel.follow(way.filter(|_| !body.manner.turned), is_repeat, near, scenery, log);
        self.inside.follow(rect, near, scenery, log);
        if !is_repeat {
            self.snag.follow(way, body.wanted, scenery, log);
        }
        match way.filter(|_| !body.manner.turned) {
            Some(it) => self.jitter.follow((it, ticks), body.grounded, near, scenery, log),
            None => self.jitter.start_over(body.grounded),
        }
    }
}
