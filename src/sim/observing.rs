//! The debugger's way in: a tick that keeps its working.

use super::Key;
use super::log::{BodyLog, Note};
use super::motion::Island;
use super::report::Report;
use super::run::Run;
use crate::input::Script;
use crate::level::Kind;

impl Run {
    /// Takes the script's next tick as ever, and returns what was decided about that body.
    pub(crate) fn step_observing(&mut self, script: &Script, body: usize) -> Vec<Note> {
        // Awake, a sleeper does just what it would have done asleep, and says why.
        self.state.wake(body);
        self.report.log.observed = Some(Box::new(BodyLog { body, notes: Vec::new() }));
        self.step_script(script);
        self.report.log.observed.take().map(|log| log.notes).unwrap_or_default()
    }

    pub(crate) fn report(&self) -> &Report {
        &self.report
    }

    /// The islands of the last tick. A clone of a run has none.
    pub(crate) fn islands(&self) -> &[Island] {
        self.planner.islands()
    }
}

impl super::World {
    pub(crate) fn body_count(&self) -> usize {
        self.catalog().bodies.len()
    }

    /// The kind of an object that stays where it is drawn, without the cost of a look at it.
    pub(crate) fn fixture_kind(&self, key: Key) -> Option<Kind> {
        self.catalog().fixtures[key as usize]
    }
}
