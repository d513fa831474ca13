//! The debugger's way in: a tick that keeps its working.

use super::Key;
use super::log::{BodyLog, Note};
use super::logic_state::Walker;
use super::motion::Island;
use super::report::Report;
use super::run::Run;
use super::state::{State, ThingHandle};
use crate::geometry::Vec2;
use crate::input::Script;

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

    /// The enemies, the checkpoints, and all that has a part in the game's logic, by id.
    pub(crate) fn logical(&self) -> impl Iterator<Item = Key> + Clone {
        self.catalog().logical.values().copied()
    }

    /// A run of the scenery as it starts, in which those enemies walk and wait for nothing. It has
    /// no bodies, so no signal changes. The keys must be sorted.
    pub(crate) fn start_with_only(&self, walkers: &[Key]) -> Run {
        let mut state = State {
            bodies: Vec::new(),
            awake: Vec::new(),
            player: None,
            inside: Vec::new(),
            spawners: Vec::new(),
            ..self.start().state
        };
        let afoot = |&key| Walker {
            handle: ThingHandle::placed(key),
            rect: self.at(key).rect,
            velocity: Vec2::new(self.at(key).logic_or_default().walk, 0),
            ground: None,
            relay: None,
            off: false,
            beat: None,
        };
        if let Some(logic) = &mut state.logic {
            logic.walkers = walkers.iter().map(afoot).collect();
            logic.plates.clear();
            logic.timers.clear();
        }
        Run::resume(self.clone(), state)
    }
}
