//! Keeping an entity for each object of a run.
//!
//! A tick looks only at what is awake, and at the objects that it has a reason to doubt.

mod entry;
mod following;
mod moving;

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use cholla::{Drawn, Id, Kind, Placed, Rises};
use foldhash::HashMap;

use self::entry::Entry;
pub use self::entry::Stagehand;
pub use self::following::Mirror;
use self::moving::Mover;
use crate::interpolation::{Glide, corners};
use crate::run::History;
use crate::{Level, Run};

/// The entities of a run's objects, which are children of its own.
#[derive(Component, Default)]
pub struct Objects {
    entries: HashMap<Id, Entry>,
    /// What the entities mirror.
    mirrored: Option<(Level, History)>,
    /// Counts the updates, so that entries can say when they were last seen.
    update: u64,
    /// What was awake at the last update, in the order in which the run visits it.
    moving: Vec<Mover>,
    /// What comes and goes by a condition.
    gated: Vec<Id>,
    signals: Vec<u32>,
    /// Conditions act a tick after the signals change.
    have_signals_changed: bool,
    /// Spawned objects that have gone, and whose entities this frame's events may name.
    departed: Vec<Id>,
    /// What moved in the last tick.
    pub(crate) glides: Vec<(Entity, Glide)>,
    /// What moved in the tick before, during an update. It is kept for its capacity.
    earlier_glides: Vec<(Entity, Glide)>,
    pub(crate) view: Option<Glide>,
    /// As the transforms were last written.
    pub(crate) fraction: f32,
}

impl Objects {
    /// The entity of the object with that id.
    pub fn get(&self, id: &str) -> Option<Entity> {
        self.entries.get(id).map(|entry| entry.entity)
    }

    /// [`cholla::Run::drawing`], with each object and its art between ticks, as its entity is.
    pub fn drawing<'a>(&self, run: &'a Run, view: bevy_math::Rect) -> Vec<Drawn<'a>> {
        let view = cholla::Rect::new(view.min.x, view.min.y, view.width(), view.height());
        run.drawing_shifted(view, |placed| {
            let lag = self.lag(&placed.id);
            cholla::Vec2::new(lag.x, lag.y)
        })
    }

    /// From where an object is at the last tick to where it is shown.
    pub fn lag(&self, id: &str) -> Vec2 {
        let entry = self.entries.get(id).filter(|entry| entry.seen == self.update);
        let glide = entry.and_then(|entry| entry.glide);
        glide.map_or(Vec2::ZERO, |glide| glide.lag(self.fraction))
    }
}

/// The corners of an object, anticlockwise: three for a slope, and otherwise four.
pub fn outline(placed: &Placed<'_>) -> impl Iterator<Item = Vec2> + use<> {
    let bevy_math::Rect { min, max } = corners(placed.rect);
    let rises = (placed.kind == Kind::Slope).then(|| placed.object.terrain_or_default().rises);
    let top_right = (rises != Some(Rises::Left)).then_some(max);
    let top_left = (rises != Some(Rises::Right)).then_some(min.with_y(max.y));
    [Some(min), Some(min.with_x(max.x)), top_right, top_left].into_iter().flatten()
}
