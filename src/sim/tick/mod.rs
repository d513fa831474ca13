//! One tick, stage by stage.

mod actions;
mod camera;
mod checkpoints;
mod commit;
mod enemies;
mod feats;
mod forces;
mod giving_way;
mod jumping;
mod markers;
mod pilot;
mod running;
mod signals;
mod spawn;
mod wrap;

pub(super) use forces::crate_intent;

use super::escape::Escape;
use super::event::EventKind;
use super::log::Note;
use super::motion::{Fate, Intent, Planner, Setting};
use super::movers::range_in_a_tick;
use super::report::Report;
use super::situation::Situation;
use super::state::{Cause, Conclusion, State};
use super::track::TICK;
use super::world::World;
use crate::geometry::{Fixed, Rect};
use crate::index::Index;
use crate::input::{Action, Buttons};
use crate::level::{CameraMode, Kind};

pub(super) struct Tick<'a> {
    pub world: &'a World,
    pub state: &'a mut State,
    pub body_index: &'a mut Index,
    pub report: &'a mut Report,
    /// The earliest way in which the run ends during this tick, and for which body.
    pub fate: Option<(usize, Fate)>,
    /// How many things that hold enemies have come or gone since those last walked, up to a few.
    pub ground_changes: u32,
}

impl Tick<'_> {
    #[inline(always)]
    pub fn run(&mut self, planner: &mut Planner, actions: &[Action], held: Buttons) {
        self.report.clear();
        let pressed = held.without(std::mem::replace(&mut self.state.held, held));
        // Whether things other than bodies have a life of their own.
        let is_lively = self.state.logic.is_some() || !self.state.spawners.is_empty();
        if is_lively
            || !actions.is_empty()
            || pressed.contains(Buttons::SWAP)
            || self.state.tick == 0
        {
            self.before_moves(planner, actions, pressed);
        }
        if held.horizontal() != 0 && self.state.ending.is_none() {
            self.state.looks_left = held.horizontal() < 0;
        }

        let any_is_gone = self.plan(planner, held, pressed);
        if !planner.solve_alone(self.body_index) {
            let setting =
                Setting { world: self.world, state: self.state, body_index: self.body_index };
            let intent_of = |situation: Situation<'_>, sleeper| crate_intent(situation, sleeper).0;
            planner.solve(setting, &mut self.report.pressings, intent_of);
        }
        self.state.tick += 1;
        if self.state.logic.is_some() {
            self.advance_clocks();
        }
        if any_is_gone || planner.has_islands() {
            self.put_to_sleep(planner.islands());
        }

        let sleepless = self.state.awake.len();
        self.report.displaced.clear();
        self.commit(planner);
        if is_lively {
            self.move_spawned();
        }
        if let Some(seam) = self.world.seam() {
            self.wrap(seam, planner);
        }
        self.follow_with_camera();
        // A body that needed no island is still in the level, and in nothing else.
        if planner.has_islands() || self.world.settings().camera.mode == CameraMode::Rise {
            self.remove_fallen();
        }
        if is_lively || planner.has_islands() {
            self.after_moves(planner);
        }
        self.cross_markers();
        if let Some(player) = self.state.player {
            self.remember_footing(player);
        }
        if !self.state.pilot.feats.carried.x.is_zero() {
            self.limit_momentum_to_crate(planner);
        }
        self.conclude();
        if self.state.logic.is_some() {
            self.release_plates();
            self.save_at_checkpoint();
        }
        if self.state.awake.len() > sleepless {
            self.report.roused.extend(&self.state.awake[sleepless..]);
            self.report.roused.sort_unstable();
            self.report.displaced.sort_by_key(|(body, _)| *body);
        }
    }

    /// The stages for which most ticks have no work stand apart, which keeps the rest quick.
    #[inline(never)]
    fn before_moves(&mut self, planner: &mut Planner, actions: &[Action], pressed: Buttons) {
        actions.iter().for_each(|action| self.apply(action));
        if pressed.contains(Buttons::SWAP) {
            self.state.swapped = !self.state.swapped;
            self.wake_all();
        }
        if self.state.logic.is_some() {
            self.follow_signals();
            self.walk_enemies(planner);
        }
        if !self.state.spawners.is_empty() {
            self.wake_near_spawned();
        }
        self.free_unsettled();
    }

    #[inline(never)]
    fn after_moves(&mut self, planner: &mut Planner) {
        let has_logic = self.state.logic.is_some();
        if has_logic {
            self.settle_walkers(planner);
        }
        if !self.state.spawners.is_empty() {
            self.spawn();
        }
        if has_logic {
            self.give_way();
            self.look_out_along_way(planner);
        }
        self.free_unsettled();
    }

    fn situation(&self) -> Situation<'_> {
        Situation { world: self.world, state: self.state, body_index: self.body_index }
    }

    /// Says whether any body that is awake has been removed.
    #[inline(always)]
    fn plan(&mut self, planner: &mut Planner, held: Buttons, pressed: Buttons) -> bool {
        planner.begin(self.state.bodies.len());
        if let Some(player) = self.state.player.filter(|&player| self.state.in_play(player)) {
            let (intent, drift) = self.player_intent(player, held, pressed);
            self.add_to_plan(planner, player, intent, drift);
        }
        // The player is always awake.
        self.state.awake.len() > usize::from(self.state.player.is_some())
            && self.plan_crates(planner)
    }

    #[inline(never)]
    fn plan_crates(&mut self, planner: &mut Planner) -> bool {
        let mut any_is_gone = false;
        for entry in 0..self.state.awake.len() {
            let body = self.state.awake[entry];
            if self.state.bodies[body].is_present() && self.state.player != Some(body) {
                let (intent, drift) = crate_intent(self.situation(), body);
                self.add_to_plan(planner, body, intent, drift);
            } else {
                any_is_gone |= self.state.bodies[body].removed;
            }
        }
        any_is_gone
    }

    #[inline(always)]
    fn add_to_plan(&mut self, planner: &mut Planner, body: usize, intent: Intent, drift: Fixed) {
        self.state.bodies[body].drift = drift;
        if self.report.log.observes(body) {
            self.add_observed(planner, body, Intent { observed: true, ..intent });
        } else {
            let situation =
                Situation { world: self.world, state: self.state, body_index: self.body_index };
            planner.add(situation, body, intent, &mut self.report.pressings);
        }
    }

    /// Only an island keeps the legs of a body's way.
    #[cold]
    fn add_observed(&mut self, planner: &mut Planner, body: usize, intent: Intent) {
        let zone = self.situation().zone_at(self.state.bodies[body].rect);
        zone.into_iter().for_each(|zone| self.report.log.write(body, Note::InZone(zone)));
        self.report.log.write(body, forces::note(self.situation(), body, &intent));
        planner.plan(self.situation(), body, intent);
    }

    fn wake_all(&mut self) {
        (0..self.state.bodies.len()).for_each(|body| self.state.wake(body));
    }

    /// Wakes the bodies that touch something of that kind at `area`, here or across the seam. If it
    /// `appeared` or vanished, they also look again at what they are in and on.
    fn disturb(&mut self, kind: Kind, area: Rect, appeared: bool) {
        self.disturb_at(area, appeared);
        let Some((seam, bodies)) = self.world.seam().zip(self.body_index.extent()) else { return };
        for lap in seam.laps_between(area, bodies) {
            let image = if kind.is_body() { Some(area.moved(lap)) } else { seam.image(area, lap) };
            image.into_iter().for_each(|image| self.disturb_at(image, appeared));
        }
    }

    fn disturb_at(&mut self, area: Rect, appeared: bool) {
        self.body_index.near(area, |body, _| {
            let body = body as usize;
            if self.state.bodies[body].rect.touches(area) && self.state.bodies[body].is_present() {
                self.state.bodies[body].unsettled |= appeared;
                self.state.wake(body);
            }
        });
    }

    #[inline(never)]
    fn wake_near_spawned(&mut self) {
        if self.state.has_sleepers() {
            let spawned = self.situation().spawned();
            let ranges: Vec<_> = spawned
                .map(|(thing, way)| (thing.kind, range_in_a_tick(thing.rect, way)))
                .collect();
            ranges.into_iter().for_each(|(kind, range)| self.disturb(kind, range, false));
        }
    }

    /// Puts a body somewhere without a sweep.
    fn teleport(&mut self, body: usize, rect: Rect) {
        let before = std::mem::replace(&mut self.state.bodies[body].rect, rect);
        self.report.displaced.push((body, before));
        self.body_index.put_afar(body as u32, rect);
        self.state.bodies[body].unsettled = true;
        self.state.wake(body);
        self.leave_neighbours(before);
    }

    /// Wakes whatever may have rested against a body that was at `rect`.
    fn leave_neighbours(&mut self, rect: Rect) {
        if self.state.has_sleepers() {
            self.disturb(Kind::Crate, rect, false);
        }
    }

    /// Gets each body that was put down out of whatever it is in. The lower priority leaves first.
    #[inline]
    pub(super) fn free_unsettled(&mut self) {
        if self.state.awake.iter().any(|&body| self.state.is_unsettled(body)) {
            self.free_all();
        }
    }

    #[cold]
    fn free_all(&mut self) {
        let mut unsettled = self.state.awake.clone();
        unsettled.retain(|&body| self.state.is_unsettled(body));
        unsettled.sort_by_cached_key(|&body| (self.situation().priority(body), body));
        let mut escape = Escape::of(&unsettled);
        for &body in &unsettled {
            if let Some(by) = escape.way_out(self.situation(), body) {
                self.teleport(body, self.state.bodies[body].rect.moved(by));
                self.report.note(EventKind::Escape, body, None);
            }
        }
        for body in unsettled {
            let ground = self.situation().ground_under(body);
            let body = &mut self.state.bodies[body];
            (body.ground, body.unsettled) =
                (ground.filter(|_| body.velocity.y <= Fixed::ZERO), false);
        }
        self.state.player.into_iter().for_each(|player| self.remember_footing(player));
    }

    #[inline(never)]
    fn remove_fallen(&mut self) {
        let settings = self.world.settings();
        for entry in 0..self.state.awake.len() {
            let body = self.state.awake[entry];
            let top = self.state.bodies[body].rect.top();
            let scrolls_away =
                settings.camera.mode == CameraMode::Rise && self.state.player == Some(body);
            let cause = match () {
                () if !self.state.in_play(body) => continue,
                () if top <= settings.bounds.y => Cause::BelowBounds,
                () if scrolls_away && top <= self.state.view.y => Cause::BelowView,
                () => continue,
            };
            self.report.note(EventKind::Fall, body, None);
            self.lose(body, Fate { time: TICK, cause, object: None });
        }
    }

    /// A crate is removed, and the loss of the player or of a vital crate ends the run.
    fn lose(&mut self, body: usize, fate: Fate) {
        if self.world.nature(body).vital {
            self.meet_fate(body, fate);
        }
        if self.state.player != Some(body) {
            self.state.bodies[body].removed = true;
            self.leave_neighbours(self.state.bodies[body].rect);
        }
    }

    /// Of a death and a win in one tick the earlier counts, and a tie wins.
    fn meet_fate(&mut self, body: usize, fate: Fate) {
        let order = |(body, fate): (usize, Fate)| (fate.time, fate.cause != Cause::Goal, body);
        if self.fate.is_none_or(|earlier| order((body, fate)) < order(earlier)) {
            self.fate = Some((body, fate));
        }
    }

    #[inline]
    fn conclude(&mut self) {
        if self.state.ending.is_some() {
            return;
        }
        self.state.tally.ticks_lived += 1;
        if let Some(player) = self.state.player.map(|body| &self.state.bodies[body]) {
            let height = player.rect.y - self.world.at(player.key).rect.y;
            self.state.tally.climbed = self.state.tally.climbed.max(height);
        }
        if let Some((body, Fate { cause, object, .. })) = self.fate {
            self.state.ending = Some(Conclusion { tick: self.state.tick, body, cause, object });
            let kind = if cause == Cause::Goal { EventKind::Win } else { EventKind::Death };
            self.report.note(kind, body, object);
        }
    }
}
