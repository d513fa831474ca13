//! Objects that lie where another does.

use std::collections::HashMap;
use std::ops::ControlFlow;

use super::{Fix, Warning};
use crate::geometry::{Rect, Silhouette, Vec2};
use crate::level::{Kind, Object};
use crate::sim::state::ThingHandle;
use crate::sim::{Key, Run, World};

const OBSTACLES_NAMED: usize = 3;

/// "`a`, `b`, `c` and more"
fn some_ids(world: &World, keys: &[Key]) -> String {
    let ids: Vec<_> =
        keys.iter().take(OBSTACLES_NAMED).map(|&key| format!("`{}`", world.at(key).id)).collect();
    ids.join(", ") + if keys.len() > OBSTACLES_NAMED { " and more" } else { "" }
}

/// `start` is the run at tick 0, for a level in which something may be out of it.
pub fn buried(world: &World, start: Option<&Run>, key: Key, body: &Object) -> Option<Warning> {
    /// A pile may hold thousands, and looking at all of them for each body would take hours.
    const LOOKED_AT: usize = 32;
    let is_out =
        |key| start.is_some_and(|run| run.situation().thing(ThingHandle::placed(key)).is_none());
    if !body.kind.is_body() || is_out(key) {
        return None;
    }
    let mut obstacles = Vec::new();
    let seam = world.seam();
    let laps = seam.into_iter().flat_map(|seam| seam.laps_of(world.index(), body.rect));
    let _ = std::iter::once(Vec2::ZERO).chain(laps).try_for_each(|lap| {
        world.index().try_near(body.rect.moved(-lap), |other, rect| {
            let kind = world.at(other).kind;
            let shape = world.at(other).silhouette();
            let overlaps = |rect: Rect| Silhouette { rect, ..shape }.overlaps_rect(body.rect);
            let is_inside = match kind.is_body() {
                true => overlaps(rect.moved(lap)),
                false => world.with_images(rect, body.rect).any(overlaps),
            };
            if other != key
                && is_inside
                && kind.is_impassable()
                && !is_out(other)
                && !obstacles.contains(&other)
            {
                obstacles.push(other);
            }
            if obstacles.len() < LOOKED_AT {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })
    });
    obstacles.sort_unstable_by_key(|&other| &world.at(other).id);
    (!obstacles.is_empty()).then(|| Warning {
        message: format!("`{}` starts inside {}", body.id, some_ids(world, &obstacles)),
        objects: std::iter::once(key).chain(obstacles.into_iter().take(OBSTACLES_NAMED)).collect(),
        area: body.rect,
        fix: Some(Fix::MoveOut(key)),
    })
}

/// Objects that differ in nothing but their id. Bodies are reported as buried instead, and twin
/// spawners roll different dice.
pub fn twins(world: &World) -> impl Iterator<Item = Warning> {
    let mut first_at: HashMap<(Kind, Rect), Key> = HashMap::with_capacity(world.len());
    let mut copies = Vec::new();
    for (key, object) in world.entries().filter(|(_, object)| object.kind.is_fixture()) {
        let first = *first_at.entry((object.kind, object.rect)).or_insert(key);
        if first != key
            && *world.at(first) == (Object { id: world.at(first).id.clone(), ..object.clone() })
        {
            copies.push((first, key));
        }
    }
    copies.sort_unstable();
    let groups: Vec<_> = copies.chunk_by(|a, b| a.0 == b.0).map(<[_]>::to_vec).collect();
    groups.into_iter().map(|group| {
        let (original, copies): (_, Vec<_>) =
            (group[0].0, group.iter().map(|(_, copy)| *copy).collect());
        Warning {
            message: format!(
                "`{}` has a duplicate lying on it: {}",
                world.at(original).id,
                some_ids(world, &copies)
            ),
            objects: vec![copies[0], original],
            area: world.at(original).rect,
            fix: Some(Fix::Delete(copies)),
        }
    })
}
