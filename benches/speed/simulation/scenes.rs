//! The scenes that the simulation is timed on, here and beside its peers.

use cholla::{Buttons, Kind, Level, Object, Rect, Rises};

/// The side of a tile and of a crate, in units.
pub const SIDE: i32 = 32;
/// The runner covers three quarters of 10,000 tiles in this many ticks.
pub const RUNNER_TICKS: u64 = 60_000;
/// The last crate lands just before this tick.
pub const FALLING_TICKS: u64 = 60;
const STACK_HEIGHT: i32 = 10;

/// A player at the start of a floor of separate tiles.
pub fn track(tiles: i32) -> Level {
    let mut level = Level::new(Rect::new(0, -SIDE, tiles * SIDE, 1000));
    level.objects.push(Object::new(Kind::Player, "runner", Rect::new(4, 0, 24, 32)));
    level.objects.extend((0..tiles).map(|tile| {
        Object::new(Kind::Solid, format!("tile-{tile}"), Rect::new(tile * SIDE, -SIDE, SIDE, SIDE))
    }));
    level
}

/// The same runner on hills: after one flat tile, four slopes up by a third and four down, over and
/// over. Each has a solid tile under it.
pub fn hills(tiles: i32) -> Level {
    let mut level = track(1);
    level.settings.bounds.w = ((tiles + 1) * SIDE).into();
    for tile in 0..tiles {
        let (x, is_downhill) = ((tile + 1) * SIDE, tile % 8 >= 4);
        let y = 11 * if is_downhill { 7 - tile % 8 } else { tile % 8 };
        let mut slope =
            Object::new(Kind::Slope, format!("slope-{tile}"), Rect::new(x, y, SIDE, 11));
        if is_downhill {
            slope.terrain.get_or_insert_default().rises = Rises::Left;
        }
        let under =
            Object::new(Kind::Solid, format!("under-{tile}"), Rect::new(x, y - SIDE, SIDE, SIDE));
        level.objects.extend([slope, under]);
    }
    level
}

/// Right, with a full jump each second: 40 ticks in the air and 20 on the ground.
pub fn runner_buttons(tick: u64) -> Buttons {
    Buttons::RIGHT | Buttons::JUMP.when(tick % 60 < 30)
}

/// Columns of crates that are far apart and at uneven heights, so that each lands by itself.
pub fn scattered_crates(count: i32) -> Level {
    crates(count, |index, row| 40 + row * 112 + index * 37 % 61)
}

/// Columns of crates that fall four units apart, so that each landing concerns the whole column.
pub fn packed_crates(count: i32) -> Level {
    crates(count, |index, row| 500 + row * (SIDE + 4) + index / STACK_HEIGHT * 37 % 200)
}

fn crates(count: i32, height: fn(i32, i32) -> i32) -> Level {
    let (pitch, columns) = (SIDE * 3 / 2, count / STACK_HEIGHT);
    let floor = Rect::new(-SIDE, -SIDE, columns * pitch + 2 * SIDE, SIDE);
    let mut level = Level::new(Rect { h: 2000.into(), ..floor });
    level.objects.push(Object::new(Kind::Solid, "floor", floor));
    level.objects.extend((0..count).map(|index| {
        let (column, row) = (index / STACK_HEIGHT, index % STACK_HEIGHT);
        let rect = Rect::new(column * pitch + index * 7 % 9, height(index, row), SIDE, SIDE);
        Object::new(Kind::Crate, format!("crate-{index}"), rect)
    }));
    level
}

/// A player who stands apart, and enemies on shelves of ten tiles, four to a shelf. With a `sight`
/// none of them ever sees the player.
#[allow(dead_code, reason = "the peers have no enemies")]
pub fn enemies(count: i32, sight: Option<i32>) -> Level {
    let mut level = track(8);
    level.settings.bounds.w = (count * 4 * SIDE + 2000).into();
    for index in 0..count {
        let left = 1000 + index / 4 * 12 * SIDE;
        let tiles = (0..10).filter(|_| index % 4 == 0).map(|tile| {
            let rect = Rect::new(left + tile * SIDE, -SIDE, SIDE, SIDE);
            Object::new(Kind::Solid, format!("shelf-{index}-{tile}"), rect)
        });
        level.objects.extend(tiles);
        let rect = Rect::new(left + index * 53 % (9 * SIDE), 0, 24, 24);
        let mut enemy = Object::new(Kind::Enemy, format!("enemy-{index}"), rect);
        enemy.logic.get_or_insert_default().sight = sight.map(Into::into);
        level.objects.push(enemy);
    }
    level
}
