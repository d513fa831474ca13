//! Crates that can never move again. Nothing pulls a crate, so one that has a wall all along one
//! side can only be pushed into that wall.

use crate::geometry::{Rect, Vec2};
use crate::level::{Kind, Sides};
use crate::limits;
use crate::sim::rules::has_route;
use crate::sim::state::Body;
use crate::solve::bound::cast::{Cast, Presence};
use crate::solve::bound::outset::Outset;
use crate::solve::bound::walkers::near;

/// It holds only where neither tilt nor a zone nor a belt moves a crate.
pub fn is_cornered(body: &Body, outset: &Outset, cast: &Cast) -> bool {
    let (world, rect) = (outset.world(), body.rect);
    let is_firm =
        |key| world.get(key).is_some_and(|it| matches!(it.kind, Kind::Solid | Kind::Rung));
    // What turns up around a body may shove it anywhere.
    let may_shove = |key| cast.presence(key) == Presence::Sudden;
    if !outset.sleeps_on(body, cast)
        || world.at(body.key).drive.is_some()
        || !body.ground.is_some_and(|it| is_firm(it.key))
        || may_be_jacked_up(rect, outset)
        || cast.transients().into_iter().any(may_shove)
    {
        return false;
    }
    let (mut left, mut right) = (Vec::new(), Vec::new());
    near(world, rect, |key, wall| {
        if world.at(key).kind == Kind::Solid && cast.presence(key) == Presence::Always {
            left.extend((wall.right() == rect.x).then_some(wall));
            right.extend((wall.x == rect.right()).then_some(wall));
        }
    });
    let (bounds, sides) = (world.settings().bounds, world.settings().physics.sides);
    let is_at_a_side = rect.x == bounds.x || rect.right() == bounds.right();
    // A body that starts outside can push it inwards.
    let is_inside = |it: &Body| bounds.x <= it.rect.x && it.rect.right() <= bounds.right();
    let is_walled = sides == Sides::Walls && outset.run.state().bodies.iter().all(is_inside);
    is_walled && is_at_a_side || covers(left, rect) || covers(right, rect)
}

/// Whether a lift, an enemy or a slope could press on it through a stack of other bodies.
fn may_be_jacked_up(rect: Rect, outset: &Outset) -> bool {
    let (world, bodies) = (outset.world(), outset.run.state().bodies.iter());
    let stack = bodies
        .fold(Vec2::ZERO, |all, it| (all + it.rect.size()).map(|it| it.within(limits::POSITION)));
    let mut is_pressed = false;
    near(world, rect.grown(stack), |key, _| {
        let (object, kind) = (world.at(key), world.at(key).acting_kind());
        is_pressed |= matches!(kind, Kind::Enemy | Kind::Slope)
            || kind.is_footing() && !kind.is_body() && has_route(object);
    });
    is_pressed
}

/// Whether the walls leave no gap from the bottom of `rect` to its top.
fn covers(mut walls: Vec<Rect>, rect: Rect) -> bool {
    walls.sort_unstable_by_key(|wall| wall.y);
    let reached = |top, wall: &Rect| if wall.y <= top { wall.top().max(top) } else { top };
    walls.iter().fold(rect.y, reached) >= rect.top()
}
