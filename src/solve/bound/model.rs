//! Turns a level into the bound's terms.

use super::allowance::{Allowance, Halt};
use super::cast::Cast;
use super::chart::Chart;
use super::crates::Crates;
use super::flight::{Abilities, Tilt};
use super::guesses;
use super::outset::Outset;
use super::scope::covers;
use super::shoves::Shoves;
use super::space::{HAIR, Space};
use super::zones::{self, Zone, ZoneRole};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::Sides;
use crate::limits;
use crate::sim::{Key, Run, World};
use crate::solve::mechanics::{Mechanic, Mechanics};

/// `None` if there is no player, or it starts where the model has no room for it.
pub(super) async fn chart(
    run: &Run,
    mechanics: &Mechanics,
    tilt: Tilt,
    allowance: &mut Allowance<'_>,
) -> Result<Option<Chart>, Halt> {
    let Some(outset) = Outset::of(run) else { return Ok(None) };
    let (world, player, start) = (run.world(), outset.player.key, outset.player.rect);
    allowance.spend(world.len() * 4).await?;
    let (abilities, size) = (Abilities::of(world, world.at(player), tilt), start.size());

    let changes = mechanics.uses(Mechanic::Conditions) || mechanics.uses(Mechanic::GivingWay);
    let cast = Cast::ahead_of(run, &|_| true).with_goals(world);
    let (space, universe) = space(world, &cast, &abilities, start, allowance).await?;
    let shoves = Shoves { world, cast: &cast, space: &space, universe, size };
    let shoves = shoves.zones(allowance).await?;
    let wraps_well = wrap(world, &abilities, size).is_none_or(|([left, right], step)| {
        step * 2 < right - left && (left..=right).contains(&start.x)
    });
    let is_sound = covers(mechanics) && wraps_well && shoves.is_some();

    let mut chart = Chart::new(cast, space, abilities, is_sound);
    // A crate at rest may lose its ground without the player coming near.
    let sleepers = if tilt == Tilt::Own && !changes { &outset.sleepers[..] } else { &[] };
    let mut crates = Crates::new(&outset.run, sleepers);
    loop {
        let others = crates.zones(universe, size).chain(shoves.iter().flatten().copied());
        let mut zones = all_zones(world, &chart, player, universe, others);
        zones.extend(outset.zones());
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

/// See [`super::sketch`].
pub(super) async fn sketch(
    world: &World,
    cast: Cast,
    switches: &[Key],
    allowance: &mut Allowance<'_>,
) -> Result<Option<Chart>, Halt> {
    let Some(player) = world.player() else { return Ok(None) };
    allowance.spend(world.len() * 4).await?;
    let (start, abilities) =
        (world.at(player).rect, Abilities::of(world, world.at(player), Tilt::Own));
    let (space, universe) = space(world, &cast, &abilities, start, allowance).await?;
    let (mut chart, run) = (Chart::new(cast, space, abilities, false), world.start());
    let (cast, size, crates) = (&chart.cast, start.size(), Crates::new(&run, &[]));
    let stomps = world.entries().filter_map(|(key, _)| zones::stomping(world, cast, key, size));
    let switches = switches.iter().filter_map(|&key| zones::switch(world, cast, key, size));
    let others = crates.zones(universe, size).chain(stomps).chain(switches);
    let zones = all_zones(world, &chart, player, universe, others);
    Ok(chart.launch_all(&zones, allowance).await?.then_some(chart))
}

/// What is free for a player that starts at `start`, and the places that were looked at.
async fn space(
    world: &World,
    cast: &Cast,
    abilities: &Abilities,
    start: Rect,
    allowance: &mut Allowance<'_>,
) -> Result<(Space, Rect), Halt> {
    let (mut universe, size) = (universe(world, start), start.size());
    let wrap = wrap(world, abilities, size);
    if let Some(([left, right], step)) = wrap {
        (universe.x, universe.w) = (left - step, right - left + step * 2);
    }
    let obstacles =
        world.entries().flat_map(|(key, _)| zones::obstacles(world, cast, key, size, universe));
    let obstacles: Vec<_> = obstacles.collect();
    let mut space = Space::new(universe, &obstacles, allowance).await?;
    wrap.into_iter().for_each(|(sides, step)| space.join_sides(sides, step));
    Ok((space, universe))
}

/// Those of the placed objects and the others, or just air if the player may stand anywhere.
fn all_zones(
    world: &World,
    chart: &Chart,
    player: Key,
    universe: Rect,
    others: impl Iterator<Item = Zone>,
) -> Vec<Zone> {
    let (cast, size) = (&chart.cast, world.at(player).rect.size());
    let placed =
        world.entries().flat_map(|(key, _)| zones::zones(world, cast, key, size, universe));
    let mut zones: Vec<_> = placed.chain(others).collect();
    guesses::add_zones(world, cast, size, &mut zones);
    if chart.abilities.is_weightless()
        || zones.iter().any(|it| it.role == ZoneRole::Crates && it.rect == universe)
    {
        zones.retain(|zone| matches!(zone.role, ZoneRole::Goal | ZoneRole::Switch(_)));
        zones.push(Zone { rect: universe, role: ZoneRole::Air, key: player });
    }
    zones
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
