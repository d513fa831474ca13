//! A level around a take's objects, for the views and the sweep.

use foldhash::HashSet;

use super::stills::TraceHeader;
use crate::geometry::{Fixed, Rect};
use crate::level::{Level, Object, Sides};
use crate::limits;

/// It has open sides. Of the objects that share an id, the last keeps it.
pub fn level_around(mut objects: Vec<Object>, header: &TraceHeader) -> Level {
    let mut taken = HashSet::default();
    for (key, object) in objects.iter_mut().enumerate().rev() {
        while !taken.insert(object.id.clone()) {
            object.id = format!("{}~{key}", object.id).into();
        }
    }
    let all = objects.iter().map(|object| object.rect).reduce(Rect::union).unwrap_or_default();
    let size = all.size().map(|side| side.clamp(Fixed::ONE, limits::COORDINATE));
    let mut level = Level::new(Rect::at(all.corner(), size));
    level.settings.physics.sides = Sides::Open;
    level.settings.physics.tick_rate = header.tick_rate.clamp(10, 1000);
    Level { objects, ..level }
}
