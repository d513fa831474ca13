//! What a run has done to the level, which may not be undone.

use crate::geometry::{Axis, Fixed, Vec2};
use crate::id::Id;
use crate::level::Kind;
use crate::sim::rules::gives_way;
use crate::sim::state::ThingHandle;
use crate::sim::{Key, Run, World};
use crate::solve::hashed::{mix, mix_all};

/// A crate against a wall counts as moved by this many squares more.
const AT_A_WALL: u32 = 1000;

/// The signals, what is gone or crumbling, and roughly where the crates are.
pub struct LevelChanges {
    pub hash: u64,
    /// The things that are gone or crumbling, and the squares that crates were moved by.
    pub size: u32,
}

/// Whether it stays away once it is switched off, and may be missed.
fn is_loss(world: &World, thing: ThingHandle) -> bool {
    let object = world.at(thing.key);
    let stays_away = gives_way(object) && object.logic_or_default().returns.is_none();
    thing.serial == 0 && (stays_away || object.kind == Kind::Enemy)
}

fn gone(run: &Run) -> impl Iterator<Item = ThingHandle> {
    run.state().off.iter().copied().filter(|it| is_loss(run.world(), *it))
}

/// What is about to give way for good.
pub fn crumbling(run: &Run) -> impl Iterator<Item = ThingHandle> {
    let timers = run.state().logic.iter().flat_map(|logic| &logic.timers);
    timers.filter(|it| !it.is_gone && is_loss(run.world(), it.thing)).map(|it| it.thing)
}

/// For each crate, by how many squares it is from its start. `None` if it is gone.
fn crates(run: &Run, grid: Vec2) -> impl Iterator<Item = (&Id, Option<[i64; 2]>)> {
    let bodies = run.body_rects().map(|(key, rect)| (run.world().at(key), rect));
    bodies.filter(|(object, _)| object.kind == Kind::Crate).map(move |(object, rect)| {
        let squares = |by: Fixed, side: Fixed| by.millionths() / side.millionths().max(1);
        let by = rect.map(|rect| rect.corner() - object.rect.corner());
        (&object.id, by.map(|by| [squares(by.x, grid.x), squares(by.y, grid.y)]))
    })
}

/// Those that have been pushed up to a solid, or to a side of the level.
fn crates_at_walls(run: &Run) -> impl Iterator<Item = Key> {
    let (world, bounds) = (run.world(), run.world().settings().bounds);
    let bodies = run.body_rects().filter_map(|(key, rect)| Some((key, rect?)));
    let pushed = bodies.filter(|(key, rect)| {
        world.at(*key).kind == Kind::Crate && world.at(*key).rect.x != rect.x
    });
    pushed.filter_map(move |(key, rect)| {
        let mut is_stopped = rect.x == bounds.x || rect.right() == bounds.right();
        run.things_near(rect, |kind, it| {
            is_stopped |= kind == Kind::Solid && it.shares(rect, Axis::Y)
        });
        is_stopped.then_some(key)
    })
}

impl LevelChanges {
    pub fn of(run: &Run, grid: Vec2) -> Self {
        let values = run.state().logic.iter().flat_map(|logic| &logic.values);
        let mut changes =
            Self { hash: values.fold(0, |hash, it| mix(hash, (*it).into())), size: 0 };
        for (thing, stage) in gone(run).map(|it| (it, 0)).chain(crumbling(run).map(|it| (it, 1))) {
            // A sum, since the timers are in no order.
            changes.hash = changes.hash.wrapping_add(mix(thing.key.into(), stage));
            changes.size += 1;
        }
        for (_, by) in crates(run, grid) {
            changes.hash = mix_all(changes.hash, by.unwrap_or([i64::MAX; 2]));
            let way = by.map_or(u64::MAX, |[x, y]| x.unsigned_abs() + y.unsigned_abs());
            changes.size = changes.size.saturating_add(way.min(u16::MAX.into()) as u32);
        }
        // It matters a lot whether a crate is near a wall, or against it.
        for key in crates_at_walls(run) {
            changes.hash = mix(changes.hash, key.into());
            changes.size = changes.size.saturating_add(AT_A_WALL);
        }
        changes
    }
}

/// The changes in words, such as "`bridge` gone and `box` moved". It is empty if there is none.
pub fn circumstances(run: &Run, grid: Vec2) -> String {
    const MOST_NAMED: usize = 2;
    let name = |thing: ThingHandle| run.world().at(thing.key).id.as_str();
    let fallen = crates(run, grid).filter(|(_, by)| by.is_none()).map(|(id, _)| id.as_str());
    let moved = crates(run, grid).filter(|(_, by)| by.is_some_and(|by| by != [0, 0]));
    let signals = |is_on: bool| {
        run.signals().filter(move |(_, value)| (*value > 0) == is_on).map(|(name, _)| name)
    };
    let groups: [(Vec<&str>, _); 4] = [
        (gone(run).map(name).chain(fallen).collect(), "gone"),
        (moved.map(|(id, _)| id.as_str()).collect(), "moved"),
        (signals(true).collect(), "on"),
        (signals(false).collect(), "off"),
    ];
    let clauses =
        groups.into_iter().filter(|(names, _)| !names.is_empty()).map(|(names, state)| {
            let named: Vec<_> = names.iter().take(MOST_NAMED).map(|it| format!("`{it}`")).collect();
            match names.len() - named.len() {
                0 => format!("{} {state}", named.join(" and ")),
                more => format!("{} and {more} more {state}", named.join(", ")),
            }
        });
    clauses.collect::<Vec<_>>().join(", ")
}
