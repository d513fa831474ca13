//! What should have happened: a body's move in one tick, made again by Cholla's own sweep.

use foldhash::HashSet;

use super::keep::TraceTake;
use super::tick::TraceTick;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::{Kind, Object, Rises};
use crate::sim::{Hit, Key, World};

/// In Cholla's coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct ExactMove {
    /// Where the body was in the tick before. If that was in a solid, it has been freed.
    pub from: Rect,
    /// The move that it wanted, or if the game does not say, the one that it made.
    pub by: Vec2,
    /// Where the sweep ends.
    pub exact: Rect,
    /// Where the game put it.
    pub actual: Rect,
    /// What stopped the sweep or lies under it, earliest first.
    pub hits: Vec<Hit>,
    /// A body that was in the way or against it. The sweep knows only solids, so that may be why
    /// the game differs.
    pub jostler: Option<Id>,
}

impl ExactMove {
    /// How far the game's place is from the exact one.
    pub fn error(&self) -> Vec2 {
        self.actual.corner() - self.exact.corner()
    }

    pub fn is_off_by_more_than(&self, units: Fixed) -> bool {
        self.error().x.abs().max(self.error().y.abs()) > units
    }
}

/// Solids, slopes and rungs block the sweep, each where it is at that tick. There is none for a body
/// that did not travel: one that is new, placed, or not made of numbers.
pub fn exact_move(take: &TraceTake, body: &str, tick: u64) -> Option<ExactMove> {
    let now = take.at(tick)?;
    let before = take.before(now.tick)?;
    let (body, earlier) = (now.body(body)?, before.body(body)?);
    let (actual, made) = (body.rect?, body.move_from(earlier, take.header().axes)?);
    let by = body.wanted.filter(|_| before.tick + 1 == now.tick).unwrap_or(made);
    let start = actual.moved(-made);

    // Wide enough for a way out of a solid, and for a slope to turn the move.
    let margin = (start.w + start.h + by.x.abs() + by.y.abs()) * 2 + Fixed::ONE;
    let mut objects = solids(take, &now, start.swept(by).grown(Vec2::new(margin, margin)));
    objects.retain(|object| object.id != body.id);
    let key = objects.len() as Key;
    objects.push(Object::new(Kind::Player, body.id.clone(), start));
    let level = take.header().level_of(objects);
    let world = World::from_valid(level.settings, level.objects);
    let from = world.freed(key).unwrap_or(start);
    let slide = world.start().sweep(from, by);
    let way = from.union(slide.rect).union(actual);
    let mut others = now.bodies.iter().filter(|it| it.id != body.id && now.should_block(it));
    let jostler = others.find(|it| it.rect.is_some_and(|rect| rect.touches(way)));
    let jostler = jostler.map(|it| it.id.clone());
    Some(ExactMove { from, by, exact: slide.rect, actual, hits: slide.hits, jostler })
}

/// With only their shapes, so that nothing gives way or waits for a signal.
fn solids(take: &TraceTake, tick: &TraceTick, area: Rect) -> Vec<Object> {
    let stills = &take.header().stills;
    let absent: HashSet<_> = tick.off.iter().chain(tick.bodies.iter().map(|it| &it.id)).collect();
    let mut shapes = Vec::new();
    stills.near(area, |key, kind, shape| {
        let id = &stills.objects()[key as usize].id;
        shapes.extend((!absent.contains(id)).then_some((id, kind, shape)));
    });
    let movers = tick.bodies.iter().filter(|body| !body.ghost);
    shapes.extend(movers.filter_map(|body| Some((&body.id, body.kind, body.silhouette()?))));
    shapes.retain(|(_, kind, shape)| kind.holds_enemies() && shape.rect.touches(area));
    let objects = shapes.into_iter().map(|(id, kind, shape)| {
        let mut object = Object::new(kind, id.clone(), shape.rect);
        if shape.uphill < 0 {
            object.terrain.get_or_insert_default().rises = Rises::Left;
        }
        object
    });
    objects.collect()
}
