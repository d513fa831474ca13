//! The moment of a run from which the bound looks ahead.

use super::cast::{Cast, Presence};
use super::walkers::near;
use super::zones::{Zone, ZoneRole};
use crate::geometry::Rect;
use crate::input::Buttons;
use crate::level::Kind;
use crate::sim::state::Body;
use crate::sim::{Key, Run, World};
use crate::solve::scale::point;

pub struct Outset {
    /// With every body out of whatever it was put down in. No button changes where that is.
    pub run: Run,
    pub player: Body,
    /// Where that was before it escaped.
    drawn: Rect,
    /// The crates that the next tick finds at rest. Sorted.
    sleepers: Vec<Key>,
}

impl Outset {
    /// `None` without a player.
    pub fn of(run: &Run) -> Option<Self> {
        let (drawn, run) = (run.player_rect()?, run.settled());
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
        Some(Self { run, player, drawn, sleepers })
    }

    pub fn world(&self) -> &World {
        self.run.world()
    }

    /// Whether the player touches that object already, or may have before it escaped.
    pub fn may_have_touched(&self, key: Key) -> bool {
        let is_near =
            self.world().seam().is_some() || self.world().range_of(key).0.touches(self.drawn);
        self.run.is_touching(key) || self.drawn != self.player.rect && is_near
    }

    /// Those that may yet be in the run.
    pub fn crates<'a>(&'a self, cast: &Cast) -> impl Iterator<Item = &'a Body> {
        let crates = self.run.state().bodies.iter().filter(|it| it.key != self.player.key);
        crates.filter(|it| !it.removed && cast.presence(it.key) != Presence::Never)
    }

    /// Whether that crate stays as it is until another body comes, as nothing near it changes.
    pub fn sleeps_on(&self, body: &Body, cast: &Cast) -> bool {
        let world = self.world();
        let mut sleeps =
            self.sleepers.binary_search(&body.key).is_ok() && !cast.is_transient(body.key);
        near(world, body.rect, |key, range| {
            let object = world.at(key);
            let acts = object.kind.holds_enemies() || object.kind == Kind::Zone;
            sleeps &= !(acts && (cast.is_transient(key) || range != object.rect));
        });
        sleeps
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
        let wall =
            state.pilot.feats.wall.filter(|it| is_recent(it.tick)).map(|_| ZoneRole::AnyWall);
        let roles = [Some(ZoneRole::Start(self.player.velocity.y)), footing, wall];
        let (rect, key): (Rect, _) = (point(self.player.rect.corner()), self.player.key);
        roles.into_iter().flatten().map(move |role| Zone { rect, role, key })
    }
}
