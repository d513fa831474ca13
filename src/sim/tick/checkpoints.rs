//! Saving a run at a checkpoint, and going back to it.

use std::sync::Arc;

use super::Tick;
use crate::geometry::Vec2;
use crate::sim::event::EventKind;
use crate::sim::logic_state::{LogicState, SavedRun};
use crate::sim::rules::respawn_corner;
use crate::sim::situation::Situation;
use crate::sim::state::{State, ThingHandle};

impl Tick<'_> {
    /// It counts only if the player got there before the run ended, and no vital crate is lost.
    pub(super) fn enter_checkpoint(&mut self, checkpoint: ThingHandle) {
        let Some((player, entered)) = self.entry_into(checkpoint) else { return };
        let is_in_time = self.fate.is_none_or(|(body, fate)| body == player && entered < fate.time);
        if is_in_time && self.state.spawned(checkpoint).is_some() == (checkpoint.serial > 0) {
            self.report.note(EventKind::Checkpoint, player, Some(checkpoint));
        }
    }

    fn entry_into(&self, checkpoint: ThingHandle) -> Option<(usize, i64)> {
        let touches = self.report.touches.iter().filter(|touch| touch.other.handle == checkpoint);
        touches.map(|touch| (touch.body, touch.entered)).min()
    }

    /// At the very end of a tick. Of several checkpoints, the last that was entered counts.
    pub(super) fn save_at_checkpoint(&mut self) {
        let entered = self.report.happenings.iter().filter(|it| it.kind == EventKind::Checkpoint);
        let entered = entered.filter_map(|it| Some((self.entry_into(it.object?), it.object?)));
        let last = entered.reduce(|a, b| if self.world.outranks(b, a) { b } else { a });
        let Some((_, checkpoint)) = last else { return };
        let mut state = State { ending: None, ..self.state.clone() };
        state.logic.iter_mut().for_each(|logic| logic.saved = None);
        let saved = SavedRun { checkpoint, fingerprint: state.fingerprint(self.world), state };
        if let Some(logic) = &mut self.state.logic {
            logic.saved = Some(Arc::new(saved));
        }
    }

    pub(super) fn respawn(&mut self) {
        let saved = self.state.logic.as_mut().and_then(|logic| logic.saved.take());
        let checkpoint = saved.as_ref().map(|saved| saved.checkpoint);
        let then = match &saved {
            Some(saved) => saved.state.clone(),
            None => self.world.start_with_seed(self.state.seed).state,
        };
        let (rides, undone) = (self.places_of_carriers(&then), self.state.tick - then.run_time());
        // The inputs are the game's, and go on as the tick count does.
        let State { tick, held, tilt, .. } = *self.state;
        *self.state = State { tick, held, tilt, ..then };
        let new = || LogicState::new(self.world.switchboard()).into();
        let logic = self.state.logic.get_or_insert_with(new);
        (logic.undone, logic.saved) = (undone, saved);
        self.keep_riders_aboard(&rides);
        self.state.bodies.iter_mut().for_each(|body| body.unsettled = true);
        self.wake_all();
        *self.body_index = self.state.index_of_bodies();

        if let Some(player) = self.state.player {
            let home = self.world.at(self.state.bodies[player].key).rect;
            let stand = checkpoint.and_then(|it| self.situation().place_of(it)).unwrap_or(home);
            self.place(player, respawn_corner(home, stand));
            // Appearing in the checkpoint is not entering it.
            self.state.inside.extend(checkpoint.map(|checkpoint| (player, checkpoint)));
            self.state.inside.sort_unstable();
            self.state.inside.dedup();
        }
        if !self.state.bodies.is_empty() {
            self.report.note(EventKind::Respawn, self.state.player.unwrap_or(0), checkpoint);
        }
    }

    /// For each body and then each walker, the scenery at the foot of its stack, and where that is.
    fn places_of_carriers(&self, state: &State) -> Vec<Option<(ThingHandle, Vec2)>> {
        let situation = Situation { state, ..self.situation() };
        let below = |it: &ThingHandle| state.bodies[situation.body_under(it.key)?].ground;
        let walkers = state.logic.iter().flat_map(|logic| &logic.walkers).map(|it| it.ground);
        let grounds = state.bodies.iter().map(|body| body.ground).chain(walkers);
        let carrier = |ground| {
            let foot = std::iter::successors(ground, below).take(state.bodies.len() + 1).last()?;
            Some((foot, situation.place_of(foot)?.corner()))
        };
        grounds.map(carrier).collect()
    }

    /// A lift has gone on with the tick count, and what stood on it comes back where it is now.
    fn keep_riders_aboard(&mut self, rides: &[Option<(ThingHandle, Vec2)>]) {
        let way = |(carrier, then)| Some(self.situation().place_of(carrier)?.corner() - then);
        let ways: Vec<_> = rides.iter().map(|it| it.and_then(way).unwrap_or_default()).collect();
        let walkers = self.state.logic.iter_mut().flat_map(|logic| &mut logic.walkers);
        let bodies = self.state.bodies.iter_mut().map(|body| &mut body.rect);
        for (rect, way) in bodies.chain(walkers.map(|walker| &mut walker.rect)).zip(ways) {
            *rect = rect.moved(way);
        }
    }
}
