//! What each object is to the bound: an obstacle, or a zone that the player may launch from or win in.

use super::cast::{Cast, Presence};
use super::slopes;
use super::space::HAIR;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Kind, Object};
use crate::sim::{Key, World};
use crate::solve::scale::touching;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ZoneRole {
    /// Where the player starts, with this upward speed.
    Start(Fixed),
    Goal,
    /// Where the player meets that switch, or may make that object give way.
    Switch(Key),
    Ground,
    /// With its bounce.
    Spring(Fixed),
    Ladder,
    /// Around a part of a slope that is ground.
    Slope,
    /// Flush with a side to jump off, or to rise past and then jump.
    AnyWall,
    /// Where something may slow a fall or push it aside, but neither lifts nor lets jump. It acts
    /// only on what falls from this height or more.
    Brake(Fixed),
    /// For a crate: on top of so many others, which something may be carrying.
    OnCrate {
        depth: u32,
        is_carried: bool,
    },
    /// Flush with a side to jump off. A chart with this or the next two is no proof.
    Wall,
    /// The same, where one jump after another is unlikely to gain height.
    SheerWall,
    /// In water or wind, or wherever else a zone of the level may keep the player up.
    Afloat,
    /// Wherever something that moves could hold or push the player, as if it were always there.
    Mover,
    /// Where the player would disturb a crate at rest.
    Sleeper,
    /// Everywhere up to the height that a crate could ever have.
    Crates,
    /// Everywhere, for a player whom nothing brings down.
    Air,
}

impl ZoneRole {
    /// Whether it is somewhere to get to, and not to launch from.
    pub fn is_sought(self) -> bool {
        matches!(self, Self::Goal | Self::Switch(_) | Self::Sleeper)
    }

    /// Whether a body may leave it with the downward speed that it came with.
    pub fn may_keep_a_fall(self) -> bool {
        match self {
            Self::Start(speed) => speed < Fixed::ZERO,
            Self::OnCrate { is_carried, .. } => is_carried,
            Self::Ground | Self::Spring(_) | Self::Ladder | Self::AnyWall => false,
            _ => true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    pub rect: Rect,
    pub role: ZoneRole,
    pub key: Key,
}

/// Where the corner of a box of that size would be inside `rect` by more than `depth`.
pub fn inside(rect: Rect, size: Vec2, depth: Vec2) -> Rect {
    touching(rect, size).grown(-depth - Vec2::new(HAIR, HAIR))
}

/// All that a player of that size may touch while its corner is in `places`.
fn swept(places: Rect, size: Vec2) -> Rect {
    Rect::at(places.corner(), places.size() + size)
}

/// Places where the player cannot be, or not stay alive, or must not be. Only still objects that are always
/// there make any. Across the seam, only those that bear on `places` are listed.
pub fn obstacles(world: &World, cast: &Cast, key: Key, size: Vec2, places: Rect) -> Vec<Rect> {
    let object = world.at(key);
    let (pieces, mut rects) = (|| world.with_images(object.rect, swept(places, size)), Vec::new());
    match object.kind {
        _ if cast.range_of(world, key).1 != Vec2::ZERO
            || cast.presence(key) != Presence::Always => {}
        Kind::Solid => pieces().for_each(|rect| rects.push(inside(rect, size, Vec2::ZERO))),
        // No move is fast enough to skip these unseen.
        Kind::Marker | Kind::Checkpoint | Kind::Goal | Kind::Cactus if cast.avoids(key) => {
            pieces().for_each(|rect| rects.push(inside(rect, size, Vec2::new(HAIR, HAIR))));
        }
        Kind::Slope => pieces().for_each(|rect| {
            let steps = slopes::steps(world, object, rect);
            rects.extend(steps.map(|(under, _)| inside(under, size, Vec2::ZERO)));
        }),
        Kind::Cactus => pieces().for_each(|rect| {
            let depths = lethal_depths(rect, object.lethal_overlap, size);
            rects.extend(depths.map(|depth| inside(rect, size, depth)));
        }),
        Kind::Player
        | Kind::Ladder
        | Kind::Rung
        | Kind::Crate
        | Kind::Goal
        | Kind::Marker
        | Kind::Spawner
        | Kind::Enemy
        | Kind::Checkpoint
        | Kind::Zone => {}
    }
    rects.retain(|rect| rect.w >= Fixed::ZERO && rect.h >= Fixed::ZERO);
    rects.dedup();
    rects
}

/// Some pairs of depths at which a cactus is sure to cover more than it forgives.
fn lethal_depths(cactus: Rect, forgiven: Fixed, size: Vec2) -> impl Iterator<Item = Vec2> {
    let deepest = size.zip(cactus.size(), Fixed::min);
    let [most_x, most_y] = [deepest.x, deepest.y].map(Fixed::to_f64);
    let area = size.x.to_f64() * size.y.to_f64() * forgiven.to_f64() / 100.0;
    let part = area * 1.001 / (most_x * most_y);
    let even = part.sqrt();
    let parts =
        if part == 0.0 { [(0.0, 0.0); 3] } else { [(1.0, part), (even, even), (part, 1.0)] };
    // A little deeper still, because a tie between a cactus and a goal is a win.
    let depth = move |(x, y): (f64, f64)| Vec2::new(most_x * x, most_y * y).map(|it| it + HAIR * 8);
    parts.into_iter().filter(move |_| part < 1.0).map(depth)
}

/// The zone that a placed object makes, and those of its images across the seam that bear on `places`.
pub fn zones(
    world: &World,
    cast: &Cast,
    key: Key,
    size: Vec2,
    places: Rect,
) -> impl Iterator<Item = Zone> {
    let ranges = world.with_images(cast.range_of(world, key).0, swept(places, size));
    ranges
        .flat_map(move |range| {
            [sought(world, cast, key, size, range), zone(world, cast, key, size, range)]
        })
        .flatten()
}

/// Where the player touches the object, if that is what the chart is to find out.
fn sought(world: &World, cast: &Cast, key: Key, size: Vec2, range: Rect) -> Option<Zone> {
    if !cast.seeks(world, key) || cast.presence(key) == Presence::Never {
        return None;
    }
    let is_entered = matches!(world.at(key).kind, Kind::Goal | Kind::Marker | Kind::Checkpoint);
    let rect = match is_entered && cast.range_of(world, key).1 == Vec2::ZERO {
        true => inside(range, size, Vec2::ZERO),
        false => touching(range, size),
    };
    Some(Zone { rect, role: ZoneRole::Goal, key })
}

/// `range` is around every place that the object, or that image of it, gets to.
fn zone(world: &World, cast: &Cast, key: Key, size: Vec2, range: Rect) -> Option<Zone> {
    let (object, (whole_range, step)) = (world.at(key), cast.range_of(world, key));
    let around = touching(range, size);
    let top = Rect { y: around.top(), h: Fixed::ZERO, ..around };
    let (rect, role) = match object.kind {
        _ if cast.presence(key) == Presence::Never => return None,
        Kind::Solid | Kind::Rung | Kind::Ladder if step != Vec2::ZERO => {
            let tops = Rect { y: range.y + object.rect.h, h: range.h - object.rect.h, ..around };
            let slip = slip(object, whole_range.size() - object.rect.size(), step);
            (if object.kind == Kind::Rung { tops } else { around }.grown(slip), ZoneRole::Mover)
        }
        Kind::Rung if !object.bounce.is_zero() => (top, ZoneRole::Spring(object.bounce)),
        Kind::Solid | Kind::Rung => (top, ZoneRole::Ground),
        Kind::Ladder => (around, ZoneRole::Ladder),
        Kind::Player
        | Kind::Goal
        | Kind::Cactus
        | Kind::Crate
        | Kind::Marker
        | Kind::Spawner
        | Kind::Enemy
        | Kind::Checkpoint
        | Kind::Slope
        | Kind::Zone => return None,
    };
    Some(Zone { rect, role, key })
}

/// How far a rider may get beyond all the places of a carrier, whose way has that `span`. It takes
/// a wall that holds the rider back for part of a tick, and a turn towards that end in the same tick.
fn slip(carrier: &Object, span: Vec2, step: Vec2) -> Vec2 {
    let is_ferry = carrier.kind != Kind::Ladder
        && carrier.velocity == Vec2::ZERO
        && carrier.path.as_ref().is_some_and(|path| path.points.len() == 1)
        && span.y.is_zero();
    match is_ferry && span.x >= step.x * 2 {
        // It turns towards either end only at the other, so just rounding is left.
        true => Vec2::new(HAIR * 1000, 0),
        false => step.zip(span, Fixed::min),
    }
}

/// A guess at where an enemy throws the player up: on top of it, where it is drawn or flies.
pub fn stomping(world: &World, cast: &Cast, key: Key, size: Vec2) -> Option<Zone> {
    let (object, around) = (world.at(key), touching(cast.range_of(world, key).0, size));
    let (stomp, drop) = (object.logic_or_default().stomp, object.rect.h + size.y);
    let rect = Rect { y: around.y + drop, h: around.h - drop, ..around };
    (object.kind == Kind::Enemy && !stomp.is_zero() && cast.presence(key) != Presence::Never)
        .then_some(Zone { rect, role: ZoneRole::Spring(stomp), key })
}

/// Where the player may meet a switch.
pub fn switch(world: &World, cast: &Cast, key: Key, size: Vec2) -> Option<Zone> {
    let range = cast.range_of(world, key).0;
    let blocks = world.at(key).kind.is_impassable();
    let rect = if blocks { touching(range, size) } else { inside(range, size, Vec2::ZERO) };
    (cast.presence(key) != Presence::Never).then_some(Zone {
        rect,
        role: ZoneRole::Switch(key),
        key,
    })
}
