//! Where enemies may throw the player up.

use super::allowance::{Allowance, Halt};
use super::cast::{Cast, Presence};
use super::flight::Abilities;
use super::footing::BodyScene;
use super::model;
use super::outset::Outset;
use super::zones::{Zone, ZoneRole};
use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::level::Kind;
use crate::sim::rules::walks;
use crate::sim::state::ThingHandle;
use crate::sim::{Key, World};
use crate::solve::scale::point;

/// The boxes that stand for one fall.
const SLICES: u32 = 4;

/// On top of each placed enemy that can be stomped, wherever it gets. `None` if there is no telling.
pub async fn stomps(
    outset: &Outset,
    player: BodyScene<'_>,
    allowance: &mut Allowance<'_>,
) -> Result<Option<Vec<Zone>>, Halt> {
    let (BodyScene { world, cast, size, .. }, mut zones) = (player, Vec::new());
    for (key, enemy) in world.entries().filter(|(_, it)| it.kind == Kind::Enemy) {
        let stomp = enemy.logic_or_default().stomp;
        if stomp.is_zero() || cast.presence(key) == Presence::Never || cast.avoids(key) {
            continue;
        }
        let (range, own) = (world.range_of(key).0, enemy.rect.size());
        let corners = match walks(enemy) {
            true => places_of(outset, cast, key, allowance).await?,
            false => Some(vec![Rect::at(range.corner(), range.size() - own)]),
        };
        let Some(corners) = corners else { return Ok(None) };
        zones.extend(corners.into_iter().map(|it| {
            let tops =
                Rect { x: it.x - size.x, y: it.y + own.y, w: it.w + size.x + own.x, h: it.h };
            // One that rises may catch up with a player that does, which keeps its speed.
            let role = if it.h.is_zero() { ZoneRole::Spring(stomp) } else { ZoneRole::Mover };
            Zone { rect: player.on_foot_from(tops), role, key }
        }));
    }
    Ok(Some(zones))
}

/// Around every place of the corner of an enemy that walks.
async fn places_of(
    outset: &Outset,
    cast: &Cast,
    key: Key,
    allowance: &mut Allowance<'_>,
) -> Result<Option<Vec<Rect>>, Halt> {
    let (world, walker) = (outset.world(), outset.run.state().walker(ThingHandle::placed(key)));
    let (settings, logic) = (world.settings(), world.at(key).logic_or_default());
    let (start, rise) =
        walker.map_or((world.at(key).rect, Fixed::ZERO), |it| (it.rect, it.velocity.y));
    if rise > Fixed::ZERO || settings.physics.gravity < Fixed::ZERO {
        return Ok(None);
    }
    if let Some(lane) = lane(world, cast, start, logic.turns_at_edges || logic.walk.is_zero()) {
        let lane = if logic.walk.is_zero() { start } else { lane.grown(Vec2::new(start.w, 0)) };
        allowance.spend(64).await?;
        return Ok(Some(vec![Rect { w: lane.w - start.w, h: Fixed::ZERO, ..lane }]));
    }
    // It may have to escape from what turns up, or from what it is drawn or waits in.
    let is_solid = |key: &Key| matches!(world.at(*key).kind, Kind::Solid | Kind::Slope);
    let is_unsteady = |key: &Key| cast.is_transient(*key) || world.range_of(*key).1 != Vec2::ZERO;
    let is_sudden = |key: &Key| cast.presence(*key) == Presence::Sudden;
    let mut may_escape = cast.transients().iter().any(|it| is_sudden(it) && is_solid(it));
    near(world, start, |other, range| {
        let is_inside = match world.at(other).silhouette().wedge() {
            Some(wedge) => wedge.overlaps(start),
            None => range.overlaps(start),
        };
        may_escape |= is_solid(&other) && is_inside;
    });
    may_escape |=
        is_sudden(&key) && world.entries().any(|(it, _)| is_solid(&it) && is_unsteady(&it));
    let rate = i64::from(settings.physics.tick_rate);
    let pull = (settings.physics.gravity / rate * rate).to_f64();
    if may_escape || pull == 0.0 {
        return Ok(None);
    }
    let abilities = Abilities::passive(settings, logic.walk.abs().to_f64(), pull);
    let (mut chart, mut zones, universe) =
        model::passive(world, cast, abilities, start, allowance).await?;
    zones.push(Zone { rect: point(start.corner()), role: ZoneRole::Start(rise), key });
    let is_spring = |key: &Key| !world.at(*key).bounce.is_zero();
    if !chart.flood(&zones, false, allowance).await?
        || chart.reached().any(|piece| piece.keys.iter().any(is_spring))
    {
        return Ok(None);
    }
    let falls = chart.reached().flat_map(|piece| {
        let flight = chart.abilities.flight(piece.role);
        flight.cone(piece.rect, chart.abilities.top_speed, universe.y.min(piece.rect.y), SLICES)
    });
    Ok(Some(falls.collect()))
}

/// Visits the objects that ever touch `area`, each with all that it covers. Some come twice.
pub fn near(world: &World, area: Rect, mut visit: impl FnMut(Key, Rect)) {
    let mut look = |key| {
        let range = world.range_of(key).0;
        range.touches(area).then(|| visit(key, range));
    };
    world.index().near(area, |key, _| look(key));
    world.ever_near(area, look);
}

/// All that an enemy at `start` may cover, if it stands on plain level ground and never leaves it.
fn lane(world: &World, cast: &Cast, start: Rect, stays_on: bool) -> Option<Rect> {
    let mut ground = Rect { x: start.center().x, w: Fixed::ZERO, ..start };
    let (mut left, mut right) = (None::<Fixed>, None::<Fixed>);
    loop {
        let (before, mut is_plain) = (ground, stays_on);
        near(world, ground.union(start).grown(Vec2::new(start.w, 0)), |key, rect| {
            let object = world.at(key);
            if !object.kind.holds_enemies() || cast.presence(key) == Presence::Never {
                return;
            }
            let is_wall = object.kind == Kind::Solid && rect.shares(start, Axis::Y);
            is_plain &= object.kind != Kind::Slope
                && !cast.is_transient(key)
                && rect == object.rect
                && object.bounce.is_zero()
                && object.terrain_or_default().belt.is_zero()
                && !(is_wall && rect.overlaps(start));
            if is_wall && rect.x >= start.right() {
                right = Some(right.map_or(rect.x, |it| it.min(rect.x)));
            } else if is_wall {
                left = left.max(Some(rect.right()));
            } else if rect.top() == start.y && rect.shared_length(before, Axis::X) >= Fixed::ZERO {
                ground = ground.union(Rect { x: rect.x, w: rect.w, ..start });
            }
        });
        let x = left.map_or(ground.x, |it| it.max(ground.x));
        (ground.x, ground.w) = (x, right.map_or(ground.right(), |it| it.min(ground.right())) - x);
        if !is_plain || ground == before {
            return (is_plain && ground.contains(start)).then_some(ground);
        }
    }
}
