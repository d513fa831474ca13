//! Follows each body from tick to tick, and has every kind of finding looked for.

use foldhash::HashMap;

use super::finding::{Docket, Evidence, FindingList};
use super::inside::InsideWatch;
use super::jitter::JitterWatch;
use super::scenery::{Barrier, Stride, TickScenery};
use super::snag::SnagWatch;
use super::tunnel::TunnelWatch;
use crate::geometry::{Fixed, Rect};
use crate::trace::stills::TraceHeader;
use crate::trace::tick::{TraceBody, TraceTick};

/// Ticks that are more than this part of a second apart leave a body time to go round a solid.
const LONGEST_GAP: u32 = 4;

pub struct Examiner {
    tolerance: Fixed,
    take: usize,
    before: TraceTick,
    /// One for each body of that tick.
    watches: Vec<BodyWatch>,
    strides: Vec<Option<Stride>>,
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
        let (before, watches, strides) = Default::default();
        Self { tolerance, take: 0, before, watches, strides }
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
        let is_joined = (1..=u64::from(header.tick_rate / LONGEST_GAP).max(1)).contains(&ticks);
        self.strides.clear();
        self.strides.extend(now.bodies.iter().zip(&self.watches).map(|(body, watch)| {
            (is_joined && !body.placed).then_some(Stride { from: watch.rect?, to: body.rect? })
        }));

        let pair = [&self.before, &*now];
        let scenery = TickScenery::new(pair, &self.strides, &header.stills, self.tolerance);
        let (take, axes, tick, mut near) = (self.take, header.axes, now.tick, Vec::new());
        for ((body, watch), stride) in now.bodies.iter().zip(&mut self.watches).zip(&self.strides) {
            let docket = &mut Docket { list, take, axes, tick, body: &body.id };
            if now.should_block(body) {
                watch.follow(body, (*stride, ticks), &scenery, &mut near, docket);
            } else {
                // One that has passed through things has no way behind it to be judged by.
                let rect = body.rect.filter(|_| body.kind.holds_enemies());
                *watch = BodyWatch { rect, ..BodyWatch::default() };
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
        (stride, ticks): (Option<Stride>, u64),
        scenery: &TickScenery<'a>,
        near: &mut Vec<Barrier<'a>>,
        docket: &mut Docket<'_>,
    ) {
        let Some(rect) = body.rect else {
            let open = || docket.open(docket.tick, None, Evidence::Invalid { last: self.rect });
            let episode = self.invalid.unwrap_or_else(open);
            docket.prolong(episode);
            *self = Self { invalid: Some(episode), ..Self::default() };
            return;
        };
        (self.rect, self.invalid) = (Some(rect), None);
        scenery.gather(stride.map_or(rect, |it| it.from.union(rect)), near);
        self.tunnel.follow(stride.filter(|_| !body.turned), near, scenery, docket);
        self.inside.follow(rect, near, scenery, docket);
        // A paused game may print its tick again and again, which ends no episode.
        if ticks > 0 {
            self.snag.follow(stride.zip(body.wanted), scenery, docket);
        }
        match stride.filter(|_| !body.turned) {
            Some(it) => self.jitter.follow((it, ticks), body.grounded, near, scenery, docket),
            None => self.jitter.start_over(body.grounded),
        }
    }
}
