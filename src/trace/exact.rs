//! What should have happened: a body's move in one tick, made again by Cholla's own sweep.

use super::keep::TraceTake;
use super::levels::level_around;
use super::solids::{PresentShape, TickSolids, blocks_bodies};
use super::stills::TraceHeader;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::id::Id;
use crate::level::{Kind, Object, Rises};
use crate::sim::{Hit, Key, World};

/// In Cholla's coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct ExactMove {
    /// Where the body was in the tick before.
    pub start: Rect,
    /// Where the sweep begins: there, or at the nearest free place if that was in a solid.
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

/// Solids, slopes and rungs block the sweep, and one that moves may push the body ahead of it.
/// There is none for a body that did not travel: one that is new, placed, or not made of numbers.
pub fn exact_move(take: &TraceTake, body: &str, tick: u64) -> Option<ExactMove> {
    let now = take.at(tick)?;
    let before = take.before(now.tick)?;
    let (body, earlier) = (now.body(body)?, before.body(body)?);
    let (actual, made) = (body.rect?, body.move_from(earlier, take.header().axes)?);
    let by = body.wanted.filter(|_| before.tick + 1 == now.tick).unwrap_or(made);
    let (start, header) = (actual.moved(-made), take.header());

    let present = TickSolids::new(&header.stills, &now);
    let mut platforms = before.bodies.iter().filter(|it| it.is_platform() && it.id != body.id);
    let meeting = platforms.find_map(|earlier| {
        let platform = present.body(&earlier.id).filter(|it| it.is_platform())?;
        let moved = platform.move_from(earlier, header.axes).filter(|it| *it != Vec2::ZERO)?;
        let (id, kind, shape) = (&platform.id, platform.kind, platform.silhouette()?);
        // As the platform sees it, which has then stood still where it is now.
        let (from, by) = (start.moved(moved), by - moved);
        let solid = PresentShape { id, kind, shape, body: Some(platform) };
        let is_near = from.swept(by).touches(shape.rect);
        let (_, end, hits) = is_near.then(|| slide(header, [solid], from, by))?;
        hits.iter().any(|hit| hit.push != Vec2::ZERO).then_some((id, end, hits))
    });
    let (met, rest, mut hits) = match meeting {
        Some((id, end, hits)) => (Some(id), end.corner() - start.corner(), hits),
        None => (None, by, Vec::new()),
    };

    // Wide enough for a way out of a solid, and for a slope to turn the move.
    let margin = (start.w + start.h + rest.x.abs() + rest.y.abs()) * 2 + Fixed::ONE;
    let mut solids = present.around(&body.id, start.swept(rest).grown(Vec2::new(margin, margin)));
    solids.retain(|it| blocks_bodies(it.kind) && (it.body.is_none() || Some(it.id) != met));
    let (from, exact, later_hits) = slide(header, solids, start, rest);
    hits.extend(later_hits);
    let way = from.union(exact).union(actual);
    let mut others = now.bodies.iter().filter(|it| it.id != body.id && now.should_block(it));
    let jostler = others.find(|it| it.rect.is_some_and(|rect| rect.touches(way)));
    let jostler = jostler.map(|it| it.id.clone());
    Some(ExactMove { start, from, by, exact, actual, hits, jostler })
}

/// Where a box starts once it is free, where it ends, and what it hits. The solids have only their
/// shapes, so that nothing gives way or waits for a signal.
fn slide<'a>(
    header: &TraceHeader,
    solids: impl IntoIterator<Item = PresentShape<'a>>,
    start: Rect,
    by: Vec2,
) -> (Rect, Rect, Vec<Hit>) {
    let objects = solids.into_iter().map(|PresentShape { id, kind, shape, .. }| {
        let mut object = Object::new(kind, id.clone(), shape.rect);
        if shape.uphill < 0 {
            object.terrain.get_or_insert_default().rises = Rises::Left;
        }
        object
    });
    let objects: Vec<_> = objects.chain([Object::new(Kind::Player, "", start)]).collect();
    let key = (objects.len() - 1) as Key;
    let level = level_around(objects, header);
    let world = World::from_valid(level.settings, level.objects);
    let from = world.freed(key).unwrap_or(start);
    let slide = world.start().sweep(from, by);
    (from, slide.rect, slide.hits)
}
