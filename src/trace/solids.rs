//! What is in the run at one tick, and so can be in a body's way.

use std::cell::OnceCell;

use foldhash::{HashMap, HashSet};

use super::stills::Stills;
use super::tick::{TraceBody, TraceTick};
use crate::geometry::{Rect, Silhouette};
use crate::id::Id;
use crate::level::{Kind, Object};

/// Whether it is a solid, a slope or a rung.
pub const fn blocks_bodies(kind: Kind) -> bool {
    kind.holds_enemies()
}

/// A still object or a platform, where it is at one tick.
#[derive(Clone, Copy)]
pub struct PresentShape<'a> {
    pub id: &'a Id,
    pub kind: Kind,
    pub shape: Silhouette,
    /// If it is a platform.
    pub body: Option<&'a TraceBody>,
}

pub struct TickSolids<'a> {
    stills: &'a Stills,
    tick: &'a TraceTick,
    /// Few ticks need these.
    off: OnceCell<HashSet<&'a Id>>,
    bodies: OnceCell<HashMap<&'a Id, &'a TraceBody>>,
}

impl<'a> TickSolids<'a> {
    pub fn new(stills: &'a Stills, tick: &'a TraceTick) -> Self {
        Self { stills, tick, off: OnceCell::new(), bodies: OnceCell::new() }
    }

    /// Whether a still object is in its place: it is not off, and has not set off as a body.
    pub fn has(&self, still: &Object) -> bool {
        !self.off.get_or_init(|| self.tick.off.iter().collect()).contains(&still.id)
            && !self.body(&still.id).is_some_and(|body| is_one_thing(still, body))
    }

    pub fn body(&self, id: &Id) -> Option<&'a TraceBody> {
        let by_id = || self.tick.bodies.iter().map(|body| (&body.id, body)).collect();
        self.bodies.get_or_init(by_id).get(id).copied()
    }

    /// The still objects of any kind and the platforms that touch `area`, other than that body.
    pub fn around(&self, body: &str, area: Rect) -> Vec<PresentShape<'a>> {
        let mut found = Vec::new();
        self.stills.near(area, |key, kind, shape| {
            let still = &self.stills.objects()[key as usize];
            let it = PresentShape { id: &still.id, kind, shape, body: None };
            found.extend(self.has(still).then_some(it));
        });
        let platforms = self.tick.bodies.iter().filter(|it| it.is_platform() && it.id != body);
        found.extend(platforms.filter_map(|it| {
            let shape = it.silhouette().filter(|shape| shape.rect.touches(area))?;
            Some(PresentShape { id: &it.id, kind: it.kind, shape, body: Some(it) })
        }));
        found
    }
}

/// Games number their tiles and their bodies alike, so a shared id alone says nothing.
fn is_one_thing(still: &Object, body: &TraceBody) -> bool {
    let is_as_large = |rect: Rect| {
        let sides = [(rect.w, still.rect.w), (rect.h, still.rect.h)];
        sides.into_iter().all(|(own, other)| (own - other).abs() <= other / 100)
    };
    body.kind == still.kind && body.rect.is_none_or(is_as_large)
}
