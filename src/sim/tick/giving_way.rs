//! Solids and rungs that crumble, break and come back.

use super::Tick;
use crate::geometry::Vec2;
use crate::level::Kind;
use crate::sim::event::EventKind;
use crate::sim::logic_state::Timer;
use crate::sim::motion::Pressing;
use crate::sim::motion::{Fate, Normal};
use crate::sim::rules::is_breakable;
use crate::sim::situation::Thing;
use crate::sim::state::{Cause, ThingHandle};

impl Tick<'_> {
    /// At tick 0, which has no contacts.
    pub(in crate::sim) fn start_crumbling_underfoot(&mut self) {
        let Some(player) = self.state.player.filter(|_| self.state.logic.is_some()) else { return };
        let (rect, mut ground) = (self.state.bodies[player].rect, Vec::new());
        self.situation().near(rect, |it| ground.extend(it.bears(rect).then_some(it.handle)));
        ground.into_iter().for_each(|thing| self.start_crumbling(thing));
    }

    /// After the moves: what the player has pressed on, and then all that is due.
    pub(super) fn give_way(&mut self) {
        let Some(player) = self.state.player else { return };
        let was_unsettled = self.state.bodies[player].unsettled;
        self.break_what_was_hit(player);
        self.run_timers(player);
        // One that was squeezed stays where it died, though it is inside a jaw.
        let is_squeeze = |fate: Fate| matches!(fate.cause, Cause::Squeezed { .. });
        if self.fate.is_some_and(|(body, fate)| body == player && is_squeeze(fate)) {
            self.state.bodies[player].unsettled = was_unsettled;
        }
    }

    fn break_what_was_hit(&mut self, player: usize) {
        let dash = self.state.pilot.feats.dash;
        for index in 0..self.report.pressings.len() {
            let Pressing { a, b, normal, .. } = self.report.pressings[index];
            let Some(object) = self.world.get(b.handle.key).filter(|_| a.kind == Kind::Player)
            else {
                continue;
            };
            if normal.is_ground() {
                self.start_crumbling(b.handle);
            }
            let is_dashed_at =
                dash.is_some_and(|it| normal.reversed().part_of(it.velocity) != Vec2::ZERO);
            if (normal == Normal::DOWN || is_dashed_at) && is_breakable(object) {
                // The hit still stops the player.
                if let Some(dash) = self.state.pilot.feats.dash.as_mut().filter(|_| is_dashed_at) {
                    dash.ticks_left = 0;
                }
                self.cancel_timer(b.handle);
                self.remove(b.handle, EventKind::Break, player);
            }
        }
    }

    fn run_timers(&mut self, player: usize) {
        let now = self.state.run_time();
        let Some(logic) = self.state.logic.as_mut().filter(|it| !it.timers.is_empty()) else {
            return;
        };
        let due = logic.timers.extract_if(.., |timer| timer.due <= now && !timer.is_gone);
        for timer in due.collect::<Vec<_>>() {
            self.remove(timer.thing, EventKind::Crumble, player);
        }
        self.bring_back(player);
    }

    fn start_crumbling(&mut self, thing: ThingHandle) {
        let Some(delay) = self.world.at(thing.key).logic_or_default().crumbles else { return };
        let due = self.state.run_time() + self.world.settings().physics.ticks_in(delay);
        let Some(logic) = &mut self.state.logic else { return };
        if logic.timers.iter().all(|timer| timer.thing != thing) {
            logic.timers.push(Timer { thing, due, is_gone: false });
        }
    }

    pub(super) fn cancel_timer(&mut self, thing: ThingHandle) {
        if let Some(logic) = &mut self.state.logic {
            logic.timers.retain(|timer| timer.thing != thing);
        }
    }

    fn remove(&mut self, thing: ThingHandle, event: EventKind, player: usize) {
        self.report.note(event, player, Some(thing));
        self.switch(thing, true);
        let Some(delay) = self.world.at(thing.key).logic_or_default().returns else { return };
        // It is gone for one tick at least.
        let due = self.state.run_time() + self.world.settings().physics.ticks_in(delay).max(1);
        if let Some(logic) = &mut self.state.logic {
            logic.timers.push(Timer { thing, due, is_gone: true });
        }
    }

    fn bring_back(&mut self, player: usize) {
        let (now, situation) = (self.state.run_time(), self.situation());
        let is_clear = |thing: &ThingHandle| {
            situation.place_of(*thing).is_some_and(|place| {
                let is_in_the_way = |it: &Thing| {
                    (it.kind.is_body() || it.kind == Kind::Enemy) && it.rect.overlaps(place)
                };
                situation.find(place, is_in_the_way).is_none()
            })
        };
        let timers = self.state.logic.iter().flat_map(|logic| &logic.timers);
        let due = timers.filter(|timer| timer.is_gone && timer.due <= now).map(|timer| timer.thing);
        for thing in due.filter(is_clear).collect::<Vec<_>>() {
            self.cancel_timer(thing);
            self.switch(thing, false);
            // Its condition may keep it out still.
            if self.situation().thing(thing).is_some() {
                self.report.note(EventKind::Return, player, Some(thing));
            }
        }
    }
}
