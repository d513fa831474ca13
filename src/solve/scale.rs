//! Lengths and times to suit a level, whether it is measured in pixels or in metres.

use crate::geometry::{Axis, Fixed, Rect, Vec2};
use crate::sim::World;

#[derive(Clone, Copy, Debug)]
pub struct Scale {
    /// The size of one place: about a fifth of a jump across, and half of one high.
    pub place: Vec2,
    /// The speeds of running and jumping, or stand-ins where those are too small to measure by.
    pub speed: Vec2,
    tick_rate: u32,
}

impl Scale {
    pub fn of(world: &World) -> Self {
        let settings = world.settings();
        let size = world.player().map_or(Vec2::ZERO, |player| world.at(player).rect.size());
        let stride = Vec2::new(settings.movement.run_speed / 5, settings.movement.jump_speed / 12);
        // Large enough to be divided.
        let place = size.zip(stride, |size, stride| size.max(stride).max(Fixed::ONE / 1000));
        let speed = Vec2::new(place.x * 5, place.y * 12);
        Self { place, speed, tick_rate: settings.physics.tick_rate }
    }

    /// At least one.
    pub fn ticks_in(&self, seconds: f64) -> u32 {
        ((seconds * f64::from(self.tick_rate)).round() as u32).max(1)
    }

    /// In places.
    pub fn length(&self, by: Vec2) -> f64 {
        Axis::BOTH
            .iter()
            .map(|&axis| by.on(axis).abs().to_f64() / self.place.on(axis).to_f64())
            .sum()
    }

    /// In places, between the nearest points.
    pub fn distance(&self, a: Rect, b: Rect) -> f64 {
        self.length(Vec2::new(gap(a, b, Axis::X), gap(a, b, Axis::Y)))
    }
}

/// The room between two rectangles along one axis, or zero.
pub fn gap(a: Rect, b: Rect, axis: Axis) -> Fixed {
    (-a.shared_length(b, axis)).max(Fixed::ZERO)
}

/// The part of `rect` that is nearest to `target`.
pub fn nearest_part(rect: Rect, target: Rect) -> Rect {
    let inside =
        |point: Vec2| point.zip(rect.corner(), Fixed::max).zip(rect.far_corner(), Fixed::min);
    Rect::spanning(inside(target.corner()), inside(target.far_corner()))
}

/// The places of a box's corner at which a box of that size touches `rect`.
pub fn touching(rect: Rect, size: Vec2) -> Rect {
    Rect::at(rect.corner() - size, rect.size() + size)
}

pub fn point(at: Vec2) -> Rect {
    Rect::at(at, Vec2::ZERO)
}
