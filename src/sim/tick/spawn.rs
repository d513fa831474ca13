//! Spawners: objects that appear during a run, decided by the seed alone.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::Tick;
use crate::geometry::{Fixed, Rect, Vec2};
use crate::level::{CameraMode, Kind, Object};
use crate::limits;
use crate::sim::hash::StableHasher;
use crate::sim::rules::{spawn_corners, walks};
use crate::sim::state::{Spawned, ThingHandle};

/// The dice of one attempt. They depend on nothing that happened before it, so a change to one
/// spawner leaves what the others make as it was.
struct Dice(Pcg32);

impl Dice {
    fn new(seed: u64, spawner: &Object, attempt: u32) -> Self {
        let mut hasher = StableHasher::default();
        hasher.word(seed).text(&spawner.id).word(attempt.into());
        Self(Pcg32::seed_from_u64(hasher.finish()))
    }

    fn below(&mut self, count: i64) -> i64 {
        ((u64::from(self.0.next_u32()) * count.unsigned_abs()) >> 32) as i64
    }

    /// `least` plus a whole number of units, up to `most`.
    fn between(&mut self, least: Fixed, most: Fixed) -> Fixed {
        least + Fixed::whole(self.below((most - least).floor().max(0) + 1))
    }

    fn succeed(&mut self, percent: Fixed) -> bool {
        self.below(Fixed::whole(100).millionths()) < percent.millionths()
    }
}

impl Tick<'_> {
    pub(super) fn move_spawned(&mut self) {
        for spawner in 0..self.state.spawners.len() {
            for index in 0..self.state.spawners[spawner].alive.len() {
                let (key, spawned) =
                    (self.state.spawners[spawner].key, self.state.spawners[spawner].alive[index]);
                if let Some(walker) = self.state.walker(ThingHandle { key, serial: spawned.serial })
                {
                    self.state.spawners[spawner].alive[index].rect = walker.rect;
                    continue;
                }
                let Some(journey) = self.situation().journey_of_spawned(key, &spawned) else {
                    if self.state.logic.is_some() {
                        continue;
                    }
                    break;
                };
                self.state.spawners[spawner].alive[index].rect =
                    Rect::at(journey.corner(), spawned.rect.size());
            }
        }
    }

    pub(super) fn spawn(&mut self) {
        let physics = &self.world.settings().physics;
        for index in 0..self.state.spawners.len() {
            self.remove_departed(index);
            let key = self.state.spawners[index].key;
            let spawn = self.world.at(key).spawn_or_default();
            let age = self.state.run_time().saturating_sub(physics.ticks_in(spawn.delay));
            if age == 0 || self.state.is_off(ThingHandle::placed(key)) {
                continue;
            }
            if spawn.gap.is_some() {
                self.make_rows(index);
            } else if age.is_multiple_of(physics.ticks_in(spawn.every).max(1)) {
                self.attempt(index);
            }
        }
        if self.state.logic.is_some() {
            self.note_births_and_removals();
        }
    }

    fn note_births_and_removals(&mut self) {
        let (mut alive, mut walkers, mut is_solid_born) = (Vec::new(), Vec::new(), false);
        for spawner in &self.state.spawners {
            let object = self.world.at(spawner.key);
            for spawned in &spawner.alive {
                let handle = ThingHandle { key: spawner.key, serial: spawned.serial };
                alive.push(handle);
                if spawned.born == self.state.tick {
                    is_solid_born |= object.acting_kind() == Kind::Solid;
                    walkers.extend(
                        (walks(object) && object.logic_or_default().sight.is_none())
                            .then_some(handle),
                    );
                }
            }
        }
        alive.sort_unstable();
        self.forget_all_but(&alive);
        if !walkers.is_empty() {
            self.set_off(walkers);
        }
        if is_solid_born {
            self.free_walkers(|walker| walker.beat.is_none());
        }
    }

    /// Drops what was remembered of spawned things that are no more. Their signals stay.
    fn forget_all_but(&mut self, alive: &[ThingHandle]) {
        let Some(logic) = &mut self.state.logic else { return };
        let exists = |it: ThingHandle| it.serial == 0 || alive.binary_search(&it).is_ok();
        logic.walkers.retain(|walker| exists(walker.handle));
        logic.sighted.retain(|(enemy, _)| exists(*enemy));
        logic.timers.retain(|timer| exists(timer.thing));
    }

    /// Keeps rows coming up to one whole view above the view and the player.
    fn make_rows(&mut self, index: usize) {
        let view = self.situation().view();
        let player_top = self.state.player.map(|player| self.state.bodies[player].rect.top());
        let horizon = (player_top.map_or(view.top(), |top| top.max(view.top())) + view.h)
            .min(limits::POSITION);
        let spawner = &mut self.state.spawners[index];
        let spawn = self.world.at(spawner.key).spawn_or_default();
        if self.world.settings().camera.mode == CameraMode::Rise {
            // After a jump of the view, rows that would be removed at once are not made.
            spawner.next_row = spawner.next_row.max(view.y - view.h);
        }
        for _ in 0..spawn.limit {
            if self.state.spawners[index].next_row > horizon || !self.attempt(index) {
                break;
            }
        }
    }

    /// Rolls the dice for one object. Says whether there was room to try.
    fn attempt(&mut self, index: usize) -> bool {
        let view = self.situation().view();
        let spawner = &mut self.state.spawners[index];
        let object = self.world.at(spawner.key);
        let (spawn, corners) = (object.spawn_or_default(), spawn_corners(object));
        if spawner.alive.len() >= spawn.limit as usize {
            let oldest = spawner.alive[0];
            let is_spent = if spawn.gap.is_some() {
                oldest.rect.top() <= view.y
            } else {
                !oldest.rect.overlaps(view)
            };
            if !is_spent && !oldest.off {
                return false;
            }
            spawner.alive.remove(0);
        }
        spawner.attempts = spawner.attempts.wrapping_add(1).max(1);
        let mut dice = Dice::new(self.state.seed, object, spawner.attempts);
        let (succeeds, largest) = (dice.succeed(spawn.chance), spawn.largest_size());
        let size = Vec2 {
            x: dice.between(spawn.size.x, largest.x),
            y: dice.between(spawn.size.y, largest.y),
        };
        let x = dice.between(corners.x, corners.right());
        let y = match spawn.gap {
            Some(gap) => {
                let row = spawner.next_row;
                spawner.next_row += dice.between(gap.x, gap.y);
                row
            }
            None => dice.between(corners.y, corners.top()),
        };
        if succeeds {
            let (key, home) = (spawner.key, Vec2 { x, y });
            let (serial, born) = (spawner.attempts, self.state.tick);
            let handle = ThingHandle { key, serial };
            let set_off = self.situation().clock(handle).0;
            let mut spawned =
                Spawned { serial, born, set_off, home, rect: Rect::at(home, size), off: false };
            if let Some(journey) = self.situation().journey_of_spawned(key, &spawned) {
                spawned.rect = Rect::at(journey.corner(), size);
            }
            self.state.spawners[index].alive.push(spawned);
            self.disturb(spawn.kind, spawned.rect, spawn.kind == Kind::Solid);
        }
        true
    }

    /// Removes what has left the view on a side from which it cannot come back.
    fn remove_departed(&mut self, index: usize) {
        let (view, spawner) = (self.situation().view(), &mut self.state.spawners[index]);
        let heading = self.world.at(spawner.key).velocity.map(|speed| Fixed::whole(speed.signum()));
        let view_rises = self.world.settings().camera.mode == CameraMode::Rise;
        spawner.alive.retain(|Spawned { rect, .. }| {
            let below = rect.top() <= view.y
                && (heading.y < Fixed::ZERO || (view_rises && heading.y.is_zero()));
            let above = rect.y >= view.top() && heading.y > Fixed::ZERO;
            let left = rect.right() <= view.x && heading.x < Fixed::ZERO;
            let right = rect.x >= view.right() && heading.x > Fixed::ZERO;
            !(below || above || left || right)
        });
    }
}
