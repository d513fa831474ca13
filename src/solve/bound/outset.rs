//! The moment of a run from which the bound looks ahead.

use super::zones::{Zone, ZoneRole};
use crate::geometry::Rect;
use crate::input::Buttons;
use crate::sim::state::Body;
use crate::sim::{Key, Run, World};
use crate::solve::scale::point;

pub struct Outset {
    /// With every body out of whatever it was put down in. No button changes where that is.
    pub run: Run,
    pub player: Body,
    /// The crates that the next tick finds at rest. Sorted.
    pub sleepers: Vec<Key>,
}

impl Outset {
    /// `None` without a player.
    pub fn of(run: &Run) -> Option<Self> {
        let run = run.settled();
        let player = run.state().bodies[run.state().player?].clone();
        let mut sleepers = Vec::new();
        if run.state().bodies.len() > 1 {
            let mut next = run.clone();
            next.step(Buttons::NONE);
            let bodies = next.state().bodies.iter().zip(&run.state().bodies);
            let resting = bodies.filter(|(next, now)| next.asleep && next.rect == now.rect);
            sleepers.extend(resting.map(|(body, _)| body.key));
            sleepers.sort_unstable();
        }
        Some(Self { run, player, sleepers })
    }

    pub fn world(&self) -> &World {
        self.run.world()
    }

    /// The player's place, once for each way in which it may go on from there. What it stands on,
    /// or has just left, may be gone for good.
    pub fn zones(&self) -> impl Iterator<Item = Zone> {
        let (state, settings) = (self.run.state(), self.world().settings());
        let grace = settings.physics.ticks_in(settings.movement.coyote_time);
        let is_recent = |tick| state.tick - tick <= grace;
        let footing = match state.pilot.foothold {
            _ if self.player.is_standing() && state.tick == 0 => None,
            _ if self.player.is_standing() => Some(ZoneRole::Ground),
            _ if state.pilot.climbing => Some(ZoneRole::Ladder),
            foothold => foothold.filter(|(_, tick)| is_recent(*tick)).map(|_| ZoneRole::Mover),
        };
        let wall = state.pilot.feats.wall.filter(|it| is_recent(it.tick)).map(|_| ZoneRole::Wall);
        let roles = [Some(ZoneRole::Start(self.player.velocity.y)), footing, wall];
        let (rect, key): (Rect, _) = (point(self.player.rect.corner()), self.player.key);
        roles.into_iter().flatten().map(move |role| Zone { rect, role, key })
    }
}
