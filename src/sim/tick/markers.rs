//! Bodies entering and leaving markers and checkpoints, and collecting those that can be collected.

use super::Tick;
use crate::level::{Acts, Kind};
use crate::sim::event::EventKind;
use crate::sim::state::ThingHandle;

impl Tick<'_> {
    #[inline]
    pub(super) fn cross_markers(&mut self) {
        if !self.report.touches.is_empty() || !self.state.inside.is_empty() {
            self.cross_those_met();
        }
    }

    #[inline(never)]
    fn cross_those_met(&mut self) {
        let touches = self.report.touches.iter();
        let touches = touches.filter(|it| matches!(it.other.kind, Kind::Marker | Kind::Checkpoint));
        let mut met: Vec<_> = touches.map(|touch| (touch.body, touch.other.handle)).collect();
        let before = std::mem::take(&mut self.state.inside);
        met.extend(&before);
        met.sort_unstable_by_key(|&(body, marker)| (body, self.world.rank(marker)));
        met.dedup();
        for (body, marker) in met {
            let is_checkpoint = self.world.at(marker.key).acting_kind() == Kind::Checkpoint;
            match before.binary_search(&(body, marker)) {
                Ok(_) => {}
                Err(_) if is_checkpoint => self.enter_checkpoint(body, marker),
                Err(_) => self.enter_marker(body, marker),
            }
            let (me, situation) = (&self.state.bodies[body], self.situation());
            if me.is_present()
                && situation.thing(marker).is_some_and(|it| situation.overlaps(me.rect, it))
            {
                self.state.inside.push((body, marker));
                self.press_if_plate(marker);
            } else if !is_checkpoint {
                self.report.note(EventKind::Leave, body, Some(marker));
            }
        }
        self.state.inside.sort_unstable();
    }

    /// When within the tick a body came into something.
    pub(super) fn entry_into(&self, body: usize, thing: ThingHandle) -> Option<i64> {
        let touches =
            self.report.touches.iter().filter(|it| (it.body, it.other.handle) == (body, thing));
        touches.map(|touch| touch.entered).min()
    }

    /// Whether it got there before the run ended, if that is in this tick.
    pub(super) fn entered_in_time(&self, body: usize, thing: ThingHandle) -> bool {
        self.fate
            .is_none_or(|(_, fate)| self.entry_into(body, thing).is_some_and(|it| it < fate.time))
    }

    fn enter_marker(&mut self, body: usize, marker: ThingHandle) {
        self.report.note(EventKind::Enter, body, Some(marker));
        self.press_if_plate(marker);
        if self.state.ending.is_some() || self.situation().thing(marker).is_none() {
            return;
        }
        let (object, is_player) = (self.world.at(marker.key), self.state.player == Some(body));
        let logic = object.logic_or_default();
        let acts = (!logic.signal.is_empty()).then_some(logic.acts);
        if acts.is_some() && !self.entered_in_time(body, marker) {
            return;
        }
        match acts.filter(|_| is_player) {
            Some(Acts::Pickup) => self.set_active(marker, true),
            Some(Acts::Toggle) => self.toggle_switch(marker),
            Some(Acts::Hold) | None => {}
        }
        // A vital crate that took a key for its points would leave the player none.
        let collects = match acts {
            Some(Acts::Pickup) => is_player,
            _ => object.points != 0 && self.world.nature(body).vital,
        };
        if collects {
            self.state.tally.points += i64::from(object.points);
            self.report.note(EventKind::Collect, body, Some(marker));
            self.switch(marker, true);
        }
    }
}
