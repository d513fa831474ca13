//! Making a level from a take: its still objects, and a player that moves as the game's does.

mod arc;
mod estimate;
mod motion;

pub use estimate::Estimate;
use motion::BodyMotion;

use super::keep::TraceTake;
use super::levels::level_around;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{Kind, Level, Object};
use crate::limits;

/// An estimate is `None` if the take shows nothing of it. The level then has the default.
#[derive(Clone, Debug)]
pub struct RemadeLevel {
    pub level: Level,
    /// In units/s². It is that of the way up, if the way down has another.
    pub gravity: Option<Estimate>,
    /// In units/s², and only if it is not [`Self::gravity`].
    pub fall_gravity: Option<Estimate>,
    /// In units/s: the speed with which Cholla's player gets as high.
    pub jump_speed: Option<Estimate>,
    /// In units/s.
    pub run_speed: Option<Estimate>,
}

/// The player is that body where it was first seen. It gives `None` if it never was.
///
/// The level lines up with the trace, so `cholla debug --level` can be given it.
pub fn remake(take: &TraceTake, body: &str, tolerance: Fixed) -> Option<RemadeLevel> {
    let motion = BodyMotion::of(take, body, tolerance)?;
    let mut objects = take.header().stills.objects().to_vec();
    objects.retain(|object| object.id != body || !object.may_move());
    objects.truncate(limits::OBJECTS - 1);
    let corner = motion.start.corner().map(|part| part.within(limits::COORDINATE));
    objects.push(Object::new(Kind::Player, body, Rect::at(corner, motion.start.size())));
    let mut level = level_around(objects, take.header());
    level.settings.bounds = bounds(level.settings.bounds, motion.start, take.header().axes.ceiling);

    let (gravity, fall_gravity) = motion.gravities();
    let jump_speed = gravity.and_then(|gravity| motion.jump_speed(gravity.value));
    let run_speed = motion.run_speed();
    let (physics, movement) = (&mut level.settings.physics, &mut level.settings.movement);
    physics.gravity = gravity.map_or(physics.gravity, |it| it.value);
    movement.jump_speed = jump_speed.map_or(movement.jump_speed, |it| it.value);
    movement.run_speed = run_speed.map_or(movement.run_speed, |it| it.value);
    if jump_speed.is_some() && !motion.has_short_jumps(movement.jump_speed, physics.gravity) {
        movement.jump_cut = Fixed::ONE;
    }
    if let Some((up, down)) = gravity.filter(|it| !it.value.is_zero()).zip(fall_gravity) {
        let hundredths = (100.0 * down.value.to_f64() / up.value.to_f64()).round();
        movement.fall_gravity = Fixed::from(hundredths / 100.0).within(limits::SPEED);
    }
    Some(RemadeLevel { level, gravity, fall_gravity, jump_speed, run_speed })
}

/// With headroom for the player, or up to the height from which the game measures its y.
fn bounds(objects: Rect, player: Rect, ceiling: Option<Fixed>) -> Rect {
    let top = ceiling.unwrap_or(objects.top() + player.h * 4);
    let height = (top - objects.y).clamp(Fixed::ONE, limits::COORDINATE);
    let corner = Vec2 { x: objects.x, y: (top - height).within(limits::COORDINATE) };
    Rect::at(corner, Vec2 { x: objects.w, y: height })
}
