//! What a game says beside its bodies: its events, its values and its log.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::id::Id;
use crate::trace::tick::{TraceEvent, TraceValue};

/// Values with further names are left out.
pub const MOST_SERIES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// The last tick that was printed before it, or the take's first.
    pub tick: u64,
    pub text: String,
}

/// One of the `values` over a take.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueSeries {
    pub name: Id,
    /// Each tick with the new value, which holds until the next.
    pub changes: VecDeque<(u64, TraceValue)>,
}

impl ValueSeries {
    pub fn at(&self, tick: u64) -> Option<&TraceValue> {
        let later = self.changes.partition_point(|(at, _)| *at <= tick);
        Some(&self.changes.get(later.checked_sub(1)?)?.1)
    }

    /// Whether it is one to plot, and not one to show as a lane.
    pub fn is_numeric(&self) -> bool {
        let ends = self.changes.front().into_iter().chain(self.changes.back());
        ends.into_iter().any(|(_, value)| matches!(value, TraceValue::Number(_)))
    }
}

#[derive(Clone, Debug, Default)]
pub struct GameNotes {
    pub events: VecDeque<TraceEvent>,
    pub log: VecDeque<LogLine>,
    pub series: Vec<ValueSeries>,
    places: HashMap<Id, usize>,
    /// About how much memory they hold. The lists may have as much room again as they use.
    pub weight: usize,
    /// Whether a value has been left out.
    pub lacks_series: bool,
}

fn weight_of_event(event: &TraceEvent) -> usize {
    let names = [&event.body, &event.object].into_iter().flatten().chain([&event.kind]);
    2 * size_of::<TraceEvent>() + names.map(|id| id.len()).sum::<usize>()
}

fn weight_of_line(line: &LogLine) -> usize {
    3 * size_of::<LogLine>() + line.text.len()
}

fn weight_of_value(value: &TraceValue) -> usize {
    let text = if let TraceValue::Text(text) = value { size_of::<Id>() + text.len() } else { 0 };
    2 * size_of::<(u64, TraceValue)>() + text
}

impl GameNotes {
    pub fn add_event(&mut self, event: TraceEvent) {
        self.weight += weight_of_event(&event);
        self.events.push_back(event);
    }

    pub fn add_line(&mut self, line: LogLine) {
        self.weight += weight_of_line(&line);
        self.log.push_back(line);
    }

    pub fn add_value(&mut self, tick: u64, name: Id, value: TraceValue) {
        let place = self.places.get(&name).copied().unwrap_or(self.series.len());
        if place == self.series.len() && place < MOST_SERIES {
            self.places.insert(name.clone(), place);
            self.series.push(ValueSeries { name, changes: VecDeque::new() });
        }
        let Some(ValueSeries { changes, .. }) = self.series.get_mut(place) else {
            self.lacks_series = true;
            return;
        };
        if changes.back().is_none_or(|(_, last)| *last != value) {
            self.weight += weight_of_value(&value);
            changes.push_back((tick, value));
        }
    }

    /// Says whether there was one.
    pub fn drop_oldest_line(&mut self) -> bool {
        self.log.pop_front().inspect(|line| self.weight -= weight_of_line(line)).is_some()
    }

    /// For a game that prints one tick for ever. Says whether there was one.
    pub fn drop_oldest_event(&mut self) -> bool {
        self.events.pop_front().inspect(|event| self.weight -= weight_of_event(event)).is_some()
    }

    /// Drops what came before that tick, and counts the lines of the log among it.
    pub fn drop_before(&mut self, tick: u64) -> u64 {
        while let Some(event) = self.events.pop_front_if(|event| event.tick < tick) {
            self.weight -= weight_of_event(&event);
        }
        for ValueSeries { changes, .. } in &mut self.series {
            let outdated = changes.partition_point(|(at, _)| *at <= tick).saturating_sub(1);
            self.weight -=
                changes.drain(..outdated).map(|it| weight_of_value(&it.1)).sum::<usize>();
            changes.shrink_to(2 * changes.len());
        }
        let lines = self.log.partition_point(|line| line.tick < tick);
        self.weight -= self.log.drain(..lines).map(|line| weight_of_line(&line)).sum::<usize>();
        self.events.shrink_to(2 * self.events.len());
        self.log.shrink_to(2 * self.log.len());
        lines as u64
    }
}
