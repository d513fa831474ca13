//! What a game's actions do to a run.

use super::Tick;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Action;
use crate::limits;
use crate::sim::logic_state::set_membership;
use crate::sim::state::{Pilot, ThingHandle};

impl Tick<'_> {
    pub(super) fn apply(&mut self, action: &Action) {
        let speed = |velocity: &Vec2| velocity.map(|part| part.within(limits::SPEED));
        match (action, self.state.player) {
            (Action::Tilt(tilt), _)
                if self.world.settings().game.tilts && speed(tilt) != self.state.tilt =>
            {
                self.state.tilt = speed(tilt);
                self.wake_all();
            }
            (Action::Place(corner), Some(player)) => self.place(player, *corner),
            (Action::Kick(velocity), Some(player)) if self.state.in_play(player) => {
                self.kick(player, speed(velocity));
            }
            (Action::Off(id) | Action::On(id), _) => {
                if let Some(handle) = self.world.handle_of(id) {
                    self.cancel_timer(handle);
                    self.switch(handle, matches!(action, Action::Off(_)));
                }
            }
            (Action::Respawn, _) => self.respawn(),
            (Action::Tilt(_) | Action::Place(_) | Action::Kick(_), _) => {}
        }
    }

    pub(super) fn place(&mut self, player: usize, corner: Vec2) {
        let corner = corner.map(|position| position.within(limits::POSITION));
        self.state.ending = None;
        self.state.pilot = Pilot::default();
        self.kick(player, Vec2::ZERO);
        self.teleport(player, Rect::at(corner, self.state.bodies[player].rect.size()));
        self.cut_to_player();
        self.look_out(self.state.bodies[player].rect);
    }

    fn kick(&mut self, player: usize, velocity: Vec2) {
        let (body, pilot) = (&mut self.state.bodies[player], &mut self.state.pilot);
        (body.velocity, body.drift) = (velocity, Fixed::ZERO);
        (pilot.climbing, pilot.can_cut) = (false, false);
        pilot.feats.interrupt();
        if velocity.y > Fixed::ZERO {
            (body.ground, pilot.foothold) = (None, None);
        }
    }

    /// Switches something off or on. One that has a `when` also needs that to hold.
    pub(super) fn switch(&mut self, handle: ThingHandle, off: bool) {
        let mut is_withheld = false;
        if let Some(logic) = self.state.logic.as_mut().filter(|_| handle.serial == 0)
            && let Some(relay) = self.world.switchboard().control(handle.key).presence
        {
            set_membership(&mut logic.dismissed, handle, off);
            is_withheld = !logic.relays[relay].holds;
        }
        self.take_out_or_put_in(handle, off || is_withheld);
    }

    pub(super) fn take_out_or_put_in(&mut self, handle: ThingHandle, off: bool) {
        let before = self.situation().thing(handle);
        let body = self.situation().body_under(handle.key);
        let state = &mut *self.state;
        if let Some(body) = body {
            // A body that comes back leaves whatever took its place, not the other way round.
            (state.bodies[body].off, state.bodies[body].unsettled) = (off, true);
            state.wake(body);
        } else if handle.serial > 0 {
            let spawner = state.spawners.iter_mut().filter(|spawner| spawner.key == handle.key);
            let alive = spawner.flat_map(|spawner| &mut spawner.alive);
            alive
                .filter(|spawned| spawned.serial == handle.serial)
                .for_each(|spawned| spawned.off = off);
        } else {
            set_membership(&mut state.off, handle, off);
        }
        if let Some(logic) = &mut state.logic
            && let Some(walker) = logic.walker_index(handle)
        {
            logic.walkers[walker].off = off;
        }
        if let Some(thing) = before.xor(self.situation().thing(handle)) {
            self.end_beats_at(thing);
            self.disturb(
                thing.kind,
                thing.rect,
                thing.kind.is_footing() && (off || body.is_none()),
            );
        }
    }
}
