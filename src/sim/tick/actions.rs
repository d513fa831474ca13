//! What a game's actions do to a run.

use super::Tick;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::input::Action;
use crate::limits;
use crate::sim::state::{Pilot, ThingHandle};

impl Tick<'_> {
    pub(super) fn apply(&mut self, action: &Action) {
        let speed = |velocity: &Vec2| velocity.map(|part| part.within(limits::SPEED));
        match (action, self.state.player) {
            (Action::Tilt(tilt), _) if speed(tilt) != self.state.tilt => {
                self.state.tilt = speed(tilt);
                self.wake_all();
            }
            (Action::Place(corner), Some(player)) => self.place(player, *corner),
            (Action::Kick(velocity), Some(player)) if self.state.in_play(player) => {
                self.kick(player, speed(velocity));
            }
            (Action::Off(id) | Action::On(id), _) => {
                if let Some(handle) = self.world.handle_of(id) {
                    self.switch(handle, matches!(action, Action::Off(_)));
                }
            }
            (Action::Tilt(_) | Action::Place(_) | Action::Kick(_), _) => {}
        }
    }

    fn place(&mut self, player: usize, corner: Vec2) {
        let corner = corner.map(|position| position.within(limits::POSITION));
        self.state.ending = None;
        self.state.pilot = Pilot::default();
        self.kick(player, Vec2::ZERO);
        self.teleport(player, Rect::at(corner, self.state.bodies[player].rect.size()));
        self.cut_to_player();
    }

    fn kick(&mut self, player: usize, velocity: Vec2) {
        let (body, pilot) = (&mut self.state.bodies[player], &mut self.state.pilot);
        (body.velocity, body.drift) = (velocity, Fixed::ZERO);
        (pilot.climbing, pilot.can_cut) = (false, false);
        if velocity.y > Fixed::ZERO {
            (body.ground, pilot.foothold) = (None, None);
        }
    }

    pub(super) fn switch(&mut self, handle: ThingHandle, off: bool) {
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
            match (state.off.binary_search(&handle), off) {
                (Err(place), true) => state.off.insert(place, handle),
                (Ok(place), false) => drop(state.off.remove(place)),
                _ => {}
            }
        }
        if let Some(thing) = before.xor(self.situation().thing(handle)) {
            self.disturb(
                thing.kind,
                thing.rect,
                thing.kind.is_footing() && (off || body.is_none()),
            );
        }
    }
}
