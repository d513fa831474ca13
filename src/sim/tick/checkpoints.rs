//! Saving a run at a checkpoint, and going back to it.

use std::sync::Arc;

use super::Tick;
use crate::geometry::{Rect, Vec2};
use crate::sim::event::EventKind;
use crate::sim::logic_state::{LogicState, SavedRun};
use crate::sim::rules::respawn_corner;
use crate::sim::situation::{Situation, Thing};
use crate::sim::state::{State, ThingHandle};

impl Tick<'_> {
    /// It counts only if the player got there before the run ended, and no vital crate is lost.
    pub(super) fn enter_checkpoint(&mut self, player: usize, checkpoint: ThingHandle) {
        if self.entered_in_time(player, checkpoint)
            && self.fate.is_none_or(|(body, _)| body == player)
            && self.situation().place_of(checkpoint).is_some()
        {
            self.report.note(EventKind::Checkpoint, player, Some(checkpoint));
        }
    }

    /// At the very end of a tick. Of several checkpoints, the last that was entered counts.
    pub(super) fn save_at_checkpoint(&mut self) {
        let entered = self.report.happenings.iter().filter(|it| it.kind == EventKind::Checkpoint);
        let entered =
            entered.filter_map(|it| Some((self.entry_into(it.body, it.object?), it.object?)));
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

    /// For each body and then each walker, the lift at the foot of its stack, and where that is.
    fn places_of_carriers(&self, state: &State) -> Vec<Option<(ThingHandle, Vec2)>> {
        let situation = Situation { state, ..self.situation() };
        let below = |it: &ThingHandle| state.bodies[situation.body_under(it.key)?].ground;
        let walkers = state.logic.iter().flat_map(|logic| &logic.walkers).map(|it| it.ground);
        let grounds = state.bodies.iter().map(|body| body.ground).chain(walkers);
        let carrier = |ground| {
            let foot = std::iter::successors(ground, below).take(state.bodies.len() + 1).last()?;
            self.world.at(foot.key).path.as_ref()?;
            Some((foot, situation.place_of(foot)?.corner()))
        };
        grounds.map(carrier).collect()
    }

    /// A lift on a path has gone on with the tick count, and what stood on it comes back where it is
    /// now, unless there is no room. One with a velocity never returns, so it would take that away.
    fn keep_riders_aboard(&mut self, rides: &[Option<(ThingHandle, Vec2)>]) {
        let (situation, walkers) =
            (self.situation(), self.state.logic.iter().flat_map(|it| &it.walkers));
        let rects = self.state.bodies.iter().map(|body| body.rect).chain(walkers.map(|it| it.rect));
        let aboard = |rect: Rect, (carrier, then): (ThingHandle, Vec2)| {
            let place = rect.moved(situation.place_of(carrier)?.corner() - then);
            let walls = situation.walls(rect).into_iter().flatten();
            let blocks =
                |it: &Thing| it.kind.is_impassable() && !it.kind.is_body() && it.overlaps(place);
            let has_room =
                situation.find(place, blocks).or(walls.into_iter().find(blocks)).is_none();
            has_room.then_some(place)
        };
        let places = rects
            .zip(rides)
            .map(|(rect, ride)| ride.and_then(|it| aboard(rect, it)).unwrap_or(rect));
        let places: Vec<_> = places.collect();
        let walkers = self.state.logic.iter_mut().flat_map(|logic| &mut logic.walkers);
        let bodies = self.state.bodies.iter_mut().map(|body| &mut body.rect);
        for (rect, place) in bodies.chain(walkers.map(|walker| &mut walker.rect)).zip(places) {
            *rect = place;
        }
    }
}
