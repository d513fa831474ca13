//! Switches set signals, and conditions on those act as the next tick starts.

use super::Tick;
use crate::level::Acts;
use crate::sim::logic_state::set_membership;
use crate::sim::situation::Thing;
use crate::sim::state::ThingHandle;

impl Tick<'_> {
    /// At tick 0 the conditions have acted already, and a plate with a body drawn on it is active.
    pub(in crate::sim) fn set_signals_up(&mut self) {
        if self.state.logic.is_none() {
            return;
        }
        self.follow_signals();
        for plate in self.world.switchboard().plates.iter().map(|&key| ThingHandle::placed(key)) {
            let situation = self.situation();
            let Some(thing) = situation.thing(plate) else { continue };
            let is_on_it = |it: &Thing| it.kind.is_body() && it.rect.overlaps(thing.rect);
            if situation.find(thing.rect, is_on_it).is_some() {
                self.press_if_plate(plate);
            }
        }
        self.follow_signals();
    }

    /// Makes a switch active or not. Anything that has no signal is no switch.
    pub(super) fn set_active(&mut self, switch: ThingHandle, is_active: bool) {
        let name = &self.world.at(switch.key).logic_or_default().signal;
        if let Some(logic) = &mut self.state.logic
            && let Some(signal) = self.world.switchboard().signal(name)
            && set_membership(&mut logic.active, switch, is_active)
        {
            let value = &mut logic.values[signal];
            *value = if is_active { *value + 1 } else { *value - 1 };
            logic.is_stale = true;
        }
    }

    pub(super) fn toggle_switch(&mut self, switch: ThingHandle) {
        let logic = self.state.logic.as_ref();
        self.set_active(switch, logic.is_some_and(|it| it.active.binary_search(&switch).is_err()));
    }

    /// A body is in that marker, or has passed through it, in this tick.
    pub(super) fn press_if_plate(&mut self, marker: ThingHandle) {
        let now = self.state.run_time();
        let Some(logic) = &mut self.state.logic else { return };
        let plate = self.world.at(marker.key).logic_or_default();
        if plate.acts != Acts::Hold || plate.signal.is_empty() {
            return;
        }
        let until = now + self.world.settings().physics.ticks_in(plate.lasts);
        match logic.plates.binary_search_by_key(&marker, |(plate, _)| *plate) {
            Ok(place) => logic.plates[place].1 = until,
            Err(place) => logic.plates.insert(place, (marker, until)),
        }
        self.set_active(marker, true);
    }

    pub(super) fn release_plates(&mut self) {
        let now = self.state.run_time();
        let Some(logic) = self.state.logic.as_mut().filter(|it| !it.plates.is_empty()) else {
            return;
        };
        let lapsed: Vec<_> = logic.plates.extract_if(.., |(_, until)| *until < now).collect();
        lapsed.into_iter().for_each(|(plate, _)| self.set_active(plate, false));
    }

    /// Takes out and brings back what the conditions say, and starts and stops their clocks.
    pub(super) fn follow_signals(&mut self) {
        let Some(logic) = self.state.logic.as_mut().filter(|logic| logic.is_stale) else { return };
        logic.is_stale = false;
        let (board, mut changes) = (self.world.switchboard(), Vec::new());
        let value_of = |name: &str| board.signal(name).map_or(0, |signal| logic.values[signal]);
        for (relay, state) in board.relays.iter().zip(&mut logic.relays) {
            let holds = relay.condition.holds(value_of);
            if std::mem::replace(&mut state.holds, holds) != holds {
                let gated = relay.gated.iter().map(|&key| ThingHandle::placed(key));
                let free = gated.filter(|handle| logic.dismissed.binary_search(handle).is_err());
                changes.extend(free.map(|handle| (handle, !holds)));
            }
        }
        changes.into_iter().for_each(|(handle, off)| self.take_out_or_put_in(handle, off));
    }

    pub(super) fn advance_clocks(&mut self) {
        let Some(logic) = &mut self.state.logic else { return };
        for (relay, state) in self.world.switchboard().relays.iter().zip(&mut logic.relays) {
            state.clock += u64::from(relay.keeps_time && state.holds);
        }
    }
}
