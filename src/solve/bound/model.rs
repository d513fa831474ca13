//! Turns a level into the bound's terms.

use super::allowance::{Allowance, Halt};
use super::chart::Chart;
use super::crates::Crates;
use super::flight::{Abilities, Tilt};
use super::scope::covers;
use super::space::{HAIR, Space};
use super::zones::{self, Zone, ZoneRole};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Buttons;
use crate::level::Sides;
use crate::limits;
use crate::sim::{EventKind, World};
use crate::solve::mechanics::Mechanics;
use crate::solve::scale::point;

/// `None` if there is no player, or it starts where the model has no room for it.
pub(super) async fn chart(
    world: &World,
    mechanics: &Mechanics,
    tilt: Tilt,
    allowance: &mut Allowance<'_>,
) -> Result<Option<Chart>, Halt> {
    let Some(player) = world.player() else { return Ok(None) };
    allowance.spend(world.len() * 4).await?;
    let mut first_tick = world.start();
    first_tick.step(Buttons::NONE);
    let escapes = first_tick.events().iter().any(|event| event.kind == EventKind::Escape);
    let start = escapes.then(|| world.freed(player)).flatten().unwrap_or(world.at(player).rect);
    let (abilities, size) = (Abilities::of(world, world.at(player), tilt), start.size());

    let (mut universe, mut is_sound) = (universe(world, start), covers(mechanics, escapes));
    let wrap = wrap(world, &abilities, size);
    if let Some(([left, right], step)) = wrap {
        is_sound &= step * 2 < right - left && (left..=right).contains(&start.x);
        (universe.x, universe.w) = (left - step, right - left + step * 2);
    }
    let obstacles =
        world.entries().flat_map(|(key, _)| zones::obstacles(world, key, size, universe));
    let obstacles: Vec<_> = obstacles.collect();
    let mut space = Space::new(universe, &obstacles, allowance).await?;
    wrap.into_iter().for_each(|(sides, step)| space.join_sides(sides, step));

    let is_weightless = abilities.is_weightless();
    let mut chart = Chart::new(space, abilities, is_sound);
    let sleepers = first_tick.sleepers().filter(|_| tilt == Tilt::Own);
    let mut crates = Crates::new(world, sleepers.collect());
    loop {
        let placed = world.entries().flat_map(|(key, _)| zones::zones(world, key, size, universe));
        let mut zones: Vec<_> = placed.chain(crates.zones(universe, size)).collect();
        if is_weightless
            || zones.iter().any(|it| it.role == ZoneRole::Crates && it.rect == universe)
        {
            zones.retain(|zone| zone.role == ZoneRole::Goal);
            zones.push(Zone { rect: universe, role: ZoneRole::Air, key: player });
        }
        let role = ZoneRole::Start(world.at(player).velocity.y);
        zones.push(Zone { rect: point(start.corner()), role, key: player });
        if !chart.flood(&zones, allowance).await? {
            return Ok(None);
        }
        // A crate that the player can touch may be brought anywhere, so all is charted again.
        let mut touched =
            chart.reached().filter(|piece| piece.role == ZoneRole::Sleeper).peekable();
        if touched.peek().is_none() {
            drop(touched);
            return Ok(Some(chart));
        }
        touched.for_each(|piece| crates.disturb(piece.keys[0]));
    }
}

/// The two x at which the player wraps, and its longest move sideways in a tick.
fn wrap(world: &World, abilities: &Abilities, size: Vec2) -> Option<([Fixed; 2], Fixed)> {
    let (bounds, [left, right]) = (world.settings().bounds, abilities.speeds);
    let step = Fixed::from(left.max(right) * abilities.tick + abilities.sidestep).min(bounds.w);
    (world.settings().physics.sides == Sides::Wrap)
        .then(|| ([bounds.x, bounds.right()].map(|x| x - size.x / 2), step + HAIR))
}

/// All the places that walls and the level's bottom allow to a player that starts at `start`.
fn universe(world: &World, start: Rect) -> Rect {
    let (bounds, far) = (world.settings().bounds, limits::POSITION * 4);
    let (left, right) = match world.settings().physics.sides {
        Sides::Walls => (bounds.x.min(start.x), (bounds.right() - start.w).max(start.x)),
        Sides::Open | Sides::Wrap => (-far, far),
    };
    // A fall is judged at the end of a tick, by when a lift may have brought the player back.
    let rescue = world.moving().map(|key| world.range_of(key).1.y).fold(Fixed::ZERO, Fixed::max);
    let bottom = (bounds.y - start.h).min(start.y) - rescue;
    Rect::spanning(Vec2::new(left, bottom), Vec2::new(right, far))
}
