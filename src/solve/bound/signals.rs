//! What the signals can do from one moment of a run on, if only some switches can be thrown.

use super::cast::Presence;
use crate::level::condition::{Condition, Demand, Term};
use crate::level::{Acts, Kind};
use crate::sim::state::ThingHandle;
use crate::sim::{Key, Run};

#[derive(Clone, Copy, Default)]
struct SignalRange {
    least: u32,
    now: u32,
    most: u32,
    may_rise: bool,
    may_fall: bool,
}

pub struct SignalRanges<'a>(foldhash::HashMap<&'a str, SignalRange>);

impl<'a> SignalRanges<'a> {
    pub fn ahead_of(run: &'a Run, is_triggered: &dyn Fn(Key) -> bool) -> Self {
        let mut ranges = foldhash::HashMap::<_, SignalRange>::default();
        let Some(memory) = &run.state().logic else { return Self(ranges) };
        for (key, object) in run.world().entries() {
            let Some(logic) = object.logic.as_ref().filter(|it| !it.signal.is_empty()) else {
                continue;
            };
            let range = ranges.entry(logic.signal.as_str()).or_default();
            if object.kind == Kind::Spawner {
                (range.most, range.may_rise) = (u32::MAX, true);
                range.may_fall |= logic.acts != Acts::Pickup;
                continue;
            }
            let is_active = memory.active.binary_search(&ThingHandle::placed(key)).is_ok();
            let is_thrown = is_triggered(key);
            let (may_rise, may_fall) = match logic.acts {
                Acts::Pickup => (is_thrown && !is_active, false),
                Acts::Toggle => (is_thrown, is_thrown),
                Acts::Hold => (is_thrown, is_thrown || is_active),
            };
            range.least += u32::from(is_active && !may_fall);
            range.most = range.most.saturating_add((is_active || may_rise).into());
            range.may_rise |= may_rise;
            range.may_fall |= may_fall;
        }
        for (name, &value) in run.world().switchboard().signals.iter().zip(&memory.values) {
            ranges.entry(name).or_default().now = value;
        }
        Self(ranges)
    }

    fn range(&self, signal: &str) -> SignalRange {
        self.0.get(signal).copied().unwrap_or_default()
    }

    /// Whether the term is met at the least value of its signal, and at the greatest. Every demand
    /// changes at most once between the two.
    fn ends(&self, term: &Term) -> [bool; 2] {
        let SignalRange { least, most, .. } = self.range(&term.signal);
        match term.demand {
            Demand::On | Demand::Off | Demand::AtLeast(_) => {
                [least, most].map(|value| term.demand.is_met_by(value))
            }
        }
    }

    pub fn may_hold(&self, condition: &Condition) -> bool {
        let may_be_met = |term| self.ends(term).contains(&true);
        condition.alternatives.iter().any(|terms| terms.iter().all(may_be_met))
    }

    /// Of an object with that `when`. `held` says whether it did as the last tick started.
    pub fn presence(&self, condition: &Condition, held: bool) -> Presence {
        let is_always_met = |term| self.ends(term) == [true; 2];
        let may_become_met = |term| match self.ends(term) {
            [false, true] => self.range(&term.signal).may_rise,
            [true, false] => self.range(&term.signal).may_fall,
            [true, true] | [false, false] => false,
        };
        if !self.may_hold(condition) {
            Presence::Never
        } else if !held && condition.holds(|signal| self.range(signal).now) {
            Presence::Sudden
        } else if condition.alternatives.iter().any(|terms| terms.iter().all(is_always_met)) {
            Presence::Always
        } else if condition.terms().any(may_become_met) {
            Presence::Sudden
        } else {
            Presence::Sometimes
        }
    }
}
