//! What slopes, walls, zones, dashes and momentum add to a chart, so that it can steer a search.
//!
//! These are guesses, and no proof uses them.

use super::cast::{Cast, Presence};
use super::slopes::{apex, steps};
use super::space::HAIR;
use super::zones::{Zone, ZoneRole};
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Kind, Object, Settings};
use crate::sim::World;
use crate::solve::scale::touching;

/// What all of the player's dashes add to a flight.
#[derive(Clone, Copy, Default)]
pub struct DashReach {
    /// In units.
    pub across: f64,
    pub up: f64,
}

impl DashReach {
    pub fn of(Settings { physics, movement, .. }: &Settings) -> Self {
        let seconds = physics.ticks_in(movement.dash_time) as f64 / f64::from(physics.tick_rate);
        let length = movement.dash_speed.to_f64() * seconds;
        if length == 0.0 {
            return Self::default();
        }
        // A fall starts afresh after a dash, and one that went upwards coasts on.
        let coast = movement.run_speed.to_f64().powi(2) / physics.gravity.to_f64().abs().max(1.0);
        let rise = if movement.dash_aims { length + coast / 2.0 } else { 0.0 };
        let dashes = f64::from(movement.dashes);
        Self { across: (length + 2.0 * coast) * dashes, up: rise * dashes }
    }
}

/// The greatest sideways speed that a wall jump or a run along a belt or a lift gives to a flight.
pub fn launch_speed(world: &World) -> Fixed {
    let movement = &world.settings().movement;
    let off_wall = movement.wall_jump.map_or(Fixed::ZERO, |it| it.x);
    if !movement.keeps_momentum {
        return off_wall;
    }
    let carrying = |it: &Object| {
        it.terrain_or_default().belt.abs()
            + it.path.as_ref().map_or(it.velocity.x.abs(), |path| path.speed)
    };
    let carriers = world.objects().filter(|it| it.kind.is_footing());
    carriers.map(|it| movement.run_speed + carrying(it)).fold(off_wall, Fixed::max)
}

/// Adds the places, other than level ground and ladders, that a player of that size can go on from.
pub fn add_zones(world: &World, cast: &Cast, size: Vec2, zones: &mut Vec<Zone>) {
    let Settings { physics, movement, .. } = world.settings();
    for (key, object) in world.entries() {
        let has_walls = movement.wall_jump.is_some() && object.kind == Kind::Solid;
        if !(has_walls || matches!(object.kind, Kind::Slope | Kind::Zone))
            || cast.presence(key) == Presence::Never
        {
            continue;
        }
        let (range, step) = cast.range_of(world, key);
        let mut add = |rect, role| zones.push(Zone { rect, role, key });
        let around = touching(range, size);
        let sides = [around.x, around.right()]
            .map(|x| Rect { x, w: Fixed::ZERO, ..around }.grown(Vec2::new(0, -HAIR)));
        match object.silhouette().wedge() {
            Some(wedge) => {
                if !wedge.is_steeper_than(physics.max_slope) {
                    for (_, surface) in steps(world, object, range) {
                        let (x, w) = (surface.x - size.x, surface.w + size.x);
                        add(Rect { x, w, ..surface }, ZoneRole::Ground);
                    }
                }
                let back = sides[usize::from(object.silhouette().uphill > 0)];
                add(apex(object, range, size), ZoneRole::Ground);
                if movement.wall_jump.is_some() {
                    add(back, wall_role(world, back, size, object.silhouette().uphill > 0));
                }
            }
            // A solid that moves is already footing all over.
            None if has_walls && step == Vec2::ZERO => {
                for (side, faces_right) in sides.into_iter().zip([false, true]) {
                    add(side, wall_role(world, side, size, faces_right));
                }
            }
            None if object.kind == Kind::Zone && lengthens_flights(object) => {
                add(range.moved(-size.map(|side| side / 2)), ZoneRole::Afloat);
            }
            None => {}
        }
    }
}

/// A wall can be climbed if a jump off it gets back to it, or across to another, before it has sunk.
fn wall_role(world: &World, side: Rect, size: Vec2, faces_right: bool) -> ZoneRole {
    let Settings { physics, movement, .. } = world.settings();
    let push = movement.wall_jump.unwrap_or_default();
    let [away, up, run, lock] =
        [push.x, push.y, movement.run_speed, movement.wall_jump_lock].map(Fixed::to_f64);
    let control = movement.air_accel.unwrap_or(movement.run_accel);
    let control = if control.is_zero() { f64::INFINITY } else { control.to_f64() };
    let aloft = 2.0 * up / physics.gravity.to_f64().abs().max(1.0);
    let furthest = away * lock + away * away / (2.0 * control);
    let mut climbs = lock + away / control + furthest / run + run / (2.0 * control) < aloft;
    if !climbs {
        let reach = Fixed::from(away.max(run) * aloft).min(world.settings().bounds.w);
        let x = if faces_right { side.x + size.x } else { side.x - reach };
        let across = Rect { x, y: side.y + size.y, w: reach, h: (side.h - size.y).max(HAIR) };
        world.index().near(across, |key, rect| {
            // It must face the upper half, which a floor does not.
            let faces = rect.overlaps(across) && rect.top() > across.center().y;
            climbs |= faces && matches!(world.at(key).kind, Kind::Solid | Kind::Slope);
        });
    }
    if climbs { ZoneRole::Wall } else { ZoneRole::SheerWall }
}

fn lengthens_flights(zone: &Object) -> bool {
    let terrain = zone.terrain_or_default();
    terrain.swim
        || terrain.wind.y > Fixed::ZERO
        || !terrain.wind.x.is_zero()
        || terrain.max_fall.is_some()
        || terrain.run_scale > Fixed::ONE
        || zone.gravity_scale < Fixed::ONE
}
