//! Turns a level into the bound's terms.

use super::allowance::{Allowance, Halt};
use super::cast::{Cast, ChartTarget};
use super::chart::Chart;
use super::crates::Crates;
use super::flight::Abilities;
use super::footing::BodyScene;
use super::guesses;
use super::outset::Outset;
use super::space::{HAIR, Space};
use super::zones::{self, Zone, ZoneRole};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Kind, Sides};
use crate::limits;
use crate::sim::{Key, World};

/// A chart to steer by from the outset, which proves nothing. `None` if the model has no room there.
pub(super) async fn guide(
    outset: &Outset,
    allowance: &mut Allowance<'_>,
) -> Result<Option<Chart>, Halt> {
    let (world, player, start) = (outset.world(), outset.player.key, outset.player.rect);
    allowance.spend(world.len() * 4).await?;
    let cast = Cast::ahead_of(&outset.run, &|_| true).with_sought(world);
    let abilities = Abilities::guessed(world, world.at(player));
    let (space, universe) = space(world, &cast, &abilities, start, allowance).await?;
    let mut crates = Crates::new(world, outset.crates(&cast), |it| outset.sleeps_on(it, &cast));
    let mut chart = Chart::new(cast.clone(), space, abilities, false);
    loop {
        let mut zones =
            all_zones(world, &chart, player, universe, crates.zones(universe, start.size()));
        zones.extend(outset.zones());
        if !chart.flood(&zones, false, allowance).await? {
            return Ok(None);
        } else if !crates.disturb_touched(&chart) {
            return Ok(Some(chart));
        }
    }
}

/// For a crate or an enemy at `start`: its chart, the zones of the scenery, and the places looked at.
pub(super) async fn passive(
    world: &World,
    cast: &Cast,
    abilities: Abilities,
    start: Rect,
    allowance: &mut Allowance<'_>,
) -> Result<(Chart, Vec<Zone>, Rect), Halt> {
    allowance.spend(world.len() * 4).await?;
    let (cast, size) = (cast.clone().on(&ChartTarget::default()), start.size());
    let universe = universe(world, start);
    let solids = world.entries().filter(|(_, it)| matches!(it.kind, Kind::Solid | Kind::Slope));
    let obstacles: Vec<_> =
        solids.flat_map(|(key, _)| zones::obstacles(world, &cast, key, size, universe)).collect();
    let space = Space::new(universe, &obstacles, allowance).await?;
    let scene =
        BodyScene { world, cast: &cast, abilities: &abilities, size, universe, is_player: false };
    let zones = scene.zones();
    Ok((Chart::new(cast, space, abilities, false), zones, universe))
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
    let (start, abilities) = (world.at(player).rect, Abilities::guessed(world, world.at(player)));
    let (space, universe) = space(world, &cast, &abilities, start, allowance).await?;
    let (mut chart, run) = (Chart::new(cast, space, abilities, false), world.start());
    let crates = run.state().bodies.iter().filter(|it| it.key != player);
    let (cast, size, crates) = (&chart.cast, start.size(), Crates::new(world, crates, |_| false));
    let stomps = world.entries().filter_map(|(key, _)| zones::stomping(world, cast, key, size));
    let switches = switches.iter().filter_map(|&key| zones::switch(world, cast, key, size));
    let others = crates.zones(universe, size).chain(stomps).chain(switches);
    let zones = all_zones(world, &chart, player, universe, others);
    Ok(chart.launch_all(&zones, allowance).await?.then_some(chart))
}

/// What is free for a player that starts at `start`, and the places that were looked at.
pub(super) async fn space(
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
    clear_for_flight(&mut zones, &chart.abilities, player, universe);
    zones
}

/// Leaves just air and what is sought in it, if the player may stand anywhere. Says whether it did.
pub(super) fn clear_for_flight(
    zones: &mut Vec<Zone>,
    abilities: &Abilities,
    player: Key,
    universe: Rect,
) -> bool {
    let flies = abilities.is_weightless()
        || zones.iter().any(|it| it.role == ZoneRole::Crates && it.rect == universe);
    if flies {
        zones.retain(|zone| zone.role.is_sought());
        zones.push(Zone { rect: universe, role: ZoneRole::Air, key: player });
    }
    flies
}

/// Whether the model has the seam right for a player at `start`, if there is one.
pub(super) fn wraps_well(world: &World, abilities: &Abilities, start: Rect) -> bool {
    wrap(world, abilities, start.size()).is_none_or(|([left, right], step)| {
        step * 2 < right - left && (left..=right).contains(&start.x)
    })
}

/// The two x at which the player wraps, and its longest move sideways in a tick.
fn wrap(world: &World, abilities: &Abilities, size: Vec2) -> Option<([Fixed; 2], Fixed)> {
    let (bounds, [left, right]) = (world.settings().bounds, abilities.speeds);
    let step =
        Fixed::from(left.max(right) * abilities.descent.tick + abilities.sidestep).min(bounds.w);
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
