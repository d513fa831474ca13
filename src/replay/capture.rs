//! From a run to the plain data that views read.

use crate::dress::Stance;
use crate::explain;
use crate::frames::{Actor, Focus, Frame};
use crate::level::Kind;
use crate::sim::state::ThingHandle;
use crate::sim::{Placed, Run};

/// Beside the player's.
const MOST_CONTACTS: usize = 200;

/// Only art needs a stance.
pub fn actor(run: &Run, placed: Placed<'_>, has_art: bool) -> Actor {
    let stance = if has_art { Stance::of(run, &placed) } else { Stance::default() };
    let Placed { id, kind, rect, velocity, key, .. } = placed;
    let priority = if kind == Kind::Crate { explain::priority_of(run, key) } else { 0 };
    Actor { posture: explain::posture(run, &id), id, kind, rect, velocity, key, priority, stance }
}

pub fn capture(run: &Run, focus: &Focus) -> Frame {
    Frame {
        tick: run.tick(),
        status: run.status(),
        view: run.view(),
        player: run.player().map(|player| actor(run, player, focus.has_art)),
        actors: explain::moving_near(run, focus.area)
            .into_iter()
            .map(|placed| actor(run, placed, focus.has_art))
            .collect(),
        off: explain::switched_off(run, focus.area),
        postures: explain::postures_near(run, focus.area),
        signals: run.signals().map(|(_, value)| value).collect(),
        standing: (focus.inspected.map(ThingHandle::placed))
            .map(|thing| explain::standing(run, thing))
            .unwrap_or_default(),
        contacts: explain::contacts_near(run, focus.area, MOST_CONTACTS),
        grazes: explain::grazes(run),
        reading: focus.body.and_then(|body| explain::reading(run, body)),
        found: focus.sought.as_ref().and_then(|id| run.get(id)).map(|placed| placed.rect),
        is_recorded: false,
    }
}
