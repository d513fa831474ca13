//! The edits of the timeline's lanes.

use std::ops::Range;

use super::Script;
use crate::input::{Action, Buttons};

impl Script {
    /// The runs of ticks in which one button is held.
    pub(crate) fn presses(&self, button: Buttons) -> Vec<Range<u64>> {
        let mut presses: Vec<Range<u64>> = Vec::new();
        for (span, _) in self.holds().filter(|(_, held)| held.contains(button)) {
            match presses.last_mut() {
                Some(last) if last.end == span.start => last.end = span.end,
                _ => presses.push(span),
            }
        }
        presses
    }

    /// Holds or releases one button over those ticks, lengthening the script if it must.
    pub(crate) fn set_button(&mut self, button: Buttons, ticks: Range<u64>, held: bool) {
        if held {
            self.hold(Buttons::NONE, ticks.end.saturating_sub(self.ticks() + 1));
        }
        let old: Vec<_> = self.holds().collect();
        self.holds.clear();
        for (span, buttons) in old {
            let [from, to] = [ticks.start, ticks.end].map(|tick| tick.clamp(span.start, span.end));
            self.hold(buttons, from - span.start);
            self.hold(buttons.without(button) | button.when(held), to - from);
            self.hold(buttons, span.end - to);
        }
    }

    /// Replaces the actions with these, which are sorted here by their ticks.
    pub(crate) fn set_actions(&mut self, mut actions: Vec<(u64, Action)>) {
        actions.sort_by_key(|(tick, _)| *tick);
        let last = actions.last().map_or(0, |(tick, _)| *tick);
        self.hold(Buttons::NONE, last.saturating_sub(self.ticks() + 1));
        (self.action_ticks, self.actions) = actions.into_iter().unzip();
    }
}
